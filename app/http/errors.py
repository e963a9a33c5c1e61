"""Every error's one shape: an RFC 9457 problem document for programs, and a page for people."""

import logging
from http import HTTPStatus
from typing import Any

from flask import Flask, Response, g, make_response, redirect, render_template, request, url_for
from flask_wtf.csrf import CSRFError
from msgspec import json
from redis.exceptions import OutOfMemoryError, ResponseError
from werkzeug.exceptions import HTTPException, MethodNotAllowed, RequestEntityTooLarge

from app.http.context import holder, part
from app.http.requests import this_request
from app.operations.health import Monitor
from app.operations.metrics import about_request
from events.cold.errors import ColdDamaged, ColdFault
from events.event import NewerFormat
from events.replication import Unconfirmed
from events.store import STORE_FAULTS, cause_of
from games.kit import Refusal
from projections.errors import NotFound
from referee.support.errors import Busy, Forbidden, NotNow, Stale, Suspended
from referee.support.limits import TooOften
from referee.usage.budgets import OverBudget
from referee.usage.capacity import FULL, NoRoom

STATUSES: dict[type[Exception], int] = {
    Forbidden: 403,
    NotFound: 404,
    NotNow: 409,
    Refusal: 422,
    TooOften: 429,
    Busy: 503,
    NewerFormat: 503,
}
HEADINGS = {
    ColdDamaged: "In need of repair",
    Suspended: "Suspended",
    OverBudget: "Enough for today",
    NoRoom: "No room just now",
    TooOften: "Not so fast",
}
LINKED_IN_NOTICES = ("match.page", "review.page", "hearing.case")
STORE_AWAY = "The store is not answering. Nothing is lost; try again in a moment."
COLD_AWAY = (
    "This is in the server’s long-term storage, which is not answering. Nothing is lost, and matches under way go on. "
    "Try again in a moment."
)
COLD_DAMAGED = (
    "The record of this exists, but its copy in the server’s long-term storage is {}. "
    "The operator can put it back from a backup."
)
STORE_TROUBLES = {
    OutOfMemoryError: FULL,
    Unconfirmed: "The store could not make a second copy of that, so it may not last. Send it again in a moment.",
    ResponseError: "The store cannot record anything just now. Nothing is lost; try again in a moment.",
}

logger = logging.getLogger(__name__)


def register(app: Flask) -> None:
    app.register_error_handler(Exception, answer)
    app.register_error_handler(HTTPException, answer)


def answer(error: Exception) -> Response:
    """Turns any error into its response."""
    status, detail = _explain(error, request.max_content_length or 0)
    problem: dict[str, Any] = {
        "type": "about:blank",
        "title": HTTPStatus(status).phrase,
        "status": status,
        "detail": detail,
    }
    if isinstance(error, Stale):
        problem["prompts"], g.prompts_at = error.prompts, error.seq
    # It says the same of what is private and of what does not exist. `have` marks a page's own request for an update.
    may_be_private = status == 404 and request.endpoint in LINKED_IN_NOTICES and "have" not in request.args
    if may_be_private and "match_id" in (request.view_args or {}) and not holder():
        return make_response(redirect(url_for("signing.sign_in_page", next=request.full_path.rstrip("?"), private=1)))
    if request.path.startswith(("/api/", "/healthz", "/readyz", "/metrics")):
        response = Response(json.encode(problem), status, mimetype="application/problem+json")
    else:
        heading = next((words for kind, words in HEADINGS.items() if isinstance(error, kind)), None)
        offers = {"may_be_private": may_be_private, "sign_up_helps": isinstance(error, OverBudget) and error.is_guests}
        offers["is_suspended"] = isinstance(error, Suspended)
        response = make_response(render_template("error.html", problem=problem, heading=heading, **offers), status)
    if isinstance(error, MethodNotAllowed):
        response.allow.update(error.valid_methods or ())
    if isinstance(error, TooOften):
        response.headers["Retry-After"] = str(error.seconds)
    response.headers.update({401: {"WWW-Authenticate": "Bearer"}, 503: {"Retry-After": "2"}}.get(status, {}))
    if isinstance(error, NoRoom):
        response.headers["Retry-After"] = "600"  # it takes a person to make room
    return response


def _explain(error: Exception, largest_body: int) -> tuple[int, str]:
    for kind, status in STATUSES.items():
        if isinstance(error, kind):
            return status, str(error)
    if isinstance(error, CSRFError):
        return 403, "This page has expired, or cookies are blocked. Reload it and try again."
    if isinstance(error, RequestEntityTooLarge):
        return 413, f"The request is larger than the limit of {largest_body // 1024} KB."
    if isinstance(error, HTTPException):
        return error.code or 500, error.description or error.name
    if isinstance(error, ColdFault):
        logger.error("Cold storage failed a request. %s", error, extra=about_request())
        part(Monitor).note_cold_fault(error)
        return (500, COLD_DAMAGED.format(error.how)) if isinstance(error, ColdDamaged) else (503, COLD_AWAY)
    if isinstance(error, STORE_FAULTS):
        this_request().store_fault = error
        logger.warning("The store failed a request: %s", cause_of(error), extra=about_request())
        return 503, next((words for kind, words in STORE_TROUBLES.items() if isinstance(error, kind)), STORE_AWAY)
    logger.error("A request failed.", exc_info=error, extra=about_request())
    return 500, "Something went wrong in the service. The operator's log has the details."
