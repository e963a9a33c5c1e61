"""The club's members, and their records."""

from typing import Any

from flask import Response

from app.api.blueprint import PREFIX, Blueprint, items_reply, reply
from app.http.context import caller, provided, signed_in
from app.http.schemas import club as schemas
from app.presenters.paging import next_address, sliced
from referee.club.members import Members
from referee.club.records import Records
from referee.players.directory import Player

routes = Blueprint("members", __name__, url_prefix=PREFIX, description="Members and their records")

members = provided(Members)
records = provided(Records)


@routes.endpoint_for("GET", "/members", schemas.Members, query=schemas.MembersQuery, errors=(401,))
def listed(query: dict[str, Any]) -> Response:
    """List the accounts, and the guests who have entered a tournament, the most recently active first"""
    signed_in()
    page = sliced(members.all(query["q"]), query["start"], query["limit"])
    items = [_named(each.player) | {"last_active": each.last_active} for each in page.items]
    return items_reply(items, next_address(page))


@routes.endpoint_for("GET", "/players/<player_id>", schemas.Profile, errors=(401, 404))
def profile(player_id: str) -> Response:
    """See a player's results, accuracy and rating by game, and your own record against them"""
    record = records.of(caller(), player_id)
    games = [
        {name: getattr(each, name) for name in ("game", "results", "accuracy", "analysed")}
        | {"rating": each.rating and each.rating.shown}
        | {"history": [{"time": time, "rating": rating} for time, rating in each.history]}
        for each in record.games
    ]
    return reply(_named(record.player) | {"games": games, "your_record": record.against_viewer})


def _named(player: Player) -> dict[str, Any]:
    return {name: getattr(player, name) for name in ("id", "name", "guest", "bot")}
