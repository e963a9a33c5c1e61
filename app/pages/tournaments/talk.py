"""A tournament's announcements and chat."""

from contextlib import suppress

from flask import Blueprint, request

from app.http.context import provided
from app.pages.tournaments.layout import render, seen_by_caller
from events.store import STORE_FAULTS
from referee.talk.messages import KEPT_MESSAGES
from referee.tournaments.talk import TournamentTalk, may_chat

ANNOUNCEMENTS, MESSAGES = 3, 50
"""How many are shown, until the reader asks for all."""

routes = Blueprint("event_chat", __name__)

talk = provided(TournamentTalk)


@routes.get("/tournaments/<tournament_id>/talk")
def page(tournament_id: str) -> str:
    seen, shows_all, chat = seen_by_caller(tournament_id), "all" in request.args, None
    if seen.player and may_chat(seen.tournament, seen.player):
        chat = talk.read(seen.player, tournament_id, 0, KEPT_MESSAGES)
        if chat.messages and chat.messages[-1].id > chat.read_up_to:
            with suppress(*STORE_FAULTS):  # a full store can be read
                talk.mark_read(seen.player, tournament_id, chat.messages[-1].id)
    return render(
        "talk",
        seen,
        announcements=talk.announcements(tournament_id, KEPT_MESSAGES if shows_all else ANNOUNCEMENTS + 1),
        chat=chat,
        most=(KEPT_MESSAGES, KEPT_MESSAGES) if shows_all else (ANNOUNCEMENTS, MESSAGES),
    )
