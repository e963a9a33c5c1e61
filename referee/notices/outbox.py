"""The notices that wait for each channel, and how its deliveries have gone. A notice leaves only once it is sent."""

from collections.abc import Collection, Mapping
from datetime import UTC, datetime
from typing import Any, NamedTuple

from msgspec import Struct, json
from redis import Redis
from redis.client import Pipeline

from referee.notices.notice import Notice

PREFIX = "orelog:{notices}:"
DUE = f"{PREFIX}due"
BATCH = 200

# One script, so that a notice which arrives meanwhile is not left without a time.
RESCHEDULE = """#!lua
local first = redis.call('ZRANGE', KEYS[1], 0, 0, 'WITHSCORES')[2]
if not first then return redis.call('ZREM', KEYS[2], ARGV[1]) end
redis.call('ZADD', KEYS[2], tonumber(first) > tonumber(ARGV[2]) and first or ARGV[2], ARGV[1])
"""


class Route(NamedTuple):
    player: str
    channel: str


Post = tuple[Route, Notice]


class Record(Struct, frozen=True):
    delivered: datetime | None = None
    failures: int = 0
    trouble: str | None = None
    not_before: datetime | None = None


class Outbox:
    def __init__(self, store: Redis) -> None:
        self._store = store
        self._reschedule = store.register_script(RESCHEDULE)

    def add(self, route: Route, notice: Notice, due: datetime) -> None:
        with self._store.pipeline(transaction=True) as batch:
            _add(batch, route, notice, due)
            batch.execute()

    def announce(self, source: str, posts: Mapping[Post, datetime], withdraw_others: bool) -> None:
        """Adds those that this match or message has not announced before, so that a repeat sends nothing twice."""
        key = f"{PREFIX}announced:{source}"
        stored: Any = self._store.smembers(key)
        known = {json.decode(each, type=Post) for each in stored}
        with self._store.pipeline(transaction=True) as batch:
            for post in posts.keys() - known:
                batch.sadd(key, json.encode(post))
                _add(batch, *post, posts[post])
            for route, notice in known - posts.keys() if withdraw_others else ():
                batch.srem(key, json.encode((route, notice)))
                batch.zrem(_waiting_key(route), json.encode(notice))
            batch.execute()

    def due(self, by: datetime) -> list[Route]:
        found: Any = self._store.zrangebyscore(DUE, 0, by.timestamp(), 0, BATCH)
        return [json.decode(each, type=Route) for each in found]

    def waiting(self, route: Route) -> dict[Notice, datetime]:
        """Each with the time when it is due, earliest first."""
        found: Any = self._store.zrange(_waiting_key(route), 0, -1, withscores=True)
        return {json.decode(each, type=Notice): datetime.fromtimestamp(due, UTC) for each, due in found}

    def remove(self, route: Route, notices: Collection[Notice]) -> None:
        if notices:
            self._store.zrem(_waiting_key(route), *map(json.encode, notices))

    def reschedule(self, route: Route) -> None:
        not_before = self.record(route).not_before
        self._reschedule([_waiting_key(route), DUE], [json.encode(route), not_before.timestamp() if not_before else 0])

    def record(self, route: Route) -> Record:
        stored: Any = self._store.get(_record_key(route))
        return json.decode(stored, type=Record) if stored else Record()

    def keep_record(self, route: Route, record: Record) -> None:
        self._store.set(_record_key(route), json.encode(record))

    def close(self, route: Route) -> None:
        self._store.delete(_waiting_key(route), _record_key(route))
        self._store.zrem(DUE, json.encode(route))


def _add(batch: Pipeline, route: Route, notice: Notice, due: datetime) -> None:
    batch.zadd(_waiting_key(route), {json.encode(notice): due.timestamp()}, nx=True)
    batch.zadd(DUE, {json.encode(route): due.timestamp()}, lt=True)


def _waiting_key(route: Route) -> str:
    return f"{PREFIX}waiting:{route.channel}"


def _record_key(route: Route) -> str:
    return f"{PREFIX}record:{route.channel}"
