"""Sentences for the events that are not play on the board: seats, clocks, proposals and rulings. All are public."""

from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta

from games.kit import Seat, counted, joined
from projections.match import events as recorded
from projections.match.events import Cause, Clock, Order, Payload, Proposed
from projections.match.state import Match

RESEATINGS = {
    "timeouts": "{} has run out of time too often. A bot stands in.",
    "replaced": "A bot stands in for {}.",
    "resigned": "A bot plays on for {}.",
    "returned": "{}'s player is back.",
    "substitute": "A substitute takes over {}.",
    "left": "{}'s player has left for good, and the bot keeps the seat.",
}
DEPARTURES: dict[Cause, str] = {
    "resigned": "{} resigns.",
    "timeouts": "{} loses on time.",
    "replaced": "{} forfeits, for keeping the table waiting.",
    "ruling": "{} forfeits.",
    "withdrawal": "{} gives up the match.",
    "overdue": "{} has taken the most time, and loses.",
}
HELP = {
    "hinted": "{} asks for a hint.",
    "advised": "{} is given a hint.",
    "warned": "The coach warns {} of a move.",
    "analysed": "{} has the match so far analysed.",
}
ORDERS: dict[Order, str] = {
    "warn": "An arbiter warns {seat}.",
    "add_time": "An arbiter gives {seat} {time}.",
    "take_time": "{seat} gives back {time}.",
    "hold": "The clocks are stopped.",
    "release": "A hold on the clocks is lifted.",
    "resume": "An arbiter starts the clocks again.",
    "rewind": "An arbiter orders a rewind.",
    "substitute": "An arbiter seats a substitute for {seat}.",
    "forfeit": "{seat} must give up the match.",
    "withdraw": "{seat} has withdrawn from the tournament.",
    "end": "An arbiter ends the match.",
    "overdue": "The round's date has passed.",
    "unveil": "Every table of this deal has ended, so its secret is published.",
}
UNITS = (("day", 86_400), ("hour", 3600), ("minute", 60), ("second", 1))


def sentences(match: Match, payload: Payload) -> list[str]:
    if isinstance(payload, recorded.Moved) and not payload.timed_out:  # its facts say it all
        return []
    names = match.game.seat_names
    found = _of_the_service(match, payload) or _of_seats(match, payload) or _of_proposals_and_clocks(names, payload)
    if isinstance(payload, recorded.Hinted | recorded.Advised | recorded.Warned | recorded.Analysed):
        found = HELP[payload.type].format(names[payload.seat])
    if isinstance(payload, recorded.Ruled):
        seat, time = names[payload.seat or 0], span_in_words(payload.seconds or 0)
        found = f"{ORDERS[payload.order].format(seat=seat, time=time)} {payload.reason}".strip()
    return [found] if found else []


def arbiters_reason(payload: Payload, texts: Mapping[str, str]) -> list[str]:
    """The reason for an order, if it is among its tournament's `texts`: it may have been erased."""
    digest = payload.reason_hash if isinstance(payload, recorded.Ruled) else None
    return [texts[digest]] if digest and digest in texts else []


def gave_up(match: Match, seat: Seat) -> str:
    """How a seat was given up, as a label."""
    cause = next(each.cause for each in match.departures if each.seat == seat)
    labels = {"resigned": "resigned", "timeouts": "lost on time", "overdue": "lost on time", "withdrawal": "withdrew"}
    return labels.get(cause, "forfeited")


def span_in_words(span: timedelta | int) -> str:
    """A span of time in its largest unit, and the next if that is not zero: "2 days 3 hours"."""
    seconds = round(span.total_seconds()) if isinstance(span, timedelta) else span
    parts: list[str] = []
    for name, size in UNITS:
        number, seconds = divmod(seconds, size)
        if number:
            parts.append(counted(number, name))
        elif parts:
            parts.append("")  # a unit that is zero still takes up one of the two places
    return " ".join(filter(None, parts[:2])) or "no time"


def pace_in_words(clock: Clock | None) -> str:
    """A time control in words, such as "1 day, plus 1 hour a move, up to 2 days"."""
    if clock is None:
        return "No clock"
    parts = [span_in_words(clock.bank)]
    if clock.increment:
        parts += [f"plus {span_in_words(clock.increment)} a move", f"up to {span_in_words(clock.cap)}"]
    if clock.nights:
        parts.append("nights skipped")
    if clock.vacation_days:
        parts.append(f"{counted(clock.vacation_days, 'day')} of vacation")
    return ", ".join(parts)


def restore_in_words(backup: datetime) -> str:
    taken = f"{backup.day} {backup:%B %Y, %H:%M} UTC"
    return f"The service was restored from a backup of {taken}, and anything later was lost."


def motion_in_words(names: Sequence[str], proposed: Proposed) -> str:
    match proposed.motion, proposed.target:
        case "undo", target:
            return f"go back to event {target}"
        case "replace", int(seat):
            return f"let a bot stand in for {names[seat]}"
        case "pause", _:
            return "pause the clocks"
    return "abandon the match"


def _of_the_service(match: Match, payload: Payload) -> str | None:
    match payload:
        case recorded.Opened(parent=None):
            return f"A match of {match.game.name} opens."
        case recorded.Opened(parent=parent) if parent:
            redrawn = "" if parent.exact else " Whatever was hidden there has been drawn anew."
            return f"This match branches from event {parent.seq} of another.{redrawn}"
        case recorded.Moved(seat=seat, timed_out=True, follows=False):
            instead = "a bot makes the move" if match.is_casual else "the default move is made"
            return f"{match.game.seat_names[seat]} is out of time, so {instead}."
        case recorded.Halted():
            return "The match is halted by a fault in the service."
        case recorded.Resumed():
            return "The operator resumes the match."
        case recorded.Restored(backup=backup):
            return f"{restore_in_words(backup)} The dice from here on are new."
        case recorded.Credited(outages=outages):
            lost = sum((end - start for start, end in outages), timedelta())
            return f"The service was down for {span_in_words(lost)}, which costs nobody any time."
    return None


def _of_seats(match: Match, payload: Payload) -> str | None:
    names = match.game.seat_names
    match payload:
        case recorded.Joined(seat=seat):
            return f"{names[seat]} takes a seat."
        case recorded.Filled(seats=seats, bot=bot):
            return f"The host gives {joined(names[seat] for seat in seats)} to the {bot} bot."
        case recorded.Left(seat=seat):
            return f"{names[seat]}'s player will not play, and the seat is open."
        case recorded.Resigned(seat=seat):
            return DEPARTURES[next(each.cause for each in match.departures if each.seat == seat)].format(names[seat])
        case recorded.Reseated(seat=seat):
            void = " The answer that was sealed for it is void." if payload.position else ""
            return RESEATINGS[payload.cause].format(names[seat]) + void
        case recorded.Away(seat=seat, until=until):
            return f"{names[seat]}'s vacation now ends on {until.day} {until:%B}."
    return None


def _of_proposals_and_clocks(names: Sequence[str], payload: Payload) -> str | None:
    match payload:
        case Proposed(seat=seat):
            return f"{names[seat]} proposes to {motion_in_words(names, payload)}."
        case recorded.Answered(seats=seats, agrees=agrees):
            return f"{names[seats[0]]} {'agrees' if agrees else 'calls the proposal off'}."
        case recorded.Rewound(to=to):
            past = ", past a draw or a reveal" if payload.past_reveal else ""
            return f"The match goes back to event {to}{past}."
        case recorded.Paused():
            return "The clocks are paused."
        case recorded.Unpaused(seat=seat):
            return f"{names[seat]} starts the clocks again."
        case recorded.TimeGiven(seat=seat):
            return f"{names[payload.by]} gives {names[seat]} {span_in_words(payload.seconds)}."
    return None
