"""What calamine does not report of an xlsx or ods workbook, and the limits on its size."""

import re
from dataclasses import dataclass, field
from io import BytesIO
from posixpath import basename
from xml.etree.ElementTree import Element
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from defusedxml.ElementTree import fromstring

from games.kit import Refusal
from referee.tournaments.rosters.limits import LARGEST_UNPACKED, LAST_ROW, MOST_COLUMNS, MOST_TAGS

ZIP = b"PK\x03\x04"
ODS_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"


@dataclass
class Markup:
    """Of one sheet."""

    hidden_rows: set[int] = field(default_factory=set)
    uncalculated: dict[tuple[int, int], str] = field(default_factory=dict)
    """The formulas that have no result, by row and column. They stay as they were typed, and do not vanish."""


def markup_of(data: bytes) -> dict[str, Markup]:
    """Each sheet's, by its title."""
    parts = _unpacked(data)
    if parts.get("mimetype", b"").endswith(b"opendocument.spreadsheet"):
        tables = fromstring(parts["content.xml"]).iter(f"{ODS_TABLE}table")
        return {each.get(f"{ODS_TABLE}name", ""): _of_ods(each) for each in tables}
    if "xl/workbook.xml" not in parts:
        raise Refusal("This file is an archive, or a document such as .docx. Save the roster as .xlsx, .ods or CSV.")
    # Strict xlsx has other namespaces, so none is named.
    links = fromstring(parts["xl/_rels/workbook.xml.rels"])
    files = {each.get("Id"): basename(each.get("Target", "")) for each in links}
    sheets = {basename(name): _of_xlsx(fromstring(xml)) for name, xml in parts.items() if "/worksheets/" in name}
    return {
        each.get("name", ""): sheets.get(files.get(link, ""), Markup())
        for each in fromstring(parts["xl/workbook.xml"]).iterfind(".//{*}sheet")
        for name, link in each.items()
        if name.endswith("}id")
    }


def _unpacked(data: bytes) -> dict[str, bytes]:
    with ZipFile(BytesIO(data)) as archive:
        if any(each.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for each in archive.infolist()):
            raise BadZipFile
        if sum(each.file_size for each in archive.infolist()) > LARGEST_UNPACKED:
            raise Refusal(f"This workbook unpacks to more than {LARGEST_UNPACKED // 2**20} MB. Save its sheet as CSV.")
        wanted = (each for each in archive.infolist() if each.filename.endswith((".xml", ".rels", "mimetype")))
        parts = {each.filename: archive.open(each).read(each.file_size) for each in wanted}  # no more than it declares
    if sum(each.count(b"<") for each in parts.values()) > MOST_TAGS:
        raise Refusal("This workbook has too many cells. Save the roster's sheet as CSV.")
    return parts


def _of_xlsx(sheet: Element) -> Markup:
    found, number = Markup(), 0
    for row in sheet.iterfind("{*}sheetData/{*}row"):
        number = int(row.get("r", number + 1))
        if row.get("hidden") in ("1", "true"):
            found.hidden_rows.add(number)
        for place, cell in enumerate(row):
            named = re.fullmatch(r"([A-Z]{1,9})([0-9]+)", cell.get("r", "").upper())
            if len(cell):
                at = (int(named[2]), _column_number(named[1])) if named else (number, place)
                _check_place(*at)
                if (formula := cell.findtext("{*}f")) and not cell.findtext("{*}v") and cell.get("t", "n") == "n":
                    found.uncalculated[at] = f"={formula}"
    return found


def _of_ods(table: Element) -> Markup:
    found, number = Markup(), 1
    for row in table.iter(f"{ODS_TABLE}table-row"):
        numbers = range(number, number + int(row.get(f"{ODS_TABLE}number-rows-repeated", 1)))
        if any(map(len, row)):
            _check_place(numbers[-1], 0)
            found.hidden_rows.update(numbers if row.get(f"{ODS_TABLE}visibility", "visible") != "visible" else ())
        number = numbers.stop
    return found


def _column_number(letters: str) -> int:
    return sum((ord(letter) - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters))) - 1


def _check_place(row: int, column: int) -> None:
    """calamine makes room for every cell up to the furthest one."""
    if column >= MOST_COLUMNS:
        raise Refusal(f"Row {row} has more than {MOST_COLUMNS} columns.")
    if row > LAST_ROW:
        raise Refusal(f"This workbook has something in row {row}. Delete that row, or save the roster as CSV.")
