"""Disputes, the arbiter's desk, rulings and appeals."""

from typing import Any

from flask import Response

from app.api import answers as of_matches
from app.api.blueprint import PREFIX, Blueprint, command_of, once, reply
from app.api.table_schemas import EmptySchema
from app.api.tournaments import answers, bodies, shapes
from app.api.tournaments.running import ONE, WRITING, shown
from app.context import queues, service, signed_in
from app.tournaments.desk import Desk
from app.tournaments.meetings import shared_history
from app.tournaments.shown import stewarded
from projections import seat_view
from projections.seat_view import Viewer
from projections.tournaments.events import AppealDecided, Appealed, Ruled
from referee import access, limits
from referee.errors import NotNow
from referee.tournaments.court import Dispute, check_looking

TABLE, RULING, CASE = f"{ONE}/tables/<table>", f"{ONE}/rulings/<int:ruling>", f"{ONE}/cases/<int:case>"
READING = (401, 403, 404)

routes = Blueprint("court", __name__, url_prefix=PREFIX, description="Disputes, rulings and appeals")


@routes.endpoint_for("GET", f"{ONE}/cases", shapes.Cases, errors=READING)
def cases(tournament_id: str) -> Response:
    """List the cases that you have a part in"""
    signed_in()
    seen = shown(tournament_id)
    return reply({"items": [answers.case(seen, *each) for each in seen.cases], "next": None})


@routes.endpoint_for(
    "POST", f"{ONE}/cases", shapes.CaseWithHistory, body=bodies.NewCaseSchema, status=201, errors=WRITING
)
def dispute(body: dict[str, Any], tournament_id: str) -> Response:
    """Raise a dispute"""
    player = signed_in()
    opened = stewarded(service().court.dispute(player, tournament_id, Dispute(**body), command_of(player)))
    return _case(tournament_id, opened.seq, 201)


@routes.endpoint_for("GET", CASE, shapes.CaseWithHistory, errors=READING)
def show_case(tournament_id: str, case: int) -> Response:
    """Read a case. Its arbiters also get the players' shared history"""
    return _case(tournament_id, case)


@routes.endpoint_for(
    "POST", f"{CASE}/statements", shapes.CaseWithHistory, body=bodies.NewStatementSchema, status=201, errors=WRITING
)
def state(body: dict[str, Any], tournament_id: str, case: int) -> Response:
    """Reply in a case"""
    player = signed_in()
    once(
        player,
        lambda command: service().court.state(player, tournament_id, case, body["text"], body["summons"], command),
    )
    if body["summons"]:  # it is not in the log, so no projector would see it
        service().upkeep.announce_hearings(service().tournaments.latest(tournament_id))
    return _case(tournament_id, case, 201)


@routes.endpoint_for(
    "POST", f"{ONE}/rulings", shapes.Tournament, body=bodies.NewRulingSchema, status=201, errors=WRITING
)
def rule(body: dict[str, Any], tournament_id: str) -> Response:
    """Make a ruling"""
    player, substitute = signed_in(), body.pop("substitute", None)
    body |= {name: tuple(body.get(name, ())) for name in ("ranks", "scores")}
    body["closes_case"] = "case" in body and body.get("closes_case", True)
    ruled = Ruled(**body, player=service().office.account(substitute) if substitute else None)
    return answers.after_command(service().court.rule(player, tournament_id, ruled, command_of(player)), player, 201)


@routes.endpoint_for("POST", f"{RULING}/appeal", shapes.Tournament, body=bodies.AppealSchema, errors=WRITING)
def appeal(body: dict[str, Any], tournament_id: str, ruling: int) -> Response:
    """Appeal against a ruling that concerns you"""
    player = signed_in()
    done = service().court.appeal(player, tournament_id, Appealed(ruling, **body), command_of(player))
    return answers.after_command(done, player)


@routes.endpoint_for("POST", f"{RULING}/decision", shapes.Tournament, body=bodies.DecisionSchema, errors=WRITING)
def decide(body: dict[str, Any], tournament_id: str, ruling: int) -> Response:
    """Uphold or overturn a ruling that is under appeal"""
    player = signed_in()
    done = service().court.decide_appeal(player, tournament_id, AppealDecided(ruling, **body), command_of(player))
    return answers.after_command(done, player)


@routes.endpoint_for("GET", TABLE, shapes.Desk, query=bodies.DeskQuery, errors=READING)
def desk(query: dict[str, Any], tournament_id: str, table: str) -> Response:
    """The arbiter's desk. `as`, the ledgers, the chat and the estimate need a look"""
    return _desk(tournament_id, table, query)


@routes.endpoint_for("POST", f"{TABLE}/looks", shapes.Desk, body=EmptySchema, errors=WRITING)
def look(body: dict[str, Any], tournament_id: str, table: str) -> Response:
    """Open a table's secrets for an hour. That goes in the log"""
    player = signed_in()
    Desk(service().tournaments.latest(tournament_id), player, table, None, None)
    stewarded(service().court.look(player, tournament_id, table, command_of(player)))
    return _desk(tournament_id, table, {})


@routes.endpoint_for("POST", f"{TABLE}/estimates", shapes.Desk, body=EmptySchema, status=202, errors=WRITING)
def estimate(body: dict[str, Any], tournament_id: str, table: str) -> Response:
    """Have bots play an unfinished match on, many times. The estimate arrives on the desk"""
    player, tournament = signed_in(), service().tournaments.latest(tournament_id)
    command_of(player)
    check_looking(tournament, player, tournament.table(table))
    match = Desk(tournament, player, table, None, None).latest
    if match.result or match.game.coach is None:
        raise NotNow("An estimate needs an unfinished match, of a game that has a hard bot.")
    service().limits.spend(limits.ANALYSES, player)
    queues().enqueue_estimate(match.id)
    return _desk(tournament_id, table, {}, 202)


def _case(tournament_id: str, number: int, status: int = 200) -> Response:
    player, seen = signed_in(), shown(tournament_id)
    file, role = service().court.case(seen.tournament, player, number)
    history = shared_history(seen.tournament, file) if role == "arbiter" else []
    return reply(answers.case(seen, file, role) | {"shared_history": history}, status)


def _desk(tournament_id: str, table: str, query: dict[str, Any], status: int = 200) -> Response:
    player, tournament = signed_in(), service().tournaments.latest(tournament_id)
    desk, viewer = Desk(tournament, player, table, query.get("match"), query.get("at")), Viewer()
    if (eyes := query.get("eyes")) is not None:
        check_looking(tournament, player, desk.table)
        viewer = access.eyes_of(desk.latest, eyes)
    (entry,) = seat_view.entries(desk.latest, service().log.lines(desk.latest.id, desk.seq - 1, desk.seq), viewer)
    ledgers = [
        [vars(each) | {"left": None if each.left is None else int(each.left.total_seconds())} for each in postings]
        for postings in desk.ledgers.values()
    ]
    found = {
        "match": desk.latest.id,
        "at": desk.seq,
        "open": desk.is_open,
        "verdict": desk.verdict,
        "view": seat_view.view(desk.match, viewer) if desk.shows_board else None,
        "event": of_matches.event(entry) if desk.shows_board else None,
        "ledgers": ledgers,
        "chat": [{"name": name, "text": each.text, "time": each.time} for name, each in desk.chat],
        "estimate": desk.estimate,
    }
    return reply(found, status)
