"""Moves logs between Redis and the cold store.

A log is cold while Redis has its pointer and not its stream. A pointer stays when its log comes back, so whoever reads
the streams first and the pointers afterwards misses no log, however it moves meanwhile.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from importlib.resources import files
from typing import Any

from redis import Redis
from redis.exceptions import OutOfMemoryError

from events import keys
from events.chain import first_break
from events.cold.errors import ColdAway
from events.cold.objects import ColdStore, digest_of
from events.cold.packing import Logs, Pointer, pack, unpack
from events.event import Head
from events.keys import PARTITIONS

UNPACKED_LOGS = 8


class BrokenChain(Exception):
    """A log is damaged in Redis, and so stays there for the operator to look at."""


class ColdLogs:
    def __init__(self, store: Redis, objects: ColdStore) -> None:
        self.objects = objects
        self.lines_of = lru_cache(UNPACKED_LOGS)(self._unpacked)
        """The logs that a pointer names. Reading them puts nothing into Redis."""
        self._store = store
        self._leave, self._return = (
            store.register_script(files("events.cold").joinpath(name).read_text("utf-8"))
            for name in ("leave.lua", "return.lua")
        )

    def pointers(self, streams: Sequence[str]) -> dict[str, Pointer]:
        """The pointer of each of these main streams that is cold."""
        with self._store.pipeline(transaction=False) as batch:
            for stream in streams:
                batch.exists(keys.LOG(stream))
                batch.hget(keys.COLD(stream), stream)
            found = batch.execute()
        rows = zip(streams, found[::2], found[1::2], strict=True)
        return {stream: Pointer.read(stream, text.decode()) for stream, is_hot, text in rows if text and not is_hot}

    def pointer(self, stream: str) -> Pointer | None:
        """The main stream's pointer, if it is cold."""
        return self.pointers([stream]).get(stream)

    def all_pointers(self) -> Iterator[Pointer]:
        """Yields the pointer of every log that has ever been moved, even one that has come back. Some may repeat."""
        for partition in range(PARTITIONS):
            for stream, text in self._store.hscan_iter(keys.COLD.of_partition(partition), count=1000):
                yield Pointer.read(stream.decode(), text.decode())

    def count(self) -> int:
        """How many logs have a copy in the cold store."""
        with self._store.pipeline(transaction=False) as batch:
            for partition in range(PARTITIONS):
                batch.hlen(keys.COLD.of_partition(partition))
            return sum(batch.execute())

    def prepare(self) -> None:
        """Sets the cold store up for its first log. Once it holds any, only checks it."""
        if self.count():
            self.check()
        else:
            self.objects.set_up()

    def check(self) -> None:
        """Raises `ColdAway` unless the cold store answers, and is no outdated copy of the one in use."""
        self.objects.check()
        latest: Any = self._store.get(keys.LATEST_COLD_MOVE())
        name, _, place = (latest or b"").decode().partition(" ")
        if place not in ("", self.objects.place) and not self.objects.has(name):
            raise ColdAway(
                f"{self.objects.place} lacks the log that was moved last, to {place}. "
                "Set ORELOG_COLD_URL to that, or copy all of it over."
            )

    def move_out(self, stream: str, logs: Logs, ended: bool) -> bool:
        """Copies a main stream and its side streams to the cold store, checks the copy, and drops them from Redis.

        `logs` must name every side stream that could exist, so that one which appears meanwhile is noticed. Returns
        False, and drops nothing, if any has grown or the log has work waiting.
        """
        pointer = self.write_copy(stream, logs, ended)
        heads = [Head.at(len(lines), lines[-1]) if lines else Head() for lines in logs.values()]
        indexes = [keys.COLD(stream), keys.CHANGED(stream), keys.DUE(stream), keys.SNAPSHOTS(stream)]
        if not self._leave([*indexes, *map(keys.LOG, logs)], [stream, pointer.text, *(each.sha1 for each in heads)]):
            return False
        with suppress(OutOfMemoryError):
            self._store.set(keys.LATEST_COLD_MOVE(), f"{pointer.name} {self.objects.place}")
        return True

    def write_copy(self, stream: str, logs: Logs, ended: bool) -> Pointer:
        """Follows the chains, stores the logs as one object, and compares what is read back."""
        present = {name: lines for name, lines in logs.items() if lines}
        for name, lines in present.items():
            if fault := first_break(lines):
                raise BrokenChain(f"The log {name} is damaged: {fault}.")
        data, sides = pack(present), tuple(name.partition("/")[2] for name in present if name != stream)
        pointer = Pointer(stream, len(logs[stream]), digest_of(data), ended, sides)
        if unpack(self.objects.write(pointer.name, data)) != present:
            raise BrokenChain(f"The copy of the log {stream} differs from it.")
        return pointer

    def bring_back(self, pointer: Pointer) -> None:
        """Puts a cold log back into Redis, so that it can be appended to."""
        stream, logs = pointer.stream, self.lines_of(pointer)
        counted = [word for lines in logs.values() for word in (b"%d" % len(lines), *lines)]
        self._return([keys.COLD(stream), keys.CHANGED(stream), *map(keys.LOG, logs)], [stream, pointer.text, *counted])

    def restore(self, pointer: Pointer, data: bytes | None) -> None:
        """Stores a cold log from a backup. With no `data`, only its pointer."""
        if data is not None:
            self.objects.write(pointer.name, data)
        self._store.hset(keys.COLD(pointer.stream), pointer.stream, pointer.text)

    def _unpacked(self, pointer: Pointer) -> Logs:
        return unpack(self.objects.read_cached(pointer.name, pointer.digest))
