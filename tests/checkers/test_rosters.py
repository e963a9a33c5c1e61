"""Any roster is refused in words, or lists entrants who could be invited."""

import io
import re
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec import json
from openpyxl import Workbook

from events.files.archive import pack
from games.kit import Refusal
from referee.players import names
from referee.tournaments.rosters import FIELDS, MOST_ROWS, Listed, Roster, read_upload, uploads
from tests.support.checkers.fuzzing import NUMBERS, TEXTS, seeded, spoil_bytes

ROWS = [["Name", "E-mail", "Rating", "Division"], ["Zoë", "zoe@example.org", 1850, 1], ["King, Jr.", "", 900.5, "B"]]
AWKWARD = ["=1+1", '"', "nan", "inf", "1e999", "²", "٣", "9" * 4500, "a@b", "a@" + "b." * 2000, "\u202e", "1.234,5"]
CELLS = TEXTS | NUMBERS.map(str) | st.sampled_from(AWKWARD + [str(cell) for row in ROWS for cell in row])
COLUMNS = st.just({}) | st.dictionaries(st.sampled_from(FIELDS), st.integers(0, 4))


def refused_or_usable(data, columns):
    """The entrants, if it was accepted."""
    try:
        header, _, roster, _ = read_upload(data, columns, preview=False)
    except Refusal:
        return None
    assert json.encode([header, roster]) and len(roster.entrants) <= MOST_ROWS
    for each in roster.entrants:
        assert 0 < len(each.name) <= names.LONGEST_NAME and (each.division is None or each.division >= 1)
    return roster.entrants


@pytest.fixture(scope="module")
def parts():
    book = Workbook()
    for row in ROWS:
        book.active.append(row)
    book.save(saved := io.BytesIO())
    with zipfile.ZipFile(saved) as packed:
        return {name: packed.read(name) for name in packed.namelist()}


@seeded(100)
@given(st.data(), st.lists(st.lists(CELLS, max_size=5), max_size=5), st.sampled_from(",;\t"), COLUMNS)
def test_text(data, rows, delimiter, columns):
    text = "\r\n".join(delimiter.join(row) for row in [ROWS[0], *rows][data.draw(st.integers(0, 1)) :]) + "\n"
    saved = text.encode(data.draw(st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"])), errors="replace")
    refused_or_usable(spoil_bytes(data, saved) if data.draw(st.booleans()) else saved, columns)


@seeded(40)
@given(data=st.data(), columns=COLUMNS, where=st.sampled_from(["value", "value", "xml", "zip"]))
def test_workbooks(parts, data, columns, where):
    name = data.draw(st.sampled_from(["xl/worksheets/sheet1.xml"] * 6 + sorted(parts)))
    if where == "value":
        value = data.draw(
            st.sampled_from([each.span() for each in re.finditer(rb'(?<==")[^"]*|(?<=>)[^<]+', parts[name])])
        )
        spoilt = parts[name][: value[0]] + data.draw(CELLS).encode() + parts[name][value[1] :]
    else:
        spoilt = spoil_bytes(data, parts[name])
    packed = pack((parts | {name: spoilt}).items())
    refused_or_usable(spoil_bytes(data, packed) if where == "zip" else packed, columns)


def test_an_unspoilt_workbook_is_read_and_a_planted_fault_is_found(parts, monkeypatch):
    assert refused_or_usable(pack(parts.items()), {"name": 0})[0].name == "Zoë"
    monkeypatch.setattr(uploads, "read_roster", lambda *_: Roster([Listed(2, "")], []))
    with pytest.raises(AssertionError):
        refused_or_usable(pack(parts.items()), {})
