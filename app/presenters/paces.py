"""The clocks that the form for a new match offers, and times in the visitor's own words."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from flask import g

from app.http.context import caller, provided
from games.kit import Game, Refusal
from projections.match.events import Clock
from referee.players.directory import Players
from referee.support.wall_clock import now

MINUTE, HOUR, DAY = 60, 3600, 86_400

players = provided(Players)


@dataclass(frozen=True)
class Pace:
    """A clock that the forms offer, with its name."""

    name: str
    clock: Clock | None


PACES = {
    "none": Pace("No clock", None),
    "live": Pace("Live", Clock(5 * MINUTE, MINUTE, 10 * MINUTE)),
    "evening": Pace("An evening", Clock(HOUR, 10 * MINUTE, 2 * HOUR)),
    "daily": Pace("Daily", Clock(DAY, 16 * HOUR, 2 * DAY, nights=True, vacation_days=14)),
    "relaxed": Pace("Relaxed", Clock(3 * DAY, 2 * DAY, 5 * DAY, nights=True, vacation_days=28)),
}


def clock_for(pace: str) -> Clock | None:
    if pace not in PACES:
        raise Refusal(f"pace: Must be one of: {', '.join(PACES)}.")
    return PACES[pace].clock


def pace_name(clock: Clock | None) -> str:
    return next((pace.name for pace in PACES.values() if pace.clock == clock), "Custom clock")


def expected_length(game: Game[Any], options: Any, clock: Clock | None) -> str:
    times = game.relative_length(options)
    sitting = f"About {game.minutes * times} minutes at one sitting"
    if clock and clock.increment < 4 * HOUR:
        return f"{sitting}."
    days = game.visits * times
    span = f"{round(days / 7)} weeks" if days >= 14 else f"{days} days"
    return f"{sitting}, or about {span} at a visit a day."


def visitors_zone() -> ZoneInfo:
    if "zone" not in g:
        found = players.one(caller())
        g.zone = ZoneInfo(found.time_zone if found else "UTC")
    zone: ZoneInfo = g.zone
    return zone


def local_time(moment: datetime) -> str:
    local = moment.astimezone(visitors_zone())
    return f"{local:%a} {local.day} {local:%b, %H:%M %Z}"


def typed_time(text: str, field: str) -> str:
    """What a `datetime-local` field holds, as a time with the visitor's offset."""
    try:
        moment = datetime.fromisoformat(text)
    except ValueError:
        raise Refusal(f"{field}: {text[:40]!r} is no date and time. Write it as 2031-03-28 19:30.") from None
    return (moment if moment.tzinfo else moment.replace(tzinfo=visitors_zone())).isoformat()


def time_to_type(moment: datetime) -> str:
    return f"{moment.astimezone(visitors_zone()):%Y-%m-%dT%H:%M}"


def day_in_words(moment: datetime) -> str:
    """How long ago something was, to the day."""
    local = moment.astimezone(visitors_zone())
    days = (now().astimezone(visitors_zone()).date() - local.date()).days
    return {0: "today", 1: "yesterday"}.get(days) or (f"{days} days ago" if days < 31 else f"{local.day} {local:%b %Y}")


def as_countdown(span: timedelta) -> str:
    """Writes a span as a clock shows it, such as "2d 3h" or "4:05". `clocks.js` writes the same as it counts down."""
    minutes, seconds = divmod(max(0, int(span.total_seconds())), 60)
    days, hours = divmod(minutes // 60, 24)
    if days or hours:
        return f"{days}d {hours}h" if days else f"{hours}h {minutes % 60}m"
    return f"{minutes}:{seconds:02}"
