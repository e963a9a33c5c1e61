"""Payers take turns in every queue, and a person's job waits for nobody's pile."""

import subprocess
import sys
import time
from datetime import timedelta
from pathlib import Path

import pytest
from freezegun import freeze_time

from referee.support.wall_clock import now
from referee.tournaments import pairings
from tally import Tally
from tests.support.api import finish
from tests.support.people import guest
from tests.support.server import environment
from tests.support.tournaments import Hosted
from workers import jobs
from workers.assembly import sweeper_of
from workers.lanes import LANES, PROCESSES, lanes_of
from workers.queues import PILE, queues_of
from workers.time_limit import TICK_SECONDS

WORKER_WITH_FATAL_PLUG_INS = """
import os, sys, tally
from projections.analysis.swings import Analyst
from referee.service import Service
from referee.support.settings import Settings
from workers.worker import work

tally.Tally.bots = {"random": lambda *_: os._exit(7)}
Analyst.swing = lambda *_: os._exit(7)
work(Service(Settings.from_environment(), batched=False), sys.argv[1:], until_idle=True)
"""


@pytest.fixture
def order_of(monkeypatch):
    """Replaces a job by one that only notes its match, and returns the list that it adds to."""

    def order_of(job):
        order = []
        monkeypatch.setattr(jobs, job, lambda match_id, *_: order.append(match_id))
        return order

    return order_of


@pytest.fixture
def fatal_worker(service, settings):
    """Runs a worker that dies of a bot or an analysis, and then the sweeper. Returns the worker's exit code."""
    minutes = iter(range(1, 100))

    def fatal_worker(queue):
        command = [sys.executable, "-c", WORKER_WITH_FATAL_PLUG_INS, queue]
        ended = subprocess.run(command, env=environment(ORELOG_STORE_URL=settings.store_url), timeout=60, check=False)
        with freeze_time(now() + timedelta(minutes=next(minutes))):
            sweeper_of(service).sweep()
        return ended.returncode

    return fatal_worker


def test_every_lane_has_one_process_and_the_procfile_starts_the_same():
    assert sorted(lane for each in PROCESSES for lane in lanes_of(each)) == sorted(LANES)
    lines = (Path(__file__).parents[2] / "Procfile").read_text().splitlines()
    assert tuple(tuple(line.split()[3:]) for line in lines if " worker " in line) == PROCESSES


@pytest.mark.parametrize(("bot", "kind", "job"), [("easy", "bots", "move_bots"), ("hard", "search", "search")])
def test_one_job_of_a_pile_is_urgent_and_so_is_a_bystanders(client, ana, work, order_of, bot, kind, job):
    order, greedy = order_of(job), [guest(client) for _ in range(3)]
    pile = [each.create(seats=["me", f"bot:{bot}"])["id"] for each in greedy * 2]
    bystanders = ana.create(seats=["me", f"bot:{bot}"])["id"]
    work([f"{kind}-urgent"])
    assert order == [pile[0], bystanders]
    work([f"{kind}-unhurried"])
    assert order[2:] == pile[1:]


def test_two_piles_take_turns(ana, ben, work, order_of):
    order = order_of("move_bots")
    anas, bens = ([each.create("tally", ["bot:random"] * 2)["id"] for _ in range(3)] for each in (ana, ben))
    work(["bots"])
    assert order == [each for pair in zip(anas, bens, strict=True) for each in pair]


def test_a_persons_own_matches_of_bots_alone_do_not_make_their_job_unhurried(ana, work, order_of):
    order = order_of("move_bots")
    ana.create("tally", ["bot:random"] * 2)
    own = ana.create("tally", ["bot:random", "me"])["id"]
    work(["bots-urgent"])
    assert order == [own]


def test_an_analysis_waits_for_one_slice_of_a_pile_even_after_the_queues_are_lost(service, ana, ben, work, order_of):
    def analysed(player):
        match = player.create(seats=["me", "me"])
        player.at_table(match, "analysis").ok()
        return match["id"]

    order = order_of("review")
    *pile, bystanders = map(analysed, [ana] * 5 + [ben])
    work(["reviews"])
    assert order == [pile[0], bystanders, *pile[1:]]
    with freeze_time(now() + timedelta(minutes=1)):
        sweeper_of(service).sweep()
    work(["reviews"])
    assert order[6:].index(bystanders) <= 1


def test_the_oldest_wait_covers_both_lanes(service, ana):
    with freeze_time(now()) as clock:
        ana.create("tally", ["bot:random"] * 2)
        clock.tick(100)
        ana.create("tally", ["bot:random", "me"])
        clock.tick(20)
        (load,) = (each for each in queues_of(service).loads() if each.waiting)
    assert load == ("bots", 2, 120, 20, 0)


def slow(*arguments):
    until = time.process_time() + 2 * TICK_SECONDS
    while time.process_time() < until:
        pass
    return Tally().bots["random"](*arguments)


def test_a_long_search_leaves_the_urgent_lane_only_if_it_is_one_of_a_pile(ana, ben, work, monkeypatch):
    monkeypatch.setattr(Tally, "own_bots", {"hard": slow})
    pile = [ana.create("tally", ["bot:hard", "me"]) for _ in range(PILE + 1)]
    bystanders = ben.create("tally", ["bot:hard", "me"])
    work(["search-urgent"])
    assert (any(map(ana.prompt, pile)), bool(ben.prompt(bystanders))) == (False, True)


def test_a_slow_bot_leaves_the_urgent_lane_and_still_moves(ana, work, monkeypatch):
    monkeypatch.setattr(Tally, "own_bots", {"slow": slow})
    match = ana.create("tally", ["bot:slow", "me"])
    work(["bots-urgent"])
    assert (ana.prompt(match), ana.see(match)["status"]) == (None, "playing")
    work(["bots-unhurried"])
    assert ana.prompt(match)


def test_a_fatal_bot_ends_the_urgent_worker_only_once(ana, fatal_worker):
    ana.create("tally", ["bot:random", "me"])
    assert list(map(fatal_worker, ["bots-urgent", "bots-urgent", "bots-unhurried"])) == [7, 0, 7]


def test_an_analysis_that_ends_its_worker_three_times_has_failed(ana, work, fatal_worker):
    match = ana.create(seats=["me", "me"], options={"fleet": [1, 0, 0]})
    finish(match, [ana], work)
    ana.at_table(match, "analysis").ok()
    assert [fatal_worker("reviews") for _ in range(4)] == [7, 7, 7, 0]
    assert ana.get(f"/matches/{match['id']}/analysis").ok()["status"] == "failed"


def test_a_large_round_is_paired_by_a_worker(service, client, ana, work, monkeypatch):
    event = Hosted(ana, [guest(client) for _ in range(4)], work=work, rounds=2, rounds_start="on_word")
    event.concede("1.1")
    event.concede("1.2")
    service.runner.advance(event.id)
    monkeypatch.setattr(pairings, "MOST_PAIRED_AT_ONCE", 3)
    monkeypatch.setattr(pairings, "LOOKS", 2)
    assert "still being paired" in event.post("rounds", round=2).refused(503)
    work()
    monkeypatch.delattr(pairings.pairing, "next_round")
    assert len(event.post("rounds", round=2).ok()["rounds"][1]["tables"]) == 2
