"""An export: a stream's lines, byte for byte, then a seal. Reading one checks its chain and its seal."""

import codecs
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any

from msgspec import json

from events.event import Event, Head, NewerFormat, decode, hash_of
from events.nesting import DEEPEST_NESTING, is_too_deep
from events.signing import BadSignature, Signed, Signer, Statement

MOST_LINES = 250_000
LONGEST_LINE = 2 * 2**20
LINK_FIELDS = ("v", "seq", "prev", "signed", "hash", "left_out")
LAST_LINES = (b'{"signed"', b'{"left_out"')
UNDECODABLE = (ValueError, RecursionError)
"""What msgspec raises for bad JSON, bad UTF-8, a wrong shape and endless nesting."""


class Unreadable(Exception):
    """The file is not an export, archive or backup that this version can read."""


class Unsound(Exception):
    """The export has been damaged or forged. `seq` is the first bad event, or None if the fault is in the seal."""

    def __init__(self, seq: int | None, cause: str) -> None:
        super().__init__(cause if seq is None else f"Event {seq} {cause}")
        self.seq = seq


@dataclass(frozen=True)
class Export:
    """An export whose chain and seal have been checked."""

    stream: str
    key: str
    """The public key that signed the seal."""
    lines: list[bytes]
    events: list[Event]
    seal: bytes


def write(stream: str, lines: Iterable[bytes], signer: Signer) -> Iterator[bytes]:
    head = Head()
    for line in lines:
        head = head.after(line)
        yield line + b"\n"
    yield json.encode(signer.sign(Statement("seal", stream, head.seq, head.hash or ""))) + b"\n"


def as_utf8(data: bytes) -> bytes:
    """Converts UTF-16 to UTF-8 and drops a byte order mark, as an editor or a Windows shell may have left them."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", errors="replace").encode()
    return data.removeprefix(codecs.BOM_UTF8)


def read(data: bytes) -> Export:
    """Parses an export and checks its chain and its seal. Raises `Unreadable` or `Unsound`."""
    lines = _lines(as_utf8(data))
    links = [_link_fields(line) for line in lines]
    if not any("prev" in link for link in links):
        if links and "left_out" in links[0]:
            raise Unreadable(f"The server left match {links[0]['left_out']} out, as its stored copy is damaged.")
        raise Unreadable("It is empty." if not lines else "No line of it is an Orelog event.")
    seal_line = None if "prev" in links[-1] else lines.pop()
    _check_chain(lines, links[: len(lines)], _link_fields(str(links[-1].get("signed", "")).encode()).get("hash"))
    seal, statement = _check_seal(seal_line, lines)
    events = [_event(seq, line) for seq, line in enumerate(lines, 1)]
    return Export(statement.match, seal.key, lines, events, seal_line or b"")


def split(lines: Iterable[bytes]) -> Iterator[bytes]:
    """Yields each export among the lines of several, and any note of one that was left out."""
    held: list[bytes] = []
    for line in (line for chunk in lines for line in chunk.splitlines(keepends=True) if line.strip()):
        held.append(line)
        if line.removeprefix(codecs.BOM_UTF8).lstrip().startswith(LAST_LINES):
            yield b"".join(held)
            held = []
    if held:
        yield b"".join(held)


def left_out(stream: str, cause: str) -> bytes:
    """The line that stands among several exports for one that could not be read."""
    return json.encode({"left_out": stream, "detail": cause}) + b"\n"


def _lines(data: bytes) -> list[bytes]:
    lines = [found[0].rstrip() for found in islice(re.finditer(rb"\S[^\r\n]*", data), MOST_LINES + 1)]
    if len(lines) > MOST_LINES:
        raise Unreadable(f"It has more than {MOST_LINES:,} lines.")
    for number, line in enumerate(lines, 1):
        if len(line) > LONGEST_LINE:
            raise Unreadable(f"Line {number} is longer than {LONGEST_LINE // 2**20} MB.")
        if is_too_deep(line):
            raise Unreadable(f"Line {number} is nested more than {DEEPEST_NESTING} deep.")
    return lines


def _link_fields(line: bytes) -> dict[str, Any]:
    """The fields that link a line to the others, or none if it is not a JSON object.

    The rest is dropped: decoded, a payload can take thirty times its size.
    """
    try:
        found = json.decode(line, type=dict)
    except UNDECODABLE:
        return {}
    return {name: "" if isinstance(found[name], list | dict) else found[name] for name in LINK_FIELDS if name in found}


def _check_chain(lines: list[bytes], links: list[dict[str, Any]], sealed_hash: str | None) -> None:
    """Raises `Unsound` for the first event that is damaged, missing or changed."""
    hashes = [None, *map(hash_of, lines)]
    recorded_hashes = [link.get("prev") for link in links] + [sealed_hash]
    for seq, link in enumerate(links, start=1):
        if "prev" not in link or not isinstance(link.get("seq"), int):
            raise Unsound(seq, "is damaged: its line cannot be read as an event.")
        follows_on = link["prev"] == hashes[seq - 1]
        if follows_on and link["seq"] == seq:
            continue
        if not follows_on and link["seq"] != seq:
            raise Unsound(seq, f"is missing or out of order: event {link['seq']} stands in its place.")
        # A broken link blames the line before, unless the next link shows that this line is the changed one.
        next_link_broken = recorded_hashes[seq] not in (None, hashes[seq])
        if follows_on or seq == 1 or next_link_broken:
            raise Unsound(seq, "has been changed: it no longer fits the chain of hashes.")
        raise Unsound(seq - 1, f"has been changed: it does not have the hash that event {seq} records for it.")


def _check_seal(line: bytes | None, lines: list[bytes]) -> tuple[Signed, Statement]:
    if line is None:
        raise Unsound(None, f"The seal is missing: the file ends after event {len(lines)}.")
    try:
        seal = json.decode(line, type=Signed)
        statement = seal.statement()
    except UNDECODABLE:
        raise Unsound(None, f"The line after event {len(lines)} is cut short or damaged: it is no seal.") from None
    except BadSignature as error:
        raise Unsound(None, f"The seal is not valid: {error}.") from None
    if statement.kind != "seal":
        raise Unsound(None, "The last line is a receipt, not a seal.")
    if statement.seq > len(lines):
        raise Unsound(len(lines) + 1, f"is missing: the seal covers {statement.seq} events.")
    if statement.seq < len(lines):
        raise Unsound(statement.seq + 1, f"was added later: the seal covers only {statement.seq} events.")
    if statement.hash != hash_of(lines[-1]):
        raise Unsound(len(lines), "has been changed, or the chain rewritten: it does not have the sealed hash.")
    return seal, statement


def _event(seq: int, line: bytes) -> Event:
    try:
        return decode(line)
    except NewerFormat as error:
        raise Unreadable(str(error)) from None
    except UNDECODABLE as error:
        raise Unsound(seq, f"is malformed: {error}.") from None
