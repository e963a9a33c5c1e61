"""For bots and for those who want data: an account's one stream, and exports in bulk."""

from collections.abc import Generator
from typing import Any

from flask import Response, current_app, request

from app.api.blueprint import PREFIX, Blueprint
from app.api.matches import serializers
from app.http import downloads, streams
from app.http.context import client_address, known_holder, provided, signed_in
from app.http.schemas.programs import ExportsQuery, OwnStreamQuery
from events.wakeups import Woken
from games.kit import Refusal
from projections.lists.activity import wake_name
from referee.club.own_stream import Item, OwnStreams
from referee.matches.bulk_exports import BulkExports, Selection

TEXT = {"type": "string"}

routes = Blueprint("programs", __name__, url_prefix=PREFIX, description="For bots, and data in bulk")

bulk_exports = provided(BulkExports)
own_streams = provided(OwnStreams)


@routes.endpoint_for("GET", "/me/stream", TEXT, query=OwnStreamQuery, errors=(401,), content_type="text/event-stream")
def own_stream(query: dict[str, int]) -> Response:
    """Follow all your matches as Server-Sent Events

    Each message has a `type`: `challenge`, `declined`, `turn`, `consent`, `check_in` or `result`. The stream begins
    with all that waits for you or, given `Last-Event-ID` or `after`, with what has happened since that message.
    """
    player, context = signed_in(), current_app.app_context()
    feed = own_streams.open(player, streams.resume_point(query.get("after")))

    def news(_: Woken) -> Generator[bytes, None, bool]:
        for number, items in feed.updates():
            with context:
                messages = list(map(_message, items))
            for place, message in enumerate(messages, start=1):  # a client must not resume between them
                yield streams.message(number if place == len(messages) else None, message)
        return True

    return streams.follow([wake_name(player)], player, news, opening_id=feed.after)


@routes.endpoint_for("GET", "/exports", TEXT, query=ExportsQuery, errors=(404,), content_type="application/jsonl")
def exports(query: dict[str, Any]) -> Response:
    """Download finished public matches in bulk, oldest first

    The answer is their exports, one after another. Each ends with its seal.
    """
    if unknown := request.args.keys() - ExportsQuery().fields.keys():  # a misspelt filter would send everything
        raise Refusal(f"{min(unknown)[:40]}: There is no such filter.")
    found = bulk_exports.download(known_holder() or client_address(), Selection(**query))
    return downloads.send(found, "application/jsonl", "exports.jsonl")


def _message(item: Item) -> dict[str, Any]:
    message = {"type": item.kind, **item.details}
    if item.match is None:
        return message
    summary = serializers.summary(item.match)
    return message | {"by": item.match.origin.host, "seats": summary["seats"], "clock": summary["clock"]}
