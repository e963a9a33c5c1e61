"""Fills a data folder with finished matches in cold storage, faster than they could be played.

Each is a copy of a real match under another id, other players and another date, chained again. It then takes the real
way: it is appended, projected and moved.
"""

import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from dataclasses import dataclass
from datetime import timedelta
from functools import partial
from multiprocessing import get_context
from os import cpu_count
from pathlib import Path
from random import Random

from msgspec import to_builtins

from app.cli.private_store import private_store
from events import keys
from events.event import Head, hash_of
from games.kit.catalogue import find
from games.kit.offline.playout import bot_move
from projections.analysis.cold_analyses import DIGEST_LENGTH
from projections.match.state import Match
from projections.ratings.ratings import RatedResult
from referee.audit.matches import audit_stored
from referee.matches.seating import NewMatch
from referee.service import Service
from referee.support.ids import new_id
from referee.support.settings import Settings
from referee.support.wall_clock import now

MATCHES_EACH = 150
"""How many seats each player has had, on average."""
BATCH = 500
END_OF_LINE = len('"}') + 64
"""An event's line ends with the hash of the one before."""

Results = dict[str, dict[str, RatedResult | None]]


@dataclass(frozen=True)
class Original:
    id: str
    players: Sequence[str]
    lines: Sequence[bytes]

    def copy(self, match_id: str, players: Sequence[str], days_ago: int) -> Iterator[bytes]:
        day = b'"time":"%b'
        today, then = (day % str(each.date()).encode() for each in (now(), now() - timedelta(days=days_ago)))
        text = b"\n".join(self.lines).replace(today, then)
        for old, new in zip([self.id, *self.players], [match_id, *players], strict=True):
            text = text.replace(old.encode(), new.encode())
        previous, *rest = text.split(b"\n")
        yield previous
        for line in rest:
            yield (previous := line[:-END_OF_LINE] + hash_of(previous).encode() + b'"}')


def settings_of(data: Path, url: str) -> Settings:
    return Settings(data, url, cold_url=str(data / "cold"), rate_limits=False, analyses_start=False)


def play_original(service: Service, game_id: str, seats: int) -> Original:
    """Plays a public match between accounts, each as the `normal` bot would. It is rated if it can be."""
    game, players = find(game_id), [_account(service) for _ in range(seats)]
    wish = NewMatch(game_id, ["me", *["open"] * (seats - 1)], visibility="public", rated=not game.co_operative)
    done = service.seating.open(players[0], wish)
    for player in players[1:]:
        done = service.seating.join(player, done.match.id, done.match.origin.invite)
    while not (match := done.match).result:
        if done.work:
            done = service.play.proceed(match.id)
            continue
        asked = next(each for each in match.asked if not (each.optional or each.answered))
        action = bot_move(game, match.position, asked.seat, "normal", match.dice_key, match.moves[asked.seat])
        done = service.play.move(players[asked.seat], match.id, match.prompt_id(asked), [to_builtins(action)])
    return Original(match.id, players, list(service.log.lines(match.id)))


def fill(data: Path, originals: Sequence[Original], matches: int) -> int:
    """Stores that many copies, of each original in turn. Returns by how many bytes they made Redis grow."""
    with private_store(data) as store, closing(Service(settings := settings_of(data, store.url))) as service:
        service.store.config_set("appendonly", "no")
        service.log.cold.prepare()
        seats = matches * sum(len(each.players) for each in originals) // len(originals)
        players = [_account(service) for _ in range(max(4, seats // MATCHES_EACH))]
        before = _used_memory(service)
        results: Results = {}
        batches = [range(start, min(start + BATCH, matches)) for start in range(0, matches, BATCH)]
        with ProcessPoolExecutor(cpu_count(), get_context("spawn")) as pool:
            for rated in pool.map(partial(_store_copies, settings, originals, players), batches):
                for game, each in rated.items():
                    results.setdefault(game, {}).update(each)
        for game, each in results.items():
            service.ratings.recount(game, each, now())
        grown = _used_memory(service) - before
        service.store.config_set("appendonly", "yes")
        while any(service.store.info("persistence")[f"aof_rewrite_{each}"] for each in ("scheduled", "in_progress")):
            time.sleep(0.1)
    return grown


def _store_copies(settings: Settings, originals: Sequence[Original], players: Sequence[str], numbers: range) -> Results:
    results: Results = {}
    with closing(Service(settings)) as service:
        for number in numbers:
            rng, original, match_id = Random(number), originals[number % len(originals)], id_of(number)
            lines = list(original.copy(match_id, rng.sample(players, len(original.players)), rng.randrange(30, 1000)))
            service.log.append(match_id, Head(), lines)
            match = service.projector.project(match_id, lambda game, rated: results.setdefault(game, {}).update(rated))
            assert isinstance(match, Match) and service.cold_mover.move(match)
            _add_what_players_leave(service, match)
        audit_stored(match_id, lines)
    return results


def _add_what_players_leave(service: Service, match: Match) -> None:
    """Each seat's bookmark and accuracy, and the digest of the analysis. Making a real one takes 20 seconds."""
    with service.store.pipeline(transaction=False) as batch:
        for player in match.players:
            batch.zadd(keys.BOOKMARKS(player), {match.id: match.seq})
            batch.hset(keys.ACCURACIES(player), match.id, "87.65")
        batch.hset(keys.COLD_ANALYSES(match.id), match.id, "a" * DIGEST_LENGTH)
        batch.execute()


def id_of(number: int) -> str:
    return new_id(f"past:{number}")


def _account(service: Service) -> str:
    player = service.players.admit_guest(f"Miner {new_id(None)}")
    service.players.enrol(player, "no password")
    return player.id


def _used_memory(service: Service) -> int:
    memory = service.store.info("memory")
    return int(memory["used_memory"] - memory["mem_clients_normal"])
