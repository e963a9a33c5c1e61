"""Ratings for each game, by openskill's Plackett-Luce. They follow from the rated results, in order of time."""

from collections.abc import Callable, Container, Iterable, Mapping
from datetime import UTC, datetime, timedelta
from typing import Any

from msgspec import Struct, json
from openskill.models import PlackettLuce
from redis import Redis
from redis.client import Pipeline

from events import keys

MODEL = PlackettLuce()
PROVISIONAL_MATCHES = 5
KEPT_STEPS = 200
EPOCH = datetime(1970, 1, 1, tzinfo=UTC)

Step = tuple[datetime, int]
"""A rating as it was shown after one result."""


class RatedResult(Struct, frozen=True, array_like=True):
    time: datetime
    players: tuple[str, ...]
    ranks: tuple[int, ...]
    hardly_played: tuple[str, ...] = ()


class Rating(Struct, frozen=True, array_like=True):
    mu: float = MODEL.mu
    sigma: float = MODEL.sigma
    matches: int = 0

    @property
    def shown(self) -> int:
        """The rating that players see: a cautious estimate of skill, on a scale where a newcomer has 1,000."""
        return round(1000 + 40 * (self.mu - 3 * self.sigma))

    @property
    def is_provisional(self) -> bool:
        return self.matches < PROVISIONAL_MATCHES


def rated(ratings: Mapping[str, Rating], result: RatedResult) -> dict[str, Rating]:
    """The new ratings of those who played.

    A match that was hardly played can only cost: a loss in it counts, so that leaving early dodges nothing, and a win
    does not, so that it cannot be bought.
    """
    ranks = dict(zip(result.players, result.ranks, strict=True))
    before = {player: ratings.get(player, Rating()) for player in ranks}
    losses = {
        player: new
        for player, new in _updated(before, ranks).items()
        if ranks[player] > min(result.ranks) and new.mu < before[player].mu
    }
    in_earnest = {player: rank for player, rank in ranks.items() if player not in result.hardly_played}
    return before | losses | (_updated(before, in_earnest) if len(in_earnest) > 1 else {})


def _updated(before: Mapping[str, Rating], ranks: Mapping[str, int]) -> dict[str, Rating]:
    teams = [[MODEL.rating(before[player].mu, before[player].sigma)] for player in ranks]
    changed = zip(ranks, MODEL.rate(teams, ranks=list(ranks.values())), strict=True)
    return {player: Rating(new.mu, new.sigma, before[player].matches + 1) for player, (new,) in changed}


class Ratings:
    def __init__(self, store: Redis) -> None:
        self._store = store

    def record(self, game: str, results: Mapping[str, RatedResult | None]) -> None:
        """Sets results by id, or removes those that are None, and updates the ratings.

        If one is corrected or comes late, the game's ratings are all worked out again.
        """
        if results and self._changes(game, results):
            self._transaction(game, lambda batch: self._rate(batch, game, results))

    def recount(
        self, game: str, results: Mapping[str, RatedResult | None], known_until: datetime, unread: Container[str] = ()
    ) -> None:
        """Replaces all results up to that time with these, and rates everything again.

        The results of the `unread` logs stay as they are.
        """

        def replace_all(batch: Pipeline) -> None:
            kept = {
                name: each
                for name, each in self._results(game).items()
                if each and (each.time >= known_until or name.partition("/")[0] in unread)
            }
            self._write(batch, game, {**results, **kept}, {}, afresh=True)

        self._transaction(game, replace_all)

    def of(self, game: str, players: Iterable[str]) -> dict[str, Rating]:
        wanted = list(players)
        stored: Any = self._store.hmget(keys.RATINGS(game, "ratings"), wanted) if wanted else []
        return {player: json.decode(each, type=Rating) for player, each in zip(wanted, stored, strict=True) if each}

    def histories(self, game: str, players: Iterable[str]) -> dict[str, list[Step]]:
        """Each player's latest ratings, the oldest first."""
        wanted = list(players)
        stored: Any = self._store.hmget(keys.RATINGS(game, "histories"), wanted) if wanted else []
        return {
            player: [(EPOCH + timedelta(seconds=time), rating) for time, rating in json.decode(each or b"[]")]
            for player, each in zip(wanted, stored, strict=True)
        }

    def leader_ids(self, game: str, start: int, count: int) -> list[str]:
        """A page of the game's leaderboard, the best first."""
        found: Any = self._store.zrange(keys.RATINGS(game, "board"), start, start + count - 1, desc=True)
        return [each.decode() for each in found]

    def _transaction(self, game: str, write: Callable[[Pipeline], None]) -> None:
        """Runs `write`, and again if the results changed meanwhile. A lock would outlive a sweeper that was killed."""
        self._store.transaction(write, keys.RATINGS(game, "results"))

    def _rate(self, batch: Pipeline, game: str, results: Mapping[str, RatedResult | None]) -> None:
        """Rates on from the present ratings if all changes are new and later results, or else from the start."""
        changes = self._changes(game, results)
        stored: Any = self._store.get(keys.RATINGS(game, "latest"))
        latest, new = _decode(stored or b"null"), {name: new for name, (_, new) in changes.items()}
        if all(new and not old and (not latest or new.time > latest.time) for old, new in changes.values()):
            players = {player for each in new.values() if each for player in each.players}
            self._write(batch, game, new, self.of(game, players), afresh=False)
        else:
            self._write(batch, game, self._results(game) | new, {}, afresh=True)

    def _write(
        self,
        batch: Pipeline,
        game: str,
        results: Mapping[str, RatedResult | None],
        ratings: dict[str, Rating],
        afresh: bool,
    ) -> None:
        """Applies the results to `ratings` in order of time, and stores both. `afresh` deletes the old ones first."""
        ordered = sorted((each.time, name, each) for name, each in results.items() if each)
        histories = {} if afresh else self.histories(game, {each for *_, result in ordered for each in result.players})
        for *_, result in ordered:
            ratings |= rated(ratings, result)
            for player in result.players:
                histories.setdefault(player, []).append((result.time, ratings[player].shown))
        batch.multi()
        if afresh:
            for name in ("results", "ratings", "board", "latest", "histories"):
                batch.delete(keys.RATINGS(game, name))
        if ordered:
            batch.hset(keys.RATINGS(game, "results"), mapping={name: json.encode(each) for _, name, each in ordered})
            batch.hset(
                keys.RATINGS(game, "ratings"), mapping={player: json.encode(each) for player, each in ratings.items()}
            )
            batch.zadd(keys.RATINGS(game, "board"), {player: each.shown for player, each in ratings.items()})
            batch.hset(
                keys.RATINGS(game, "histories"),
                mapping={player: _stored_steps(steps) for player, steps in histories.items()},
            )
            batch.set(keys.RATINGS(game, "latest"), json.encode(ordered[-1][-1]))

    def _changes(
        self, game: str, results: Mapping[str, RatedResult | None]
    ) -> dict[str, tuple[RatedResult | None, RatedResult | None]]:
        """The stored and the new value of each result that differs from the stored one."""
        stored: Any = self._store.hmget(keys.RATINGS(game, "results"), list(results))
        known = (_decode(each or b"null") for each in stored)
        return {name: (old, new) for (name, new), old in zip(results.items(), known, strict=True) if old != new}

    def _results(self, game: str) -> dict[str, RatedResult | None]:
        stored: Any = self._store.hgetall(keys.RATINGS(game, "results"))
        return {name.decode(): _decode(each) for name, each in stored.items()}


def _stored_steps(steps: list[Step]) -> bytes:
    """A history as the store keeps it. Times are in whole seconds, which halves its size."""
    return json.encode([(int(time.timestamp()), rating) for time, rating in steps[-KEPT_STEPS:]])


_decode = json.Decoder(RatedResult | None).decode
