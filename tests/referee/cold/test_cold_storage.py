"""Logs in cold storage, each test on a folder and on a real S3 server."""

import os
import re
import secrets
import shutil
import signal
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path

import pytest
from redis import ConnectionError as LostStore

from app.http.factory import provide
from app.operations.health import monitor_of
from events import keys
from events.cold import objects
from events.cold.errors import ColdAway
from events.cold.objects import ColdStore
from events.files.export import Unreadable
from referee.backups.mending import mend
from referee.backups.taking import inspect
from referee.service import Service
from referee.support import sandbox
from tests.support.api import Caller, eventually, finish
from tests.support.checkers.fuzzing import unsandboxed
from tests.support.cold import is_cold, move_all, s3_server
from tests.support.faults.load import Load
from tests.support.people import PASSWORD, Browser, all_stored, send
from tests.support.server import Server, orelog
from tests.support.tournaments import CLOCK

NOT_READ_HERE = ("/stream", "/talk", "/join", "preview.png")


@pytest.fixture(scope="module")
def s3(tmp_path_factory):
    with s3_server(tmp_path_factory.mktemp("s3")) as process:
        yield process


@pytest.fixture(params=["folder", "s3"])
def settings(request, settings, tmp_path, monkeypatch):
    monkeypatch.setattr(objects, "RETRY_SECONDS", 0)
    if request.param == "s3":
        request.getfixturevalue("s3")
    place = f"s3://orelog/{secrets.token_hex(4)}" if request.param == "s3" else str(tmp_path / "cold")
    return replace(settings, cold_url=place, rate_limits=False)


@pytest.fixture
def restart(application, settings, service):
    """Has another process serve, with nothing in its caches. Returns its service."""
    started = []

    def restart(**changes):
        started.append(Service(replace(settings, **changes)))
        provide(application, started[-1])
        return started[-1]

    yield restart
    for each in started:
        each.close()


@pytest.fixture
def outage(request, settings, monkeypatch):
    """The folder's disk is unmounted, or the S3 server hangs."""

    @contextmanager
    def outage():
        if settings.cold_url.startswith("s3://"):
            monkeypatch.setattr(objects, "READ_SECONDS", 0.1)
            os.kill(pid := request.getfixturevalue("s3").pid, signal.SIGSTOP)
            try:
                yield
            finally:
                os.kill(pid, signal.SIGCONT)
                monkeypatch.setattr(objects, "READ_SECONDS", 4)
        else:
            (folder := Path(settings.cold_url)).rename(elsewhere := folder.with_name("unmounted"))
            folder.mkdir()
            yield
            folder.rmdir()
            elsewhere.rename(folder)

    return outage


@pytest.fixture
def over(ana, ben):
    return finish(ben.join(ana.create("tally", ["me", "open"], options={"moves": 70}, rated=True)), [ana, ben])


@pytest.fixture
def idle(ana, ben):
    """A match with a standing order, and so a side stream."""
    match = ben.join(ana.create("planet-xs", ["me", "open"]))
    ben.at_table(match, "seats/1/orders", preset="key_moments").ok()
    return match


@pytest.fixture
def closed(host, ana, ben, later):
    event = host([ana, ben], rated=True, rounds=1)
    ana.at_table(event.match(), "moves", prompt="p1s0", action={"type": "mark"})  # for the journal
    event.play(moves=4)
    event.work()
    event.do("cases", ana, tables=["1.1"], text="Too quick.")
    event.rule("warn", entrant=2, case=event.get("cases").ok()["items"][0]["id"])
    for _ in range(3):
        later(days=4)
    assert event.see()["status"] == "closed"
    return event


def logs_in_redis(service):
    return [name for family in (keys.LOG, keys.SNAPSHOTS, keys.JOURNAL) for name in service.store.keys(family.glob)]


def everything_shown(client, readers, places):
    """What every page and route of these matches and tournaments answers, and every list."""
    shown = {}
    for rule in (each for each in client.application.url_map.iter_rules() if "GET" in each.methods):
        is_list = re.fullmatch(r"(/api/v1)?/(me/)?(matches|tournaments|notifications|winners.*|turns)?", rule.rule)
        for values in (each for each in places if each.keys() == rule.arguments and (each or is_list)):
            for number, reader in enumerate(() if rule.rule.endswith(NOT_READ_HERE) else readers):
                with reader.get(path := rule.build(values)[1]) as answer:
                    shown[number, path] = (
                        answer.status_code,
                        re.sub(rb'(csrf_token|once)" value=".*?"', b"", answer.data),
                    )
    return shown


def test_nobody_can_tell_and_reading_brings_nothing_back(
    service, client, restart, ana, ben, olga, closed, over, work, quick_search, later, monkeypatch
):
    monkeypatch.setattr(sandbox, "in_process", unsandboxed)
    mines = finish(ana.create(options={"fleet": [1, 0, 0]}), [ana], work)
    ana.analysis(mines, work)
    ana.at_table(over, "messages", text="Well played.").ok()
    ben.at_table(over, "comments", seq=66, text="Here.").ok()
    branch = ana.branch(over, 68).ok()
    imported = ben.send("POST", "/imports", ana.export(mines)).ok()
    later(seconds=5)
    case = closed.get("cases").ok()["items"][0]["id"]
    event, matches = {"tournament_id": closed.id}, [over, mines, branch, imported, closed.match()]
    places = [{}, {"player_id": ana.id}, {"game_id": "tally"}, *({"match_id": each["id"]} for each in matches)]
    places += [event, event | {"table": "1.1"}, event | {"case": case}, event | {"entrant": 1}]
    readers = [Browser(client).sign_in("Ana"), Browser(client).sign_in("Olga")]
    everything_shown(client, readers, places)  # looking marks things as read, and an arbiter's look is recorded
    later(seconds=5)
    restart()
    before = everything_shown(client, readers, places)
    assert sum(status == 200 for status, _ in before.values()) > 150

    move_all(service)
    assert logs_in_redis(service) == service.store.keys(keys.ANALYSIS.glob) == []
    restart()
    after = everything_shown(client, readers, places)
    assert [place for place in before if after[place] != before[place]] == []
    assert ana.see(over, "?at=65")["seq"] == 65
    assert ana.analysis(mines, work)["status"] == "done"
    assert logs_in_redis(service) == service.store.keys(keys.ANALYSIS.glob) == []


def test_a_cold_match_is_branched_commented_on_analysed_and_rebuilt_where_it_lies(
    service, restart, ana, ben, over, work, quick_search
):
    mines = finish(ana.create(options={"fleet": [1, 0, 0]}), [ana], work)
    move_all(service)
    restarted, ratings = restart(), ana.get("/games/tally/ratings").ok()
    assert ana.branch(over, 66).ok()["view"] == ana.see(over, "?at=66")["view"]
    ben.at_table(over, "comments", seq=3, text="Hm.").ok()
    shallow = ana.analysis(mines, work)
    move_all(service, idle=False)
    assert (service.store.keys(keys.ANALYSIS.glob), ana.get(f"/matches/{mines['id']}/analysis").ok()) == ([], shallow)
    deeper = ana.at_table(mines, "analysis", depth=2).ok()
    assert (deeper["status"], len(deeper["points"])) == ("waiting", len(shallow["points"]))

    listed = ana.get("/me/matches").ok()
    service.store.delete(*service.store.keys(keys.LIST.glob))
    assert not any(error for _, error in restarted.rebuilder.run())
    assert (ana.get("/me/matches").ok(), ana.get("/games/tally/ratings").ok()) == (listed, ratings)
    assert is_cold(service, over) and is_cold(service, mines) and len(ratings["items"]) == 2


def test_a_ruling_corrects_a_cold_result(service, restart, host, ana, ben):
    event = host([ana, ben], rounds=1)
    event.concede(seat=1)
    move_all(service)
    assert is_cold(service, event.match()) and not is_cold(service, event)
    restart()
    points = event.points()
    event.rule("set_result", table="1.1", ranks=[2, 1])
    assert (event.points(), is_cold(service, event.match())) == (points[::-1], True)


def test_an_idle_match_comes_back_whole_at_the_next_command(service, restart, ana, ben, idle, later):
    later(seconds=5)
    streams = sorted(service.log.all_streams())
    lines, orders = (
        [list(service.log.lines(each)) for each in streams],
        ben.get(f"/matches/{idle['id']}/seats/1/orders"),
    )
    move_all(service)
    restart()
    assert idle["id"] in str([each.get("/me/turns").ok() for each in (ana, ben)])
    assert ben.get(f"/matches/{idle['id']}/seats/1/orders").ok() == orders.ok()
    mover = ana if ana.prompt(idle) else ben
    prompt = mover.prompt(idle)
    mover.move(idle, {"type": "nonsense"}).refused(422)
    assert is_cold(service, idle)

    receipt = mover.move(idle, prompt=prompt, key="once").ok()["receipt"]
    assert not is_cold(service, idle)
    assert [list(service.log.lines(name))[: len(old)] for name, old in zip(streams, lines, strict=True)] == lines
    later(seconds=5)
    move_all(service)
    assert mover.move(idle, prompt=prompt, key="once").ok()["receipt"] == receipt
    assert is_cold(service, idle)


def test_erasure_reaches_cold_matches_and_tournaments(service, restart, ana, ben, closed, over, idle, later):
    ben.at_table(over, "messages", text="wilhelmina").ok()
    ben.at_table(over, "comments", seq=3, text="wilhelmina").ok()
    later(seconds=5)
    move_all(service)
    restart()
    send(ben, "DELETE", "/me", {"password": PASSWORD}).ok()
    assert b"wilhelmina" not in all_stored(service)
    assert ana.see(idle)["status"] == "finished"
    assert "Ben" not in str(closed.standings())
    pointers = service.log.cold.all_pointers()
    assert not re.search(r"\bBen\b|wilhelmina", str([service.log.cold.lines_of(each) for each in pointers]))


@pytest.mark.parametrize("fault", ["missing", "damaged"])
def test_a_bad_object_is_reported_as_such_and_mended_from_a_backup(service, client, restart, ana, ben, tmp_path, fault):
    match = ben.join(ana.create("tally", ["me", "open"], options={"moves": 6}, rated=True))
    service.backups.take(tmp_path / "earlier")
    over = finish(match, [ana, ben])
    service.backups.take(tmp_path / "hot")
    move_all(service)
    service.backups.take(tmp_path / "cold.gz")
    pointer, ratings = service.log.cold.pointer(over["id"]), ana.get("/games/tally/ratings").ok()
    sound = service.cold_store.read(pointer.name, pointer.digest)
    if fault == "missing":
        service.cold_store._client.delete(pointer.name)
    else:
        service.cold_store.write(pointer.name, sound[:-9] + bytes([sound[-9] ^ 1]) + sound[-8:])
    restarted = restart()

    assert f"long-term storage is {fault}" in ana.get(f"/matches/{over['id']}").refused(500)
    page = client.get(f"/matches/{over['id']}")
    assert (page.status_code, "In need of repair" in page.text) == (500, True)
    (found,) = restarted.log_checks.faults_of(over["id"], served=False, audited=False)
    assert f"{pointer.name} is {fault}" in found
    assert fault in str(dict(restarted.rebuilder.run())[over["id"]])
    assert (ana.get("/games/tally/ratings").ok(), len(ana.get("/me/matches").ok()["items"])) == (ratings, 1)

    assert pointer.name in monitor_of(service).health().warnings()[-1]

    assert mend(service.log.cold, tmp_path / "earlier") == (0, [over["id"]])
    assert mend(service.log.cold, tmp_path / {"missing": "hot", "damaged": "cold.gz"}[fault]) == (1, [])
    assert (ana.see(over), is_cold(service, over)) == (over, True)


def test_play_goes_on_while_the_cold_store_is_down(service, client, restart, outage, ana, ben, closed, over, later):
    move_all(service)
    with outage():
        restarted = restart()
        assert "not answering" in ana.get(f"/matches/{over['id']}").refused(503)
        browser = Browser(client).sign_in("Ana")
        assert [browser.get(path).status_code for path in ("/", "/tournaments", "/notifications")] == [200] * 3
        played = finish(ben.join(ana.create("tally", ["me", "open"], options={"moves": 4}, clock=CLOCK)), [ana, ben])
        later(seconds=5)
        move_all(restarted)
        assert not is_cold(service, played) and service.settings.cold_url in restarted.cold_mover.trouble()
    restarted = restart()
    move_all(restarted)
    assert (is_cold(service, played), restarted.cold_mover.trouble(), ana.see(over)) == (True, None, over)


@pytest.mark.parametrize("step", ["write", "read back", "leave", "trim"])
def test_a_move_that_is_cut_short_loses_nothing_and_is_finished_later(service, other_process, ana, over, step):
    export, cold = ana.export(over), service.log.cold
    cold.prepare()

    def die(*_):
        raise LostStore

    with pytest.MonkeyPatch.context() as patch:
        owner, name = {
            "write": (cold.objects, "write"),
            "read back": (cold.objects, "_get"),
            "leave": (cold, "_leave"),
            "trim": (service.analyses, "move_out"),
        }[step]
        patch.setattr(owner, name, die)
        with pytest.raises(LostStore):
            move_all(service)
    assert (is_cold(service, over), ana.export(over)) == (step == "trim", export)
    move_all(other_process)
    assert (logs_in_redis(service), service.store.keys(keys.QUIET_LOGS.glob), ana.export(over)) == ([], [], export)


def test_a_copy_that_does_not_read_back_leaves_the_log_in_redis(service, over, monkeypatch):
    service.log.cold.prepare()
    read = service.cold_store._get
    monkeypatch.setattr(service.cold_store, "_get", lambda *given: read(*given)[:-1])
    move_all(service)
    assert not is_cold(service, over) and "as it was written" in service.cold_mover.trouble()


@pytest.mark.parametrize("command", ["move", "order"])
def test_a_command_during_the_copy_keeps_the_match_in_redis(service, ana, ben, idle, later, monkeypatch, command):
    later(seconds=5)
    service.log.cold.prepare()
    write = service.cold_store.write

    def overtaken(name, data):
        if command == "move":
            (ana if ana.prompt(idle) else ben).move(idle).ok()
        else:
            ana.at_table(idle, "seats/0/orders", preset="key_moments").ok()
        later(seconds=5)  # so that only the streams themselves show it
        return write(name, data)

    monkeypatch.setattr(service.cold_store, "write", overtaken)
    assert not service.cold_mover.move(service.matches.latest(idle["id"]))
    assert not is_cold(service, idle)


@pytest.mark.parametrize("kind", ["one file", "folder"])
def test_a_backup_restores_on_a_machine_that_has_only_the_backup(
    service, restart, ana, ben, closed, over, idle, later, tmp_path, kind
):
    later(seconds=5)
    move_all(service)
    export, archive, listed = ana.export(over), closed.archive(), ana.get("/me/matches").ok()["items"]
    if kind == "folder":
        path, contents = service.backups.add_to(tmp_path / "backups", keep=2)
    else:
        contents = service.backups.take(path := tmp_path / "backups" / "one.gz")
    assert (contents.matches, contents.tournaments, contents.damaged) == (3, 1, {})
    moved = Path(shutil.move(path.parent, tmp_path / "carried"), path.name)

    for place in (service.settings.cold_url + "-new", None):
        service.store.flushall()
        machine = restart(cold_url=place)
        outcome = machine.restorer.restore(moved)
        assert (outcome.failures, outcome.running) == ({}, 1)
        assert (ana.export(over), closed.archive()) == (export, archive)
        assert {each["id"] for each in ana.get("/me/matches").ok()["items"]} == {each["id"] for each in listed}
        assert (logs_in_redis(machine) == []) == bool(place)
        assert ana.events(idle)[-1]["type"] == "restored"
        (ana if ana.prompt(idle) else ben).move(idle).ok()


def test_repeated_backups_copy_only_what_is_new(service, restart, outage, ana, over, tmp_path):
    move_all(service)
    folder = tmp_path / "backups"
    first, _ = service.backups.add_to(folder, keep=1)
    (copy,) = folder.glob("cold/logs/*/*")
    written = copy.stat()
    with outage():
        second, contents = restart().backups.add_to(folder, keep=1)
        assert (contents.shared, contents.damaged, first.exists(), copy.stat().st_ino) == (1, {}, False, written.st_ino)
        assert "could not be read" in restart().backups.take(tmp_path / "alone.gz").damaged[over["id"]]

    with pytest.raises(Unreadable, match="Copy the whole folder"):
        inspect(Path(shutil.copy(second, tmp_path / "backups" / "cold" / "logs")))
    copy.write_bytes(b"decayed")
    assert "damaged" in inspect(second).damaged[over["id"]]


def test_kills_lose_nothing_while_matches_go_cold_and_come_back(settings, tmp_path):
    """`make faults` has the long form. The players pause for long enough that their matches count as idle."""
    where = {"ORELOG_COLD_URL": settings.cold_url, "ORELOG_COLD_AFTER": "0", "ORELOG_COLD_IDLE": "0"}
    kills = int(os.environ.get("ORELOG_KILLS", "2"))
    with Server(tmp_path / "data", ORELOG_RATE_LIMITS="off", **where) as server:
        url = (server.data / "store.url").read_text()
        with closing(Service(replace(settings, store_url=url))) as watcher:
            with Load([server.url], players=6 if kills < 10 else 9, pause=0.01, rests=True) as load:
                for number in range(kills):
                    victim = ("worker reviews", "store", "web worker", "sweeper")[number % 4]
                    os.kill(eventually(lambda name=victim: server.pid_of(name)), signal.SIGKILL)
                    load.wait_until_all_move()
                eventually(lambda: any(not each.ended for each in watcher.log.cold.all_pointers()))
            eventually(lambda: not watcher.log.hot_streams())
            objects_written = sum(len(batch) for batch in watcher.cold_store._client.list("logs"))
            came_back = objects_written - watcher.log.cold.count()
        print(f"\n{load.summary()}; {came_back} times a match came back")
        assert came_back > 0
        for player in load.players:
            player.check()
        doctor = orelog("doctor", "--data", server.data, **where)
        assert (doctor.returncode, doctor.stderr) == (0, ""), doctor.stdout
    assert server.faults() == []


def test_a_place_that_was_never_the_cold_store_is_not_written_to(service, restart, ana, ben, over):
    move_all(service)
    elsewhere = restart(cold_url=service.settings.cold_url + "-mistyped")
    played = finish(ana.create("tally", ["me", "me"], options={"moves": 2}), [ana])
    move_all(elsewhere)
    assert not is_cold(service, played)
    ana.get(f"/matches/{over['id']}").refused(503)
    with pytest.raises(ColdAway):
        ColdStore(elsewhere.settings.cold_url).check()
    restart(cold_url=None)
    Caller(ana.server).get(f"/matches/{over['id']}").refused(503)
