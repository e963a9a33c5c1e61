"""A tournament's announcements and chat."""

from typing import Any

from flask import Response

from app.api.blueprint import PREFIX, Blueprint, items_reply, next_page, reply
from app.api.chat import chat_page
from app.api.idempotency import command_of
from app.api.tournaments.running import ONE
from app.http.context import provided, signed_in
from app.http.schemas import tournaments as schemas
from app.http.schemas.common import EmptySchema, PageQuery
from app.http.schemas.talk import MessageSchema, MessagesQuery, MessagesSchema, MuteSchema, NewMessageSchema, ReadSchema
from app.http.schemas.tournament_requests import NewAnnouncementSchema
from referee.talk.chat import NamedMessage
from referee.tournaments.talk import TournamentTalk

ERRORS = (401, 403, 404)

routes = Blueprint("event_talk", __name__, url_prefix=PREFIX, description="Announcements, and a tournament's chat")

talk = provided(TournamentTalk)


@routes.endpoint_for("GET", f"{ONE}/announcements", schemas.Announcements, query=PageQuery, errors=(404,))
def announcements(query: dict[str, int], tournament_id: str) -> Response:
    """Read the announcements, newest first"""
    end = query["start"] + query["limit"]
    found = talk.announcements(tournament_id, end + 1)
    onward = next_page(end if len(found) > end else None, query["limit"])
    return items_reply([*map(_announcement, found[query["start"] : end])], onward)


@routes.endpoint_for(
    "POST", f"{ONE}/announcements", schemas.Announcement, body=NewAnnouncementSchema, status=201, errors=ERRORS
)
def announce(body: dict[str, Any], tournament_id: str) -> Response:
    """For officials: tell all the entrants something"""
    player = signed_in()
    return reply(_announcement(talk.announce(player, tournament_id, body["text"], command_of(player))), 201)


@routes.endpoint_for("DELETE", f"{ONE}/announcements/<int:number>", EmptySchema, errors=ERRORS)
def take_down(tournament_id: str, number: int) -> Response:
    """For officials: take an announcement down"""
    talk.take_down(signed_in(), tournament_id, number)
    return reply({})


@routes.endpoint_for("GET", f"{ONE}/messages", MessagesSchema, query=MessagesQuery, errors=ERRORS)
def messages(query: dict[str, int], tournament_id: str) -> Response:
    """Read the chat of a tournament that you have a part in, oldest first"""
    return reply(chat_page(talk.read(signed_in(), tournament_id, **query), query["limit"]))


@routes.endpoint_for("POST", f"{ONE}/messages", MessageSchema, body=NewMessageSchema, status=201, errors=ERRORS)
def say(body: dict[str, Any], tournament_id: str) -> Response:
    """Say something to the entrants and officials"""
    player = signed_in()
    return reply(talk.say(player, tournament_id, body["text"], command_of(player)), 201)


@routes.endpoint_for("PUT", f"{ONE}/messages/read", ReadSchema, body=ReadSchema, errors=ERRORS)
def mark_read(body: dict[str, Any], tournament_id: str) -> Response:
    """Say how far you have read the tournament's chat"""
    return reply({"read": talk.mark_read(signed_in(), tournament_id, body["read"])})


@routes.endpoint_for("PUT", f"{ONE}/mute", MuteSchema, body=MuteSchema, errors=ERRORS)
def mute(body: dict[str, Any], tournament_id: str) -> Response:
    """Hide the tournament's chat, or show it again. Announcements still come"""
    talk.mute(signed_in(), tournament_id, body["muted"])
    return reply(body)


def _announcement(said: NamedMessage) -> dict[str, Any]:
    return {name: getattr(said, name) for name in ("id", "time", "player", "name", "text")}
