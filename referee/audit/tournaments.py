"""Checks a tournament's archive offline: its own log, every match, and that they agree."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import TypeVar

from msgspec import json
from msgspec.structs import replace

from events.event import Event
from events.files import export
from events.files.archive import Archive
from events.files.export import UNDECODABLE, Export, Unreadable, Unsound
from games.kit import Refusal
from games.kit.catalogue import installed
from projections.errors import NotFound
from projections.match import events as match_events
from projections.match.fold import fold as fold_match
from projections.match.history import History
from projections.match.state import Match
from projections.tournaments.events import (
    REVISION,
    CarriedOut,
    CheckInOpened,
    Closed,
    Finished,
    Lapsed,
    Paired,
    Payload,
    Reported,
    RoundOverdue,
    Started,
    StartMissed,
    payload_of,
)
from projections.tournaments.fold import apply, fold
from projections.tournaments.state import Table, TableMatch, Tournament
from projections.tournaments.texts import SaltedText
from referee.audit.archive_format import LOG_FILE, NAMES_FILE, TEXTS_FILE, Names, is_ready
from referee.audit.matches import audit
from referee.decide.tournaments import fixtures, rules
from referee.support.errors import Forbidden, NotNow

Shape = TypeVar("Shape")


@dataclass
class ArchiveAudit:
    """What the audit of a sound archive found."""

    log: Export
    tournament: Tournament
    names: Names
    texts: dict[str, str]
    events: int = 0
    draws: int = 0
    unconfirmed: list[str] = field(default_factory=list)


def audit_archive(archive: Archive) -> ArchiveAudit:
    """Audits the tournament's log and each of its matches. Raises `Unsound` or `Unreadable`, naming the file."""
    with _in_file(LOG_FILE):
        log = read_export(archive, LOG_FILE)
        findings = ArchiveAudit(log, _founded(log), _beside(archive, NAMES_FILE, Names), _texts(archive))
        for line, event in zip(log.lines[1:], log.events[1:], strict=True):
            _confirm(findings, line, event)
        if not is_ready(findings.tournament):
            raise Unsound(len(log.lines) + 1, "is missing: the log stops before the tournament's last result.")
    commitments: dict[int, str] = {}
    for table in findings.tournament.tables:
        logs: dict[str, Export] = {}
        for match_id in table.matches:
            with _in_file(f"matches/{match_id}.jsonl"):
                logs[match_id] = read_export(archive, f"{match_id}.jsonl")
        for played in sorted(table.history, key=lambda each: len(_ancestors(table, each))):
            with _in_file(f"matches/{played.id}.jsonl"):
                _check_match(findings, table, played, logs, commitments)
    return findings


def read_export(archive: Archive, name: str) -> Export:
    if (data := archive.read(name)) is None:
        raise (Unreadable("It is missing.") if name == LOG_FILE else Unsound(None, "It is missing."))
    return export.read(data)


@contextmanager
def _in_file(name: str) -> Iterator[None]:
    """Puts the file's name before the message of any fault that is found in it."""
    try:
        yield
    except Unsound as error:
        raise Unsound(None, f"{name}: {error}") from None
    except Unreadable as error:
        raise Unreadable(f"{name}: {error}") from None


def _beside(archive: Archive, name: str, shape: type[Shape]) -> Shape:
    try:
        return json.decode(export.as_utf8(archive.read(name) or b"{}"), type=shape)
    except UNDECODABLE as error:
        raise Unreadable(f"{name} beside it cannot be read: {error}.") from None


def _texts(archive: Archive) -> dict[str, str]:
    """The free text, each checked against its hash. Any may be missing, since it can be erased."""
    texts = _beside(archive, TEXTS_FILE, dict[str, SaltedText])
    if changed := next((digest for digest, each in texts.items() if each.hash != digest), None):
        raise Unsound(None, f"{TEXTS_FILE} beside it does not have the text whose hash is {changed}.")
    return {digest: each.text for digest, each in texts.items()}


def _founded(log: Export) -> Tournament:
    try:
        tournament = fold(None, log.lines[:1])
    except UNDECODABLE as error:
        raise Unsound(1, f"does not found a tournament: {error}.") from None
    if tournament.id != log.stream:
        raise Unsound(1, f"founds {tournament.id}, but the seal is for {log.stream}.")
    if tournament.terms.game not in installed():
        raise Unreadable(f"Its game, {tournament.terms.game!r}, is not installed.")
    return tournament


def _confirm(findings: ArchiveAudit, line: bytes, event: Event) -> None:
    """Checks one event of the tournament's log, and applies it to `findings.tournament`."""
    tournament = findings.tournament
    try:
        payload = payload_of(event)
        if event.v < findings.log.events[event.seq - 2].v:
            raise Unsound(event.seq, "is in an earlier format than the event before it.")
        # Each event is checked under the rules of its own day, which are all kept.
        revision = 1 if event.v == 1 else max(2, getattr(payload, "revision", REVISION))
        if fault := _fault(replace(tournament, revision=min(revision, REVISION)), event, payload):
            if revision <= REVISION:
                raise Unsound(event.seq, f"breaks the rules: {fault}")
            findings.unconfirmed.append(
                f"{LOG_FILE}: Event {event.seq} was worked out under later rules. Here, {fault}"
            )
        apply(tournament, line)
    except (Unsound, ImportError):  # a broken installation says nothing about the file
        raise
    except (Refusal, Forbidden, NotNow, NotFound) as refusal:
        raise Unsound(event.seq, f"breaks the rules: {refusal}") from None
    except Exception as error:  # a well-sealed file can still hold anything
        raise Unsound(event.seq, f"cannot be followed ({type(error).__name__}: {error}).") from None


def _fault(tournament: Tournament, event: Event, payload: Payload) -> str | None:
    """Describes how the event breaks the rules, or returns None. The rules' own refusals are raised."""
    match payload:
        case Paired() if event.actor:
            rules.check_may_pair(tournament, event.actor)
            expected = rules.worked_out(tournament, Paired)
        case Started() if event.actor is None:
            return None if rules.required_next(tournament, event.time) is Started else "it is not yet time to start."
        case Paired() | Finished() | Lapsed() | Closed() | CheckInOpened() | StartMissed() | RoundOverdue():
            if rules.required_next(tournament, event.time) is not type(payload):
                return f"it is not yet time for {payload.type!r}."
            expected = rules.worked_out(tournament, type(payload))
        case Reported():
            table = tournament.table(payload.table)
            if table.is_complete or table.matches[-1] != payload.match:
                return "that table is not waiting for this result."
            return None
        case CarriedOut(directive=index):
            return None if tournament.directives[index].effective is None else "that order was carried out before."
        case _:
            rules.permit(tournament, event.actor, payload, event.time)
            return None
    differing = [name for name in payload.__struct_fields__ if getattr(payload, name) != getattr(expected, name)]
    return f"its {differing[0]} are not those that follow from the log." if differing else None


def _ancestors(table: Table, played: TableMatch) -> list[TableMatch]:
    parent = next((each for each in table.history if each.id == played.parent), None)
    return [parent, *_ancestors(table, parent)] if parent else []


def _check_match(
    findings: ArchiveAudit, table: Table, played: TableMatch, logs: dict[str, Export], commitments: dict[int, str]
) -> None:
    """Audits one of a table's matches, and checks it against the tournament's log.

    `logs` has all the table's matches. `commitments` collects each duplicate round's deal.
    """
    match_id, log = played.id, logs[played.id]
    tournament = findings.tournament
    if (log.stream, log.key) != (match_id, findings.log.key):
        raise Unsound(None, "It is of another match, or was sealed by another key than the tournament.")
    found = audit(log)
    findings.events, findings.draws = findings.events + len(log.events), findings.draws + found.draws
    if found.unconfirmed:
        findings.unconfirmed.append(f"matches/{match_id}.jsonl: {found.unconfirmed}")
    try:
        first, last = fold_match(None, log.lines[:1]), found.match or fold_match(None, log.lines)
    except Exception as error:  # unconfirmed facts can be anything
        raise Unsound(None, f"It cannot be replayed ({error}).") from None
    _check_terms(tournament, table, first)
    if played.parent:
        _check_replay(tournament, played, first, logs[played.parent])
    else:
        _check_set_up(tournament, table, first, confirmed=not found.unconfirmed)
    shared = tournament.terms.format == "duplicate" and not played.parent
    if shared and commitments.setdefault(table.round, first.origin.commitment) != first.origin.commitment:
        raise Unsound(1, "has another deal than the other tables of its round.")
    _check_orders(tournament, match_id, log)
    if report := played.report:
        ended = fold_match(None, log.lines[: last.ended_at])
        if not ended.result or rules.report_of(table, ended, report.revision) != report:
            raise Unsound(None, f"Its result is not the one that the tournament records for table {table.id}.")


def _check_terms(tournament: Tournament, table: Table, first: Match) -> None:
    origin, terms = first.origin, tournament.terms
    seats = [(each.player, each.bot) for each in fixtures.occupants(tournament, table)]
    place = origin.fixture and (origin.fixture.tournament, origin.fixture.table, origin.fixture.timeouts)
    if place != (tournament.id, table.id, terms.timeouts) or [(each.player, each.bot) for each in first.seats] != seats:
        raise Unsound(1, f"does not seat table {table.id} as it was paired.")
    match_terms = (origin.game, origin.clock, origin.undo, origin.rated, first.entropy)
    if match_terms != (terms.game, terms.clock, terms.undo, terms.rated, ()):
        raise Unsound(1, "does not have the tournament's terms.")


def _check_set_up(tournament: Tournament, table: Table, first: Match, confirmed: bool) -> None:
    fixture = first.origin.fixture
    is_fresh = fixture and not (first.origin.parent or fixture.departures or fixture.own_moves or fixture.left_ms)
    if not is_fresh or (confirmed and first.position != fixtures.first_position(tournament, table)):
        raise Unsound(1, "is not set up with the tournament's options and components.")


def _check_replay(tournament: Tournament, replay: TableMatch, first: Match, parent: Export) -> None:
    history = History(
        lambda seq: fold_match(None, parent.lines[:seq]), lambda after, through: parent.lines[after:through]
    )
    past = fixtures.replay_start(tournament, replay, history.at(len(parent.lines)), history)
    game, fork = first.game, first.origin.parent
    fixture = first.origin.fixture
    carries_over = fixture and (first.version == 1 or fixture == fixtures.carried_over(fixture, replay, past))
    if (
        not (fork and carries_over)
        or (fork.match, fork.seq, fork.hash) != (past.id, past.seq, past.head.hash)
        or game.view(first.state, ()) != game.view(past.state, ())
        or first.agenda != past.agenda
    ):
        raise Unsound(1, "does not start where the replay was ordered from.")


def _check_orders(tournament: Tournament, match_id: str, log: Export) -> None:
    ordered = [(each.author, each.order) for each in tournament.directives if each.match == match_id and each.effective]
    for event in (each for each in log.events if each.type == match_events.Ruled.type):
        if (event.actor, match_events.payload_of(event)) not in ordered:
            raise Unsound(event.seq, "is an order that the tournament never gave.")
    if len(ordered) != sum(each.type == match_events.Ruled.type for each in log.events):
        raise Unsound(None, "It lacks an order that the tournament records as carried out.")
