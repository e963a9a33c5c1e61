"""Tells the lines of text around a list, such as its title and its source, from the people in it."""

import re
from collections.abc import Sequence
from itertools import pairwise

from referee.tournaments.rosters import values
from referee.tournaments.rosters.parts import Problem, Row

MOST_LINES = 8
NO_NAME = re.compile(
    r"https?://|www\.|©|:(?: |$)|[0-9][./:-][0-9]|^[0-9]+ (?:players|entrants|entries|participants)\b|^page [0-9]"
    r"|\b(?:generated|created|exported|printed|updated?|powered|copyright|standings|ranking|tournament|championship)\b"
    r"|(?:\S+ ){2}(?:19|20)[0-9]{2}\b|^(?:\S+ ){7}",
    re.IGNORECASE,
)


def trimmed(body: Sequence[Row], has_header: bool) -> tuple[Sequence[Row], list[Problem]]:
    """The rows without such lines at either end, and a note on each that is skipped or doubtful."""
    typical = max(body[: 2 * MOST_LINES + 1], key=_likeness_to_a_person)
    at = body.index(typical)
    first = 0 if has_header else _count(body[:at], typical)
    kept = body[first : len(body) - _count(body[at + 1 :][::-1], typical)]
    skipped = [*body[:first], *body[first + len(kept) :]]
    notes = [Problem(each.number, f"{_start(each)} looks like no person, and is skipped", False) for each in skipped]
    if len(kept) > 1 and (_is_bare(last := kept[-1], kept[:-1]) or _stands_apart(kept)):
        notes.append(Problem(last.number, f"is unlike the rows above; delete it if {_start(last)} is no person", False))
    return kept, notes


def _likeness_to_a_person(row: Row) -> tuple[int, bool]:
    return sum(map(values.is_data, row.cells)), not NO_NAME.search(" ".join(row.cells)[:200])


def _count(rows: Sequence[Row], typical: Row) -> int:
    """How many of these rows, from the outside in, are text."""
    return next((at for at, row in enumerate(rows[:MOST_LINES]) if not _is_text(row, typical)), len(rows[:MOST_LINES]))


def _is_text(row: Row, typical: Row) -> bool:
    cells, usual = [*filter(None, row.cells)], [*filter(None, typical.cells)]
    if any(map(values.is_email, cells)) or len(cells) >= max(2, len(usual)):
        return False
    is_under_numbers = values.is_data(typical.cells[0]) and row.cells[0] and not values.is_data(row.cells[0])
    if len(cells) == 1 and is_under_numbers and len(usual) > 1:
        return True
    return bool(NO_NAME.search(cells[0][:200]) and not NO_NAME.search(usual[0][:200]))


def _is_bare(row: Row, others: Sequence[Row]) -> bool:
    return sum(map(bool, row.cells)) == 1 and all(sum(map(bool, each.cells)) > 1 for each in others)


def _stands_apart(rows: Sequence[Row]) -> bool:
    """Whether the last row is a single cell, further below the others than they are from each other."""
    *gaps, last = (below.number - above.number for above, below in pairwise(rows))
    return last > max(gaps, default=last) and sum(map(bool, rows[-1].cells)) == 1


def _start(row: Row) -> str:
    return values.quoted(next(filter(None, row.cells)))
