"""Finds the header among a table's first rows, if it has one."""

from collections.abc import Sequence
from string import ascii_uppercase

from games.kit import Refusal
from referee.tournaments.rosters import margins, values
from referee.tournaments.rosters.headings import meaning
from referee.tournaments.rosters.limits import MOST_ROWS, TOO_MANY_ROWS, TOP_ROWS
from referee.tournaments.rosters.parts import Problem, Row, Sheet

Score = tuple[int, int, int, bool]
NO_HEADER: Score = (0, 0, 0, False)


def split(rows: Sequence[Row]) -> Sheet:
    """Divides rows into a header and a body, with a note on each row that is skipped or doubtful."""
    header = max(rows[:TOP_ROWS], key=_score) if any(best_score(rows)) else _unfamiliar_header(rows)
    body: Sequence[Row] = [row for row in rows if header is None or row.number > header.number]
    if not body:
        raise Refusal("This file has a header, but nobody below it.")
    body, at_the_ends = margins.trimmed(body, has_header=header is not None)
    if len(body) > MOST_ROWS:
        raise Refusal(TOO_MANY_ROWS)
    notes = [(body[0].number, "no header was found, so this row is read as an entrant")]
    if header:
        notes = [(row.number, "is above the header, and is skipped") for row in rows if row.number < header.number]
        notes += [(row.number, "repeats the header, and is skipped") for row in body if row.cells == header.cells]
        notes += [(row.number, "has more cells than the header") for row in body if len(row.cells) > len(header.cells)]
        if not any(_score(header)):
            notes.append((header.number, "is taken to be the header"))
    headings = header.cells if header else ()
    width = max(len(headings), *(len(row.cells) for row in body))
    return Sheet(
        tuple(heading or unnamed(index) for index, heading in enumerate(_padded(headings, width))),
        tuple(Row(row.number, _padded(row.cells, width), row.is_hidden) for row in body if row.cells != headings),
        (*(Problem(number, text, blocks=False) for number, text in notes), *at_the_ends),
    )


def unnamed(index: int) -> str:
    first, second = divmod(index, 26)
    return f"Column {ascii_uppercase[first - 1] if first else ''}{ascii_uppercase[second]}"


def best_score(rows: Sequence[Row]) -> Score:
    return max(map(_score, rows[:TOP_ROWS]), default=NO_HEADER)


def _score(row: Row) -> Score:
    """How much a row looks like a header.

    A title such as "Players" reads like a heading too, so the row with the most headings wins.
    """
    found = {cell: meant for cell in row.cells if (meant := meaning(cell))}
    kinds = {meant.kind for meant in found.values()}
    exact = sum(meant.exact for meant in found.values())
    hinted = len(kinds) > 1 or any(cell.endswith("?") for cell in found)
    if not (exact or hinted) or (exact < 2 and any(map(values.is_email, row.cells))):
        return NO_HEADER
    if not exact and any(values.is_data(cell.rpartition(" ")[2]) for cell in found):  # "Player 1", "Division 2"
        return NO_HEADER
    return len(kinds), exact, len(row.cells), kinds != {"player"}


def _unfamiliar_header(rows: Sequence[Row]) -> Row | None:
    """Finds a header with no known heading. In any language, it has words above a column of addresses or numbers."""
    for at, row in enumerate(rows[:TOP_ROWS]):
        if any(map(values.is_data, row.cells)):
            break
        for index, cell in enumerate(row.cells[1:], 1):
            below = ["".join(other.cells[index : index + 1]) for other in rows[at + 1 : at + 1 + TOP_ROWS]]
            if (
                not values.is_blank(cell)
                and values.is_data("".join(below[:1]))
                and values.mostly(values.is_data, below)
            ):
                return row
    return None


def _padded(cells: Sequence[str], width: int) -> tuple[str, ...]:
    return (*cells, *[""] * (width - len(cells)))
