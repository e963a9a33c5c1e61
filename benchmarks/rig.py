"""What the benchmarks share: `orelog serve` as shipped, matches to measure on, and the rows of the report."""

import os
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from msgspec import to_builtins

from app.cli.private_store import running_url
from games.kit.catalogue import find
from games.kit.offline.playout import bot_move
from projections.match.state import Match
from referee.matches.seating import NewMatch
from referee.matches.writer import Done
from referee.service import Service
from referee.support.settings import Settings


@dataclass(frozen=True)
class Row:
    """One row of the report. `beside` is the figure that Orelog's is compared with."""

    measure: str
    orelog: str
    beside: str = ""
    target: str = ""
    met: bool | None = None


@dataclass(frozen=True)
class Served:
    """A running `orelog serve`."""

    port: int
    pid: int
    service: Service
    """A `Service` in the benchmark's own process, on the server's store."""

    def newcomer(self) -> tuple[str, str]:
        """Creates a guest who is a payer by themselves, and returns their id and token."""
        player = self.service.players.admit_guest().id
        return player, self.service.tokens.issue(player, "api", "Benchmark")

    def settle(self) -> None:
        """Waits for the sweeper to bring the lists up to date."""
        while self.service.pending.changed():
            time.sleep(0.1)

    def web_megabytes(self) -> float:
        """The resident memory of gunicorn's worker."""
        return max(rss for child in _children(self.pid) for rss in _children(child).values()) / 1024

    def megabytes(self) -> float:
        """The memory of all the server's processes, with shared pages counted once. It is 0 except on Linux."""
        children = _children(self.pid)
        family = [self.pid, *children, *(each for child in children for each in _children(child))]
        files = [file for each in family if (file := Path(f"/proc/{each}/smaps_rollup")).exists()]
        return sum(int(file.read_text().partition("Pss:")[2].split()[0]) for file in files) / 1024


def _children(parent: int) -> dict[int, int]:
    """The resident kilobytes of each child of a process, by process id."""
    table = subprocess.check_output(["ps", "-A", "-o", "pid=,ppid=,rss="], text=True)
    return {pid: rss for pid, of, rss in (map(int, line.split()) for line in table.splitlines()) if of == parent}


@contextmanager
def scratch() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="orelog-bench-") as folder:
        yield Path(folder)


@contextmanager
def served(data: Path, **variables: str) -> Iterator[Served]:
    """Runs `orelog serve`, with its rate limits off unless `variables` say otherwise."""
    command = [str(Path(sys.executable).with_name("orelog")), "serve", "--data", str(data), "--port", "0"]
    environment = {"PATH": os.environ["PATH"], "ORELOG_RATE_LIMITS": "off"} | variables
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as server:
        try:
            assert server.stdout
            port = int(server.stdout.readline().strip("/\n").rpartition(":")[2])
            with closing(
                Service(Settings(data, running_url(data), cold_url=str(data / "cold"), rate_limits=False))
            ) as service:
                yield Served(port, server.pid, service)
        finally:
            server.send_signal(signal.SIGINT)
            server.communicate()


def milliseconds(act: Callable[[], object]) -> float:
    start = time.perf_counter()
    act()
    return 1000 * (time.perf_counter() - start)


def tally_match(service: Service, players: list[str], moves: int, played: int) -> Match:
    """Opens a match of tally that lasts `moves` moves, and plays the first `played` of them."""
    match = service.seating.open(players[0], NewMatch("tally", ["me", "open"], {"moves": moves})).match
    match = service.seating.join(players[1], match.id, match.origin.invite).match
    for number in range(played):
        action = {"type": "mark", "cell": number * 37 % 64}
        match = service.play.move(players[number % 2], match.id, match.prompt_id(match.asked[0]), [action]).match
    return match


def real_match(service: Service, player: str, game_id: str, events: float = float("inf")) -> Match:
    """Plays a match of four seats, all as the `normal` bot would.

    It stops at the end, or at the player's first prompt after that many events.
    """
    game = find(game_id)
    done: Done = service.seating.open(player, NewMatch(game_id, ["me", *["bot:normal"] * 3], seed="benchmark"))
    while not (match := done.match).result:
        if done.work:
            done = (service.play.move_bot if done.work.kind == "bots" else service.play.proceed)(match.id)
        elif match.seq >= events:
            break
        else:
            action = bot_move(game, match.position, 0, "normal", match.dice_key, match.moves[0])
            asked = next(each for each in match.asked if each.seat == 0 and not each.optional)
            done = service.play.move(player, match.id, match.prompt_id(asked), [to_builtins(action)])
    return match
