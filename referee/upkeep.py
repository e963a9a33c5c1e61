"""Keeps derived data in step with the logs, and rebuilds it from them."""

import logging
from collections.abc import Iterator
from dataclasses import dataclass, field

from redis import RedisError

from events.log import Log
from events.pending import Pending
from projections import rated_results
from projections.analyses import Analyses
from projections.listings import Listings
from projections.matches import Matches
from projections.ratings import Ratings
from projections.tournaments.store import Tournaments
from projections.tournaments.tournament import Tournament, is_tournament
from referee.ledger import Ledger, now
from referee.notices.herald import Herald
from referee.tournaments.court import Court
from referee.tournaments.hearings import hearing_notices

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Upkeep:
    log: Log
    pending: Pending
    matches: Matches
    tournaments: Tournaments
    listings: Listings
    ratings: Ratings
    analyses: Analyses
    ledger: Ledger
    herald: Herald
    court: Court
    _reported: set[str] = field(default_factory=set)

    def project_changes(self) -> None:
        """A stream that cannot be folded stays marked, and is tried again; the others go on."""
        for stream in self.pending.changed():
            try:
                self._project(stream)
            except RedisError:
                raise
            except Exception:
                if stream not in self._reported:
                    self._reported.add(stream)
                    logger.exception("%s cannot be projected", stream)

    def rebuild(self) -> Iterator[tuple[str, Exception | None]]:
        """Folds every stream from its first event. Yields each id, with the error if it could not be folded."""
        self.listings.clear()
        for stream in set(self.log.streams()):
            try:
                self._start_afresh(stream)
                self._project(stream)
            except RedisError:
                raise
            except Exception as error:
                yield stream, error
            else:
                yield stream, None

    def announce_hearings(self, tournament: Tournament) -> None:
        self.herald.hearings(tournament.id, hearing_notices(self.court, tournament, now()))

    def _start_afresh(self, stream: str) -> None:
        if is_tournament(stream):
            self.pending.mark_due(stream, now())
            return
        self.matches.forget(stream)
        match = self.matches.latest(stream)
        self.analyses.forget(match)
        if due := match.time if self.ledger.work_due(match) else match.next_deadline:
            self.pending.mark_due(stream, due)

    def _project(self, stream: str) -> None:
        if is_tournament(stream):
            tournament = self.tournaments.latest(stream)
            self.tournaments.project(tournament)
            self.ratings.record(tournament.terms.game, rated_results.of_tournament(tournament))
            self.announce_hearings(tournament)
            self.pending.acknowledge(stream, tournament.seq)
            return
        match = self.matches.latest(stream)
        if not match.origin.imported_from:
            self.listings.project(match)
            self.herald.project(match)
            self.ratings.record(match.origin.game, rated_results.of_match(match))
        if match.origin.fixture and match.result:
            self.pending.hasten(match.origin.fixture.tournament)
        self.pending.acknowledge(stream, match.seq)
