"""Time banks. They are folded from the times of events, so an export shows how every time-out came about."""

import heapq
from collections.abc import Collection, Iterator, Sequence
from datetime import UTC, datetime, timedelta
from itertools import count
from zoneinfo import ZoneInfo

from msgspec import Struct
from msgspec.structs import replace

from games.kit import Seat
from projections.match_events import Away, Clock, Credited, Moved, Payload, Reseated, Rewound, Ruled, Span, TimeGiven

DUSK, DAWN = timedelta(hours=23), timedelta(hours=7)
NOTHING = timedelta()
FOREVER = datetime.max.replace(tzinfo=UTC)


class Dial(Struct, frozen=True):
    """One seat's clock, as of the match's last event."""

    left: timedelta
    allowance: timedelta
    """What was left when the seat's present wait began."""
    vacation: timedelta
    away_until: datetime | None = None
    moves: int = 0
    most_moves: int = 0
    """A move earns its increment once, however often it is undone and made again."""

    @classmethod
    def full(cls, clock: Clock) -> "Dial":
        bank = timedelta(seconds=clock.bank)
        return cls(bank, bank, timedelta(days=clock.vacation_days))

    def runs_out(self, since: datetime, zone: str | None, leaving: timedelta = NOTHING) -> datetime:
        """When only `leaving` will be left, if it runs from `since`."""
        left = self.left - leaving
        if left <= NOTHING:
            return since
        for start, end in self._running(since, zone, ()):
            if left <= end - start:
                return start + left
            left -= end - start
        return FOREVER

    def charged(self, since: datetime, until: datetime, zone: str | None, outages: Sequence[Span] = ()) -> "Dial":
        left = self.left
        for start, end in self._running(since, zone, outages):
            if start >= until or left <= NOTHING:
                break
            left -= min(end, until) - start
        return replace(self, left=max(left, NOTHING))

    def _running(self, since: datetime, zone: str | None, outages: Sequence[Span]) -> Iterator[Span]:
        """Nights, outages and a vacation may overlap. Each moment is skipped once."""
        cursor = max(since, self.away_until or since)
        for start, end in heapq.merge(_nights(zone, cursor) if zone else (), sorted(outages)):
            if start > cursor:
                yield cursor, start
            cursor = max(cursor, end)
        yield cursor, FOREVER


def turned(dials: Sequence[Dial], clock: Clock, payload: Payload, at: datetime, ran: Collection[Seat]) -> list[Dial]:
    """The dials after an event. `ran` are the seats that were being waited for."""
    dials = list(dials)
    match payload:
        case Moved(seat=seat, optional=False, follows=False) if seat in ran:
            dials[seat] = _after_move(dials[seat], clock, payload.timed_out)
        case TimeGiven(seat=seat, seconds=seconds) | Ruled(order="add_time", seat=int(seat), seconds=int(seconds)):
            gift = timedelta(seconds=seconds)
            dials[seat] = replace(dials[seat], left=dials[seat].left + gift, allowance=dials[seat].allowance + gift)
        case Away(seat=seat, until=until):
            booked = max(dials[seat].away_until or at, at)
            dials[seat] = replace(
                dials[seat], away_until=until, vacation=dials[seat].vacation + booked - max(until, at)
            )
        case Reseated(seat=seat):
            left = max(dials[seat].left, timedelta(seconds=clock.bank) / 2)
            dials[seat] = replace(dials[seat], left=left, allowance=left, away_until=None)
        case Rewound():
            for seat, restored in enumerate(payload.clocks):
                left = max(dials[seat].left, timedelta(milliseconds=restored.least_ms))
                dials[seat] = replace(dials[seat], moves=restored.moves, left=left, allowance=left)
    return dials


def outages_in(payload: Payload) -> Sequence[Span]:
    return payload.outages if isinstance(payload, Credited) else ()


def _after_move(dial: Dial, clock: Clock, timed_out: bool) -> Dial:
    increment = timedelta(seconds=clock.increment if dial.moves == dial.most_moves else 0)
    left = max(dial.left, min(timedelta(seconds=clock.cap), dial.left + increment))
    if timed_out:  # or, with no increment, the next prompt would time out before it could be read
        left = max(left, timedelta(seconds=clock.bank) / 10)
    return replace(
        dial, left=left, allowance=left, moves=dial.moves + 1, most_moves=max(dial.most_moves, dial.moves + 1)
    )


def _nights(zone: str, since: datetime) -> Iterator[Span]:
    midnight = since.astimezone(ZoneInfo(zone)).replace(hour=0, minute=0, second=0, microsecond=0)
    for days in count():  # sums within one zone follow the wall clock, across daylight saving too
        yield (
            (midnight + timedelta(days - 1) + DUSK).astimezone(UTC),
            (midnight + timedelta(days) + DAWN).astimezone(UTC),
        )
