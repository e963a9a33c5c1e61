"""Lessons, and the coach at the table."""

from typing import Any

from flask import Response

from app.api.blueprint import PREFIX, Blueprint, items_reply, reply
from app.api.idempotency import asker, command_of
from app.api.learning.practice import serialized
from app.http.context import caller, follow_up, provided, signed_in
from app.http.schemas.common import list_of
from app.http.schemas.learning import AnswersSchema, ChapterSchema, StepPreviewSchema, StepSchema, WarningSchema
from app.http.schemas.match_requests import NewMoveSchema
from app.http.schemas.matches import PreviewSchema
from referee.learning.coach import Coaching
from referee.learning.lessons import SeenStep, chapter_of, lesson_of
from referee.learning.progress import Progress, ProgressStore

ERRORS = (401, 403, 404)
CHAPTERS = "/games/<game_id>/chapters"
STEP = f"{CHAPTERS}/<chapter_id>/steps/<int:step>"

routes = Blueprint("lessons", __name__, url_prefix=PREFIX, description="Lessons and the coach")

coaching = provided(Coaching)
progress_store = provided(ProgressStore)


@routes.endpoint_for("GET", CHAPTERS, list_of(ChapterSchema, "Chapters"), errors=ERRORS)
def chapters(game_id: str) -> Response:
    """List the chapters of a game's lesson"""
    (game, found), player = lesson_of(game_id), caller()
    progress = progress_store.read(player) if player else Progress()
    return items_reply(
        [
            {"id": each.id, "title": each.title, "minutes": each.minutes, "steps": len(each.steps)}
            | {"steps_done": progress.steps_done(game, each)}
            for each in found
        ]
    )


@routes.endpoint_for("POST", STEP, StepSchema, body=AnswersSchema, errors=ERRORS)
def play_step(body: dict[str, Any], game_id: str, chapter_id: str, step: int) -> Response:
    """See a step of a lesson, or answer it

    It needs no token. With one, your progress is kept.
    """
    player, seen = asker(), SeenStep.of(*chapter_of(game_id, chapter_id), step, body["answers"])
    if player:
        progress_store.advance(player, seen.marks)
    return reply(serialized(seen.practice, seen.outcome.is_right if seen.outcome else None) | {"say": seen.say})


@routes.endpoint_for("POST", f"{STEP}/previews", PreviewSchema, body=StepPreviewSchema, errors=ERRORS)
def preview(body: dict[str, Any], game_id: str, chapter_id: str, step: int) -> Response:
    """See what a move in a lesson would cost or risk"""
    asker()
    seen = SeenStep.of(*chapter_of(game_id, chapter_id), step, body["answers"][: max(0, step - 1)])
    return reply(seen.practice.preview(body["action"]))


@routes.endpoint_for("POST", "/matches/<match_id>/warnings", WarningSchema, body=NewMoveSchema, errors=(*ERRORS, 409))
def warn(body: dict[str, Any], match_id: str) -> Response:
    """Have the coach look at a move before you send it

    Only against bots. The move is not made. A warning counts as a hint.
    """
    player, actions = signed_in(), body.get("actions") or [body["action"]]
    if (found := coaching.check(player, match_id, body["prompt"], actions, command_of(player))) is None:
        return reply({"warning": None})
    follow_up(found[1])
    return reply({"warning": found[0]})
