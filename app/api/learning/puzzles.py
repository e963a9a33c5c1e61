"""Puzzles: each game's, and those from a player's own mistakes."""

from typing import Any

from flask import Response

from app.api.blueprint import PREFIX, Blueprint, items_reply, reply
from app.api.idempotency import asker, command_of
from app.api.learning.practice import serialized
from app.http.context import caller, client_address, provided, signed_in
from app.http.schemas.common import EmptySchema, list_of
from app.http.schemas.learning import (
    AttemptSchema,
    ListedPuzzleSchema,
    PracticePreviewSchema,
    PuzzleHintSchema,
    PuzzleSchema,
    RetrySchema,
)
from app.http.schemas.matches import PreviewSchema
from games.kit.catalogue import installed
from games.kit.teaching.puzzles import GRADE_NAMES
from referee.learning.material import puzzles_of
from referee.learning.progress import Progress, ProgressStore
from referee.learning.puzzles import Puzzles, SeenPuzzle, daily
from referee.learning.retries import Retries, Retry
from referee.support.wall_clock import now

ERRORS = (401, 403, 404)
PUZZLE = "/puzzles/<source>/<int:number>"
RetriesSchema = list_of(RetrySchema, "Retries")

routes = Blueprint("puzzles", __name__, url_prefix=PREFIX, description="Puzzles, and retrying your mistakes")

progress_store = provided(ProgressStore)
puzzles = provided(Puzzles)
retries = provided(Retries)


@routes.endpoint_for("GET", "/puzzles", list_of(ListedPuzzleSchema, "Puzzles"), errors=(401,))
def shipped() -> Response:
    """List every game's puzzles"""
    player, todays = caller(), daily(now().date())
    progress = progress_store.read(player) if player else Progress()
    return items_reply(
        [
            {"game": game.id, "number": number, "grade": GRADE_NAMES[each.grade].lower()}
            | {"daily": (game.id, number) == todays, "solved": progress.has_solved(game, number)}
            for game in installed().values()
            for number, each in enumerate(puzzles_of(game), start=1)
        ]
    )


@routes.endpoint_for("GET", PUZZLE, PuzzleSchema, errors=ERRORS)
def show(source: str, number: int) -> Response:
    """See a puzzle

    Name a game and a number; or a match and an event, for one of your own retries.
    """
    return _puzzle(puzzles.see(caller(), source, number))


@routes.endpoint_for("POST", f"{PUZZLE}/attempts", PuzzleSchema, body=AttemptSchema, errors=ERRORS)
def attempt(body: dict[str, Any], source: str, number: int) -> Response:
    """Answer a puzzle

    Any move that is about as good as the best is right. It needs no token. With one, your progress is kept.
    """
    player = asker()
    seen = puzzles.attempt(player, player or client_address(), puzzles.see(player, source, number), body["actions"])
    if player:
        progress_store.advance(player, seen.marks)
    return _puzzle(seen)


@routes.endpoint_for("GET", f"{PUZZLE}/hint", PuzzleHintSchema, errors=ERRORS)
def hint(source: str, number: int) -> Response:
    """See what to look for in a puzzle"""
    player = caller()
    return reply({"hint": puzzles.hint(player or client_address(), puzzles.see(player, source, number))})


@routes.endpoint_for("POST", f"{PUZZLE}/previews", PreviewSchema, body=PracticePreviewSchema, errors=ERRORS)
def preview(body: dict[str, Any], source: str, number: int) -> Response:
    """See what a move in a puzzle would cost or risk"""
    return reply(puzzles.see(asker(), source, number).practice.preview(body["action"]))


@routes.endpoint_for("POST", "/matches/<match_id>/retries", RetriesSchema, body=EmptySchema, errors=(*ERRORS, 409))
def add_retries(_: dict[str, Any], match_id: str) -> Response:
    """Turn your mistakes in an analysed match into puzzles"""
    command_of(player := signed_in())
    return _retries(retries.add(player, match_id))


@routes.endpoint_for("GET", "/me/retries", RetriesSchema, errors=(401,))
def own_retries() -> Response:
    """List the mistakes that you have kept to retry, the soonest due first"""
    return _retries(retries.of_player(signed_in()))


def _retries(found: list[Retry]) -> Response:
    return items_reply([{"match": each.match, "seq": each.seq, "game": each.game, "due": each.due} for each in found])


def _puzzle(seen: SeenPuzzle) -> Response:
    is_right = seen.attempt.is_right if seen.attempt else None
    told = {"game": seen.puzzle.game.id, "reason": seen.reason, "solution": seen.puzzle.best if is_right else None}
    return reply(serialized(seen.practice, is_right) | told)
