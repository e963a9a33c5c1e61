"""An RQ worker that keeps its caches between jobs, and outlasts a store that is away."""

import logging
import time
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from rq import Queue, SimpleWorker
from rq.exceptions import InvalidJobOperation, StopRequested
from rq.job import Job
from rq.serializers import JSONSerializer

from events import metering
from events.cold.errors import ColdFault
from events.store import STORE_FAULTS, cause_of, check_writable
from referee.service import Service
from referee.support.errors import Busy
from referee.support.store_state import check_usable
from referee.usage.budgets import Usage
from workers import jobs
from workers.assembly import job_parts_of
from workers.job_ids import JobId
from workers.queues import NOBODY, Queues, queues_of

IDLE_SECONDS = 3
"""How long a worker waits for a job between heartbeats, and so how soon it notices a frozen store."""

logger = logging.getLogger(__name__)


class Worker(SimpleWorker):
    max_connection_wait_time = 1.0
    asked_to_stop = False

    def __init__(self, service: Service, queues: Queues, choices: Sequence[str]) -> None:
        super().__init__(
            queues.for_worker(choices),
            connection=service.queue_store,
            serializer=JSONSerializer,
            log_job_description=False,
            worker_ttl=IDLE_SECONDS,
        )
        self._shared_queues, self._budgets = queues, service.budgets

    def execute_job(self, job: Job, queue: Queue) -> None:
        """Runs a job, charges its payer, and lets every other payer have a turn before their next."""
        job_id = JobId.read(job.id)
        if job_id is None:
            super().execute_job(job, queue)
            return
        self._shared_queues.send_to_back(queue, job_id.payer)  # now too, since the job may kill the process
        began = time.process_time()
        metering.start()
        super().execute_job(job, queue)
        used = Usage(metering.stop(), time.process_time() - began)
        if job_id.payer != NOBODY:
            self._budgets.charge(job_id.payer, used)
        self._shared_queues.send_to_back(queue, job_id.payer)

    @property
    def dequeue_timeout(self) -> int:
        return IDLE_SECONDS

    @property
    def connection_timeout(self) -> int:
        return IDLE_SECONDS + 2

    def subscribe(self) -> None:
        """Does nothing, so the worker takes no remote commands: their thread can hold up a shutdown for a minute."""

    def unsubscribe(self) -> None:
        pass

    def procline(self, message: str) -> None:
        """Does nothing, so the process keeps the title that it was given."""

    def handle_warm_shutdown_request(self) -> None:
        self.asked_to_stop = True

    def handle_exception(self, job: Job, *exc_info: Any) -> None:
        """Logs a failed job, in place of RQ's own report. That quotes the error, which may hold a secret."""
        if isinstance(exc_info[1], (*STORE_FAULTS, ColdFault)):
            logger.warning("A job lost the store: %s", cause_of(exc_info[1]), extra={"job": job.id})
        elif not isinstance(exc_info[1], InvalidJobOperation):  # raised when a duplicate job deleted their record
            logger.error("A job failed.", exc_info=exc_info, extra={"job": job.id})


def work(service: Service, choices: Sequence[str], until_idle: bool = False) -> None:
    """Runs a worker for these queues until it is stopped or, with `until_idle`, until they are empty."""
    queues = queues_of(service)
    jobs.parts.set(job_parts_of(service, queues))
    if "notices" in choices:
        from workers.delivery import assembly, job  # no other worker needs the libraries for mail and push

        job.sender.set(assembly.sender_of(service))

    if until_idle:
        Worker(service, queues, choices).work(burst=True, logging_level="WARNING")
        return
    with suppress(StopRequested):
        worker = None
        while not (worker and worker.asked_to_stop):
            try:
                check_usable(service.store)
                check_writable(service.queue_store)
                worker = Worker(service, queues, choices)
                worker.work(logging_level="WARNING")
            except (*STORE_FAULTS, Busy) as error:
                logger.warning("A worker is waiting for the store: %s", cause_of(error))
                time.sleep(1)
