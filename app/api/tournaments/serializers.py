"""Builds the answers about tournaments."""

from dataclasses import asdict
from typing import Any

import msgspec
from flask import Response

from app.api.blueprint import reply
from app.api.matches.serializers import event
from app.http.context import follow_up_tournament, provided
from projections.tournaments.outcomes import outcome_of
from projections.tournaments.standings import Standing
from projections.tournaments.state import Entrant, Ruling, Table, Tournament
from projections.tournaments.terms import POINT
from projections.views.clock_ledger import LedgerEntry
from referee.club.seasons import Seasons
from referee.tournaments.desks import Desk
from referee.tournaments.queries.seen import SeenCase, SeenTournament
from referee.tournaments.queries.tournaments import TournamentQueries

seasons = provided(Seasons)
tournament_queries = provided(TournamentQueries)


def brief(tournament: Tournament) -> dict[str, Any]:
    """What a list of tournaments says of one."""
    terms = tournament.terms
    named = {"id": tournament.id, "name": terms.name, "game": terms.game, "format": terms.format}
    return named | {"status": tournament.status, "seq": tournament.seq}


def whole(seen: SeenTournament) -> dict[str, Any]:
    """All that the API says of a tournament."""
    tournament = seen.tournament
    terms = msgspec.to_builtins(seen.terms)
    del terms["description_hash"]
    return brief(tournament) | {
        "terms": terms | {"scoring": {name: points / POINT for name, points in terms["scoring"].items()}},
        "organiser": tournament.organiser,
        "chief": tournament.chief,
        "arbiters": tournament.arbiters,
        "entrants": [_entrant(seen, each) for each in tournament.entrants.values()],
        "kept_apart": tournament.apart,
        "rounds": [
            {
                "number": each.number,
                "time": each.time,
                "tables": [_table(seen, table) for table in each.tables],
                "rests": each.rests,
                "bracket": each.bracket,
            }
            for each in tournament.rounds
        ],
        "rulings": [_ruling(seen, each) for each in tournament.rulings.values()],
        "closes_at": tournament.closes_at,
        "check_in_is_open": bool(tournament.check_in_at),
        "entry_closes_at": seen.entry_closes_at,
        "round_dates": [{"round": number, "date": date} for number, date in seen.round_dates.items()],
        "season": season.id if (season := seasons.of_event(tournament.id)) else None,
    }


def after_command(tournament: Tournament, player: str, status: int = 200) -> Response:
    """Enqueues the tournament's runner, and answers with the tournament as the player now sees it."""
    return reply(whole(tournament_queries.see_loaded(player, follow_up_tournament(tournament))), status)


def standing(seen: SeenTournament, row: Standing) -> dict[str, Any]:
    return {
        "entrant": row.entrant,
        "name": seen.narrator.name(row.entrant),
        "division": row.division,
        "rank": row.rank,
        "points": float(row.points),
        "deducted": float(row.deducted),
        "tie_breaks": [
            {
                "name": name,
                "value": float(total.value),
                "again": [*map(float, total.values[1:])],
                "note": total.note,
                "terms": [asdict(term) | {"value": float(term.value)} for term in total.terms],
            }
            for name, total in row.tie_breaks.items()
        ],
        "rounds": [
            {name: getattr(each, name) for name in ("round", "kind", "seat", "opponent")}
            | {"points": float(each.points), "table": each.table and each.table.id}
            for each in row.record
        ],
    }


def case(seen: SeenTournament, seen_case: SeenCase) -> dict[str, Any]:
    file, role, statements, names = seen_case
    return {
        "id": file.case.id,
        "time": file.case.time,
        "open": file.case.is_open,
        "lapses_at": seen.lapses_at(file.case) if file.case.is_open else None,
        "confidential": file.case.opened.confidential,
        "role": role,
        **{name: getattr(file.heading, name) for name in ("tables", "match", "at", "accused")},
        "statements": [
            {"name": names[each.player], "role": each.role, "text": each.text, "time": each.time} for each in statements
        ],
        "rulings": [each.id for each in seen.tournament.rulings.values() if each.terms.case == file.case.id],
    }


def desk(desk: Desk) -> dict[str, Any]:
    return {
        "match": desk.seen.latest.id,
        "at": desk.seen.match.seq,
        "open": desk.is_open,
        "verdict": desk.verdict,
        "view": desk.board and desk.board.view,
        "event": desk.board and event(desk.board.entry),
        "ledgers": [[_ledger_entry(each) for each in ledger] for ledger in desk.ledgers.values()],
        "chat": [{"name": each.name, "text": each.text, "time": each.time} for each in desk.chat],
        "estimate": desk.estimate,
    }


def _ledger_entry(entry: LedgerEntry) -> dict[str, Any]:
    return vars(entry) | {"left": None if entry.left is None else int(entry.left.total_seconds())}


def _entrant(seen: SeenTournament, entrant: Entrant) -> dict[str, Any]:
    fields = {
        name: getattr(entrant, name)
        for name in ("number", "player", "bot", "rating", "left_out", "checked_in", "requested_byes")
    }
    return fields | {"name": seen.narrator.name(entrant.number), "status": seen.tournament.status_of(entrant.number)}


def _table(seen: SeenTournament, table: Table) -> dict[str, Any]:
    outcome = outcome_of(seen.tournament, table)
    return {
        "id": table.id,
        "entrants": table.entrants,
        "matches": table.matches,
        "status": seen.result_status(table),
        "text": seen.narrator.result(table),
        "outcome": outcome and outcome.kind,
        "result": outcome and outcome.result,
        "forfeits": sorted(outcome.forfeits) if outcome else [],
    }


def _ruling(seen: SeenTournament, ruling: Ruling) -> dict[str, Any]:
    return {name: getattr(ruling.terms, name) for name in ("kind", "case", "table", "entrant")} | {
        "id": ruling.id,
        "time": ruling.time,
        "author": ruling.author,
        "text": seen.narrator.ruling(ruling.terms),
        "reason": seen.narrator.reason(ruling.terms),
        "appeal": ruling.appeal_status,
        "stands": ruling.stands,
        "withdrawn": ruling.withdrawal is not None,
    }
