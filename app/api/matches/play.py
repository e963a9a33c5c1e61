"""Matches: opening, joining, playing, reading, branching and exporting."""

from collections.abc import Generator
from typing import Any

from flask import Response, url_for

from app.api.blueprint import PREFIX, Blueprint, items_reply, reply
from app.api.idempotency import command_of
from app.api.matches import serializers
from app.http import streams
from app.http.context import caller, follow_up, provided, signed_in
from app.http.schemas.common import list_of
from app.http.schemas.match_requests import (
    EventsQuery,
    FilteredQuery,
    JoinSchema,
    MatchQuery,
    NewBranchSchema,
    NewMatchSchema,
    NewMoveSchema,
    RematchSchema,
    StreamQuery,
)
from app.http.schemas.matches import EventSchema, MatchSchema, MoveSchema, PreviewSchema, SummariesSchema
from app.presenters.paging import filter_in, next_address, place_in
from events.wakeups import Woken
from referee.matches.exports import Exports
from referee.matches.play import Play
from referee.matches.queries.lists import MatchLists
from referee.matches.queries.matches import MatchQueries
from referee.matches.seating import NewBranch, NewMatch, Seating

READING = (401, 403, 404)
WRITING = (*READING, 409)
TEXT = {"type": "string"}

routes = Blueprint("matches", __name__, url_prefix=f"{PREFIX}/matches", description="Playing and reviewing")

exports = provided(Exports)
match_lists = provided(MatchLists)
match_queries = provided(MatchQueries)
play = provided(Play)
seating = provided(Seating)


@routes.endpoint_for("GET", "", SummariesSchema, query=FilteredQuery)
def public(query: dict[str, Any]) -> Response:
    """List the public matches, latest move first"""
    page = match_lists.public(place_in(query), query["limit"], filter_in(query))
    return serializers.list_reply(page.items, next_address(page))


@routes.endpoint_for("POST", "", MatchSchema, body=NewMatchSchema, status=201, errors=(401, 403))
def create(body: dict[str, Any]) -> Response:
    """Open a match"""
    player = signed_in()
    return serializers.match_reply(seating.open(player, NewMatch(**body), command_of(player)), player, 201)


@routes.endpoint_for("GET", "/<match_id>", MatchSchema, query=MatchQuery, errors=READING)
def show(query: dict[str, Any], match_id: str) -> Response:
    """See a match, now or after any event"""
    return reply(serializers.whole(match_queries.see(caller(), match_id, **query)))


@routes.endpoint_for("POST", "/<match_id>/join", MatchSchema, body=JoinSchema, errors=WRITING)
def join(body: dict[str, Any], match_id: str) -> Response:
    """Take a seat: one that is kept for you, the lowest open one, or one that a bot stands in for"""
    player = signed_in()
    done = seating.join(player, match_id, body.get("invite"), body.get("entropy"), command_of(player))
    return serializers.match_reply(done, player)


@routes.endpoint_for("POST", "/<match_id>/moves", MoveSchema, body=NewMoveSchema, status=201, errors=WRITING)
def move(body: dict[str, Any], match_id: str) -> Response:
    """Answer a prompt"""
    player = signed_in()
    accepted = play.move(player, match_id, body["prompt"], _actions(body), command_of(player))
    match = follow_up(accepted)
    return reply({"seq": match.seq, "receipt": accepted.receipt, "prompts": accepted.prompts}, 201)


@routes.endpoint_for("POST", "/<match_id>/previews", PreviewSchema, body=NewMoveSchema, errors=WRITING)
def preview(body: dict[str, Any], match_id: str) -> Response:
    """See what a move would cost or risk, without making it"""
    player = signed_in()
    command_of(player)
    return reply(play.preview(player, match_id, body["prompt"], _actions(body)))


@routes.endpoint_for(
    "GET",
    "/<match_id>/events",
    list_of(EventSchema, "Events"),
    query=EventsQuery,
    errors=READING,
)
def events(query: dict[str, Any], match_id: str) -> Response:
    """Read the log, as you may see it"""
    seen, last = match_queries.see(caller(), match_id, query["eyes"]), query["after"] + query["limit"]
    onward: dict[str, Any] = {"after": last, "limit": query["limit"], "as": query["eyes"]}
    following = url_for(".events", match_id=match_id, _external=True, **onward) if last < seen.latest.seq else None
    return items_reply([serializers.event(entry) for entry in seen.entries(query["after"], last)], following)


@routes.endpoint_for(
    "GET",
    "/<match_id>/stream",
    TEXT,
    query=StreamQuery,
    also=204,
    errors=READING,
    content_type="text/event-stream",
)
def live(query: dict[str, int], match_id: str) -> Response:
    """Follow a match as Server-Sent Events

    Each message is an event with your open `prompts`, and has its `seq` as id. The stream starts after
    `Last-Event-ID`, or else after `after`, and ends when the match does. With nothing left to send, it is a 204.
    """
    player = caller()
    feed = match_queries.feed(player, match_id)
    feed.after = streams.resume_point(query["after"])
    if feed.has_ended:
        return Response(status=204)  # which tells a browser not to reconnect

    def news(woken: Woken) -> Generator[bytes, None, bool]:
        for entry, prompts, recalls_restore in feed.updates(woken.get(match_id)):
            data = serializers.event(entry) | {"prompts": prompts}
            yield streams.named_event("restored", data) if recalls_restore else streams.message(entry.seq, data)
        return not feed.has_ended

    return streams.follow([match_id], player, news)


@routes.endpoint_for("POST", "/<match_id>/branches", MatchSchema, body=NewBranchSchema, status=201, errors=WRITING)
def branch(body: dict[str, Any], match_id: str) -> Response:
    """Play on from any event, in a new match"""
    player = signed_in()
    return serializers.match_reply(seating.branch(player, match_id, NewBranch(**body), command_of(player)), player, 201)


@routes.endpoint_for("POST", "/<match_id>/rematches", MatchSchema, body=RematchSchema, status=201, errors=READING)
def again(body: dict[str, Any], match_id: str) -> Response:
    """Offer or accept a rematch, with the seats rotated"""
    player = signed_in()
    return serializers.match_reply(
        seating.again(player, match_id, body.get("entropy"), command_of(player)), player, 201
    )


@routes.endpoint_for("GET", "/<match_id>/export", TEXT, errors=WRITING, content_type="application/jsonl")
def export(match_id: str) -> Response:
    """Download a finished match, for `orelog verify`"""
    match, lines = exports.download(caller(), match_id)
    response = Response(lines, mimetype="application/jsonl")
    response.headers.set("Content-Disposition", "attachment", filename=f"{match.origin.game}-{match.id}.jsonl")
    return response


def _actions(body: dict[str, Any]) -> list[object]:
    return body.get("actions") or [body["action"]]
