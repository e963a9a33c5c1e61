"""Names the mistakes that show in a game's classes, before anything is played."""

from typing import Any

from games.kit.formats.schemas import schema_for
from games.kit.game import MOST_SEATS, Game
from games.kit.rules.refusal import Mistake

REQUIRED = ("id", "name", "minutes", "seat_counts", "state_type")


def check_definition(game: Game[Any]) -> None:
    """Builds all that the web process needs of a game to start, so that a fault shows here."""
    if missing := [name for name in REQUIRED if not hasattr(game, name)]:
        raise Mistake(f"its class does not set {', '.join(missing)}")
    if not isinstance(game.minutes, int | float):
        raise Mistake("its minutes must be a number")
    if isinstance(game.reveals, type):
        raise Mistake(f"its `reveals` must be a tuple: write ({game.reveals.__name__},), with the comma")
    for kind in (*game.codec.action_kinds, *game.codec.order_kinds, game.options_type):
        schema_for(kind)


def check_seats(game: Game[Any]) -> None:
    """Raises unless the pages can name and colour every seat."""
    most, name = max(game.seat_counts), type(game).__name__
    if most > MOST_SEATS:
        raise Mistake(
            f"{name}.seat_counts allows {most} seats, and the pages have colours for {MOST_SEATS}. "
            f"End its range at {MOST_SEATS + 1}."
        )
    if len(game.seat_names) < most:
        raise Mistake(f"{name}.seat_counts allows {most} seats, and seat_names has {len(game.seat_names)}.")
