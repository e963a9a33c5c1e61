"""Decides whether a stranger's export is fit to be kept. Pure, so that it can run confined."""

from typing import NamedTuple

from events import export
from events.export import Export, Unreadable, Unsound
from games.kit import Refusal
from games.kit.catalogue import find
from projections import seat_view
from projections.fold import fold
from projections.match_events import Opened, Played, payload_of
from projections.seat_view import Viewer
from referee.audit import audit


class Vetted(NamedTuple):
    lines: list[bytes]
    seal: bytes
    unconfirmed: str | None


def vetted(data: bytes) -> Vetted:
    try:
        log = export.read(data)
        unconfirmed = audit(log).unconfirmed
    except Unreadable as error:
        raise Refusal(f"That file cannot be read as an export. {error}") from None
    except Unsound as error:
        raise Refusal(f"That export is unsound. {error}") from None
    _check_usable(log, unconfirmed)
    return Vetted(log.lines, log.seal, unconfirmed)


def _check_usable(log: Export, unconfirmed: str | None) -> None:
    """An audit takes a branch's first position as given, and earlier rules too. Both must still make a whole match."""
    opened, *rest = map(payload_of, log.events)
    assert isinstance(opened, Opened)
    game = find(opened.game)
    if max(each.revision for each in (opened, *rest) if isinstance(each, Opened | Played)) > game.revision:
        raise Refusal(f"That match was played under newer rules of {game.name} than this server has.")
    try:
        first, last = fold(None, log.lines[:1]), fold(None, log.lines)
        game.seat(len(first.seats), first.state.options, first.state.components, [each.bot for each in first.seats])
        assert len(first.seats) in game.seat_counts and last.result
        assert not game.coach or game.seats_in(first.state) == len(first.seats)
        seat_view.entries(last, log.lines, Viewer(sight=None))
        if last.started:
            game.check(last.state)
    except Exception:  # a well-sealed file can still hold anything
        raise Refusal(f"That export does not hold a whole match of {game.name}. {unconfirmed or ''}".strip()) from None
