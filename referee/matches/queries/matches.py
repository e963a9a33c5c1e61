"""Loads a match for a caller, or refuses to."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from games.kit import Seat
from projections.errors import NotFound
from projections.match.events import Parent
from projections.match.loader import MatchLoader
from projections.match.state import Match
from projections.views import seat_view
from projections.views.seat_view import Prompt, Viewer
from projections.views.timeline import TimelineEntry, Timelines
from referee.decide import access, seats
from referee.decide.access import Eyes
from referee.matches.queries.at_table import AtTable
from referee.matches.queries.feed import Feed
from referee.matches.queries.seen import SeenMatch
from referee.support.errors import Forbidden, NotNow
from referee.support.wall_clock import now


class Invited(NamedTuple):
    """A match that an invitation leads to."""

    match: Match
    free_seat: Seat | None
    """The seat that the caller would get."""


class Comparison(NamedTuple):
    """A branch and its parent, with the event at which they part."""

    fork: Parent
    parent: SeenMatch
    branch: SeenMatch


@dataclass(frozen=True)
class MatchQueries:
    """Shows a match to a caller. `at` is an event to look back to; without it, a query is about the latest."""

    matches: MatchLoader
    timelines: Timelines

    def see(self, player: str | None, match_id: str, eyes: Eyes | None = None, at: int | None = None) -> SeenMatch:
        """The match from the caller's own seats, or through other `eyes` if they may."""
        return self.see_loaded(player, self.matches.latest(match_id), eyes, at)

    def see_loaded(
        self, player: str | None, latest: Match, eyes: Eyes | None = None, at: int | None = None
    ) -> SeenMatch:
        """Like `see`, for a match that a command has just returned."""
        return self.see_as(access.viewer(latest, player, eyes), player, latest, eyes, at)

    def see_fully(
        self, player: str | None, match_id: str, eyes: Eyes | None = None, at: int | None = None
    ) -> SeenMatch:
        """Like `see`, but once the secret is published it hides nothing, unless `eyes` names a seat."""
        latest = self.matches.latest(match_id)
        return self.see_loaded(player, latest, "all" if eyes is None and latest.secret_is_published else eyes, at)

    def prompts_at(self, player: str, match_id: str, seq: int) -> list[Prompt]:
        """The prompts that the player had after an event."""
        past = self.matches.at(self.matches.latest(match_id), seq)
        return seat_view.prompts(past, past.seats_of(player))

    def see_as_spectator(self, player: str | None, match_id: str, at: int | None = None) -> SeenMatch:
        """The match without the caller's own secrets, for what they will pass on to others."""
        latest = self.matches.latest(match_id)
        access.viewer(latest, player)
        return self.see_as(access.spectator(latest), player, latest, None, at)

    def see_public(self, match_id: str, at: int | None) -> SeenMatch:
        """A match that is listed for everyone, as a spectator sees it."""
        seen = self.see_as_spectator(None, match_id, at)
        if seen.latest.visibility != "public":
            raise NotFound("Only a public match can be embedded.")
        return seen

    def see_as(self, viewer: Viewer, player: str | None, latest: Match, eyes: Eyes | None, at: int | None) -> SeenMatch:
        """The match for a viewer whom another query has already admitted, such as an arbiter. It checks nothing."""
        match = latest if at is None else self.matches.at(latest, at)
        return SeenMatch(latest, match, player, viewer, self.matches.history(latest), eyes)

    def at_table(
        self,
        player: str | None,
        match_id: str,
        eyes: Eyes | None = None,
        at: int | None = None,
        seat: Seat | None = None,
        optional_seat: Seat | None = None,
    ) -> AtTable:
        """Like `see`, for somebody who answers one prompt at a time."""
        return AtTable.of(self.see(player, match_id, eyes, at), seat, optional_seat, now())

    def by_invitation(self, player: str | None, match_id: str, invite: str | None) -> Invited:
        """The match that an invitation leads to, even if it is private. With none, it offers what needs none."""
        match = self.matches.latest(match_id)
        if invite is None:
            access.viewer(match, player)
            if match.visibility != "public" and not (match.seats_of(player) or access.needs_no_invite(match, player)):
                raise Forbidden("This needs an invitation.")
            return Invited(match, seats.free_seat(match, player) if access.needs_no_invite(match, player) else None)
        if not access.is_invited(match, invite):
            access.viewer(match, player)
            raise Forbidden("That invitation is not for this match. Check that the whole link was copied.")
        return Invited(match, seats.free_seat(match, player))

    def comparison(self, player: str | None, branch_id: str) -> Comparison:
        """A branch and its parent, each as fully as the caller may see it."""
        branch = self.see_fully(player, branch_id)
        if (fork := branch.latest.origin.parent) is None:
            raise NotNow("This match is no branch, so there is nothing to set it beside.")
        self.matches.latest(fork.match)  # a parent that is gone is not a private one
        try:
            return Comparison(fork, self.see_fully(player, fork.match), branch)
        except NotFound:
            raise Forbidden("This is a branch of a private match.") from None

    def feed(self, player: str | None, match_id: str) -> Feed:
        """Follows the match as it grows."""
        return Feed(self.matches, self.see(player, match_id).latest, player)

    def watchable(self, player: str | None, match_ids: Iterable[str]) -> dict[str, bool]:
        """Those of the matches that the caller may see, each with whether they have a part in it."""
        found = {}
        for match in self.matches.readable(filter(None, match_ids)):
            with suppress(NotFound):
                access.viewer(match, player)
                found[match.id] = player in match.players
        return found

    def length(self, match_id: str) -> int:
        """How many events a match has, for a caller whom `watchable` has admitted."""
        return self.matches.length(match_id)

    def timeline(self, seen: SeenMatch) -> list[TimelineEntry]:
        """Each event's round, and whether it is routine. Both are public."""
        return self.timelines.of(seen.latest)
