"""The lobby."""

from flask import Blueprint, render_template

from app.http.context import caller, provided
from app.http.parsing import query_of
from app.http.schemas.match_requests import FilteredQuery
from app.pages.cards import card_views
from app.presenters.paging import filter_in, next_address, place_in
from games.kit.catalogue import installed
from referee.matches.queries.lists import MatchLists
from referee.support.paging import Place

PAGE = 24

routes = Blueprint("lobby", __name__)

match_lists = provided(MatchLists)


@routes.get("/lobby")
def page() -> str:
    player, query = caller(), query_of(FilteredQuery())
    waiting = match_lists.lobby(player, place_in(query), PAGE)
    return render_template(
        "lobby.html",
        games=installed().values(),
        waiting=card_views(waiting.items, player),
        more=next_address(waiting, external=False),
        public=card_views(match_lists.public(Place(), PAGE, filter_in(query)).items, player),
        query=query,
    )
