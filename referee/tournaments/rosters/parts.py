"""A roster at each stage of its reading."""

from collections.abc import Sequence

from msgspec import Struct

FIELDS = ("name", "surname", "email", "rating", "division")


class Problem(Struct, frozen=True):
    """Something to tell the organiser about one row."""

    row: int
    text: str
    """Reads on from "Row 7: "."""
    blocks: bool
    """Whether it stops the import. If not, it is a note of something decided on the organiser's behalf."""


class Row(Struct, frozen=True):
    """One row of the file, as text."""

    number: int
    """The row's number, as the organiser's spreadsheet shows it."""
    cells: Sequence[str]
    is_hidden: bool = False
    """Whether the spreadsheet hides it, as a filter does."""


class Sheet(Struct, frozen=True):
    """A file's rows, divided into a header and a body."""

    header: Sequence[str]
    """One heading for each column. A column that has none is called "Column A", "Column B" and so on."""
    rows: Sequence[Row]
    notes: Sequence[Problem] = ()
    encoding: str | None = None
    """What its text was read as. A workbook has none."""


class Listed(Struct, frozen=True):
    """One person to invite, as a roster lists them."""

    row: int
    name: str
    email: str | None = None
    rating: int | None = None
    division: int | None = None
    """Counted from 1."""


class Roster(Struct, frozen=True):
    """The people in a sheet, and the problems that were found."""

    entrants: Sequence[Listed]
    """The people, without those whose row has a blocking problem."""
    problems: Sequence[Problem]
