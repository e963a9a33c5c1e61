"""Keeps derived data in step with the logs."""

import logging
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import timedelta

from events.pending import EVERY_PARTITION, Pending
from events.store import STORE_FAULTS
from projections.lists.activity import Activity
from projections.lists.listings import Listings
from projections.lists.quiet_logs import Quiet, QuietLogs, how_quiet
from projections.match.loader import MatchLoader
from projections.match.state import Match
from projections.ratings import rated_results
from projections.ratings.ratings import RatedResult, Ratings
from projections.tournaments.loader import TournamentLoader
from projections.tournaments.state import Tournament, is_tournament
from referee.matches.reviews import Reviews
from referee.notices.scheduler import NoticeScheduler
from referee.support.wall_clock import now
from referee.tournaments.notices import TournamentNotices

Rate = Callable[[str, Mapping[str, RatedResult | None]], None]
RESULT_IS_NEWS_FOR = timedelta(days=1)
"""So that a rebuild does not send old results down the players' streams."""

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Projector:
    """Updates the lists, ratings, notices and analyses from the logs that have changed."""

    pending: Pending
    matches: MatchLoader
    tournaments: TournamentLoader
    listings: Listings
    activity: Activity
    ratings: Ratings
    quiet_logs: QuietLogs
    notice_scheduler: NoticeScheduler
    tournament_notices: TournamentNotices
    reviews: Reviews | None
    """None if no analysis is to start by itself."""
    _reported: set[str] = field(default_factory=set)

    def project_changes(self, partitions: Sequence[int] = EVERY_PARTITION) -> None:
        """Projects every changed stream. One that fails stays marked and is tried again; the others go on."""
        for stream in self.pending.changed(partitions):
            try:
                self.project(stream, self.ratings.record)
            except STORE_FAULTS:
                raise
            except Exception:
                if stream not in self._reported:
                    self._reported.add(stream)
                    logger.exception("A stream cannot be projected.", extra={"match": stream})

    def project(self, stream: str, rate: Rate) -> Match | Tournament:
        """Updates all that is derived from one stream, and passes its rated results to `rate`."""
        subject = self.relist(stream, rate)
        if isinstance(subject, Tournament):
            self.tournament_notices.announce(subject)
            awaited = (subject.entrants[number].player for number in subject.awaited_at_check_in)
            self.activity.note([*filter(None, awaited)], [stream], now())
        elif not subject.origin.imported_from:
            self.notice_scheduler.project(subject)
            if not subject.result or now() - subject.time < RESULT_IS_NEWS_FOR:
                self.activity.note(subject.players, [stream], now())
            if self.reviews:
                self.reviews.start_unasked(subject)
        if isinstance(subject, Match) and subject.origin.fixture and subject.result:
            self.pending.mark_due_at_once(subject.origin.fixture.tournament)
        self.quiet_logs.file(stream, quiet_of(subject), subject.time)
        self.pending.acknowledge(stream, subject.seq)
        return subject

    def relist(self, stream: str, rate: Rate) -> Match | Tournament:
        """Updates only the lists and the ratings. A cold log needs no more: the rest was done before it left."""
        if is_tournament(stream):
            tournament = self.tournaments.latest(stream)
            self.tournaments.project(tournament)
            rate(tournament.terms.game, rated_results.of_tournament(tournament))
            return tournament
        match = self.matches.latest(stream)
        if not match.origin.imported_from:
            self.listings.project(match)
            rate(match.origin.game, rated_results.of_match(match))
        return match


def quiet_of(subject: Match | Tournament) -> Quiet | None:
    if isinstance(subject, Match):
        return how_quiet(subject)
    return "finished" if subject.status in ("closed", "cancelled") else None
