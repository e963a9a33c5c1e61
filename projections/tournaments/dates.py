"""When a tournament's entry closes, and by when its rounds should be over."""

from datetime import datetime, timedelta

from projections.tournaments.state import Table, Tournament

GRACE = timedelta(days=1)
SETS_BACK = ("resume", "rewind", "replay", "substitute")


def entry_closes_at(tournament: Tournament) -> datetime | None:
    """When people can no longer sign up by themselves. A start that was missed opens the entry again."""
    terms = tournament.terms
    return None if tournament.start_missed_at and not tournament.start else terms.entry_closes_at or terms.starts_at


def planned_dates(tournament: Tournament) -> dict[int, datetime]:
    """The date of each round that has one, as the terms gave it or an official has moved it."""
    moved = {number: each.date for number, each in tournament.moved_dates.items()}
    return dict(sorted((dict(enumerate(tournament.terms.round_dates, start=1)) | moved).items()))


def date_of(tournament: Tournament, number: int) -> datetime | None:
    """By when a round should be over. Time lost to a restore is added.

    One that is paired late keeps half the time that was planned for it, unless its date has been set since.
    """
    planned = planned_dates(tournament)
    if number not in planned or number > len(tournament.rounds):
        return planned.get(number)
    paired, date, moved = tournament.rounds[number - 1].time, planned[number], tournament.moved_dates.get(number)
    if moved and moved.round_was_paired:
        return tournament.time_limit(moved.time, date - moved.time)
    began = min(tournament.rounds[0].time, tournament.terms.starts_at or paired)
    earlier, since = max((each for each in planned.items() if each[0] < number), default=(0, began))
    half = (date - since) / (number - earlier) / 2
    return tournament.time_limit(paired, max(date - paired, half))


def enforced_at(tournament: Tournament, table: Table, date: datetime) -> datetime | None:
    """When the slowest player at a table loses, given its round's date. None if it has ended or its clocks are stopped.

    A table gets a day after it has lost a player in that way, and after a ruling or a dispute has held it up.
    """
    if table.is_complete or table.holds:
        return None
    rulings = (each for each in tournament.rulings.values() if each.terms.table == table.id)
    cases = (each for each in tournament.cases.values() if each.opened.stops_clocks and table.id in each.opened.tables)
    upsets = [
        table.overdue_on,
        *(each.changed_on or (each.time if each.terms.kind in SETS_BACK else None) for each in rulings),
        *(each.since for each in cases),
    ]
    return max([date, *(each + GRACE for each in upsets if each)])
