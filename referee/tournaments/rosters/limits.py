"""How much a roster may hold."""

from collections.abc import Iterable

from games.kit import Refusal
from referee.players.names import without_hints
from referee.tournaments.rosters.parts import Row

LARGEST_ROSTER = 2**20
LARGEST_UNPACKED = 5 * 2**20
MOST_TAGS = 300_000
"""The most tags in a workbook's XML. They decide how long it takes to read, and a filled cell has about four."""
MOST_SHEETS = 20
MOST_ROWS = 2000
LAST_ROW = 5 * MOST_ROWS
MOST_COLUMNS = 100
LONGEST_CELL = 5000
TOP_ROWS = 30
"""How far down the header may be, not counting blank rows."""
TOO_MANY_ROWS = f"A roster can have at most {MOST_ROWS} rows."


def filled(lines: Iterable[Row]) -> list[Row]:
    """Trims the cells, drops blank rows and blank ends of rows, and stops at the first row beyond a limit."""
    rows = []
    for line in lines:
        cells = [" ".join(without_hints(cell).split()) for cell in line.cells]
        while cells and not cells[-1]:
            cells.pop()
        if not cells:
            continue
        if len(cells) > MOST_COLUMNS:
            raise Refusal(f"Row {line.number} has more than {MOST_COLUMNS} columns.")
        if max(map(len, cells)) > LONGEST_CELL:
            raise Refusal(f"Row {line.number} has a cell of more than {LONGEST_CELL} characters.")
        rows.append(Row(line.number, tuple(cells), line.is_hidden))
        if len(rows) > TOP_ROWS + MOST_ROWS:
            raise Refusal(TOO_MANY_ROWS)
    return rows
