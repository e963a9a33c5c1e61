"""Makes all derived data again from the logs. It overwrites and then prunes, so no list is ever empty meanwhile."""

import sys
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple

from events.log import Log
from events.pending import Pending
from events.store import STORE_FAULTS
from games.kit.catalogue import installed
from projections.analysis.analyses import Analyses
from projections.errors import NotFound
from projections.lists.cards import Card
from projections.lists.listings import Listings, scores_in_lists
from projections.match.loader import MatchLoader
from projections.match.state import Match
from projections.ratings.ratings import RatedResult, Ratings
from projections.tournaments.loader import TournamentLoader, tournament_scores_in_lists
from projections.tournaments.state import Tournament, is_tournament
from referee.maintenance.projector import Projector
from referee.matches.writer import MatchWriter
from referee.support.wall_clock import now

AT_ONCE = 50


class Rebuilt(NamedTuple):
    """What came of folding one log again."""

    stream: str
    error: Exception | None = None
    lists: tuple[str, ...] = ()
    """The names of the lists that it belongs in."""
    results: dict[str, Mapping[str, RatedResult | None]] | None = None
    """Its rated results, by game."""


Spread = Callable[[list[Sequence[str]]], Iterable[list[Rebuilt]]]
"""Has `Rebuilder.rebuild_each` called for each batch of streams, in any process and order."""


@dataclass(frozen=True)
class Rebuilder:
    """Runs `orelog rebuild`."""

    log: Log
    pending: Pending
    matches: MatchLoader
    tournaments: TournamentLoader
    listings: Listings
    ratings: Ratings
    analyses: Analyses
    writer: MatchWriter
    projector: Projector

    def run(self, spread: Spread | None = None) -> Iterator[tuple[str, Exception | None]]:
        """Folds every stream from its first event. Yields each id, with the error if it could not be folded."""
        began, streams, unreadable = now(), sorted(self.log.streams()), set()
        batches: list[Sequence[str]] = [streams[at : at + AT_ONCE] for at in range(0, len(streams), AT_ONCE)]
        results: dict[str, dict[str, RatedResult | None]] = defaultdict(dict)
        lists: dict[str, tuple[str, ...]] = {}
        for each in chain.from_iterable(spread(batches) if spread else map(self.rebuild_each, batches)):
            lists[each.stream] = tuple(map(sys.intern, each.lists))
            for game, rated in (each.results or {}).items():
                results[game].update(rated)
            if each.error:
                unreadable.add(each.stream)
            yield each.stream, each.error
        self._prune(lists, unreadable)
        for game in installed():
            self.ratings.recount(game, results[game], began, unreadable)
        for stream in (each for each in streams if is_tournament(each) and each not in unreadable):
            self.projector.relist(stream, self.ratings.record)  # a result may have been corrected meanwhile

    def rebuild_each(self, streams: Sequence[str]) -> list[Rebuilt]:
        """Makes each stream's own derived data again. A cold log is read where it is, and stays there."""
        cold, outcomes = self.log.cold.pointers(streams), []
        for stream in streams:
            try:
                outcomes.append(self._rebuild(stream, stream in cold))
            except STORE_FAULTS:
                raise
            except Exception as error:
                outcomes.append(Rebuilt(stream, error))
        return outcomes

    def _rebuild(self, stream: str, is_cold: bool) -> Rebuilt:
        results: dict[str, Mapping[str, RatedResult | None]] = {}
        if not is_tournament(stream):
            self.matches.forget(stream)
            self.analyses.forget(self.matches.latest(stream))
        if not is_cold:
            self._mark_due(stream)
            if self.pending.is_marked_changed(stream):  # its result must count, even if this run is cut short
                self.projector.project(stream, self.ratings.record)
        subject = (self.projector.relist if is_cold else self.projector.project)(stream, results.__setitem__)
        lists = tuple(name for name, score in _scores_in_lists(subject).items() if score is not None)
        return Rebuilt(stream, None, lists, results)

    def _mark_due(self, stream: str) -> None:
        if is_tournament(stream):
            self.pending.mark_due(stream, now())
            return
        match = self.matches.latest(stream)
        if due := match.time if self.writer.work_due(match) else match.next_deadline:
            self.pending.mark_due(stream, due)

    def _prune(self, lists: Mapping[str, tuple[str, ...]], unreadable: set[str]) -> None:
        """Removes each list entry that its log no longer calls for. `lists` has those that it did call for just now."""
        for name, stream in self.listings.entries():
            if stream not in unreadable and name not in lists.get(stream, ()) and not self._belongs(stream, name):
                self.listings.remove(name, stream)
                if self.log.length(stream):  # it may have come to belong there just now
                    self.pending.mark_changed(stream)

    def _belongs(self, stream: str, name: str) -> bool:
        try:
            subject = self.tournaments.latest(stream) if is_tournament(stream) else self.matches.latest(stream)
        except NotFound:
            return False
        return _scores_in_lists(subject).get(name) is not None


def _scores_in_lists(subject: Match | Tournament) -> Mapping[str, float | None]:
    if isinstance(subject, Tournament):
        return tournament_scores_in_lists(subject)
    return scores_in_lists(subject, Card.of(subject))
