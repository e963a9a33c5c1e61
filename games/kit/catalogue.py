"""The installed games, found through the `orelog.games` entry point."""

import logging
from functools import cache
from importlib.metadata import entry_points
from typing import Any, NamedTuple

from games.kit.definition import check_definition, check_seats
from games.kit.game import Game
from games.kit.rules.refusal import Mistake, Refusal

logger = logging.getLogger(__name__)


class UnknownGame(Refusal):
    """No installed game has that id."""


class Catalogue(NamedTuple):
    games: dict[str, Game[Any]]
    """By id: Orelog's own before plug-ins, and the shortest first."""
    left_out: dict[str, str]
    """Why each faulty game could not be loaded, by the name of its entry point."""


def load_catalogue() -> Catalogue:
    """Loads every game. A faulty one is left out, since it must not stop every other game's matches."""
    games: dict[str, Game[Any]] = {}
    left_out = {}
    for point in sorted(entry_points(group="orelog.games"), key=lambda point: _is_outside(point.module)):
        try:
            game = point.load()()
            check_definition(game)
            if game.id in games:
                raise ValueError(f"another game has the id {game.id!r}")
            _warn_of_seats(game)
            games[game.id] = game
        except (Exception, SystemExit) as error:
            trace = None if isinstance(error, Mistake) else error
            logger.error("The game %s cannot be loaded, and is left out: %s", point.name, error, exc_info=trace)
            left_out[point.name] = f"{type(error).__name__}: {error}"
    ordered = sorted(games.values(), key=lambda game: (is_plug_in(game), game.minutes, game.id))
    return Catalogue({game.id: game for game in ordered}, left_out)


_catalogue = cache(load_catalogue)


def installed() -> dict[str, Game[Any]]:
    """Returns the games by id: Orelog's own before plug-ins, and the shortest first."""
    return _catalogue().games


def left_out() -> dict[str, str]:
    """Returns why each faulty game could not be loaded, by the name of its entry point."""
    return _catalogue().left_out


def find(game_id: str) -> Game[Any]:
    if game_id not in (games := _catalogue().games):
        if game_id in left_out():
            raise UnknownGame(f"The game {game_id!r} cannot be loaded. `orelog check {game_id}` says why.")
        raise UnknownGame(f"No game called {game_id!r} is installed. There is: {', '.join(games)}.")
    return games[game_id]


def is_plug_in(game: Game[Any]) -> bool:
    return _is_outside(type(game).__module__)


def _is_outside(module: str) -> bool:
    return not module.startswith("games.")


def _warn_of_seats(game: Game[Any]) -> None:
    """Only warns, since release 1.0 loaded such a game, and its matches must still open."""
    try:
        check_seats(game)
    except Mistake as mistake:
        logger.warning("%s", mistake)
