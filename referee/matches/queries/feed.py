"""Follows a match for one live stream."""

from collections.abc import Iterator
from typing import NamedTuple

from projections.match.loader import MatchLoader
from projections.match.state import Match
from projections.views import seat_view
from projections.views.seat_view import Entry, Prompt
from referee.decide import access


class Update(NamedTuple):
    """One event for the client."""

    entry: Entry
    prompts: list[Prompt]
    """The caller's prompts that were open by this event and still are."""
    recalls_restore: bool = False
    """True if this repeats an earlier restore. The client may be resuming from a lost event, which only it can tell."""


class Feed:
    """Remembers how much of a match one client has, and yields the rest."""

    def __init__(self, matches: MatchLoader, match: Match, player: str | None) -> None:
        self._matches = matches
        self._match_id = match.id
        self._player = player
        self._has_begun = False
        self._final_seq = match.seq if match.status == "finished" else None
        self.after = 0
        """The last event that the client has."""

    @property
    def has_ended(self) -> bool:
        """Whether the match is over, and the client has all of it."""
        return self._final_seq is not None and self.after >= self._final_seq

    def updates(self, announced: str | None) -> Iterator[Update]:
        """The events that the client lacks. `announced` is the head that the store has just published, if any."""
        if self._has_begun and announced is None and self._matches.length(self._match_id) == self.after:
            return  # an idle match need not stay in the cache
        match = self._matches.latest(self._match_id, announced)
        if match.seq < self.after:  # an announcement can come late
            match = self._matches.latest(self._match_id)
        if not self._has_begun and match.restore and self.after >= match.restore.seq:
            yield self._recalled(match, match.restore.seq)
        self._has_begun = True
        seq = match.seq
        if self.after < seq:
            yield from self._new_events(match)
        self.after, self._final_seq = seq, seq if match.result else None

    def _new_events(self, match: Match) -> list[Update]:
        viewer = access.viewer(match, self._player)
        prompts = seat_view.prompts(match, viewer.own)
        opened_at = {asked.seat: asked.since for asked in match.asked if not asked.optional}
        return [
            Update(entry, [prompt for prompt in prompts if opened_at[prompt.seat] <= entry.seq])
            for entry in seat_view.entries(match, self._matches.lines(match, self.after), viewer)
        ]

    def _recalled(self, match: Match, seq: int) -> Update:
        viewer = access.viewer(match, self._player)
        (entry,) = seat_view.entries(match, self._matches.history(match).lines(seq - 1, seq), viewer)
        return Update(entry, seat_view.prompts(match, viewer.own), recalls_restore=True)
