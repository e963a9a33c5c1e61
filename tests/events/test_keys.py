"""Backup, rebuild and erasure each cover every family of keys that is theirs.

A new family fails these tests until `busy_store` stores one of its keys, and each of them handles it.
"""

from dataclasses import replace
from pathlib import Path

import pytest

from events import keys
from events.files import backup
from events.keys import FAMILIES, Kind, family_of
from projections.lists.activity import Activity
from referee.learning.retries import Retry
from referee.support.hosts import AllowedHosts
from referee.support.wall_clock import now
from tests.support.api import Caller, finish
from tests.support.people import PASSWORD, send
from tests.support.tournaments import Hosted
from workers.assembly import sweeper_of

ROOT = Path(__file__).parents[2]
NOBODY_LISTENS = "http://127.0.0.1:9"
MARK = "wilhelmina"
"""In everything that the player who will be erased writes."""


@pytest.fixture
def settings(settings):
    return replace(settings, outgoing_hosts=AllowedHosts.parse(NOBODY_LISTENS))


@pytest.fixture
def wilhelmina(client):
    return Caller(client).register(MARK.title())


@pytest.fixture
def busy_store(service, client, work, ana, ben, wilhelmina):
    """Fills the store with every family that lasts. Wilhelmina has a part in each personal one."""
    sweeper = sweeper_of(service)
    sweeper.report()
    service.uptime.skip(now(), now())
    service.operators.appoint(wilhelmina.id)
    service.operators.suspend(wilhelmina.id, Caller(client).register().id, MARK)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(service.invitations, "invite_only", True)
        Caller(client).post("/guests", {"invitation": service.invitations.issue("", 1, 1).code}).ok()

    played = finish(ben.join(ana.create("tally", ["me", "open"], options={"moves": 64}, rated=True)), [ana, ben])
    cold = finish(ana.create("tally", ["me", "me"], options={"moves": 2}), [ana])
    service.log.cold.prepare()
    study = f"studies/{wilhelmina.at_table(played, 'studies').ok()['id']}"
    line = wilhelmina.at_table(played, f"{study}/lines", name=MARK, line={"at": 4}).ok()["made"]
    wilhelmina.at_table(played, f"{study}/comments", line=line, ply=0, text=MARK).ok()
    wilhelmina.post("/games/tally/chapters/marking/steps/2", {}).ok()
    service.retries.save(wilhelmina.id, Retry(played["id"], 4, "tally", 0, [], {}, 0.1, now()))
    hook = wilhelmina.post("/me/channels", {"kind": "webhook", "address": f"{NOBODY_LISTENS}/{MARK}"}).ok()
    recipient = service.channels.one(wilhelmina.id, hook["id"]).recipient
    service.outbox.set_status(recipient, service.outbox.status(recipient))
    clock = {"bank": 3600, "increment": 0, "cap": 3600}
    match = ben.join(wilhelmina.create("tally", ["me", "open"], clock=clock))
    wilhelmina.at_table(match, "messages", text=MARK).ok()
    wilhelmina.at_table(match, "comments", seq=1, text=MARK).ok()
    send(wilhelmina, "PUT", f"/matches/{match['id']}/messages/read", {"read": 1}).ok()
    send(wilhelmina, "PUT", f"/matches/{match['id']}/notes", {"text": MARK}).ok()
    send(wilhelmina, "PUT", f"/matches/{match['id']}/bookmark", {"seq": 1}).ok()

    event = Hosted(ana, [ben], start=False, work=lambda: work(["tournaments"]))
    event.do("entrants", name=f"{MARK} by roster", email=f"{MARK}@example.org")
    event.do("entrants", wilhelmina, invitation=event.get("invitations").ok()["items"][0]["invitation"])
    event.do("start")
    event.do("cases", wilhelmina, tables=["1.1"], text=MARK)
    event.rule("warn", entrant=2, reason=f"{MARK} was rude.")
    event.do("messages", wilhelmina, text=MARK)
    season = wilhelmina.post("/seasons", {"name": MARK}).ok()
    ana.post(f"/seasons/{ana.post('/seasons', {'name': 'Autumn'}).ok()['id']}/events", {"tournament": event.id}).ok()
    wilhelmina.post("/me/blocks", {"player": Caller(client).register().id}).ok()
    send(wilhelmina, "PATCH", "/me/notifications", {"kinds": ["ruling"]}).ok()
    service.store.hset(keys.ACCURACIES(wilhelmina.id), match["id"], "50")
    service.moderation.appoint(None, wilhelmina.id)
    Activity(service.store).follow(wilhelmina.id, now())
    reports = [{"kind": "season", "place": season["id"]}, {"kind": "name", "place": wilhelmina.id}]
    dismissed, _ = (ben.post("/reports", each | {"reason": MARK}).ok()["id"] for each in reports)
    wilhelmina.post("/moderation/actions", {"kind": "dismiss", "report": dismissed, "reason": MARK}).ok()
    send(Caller(client).register(), "DELETE", "/me", {"password": PASSWORD}).ok()
    ben.at_table(event.match(), "moves", prompt="p1s0", action={"type": "mark"})
    service.projector.project_changes()
    assert service.cold_mover.move(service.matches.latest(cold["id"]))
    ben.create("tally", ["me", "open"])  # so that one change is still to be projected
    return hook


def stored(service, *kinds):
    """The name and value of every key of these kinds."""
    store = service.store
    readers = {b"string": store.get, b"hash": store.hgetall, b"set": store.smembers, b"stream": store.xrange}
    readers |= {b"list": lambda name: store.lrange(name, 0, -1), b"zset": lambda name: set(store.zrange(name, 0, -1))}
    names = [name.decode() for name in store.scan_iter(keys.EVERY_KEY)]
    return {name: readers[store.type(name)](name) for name in names if family_of(name).kind in kinds}


def test_no_other_module_spells_out_a_key():
    sources = [
        each
        for package in ("app", "events", "projections", "referee", "workers")
        for each in (ROOT / package).rglob("*.py")
    ]
    assert [each.relative_to(ROOT).as_posix() for each in sources if '"orelog:' in each.read_text()] == [
        "events/keys.py"
    ]


def test_each_familys_own_keys_are_told_from_the_others():
    def example(family):
        parts = ["part"] * family.pattern.count("*")
        return family(*parts) if isinstance(family, keys.Key) else family("match", *parts)

    assert [family for family in FAMILIES if family_of(example(family)) is not family] == []
    assert (keys.LOG("match/orders1"), family_of("orelog:unheard-of")) == ("orelog:{p5}:log:match/orders1", None)


def test_a_backup_holds_every_primary_key_and_a_restore_makes_the_indexes_again(
    service, other_process, busy_store, tmp_path
):
    primary, indexes = stored(service, Kind.PRIMARY), stored(service, Kind.INDEX)
    assert {*map(family_of, primary | indexes)} == {
        each for each in FAMILIES if each.kind in (Kind.PRIMARY, Kind.INDEX)
    }
    service.backups.take(tmp_path / "backup")
    lasting = {name for name in primary if service.store.ttl(name) == -1}
    assert {each.name for each in backup.read(tmp_path / "backup") if isinstance(each, backup.Key)} == lasting
    service.store.flushall()
    other_process.restorer.restore(tmp_path / "backup")
    assert stored(service, Kind.INDEX) == indexes


def test_a_backup_keeps_a_key_that_it_does_not_know(service, ana, tmp_path):
    service.store.set("orelog:of-a-plug-in", "kept")
    service.backups.take(tmp_path / "backup")
    service.store.delete("orelog:of-a-plug-in")
    assert backup.Key("orelog:of-a-plug-in", "string", "kept") in backup.read(tmp_path / "backup")


def test_a_rebuild_makes_every_derived_key_again_and_touches_no_other(service, other_process, busy_store):
    assert {*map(family_of, stored(service, Kind.DERIVED))} == {each for each in FAMILIES if each.kind is Kind.DERIVED}
    service.projector.project_changes()
    derived, others = stored(service, Kind.DERIVED), stored(service, Kind.EVENTS, Kind.PRIMARY, Kind.INDEX)
    service.store.delete(*derived)
    assert not any(error for _, error in other_process.rebuilder.run())
    rebuilt = stored(service, Kind.DERIVED)
    # A card lists its players in no fixed order.
    assert {
        name: value for name, value in derived.items() if rebuilt[name] != value and family_of(name) is not keys.CARD
    } == {}
    assert (rebuilt.keys(), stored(service, Kind.EVENTS, Kind.PRIMARY, Kind.INDEX)) == (derived.keys(), others)


def test_erasure_leaves_nothing_of_the_player_in_any_personal_key(service, busy_store, wilhelmina):
    def families_with(*traces):
        everything = stored(service, *Kind)
        return {
            family_of(name)
            for name, value in everything.items()
            for each in traces
            if each in f"{name} {value}".lower()
        }

    personal = {each for each in FAMILIES if each.personal}
    assert families_with(MARK, wilhelmina.id, busy_store["id"]) >= personal
    send(wilhelmina, "DELETE", "/me", {"password": PASSWORD}).ok()
    assert families_with(MARK) == set()
    # A case's heading keeps the opaque id of whoever raised it, as a log would, and the record that of its moderator.
    assert families_with(wilhelmina.id, busy_store["id"]) & personal == {keys.CASE_FILE, keys.MODERATION_RECORD}
