"""How each table that is in play is getting on, for the arbiters."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from msgspec import json

from projections.lists.cards import Card
from projections.tournaments import dates
from projections.tournaments.state import Table, Tournament

SLOW_WITHOUT_A_CLOCK = timedelta(days=2)
TOO_EARLY = 0.1
"""Until this part of a round's time has gone, a table's pace says too little."""
NEARLY_DONE = 0.9
"""How far a match is taken to have got once it is longer than is usual for its game."""


@dataclass(frozen=True)
class Progress:
    table: Table
    card: Card | None
    idle: timedelta
    deadline: datetime | None
    slow: bool
    disputed: bool
    date: datetime | None
    """By when its round should be over."""
    expected_end: datetime | None
    """When it will end if it keeps its pace."""
    at: datetime

    @property
    def will_miss_date(self) -> bool:
        return bool(self.date and self.expected_end and self.expected_end > self.date)


def progress(tournament: Tournament, cards: dict[str, Card], disputed: set[str], at: datetime) -> list[Progress]:
    """The progress of each table that is in play or disputed: disputed ones first, then late and slow ones.

    A table is slow once it is halted, or has been idle for half the starting bank.
    """
    clock, found = tournament.terms.clock, []
    patience = timedelta(seconds=clock.bank / 2) if clock else SLOW_WITHOUT_A_CLOCK
    for table in (each for each in tournament.tables if not each.is_complete or each.id in disputed):
        card = cards.get(table.matches[-1]) if table.matches else None
        idle = at - card.time if card and not card.result else timedelta()
        deadline = min((item.deadline for item in card.calls if item.deadline), default=None) if card else None
        slow = idle >= patience or bool(card and card.status == "halted")
        date = dates.date_of(tournament, table.round)
        began = tournament.rounds[table.round - 1].time
        shows_pace = date and at - began >= (date - began) * TOO_EARLY
        end = _expected_end(tournament, table, card, at) if shows_pace and card and not card.result else None
        found.append(Progress(table, card, idle, deadline, slow, table.id in disputed, date, end, at))
    return sorted(found, key=lambda each: (not each.disputed, not each.will_miss_date, not each.slow, -each.idle))


def _expected_end(tournament: Tournament, table: Table, card: Card, at: datetime) -> datetime:
    """Extends the table's pace so far to as many visits as its game usually takes."""
    assert tournament.start is not None
    game, began = tournament.game, tournament.rounds[table.round - 1].time
    length = game.relative_length(json.decode(tournament.start.options, type=game.options_type))
    done = (card.visits + 1) / (game.visits * length * len(card.seats) + 1)
    return began + (at - began) / min(done, NEARLY_DONE)
