"""The list of members, and a player's profile."""

from flask import Blueprint, render_template
from werkzeug.wrappers import Response

from app.http.context import caller, provided
from app.http.parsing import query_of
from app.http.schemas.club import MembersQuery
from app.http.schemas.match_requests import HistoryQuery
from app.pages.account.settings import ask_to_sign_in
from app.pages.cards import card_views
from app.pages.club.rating_graph import RatingGraph
from app.presenters.paging import filter_in, next_address, place_in, sliced
from games.kit.catalogue import installed
from referee.club.members import Members
from referee.club.records import Records
from referee.matches.queries.lists import MatchLists
from referee.players.blocks import Blocks

MEMBERS, MATCHES = 50, 24

routes = Blueprint("profile", __name__)

blocks = provided(Blocks)
match_lists = provided(MatchLists)
members = provided(Members)
records = provided(Records)


@routes.get("/members")
def index() -> str | Response:
    if sign_in := ask_to_sign_in():
        return sign_in
    query = query_of(MembersQuery())
    every = members.all(query["q"])
    found = sliced(every, query["start"], MEMBERS)
    more = next_address(found, external=False)
    return render_template("club/members.html", members=found.items, count=len(every), sought=query["q"], more=more)


@routes.get("/players/<player_id>")
def page(player_id: str) -> str:
    viewer, query = caller(), query_of(HistoryQuery())
    record = records.of(viewer, player_id)
    found = match_lists.search(viewer, player_id, place_in(query), MATCHES, filter_in(query))
    return render_template(
        "club/profile.html",
        games=installed(),
        player=record.player,
        record=record,
        graphs={each.game: RatingGraph(each.history) for each in record.games if each.history},
        last_active=members.last_active(player_id) if viewer else None,
        viewer=viewer,
        is_blocked=player_id in blocks.ids(viewer),
        query=query,
        cards=card_views(found.items, viewer),
        more=next_address(found, external=False),
    )
