"""One event: a JSON line, serialised once and chained to the line before."""

import hashlib
import secrets
from datetime import datetime
from typing import Annotated

from msgspec import Meta, Raw, Struct, convert, json

FORMAT_VERSION = 1
Time = Annotated[datetime, Meta(tz=True)]


class Event(Struct, frozen=True, forbid_unknown_fields=True):
    v: int
    seq: int
    time: Time
    type: str
    actor: str | None
    """An opaque player id, or None for the service."""
    payload: Raw
    salt: str
    """Keeps a published hash from confirming a guess at a secret payload."""
    prev: str | None


class Head(Struct, frozen=True):
    """The end of a stream."""

    seq: int = 0
    hash: str | None = None
    sha1: str = ""
    """By which the append script knows the last line: Lua has no SHA-256."""

    @classmethod
    def at(cls, seq: int, line: bytes) -> "Head":
        return cls(seq, hash_of(line), hashlib.sha1(line, usedforsecurity=False).hexdigest())

    def after(self, line: bytes) -> "Head":
        return self.at(self.seq + 1, line)


decode = json.Decoder(Event).decode


def hash_of(line: bytes) -> str:
    return hashlib.sha256(line).hexdigest()


def stamp(time: datetime) -> datetime:
    """A time as the log keeps it: to the millisecond."""
    kept: datetime = convert(time.isoformat(timespec="milliseconds"), Time)
    return kept


def next_line(head: Head, time: datetime, kind: str, actor: str | None, payload: object) -> bytes:
    body, salt = Raw(json.encode(payload)), secrets.token_hex(16)
    return json.encode(Event(FORMAT_VERSION, head.seq + 1, stamp(time), kind, actor, body, salt, head.hash))
