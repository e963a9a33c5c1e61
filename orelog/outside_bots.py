"""Loads a bot that is named as MODULE:FUNCTION."""

import inspect
import sys
import traceback
from importlib import import_module
from pathlib import Path
from random import Random
from typing import Any

from games.kit import Action, Agenda, Ask, Bot, Game, Refusal, Seat, clone, why_refused
from games.kit.game import PRESET, RECIPE
from orelog.match import as_action


class BadMove(Refusal):
    """An outside bot has failed, or returned something that the rules do not allow."""


def bot_called(game: Game[Any], name: str) -> Bot:
    """Returns one of the game's bots, recipes or presets, or an outside bot."""
    if ":" not in name and name not in game.bots:
        raise Refusal(
            f"{game.name} has no bot called {name!r}. It has: {', '.join(game.bots)}. "
            "Name your own as MODULE:FUNCTION, such as mybot:choose."
        )
    if ":" not in name or name.startswith((RECIPE, PRESET)):
        return game.bot_or_recipe(name)
    return guarded(game, name, load(name))


def load(name: str) -> Bot:
    """Imports the function. Its module may be in the current folder, or be given as a file's path."""
    module, _, function = name.rpartition(":")
    if not (module and function):
        raise Refusal(f"Name the bot as MODULE:FUNCTION, such as mybot:choose, not {name!r}.")
    folder = Path.cwd()
    if module.endswith(".py") or "/" in module:
        folder, module = Path(module).parent.resolve(), Path(module).stem
    if str(folder) not in sys.path:
        sys.path.insert(0, str(folder))
    try:
        imported = import_module(module)
    except Exception as error:
        if not (isinstance(error, ModuleNotFoundError) and f"{module}.".startswith(f"{error.name}.")):
            raise Refusal(f"{module} cannot be imported.\n{_trace(error)}") from None
        raise Refusal(f"There is no module {module!r}: it is not installed, and {folder} has no {module}.py.") from None
    if (own := folder / f"{module}.py").exists() and own != Path(imported.__file__ or ""):
        raise Refusal(f"Python or Orelog has a module called {module} too. Give {own.name} another name.")
    bot: Bot | None = getattr(imported, function, None)
    if not callable(bot):
        raise Refusal(f"{getattr(imported, '__file__', module)} has no function called {function!r}.")
    try:
        inspect.signature(bot).bind(*range(4))
    except TypeError:
        raise Refusal(f"{name} must take four arguments: view, agenda, seat, rng.") from None
    return bot


def guarded(game: Game[Any], name: str, bot: Bot) -> Bot:
    """Gives the bot a view that it may change, lets it answer with a dict, and raises `BadMove` if that is illegal."""

    def choose(view: Any, agenda: Agenda, seat: Seat, rng: Random) -> Action:
        ask = agenda[0]
        assert isinstance(ask, Ask)
        try:
            answer = bot(clone(view), agenda, seat, rng)
        except Exception as error:
            raise BadMove(f"{name} failed at {ask.wire_name()}.\n{_trace(error)}") from None
        try:
            action = as_action(game, answer)
        except Refusal as refusal:
            raise BadMove(f"{name} gave no action at {ask.wire_name()}. {refusal}") from None
        if reason := why_refused(ask, view, seat, action):
            raise BadMove(f"{name} played {action} at {ask.wire_name()}, which is illegal. {reason}")
        return action

    return choose


def _trace(error: Exception) -> str:
    """The traceback from the bot's own code on."""
    frames = traceback.extract_tb(error.__traceback__)[1:]
    own = [each for each in frames if "importlib" not in each.filename]
    return "".join([*traceback.format_list(own), *traceback.format_exception_only(error)]).rstrip()
