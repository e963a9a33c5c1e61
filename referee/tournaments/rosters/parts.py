"""A roster at each stage of its reading."""

from collections.abc import Sequence

from msgspec import Struct

FIELDS = ("name", "surname", "email", "rating", "division")


class Problem(Struct, frozen=True):
    row: int
    text: str
    """Reads on from "Row 7: "."""
    blocks: bool
    """Otherwise it is a note of something decided on the organiser's behalf."""


class Row(Struct, frozen=True):
    number: int
    """As the organiser's spreadsheet numbers it."""
    cells: Sequence[str]


class Sheet(Struct, frozen=True):
    header: Sequence[str]
    """As wide as every row. A column with no heading is called "Column A", "Column B" and so on."""
    rows: Sequence[Row]
    notes: Sequence[Problem] = ()


class Listed(Struct, frozen=True):
    row: int
    name: str
    email: str | None = None
    rating: int | None = None
    division: int | None = None
    """Counted from 1."""


class Roster(Struct, frozen=True):
    entrants: Sequence[Listed]
    """Without those whose row has a blocking problem."""
    problems: Sequence[Problem]
