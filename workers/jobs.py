"""The jobs. Each carries ids, reads the log again, and acts only if there is still cause to.

A queued job is stored under its function's full name, so these names and arguments must stay as they are.
"""

import logging
import time
from collections.abc import Callable
from contextvars import ContextVar
from dataclasses import dataclass, replace
from datetime import timedelta
from functools import partial

from rq import get_current_job

from events.cold.errors import ColdFault
from events.event import NewerFormat
from events.store import STORE_FAULTS
from projections.analysis.analyses import Subject
from projections.errors import NotFound
from projections.match.loader import MatchLoader
from projections.match.state import Match
from referee.cold.mover import ColdMover
from referee.decide.work import Kind, Work, is_attended, work_on
from referee.matches.halts import Halts
from referee.matches.play import Play
from referee.matches.reviews import Reviews
from referee.matches.writer import Done
from referee.support.errors import Busy
from referee.tournaments.evidence import Evidence
from referee.tournaments.pairings import Pairings
from referee.tournaments.runner import TournamentRunner
from referee.usage.capacity import Capacity
from workers.job_ids import JobId
from workers.lanes import SPLIT, Lane
from workers.queues import Queues, job_seconds
from workers.time_limit import GaveWay, OutOfTime, processor_limit

RUN_SECONDS = 0.2
"""How long a job keeps working on one match before it goes to the back of its queue, to let others move."""
MOVING_SECONDS = 1
DECISION_SECONDS, SEARCH_SECONDS = 5, 30
"""The processor time that one reveal or quick bot's decision may take, and one search."""

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class JobParts:
    """What the jobs use of the service."""

    queues: Queues
    matches: MatchLoader
    play: Play
    halts: Halts
    reviews: Reviews
    evidence: Evidence
    runner: TournamentRunner
    pairings: Pairings
    capacity: Capacity
    cold_mover: ColdMover


parts: ContextVar[JobParts] = ContextVar("parts")


def proceed(match_id: str) -> None:
    """Resolves reveals, and moves by standing order or for a seat that is out of time."""
    _run("referee", parts.get().play.proceed, match_id)


def move_bots(match_id: str) -> None:
    """Plays the quick bots' decisions."""
    _run("bots", parts.get().play.move_bot, match_id)


def search(match_id: str) -> None:
    """Answers hints, and plays the hard bots' decisions."""
    _run("search", parts.get().play.search, match_id)


def review(match_id: str, seat: int | None) -> None:
    """Adds about a second's work to an analysis, and then queues again, so that analyses take turns."""
    subject = Subject(match_id, seat)
    if parts.get().reviews.advance(subject):
        parts.get().queues.enqueue_review(subject, parts.get().reviews.owner_of(subject))


def estimate(match_id: str) -> None:
    """Estimates the chances in an unfinished match, for an arbiter."""
    parts.get().evidence.make_estimate(match_id)


def move_to_cold() -> None:
    """Moves logs to cold storage for about a second, and then queues again, so that analyses get their turns."""
    if parts.get().cold_mover.run(MOVING_SECONDS):
        parts.get().queues.enqueue_cold_move()


def steward(tournament_id: str) -> None:
    """Has the `TournamentRunner` do whatever the tournament's log calls for."""
    parts.get().queues.enqueue(*parts.get().runner.advance(tournament_id))


def prepare_pairing(tournament_id: str) -> None:
    """Computes the next round, for an official who waits to start it."""
    parts.get().pairings.prepare(tournament_id)


def _run(kind: Kind, command: Callable[[str], Done], match_id: str) -> None:
    """Repeats the command for as long as the match's work is of this kind, since a job costs more than a move."""
    try:
        halts, match = parts.get().halts, parts.get().matches.latest(match_id)
    except NotFound:  # a failover has lost its opening, or this server has not heard of it yet
        return
    if parts.get().capacity.why_held_back(match):
        return  # it stays due
    has_killed_a_worker = kind == "bots" and halts.has_unended_attempt(match_id, match.seq)
    if has_killed_a_worker and _gives_way(kind):
        parts.get().queues.enqueue(_unhurried(match, kind))
        return
    if not halts.begin_attempt(match_id, match.seq, timedelta(seconds=job_seconds(Lane(kind, urgent=False)))):
        return
    until = time.monotonic() + RUN_SECONDS
    try:
        work = _attempt(kind, command, match_id)
        while work and (work.kind, work.urgent) == (kind, is_attended(match)) and time.monotonic() < until:
            work = _attempt(kind, command, match_id)
    except Exception:  # but not `SystemExit`: a bot that raises it is counted like one that kills its worker
        halts.end_attempt(match_id, match.seq)
        raise
    halts.end_attempt(match_id, match.seq)
    parts.get().queues.enqueue(work)


def _attempt(kind: Kind, command: Callable[[str], Done], match_id: str) -> Work | None:
    """Runs the command once, and returns the work that is due next.

    A failure is noted against the match, and the sweeper enqueues the work again.
    """
    match, limit = parts.get().matches.latest(match_id), SEARCH_SECONDS if kind == "search" else DECISION_SECONDS
    try:
        with processor_limit(limit, partial(_gives_way, kind)):
            return command(match_id).work
    except (*STORE_FAULTS, Busy, ColdFault, NewerFormat):
        raise  # no fault of the match's
    except GaveWay:
        return _unhurried(match, kind)
    except OutOfTime:
        logger.exception("Work on a match ran out of time.", extra={"match": match_id, "seq": match.seq})
        # The same position would take as long again.
        parts.get().halts.halt(match_id, match.seq, f"One decision took more than {limit} seconds of processor time.")
    except Exception as error:
        logger.exception("Work on a match failed.", extra={"match": match_id, "seq": match.seq})
        parts.get().halts.note_failure(match_id, match.seq, error)
    return None


def _gives_way(kind: Kind) -> bool:
    """Whether a slow decision must leave the urgent lane: any quick bot's, and a search that is one of a pile."""
    job = get_current_job()
    if job is None or kind not in SPLIT or job.origin != Lane(kind, urgent=True).queue_name:
        return False
    job_id = JobId.read(job.id)
    return kind == "bots" or bool(job_id and parts.get().queues.has_pile(kind, job_id.payer))


def _unhurried(match: Match, kind: Kind) -> Work:
    return replace(work_on(match, kind), urgent=False)
