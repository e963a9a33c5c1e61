"""A named series of tournaments, with the rules of its table."""

from datetime import datetime

from msgspec import Struct

USUAL_POINTS = (10, 8, 6, 5, 4, 3, 2, 1)


class Season(Struct, frozen=True, kw_only=True):
    """It holds no result: those are read from its tournaments each time."""

    id: str
    organiser: str
    name: str
    founded: datetime
    points: tuple[int, ...] = USUAL_POINTS
    """What each place in an event is worth, from the first on. Any lower place gets the last figure."""
    best: int = 0
    """How many of each member's events count. With 0, all do."""
    divisions: int = 1
    moving: int = 2
    """How many go up from each division, and how many down, when the season ends."""
    placed: dict[str, int] = {}
    """The divisions that the season before or the organiser has given, by player."""
    events: tuple[str, ...] = ()
    ended: datetime | None = None
    previous: str | None = None
    following: str | None = None

    def points_for(self, place: int) -> int:
        return self.points[min(place, len(self.points)) - 1]
