"""Hands work to RQ, and shares each queue between payers."""

import logging
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from redis import Redis
from rq import Queue, Worker
from rq.serializers import JSONSerializer
from rq.worker import BaseWorker

from events.store import STORE_FAULTS, cause_of
from projections.analysis.analyses import Subject
from referee.decide.work import Kind, Work
from referee.notices.outbox import Recipient
from referee.service import Service
from referee.support.wall_clock import now
from workers.job_ids import SEPARATOR, JobId
from workers.lanes import KINDS, LANES, LOW_PRIORITY, SPLIT, Lane, QueueKind, lanes_of

JOBS: dict[Kind, str] = {
    "referee": "workers.jobs.proceed",
    "bots": "workers.jobs.move_bots",
    "search": "workers.jobs.search",
    "tournaments": "workers.jobs.steward",
}
ESTIMATE = "workers.jobs.estimate"
REVIEW = "workers.jobs.review"
COLD_MOVE = "workers.jobs.move_to_cold"
PAIRING = "workers.jobs.prepare_pairing"
DELIVERY = "workers.delivery.job.deliver"
JOB_SECONDS, QUICK_JOB_SECONDS = 60, 15
LOW_PRIORITY_FACTOR = 5
"""On a busy machine a worker of low priority gets little of the processor, and that is no fault of its job."""
IDLE_SILENCE_SECONDS = 10
PILE = 3
NOBODY = "nobody"
"""The payer of work that has no owner."""

SEND_TO_BACK = """#!lua
local prefix, theirs, others = ARGV[1], {}, {}
for _, id in ipairs(redis.call('LRANGE', KEYS[1], 0, -1)) do
  table.insert(id:sub(1, #prefix) == prefix and theirs or others, id)
end
if #theirs == 0 or #others == 0 then return end
redis.call('DEL', KEYS[1])
for _, ids in ipairs({others, theirs}) do
  for from = 1, #ids, 1000 do redis.call('RPUSH', KEYS[1], unpack(ids, from, math.min(from + 999, #ids))) end
end
"""

logger = logging.getLogger(__name__)


class Load(NamedTuple):
    """How busy the queues and workers of one kind of work are."""

    kind: QueueKind
    waiting: int
    longest_wait: int
    """How many seconds the oldest job has waited."""
    longest_urgent_wait: int
    """The same, in the urgent lane alone."""
    workers: int
    """How many serve it, or 0 if one of its lanes has none."""


class Task(NamedTuple):
    """A job that is yet to be enqueued."""

    kind: QueueKind
    function: str
    arguments: Sequence[object]
    owner: str | None
    urgent: bool = True

    @property
    def name(self) -> str:
        return "-".join(map(str, (self.function.rpartition(".")[2], *self.arguments)))


class Queues:
    """Enqueuing is only for speed: if it fails, or the job is lost, the sweeper or the caller asks again."""

    def __init__(self, store: Redis, payer_of: Callable[[str], str]) -> None:
        self._store = store
        self._payer_of = payer_of
        # RQ would read this from INFO, and fail on a host that leaves it out. Orelog needs 7.0 in any case.
        setattr(store, "__rq_redis_server_version", (7, 0, 0))
        self._queues = {lane: Queue(lane.queue_name, connection=store, serializer=JSONSerializer) for lane in LANES}
        self._send_to_back = store.register_script(SEND_TO_BACK)

    def for_worker(self, choices: Sequence[str]) -> list[Queue]:
        return [self._queues[lane] for lane in lanes_of(choices)]

    def enqueue(self, *works: Work | None) -> None:
        self._add(Task(work.kind, JOBS[work.kind], [work.stream], work.owner, work.urgent) for work in works if work)

    def enqueue_review(self, subject: Subject, owner: str | None) -> None:
        """Enqueues a job to continue an analysis."""
        self._add([Task("reviews", REVIEW, subject, owner)])

    def enqueue_estimate(self, match_id: str, arbiter: str) -> None:
        self._add([Task("reviews", ESTIMATE, [match_id], arbiter)])

    def enqueue_cold_move(self) -> None:
        self._add([Task("reviews", COLD_MOVE, [], None)])

    def enqueue_pairing(self, tournament_id: str) -> None:
        self._add([Task("tournaments", PAIRING, [tournament_id], tournament_id)])

    def enqueue_deliveries(self, recipients: Sequence[Recipient]) -> None:
        self._add(Task("notices", DELIVERY, each, each.player) for each in recipients)

    def send_to_back(self, queue: Queue, payer: str) -> None:
        """Moves a payer's jobs behind everybody else's. Done for each job that runs, it makes payers take turns."""
        self._send_to_back(keys=[queue.key], args=[payer + SEPARATOR])

    def has_pile(self, kind: QueueKind, payer: str) -> bool:
        """Whether the payer has `PILE` jobs of this kind waiting, for matches that a person plays."""
        waiting = (each for lane in self._waiting(kind) for each in lane if each)
        return sum(each.urgent and each.payer == payer for each in waiting) >= PILE

    def loads(self) -> list[Load]:
        alive = [each for each in Worker.all(self._store, serializer=JSONSerializer) if _is_alive(each)]
        loads, time = [], int(now().timestamp())
        for kind in KINDS:
            urgent, unhurried = self._waiting(kind)
            waits = [max((time - each.since for each in lane if each), default=0) for lane in (urgent, unhurried)]
            serving = [
                {each.name for each in alive if lane.queue_name in each.queue_names()} for lane in lanes_of([kind])
            ]
            workers = len(set.union(*serving)) if all(serving) else 0
            loads.append(Load(kind, len(urgent) + len(unhurried), max(waits), waits[0], workers))
        return loads

    def _add(self, tasks: Iterable[Task]) -> None:
        """Enqueues each task that is not waiting already. One that is will read its log afresh when it starts."""
        by_kind: dict[QueueKind, list[Task]] = {}
        for task in tasks:
            by_kind.setdefault(task.kind, []).append(task)
        for kind, alike in by_kind.items():
            try:
                self._add_alike(kind, alike)
            except STORE_FAULTS as error:
                logger.warning("Could not enqueue %s: %s", alike[0].name, cause_of(error))

    def _add_alike(self, kind: QueueKind, tasks: list[Task]) -> None:
        waiting = [each for lane in self._waiting(kind) for each in lane if each]
        names, have_a_job = {each.task for each in waiting}, {each.payer for each in waiting if each.urgent}
        for task in tasks:
            if task.name in names:
                continue
            payer = self._payer_of(task.owner) if task.owner else NOBODY
            lane = Lane(kind, task.urgent and not (kind in SPLIT and payer in have_a_job))
            self._queues[lane].enqueue(
                task.function,
                *task.arguments,
                job_id=JobId(payer, task.name, int(now().timestamp()), task.urgent).new_text(),
                job_timeout=job_seconds(lane),
                result_ttl=0,
                failure_ttl=JOB_SECONDS,
            )
            names.add(task.name)
            if task.urgent:
                have_a_job.add(payer)

    def _waiting(self, kind: QueueKind) -> list[list[JobId | None]]:
        """The jobs in this kind's urgent lane, and those in its unhurried one."""
        with self._store.pipeline(transaction=False) as batch:
            for queue in self.for_worker([kind]):
                batch.lrange(queue.key, 0, -1)
            lanes: list[Any] = batch.execute()
        return [[JobId.read(each.decode()) for each in lane] for lane in lanes]


def queues_of(service: Service) -> Queues:
    return Queues(service.queue_store, service.payers.of)


def job_seconds(lane: Lane) -> int:
    """How long a job in this lane may run, waits included."""
    seconds = QUICK_JOB_SECONDS if lane.kind in ("referee", "bots") else JOB_SECONDS
    return seconds * (LOW_PRIORITY_FACTOR if lane in LOW_PRIORITY else 1)


def _is_alive(worker: BaseWorker) -> bool:
    """Whether a worker has sent a heartbeat lately.

    One that was killed stays listed for a while, and one that is busy sends none until its job ends.
    """
    silence = JOB_SECONDS if worker.get_state() == "busy" else IDLE_SILENCE_SECONDS
    return worker.last_heartbeat is not None and (now() - worker.last_heartbeat).total_seconds() < silence
