"""Which kind of file a roster is, and which of its sheets to read."""

from msgspec.structs import replace

from games.kit import Refusal
from referee.tournaments.rosters import header, text
from referee.tournaments.rosters.limits import LARGEST_ROSTER
from referee.tournaments.rosters.parts import Problem, Sheet

OTHER_KINDS: dict[bytes | tuple[bytes, ...], str] = {
    b"\xd0\xcf\x11\xe0": "an old .xls workbook, or one with a password",
    b"%PDF": "a PDF",
    b"{\\rtf": "a rich text document",
    (b"\x89PNG", b"\xff\xd8\xff", b"GIF8"): "a picture",
    (b"<!doctype", b"<!DOCTYPE", b"<html", b"<HTML", b"<table", b"<?xml"): "a web page or XML",
}


def read_sheet(data: bytes) -> Sheet:
    if len(data) > LARGEST_ROSTER:
        raise Refusal(f"A roster can be at most {LARGEST_ROSTER // 2**20} MB.")
    for start, kind in OTHER_KINDS.items():
        if data.startswith(start):
            raise Refusal(f"This file is {kind}. Save the roster as CSV or as an ordinary .xlsx workbook.")
    from referee.tournaments.rosters import workbook  # openpyxl would slow the start of every process

    tables = workbook.tables(data) if data.startswith(b"PK\x03\x04") else {"": text.table(data)}
    titles = [title for title, rows in tables.items() if rows]
    if not titles:
        raise Refusal("This file is empty.")
    title = max(titles, key=lambda title: (len(tables[title]) > 1, header.best_score(tables[title])))
    sheet = header.split(tables[title])
    if len(titles) == 1:
        return sheet
    choice = f"only the sheet {title!r} is read, of {len(titles)}; to use another, save it alone"
    return replace(sheet, notes=(Problem(tables[title][0].number, choice, blocks=False), *sheet.notes))
