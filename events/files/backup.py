"""A backup's file: gzipped JSON lines that need no particular Redis. Logs are in it byte for byte."""

import gzip
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime
from io import BufferedIOBase
from pathlib import Path
from typing import Any, BinaryIO, Literal

from msgspec import Struct, field, json

from events.cold.packing import Pointer
from events.event import FORMAT_VERSION, NewerFormat, Time
from events.files.export import UNDECODABLE, Unreadable

LONGEST_LINE = 64 * 1024 * 1024


class Header(Struct, frozen=True, tag="backup", tag_field="is"):
    v: int
    taken: Time


class LogHeading(Struct, frozen=True, tag="log", tag_field="is"):
    """Introduces one log. Its events follow, a line each."""

    stream: str
    events: int


class Key(Struct, frozen=True, tag="key", tag_field="is"):
    """One key of the store that is not a log, with its value."""

    name: str
    kind: Literal["string", "hash", "set", "list", "zset"]
    value: Any


class ColdLog(Struct, frozen=True, omit_defaults=True, tag="cold", tag_field="is"):
    """A log that was in cold storage, with its side streams."""

    stream: str
    pointer_text: str = field(name="pointer")
    shared: bool = False
    """Its object lies in the folder `cold` beside the file, where all of a folder's backups share it."""
    data: bytes | None = None
    """Else its object, unless that could not be read."""

    @property
    def pointer(self) -> Pointer:
        return Pointer.read(self.stream, self.pointer_text)


class End(Struct, frozen=True, tag="end", tag_field="is"):
    """The last line. It counts the records, so that a file with some missing is noticed."""

    records: int


@dataclass(frozen=True)
class WholeLog:
    stream: str
    lines: list[bytes]


Record = WholeLog | ColdLog | Key


def write(file: BinaryIO, taken: datetime, records: Iterable[Record]) -> None:
    with gzip.GzipFile("", "wb", compresslevel=3, fileobj=file) as packed:
        packed.write(json.encode(Header(FORMAT_VERSION, taken)) + b"\n")
        count = 0
        for record in records:
            count += 1
            if not isinstance(record, WholeLog):
                lines = [json.encode(record)]
            else:  # only damage puts a line break into an event, and it must not spoil the rest of the file
                heading = json.encode(LogHeading(record.stream, len(record.lines)))
                lines = [heading, *(line.replace(b"\n", b" ") for line in record.lines)]
            packed.write(b"\n".join(lines) + b"\n")
        packed.write(json.encode(End(count)) + b"\n")


def header_of(path: Path) -> Header:
    with gzip.open(path) as file:
        try:
            header = json.decode(file.readline(1000), type=Header)
        except (gzip.BadGzipFile, EOFError, zlib.error, *UNDECODABLE):
            raise Unreadable(f"{path} is not an Orelog backup, or its beginning is damaged.") from None
    if header.v > FORMAT_VERSION:
        raise NewerFormat(str(path), header.v)
    return header


def read(path: Path) -> Iterator[Record]:
    """Yields a backup's records, or raises `Unreadable`. The file is known to be whole only once all are read."""
    header_of(path)
    with gzip.open(path) as file:
        try:
            yield from _records(file)
        except (gzip.BadGzipFile, EOFError, zlib.error, *UNDECODABLE) as error:
            raise Unreadable(f"{path} is damaged or cut short: {error}.") from None


def _records(file: BufferedIOBase) -> Iterator[Record]:
    _line(file)
    count = 0
    while not isinstance(record := _decode(_line(file)), End):
        count += 1
        yield (
            WholeLog(record.stream, [_line(file) for _ in range(record.events)])
            if isinstance(record, LogHeading)
            else record
        )
    if record.records != count or file.read(1):  # reading past the end has gzip check its checksum
        raise ValueError("it does not hold what its last line counts")


def _line(file: BufferedIOBase) -> bytes:
    line = file.readline(LONGEST_LINE)
    if not line.endswith(b"\n"):
        raise EOFError("a line does not end")
    return line[:-1]


_decode = json.Decoder(LogHeading | ColdLog | Key | End).decode
