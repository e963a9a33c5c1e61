"""What a tournament is played under. It is locked at the start."""

from typing import Any, Literal

from msgspec import Struct

from events.event import Time
from projections.match.events import Clock, UndoPolicy

Format = Literal["round_robin", "swiss", "knockout", "tables", "duplicate"]
TieBreak = Literal[
    "buchholz_cut1",
    "buchholz",
    "sonneborn_berger",
    "sonneborn_berger_cut1",
    "direct_encounter",
    "wins",
    "place_points",
    "score_share",
    "total_score",
]
FORMAT_NAMES: dict[Format, str] = {
    "round_robin": "Round robin",
    "swiss": "Swiss",
    "knockout": "Knockout",
    "tables": "Tables",
    "duplicate": "Duplicate deals",
}
POINT = 100
"""One point. A log holds no floats, so points are kept in hundredths."""


class Scoring(Struct, frozen=True):
    win: int = POINT
    draw: int = POINT // 2
    loss: int = 0
    bye: int = POINT
    requested_bye: int = POINT // 2


class Terms(Struct, frozen=True, kw_only=True):
    name: str
    description: str = ""
    """Only version 1 has the text here."""
    description_hash: str | None = None
    game: str
    options: dict[str, Any] = {}
    components: str | None = None

    format: Format
    rounds: int = 5
    """How many rounds are played. A round robin and a knockout work out their own number."""
    cycles: int = 1
    divisions: int = 1
    all_at_once: bool = False
    knockout_ties: Literal["replay", "seed"] = "replay"
    table_size: int = 2
    """How many entrants sit at a table."""
    remainder: Literal["smaller", "byes", "bots"] = "smaller"
    opponents: tuple[str, ...] = ()
    """In duplicate deals, the bots that each entrant plays against."""

    scoring: Scoring = Scoring()
    tie_breaks: tuple[TieBreak, ...] = ()
    most_requested_byes: int = 1

    clock: Clock | None = None
    timeouts: int = 3
    """How many time-outs in a row forfeit the match."""
    no_shows: Literal["leave_out", "keep"] = "keep"
    """Whether somebody who never turns up for a match is paired again. New tournaments usually leave them out."""
    undo: UndoPolicy = "never"
    rated: bool = False
    rounds_start: Literal["by_themselves", "on_word", "on_date"] = "by_themselves"
    starts_at: Time | None = None
    """When it starts by itself."""
    entry_closes_at: Time | None = None
    """When signing up ends, if not at `starts_at`."""
    check_in_minutes: int = 0
    """How long before `starts_at` entrants can confirm that they are there. With 0, they need not."""
    round_dates: tuple[Time, ...] = ()
    """By when each round should be over, from the first on."""
    overdue: Literal["play_on", "slowest_loses"] = "play_on"
    """What happens to a table that misses its round's date."""
    appeal_hours: int = 48
    disputes_stop_clocks: bool = True
    sign_up: Literal["open", "invitation"] = "open"
    bot_accounts: bool = True
    """Whether accounts that programs play may enter."""
    listed: bool = True

    @property
    def has_fixed_field(self) -> bool:
        """Whether every pairing follows from the start, so that nobody can enter late or sit a round out."""
        return self.format in ("round_robin", "knockout")
