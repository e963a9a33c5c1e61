"""Counts the bytes that a request or a job writes to the store, whatever it writes them for."""

from collections.abc import Iterable
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any

from redis import Connection
from redis.connection import AbstractConnection

ADDING = frozenset(("EVAL", "EVALSHA", "HSET", "HSETNX", "LPUSH", "RPUSH", "SADD", "SET", "XADD", "ZADD"))
"""The commands that can make the store grow."""


@dataclass
class Meter:
    written: int = 0


_running: ContextVar[Meter | None] = ContextVar("meter", default=None)


def start() -> None:
    """Starts counting what this thread or greenlet writes."""
    _running.set(Meter())


def stop() -> int:
    """Stops counting, and returns the bytes written since `start`."""
    meter = _running.get()
    _running.set(None)
    return meter.written if meter else 0


class Metered(AbstractConnection):
    """A connection that counts the keys and values of its writes."""

    def send_command(self, *words: Any, **options: Any) -> None:
        count(words)
        super().send_command(*words, **options)  # type: ignore[no-untyped-call]

    def pack_commands(self, commands: Iterable[tuple[Any, ...]]) -> Any:
        commands = list(commands)
        for words in commands:
            count(words)
        return super().pack_commands(commands)  # type: ignore[no-untyped-call]


def metered(kind: type[Connection]) -> type[Connection]:
    """A subclass of `kind` that counts its writes."""
    return type("Metered", (Metered, kind), {})


def add(size: int) -> None:
    """Counts bytes that no command shows."""
    if meter := _running.get():
        meter.written += size


def count(words: tuple[Any, ...]) -> None:
    """Counts a command that is about to be sent."""
    if words[0] in ADDING and (meter := _running.get()):
        meter.written += sum([len(word) for word in words if isinstance(word, (str, bytes))])
