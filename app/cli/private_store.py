"""The Redis server that belongs to one data folder: durable, locked, and reachable only by its owner."""

import fcntl
import os
import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

import click
from redis import Redis, RedisError

from app.cli.child import Child, program
from referee.maintenance.durability import DURABLE, OLDEST_VERSION

LONGEST_SOCKET_PATH = 100
STOP_SECONDS = 30


class FolderInUse(click.ClickException):
    """Another Orelog holds the data folder's lock."""

    def __init__(self, data: Path) -> None:
        super().__init__(f"The data folder {data} is in use by another Orelog. Stop it, or choose another --data.")


@dataclass(frozen=True)
class PrivateStore:
    """A running private store, with the file descriptor of its folder's lock."""

    url: str
    process: Child
    lock: int


def running_url(data: Path) -> str:
    """Where the store of a folder that is in use listens."""
    return (data / "store.url").read_text("utf-8")


@contextmanager
def private_store(data: Path, megabytes: int = 0, set_aside: Path | None = None) -> Iterator[PrivateStore]:
    """Locks the data folder and runs its store. With `set_aside`, any store that it has is first moved there."""
    server = shutil.which("redis-server") or shutil.which("valkey-server")
    if server is None:
        raise click.ClickException("Neither redis-server nor valkey-server is installed. `make run` installs one.")
    with ExitStack() as stack:
        folder = data / "store"
        lock = _lock(data, folder)
        stack.callback(os.close, lock)
        if set_aside and any(folder.iterdir()):
            folder.rename(set_aside)
            folder.mkdir(mode=0o700)
        socket = folder / "socket"
        if len(bytes(socket)) > LONGEST_SOCKET_PATH:
            socket = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="orelog-"))) / "socket"
        url = f"unix://{quote(str(socket))}"
        (data / "store.url").write_text(url, "utf-8")

        settings = DURABLE | {"port": "0", "unixsocket": str(socket), "unixsocketperm": "700", "save": ""}
        settings |= {
            "logfile": "server.log",
            "loglevel": "warning",
            "maxmemory": str(megabytes * 2**20 or _memory() // 3),
        }
        settings |= {"stream-node-max-bytes": "16384"}  # nodes of the usual size fit few events, and waste a fifth
        # What stays of a cold match takes half the memory in this form.
        settings |= {"zset-max-listpack-entries": "1024", "hash-max-listpack-entries": "4096"}
        arguments = [word for name, value in settings.items() for word in (f"--{name}", value)]
        # The server inherits the lock, so the folder stays locked for as long as it may write there.
        process = Child("store", program([server, *arguments], folder, inherits=[lock]))
        stack.callback(process.wait_or_kill, STOP_SECONDS)
        stack.callback(process.ask_to_stop)
        _wait_until_ready(url, process, folder / "server.log")
        yield PrivateStore(url, process, lock)


def is_in_use(data: Path) -> bool:
    with suppress(FileNotFoundError), (data / "lock").open() as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_SH | fcntl.LOCK_NB)
        except BlockingIOError:
            return True
    return False


def _memory() -> int:
    """The bytes of memory that the machine has, or the container if that is less.

    The store is limited to a share of it: a full store refuses moves, where a full machine would kill it.
    """
    size = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES")
    with suppress(OSError, ValueError):
        size = min(size, int(Path("/sys/fs/cgroup/memory.max").read_text("ascii")))
    return size


def _lock(data: Path, folder: Path) -> int:
    try:
        data.mkdir(mode=0o700, parents=True, exist_ok=True)
        folder.mkdir(mode=0o700, exist_ok=True)
        lock = os.open(data / "lock", os.O_CREAT | os.O_RDWR, 0o600)
    except OSError as error:
        raise click.ClickException(f"The data folder {data} cannot be used: {error.strerror}.") from None
    try:
        fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        os.close(lock)
        raise FolderInUse(data) from None
    return lock


def _wait_until_ready(url: str, process: Child, log: Path) -> None:
    with Redis.from_url(url) as store:
        while process.exit_code is None:
            with suppress(RedisError):
                store.ping()
                version = store.info("server")["redis_version"]
                if tuple(map(int, str(version).split(".")[:2])) < OLDEST_VERSION:
                    raise click.ClickException(f"Orelog needs Redis 7.0 or later, and this is {version}.")
                return
            time.sleep(0.02)
    last_words = log.read_text("utf-8", "replace").strip().rpartition("\n")[2] if log.exists() else ""
    raise click.ClickException(f"The store would not start; see {log}. {last_words}")
