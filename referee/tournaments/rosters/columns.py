"""Proposes a column for each field, for the organiser to confirm. Where two are equally likely, it proposes neither."""

import re
from collections.abc import Callable, Mapping, Sequence

from referee.tournaments.rosters import values
from referee.tournaments.rosters.header import unnamed
from referee.tournaments.rosters.headings import Meaning, is_about_something_else, meaning
from referee.tournaments.rosters.parts import Problem, Sheet

Column = Sequence[str]


def guess_columns(sheet: Sheet) -> dict[str, int]:
    columns = [tuple(row.cells[index] for row in sheet.rows) for index in range(len(sheet.header))]
    meanings = [_meaning(heading, cells) for heading, cells in zip(sheet.header, columns, strict=True)]
    spare = [at for at, text in enumerate(sheet.header) if not meanings[at] and not is_about_something_else(text)]
    unheaded = [at for at in spare if sheet.header[at] == unnamed(at)]

    def headed(*kinds: str, test: Callable[[str], object] = bool) -> list[int]:
        """The columns whose heading means one of these kinds.

        An inexact heading counts only if its column passes `test`: "May we e-mail you?" holds no addresses.
        """
        for exact, tested in ((True, True), (False, True), (True, False)):
            for kind in kinds:
                found = [at for at, meant in enumerate(meanings) if meant == Meaning(kind, exact)]
                if tested:
                    found = holding(test, found)
                if found:
                    return found
        return []

    def holding(test: Callable[[str], object], among: Sequence[int]) -> list[int]:
        return [at for at in among if values.mostly(test, columns[at])]

    name, surname = _names(
        headed("name", "plain", "player", test=_is_wordy), headed("given"), headed("surname"), columns
    )
    candidates = {
        "name": name or holding(_is_wordy, spare)[:1],
        "surname": surname if name else [],
        "email": headed("email", test=values.is_email) or holding(values.is_email, spare),
        "rating": headed("rating", test=_has_digit) or holding(_is_like_rating, unheaded),
        "division": headed("division") or holding(_is_like_division, unheaded),
    }
    return {field: found[0] for field, found in candidates.items() if len({columns[at] for at in found}) == 1}


def _meaning(heading: str, cells: Column) -> Meaning | None:
    """What the heading says, unless the values deny it: a form has empty columns, and addresses under "Username"."""
    meant = meaning(heading)
    if all(map(values.is_blank, cells)) and not (meant and meant.kind in ("rating", "division")):
        return None
    return None if meant and meant.kind != "email" and values.mostly(values.is_email, cells) else meant


def note_on_surnames(sheet: Sheet, chosen: Mapping[str, int]) -> list[Problem]:
    """Points out a column beside single names that may hold the rest of them, under a heading that we do not know."""
    names = [row.cells[chosen["name"]] for row in sheet.rows]
    if "surname" in chosen or values.mostly(lambda name: " " in name, names):
        return []
    for at in {chosen["name"] - 1, chosen["name"] + 1} & set(range(len(sheet.header))) - set(chosen.values()):
        heading, cells = sheet.header[at], [row.cells[at] for row in sheet.rows]
        if values.mostly(_is_wordy, cells) and not (meaning(heading) or is_about_something_else(heading)):
            text = f"the column {values.quoted(heading)} is not used; if it holds a part of the names, choose it"
            return [Problem(sheet.rows[0].number, text, blocks=False)]
    return []


def _names(
    whole: list[int], given: list[int], surname: list[int], columns: Sequence[Column]
) -> tuple[list[int], list[int]]:
    """Chooses the columns for the name and for the surname.

    Beside one half of a name, a column called "Name" is the other half, unless it already includes the first.
    """
    if given and surname:
        return given, surname
    if not whole or not (half := given or surname):
        return whole or given or surname, []
    pairs = list(zip(columns[half[0]], columns[whole[0]], strict=True))
    if 2 * sum(bool(part) and part.casefold() in name.casefold() for part, name in pairs) > len(pairs):
        return whole, []
    return (given, whole) if given else (whole, surname)


def _is_wordy(cell: str) -> bool:
    """Whether a cell could be a name: it has letters, and is no timestamp, address or division."""
    return any(map(str.isalpha, cell)) and not re.search(r"@|\d:\d\d", cell) and not _is_like_division(cell)


def _has_digit(cell: str) -> bool:
    return any(map(str.isdigit, cell))


def _is_like_rating(cell: str) -> bool:
    return bool(re.fullmatch(r"[1-3]?[0-9]{3}(?:[.,]0+)?", cell))


def _is_like_division(cell: str) -> bool:
    """Whether a cell names a division. A bare number does not, as it could be a seed or a row's number."""
    return bool(values.DIVISION.fullmatch(cell.lower())) and not values.is_data(cell)
