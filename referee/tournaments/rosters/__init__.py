"""Reads a roster as its organiser saved it: bytes to a sheet, a guess at its columns, then entrants and problems."""

from referee.tournaments.rosters.columns import guess_columns
from referee.tournaments.rosters.encodings import ENCODINGS
from referee.tournaments.rosters.entrants import read_roster
from referee.tournaments.rosters.files import read_sheet
from referee.tournaments.rosters.limits import LARGEST_ROSTER, MOST_ROWS
from referee.tournaments.rosters.parts import FIELDS, Listed, Problem, Roster, Row, Sheet
from referee.tournaments.rosters.uploads import read_upload

__all__ = [
    "ENCODINGS",
    "FIELDS",
    "LARGEST_ROSTER",
    "MOST_ROWS",
    "Listed",
    "Problem",
    "Roster",
    "Row",
    "Sheet",
    "guess_columns",
    "read_roster",
    "read_sheet",
    "read_upload",
]
