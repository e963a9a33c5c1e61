"""What the store's servers must be set to, and how full they are."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from redis import Redis, ResponseError

from events.store import info_of, primaries

DURABLE = {"appendonly": "yes", "appendfsync": "always", "maxmemory-policy": "noeviction"}
OLDEST_VERSION = (7, 0)


@dataclass(frozen=True)
class Server:
    """One of the store's primary servers, as it describes itself."""

    address: str
    version: str
    used: int
    limit: int | None
    replicas: int | None
    """None if it does not say."""
    shows_memory: bool
    saves: bool
    """False while it fails to write its files."""
    settings: dict[str, str] | None
    """Its durability settings, or None if it does not show them."""
    folder: Path | None
    """Where it writes, if that is on this machine."""

    @property
    def name(self) -> str:
        return f"The store at {self.address}" if ":" in self.address else "The store"

    @property
    def is_too_old(self) -> bool:
        numbers = tuple(map(int, re.findall(r"[0-9]+", self.version)[:2]))
        return len(numbers) == 2 and numbers < OLDEST_VERSION

    def risks(self, replicas: int) -> list[str]:
        """Describes each way in which it could lose an acknowledged move, or fail to acknowledge one."""
        name = self.name
        found = []
        if self.is_too_old:
            found.append(f"{name} is Redis {self.version}, and Orelog needs 7.0 or later.")
        if not self.saves:
            found.append(f"{name} cannot write its files. Look at its disk, and at its own log.")
        if not self.shows_memory:
            found.append(f"{name} does not show its memory, so nothing can warn or make room before it is full.")
        if self.replicas is not None and self.replicas < replicas:
            found.append(f"{name} has {self.replicas} of the {replicas} replicas that must confirm each move.")
        if self.settings is None or not any(self.settings.values()):
            return [*found, f"{name} does not show its settings, so its durability is unchecked."]
        return found + [
            f"{name} has {setting} {self.settings.get(setting)}, not {wanted}: it can lose acknowledged moves."
            for setting, wanted in DURABLE.items()
            if self.settings.get(setting) not in (wanted, None)
        ]


def servers(store: Redis) -> list[Server]:
    return [*map(_server, primaries(store))]


def _server(server: Redis) -> Server:
    info = info_of(server)
    try:
        settings: Any = {name: server.config_get(name).get(name) for name in (*DURABLE, "dir")}
    except ResponseError:
        settings = None
    replicas = (each for name, each in info.items() if name[:5] == "slave" and name[5:].isdigit())
    where = server.connection_pool.connection_kwargs
    return Server(
        address=f"{where['host']}:{where.get('port', 6379)}" if "host" in where else "primary",
        version=str(info.get("redis_version", "")),
        used=info.get("used_memory", 0),
        limit=info.get("maxmemory") or None,
        replicas=sum(each.get("state") == "online" for each in replicas) if "connected_slaves" in info else None,
        shows_memory={"used_memory", "maxmemory"} <= info.keys(),
        saves=all(info.get(f"aof_last_{each}_status", "ok") == "ok" for each in ("write", "bgrewrite")),
        settings=settings,
        folder=Path(settings["dir"]) if "path" in where and settings and settings["dir"] else None,
    )
