"""Where a page of a list starts, and the address of the next."""

from collections.abc import Sequence
from typing import Any

from flask import request, url_for

from app.http.context import client_address, holder
from referee.matches.queries.lists import Filter
from referee.support.paging import Item, Page, Place


def place_in(query: dict[str, Any]) -> Place:
    """Takes the page's start out of a `ListQuery`."""
    return Place(query.pop("start"), query.pop("snapshot"), holder() or client_address())


def next_address(page: Page[Any], external: bool = True) -> str | None:
    """The address of this same request for the following page, or None if there is none."""
    if page.next is None:
        return None
    query = {name: value for name, value in request.args.items() if not name.startswith("_")}  # url_for's own names
    arguments: dict[str, Any] = (
        query | (request.view_args or {}) | {"start": page.next.start, "snapshot": page.next.snapshot}
    )
    return url_for(request.endpoint or "", _external=external, **arguments)


def filter_in(query: dict[str, Any]) -> Filter:
    return Filter(query.get("game", ""), query.get("opponent", ""), query.get("outcome", ""))


def sliced(items: Sequence[Item], start: int, limit: int) -> Page[Item]:
    """One page of a list that is at hand whole."""
    return Page(list(items[start : start + limit]), Place(start + limit) if start + limit < len(items) else None)
