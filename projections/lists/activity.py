"""For each player who follows their own stream: their matches and tournaments, in the order that they last changed.

That is not the order of their events, since the projector takes the changed logs in any order.
"""

from collections.abc import Collection, Sequence
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from redis import Redis

from events import keys

KEPT, KEPT_FOR = 2000, timedelta(days=30)
BEGINNING = ""
"""The first entry, whose number says from when on the list is complete."""

NOTE = """#!lua
local last = redis.call('ZRANGE', KEYS[1], -1, -1, 'WITHSCORES')[2]
if not last then return end
local number = math.max(tonumber(ARGV[1]), last + 1)
for index = 5, #ARGV do redis.call('ZADD', KEYS[1], number + index - 5, ARGV[index]) end
redis.call('ZREMRANGEBYRANK', KEYS[1], 0, -1 - tonumber(ARGV[2]))
redis.call('PUBLISH', ARGV[3], ARGV[4])
"""


class Change(NamedTuple):
    stream: str
    number: int
    """It only ever grows, and is about the time in milliseconds."""


def wake_name(player: str) -> str:
    return f"/activity/{player}"


class Activity:
    def __init__(self, store: Redis) -> None:
        self._store = store
        self._note = store.register_script(NOTE)

    def follow(self, player: str, at: datetime) -> range:
        """Begins or renews the player's list. Returns the numbers after which it has every change."""
        with self._store.pipeline(transaction=True) as batch:
            batch.zadd(key := keys.ACTIVITY(player), {BEGINNING: _number(at)}, nx=True)
            batch.expire(key, KEPT_FOR)
            batch.zrange(key, 0, 0, withscores=True)
            batch.zrange(key, -1, -1, withscores=True)
            *_, [(_, first)], [(_, last)] = batch.execute()
        return range(int(first), int(last) + 1)

    def note(self, players: Collection[str], streams: Sequence[str], at: datetime) -> None:
        """Moves the streams to the end of the list of each of these players who has one, and wakes its readers."""
        with self._store.pipeline(transaction=False) as batch:
            for player in players:
                batch.exists(keys.ACTIVITY(player))
            followers = [player for player, follows in zip(players, batch.execute(), strict=True) if follows]
        for player in followers:
            self._note([keys.ACTIVITY(player)], [_number(at), KEPT, keys.WAKE_CHANNEL, wake_name(player), *streams])

    def after(self, player: str, number: int) -> list[Change]:
        found: Any = self._store.zrangebyscore(keys.ACTIVITY(player), f"({number}", "+inf", withscores=True)
        return [Change(stream.decode(), int(score)) for stream, score in found if stream]

    def erase(self, player: str) -> None:
        self._store.delete(keys.ACTIVITY(player))


def _number(at: datetime) -> int:
    return int(at.timestamp() * 1000)
