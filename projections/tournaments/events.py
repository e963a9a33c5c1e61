"""The payloads of a tournament's events. Entrants are numbered from 1, and a table is named ROUND.NUMBER."""

from typing import Any, ClassVar, Literal

from msgspec import Raw, Struct, json

from events.event import Event, Time
from games.kit import Result, Seat
from projections.match.events import Departure
from projections.tournaments.terms import Terms

REVISION = 2
"""The revision of the rules for pairings and standings. Raise it whenever either would come out differently."""

Rest = Literal["bye", "requested_bye"]
RulingKind = Literal[
    "dismiss",
    "warn",
    "add_time",
    "pause",
    "resume",
    "rewind",
    "substitute",
    "forfeit",
    "set_result",
    "void",
    "replay",
    "deduct",
    "disqualify",
]


class Payload(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    type: ClassVar[str]


class Founded(Payload, frozen=True):
    type = "founded"

    tournament: str
    terms: Terms


class TermsChanged(Payload, frozen=True):
    type = "terms_changed"

    terms: Terms


class Cancelled(Payload, frozen=True):
    type = "cancelled"


class Appointed(Payload, frozen=True):
    type = "appointed"

    player: str
    role: Literal["chief", "arbiter", "none"]


class OfficialLeft(Payload, frozen=True):
    """The organiser or an arbiter has deleted their account."""

    type = "official_left"


class Entered(Payload, frozen=True):
    """An entrant is added. With neither a player nor a bot, the place waits for whoever holds its invitation."""

    type = "entered"

    player: str | None = None
    bot: str | None = None
    rating: int | None = None
    division: int | None = None
    card: str | None = None
    """The id under which the entrant's name is kept, outside the log."""
    invitee: str | None = None
    """The player whom the place is kept for, since they were in the event that this one repeats."""


class Claimed(Payload, frozen=True):
    type = "claimed"

    entrant: int


class Reinvited(Payload, frozen=True):
    """An entrant gets a new personal link, and the old one stops working."""

    type = "reinvited"

    entrant: int


class LinkUsed(Payload, frozen=True):
    """An entrant's personal link signs another device in as the guest who took up the place."""

    type = "link_used"

    entrant: int


class CheckInOpened(Payload, frozen=True):
    type = "check_in_opened"


class CheckedIn(Payload, frozen=True):
    type = "checked_in"
    entrant: int


class StartMissed(Payload, frozen=True):
    """The time to start has come, and the field is not fit to play. The organiser must start it, or set a new time."""

    type = "start_missed"


class Rescheduled(Payload, frozen=True):
    type = "rescheduled"
    round: int
    date: Time


class RoundOverdue(Payload, frozen=True):
    """A round's date has passed, and the slowest player at each of these tables loses."""

    type = "round_overdue"
    round: int
    tables: tuple[str, ...]


class Withdrew(Payload, frozen=True):
    type = "withdrew"

    entrant: int


class Rejoined(Payload, frozen=True):
    type = "rejoined"

    entrant: int


class ByeRequested(Payload, frozen=True):
    type = "bye_requested"

    entrant: int
    round: int
    wanted: bool


class KeptApart(Payload, frozen=True):
    type = "kept_apart"

    entrants: tuple[int, int]
    wanted: bool


class Started(Payload, frozen=True):
    type = "started"

    lots: str
    """The seed from which every lot is drawn."""
    options: Raw
    components: Raw
    """Like the options, stored in full, so that retuning a game never touches a tournament under way."""


class Pairing(Struct, frozen=True, omit_defaults=True):
    entrants: tuple[int | None, ...]
    """The entrant in each seat, or None where a bot fills it."""
    absent: tuple[Seat, ...] = ()
    """The seats whose entrants have withdrawn. If there are any, no match is played."""


class Paired(Payload, frozen=True):
    type = "paired"

    revision: int
    tables: tuple[Pairing, ...]
    rests: dict[int, Rest] = {}
    bracket: tuple[int | None, ...] = ()
    """In a knockout: who is left, in pairs. A round that only replays ties repeats it."""


class Reported(Payload, frozen=True):
    """A table's match has ended, and this is its result."""

    type = "reported"

    table: str
    match: str
    seq: int
    hash: str
    result: Result
    forfeits: tuple[Seat, ...]
    """The seats that went without making a move."""
    resigned: tuple[Seat, ...]
    rated: bool
    revision: int = 1
    """The fields below came with revision 2."""
    departures: tuple[Departure, ...] = ()
    hardly_played: tuple[Seat, ...] = ()
    guests: tuple[Seat, ...] = ()


class CaseOpened(Payload, frozen=True):
    """A dispute is raised. A confidential one has no actor, and gives no details."""

    type = "case_opened"

    file: str
    tables: tuple[str, ...] = ()
    at: int | None = None
    stops_clocks: bool = False
    confidential: bool = False


class Ruled(Payload, frozen=True):
    type = "ruled"

    kind: RulingKind
    reason: str = ""
    """Only version 1 has the text here."""
    reason_hash: str | None = None
    case: int | None = None
    closes_case: bool = False
    table: str | None = None
    entrant: int | None = None
    seconds: int | None = None
    to: int | None = None
    player: str | None = None
    ranks: tuple[int, ...] = ()
    scores: tuple[int, ...] = ()
    points: int | None = None


class Appealed(Payload, frozen=True):
    type = "appealed"

    ruling: int
    reason: str = ""
    reason_hash: str | None = None


class AppealDecided(Payload, frozen=True):
    type = "appeal_decided"

    ruling: int
    overturned: bool
    reason: str = ""
    reason_hash: str | None = None


class RulingWithdrawn(Payload, frozen=True):
    type = "ruling_withdrawn"

    ruling: int
    reason: str = ""
    reason_hash: str | None = None


Reasoned = Ruled | Appealed | AppealDecided | RulingWithdrawn


class Lapsed(Payload, frozen=True):
    """Nobody has decided a case, or the appeal against a ruling, in the time allowed. Things stay as they are."""

    type = "lapsed"

    case: int | None = None
    ruling: int | None = None


class Looked(Payload, frozen=True):
    """An arbiter opens a table's secrets, chat and clock ledgers."""

    type = "looked"

    table: str


class CarriedOut(Payload, frozen=True):
    """A directive has been delivered to its match."""

    type = "carried_out"

    directive: int
    effective: bool
    """False if it came too late to have any effect."""


class Restored(Payload, frozen=True):
    """The store was restored from a backup, and any events after the one before this were lost."""

    type = "restored"

    backup: Time


class Finished(Payload, frozen=True):
    """No more rounds will be paired."""

    type = "finished"


class Placing(Struct, frozen=True, array_like=True):
    entrant: int
    division: int
    rank: int | None
    points: str
    """An exact fraction."""


class Closed(Payload, frozen=True):
    """The time for appeals has passed, and these standings are final."""

    type = "closed"

    standings: tuple[Placing, ...]
    revision: int = 1


_DECODERS: dict[str, "json.Decoder[Any]"] = {kind.type: json.Decoder(kind) for kind in Payload.__subclasses__()}


def payload_of(event: Event) -> Payload:
    if event.type not in _DECODERS:
        raise ValueError(f"a tournament has no event of type {event.type!r}")
    payload: Payload = _DECODERS[event.type].decode(event.payload)
    return payload
