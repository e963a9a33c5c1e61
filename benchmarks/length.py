"""Whether a long match costs more than a short one: to move in, replay, seek in, open and branch."""

import asyncio
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from pathlib import Path
from random import Random
from statistics import median

from benchmarks.client import API, Connection, Table
from benchmarks.peers import boardgame_io
from benchmarks.peers.event_sourcing import LongMatch
from benchmarks.rig import Row, Served, milliseconds, scratch, served, tally_match
from benchmarks.storage import bytes_of
from projections.match.fold import fold
from projections.match.state import Match
from referee.service import Service

SHORT, MIDDLING, LONG = 200, 2000, 20_000
SAMPLES, SEEKS, REPLAYS, COLD_STARTS = 100, 500, 5, 3


def measure() -> Iterator[Row]:
    with scratch() as data:
        with served(data) as server:
            players, tokens = map(list, zip(*(server.newcomer() for _ in range(2)), strict=True))
            short, long = (tally_match(server.service, players, moves, moves - SAMPLES) for moves in (SHORT, LONG))
            middling = tally_match(server.service, players, MIDDLING + 1, MIDDLING)
            yield _lone_moves(*asyncio.run(_moves(server, tokens, [short, long])))
            short, long = (server.service.matches.latest(each.id) for each in (short, long))
            early, late = asyncio.run(_branches(server, tokens[0], [short, long]))
            yield _ratio("Branch at move 20,000, against move 200", late, early, 1.5)
            yield from _replay_and_seek(server.service, long, data)
            size, theirs = bytes_of(server.service, long) / LONG, boardgame_io.growth()["bytes_per_move"]
            yield Row(
                "Store memory per move", f"{size:.0f} bytes", f"boardgame.io {theirs:.0f} on disk", "600", size < 600
            )
        ours = median(_open_cold(data, tokens[0], middling) for _ in range(COLD_STARTS))
        yield _faster(
            "Open a 2,000-move match after a restart", ours, "boardgame.io", boardgame_io.growth()["open_cold_ms"], 5
        )


async def _moves(server: Served, tokens: list[str], matches: list[Match]) -> list[float]:
    """The median milliseconds of a move in each match. They are played in turn, up to each one's last move."""
    tables = [Table(server.port, tokens) for _ in matches]
    for table, match in zip(tables, matches, strict=True):
        await table.listen(match.id, match.seq)
    times = [[await table.mark() for table in tables] for _ in range(SAMPLES)]
    for table in tables:
        table.close()
    return [*map(median, zip(*times, strict=True))]


async def _branches(server: Served, token: str, matches: list[Match]) -> list[float]:
    """The median milliseconds to branch each match.

    It branches at each of the last 100 moves, since the distance from a snapshot matters.
    """
    with closing(await Connection.open(server.port, token)) as caller:
        times = [
            [await caller.timed(f"{API}/matches/{each.id}/branches", {"at": each.seq - 1 - back}) for each in matches]
            for back in range(SAMPLES)
        ]
    return [*map(median, zip(*times, strict=True))]


def _replay_and_seek(service: Service, match: Match, folder: Path) -> Iterator[Row]:
    def replay() -> None:
        assert fold(None, list(service.log.lines(match.id))) == match

    peer = LongMatch(folder, LONG)
    replays = [(milliseconds(replay), milliseconds(peer.replay)) for _ in range(REPLAYS)]
    ours, sqlite = (1000 * LONG / median(each) for each in zip(*replays, strict=True))
    node = boardgame_io.run("replay")["moves_per_s"]
    name = "Replay from the store, moves/s"
    yield Row(name, f"{ours:,.0f}", f"boardgame.io {node:,.0f}: {ours / node:.1f} times", "25 times", ours >= 25 * node)
    yield Row("", "", f"eventsourcing {sqlite:,.0f}: {ours / sqlite:.1f} times", "4 times", ours >= 4 * sqlite)
    seeks = [
        (milliseconds(partial(service.matches.at, match, move + 3)), milliseconds(partial(peer.seek, move)))
        for move in Random(0).sample(range(1, LONG), SEEKS)
    ]
    ours, sqlite = map(median, zip(*seeks, strict=True))
    yield _faster("Seek to a random move of 20,000", ours, "eventsourcing", sqlite, 3)


def _open_cold(data: Path, token: str, match: Match) -> float:
    """The milliseconds that a newly started service takes over its first request for a match, connecting included."""

    async def first_request(port: int) -> None:
        with closing(await Connection.open(port, token)) as caller:
            assert (await caller.call(f"/matches/{match.id}"))["view"]["played"] == MIDDLING

    with served(data) as server, asyncio.Runner() as runner:
        return milliseconds(lambda: runner.run(first_request(server.port)))


def _lone_moves(early: float, late: float) -> Row:
    theirs = boardgame_io.growth()
    beside = f"boardgame.io on files: {theirs['ms_at_2000'] / theirs['ms_at_200']:.1f} times by move 2,000"
    return _ratio("A lone move at 20,000, against one at 200", late, early, 1.2, beside)


def _ratio(name: str, late: float, early: float, most: float, beside: str = "") -> Row:
    return Row(
        name, f"{late:.2f} ms, {early:.2f} ms: {late / early:.2f} times", beside, f"{most} times", late <= most * early
    )


def _faster(name: str, ours: float, peer: str, theirs: float, times: int) -> Row:
    beside = f"{peer} {theirs:.1f} ms: {theirs / ours:.1f} times faster"
    return Row(name, f"{ours:.2f} ms", beside, f"{times} times", theirs >= times * ours)
