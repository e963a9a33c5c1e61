"""A cold object's format, and the pointer to it that stays in Redis.

An object holds a log and its side streams, as JSON lines under zstd: for each, a heading and then its own lines.
"""

from collections.abc import Mapping, Sequence
from itertools import islice
from typing import NamedTuple, Self

import zstandard
from msgspec import Struct, json

from events.keys import partition_of, side_stream

Logs = Mapping[str, Sequence[bytes]]
"""The lines of a main stream and of its side streams, by name."""

LEVEL = 6


class Heading(Struct, frozen=True):
    stream: str
    events: int


class Pointer(NamedTuple):
    """Says which object holds a main stream, and what can be known of that without reading it."""

    stream: str
    events: int
    digest: str
    ended: bool
    sides: tuple[str, ...]
    """The last parts of the names of its side streams."""

    @classmethod
    def read(cls, stream: str, text: str) -> Self:
        events, digest, state, *sides = text.split()
        return cls(stream, int(events), digest, state == "ended", tuple(sides))

    @property
    def text(self) -> str:
        """The pointer as it is stored. Scripts read the number at its start."""
        return " ".join((str(self.events), self.digest, "ended" if self.ended else "idle", *self.sides))

    @property
    def name(self) -> str:
        """The object's name. It has the digest in it, so an object is never written over with other bytes."""
        return f"logs/{partition_of(self.stream):02}/{self.stream}.{self.digest}.jsonl.zst"

    @property
    def streams(self) -> list[str]:
        return [self.stream, *(side_stream(self.stream, each) for each in self.sides)]


def pack(logs: Logs) -> bytes:
    rows = (row for stream, lines in logs.items() for row in (json.encode(Heading(stream, len(lines))), *lines))
    return zstandard.compress(b"\n".join(rows) + b"\n", LEVEL)


def unpack(data: bytes) -> Logs:
    """The logs in an object whose digest has been checked."""
    rows, logs = iter(zstandard.decompress(data).split(b"\n")[:-1]), {}
    for row in rows:
        heading = json.decode(row, type=Heading)
        logs[heading.stream] = list(islice(rows, heading.events))
    return logs
