"""The payloads of a match's events. A game's own parts stay raw JSON until that game decodes them."""

from datetime import date, datetime
from typing import Annotated, Any, ClassVar, Literal

from msgspec import Meta, Raw, Struct, json

from events.event import Event, Time
from games.kit import Result, Seat
from games.kit.rules.chance import Draw

Visibility = Literal["unlisted", "public", "private"]
UndoPolicy = Literal["consent", "own", "never"]
"""What may be undone.

"consent": back to any event, if all agree. "own": only one's own last moves, while they have revealed nothing. "never":
nothing.
"""
Motion = Literal["undo", "pause", "abandon", "replace"]
Span = tuple[datetime, datetime]
Zone = tuple[tuple[date, int], ...] | str
"""When a seat's nights fall: its minutes ahead of UTC from each date on. Version 1 named the time zone instead."""
Cause = Literal["resigned", "timeouts", "replaced", "ruling", "withdrawal", "overdue"]
"""Why a seat was given up."""
ON_TIME: tuple[Cause, ...] = ("timeouts", "overdue")
Order = Literal[
    "warn",
    "add_time",
    "take_time",
    "hold",
    "release",
    "resume",
    "rewind",
    "substitute",
    "forfeit",
    "withdraw",
    "end",
    "overdue",
    "unveil",
]


class Payload(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    type: ClassVar[str]


class Occupant(Struct, frozen=True, omit_defaults=True):
    """Who holds a seat: a player, a bot, or nobody yet."""

    player: str | None = None
    bot: str | None = None
    invited: str | None = None
    """The open seat is kept for this player, who has been challenged."""
    stands_in_for: str | None = None
    """The bot holds the seat for this player, until they or a substitute take it."""
    zone: Zone | None = None
    """Only where the clock skips nights."""

    @property
    def is_open(self) -> bool:
        return self.player is None and self.bot is None


class Clock(Struct, frozen=True, omit_defaults=True):
    """A match's time control, in seconds. Each move adds the increment to the seat's bank, up to the cap."""

    bank: int
    increment: int
    cap: int
    nights: bool = False
    """Whether the clock stops during each player's night."""
    vacation_days: int = 0


class Parent(Struct, frozen=True):
    """Where a branch left its parent. An inexact position was sampled from what the brancher could see."""

    match: str
    seq: int
    hash: str
    exact: bool
    dice: Literal["fresh", "same"]


class Departure(Struct, frozen=True):
    """A seat that has been given up."""

    seat: Seat
    cause: Cause
    order: int
    """How many went before it. Seats that ran out of time together have the same."""


class Fixture(Struct, frozen=True, omit_defaults=True):
    """A match's place in a tournament."""

    tournament: str
    table: str
    timeouts: int
    """How many time-outs in a row forfeit the match."""
    veiled: bool = False
    """Other tables share its deal, so nothing of it is public until they have all ended."""
    own_moves: tuple[int, ...] = ()
    """In a replay, the moves that each seat had made up to where it starts."""
    departures: tuple[Departure, ...] = ()
    """In a replay, the seats that had been given up by then."""
    left_ms: tuple[int, ...] = ()
    """In a match that plays on after a ruling was undone, what each seat's clock starts with."""


class Asked(Struct, frozen=True, omit_defaults=True, gc=False):
    """One seat's part in the open ask, or in the game's optional one, open `since` that event."""

    seat: Seat
    since: int
    answered: bool = False
    optional: bool = False


class Opened(Payload, frozen=True):
    type = "opened"

    match: str
    game: str
    revision: int
    secret: Annotated[str, Meta(pattern="^[0-9a-f]{64}$")]
    commitment: str
    invite: str
    seats: tuple[Occupant, ...]
    visibility: Visibility
    state: Raw
    """The game's first state, which holds the options and the components in full."""
    agenda: Raw
    practice: bool = False
    """The dice were known beforehand, so players add no entropy."""
    entropy: tuple[str, ...] = ()
    counters: dict[str, int] = {}
    moves: tuple[int, ...] = ()
    """In a branch with the same dice, how many moves each seat has made, so that its bots also choose the same."""
    parent: Parent | None = None
    clock: Clock | None = None
    undo: UndoPolicy = "consent"
    rated: bool = False
    guests: tuple[Seat, ...] = ()
    """In a rated match, the seats of people with no account."""
    fixture: Fixture | None = None


class Joined(Payload, frozen=True):
    type = "joined"

    seat: Seat
    entropy: str | None = None
    zone: Zone | None = None
    guest: bool = False
    """The match is rated, and they have no account."""


class Left(Payload, frozen=True):
    """Before the start, a player gives up a seat or turns down a challenge."""

    type = "left"

    seat: Seat


class Filled(Payload, frozen=True):
    """The host gives every open seat to a bot."""

    type = "filled"
    bot: str
    seats: tuple[Seat, ...]


class Played(Payload, frozen=True):
    """The base of the events that record what came of running the rules."""

    revision: int
    draws: tuple[Draw, ...]
    facts: Raw
    agenda: Raw
    asked: tuple[Asked, ...]


class Started(Played, frozen=True):
    type = "started"


class Moved(Played, frozen=True, gc=False):
    type = "moved"

    seat: Seat
    action: Raw
    optional: bool = False
    """It answers the game's optional ask."""
    follows: bool = False
    """It was sent together with the move before."""
    timed_out: bool = False
    by_orders: int | None = None
    """If standing orders made the move, the seq of their stream. Only the seat's own view says so."""


class Revealed(Played, frozen=True):
    type = "revealed"


class Halted(Payload, frozen=True):
    type = "halted"

    cause: str
    """What went wrong, for the operator. It may quote a secret, so no seat view shows it."""


class Resumed(Payload, frozen=True):
    type = "resumed"


class FullPosition(Struct, frozen=True):
    """A position in full, so that folding it needs no earlier event."""

    revision: int
    state: Raw
    agenda: Raw
    asked: tuple[Asked, ...]


class RestoredClock(Struct, frozen=True):
    """What a rewind restores of one seat's clock."""

    moves: int
    least_ms: int
    """The least time that the seat is left with: what it had before the abandoned line, unless it asked to undo."""


class Rewound(Payload, frozen=True):
    type = "rewound"

    to: int
    position: FullPosition
    past_reveal: bool
    """Something was drawn or revealed on the line that is abandoned."""
    clocks: tuple[RestoredClock, ...] = ()
    by_arbiter: bool = False


class Proposed(Payload, frozen=True):
    type = "proposed"

    seat: Seat
    motion: Motion
    voters: tuple[Seat, ...]
    target: int | None = None
    """The event to return to, or the seat to replace."""
    blocked_by: int | None = None
    """The event because of which the proposer cannot undo without the others' consent."""


class Answered(Payload, frozen=True):
    """Seats answer the open proposal. Its proposer withdraws it by not agreeing."""

    type = "answered"

    seats: tuple[Seat, ...]
    agrees: bool


class Hinted(Payload, frozen=True):
    """A seat asks what the hard bot would play."""

    type = "hinted"

    seat: Seat
    prompt: str


class Advised(Payload, frozen=True):
    """The hard bot's answer to a request for a hint. Only the seat that asked sees it."""

    type = "advised"

    revision: int
    seat: Seat
    action: Raw
    reason: str = ""
    """What the move has over others, in words."""


class Warned(Payload, frozen=True):
    """The coach has told a seat that the move which it was about to send is a bad one. It counts as a hint."""

    type = "warned"

    seat: Seat
    prompt: str


class Analysed(Payload, frozen=True):
    """A seat has the running match analysed, from its own view."""

    type = "analysed"

    seat: Seat


class Paused(Payload, frozen=True):
    type = "paused"


class Unpaused(Payload, frozen=True):
    type = "unpaused"

    seat: Seat


class TimeGiven(Payload, frozen=True):
    type = "time_given"

    seat: Seat
    seconds: int
    by: Seat


class Away(Payload, frozen=True):
    """A vacation begins, is changed, or ends early."""

    type = "away"

    seat: Seat
    until: Time


class Credited(Payload, frozen=True):
    """The service was down for these spans since the event before, so no clock is charged for them."""

    type = "credited"

    outages: tuple[tuple[Time, Time], ...]


class Restored(Payload, frozen=True):
    """The store was restored from a backup, and any events after the one before this were lost."""

    type = "restored"

    backup: Time
    entropy: str
    """New entropy for the dice, since the lost events may have published the match's secret.

    It stays secret until the match ends.
    """


class Resigned(Payload, frozen=True):
    type = "resigned"

    seat: Seat
    forced: bool = False
    """It was not the player's choice."""
    cause: Cause | None = None
    """What forced it. Version 1 did not say."""


class Ruled(Payload, frozen=True):
    """An order from the match's tournament. Any change of position, seat or result follows in its own event."""

    type = "ruled"

    directive: int
    order: Order
    reason: str = ""
    """The service's own reason. Version 1 put an arbiter's here too."""
    reason_hash: str | None = None
    """Stands for an arbiter's reason, which is kept beside the tournament's log."""
    seat: Seat | None = None
    seconds: int | None = None
    hold: int | None = None
    to: int | None = None
    player: str | None = None
    result: Result | None = None


class Reseated(Payload, frozen=True):
    """A seat gets another occupant."""

    type = "reseated"

    seat: Seat
    occupant: Occupant
    cause: Literal["timeouts", "replaced", "resigned", "returned", "substitute", "left"]
    position: FullPosition | None = None
    """If the seat had given a sealed answer, the position without that answer."""


class Ended(Payload, frozen=True):
    """The match ends other than by its rules."""

    type = "ended"

    result: Result
    void: bool = False
    """It was cancelled or abandoned, so nobody has won or lost."""


_DECODERS: dict[str, "json.Decoder[Any]"] = {
    kind.type: json.Decoder(kind)
    for kind in (*Payload.__subclasses__(), *Played.__subclasses__())
    if kind is not Played
}


def payload_of(event: Event) -> Payload:
    if event.type not in _DECODERS:
        raise ValueError(f"a match has no event of type {event.type!r}")
    payload: Payload = _DECODERS[event.type].decode(event.payload)
    return payload
