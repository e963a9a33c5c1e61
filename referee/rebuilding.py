"""Makes all derived data again from the logs. It overwrites and then prunes, so no list is ever empty meanwhile."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from events.log import Log
from events.pending import Pending
from events.store import STORE_FAULTS
from games.kit.catalogue import installed
from projections.analyses import Analyses
from projections.listings import Card, Listings, places_of
from projections.matches import Matches, NotFound
from projections.ratings import RatedResult, Ratings
from projections.tournaments.store import Tournaments, tournament_places
from projections.tournaments.tournament import is_tournament
from referee.ledger import Ledger, now
from referee.upkeep import Upkeep


@dataclass(frozen=True)
class Rebuilding:
    log: Log
    pending: Pending
    matches: Matches
    tournaments: Tournaments
    listings: Listings
    ratings: Ratings
    analyses: Analyses
    ledger: Ledger
    upkeep: Upkeep

    def run(self) -> Iterator[tuple[str, Exception | None]]:
        """Folds every stream from its first event. Yields each id, with the error if it could not be folded."""
        began, streams, unreadable = now(), self.log.streams(), set()
        results: dict[str, dict[str, RatedResult | None]] = defaultdict(dict)
        for stream in streams:
            try:
                self._start_afresh(stream)
                if self.pending.is_marked_changed(stream):  # its result must count, even if this run is cut short
                    self.upkeep.project(stream, self.ratings.record)
                self.upkeep.project(stream, lambda game, rated: results[game].update(rated))
            except STORE_FAULTS:
                raise
            except Exception as error:
                unreadable.add(stream)
                yield stream, error
            else:
                yield stream, None
        self._prune(unreadable)
        for game in installed():
            self.ratings.recount(game, results[game], began)
        for stream in filter(is_tournament, streams - unreadable):  # a result may have been corrected meanwhile
            self.upkeep.project(stream, self.ratings.record)

    def _start_afresh(self, stream: str) -> None:
        if is_tournament(stream):
            self.pending.mark_due(stream, now())
            return
        self.matches.forget(stream)
        match = self.matches.latest(stream)
        self.analyses.forget(match)
        if due := match.time if self.ledger.work_due(match) else match.next_deadline:
            self.pending.mark_due(stream, due)

    def _prune(self, unreadable: set[str]) -> None:
        for name, stream in self.listings.entries():
            if stream not in unreadable and self._places(stream).get(name) is None:
                self.listings.remove(name, stream)
                if self.log.length(stream):  # it may have come to belong there just now
                    self.pending.mark_changed(stream)

    def _places(self, stream: str) -> Mapping[str, float | None]:
        try:
            if is_tournament(stream):
                return tournament_places(self.tournaments.latest(stream))
            match = self.matches.latest(stream)
        except NotFound:
            return {}
        return places_of(match, Card.of(match))
