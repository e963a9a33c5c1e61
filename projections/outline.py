"""What a timeline needs to know of every event of a match."""

from collections import OrderedDict
from typing import NamedTuple

from events.log import Log
from projections import seat_view
from projections.fold import fold
from projections.match import Match
from projections.seat_view import Viewer

CACHED_OUTLINES = 32


class Beat(NamedTuple):
    round: int | None
    """The one that the match is in after the event."""
    routine: bool


class Outlines:
    """Each process keeps the latest few, and extends one as its match grows."""

    def __init__(self, log: Log) -> None:
        self._log = log
        self._cache: OrderedDict[tuple[str, str], tuple[Match, list[Beat]]] = OrderedDict()

    def of(self, match: Match) -> list[Beat]:
        """Event 1 is at index 0."""
        key = (match.id, match.origin.invite)
        known, beats = self._cache.pop(key, (None, []))
        if known and known.seq >= match.seq and known.head != match.head:
            known, beats = None, []
        for line in self._log.lines(match.id, len(beats), match.seq):
            known = fold(known, [line])
            (entry,) = seat_view.entries(known, [line], Viewer())
            beats.append(Beat(match.game.round(known.state), entry.routine or not entry.sentences))
        assert known is not None
        self._cache[key] = known, beats
        if len(self._cache) > CACHED_OUTLINES:
            self._cache.popitem(last=False)
        return beats[: match.seq]
