"""Reads exports: as matches to play on from any event, and as the decisions that were made in them."""

import codecs
import gzip
import io
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from itertools import islice
from os import PathLike
from pathlib import Path
from typing import Any

from events.files import export
from events.files.archive import is_archive
from events.files.export import Unreadable, Unsound
from games.kit import Action, Agenda, End, Game, Position, Refusal, Result, Seat, clone
from orelog.match import Match
from projections.match.events import Moved
from projections.match.fold import fold
from projections.match.upcasting import payload_in
from projections.tournaments.state import is_tournament

GZIP = b"\x1f\x8b"


@dataclass(frozen=True)
class Decision:
    """One move, with what its seat knew."""

    seq: int
    time: datetime
    seat: Seat
    player: str | None
    bot: str | None
    made_by: str
    """Either "player", "bot", "orders" or "timeout"."""
    view: Any
    agenda: Agenda
    action: Action


class Export:
    """A finished match's log. Its chain and its seal have been checked; `orelog verify` checks the rules too."""

    def __init__(self, data: bytes) -> None:
        self._log = export.read(data)
        if is_tournament(self._log.stream):
            raise Unreadable("It is a tournament's log, not a match's.")
        try:
            self._last = fold(None, self._log.lines)
        except Refusal:
            raise
        except Exception as error:  # a well-sealed file can still hold anything
            raise Unsound(None, f"It cannot be replayed ({error}). `orelog verify` names the event at fault.") from None
        self.id: str = self._last.id
        self.game: Game[Any] = self._last.game
        self.seats: int = len(self._last.seats)
        self.events: int = self._last.seq
        self.rated: bool = self._last.is_rated
        self.has_standard_components: bool = self._last.state.components == self.game.standard_components
        self.result: Result | None = None if self._last.void else self._last.result
        """None if the match was cancelled or abandoned."""

    def __repr__(self) -> str:
        return f"<Export of {self.game.name}: match {self.id}, {self.events} events>"

    def at(self, seq: int | None = None) -> Match:
        """The match after that event, or its last, with the dice that were to come."""
        if seq is not None and not 1 <= seq <= self.events:
            raise IndexError(f"This match has events 1 to {self.events}, and no event {seq}.")
        past = fold(None, self._log.lines[:seq])
        position = Position(clone(past.state), [End(past.result)] if past.result else past.agenda)
        return Match(self.game, position, (past if past.started else self._last).dice_key, past.counters)

    def decisions(self) -> Iterator[Decision]:
        """Yields each move that was not undone."""
        before = fold(None, self._log.lines[:1])
        for event, line in zip(self._log.events[1:], self._log.lines[1:], strict=True):
            moved = payload_in(self.game, event)
            if isinstance(moved, Moved) and not self._last.is_abandoned(event.seq):
                occupant = before.seats[moved.seat]
                otherwise = "orders" if moved.by_orders else "bot" if occupant.bot else "player"
                yield Decision(
                    seq=event.seq,
                    time=event.time,
                    seat=moved.seat,
                    player=occupant.player,
                    bot=occupant.bot,
                    made_by="timeout" if moved.timed_out else otherwise,
                    view=clone(self.game.view(before.state, [moved.seat])),
                    agenda=(self.game.out_of_turn(before.position) if moved.optional else before.position).agenda,
                    action=self.game.codec.action.decode(moved.action),
                )
            before = fold(before, [line])


def read_exports(path: str | PathLike[str]) -> Iterator[Export]:
    """Yields each export in a file of one or many, which may be gzipped. Raises `Unreadable` or `Unsound`."""
    with Path(path).open("rb") as file:
        yield from map(Export, pieces_of(file))


def open_export(path: str | PathLike[str], at: int | None = None, match: str | None = None) -> Match:
    """The match in an export, after event `at` or at its end. In a file of many, `match` is the id of the one."""
    with Path(path).open("rb") as file:
        pieces = (each for each in pieces_of(file) if match is None or f'"match":"{match}"'.encode() in each)
        found = list(islice((each for each in map(Export, pieces) if match in (None, each.id)), 1 if match else 2))
    if not found:
        raise Unreadable(f"It does not hold the match {match!r}." if match else "It is empty.")
    if len(found) > 1:
        raise Unreadable("It holds several matches. Say which, with `match=ID`.")
    return found[0].at(at)


def pieces_of(file: io.BufferedReader) -> Iterator[bytes]:
    """Yields the bytes of each export in a file, without reading it all at once."""
    start = file.peek(4)
    if is_archive(start):
        raise Unreadable("It is a zip file. If it is a tournament's archive, unpack it and give its `matches`.")
    if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):  # as PowerShell's `>` saves it
        yield from export.split([export.as_utf8(file.read())])
        return
    try:
        yield from export.split(gzip.open(file) if start.startswith(GZIP) else file)  # noqa: SIM115
    except (EOFError, gzip.BadGzipFile) as error:
        raise Unreadable(f"Its gzip is cut short or damaged: {error}.") from None
