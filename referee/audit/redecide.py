"""Decides one event again, from the stored match before it, with the code that decided it the first time."""

from datetime import timedelta
from typing import Any

from msgspec import json
from msgspec.structs import replace

from events.event import Event, decode
from games.kit import Refusal
from games.kit.formats.codec import encode
from projections.match import events as recorded
from projections.match.events import Payload
from projections.match.fold import fold
from projections.match.history import History
from projections.match.state import Match
from projections.match.upcasting import payload_in
from referee.decide import clocks, consequences, directives, hints, moves, proposals, seats, undo
from referee.support.errors import Forbidden, NotNow

WORDS = {"asked": "prompts"}
"""What a message calls a payload's field, where its own name would be unclear."""
ZONE_SLACK = timedelta(hours=1)
"""How early a time-out may seem, for a seat with a named time zone. The zone's rules may have been corrected since."""


class Disagreement(Exception):
    """The installed rules would not have recorded this."""


def redecide(before: Match | None, history: History, line: bytes) -> Match:
    """Returns the match after the event. Raises `Disagreement` unless the rules would have recorded the same."""
    event = decode(line)
    try:
        if before is None:
            return _confirmed_opening(fold(None, [line]))
        if event.v < before.version:
            raise Disagreement("it is in an earlier format than the event before it.")
        payload = payload_in(before.game, event)
        expected = consequences.required_next(before, history) or _decided_again(before, history, event, payload)
        if expected is None or expected.type != payload.type:
            raise Disagreement(f"a match that is {before.status} cannot have this {payload.type!r} event next.")
        for name in payload.__struct_fields__:
            if _plain(getattr(expected, name)) != _plain(getattr(payload, name)):
                raise Disagreement(f"it does not record the {WORDS.get(name, name)} that the rules give.")
        return fold(before, [line])
    except Disagreement:
        raise
    except (Refusal, Forbidden, NotNow) as refusal:
        raise Disagreement(f"the rules refuse it. {refusal}") from None
    except Exception as error:  # a forged position can upset the rules in any way
        raise Disagreement(f"the rules cannot play it ({type(error).__name__}: {error}).") from None


def _confirmed_opening(match: Match) -> Match:
    if match.origin.parent is None:
        game, state = match.game, match.state
        if len(match.seats) not in game.seat_counts:
            raise Disagreement(f"the game is not for {len(match.seats)} seats.")
        bots = [each.bot for each in match.seats]
        if game.seat(len(bots), state.options, state.components, bots) != match.position:
            raise Disagreement("its position is not how the game is set up.")
    return match


def _decided_again(before: Match, history: History, event: Event, payload: Payload) -> Payload | None:
    """The payload that the rules give for this event's command, or None if no such event can come now."""
    match payload, before.status:
        case (recorded.Halted() | recorded.Credited(), "playing") | (recorded.Resumed(), "halted"):
            return payload
        case recorded.Restored(), "open" | "playing" | "halted" if event.actor is None:
            return payload
        case recorded.Moved() as moved, "playing":
            return _moved_again(before, event, moved)
        case recorded.Revealed(), "playing":
            return moves.reveal(before)
        case recorded.Ended(), "open" if event.actor is None:
            return seats.expiry(before, event.time)
        case recorded.Ruled() as ruled, _:  # whether it was ordered is for the tournament's audit
            return directives.admitted(before, history, ruled)
        case recorded.Advised() as hint, "playing":  # checks only that it is legal, as bots may have changed since
            again = hints.advised(before, hint.seat, before.game.read_action(json.decode(hint.action)), hint.reason)
            return replace(again, action=hint.action)
    if event.actor is None:
        return None
    return _seating_again(before, history, event.actor, payload) or _agreement_again(before, history, event, payload)


def _moved_again(before: Match, event: Event, moved: recorded.Moved) -> Payload:
    if moved.timed_out and not moved.follows:
        deadline = before.deadline(moved.seat)
        slack = ZONE_SLACK if deadline and isinstance(before.seats[moved.seat].zone, str) else timedelta()
        if deadline is None or deadline > event.time + slack:
            raise Disagreement("it is a time-out for a seat that was not out of time.")
    if moved.follows and (event.time, event.seq - 1) != (before.time, before.changed_at):
        raise Disagreement("it was not sent together with the move before.")
    action = before.game.read_action(json.decode(moved.action))
    again = moves.move(before, moved.seat, action, moved.optional)
    return replace(
        again, action=moved.action, follows=moved.follows, timed_out=moved.timed_out, by_orders=moved.by_orders
    )


def _seating_again(before: Match, history: History, player: str, payload: Payload) -> Payload | None:
    match payload:
        case recorded.Joined():
            return seats.take(before, history, player, payload.entropy, payload.zone, payload.guest)
        case recorded.Reseated(cause="left"):
            return seats.leave_for_good(before, player, payload.seat)
        case recorded.Reseated():
            return seats.take(before, history, player, None, payload.occupant.zone)
        case recorded.Filled():
            return seats.fill(before, player, payload.bot)
        case recorded.Left():
            return seats.leave(before, player)
        case recorded.Ended():
            return seats.cancel(before, player)
        case recorded.Resigned():
            return seats.resign(before, player, payload.seat)
    return None


def _agreement_again(before: Match, history: History, event: Event, payload: Payload) -> Payload | None:
    player = event.actor or ""
    match payload:
        case recorded.Rewound(to=to) | recorded.Proposed(motion="undo", target=int(to)):
            return undo.request(before, history, player, to, event.time)
        case recorded.Proposed():
            return proposals.propose(before, player, payload.motion, payload.target, event.time)
        case recorded.Answered() if before.proposal:
            return proposals.answer(before, player, before.proposal.seq, payload.agrees)
        case recorded.Hinted():
            return hints.hinted(before, player, payload.seat)
        case recorded.Warned():
            return hints.warned(before, player, payload.seat)
        case recorded.Analysed():
            return hints.analysed(before, player, payload.seat)
        case recorded.Unpaused():
            return clocks.unpause(before, player)
        case recorded.TimeGiven():
            return clocks.give_time(before, player, payload.seat, payload.seconds)
        case recorded.Away():
            return clocks.go_away(before, player, payload.seat, payload.until, event.time)
    return None


def _plain(value: object) -> Any:
    return json.decode(encode(value))
