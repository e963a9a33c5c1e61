import re
import zlib
from datetime import timedelta

import msgspec
import pytest
from freezegun import freeze_time

import tally
from events import keys
from events.event import Head
from projections.match import snapshots
from projections.match.fold import fold
from projections.match.snapshots import SNAPSHOT_INTERVAL
from projections.match.state import Match
from projections.ratings.ratings import RatedResult
from referee.support.wall_clock import now
from tests.support.api import finish


@pytest.fixture
def long_match(service, ana):
    match = service.matches.latest(ana.create("tally", ["me", "me"], options={"moves": 400})["id"])
    for number in range(300):
        match = service.play.move(
            ana.id, match.id, match.prompt_id(match.asked[0]), [{"type": "mark", "cell": number % 64}]
        ).match
    return match


def test_every_point_equals_the_fold_from_the_start(other_process, long_match):
    match = None
    for seq, line in enumerate(other_process.log.lines(long_match.id), start=1):
        match = fold(match, [line])
        assert other_process.matches.at(long_match, seq) == match
    assert other_process.matches.latest(match.id) == match == long_match


def test_no_read_folds_more_than_one_snapshots_worth(other_process, long_match, monkeypatch):
    applied, apply = [], tally.Marked.apply
    monkeypatch.setattr(tally.Marked, "apply", lambda fact, state: (applied.append(fact), apply(fact, state)))
    other_process.matches.latest(long_match.id)
    assert len(applied) == 302 % SNAPSHOT_INTERVAL
    applied.clear()
    other_process.matches.at(long_match, 4 * SNAPSHOT_INTERVAL - 1)
    assert len(applied) == SNAPSHOT_INTERVAL - 1


def test_replay_never_runs_the_rules(other_process, long_match, monkeypatch):
    for rule in ("choose", "resolve", "seats"):
        monkeypatch.setattr(tally.Turn, rule, None)
    other_process.matches.forget(long_match.id)
    assert other_process.matches.latest(long_match.id) == long_match


def test_an_unreadable_snapshot_is_replaced(other_process, long_match):
    key = keys.SNAPSHOTS(long_match.id)
    good = other_process.store.zrange(key, 0, -1)
    other_process.store.zremrangebyscore(key, 4 * SNAPSHOT_INTERVAL, 4 * SNAPSHOT_INTERVAL)
    other_process.store.zadd(key, {b'[1, 1, {"of": "another shape"}]': 4 * SNAPSHOT_INTERVAL})
    assert other_process.matches.latest(long_match.id) == long_match
    assert other_process.store.zrange(key, 0, -1) == good


def test_rebuild_restores_all_that_is_derived_and_touches_nothing_else(service, other_process, ana, long_match):
    ana.create(visibility="public")
    service.projector.project_changes()
    derived = ("*:snapshots:*", "orelog:list:*", "orelog:{p*}:due")

    def read(key):
        return service.store.get(key) if b":card:" in key else service.store.zrange(key, 0, -1)

    indexes = {key: read(key) for kind in derived for key in service.store.keys(kind)}
    service.store.delete(*indexes, *service.store.keys("rq:*"))
    primary = {key: service.store.dump(key) for key in service.store.scan_iter()}

    assert [error for _, error in other_process.rebuilder.run()] == [None, None]
    assert len(indexes) >= 5
    assert {key: read(key) for key in indexes} == indexes
    assert {key: service.store.dump(key) for key in primary} == primary


def test_turns_are_listed_longest_wait_first_and_leave_when_played(service, ana, ben):
    matches = []
    for day in (2, 1, 3):
        with freeze_time(f"2030-01-0{day}"):
            matches.append(ben.join(ana.create("tally", ["me", "open"])))
    service.projector.project_changes()
    first_page = ana.get("/me/turns?limit=2").ok()
    assert [item["match"] for item in first_page["items"]] == [matches[1]["id"], matches[0]["id"]]
    assert ana.get(first_page["next"].partition("/api/v1")[2]).ok() == {
        "items": [{"match": matches[2]["id"], "game": "tally", "kind": "turn", "deadline": None}],
        "next": None,
    }
    ana.move(matches[1]).ok()
    service.projector.project_changes()
    assert len(ana.get("/me/turns").ok()["items"]) == 2
    assert [item["match"] for item in ben.get("/me/turns").ok()["items"]] == [matches[1]["id"]]


def test_a_snapshot_of_an_event_that_a_failover_lost_is_not_believed(service, other_process, ana, long_match):
    lost = service.matches.at(long_match, 4 * SNAPSHOT_INTERVAL)
    lines = list(service.log.lines(lost.id, through=lost.seq - 1))
    service.store.delete(keys.LOG(lost.id))
    service.log.append(lost.id, Head(), lines)
    assert other_process.matches.latest(lost.id) == fold(None, lines)


def test_a_rebuild_never_empties_a_list_and_drops_what_does_not_belong(service, other_process, ana, ben):
    rated = ben.at_table(ana.create("tally", ["me", "player:Ben"], options={"moves": 2}, rated=True), "join").ok()
    finish(rated, [ana, ben])
    waiting = ana.create("tally", ["me", "me"])
    service.projector.project_changes()
    leaders = service.ratings.leader_ids("tally", 0, 9)
    service.store.zadd(f"orelog:list:turns:{ana.id}", {rated["id"]: 1, "nosuchmatch": 2})
    service.ratings.record("tally", {"nosuchmatch": RatedResult(now() - timedelta(1), (ana.id, "x"), (1, 2))})
    for _ in other_process.rebuilder.run():
        assert waiting["id"] in service.listings.turns_of(ana.id, 0, 9)
        assert set(service.ratings.leader_ids("tally", 0, 9)) >= set(leaders)
    assert (service.listings.turns_of(ana.id, 0, 9), service.ratings.leader_ids("tally", 0, 9)) == (
        [waiting["id"]],
        leaders,
    )


def test_the_snapshots_version_is_raised_when_a_match_changes_shape():
    """Or an old snapshot would be believed, with a default where the new field's value should be."""
    fields = re.findall(r"Field\(name='(\w+)'", repr(msgspec.inspect.type_info(Match)))
    assert (snapshots.VERSION, zlib.crc32(" ".join(fields).encode())) == (11, 3231838277)
