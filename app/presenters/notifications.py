"""A player's notifications, in words."""

from typing import Any

from app.http.context import provided
from app.presenters.paging import sliced
from events.cold.errors import ColdFault
from referee.notices.notifications import Notifications
from referee.players.directory import Player
from referee.support.paging import Page
from workers.delivery.composer import NoticeComposer

composer = provided(NoticeComposer)
notifications = provided(Notifications)


def worded(reader: Player, start: int, count: int) -> Page[dict[str, Any]]:
    """One page of them, newest first, without any whose subject has been erased or is out of reach."""
    page, items = sliced(notifications.of(reader.id), start, count), []
    for each in page.items:
        try:
            text = composer.listed_text(each.notice, reader)
        except ColdFault:
            continue
        if text:
            fields = {
                name: getattr(text, name) for name in ("id", "kind", "title", "text", "url", "match", "tournament")
            }
            items.append(fields | {"time": each.time, "read": not each.is_unread})
    return Page(items, page.next)
