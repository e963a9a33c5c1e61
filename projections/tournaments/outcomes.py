"""What happened at a table, and whether it counts. Standings, brackets, ratings and wording all start from here."""

from dataclasses import dataclass
from typing import Literal

from games.kit import Result, Seat
from projections.match.events import ON_TIME, Order
from projections.match.state import ranked_last
from projections.tournaments.events import Ruled
from projections.tournaments.state import Directive, Ruling, Table, TableMatch, Tournament

OutcomeKind = Literal["played", "resigned", "lost_on_time", "forfeited", "double_forfeit", "set_by_ruling", "void"]
END_A_SEAT: tuple[Order, ...] = ("forfeit", "end")


@dataclass(frozen=True)
class Outcome:
    """A table's result, once the rulings are applied."""

    kind: OutcomeKind
    result: Result
    forfeits: frozenset[Seat] = frozenset()
    """The seats whose game counts as unplayed: they never moved, or a ruling took it from them."""
    gave_up: frozenset[Seat] = frozenset()
    """Those, and the seats that resigned or lost on time. What a bot then scored there is not the entrant's."""
    corrected: bool = False
    """A ruling has changed it."""
    rated: frozenset[Seat] = frozenset()
    """The seats whose play counts for ratings."""


def outcome_of(tournament: Tournament, table: Table) -> Outcome | None:
    """The table's outcome under the rulings that stand, or None if it is still in play."""
    if not table.is_complete:
        return None
    rulings = [each.terms for each in rulings_in_force(tournament, table)]
    undone = undone_order(tournament, table)
    is_spoiled = undone is not None and _spoils_result(tournament, undone)
    is_decided = is_decided_by_rulings(tournament, table)
    last = next((each for each in reversed(rulings) if each.kind in ("set_result", "void")), None)
    seats, report = range(len(table.entrants)), table.report
    if (last and last.kind == "void") or (is_spoiled and not is_decided):
        return Outcome("void", Result((0,) * len(seats), (1,) * len(seats), (), "It does not count."), corrected=True)

    result, forfeits, gone = _unplayed(table), set(table.absent), set()
    if last:
        result, forfeits, rulings = result_set_by(last), set(), rulings[_position(rulings, last) :]
    elif report and not is_spoiled:
        ordered = (each.seat for each in report.departures if each.cause == "ruling")
        result, forfeits, gone = report.result, {*report.forfeits, *ordered}, set(report.resigned)
    by_ruling = {table.entrants.index(each.entrant) for each in rulings if each.kind == "forfeit"}
    forfeits |= by_ruling
    rated: set[Seat] = set()
    if report and report.rated and (last or not undone) and not _has_substitute(tournament, table):
        rated = set(seats) - forfeits - {*report.forfeits, *report.guests}
    return Outcome(
        "set_by_ruling" if last and not by_ruling else _kind(tournament, table, forfeits, forfeits | gone),
        ranked_last(dict.fromkeys(forfeits, 0), result),
        frozenset(forfeits),
        frozenset(forfeits | gone),
        bool(last or by_ruling),
        frozenset(rated),
    )


def result_set_by(ruled: Ruled) -> Result:
    winners = tuple(seat for seat, rank in enumerate(ruled.ranks) if rank == 1)
    return Result(ruled.scores or (0,) * len(ruled.ranks), ruled.ranks, winners, "An arbiter set the result.")


def rulings_in_force(tournament: Tournament, table: Table) -> list[Ruling]:
    """The rulings that stand and bear on the table's present match. A replay that was ordered starts afresh."""
    standing = [each for each in tournament.rulings.values() if each.terms.table == table.id and each.stands]
    matches = {each.id for each in _since_replay(table)[-1:]} if standing else set()
    for _ in table.history:  # add the matches that play on from it, however indirectly
        matches |= {each.id for each in table.history if each.before is not None and each.parent in matches}
    return [each for each in standing if each.match is None or each.match in matches]


def undone_order(tournament: Tournament, table: Table) -> Directive | None:
    """The first order that changed the table's play, and whose ruling has since been overturned or withdrawn."""
    if not (undone := {each.id for each in tournament.rulings.values() if not each.stands}):
        return None
    found: list[Directive] = []
    before = None
    for match in _since_replay(table):
        found += [each for each in tournament.directives[:before] if each.match == match.id and each.ruling in undone]
        before = match.before
    carried_out = (each for each in found if each.effective and _changes_the_play(tournament, each))
    return min(carried_out, key=lambda each: each.order.directive, default=None)


def is_decided_by_rulings(tournament: Tournament, table: Table) -> bool:
    """Whether the rulings that stand give the table its outcome, whatever was played."""
    rulings = [each.terms for each in rulings_in_force(tournament, table)]
    forfeits = {table.entrants.index(each.entrant) for each in rulings if each.kind == "forfeit"}
    return any(each.kind in ("set_result", "void") for each in rulings) or _ends_play(tournament, table, forfeits)


def _changes_the_play(tournament: Tournament, directive: Directive) -> bool:
    """Under version 1 a match was played on after a rewind or a substitute had been overturned, and so it counts."""
    was_played_on = tournament.rulings[directive.ruling or 0].undone_in_version_1
    return directive.order.order in (END_A_SEAT if was_played_on else (*END_A_SEAT, "rewind", "substitute"))


def _spoils_result(tournament: Tournament, undone: Directive) -> bool:
    """Version 1 kept the result. It still stands where others' results or a bracket rest on it, though unrated."""
    is_kept = tournament.rulings[undone.ruling or 0].undone_in_version_1 and tournament.terms.format in (
        "knockout",
        "tables",
    )
    return tournament.revision > 1 and not is_kept


def _since_replay(table: Table) -> list[TableMatch]:
    """The table's match and those that it plays on from, back to the first or to a replay that was ordered."""
    lineage = table.lineage
    return lineage[: next((count for count, each in enumerate(lineage, 1) if each.before is None), 0)]


def _position(rulings: list[Ruled], wanted: Ruled) -> int:
    return next(index for index, each in enumerate(rulings) if each is wanted)


def _unplayed(table: Table) -> Result:
    seats = len(table.entrants)
    return Result((0,) * seats, (1,) * seats, tuple(range(seats)), "")


def _has_substitute(tournament: Tournament, table: Table) -> bool:
    return any(each.table == table.id for each in tournament.standing_rulings("substitute"))


def _ends_play(tournament: Tournament, table: Table, gone: set[Seat]) -> bool:
    """Whether nothing is left to play for without these seats."""
    if tournament.terms.format == "duplicate":
        return all(seat in gone for seat, number in enumerate(table.entrants) if number)
    return len(gone) >= len(table.entrants) - 1


def _kind(tournament: Tournament, table: Table, forfeits: set[Seat], gone: set[Seat]) -> OutcomeKind:
    if not _ends_play(tournament, table, gone):
        return "played"
    if len(forfeits) == len(table.entrants) > 1:
        return "double_forfeit"
    if _ends_play(tournament, table, forfeits):
        return "forfeited"
    causes = [each.cause for each in table.report.departures if each.seat not in forfeits] if table.report else []
    return "lost_on_time" if causes and causes[-1] in ON_TIME else "resigned"
