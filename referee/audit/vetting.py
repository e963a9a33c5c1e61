"""Decides whether a stranger's export is fit to be kept. Pure, so that it can run in the sandbox."""

import time
from itertools import chain
from typing import NamedTuple

from events.files import export
from events.files.export import Export, Unreadable, Unsound
from games.kit import Refusal
from games.kit.catalogue import find
from games.kit.offline.trial_run import check_sizes, trial_run
from games.kit.scene import Draw
from projections.match.events import Opened, Payload, Played, Reseated, Rewound, payload_of
from projections.match.fold import fold
from projections.match.state import Match
from projections.views import seat_view
from projections.views.seat_view import Viewer
from referee.audit.matches import audit

SLOWEST_TURN_SECONDS = 3


class Vetted(NamedTuple):
    """An export that is fit to be kept. `unconfirmed` says why its rules could not be confirmed, if so."""

    lines: list[bytes]
    seal: bytes
    unconfirmed: str | None


def vetted(data: bytes, draw: Draw | None = None) -> Vetted:
    """Audits an export and checks that it can be shown. Raises `Refusal` if it is not fit to be kept."""
    try:
        log = export.read(data)
        unconfirmed = audit(log).unconfirmed
    except Unreadable as error:
        raise Refusal(f"That file cannot be read as an export. {error}") from None
    except Unsound as error:
        raise Refusal(f"That export is unsound. {error}") from None
    _check_usable(log, unconfirmed, draw)
    return Vetted(log.lines, log.seal, unconfirmed)


def _check_usable(log: Export, unconfirmed: str | None, draw: Draw | None) -> None:
    """Raises `Refusal` unless the export makes a whole match that this server can show.

    The audit does not prove that: it trusts a branch's first position, and events played under earlier rules.
    """
    opened, *rest = map(payload_of, log.events)
    assert isinstance(opened, Opened)
    game = find(opened.game)
    if max(each.revision for each in (opened, *rest) if isinstance(each, Opened | Played)) > game.revision:
        raise Refusal(f"That match was played under newer rules of {game.name} than this server has.")
    try:
        if unconfirmed:
            for payload in (opened, *rest):
                check_sizes(_game_data(payload))
        elif opened.parent:
            check_sizes(_game_data(opened))
        first, last = fold(None, log.lines[:1]), fold(None, log.lines)
        game.seat(len(first.seats), first.state.options, first.state.components, [each.bot for each in first.seats])
        assert len(first.seats) in game.seat_counts and last.result
        assert not game.coach or game.seats_in(first.state) == len(first.seats)
        seat_view.entries(last, log.lines, Viewer(sight=None))
        if last.started:
            game.check(last.state)
        if opened.parent:
            _rehearse(first, last, draw)
    except MemoryError:
        raise
    except Refusal as refusal:
        raise Refusal(f"That export does not hold a whole match of {game.name}. {refusal}") from None
    except Exception:  # a well-sealed file can still hold anything
        raise Refusal(f"That export does not hold a whole match of {game.name}. {unconfirmed or ''}".strip()) from None


def _rehearse(first: Match, last: Match, draw: Draw | None) -> None:
    """Draws a branch's position and plays on from it, and refuses it if a turn is too slow.

    Web processes will later do the same, outside the sandbox.
    """
    game, seats, began = first.game, len(first.seats), time.process_time()
    ends = [seat_view.scene(each, Viewer(sight=None)) for each in (first, last) if each.started]
    for number, scene in enumerate(chain(ends, trial_run(game, first.position, seats))):
        if draw and number < len(ends) + seats:
            draw(game, scene, seats)
        else:
            game.board(scene)
        if time.process_time() - began > SLOWEST_TURN_SECONDS:
            raise Refusal(f"A turn from its first position takes more than {SLOWEST_TURN_SECONDS} seconds.")
        began = time.process_time()


def _game_data(payload: Payload) -> object:
    match payload:
        case Opened():
            return payload.state, payload.agenda
        case Played():
            return payload.facts, payload.agenda
        case Rewound() | Reseated():
            return payload.position
    return None
