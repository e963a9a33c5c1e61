"""Describes a fault in a game to its author."""

import traceback
from pathlib import Path
from typing import Any

from games.kit import Game, Refusal


def described(game: Game[Any], error: Exception) -> str:
    """What went wrong, after the lines of the game's own files that led to it."""
    frames = traceback.extract_tb((error.__cause__ or error).__traceback__)
    own = [each for each in frames if game.folder in Path(each.filename).parents]
    is_worded = isinstance(error, AssertionError | Refusal) and str(error)
    said = is_worded or "".join(traceback.format_exception_only(error)).strip()
    return "".join([*traceback.format_list(own if own or is_worded else frames[-3:]), said])
