"""A match, as its events leave it."""

from bisect import bisect_left
from collections.abc import Mapping
from datetime import datetime, timedelta
from typing import Any, Literal

from msgspec import Raw, Struct

from events.event import Head
from games.kit import Ask, End, Game, Position, Result, Seat
from games.kit.catalogue import find
from games.kit.rules.chance import dice_key
from projections.match.clocks import NOTHING, SeatClock
from projections.match.events import (
    Asked,
    Clock,
    Departure,
    Fixture,
    Occupant,
    Parent,
    Proposed,
    Ruled,
    UndoPolicy,
    Visibility,
)

Status = Literal["open", "playing", "finished", "halted"]
FEWEST_MOVES = 3
OPEN_FOR, QUICK_TABLE_OPEN_FOR = timedelta(days=14), timedelta(days=1)
QUICK_BANK_SECONDS = 4 * 3600
IMPORTED_PLAYER_ID = "imported"
"""Stands for every player of an imported match, which is linked to no account here."""


class Origin(Struct, frozen=True):
    """What the opening event settled for good."""

    id: str
    game: str
    time: datetime
    host: str | None
    secret: str
    commitment: str
    invite: str
    visibility: Visibility
    practice: bool
    parent: Parent | None
    clock: Clock | None
    undo: UndoPolicy
    rated: bool
    fixture: Fixture | None
    imported_from: str | None = None
    """Its id on the server that it came from."""


class Proposal(Struct, frozen=True):
    seq: int
    terms: Proposed
    awaits: tuple[Seat, ...]


class Hint(Struct, frozen=True, omit_defaults=True):
    prompt: str
    seq: int
    action: Raw = Raw()
    """The move that is advised. Empty until a worker has answered."""
    reason: str = ""


class Restore(Struct, frozen=True):
    """A restore of the store from a backup, as the match recorded it."""

    seq: int
    time: datetime
    backup: datetime
    era: str
    """A suffix for every prompt's id from then on, since the lost events used the same numbers."""


class Attendance(Struct, frozen=True):
    """How a seat's present occupant has been turning up."""

    seated_at: int
    seated_on: datetime
    last_player: str | None
    """The last person to hold the seat. It is kept after a resignation, or when a bot stands in."""
    timeouts: int = 0
    """How many times in a row the seat has run out of time."""


class Match(Struct):
    """A match after some event. The cache shares it between requests, so nothing but `fold` may change one."""

    origin: Origin
    head: Head
    time: datetime
    seats: list[Occupant]
    entropy: tuple[str, ...]
    counters: dict[str, int]
    """How many draws each stream of chance has given."""
    moves: list[int]
    """Each seat's move events, which seed its bot. It counts time-outs and moves that were undone, and a branch with
    the same dice starts from its parent's."""
    state: Any
    agenda: Any
    attendance: list[Attendance]
    waited_since: list[datetime]
    """When each seat began to be waited for, if it is."""
    seat_clocks: list[SeatClock]
    """Each seat's clock. Empty if the match has none."""
    own_moves: list[int]
    """How many times each seat has moved other than by a time-out. A draft counts once."""
    version: int
    """The format of its latest event."""
    ever_seated: tuple[str, ...]
    """The players seated or challenged at the opening, and all who joined, even if they left before the start."""
    played: tuple[str, ...] = ()
    """The players who held a seat after the start."""
    asked: tuple[Asked, ...] = ()
    started: bool = False
    started_at: int = 0
    visits: int = 0
    """How many runs of one seat's moves there have been, in all. It tells roughly how far the match has got."""
    last_mover: Seat | None = None
    halted_by: str | None = None
    paused: bool = False
    proposal: Proposal | None = None
    changed_at: int = 1
    """The last event that changed the position."""
    rewinds: tuple[tuple[int, int], ...] = ()
    """Each rewind's target and its own seq. The events between the two are abandoned."""
    abandoned: tuple[tuple[int, int], ...] = ()
    """The same pairs as `rewinds`, without those that lie within a later one."""
    rewound_past_reveal: bool = False
    departures: tuple[Departure, ...] = ()
    timed_out_at: int = 0
    """The latest event at which time-outs cost a seat the match."""
    kept_waiting: dict[Seat, timedelta] = {}
    """In a tournament, for how long each seat has been waited for in all, nights and vacations included."""
    overdue: tuple[Seat, ...] = ()
    """The seats that must go because the round's date has passed."""
    guests: tuple[Seat, ...] = ()
    """In a rated match, the seats of people who had no account when they sat down."""
    declined: tuple[str, ...] = ()
    """The players who turned down a challenge to it."""
    ended: Result | None = None
    void: bool = False
    rewound_by_players: bool = False
    """The players, and not an arbiter, rewound past a draw or a reveal. That makes the match unrated."""
    holds: tuple[int, ...] = ()
    """The disputes and rulings that have stopped the clocks."""
    directives: tuple[int, ...] = ()
    """The numbers of the tournament's directives that the match has recorded."""
    last_order: Ruled | None = None
    """The tournament's order, if the latest event is one."""
    unveiled: bool = False
    hints: dict[Seat, Hint] = {}
    """Each seat's latest hint."""
    helped: tuple[Seat, ...] = ()
    """The seats that have had help, listed once for each hint or analysis."""
    restore: Restore | None = None
    """The latest restore from a backup, if there has been one."""

    @property
    def id(self) -> str:
        return self.origin.id

    @property
    def seq(self) -> int:
        return self.head.seq

    @property
    def game(self) -> Game[Any]:
        return find(self.origin.game)

    @property
    def position(self) -> Position[Any]:
        return Position(self.state, self.agenda)

    @property
    def result(self) -> Result | None:
        result = self.ended or (self.agenda[0].result if self.started and isinstance(self.agenda[0], End) else None)
        if result and self.departures:
            return ranked_last({each.seat: each.order for each in self.departures}, result)
        return result

    @property
    def resigned(self) -> tuple[Seat, ...]:
        """The seats that have been given up, for whatever cause."""
        return tuple(each.seat for each in self.departures) if self.departures else ()

    @property
    def turned_up(self) -> list[Seat]:
        return [seat for seat, moves in enumerate(self.own_moves) if moves]

    @property
    def status(self) -> Status:
        if self.result:
            return "finished"
        if self.halted_by is not None:
            return "halted"
        return "playing" if self.started else "open"

    @property
    def is_for_bots_alone(self) -> bool:
        """Whether it was opened with a bot in every seat."""
        return all(each.bot for each in self.seats) and not self.ever_seated

    @property
    def secret_is_published(self) -> bool:
        return self.status == "finished" and not self.is_veiled

    @property
    def is_veiled(self) -> bool:
        """Whether the match is still hidden because other tables of its tournament are playing the same deal."""
        return bool(self.origin.fixture and self.origin.fixture.veiled and not self.unveiled)

    @property
    def visibility(self) -> Visibility:
        return "private" if self.is_veiled else self.origin.visibility

    @property
    def ended_at(self) -> int | None:
        """The seq of the event that ended the match, or None. Only the unveiling of a shared deal can follow it."""
        if not self.result:
            return None
        return self.seq - 1 if self.unveiled else self.seq

    @property
    def no_shows(self) -> list[Seat]:
        """The seats that gave up without making a move and, if there are any, those that only ever timed out."""
        absent = [seat for seat in range(len(self.seats)) if seat not in self.turned_up]
        gone = [seat for seat in absent if seat in self.resigned]
        return [seat for seat in absent if seat in gone or (gone and self.attendance[seat].timeouts)]

    @property
    def hardly_played(self) -> tuple[Seat, ...]:
        """The seats whose match was cut short after fewer than `FEWEST_MOVES` of their own."""
        cut_short = range(len(self.seats)) if self.ended else self.resigned
        return tuple(seat for seat in cut_short if self.own_moves[seat] < FEWEST_MOVES)

    @property
    def is_casual(self) -> bool:
        """Whether the match was opened unrated, and outside any tournament.

        Only then may players have a bot's help: a hint, a branch, or its move when their time is up.
        """
        return not (self.origin.rated or self.origin.fixture)

    @property
    def is_rated(self) -> bool:
        return self.origin.rated and not (self.rewound_by_players or self.void or self.origin.imported_from)

    @property
    def open_hints(self) -> dict[Seat, Hint]:
        """The hints whose prompts are still open, by seat."""
        if not self.hints:
            return {}
        prompts = {self.prompt_id(each) for each in self.asked if self.status == "playing"}
        return {seat: hint for seat, hint in self.hints.items() if hint.prompt in prompts}

    @property
    def awaiting_hints(self) -> list[Seat]:
        return [seat for seat, hint in self.open_hints.items() if not hint.action]

    @property
    def dice_key(self) -> bytes:
        return dice_key(self.origin.secret, self.entropy)

    @property
    def waiting_for(self) -> list[Seat]:
        if self.halted_by is not None:
            return []
        return [each.seat for each in self.asked if not (each.answered or each.optional)]

    @property
    def on_the_clock(self) -> list[Seat]:
        """The seats whose clocks are running."""
        running = self.seat_clocks and not (self.paused or self.holds)
        return [seat for seat in self.waiting_for if self.seats[seat].player] if running else []

    @property
    def next_deadline(self) -> datetime | None:
        if not self.started:
            return self.expires_at
        return min(filter(None, map(self.deadline, self.on_the_clock)), default=None)

    @property
    def expires_at(self) -> datetime | None:
        """When an open table is given up, unless somebody comes or goes. One that version 1 left waits for ever."""
        if self.status != "open" or self.version == 1:
            return None
        clock = self.origin.clock
        is_quick = clock and clock.bank < QUICK_BANK_SECONDS and self.origin.visibility == "public"
        return self.time + (QUICK_TABLE_OPEN_FOR if is_quick else OPEN_FOR)

    def deadline(self, seat: Seat, leaving: timedelta = NOTHING) -> datetime | None:
        """When the seat's clock will be down to `leaving`, or None if it is not running."""
        if seat not in self.on_the_clock:
            return None
        return self.seat_clocks[seat].runs_out(self.time, self.seats[seat].zone, leaving)

    def time_left(self, seat: Seat, at: datetime) -> timedelta:
        seat_clock = self.seat_clocks[seat]
        if seat in self.on_the_clock:
            seat_clock = seat_clock.charged(self.time, at, self.seats[seat].zone)
        return seat_clock.left

    def waits(self, at: datetime) -> list[timedelta]:
        """For how long each seat has kept a tournament's table waiting, up to that time."""
        waiting = () if self.paused or self.holds else self.waiting_for
        return [
            self.kept_waiting.get(seat, NOTHING) + (at - self.time if seat in waiting else NOTHING)
            for seat in range(len(self.seats))
        ]

    @property
    def slowest(self) -> tuple[Seat, ...]:
        """The seats of the people who had kept it waiting longest at its latest event."""
        waits = self.waits(self.time)
        people = [seat for seat, each in enumerate(self.seats) if each.player and seat not in self.resigned]
        return tuple(seat for seat in people if waits[seat] == max(waits[each] for each in people))

    def is_abandoned(self, seq: int) -> bool:
        """Whether a rewind has undone this event."""
        before = bisect_left(self.abandoned, (seq, 0))
        return before > 0 and seq < self.abandoned[before - 1][1]

    def prompt_id(self, asked: Asked) -> str:
        return f"{'o' if asked.optional else 'p'}{asked.since}s{asked.seat}{self.restore.era if self.restore else ''}"

    def ask_of(self, asked: Asked) -> Ask[Any, Any]:
        ask = self.game.optional_ask if asked.optional else self.position.ask
        assert ask is not None
        return ask

    @property
    def open_seats(self) -> list[Seat]:
        return [seat for seat, occupant in enumerate(self.seats) if occupant.is_open and not self.ended]

    @property
    def is_declined(self) -> bool:
        """Whether it waits for somebody to take a seat that a challenged player has turned down."""
        return bool(self.declined) and any(not self.seats[seat].invited for seat in self.open_seats)

    @property
    def stand_in_seats(self) -> list[Seat]:
        """The seats that a bot holds until somebody takes them over."""
        return [seat for seat, each in enumerate(self.seats) if each.stands_in_for and self.status == "playing"]

    @property
    def players(self) -> set[str]:
        """Everybody with a part in the match: its host, those seated or challenged, and any who played in it."""
        now = (player for each in self.seats for player in (each.player, each.invited))
        return {player for player in (self.origin.host, *now, *self.played) if player}

    def seats_of(self, player: str | None) -> list[Seat]:
        return [seat for seat, occupant in enumerate(self.seats) if player and occupant.player == player]


def ranked_last(resigned: Mapping[Seat, int], result: Result) -> Result:
    """The result with some seats ranked last, whatever their stand-ins achieved. The lowest number is last of all."""
    merits = [(1, -resigned[seat]) if seat in resigned else (0, rank) for seat, rank in enumerate(result.ranks)]
    ranks = tuple(1 + sum(other < merit for other in merits) for merit in merits)
    best = tuple(seat for seat, rank in enumerate(ranks) if rank == 1 and seat not in resigned)
    winners = tuple(seat for seat in result.winners if seat not in resigned) or (best if result.winners else ())
    return Result(result.scores, ranks, winners, result.reason)
