"""What each release stored and offered. The fixtures are never made again: change the code until they pass."""

import gzip
import hashlib
import json
import re
from dataclasses import replace
from datetime import timedelta
from pathlib import Path

import pytest
from freezegun import freeze_time
from msgspec import to_builtins
from rq import Queue
from rq.serializers import JSONSerializer

from app.presenters.boards import drawn
from app.presenters.options import terms
from events import keys
from events.files import export
from events.files.archive import Archive
from games.space_mines import SpaceMines, combat
from projections.match.fold import fold
from projections.views import seat_view
from projections.views.seat_view import Viewer
from referee.audit.matches import audit
from referee.audit.tournaments import audit_archive
from referee.backups.taking import inspect
from referee.notices.notice import Notice
from referee.notices.outbox import Recipient
from referee.support import sandbox
from referee.support.hosts import AllowedHosts
from referee.support.wall_clock import now
from tests.frozen import surface
from tests.support.api import Caller, finish
from tests.support.checkers.fuzzing import unsandboxed
from tests.support.cold import move_all
from tests.support.people import sign_in
from tests.support.tournaments import Hosted

SUMS = {
    1: "aa5fafb58ea31e2f0e19af7e8b40d949fff58bbbf7f31638f298ce8c8884f28e",
    2: "af6388de654601be123c4a8174eed56cee48dc631a8527c70638596faad5dbf4",
}
"""The digest of each version's list of checksums."""
UNCONFIRMED = {}
"""What today's audit says of an export that it no longer simply calls sound. When a game's new revision decides an
event otherwise, write the first such event here, as `(1, "mina-finished"): "unconfirmed at 12"`. An export that is
called unsound fails whatever stands here."""
SOUND = "sound"


class Frozen:
    """The fixtures of one format version."""

    def __init__(self, version):
        self.version, self.folder = version, Path(__file__).with_name(f"v{version}")
        self.expected = json.loads(self.unpacked("expected.json"))
        self.backup = self.folder / "backup.gz"

    def __str__(self):
        return self.folder.name

    def unpacked(self, name):
        return gzip.decompress((self.folder / f"{name}.gz").read_bytes())

    def export(self, name):
        return export.read(self.unpacked(f"{name}.jsonl"))


VERSIONS = [Frozen(version) for version in SUMS]
FIRST = VERSIONS[0]
EXPORTS = [(frozen, name) for frozen in VERSIONS for name in frozen.expected["exports"]]
each_version = pytest.mark.parametrize("frozen", VERSIONS, ids=str)


def verdict(log):
    unconfirmed = audit(log).unconfirmed
    return re.sub(r"(?s)Event (\d+) was played under revision 1\..*", r"unconfirmed at \1", unconfirmed or SOUND)


def lost(was, now, place=""):
    """Where what was frozen is no longer so. New fields are welcome, and a preset may be described anew.

    A case lapses later after a restore, which gives back the time since the backup.
    """
    if re.search(r"(\.presets\[\d+]\.description|\.lapses_at)$", place) and isinstance(now, str):
        return []
    if isinstance(was, dict) and isinstance(now, dict):
        return [each for key in was for each in lost(was[key], now.get(key, ...), f"{place}.{key}")]
    if isinstance(was, list) and isinstance(now, list) and len(was) == len(now):
        return [each for n, pair in enumerate(zip(was, now, strict=True)) for each in lost(*pair, f"{place}[{n}]")]
    return [] if was == now else [f"{place} was {was!r}, and is {now!r}"]


def plain(value):
    return json.loads(json.dumps(to_builtins(value)))


def play_on(match, callers, work, events=8):
    goal = callers[0].see(match)["seq"] + events
    for _ in range(events):
        for caller in (each for each in callers if each.prompt(match)):
            caller.move(match).ok()
        work(["referee", "bots"])
        if (seen := callers[0].see(match))["seq"] >= goal or seen["status"] == "finished":
            return
    raise AssertionError(f"match {match['id']} does not go on")


@pytest.fixture
def settings(settings):
    return replace(settings, outgoing_hosts=AllowedHosts.parse("http://127.0.0.1:9"))


@each_version
def test_the_fixtures_are_those_that_were_released(frozen):
    listed = (frozen.folder / "SHA256SUMS").read_text()
    found = {each.name: hashlib.sha256(each.read_bytes()).hexdigest() for each in frozen.folder.iterdir()}
    assert found == {name: digest for digest, name in map(str.split, listed.splitlines())} | {
        "SHA256SUMS": SUMS[frozen.version]
    }


@pytest.mark.parametrize(("frozen", "name"), EXPORTS, ids=str)
def test_an_export_verifies_and_shows_each_seat_the_same_boards(frozen, name):
    log, was = frozen.export(name), frozen.expected["exports"][name]
    last = fold(None, log.lines)
    assert verdict(log) == UNCONFIRMED.get((frozen.version, name), SOUND)
    assert lost(was["result"], plain(last.result)) == []
    assert "Components: the host's own" not in terms(last)
    assert seat_view.entries(last, log.lines, Viewer(sight=None))[-1].text
    for seq, views in was["views"].items():
        match = fold(None, log.lines[: int(seq)])
        sights = {eyes: {"all": None, "none": []}.get(eyes, eyes.isdigit() and [int(eyes)]) for eyes in views}
        assert (
            lost(views, {eyes: plain(seat_view.view(match, Viewer(sight=sight))) for eyes, sight in sights.items()})
            == []
        )


@pytest.mark.parametrize(("frozen", "name"), [each for each in EXPORTS if each[1].endswith("mid-fight")], ids=str)
def test_an_export_is_imported_drawn_and_played_on_from_mid_fight(frozen, service, ana, work, monkeypatch, name):
    monkeypatch.setattr(sandbox, "in_process", unsandboxed)
    match = service.exports.import_file(frozen.unpacked(f"{name}.jsonl"), drawn)
    assert ana.server.get(f"/matches/{match.id}/review?at={match.changed_at}").status_code == 200
    play_on(ana.branch({"id": match.id}, match.changed_at).ok(), [ana], work)


@each_version
def test_the_archive_verifies(frozen):
    findings = audit_archive(Archive((frozen.folder / "tournament.zip").read_bytes()))
    assert (findings.tournament.id, len(findings.tournament.rulings)) == (frozen.expected["tournaments"]["finished"], 2)
    assert findings.unconfirmed == []
    for other in frozen.folder.glob("*-tournament.zip"):
        assert audit_archive(Archive(other.read_bytes())).unconfirmed == []


@each_version
def test_the_backup_restores_with_its_people_and_its_matches_play_on(frozen, service, client, work):
    def holder(token):
        caller = Caller(client)
        caller.token = token
        return caller

    was = frozen.expected["backup"]
    assert (inspect(frozen.backup).damaged, service.restorer.restore(frozen.backup).failures) == ({}, {})
    for token, path, answer in was["answers"]:
        assert lost(answer, holder(token).get(path).ok(), path) == []
    people = {name: holder(token) for name, token in was["tokens"].items()}
    assert sign_in(client, "Ana", was["password"]).ok()["id"] == people["Ana"].get("/me").ok()["id"]
    assert "Spam." in people.pop("Pest").get("/me").refused(403)
    for match_id, views in was["running"].items():
        assert lost(views, {name: each.see({"id": match_id})["view"] for name, each in people.items()}) == []
    for match_id in was["running"]:
        play_on({"id": match_id}, list(people.values()), work)

    path = f"/tournaments/{frozen.expected['tournaments']['running']}"
    finish({"id": people["Ana"].get(path).ok()["rounds"][0]["tables"][0]["matches"][0]}, list(people.values()))
    service.runner.advance(frozen.expected["tournaments"]["running"])
    assert people["Ana"].get(path).ok()["status"] == "finished"


def test_version_1s_finished_logs_go_cold_by_themselves_and_give_the_same_answers(service, client):
    frozen = FIRST
    service.restorer.restore(frozen.backup)
    service.store.delete(*service.store.keys(keys.QUIET_LOGS.glob))  # release 1.0 kept no such lists
    lines = {each: list(service.log.lines(each)) for each in service.log.all_streams()}
    with freeze_time(now() + timedelta(seconds=5)):  # for the sweeper to clear the marks that the restore left
        move_all(service, idle=False)
    cold = service.log.cold.pointers(list(lines))
    matches = service.matches.readable(service.log.streams())
    assert cold.keys() == {each.id for each in matches if each.result} != set()
    assert {each: list(service.log.lines(each)) for each in lines} == lines
    for token, path, answer in frozen.expected["backup"]["answers"]:
        assert (
            lost(
                answer, client.get(f"/api/v1{path}", headers={"Authorization": f"Bearer {token}"} if token else {}).json
            )
            == []
        )


@each_version
def test_no_route_field_command_flag_setting_page_or_name_has_gone(frozen, application):
    was, now = (
        json.loads((frozen.folder / "openapi.json").read_text()),
        application.test_client().get("/api/v1/openapi.json").json,
    )
    offered = {*surface.api_offers(was), *(frozen.folder / "offers.txt").read_text().splitlines()}
    assert sorted(offered - surface.offers(application)) == []
    demands = set(surface.api_demands(now)) - set(surface.api_demands(was))
    assert sorted(each for each in demands if each.split()[0].lower() in was["paths"].get(each.split()[1], ())) == []


def test_jobs_that_releases_left_in_the_queues_are_run(service, work, ana, ben, quick_search, caplog):
    """A job is stored as its queue, its function's full name and its arguments."""

    def run(queue, function, *arguments):
        service.queue_store.delete(*service.queue_store.keys("rq:*"), "rq:none")
        Queue(queue, connection=service.queue_store, serializer=JSONSerializer).enqueue(function, *arguments)
        work([queue.removesuffix("-unhurried")])

    def movers(match):
        return [each["seat"] for each in ana.events(match) if each["type"] == "moved"]

    match = ana.create("tally", ["bot:random", "me"])
    run("bots-unhurried", "workers.jobs.move_bots", match["id"])
    assert movers(match) == [0]

    event = Hosted(ana, [ben], ["random"], game="space-mines", options={"fleet": [1, 1, 0]}, appeal_hours=0)
    run("tournaments", "workers.jobs.steward", event.id)
    run("reviews", "workers.jobs.estimate", event.match()["id"])
    assert service.evidence.estimate(service.matches.latest(event.match()["id"]))

    match = ana.create("space-mines", ["me", "bot:hard"], options={"fleet": [1, 1, 0]})
    ana.move(match).ok()
    run("search", "workers.jobs.search", match["id"])
    run("referee", "workers.jobs.proceed", match["id"])
    assert (movers(match), ana.events(match)[-1]["type"]) == ([0, 1], "revealed")
    ana.at_table(match, "analysis").ok()
    run("reviews", "workers.jobs.review", match["id"], 0)
    assert ana.get(f"/matches/{match['id']}/analysis").ok()["status"] == "done"

    run("tournaments", "workers.jobs.prepare_pairing", event.id)
    run("reviews", "workers.jobs.move_to_cold")
    assert service.queue_store.keys("rq:failed:*") == []

    service.outbox.add(Recipient(ana.id, "removed"), Notice("turn", match["id"]), now())
    run("notices", "workers.delivery.job.deliver", ana.id, "removed")
    assert (service.outbox.due(now()), caplog.records) == ([], [])


def test_a_raised_revision_does_not_switch_the_audit_off(monkeypatch):
    log = FIRST.export("space-mines-finished")
    monkeypatch.setattr(SpaceMines, "revision", SpaceMines.revision + 1)
    assert verdict(log) == UNCONFIRMED.get((1, "space-mines-finished"), SOUND)
    monkeypatch.setattr(combat, "VOLLEYS", combat.VOLLEYS[:-1])
    assert verdict(log).startswith("unconfirmed at ")


def test_those_checks_notice_a_loss():
    was = json.loads((FIRST.folder / "openapi.json").read_text())
    offered = set(surface.api_offers(was))
    del was["components"]["schemas"]["Prompt"]["properties"]["lesson"]
    assert any(each.endswith("prompts[].lesson") for each in offered - set(surface.api_offers(was)))
    assert lost({"a": [{"b": 1}], "c": None}, {"a": [{"b": 2, "new": 0}]}) == [
        ".a[0].b was 1, and is 2",
        ".c was None, and is Ellipsis",
    ]
