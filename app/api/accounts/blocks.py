"""Whom you have blocked."""

from typing import Any

from flask import Response

from app.api.blueprint import PREFIX, Blueprint, items_reply, reply
from app.api.idempotency import once
from app.http.context import provided, signed_in
from app.http.schemas import accounts as schemas
from app.http.schemas.common import EmptySchema
from projections.errors import NotFound
from referee.matches.table import TableCommands
from referee.players.blocks import Blocks

routes = Blueprint("blocks", __name__, url_prefix=f"{PREFIX}/me", description="Blocking players")

blocks = provided(Blocks)
table_commands = provided(TableCommands)


@routes.endpoint_for("GET", "/blocks", schemas.Blocks, errors=(401,))
def listed() -> Response:
    """List the players whom you have blocked"""
    return items_reply([each._asdict() for each in blocks.of(signed_in())])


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
