"""Seasons: the list, one season's table, its rules, and the past winners."""

import re
from typing import Any

from flask import Blueprint, redirect, render_template, request, url_for
from werkzeug.wrappers import Response

from app.http.context import caller, provided, signed_in
from app.http.parsing import query_of
from app.http.schemas.common import ListQuery
from app.pages.forms import done, form_of, typed
from app.pages.tournaments.paging import Window, window_of
from app.pages.visitors import guest_name, player_or_new_guest
from app.presenters.paging import next_address, place_in
from games.kit import Refusal
from games.kit.catalogue import installed
from projections.seasons.season import USUAL_POINTS
from projections.seasons.table import Row
from referee.club.season_queries import SeasonQueries, SeenSeason
from referee.club.seasons import RANGES, Seasons
from referee.support.paging import Place
from referee.tournaments.queries.tournaments import TournamentQueries

PAGE = 20
OWN_EVENTS = 30
LABELS = {"points": "Points by place", "best": "Events that count", "divisions": "Divisions", "moving": "Up and down"}

routes = Blueprint("season", __name__)

season_queries = provided(SeasonQueries)
seasons = provided(Seasons)
tournament_queries = provided(TournamentQueries)


@routes.get("/seasons")
def index() -> str:
    found = season_queries.listed(place_in(query_of(ListQuery())), PAGE)
    return render_template("club/seasons.html", seasons=found.items, more=next_address(found, external=False))


@routes.get("/seasons/new")
def new() -> str:
    return render_template("club/new_season.html", usual_points=USUAL_POINTS, guest_name=guest_name())


@routes.post("/seasons/new")
@form_of(new)
def found() -> Response:
    wish = _rules()
    return redirect(url_for(".page", season_id=seasons.found(player_or_new_guest(), wish).id), 303)


@routes.get("/seasons/<season_id>")
def page(season_id: str) -> str:
    seen, player = season_queries.see(season_id), caller()
    runs_it = player == seen.season.organiser
    own = tournament_queries.listed(Place(), OWN_EVENTS, player).items if runs_it and not seen.season.ended else []
    unplaced = (each for each in own if each.status != "cancelled" and not seasons.of_event(each.id))
    return render_template(
        "club/season.html",
        seen=seen,
        season=seen.season,
        window=rows_of(seen, player),
        player=player,
        runs_it=runs_it,
        games=installed().values(),
        latest_event=_latest_event(seen) if runs_it else None,
        addable=[each for each in unplaced if tournament_queries.see_loaded(player, each).is_official],
    )


@routes.post("/seasons/<season_id>/rules")
@form_of(page)
def change(season_id: str) -> Response:
    seasons.change(signed_in(), season_id, _rules())
    return done("Saved.", url_for(".page", season_id=season_id))


@routes.get("/winners")
def winners() -> str:
    """Shows the latest of both kinds, or with `of` a further page of one."""
    place, kind = place_in(query_of(ListQuery())), request.args.get("of")
    readers = {"seasons": season_queries.season_titles, "tournaments": season_queries.event_titles}
    pages = {name: read(place, PAGE) for name, read in readers.items() if kind not in readers or kind == name}
    return render_template("club/winners.html", pages=pages, games=installed())


def rows_of(seen: SeenSeason, player: str | None) -> Window[Row]:
    return window_of(seen.rows, lambda row: [seen.names[row.player]], lambda row: row.player == player)


def _latest_event(seen: SeenSeason) -> str | None:
    """The event to offer to run again. A season that has none yet goes on from the season before."""
    previous = seen.season.previous
    events = seen.events or (season_queries.see(previous).events if previous else [])
    return events[-1].tournament.id if events else None


def _rules() -> dict[str, Any]:
    """Reads the form's rules. An empty number is the least that it can be."""
    wish: dict[str, Any] = {"name": typed("title"), "points": _numbers("points") or USUAL_POINTS}
    return wish | {name: next(iter(_numbers(name)), least) for name, (least, _) in RANGES.items()}


def _numbers(field: str) -> list[int]:
    """The whole numbers in a field, with commas, spaces, dashes or the like between them."""
    if (decimal := re.search(r"\d+,\d+", typed(field))) and re.search(r"\d,?[\s;/–-]+\d", typed(field)):
        raise Refusal(
            f"{LABELS[field]}: {decimal[0][:20]!r} could be one number or two. Use whole numbers, such as 10, 8, 6."
        )
    words = re.findall(r"[^\s,;/–-]+", typed(field))
    if odd := [each for each in words if not (each.isdecimal() and len(each) < 10)]:
        raise Refusal(f"{LABELS[field]}: {odd[0][:20]!r} is no whole number.")
    return [*map(int, words)]
