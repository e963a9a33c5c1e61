"""What a route needs from its surroundings: parts of the service, the caller, and a way to hand on work."""

from ipaddress import ip_network
from typing import Any, TypeVar, cast

from flask import current_app, request, session
from werkzeug.exceptions import Unauthorized

from app.http.requests import Request, this_request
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
    found: T = current_app._get_current_object().extensions["parts"][kind]  # type: ignore[attr-defined]
    return found


class _Provided:
    def __init__(self, kind: type) -> None:
        self._kind = kind

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):  # tools that look through a module ask for these, outside any request
            raise AttributeError(name)
        return getattr(part(self._kind), name)


def provided(kind: type[T]) -> T:
    """A proxy for `part(kind)`, so that a module can name what it uses at its top, before there is a request."""
    return cast(T, _Provided(kind))


def credential() -> str | None:
    """The bearer token or, from the pages, the token in the session cookie."""
    return _credential(this_request())


def is_embedded() -> bool:
    return this_request().is_embedded


def credential_id() -> str:
    return id_of(credential() or "")


def holder() -> str | None:
    """Whose credential the request carries. To act for them, use `caller`."""
    return holder_of(this_request())


def holder_of(asked: Request) -> str | None:
    secret = _credential(asked)
    if secret and secret != asked.looked_up:
        if asked.store_fault:
            raise asked.store_fault
        try:
            asked.holder, asked.looked_up = part(Tokens).holder(secret), secret
        except STORE_FAULTS as error:
            asked.store_fault = error
            raise
    return asked.holder if secret else None


def known_holder() -> str | None:
    """The holder of the request's credential, if that has been looked up. It asks the store nothing."""
    return this_request().holder


def caller() -> str | None:
    """The player behind the request, if any."""
    return _caller_of(this_request())


def signed_in() -> str:
    """The id of the player behind the request. Raises `Unauthorized` if there is none."""
    asked = this_request()
    asked.needs_sign_in = True
    return _caller_of(asked) or _refuse(NEEDS_TOKEN)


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


def _credential(asked: Request) -> str | None:
    if asked.is_embedded:
        return None
    return session.get("token") if asked.bearer is None else asked.bearer


def _caller_of(asked: Request) -> str | None:
    if asked.store_fault:  # the cookie could not be read
        raise asked.store_fault
    player = holder_of(asked)
    if asked.bearer is not None and not asked.is_embedded:
        return player or _refuse("That token is not known here.")
    if player:
        check_csrf()
    return player


def _refuse(reason: str) -> str:
    raise Unauthorized(reason)
