"""Folds events into a match. It applies recorded facts and never runs the rules."""

from collections.abc import Sequence
from datetime import timedelta
from typing import Any, cast

from msgspec import Raw
from msgspec.structs import replace

from events.event import Event, Head, decode, hash_of
from games.kit import Game, Seat, clone
from games.kit.catalogue import find
from projections.match import clocks
from projections.match.events import (
    ON_TIME,
    Advised,
    Analysed,
    Answered,
    Cause,
    Departure,
    Ended,
    Filled,
    Halted,
    Hinted,
    Joined,
    Left,
    Moved,
    Occupant,
    Opened,
    Paused,
    Payload,
    Played,
    Proposed,
    Reseated,
    Resigned,
    Restored,
    Resumed,
    Rewound,
    Ruled,
    Started,
    Unpaused,
    Warned,
    payload_of,
)
from projections.match.state import IMPORTED_PLAYER_ID, Attendance, Hint, Match, Origin, Proposal, Restore
from projections.match.upcasting import payload_in, read_lines


def fold(
    before: Match | None, lines: Sequence[bytes], stream: str | None = None, game: Game[Any] | None = None
) -> Match:
    """The match after these lines. If `before` is None, they must start with the opening event.

    If they come from a `stream` whose name is not the id in their opening event, the match is marked as imported.
    `game` reads the game's data in place of the installed one.
    """
    if before is None:
        before, lines = _marked_if_imported(_opened(lines[0], game), stream), lines[1:]
    if not lines:
        return before
    match = replace(
        before,
        seats=list(before.seats),
        counters=dict(before.counters),
        moves=list(before.moves),
        own_moves=list(before.own_moves),
        attendance=list(before.attendance),
        waited_since=list(before.waited_since),
        state=clone(before.state),
    )
    game, agenda = game or match.game, None
    codec, is_timed = game.codec, match.origin.clock or match.origin.fixture
    for event, payload in read_lines(game, lines):
        if is_timed:
            _note_clocks(match, event, payload)
        if match.proposal and _closes_proposal(match.proposal.terms, payload):
            match.proposal = None
        if type(payload) is Moved or isinstance(payload, Played):
            _note_play(match, event, payload)
            for fact in codec.facts.decode(payload.facts):
                fact.apply(match.state)
            agenda = payload.agenda
        else:
            agenda = _note_other(match, event, payload, game) or agenda
        match.time = event.time
    if agenda is not None:
        match.agenda = codec.agenda.decode(agenda)
    if match.result:
        match.proposal = None
    match.head, match.version = Head.at(event.seq, lines[-1]), event.v
    return _without_player_ids(match) if match.origin.imported_from else match


def _marked_if_imported(match: Match, stream: str | None) -> Match:
    """Marks a match as imported, and cuts its ties to the old server, if `stream` is not its own id."""
    if stream in (None, match.id):
        return match
    cut_loose = {"host": None, "parent": None, "fixture": None, "visibility": "unlisted"}
    origin = replace(match.origin, id=stream, imported_from=match.id, **cut_loose)
    return _without_player_ids(replace(match, origin=origin))


def _without_player_ids(match: Match) -> Match:
    """Removes the player ids from an imported match, so that it is linked to no account here."""
    match.seats = [Occupant(each.player and IMPORTED_PLAYER_ID, each.bot, zone=each.zone) for each in match.seats]
    match.attendance = [replace(each, last_player=None) for each in match.attendance]
    match.played = match.ever_seated = ()
    return match


def _opened(line: bytes, game: Game[Any] | None) -> Match:
    """The match as its opening event leaves it."""
    event = decode(line)
    opened = payload_of(event)
    if not isinstance(opened, Opened):
        raise ValueError("a match must begin with its opening event")
    game = game or find(opened.game)
    codec, opened = game.codec, cast(Opened, payload_in(game, event))
    fixture = opened.fixture
    return Match(
        origin=Origin(
            id=opened.match,
            game=opened.game,
            time=event.time,
            host=event.actor,
            secret=opened.secret,
            commitment=opened.commitment,
            invite=opened.invite,
            visibility=opened.visibility,
            practice=opened.practice,
            parent=opened.parent,
            clock=opened.clock,
            undo=opened.undo,
            rated=opened.rated,
            fixture=fixture,
        ),
        head=Head().after(line),
        time=event.time,
        seats=list(opened.seats),
        entropy=opened.entropy,
        counters=opened.counters,
        moves=list(opened.moves) or [0] * len(opened.seats),
        state=codec.state.decode(opened.state),
        agenda=codec.agenda.decode(opened.agenda),
        attendance=[Attendance(1, event.time, each.player) for each in opened.seats],
        waited_since=[event.time] * len(opened.seats),
        seat_clocks=clocks.at_the_start(opened),
        own_moves=list(fixture.own_moves if fixture else ()) or [0] * len(opened.seats),
        departures=fixture.departures if fixture else (),
        guests=opened.guests,
        version=event.v,
        ever_seated=tuple(filter(None, (each.player or each.invited for each in opened.seats))),
    )


def _note_clocks(match: Match, event: Event, payload: Payload) -> None:
    """Charges the running clocks up to this event, and applies it to them."""
    if match.origin.fixture and not (match.paused or match.holds):
        lost = sum((end - start for start, end in clocks.outages_in(payload)), timedelta())
        waited = event.time - match.time - lost
        match.kept_waiting = match.kept_waiting | {
            seat: match.kept_waiting.get(seat, timedelta()) + waited for seat in match.waiting_for
        }
    if clock := match.origin.clock:
        seat_clocks, outages = list(match.seat_clocks), clocks.outages_in(payload)
        for seat in match.on_the_clock:
            seat_clocks[seat] = seat_clocks[seat].charged(match.time, event.time, match.seats[seat].zone, outages)
        match.seat_clocks = clocks.after_event(seat_clocks, clock, payload, event.time, match.waiting_for)


def _restart_waits(match: Match, event: Event, mover: Seat | None) -> None:
    """Has every seat's wait begin now, but for those other than the mover that were being waited for already."""
    waits = [event.time] * len(match.seats)
    for each in match.asked:
        if each.seat != mover and not (each.answered or each.optional):
            waits[each.seat] = match.waited_since[each.seat]
    match.waited_since = waits


def _note_play(match: Match, event: Event, played: Played) -> None:
    """Notes the waits, move counts, attendance, dice counters and asks of an event that ran the rules."""
    seat = None
    if isinstance(played, Moved):
        seat, attendance = played.seat, match.attendance[played.seat]
        match.moves[seat] += 1
        if not (played.timed_out or played.follows or (match.departures and seat in match.resigned)):
            match.own_moves[seat] += 1
        if seat != match.last_mover and not played.by_orders:
            match.visits, match.last_mover = match.visits + 1, seat
        if (played.timed_out or attendance.timeouts) and not (played.by_orders or played.follows):
            timeouts = attendance.timeouts + 1 if played.timed_out else 0
            match.attendance[seat] = replace(attendance, timeouts=timeouts)
    elif isinstance(played, Started):
        match.played = tuple(each.player for each in match.seats if each.player)
        match.started_at = event.seq
    _restart_waits(match, event, seat)
    for draw in played.draws:
        match.counters[draw.stream] = draw.counter + 1
    match.asked, match.started, match.changed_at, match.last_order = played.asked, True, event.seq, None


def _note_other(match: Match, event: Event, payload: Payload, game: Game[Any]) -> Raw | None:
    """Applies an event that did not run the rules. Returns the agenda, if the event brings another position."""
    if isinstance(payload, Rewound):
        _restart_waits(match, event, None)
    elif isinstance(payload, Resumed | Unpaused):
        match.waited_since = [event.time] * len(match.seats)
    _note_seats(match, event, payload)
    _note_status(match, event, payload)
    _note_help(match, event, payload)
    _note_ruling(match, payload)
    if isinstance(payload, Rewound | Reseated) and (position := payload.position):
        match.state = game.codec.state.decode(position.state)
        match.asked, match.changed_at = position.asked, event.seq
        return position.agenda
    return None


def _note_seats(match: Match, event: Event, payload: Payload) -> None:
    match payload:
        case Joined(seat=seat):
            match.seats[seat] = Occupant(player=event.actor, zone=payload.zone)
            if payload.entropy is not None:
                match.entropy += (payload.entropy,)
            if event.actor:
                match.ever_seated += (event.actor,)
            if payload.guest:
                match.guests += (seat,)
            match.attendance[seat] = Attendance(event.seq, event.time, event.actor)
            match.waited_since[seat] = event.time
        case Left(seat=seat):
            if invited := match.seats[seat].invited:
                match.declined += (invited,)
            match.seats[seat] = Occupant()
            match.guests = tuple(each for each in match.guests if each != seat)
            match.attendance[seat] = replace(match.attendance[seat], last_player=None)
        case Filled():
            _note_occupant(match, event, payload.seats, Occupant(bot=payload.bot))
        case Reseated():
            _note_occupant(match, event, [payload.seat], payload.occupant)
        case Resigned():
            _note_departure(match, event, payload)


def _note_occupant(match: Match, event: Event, seats: Sequence[Seat], occupant: Occupant) -> None:
    for seat in seats:
        last_player = occupant.player or match.attendance[seat].last_player
        match.seats[seat] = occupant
        match.attendance[seat] = Attendance(event.seq, event.time, last_player)
        match.waited_since[seat] = event.time
    if occupant.player:
        match.played += (occupant.player,)


def _note_departure(match: Match, event: Event, resigned: Resigned) -> None:
    cause, order = resigned.cause or _unrecorded_cause(match, event, resigned), len(match.departures)
    if cause in ON_TIME:
        if match.timed_out_at == event.seq - 1:
            order = match.departures[-1].order
        match.timed_out_at = event.seq
    match.departures += (Departure(resigned.seat, cause, order),)


def _unrecorded_cause(match: Match, event: Event, resigned: Resigned) -> Cause:
    """Why a seat was given up, going by the event before."""
    if not resigned.forced:
        return "resigned"
    return "ruling" if match.last_order else "timeouts" if match.changed_at == event.seq - 1 else "replaced"


def _note_status(match: Match, event: Event, payload: Payload) -> None:
    """Applies halts, restores, pauses, proposals, rewinds and endings."""
    match payload:
        case Halted():
            match.halted_by = payload.cause
        case Resumed():
            match.halted_by = None
        case Restored():
            match.entropy, match.changed_at = (*match.entropy, payload.entropy), event.seq
            match.restore = Restore(event.seq, event.time, payload.backup, "r" + hash_of(payload.entropy.encode())[:8])
        case Paused() | Unpaused():
            match.paused = isinstance(payload, Paused)
        case Proposed():
            match.proposal = Proposal(event.seq, payload, payload.voters)
        case Answered() if match.proposal:
            awaits = tuple(seat for seat in match.proposal.awaits if seat not in payload.seats)
            match.proposal = replace(match.proposal, awaits=awaits) if payload.agrees else None
        case Rewound():
            match.rewinds += ((payload.to, event.seq),)
            match.abandoned = (*(each for each in match.abandoned if each[0] < payload.to), match.rewinds[-1])
            match.rewound_past_reveal |= payload.past_reveal
            match.rewound_by_players |= payload.past_reveal and not payload.by_arbiter
        case Ended():
            match.ended, match.void, match.asked = payload.result, payload.void, ()


def _note_help(match: Match, event: Event, payload: Payload) -> None:
    if isinstance(payload, Hinted | Warned | Analysed):
        match.helped += (payload.seat,)
    if isinstance(payload, Hinted):
        match.hints = match.hints | {payload.seat: Hint(payload.prompt, event.seq)}
    if isinstance(payload, Advised):
        match.hints = match.hints | {
            payload.seat: Hint(match.hints[payload.seat].prompt, event.seq, payload.action, payload.reason)
        }


def _note_ruling(match: Match, payload: Payload) -> None:
    """Applies an order from the match's tournament."""
    match.last_order = payload if isinstance(payload, Ruled) else None
    if isinstance(payload, Ruled):
        match.directives += (payload.directive,)
        match.unveiled |= payload.order == "unveil"
        if payload.order == "overdue":
            match.overdue = match.slowest
        if payload.order == "resume":
            match.holds, match.paused = (), False
        if payload.hold is not None:
            others = tuple(each for each in match.holds if each != payload.hold)
            match.holds = (*others, payload.hold) if payload.order == "hold" else others


def _closes_proposal(proposed: Proposed, payload: Payload) -> bool:
    """Whether this event closes the proposal, by carrying it out or by changing what it was about."""
    match proposed.motion:
        case "undo" if isinstance(payload, Played | Rewound):
            return True
        case "pause" if isinstance(payload, Paused):
            return True
        case "replace" if isinstance(payload, Moved | Rewound):
            return isinstance(payload, Rewound) or payload.seat == proposed.target
    return isinstance(payload, Reseated | Resigned)
