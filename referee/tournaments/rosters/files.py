"""Which kind of file a roster is, and which of its sheets to read."""

from collections.abc import Sequence

from msgspec.structs import replace

from games.kit import Refusal
from referee.tournaments.rosters import header, text, workbook
from referee.tournaments.rosters.encodings import ENCODINGS, decoded
from referee.tournaments.rosters.limits import LARGEST_ROSTER
from referee.tournaments.rosters.parts import Problem, Row, Sheet
from referee.tournaments.rosters.values import quoted

OTHER_KINDS: dict[bytes | tuple[bytes, ...], str] = {
    b"%PDF": "a PDF",
    b"{\\rtf": "a rich text document",
    (b"\x89PNG", b"\xff\xd8\xff", b"GIF8"): "a picture",
    (b"<!doctype", b"<!DOCTYPE", b"<html", b"<HTML", b"<table", b"<?xml"): "a web page or XML",
}


def read_sheet(data: bytes, encoding: str | None = None) -> Sheet:
    """`encoding` is the organiser's choice for a text file. Without one, it is guessed."""
    if len(data) > LARGEST_ROSTER:
        raise Refusal(f"A roster can be at most {LARGEST_ROSTER // 2**20} MB.")
    for start, kind in OTHER_KINDS.items():
        if data.startswith(start):
            raise Refusal(f"This file is {kind}. Save the roster as CSV, .xlsx or .ods.")
    return _of_workbook(data) if data.startswith(workbook.STARTS) else _of_text(data, encoding)


def _of_text(data: bytes, chosen: str | None) -> Sheet:
    content, encoding = decoded(data.rstrip(b"\x1a"), chosen)  # MS-DOS ends a file with that
    rows = text.table(content)
    sheet, name = replace(_split(rows), encoding=encoding), ENCODINGS[encoding]
    doubtful = next(((row, cell) for row in sheet.rows for cell in row.cells if not cell.isascii()), None)
    if chosen or encoding.startswith("utf") or not doubtful:
        return sheet
    row, cell = doubtful
    return _noted(
        sheet, row, f"the file is guessed to be {name}; if {quoted(cell)} is misspelt, choose another encoding"
    )


def _of_workbook(data: bytes) -> Sheet:
    tables = {title: rows for title, rows in workbook.tables(data).items() if rows}
    title = max(tables, key=lambda title: (len(tables[title]) > 1, header.best_score(tables[title])), default="")
    sheet = _split(rows := tables.get(title, []))
    if len(tables) > 1:
        sheet = _noted(
            sheet, rows[0], f"only the sheet {title!r} is read, of {len(tables)}; to use another, save it alone"
        )
    if data.startswith(workbook.XLS):
        sheet = _noted(sheet, rows[0], "an old .xls file does not show which rows a filter hides, so all are read")
    for row in (each for each in sheet.rows if each.is_hidden):
        sheet = _noted(sheet, row, "is hidden in the spreadsheet, but is read; delete it there to leave it out")
    return sheet


def _split(rows: Sequence[Row]) -> Sheet:
    if not rows:
        raise Refusal("This file is empty.")
    return header.split(rows)


def _noted(sheet: Sheet, row: Row, note: str) -> Sheet:
    return replace(sheet, notes=(*sheet.notes, Problem(row.number, note, blocks=False)))
