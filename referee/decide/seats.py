"""Decides who takes and who leaves a seat."""

from datetime import datetime
from typing import Literal

from msgspec.structs import replace

from games.kit import Refusal, Result, Seat, clone, joined
from games.kit.formats.codec import encode
from projections.match.events import (
    Asked,
    Cause,
    Ended,
    Filled,
    FullPosition,
    Joined,
    Left,
    Moved,
    Occupant,
    Played,
    Reseated,
    Resigned,
    Zone,
)
from projections.match.history import History
from projections.match.state import Match
from referee.decide import access
from referee.support.errors import Forbidden, NotNow

ENDINGS: dict[Cause, str] = {
    "resigned": "{} resigned.",
    "timeouts": "{} lost on time.",
    "replaced": "{} kept the table waiting, and forfeited.",
    "ruling": "{} forfeited, by a ruling.",
    "withdrawal": "{} withdrew from the tournament.",
    "overdue": "The round's date passed, and {} had taken the most time.",
}
EXPIRED = "Nobody took the open seat in time, so the table has expired."


def free_seat(match: Match, player: str | None) -> Seat | None:
    """The seat that this player would get: one kept for them, or else the lowest that anybody may take."""
    vacant = match.open_seats or match.stand_in_seats
    kept = [
        seat for seat in vacant if player and player in (match.seats[seat].invited, match.seats[seat].stands_in_for)
    ]
    if match.started and player in match.played:  # they know their own seat's secrets, and must not learn another's
        vacant = []
    return next(iter(kept or [seat for seat in vacant if not match.seats[seat].invited]), None)


def take(
    match: Match, history: History, player: str, entropy: str | None, zone: Zone | None, guest: bool = False
) -> Joined | Reseated:
    """The event that seats a player: in an open seat or, once the match has started, in place of a stand-in."""
    seat = free_seat(match, player)
    if seat is None:
        raise NotNow("This match is over." if match.result else "Every seat in this match is taken.")
    if match.origin.rated and match.seats_of(player):
        raise NotNow("Each seat of a rated match needs a different person.")
    zone = zone if match.origin.clock and match.origin.clock.nights else None
    if not match.started:
        return Joined(seat, None if match.origin.practice else entropy, zone, guest and match.origin.rated)
    cause: Literal["returned", "substitute"] = "returned" if match.seats[seat].stands_in_for == player else "substitute"
    return Reseated(seat, Occupant(player, zone=zone), cause, _unsealed(match, history, seat))


def leave(match: Match, player: str) -> Left:
    """The event for giving up a seat, or turning down a challenge, before the start."""
    access.viewer(match, player)
    seats = [seat for seat, each in enumerate(match.seats) if player in (each.player, each.invited)]
    if not seats:
        raise Forbidden("You have no seat in this match.")
    if match.status != "open":
        raise NotNow("The match is over." if match.result else "The match has started. You can resign instead.")
    return Left(seats[-1])


def cancel(match: Match, player: str) -> Ended:
    """The event that ends a match which its host calls off: before the start, or one of bots alone."""
    access.viewer(match, player)
    if player != match.origin.host:
        raise Forbidden("Only the host can cancel a match.")
    if match.is_for_bots_alone and not match.result:
        return ended(match, "The host stopped the match.", void=True)
    if match.status != "open":
        raise NotNow("The match is over." if match.result else "The match has started. Propose to abandon it instead.")
    return ended(match, "The host cancelled the match before it began.", void=True)


def fill(match: Match, player: str, bot: str) -> Filled:
    """The event by which the host gives every open seat to a bot, even one that is kept for somebody."""
    access.viewer(match, player)
    if player != match.origin.host:
        raise Forbidden("Only the host can give seats to bots.")
    if match.status != "open":
        raise NotNow("The match is over." if match.result else "The match has started.")
    if bot not in (bots := bots_to_fill_with(match)):
        raise Refusal(f"bot: Must be one of: {', '.join(bots)}.")
    if match.origin.rated:
        raise NotNow("Each seat of a rated match needs a person. Cancel it, and open a casual one.")
    return Filled(bot, tuple(match.open_seats))


def bots_to_fill_with(match: Match) -> list[str]:
    """The game's bots without its automaton, which changes the set-up."""
    return [name for name in match.game.bots if name != match.game.automaton]


def expiry(match: Match, at: datetime) -> Ended | None:
    """The event that ends an open table which nobody has joined in time, or None if it is not due."""
    if not match.expires_at or at < match.expires_at:
        return None
    return ended(match, EXPIRED, void=True)


def resign(match: Match, player: str, seat: Seat | None) -> Resigned:
    own = access.playing(match, player)
    if seat is None and len(own) > 1:
        raise Refusal("seat: You hold several seats. Say which one resigns.")
    if seat is not None and seat not in own:
        raise Forbidden("That is somebody else's seat.")
    return Resigned(own[0] if seat is None else seat)


def forfeit(match: Match, seat: Seat, cause: Cause) -> Resigned:
    return Resigned(seat, forced=True, cause=cause if match.version > 1 else None)


def leave_for_good(match: Match, player: str, seat: Seat) -> Reseated:
    """The event that gives a seat to the bot which stands in for the player, so that nobody waits for their return."""
    if match.seats[seat].stands_in_for != player or match.status != "playing":
        raise NotNow("No bot is standing in for you there.")
    return Reseated(seat, Occupant(bot=match.seats[seat].bot), "left")


def after_resignation(match: Match, history: History, seat: Seat) -> Ended | Reseated | None:
    """What must follow a seat's resignation: the match ends, or a bot takes the seat. None if a bot has it already."""
    remaining = [each for each in range(len(match.seats)) if each not in match.resigned]
    if match.game.co_operative:
        people = [each for each in remaining if match.seats[each].player or match.seats[each].stands_in_for]
        if not (remaining if match.origin.fixture else people):  # a tournament's bots may be entrants
            all_resigned = match.version == 1 or all(each.cause == "resigned" for each in match.departures)
            return ended(match, "Every player has resigned." if all_resigned else _ending(match))
    elif len(remaining) < 2:
        return ended(match, _ending(match), tuple(remaining))
    if match.seats[seat].bot:
        return None
    return Reseated(seat, Occupant(bot=match.game.stand_in), "resigned", _unsealed(match, history, seat))


def handed_over(match: Match, history: History, seat: Seat, substitute: Occupant) -> Reseated:
    """The event that gives a seat to a substitute, and discards any answer sealed for it."""
    return Reseated(seat, substitute, "substitute", _unsealed(match, history, seat))


def stand_in(match: Match, history: History, seat: Seat, cause: Literal["timeouts", "replaced"]) -> Reseated:
    """The event that has a bot stand in for a player.

    The seat's sealed answer is discarded, except after time-outs: it was then the bot's choice already.
    """
    occupant = Occupant(bot=match.game.stand_in, stands_in_for=match.seats[seat].player)
    return Reseated(seat, occupant, cause, None if cause == "timeouts" else _unsealed(match, history, seat))


def ended(match: Match, reason: str, winners: tuple[Seat, ...] = (), void: bool = False) -> Ended:
    """The event that ends a match outside its game's rules, with no scores."""
    seats = len(match.seats)
    return Ended(Result((0,) * seats, (1,) * seats, winners, reason), void)


def _ending(match: Match) -> str:
    """Says who was the last to give up, and how."""
    last = match.departures[-1]
    names = joined(match.game.seat_names[each.seat] for each in match.departures if each.order == last.order)
    return ENDINGS[last.cause if match.version > 1 else "resigned"].format(names)


def _unsealed(match: Match, history: History, seat: Seat) -> FullPosition | None:
    """The position as it would be had this seat not yet answered the open sealed ask, or None if it has not."""
    mine = next((each for each in match.asked if each.seat == seat and each.answered and not each.optional), None)
    if mine is None:
        return None
    opened = mine.since
    while _has_answered(past := history.at(opened), seat):  # a rewind restored the answer: look behind it
        target = next(target for target, rewind in match.rewinds if rewind == opened)
        opened = next(each.since for each in history.at(target).asked if each.seat == seat and not each.optional)
    state = clone(past.state)
    events = list(history.standing_events(match, opened))
    for index, (_, payload) in enumerate(events):
        voided = {seat, *(each.seat for _, each in events[index:] if isinstance(each, Reseated) and each.position)}
        void = isinstance(payload, Moved) and not payload.optional and payload.seat in voided
        if isinstance(payload, Played) and not void:
            for fact in match.game.codec.facts.decode(payload.facts):
                fact.apply(state)
    asked: tuple[Asked, ...] = tuple(
        replace(each, since=match.seq + 1, answered=False) if each is mine else each for each in match.asked
    )
    return FullPosition(match.game.revision, encode(state), encode(match.agenda), asked)


def _has_answered(match: Match, seat: Seat) -> bool:
    return any(each.seat == seat and each.answered and not each.optional for each in match.asked)
