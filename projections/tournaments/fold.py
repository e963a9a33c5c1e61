"""Folds events into a tournament. It applies recorded pairings and results, and works out none."""

from collections.abc import Sequence

from msgspec import json
from msgspec.structs import replace

from events.event import Event, Head, decode
from projections.match.events import ON_TIME
from projections.pauses import Pause, no_pause
from projections.tournaments import directives, overturning
from projections.tournaments import events as recorded
from projections.tournaments.events import Payload, Ruled, payload_of
from projections.tournaments.state import Case, Entrant, Look, MovedDate, Round, Ruling, Table, Tournament


def fold(before: Tournament | None, lines: Sequence[bytes], pause: Pause = no_pause) -> Tournament:
    """The tournament after these lines. If `before` is None, they must start with the founding event."""
    if before is None:
        before, lines = _founded(lines[0]), lines[1:]
    if not lines:
        return before
    tournament = copy_of(before)
    for line in lines:
        apply(tournament, line)
        pause()
    return tournament


def copy_of(tournament: Tournament) -> Tournament:
    """A copy that shares nothing which can change. The tables are most of it, and are copied without their reports."""
    copied = _decode(json.encode(replace(tournament, rounds=[])))
    copied.rounds = [
        replace(each, tables=[*map(_copy_of_table, each.tables)], rests=dict(each.rests)) for each in tournament.rounds
    ]
    return copied


def _copy_of_table(table: Table) -> Table:
    history = [replace(each) for each in table.history]
    return replace(table, history=history, substitutes=table.substitutes[:], holds=table.holds[:])


def apply(tournament: Tournament, line: bytes) -> None:
    """Folds one line into the tournament in place. Never use it on one that is shared."""
    event = decode(line)
    payload = payload_of(event)
    for note in (_note_dates, _note_organisation, _note_entry, _note_play, _note_adjudication):
        note(tournament, event, payload)
    tournament.head, tournament.time = Head.at(event.seq, line), event.time


def _founded(line: bytes) -> Tournament:
    event = decode(line)
    founded = payload_of(event)
    if not isinstance(founded, recorded.Founded) or event.actor is None:
        raise ValueError("a tournament must begin with its founding event")
    organiser = event.actor
    return Tournament(
        founded.tournament,
        organiser,
        founded.terms,
        Head().after(line),
        event.time,
        organiser,
        [organiser],
        officials=[organiser],
    )


def _note_dates(tournament: Tournament, event: Event, payload: Payload) -> None:
    """Applies the check-in, a missed start and the rounds' dates. It comes first, to see the terms as they were."""
    match payload:
        case recorded.TermsChanged(terms=new):
            if (new.starts_at, new.check_in_minutes) != (tournament.terms.starts_at, tournament.terms.check_in_minutes):
                _forget_check_in(tournament)
        case recorded.CheckInOpened():
            tournament.check_in_at = event.seq
        case recorded.CheckedIn(entrant=number):
            tournament.entrants[number].checked_in = True
        case recorded.StartMissed():
            tournament.start_missed_at = event.seq
        case recorded.Started():
            _close_check_in(tournament, event)
        case recorded.Rescheduled():
            is_paired = payload.round <= len(tournament.rounds)
            tournament.moved_dates[payload.round] = MovedDate(payload.date, event.time, is_paired)
        case recorded.RoundOverdue():
            directives.enforce_date(tournament, payload.tables, event.time)


def _forget_check_in(tournament: Tournament) -> None:
    tournament.check_in_at = tournament.start_missed_at = 0
    for entrant in tournament.entrants.values():
        entrant.checked_in = False


def _close_check_in(tournament: Tournament, event: Event) -> None:
    for number in set(tournament.active) - set(tournament.ready):
        entrant = tournament.entrants[number]
        entrant.withdrawn = entrant.left_out = entrant.missed_check_in = True
        entrant.left_out_at = event.seq
    tournament.check_in_at = 0


def _note_organisation(tournament: Tournament, event: Event, payload: Payload) -> None:
    match payload:
        case recorded.TermsChanged(terms=terms):
            tournament.terms = terms
        case recorded.Appointed():
            _note_appointment(tournament, event, payload)
        case recorded.OfficialLeft():
            _note_official_left(tournament, event)
        case recorded.Started():
            tournament.start, tournament.status = payload, "running"
            tournament.field = sorted(tournament.active, key=tournament.seed_key)
        case recorded.Cancelled():
            tournament.status = "cancelled"
        case recorded.Restored():
            tournament.lost = [*tournament.lost, (payload.backup, event.time)]
        case recorded.Finished():
            tournament.status = "finished"
        case recorded.Closed():
            tournament.status, tournament.revision = "closed", payload.revision


def _note_appointment(tournament: Tournament, event: Event, appointed: recorded.Appointed) -> None:
    if (appointed.player in tournament.arbiters) == (appointed.role == "none"):
        tournament.appointed_on = event.time
    tournament.arbiters = [each for each in tournament.arbiters if each != appointed.player]
    if appointed.role != "none":
        tournament.arbiters.append(appointed.player)
        tournament.officials = [*dict.fromkeys([*tournament.officials, appointed.player])]
    if appointed.role == "chief":
        tournament.chief = appointed.player
    elif tournament.arbiters and (tournament.chief == appointed.player or tournament.chief not in tournament.arbiters):
        tournament.chief = tournament.arbiters[0]


def _note_official_left(tournament: Tournament, event: Event) -> None:
    _note_appointment(tournament, event, recorded.Appointed(event.actor or "", "none"))
    tournament.organiser_left |= event.actor == tournament.organiser
    if tournament.organiser_left and tournament.status == "open":  # nobody else can start it
        tournament.status = "cancelled"
    for table in tournament.tables if tournament.is_unattended else ():
        directives.renew_holds(tournament, table)


def _note_entry(tournament: Tournament, event: Event, payload: Payload) -> None:
    entrants = tournament.entrants
    match payload:
        case recorded.Entered():
            number = len(entrants) + 1
            entrants[number] = Entrant(
                number, payload.player, payload.bot, payload.rating, payload.division, payload.card, payload.invitee
            )
            entrants[number].checked_in = bool(tournament.check_in_at and payload.player)
        case recorded.Claimed(entrant=number):
            entrants[number].player, entrants[number].link_signs_in = event.actor, event.v > 1
            entrants[number].checked_in = bool(tournament.check_in_at)
        case recorded.Reinvited(entrant=number):
            _note_new_link(entrants[number], event)
        case recorded.Withdrew(entrant=number):
            entrants[number].withdrawn, entrants[number].removed = True, event.actor != entrants[number].player
            entrants[number].left_out = False
            for table in (each for each in tournament.tables if number in each.entrants):
                directives.give_up(tournament, table, number, event.v)
        case recorded.Rejoined(entrant=number):
            entrants[number].withdrawn = entrants[number].removed = entrants[number].left_out = False
            entrants[number].missed_check_in = False
        case recorded.ByeRequested(entrant=number, round=asked, wanted=wanted):
            others = [each for each in entrants[number].requested_byes if each != asked]
            entrants[number].requested_byes = [*others, asked] if wanted else others
        case recorded.KeptApart(entrants=pair, wanted=wanted):
            tournament.apart = [each for each in tournament.apart if set(each) != set(pair)]
            if wanted:
                tournament.apart.append(pair)


def _note_new_link(entrant: Entrant, event: Event) -> None:
    entrant.reinvited += 1
    if entrant.is_claimed:
        entrant.link_signs_in, entrant.link_from = True, event.actor


def _note_play(tournament: Tournament, event: Event, payload: Payload) -> None:
    match payload:
        case recorded.Paired():
            number = len(tournament.rounds) + 1
            tables = [
                Table(f"{number}.{index}", number, each.entrants, each.absent)
                for index, each in enumerate(payload.tables, start=1)
            ]
            for table in (each for each in tables if not each.absent):
                directives.add_match(tournament, table)
            tournament.rounds.append(
                Round(number, event.time, tables, payload.rests, payload.bracket, payload.revision, event.seq)
            )
        case recorded.Reported():
            _note_report(tournament, event, payload)
        case recorded.CarriedOut(directive=index, effective=effective):
            directive = tournament.directives[index]
            directive.effective = effective
            if directive.ruling and not tournament.rulings[directive.ruling].stands and event.v > 1:
                table = next(each for each in tournament.tables if directive.match in each.matches)
                overturning.play_on_if_spoiled(tournament, table)


def _note_report(tournament: Tournament, event: Event, report: recorded.Reported) -> None:
    table = tournament.table(report.table)
    table.history[-1].report, table.history[-1].reported_on, tournament.last_change = report, event.time, event.time
    its_round = tournament.rounds[table.round - 1]
    if all(each.is_complete for each in its_round.tables):
        if tournament.is_veiled(table):
            directives.unveil(tournament, [match for each in its_round.tables for match in each.matches])
        its_round.was_complete = True
    for seat, number in enumerate(table.entrants):
        if number and tournament.entrants[number].left_out and seat not in report.forfeits and len(table.history) > 1:
            tournament.entrants[number].withdrawn = tournament.entrants[number].left_out = (
                False  # they came to a replay
            )
    for entrant in _to_leave_out(tournament, table, report):
        entrant.withdrawn, entrant.left_out, entrant.left_out_at = True, True, event.seq


def _to_leave_out(tournament: Tournament, table: Table, report: recorded.Reported) -> list[Entrant]:
    """The entrants who let their clocks run out without ever moving, if there is still a round to leave them out of."""
    terms = tournament.terms
    if terms.no_shows == "keep" or terms.format == "knockout" or terms.all_at_once or table.substitutes:
        return []
    accounted_for = {each.seat for each in report.departures if each.cause not in ON_TIME}
    numbers = filter(None, (table.entrants[seat] for seat in report.forfeits if seat not in accounted_for))
    absentees = (tournament.entrants[each] for each in numbers if len(tournament.rounds) < tournament.rounds_for(each))
    found = [each for each in absentees if each.player and not each.withdrawn]
    would_end_it = terms.format != "round_robin" and len(set(tournament.active) - {each.number for each in found}) < 2
    return [] if would_end_it else found


def _note_adjudication(tournament: Tournament, event: Event, payload: Payload) -> None:
    match payload:
        case recorded.CaseOpened():
            tournament.cases[event.seq] = Case(event.seq, event.time, payload, event.actor, event.time)
            directives.direct_clocks(tournament, tournament.cases[event.seq], "hold", "A dispute has been raised.")
        case Ruled() if event.actor:
            _note_ruling(tournament, event, Ruling(event.seq, event.time, event.actor, payload))
        case recorded.Appealed(ruling=number):
            tournament.rulings[number].appeal, tournament.rulings[number].appealed_on = payload, event.time
        case recorded.AppealDecided(ruling=number):
            ruling = tournament.rulings[number]
            ruling.decision, ruling.decided_by, ruling.changed_on = payload, event.actor, event.time
            if payload.overturned:
                overturning.undo(tournament, ruling, event, payload)
        case recorded.RulingWithdrawn(ruling=number):
            ruling = tournament.rulings[number]
            ruling.withdrawal, ruling.withdrawn_by, ruling.changed_on = payload, event.actor, event.time
            overturning.undo(tournament, ruling, event, payload)
        case recorded.Lapsed(case=int(number)):
            tournament.cases[number].is_open, tournament.cases[number].has_lapsed = False, True
            directives.direct_clocks(tournament, tournament.cases[number], "release", "The dispute has lapsed.")
        case recorded.Lapsed(ruling=int(number)):
            tournament.rulings[number].has_lapsed = True
        case recorded.Looked(table=table) if event.actor:
            tournament.looks.append(Look(event.actor, table, event.time))


def _note_ruling(tournament: Tournament, event: Event, ruling: Ruling) -> None:
    ruled = ruling.terms
    tournament.rulings[ruling.id], tournament.last_change = ruling, event.time
    table = tournament.table(ruled.table) if ruled.table else None
    ruling.match = table.matches[-1] if table and table.matches else None
    if ruled.kind == "disqualify":
        for each in (each for each in tournament.tables if ruled.entrant in each.entrants):
            directives.carry_out(tournament, ruling, each, event.v)
    elif table:
        directives.carry_out(tournament, ruling, table, event.v)
    if table and ruled.player:
        table.substitutes.append(ruled.player)
    if table and ruled.kind == "replay":
        directives.add_match(tournament, table, parent=ruling.match, ruling=ruling.id)
    if ruled.case:
        case = tournament.cases[ruled.case]
        case.since = event.time
        if ruled.closes_case:
            case.is_open = False
            directives.direct_clocks(tournament, case, "release", "The dispute is settled.")
    if table and ruled.kind == "replay" and event.v > 1:
        overturning.reopen(tournament)
        directives.renew_holds(tournament, table)
    if ruled.kind == "set_result" and tournament.terms.format == "knockout" and event.v > 1:
        overturning.reopen(tournament)  # a drawn final may have to be played again


_decode = json.Decoder(Tournament).decode
