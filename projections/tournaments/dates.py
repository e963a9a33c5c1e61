"""When a tournament's entry closes, and by when its rounds should be over."""

from datetime import datetime

from projections.tournaments.state import Tournament


def entry_closes_at(tournament: Tournament) -> datetime | None:
    """When people can no longer sign up by themselves. A start that was missed opens the entry again."""
    terms = tournament.terms
    return None if tournament.start_missed_at and not tournament.start else terms.entry_closes_at or terms.starts_at


def planned_dates(tournament: Tournament) -> dict[int, datetime]:
    """The date of each round that has one, as the terms gave it or an official has moved it."""
    moved = {number: each.date for number, each in tournament.moved_dates.items()}
    return dict(sorted((dict(enumerate(tournament.terms.round_dates, start=1)) | moved).items()))


def date_of(tournament: Tournament, number: int) -> datetime | None:
    """By when a round should be over.

    One that is paired late keeps half the time that was planned for it, and time lost to a restore is added.
    """
    planned = planned_dates(tournament)
    if number not in planned or number > len(tournament.rounds):
        return planned.get(number)
    paired, date = tournament.rounds[number - 1].time, planned[number]
    planned_start = planned.get(number - 1) if number > 1 else tournament.terms.starts_at
    if planned_start and planned_start < paired:
        date = max(date, paired + (date - planned_start) / 2)
    return tournament.time_limit(paired, date - paired)
