"""Entering a tournament, and leaving it."""

import hashlib
from typing import Any

from flask import Response, request
from msgspec import json

from app.api.blueprint import PREFIX, Blueprint, items_reply, reply
from app.api.idempotency import command_of, once
from app.api.tournaments import serializers
from app.api.tournaments.running import FILE, ONE, READING, WRITING
from app.http.context import caller, follow_up_tournament, me, provided, signed_in
from app.http.schemas import tournaments as schemas
from app.http.schemas.common import EmptySchema
from app.http.schemas.tournament_requests import (
    ByeSchema,
    MailingSchema,
    NewEntrantSchema,
    RosterQuery,
    SeparationSchema,
)
from app.presenters import tournaments as presenters
from app.presenters.spreadsheets import csv_reply
from projections.tournaments.events import ByeRequested, CheckedIn, Entered, KeptApart, Payload, Withdrew
from referee.players import names
from referee.tournaments import rosters
from referee.tournaments.commands import TournamentCommands
from referee.tournaments.invitation_mail import InvitationMail
from referee.tournaments.inviting import Inviting
from referee.tournaments.queries.tournaments import TournamentQueries

ENTRANT = f"{ONE}/entrants/<int:entrant>"

routes = Blueprint("entry", __name__, url_prefix=PREFIX, description="Entrants, rosters, byes and withdrawals")

invitation_mail = provided(InvitationMail)
inviting = provided(Inviting)
tournament_commands = provided(TournamentCommands)
tournament_queries = provided(TournamentQueries)


@routes.endpoint_for(
    "POST",
    f"{ONE}/entrants",
    schemas.Tournament,
    body=NewEntrantSchema,
    status=201,
    errors=WRITING,
)
def enter(body: dict[str, Any], tournament_id: str) -> Response:
    """Enter, or take up an invitation. Officials can also enter a bot, or invite somebody"""
    player = signed_in()
    if "invitation" in body:
        done = tournament_commands.claim(player, tournament_id, body["invitation"], command_of(player))
        invitation_mail.subscribe(player, done, body.get("mail", ""))
    elif "name" in body:
        listed = rosters.Listed(
            1, names.tidy(body["name"]), body.get("email"), body.get("rating"), body.get("division")
        )
        done = inviting.invite(player, tournament_id, listed, command_of(player))
    elif body:
        done = tournament_commands.act(player, tournament_id, Entered(**body), command_of(player))
    else:
        done = tournament_commands.enter(player, tournament_id, command_of(player))
    return serializers.after_command(done, player, 201)


@routes.endpoint_for("POST", f"{ENTRANT}/check-in", schemas.Tournament, body=EmptySchema, errors=WRITING)
def check_in(body: dict[str, Any], tournament_id: str, entrant: int) -> Response:
    """Confirm that you, or as an official somebody else, will be there for the start"""
    return _act(tournament_id, CheckedIn(entrant))


@routes.endpoint_for("POST", f"{ENTRANT}/withdrawal", schemas.Tournament, body=EmptySchema, errors=WRITING)
def withdraw(body: dict[str, Any], tournament_id: str, entrant: int) -> Response:
    """Withdraw, which gives up any match in play"""
    return _act(tournament_id, Withdrew(entrant))


@routes.endpoint_for("POST", f"{ENTRANT}/return", schemas.Tournament, body=EmptySchema, errors=WRITING)
def rejoin(body: dict[str, Any], tournament_id: str, entrant: int) -> Response:
    """Rejoin, from the next round to be paired"""
    player = signed_in()
    return serializers.after_command(
        tournament_commands.rejoin(player, tournament_id, entrant, command_of(player)), player
    )


@routes.endpoint_for("POST", f"{ENTRANT}/invitation", schemas.Invitation, body=EmptySchema, errors=WRITING)
def reinvite(body: dict[str, Any], tournament_id: str, entrant: int) -> Response:
    """For officials: replace an entrant's personal link. That goes in the log"""
    player = signed_in()
    done = follow_up_tournament(inviting.reinvite(player, tournament_id, entrant, command_of(player)))
    seen = tournament_queries.see_loaded(player, done)
    return reply(presenters.invitation(seen, seen.invitation(entrant)))


@routes.endpoint_for("POST", f"{ENTRANT}/byes", schemas.Tournament, body=ByeSchema, errors=WRITING)
def request_bye(body: dict[str, Any], tournament_id: str, entrant: int) -> Response:
    """Ask to sit out a round, or take that back"""
    return _act(tournament_id, ByeRequested(entrant, **body))


@routes.endpoint_for("POST", f"{ONE}/separations", schemas.Tournament, body=SeparationSchema, errors=WRITING)
def keep_apart(body: dict[str, Any], tournament_id: str) -> Response:
    """Keep two entrants apart where the pairing can, or stop doing so"""
    first, second = body["entrants"]
    return _act(tournament_id, KeptApart((first, second), body["wanted"]))


@routes.endpoint_for(
    "POST",
    f"{ONE}/rosters",
    schemas.Roster,
    query=RosterQuery,
    upload="application/octet-stream",
    errors=WRITING,
)
def bring_roster(query: dict[str, Any], tournament_id: str) -> Response:
    """Invite everybody in a CSV file or a workbook, or with `preview` only see how it is read"""
    request.max_content_length = rosters.LARGEST_ROSTER  # before the CSRF check reads the body under the usual limit
    player, data, preview = signed_in(), request.get_data(), query.pop("preview")
    command = command_of(player, hashlib.sha256(request.query_string + data).digest())
    encoding = query.pop("encoding", None)
    report = inviting.bring_roster(player, tournament_id, data, query, preview, command, encoding)
    if not preview:
        follow_up_tournament(report.tournament)
    found = {name: getattr(report, name) for name in ("header", "columns", "entrants", "problems", "encoding")}
    return reply(found | {"imported": not preview})


@routes.endpoint_for("GET", f"{ONE}/invitations", schemas.Invitations, errors=(*READING, 403))
def invitations(tournament_id: str) -> Response:
    """For officials: the personal links that have not been taken up"""
    return items_reply(presenters.invitations(tournament_queries.see(caller(), tournament_id)))


@routes.endpoint_for("GET", f"{ONE}/invitations.csv", FILE, errors=(*READING, 403), content_type="text/csv")
def invitations_file(tournament_id: str) -> Response:
    """The same, for a mail merge"""
    seen = tournament_queries.see(caller(), tournament_id)
    rows = [[each["name"], each["email"] or "", each["link"]] for each in presenters.invitations(seen)]
    return csv_reply(f"invitations-{seen.tournament.id}.csv", [["Name", "E-mail", "Link"], *rows])


@routes.endpoint_for("POST", f"{ONE}/invitations/mails", schemas.Mailed, body=MailingSchema, status=202, errors=WRITING)
def mail_invitations(body: dict[str, Any], tournament_id: str) -> Response:
    """For officials with an account: mail people their personal links, as far as the limits allow"""
    player = me()

    def send(_: str) -> str:
        return json.encode(invitation_mail.send(player, tournament_id, body.get("entrants"))._asdict()).decode()

    return reply(json.decode(once(player.id, send)[1]), 202)


@routes.endpoint_for("GET", f"{ONE}/invitations/mails", schemas.Mails, errors=(*READING, 403))
def mails(tournament_id: str) -> Response:
    """For officials: see whether each open invitation is `unsent`, `waiting`, `sent` or `failed`"""
    items = [
        {"entrant": number, "status": presenters.mail_status(each)}
        | {"delivered": each and each.delivered, "trouble": each and each.trouble}
        for number, each in invitation_mail.statuses_for(signed_in(), tournament_id).items()
    ]
    return items_reply(items)


def _act(tournament_id: str, payload: Payload) -> Response:
    player = signed_in()
    return serializers.after_command(
        tournament_commands.act(player, tournament_id, payload, command_of(player)), player
    )
