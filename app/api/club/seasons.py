"""Seasons, and the past winners."""

from typing import Any

from flask import Response

from app.api.blueprint import PREFIX, Blueprint, items_reply, reply
from app.api.idempotency import command_of, once
from app.http.context import provided, signed_in
from app.http.schemas import club as schemas
from app.http.schemas.common import EmptySchema, ListQuery
from app.presenters.paging import next_address, place_in
from projections.seasons.season import Season
from projections.seasons.table import Row
from referee.club.season_queries import SeasonQueries, SeenSeason, Title
from referee.club.seasons import Seasons
from referee.support.paging import Page

ONE = "/seasons/<season_id>"
WRITING = (401, 403, 404, 409)

routes = Blueprint("seasons", __name__, url_prefix=PREFIX, description="Seasons and past winners")

season_queries = provided(SeasonQueries)
seasons = provided(Seasons)


@routes.endpoint_for("GET", "/seasons", schemas.Seasons, query=ListQuery)
def listed(query: dict[str, Any]) -> Response:
    """List the seasons, newest first"""
    page = season_queries.listed(place_in(query), query["limit"])
    return items_reply(
        [{"id": each.id, "name": each.name, "ended": each.ended} for each in page.items], next_address(page)
    )


@routes.endpoint_for("POST", "/seasons", schemas.Season, body=schemas.NewSeasonSchema, status=201, errors=(401,))
def found(body: dict[str, Any]) -> Response:
    """Found a season, as its organiser"""
    player = signed_in()
    return _whole(seasons.found(player, body, command_of(player)), 201)


@routes.endpoint_for("GET", ONE, schemas.Season, errors=(404,))
def show(season_id: str) -> Response:
    """See a season's rules, events and table"""
    return _whole(seasons.one(season_id))


@routes.endpoint_for("PATCH", ONE, schemas.Season, body=schemas.SeasonRulesSchema, errors=WRITING)
def change(body: dict[str, Any], season_id: str) -> Response:
    """Change its name or its rules"""
    return _whole(seasons.change(signed_in(), season_id, body))


@routes.endpoint_for("POST", f"{ONE}/events", schemas.Season, body=schemas.SeasonEventSchema, errors=WRITING)
def add_event(body: dict[str, Any], season_id: str) -> Response:
    """Make a tournament count, of which you are an official"""
    player = signed_in()
    once(player, lambda _: seasons.add_event(player, season_id, body["tournament"]).id)
    return show(season_id)


@routes.endpoint_for("DELETE", f"{ONE}/events/<tournament_id>", schemas.Season, errors=WRITING)
def remove_event(season_id: str, tournament_id: str) -> Response:
    """Take a tournament out of the season"""
    return _whole(seasons.remove_event(signed_in(), season_id, tournament_id))


@routes.endpoint_for("POST", f"{ONE}/placings", schemas.Season, body=schemas.PlacingSchema, errors=WRITING)
def place(body: dict[str, Any], season_id: str) -> Response:
    """Put a member in a division"""
    player = signed_in()
    once(player, lambda _: seasons.place(player, season_id, body["player"], body["division"]).id)
    return show(season_id)


@routes.endpoint_for("POST", f"{ONE}/end", schemas.Season, body=EmptySchema, errors=WRITING)
def end(_: dict[str, Any], season_id: str) -> Response:
    """End the season, once all its events have ended"""
    player = signed_in()
    once(player, lambda _: seasons.end(player, season_id).id)
    return show(season_id)


@routes.endpoint_for("POST", f"{ONE}/next", schemas.Season, body=schemas.NextSeasonSchema, status=201, errors=WRITING)
def follow(body: dict[str, Any], season_id: str) -> Response:
    """Begin the next season, on the same rules and after promotion and relegation"""
    player, rows = signed_in(), season_queries.see(season_id).rows
    following = once(player, lambda _: seasons.follow(player, season_id, body["name"], rows).id)[1]
    return _whole(seasons.one(following), 201)


@routes.endpoint_for("GET", "/winners/seasons", schemas.Titles, query=ListQuery)
def season_winners(query: dict[str, Any]) -> Response:
    """List who has won each season, the newest first"""
    return _titles(season_queries.season_titles(place_in(query), query["limit"]))


@routes.endpoint_for("GET", "/winners/tournaments", schemas.Titles, query=ListQuery)
def event_winners(query: dict[str, Any]) -> Response:
    """List who has won each public tournament, the latest first"""
    return _titles(season_queries.event_titles(place_in(query), query["limit"]))


def _whole(season: Season, status: int = 200) -> Response:
    seen = season_queries.see_loaded(season)
    plain = ("id", "name", "ended", "points", "best", "divisions", "moving", "previous", "following")
    tournaments = (each.tournament for each in seen.events)
    events = [
        {"id": each.id, "name": each.terms.name, "game": each.terms.game, "status": each.status} for each in tournaments
    ]
    derived = {"events": events, "table": [_row(seen, row) for row in seen.rows], "final": seen.is_final}
    return reply(
        {name: getattr(season, name) for name in plain} | {"organiser": season.organiser or None} | derived, status
    )


def _row(seen: SeenSeason, row: Row) -> dict[str, Any]:
    scores = [
        {"tournament": event, "place": each.place, "points": float(each.points), "counted": event in row.counted}
        for event, each in row.scores.items()
    ]
    fields = {name: getattr(row, name) for name in ("player", "division", "rank", "move")}
    return fields | {"name": seen.names[row.player], "points": float(row.points), "scores": scores}


def _titles(page: Page[Title]) -> Response:
    items = [
        {name: getattr(each, name) for name in ("id", "name", "game", "ended")}
        | {"winners": [winner._asdict() for winner in each.winners], "final": each.is_final}
        for each in page.items
    ]
    return items_reply(items, next_address(page))
