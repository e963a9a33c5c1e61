"""The picture that stands for a game on the home page, its rules page and a match that has not started."""

import logging
from functools import cache
from typing import Any

from flask import get_template_attribute
from markupsafe import Markup

from app.pages.table.parts import Parts, frame_of
from app.pages.table.updates import Update
from games.kit import Game, Position, Scene, clone
from games.kit.catalogue import is_plug_in
from games.kit.offline.playout import play_out
from games.kit.teaching.lessons import exercise_at
from games.kit.teaching.positions import seats_at
from projections.views.moments import highlights
from referee.learning.material import chapters_of
from referee.learning.practice import Practice

COVER_TURNS = 60
MOMENTS_OF_A_STEP = 8

logger = logging.getLogger(__name__)


@cache
def cover(game: Game[Any]) -> object:
    """A board from a bot match, late in play."""
    seats = min(max(3, game.seat_counts[0]), game.seat_counts[-1])
    bot = "random" if is_plug_in(game) else game.gentle_bot  # a faulty bot must not end the web process
    latest = start = game.open(seats, {})
    for number, turn in enumerate(play_out(game, start, [bot] * seats, "cover")):
        if number > COVER_TURNS or turn.position.result:
            break
        latest = Position(clone(turn.position.state), turn.position.agenda)
    return game.board(Scene(game.view(latest.state, ()), latest.agenda))


def cover_picture(game: Game[Any]) -> Markup:
    """The cover, drawn. It is blank if the game fails at that, since the page is every other game's too."""
    try:
        return Markup(get_template_attribute(f"{game.id}/board.html", "picture")(cover(game)))
    except Exception:
        logger.exception("The game %s cannot draw its cover.", game.id)
        return Markup()


@cache
def cover_motion(game: Game[Any]) -> Update:
    """The moments that the home page plays: those of the right answers in the lesson's first chapter."""
    update = Update(Parts())
    for chapter in chapters_of(game)[:1]:
        seats = seats_at(game, chapter)
        for number, step in enumerate(chapter.steps):
            played = exercise_at(game, chapter, number, {}).answer(step.move).variation if step.move else None
            if played and (replay := Practice.after(played, chapter.seat).replay()):
                update.after_gaps[len(update.moments)] = frame_of(game, replay.start, seats)
                moments = highlights(replay.moments, MOMENTS_OF_A_STEP)
                update.moments += [(each, frame_of(game, each.scene, seats)) for each in moments]
    return update
