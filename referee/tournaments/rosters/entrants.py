"""Turns a sheet's rows into entrants, and says what is wrong with each row that cannot be one."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import TypeVar

from games.kit import Refusal
from referee.players import names
from referee.tournaments.rosters import values
from referee.tournaments.rosters.parts import FIELDS, Listed, Problem, Roster, Sheet

T = TypeVar("T")
Entry = Mapping[str, str]
"""A row's cells, by field."""


def read_roster(sheet: Sheet, columns: Mapping[str, int]) -> Roster:
    _check(sheet, columns)
    problems = list(sheet.notes)
    entries = {}
    for row in sheet.rows:
        entry = {field: row.cells[columns[field]] if field in columns else "" for field in FIELDS}
        label = _name(entry) or next(filter(None, row.cells), "")
        if label.rstrip(":").casefold() in ("total", "totals", "average") and "@" not in entry["email"]:
            problems.append(Problem(row.number, "is a total, and is skipped", blocks=False))
        else:
            entries[row.number] = entry
    listed = [one for row in _latest(entries, problems) if (one := _listed(row, entries[row], problems))]
    entrants = _distinct(listed, problems)
    if any(one.division for one in entrants):  # a merged cell fills only its first row
        problems += [Problem(one.row, "has no division", blocks=False) for one in entrants if not one.division]
    return Roster(tuple(entrants), tuple(sorted(problems, key=lambda problem: problem.row)))


def _check(sheet: Sheet, columns: Mapping[str, int]) -> None:
    for field, index in columns.items():
        if field not in FIELDS:
            raise Refusal(f"A roster has no field {field!r}. Choose from {', '.join(FIELDS)}.")
        if index not in range(len(sheet.header)):
            raise Refusal(f"The column chosen for the {field} does not exist.")
    if "name" not in columns:
        raise Refusal("Choose the column that holds the names.")
    if len(set(columns.values())) < len(columns):
        raise Refusal("Choose a different column for each field.")


def _latest(entries: Mapping[int, Entry], problems: list[Problem]) -> list[int]:
    """The rows to keep: the last for each person. Relatives may share an address, so the name must agree too.

    This comes before any checking, since people submit a form again to correct a mistake.
    """
    by_address: dict[str, list[int]] = defaultdict(list)
    for row, entry in entries.items():
        name, address = _name(entry), _address(entry)
        rows = by_address[address or f"name:{names.spelling(name) or row}"]
        if earlier := next(
            (each for each in rows if not address or names.is_respelling(_name(entries[each]), name)), None
        ):
            rows.remove(earlier)
            before = _name(entries[earlier])
            respelt = f" ({values.quoted(before)})" if names.spelling(before) != names.spelling(name) else ""
            problems.append(Problem(row, f"repeats row {earlier}{respelt}; the later one is used", blocks=False))
        elif rows:
            first = values.quoted(_name(entries[rows[0]]))
            text = f"has the e-mail address of {first} in row {rows[0]}; both are entered"
            problems.append(Problem(row, text, blocks=False))
        rows.append(row)
    return sorted(row for rows in by_address.values() for row in rows)


def _address(entry: Entry) -> str | None:
    with suppress(Refusal):
        return (values.email(entry["email"]) or "").lower() or None
    return None


def _name(entry: Entry) -> str:
    return f"{entry['name']} {entry['surname']}".strip()


def _listed(row: int, entry: Entry, problems: list[Problem]) -> Listed | None:
    faults = []

    def read(reader: Callable[..., T], *fields: str) -> T | None:
        try:
            return reader(*(entry[field] for field in fields))
        except Refusal as refusal:
            faults.append(Problem(row, str(refusal), blocks=True))
            return None

    name, email = read(values.name, "name", "surname"), read(values.email, "email")
    rating, division = read(values.rating, "rating"), read(values.division, "division")
    if faults or not name:
        problems += faults
        return None
    whole = None if rating is None else int(rating + 0.5)
    if whole != rating:
        problems.append(Problem(row, f"the rating {entry['rating']} is rounded to {whole}", blocks=False))
    return Listed(row, name, email, whole, division)


def _distinct(listed: list[Listed], problems: list[Problem]) -> list[Listed]:
    first: dict[str, Listed] = {}
    for one in listed:
        other = first.setdefault(names.spelling(one.name), one)
        if other is not one:
            name = values.quoted(one.name)
            text = f"{name} is also in row {other.row}, without the same e-mail address; rename or remove one"
            problems.append(Problem(one.row, text, blocks=True))
    return list(first.values())
