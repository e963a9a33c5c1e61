"""The referee and its jobs in one thread, under a clock, a queue and a network that a seed controls."""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from pkgutil import resolve_name
from random import Random
from types import SimpleNamespace

import redis

from games.kit import Refusal
from projections.errors import NotFound
from referee.service import Service
from referee.support import wall_clock
from referee.support.errors import Forbidden, NotNow
from workers import jobs
from workers.assembly import job_parts_of, sweeper_of
from workers.queues import JOBS

REFUSALS = (Refusal, NotNow, Forbidden, NotFound)


class Queue:
    """Holds jobs until the simulation delivers, repeats or loses them."""

    def __init__(self):
        self.waiting = []

    def enqueue(self, *works):
        self.waiting += [work for work in works if work and work not in self.waiting]

    def enqueue_deliveries(self, routes):
        assert routes == []


@dataclass
class Command:
    id: str
    player: str
    match: str
    send: object
    is_move: bool = False
    answer: object = None


class World:
    """A subclass gives the `steps` with their `weights`, and the `rivals`: the steps that can overtake an append."""

    def __init__(self, settings, monkeypatch, seed):
        self.rng, self.time, self.queue = Random(seed), datetime(2031, 3, 28, 12, tzinfo=UTC), Queue()
        self.settings = replace(settings, cold_after=timedelta(), cold_idle=timedelta())
        self.patch, self.seen = monkeypatch.setattr, Counter()
        self.patch("secrets.token_hex", lambda size: self.rng.randbytes(size).hex())
        self.patch(
            wall_clock, "datetime", SimpleNamespace(now=lambda _: self.time, fromtimestamp=datetime.fromtimestamp)
        )
        self.patch(jobs, "RUN_SECONDS", 0)
        self.calm, self.depth = True, 0
        self.unanswered, self.acknowledged = [], []
        self.processes = [self._process(), self._process()]

    def step(self):
        self.time += timedelta(milliseconds=self.rng.randrange(400))
        self.rng.choices(self.steps, self.weights)[0]()

    def resend(self):
        if self.unanswered:
            self._send(self.unanswered.pop(self.rng.randrange(len(self.unanswered))))

    def deliver(self):
        """Any job, and perhaps again later."""
        if self.queue.waiting:
            index = self.rng.randrange(len(self.queue.waiting))
            twice = not self.calm and self.rng.random() < 0.2
            work = self.queue.waiting[index] if twice else self.queue.waiting.pop(index)
            self.seen["repeated jobs"] += twice
            token = jobs.parts.set(job_parts_of(self._any(), self.queue))
            with suppress(redis.ConnectionError):
                resolve_name(JOBS[work.kind])(work.stream)
            jobs.parts.reset(token)

    def lose_job(self):
        if self.queue.waiting:
            self.seen["lost jobs"] += 1
            self.queue.waiting.pop(self.rng.randrange(len(self.queue.waiting)))

    def sweep(self):
        service = self._any()
        sweeper_of(service).heartbeat()
        sweeper_of(service, self.queue).sweep()

    def move_to_cold(self):
        """Whatever can go. Other steps can overtake it, and it can be killed before or after it drops a log."""
        self.sweep()
        with suppress(redis.ConnectionError):
            self._any().cold_mover.run(3600)

    def restart(self):
        if not self.depth:
            self.processes.pop(0).close()
            self.processes.append(self._process())

    def wipe(self):
        service = self._any()
        for pattern in ("orelog:list:*", "*:snapshots:*", "orelog:{p*}:due", "orelog:{p*}:changed"):
            for key in service.store.keys(pattern):
                service.store.delete(key)
        self.queue.waiting.clear()
        assert not any(error for _, error in service.rebuilder.run())

    def _process(self):
        """Its appends and its moves to and from cold storage can be overtaken, get lost, or lose their reply."""
        service = Service(self.settings)
        log, cold = service.log, service.log.cold
        log.append = self._unreliable(log.append, "appends")
        cold._leave = self._unreliable(cold._leave, "went cold")
        cold._return = self._unreliable(cold._return, "came back")
        return service

    def _unreliable(self, call, name):
        def unreliably(*arguments):
            fate = 1 if self.calm else self.rng.random()
            if fate < 0.2 and self.depth < 2:
                self.depth += 1
                self.seen["races"] += 1
                self.rng.choice(self.rivals)()
                self.depth -= 1
            if 0.15 < fate < 0.23:
                raise redis.ConnectionError("the request was lost")
            outcome = call(*arguments)
            self.seen[name] += outcome != 0
            if 0.23 < fate < 0.33:
                self.seen["lost replies"] += 1
                raise redis.ConnectionError("the reply was lost")
            return outcome

        return unreliably

    def _any(self):
        return self.rng.choice(self.processes)

    def _command(self, player, match, send, is_move=False):
        self._send(Command(self.rng.randbytes(8).hex(), player, match.id, send, is_move))

    def _send(self, command):
        try:
            command.answer = command.send(self._any(), command.id)
        except redis.ConnectionError:
            self.unanswered.append(command)
        except REFUSALS:
            self.seen["refusals"] += 1
        else:
            self.acknowledged.append(command)
            self._follow_up(command.answer)

    def _pass(self, seconds, served):
        self.time += timedelta(seconds=seconds)
        if served:  # as if the sweeper had beaten all along
            self._any().store.set("orelog:heartbeat", self.time.timestamp())

    def _follow_up(self, answer):
        self.queue.enqueue(answer.work)
