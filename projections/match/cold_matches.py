"""Folds matches that are in cold storage. Their snapshots stay in this process, so reading adds nothing to Redis."""

from functools import lru_cache

from events.cold.logs import ColdLogs
from events.cold.packing import Pointer
from events.event import decode
from projections.errors import NotFound
from projections.match.events import Opened
from projections.match.fold import fold
from projections.match.snapshots import SNAPSHOT_INTERVAL
from projections.match.state import Match

MATCHES_WITH_SNAPSHOTS = 16


class ColdMatches:
    def __init__(self, cold: ColdLogs) -> None:
        self._cold = cold
        self._snapshots_of = lru_cache(MATCHES_WITH_SNAPSHOTS)(self._snapshots)

    def at(self, pointer: Pointer, through: int | None) -> Match:
        """The match after event `through`, or after its last."""
        lines, snapshots = self._cold.lines_of(pointer)[pointer.stream][:through], self._snapshots_of(pointer)
        passed = len(lines) // SNAPSHOT_INTERVAL
        return fold(snapshots[passed], lines[passed * SNAPSHOT_INTERVAL :], pointer.stream)

    def _snapshots(self, pointer: Pointer) -> list[Match | None]:
        """The match after each whole number of intervals, from none."""
        lines = self._cold.lines_of(pointer)[pointer.stream]
        if decode(lines[0]).type != Opened.type:
            raise NotFound("There is no such match.")
        snapshots: list[Match | None] = [None]
        for end in range(SNAPSHOT_INTERVAL, len(lines) + 1, SNAPSHOT_INTERVAL):
            snapshots.append(fold(snapshots[-1], lines[end - SNAPSHOT_INTERVAL : end], pointer.stream))
        return snapshots
