"""A game's lesson, a step at a time. The server keeps nothing of it but the visitor's progress."""

from dataclasses import replace
from typing import Any

from flask import Blueprint, Response, request
from marshmallow import fields

from app.http.parsing import json_in, load, query_of
from app.http.schemas.learning import AnswersSchema
from app.pages.forms import onward
from app.pages.learning.table import table_page
from app.pages.match.orders_panel import OrdersPanel
from app.pages.progress import advance, visitors_progress
from app.pages.table.updates import UpdateQuery
from games.kit import Refusal
from games.kit.teaching.lessons import Exercise
from games.kit.teaching.positions import seats_at
from referee.learning.lessons import SeenStep, chapter_of, lesson_of
from referee.learning.material import chapters_of
from referee.learning.progress import offer_mark

routes = Blueprint("lesson", __name__, url_prefix="/games/<game_id>/learn")


class LessonQuery(UpdateQuery):
    step = fields.Integer(load_default=None)
    given = fields.String(load_default="{}")
    """The learner's answers, as the API takes them."""


@routes.get("")
def start(game_id: str) -> str | Response:
    """Shows the lesson from where the visitor left it."""
    game, chapters = lesson_of(game_id)
    return page(game_id, (visitors_progress().next_chapter(game) or chapters[0]).id)


@routes.route("/<chapter_id>", methods=["GET", "POST"])
def page(game_id: str, chapter_id: str) -> str | Response:
    """Shows a step, with the outcome of any answer to it. A POST keeps the progress, and may bring a draft."""
    (game, chapter), query, progress = chapter_of(game_id, chapter_id), query_of(LessonQuery()), visitors_progress()
    answers, step, refusal = load(AnswersSchema(), json_in(query["given"], "given"))["answers"], query["step"], None
    if step is None:
        step = 1 if progress.is_done(game, chapter) else progress.steps_done(game, chapter) + 1
    try:
        seen = SeenStep.of(game, chapter, step, answers)
    except Refusal as fault:
        seen, refusal = SeenStep.of(game, chapter, step, answers[: step - 1]), str(fault)
    practice = seen.practice
    if seen.outcome and seen.is_done and not seen.say:
        seen = SeenStep.of(game, chapter, step + 1, answers[:step])
        practice = replace(seen.practice, variation=None if seen.exercise.was_reset else practice.variation)
    if request.method == "POST":
        progress = advance({**seen.marks, offer_mark(game): 1})
    chapters = chapters_of(game)
    context: dict[str, Any] = {
        "seen": seen,
        "chapters": chapters,
        "following": next(iter(chapters[chapters.index(chapter) + 1 :]), None),
        "progress": progress,
        "refusal": refusal,
        "orders": None if seen.outcome else _orders_panel(seen.exercise),
        "came_from": onward() if onward() != "/" else None,
    }
    return table_page("lesson", practice, seats_at(game, chapter), query, **context)


def _orders_panel(exercise: Exercise) -> OrdersPanel | None:
    if not exercise.step.takes_orders:
        return None
    seen, seat = exercise.seen, exercise.chapter.seat
    suggestions = list(exercise.game.suggestions(seen.state, seen.agenda, seat, ()))
    return OrdersPanel(seat, [], [], [], None, suggestions, untouched=True)
