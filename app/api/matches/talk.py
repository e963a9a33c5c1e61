"""A match's chat and nudges, and your private notes on it."""

from collections.abc import Generator
from typing import Any

from flask import Response

from app.api.blueprint import PREFIX, Blueprint, reply
from app.api.chat import chat_page
from app.api.idempotency import command_of, once
from app.http import streams
from app.http.context import provided, signed_in
from app.http.schemas.common import EmptySchema
from app.http.schemas.talk import (
    AfterQuery,
    MessageSchema,
    MessagesQuery,
    MessagesSchema,
    MuteSchema,
    NewMessageSchema,
    NotesSchema,
    NudgedSchema,
    ReadSchema,
)
from events.wakeups import Woken
from referee.club.nudges import Nudges
from referee.talk.chat import Chat
from referee.talk.notes import Notes
from referee.talk.participants import talk_stream

ERRORS = (401, 403, 404)

routes = Blueprint("talk", __name__, url_prefix=f"{PREFIX}/matches", description="Chat, nudges and private notes")

chat = provided(Chat)
nudges = provided(Nudges)
private_notes = provided(Notes)


@routes.endpoint_for("GET", "/<match_id>/messages", MessagesSchema, query=MessagesQuery, errors=ERRORS)
def messages(query: dict[str, int], match_id: str) -> Response:
    """Read the chat, oldest first"""
    return reply(chat_page(chat.read(signed_in(), match_id, **query), query["limit"]))


@routes.endpoint_for("POST", "/<match_id>/messages", MessageSchema, body=NewMessageSchema, status=201, errors=ERRORS)
def say(body: dict[str, Any], match_id: str) -> Response:
    """Say something to the table"""
    player = signed_in()
    return reply(chat.say(player, match_id, body["text"], command_of(player)), 201)


@routes.endpoint_for("PUT", "/<match_id>/messages/read", ReadSchema, body=ReadSchema, errors=ERRORS)
def mark_read(body: dict[str, Any], match_id: str) -> Response:
    """Say how far you have read. A mention that you have read sends no notice"""
    return reply({"read": chat.mark_read(signed_in(), match_id, body["read"])})


@routes.endpoint_for("PUT", "/<match_id>/mute", MuteSchema, body=MuteSchema, errors=ERRORS)
def mute(body: dict[str, Any], match_id: str) -> Response:
    """Hide the others' messages and mentions, or show them again"""
    chat.mute(signed_in(), match_id, body["muted"])
    return reply(body)


@routes.endpoint_for("POST", "/<match_id>/nudges", NudgedSchema, body=EmptySchema, status=201, errors=(*ERRORS, 409))
def nudge(_: dict[str, Any], match_id: str) -> Response:
    """Nudge whoever the match is waiting for. Each player and official can, once a day"""
    player = signed_in()
    nudged = once(player, lambda _: " ".join(nudges.nudge(player, match_id)))[1]
    return reply({"players": nudged.split()}, 201)


@routes.endpoint_for("GET", "/<match_id>/notes", NotesSchema, errors=ERRORS)
def notes(match_id: str) -> Response:
    """Read your private notes"""
    return reply({"text": private_notes.read(signed_in(), match_id)})


@routes.endpoint_for("PUT", "/<match_id>/notes", NotesSchema, body=NotesSchema, errors=ERRORS)
def write_notes(body: dict[str, Any], match_id: str) -> Response:
    """Replace your private notes"""
    private_notes.write(signed_in(), match_id, body["text"])
    return reply(body)


@routes.endpoint_for(
    "GET",
    "/<match_id>/talk",
    {"type": "string"},
    query=AfterQuery,
    errors=ERRORS,
    content_type="text/event-stream",
)
def live(query: dict[str, int], match_id: str) -> Response:
    """Follow the chat and your notes as Server-Sent Events

    Each message comes with its id, starting after `Last-Event-ID` or else after `after`. A `notes` event brings
    your notes, at the start and whenever they change. After an `erased` event, read the chat again.
    """
    player, chat_news, read_notes = signed_in(), chat.news, private_notes.read
    # Asking now refuses a stranger while a status can still be sent.
    sent: dict[str, object] = {"erased": {"count": chat_news(player, match_id, 0, limit=0).erasures}}
    after = streams.resume_point(query["after"])

    def news(_: Woken) -> Generator[bytes, None, bool]:
        nonlocal after
        said, erasures = chat_news(player, match_id, after)
        for message in said:
            after = message.id
            yield streams.message(after, message)
        for name, data in {"erased": {"count": erasures}, "notes": {"text": read_notes(player, match_id)}}.items():
            if sent.get(name) != data:
                sent[name] = data
                yield streams.named_event(name, data)
        return True

    return streams.follow([talk_stream(match_id)], player, news)
