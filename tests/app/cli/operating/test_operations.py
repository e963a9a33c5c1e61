"""The operator's commands."""

import os
import re
import time
from dataclasses import replace
from datetime import timedelta

import pytest
from click.testing import CliRunner
from freezegun import freeze_time

from app.cli import main
from app.cli.serving.backup_schedule import BackupSchedule
from events import keys
from events.files.archive import Archive
from games.kit.catalogue import installed
from referee.audit.tournaments import audit_archive
from referee.backups.taking import backups_in, inspect
from referee.support.wall_clock import now
from tests.support.api import Caller, eventually, finish
from tests.support.faults.load import Load
from tests.support.people import holding, sign_in
from tests.support.server import Server, orelog
from tests.support.tournaments import Hosted


@pytest.fixture
def run(settings, service, monkeypatch):
    """In this process, on the tests' store."""
    monkeypatch.setenv("ORELOG_STORE_URL", settings.store_url)
    monkeypatch.setenv("ORELOG_DATA", str(settings.data))

    def run(*arguments):
        result = CliRunner().invoke(main, [*map(str, arguments)], catch_exceptions=False)
        return result.exit_code, result.output

    return run


def test_a_backup_taken_under_load_is_restored_and_played_on(tmp_path):
    data = tmp_path / "data"
    with Server(data) as server:
        ana = Caller(server.url).register("Ana")
        match, keys = ana.create(options={"fleet": [1, 0, 0]}), ana.get("/keys").ok()
        with Load([server.url], players=3, pause=0.01):
            taken = orelog("backup", "--data", data)
        (file,) = backups_in(data / "backups")
        assert (taken.returncode, taken.stdout.startswith(f"Wrote {file}, with ")) == (0, True)
        late = ana.create()
        assert "in use" in orelog("restore", file, "--data", data, "--replace").stderr
    assert "already holds" in orelog("restore", file, "--data", data).stderr
    restored = orelog("restore", file, "--data", data, "--replace")
    assert (restored.returncode, len(list(data.glob("store.before-*/appendonlydir")))) == (0, 1), restored.stderr
    with Server(data, server.port):
        assert (ana.get("/keys").ok(), sign_in(server.url, "Ana").ok()["id"]) == (keys, ana.id)
        ana.get(f"/matches/{late['id']}").refused(404)
        assert "restored" in [each["type"] for each in ana.events(match)]
        finish(match, [ana])
        doctor = orelog("doctor", "--audit", "--data", data)
        assert (doctor.returncode, "found nothing wrong" in doctor.stdout) == (0, True), doctor.stdout


def test_the_schedule_goes_by_the_latest_files_age(settings, ana, tmp_path):
    settings = replace(settings, backup_folder=tmp_path / "backups", backup_hours=6, backups_kept=1)

    def after(hours):
        for each in (settings.backups, *backups_in(settings.backups)):
            os.utime(each, (time.time() - 3600 * hours,) * 2)
        schedule = BackupSchedule(settings)
        schedule.tick()
        eventually(lambda: not schedule.is_busy)
        return backups_in(settings.backups)

    settings.backups.mkdir()
    assert after(5) == []
    first = after(7)
    assert (inspect(first[0]).players, after(5)) == (1, first)
    assert len(second := after(7)) == 1 and second != first


def test_the_doctor_names_each_thing_that_is_wrong(service, ana, run):
    damaged, forgotten, sound = (ana.create("tally", ["bot:random", "me"]) for _ in range(3))
    first, second = service.log.lines(damaged["id"])
    service.store.delete(keys.LOG(damaged["id"]))
    for seq, line in enumerate([first.replace(b'"moves":200', b'"moves":201'), second], start=1):
        service.store.xadd(keys.LOG(damaged["id"]), {"e": line}, f"{seq}-0")
    service.store.zrem(keys.DUE(forgotten["id"]), forgotten["id"])
    code, said = run("doctor")
    assert code == 1
    assert f"The log {damaged['id']} is damaged: event 1 does not have the hash" in said
    assert f"Match {forgotten['id']} has work that no worker will be given" in said
    assert "appendonly no, not yes" in said and "No sweeper" in said and "No worker serves the queue bots" in said
    assert sound["id"] not in said


def test_the_first_operator_gets_an_account_and_a_taken_name_needs_a_second_word(client, ana, run):
    password = re.search(r"The password is (\S+)", run("operator", "add", "Root")[1])[1]
    assert holding(client, sign_in(client, "Root", password)).get("/operator/status").status == 200
    assert (run("operator", "add", "Ana")[0], ana.get("/operator/status").status) == (1, 403)
    assert (run("operator", "add", "Ana", "--existing")[0], ana.get("/operator/status").status) == (0, 200)
    assert run("operator", "list")[1] == "Ana\nRoot\n"
    assert (run("operator", "remove", "Ana")[0], ana.get("/operator/status").status) == (0, 403)


def test_the_doctor_notices_work_that_is_never_done_and_backups_that_are_never_taken(service, ana, ben, run):
    match, event = ana.create("tally", ["bot:random", "me"]), Hosted(ana, [ana, ben])
    service.backups.expect()
    assert "no sound backup" not in (said := run("doctor")[1]) and match["id"] not in said and event.id not in said
    with freeze_time(now() + timedelta(days=3)):
        said = run("doctor")[1]
    assert f"Match {match['id']} has waited 3 days for the queue bots" in said
    assert f"Match {match['id']} is missing from the lists" in said
    assert f"Tournament {event.id} is stuck" in said and "no sound backup for 3 days" in said


def test_the_demo_is_really_played_and_can_be_found_and_verified(service, stranger, run):
    assert run("demo")[0] == 0
    public = stranger.get("/matches?limit=200").ok()["items"]
    assert {each["game"] for each in public} == {each.id for each in installed().values() if each.coach}
    assert {each["status"] for each in public} == {"finished"}
    (season,) = stranger.get("/seasons").ok()["items"]
    season = stranger.get(f"/seasons/{season['id']}").ok()
    assert (season["final"], len(season["events"]), len(season["table"])) == (True, 2, 12)
    assert "up" in {row["move"] for row in season["table"]} and len(service.reports.all()) == 1
    findings = audit_archive(Archive(stranger.get(f"/tournaments/{season['events'][0]['id']}/archive").body))
    assert (findings.tournament.status, findings.unconfirmed, len(findings.tournament.tables)) == ("closed", [], 12)


def test_a_name_that_nobody_has_is_refused(ana, run):
    assert "No account has the name 'Zed'" in run("operator", "add", "Zed", "--existing")[1]
    assert "No operator has the name 'Ana'" in run("operator", "remove", "Ana")[1]


def test_a_match_is_exported_and_imported_again(ana, run, tmp_path):
    match = finish(ana.create("tally", ["me", "me"], options={"moves": 2}), [ana])
    assert run("export", match["id"], "--output", tmp_path / "match.jsonl") == (0, "")
    assert (tmp_path / "match.jsonl").read_bytes() == ana.export(match)
    imported = re.match(r"Imported as (\w+)\. Review it at", run("import", tmp_path / "match.jsonl")[1])[1]
    assert ana.see({"id": imported})["result"] == match["result"]


def test_a_tournament_is_exported(ana, ben, work, run, tmp_path):
    event = Hosted(ana, [ben], bots=["random"], work=work, rounds=1)
    event.rule("set_result", table="1.1", ranks=[1, 2])
    assert run("export", event.id, "--output", tmp_path / "event.zip") == (0, "")
    assert audit_archive(Archive((tmp_path / "event.zip").read_bytes())).tournament.id == event.id


def test_an_invitation_is_printed_as_a_link(service, run):
    code, said = run("invite", "--label", "The club", "--uses", 3)
    assert (code, said.startswith(service.settings.public_url)) == (0, True)
    assert [(each.label, each.uses) for each in service.invitations.all()] == [("The club", 3)]


def test_a_backup_overwrites_no_file_and_can_be_checked(ana, run, tmp_path):
    assert run("backup", "--output", tmp_path / "kept")[0] == 0
    assert "exists already" in run("backup", "--output", tmp_path / "kept")[1]
    code, said = run("backup", "--check", tmp_path / "kept")
    assert (code, "1 player" in said) == (0, True), said
    assert "--replace is for a data folder" in run("restore", tmp_path / "kept", "--replace")[1]
