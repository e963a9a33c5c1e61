"""The time now. Nothing else reads the machine's clock, so a test can set it in one place."""

from datetime import UTC, datetime

from events.event import stamp


def now() -> datetime:
    """The time in UTC, to the millisecond, as a log keeps it."""
    return stamp(datetime.now(UTC))


def from_timestamp(seconds: bytes | float) -> datetime:
    """The time that the store has as seconds since 1970."""
    return stamp(datetime.fromtimestamp(float(seconds), UTC))
