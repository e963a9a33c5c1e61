"""The two indexes that every append keeps: which streams need projecting, and which need a worker."""

import random
from collections.abc import Callable, Sequence
from datetime import datetime
from typing import Any

from redis import Redis
from redis.client import Pipeline

from events import keys
from events.keys import PARTITIONS

BATCH = 200
EVERY_PARTITION = range(PARTITIONS)

# Marks the stream again if it has moved on, in case a slow projector has just overwritten a newer projection.
ACKNOWLEDGE = """#!lua
local length = redis.call('XLEN', KEYS[1])
if length == 0 then length = tonumber(string.match(redis.call('HGET', KEYS[3], ARGV[1]) or '0', '^%d+')) end
redis.call(length == tonumber(ARGV[2]) and 'SREM' or 'SADD', KEYS[2], ARGV[1])
"""
RESCHEDULE = """#!lua
if tonumber(redis.call('ZSCORE', KEYS[1], ARGV[1])) ~= tonumber(ARGV[2]) then return end
if ARGV[3] == '' then redis.call('ZREM', KEYS[1], ARGV[1]) else redis.call('ZADD', KEYS[1], ARGV[3], ARGV[1]) end
"""


class Pending:
    """Reads and updates both indexes. A stream's due mark is the timestamp from which it needs a worker."""

    def __init__(self, store: Redis) -> None:
        self._store = store
        self._acknowledge = store.register_script(ACKNOWLEDGE)
        self._reschedule = store.register_script(RESCHEDULE)

    def changed(self, partitions: Sequence[int] = EVERY_PARTITION) -> list[str]:
        """The streams that need projecting, up to `BATCH` from each partition."""
        found = self._gather(partitions, keys.CHANGED, lambda batch, key: batch.srandmember(key, BATCH))
        return [stream.decode() for streams in found for stream in streams]

    def mark_changed(self, stream: str) -> None:
        self._store.sadd(keys.CHANGED(stream), stream)

    def is_marked_changed(self, stream: str) -> bool:
        return bool(self._store.sismember(keys.CHANGED(stream), stream))

    def acknowledge(self, stream: str, seq: int) -> None:
        """Records that a stream has been projected up to `seq`. If it has grown since, it is marked as changed."""
        self._acknowledge(keys=[keys.LOG(stream), keys.CHANGED(stream), keys.COLD(stream)], args=[stream, seq])

    def due(self, by: datetime, partitions: Sequence[int] = EVERY_PARTITION) -> dict[str, float]:
        """The streams due by that time, up to `BATCH` from each partition, each with its mark for `reschedule`."""
        found = self._gather(
            partitions,
            keys.DUE,
            lambda batch, key: batch.zrangebyscore(key, 0, by.timestamp(), 0, BATCH, withscores=True),
        )
        return {stream.decode(): mark for marks in found for stream, mark in marks}

    def mark_due(self, stream: str, time: datetime) -> None:
        """Marks the stream as due at that time, unless it is due earlier already."""
        self._store.zadd(keys.DUE(stream), {stream: time.timestamp()}, lt=True)

    def is_marked_due(self, stream: str) -> bool:
        return self._store.zscore(keys.DUE(stream), stream) is not None

    def mark_due_at_once(self, stream: str) -> None:
        """Marks the stream as overdue. The mark is random, so that `reschedule` can tell it from an earlier one."""
        self._store.zadd(keys.DUE(stream), {stream: random.random()})

    def postpone(self, stream: str, until: datetime) -> None:
        """Moves the stream's due mark to `until`. Does nothing if it no longer has one."""
        self._store.zadd(keys.DUE(stream), {stream: until.timestamp()}, xx=True)

    def reschedule(self, stream: str, mark: float, until: datetime | None) -> None:
        """Moves the due mark to `until`, or removes it for None. Does nothing if the mark is no longer `mark`."""
        self._reschedule(keys=[keys.DUE(stream)], args=[stream, mark, until.timestamp() if until else ""])

    def backlog(self, by: datetime) -> tuple[int, int]:
        """How many streams wait to be projected, and how many for a worker."""
        changed = self._gather(EVERY_PARTITION, keys.CHANGED, lambda batch, key: batch.scard(key))
        due = self._gather(EVERY_PARTITION, keys.DUE, lambda batch, key: batch.zcount(key, 0, by.timestamp()))
        return sum(changed), sum(due)

    def _gather(
        self, partitions: Sequence[int], index: keys.PartitionKey, read: Callable[[Pipeline, str], Any]
    ) -> list[Any]:
        """Runs `read` on each partition's key of an index, in one pipeline, and returns the replies."""
        with self._store.pipeline(transaction=False) as batch:
            for partition in partitions:
                read(batch, index.of_partition(partition))
            return batch.execute()
