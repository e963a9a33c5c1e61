"""Reads a game's lesson from the TOML files in its `lessons` folder. docs/reference/lessons.md has the format."""

import tomllib
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any, TypeAlias, TypeVar

import msgspec
from msgspec import Struct

from games.kit.game import Game
from games.kit.rules.parts import Seat

T = TypeVar("T")
Answer: TypeAlias = Sequence[dict[str, Any]]
"""What a learner sends: the actions of one move, or one `{"preset": ID}` or `{"order": ORDER}`."""
Dice: TypeAlias = Mapping[str, Sequence[int]]
"""The first draws of some streams: the number rolled, or the place of the item picked."""
FOLDER, POSITIONS = "lessons", "positions.toml"


class Mistake(Struct, frozen=True, forbid_unknown_fields=True):
    """A way to miss a step's aim that has words of its own."""

    when: str
    say: str
    move: Answer
    """An example, for the conformance suite."""


class LessonStep(Struct, frozen=True, forbid_unknown_fields=True):
    """One idea. With a `move`, the learner has to meet the `aim`; without one, only to read."""

    say: str
    pin: Sequence[str] = ()
    """The pieces that it is about: CSS selectors, or points of the picture such as "@120,80"."""
    position: str | None = None
    """The prepared position that it starts from. Otherwise it goes on from the step before."""
    move: Answer = ()
    """One right answer."""
    taps: Sequence[str] = ()
    """Where to tap, in turn, to give that answer."""
    aim: str = ""
    """Without one, every legal answer is right."""
    until: str = ""
    """When play stops and the aim is tested. By default, when the learner has a decision again."""
    miss_until: str = ""
    """How much further play goes after a wrong answer, to show why it was wrong."""
    others: Answer = ()
    """The moves that follow the learner's, each with its `seat`."""
    bot: str | None = None
    """Who makes any other move. By default, each ask's default is played."""
    dice: Dice = {}
    out_of_turn: bool = False
    done: str = ""
    """What is said of a right answer. Without it, the next step follows at once."""
    miss: str = ""
    """What is said of a wrong answer that is none of the `mistakes`."""
    mistakes: Sequence[Mistake] = ()

    @property
    def takes_orders(self) -> bool:
        return any("type" not in each for each in self.move)


class Chapter(Struct, frozen=True, forbid_unknown_fields=True, eq=False):
    id: str
    title: str
    minutes: int
    steps: Sequence[LessonStep]
    seat: Seat = 0
    teaches: Sequence[str] = ()
    """The kinds of ask whose `?` leads here."""
    when: str = "true"
    """A condition on the player's `view`, where several chapters teach one ask."""


class Preparation(Struct, frozen=True, forbid_unknown_fields=True):
    """How to reach a position: from a new match or from another position, and then by some changes."""

    base: str | None = None
    seats: int = 2
    options: dict[str, Any] = {}
    components: str | None = None
    seed: str = ""
    dice: Dice = {}
    changes: Answer = ()
    """In order: a move with its `seat`, a `set` of values by their paths in the state, or a whole `agenda`."""


@cache
def read_chapters(game: Game[Any]) -> Sequence[Chapter]:
    """The game's chapters, in the order of their files' names. "2-cards.toml" has the id "cards"."""
    files = sorted(each for each in (game.folder / FOLDER).glob("*.toml") if each.name != POSITIONS)
    return [_read(each, Chapter, id=each.stem.split("-", 1)[-1]) for each in files]


@cache
def read_preparations(game: Game[Any]) -> Mapping[str, Preparation]:
    return _read(game.folder / FOLDER / POSITIONS, dict[str, Preparation])


def _read(file: Path, kind: type[T], **more: str) -> T:
    try:
        return msgspec.convert(tomllib.loads(file.read_text("utf-8-sig")) | more, kind)
    except (tomllib.TOMLDecodeError, msgspec.ValidationError) as error:
        raise ValueError(f"{file}: {error}") from None
