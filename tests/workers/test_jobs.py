"""Pending work is never lost, and never takes effect twice."""

import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import timedelta
from functools import partial

import pytest
from freezegun import freeze_time

from events.files import export
from games.space_mines.steps import Combat, RevealLineUps
from referee.audit.matches import audit
from referee.decide.work import Work
from referee.support.wall_clock import now
from tally import Tally
from tests.support.api import finish
from tests.support.server import environment, orelog
from workers.assembly import sweeper_of
from workers.queues import queues_of

DYING_WORKER = """
import os, signal, sys
from referee.service import Service
from referee.support.settings import Settings
from workers.worker import work

service = Service(Settings.from_environment())
append = service.log.append

def append_and_die(*arguments):
    if sys.argv[1] == "after":
        append(*arguments)
    os.kill(os.getpid(), signal.SIGKILL)

service.log.append = append_and_die
work(service, ["referee"], until_idle=True)
"""
WORKER_WITH_A_FATAL_BOT = """
import os, sys, tally
from referee.service import Service
from referee.support.settings import Settings
from workers.worker import work

tally.Tally.bots = {"random": lambda *_: os._exit(7)}
work(Service(Settings.from_environment(), batched=False), ["bots"], until_idle=True)
"""


@pytest.fixture
def sweep_later(service):
    def sweep_later(minutes=1):
        with freeze_time(now() + timedelta(minutes=minutes)):
            sweeper_of(service).sweep()

    return sweep_later


def sealed(caller, **options):
    """A match whose last line-up has just come in."""
    match = caller.create(seats=["me", "me"], options=options)
    caller.move(match).ok()
    caller.move(match).ok()
    return match


def reveals(caller, match):
    return [event["type"] for event in caller.events(match)].count("revealed")


def test_a_worker_and_never_the_request_resolves_both_reveals(ana, work):
    match = sealed(ana, fleet=[1, 0, 0])
    assert (reveals(ana, match), ana.see(match)["prompts"]) == (0, [])
    work(["bots"])
    assert reveals(ana, match) == 0
    work(["referee"])
    ana.move(match).ok()
    ana.move(match).ok()
    assert (reveals(ana, match), ana.see(match)["status"]) == (1, "playing")
    work(["referee"])
    assert (reveals(ana, match), ana.see(match)["status"]) == (2, "finished")


def test_the_last_order_racing_with_repeated_jobs_is_revealed_once(service, other_process, ana, work):
    for _ in range(10):
        match = ana.create(seats=["me", "me"])
        ana.move(match).ok()
        with ThreadPoolExecutor(7) as pool:
            last_order = pool.submit(ana.move, match)
            jobs = [pool.submit(each.play.proceed, match["id"]) for each in [service, other_process] * 10]
        assert last_order.result().status == 201
        assert all(job.result() for job in jobs)
        queues_of(service).enqueue(Work("referee", match["id"], 1))
        work()
        assert reveals(ana, match) == 1


def test_twin_bot_jobs_roll_one_set_of_dice(service, other_process, ana):
    match = ana.create("tally", ["bot:random", "bot:random"], options={"moves": 20}, seed="twins")

    def play_on(each):
        while each.play.move_bot(match["id"]).work:
            pass

    with ThreadPoolExecutor(2) as pool:
        list(pool.map(play_on, [service, other_process]))
    assert audit(export.read(ana.export(match))).draws == 20


@pytest.mark.parametrize(("moment", "done_by_then"), [("before", 0), ("after", 1)])
def test_a_worker_killed_around_its_append_resolves_once(settings, ana, work, sweep_later, moment, done_by_then):
    match = sealed(ana)
    command = [sys.executable, "-c", DYING_WORKER, moment]
    died = subprocess.run(command, env=environment(ORELOG_STORE_URL=settings.store_url), timeout=60, check=False)
    assert (died.returncode, reveals(ana, match)) == (-signal.SIGKILL, done_by_then)
    sweep_later()
    work()
    assert reveals(ana, match) == 1
    finish(match, [ana], work)
    assert audit(export.read(ana.export(match))).unconfirmed is None


def test_the_sweeper_replaces_a_lost_job_and_does_not_pile_them_up(service, ana, work, sweep_later):
    match = sealed(ana)
    service.store.delete(*service.store.keys("rq:*"))
    for minutes in (1, 2, 3):
        sweep_later(minutes)
    assert len(queues_of(service).for_worker(["referee"])[0]) == 1
    work()
    assert reveals(ana, match) == 1
    assert service.pending.due(now() + timedelta(days=1)) == {}


def test_a_match_whose_resolution_raises_is_halted_alone_and_can_resume(settings, ana, work, sweep_later, monkeypatch):
    run, attempts = RevealLineUps.run, []

    def faulty(self, table):
        agenda = run(self, table)
        if table.state.options.spacing == 4:
            attempts.append(table.facts)
            raise KeyError("a secret card")
        return agenda

    monkeypatch.setattr(RevealLineUps, "run", faulty)
    broken, *healthy = (sealed(ana, spacing=spacing) for spacing in (4, 5, 6, 7))
    before = ana.see(broken)
    for minutes in range(1, 7):
        work()
        sweep_later(minutes)

    after = ana.see(broken)
    assert (len(attempts), after["status"], after["view"]) == (3, "halted", before["view"])
    assert [event["type"] for event in ana.events(broken, f"&after={before['seq']}")] == ["halted"]
    assert "secret card" not in str(ana.events(broken))
    assert [reveals(ana, match) for match in healthy] == [1, 1, 1]

    assert "KeyError: 'a secret card'" in orelog("resume", ORELOG_STORE_URL=settings.store_url).stdout
    monkeypatch.undo()
    assert orelog("resume", broken["id"], ORELOG_STORE_URL=settings.store_url).returncode == 0
    finish(broken, [ana], work)
    assert audit(export.read(ana.export(broken))).unconfirmed is None


def test_a_job_that_hangs_is_timed_out_and_counts_as_a_failure(ana, work, sweep_later, monkeypatch):
    match = sealed(ana, fleet=[1, 0, 0])
    work()
    monkeypatch.setattr("workers.queues.QUICK_JOB_SECONDS", 1)
    monkeypatch.setattr(Combat, "run", lambda self, table: signal.pause())
    ana.move(match).ok()
    ana.move(match).ok()
    for minutes in (1, 2, 3):
        work()
        sweep_later(minutes)
    assert ana.see(match)["status"] == "halted"


def test_a_bot_that_kills_its_worker_is_tried_three_times_and_halts_its_match(
    service, settings, ana, work, sweep_later, monkeypatch
):
    match, exit_codes = ana.create("tally", ["bot:random", "me"]), []
    for minutes in (1, 2, 3, 4):
        command, variables = (
            [sys.executable, "-c", WORKER_WITH_A_FATAL_BOT],
            environment(ORELOG_STORE_URL=settings.store_url),
        )
        exit_codes.append(subprocess.run(command, env=variables, timeout=60, check=False).returncode)
        sweep_later(minutes)
    assert exit_codes == [7, 7, 7, 0]
    monkeypatch.setattr("workers.jobs.job_seconds", lambda kind: 0)  # no attempt can still be running
    work()
    assert service.matches.latest(match["id"]).halted_by == "Its work ended the worker's process 3 times."
    service.projector.project_changes()
    assert "1 match is halted" in orelog("doctor", ORELOG_STORE_URL=settings.store_url).stdout


def test_attempts_that_may_still_be_running_halt_nothing(service, ana):
    match = ana.create("tally", ["bot:random", "me"])
    begin = partial(service.halts.begin_attempt, match["id"], match["seq"], timedelta(hours=1))
    assert ([begin() for _ in range(5)], ana.see(match)["status"]) == ([True, True, True, False, False], "playing")
    service.halts.end_attempt(match["id"], match["seq"])
    assert begin()


def test_a_bot_that_loops_halts_its_match_at_the_first_try_and_the_next_match_goes_on(service, ana, work, monkeypatch):
    def loop(*_):
        while True:
            with suppress(Exception):
                sum(range(1000))

    monkeypatch.setattr("workers.jobs.DECISION_SECONDS", 0.5)
    monkeypatch.setattr(Tally, "own_bots", {"looping": loop})
    stuck, sound = (ana.create("tally", [f"bot:{bot}", "me"]) for bot in ("looping", "random"))
    work()
    assert "took more than 0.5 seconds" in service.matches.latest(stuck["id"]).halted_by
    assert ana.prompt(sound)


def test_a_person_waits_for_no_match_of_bots_alone(ana, work):
    unattended = ana.create("tally", ["bot:random"] * 2, options={"moves": 2})
    attended = ana.create("tally", ["bot:random", "me"])
    work()
    assert ana.events(attended)[2]["time"] <= ana.events(unattended)[2]["time"]


def test_a_job_for_a_match_that_a_failover_has_lost_is_no_fault(service, work, caplog):
    queues_of(service).enqueue(Work("bots", "abcdefghjkmn", 1))
    work()
    assert caplog.records == []
