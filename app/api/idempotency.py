"""Honours the `Idempotency-Key` header, so that a repeated request is carried out once."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from flask import Response, abort, after_this_request, g, request
from msgspec import json

from app.http import context
from app.http.context import provided
from app.http.parsing import json_body
from app.http.requests import this_request
from events.store import STORE_FAULTS
from games.kit import Refusal
from referee.matches.queries.matches import MatchQueries
from referee.support.idempotency import Idempotency
from referee.support.ids import new_id

LONGEST_KEY = 255

idempotency = provided(Idempotency)
match_queries = provided(MatchQueries)


def once(caller: str, act: Callable[[str], str | None]) -> tuple[str, str]:
    """Carries out a POST that appends no event. Returns the command's id, and the id that `act` made with it."""
    keyed = command_of(caller)
    command = keyed or new_id(None, 32)
    outcome = idempotency.once(command, lambda: act(command)) if keyed else act(command)
    return command, outcome or ""


def asker() -> str | None:
    """The caller of a POST that needs nobody to be signed in."""
    if player := context.caller():
        command_of(player)
    return player


def command_of(caller: str, upload: bytes | None = None) -> str | None:
    """The id of the command that this request's Idempotency-Key names, or None if it has none.

    A repeat of a request that was refused ends here, with the same refusal.
    """
    asked = this_request()
    key = asked.environ.get("HTTP_IDEMPOTENCY_KEY")
    if not key:
        return None
    if len(key) > LONGEST_KEY:
        raise Refusal(f"An Idempotency-Key may have up to {LONGEST_KEY} characters.")
    body = upload or json.encode(json_body(), order="sorted")
    command, is_repeat = idempotency.identify(caller, key, asked.path.encode() + b" " + body)
    if problem := is_repeat and idempotency.refusal_of(command):
        abort(_refused_again(caller, json.decode(problem)))

    @after_this_request
    def keep_refusal(response: Response) -> Response:
        """Stores a refusal for any repeat, which could otherwise play a move that was refused as too early."""
        if 400 <= response.status_code < 500 and response.status_code != 429:
            with suppress(*STORE_FAULTS):
                idempotency.note_refusal(command, _shortened(response.get_data()))
        return response

    return command


def _shortened(problem: bytes) -> bytes:
    """Replaces a stale move's prompts, which can be many times the rest, by the event that they follow from."""
    if "prompts_at" not in g:
        return problem
    return json.encode(json.decode(problem) | {"prompts": g.prompts_at})


def _refused_again(caller: str, problem: dict[str, Any]) -> Response:
    if isinstance(seq := problem.get("prompts"), int) and request.view_args:
        problem["prompts"] = match_queries.prompts_at(caller, request.view_args["match_id"], seq)
    return Response(json.encode(problem), problem["status"], mimetype="application/problem+json")
