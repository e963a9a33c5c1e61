"""A match as moments to play on a board, and how far you have watched."""

from typing import Any

from flask import Response, url_for

from app.api.blueprint import PREFIX, Blueprint, items_reply, reply
from app.http.context import caller, provided, signed_in
from app.http.schemas.common import list_of
from app.http.schemas.watching import BookmarkSchema, MomentSchema, MomentsQuery
from projections.views.moments import MOST_EVENTS
from referee.matches.bookmarks import Bookmarks
from referee.matches.queries.matches import MatchQueries
from referee.notices.notifications import Notifications

ERRORS = (401, 403, 404)

routes = Blueprint("watching", __name__, url_prefix=f"{PREFIX}/matches", description="Moments and bookmarks")

bookmarks = provided(Bookmarks)
match_queries = provided(MatchQueries)
notifications = provided(Notifications)


@routes.endpoint_for("GET", "/<match_id>/moments", list_of(MomentSchema, "Moments"), query=MomentsQuery, errors=ERRORS)
def moments(query: dict[str, Any], match_id: str) -> Response:
    """Read what happened after an event as moments, each with a caption and its cues"""
    seen, after = match_queries.see(caller(), match_id, query["eyes"]), max(1, query["after"])
    through = min(after + MOST_EVENTS, seen.latest.seq)
    found = seen.at(through).replay(after).moments
    onward: dict[str, Any] = {"after": through, "as": query["eyes"]}
    following = url_for(".moments", match_id=match_id, _external=True, **onward) if through < seen.latest.seq else None
    return items_reply([{"seq": each.seq, "caption": each.caption, "cues": each.cues} for each in found], following)


@routes.endpoint_for("GET", "/<match_id>/bookmark", BookmarkSchema, errors=ERRORS)
def bookmark(match_id: str) -> Response:
    """Read how far you have watched"""
    return reply({"seq": bookmarks.read(signed_in(), match_id)})


@routes.endpoint_for("PUT", "/<match_id>/bookmark", BookmarkSchema, body=BookmarkSchema, errors=ERRORS)
def advance_bookmark(body: dict[str, Any], match_id: str) -> Response:
    """Say how far you have watched. The match's page plays you the rest"""
    player = signed_in()
    seq = bookmarks.advance(player, match_id, body["seq"])
    notifications.mark_seen(player, match_id)
    return reply({"seq": seq})
