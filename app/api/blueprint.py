"""What every API route shares: strict parsing, documented errors and JSON answers."""

from collections.abc import Callable, Sequence
from functools import partial, wraps
from typing import Any, ParamSpec, TypeVar

import flask_smorest
from flask import Response, request, url_for
from marshmallow import Schema
from msgspec import json

from app.api.idempotency import LONGEST_KEY
from app.http.parsing import json_body, load, query_of
from app.http.schemas.matches import ProblemSchema

P = ParamSpec("P")
R = TypeVar("R")

PREFIX = "/api/v1"
ERRORS = {
    401: "The token is missing or unknown.",
    403: "The caller may not do this.",
    404: "There is no such match, event or other thing.",
    409: "The request does not fit the current state. For a stale prompt, `prompts` holds the current ones.",
    413: "The body is too large.",
    422: "The request is malformed, or the rules forbid it.",
    429: "Too many requests. `Retry-After` says how many seconds to wait.",
    503: "The store is not answering, or the server is busy. Send the request again, with the same Idempotency-Key.",
}
IDEMPOTENCY_KEY = {
    "name": "Idempotency-Key",
    "in": "header",
    "description": "A repeat within 24 hours gets the first answer and changes nothing.",
    "schema": {"type": "string", "maxLength": LONGEST_KEY},
}


def _loading(view: Callable[..., R], schema: Schema, from_body: bool) -> Callable[..., R]:
    """Wraps a view so that it receives the loaded body or query first."""

    def load_and_call(**path: Any) -> R:
        return view(load(schema, json_body()) if from_body else query_of(schema), **path)

    return load_and_call


class Blueprint(flask_smorest.Blueprint):  # type: ignore[misc]
    """A group of API routes, each declared with `endpoint_for`."""

    def endpoint_for(
        self,
        method: str,
        rule: str,
        answer: type[Schema] | dict[str, Any],
        *,
        body: type[Schema] | None = None,
        query: type[Schema] | None = None,
        upload: str | None = None,
        status: int = 200,
        also: int | None = None,
        errors: tuple[int, ...] = (),
        content_type: str = "application/json",
    ) -> Callable[[Callable[P, R]], Callable[P, R]]:
        """Routes, validates and documents. The view receives the loaded body or query first.

        `upload` is the type of a body that the view reads for itself. `also` is a second status of success.
        """

        def decorate(view: Callable[P, R]) -> Callable[P, R]:
            codes = {*errors, 429, 503}
            if 401 in errors:
                codes.add(403)  # the caller may be suspended
            if query or body or upload:
                codes.add(422)
            if body or upload:
                codes.add(413)
            wrapped = self.response(status, answer, content_type=content_type)(view)
            if also:
                wrapped = self.alt_response(also, schema=None if also == 204 else answer, success=True)(wrapped)
            if body:
                wrapped = self.arguments(body, location="json")(wrapped)
            parameters: list[dict[str, Any]] = [{"in": "query", "schema": query}] if query else []
            problem = {"application/problem+json": {"schema": ProblemSchema}}
            wrapped = self.doc(
                security=[{"token": []}, *([] if method != "GET" and 401 in errors else [{}])],
                parameters=[*parameters, IDEMPOTENCY_KEY] if method == "POST" else parameters,
                **({"requestBody": {"content": {upload: {"schema": {"type": "string"}}}}} if upload else {}),
                responses={code: {"description": ERRORS[code], "content": problem} for code in sorted(codes)},
            )(wrapped)
            # flask-smorest only documents: its wrappers would build the schema anew for each request.
            schema = body or query
            served = _loading(view, schema(), from_body=bool(body)) if schema else partial(view)
            self.route(rule, methods=[method])(wraps(wrapped)(served))
            return view

        return decorate


def reply(body: object, status: int = 200) -> Response:
    return Response(json.encode(body), status, mimetype="application/json")


def items_reply(items: Sequence[object], onward: str | None = None) -> Response:
    """One page of a list. `onward` is the address of the next page, if there is one."""
    return reply({"items": items, "next": onward})


def next_page(start: int | None, limit: int) -> str | None:
    """The address of the page of this same list that begins at `start`, or None if no page follows."""
    arguments: dict[str, Any] = {**(request.view_args or {}), "start": start, "limit": limit}
    return None if start is None else url_for(request.endpoint or "", _external=True, **arguments)
