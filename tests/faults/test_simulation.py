"""Seeded runs of the referee and its jobs among faults. ORELOG_SEEDS names them, as 17 or 0-4999."""

import os
from collections import Counter

import pytest

from events.log import Log
from tests.support.faults.simulation import Simulation

FIRST, _, LAST = os.environ.get("ORELOG_SEEDS", "0-7").partition("-")
SEEDS = range(int(FIRST), int(LAST or FIRST) + 1)
AT_ONCE = 100
FAULTS = ("races", "lost replies", "lost jobs", "repeated jobs", "refusals", "rewound", "time-outs", "credited")
FAULTS += ("went cold", "came back")


@pytest.fixture
def simulate(service, settings):
    def simulate(seed):
        service.store.flushall()
        with pytest.MonkeyPatch.context() as patch:
            try:
                simulation = Simulation(settings, patch, seed)
                return simulation.run(), simulation.seen
            except BaseException as error:
                error.add_note(f"Seed {seed} failed. Run it again with: make simulation SEEDS={seed}")
                raise

    return simulate


@pytest.mark.parametrize("first", SEEDS[::AT_ONCE])
def test_nothing_acknowledged_is_lost_or_doubled_and_every_match_ends(simulate, first):
    seeds = range(first, min(first + AT_ONCE, SEEDS.stop))
    seen = sum((simulate(seed)[1] for seed in seeds), Counter())
    print(f"seeds {seeds[0]}-{seeds[-1]}: {dict(seen)}")
    assert len(seeds) < 8 or [fault for fault in FAULTS if not seen[fault]] == []


def test_a_seed_gives_the_same_logs_every_time(simulate):
    assert simulate(1) == simulate(1) != simulate(2)


def test_a_log_that_forgets_its_commands_is_caught_and_the_seed_named(simulate, monkeypatch):
    append = Log.append
    monkeypatch.setattr(Log, "append", lambda log, *given: append(log, *given[:4], None, *given[5:]))
    with pytest.raises(Exception, match="make simulation SEEDS=1"):
        simulate(1)
