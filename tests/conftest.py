"""Every test that needs a store gets a real Redis, emptied."""

import gc
import signal
from contextlib import closing

import pytest
from argon2 import PasswordHasher, profiles
from redis import Redis

from app.cli.private_store import private_store
from app.http.factory import create_app, provide
from app.http.pacing import Pacer
from events import keys
from games.kit.catalogue import installed
from referee.players import passwords
from referee.service import Service
from referee.support.settings import Settings
from workers import worker
from workers.lanes import KINDS

pytest.register_assert_rewrite("tests.support")

from tests.support.api import Caller  # noqa: E402


def pytest_collection_finish():
    # Else every full collection walks all modules and tests, which takes long enough to make a quick bot give way.
    gc.freeze()


@pytest.fixture(scope="session")
def settings(tmp_path_factory):
    data = tmp_path_factory.mktemp("data")
    with private_store(data) as store:
        with Redis.from_url(store.url) as connection:
            connection.config_set(
                "appendonly", "no"
            )  # the disk took half the time; `orelog serve` is tested as shipped
        yield Settings(data, store.url, cold_url=str(data / "cold"), analyses_start=False)


@pytest.fixture
def service(settings, monkeypatch):
    monkeypatch.setattr(passwords, "HASHER", PasswordHasher.from_parameters(profiles.CHEAPEST))
    with closing(Service(settings)) as service:
        service.store.flushall()
        yield service
        stored = (name.decode() for name in service.store.scan_iter(keys.EVERY_KEY, count=1000))
        assert [name for name in stored if not keys.family_of(name)] == [], "events/keys.py must list every key"


@pytest.fixture
def other_process(service, settings):
    """The same store, with none of the first service's caches."""
    with closing(Service(settings, batched=False)) as other:
        yield other


@pytest.fixture(scope="session")
def application(tmp_path_factory):
    """Shared, since building one and compiling its templates takes longer than most tests."""
    nowhere = tmp_path_factory.mktemp("nowhere")
    return create_app(Service(Settings(nowhere, f"unix://{nowhere}/socket")))


@pytest.fixture
def client(application, service):
    provide(application, service)
    application.secret_key, application.extensions["pacer"] = None, Pacer()
    return application.test_client()


@pytest.fixture
def ana(client):
    return Caller(client).register("Ana")


@pytest.fixture
def ben(client):
    return Caller(client).register("Ben")


@pytest.fixture
def stranger(client):
    return Caller(client)


@pytest.fixture
def work(other_process):
    """Runs a real RQ worker until its queues are empty."""
    handlers = {number: signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)}
    yield lambda kinds=KINDS: worker.work(other_process, kinds, until_idle=True)
    for number, handler in handlers.items():
        signal.signal(number, handler)


@pytest.fixture
def quick_search(monkeypatch):
    """A tenth of the usual play-outs, in this process."""
    for game in installed().values():
        if coach := game.coach:
            monkeypatch.setattr(coach, "iterations", lambda view, usual=coach.iterations: usual(view) // 10)
