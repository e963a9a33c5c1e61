"""Prepares a lesson's positions, and fixes its dice."""

from functools import cache, reduce
from typing import Any

from msgspec import json

from games.kit.game import Game
from games.kit.review.variation import Variation
from games.kit.rules import engine
from games.kit.rules.action import Action
from games.kit.rules.chance import Chance
from games.kit.rules.engine import Position
from games.kit.rules.parts import Seat, Table
from games.kit.rules.state import clone
from games.kit.teaching.chapters import Chapter, Dice, read_preparations


class FixedChance(Chance):
    """Draws the given dice first, and then whatever follows from a seed."""

    def __init__(self, seed: str, dice: Dice) -> None:
        super().__init__(seed.encode())
        self._dice = {stream: iter(values) for stream, values in dice.items()}

    def below(self, stream: str, size: int) -> int:
        return self.between(stream, 0, size - 1)

    def between(self, stream: str, low: int, high: int) -> int:
        fixed = next(self._dice.get(stream, iter(())), None)
        return low + super().below(stream, high - low + 1) if fixed is None else max(low, min(high, fixed))


def move_in(game: Game[Any], written: dict[str, Any]) -> tuple[Seat, Action]:
    """Reads an action that has its seat among its fields."""
    return written["seat"], game.read_action({name: value for name, value in written.items() if name != "seat"})


def seats_at(game: Game[Any], chapter: Chapter) -> int:
    """Returns the number of seats in a chapter, which all its positions share."""
    return _seats_in(game, chapter.steps[0].position or "")


def _seats_in(game: Game[Any], name: str) -> int:
    wish = read_preparations(game)[name]
    return _seats_in(game, wish.base) if wish.base else wish.seats


@cache
def prepared(game: Game[Any], name: str) -> Position[Any]:
    """Returns the position of that name. Do not change it."""
    wish = read_preparations(game)[name]
    position = prepared(game, wish.base) if wish.base else game.open(wish.seats, wish.options, wish.components)
    chance = FixedChance(wish.seed, wish.dice)
    position = _settled(game, position, chance).position
    for change in wish.changes:
        if "seat" in change:
            (variation := _settled(game, position, chance)).play(*move_in(game, change))
            position = variation.position
            continue
        state = json.decode(json.encode(position.state))
        for path, value in change.get("set", {}).items():
            _set(state, path, value)
        agenda = game.codec.agenda.decode(json.encode(change.get("agenda", position.agenda)))
        position = _settled(game, Position(game.codec.state.decode(json.encode(state)), agenda), chance).position
    return position


def _settled(game: Game[Any], position: Position[Any], chance: Chance) -> Variation:
    """Runs the steps at the head of the agenda, on a copy."""
    table = Table(clone(position.state), chance)
    return Variation(game, table, engine.advance(table, position.agenda), is_sampled=False)


def _set(state: dict[str, Any], path: str, value: object) -> None:
    def key(within: Any, name: str) -> Any:
        return int(name) if isinstance(within, list) else name

    *way, last = path.split(".")
    parent = reduce(lambda within, name: within[key(within, name)], way, state)
    parent[key(parent, last)] = value
