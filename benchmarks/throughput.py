"""Durable moves a second in 16 matches of tally, beside boardgame.io and the bare limit."""

import asyncio
import os
import socket
import subprocess
import sys
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import ExitStack, closing
from functools import partial
from statistics import median

from app.cli.private_store import private_store
from benchmarks.client import Connection, Table
from benchmarks.peers import boardgame_io
from benchmarks.rig import Row, scratch, served

MATCHES, MOVES = 16, 200
WARM_UP_SECONDS, SECONDS, ROUNDS = 2, 5, 3

Player = Callable[[Callable[[], bool]], Awaitable[None]]
"""A function that plays moves. After each it calls the function it is given, and stops if that returns False."""


def measure() -> Iterator[Row]:
    """Measures the contenders in turns, so that changes in the machine's load affect them alike."""
    contenders: list[Callable[[], float]] = [orelog, partial(orelog, keyed=False), partial(orelog, processes=2)]
    contenders += [bare, partial(bare, listened=True)]
    contenders += [partial(_boardgame_io_rate, "files"), partial(_boardgame_io_rate, "memory")]
    rounds = [[each() for each in contenders] for _ in range(ROUNDS)]
    ours, unkeyed, two, limit, floor, files, memory = map(median, zip(*rounds, strict=True))
    spread = f"{ours:,.0f} ({min(each[0] for each in rounds):,.0f} to {max(each[0] for each in rounds):,.0f})"
    name = "Durable moves/s, 16 matches, with Idempotency-Keys"
    yield Row(
        name, spread, f"boardgame.io on files {files:,.0f}: {ours / files:.2f} times", "2 times", ours >= 2 * files
    )
    yield Row("", "", f"the limit {limit:,.0f}: {ours / limit:.2f} times", "0.5 times", ours >= limit / 2)
    yield Row("", "", f"the limit with a token, a receipt and two streams {floor:,.0f}: {ours / floor:.2f} times")
    yield Row("", "", f"boardgame.io in memory {memory:,.0f}: {ours / memory:.2f} times")
    yield Row("The same without keys; and with two web processes", f"{unkeyed:,.0f}; {two:,.0f}")


def orelog(keyed: bool = True, seconds: float = SECONDS, processes: int = 1) -> float:
    """Orelog's moves a second. With `keyed`, each has an Idempotency-Key."""
    with scratch() as data, served(data, WEB_CONCURRENCY=str(processes)) as server:

        async def play(go_on: Callable[[], bool]) -> None:
            with closing(Table(server.port, [server.newcomer()[1] for _ in range(2)], keyed)) as table:
                while True:
                    await table.sit("tally", moves=MOVES)
                    for _ in range(MOVES):
                        await table.mark()
                        if not go_on():
                            return

        return asyncio.run(_rate(play, seconds))


def bare(listened: bool = False) -> float:
    """The bare route's moves a second. With `listened`, each also has a token, a receipt and two live streams."""
    with scratch() as data, private_store(data) as store, socket.create_server(("127.0.0.1", 0)) as listener:
        # Set here, so that it also covers the clients that connect before gunicorn has started.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        command = [sys.executable, "-m", "gunicorn", "benchmarks.peers.bare:create_app()", "--worker-class", "gevent"]
        command += ["--bind", f"fd://{listener.fileno()}", "--no-control-socket", "--log-level", "warning"]
        command += ["--graceful-timeout", "0"]
        connections = 3 if listened else 1

        async def play(go_on: Callable[[], bool]) -> None:
            with ExitStack() as stack:
                opening = [Connection.open(listener.getsockname()[1], "token") for _ in range(connections)]
                mover, *streams = [stack.enter_context(closing(await each)) for each in opening]
                for each in streams:
                    await each.follow(str(id(mover)), 0, "/served")
                await asyncio.sleep(0.5)  # for its subscription
                path = f"/{'served' if listened else 'matches'}/{id(mover)}/moves"
                while await mover.fetch(path, {"cell": 7}) and go_on():
                    for each in streams:
                        await each.next_event()

        with subprocess.Popen(command, env=os.environ | {"STORE_URL": store.url}, pass_fds=[listener.fileno()]) as web:
            try:
                return asyncio.run(_rate(play, SECONDS))
            finally:
                web.terminate()


def _boardgame_io_rate(part: str) -> float:
    return boardgame_io.run(part, SECONDS)["moves_per_s"]


async def _rate(play: Player, seconds: float) -> float:
    """Plays `MATCHES` matches at once, and returns the moves a second after the warm-up."""
    times: list[float] = []

    def go_on() -> bool:
        times.append(time.perf_counter())
        return times[-1] < times[0] + WARM_UP_SECONDS + seconds

    await asyncio.gather(*(play(go_on) for _ in range(MATCHES)))
    return sum(0 <= each - times[0] - WARM_UP_SECONDS < seconds for each in times) / seconds
