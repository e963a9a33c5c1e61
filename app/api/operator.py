"""For operators: the service's state, halted matches, suspensions, moderators and invitations."""

from typing import Any

from flask import Response
from msgspec.structs import asdict

from app.api.blueprint import PREFIX, Blueprint, items_reply, reply
from app.api.idempotency import command_of, once
from app.http.context import follow_up, provided, signed_in_operator
from app.http.schemas.common import EmptySchema, list_of
from app.http.schemas.moderation import Moderator, Moderators, NewModeratorSchema
from app.http.schemas.operator import (
    AdmissionSchema,
    HaltSchema,
    NewAdmissionSchema,
    NewSuspensionSchema,
    StatusSchema,
    StoreServerSchema,
    SuspensionSchema,
    UsageSchema,
)
from app.operations.health import Monitor
from projections.errors import NotFound
from referee.matches.halts import Halts
from referee.moderation.commands import Action, Moderation
from referee.players.directory import Players
from referee.players.invitations import Invitation, Invitations
from referee.players.operators import Operators
from referee.support.settings import Settings
from referee.usage.budgets import Budgets

OPERATORS = (401, 403)

routes = Blueprint("operator", __name__, url_prefix=f"{PREFIX}/operator", description="Running the service")
monitor = provided(Monitor)
budgets = provided(Budgets)
halts = provided(Halts)
server_invitations = provided(Invitations)
moderation = provided(Moderation)
operators = provided(Operators)
players = provided(Players)
settings = provided(Settings)


@routes.endpoint_for("GET", "/status", StatusSchema, errors=OPERATORS)
def status() -> Response:
    """See the warnings, memory, disks and queues"""
    signed_in_operator()
    health = monitor.health()
    return reply(
        {
            "warnings": health.warnings(),
            "servers": StoreServerSchema(many=True).dump(health.servers),
            "disks": health.disks,
            "queues": [each._asdict() for each in health.queues or ()],
            "last_sweep": health.last_sweep,
            "last_backup": health.backup.sound_at,
            "cold_logs": health.cold_logs,
        }
    )


@routes.endpoint_for("GET", "/usage", list_of(UsageSchema, "Usages"), errors=OPERATORS)
def usage() -> Response:
    """List the 20 who have used most of today's budgets"""
    signed_in_operator()
    items = [
        {
            "payer": each.payer,
            "main_guest": budgets.main_guest(each.payer),
            "bytes": int(each.used.written),
            "seconds": int(each.used.seconds),
            "percent": int(100 * each.share),
        }
        for each in budgets.heaviest()
    ]
    return items_reply(items)


@routes.endpoint_for("DELETE", "/usage/<payer>", EmptySchema, errors=OPERATORS)
def reset_budget(payer: str) -> Response:
    """Give somebody today's budget afresh"""
    signed_in_operator()
    budgets.reset(payer)
    return reply({})


@routes.endpoint_for("GET", "/halted", list_of(HaltSchema, "Halts"), errors=OPERATORS)
def halted() -> Response:
    """List the halted matches"""
    return items_reply(halts.listed(signed_in_operator()))


@routes.endpoint_for("POST", "/halted/<match_id>/resume", EmptySchema, body=EmptySchema, errors=(*OPERATORS, 404, 409))
def resume(_: dict[str, Any], match_id: str) -> Response:
    """Let a halted match go on"""
    operator = signed_in_operator()
    follow_up(halts.resume(match_id, command_of(operator), operator))
    return reply({})


@routes.endpoint_for("GET", "/suspensions", list_of(SuspensionSchema, "Suspensions"), errors=OPERATORS)
def suspensions() -> Response:
    """List the suspended players"""
    signed_in_operator()
    return items_reply(operators.suspensions())


@routes.endpoint_for(
    "POST", "/suspensions", SuspensionSchema, body=NewSuspensionSchema, status=201, errors=(*OPERATORS, 404, 409)
)
def suspend(body: dict[str, Any]) -> Response:
    """Lock a player out"""
    operator = signed_in_operator()
    _, player = once(operator, lambda _: moderation.act(operator, Action("suspend", **body)).player)
    if found := [each for each in operators.suspensions() if each.player == player]:
        return reply(found[0], 201)
    raise NotFound("That player has been reinstated since.")


@routes.endpoint_for("DELETE", "/suspensions/<player_id>", EmptySchema, errors=(*OPERATORS, 404))
def reinstate(player_id: str) -> Response:
    """Let a suspended player in again"""
    moderation.act(signed_in_operator(), Action("reinstate", player=player_id))
    return reply({})


@routes.endpoint_for("GET", "/moderators", Moderators, errors=OPERATORS)
def moderators() -> Response:
    """List the moderators"""
    signed_in_operator()
    return items_reply([{"id": each.id, "name": each.name} for each in operators.moderators()])


@routes.endpoint_for(
    "POST", "/moderators", Moderator, body=NewModeratorSchema, status=201, errors=(*OPERATORS, 404, 409)
)
def appoint(body: dict[str, Any]) -> Response:
    """Make an account a moderator"""
    operator = signed_in_operator()
    _, player = once(operator, lambda _: moderation.appoint(operator, body["player"]).id)
    return reply({"id": player, "name": players.shown_names([player])[player]}, 201)


@routes.endpoint_for("DELETE", "/moderators/<player_id>", EmptySchema, errors=(*OPERATORS, 404, 409))
def dismiss(player_id: str) -> Response:
    """Make a moderator an ordinary player"""
    moderation.appoint(signed_in_operator(), player_id, is_moderator=False)
    return reply({})


@routes.endpoint_for("GET", "/invitations", list_of(AdmissionSchema, "Admissions"), errors=OPERATORS)
def invitations() -> Response:
    """List the invitations to this server"""
    signed_in_operator()
    return items_reply([*map(_with_link, server_invitations.all())])


@routes.endpoint_for(
    "POST", "/invitations", AdmissionSchema, body=NewAdmissionSchema, status=201, errors=(*OPERATORS, 404)
)
def invite(body: dict[str, Any]) -> Response:
    """Make an invitation to an invite-only server"""
    _, code = once(signed_in_operator(), lambda command: server_invitations.issue(**body, command=command).code)
    if found := server_invitations.one(code):
        return reply(_with_link(found), 201)
    raise NotFound("That invitation has been withdrawn since.")


@routes.endpoint_for("DELETE", "/invitations/<code>", EmptySchema, errors=(*OPERATORS, 404))
def withdraw(code: str) -> Response:
    """Withdraw an invitation"""
    signed_in_operator()
    server_invitations.withdraw(code)
    return reply({})


def _with_link(invitation: Invitation) -> dict[str, Any]:
    return asdict(invitation) | {"link": invitation.link(settings.public_url)}
