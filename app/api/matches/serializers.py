"""Builds the API's answers about matches, from what the queries return."""

from collections.abc import Sequence
from typing import Any

from flask import Response

from app.api.blueprint import items_reply, reply
from app.http.context import follow_up, provided
from app.presenters.seats import NamedSeat, seats_of, seats_on
from projections.lists.cards import Card
from projections.match.state import Match
from projections.views.seat_view import Entry, SeenHint
from referee.matches.queries.matches import MatchQueries
from referee.matches.queries.seen import SeenMatch
from referee.matches.writer import Done

match_queries = provided(MatchQueries)


def summary(match: Match) -> dict[str, Any]:
    """What a list of matches says of one."""
    return _summary(Card.of(match), seats_of(match))


def whole(seen: SeenMatch) -> dict[str, Any]:
    """All that the API says of a match. To add a field, also declare it in `MatchSchema`."""
    match, invite = seen.match, None if seen.is_past else seen.invite
    return summary(match) | {
        "view": seen.view,
        "agenda": match.agenda,
        "prompts": seen.prompts(),
        "optional_prompts": seen.prompts(optional=True),
        "hints": [_hint(each) for each in seen.hints],
        "fixture": match.origin.fixture,
        "held": bool(match.holds),
        "rated": match.is_rated,
        "imported_from": match.origin.imported_from,
        "parent": match.origin.parent,
        "commitment": match.origin.commitment,
        "secret": seen.secret,
        "visibility": match.visibility,
        "practice": match.origin.practice,
        "time": match.time,
        "clocks": _clocks(match),
        "paused": match.paused,
        "undo": match.origin.undo,
        "rewound_past_reveal": match.rewound_past_reveal,
        "proposal": _proposal(seen),
        **({"invite": invite} if invite else {}),
    }


def event(entry: Entry) -> dict[str, Any]:
    return {
        name: getattr(entry, name)
        for name in ("seq", "type", "time", "seat", "text", "facts", "by_order", "timed_out", "abandoned")
    }


def match_reply(done: Done, player: str, status: int = 200) -> Response:
    """Enqueues the work that a command has left, and answers with the match as the player now sees it."""
    return reply(whole(match_queries.see_loaded(player, follow_up(done))), status)


def list_reply(cards: Sequence[Card], onward: str | None) -> Response:
    return items_reply(list(map(_summary, cards, seats_on(cards))), onward)


def _summary(card: Card, seats: list[NamedSeat]) -> dict[str, Any]:
    names = ("id", "game", "status", "seq", "waiting_for", "result", "clock")
    return {name: getattr(card, name) for name in names} | {"seats": seats}


def _hint(hint: SeenHint) -> dict[str, Any]:
    words = {"text": hint.advice and hint.advice.text, "reason": hint.reason or None}
    return {"prompt": hint.prompt, "seat": hint.seat, "action": hint.action, **words}


def _clocks(match: Match) -> list[dict[str, Any]]:
    return [
        {
            "left": int(seat_clock.left.total_seconds()),
            "deadline": match.deadline(seat),
            "away_until": seat_clock.away_until,
            "vacation_left": int(seat_clock.vacation.total_seconds()),
        }
        for seat, seat_clock in enumerate(match.seat_clocks)
    ]


def _proposal(seen: SeenMatch) -> dict[str, Any] | None:
    match = seen.match
    if match.proposal is None:
        return None
    terms = match.proposal.terms
    return {name: getattr(terms, name) for name in ("seat", "motion", "target", "blocked_by")} | {
        "seq": match.proposal.seq,
        "awaits": match.proposal.awaits,
        "reason": seen.why_consent,
    }
