"""A player's own mistakes, kept to be tried again."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from msgspec import Struct, json, to_builtins
from msgspec.structs import replace
from redis import Redis

from events import keys
from events.event import Time
from games.kit import Seat
from projections.analysis import lines
from projections.analysis.findings import Findings, Point
from projections.errors import NotFound
from referee.matches.queries.matches import MatchQueries
from referee.matches.queries.seen import SeenMatch
from referee.matches.reviews import Reviews
from referee.support.errors import Forbidden, NotNow
from referee.support.wall_clock import now

MOST_KEPT = 200
WAITS = (timedelta(days=1), timedelta(days=3))
"""After a miss, how long until it comes back; and after solving it then, until it comes back a last time."""


class Retry(Struct, frozen=True):
    """It has its own copy of what the analysis found, since that expires."""

    match: str
    seq: int
    game: str
    seat: Seat
    better: list[dict[str, Any]]
    played: dict[str, Any]
    gap: float
    due: Time | None
    """None once it has been learnt."""
    solves_needed: int = 1

    @property
    def is_due(self) -> bool:
        return self.due is not None and self.due <= now()

    def after_attempt(self, is_right: bool) -> "Retry":
        """Only an attempt that is due counts, so finding the move straight after a miss does not."""
        if not self.is_due:
            return self
        needed = self.solves_needed - 1 if is_right else len(WAITS)
        return replace(self, solves_needed=needed, due=now() + WAITS[-needed] if needed else None)


def own_mistakes(findings: Findings, own: Collection[Seat]) -> list[Point]:
    """The graded decisions of these seats, in the order of play."""
    return [each for each in findings.points if each.grade and each.seat in own]


@dataclass(frozen=True)
class Retries:
    store: Redis
    queries: MatchQueries
    reviews: Reviews

    def add(self, player: str, match_id: str) -> list[Retry]:
        """Makes the player's mistakes in a reviewed match due now, and returns them."""
        seen = self.queries.see(player, match_id)
        if not seen.viewer.own:
            raise Forbidden("Only those who played in a match can retry its mistakes.")
        if not seen.latest.secret_is_published:
            raise NotNow("Mistakes can be retried once the match has ended.")
        if (analysis := self.reviews.published(seen.latest)) is None:
            raise NotNow("The match's analysis is not ready. Open its review first.")
        kept = {(each.match, each.seq): each for each in self.of_player(player)}
        found = [_retry(seen, point) for point in own_mistakes(Findings(seen.latest, analysis), seen.viewer.own)]
        for each in found:
            earlier = kept.pop((each.match, each.seq), each)
            self.save(player, replace(each, solves_needed=earlier.solves_needed or 1))
        if surplus := list(kept.values())[max(0, MOST_KEPT - len(found)) :]:
            self.store.hdel(keys.RETRIES(player), *(_field(each.match, each.seq) for each in surplus))
        return found

    def of_player(self, player: str) -> list[Retry]:
        """All of them: those that are due soonest first, and those that have been learnt last."""
        stored: Any = self.store.hvals(keys.RETRIES(player))
        found, time = [json.decode(each, type=Retry) for each in stored], now()
        return sorted(found, key=lambda each: (each.due is None, max(time, each.due or time), each.match, each.seq))

    def one(self, player: str | None, match_id: str, seq: int) -> Retry:
        stored: Any = player and self.store.hget(keys.RETRIES(player), _field(match_id, seq))
        if not stored:
            raise NotFound("There is no such puzzle. One from a match is only for the player who made the mistake.")
        return json.decode(stored, type=Retry)

    def save(self, player: str, retry: Retry) -> None:
        self.store.hset(keys.RETRIES(player), _field(retry.match, retry.seq), json.encode(retry).decode())

    def erase(self, player: str) -> None:
        self.store.delete(keys.RETRIES(player))


def _field(match_id: str, seq: int) -> str:
    return f"{match_id}:{seq}"


def _retry(seen: SeenMatch, point: Point) -> Retry:
    assert point.judgement is not None
    match, judgement, (seat, played) = seen.latest, point.judgement, lines.move_at(seen.history, point.seq)
    better = [json.decode(judgement.better), *json.decode(judgement.then)]
    return Retry(match.id, point.seq, match.game.id, seat, better, to_builtins(played), judgement.gain, now())
