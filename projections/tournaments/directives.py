"""The orders that a tournament's events give to its matches. Part of the fold."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import Any

from projections.match import events
from projections.match.events import Order
from projections.tournaments.events import Reasoned
from projections.tournaments.outcomes import result_set_by, rulings_in_force
from projections.tournaments.state import Case, Directive, Ruling, Table, TableMatch, Tournament

ARBITERS_HOLD = 0
"""The id of the hold that a pause by ruling puts on the clocks. A dispute's hold has its case's id."""
MATCH_ID_LETTERS = 12


def add_match(tournament: Tournament, table: Table, **source: Any) -> None:
    """Gives the table a new match. `source` says where a replay starts."""
    lot = tournament.lot("match", tournament.id, table.id, len(table.history))
    table.history.append(TableMatch(f"{lot:064x}"[:MATCH_ID_LETTERS], **source))
    table.holds = []


def direct(
    tournament: Tournament,
    table: Table,
    order: Order,
    author: str | None = None,
    ruling: int | None = None,
    **details: Any,
) -> None:
    """Adds a directive for the table's match, unless the table is complete: a finished match is never reopened."""
    if table.is_complete:
        return
    tournament.directives.append(
        Directive(table.matches[-1], author, events.Ruled(len(tournament.directives), order, **details), ruling)
    )
    if order in ("hold", "release", "resume"):
        others = [each for each in table.holds if order != "resume" and each != details["hold"]]
        table.holds = [*others, details["hold"]] if order == "hold" else others


def unveil(tournament: Tournament, matches: Sequence[str]) -> None:
    for match in matches:
        tournament.directives.append(Directive(match, None, events.Ruled(len(tournament.directives), "unveil")))


def reason_of(payload: Reasoned) -> dict[str, Any]:
    """An event's reason, as fields of an order."""
    return {"reason": payload.reason, "reason_hash": payload.reason_hash}


def carry_out(tournament: Tournament, ruling: Ruling, table: Table, version: int) -> None:
    """Gives a table's match the order that a ruling calls for, if it calls for one. `version` is the log's format."""
    ruled = ruling.terms
    seat = table.entrants.index(ruled.entrant) if ruled.entrant else None
    orders: dict[str, tuple[Order, dict[str, Any]]] = {
        "warn": ("warn", {"seat": seat}),
        "add_time": ("add_time", {"seat": seat, "seconds": ruled.seconds}),
        "pause": ("hold", {"hold": ARBITERS_HOLD}),
        "resume": ("resume", {}) if version > 1 else ("release", {"hold": ARBITERS_HOLD}),
        "rewind": ("rewind", {"to": ruled.to}),
        "substitute": ("substitute", {"seat": seat, "player": ruled.player}),
        "forfeit": ("forfeit", {"seat": seat}),
        "disqualify": ("forfeit", {"seat": seat}),
        "set_result": ("end", {"result": result_set_by(ruled)}),
        "void": ("end", {"reason": "An arbiter has declared the match void."}),
        "replay": ("end", {}),
    }
    if ruled.kind in orders:
        order, details = orders[ruled.kind]
        direct(tournament, table, order, ruling.author, ruling.id, **reason_of(ruled) | details)


def give_up(tournament: Tournament, table: Table, entrant: int, version: int) -> None:
    """Has an entrant who has withdrawn give up their seat at the table."""
    seat = table.entrants.index(entrant)
    if version > 1:
        direct(tournament, table, "withdraw", seat=seat)
    else:
        direct(tournament, table, "forfeit", seat=seat, reason="They have withdrawn from the tournament.")


def enforce_date(tournament: Tournament, tables: Iterable[str], at: datetime) -> None:
    """Has the slowest player lose at each of these tables."""
    for table in map(tournament.table, tables):
        table.overdue_on = at
        direct(tournament, table, "overdue")


def direct_clocks(tournament: Tournament, case: Case, order: Order, reason: str) -> None:
    """Orders a "hold" or a "release" at each table of the case, if it is one that stops the clocks."""
    if case.opened.stops_clocks:
        for table in case.opened.tables:
            direct(tournament, tournament.table(table), order, reason=reason, hold=case.id)


def renew_holds(tournament: Tournament, table: Table) -> None:
    """Orders the holds that the open cases and the rulings in force call for, and releases any others."""
    rulings = rulings_in_force(tournament, table)
    resumed = max((each.id for each in rulings if each.terms.kind == "resume"), default=0)
    wanted = [
        case.id
        for case in tournament.cases.values()
        if case.is_open and case.opened.stops_clocks and table.id in case.opened.tables and case.id > resumed
    ]
    if any(each.terms.kind == "pause" and each.id > resumed for each in rulings) and not tournament.is_unattended:
        wanted.append(ARBITERS_HOLD)
    for hold in [each for each in wanted if each not in table.holds]:
        direct(tournament, table, "hold", hold=hold)
    for hold in [each for each in table.holds if each not in wanted]:
        direct(tournament, table, "release", hold=hold)
