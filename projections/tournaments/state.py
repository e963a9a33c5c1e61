"""A tournament, as its events leave it."""

import hashlib
from datetime import datetime, timedelta
from fractions import Fraction
from typing import Any, Literal

from msgspec import Struct

from events.event import Head
from games.kit import Game, Seat
from games.kit.catalogue import find
from projections.errors import NotFound
from projections.match import events
from projections.tournaments.events import (
    REVISION,
    AppealDecided,
    Appealed,
    CaseOpened,
    Reported,
    Rest,
    Ruled,
    RulingWithdrawn,
    Started,
)
from projections.tournaments.terms import POINT, Terms

Status = Literal["open", "running", "finished", "closed", "cancelled"]
PREFIX = "t-"
"""Begins every tournament's id, and no match's."""


def is_tournament(stream: str) -> bool:
    return stream.startswith(PREFIX)


class Entrant(Struct):
    number: int
    player: str | None
    bot: str | None
    rating: int | None
    division: int | None
    card: str | None
    invitee: str | None = None
    checked_in: bool = False
    missed_check_in: bool = False
    """That is why they are left out."""
    withdrawn: bool = False
    removed: bool = False
    """An official withdrew them, so only an official can bring them back."""
    left_out: bool = False
    """They are withdrawn only because they did not turn up."""
    left_out_at: int = 0
    requested_byes: list[int] = []
    reinvited: int = 0
    """How many times their personal link has been replaced."""
    link_signs_in: bool = False
    """Whether they took their place knowing that the link can sign them in, or have been given one for that."""
    link_from: str | None = None
    """The official who replaced their link after they had taken their place."""

    @property
    def is_claimed(self) -> bool:
        return bool(self.player or self.bot)


class TableMatch(Struct):
    """One of the matches at a table: the first, or a replay of part of its `parent`."""

    id: str
    parent: str | None = None
    ruling: int | None = None
    """The ruling that ordered it as a replay."""
    before: int | None = None
    """The directive that should not have been given, if it is played to put that right. It starts from before it."""
    report: Reported | None = None
    reported_on: datetime | None = None


class Table(Struct):
    id: str
    round: int
    entrants: tuple[int | None, ...]
    absent: tuple[Seat, ...]
    history: list[TableMatch] = []
    """Every match that it has had. Only the last counts."""
    substitutes: list[str] = []
    """Everybody who has been seated there as a substitute."""
    holds: list[int] = []
    """The holds that its match has been told to put on the clocks."""
    overdue_on: datetime | None = None
    """When its round's date was last enforced on it."""

    @property
    def matches(self) -> list[str]:
        return [each.id for each in self.history]

    @property
    def report(self) -> Reported | None:
        return self.history[-1].report if self.history else None

    @property
    def reported_on(self) -> datetime | None:
        return self.history[-1].reported_on if self.history else None

    @property
    def is_complete(self) -> bool:
        return bool(self.report or self.absent)

    def is_under(self, ruled: Ruled) -> bool:
        """Whether a ruling is on this table, or disqualifies somebody who sits at it."""
        return ruled.table == self.id or (ruled.kind == "disqualify" and ruled.entrant in self.entrants)

    @property
    def lineage(self) -> list[TableMatch]:
        """The match that counts, then its parent, and so on."""
        found = self.history[-1:]
        while found and found[-1].parent:
            found.append(next(each for each in self.history if each.id == found[-1].parent))
        return found


class Round(Struct):
    number: int
    time: datetime
    tables: list[Table]
    rests: dict[int, Rest]
    bracket: tuple[int | None, ...]
    revision: int
    seq: int
    """The event that paired it."""
    was_complete: bool = False
    """All its tables have ended at some time. A shared deal then stays public, even if one is replayed."""


class Case(Struct):
    """A dispute. Its id is the seq of the event that opened it."""

    id: int
    time: datetime
    opened: CaseOpened
    raiser: str | None
    """The player who raised it, or None if it is confidential."""
    since: datetime
    """When it was opened, or last ruled in."""
    is_open: bool = True
    has_lapsed: bool = False


class Ruling(Struct):
    id: int
    time: datetime
    author: str
    terms: Ruled
    match: str | None = None
    """The match that its table had then."""
    appeal: Appealed | None = None
    appealed_on: datetime | None = None
    decision: AppealDecided | None = None
    decided_by: str | None = None
    has_lapsed: bool = False
    """Nobody decided the appeal in time."""
    withdrawal: RulingWithdrawn | None = None
    withdrawn_by: str | None = None
    undone_in_version_1: bool = False
    """It was overturned at a time when that left its match as it was."""
    changed_on: datetime | None = None
    """When it was upheld, overturned or withdrawn."""

    @property
    def stands(self) -> bool:
        return not (self.withdrawal or (self.decision and self.decision.overturned))

    @property
    def is_under_appeal(self) -> bool:
        return bool(self.appeal) and not (self.decision or self.withdrawal or self.has_lapsed)

    @property
    def appeal_status(self) -> str | None:
        if self.decision:
            return "overturned" if self.decision.overturned else "upheld"
        if not self.appeal:
            return None
        return "lapsed" if self.has_lapsed else "withdrawn" if self.withdrawal else "open"


class Directive(Struct):
    """Something that the tournament's log wants done to a match. `order.directive` is its place in the list."""

    match: str
    author: str | None
    order: events.Ruled
    ruling: int | None = None
    """The ruling that it carries out."""
    effective: bool | None = None
    """Whether it had any effect on the match. None until it has been carried out."""


class Look(Struct, frozen=True):
    """A record that an arbiter opened a table's secrets."""

    arbiter: str
    table: str
    time: datetime


class MovedDate(Struct, frozen=True):
    """A round's new date, with when it was set."""

    date: datetime
    time: datetime
    round_was_paired: bool


class Tournament(Struct):
    """A tournament after some event. The cache shares it between requests, so nothing but `fold` may change one."""

    id: str
    organiser: str
    terms: Terms
    head: Head
    time: datetime
    chief: str
    arbiters: list[str]
    status: Status = "open"
    revision: int = REVISION
    """The rules that its standings follow: today's, until it is closed."""
    officials: list[str] = []
    """Everybody who has been its organiser or an arbiter."""
    organiser_left: bool = False
    appointed_on: datetime | None = None
    """When its arbiters last changed."""
    check_in_at: int = 0
    """The event that opened the check-in, or 0 while it is not open."""
    start_missed_at: int = 0
    """The event at which it should have started by itself and could not, or 0."""
    moved_dates: dict[int, MovedDate] = {}
    """By round."""
    start: Started | None = None
    entrants: dict[int, Entrant] = {}
    field: list[int] = []
    """The entrants who were present at the start, the top seed first."""
    apart: list[tuple[int, int]] = []
    """The pairs of entrants who are to be kept from meeting."""
    rounds: list[Round] = []
    cases: dict[int, Case] = {}
    rulings: dict[int, Ruling] = {}
    directives: list[Directive] = []
    looks: list[Look] = []
    last_change: datetime | None = None
    """The time of the latest report, ruling or overturned ruling. It starts the time for appeals."""
    lost: list[events.Span] = []
    """The spans of time that restores have lost, each from the backup to its restore."""

    @property
    def seq(self) -> int:
        return self.head.seq

    @property
    def game(self) -> Game[Any]:
        return find(self.terms.game)

    @property
    def tables(self) -> list[Table]:
        return [table for each in self.rounds for table in each.tables]

    @property
    def is_settled(self) -> bool:
        """Whether every table has its result."""
        return all(table.is_complete for table in self.tables)

    @property
    def is_disputed(self) -> bool:
        return bool(self.appeals) or any(each.is_open for each in self.cases.values())

    @property
    def closes_at(self) -> datetime | None:
        """When the standings become final. None while anything is still to be played, decided or carried out."""
        if self.status != "finished" or self.is_disputed or not self.is_settled or self.pending_directives:
            return None
        return self.appeals_end(self.last_change) if self.last_change else self.time

    @property
    def appeals(self) -> list[Ruling]:
        return [each for each in self.rulings.values() if each.is_under_appeal]

    @property
    def pending_directives(self) -> list[Directive]:
        return [each for each in self.directives if each.effective is None]

    @property
    def is_unattended(self) -> bool:
        """Whether no official is left, so that it must run by itself."""
        return self.organiser_left and not self.arbiters

    @property
    def judges(self) -> set[str]:
        """Everybody who has made, decided or withdrawn a ruling, or looked into a table."""
        rulers = (
            each for ruling in self.rulings.values() for each in (ruling.author, ruling.decided_by, ruling.withdrawn_by)
        )
        return {*filter(None, rulers), *(each.arbiter for each in self.looks)}

    @property
    def disqualified(self) -> set[int | None]:
        return {each.entrant for each in self.standing_rulings("disqualify")}

    @property
    def active(self) -> list[int]:
        """The entrants who can be paired."""
        gone = self.disqualified
        return [n for n, each in self.entrants.items() if each.is_claimed and not each.withdrawn and n not in gone]

    @property
    def ready(self) -> list[int]:
        """The entrants who would play if it started now: during a check-in, only bots and those who have checked in."""
        present = (self.entrants[number] for number in self.active)
        return [each.number for each in present if each.checked_in or each.bot or not self.check_in_at]

    @property
    def awaited_at_check_in(self) -> list[int]:
        return sorted(set(self.active) - set(self.ready)) if self.check_in_at and self.status == "open" else []

    def appeals_end(self, since: datetime) -> datetime:
        """When the time to contest a result or a ruling made at `since` ends."""
        return self.time_limit(since, timedelta(hours=self.terms.appeal_hours))

    def time_limit(self, since: datetime, allowed: timedelta) -> datetime:
        """When an allowance that began at `since` ends. Time lost to a restore is added."""
        ends = since + allowed
        for backup, restore in self.lost:
            if since < restore and backup < ends:
                ends += restore - max(backup, since)
        return ends

    def status_of(self, number: int) -> str:
        entrant = self.entrants[number]
        if number in self.disqualified:
            return "disqualified"
        return "withdrawn" if entrant.withdrawn else "active" if entrant.is_claimed else "invited"

    def standing_rulings(self, kind: str) -> list[Ruled]:
        """The rulings of this kind that have not been overturned or withdrawn."""
        return [each.terms for each in self.rulings.values() if each.terms.kind == kind and each.stands]

    def deducted(self, entrant: int) -> Fraction:
        return Fraction(
            sum(each.points or 0 for each in self.standing_rulings("deduct") if each.entrant == entrant), POINT
        )

    def lot(self, *names: object) -> int:
        """Draws the lot with these names: a random number that anybody can work out again from the log."""
        assert self.start is not None
        return int.from_bytes(hashlib.sha256(":".join([self.start.lots, *map(str, names)]).encode()).digest())

    def seed_key(self, entrant: int) -> tuple[int, int]:
        """The key that entrants are seeded by: highest rating first, then by lot, or by number before the start."""
        return -(self.entrants[entrant].rating or 0), self.lot("seed", entrant) if self.start else entrant

    def division_of(self, entrant: int) -> int:
        """The number of the entrant's division.

        If the roster gave divisions, entrants without one join the last. Otherwise the field is divided by seed, the
        top seeds in the first.
        """
        if self.terms.divisions == 1 or entrant not in self.field:
            return 1
        if any(self.entrants[number].division for number in self.field):
            return self.entrants[entrant].division or self.terms.divisions
        return self.field.index(entrant) * self.terms.divisions // len(self.field) + 1

    def rounds_for(self, entrant: int) -> int:
        """How many rounds there are for an entrant, in any format but a knockout."""
        if self.terms.format != "round_robin":
            return self.terms.rounds
        size = sum(self.division_of(each) == self.division_of(entrant) for each in self.field)
        return self.terms.cycles * (size - 1 + size % 2)

    def has_left(self, entrant: int) -> bool:
        """Whether an entrant has withdrawn or been disqualified, and so gives up any match."""
        found = self.entrants[entrant]
        return (found.withdrawn and not found.left_out) or entrant in self.disqualified

    def entrant(self, number: int | None) -> Entrant:
        if number is None or number not in self.entrants:
            raise NotFound(f"This tournament has no entrant {number}.")
        return self.entrants[number]

    def entrant_of(self, player: str | None) -> Entrant | None:
        return next((each for each in self.entrants.values() if player and each.player == player), None)

    def place_kept_for(self, player: str | None) -> Entrant | None:
        """The place that waits for a player who was invited from an earlier event."""
        waiting = (each for each in self.entrants.values() if not (each.is_claimed or each.withdrawn))
        return next((each for each in waiting if player and each.invitee == player), None)

    def table(self, table_id: str | None) -> Table:
        its_round = (each for each in self.rounds if str(table_id).startswith(f"{each.number}."))
        if found := next((table for each in its_round for table in each.tables if table.id == table_id), None):
            return found
        raise NotFound(f"This tournament has no table {table_id}.")

    def players_at(self, table: Table) -> set[str]:
        seated = (self.entrants[number].player for number in table.entrants if number)
        return {player for player in (*seated, *table.substitutes) if player}

    def is_veiled(self, table: Table) -> bool:
        """Whether the table is hidden because its round's shared deal is still being played."""
        return self.terms.format == "duplicate" and not self.rounds[table.round - 1].was_complete
