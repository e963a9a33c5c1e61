"""Loads a match at any point, at a cost that does not grow with its length."""

import threading
from collections import OrderedDict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from typing import NamedTuple

from events.cold.errors import ColdFault
from events.event import decode, hash_of
from events.log import Log
from games.kit import Seat
from games.kit.catalogue import UnknownGame
from projections.errors import NotFound
from projections.match.cold_matches import ColdMatches
from projections.match.events import Opened
from projections.match.fold import fold
from projections.match.history import History
from projections.match.orders import OrderBook, orders_stream, read_book
from projections.match.snapshots import SNAPSHOT_INTERVAL, Snapshots
from projections.match.state import Match
from projections.match.without_rules import AbsentGame

CACHED_MATCHES = 1000
TAIL_LINES = 4


class Cached(NamedTuple):
    match: Match
    tail: Sequence[bytes]
    """The match's last few lines, which the receipt and the live streams will want next."""


class MatchLoader:
    def __init__(self, log: Log, snapshots: Snapshots) -> None:
        self._log = log
        self._snapshots = snapshots
        self._cold = ColdMatches(log.cold)
        self._cache: OrderedDict[str, Cached] = OrderedDict()
        self._in_flight: dict[str, Cached] = {}
        self._lock = threading.Lock()

    def latest(self, match_id: str, announced: str | None = None) -> Match:
        """The match as it stands now. Raises `NotFound` if there is none.

        `announced` is the SHA-1 of the last line, from a wake-up. If the cache holds that head, the store is not asked.
        """
        if announced and (awaited := self._in_flight.get(announced)):
            return self._remember(awaited)
        cached = self._cache.get(match_id)
        if cached and cached.match.head.sha1 == announced:
            return cached.match
        return self._remember((cached and self._caught_up(cached)) or Cached(self._from_snapshot(match_id, None), ()))

    def even_without_rules(self, match_id: str) -> Match:
        """Like `latest`, but if the match's game is not installed, it is folded without its state."""
        try:
            return self.latest(match_id)
        except UnknownGame:
            return fold(None, list(self._log.lines(match_id)), match_id, AbsentGame())

    def last_seen(self, match_id: str) -> Match | None:
        """The match as this process last cached it, or None. The store is not asked, so it may be out of date."""
        cached = self._cache.get(match_id)
        return cached.match if cached else None

    def length(self, match_id: str) -> int:
        """How many events the match has. It loads nothing."""
        return self._log.length(match_id)

    def each_length(self, match_ids: Sequence[str]) -> dict[str, int]:
        return self._log.each_length(match_ids)

    def lines(self, match: Match, after: int) -> Iterable[bytes]:
        """The lines that follow event `after`, up to `match.seq`."""
        cached = self._cache.get(match.id)
        if cached and cached.match.head == match.head and 0 < (count := match.seq - after) <= len(cached.tail):
            return cached.tail[-count:]
        return self._log.lines(match.id, after, match.seq)

    def at(self, match: Match, seq: int) -> Match:
        """The same match as it stood after an earlier event."""
        if not 1 <= seq <= match.seq:
            raise NotFound(f"This match has events 1 to {match.seq}, and no event {seq}.")
        return match if seq == match.seq else self._from_snapshot(match.id, seq)

    def history(self, match: Match) -> History:
        return History(partial(self.at, match), partial(self._log.lines, match.id))

    def readable(self, ids: Iterable[str]) -> list[Match]:
        """Loads these matches for a list, without any that is missing, of an uninstalled game, or out of reach."""
        found = []
        for match_id in ids:
            with suppress(NotFound, UnknownGame, ColdFault):
                found.append(self.latest(match_id))
        return found

    @contextmanager
    def appending(self, match: Match, lines: Sequence[bytes]) -> Iterator[None]:
        """Wraps the append of lines that the caller has folded into `match`, and caches it to save another fold.

        The store may announce the new head before it answers the append, so `latest` can find it from the start.
        """
        cached = Cached(match, lines[-TAIL_LINES:] if match.seq > len(lines) else ())  # an opening is large
        self._in_flight[match.head.sha1] = cached
        try:
            yield
        finally:
            self._in_flight.pop(match.head.sha1, None)
        self._remember(cached)
        if match.seq // SNAPSHOT_INTERVAL > (match.seq - len(lines)) // SNAPSHOT_INTERVAL:
            self._snapshots.save(match)

    def forget(self, match_id: str) -> None:
        self._snapshots.forget(match_id)
        with self._lock:
            self._cache.pop(match_id, None)

    def _caught_up(self, cached: Cached) -> Cached | None:
        """Folds any new lines into a cached match. None if it is too far behind, or no longer fits the log."""
        # Reads the cached head again: if the store was rolled back, the cache must not outlive it.
        lines = self._log.read(cached.match.id, cached.match.seq - 1, SNAPSHOT_INTERVAL)
        if not lines or len(lines) == SNAPSHOT_INTERVAL or hash_of(lines[0]) != cached.match.head.hash:
            return None
        return Cached(fold(cached.match, lines[1:]), lines[1:][-TAIL_LINES:]) if lines[1:] else cached

    def _from_snapshot(self, match_id: str, through: int | None) -> Match:
        match, lines = self._snapshots.latest(match_id, through) or (None, [])
        if match is None and (pointer := self._log.cold.pointer(match_id)):
            return self._cold.at(pointer, through)
        if match is None or len(lines) == SNAPSHOT_INTERVAL:
            lines += self._log.lines(match_id, match.seq + SNAPSHOT_INTERVAL if match else 0, through)
        if match is None and (not lines or decode(lines[0]).type != Opened.type):
            raise NotFound("There is no such match.")
        return self._fold_and_snapshot(match_id, match, lines)

    def _fold_and_snapshot(self, match_id: str, match: Match | None, lines: Sequence[bytes]) -> Match:
        """Folds the lines, and saves the snapshots that were missing along the way."""
        whole = len(lines) - len(lines) % SNAPSHOT_INTERVAL
        for start in range(0, whole, SNAPSHOT_INTERVAL):
            match = fold(match, lines[start : start + SNAPSHOT_INTERVAL], match_id)
            self._snapshots.save(match)
        return fold(match, lines[whole:], match_id)

    def _remember(self, cached: Cached) -> Match:
        with self._lock:
            self._cache[cached.match.id] = cached
            self._cache.move_to_end(cached.match.id)
            if len(self._cache) > CACHED_MATCHES:
                self._cache.popitem(last=False)
        return cached.match


class OrderBooks:
    """Loads a seat's standing orders."""

    def __init__(self, log: Log) -> None:
        self._log = log

    def of(self, match: Match, seat: Seat) -> OrderBook:
        stream = orders_stream(match.id, seat)
        return read_book(match, seat, stream, self._log.last(stream))
