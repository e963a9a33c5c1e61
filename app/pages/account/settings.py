"""A player's own settings: name, time zone, password, tokens and deletion."""

from flask import Blueprint, g, redirect, render_template, request, url_for
from werkzeug.wrappers import Response

from app.http.context import caller, client_address, credential_id, me, provided
from app.pages import visitors
from app.pages.forms import done, form_of, typed
from referee.club.bot_accounts import BotAccounts
from referee.players.accounts import Accounts
from referee.players.directory import Players, time_zones
from referee.players.tokens import Tokens

routes = Blueprint("settings", __name__, url_prefix="/settings")

accounts = provided(Accounts)
bot_accounts = provided(BotAccounts)
players = provided(Players)
tokens = provided(Tokens)


@routes.before_request
def ask_to_sign_in() -> Response | None:
    if caller():
        return None
    return redirect(
        url_for("signing.sign_in_page", next=request.full_path.rstrip("?") if request.method == "GET" else None), 303
    )


@routes.get("")
def page() -> str:
    player = me()
    return render_template(
        "account/settings.html",
        player=player,
        name=visitors.guest_name(),
        zones=sorted(time_zones()),
        tokens=tokens.of(player.id),
        current=credential_id(),
    )


@routes.post("/details")
@form_of(page)
def change() -> Response:
    players.change(me(), request.form.get("name"), typed("time_zone"))
    return done("Saved.", url_for(".page"))


@routes.post("/password")
@form_of(page)
def change_password() -> Response:
    accounts.change_password(client_address(), me().id, typed("old_password"), typed("password"), credential_id())
    return done("Your password is changed, and every other browser is signed out.", url_for(".page"))


@routes.post("/return-link")
@form_of(page)
def replace_return_link() -> Response:
    accounts.replace_return_code(me(), keep=credential_id())
    return done("The old link is dead, and every other device is signed out.", url_for(".page"))


@routes.post("/tokens")
@form_of(page)
def issue() -> str:
    """Issues an API token. It answers with the page itself: a redirect would have to keep the token somewhere."""
    g.new_token = tokens.issue(me().id, "api", typed("label"))
    return page()


@routes.post("/tokens/<token_id>/revocation")
def revoke(token_id: str) -> Response:
    accounts.revoke(me().id, token_id)
    return done("It no longer works.", url_for(".page", _anchor="tokens"))


@routes.post("/bot")
@form_of(page)
def declare_bot() -> Response:
    bot_accounts.declare(me())
    return done("This is now a bot account.", url_for(".page"))


@routes.post("/deletion")
@form_of(page)
def delete() -> Response:
    accounts.delete(client_address(), me(), typed("password"))
    visitors.sign_out()
    return done("Your name, addresses, messages and notes are erased.", "/")
