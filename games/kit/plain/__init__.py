"""The plain table, for a game with no `board.html`: its view as a list, and its questions as controls."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from textwrap import wrap
from typing import Any, NamedTuple

from msgspec import structs, to_builtins

from games.kit.rules.parts import Seat
from games.kit.scene import Scene

PLAIN_FOLDER = Path(__file__).parent
FIXED = ("options", "components")
SCORES = ("scores", "score", "points")
LETTERS, LINES_OF_A_ROW, MOST_LINES = 28, 8, 24


class Row(NamedTuple):
    """One field of the view or, if `seat` is set, that seat's part of it."""

    label: str
    seat: Seat | None
    text: str


class Line(NamedTuple):
    """A line of the picture. One that continues a row has no `row`."""

    row: Row | None
    text: str


@dataclass(frozen=True)
class PlainBoard:
    scene: Scene[Any]
    seat_names: Sequence[str]
    by_seat: Collection[str]
    """The fields of the state that have an item for each seat."""

    @property
    def rows(self) -> list[Row]:
        return [row for name in self.scene.view.__struct_fields__ if name not in FIXED for row in self._rows_of(name)]

    @property
    def fixed_rows(self) -> list[Row]:
        fields = (each for name in FIXED for each in structs.asdict(getattr(self.scene.view, name)).items())
        return [Row(_label(name), None, in_words(to_builtins(value))) for name, value in fields]

    @property
    def lines(self) -> list[Line]:
        lines = []
        for row in self.rows:
            first, *rest = wrap(row.text, LETTERS, max_lines=LINES_OF_A_ROW, placeholder=" …") or [""]
            lines += [Line(row, first), *(Line(None, each) for each in rest)]
        return (
            lines if len(lines) <= MOST_LINES else [*lines[: MOST_LINES - 1], Line(None, "The rest is under Details.")]
        )

    def score(self, seat: Seat) -> str:
        scores = (getattr(self.scene.view, name)[seat] for name in SCORES if name in self.by_seat)
        return next((str(each) for each in scores if isinstance(each, int)), "")

    def _rows_of(self, name: str) -> Iterator[Row]:
        value = to_builtins(getattr(self.scene.view, name))
        if name in self.by_seat:
            yield from (Row("" if seat else _label(name), seat, in_words(each)) for seat, each in enumerate(value))
        else:
            yield Row(_label(name), None, in_words(value))


def in_words(value: Any, is_inner: bool = False) -> str:
    """A JSON value as text. A None among other items is usually a blanked one, and reads "?"."""
    match value:
        case None:
            return "?" if is_inner else "–"
        case bool():
            return "yes" if value else "no"
        case dict():
            text = ", ".join(f"{str(key).replace('_', ' ')} {in_words(each, True)}" for key, each in value.items())
        case list() | tuple():
            text = ", ".join(in_words(each, True) for each in value)
        case _:
            return str(value)
    return f"({text})" if is_inner else text or "–"


def _label(name: str) -> str:
    return name.replace("_", " ").capitalize()
