"""What the match page shows of the table: clocks, the open proposal, undo, nudges and the rematch."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property

from app.http.context import provided
from games.kit import Seat
from projections.match.state import Match, Restore
from projections.views.narration import motion_in_words
from projections.views.seat_view import Entry
from referee.club.nudges import Nudges, awaited
from referee.matches.queries.at_table import AtTable
from referee.matches.seating import Seating
from referee.players.directory import Players

LONG_WAIT = timedelta(hours=1)

nudges = provided(Nudges)
players = provided(Players)
seating = provided(Seating)


@dataclass(frozen=True)
class ClockReading:
    """One seat's clock, as it stands now."""

    left: timedelta
    deadline: datetime | None
    ticking: bool
    away_until: datetime | None


class TablePanel:
    """Works out what the template shows of the table."""

    def __init__(self, table: AtTable, log: Sequence[Entry]) -> None:
        self._table, self._match, self._now, self._log = table, table.seen.latest, table.time, log
        self._own_moves = [each.seq for each in log if each.by_hand and not (each.follows or each.abandoned)]

    @property
    def undo_to(self) -> int | None:
        """The event that the Undo button goes back to: the one before the visitor's last move."""
        return self._own_moves[-1] - 1 if self._own_moves and self._table.may_undo else None

    @property
    def restore(self) -> Restore | None:
        """The restore to tell the visitor of, until they have moved since."""
        restore = self._match.restore
        if restore is None or self._match.result or not self._log:
            return None
        return restore if max([self._log[0].seq, *self._own_moves]) <= restore.seq else None

    @property
    def had_company(self) -> bool:
        """Whether any other person played."""
        return any(each.last_player not in (None, self._table.seen.player) for each in self._match.attendance)

    @property
    def decliner(self) -> str:
        """The name of the last player to turn the match down."""
        return players.shown_names(self._match.declined[-1:])[self._match.declined[-1]]

    @property
    def is_replaced(self) -> bool:
        """Whether a substitute has the seat that the visitor played in."""
        match, player = self._match, self._table.seen.player
        return player in match.played and all(each.last_player != player for each in match.attendance)

    @property
    def motion(self) -> str | None:
        proposal = self._match.proposal
        return motion_in_words(self._match.game.seat_names, proposal.terms) if proposal else None

    @property
    def gift(self) -> int:
        """The seconds that the button for giving time gives."""
        clock = self._match.origin.clock
        return min(clock.cap, clock.increment or max(1, clock.bank // 5)) if clock else 0

    @property
    def rematch(self) -> Match | None:
        return seating.rematch_of(self._match)[1] if self._table.may_rematch and self._match.result else None

    @cached_property
    def to_nudge(self) -> list[str]:
        """The names of those whom the visitor could nudge."""
        player, match = self._table.seen.player, self._match
        waiting = awaited(match, player, self._now) if self._table.own or self._table.is_host else []
        return sorted(players.shown_names(waiting).values()) if waiting else []

    @cached_property
    def has_nudged(self) -> bool:
        return bool(nudges.nudged_today(self._table.seen.player or "", [self._match.id]))

    @property
    def has_waited_long(self) -> bool:
        """Whether a nudge is worth offering outside the menu."""
        return self._now - self._match.time >= LONG_WAIT

    def clock(self, seat: Seat) -> ClockReading | None:
        match = self._match
        if not match.seat_clocks or not match.seats[seat].player or match.result:
            return None
        left, away = match.time_left(seat, self._now), match.seat_clocks[seat].away_until
        ticking = match.time_left(seat, self._now + timedelta(seconds=1)) < left
        return ClockReading(left, match.deadline(seat), ticking, away if away and away > self._now else None)
