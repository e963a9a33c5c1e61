"""The lessons and puzzles that can be used. A plug-in's faulty ones are left out, so that its matches go on."""

import logging
from collections.abc import Sequence
from functools import cache
from typing import Any

from games.kit import Game
from games.kit.catalogue import is_plug_in
from games.kit.teaching.chapters import Chapter, read_chapters
from games.kit.teaching.checks import check_lesson
from games.kit.teaching.puzzles import Puzzle, read_puzzles

logger = logging.getLogger(__name__)


@cache
def chapters_of(game: Game[Any]) -> Sequence[Chapter]:
    try:
        if is_plug_in(game):  # our own are checked before a release
            check_lesson(game)
        return read_chapters(game)
    except Exception:
        logger.exception("The lesson of the game %s is faulty, and is not offered.", game.id)
        return ()


@cache
def puzzles_of(game: Game[Any]) -> Sequence[Puzzle]:
    try:
        return read_puzzles(game)
    except Exception:
        logger.exception("The puzzles of the game %s cannot be read, and are not offered.", game.id)
        return ()
