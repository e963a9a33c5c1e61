"""Notices when the service was down, so that clocks can be credited."""

from datetime import datetime, timedelta
from typing import Any

from redis import Redis

from events import keys
from projections.match.events import Span
from referee.support.wall_clock import from_timestamp

BEAT = timedelta(seconds=2)
SHORTEST_OUTAGE = timedelta(seconds=15)


class Uptime:
    """Records the sweeper's heartbeat. A long gap is an outage, be it of the sweeper, the store or the machine."""

    def __init__(self, store: Redis) -> None:
        self._store = store

    def beat(self, at: datetime) -> bool:
        """Records a heartbeat, and returns whether it ends an outage."""
        last = self.last_beat()
        silence = at - last if last else BEAT
        if silence >= SHORTEST_OUTAGE:
            self._record(at - silence, at)
        if silence >= BEAT:
            self._store.set(keys.HEARTBEAT(), at.timestamp())
        return silence >= SHORTEST_OUTAGE

    def skip(self, start: datetime, end: datetime) -> None:
        """Records that span as an outage, however short it is, together with any outage that led up to it."""
        last = self.last_beat()
        self._record(last if last and start - last >= SHORTEST_OUTAGE else start, end)
        self._store.set(keys.HEARTBEAT(), end.timestamp())

    def last_beat(self) -> datetime | None:
        last: Any = self._store.get(keys.HEARTBEAT())
        return from_timestamp(last) if last else None

    def outages(self, since: datetime, until: datetime) -> tuple[Span, ...]:
        """The outages between two times, including one that the sweeper has not yet come back from."""
        with self._store.pipeline(transaction=False) as batch:
            batch.get(keys.HEARTBEAT())
            batch.zrangebyscore(keys.OUTAGES(), since.timestamp(), "+inf", withscores=True)
            last, recorded = batch.execute()
        spans = [(from_timestamp(start), from_timestamp(end)) for start, end in recorded]
        if last and until - from_timestamp(last) >= SHORTEST_OUTAGE:
            spans.append((from_timestamp(last), until))
        within: list[Span] = []
        for start, end in sorted(spans):  # the outage of a restore may overlap others
            start, end = max(start, within[-1][1] if within else since), min(end, until)
            if end - start >= BEAT:
                within.append((start, end))
        return tuple(within)

    def _record(self, start: datetime, end: datetime) -> None:
        self._store.zadd(keys.OUTAGES(), {str(start.timestamp()): end.timestamp()})
