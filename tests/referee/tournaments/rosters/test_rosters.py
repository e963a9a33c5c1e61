"""Rosters as organisers save them."""

from datetime import date
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook

from games.kit import Refusal
from referee.tournaments.rosters import LARGEST_ROSTER, MOST_ROWS, guess_columns, read_roster, read_sheet, read_upload

HEADER = ("Name", "E-mail", "Rating", "Division")
PEOPLE = [
    ("Zoë O’Neil", "zoe@example.org", 1850, 1),
    ("King, Jr.", "king@example.org", None, 2),
    ("=1+1", None, 900, 2),
]
TABLE = [HEADER, *PEOPLE]


def text(rows, delimiter=",", end="\r\n"):
    cells = [["" if cell is None else str(cell) for cell in row] for row in rows]
    return "".join(delimiter.join(f'"{c}"' if delimiter in c else c for c in row) + end for row in cells)


def xlsx(*tables):
    book = Workbook()
    for rows in tables:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(saved := BytesIO())
    return saved.getvalue()


def zipped(parts):
    with ZipFile(saved := BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return saved.getvalue()


def unzipped(data):
    with ZipFile(BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def read(data, encoding=None):
    return read_upload(data.encode() if isinstance(data, str) else data, {}, False, encoding).roster


def strict(data):
    """The workbook in the namespaces of ISO 29500 Strict."""
    old, new = b"http://schemas.openxmlformats.org/", b"http://purl.oclc.org/ooxml/"
    parts = unzipped(data)
    for kind in (b"spreadsheetml/2006/", b"officeDocument/2006/", b"drawingml/2006/"):
        parts = {name: part.replace(old + kind, new + kind.replace(b"2006/", b"")) for name, part in parts.items()}
    parts["xl/workbook.xml"] = parts["xl/workbook.xml"].replace(b"<workbook ", b'<workbook conformance="strict" ')
    return zipped(parts)


WORKBOOK = xlsx(TABLE)
FORM = """\
Timestamp,Team name,What is your name?,May we e-mail you?,Email Address,"Your rating, if any",Which division?
1/2/2026 10:00:00,Moles,Zoe,Yes,ZOE@example.org,good,A
1/2/2026 10:05:00,Moles,  Zoë  O’Neil ,Yes,zoe@EXAMPLE.org,1 850,Division A
1/2/2026 11:00:00,Voles,"King, Jr.",No,king@example.org,unrated,b
1/2/2026 12:00:00,Voles,=1+1,No,,900.0,2nd
"""
HALVES = [("Zoë", "O’Neil"), ("King,", "Jr."), ("=1+1", "")]
SPLIT = [(last, first, *rest) for (first, last), (_, *rest) in zip(HALVES, PEOPLE, strict=True)]
VARIANTS = {
    **{
        f"{encoding} {delimiter!r}": text(TABLE, delimiter).encode(encoding)
        for encoding in ("utf-8", "utf-8-sig", "utf-16", "cp1252")
        for delimiter in ",;\t"
    },
    "sep line": "sep=|\r\n" + text(TABLE, "|"),
    "old Mac line ends": text(TABLE, end="\r"),
    "titles and blanks": text([["Players"], ["Spring Open, 2026"], [], HEADER, ["", ""], *PEOPLE, []], ";"),
    "header again, and a total": text([*TABLE[:2], HEADER, *TABLE[2:], ["Total", "", 2750]]),
    "form export": FORM,
    "form export with a total": FORM + "Total,,,,,2750,",
    "surname": text([("Last name", "First name", *HEADER[1:]), *SPLIT]),
    "German": text([("Name", "Vorname", "E-Mail-Adresse", "DWZ", "Gruppe"), *SPLIT], ";"),
    "no header": text([(*person[:3], "AB"[person[3] - 1]) for person in PEOPLE]),
    "Markdown": "```md\n" + text([("", *row, "") for row in [HEADER, [":---"] * 4, *PEOPLE]], " | ", "\n") + "```\n",
    "fenced": f"```\r\n{text(TABLE)}```",
    "a results site": text([["Spring Open"], ["Last update 01.03.2026"], [], ("No.", *HEADER)], "\t")
    + text([*((number, *each) for number, each in enumerate(PEOPLE, 1)), [], ["Chess results server"]], "\t"),
    "a source below": text([["Spring Open"], *TABLE, ["Details: https://example.org/open"], ["Generated 1.3.2026"]]),
    "Microsoft Forms": text(
        [
            ("ID", "Start time", "Email", "Name", "First Name", "Last Name", "Email2", *HEADER[2:]),
            *((1, "1/2/26 10:00", "anonymous", "", first, last, *rest) for last, first, *rest in SPLIT),
        ]
    ),
    "Google Forms": text(
        [("Timestamp", "Username", "Name", *HEADER[2:]), *(("2026/01/02 10:00", e, n, *r) for n, e, *r in PEOPLE)]
    ),
    "xlsx": WORKBOOK,
    "xlsx, strict": strict(WORKBOOK),
    "xlsx, offset": xlsx([["Spring Open", date(2026, 3, 1)], [], *[(None, *row) for row in TABLE]]),
    "xlsx, text and floats": xlsx([HEADER, *[(n, e, r and str(r), float(d)) for n, e, r, d in PEOPLE]]),
    "xlsx, several sheets": xlsx([["Instructions"], ["Bring a pen"]], TABLE),
}


@pytest.mark.parametrize("variant", VARIANTS)
def test_every_way_of_saving_a_roster_gives_the_same_entrants(variant):
    roster = read(VARIANTS[variant])
    assert [(one.name, one.email, one.rating, one.division) for one in roster.entrants] == PEOPLE
    assert not any(problem.blocks for problem in roster.problems)


@pytest.mark.parametrize("top", ["", "Name\n", "Players\n", "Players\n\nName\n"])
@pytest.mark.parametrize("names", [["Ana"], ["Player 1", "Player Two", "Elo Berg"], ["Ana", "King, Jr.", "007"]])
def test_a_list_of_names_loses_nobody(top, names):
    assert [one.name for one in read(top + "\n".join(names)).entrants] == names


@pytest.mark.parametrize(
    ("data", "columns"),
    [
        ("Nimi;Sähköposti\nAna;ana@example.org", {"name": 0, "email": 1}),
        ("Name,Blitz rating,Rapid rating\nAna,1500,1600", {"name": 0}),
        ("Player ID,Name,Surname,Parent's email\n7,Ana Ruiz,Ruiz,pa@example.org", {"name": 1}),
        ("Name,Surname\nAna,Ruiz", {"name": 0, "surname": 1}),
        ("1,Ana,1500\n2,Ben,1400", {"name": 1, "rating": 2}),
    ],
)
def test_columns_are_guessed_only_where_they_are_clear(data, columns):
    assert guess_columns(read_sheet(data.encode())) == columns


@pytest.mark.parametrize("save", [text, xlsx])
def test_problems_name_their_row(save):
    rows = [
        (["Spring\tOpen"], "above the header", False),
        ([], None, None),
        (HEADER, None, None),
        (["Ana", "ana@example.org", 1500, 1], None, None),
        (["Ana", "other@example.org", 1500, 1], "also in row 4", True),
        (["ana", None, 1500, 1], "also in row 4", True),
        (["Ben", None, 1, 1], None, None),
        (["BEN", None, 2, 1], "repeats row 7", False),
        (["Cy", "cy@example.org", 1, 1], None, None),
        (["Di", "cy@example.org", 1, 1], "address of 'Cy' in row 9; both are entered", False),
        ([None, "ed@example.org"], "no name", True),
        (["F" * 41], "40 characters", True),
        (["#REF!"], "spreadsheet error", True),
        (["Gus", "gus at home"], "not an e-mail address", True),
        (["Hal", None, "1.500"], "thousands or a fraction", True),
        (["Ida", None, -5], "not a number", True),
        (["Jo", None, 1499.625, 1], "rounded to 1500", False),
        (["Kit", None, None, "I"], "Roman numeral", True),
        (["Lu", None, None, 0], "from 1", True),
        (["Mo"], "no division", False),
    ]
    roster = read(save([cells for cells, _, _ in rows]))
    expected = [(number, words, blocks) for number, (_, words, blocks) in enumerate(rows, 1) if words]
    for problem, (number, words, blocks) in zip(roster.problems, expected, strict=True):
        assert (problem.row, problem.blocks) == (number, blocks) and words in problem.text
    assert [one.name for one in roster.entrants] == ["Ana", "BEN", "Cy", "Di", "Jo", "Mo"]


def test_rows_are_numbered_as_a_spreadsheet_shows_them():
    assert [one.row for one in read('sep=,\nName,Remarks\nAna,"two\nlines"\n\nBen,').entrants] == [2, 4]


def test_the_choice_of_a_sheet_is_noted():
    [note] = read(xlsx(TABLE, TABLE)).problems
    assert "'Sheet1'" in note.text and not note.blocks


@pytest.mark.parametrize(
    ("data", "people"),
    [
        ("Nome,Sobrenome,Email\nAna,Alves,a@example.com", [("Ana Alves", "a@example.com")]),
        ("Imię;Nazwisko\nAna;Alves", [("Ana Alves", None)]),
        ("Timestamp,Username,Name\n2026/01/02 10:00,a@example.com,Ana", [("Ana", "a@example.com")]),
        ("Timestamp,Username,Who are you?\n2026/01/02 10:00,a@example.com,Ana", [("Ana", "a@example.com")]),
        (
            "ID,Email,Name,First Name,Last Name\n1,anonymous,,Ana,Alves\n2,anonymous,,Bo,Ek",
            [("Ana Alves", None), ("Bo Ek", None)],
        ),
        ("ID,Email,Name,Who?\n1,anonymous,,Ana", [("Ana", None)]),
        ("Spring Open 2026\n1. Ana\n2. Ben\n3. Cy\nUpdated 1 March", [("Ana", None), ("Ben", None), ("Cy", None)]),
        ("Spring Open\n1,Ana,1500\nChess results server", [("Ana", None)]),
        ("Open\nRank,Name\n1,Ana\nChess results server", [("Ana", None)]),
        ("- Ana\n- Ben", [("Ana", None), ("Ben", None)]),
        ("Name,Email\nדוד כהן\u200e,\u202ad@example.com\u202c", [("דוד כהן", "d@example.com")]),
    ],
)
def test_a_roster_as_people_have_it(data, people):
    roster = read(data)
    assert [(one.name, one.email) for one in roster.entrants] == people
    assert not any(problem.blocks for problem in roster.problems)


@pytest.mark.parametrize(
    ("data", "note"),
    [
        ("Name,Tên họ\nAna,Alves", "the column 'Tên họ' is not used"),
        ("Name,Rating\nAna,1\nSee you there", "delete it if 'See you there' is no person"),
        ("Name\nAna\nBen\n\nCheers", "delete it if 'Cheers' is no person"),
        ("Name\nAna\nwww.example.org", "'www.example.org' looks like no person, and is skipped"),
    ],
)
def test_what_is_in_doubt_is_pointed_out(data, note):
    (problem,) = read(data).problems
    assert (note in problem.text, problem.blocks) == (True, False), problem


@pytest.mark.parametrize(
    ("encoding", "name"),
    [
        ("cp1250", "Łukasz Dvořák"),
        ("cp1251", "Иван Петров"),
        ("cp1252", "Søren Åberg"),
        ("cp1255", "דוד כהן"),
        ("cp932", "山田太郎"),
    ],
)
def test_a_guessed_encoding_is_named_and_noted(encoding, name):
    upload = read_upload(f"Name;Rating\r\n{name};1800\r\n".encode(encoding), {}, False)
    assert (upload.encoding, upload.roster.entrants[0].name) == (encoding, name)
    assert "choose another encoding" in upload.roster.problems[0].text


def test_the_organiser_can_choose_the_encoding_and_an_unreadable_letter_stops_the_import():
    data = "Name\nJosé García".encode("mac-roman")
    assert (read(data, "mac-roman").entrants[0].name, read(data, "mac-roman").problems) == ("José García", ())
    (problem,) = read(data, "utf-8").problems
    assert (problem.blocks, "choose another encoding" in problem.text) == (True, True)


def filtered():
    book = Workbook()
    for row in [HEADER, PEOPLE[0], ("Gone Away", "gone@example.org", "#DIV/0!", 1), (), (), (*PEOPLE[1][:2], 901, 2)]:
        book.active.append(row)
    book.active.row_dimensions[3].hidden = True
    book.save(saved := BytesIO())
    return saved.getvalue()


@pytest.mark.parametrize("kind", ["xlsx", "strict", "ods", "xls"])
def test_a_hidden_row_and_an_error_are_pointed_out_in_every_kind_of_workbook(kind):
    """LibreOffice saved the ods and the xls."""
    made = {"xlsx": filtered(), "strict": strict(filtered())}
    roster = read(made.get(kind) or Path(__file__).with_name(f"filtered.{kind}").read_bytes())
    assert [(one.row, one.name, one.rating) for one in roster.entrants] == [
        (2, "Zoë O’Neil", 1850),
        (6, "King, Jr.", 901),
    ]
    hidden, error = roster.problems
    assert (hidden.row, "hid" in hidden.text) == (1 if kind == "xls" else 3, True)
    assert (error.row, "#DIV/0!" in error.text) == (3, True)


def test_the_most_rows_are_read():
    assert len(read_sheet(b"Title\nName\n" + b"Ana\n" * MOST_ROWS).rows) == MOST_ROWS


REFUSED = {
    "at most 1 MB": b"a" * (LARGEST_ROSTER + 1),
    "at most 2000 rows": b"Name\n" + b"Ana\n" * (MOST_ROWS + 1),
    "Row 1 has more than 100 columns": xlsx([["Ana"] * 200]),
    "Row 2 has a cell of more than": b"Name\n" + b"a" * 5001,
    "unpacks to more than": zipped(unzipped(WORKBOOK) | {"xl/sharedStrings.xml": b" " * 6 * 2**20}),
    "too many cells": zipped(unzipped(WORKBOOK) | {"xl/worksheets/sheet2.xml": b"<c/>" * 300_001}),
    "at most 20 sheets": xlsx(*[[]] * 20),
    "Row 2 has a stray quotation mark": b'Name,Rating\n"Ana,1\nBen,2\n',
    "Open it and save it again": b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1",
    "something in row 20000": zipped(
        {name: part.replace(b'"A4"', b'"A20000"') for name, part in unzipped(WORKBOOK).items()}
    ),
    "a PDF": b"%PDF-1.7",
    ".docx": zipped({"content.xml": "<a/>"}),
    "workbook is damaged": WORKBOOK[:-100],
    "not text": b"Ana\0Ben",
    "empty": b"\xef\xbb\xbf \r\n,,\r\n",
    "nobody below": b"Name,Email\n",
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_refusal_names_its_cause(cause):
    with pytest.raises(Refusal, match=cause):
        read_sheet(REFUSED[cause])


@pytest.mark.parametrize(
    "columns", [{}, {"surname": 0}, {"name": 0, "club": 1}, {"name": 4}, {"name": -1}, {"name": 0, "surname": 0}]
)
def test_impossible_columns_are_refused(columns):
    with pytest.raises(Refusal):
        read_roster(read_sheet(WORKBOOK), columns)


@st.composite
def damaged(draw, data):
    at = draw(st.integers(0, len(data)))
    return data[:at] + draw(st.binary(max_size=4)) + data[at + draw(st.integers(0, 4)) :]


PARTS, PART = unzipped(WORKBOOK), "xl/worksheets/sheet2.xml"
PIECES = [*',;\t\n\r"@ é', "sep=", "Name", "Surname", "Email", "Rating", "Ana", "a@example.org", "1,500", "B"]


@settings(derandomize=True, max_examples=80, database=None, deadline=None)
@given(
    st.binary()
    | st.lists(st.sampled_from(PIECES), max_size=40).map(lambda pieces: "".join(pieces).encode())
    | damaged(FORM.encode())
    | damaged(WORKBOOK)
    | damaged(PARTS[PART]).map(lambda part: zipped(PARTS | {PART: part}))
)
def test_any_bytes_give_a_sheet_or_a_refusal(data):
    try:
        sheet = read_sheet(data)
    except Refusal:
        return
    assert all(len(row.cells) == len(sheet.header) for row in sheet.rows)
    columns = guess_columns(sheet)
    read_roster(sheet, columns if "name" in columns else {"name": 0})


@pytest.mark.parametrize("typed", ["\uff11\uff18\uff10\uff10", "\u0661\u0668\u0660\u0660"])
def test_a_rating_can_be_typed_in_the_digits_of_any_script(typed):
    assert [one.rating for one in read(f"Name,Rating\nAna,{typed}").entrants] == [1800]
