"""Entering a tournament, and leaving it."""

import hashlib
from typing import Any

from flask import Response, request

from app.api.blueprint import PREFIX, Blueprint, command_of, reply
from app.api.table_schemas import EmptySchema
from app.api.tournaments import answers, bodies, shapes
from app.api.tournaments.running import FILE, ONE, READING, WRITING, shown
from app.context import service, signed_in
from app.tournaments.sheets import csv_reply
from app.tournaments.shown import stewarded
from projections.tournaments.events import ByeRequested, Entered, KeptApart, Payload, Withdrew
from referee import aside, limits, names
from referee.tournaments import rosters
from referee.tournaments.authority import check_official

ENTRANT = f"{ONE}/entrants/<int:entrant>"

routes = Blueprint("entry", __name__, url_prefix=PREFIX, description="Entrants, rosters, byes and withdrawals")


@routes.endpoint_for(
    "POST", f"{ONE}/entrants", shapes.Tournament, body=bodies.NewEntrantSchema, status=201, errors=WRITING
)
def enter(body: dict[str, Any], tournament_id: str) -> Response:
    """Enter, or take up an invitation. Officials can also enter a bot, or invite somebody"""
    player, office = signed_in(), service().office
    if "invitation" in body:
        done = office.claim(player, tournament_id, body["invitation"], command_of(player))
    elif "name" in body:
        listed = rosters.Listed(
            1, names.tidy(body["name"]), body.get("email"), body.get("rating"), body.get("division")
        )
        done = office.invite(player, tournament_id, listed, command_of(player))
    else:
        done = office.act(player, tournament_id, Entered(**body) if body else Entered(player), command_of(player))
    return answers.after_command(done, player, 201)


@routes.endpoint_for("POST", f"{ENTRANT}/withdrawal", shapes.Tournament, body=EmptySchema, errors=WRITING)
def withdraw(body: dict[str, Any], tournament_id: str, entrant: int) -> Response:
    """Withdraw, which gives up any match in play"""
    return act(tournament_id, Withdrew(entrant))


@routes.endpoint_for("POST", f"{ENTRANT}/return", shapes.Tournament, body=EmptySchema, errors=WRITING)
def rejoin(body: dict[str, Any], tournament_id: str, entrant: int) -> Response:
    """Rejoin, from the next round to be paired"""
    player = signed_in()
    return answers.after_command(service().office.rejoin(player, tournament_id, entrant, command_of(player)), player)


@routes.endpoint_for("POST", f"{ENTRANT}/byes", shapes.Tournament, body=bodies.ByeSchema, errors=WRITING)
def request_bye(body: dict[str, Any], tournament_id: str, entrant: int) -> Response:
    """Ask to sit out a round, or take that back"""
    return act(tournament_id, ByeRequested(entrant, **body))


@routes.endpoint_for("POST", f"{ONE}/separations", shapes.Tournament, body=bodies.SeparationSchema, errors=WRITING)
def keep_apart(body: dict[str, Any], tournament_id: str) -> Response:
    """Keep two entrants apart where the pairing can, or stop doing so"""
    first, second = body["entrants"]
    return act(tournament_id, KeptApart((first, second), body["wanted"]))


@routes.endpoint_for(
    "POST", f"{ONE}/rosters", shapes.Roster, query=bodies.RosterQuery, upload="application/octet-stream", errors=WRITING
)
def bring_roster(query: dict[str, Any], tournament_id: str) -> Response:
    """Invite everybody in a CSV or xlsx file, or with `preview` only see how it is read"""
    request.max_content_length = rosters.LARGEST_ROSTER  # before the CSRF check reads the body under the usual limit
    player, tournament = signed_in(), service().tournaments.latest(tournament_id)
    check_official(tournament, player)
    service().limits.spend(limits.ROSTERS, player)
    command = command_of(player, hashlib.sha256(request.query_string + request.get_data()).digest())
    preview = query.pop("preview")
    with aside.place():
        header, columns, roster = aside.confined(rosters.read_upload, request.get_data(), query, preview)
    problems = sorted(
        [*roster.problems, *service().office.clashes(tournament, roster.entrants)], key=lambda each: each.row
    )
    if not preview:
        stewarded(service().office.import_roster(player, tournament_id, roster, command))
    found = {"header": header, "columns": columns, "entrants": roster.entrants, "problems": problems}
    return reply(found | {"imported": not preview})


@routes.endpoint_for("GET", f"{ONE}/invitations", shapes.Invitations, errors=(*READING, 403))
def invitations(tournament_id: str) -> Response:
    """For officials: the personal links that have not been taken up"""
    return reply({"items": shown(tournament_id).invitations(), "next": None})


@routes.endpoint_for("GET", f"{ONE}/invitations.csv", FILE, errors=(*READING, 403), content_type="text/csv")
def invitations_file(tournament_id: str) -> Response:
    """The same, for a mail merge"""
    seen = shown(tournament_id)
    rows = [[each["name"], each["email"] or "", each["link"]] for each in seen.invitations()]
    return csv_reply(f"invitations-{seen.tournament.id}.csv", [["Name", "E-mail", "Link"], *rows])


def act(tournament_id: str, payload: Payload) -> Response:
    player = signed_in()
    return answers.after_command(service().office.act(player, tournament_id, payload, command_of(player)), player)
