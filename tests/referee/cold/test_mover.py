"""Which logs go to cold storage, and when."""

import os
import shutil
from contextlib import closing
from dataclasses import replace
from datetime import timedelta

import pytest
from click.testing import CliRunner
from freezegun import freeze_time

from app.cli import main
from app.cli.operating.all_cores import on_all_cores
from app.operations.health import monitor_of
from events import keys
from referee.backups.taking import backups_in, inspect
from referee.service import Service
from referee.support.settings import BadSettings, Settings
from tests.support.api import finish
from tests.support.cold import is_cold, move_all
from tests.support.tournaments import CLOCK
from workers.assembly import sweeper_of


@pytest.fixture
def settings(settings, tmp_path):
    return replace(settings, cold_url=str(tmp_path / "cold"), rate_limits=False)


@pytest.fixture
def pass_time(service, later, work):
    """Lets time pass, and then the sweeper and a real worker move what is due."""

    def pass_time(**span):
        later(**span)
        sweeper_of(service).start_cold_move()
        work()

    return pass_time


def played(caller, moves=2):
    return finish(caller.create("tally", ["me", "me"], options={"moves": moves}), [caller])


def test_a_finished_match_goes_after_a_week_and_an_idle_one_after_thirty_days(service, ana, pass_time):
    over, idle = played(ana), ana.create("tally", ["me", "me"])
    branch = ana.branch(over, 2).ok()
    seen = []
    for days in (6, 2, 21, 2):
        pass_time(days=days)
        seen.append([is_cold(service, each) for each in (over, idle, branch)])
    assert seen == [[False] * 3, [True, False, False], [True, False, False], [True] * 3]
    assert (service.cold_mover.has_work(), monitor_of(service).health().cold_logs) == (False, 3)


def test_what_a_clock_a_worker_or_a_tournament_may_need_stays(service, ana, ben, cy, host):
    event, duplicate = host([ana, ben]), host([ana, cy], format="duplicate", rounds=1)
    next(filter(None, duplicate.seated())).at_table(duplicate.match(), "resign").ok()
    duplicate.work()
    clocked, open_table = (
        ben.join(ana.create("tally", ["me", "open"], clock=CLOCK)),
        ana.create("tally", ["me", "open"]),
    )
    bots_turn = ana.create("tally", ["bot:random", "me"])
    event.seated()[0].at_table(event.match(), "resign").ok()  # the runner has yet to hear of it
    move_all(service)
    kept = [event, duplicate, event.match(), duplicate.match("1.1"), clocked, open_table, bots_turn]
    assert [each for each in kept if is_cold(service, each)] == []
    reported = event.match()
    event.work()
    event.work()
    move_all(service)
    assert is_cold(service, reported)


def test_the_oldest_go_first_when_memory_is_short_and_only_until_it_is_not(service, ana, pass_time, monkeypatch):
    older = played(ana)
    pass_time(hours=1)
    newer, idle = played(ana), ana.create("tally", ["me", "me"])
    monkeypatch.setattr("referee.cold.mover.BATCH", 1)
    monkeypatch.setattr(
        "referee.usage.capacity.Capacity._used_share", lambda _: 0.6 if is_cold(service, older) else 0.75
    )
    pass_time(hours=1)
    assert [is_cold(service, each) for each in (older, newer, idle)] == [True, False, False]


def test_a_store_that_is_quite_full_makes_its_own_room(service, ana):
    matches = [played(ana) for _ in range(3)]
    sweeper = sweeper_of(service)
    sweeper.sweep()
    limit = service.store.config_get("maxmemory")["maxmemory"]
    service.store.config_set("maxmemory", 1)
    try:
        sweeper.make_room()
    finally:
        service.store.config_set("maxmemory", limit)
    assert all(is_cold(service, each) for each in matches)


def test_a_damaged_log_stays_for_the_operator_and_holds_up_no_other(service, ana, caplog):
    damaged, sound = played(ana, 4), played(ana)
    sweeper_of(service).sweep()
    lines = list(service.log.lines(damaged["id"]))
    service.store.delete(keys.LOG(damaged["id"]))
    for seq, line in enumerate(lines, start=1):
        service.store.xadd(
            keys.LOG(damaged["id"]), {"e": line.replace(b'"salt":"', b'"salt":"0') if seq == 3 else line}, f"{seq}-0"
        )
    move_all(service)
    assert (is_cold(service, damaged), is_cold(service, sound)) == (False, True)
    assert "cannot be moved" in caplog.text


def test_a_copy_in_a_folder_is_synced_before_the_log_leaves(service, ana, monkeypatch):
    over, synced = played(ana), []
    monkeypatch.setattr(os, "fsync", lambda handle: synced.append((os.fstat(handle).st_ino, is_cold(service, over))))
    move_all(service)
    file = service.cold_store.folder / service.log.cold.pointer(over["id"]).name
    assert {(each.stat().st_ino, False) for each in (file, *file.parents[:4])} <= set(synced)


def test_a_cold_match_leaves_a_pointer_a_small_card_and_its_places_in_lists(service, ana, ben):
    over = finish(ben.join(ana.create("tally", ["me", "open"], options={"moves": 70})), [ana, ben])
    move_all(service)
    lasting = [name for name in service.store.keys(f"*{over['id']}*") if service.store.ttl(name) == -1]
    assert lasting == [keys.CARD(over["id"]).encode()]
    assert service.store.strlen(lasting[0]) < 200


def test_a_decayed_copy_in_the_backups_is_replaced_within_a_month(service, ana, tmp_path):
    played(ana)
    move_all(service)
    with freeze_time() as time:
        service.backups.add_to(tmp_path / "backups", keep=1)
        next((tmp_path / "backups").glob("cold/logs/*/*")).write_bytes(b"decayed")
        for _ in range(30):
            time.tick(timedelta(days=1))
            latest, _ = service.backups.add_to(tmp_path / "backups", keep=1)
    assert inspect(latest).damaged == {}


def test_with_an_outside_store_and_no_url_nothing_moves_and_doctor_says_so(service, ana, tmp_path):
    over = played(ana)
    sweeper_of(service).sweep()
    unset = replace(service.cold_mover, settings=replace(service.settings, cold_url=None, cold_after=timedelta()))
    unset.make_room()
    assert (unset.has_work(), is_cold(service, over)) == (False, False)
    where = {"ORELOG_STORE_URL": service.settings.store_url, "ORELOG_DATA": str(tmp_path)}
    assert "ORELOG_COLD_URL is not set, so no log is moved" in CliRunner().invoke(main, ["doctor"], env=where).output
    move_all(service)
    assert "ORELOG_COLD_URL does not name it" in CliRunner().invoke(main, ["doctor"], env=where).output


def test_a_rebuild_on_several_cores_gives_the_same_lists_and_ratings(service, ana, ben, monkeypatch, tmp_path):
    for _ in range(3):
        finish(ben.join(ana.create("tally", ["me", "open"], options={"moves": 6}, rated=True)), [ana, ben])
    move_all(service)
    ana.create("tally", ["me", "me"])
    sweeper_of(service).sweep()
    shown = ana.get("/me/matches").ok(), ana.get("/games/tally/ratings").ok()
    service.store.delete(*service.store.keys(keys.LIST.glob))
    monkeypatch.setattr("referee.maintenance.rebuilder.AT_ONCE", 1)
    monkeypatch.setattr(os, "cpu_count", lambda: 2)
    monkeypatch.setattr(type(service.rebuilder), "rebuild_each", None)  # so only other processes can do it
    outcomes = dict(service.rebuilder.run(lambda batches: on_all_cores(service, batches)))
    assert list(outcomes.values()) == [None] * 4
    assert (ana.get("/me/matches").ok(), ana.get("/games/tally/ratings").ok()) == shown


@pytest.mark.parametrize(
    ("variables", "place"),
    [
        ({}, "/data/cold"),
        ({"ORELOG_STORE_URL": "redis://127.0.0.1"}, None),
        ({"ORELOG_COLD_URL": "/mnt/old logs"}, "/mnt/old logs"),
        ({"ORELOG_COLD_URL": "file:///mnt/old%20logs"}, "/mnt/old logs"),
        ({"ORELOG_COLD_URL": "s3://club/orelog", "ORELOG_STORE_URL": "redis://127.0.0.1"}, "s3://club/orelog"),
    ],
)
def test_the_cold_store_is_in_the_data_folder_unless_either_store_is_named(monkeypatch, variables, place):
    monkeypatch.setattr(os, "environ", {"ORELOG_DATA": "/data", "ORELOG_COLD_AFTER": "1209600"} | variables)
    settings = Settings.from_environment()
    assert (settings.cold_url, settings.cold_after) == (place, timedelta(days=14))


@pytest.mark.parametrize("url", ["gs://club", "s3://key:secret@club", "https://example.org/club", "s3://", "s3:/club"])
def test_a_cold_url_of_another_kind_is_refused_without_being_quoted(monkeypatch, url):
    monkeypatch.setenv("ORELOG_COLD_URL", url)
    with pytest.raises(BadSettings, match="must be a folder or s3://") as refusal:
        Settings.from_environment()
    assert "secret" not in str(refusal.value)


def test_a_journal_that_goes_cold_during_a_backup_is_in_it(
    service, other_process, host, ana, ben, tmp_path, monkeypatch
):
    event = host([ana, ben], rounds=1)
    ana.at_table(event.match(), "moves", prompt="p1s0", action={"type": "mark"})
    event.concede()
    match = service.matches.latest(event.match()["id"])
    notes, pointers = service.journal.of(match, ana.id), service.log.cold.all_pointers

    def and_then_move():
        yield from pointers()
        move_all(other_process)

    with monkeypatch.context() as patch:
        patch.setattr(service.log.cold, "all_pointers", and_then_move)
        service.backups.take(tmp_path / "backup")
    assert is_cold(service, match) and service.journal.of(match, ana.id) == notes != []
    service.store.flushall()
    service.restorer.restore(tmp_path / "backup")
    assert service.journal.of(match, ana.id) == notes


def test_one_unreadable_object_closes_the_store_to_no_other(service, ana, tmp_path):
    matches = [played(ana) for _ in range(3)]
    move_all(service)
    file = service.cold_store.folder / service.log.cold.pointer(matches[0]["id"]).name
    file.unlink()
    file.symlink_to(file)
    assert "is unreadable" in ana.get(f"/matches/{matches[0]['id']}").refused(500)
    assert list(service.backups.take(tmp_path / "backup").damaged) == [matches[0]["id"]]


def test_a_folder_that_hangs_is_given_up_on(service, ana, monkeypatch):
    over = played(ana)
    move_all(service)
    file = service.cold_store.folder / service.log.cold.pointer(over["id"]).name
    file.unlink()
    os.mkfifo(file)
    monkeypatch.setattr("events.cold.objects.READ_SECONDS", 0.1)
    try:
        assert "not answering" in ana.get(f"/matches/{over['id']}").refused(503)
    finally:
        os.close(os.open(file, os.O_RDWR))  # which lets the waiting thread go


def test_an_outdated_copy_of_the_cold_store_is_not_written_to(service, ana, tmp_path):
    played(ana)
    move_all(service)
    shutil.copytree(service.cold_store.folder, tmp_path / "new")
    with closing(Service(replace(service.settings, cold_url=str(tmp_path / "new")))) as moved:
        second = played(ana)
        move_all(moved)
    third = played(ana)
    move_all(service)
    assert (is_cold(service, second), is_cold(service, third)) == (True, False)
    assert f"moved last, to {tmp_path / 'new'}" in service.cold_mover.trouble()


def test_a_lost_cold_store_is_named_and_put_back_while_serving(service, ana, tmp_path):
    over = played(ana)
    move_all(service)
    path, _ = service.backups.add_to(tmp_path / "backups", keep=1)
    shutil.rmtree(service.cold_store.folder)
    where = {"ORELOG_STORE_URL": service.settings.store_url, "ORELOG_COLD_URL": service.settings.cold_url}
    doctor = CliRunner().invoke(main, ["doctor"], env=where | {"ORELOG_DATA": str(tmp_path)})
    assert (doctor.exit_code, "There is no such folder. Check ORELOG_COLD_URL" in doctor.output) == (1, True)
    mended = CliRunner().invoke(main, ["restore", "--cold-only", str(path)], env=where)
    assert (mended.exit_code, mended.output.startswith("Put back 1 log"), ana.see(over)) == (0, True, over)


def test_backups_that_lack_a_log_are_named_so_and_push_out_no_sound_one(service, ana, tmp_path, later):
    def back_up():
        later(hours=1)
        return service.backups.add_to(tmp_path / "backups", keep=2)[0]

    over, sound = played(ana), [back_up(), back_up()]
    move_all(service)
    file = service.cold_store.folder / service.log.cold.pointer(over["id"]).name
    aside = file.rename(tmp_path / "aside")
    lacking = [back_up(), back_up()]
    aside.rename(file)
    sound.append(back_up())
    assert all(each.name.endswith(".damaged.backup.gz") for each in lacking)
    assert backups_in(tmp_path / "backups") == [sound[1], *lacking, sound[2]]
