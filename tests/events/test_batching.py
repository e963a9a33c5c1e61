"""Commands that are sent together."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
import redis
from redis.connection import AbstractConnection

from events import metering
from tests.support.api import eventually


@pytest.fixture
def behind_a_slow_one(service, monkeypatch):
    """Runs each function while an earlier command is under way, which then ends as `fate` has it.

    Returns their answers or errors, and the number of round trips.
    """
    store, send = service.store, AbstractConnection.send_packed_command

    def run(functions, fate=lambda: None):
        trips, gathered = [], threading.Event()

        def held(connection, command, **options):
            trips.append(command)
            if len(trips) == 1:
                gathered.wait(30)
                fate()
            send(connection, command, **options)

        store.get("connected")
        with monkeypatch.context() as patch, ThreadPoolExecutor(len(functions) + 1) as pool:
            patch.setattr(AbstractConnection, "send_packed_command", held)
            pool.submit(store.get, "slow")
            eventually(lambda: trips)
            calls = [pool.submit(each) for each in functions]
            eventually(lambda: len(store._next) == len(functions))
            gathered.set()
            return [each.exception() or each.result() for each in calls], len(trips)

    return run


def test_concurrent_commands_share_a_round_trip_and_each_gets_its_own_reply_or_error(service, behind_a_slow_one):
    store = service.store
    store.set("word", "ore")
    store.sadd("set", "member")
    functions = [lambda: store.get("word"), lambda: store.get("set"), lambda: store.set("word", "x", nx=True, get=True)]
    (word, wrong, earlier), trips = behind_a_slow_one(functions)
    assert (word, earlier, trips) == (b"ore", b"ore", 2)
    assert isinstance(wrong, redis.ResponseError)


def test_those_who_waited_behind_a_failure_fail_at_once_and_unsent(service, behind_a_slow_one):
    def frozen():
        raise redis.TimeoutError("The store is frozen.")

    errors, trips = behind_a_slow_one([lambda: service.store.set("late", "x")] * 3, frozen)
    assert ([(type(each), str(each)) for each in errors], trips) == (
        [(redis.ConnectionError, "The store is frozen.")] * 3,
        1,
    )
    assert service.store.get("late") is None


def test_each_caller_is_charged_for_their_own_writes(service, behind_a_slow_one):
    def write(size):
        metering.start()
        service.store.set("k", "x" * size)
        return metering.stop() - len("SETk")

    assert behind_a_slow_one([lambda: write(10), lambda: write(2000)])[0] == [10, 2000]
