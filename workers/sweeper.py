"""Runs the projectors, and enqueues the notices that are due and whatever work is overdue."""

import logging
import time
from datetime import datetime, timedelta
from typing import NoReturn

from redis import RedisError

from projections.tournaments.tournament import is_tournament
from referee.ledger import now
from referee.service import Service
from referee.work import Work
from workers.queues import Queues

TICK_SECONDS = 0.25
GRACE = timedelta(seconds=2)
"""How long the job that a request enqueued gets, and the pause between tries after that."""
REVIEW_GRACE = timedelta(seconds=10)

logger = logging.getLogger(__name__)


def sweep(service: Service, queues: Queues) -> None:
    service.upkeep.project_changes()
    for stream, mark in service.pending.due(by=now() - GRACE).items():
        try:
            work, next_due = _due(service, stream)
        except RedisError:
            raise
        except Exception as error:
            logger.warning("%s is due but cannot be read: %s", stream, error)
            service.pending.postpone(stream, now() + timedelta(minutes=1))
            continue
        if work is None:
            service.pending.settle(stream, mark, next_due)
            continue
        if not queues.is_waiting(work):
            queues.enqueue(work)
        service.pending.postpone(stream, now())
    for subject in service.analyses.unfinished(idle_since=now() - REVIEW_GRACE):
        queues.enqueue_review(subject)
        service.analyses.touch(subject, now())
    queues.enqueue_deliveries(service.outbox.due(by=now()))


def _due(service: Service, stream: str) -> tuple[Work | None, datetime | None]:
    """The work that is due now, and when some next will be."""
    if is_tournament(stream):
        tournament = service.tournaments.latest(stream)
        return service.steward.work_due(tournament, now()), tournament.closes_at
    match = service.matches.latest(stream)
    return service.ledger.work_due(match), match.next_deadline


def beat(service: Service) -> None:
    """After an outage, has every running clock credited now, so that the deadlines on show are right."""
    if service.uptime.beat(now()):
        for match_id in service.listings.clocked():
            service.pending.mark_due(match_id, now() - GRACE)


def run(service: Service) -> NoReturn:
    queues = Queues(service.queue_store)
    while True:
        time.sleep(TICK_SECONDS)
        try:
            beat(service)
            sweep(service, queues)
        except RedisError as error:
            logger.warning("The sweeper is waiting for the store: %s", error)
            time.sleep(1)
