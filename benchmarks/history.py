"""What 100,000 finished matches in cold storage cost, against 1,000."""

import asyncio
import os
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing
from dataclasses import replace
from functools import partial
from pathlib import Path
from statistics import median

from app.cli.operating.all_cores import on_all_cores
from app.cli.private_store import private_store
from benchmarks import past
from benchmarks.client import Connection, Table
from benchmarks.past import Original
from benchmarks.rig import Row, Served, milliseconds, scratch, served
from events import keys
from events.event import Head
from games.kit.catalogue import find, installed
from referee.matches.seating import NewMatch
from referee.service import Service
from referee.support.ids import new_id

FEW, MANY = 1000, int(os.environ.get("ORELOG_HISTORY", "100000"))
SHORT_GAME, SHORT_MATCHES = "space-mines", 45
"""What stays in Redis does not depend on a log's length, so nine in ten of the many are of the shortest game."""
INBOX, SAMPLES, VIEWS = 20, 300, 15


def measure() -> Iterator[Row]:
    with scratch() as folder:
        with private_store(folder / "first") as store, closing(Service(past.settings_of(folder, store.url))) as service:
            each_game = [past.play_original(service, game.id, 4) for game in installed().values() if game.coach]
            short = [past.play_original(service, SHORT_GAME, seats) for seats in (2, 3, 4)]
        four_seats = past.fill(folder / "few", each_game, FEW) / FEW
        mixed = past.fill(folder / "many", [*each_game, *short * (SHORT_MATCHES // len(short))], MANY) / MANY
        name = f"{MANY:,} cold matches: Redis, for each"
        yield Row(name, f"{mixed:,.0f} bytes", f"{FEW:,} of four seats: {four_seats:,.0f}", "1,000", mixed < 1000)
        serving = partial(served, ORELOG_ANALYSE="on-request")
        with serving(folder / "few") as few, serving(folder / "many") as many:
            moves_few, inbox_few, moves, inbox = asyncio.run(_play_beside([few, many]))
            for what, large, small in (("A move", moves, moves_few), ("An inbox", inbox, inbox_few)):
                figures = f"{large:.2f} ms, {small:.2f} ms: {large / small:.2f} times"
                yield Row(f"{what} beside them, against {FEW:,}", figures, "", "1.05 times", large <= 1.05 * small)
            for number, original in enumerate(each_game):
                cold = [past.id_of(number + view * (len(each_game) + SHORT_MATCHES)) for view in range(VIEWS)]
                yield asyncio.run(_cold_page(many, original, cold))
            yield from _upkeep(few.service, folder / "few")


async def _play_beside(servers: Sequence[Served]) -> list[float]:
    """Each server's median milliseconds for a move, and for the home page of a player with a long past."""
    tokens = [_give_an_inbox(server) for server in servers]
    for server, token in zip(servers, tokens, strict=True):  # a first page takes longer than a connection may idle
        with closing(await Connection.open(server.port, token)) as first:
            await first.fetch("/")
    with ExitStack() as stack:
        probes = []
        for server, token in zip(servers, tokens, strict=True):
            table = stack.enter_context(closing(Table(server.port, [server.newcomer()[1] for _ in range(2)], True)))
            await table.sit("tally", moves=SAMPLES)
            probes.append((table, stack.enter_context(closing(await Connection.open(server.port, token)))))
        rounds = [
            [time for table, reader in probes for time in (await table.mark(), await reader.timed("/"))]
            for _ in range(SAMPLES)
        ]
        return [*map(median, zip(*rounds, strict=True))]


def _give_an_inbox(server: Served) -> str:
    """Opens matches that wait for a player of the past, and returns that player's token."""
    player = min(server.service.matches.latest(past.id_of(0)).players)
    for _ in range(INBOX):
        server.service.seating.open(player, NewMatch("tally", ["me", "me"]))
    server.settle()
    return server.service.tokens.issue(player, "api", "Benchmark")


async def _cold_page(server: Served, original: Original, cold: Sequence[str]) -> Row:
    """The first view of each cold match, against the first of a copy that is in Redis, and against its second."""
    hot = [new_id(None) for _ in cold]
    # Unrated, since results that share one time would have all the ratings worked out again.
    unrated = replace(original, lines=[each.replace(b'"rated":true', b'"rated":false') for each in original.lines])
    for match_id in hot:
        server.service.log.append(match_id, Head(), list(unrated.copy(match_id, original.players, 0)))
    for match_id in cold:  # the digest that stands for its analysis has no object
        server.service.store.hdel(keys.COLD_ANALYSES(match_id), match_id)
    server.settle()
    with closing(await Connection.open(server.port)) as caller:
        views = [[await caller.timed(f"/matches/{each}") for each in (a, b, b)] for a, b in zip(cold, hot, strict=True)]
    assert len(server.service.log.cold.pointers([*cold, *hot])) == len(cold)
    first_cold, first_hot, again = map(median, zip(*views, strict=True))
    game = find(server.service.matches.latest(hot[0]).origin.game)
    beside = f"hot {again:.1f} ms: {first_cold / again:.1f} times; its first view {first_hot:.1f} ms"
    return Row(f"{game.name}: a cold match's page", f"{first_cold:.1f} ms", beside, "3 times", first_cold <= 3 * again)


def _upkeep(service: Service, data: Path) -> Iterator[Row]:
    """The size, backups and rebuild of an even mix of the five games."""
    size = sum(each.stat().st_size for each in (data / "cold").rglob("*.zst")) / FEW / 1000
    first, later = (milliseconds(partial(service.backups.add_to, data / "backups", 7)) / FEW for _ in range(2))
    file = max((data / "backups").glob("*.gz")).stat().st_size / FEW
    rebuild = milliseconds(lambda: list(service.rebuilder.run(partial(on_all_cores, service)))) / FEW
    yield Row("A cold match of the five games, on average", f"{size:.0f} kB; a rebuild on two cores {rebuild:.1f} ms")
    yield Row("", f"its first backup {first:.1f} ms; each later one {later:.2f} ms and {file:.0f} bytes")
