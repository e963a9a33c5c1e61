"""Whether an event may come next in a tournament. Commands ask before they append, and an audit asks again."""

from datetime import datetime

from msgspec.structs import replace

from projections.match.state import Match
from projections.tournaments import events as recorded
from projections.tournaments.events import Closed, Finished, Lapsed, Paired, Payload, Reported
from projections.tournaments.standings import placings
from projections.tournaments.state import Table, Tournament
from referee.decide.tournaments import lapses, pairing, schedule
from referee.decide.tournaments.adjudication import permit_adjudication
from referee.decide.tournaments.authority import check_official, check_status
from referee.decide.tournaments.entry import permit_entry, permit_link, permit_organising, why_not_fit
from referee.support.errors import Forbidden, NotNow

ORGANISING = (recorded.TermsChanged, recorded.Cancelled, recorded.Appointed, recorded.Started)
ENTRY = (
    recorded.Entered,
    recorded.Claimed,
    recorded.CheckedIn,
    recorded.Withdrew,
    recorded.Rejoined,
    recorded.ByeRequested,
    recorded.KeptApart,
)
ADJUDICATION = (
    recorded.CaseOpened,
    recorded.Ruled,
    recorded.Appealed,
    recorded.AppealDecided,
    recorded.RulingWithdrawn,
    recorded.Looked,
)


def permit(tournament: Tournament, actor: str | None, payload: Payload, at: datetime) -> None:
    """Raises unless the actor may record this event. For those that the service adds itself, see `required_next`."""
    if isinstance(payload, ORGANISING):
        permit_organising(tournament, actor, payload, at)
    elif isinstance(payload, recorded.OfficialLeft):
        check_official(tournament, actor)
        check_status(tournament, "open", "running", "finished")
    elif isinstance(payload, ENTRY):
        permit_entry(tournament, actor, payload, at)
    elif isinstance(payload, recorded.Rescheduled):
        schedule.permit_rescheduling(tournament, actor, payload, at)
    elif isinstance(payload, recorded.Reinvited | recorded.LinkUsed):
        permit_link(tournament, actor, payload)
    elif isinstance(payload, ADJUDICATION):
        permit_adjudication(tournament, actor, payload, at)
    elif actor or not isinstance(payload, recorded.Restored):
        raise Forbidden(f"Nobody can record {payload.type!r} in person.")


def required_next(tournament: Tournament, at: datetime) -> type[Payload] | None:
    """The kind of event that the service should add now."""
    if tournament.status == "open":
        return _required_before_start(tournament, at)
    if (lapse := lapses.next_lapse(tournament)) and lapse.time <= at:
        return Lapsed
    if tournament.status == "finished":
        return Closed if (closing := tournament.closes_at) and closing <= at else None
    is_overdue = (overdue := schedule.next_overdue(tournament)) and overdue.time <= at
    return _required_between_rounds(tournament, at) or (recorded.RoundOverdue if is_overdue else None)


def _required_before_start(tournament: Tournament, at: datetime) -> type[Payload] | None:
    """A check-in that never opened, as the service was down, leaves nobody out."""
    if (start := schedule.starts_at(tournament)) and start <= at:
        return recorded.StartMissed if why_not_fit(tournament) else recorded.Started
    opening = schedule.check_in_opens_at(tournament)
    return recorded.CheckInOpened if opening and opening <= at else None


def _required_between_rounds(tournament: Tournament, at: datetime) -> type[Payload] | None:
    if not is_between_rounds(tournament):
        return None
    if not pairing.has_next_round(tournament):
        return Finished if tournament.is_settled else None
    terms = tournament.terms
    if terms.format == "knockout" and tournament.is_disputed:  # who goes through could still change
        return None
    if (date := schedule.next_round_at(tournament)) and at < date:
        return None
    by_itself = terms.all_at_once or terms.rounds_start != "on_word" or tournament.is_unattended
    return Paired if by_itself or not tournament.rounds else None


def next_deadline(tournament: Tournament) -> datetime | None:
    """When `required_next` will name an event, if nothing else happens meanwhile."""
    lapse, next_round = lapses.next_lapse(tournament), schedule.next_round_at(tournament)
    times = [
        lapse.time if lapse else tournament.closes_at,
        schedule.check_in_opens_at(tournament),
        schedule.starts_at(tournament),
        next_round if next_round and _required_between_rounds(tournament, next_round) else None,
        overdue.time if (overdue := schedule.next_overdue(tournament)) else None,
    ]
    return min(filter(None, times), default=None)


def is_between_rounds(tournament: Tournament) -> bool:
    """Whether the tournament is running, and has no table that the next round must wait for."""
    return tournament.status == "running" and (tournament.is_settled or tournament.terms.all_at_once)


def awaits_official(tournament: Tournament, at: datetime) -> bool:
    """Whether the next round will start only when an official says so."""
    return may_pair(tournament) and not required_next(tournament, max(at, schedule.next_round_at(tournament) or at))


def may_pair(tournament: Tournament) -> bool:
    return is_between_rounds(tournament) and pairing.has_next_round(tournament)


def worked_out(tournament: Tournament, kind: type[Payload]) -> Payload:
    """Computes an event of the kind that `required_next` has named, other than the start, which draws lots."""
    if kind is Paired:
        return pairing.next_round(tournament)
    if kind is Lapsed and (lapse := lapses.next_lapse(tournament)):
        return lapse.event
    if kind is recorded.RoundOverdue and (overdue := schedule.next_overdue(tournament)):
        return overdue.event
    return Closed(placings(tournament), tournament.revision) if kind is Closed else kind()


def check_may_pair(tournament: Tournament, actor: str | None) -> None:
    """Raises unless the actor is an official, and the next round can be paired now."""
    check_official(tournament, actor)
    check_status(tournament, "running")
    if not is_between_rounds(tournament):
        raise NotNow(f"Table {next(each.id for each in tournament.tables if not each.is_complete)} has no result yet.")
    if not pairing.has_next_round(tournament):
        raise NotNow("There is no further round.")


def report_of(table: Table, match: Match, revision: int = recorded.REVISION) -> Reported:
    """The event that reports a table's result. Pass the match as it stood at the event that ended it."""
    assert match.result is not None
    forfeits, head = tuple(match.no_shows), match.head.hash or ""
    rated = match.is_rated and bool(match.turned_up)
    report = Reported(table.id, match.id, match.seq, head, match.result, forfeits, match.resigned, rated)
    if revision == 1:
        return report
    # Whether a match that a ruling has made void counts is for the table's outcome to say.
    rated = match.origin.rated and not match.rewound_by_players and bool(match.turned_up)
    return replace(
        report,
        rated=rated,
        revision=revision,
        departures=match.departures,
        hardly_played=match.hardly_played,
        guests=match.guests,
    )
