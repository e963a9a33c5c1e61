"""Backing up, and what a restore does to matches, people and dice."""

import gzip
import json
from datetime import timedelta

import pytest
from msgspec import convert

from events import keys
from events.event import NewerFormat
from events.files import backup, export
from events.files.archive import Archive
from events.files.export import Unreadable, Unsound
from events.signing import Signed
from projections.match.events import Restored, payload_of
from referee.audit.matches import audit, check_receipt
from referee.audit.tournaments import audit_archive
from referee.backups.taking import backups_in, inspect
from referee.maintenance.rebuilder import Rebuilder
from referee.players import erasure_list
from referee.support import store_state
from referee.support.errors import Busy, NotNow
from referee.support.wall_clock import now
from tests.support.api import Caller, finish
from tests.support.people import PASSWORD, Browser, all_stored, guest, send, sign_in
from tests.support.tournaments import Hosted

HOUR = {"bank": 3600, "increment": 0, "cap": 3600}


@pytest.fixture
def file(tmp_path):
    return tmp_path / "backup.gz"


@pytest.fixture(autouse=True)
def nobody_erased(settings):
    (settings.backups / erasure_list.NAME).unlink(missing_ok=True)


@pytest.fixture
def restore(service, other_process, file):
    def restore():
        service.store.flushall()
        outcome = other_process.restorer.restore(file)
        assert outcome.failures == {}
        return outcome

    return restore


def rolls(caller, match, count):
    """Plays on, and returns the dice."""
    seqs = [caller.move(match).ok()["seq"] for _ in range(count)]
    return [caller.events(match)[seq - 1]["facts"][0]["roll"] for seq in seqs]


def lasting(service):
    """Every key that does not expire, but for the sweeper's marks."""
    store, passing = service.store, (b":changed", b":due", b"heartbeat", b"outages", b"operations:backup")
    readers = {b"hash": store.hgetall, b"set": store.smembers, b"string": store.get}
    readers |= {b"stream": store.xrange, b"zset": lambda key: store.zrange(key, 0, -1, withscores=True)}
    names = [key for key in store.keys("orelog:*") if store.ttl(key) == -1 and not key.endswith(passing)]
    return {key: readers[store.type(key)](key) for key in names if b":card:" not in key and b":snapshots:" not in key}


def test_a_round_trip_brings_back_every_key_and_everybody_is_still_signed_in(service, client, ana, ben, file, restore):
    visitor, browser = guest(client, name="Gus"), Browser(client).sign_in("Ana")
    match = ben.at_table(ana.create("tally", ["me", "player:Ben"], options={"moves": 2}, rated=True), "join").ok()
    ben.at_table(match, "messages", text="Glück auf ⛏").ok()
    finish(match, [ana, ben])
    visitor.at_table(match, "comments", seq=2, text="Hm.").ok()
    service.operators.appoint(ana.id)
    service.operators.suspend(ana.id, visitor.id, "Spam.")
    service.invitations.issue("The club", 5, 5)
    service.projector.project_changes()
    before, exported, keys = lasting(service), ana.export(match), ana.get("/keys").ok()

    contents = service.backups.take(file)
    assert (contents.matches, contents.players, contents.damaged, file.stat().st_mode & 0o777) == (1, 3, {}, 0o600)
    assert restore().running == 0
    assert (service.backups.latest().sound_at, lasting(service)) == (contents.taken, before)
    assert (ana.export(match), ana.get("/keys").ok(), browser.me["name"]) == (exported, keys, "Ana")
    assert (sign_in(client, "Ben").ok()["id"], "Spam." in visitor.get("/me").refused(403)) == (ben.id, True)


def test_a_rollback_is_visible_costs_no_time_and_brings_back_no_prompt_or_die(
    service, client, ana, later, file, restore
):
    match = ana.create("tally", ["me", "me"], options={"moves": 40}, clock=HOUR, seed="known")
    later(seconds=600, workers=False)
    service.backups.take(file)
    old_prompts = [ana.prompt(match)]
    receipt = ana.move(match).ok()
    old_prompts += receipt["prompts"]
    lost = [ana.events(match)[-1]["facts"][0]["roll"], *rolls(ana, match, 11)]
    later(days=2, workers=False)

    assert restore().running == 1
    later(seconds=1)
    assert [each["type"] for each in ana.events(match)] == ["opened", "started", "credited", "restored"]
    assert "restored from a backup of 28 March 2031, 12:10 UTC" in ana.events(match)[-1]["text"]
    assert [each["left"] for each in ana.see(match)["clocks"]] == [3000, 3600]
    entropy = service.matches.latest(match["id"]).entropy[-1]
    page = Browser(client).sign_in("Ana").get
    told = page(f"/matches/{match['id']}").text
    assert 'id="restored"' in told
    assert entropy not in told + page(f"/matches/{match['id']}/audit").text + str((ana.events(match), ana.see(match)))

    for prompt in old_prompts:
        ana.move(match, prompt=prompt).refused(409)
    assert rolls(ana, match, 12) != lost
    assert ana.prompt(match)["id"] != f"p{ana.see(match)['seq']}s0"
    assert 'id="restored"' not in page(f"/matches/{match['id']}").text
    finish(match, [ana])
    log = export.read(ana.export(match))
    assert audit(log).unconfirmed is None
    with pytest.raises(Unsound, match="rewritten"):
        check_receipt(log, convert(receipt["receipt"], Signed))


@pytest.mark.parametrize("seen", ["3", "7"])
def test_a_stream_that_resumes_from_a_lost_event_hears_of_the_restore(service, client, ana, file, restore, seen):
    match = ana.create("tally", ["me", "me"])
    service.backups.take(file)
    rolls(ana, match, 5)
    restore()
    with client.get(f"/api/v1/matches/{match['id']}/stream", headers={"Last-Event-ID": seen}) as stream:
        chunks = stream.iter_encoded()
        assert b'"type":"restored"' in next(chunks) + next(chunks)


def test_open_matches_and_standing_orders_go_on(service, ana, ben, work, file, restore, audited):
    unfilled, ordered = ana.create("tally", ["me", "open"]), ana.create("planet-xs", ["me", "me"])
    orders = ana.at_table(ordered, "seats/0/orders", preset="key_moments").ok()
    service.backups.take(file)
    assert restore().running == 2
    assert ana.get(f"/matches/{ordered['id']}/seats/0/orders").ok() == orders
    ben.post(f"/matches/{unfilled['id']}/join", {"invite": unfilled["invite"], "entropy": "mine"}).ok()
    ana.move(unfilled).ok()
    assert len(audited(unfilled, ana).entropy) == 2


def test_a_tournament_records_it_keeps_its_deal_shared_and_deals_a_lost_round_anew(
    service, ana, ben, cy, later, file, restore
):
    event = Hosted(ana, [ben, cy], work=lambda: later(seconds=3), format="duplicate", rounds=2, opponents=["random"])

    def play_round(number):
        matches = [event.match(f"{number}.{table}") for table in (1, 2)]
        for table, match in enumerate(matches, start=1):
            finish(match, [event.seated(f"{number}.{table}")[0]], event.work)
        event.work()
        event.work()
        return [service.matches.latest(each["id"]) for each in matches]

    service.backups.take(file)
    first_deal, second_deal = play_round(1)[0].dice_key, play_round(2)[0].dice_key
    restore()
    assert "restored from a backup" in event.log()[-1]["text"]
    one, two = play_round(1)
    assert one.dice_key == two.dice_key != first_deal
    assert play_round(2)[0].dice_key != second_deal
    assert audit_archive(Archive(event.archive())).unconfirmed == []


def test_the_time_that_a_restore_lost_does_not_count_against_an_appeal(service, ana, ben, cy, later, file, restore):
    event = Hosted(ana, [ben, cy], work=lambda: later(seconds=3), appeal_hours=2, rounds=1)
    event.concede()
    event.work()
    ruling = event.rule("warn", table="1.1", entrant=1)
    service.backups.take(file)
    later(days=1, workers=False)
    restore()
    later(hours=1)
    assert event.see()["status"] == "finished"
    ben.post(f"{event.path}/rulings/{ruling}/appeal", {"reason": "Unfair."}).ok()


def test_a_ruling_given_during_a_backup_is_in_both_logs_or_in_neither(
    service, ana, ben, cy, work, file, restore, monkeypatch
):
    event, lengths = Hosted(ana, [ben, cy], work=work), service.log.lengths

    def overtaken(streams):
        monkeypatch.setattr(service.log, "lengths", lengths)
        event.rule("warn", table="1.1", entrant=1)
        return lengths(streams)

    monkeypatch.setattr(service.log, "lengths", overtaken)
    service.backups.take(file)
    restore()
    assert len(service.matches.latest(event.match()["id"]).directives) == len(event.see()["rulings"]) == 1


def test_a_store_with_data_is_not_overwritten_but_an_unfinished_restore_is(service, client, ana, file, monkeypatch):
    match = ana.create("tally", ["me", "me"])
    service.backups.take(file)
    with pytest.raises(NotNow, match="already holds"):
        service.restorer.restore(file)
    service.store.flushall()
    monkeypatch.setattr(Rebuilder, "run", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        service.restorer.restore(file)
    monkeypatch.undo()
    with pytest.raises(Busy):
        store_state.check_usable(service.store)
    assert client.get("/readyz").status_code == 503
    service.restorer.restore(file)
    events = map(export.decode, service.log.lines(match["id"]))
    assert sum(isinstance(payload_of(each), Restored) for each in events) == 1
    assert client.get("/readyz").status_code == 200


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: data[:-9], "cut short"),
        (lambda data: data[:-6] + bytes([data[-6] ^ 1]) + data[-5:], "damaged"),
        (lambda data: b"", "not an Orelog backup"),
        (lambda data: gzip.decompress(data), "not an Orelog backup"),
        (lambda data: gzip.compress(gzip.decompress(data).rsplit(b"\n", 2)[0] + b"\n"), "cut short"),
        (lambda data: gzip.compress(gzip.decompress(data).replace(b'"v":2', b'"v":3', 1)), "format 3"),
    ],
)
def test_a_spoilt_file_is_refused_with_the_cause(service, ana, file, spoil, cause):
    ana.create()
    service.backups.take(file)
    file.write_bytes(spoil(file.read_bytes()))
    with pytest.raises((Unreadable, NewerFormat), match=cause):
        inspect(file)


def test_only_a_sound_backup_pushes_out_an_old_one(service, ana, later, tmp_path):
    match, own = ana.create("tally", ["me", "me"]), tmp_path / "before the upgrade.gz"
    own.write_text("The operator's.")
    taken = []
    for _ in range(3):
        later(days=1, workers=False)
        taken.append(service.backups.add_to(tmp_path, keep=2)[0])
    assert (backups_in(tmp_path), own.exists(), service.backups.latest().sound_at) == (taken[1:], True, now())

    service.store.xadd(keys.LOG(match["id"]), {"e": json.dumps({"seq": 3}) + "\n"}, "3-0")
    later(days=1, workers=False)
    path, contents = service.backups.add_to(tmp_path, keep=2)
    assert (contents.damaged, backups_in(tmp_path)) == ({match["id"]: "event 3 cannot be read"}, [*taken[1:], path])
    assert service.backups.latest().sound_at == now() - timedelta(days=1)
    assert backup.header_of(path).taken == now()


def test_a_backup_taken_while_the_service_was_stopped_credits_that_time_too(service, ana, later, file, restore):
    match = ana.create("tally", ["me", "me"], clock=HOUR)
    service.uptime.beat(now())
    later(days=3, workers=False)
    service.backups.take(file)
    later(hours=1, workers=False)
    restore()
    assert [each["left"] for each in ana.see(match)["clocks"]] == [3600, 3600]


def test_a_half_restored_store_signs_nobody_up_and_makes_no_keys(service, client):
    service.store.set(keys.RESTORING(), "")
    assert "being restored" in Caller(client).post("/guests", {}).refused(503)
    assert (client.get("/").status_code, service.store.exists(keys.PRIVATE_KEYS())) == (503, 0)


@pytest.mark.parametrize("list_is_kept", [True, False])
def test_a_restore_erases_again_whoever_has_been_deleted_since(service, client, ana, ben, file, restore, list_is_kept):
    match = ben.join(ana.create("tally", ["me", "open"]))
    ana.at_table(match, "messages", text="My address is 1 Mine Row.").ok()
    service.backups.take(file)
    send(ana, "DELETE", "/me", {"password": PASSWORD}).ok()
    if not list_is_kept:
        (service.settings.backups / erasure_list.NAME).unlink()
        assert (restore().erased, ana.get("/me").status) == (None, 200)
        return
    assert (restore().erased, ana.get("/me").status, sign_in(client, "Ana").status) == (1, 401, 403)
    assert (b"Mine Row" in all_stored(service), ben.see(match)["status"]) == (False, "finished")
