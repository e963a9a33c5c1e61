"""What a tournament's dates call for, and how they may be changed."""

from datetime import datetime, timedelta
from itertools import pairwise
from typing import NamedTuple

from games.kit import Refusal
from projections.tournaments import dates
from projections.tournaments.events import Rescheduled, RoundOverdue
from projections.tournaments.state import Tournament
from projections.tournaments.terms import Terms
from referee.decide.tournaments.authority import check_official, check_status
from referee.support.errors import NotNow

MOST_DATES = 80
NOTICE = timedelta(days=1)
"""The least warning that players get of a date which is new, or earlier than it was."""


class Overdue(NamedTuple):
    time: datetime
    event: RoundOverdue


def check_dates(terms: Terms) -> None:
    """Raises unless the terms' dates agree with each other."""
    if terms.check_in_minutes and not terms.starts_at:
        raise Refusal("check_in_minutes: A check-in needs a time for the start.")
    if len(terms.round_dates) > (most := _most_rounds(terms)):
        raise Refusal(f"round_dates: There are {len(terms.round_dates)} dates, for at most {most} rounds.")
    for number, (before, date) in enumerate(pairwise([terms.starts_at, *terms.round_dates]), start=1):
        if before and date and date <= before:
            earlier = f"round {number - 1}'s" if number > 1 else "the start"
            raise Refusal(f"round_dates: Round {number}'s date must be after {earlier}.")
    if terms.overdue != "play_on" and not terms.round_dates:
        raise Refusal("overdue: A table can miss its date only if the rounds have dates.")
    if terms.rounds_start == "on_date" and not terms.round_dates:
        raise Refusal("rounds_start: Rounds can wait for a date only if they have dates.")


def check_in_future(terms: Terms, at: datetime) -> None:
    """Raises unless the start and the rounds' dates of new terms lie ahead."""
    if terms.starts_at and terms.starts_at <= at:
        raise Refusal("starts_at: The time for the start has passed. Choose a later one, or none.")
    if terms.round_dates and terms.round_dates[0] <= at:
        raise Refusal("round_dates: The first round's date has passed.")


def permit_rescheduling(tournament: Tournament, actor: str | None, moved: Rescheduled, at: datetime) -> None:
    check_official(tournament, actor)
    check_status(tournament, "running")
    number, planned = moved.round, dates.planned_dates(tournament)
    if not 1 <= number <= _most_rounds(tournament.terms):
        raise Refusal(f"round: There is no round {number}.")
    for each in tournament.rounds[number - 1 : number]:
        if all(table.is_complete for table in each.tables):
            raise NotNow(f"Round {number} is over.")
    if moved.date <= at:
        raise Refusal("date: That time has passed.")
    was = dates.date_of(tournament, number)
    if moved.date < at + NOTICE and not (was and at < was <= moved.date):
        raise Refusal("date: It must be at least a day away, unless it puts off a date that is still to come.")
    for other, date in planned.items():
        if other != number and (moved.date <= date if other < number else moved.date >= date):
            side = "after" if other < number else "before"
            raise Refusal(f"date: It must be {side} round {other}'s date. Move that one first.")


def check_in_opens_at(tournament: Tournament) -> datetime | None:
    """When the check-in will open, if it has yet to."""
    terms = tournament.terms
    if not (starts_at(tournament) and terms.starts_at and terms.check_in_minutes) or tournament.check_in_at:
        return None
    return terms.starts_at - timedelta(minutes=terms.check_in_minutes)


def starts_at(tournament: Tournament) -> datetime | None:
    """When it will start by itself, if it still can."""
    return tournament.terms.starts_at if tournament.status == "open" and not tournament.start_missed_at else None


def next_round_at(tournament: Tournament) -> datetime | None:
    """The date that the next round waits for, under terms that have it wait."""
    waits = tournament.terms.rounds_start == "on_date" and not tournament.terms.all_at_once
    return dates.planned_dates(tournament).get(len(tournament.rounds)) if waits else None


def next_overdue(tournament: Tournament) -> Overdue | None:
    """The next tables whose slowest players will lose, unless they end in time."""
    if tournament.status != "running" or tournament.terms.overdue == "play_on":
        return None
    due: dict[tuple[datetime, int], list[str]] = {}
    for its_round in tournament.rounds:
        date = dates.date_of(tournament, its_round.number)
        for table in its_round.tables:
            if date and (time := dates.enforced_at(tournament, table, date)):
                due.setdefault((time, its_round.number), []).append(table.id)
    return next((Overdue(time, RoundOverdue(number, tuple(due[time, number]))) for time, number in sorted(due)), None)


def _most_rounds(terms: Terms) -> int:
    return MOST_DATES if terms.has_fixed_field else terms.rounds
