"""Whom you have blocked."""

from typing import Any

from flask import Response

from app.api.blueprint import PREFIX, Blueprint, reply
from app.api.idempotency import once
from app.http.context import provided, signed_in
from app.http.schemas import accounts as schemas
from app.http.schemas.common import EmptySchema
from projections.errors import NotFound
from referee.matches.table import TableCommands
from referee.players.blocks import Blocks
from referee.players.directory import Players

routes = Blueprint("blocks", __name__, url_prefix=f"{PREFIX}/me", description="Blocking players")

blocks = provided(Blocks)
players = provided(Players)
table_commands = provided(TableCommands)


@routes.endpoint_for("GET", "/blocks", schemas.Blocks, errors=(401,))
def listed() -> Response:
    """List the players whom you have blocked"""
    player = signed_in()
    items = [each._asdict() for each in blocks.of(player)]
    return reply({"items": items, "next": None, "guests": players.refuses_guests(player)})


@routes.endpoint_for("PATCH", "/blocks", schemas.GuestsBlockedSchema, body=schemas.GuestsBlockedSchema, errors=(401,))
def refuse_guests(body: dict[str, Any]) -> Response:
    """Take challenges only from people with an account, or from guests again"""
    players.set_refuses_guests(signed_in(), body["guests"])
    return reply(body)


@routes.endpoint_for("POST", "/blocks", schemas.Block, body=schemas.NewBlockSchema, status=201, errors=(401, 404, 409))
def block(body: dict[str, Any]) -> Response:
    """Block a player

    You get no challenge, chat, nudge or comment from them, and they get no seat at your tables outside tournaments.
    """
    player = signed_in()
    once(player, lambda _: table_commands.block(player, body["player"]))
    if found := [each for each in blocks.of(player) if each.player == body["player"]]:
        return reply(found[0]._asdict(), 201)
    raise NotFound("You have unblocked them since.")


@routes.endpoint_for("DELETE", "/blocks/<player_id>", EmptySchema, errors=(401, 404))
def unblock(player_id: str) -> Response:
    """Unblock a player"""
    blocks.remove(signed_in(), player_id)
    return reply({})
