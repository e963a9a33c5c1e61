"""Whom the visitor has blocked."""

from contextlib import suppress

from flask import Blueprint, render_template, request, url_for
from werkzeug.wrappers import Response

from app.http.context import provided, signed_in
from app.pages.account.settings import ask_to_sign_in
from app.pages.forms import done, form_of, onward, typed
from projections.errors import NotFound
from referee.matches.table import TableCommands
from referee.players.blocks import Blocks
from referee.players.directory import Players

routes = Blueprint("blocking", __name__, url_prefix="/settings/blocks")
routes.before_request(ask_to_sign_in)

blocks = provided(Blocks)
players = provided(Players)
table_commands = provided(TableCommands)


@routes.get("")
def page() -> str:
    player = signed_in()
    return render_template(
        "account/blocks.html", blocks=blocks.of(player), refuses_guests=players.refuses_guests(player)
    )


@routes.post("/guests")
def refuse_guests() -> Response:
    players.set_refuses_guests(signed_in(), bool(typed("refuses")))
    return _back("Saved.")


@routes.post("")
@form_of(page)
def block() -> Response:
    table_commands.block(signed_in(), typed("player"))
    return _back("Blocked. A match that you are playing with them goes on.")


@routes.post("/<player_id>/removal")
def unblock(player_id: str) -> Response:
    with suppress(NotFound):  # as after a second tap
        blocks.remove(signed_in(), player_id)
    return _back("Unblocked.")


def _back(message: str) -> Response:
    return done(message, onward() if "next" in request.args else url_for(".page"))
