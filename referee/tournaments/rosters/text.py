"""The rows of text with commas, semicolons, tabs or bars between its cells."""

import csv
import re
from collections.abc import Iterator
from io import StringIO
from itertools import islice

from games.kit import Refusal
from referee.tournaments.rosters import header, values
from referee.tournaments.rosters.limits import MOST_COLUMNS, TOP_ROWS, filled
from referee.tournaments.rosters.parts import Row

UNDIVIDED = "\0"
"""The delimiter that reads each line as one cell, since no text holds it."""
DELIMITERS = (UNDIVIDED, "\t", ";", "|", ",")
DECLARED = re.compile(r'"?sep=([^"\r\n])"?[,;\t]*(?:\r\n?|\n)', re.IGNORECASE)
MARKDOWN_LINE = re.compile(r"^[ \t]*+(?:(?:```|~~~)[`~\w]*+|(?=[^\r\n]*?--)[-|:+= ]++)[ \t]*+(?=\r?$)", re.MULTILINE)
"""A fence, or the rule under a table's headings."""
LIST_MARK = re.compile(r"^ *+(?:[-*•]|[0-9]{1,4}[.)]) ++(?=\w)", re.MULTILINE)


def table(text: str) -> list[Row]:
    text = MARKDOWN_LINE.sub("", text.lstrip("\ufeff"))
    if re.search(r"[\x00-\x08]", text):
        raise Refusal("This file has control characters. Choose another encoding, or save it as CSV in UTF-8.")
    if not text.strip(",;\t\r\n "):
        return []
    if declared := DECLARED.match(text):  # Excel hides this line, so it has no row number
        return filled(_rows(text[declared.end() :], declared[1]))
    if 2 * len(LIST_MARK.findall(text)) > len([*filter(str.strip, text.splitlines())]):
        text = LIST_MARK.sub("", text)
    return filled(_rows(text, max(DELIMITERS, key=lambda delimiter: _fit(text, delimiter))))


def _rows(text: str, delimiter: str, *, strict: bool = True) -> Iterator[Row]:
    """Yields the rows that are not blank. Unless `strict`, an unclosed quotation mark swallows everyone below it."""
    number = 0
    reader = csv.reader(StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True, strict=strict)
    try:
        for number, cells in enumerate(reader, 1):
            if any(cells):
                yield Row(number, cells)
    except csv.Error:
        raise Refusal(f"Row {number + 1} has a stray quotation mark, or a cell that is far too long.") from None


def _fit(text: str, delimiter: str) -> tuple[header.Score, int, int]:
    """Scores how much like a roster the text is with this delimiter.

    csv.Sniffer will not do: it is misled by titles, and by commas in names.
    """
    sample = _rows(text.lstrip()[: csv.field_size_limit()], delimiter, strict=False)
    rows = [Row(row.number, [cell.strip() for cell in row.cells[:MOST_COLUMNS]]) for row in islice(sample, TOP_ROWS)]
    score = header.best_score(rows)
    recognised = sum(values.is_data(cell) for row in rows for cell in row.cells)
    divided = sum(len(row.cells) > 1 for row in rows)
    is_column = delimiter in ",|" and (any(score) or 2 * divided <= len(rows))  # of names such as "King, Jr."
    return score, recognised, 0 if is_column and all(row.cells[-1] for row in rows) else divided
