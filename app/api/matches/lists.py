"""Lists that span matches."""

from typing import Any

from flask import Response

from app.api.blueprint import PREFIX, Blueprint, reply
from app.api.matches import serializers
from app.http.context import caller, known_holder, provided, signed_in
from app.http.schemas.common import ListQuery
from app.http.schemas.match_requests import FilteredQuery, HistoryQuery
from app.http.schemas.matches import SummariesSchema, TurnsSchema
from app.presenters.paging import filter_in, next_address, place_in
from referee.matches.queries.lists import MatchLists
from referee.tournaments.queries.tournaments import TournamentQueries

routes = Blueprint("lists", __name__, url_prefix=PREFIX, description="Finding matches")

match_lists = provided(MatchLists)
tournament_queries = provided(TournamentQueries)


@routes.endpoint_for("GET", "/me/turns", TurnsSchema, query=ListQuery, errors=(401,))
def turns(query: dict[str, Any]) -> Response:
    """List the matches that wait for you, most urgent first, and on the first page your tournament duties"""
    player, place = signed_in(), place_in(query)
    page = match_lists.turns(player, place, query["limit"])
    items = [
        {"match": card.id, "game": card.game, "kind": item.kind, "deadline": item.deadline}
        for card in page.items
        if (item := card.inbox_item_of(player))
    ]
    duties = [
        {"tournament": each.tournament.id, "game": each.tournament.terms.game, "kind": each.kind, "number": each.number}
        for each in ([] if place.start else tournament_queries.duties(player, tournament_queries.current(player)))
    ]
    return reply({"items": items, "next": next_address(page)} | ({"duties": duties} if duties else {}))


@routes.endpoint_for("GET", "/me/matches", SummariesSchema, query=HistoryQuery, errors=(401,))
def own_matches(query: dict[str, Any]) -> Response:
    """List your matches, latest event first"""
    page = match_lists.own(signed_in(), place_in(query), query["limit"], filter_in(query))
    return serializers.list_reply(page.items, next_address(page))


@routes.endpoint_for("GET", "/lobby", SummariesSchema, query=FilteredQuery)
def lobby(query: dict[str, Any]) -> Response:
    """List the public matches that anybody may join"""
    page = match_lists.lobby(known_holder(), place_in(query), query["limit"], filter_in(query))
    return serializers.list_reply(page.items, next_address(page))


@routes.endpoint_for("GET", "/players/<player_id>/matches", SummariesSchema, query=HistoryQuery, errors=(401, 404))
def history(query: dict[str, Any], player_id: str) -> Response:
    """Search a player's matches

    You see those that are public, and those that you had a part in.
    """
    page = match_lists.search(caller(), player_id, place_in(query), query["limit"], filter_in(query))
    return serializers.list_reply(page.items, next_address(page))
