"""The events that must follow at once from others. The writer adds them, and an audit insists on them."""

from typing import Literal

from games.kit import Seat
from projections.match.clocks import NOTHING
from projections.match.events import Paused, Payload, Proposed
from projections.match.history import History
from projections.match.state import Match
from referee.decide import directives, moves, seats, undo

MOST_TIMEOUTS = 3
"""After this many time-outs in a row, a bot stands in, or in a rated match the seat forfeits."""


def required_next(match: Match, history: History) -> Payload | None:
    """The event that must come next whatever anybody does, or None if there is none."""
    if match.status == "open":
        return None if match.open_seats else moves.start(match)
    if match.last_order and (ordered := directives.effect(match, history, match.last_order)):
        return ordered
    if match.status != "playing":
        return None
    if (absentee := _next_absentee(match)) is not None:
        return _absentee_removed(match, history, absentee, "timeouts")
    if overdue := [seat for seat in match.overdue if seat not in match.resigned]:
        return seats.forfeit(match, overdue[0], "overdue")
    for seat in sorted(match.resigned):
        if following := seats.after_resignation(match, history, seat):
            return following
    return (
        _proposal_carried(match, history, match.proposal.terms)
        if match.proposal and not match.proposal.awaits
        else None
    )


def _next_absentee(match: Match) -> Seat | None:
    """A seat that has run out of time too often, and must go now."""
    most = match.origin.fixture.timeouts if match.origin.fixture else MOST_TIMEOUTS
    people = (seat for seat, each in enumerate(match.seats) if each.player and seat not in match.resigned)
    absentee = next((seat for seat in people if match.attendance[seat].timeouts >= most), None)
    if absentee is None or match.is_casual or match.version == 1:
        return absentee
    # Otherwise the order of the seats would decide between two people who are both absent.
    return None if any(_may_be_absent_too(match, seat, most) for seat in match.waiting_for) else absentee


def _may_be_absent_too(match: Match, seat: Seat, most_timeouts: int) -> bool:
    """Whether a seat that is being waited for is about to forfeit as well, or has yet to show that anybody is there."""
    if not match.seats[seat].player or match.attendance[seat].timeouts != most_timeouts - 1:
        return False
    asked_before = any(
        each.seat == seat and not each.optional and each.since < match.changed_at for each in match.asked
    )
    return match.seat_clocks[seat].left <= NOTHING or (asked_before and seat not in match.turned_up)


def _absentee_removed(match: Match, history: History, seat: Seat, cause: Literal["timeouts", "replaced"]) -> Payload:
    """Gives an absent player's seat to a bot, or forfeits it where the result counts: a bot must not earn that."""
    return seats.stand_in(match, history, seat, cause) if match.is_casual else seats.forfeit(match, seat, cause)


def _proposal_carried(match: Match, history: History, proposed: Proposed) -> Payload:
    """The event that carries out a proposal to which everybody has agreed."""
    match proposed.motion, proposed.target:
        case "undo", int(to):
            return undo.rewind(match, history, to, proposed.seat)
        case "replace", int(seat):
            return _absentee_removed(match, history, seat, "replaced")
        case "pause", _:
            return Paused()
    return seats.ended(match, "The players agreed to abandon the match.", void=True)
