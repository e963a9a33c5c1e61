"""Keeps derived data in step with the logs."""

import logging
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from events.pending import EVERY_PARTITION, Pending
from events.store import STORE_FAULTS
from projections import rated_results
from projections.listings import Listings
from projections.matches import Matches
from projections.ratings import RatedResult, Ratings
from projections.tournaments.store import Tournaments
from projections.tournaments.tournament import Tournament, is_tournament
from referee.ledger import now
from referee.notices.herald import Herald
from referee.tournaments.court import Court
from referee.tournaments.hearings import hearing_notices

Rate = Callable[[str, Mapping[str, RatedResult | None]], None]

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Upkeep:
    pending: Pending
    matches: Matches
    tournaments: Tournaments
    listings: Listings
    ratings: Ratings
    herald: Herald
    court: Court
    _reported: set[str] = field(default_factory=set)

    def project_changes(self, partitions: Sequence[int] = EVERY_PARTITION) -> None:
        """A stream that cannot be folded stays marked, and is tried again; the others go on."""
        for stream in self.pending.changed(partitions):
            try:
                self.project(stream, self.ratings.record)
            except STORE_FAULTS:
                raise
            except Exception:
                if stream not in self._reported:
                    self._reported.add(stream)
                    logger.exception("A stream cannot be projected.", extra={"match": stream})

    def announce_hearings(self, tournament: Tournament) -> None:
        self.herald.hearings(tournament.id, hearing_notices(self.court, tournament, now()))

    def project(self, stream: str, rate: Rate) -> None:
        if is_tournament(stream):
            tournament = self.tournaments.latest(stream)
            self.tournaments.project(tournament)
            rate(tournament.terms.game, rated_results.of_tournament(tournament))
            self.announce_hearings(tournament)
            self.pending.acknowledge(stream, tournament.seq)
            return
        match = self.matches.latest(stream)
        if not match.origin.imported_from:
            self.listings.project(match)
            self.herald.project(match)
            rate(match.origin.game, rated_results.of_match(match))
        if match.origin.fixture and match.result:
            self.pending.hasten(match.origin.fixture.tournament)
        self.pending.acknowledge(stream, match.seq)
