"""Guests and accounts."""

from collections.abc import Callable
from dataclasses import asdict
from typing import Any

from flask import Response, request

from app.api.blueprint import PREFIX, Blueprint, reply
from app.api.idempotency import once
from app.http.context import client_address, credential_id, me, provided
from app.http.schemas.accounts import (
    ChangesSchema,
    DeletionSchema,
    EnrolmentSchema,
    MeSchema,
    NewAccountSchema,
    NewGuestSchema,
    NewPasswordSchema,
    ResetRequestSchema,
    ResetSchema,
)
from app.http.schemas.common import EmptySchema
from app.http.schemas.matches import PlayerSchema
from app.presenters.return_links import return_link
from games.kit import Refusal
from referee.club.bot_accounts import BotAccounts
from referee.players.accounts import Accounts
from referee.players.directory import Player, Players
from referee.players.names import FORMER_PLAYER
from referee.players.tokens import Tokens

SHORTEST_GUEST_KEY = 16

routes = Blueprint("players", __name__, url_prefix=PREFIX, description="Guests and accounts")

accounts = provided(Accounts)
bot_accounts = provided(BotAccounts)
players = provided(Players)
tokens = provided(Tokens)


@routes.endpoint_for("POST", "/players", PlayerSchema, body=NewAccountSchema, status=201, errors=(403, 409))
def register(body: dict[str, Any]) -> Response:
    """Make an account and get its token"""
    return with_new_token("API", lambda command: accounts.register(client_address(), **body, command=command))


@routes.endpoint_for("POST", "/guests", PlayerSchema, body=NewGuestSchema, status=201, errors=(403,))
def admit(body: dict[str, Any]) -> Response:
    """Become a guest and get a token

    Whoever repeats this request gets the token too, so an `Idempotency-Key` must be random, and 16 characters or more.
    """
    if 0 < len(request.headers.get("Idempotency-Key", "")) < SHORTEST_GUEST_KEY:
        raise Refusal(f"Here an Idempotency-Key guards the token, so it needs {SHORTEST_GUEST_KEY} random characters.")
    return with_new_token("API", lambda command: accounts.admit_guest(client_address(), **body, command=command))


@routes.endpoint_for("GET", "/me", MeSchema, errors=(401,))
def show() -> Response:
    """See who you are"""
    return _me_reply(me())


@routes.endpoint_for("PATCH", "/me", MeSchema, body=ChangesSchema, errors=(401, 403, 409))
def change(body: dict[str, Any]) -> Response:
    """Change your time zone or, as a guest, your name; or declare your account a bot"""
    if "bot" in body:
        bot_accounts.declare(me(), body.pop("bot"))
    players.change(me(), **body)
    return _me_reply(me())


@routes.endpoint_for("DELETE", "/me", EmptySchema, body=DeletionSchema, errors=(401, 403))
def delete(body: dict[str, Any]) -> Response:
    """Erase your name, addresses, tokens, messages and notes. Your matches' logs stay as they are"""
    accounts.delete(client_address(), me(), body["password"])
    return reply({})


@routes.endpoint_for("POST", "/me/account", MeSchema, body=EnrolmentSchema, errors=(401, 403, 409))
def enrol(body: dict[str, Any]) -> Response:
    """As a guest, become an account and keep your matches"""
    guest = me()
    once(guest.id, lambda _: accounts.register_guest(client_address(), guest, **body, keep=credential_id()))
    return _me_reply(me())


@routes.endpoint_for("DELETE", "/me/return-link", MeSchema, errors=(401, 403, 409))
def replace_return_link() -> Response:
    """As a guest, get a new return link, and sign out every other device"""
    accounts.replace_return_code(me(), keep=credential_id())
    return _me_reply(me())


@routes.endpoint_for("PUT", "/me/password", EmptySchema, body=NewPasswordSchema, errors=(401, 403))
def change_password(body: dict[str, Any]) -> Response:
    """Change your password, and sign out every other browser"""
    accounts.change_password(client_address(), me().id, body["old_password"], body["password"], credential_id())
    return reply({})


@routes.endpoint_for("POST", "/password-resets", EmptySchema, body=ResetRequestSchema, status=202, errors=(404, 409))
def ask_for_reset(body: dict[str, Any]) -> Response:
    """Have a reset link sent to an account's confirmed address, if it has one"""
    once(f"address:{client_address()}", lambda _: accounts.ask_for_reset(client_address(), body["name"]))
    return reply({}, 202)


@routes.endpoint_for("PUT", "/password", EmptySchema, body=ResetSchema, errors=(403,))
def reset_password(body: dict[str, Any]) -> Response:
    """Set a password with the code of a reset link, and revoke every token"""
    accounts.reset_password(body["code"], body["password"])
    return reply({})


def with_new_token(label: str, identify: Callable[[str], str]) -> Response:
    """Answers with the player whom `identify` finds or makes, given the command's id, and with a token of theirs."""

    def act(command: str) -> str:
        player = identify(command)
        tokens.issue(player, "api", label, command)
        return player

    command, player = once(f"address:{client_address()}", act)
    found = players.one(player)
    name = found.name if found else FORMER_PLAYER
    return reply({"id": player, "name": name, "token": tokens.secret_of(command)}, 201)


def _me_reply(player: Player) -> Response:
    return reply(asdict(player) | {"return_link": return_link(player.id)})
