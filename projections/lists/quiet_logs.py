"""The logs in Redis that may go to cold storage once they have been quiet for long enough."""

from collections.abc import Iterable
from datetime import datetime
from typing import Any, Literal, get_args

from redis import Redis

from events import keys
from projections.match.state import Match

Quiet = Literal["finished", "idle"]


def how_quiet(match: Match) -> Quiet | None:
    """Which list a match belongs in. None if a clock, a tournament or the operator may need it at any moment."""
    if match.secret_is_published:
        return "finished"
    return None if match.origin.fixture or match.next_deadline or match.status == "halted" else "idle"


class QuietLogs:
    """Two lists, each in order of the logs' last events."""

    def __init__(self, store: Redis) -> None:
        self._store = store

    def file(self, stream: str, quiet: Quiet | None, since: datetime) -> None:
        """Puts the log into that list, and takes it out of any other."""
        with self._store.pipeline(transaction=False) as batch:
            for each in get_args(Quiet):
                if each == quiet:
                    batch.zadd(keys.QUIET_LOGS(each), {stream: since.timestamp()})
                else:
                    batch.zrem(keys.QUIET_LOGS(each), stream)
            batch.execute()

    def remove(self, stream: str) -> None:
        self._store.zrem(keys.QUIET_LOGS("finished"), stream)
        self._store.zrem(keys.QUIET_LOGS("idle"), stream)

    def add_unsorted(self, streams: Iterable[str]) -> None:
        """Puts logs at the very front, unread. Whoever takes one from there must file it properly."""
        with self._store.pipeline(transaction=False) as batch:
            for stream in streams:
                batch.zadd(keys.QUIET_LOGS("finished"), {stream: 0}, nx=True)
            batch.execute()

    def oldest(self, quiet: Quiet, before: datetime, count: int) -> list[str]:
        found: Any = self._store.zrangebyscore(keys.QUIET_LOGS(quiet), 0, before.timestamp(), 0, count)
        return [each.decode() for each in found]
