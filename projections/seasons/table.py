"""A season's table. It is worked out from its events' standings each time, so a corrected result carries through."""

from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import groupby
from typing import Literal, NamedTuple

from projections.seasons.season import Season
from projections.tournaments.appearances import PLAYED
from projections.tournaments.standings import Standing
from projections.tournaments.state import Tournament

COUNTED = ("finished", "closed")


class Finish(NamedTuple):
    """How one person did in one event."""

    entrant: int
    player: str
    invitee: str | None
    """Whose place they took, if it was kept for a guest. On a new device, they come back with another id."""
    division: int | None
    """None in an event without divisions."""
    rank: int | None
    """None if they earn nothing: the event is not over, or they are unranked, or never turned up."""
    given_division: int | None = None
    """What the roster said, which counts even if the event has no divisions."""


class Score(NamedTuple):
    place: int
    """Among the members of their division who played in that event."""
    points: Fraction
    is_shared: bool


@dataclass
class Row:
    """One member's row."""

    player: str
    """The id that they last played under."""
    division: int = 0
    entries: dict[str, int] = field(default_factory=dict)
    """Their number in each event that they entered."""
    scores: dict[str, Score] = field(default_factory=dict)
    counted: list[str] = field(default_factory=list)
    """The events whose scores count."""
    rank: int = 0
    move: Literal["up", "down"] | None = None

    @property
    def points(self) -> Fraction:
        return sum((self.scores[event].points for event in self.counted), Fraction())

    @property
    def merit(self) -> tuple[Fraction, list[Fraction]]:
        """What rows are ranked by: the points, then the best event, the second best and so on, counted or not."""
        return self.points, sorted((each.points for each in self.scores.values()), reverse=True)

    @property
    def next_division(self) -> int:
        return self.division + {"up": -1, "down": 1, None: 0}[self.move]


def finishes(tournament: Tournament, standings: Iterable[Standing], accounts: Container[str]) -> list[Finish]:
    """How each person did. Bots take no part in a season.

    Somebody with one of the `accounts` needs no second id, so whoever takes their place is another person.
    """
    found = []
    for row in standings:
        entrant = tournament.entrants[row.entrant]
        turned_up = any(each.kind in (*PLAYED, "forfeit_win") for each in row.record)
        rank = row.rank if turned_up and tournament.status in COUNTED else None
        division = row.division if tournament.terms.divisions > 1 and tournament.start else None
        invitee = None if entrant.invitee in accounts else entrant.invitee
        if entrant.player:
            found.append(Finish(row.entrant, entrant.player, invitee, division, rank, entrant.division))
    return found


def table(season: Season, events: Mapping[str, Sequence[Finish]]) -> list[Row]:
    """Every member's row, in order of division and rank. `events` are in the season's order."""
    by_id = _members(season, events)
    rows = list({id(each): each for each in by_id.values()}.values())
    for event, found in events.items():
        _score(season, event, [(by_id[each.player], each) for each in found if each.rank])
    for row in rows:
        row.counted = sorted(row.scores, key=lambda event: -row.scores[event].points)[: season.best or None]
    divisions = ([row for row in rows if row.division == number] for number in range(1, season.divisions + 1))
    return [row for each in divisions for row in _ranked(season, each)]


def _members(season: Season, events: Mapping[str, Sequence[Finish]]) -> dict[str, Row]:
    """Each member's empty row, under every id that they have had.

    Their division is the one that they were given, or else their first event's or roster's, or else the last.
    """
    rows: dict[str, Row] = {}
    last_played = {each.player: index for index, found in enumerate(events.values()) for each in found}
    for index, (event, found) in enumerate(events.items()):
        for each in found:
            # An invitee who plays on under their own id was not this person.
            former = each.invitee if each.invitee and last_played.get(each.invitee, -1) < index else each.player
            row = rows.get(each.player) or rows.get(former) or Row(each.player)
            row.player, row.entries[event], row.division = (
                each.player,
                each.entrant,
                row.division or each.division or each.given_division or 0,
            )
            rows |= {former: rows.get(former, row), each.player: row}
    for player, division in season.placed.items():
        rows.setdefault(player, Row(player)).division = division
    for row in rows.values():
        row.division = min(row.division or season.divisions, season.divisions)
    return rows


def _score(season: Season, event: str, finished: Sequence[tuple[Row, Finish]]) -> None:
    """Gives the members of each division their places in an event. Those who are level share their places' points."""
    ordered = sorted(finished, key=lambda each: (each[0].division, each[1].division or 0, each[1].rank))
    for _, division in groupby(ordered, key=lambda each: each[0].division):
        place = 1
        for _, level in groupby(division, key=lambda each: (each[1].division, each[1].rank)):
            rows = [row for row, _ in level]
            shared = Fraction(sum(map(season.points_for, range(place, place + len(rows)))), len(rows))
            for row in rows:
                row.scores[event] = Score(place, shared, len(rows) > 1)
            place += len(rows)


def _ranked(season: Season, division: Sequence[Row]) -> Iterator[Row]:
    """Ranks a division's rows, and marks who moves. A tie across either line favours the members."""
    ahead = 0
    for _, level in groupby(sorted(division, key=lambda row: row.merit, reverse=True), key=lambda row: row.merit):
        rows = list(level)
        for row in rows:
            row.rank = ahead + 1
            if row.division > 1 and row.rank <= season.moving and row.scores:
                row.move = "up"
            elif row.division < season.divisions and row.rank > max(1, len(division) - season.moving):
                row.move = "down"
        yield from rows
        ahead += len(rows)
