"""The home page: the visitor's inbox, and the games."""

from contextlib import suppress

from flask import Blueprint, redirect, render_template, request, url_for
from werkzeug.exceptions import HTTPException
from werkzeug.wrappers import Response

from app.http.context import caller, follow_up, provided, signed_in
from app.http.requests import this_request
from app.pages.cards import card_views
from app.pages.covers import cover_picture
from events.store import STORE_FAULTS
from games.kit.catalogue import installed
from projections.match.state import Match
from referee.matches.queries.lists import MatchLists
from referee.matches.table import TableCommands
from referee.support.errors import Busy, Forbidden
from referee.support.paging import Place
from referee.support.wall_clock import now
from referee.tournaments.queries.tournaments import TournamentQueries
from referee.usage.capacity import Capacity

LOBBY = 3
VACATIONS = (3, 7, 14, 28)

routes = Blueprint("home", __name__)

capacity = provided(Capacity)
match_lists = provided(MatchLists)
table_commands = provided(TableCommands)
tournament_queries = provided(TournamentQueries)


@routes.get("/")
def page() -> str:
    player = caller()
    own = match_lists.overview(player) if player else []
    tournaments = tournament_queries.current(player) if player else []
    lobby = [card for card in match_lists.lobby(player, Place(), LOBBY).items if player not in card.players]
    vacation = match_lists.vacation(player, own) if player else None
    clocks = [*(card.clock for card in own if not card.result), *(each.terms.clock for each in tournaments)]
    return render_template(
        "home.html",
        games=[(game, cover_picture(game)) for game in installed().values()],
        player=player,
        own=card_views(own, player, tournaments),
        tournaments=tournaments,
        duties=tournament_queries.duties(player, tournaments) if player else [],
        vacations=VACATIONS if any(clock and clock.vacation_days for clock in clocks) else (),
        vacation=vacation,
        now=now(),
        uncovered=card_views(vacation.uncovered, player) if vacation else [],
        lobby=card_views(lobby, player),
    )


@routes.get("/next")
def next_match() -> Response:
    """The most urgent match that waits for the visitor, other than the one that they have come from."""
    following = match_lists.next_turn(caller(), other_than=request.args.get("after"))
    return redirect(url_for("match.page", match_id=following) if following else url_for(".page"))


@routes.post("/vacation")
def vacation() -> Response:
    days = min(max(0, request.form.get("days", 0, type=int)), VACATIONS[-1])
    for done in table_commands.go_on_vacation(signed_in(), days, None):
        follow_up(done)
    return redirect(url_for(".page"), 303)


@routes.app_template_global()
def store_is_full() -> bool:
    """Whether no move can be recorded, for a notice on every page. Error pages ask too, so it must not fail."""
    with suppress(*STORE_FAULTS):
        return not this_request().store_fault and capacity.is_full()
    return False


@routes.app_template_global()
def why_bots_wait(match: Match) -> str | None:
    return capacity.why_held_back(match)


@routes.app_template_global()
def turn_count() -> int:
    """How many matches wait for the visitor, for the tab's title. Error pages ask too, so it must not fail."""
    with suppress(*STORE_FAULTS, HTTPException, Forbidden, Busy):
        if player := caller():
            return match_lists.count_turns(player)
    return 0
