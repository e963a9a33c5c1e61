"""Whom each player has blocked."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple

from redis import Redis

from events import keys
from games.kit import Refusal
from projections.errors import NotFound
from referee.players.directory import Players
from referee.support.errors import NotNow
from referee.support.wall_clock import from_timestamp, now

MOST_BLOCKS = 500


class Block(NamedTuple):
    player: str
    name: str
    time: datetime


@dataclass(frozen=True)
class Blocks:
    """Stores blocks. Challenges, seats, talk and nudges each ask it before they let somebody through."""

    store: Redis
    players: Players

    def add(self, player: str, other: str) -> None:
        if other == player:
            raise Refusal("player: You cannot block yourself.")
        if self.players.one(other) is None:
            raise NotFound("There is no such player.")
        if len({*self.ids(player), other}) > MOST_BLOCKS:
            raise NotNow(f"You can block up to {MOST_BLOCKS} players. Unblock one first.")
        self.store.zadd(keys.BLOCKS(player), {other: now().timestamp()}, nx=True)

    def remove(self, player: str, other: str) -> None:
        if not self.store.zrem(keys.BLOCKS(player), other):
            raise NotFound("You have not blocked that player.")

    def of(self, player: str) -> list[Block]:
        """The player's blocks, the latest first."""
        stored: Any = self.store.zrange(keys.BLOCKS(player), 0, -1, desc=True, withscores=True)
        times = {each.decode(): from_timestamp(time) for each, time in stored}
        names = self.players.shown_names(times)
        return [Block(each, names[each], time) for each, time in times.items()]

    def ids(self, player: str | None) -> set[str]:
        """Those whom the player has blocked."""
        stored: Any = self.store.zrange(keys.BLOCKS(player), 0, -1) if player else []
        return {each.decode() for each in stored}

    def blockers(self, player: str, among: Collection[str]) -> set[str]:
        """Those of these people who have blocked the player."""
        others = [each for each in among if each != player]
        with self.store.pipeline(transaction=False) as batch:
            for each in others:
                batch.zscore(keys.BLOCKS(each), player)
            return {each for each, time in zip(others, batch.execute(), strict=True) if time is not None}

    def erase(self, player: str) -> None:
        self.store.delete(keys.BLOCKS(player))
