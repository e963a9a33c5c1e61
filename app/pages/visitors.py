"""Who is at the browser. A visitor can play without signing up."""

from contextlib import suppress

from flask import g, request, session

from app.http.context import caller, check_csrf, client_address, holder, provided
from app.http.requests import this_request
from events.store import STORE_FAULTS
from referee.players.accounts import Accounts
from referee.players.directory import Player, Players, time_zones
from referee.players.invitations import Invitations
from referee.players.names import GUEST
from referee.players.operators import Operators
from referee.players.tokens import Tokens, id_of
from referee.support.errors import Busy, Forbidden

# In this order, because each one's User-Agent also names those after it.
BROWSERS = {
    "Edg": "Edge",
    "Firefox": "Firefox",
    "FxiOS": "Firefox",
    "Chrom": "Chrome",
    "CriOS": "Chrome",
    "Safari": "Safari",
}
SYSTEMS = ("iPhone", "iPad", "Android", "Windows", "Mac", "Linux")

accounts = provided(Accounts)
invitations = provided(Invitations)
operators = provided(Operators)
players = provided(Players)
tokens = provided(Tokens)


def visitor() -> Player | None:
    """The player at this browser, or None. Error pages ask too, so it must not fail."""
    with suppress(*STORE_FAULTS, Forbidden, Busy):
        known: dict[str | None, Player | None] = g.setdefault("visitors", {})
        if (player := holder()) not in known and not this_request().store_fault:
            known[player] = players.one(player)
        return known.get(player)
    return None


def is_operator(player: Player) -> bool:
    with suppress(*STORE_FAULTS):
        return operators.includes(player.id)
    return False


def may_moderate(player: Player) -> bool:
    with suppress(*STORE_FAULTS):
        return operators.may_moderate(player.id)
    return False


def why_not_admitted() -> str | None:
    """Why a visitor who is not signed in cannot become a player, or None if they can."""
    return None if visitor() else invitations.why_not(session.get("invitation"))


def player_or_new_guest(is_vouched_for: bool = False) -> str:
    """The id of the visitor who sent this form. One who is not signed in becomes a guest, under the form's `name`."""
    check_csrf()
    name = request.form.get("name", "").strip()
    player = players.one(caller())
    if player is None:
        guest = accounts.admit_guest(
            client_address(), name, browser_zone(), session.get("invitation"), is_vouched_for=is_vouched_for
        )
        _remember(guest)
        return guest
    if name and player.guest:
        players.change(player, name=name)
    return player.id


def guest_name() -> str | None:
    """What to offer in a form's name field, or None if the visitor has an account."""
    player = players.one(caller())
    if player is None:
        return ""
    return ("" if player.name == GUEST else player.name) if player.guest else None


def browser_zone() -> str:
    zone = request.form.get("browser_zone")
    return zone if zone and zone in time_zones() else "UTC"


def sign_in(player: str) -> None:
    sign_out()
    _remember(player)


def sign_out() -> None:
    """Clears the session, and revokes its token so that a copy of the cookie is worthless."""
    secret = session.get("token")
    if secret and (player := tokens.owner(secret)):
        accounts.revoke(player, id_of(secret))
    session.clear()


def _remember(player: str) -> None:
    """Issues a token for this browser, and keeps it in the session cookie."""
    agent = request.user_agent.string
    browser = next((name for mark, name in BROWSERS.items() if mark in agent), "A browser")
    system = next((f" on {name}" for name in SYSTEMS if name in agent), "")
    session["token"] = tokens.issue(player, "browser", browser + system)
    session.permanent = True
