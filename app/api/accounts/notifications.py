"""What you have been told."""

from typing import Any

from flask import Response

from app.api.blueprint import PREFIX, Blueprint, reply
from app.http.context import me, provided, signed_in
from app.http.schemas import accounts as schemas
from app.http.schemas.common import PageQuery
from app.presenters.notifications import worded
from app.presenters.paging import next_address
from referee.notices.notifications import Notifications
from referee.support.wall_clock import now

routes = Blueprint("notifications", __name__, url_prefix=f"{PREFIX}/me", description="What you have been told")

notifications = provided(Notifications)


@routes.endpoint_for("GET", "/notifications", schemas.Notifications, query=PageQuery, errors=(401,))
def listed(query: dict[str, int]) -> Response:
    """List what you have been told, newest first, whether or not you have a channel"""
    player = me()
    page = worded(player, query["start"], query["limit"])
    state = {"unread": notifications.count_unread(player.id), "kinds": notifications.kinds(player.id)}
    return reply({"items": page.items, "next": next_address(page)} | state)


@routes.endpoint_for("PUT", "/notifications/read", schemas.Unread, body=schemas.ReadUntilSchema, errors=(401,))
def mark_read(body: dict[str, Any]) -> Response:
    """Mark your notifications as read"""
    player = signed_in()
    notifications.mark_read(player, body.get("until") or now())
    return reply({"unread": notifications.count_unread(player)})


@routes.endpoint_for(
    "PATCH", "/notifications", schemas.ListedKindsSchema, body=schemas.ListedKindsSchema, errors=(401,)
)
def choose_kinds(body: dict[str, Any]) -> Response:
    """Choose which kinds are listed"""
    player = signed_in()
    notifications.choose_kinds(player, body["kinds"])
    return reply({"kinds": notifications.kinds(player)})
