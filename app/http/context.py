"""What a route needs from its surroundings: parts of the service, the caller, and a way to hand on work."""

from functools import partial
from ipaddress import ip_network
from typing import TypeVar, cast

from flask import current_app, g, request, session
from werkzeug.exceptions import Unauthorized
from werkzeug.local import LocalProxy

from events.store import STORE_FAULTS
from projections.match.state import Match
from projections.tournaments.state import Tournament
from referee.decide.work import Work
from referee.matches.writer import Done
from referee.players.directory import Player, Players
from referee.players.operators import Operators
from referee.players.tokens import Tokens, id_of
from workers.queues import Queues

NEEDS_TOKEN = "This needs a token: send the header `Authorization: Bearer TOKEN`."


T = TypeVar("T")


def part(kind: type[T]) -> T:
    """The service's one part of that class. Only those that `factory.provide` lists can be had."""
    found: T = current_app.extensions["parts"][kind]
    return found


def provided(kind: type[T]) -> T:
    """A proxy for `part(kind)`, so that a module can name what it uses at its top, before there is a request."""
    return cast(T, LocalProxy(partial(part, kind)))


def credential() -> str | None:
    """The bearer token or, from the pages, the token in the session cookie."""
    if is_embedded():
        return None
    bearer = _bearer()
    return session.get("token") if bearer is None else bearer


def is_embedded() -> bool:
    """Whether the request is for a page that other sites may frame. Those are the same for everybody."""
    return request.blueprint == "embeds"


def credential_id() -> str:
    return id_of(credential() or "")


def holder() -> str | None:
    """Whose credential the request carries. To act for them, use `caller`."""
    secret = credential()
    known: dict[str, str | None] = g.setdefault("holders", {})
    if secret and secret not in known:
        if "store_fault" in g:  # a frozen store is waited for once in a request, and not again by its error page
            raise g.store_fault
        try:
            known[secret] = part(Tokens).holder(secret)
        except STORE_FAULTS as error:
            g.store_fault = error
            raise
    return known[secret] if secret else None


def known_holder() -> str | None:
    """The holder of the request's credential, if that has been looked up. It asks the store nothing."""
    return next(iter(g.get("holders", {}).values()), None)


def caller() -> str | None:
    """The player behind the request, if any."""
    if "store_fault" in g:  # the cookie could not be read
        raise g.store_fault
    player = holder()
    if _bearer() is not None and not is_embedded():
        return player or _refuse("That token is not known here.")
    if player:
        check_csrf()
    return player


def signed_in() -> str:
    """The id of the player behind the request. Raises `Unauthorized` if there is none."""
    g.needs_sign_in = True
    return caller() or _refuse(NEEDS_TOKEN)


def me() -> Player:
    """Like `signed_in`, but returns the whole player."""
    player = part(Players).one(signed_in())
    if player is None:
        raise Unauthorized("This account has been deleted.")
    return player


def signed_in_operator() -> str:
    """The caller, who must be an operator."""
    return part(Operators).check(signed_in())


def client_address() -> str:
    """The caller's network address. One IPv6 customer has a whole /64."""
    address = request.remote_addr or ""
    try:
        return str(ip_network(f"{address}/64", strict=False)) if ":" in address and "." not in address else address
    except ValueError:
        return address


def check_csrf() -> None:
    current_app.extensions["csrf"].protect()


def follow_up(done: Done) -> Match:
    """Enqueues the work that a command has left."""
    if done.work:
        part(Queues).enqueue(done.work)
    return done.match


def follow_up_tournament(tournament: Tournament) -> Tournament:
    """Enqueues the runner, to do whatever follows from a command on a tournament."""
    part(Queues).enqueue(Work.of_tournament(tournament.id, tournament.seq))
    return tournament


def _bearer() -> str | None:
    """The bearer token, or None. An Authorization header of any other scheme belongs to a proxy in front."""
    scheme, _, token = request.environ.get("HTTP_AUTHORIZATION", "").partition(" ")
    return str(token).strip() if scheme.lower() == "bearer" else None


def _refuse(reason: str) -> str:
    raise Unauthorized(reason)
