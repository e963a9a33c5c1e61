"""Loads tournaments, and lists them."""

from collections import OrderedDict
from collections.abc import Iterable
from contextlib import suppress
from threading import Lock
from typing import Any

from redis import Redis

from events import keys
from events.event import hash_of
from events.log import Log
from games.kit.catalogue import installed
from projections.errors import NotFound
from projections.locks import KeyedLocks, Pauses
from projections.tournaments.fold import fold
from projections.tournaments.state import Tournament, is_tournament

CACHED_TOURNAMENTS = 50


def tournament_scores_in_lists(tournament: Tournament) -> dict[str, float | None]:
    """The tournament's sort score in each list that it could be in. None where it does not belong."""
    entrants = (player for each in tournament.entrants.values() for player in (each.player, each.invitee))
    people = {tournament.organiser, *tournament.arbiters, *entrants}
    score, public = tournament.time.timestamp(), tournament.terms.listed and tournament.status != "cancelled"
    return {"tournaments": score if public else None} | {f"tournaments:{player}": score for player in people if player}


class TournamentLoader:
    """Loads and caches tournaments. One has a few thousand events at most, so it needs no snapshots."""

    def __init__(self, store: Redis, log: Log) -> None:
        self._store = store
        self._log = log
        self._cache: OrderedDict[str, Tournament] = OrderedDict()
        self._lock, self._folding = Lock(), KeyedLocks()

    def latest(self, tournament_id: str) -> Tournament:
        """The tournament as it stands now. However many ask at once, each new event is folded once."""
        if not is_tournament(tournament_id):
            raise NotFound("There is no such tournament.")
        known, last = self._cache.get(tournament_id), self._log.last(tournament_id)
        if last is None:
            raise NotFound("There is no such tournament.")
        if not known or known.head.hash != hash_of(last):
            with self._folding.of(tournament_id):
                known = self._cache.get(tournament_id)
                if not known or known.head.hash != hash_of(last):
                    self._remember(known := self._read_on(tournament_id, known))
            return known
        with self._lock:
            if tournament_id in self._cache:
                self._cache.move_to_end(tournament_id)
        return known

    def organiser_of(self, tournament_id: str) -> str:
        """Who founded the tournament. It reads only the first event."""
        return fold(None, self._log.read(tournament_id, limit=1)).organiser

    def project(self, tournament: Tournament) -> None:
        """Updates the tournament's entries in the lists."""
        with self._store.pipeline(transaction=False) as batch:
            for name, score in tournament_scores_in_lists(tournament).items():
                if score is None:
                    batch.zrem(keys.LIST(name), tournament.id)
                else:
                    batch.zadd(keys.LIST(name), {tournament.id: score})
            if entrants := [each.player for each in tournament.entrants.values() if each.player]:
                batch.sadd(keys.ENTRANTS(), *entrants)
            batch.execute()

    def listed(self, start: int, count: int, player: str | None = None) -> list[Tournament]:
        return self.readable(self.listed_ids(start, count, player))

    def perhaps_running(self, player: str, most: int) -> list[Tournament]:
        """A player's latest tournaments, without those in cold storage: they are over."""
        ids = self.listed_ids(0, most, player)
        cold = self._log.cold.pointers(ids)
        return self.readable(each for each in ids if each not in cold)

    def listed_ids(self, start: int, count: int, player: str | None = None) -> list[str]:
        """A page of the public tournaments, or of those a player has a part in, the most recently active first."""
        key = keys.LIST(f"tournaments:{player}" if player else "tournaments")
        ids: Any = self._store.zrange(key, start, start + count - 1, desc=True)
        return [each.decode() for each in ids]

    def all_entrants(self) -> set[str]:
        """Everybody who has ever entered a tournament."""
        ids: Any = self._store.smembers(keys.ENTRANTS())
        return {each.decode() for each in ids}

    def readable(self, ids: Iterable[str], skipping: tuple[type[Exception], ...] = ()) -> list[Tournament]:
        """Loads these tournaments, without any that is missing, of an uninstalled game, or fails with `skipping`."""
        found = []
        for each in ids:
            with suppress(NotFound, *skipping):
                found.append(self.latest(each))
        return [each for each in found if each.terms.game in installed()]

    def _read_on(self, tournament_id: str, known: Tournament | None) -> Tournament:
        """Folds the new events into `known`, or the whole log if that no longer fits it, as after a failover."""
        lines = list(self._log.lines(tournament_id, known.seq - 1)) if known else []
        if lines and known and hash_of(lines[0]) == known.head.hash:
            return fold(known, lines[1:], Pauses())
        return fold(None, list(self._log.lines(tournament_id)), Pauses())

    def _remember(self, tournament: Tournament) -> None:
        with self._lock:
            self._cache[tournament.id] = tournament
            self._cache.move_to_end(tournament.id)
            if len(self._cache) > CACHED_TOURNAMENTS:
                self._cache.popitem(last=False)
