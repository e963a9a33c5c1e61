"""Release 1.0, installed from the repository's history, is upgraded by the documented steps while it is in use."""

import os
import signal
import subprocess
import sys
import venv
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import redis

from games.kit.catalogue import find
from tests.support.api import Caller, eventually
from tests.support.server import Server, environment
from tests.support.tournaments import Hosted

ROOT = Path(__file__).parents[2]
RELEASE_1 = "c5669c9"
CLOCK = {"bank": 259_200, "increment": 86_400, "cap": 432_000}
SMALL = {"fleet": [1, 1, 0]}
TABLES = {
    "space-mines": ["me", "open", "bot:normal"],
    "planet-xs": ["me", "open", "bot:normal"],
    "asteroid-belt": ["me", "open", "bot:normal"],
    "tf22-mine": ["me", "open", "bot:normal"],
    "mina": ["me", "open", "bot:normal", "bot:normal"],
    "tally": ["me", "open"],
}


class Installation:
    """Release 1.0 with its example game, in a Python environment of its own."""

    def __init__(self, folder):
        self.source, self.bin, self.data = folder / "source", folder / "venv" / "bin", folder / "data"
        self.source.mkdir()
        archive = subprocess.check_output(["git", "archive", RELEASE_1], cwd=ROOT)
        subprocess.run(["tar", "-x"], input=archive, cwd=self.source, check=True)
        venv.create(self.bin.parent, with_pip=True)
        self.run("pip", "install", "-r", self.source / "requirements.txt", self.source, self.source / "examples/tally")

    def run(self, program, *arguments):
        done = subprocess.run(
            [self.bin / program, *arguments],
            cwd=self.data.parent,
            env=environment(ORELOG_DATA=str(self.data)),
            capture_output=True,
            text=True,
            check=False,
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    def serve(self, port=0):
        path = f"{self.bin}{os.pathsep}{os.environ['PATH']}"
        return Server(self.data, port, self.bin / "orelog", PATH=path, ORELOG_RATE_LIMITS="off")

    def play_out(self, seats):
        """Plays each caller's match to the end, with the example client of 1.0."""

        def play(seat):
            caller, match = seat
            command = [
                sys.executable,
                self.source / "examples/outside_bot.py",
                caller.server,
                caller.token,
                match["id"],
            ]
            return subprocess.run(command, capture_output=True, text=True, timeout=900, check=False)

        with ThreadPoolExecutor(len(seats)) as pool:
            for done in pool.map(play, seats):
                assert (done.returncode, "Scores:" in done.stdout) == (0, True), done.stderr


def play_some(match, callers, moves):
    for _ in range(moves):
        eventually(lambda: next((each for each in callers if each.prompt(match)), None)).move(match).ok()
    eventually(lambda: any(each.prompt(match) for each in callers))


def wait_for_round(event, number):
    eventually(lambda: len(event.see()["rounds"]) == number and event.table(f"{number}.2")["matches"])
    eventually(lambda: event.organiser.get(f"/matches/{event.match(f'{number}.2')['id']}").status == 200)


def queues_with_jobs(server):
    socket = server.children()[server.pid_of("store")].partition("unixsocket:")[2]
    with redis.Redis(unix_socket_path=socket) as store:
        return {name.decode() for name in store.keys("rq:queue:*") if store.type(name) == b"list"}


def test_what_was_under_way_is_played_to_the_end(tmp_path):
    installed = Installation(tmp_path)
    assert "1.0.0" in installed.run("orelog", "--version")
    with installed.serve() as server:
        ana, ben, cy, dee = people = [Caller(server.url).register(name) for name in ("Ana", "Ben", "Cy", "Dee")]
        running = {game: ana.create(game, seats, clock=CLOCK) for game, seats in TABLES.items()}
        for match in running.values():
            ben.join(match)
            play_some(match, [ana, ben], 3)
        for game in ("planet-xs", "mina"):
            ana.at_table(running[game], "seats/0/orders", preset=find(game).presets[0].id).ok()
        orders = {
            game: ana.get(f"/matches/{running[game]['id']}/seats/0/orders").ok() for game in ("planet-xs", "mina")
        }

        event = Hosted(cy, people, game="space-mines", rounds=2, options=SMALL, appeal_hours=0)
        wait_for_round(event, 1)
        installed.play_out([(each, event.match("1.1")) for each in event.seated("1.1")])
        event.play("1.2")

        for pid, command in server.children().items():
            if "orelog worker" in command:
                os.kill(pid, signal.SIGSTOP)
        # A frozen worker is still handed the first job of its queue.
        waiting = [dee.create("tally", ["bot:random", "me"]) for _ in range(3)]
        waiting += [dee.create("space-mines", ["bot:hard", "me"], options=SMALL) for _ in range(3)]
        for match in waiting[3:]:
            dee.move(match).ok()
        assert {"rq:queue:bots", "rq:queue:search"} <= queues_with_jobs(server)
        logs = {match["id"]: [each["type"] for each in ana.events(match)] for match in running.values()}
        installed.run("orelog", "backup", "-o", "before-upgrade.gz")

    installed.run("pip", "install", "--upgrade", ROOT)
    assert "1.0.0" not in installed.run("orelog", "--version")
    with installed.serve(server.port) as server:
        installed.run("orelog", "rebuild")
        installed.run("orelog", "doctor")
        for match_id, was in logs.items():
            assert [each["type"] for each in ana.events({"id": match_id})][: len(was)] == was
        for game, was in orders.items():
            kept = ana.get(f"/matches/{running[game]['id']}/seats/0/orders").ok()
            assert [each["order"] for each in kept["items"]] == [each["order"] for each in was["items"]] != []

        installed.play_out([(each, match) for match in running.values() for each in (ana, ben)])
        installed.play_out([(dee, match) for match in waiting])
        installed.play_out([(each, event.match("1.2")) for each in event.seated("1.2")])
        wait_for_round(event, 2)
        installed.play_out([(each, event.match(table)) for table in ("2.1", "2.2") for each in event.seated(table)])
        eventually(lambda: event.see()["status"] == "closed")
        assert sum(row["points"] for row in event.standings().values()) > 0
        ana.at_table(analysed := event.match("1.1"), "analysis").ok()
        eventually(lambda: ana.get(f"/matches/{analysed['id']}/analysis").json["status"] == "done", 300)

        (tmp_path / "tournament.zip").write_bytes(event.archive())
        assert installed.run("orelog", "verify", "tournament.zip").startswith("Sound.")
        for match in running.values():
            (tmp_path / "match.jsonl").write_bytes(ana.export(match))
            assert installed.run("orelog", "verify", "match.jsonl").startswith("Sound.")
    assert server.faults() == []
