"""The list of puzzles, and the table at which one is solved."""

from typing import Any

from flask import Blueprint, Response, abort, redirect, render_template, request, url_for
from marshmallow import fields
from werkzeug.wrappers import Response as Redirect

from app.http.context import caller, client_address, provided, signed_in
from app.http.parsing import json_in, load, query_of
from app.http.schemas.learning import AttemptSchema
from app.pages.learning.table import table_page
from app.pages.progress import advance, visitors_progress
from app.pages.table.updates import UpdateQuery
from games.kit import Game, Refusal, Scene
from games.kit.catalogue import installed
from games.kit.teaching.puzzles import GRADE_NAMES
from referee.learning.material import chapters_of, puzzles_of
from referee.learning.progress import Progress
from referee.learning.puzzles import Puzzles, SeenPuzzle, daily
from referee.learning.retries import Retries, Retry
from referee.support.errors import NotNow
from referee.support.limits import TooOften
from referee.support.wall_clock import now

routes = Blueprint("puzzle", __name__)

puzzles = provided(Puzzles)
retries = provided(Retries)


class PuzzleQuery(UpdateQuery):
    given = fields.String(load_default=None)
    """An attempt, as the API takes it."""


@routes.get("/puzzles")
def index() -> str:
    player, progress, todays = caller(), visitors_progress(), daily(now().date())
    seen = puzzles.see(None, *todays) if todays else None
    return render_template(
        "learning/puzzles.html",
        daily=seen,
        daily_board=seen and seen.puzzle.game.board(Scene(seen.puzzle.seen.state, seen.puzzle.seen.agenda)),
        games=[
            (game, found, _unsolved(game, progress)) for game in installed().values() if (found := puzzles_of(game))
        ],
        grades=GRADE_NAMES,
        progress=progress,
        retries=[each for each in _own_retries(player) if each.due],
    )


@routes.get("/puzzles/daily")
def todays() -> Redirect:
    source, number = daily(now().date()) or abort(404, "No game here has puzzles.")
    return redirect(url_for(".page", source=source, number=number))


@routes.route("/puzzles/<source>/<int:number>", methods=["GET", "POST"])
def page(source: str, number: int) -> str | Response:
    """Shows a puzzle. A POST brings an attempt or a draft."""
    query, player, refusal = query_of(PuzzleQuery()), caller(), None
    seen = puzzles.see(player, source, number)
    if request.method == "POST" and query["given"]:
        actions = load(AttemptSchema(), json_in(query["given"], "given"))["actions"]
        try:
            seen = puzzles.attempt(player, player or client_address(), seen, actions)
        except (Refusal, TooOften) as fault:
            refusal = str(fault)
    game, progress = seen.puzzle.game, advance(seen.marks)
    context: dict[str, Any] = {
        "seen": seen,
        "grade": GRADE_NAMES[seen.puzzle.grade],
        "is_daily": (source, number) == daily(now().date()),
        "following": _following(player, seen, progress),
        "has_lesson": bool(chapters_of(game)),
        "refusal": refusal,
    }
    return table_page("puzzle", seen.practice, game.seats_in(seen.puzzle.seen.state), query, **context)


@routes.post("/matches/<match_id>/retries")
def retry(match_id: str) -> Redirect:
    if not (found := retries.add(signed_in(), match_id)):
        raise NotNow("The review found no mistake of yours to retry.")
    return redirect(url_for(".page", source=match_id, number=found[0].seq), 303)


@routes.app_template_global()
def retries_due() -> int:
    return sum(each.is_due for each in _own_retries(caller()))


def _own_retries(player: str | None) -> list[Retry]:
    return [each for each in retries.of_player(player) if each.game in installed()] if player else []


def _unsolved(game: Game[Any], progress: Progress, after: int = 0) -> int | None:
    """The number of the game's next puzzle that the visitor has not solved."""
    numbers = [*range(after + 1, len(puzzles_of(game)) + 1), *range(1, after)]
    return next((each for each in numbers if not progress.has_solved(game, each)), None)


def _following(player: str | None, seen: SeenPuzzle, progress: Progress) -> str | None:
    """The address of the puzzle to go on to, if there is one."""
    if seen.retry is None:
        number = _unsolved(seen.puzzle.game, progress, seen.number)
        return url_for(".page", source=seen.source, number=number) if number else None
    due = [
        each for each in _own_retries(player) if each.is_due and (each.match, each.seq) != (seen.source, seen.number)
    ]
    due.sort(key=lambda each: each.match != seen.source)
    return url_for(".page", source=due[0].match, number=due[0].seq) if due else None
