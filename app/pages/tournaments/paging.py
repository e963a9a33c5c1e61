"""Shows a large event's rows a page at a time, or those with a name that is searched for."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from math import ceil
from typing import Generic, TypeVar
from urllib.parse import urlencode

from flask import request

from projections.tournaments.state import Round, Table
from referee.players import names
from referee.tournaments.queries.seen import SeenTournament

PAGE = 50
Row = TypeVar("Row")


@dataclass(frozen=True)
class Window(Generic[Row]):
    """The rows to show."""

    items: Sequence[Row]
    page: int | None
    """None if all are shown."""
    pages: int
    sought: str
    is_large: bool

    def query(self, page: int | None, **others: object) -> str:
        """The query string for another page of the same search."""
        return "?" + urlencode({"page": page or "all", **({"q": self.sought} if self.sought else {}), **others})


def window_of(
    rows: Sequence[Row], names_in: Callable[[Row], Iterable[str]], is_own: Callable[[Row], bool], size: int = PAGE
) -> Window[Row]:
    """The page that the address asks for with `page` and `q`, or else the one with the reader's own row."""
    sought = request.args.get("q", "").strip()[: names.LONGEST_NAME]
    found = [row for row in rows if any(names.contains(each, sought) for each in names_in(row))] if sought else rows
    pages, is_large = max(1, ceil(len(found) / size)), len(rows) > size
    if request.args.get("page") == "all":
        return Window(found, None, pages, sought, is_large)
    own = next((index // size + 1 for index, row in enumerate(found) if is_own(row)), 1)
    page = min(max(1, request.args.get("page", own, type=int)), pages)
    return Window(found[(page - 1) * size : page * size], page, pages, sought, is_large)


def round_of(seen: SeenTournament) -> tuple[Round | None, Window[Table]]:
    """The round that the address asks for, or else the one in play, with the tables to show."""
    paired, own = seen.tournament.rounds, seen.own.number if seen.own else 0
    current = next((each.number for each in paired if not all(t.is_complete for t in each.tables)), len(paired))
    number = request.args.get("round", current, type=int)
    found = next((each for each in paired if each.number == number), None)
    tables = found.tables if found else []
    return found, window_of(
        tables, lambda each: map(seen.narrator.name, each.entrants), lambda each: own in each.entrants
    )
