"""The list of what the visitor has been told."""

from contextlib import suppress

from flask import Blueprint, render_template

from app.http.context import known_holder, me, provided
from app.http.parsing import query_of
from app.http.requests import this_request
from app.http.schemas.common import PageQuery
from app.pages.account.settings import ask_to_sign_in
from app.presenters.notifications import worded
from app.presenters.paging import next_address
from events.store import STORE_FAULTS
from referee.notices.notifications import Notifications
from referee.support.settings import Settings
from referee.support.wall_clock import now

PAGE = 30

routes = Blueprint("notifying", __name__)
routes.before_request(ask_to_sign_in)

notifications = provided(Notifications)
settings = provided(Settings)


@routes.get("/notifications")
def page() -> str:
    """Shows them, and marks them as read."""
    player, opened = me(), now()
    found = worded(player, query_of(PageQuery())["start"], PAGE)
    with suppress(*STORE_FAULTS):  # a full store can be read
        notifications.mark_read(player.id, opened)
    items = [each | {"url": each["url"].removeprefix(settings.public_url)} for each in found.items]
    return render_template(
        "account/notifications.html", player=player, items=items, more=next_address(found, external=False)
    )


@routes.app_template_global()
def unread_notifications() -> int:
    """For the masthead. Error pages ask too, so it must not fail."""
    with suppress(*STORE_FAULTS):
        if not this_request().store_fault and (player := known_holder()):
            return notifications.count_unread(player)
    return 0
