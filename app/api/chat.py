"""One page of a chat, as the API gives it."""

from typing import Any

from flask import request, url_for

from referee.talk.chat import ChatPage


def chat_page(page: ChatPage, limit: int) -> dict[str, Any]:
    following = None
    if page.has_more:
        arguments: dict[str, Any] = {**(request.view_args or {}), "after": page.messages[-1].id, "limit": limit}
        following = url_for(request.endpoint or "", _external=True, **arguments)
    state = {"read": page.read_up_to, "handles": page.handles, "muted": page.is_muted}
    return {"items": page.messages, "next": following, **state}
