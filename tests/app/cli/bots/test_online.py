"""The tutorial's bot, and `orelog bot` against a real server."""

import json
import re
import shlex
import subprocess
from contextlib import contextmanager
from datetime import timedelta
from pathlib import Path

import pytest

from referee.support.wall_clock import now
from tests.support.api import Caller, eventually, finish
from tests.support.server import BIN, Server, environment, orelog
from tests.support.tournaments import Hosted

ROOT = Path(__file__).parents[4]
PASSWORD = {"ORELOG_PASSWORD": "long enough"}
PLAIN_BOT = """import orelog

def choose(view, agenda, seat, rng):
    return orelog.sample_world(view, agenda, rng).bot_action("random", rng, seat)

def fail(view, agenda, seat, rng):
    return 1 / 0 if view.round % 2 else {"type": "bid", "card": 9, "price": 0}
"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("served")) as server:
        yield server
    assert server.faults() == []


@pytest.fixture(autouse=True)
def in_a_folder_with_a_bot(tmp_path, monkeypatch):
    (tmp_path / "plain.py").write_text(PLAIN_BOT)
    monkeypatch.chdir(tmp_path)


@contextmanager
def online(url, *arguments):
    """Runs `orelog bot`, and yields a function that gives what it has said so far."""
    said = Path("said")
    with said.open("w") as file:
        command = [BIN / "orelog", "bot", *arguments, "--server", url]
        process = subprocess.Popen(command, stderr=file, env=environment(**PASSWORD))
    try:
        eventually(lambda: "Challenge it at" in said.read_text())
        yield said.read_text
    finally:
        process.terminate()  # SIGINT is ignored if the tests were started in the background
        process.wait(30)
    assert process.returncode == 0, said.read_text()


def test_the_tutorial_gives_a_bot_that_beats_easy_and_plays_online(server):
    tutorial = (ROOT / "docs" / "bots.md").read_text()
    first, second = re.findall(r"```python\n(.*?)```", tutorial, re.DOTALL)[:2]
    commands = [
        shlex.split(each, comments=True) for each in re.findall(r"^orelog ((?:simulate|bot) .*)", tutorial, re.M)
    ]
    shares = []
    for source, command in zip((first, second), commands, strict=False):
        Path("mybot.py").write_text(source)
        shares.append(json.loads(orelog(*command, "--games", 14, "--json").stdout)["by_bot"]["mybot:choose"]["value"])
    assert shares[0] < 0.2 < 0.6 < shares[1]
    assert (second, len(second.splitlines()) < 50) == ((ROOT / "examples" / "sampling_bot.py").read_text(), True)

    against_easy = next(each for each in commands if "--against" in each)
    ran = orelog(*(each.replace("http://127.0.0.1:8000", server.url) for each in against_easy), **PASSWORD)
    (match_id,) = set(re.findall(r"/matches/(\w+)", ran.stderr))
    match = Caller(server.url).see({"id": match_id})
    assert (ran.returncode, match["status"], match["seats"][0]["name"]) == (0, "finished", "Rocky (bot)"), ran.stderr
    assert "default is played" not in ran.stderr


def test_it_takes_its_own_games_challenges_and_outlasts_a_restart(tmp_path):
    with (
        Server(tmp_path / "data") as first,
        online(first.url, "plain:choose", "--name", "Rob", "--game", "assay") as said,
    ):
        ana = Caller(first.url).register("Ana")
        unwanted, match = (ana.create(game, ["me", "player:Rob"]) for game in ("tally", "assay"))
        eventually(lambda: ana.see(match)["waiting_for"] == [0])
        eventually(lambda: ana.see(unwanted)["seats"][1]["kept_for"] is None)
        assert ana.see(unwanted)["status"] == "open"
        ana.move(match).ok()
        eventually(lambda: ana.see(match)["view"]["round"] == 2)
        eventually(lambda: ana.see(match)["waiting_for"] == [0])
        assert ana.undo(match, 3).status == 202
        eventually(lambda: ana.see(match)["view"]["round"] == 1)
        first.stop()
        eventually(lambda: "Trying again" in said())
        with Server(tmp_path / "data", first.port):
            finish(match, [ana])
            eventually(lambda: "The last lot has been sold" in said())
    assert ("answering again" in said(), "default is played" in said()) == (True, False)


def test_a_bot_that_fails_plays_the_default_and_leaves_no_token_behind(server):
    command = ["bot", "plain:fail", "--server", server.url, "--name", "Dud", "--game", "assay", "--against", "normal"]
    said = orelog(*command, "--matches", 2, **PASSWORD).stderr
    assert [said.count(each) for each in ("ZeroDivisionError", "which is illegal", "last lot")] == [6, 4, 2], said
    dud = Caller(server.url)
    dud.token = dud.post("/tokens", {"name": "Dud", "password": "long enough"}).ok()["token"]
    assert len(dud.get("/me/tokens").ok()["items"]) == 1


def test_it_leaves_other_games_alone_and_withdraws_a_declined_challenge(server):
    picky, ana = Caller(server.url).register("Picky"), Caller(server.url).register("Decliner")
    picky.send("PATCH", "/me", '{"bot": true}').ok()
    other = picky.create("tally", ["me", "me"])
    command = [BIN / "orelog", "bot", "plain:choose", "--server", server.url, "--token", picky.token, "--game", "assay"]
    with subprocess.Popen([*command, "--against", "Decliner"], stderr=subprocess.PIPE, text=True) as bot:
        match = {"id": eventually(lambda: ana.get("/me/turns").ok()["items"])[0]["match"]}
        ana.at_table(match, "leave").ok()
        said = bot.communicate(timeout=30)[1]
    assert ("challenge was declined" in said, "this turn is left" in said) == (True, True), said
    assert (ana.see(match)["status"], picky.see(other)["seq"]) == ("finished", other["seq"])
    assert ana.create("assay", ["me", "player:Picky (bot)"])["seats"][1]["kept_for"] == "Picky (bot)"


def test_it_enters_an_event_checks_in_and_plays(server):
    olga, starts = Caller(server.url).register(), (now() + timedelta(minutes=20)).isoformat()
    terms = {"name": "Cup", "game": "assay", "format": "swiss", "rounds": 1}
    event = Hosted(olga, [], ["normal"], start=False, **terms)
    with online(server.url, "plain:choose", "--name", "Entrant", "--enter", f"{server.url}{event.path}/rounds") as said:
        eventually(lambda: "Entered" in said())
        olga.send("PUT", f"{event.path}/terms", json.dumps(terms | {"starts_at": starts, "check_in_minutes": 30})).ok()
        eventually(lambda: "Checked in" in said())
        event.do("start")
        eventually(lambda: "The last lot has been sold" in said())


def test_what_is_wrong_at_the_start_is_said_at_once(server):
    person = Caller(server.url).register("Person")
    for arguments, said in [
        (["--server", server.url, "--token", person.token], "Person is not a bot account"),
        (["--server", server.url, "--token", "wrong"], "That token is not known here"),
        (["--server", server.url, "--name", "Person", "--password", "not the one"], "not the account's password"),
        (["--server", f"{server.url}/lobby", "--token", "x"], "404"),
        (["--server", "localhost:8000", "--token", "x"], "must begin with http"),
        (["--server", server.url], "Give --name"),
    ]:
        ran = orelog("bot", "plain:choose", *arguments)
        assert (said in ran.stderr, "Traceback" in ran.stderr) == (True, False), ran.stderr
