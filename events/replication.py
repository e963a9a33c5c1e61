"""Makes a write wait until replicas have it, so that a failover does not lose what was acknowledged."""

import re
from collections.abc import Iterable
from typing import Any

from redis import Connection, RedisError, ResponseError
from redis.connection import AbstractConnection

from events import keys

WAIT_MILLISECONDS = 2000
WRITES = frozenset(
    "DEL EVAL EVALSHA EXPIRE GETEX HDEL HINCRBY HSET HSETNX INCRBY LPUSH LREM LTRIM RPUSH SADD SET SREM XADD "  # noqa: SIM905
    "ZADD ZINCRBY ZREM ZREMRANGEBYRANK ZREMRANGEBYSCORE".split()
)
"""The write commands that the service uses. A test compares them with what the servers have seen."""

Command = tuple[Any, ...]


class Unconfirmed(RedisError):
    """The primary has the write, but too few replicas do. It may or may not last."""


class Confirming(AbstractConnection):
    """A connection that sends `WAIT` after each command or pipeline that writes."""

    replicas: int
    _replies_before_wait = 0

    def send_command(self, *words: Any, **options: Any) -> None:
        self.send_packed_command(self.pack_commands([words]))

    def check_health(self) -> None:
        """Does nothing: the usual PING would come between a command and the counting of its replies."""

    def pack_commands(self, commands: Iterable[Command]) -> Any:
        if not self._sock:  # connect first, or the replies to the handshake would be counted too
            self.connect()
        commands = list(commands)
        key = next(filter(None, map(_key_written, commands)), None)
        self._replies_before_wait = len(commands) if key else 0
        if key:
            # WAIT covers only this connection's writes, and a repeated command may write nothing, so write a marker.
            commands += [
                ("SET", _marker_key(key), "", "PX", WAIT_MILLISECONDS),
                ("WAIT", self.replicas, WAIT_MILLISECONDS),
            ]
        return super().pack_commands(commands)  # type: ignore[no-untyped-call]

    def read_response(self, *arguments: Any, **options: Any) -> Any:
        is_last = self._replies_before_wait == 1
        self._replies_before_wait = max(0, self._replies_before_wait - 1)
        if not is_last:
            return super().read_response(*arguments, **options)
        try:
            reply = super().read_response(*arguments, **options)
        except ResponseError:
            self.disconnect()  # discards the replies that are still unread
            raise
        try:
            _, holders = [super(Confirming, self).read_response() for _ in range(2)]
        except ResponseError as error:  # if a redirection got through, the client would send the command again
            self.disconnect()
            raise Unconfirmed(f"Replicas could not be asked: {error}") from None
        if holders < self.replicas:
            raise Unconfirmed(f"{holders} of {self.replicas} replicas confirmed the write.")
        return reply


def confirming(kind: type[Connection], replicas: int) -> type[Connection]:
    """A subclass of `kind` whose writes wait for that many replicas, or `kind` itself if there are none."""
    return type("Confirming", (Confirming, kind), {"replicas": replicas}) if replicas else kind


def _key_written(command: Command) -> str | None:
    """The first key that a command writes, or None if it writes none."""
    if command[0] not in WRITES:
        return None
    written = command[3 : 3 + int(command[2])] if command[0].startswith("EVAL") else command[1:2]
    return next((each.decode() if isinstance(each, bytes) else each for each in written), None)


def _marker_key(key: str) -> str:
    """The key of the replication marker that lies in the same Cluster slot as `key`."""
    tag = re.search(r"\{(.+?)\}", key)
    return keys.REPLICATION_MARKER(tag[1] if tag else key)
