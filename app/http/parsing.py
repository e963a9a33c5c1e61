"""Reads what a request brings, and refuses what is malformed in the service's own words."""

from collections.abc import Mapping
from typing import Any

from flask import request
from marshmallow import EXCLUDE, Schema, ValidationError
from msgspec import json

from app.http.requests import this_request
from events.nesting import DEEPEST_NESTING, is_too_deep
from games.kit import Refusal
from games.kit.formats.schemas import summarise


def load(schema: Schema, data: Mapping[str, Any], **options: Any) -> dict[str, Any]:
    """The data as the schema loads it. Raises `Refusal`, naming each field at fault."""
    try:
        loaded: dict[str, Any] = schema.load(data, **options)
    except ValidationError as error:
        raise Refusal(summarise(error.messages)) from None
    return loaded


def query_of(schema: Schema) -> dict[str, Any]:
    """The query string, without any parameter that the schema does not know."""
    return load(schema, request.args.to_dict(), unknown=EXCLUDE)


def json_body() -> dict[str, Any]:
    """The body as a JSON object, whatever its declared type. An empty body is an empty object."""
    return json_in(this_request().get_data().removeprefix(b"\xef\xbb\xbf") or b"{}", "The body")


def json_in(text: str | bytes, what: str) -> dict[str, Any]:
    """The JSON object in a body, a field or a parameter. `what` begins the message of a refusal."""
    data = text.encode() if isinstance(text, str) else text
    if is_too_deep(data):
        raise Refusal(f"{what} is nested too deeply: the limit is {DEEPEST_NESTING} levels.")
    try:
        found = json.decode(data)
    except ValueError as error:
        raise Refusal(f"{what} is not valid JSON: {error}.") from None
    if not isinstance(found, dict):
        raise Refusal(f"{what} must be a JSON object.")
    return found
