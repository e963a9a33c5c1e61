"""What a request costs, in counts that do not depend on the machine. `make bench` has the times."""

import pytest
from redis.connection import AbstractConnection

from events import keys
from games.kit.catalogue import find
from projections.match import fold
from projections.match.snapshots import SNAPSHOT_INTERVAL
from referee.learning.progress import offer_mark
from tests.support.api import eventually
from tests.support.people import guest
from tests.support.tournaments import Hosted
from workers.assembly import sweeper_of

MARK = {"type": "mark", "cell": 7}


@pytest.fixture
def cost(monkeypatch):
    """Of an action: its round trips to the store, and the events that it folds."""
    trips, folded = [], []
    send, read_lines = AbstractConnection.send_packed_command, fold.read_lines

    def counted(connection, command, *arguments, **options):
        trips.extend([command] * (b"PING" not in b"".join(command)))
        return send(connection, command, *arguments, **options)

    monkeypatch.setattr(AbstractConnection, "send_packed_command", counted)
    monkeypatch.setattr(fold, "read_lines", lambda game, lines: folded.extend(lines) or read_lines(game, lines))

    def cost(act):
        trips.clear()
        folded.clear()
        act()
        return len(trips), len(folded)

    return cost


def played(service, ana, moves):
    match = service.matches.latest(ana.create("tally", ["me", "me"], options={"moves": 1000})["id"])
    for _ in range(moves):
        match = service.play.move(ana.id, match.id, match.prompt_id(match.asked[0]), [MARK]).match
    return {"id": match.id}


@pytest.mark.parametrize(("key", "trips"), [(None, 2), ("once", 3)])
def test_a_move_asks_after_its_token_and_appends(service, ana, cost, key, trips):
    match = played(service, ana, 3)
    ana.move(match, key="the keys are fetched once").ok()
    prompt = ana.prompt(match)
    assert cost(lambda: ana.move(match, prompt=prompt, key=key).ok()) == (trips, 1)


def test_a_live_stream_hears_of_its_own_processs_move_without_asking_the_store(service, client, ana, cost):
    match = played(service, ana, 3)
    with client.get(
        f"/api/v1/matches/{match['id']}/stream?after=4", headers={"Authorization": f"Bearer {ana.token}"}
    ) as live:
        events = (chunk for chunk in live.iter_encoded() if chunk.startswith(b"id: "))
        next(events)
        eventually(lambda: service.wakeups.revocations)  # it has subscribed
        costs = []
        for _ in range(2):
            ana.move(match).ok()
            eventually(
                lambda: any(any(watch._heads.values()) for each in service.wakeups._waiting.values() for watch in each)
            )
            costs.append(cost(lambda: next(events)))
    assert costs[-1] == (0, 0)


def test_a_long_match_costs_no_more_than_a_short_one(service, ana, cost):
    def costs(match, seq):
        path = f"/matches/{match['id']}"
        service.matches._cache.clear()
        asks = [
            lambda: ana.see(match),
            lambda: ana.see(match, f"?at={seq - 9}"),
            lambda: ana.branch(match, seq - 9).ok(),
        ]
        page = {"headers": {"Authorization": f"Bearer {ana.token}"}}
        found = [*map(cost, asks)]
        service.progress.advance(ana.id, {offer_mark(find("tally")): 1})  # or the first page would cost one trip more
        return [*found, cost(lambda: ana.server.get(path, **page))]

    short, long = (
        costs(played(service, ana, moves), moves) for moves in (3 * SNAPSHOT_INTERVAL + 20, 12 * SNAPSHOT_INTERVAL + 20)
    )
    assert short == long
    assert 0 < max(folded for _, folded in long) < SNAPSHOT_INTERVAL


def test_an_inbox_folds_nothing_and_an_idle_sweep_reads_no_match(service, ana, cost):
    def costs(more):
        for _ in range(more):
            ana.create("tally", ["me", "me"])
        service.projector.project_changes()
        service.matches._cache.clear()
        home = cost(lambda: ana.server.get("/", headers={"Authorization": f"Bearer {ana.token}"}))
        return home, cost(lambda: sweeper_of(service).sweep())

    costs(1)
    few, many = costs(1), costs(30)
    assert (few, [folded for _, folded in many]) == (many, [0, 0])


def test_a_stale_move_is_kept_without_its_prompts_and_its_repeat_still_gets_the_first_answer(service, ana):
    match = ana.create("tally", ["me", "me"])
    stale = ana.prompt(match)
    ana.move(match).ok()
    first = ana.move(match, prompt=stale, key="again")
    ana.move(match).ok()
    repeat = ana.move(match, prompt=stale, key="again")
    assert (repeat.status, repeat.json, len(first.json["prompts"])) == (409, first.json, 1)
    (kept,) = service.store.keys(keys.COMMAND_REFUSAL.glob)
    assert service.store.strlen(kept) < 160


def test_a_result_takes_no_more_round_trips_in_a_large_tournament(service, client, ana, cost):
    def cost_of_a_result(entrants):
        event = Hosted(ana, [guest(client) for _ in range(entrants)], rounds=2)
        while service.runner.advance(event.id):
            pass
        service.projector.project_changes()
        event.concede()
        trips = cost(lambda: service.runner.advance(event.id))[0]
        assert service.tournaments.latest(event.id).table("1.1").is_complete
        return trips

    assert cost_of_a_result(4) == cost_of_a_result(30)
