"""What a match is waiting for a worker to do. Derived from the logs, so it cannot be lost."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Literal, Self

from games.kit import Action, Seat
from games.kit.game import HARD
from games.kit.rules.orders import ordered_action
from projections.match.orders import OrderBook
from projections.match.state import Match
from referee.decide import seats

Kind = Literal["referee", "bots", "search", "tournaments"]
"""The queue that work goes to.

The referee's work is quickest: reveals, time-outs and standing orders. A search, for a hard bot or a hint, takes
seconds, so other bots do not wait for it.
"""


@dataclass(frozen=True)
class Work:
    """A job to enqueue for a match or a tournament, which stands at event `seq`."""

    kind: Kind
    stream: str
    seq: int
    urgent: bool = True
    """False when no person plays in the match, so that nobody is kept waiting."""
    owner: str | None = None
    """The player or tournament that it is done for."""

    @classmethod
    def of_tournament(cls, tournament_id: str, seq: int) -> Self:
        return cls("tournaments", tournament_id, seq, owner=tournament_id)


def work_due(match: Match, books: Mapping[Seat, OrderBook], at: datetime) -> Work | None:
    """The most pressing work that the match needs, or None. `books` has the standing orders of those who are asked."""
    if awaits_reveal(match) or out_of_time(match, at) or (not match.started and seats.expiry(match, at)):
        return work_on(match, "referee")
    if bots_to_reply(match):  # before a standing order passes for want of the answer
        return work_on(match, "bots")
    if any(book.unrecorded for book in books.values()) or move_by_order(match, books):
        return work_on(match, "referee")
    if bots_to_move(match, hard=False):
        return work_on(match, "bots")
    if bots_to_move(match, hard=True) or match.awaiting_hints:
        return work_on(match, "search")
    return None


def work_on(match: Match, kind: Kind) -> Work:
    return Work(kind, match.id, match.seq, is_attended(match), owner_of(match))


def owner_of(match: Match) -> str | None:
    """Whom a match's work is done for: whoever waits for a hint, or else its host, a player, or its tournament."""
    askers = [match.seats[seat].player for seat in match.awaiting_hints]
    tournament = match.origin.fixture.tournament if match.origin.fixture else None
    return next(filter(None, [*askers, match.origin.host, *(each.player for each in match.seats), tournament]), None)


def is_attended(match: Match) -> bool:
    """Whether a person plays in the match."""
    return any(each.player for each in match.seats)


def awaits_reveal(match: Match) -> bool:
    return match.status == "playing" and match.position.awaits_reveal


def out_of_time(match: Match, at: datetime) -> list[Seat]:
    return [seat for seat in match.on_the_clock if (deadline := match.deadline(seat)) and deadline <= at]


def bots_to_move(match: Match, hard: bool) -> list[Seat]:
    return [seat for seat in match.waiting_for if (bot := match.seats[seat].bot) and (bot == HARD) == hard]


def bots_to_reply(match: Match) -> list[Seat]:
    """The bots that have a question to reply to out of turn. Even a hard one does so without a search."""
    addressed = match.game.addressed(match.position) if match.status == "playing" else ()
    return [seat for seat in addressed if match.seats[seat].bot]


def move_by_order(match: Match, books: Mapping[Seat, OrderBook]) -> tuple[Seat, Action] | None:
    """The first of these seats whose standing orders answer its prompt, with that answer."""
    for seat, book in books.items():
        orders, ask = book.latest_by_subject, match.position.ask
        if orders and ask and (action := ordered_action(orders, ask, match.game.view(match.state, [seat]), seat)):
            return seat, action
    return None
