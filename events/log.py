"""Append-only streams. An entry's id is its event's sequence number. A log reads the same whether hot or cold."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime, timedelta
from importlib.resources import files
from typing import Any

from redis import Redis

from events import keys, metering
from events.cold.logs import ColdLogs
from events.cold.objects import ColdStore
from events.cold.packing import Pointer
from events.event import Head
from events.keys import WAKE_CHANNEL, main_of
from events.store import is_cluster

COMMAND_MEMORY = timedelta(hours=24)
"""How long a command's id is remembered, so that a repeat is recognised."""
PAGE = 1000
NEW_STREAM_BYTES = 4096
"""What Redis sets aside for a stream, however short."""
LENGTHS = """#!lua flags=no-writes
local lengths = {}
for i, log in ipairs(KEYS) do lengths[i] = redis.call('XLEN', log) end
return lengths
"""
"""A script, since a full store refuses even a transaction that only reads, and a backup needs this."""

# A range of a stream's lines, or its pointer if it is cold. One script, since the log may move at any moment.
RANGE_OR_POINTER = """#!lua flags=no-writes
if redis.call('EXISTS', KEYS[1], KEYS[2]) == 0 then return redis.call('HGET', KEYS[3], ARGV[1]) or {} end
local lines = {}
for i, entry in ipairs(redis.call(ARGV[2], KEYS[1], ARGV[3], ARGV[4], 'COUNT', ARGV[5])) do lines[i] = entry[2][2] end
return lines
"""


class Conflict(Exception):
    """Somebody else appended first."""


class Repeat(Exception):
    """The command has been carried out before, and reached `seq`."""

    def __init__(self, seq: int) -> None:
        self.seq = seq


class Log:
    def __init__(self, store: Redis, objects: ColdStore | None = None) -> None:
        self.cold = ColdLogs(store, objects or ColdStore(None))
        self._store = store
        # Has XRANGE return bare lines, since redis-py's dictionary for each entry would slow a replay.
        # A Cluster's client has made that dictionary already.
        field = b"e" if is_cluster(store) else 1
        store.set_response_callback("XRANGE", lambda entries, **_: [fields[field] for _, fields in entries])
        self._append = store.register_script(files("events").joinpath("append.lua").read_text("utf-8"))

    def append(
        self,
        stream: str,
        head: Head,
        lines: Sequence[bytes],
        due: datetime | None = None,
        command: str | None = None,
        also_read: Mapping[str, Head] | None = None,
    ) -> None:
        """Appends every line after `head`, or raises and appends none.

        `due` is when the main stream next needs a worker. A `command` id is carried out only once. `also_read`
        holds the heads of other streams in the partition that the decision rests on. A cold log is brought back first.
        """
        heads, main = {stream: head, **(also_read or {})}, main_of(stream)
        outcome, detail = self._append(
            keys=[
                keys.CHANGED(stream),
                keys.DUE(stream),
                keys.APPENDED_BY_COMMAND(stream, command),
                keys.COLD(stream),
                keys.LOG(main),
                *map(keys.LOG, heads),
            ],
            args=[
                main,
                int(stream == main),
                due.timestamp() if due else "",
                int(COMMAND_MEMORY.total_seconds()) if command else "",
                WAKE_CHANNEL,
                *[each.sha1 for each in heads.values()],
                *lines,
            ],
        )
        if outcome == b"conflict":
            raise Conflict(stream)
        if outcome == b"repeat":
            raise Repeat(detail)
        if outcome == b"cold":
            self.cold.bring_back(Pointer.read(main, detail.decode()))
            self.append(stream, head, lines, due, command, also_read)
        elif not head.seq:
            metering.add(NEW_STREAM_BYTES)

    def check_not_repeated(self, stream: str, command: str | None) -> None:
        """Raises `Repeat` if the command has been carried out before."""
        # GETEX counts as a write, so replicas must confirm what it finds.
        seq: Any = self._store.getex(keys.APPENDED_BY_COMMAND(stream, command)) if command else None
        if seq is not None:
            raise Repeat(int(seq))

    def read(self, stream: str, after: int = 0, limit: int = PAGE) -> list[bytes]:
        """Up to `limit` of the lines that follow event `after`."""
        lines: Any = self._store.xrange(keys.LOG(stream), f"{after + 1}-0", "+", count=limit)
        if lines:
            return list(lines)
        found = self._range_or_cold(stream, "XRANGE", f"{after + 1}-0", "+", limit)
        return list(self._cold_lines(stream, found)[after : after + limit] if isinstance(found, Pointer) else found)

    def last(self, stream: str) -> bytes | None:
        found = self._range_or_cold(stream, "XREVRANGE", "+", "-", 1)
        lines = self._cold_lines(stream, found) if isinstance(found, Pointer) else found
        return lines[-1] if lines else None

    def lines(self, stream: str, after: int = 0, through: int | None = None) -> Iterator[bytes]:
        """Yields the lines that follow event `after`, up to `through` or to the end. It reads a page at a time."""
        while (limit := PAGE if through is None else min(PAGE, through - after)) > 0:
            page = self.read(stream, after, limit)
            yield from page
            if len(page) < limit:
                return
            after += limit

    def length(self, stream: str) -> int:
        """How many events a main stream has. It needs no cold store."""
        return self.each_length([stream])[stream]

    def each_length(self, streams: Sequence[str]) -> dict[str, int]:
        """The length of each main stream. They may be of any partitions."""
        with self._store.pipeline(transaction=False) as batch:
            for stream in streams:
                batch.xlen(keys.LOG(stream))
                batch.hget(keys.COLD(stream), stream)
            found = batch.execute()
        rows = zip(streams, found[::2], found[1::2], strict=True)
        return {name: hot or (Pointer.read(name, cold.decode()).events if cold else 0) for name, hot, cold in rows}

    def lengths(self, streams: Sequence[str]) -> dict[str, int]:
        """The length of a main stream and of its side streams, all as they were at one moment."""
        hot: Any = self._store.eval_ro(LENGTHS, len(streams), *map(keys.LOG, streams))
        if any(hot) or not self.length(main_of(streams[0])):
            return dict(zip(streams, hot, strict=True))
        if (pointer := self.cold.pointer(main_of(streams[0]))) is None:  # it has come back just now
            return self.lengths(streams)
        return {stream: len(self._cold_lines(stream, pointer)) for stream in streams}

    def streams(self) -> set[str]:
        """The names of all main streams. Scans the whole store: for the operator's tools, never for a request."""
        return {stream for stream in self.all_streams() if stream == main_of(stream)}

    def all_streams(self) -> set[str]:
        """The names of all streams, side streams included. Scans the whole store."""
        return self.hot_streams() | {stream for pointer in self.cold.all_pointers() for stream in pointer.streams}

    def hot_streams(self) -> set[str]:
        """The names of the streams that are in Redis, side streams included. Scans the whole store."""
        return {keys.LOG.stream_of(key.decode()) for key in self._store.scan_iter(keys.LOG.glob, count=1000)}

    def _range_or_cold(self, stream: str, command: str, start: str, end: str, count: int) -> list[bytes] | Pointer:
        main = main_of(stream)
        names = keys.LOG(stream), keys.LOG(main), keys.COLD(main)
        found: Any = self._store.eval_ro(RANGE_OR_POINTER, 3, *names, main, command, start, end, count)
        return Pointer.read(main, found.decode()) if isinstance(found, bytes) else list(found)

    def _cold_lines(self, stream: str, pointer: Pointer) -> Sequence[bytes]:
        return self.cold.lines_of(pointer)[stream] if stream in pointer.streams else ()
