"""What players do at the table besides moving: undo, agree, resign, give time and go on vacation."""

from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta

from games.kit import Seat
from games.kit.catalogue import UnknownGame
from projections.lists.listings import Listings
from projections.match.events import Motion, Payload, Proposed
from projections.match.loader import MatchLoader
from referee.decide import access, clocks, proposals, seats, undo
from referee.matches.challenges import Challenges
from referee.matches.writer import Batch, Done, MatchWriter
from referee.players.directory import Players
from referee.support.errors import Forbidden, NotNow
from referee.support.wall_clock import now


class TableCommands:
    """The commands of a player at the table, other than moves. Each is decided in `referee.decide`."""

    def __init__(
        self, writer: MatchWriter, matches: MatchLoader, listings: Listings, players: Players, challenges: Challenges
    ) -> None:
        self._challenges = challenges
        self._players = players
        self._writer = writer
        self._matches = matches
        self._listings = listings

    def undo(self, player: str, match_id: str, to: int, head: int, command: str | None = None) -> Done:
        """Goes back to event `to`, or proposes to. `head` is the latest event that the player has seen."""

        def decide(batch: Batch) -> Payload:
            match = batch.match
            access.playing(match, player)
            if not match.changed_at <= head <= match.seq:
                raise NotNow(f"The match has moved on: it is at event {match.seq}, not {head}. Look again first.")
            outcome = undo.request(match, batch.history, player, to, batch.time)
            return proposals.check_none_open(match, outcome) if isinstance(outcome, Proposed) else outcome

        return self._record(player, match_id, decide, command)

    def propose(self, player: str, match_id: str, motion: Motion, seat: Seat | None, command: str | None) -> Done:
        """Proposes to pause, to abandon the match, or to replace the player of `seat`."""

        def decide(batch: Batch) -> Payload:
            return proposals.check_none_open(
                batch.match, proposals.propose(batch.match, player, motion, seat, batch.time)
            )

        return self._record(player, match_id, decide, command)

    def answer(self, player: str, match_id: str, proposal: int, agrees: bool, command: str | None) -> Done:
        """Votes on the proposal that was made at event `proposal`."""
        return self._record(player, match_id, lambda b: proposals.answer(b.match, player, proposal, agrees), command)

    def unpause(self, player: str, match_id: str, command: str | None) -> Done:
        return self._record(player, match_id, lambda b: clocks.unpause(b.match, player), command)

    def give_time(self, player: str, match_id: str, seat: Seat, seconds: int, command: str | None) -> Done:
        return self._record(player, match_id, lambda b: clocks.give_time(b.match, player, seat, seconds), command)

    def resign(self, player: str, match_id: str, seat: Seat | None, command: str | None) -> Done:
        return self._record(player, match_id, lambda b: seats.resign(b.match, player, seat), command)

    def leave(self, player: str, match_id: str, command: str | None) -> Done:
        done = self._record(player, match_id, lambda b: seats.leave(b.match, player), command)
        if player in done.match.declined:
            self._challenges.note_declined(player, done.match)
        return done

    def block(self, player: str, other: str) -> None:
        """Blocks somebody, and turns down every challenge that they have open to the player."""
        self._challenges.blocks.add(player, other)
        for match in self._matches.readable(self._listings.turns_of(player, 0, 0)):
            for _ in (each for each in match.seats if each.invited == player and match.origin.host == other):
                with suppress(NotNow, Forbidden):  # the list can be a moment behind
                    self.leave(player, match.id, None)

    def leave_for_good(self, player: str, match_id: str, seat: Seat) -> Done:
        return self._record(player, match_id, lambda b: seats.leave_for_good(b.match, player, seat), None)

    def cancel(self, player: str, match_id: str, command: str | None) -> Done:
        return self._record(player, match_id, lambda b: seats.cancel(b.match, player), command)

    def go_on_vacation(self, player: str, days: int, command: str | None) -> list[Done]:
        """Starts a vacation in each of the player's matches, for as long as each still allows. 0 days ends it.

        It also covers any match that starts meanwhile.
        """

        def decide(batch: Batch) -> None:
            at = batch.time
            for seat in access.playing(batch.match, player):
                away = (batch.match.seat_clocks[seat].away_until or at) > at
                if (span := min(timedelta(days), clocks.vacation_left(batch.match, seat, at))) or away:
                    batch.add(player, clocks.go_away(batch.match, player, seat, at + span, at))

        self._players.set_away_until(player, now() + timedelta(days))
        done = []
        for match_id in self._listings.clocked_matches_of(player):
            with suppress(NotNow, Forbidden, UnknownGame):  # the list can be a moment behind
                done.append(self._writer.change(match_id, decide, command))
                self._listings.project(self._matches.latest(match_id))  # the home page shows it next
        return done

    def _record(self, player: str, match_id: str, decide: Callable[[Batch], Payload], command: str | None) -> Done:
        return self._writer.change(match_id, lambda batch: batch.add(player, decide(batch)), command)
