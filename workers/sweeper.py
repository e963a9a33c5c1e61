"""Runs the projectors, and enqueues what is due: notices, moves to cold storage, and any overdue work."""

import logging
import time
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import NoReturn

from redis import Redis
from redis.exceptions import OutOfMemoryError

from events.cold.errors import ColdAway
from events.pending import EVERY_PARTITION, Pending
from events.store import STORE_FAULTS, cause_of
from games.kit.catalogue import UnknownGame, find
from projections.analysis.analyses import Analyses
from projections.lists.listings import Listings
from projections.match.loader import MatchLoader
from projections.tournaments.loader import TournamentLoader
from projections.tournaments.state import is_tournament
from referee.backups.taking import Backups
from referee.cold.mover import ColdMover
from referee.decide.tournaments.rules import next_deadline
from referee.decide.work import Work
from referee.maintenance.projector import Projector
from referee.matches.uptime import BEAT, Uptime
from referee.matches.writer import MatchWriter
from referee.notices.outbox import Outbox
from referee.support import store_state
from referee.support.errors import Busy
from referee.support.wall_clock import now
from referee.tournaments.runner import TournamentRunner
from referee.usage.capacity import Capacity
from workers.partitions import PartitionShare
from workers.queues import Queues

TICK_SECONDS = 0.25
GRACE = timedelta(seconds=2)
"""How long the sweeper leaves due work to the job that a request enqueued, and how long it waits between tries."""
REVIEW_GRACE = timedelta(seconds=10)
"""How long an unfinished analysis may be idle before it is enqueued again."""
HELD_BACK = timedelta(seconds=20)
"""How often the sweeper looks whether a match of bots alone may go on."""

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Sweeper:
    store: Redis
    share: PartitionShare
    queues: Queues
    pending: Pending
    projector: Projector
    matches: MatchLoader
    writer: MatchWriter
    tournaments: TournamentLoader
    runner: TournamentRunner
    listings: Listings
    analyses: Analyses
    outbox: Outbox
    uptime: Uptime
    backups: Backups
    capacity: Capacity
    cold_mover: ColdMover

    def run(self) -> NoReturn:
        while True:
            try:
                partitions, until = self.report(), time.monotonic() + BEAT.seconds
                if 0 in partitions:
                    self.start_cold_move()
                while time.monotonic() < until:
                    self.sweep(partitions)
                    time.sleep(TICK_SECONDS)
            except (*STORE_FAULTS, Busy) as error:
                logger.warning("The sweeper is waiting for the store: %s", cause_of(error))
                time.sleep(1)
                if isinstance(error, OutOfMemoryError):
                    self.make_room()

    def report(self) -> range:
        """Shows that this sweeper is alive, and returns its partitions."""
        store_state.claim(self.store)
        partitions = self.share.renew()  # first, so that the heartbeat stops while replicas confirm no write
        self.heartbeat()
        self.backups.expect()
        return partitions

    def start_cold_move(self) -> None:
        if self.cold_mover.has_work():
            self.queues.enqueue_cold_move()

    def make_room(self) -> None:
        """Moves logs to cold storage itself, since no worker can take a job from a full store."""
        try:
            self.cold_mover.make_room()
        except (*STORE_FAULTS, ColdAway) as error:
            logger.warning("The sweeper could not make room: %s", cause_of(error))

    def heartbeat(self) -> None:
        """Records the service's heartbeat.

        After an outage it marks every match with a clock as due, so that the lost time is credited now and the
        deadlines on show are right.
        """
        if self.uptime.beat(now()):
            for match_id in self.listings.clocked():
                self.pending.mark_due(match_id, now() - GRACE)

    def sweep(self, partitions: Sequence[int] = EVERY_PARTITION) -> None:
        """Projects the changed streams of these partitions, and enqueues their overdue work.

        The sweeper that has partition 0 also enqueues analyses and notices.
        """
        self.projector.project_changes(partitions)
        overdue = []
        for stream, mark in self.pending.due(now() - GRACE, partitions).items():
            try:
                work, next_due = self._due(stream)
            except STORE_FAULTS:
                raise
            except Exception as error:
                if not isinstance(error, UnknownGame):  # it waits for its game to be installed again
                    logger.warning("A stream is due but cannot be read.", exc_info=error, extra={"match": stream})
                self.pending.postpone(stream, now() + timedelta(minutes=1))
                continue
            if work is None:
                self.pending.reschedule(stream, mark, next_due)
                continue
            overdue.append(work)
            self.pending.postpone(stream, now())
        self.queues.enqueue(*overdue)
        if 0 not in partitions:
            return
        for subject in self.analyses.unfinished(idle_since=now() - REVIEW_GRACE):
            self.queues.enqueue_review(subject, self.analyses.owner_of(subject))
            self.analyses.touch(subject, now())
        self.queues.enqueue_deliveries(self.outbox.due(by=now()))

    def _due(self, stream: str) -> tuple[Work | None, datetime | None]:
        """The stream's work that is due now, if any, and the time at which it next needs a worker."""
        if is_tournament(stream):
            tournament = self.tournaments.latest(stream)
            find(tournament.terms.game)  # the runner can do nothing without it
            return self.runner.work_due(tournament, now()), next_deadline(tournament)
        match = self.matches.latest(stream)
        if self.capacity.why_held_back(match):
            return None, now() + HELD_BACK
        return self.writer.work_due(match), match.next_deadline
