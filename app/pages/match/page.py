"""The match page, and its updates."""

import time
from contextlib import suppress
from functools import lru_cache
from typing import Any

from flask import Blueprint, Response, render_template, request

from app.http.context import caller, provided
from app.http.parsing import query_of
from app.http.schemas.match_requests import MatchQuery
from app.pages.covers import cover
from app.pages.match.parts import asks_name, match_parts
from app.pages.progress import advance, visitors_progress
from app.pages.table.eyes import with_own_eyes
from app.pages.table.updates import Update, UpdateQuery
from app.presenters.paces import visitors_zone
from events.store import STORE_FAULTS
from projections.locks import KeyedLocks
from projections.views import seat_view
from referee.learning.material import chapters_of
from referee.learning.progress import offer_mark
from referee.matches.bookmarks import Bookmarks
from referee.matches.queries.at_table import AtTable
from referee.matches.queries.matches import MatchQueries

SHARED_SECONDS = 3
"""For how long spectators share a rendering. Its clocks are out by as much."""

routes = Blueprint("match", __name__, url_prefix="/matches/<match_id>")

bookmarks = provided(Bookmarks)
match_queries = provided(MatchQueries)
rendering = KeyedLocks()


class TableQuery(MatchQuery, UpdateQuery):
    pass


@routes.route("", methods=["GET", "POST"])
@with_own_eyes
def page(match_id: str) -> str | Response:
    """Shows the match, or sends an update to a page that has it open. A POST brings a draft, and changes nothing."""
    seat, optional_seat = (request.args.get(name, type=int) for name in ("seat", "optional"))
    query = query_of(TableQuery())
    table = match_queries.at_table(caller(), match_id, query["eyes"], query["at"], seat, optional_seat)
    if query["have"] is not None:
        return _update(table, query).response(query["have"])
    seen, parts = table.seen, match_parts(table)
    unseen_after = None
    if seen.player and table.own and not seen.is_past:
        unseen_after = max(bookmarks.read(seen.player, match_id), parts.facts["before_own_move"] or 1)
    return render_template(
        "match.html",
        live=parts,
        game=seen.match.game,
        match=seen.match,
        latest=seen.latest,
        own=table.own,
        may_have_coach=table.may_have_coach and not seen.latest.result,
        offers_lesson=_offers_lesson(table),
        unseen_after=unseen_after if unseen_after and unseen_after < seen.latest.seq else None,
    )


@routes.get("/picture")
def picture(match_id: str) -> str:
    """Shows the board alone, for a match's card in a list."""
    seen = match_queries.see(caller(), match_id)
    game = seen.match.game
    board = game.board(seat_view.scene(seen.match, seen.viewer)) if seen.match.started else cover(game)
    return render_template("picture.html", game=game, board=board)


def _offers_lesson(table: AtTable) -> bool:
    """Whether the visitor has sat down at this game for the first time. It is true only once."""
    match = table.seen.latest
    if not (table.own and chapters_of(match.game) and not match.result and visitors_progress().is_new_to(match.game)):
        return False
    with suppress(*STORE_FAULTS):  # a full store must not keep anybody from their match
        advance({offer_mark(match.game): 1})
    return True


def _update(table: AtTable, query: dict[str, Any]) -> Update:
    seen, shared = table.seen, []
    if table.is_spectator:
        asked = (
            query["at"],
            query["eyes"],
            query["after"],
            query["briefly"],
            visitors_zone(),
            asks_name(table),
            not seen.player,
        )
        shared = _shared_rendering(seen.latest.id, seen.latest.head.hash, asked, time.time() // SHARED_SECONDS)
    with rendering.of(id(shared)):
        if not shared:
            shared.append(Update.of(match_parts(table), table.in_public, query, holds_token=bool(seen.invite)))
    return shared[0]


@lru_cache(32)
def _shared_rendering(*key: object) -> list[Update]:
    """The place where the first spectator to ask leaves the update for the others."""
    return []
