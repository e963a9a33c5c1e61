"""The list of tournaments, the form for a tournament's terms, and running one again."""

import re
from typing import Any

from flask import Blueprint, redirect, render_template, request, url_for
from werkzeug.datastructures import MultiDict
from werkzeug.wrappers import Response

from app.http.context import caller, follow_up_tournament, provided, signed_in
from app.http.parsing import load, query_of
from app.http.schemas.common import ListQuery
from app.http.schemas.tournament_requests import RepeatSchema
from app.pages.forms import done, form_of, typed
from app.pages.games import game_or_404
from app.pages.tournaments import terms_form
from app.pages.tournaments.layout import render
from app.pages.visitors import guest_name, player_or_new_guest
from app.presenters.options import controls
from app.presenters.paces import PACES, typed_time
from app.presenters.paging import next_address, place_in
from games.kit import Game, Refusal
from games.kit.catalogue import installed
from projections.tournaments.terms import FORMAT_NAMES
from projections.tournaments.tie_breaks import NAMES
from referee.club.repeats import Repeats
from referee.club.seasons import Seasons
from referee.decide.tournaments.terms import LONGEST_NAME, OWN_TERMS, POSSIBLE_TIE_BREAKS, USUAL_TIE_BREAKS, formats_for
from referee.support.paging import Place
from referee.tournaments.commands import TournamentCommands
from referee.tournaments.queries.tournaments import TournamentQueries

PAGE = 30

routes = Blueprint("founding", __name__)

repeats = provided(Repeats)
seasons = provided(Seasons)
tournament_commands = provided(TournamentCommands)
tournament_queries = provided(TournamentQueries)


@routes.get("/tournaments")
def index() -> str:
    player = caller()
    own = tournament_queries.listed(Place(), PAGE, player).items if player else []
    public = tournament_queries.listed(place_in(query_of(ListQuery())), PAGE)
    more = next_address(public, external=False)
    others = [each for each in public.items if each.id not in {mine.id for mine in own}]
    return render_template("tournaments/index.html", own=own, others=others, more=more, games=installed().values())


@routes.get("/games/<game_id>/tournaments/new")
def new(game_id: str) -> str:
    return _form(game_or_404(game_id), MultiDict())


@routes.post("/games/<game_id>/tournaments/new")
def found(game_id: str) -> Response | tuple[str, int]:
    game = game_or_404(game_id)
    try:
        player = player_or_new_guest()
        tournament = follow_up_tournament(tournament_commands.found(player, terms_form.read(game, request.form)))
    except Refusal as refusal:
        return _form(game, request.form, str(refusal)), 422
    if season := request.form.get("season"):
        seasons.add_event(player, season, tournament.id)
    return redirect(url_for("managing.manage", tournament_id=tournament.id), 303)


@routes.get("/tournaments/<tournament_id>/terms")
def edit(tournament_id: str) -> str:
    tournament = tournament_queries.organised_by(caller(), tournament_id)
    return _form(
        tournament.game, terms_form.filled_with(tournament_queries.see_loaded(caller(), tournament).terms), editing=True
    )


@routes.post("/tournaments/<tournament_id>/terms")
def change(tournament_id: str) -> Response | tuple[str, int]:
    player = signed_in()
    tournament = tournament_queries.organised_by(player, tournament_id)
    try:
        follow_up_tournament(
            tournament_commands.change_terms(player, tournament_id, terms_form.read(tournament.game, request.form))
        )
    except Refusal as refusal:
        return _form(tournament.game, request.form, str(refusal), editing=True), 422
    return redirect(url_for("managing.manage", tournament_id=tournament_id), 303)


@routes.get("/tournaments/<tournament_id>/again")
def repeat_page(tournament_id: str) -> str:
    seen = repeats.source(caller(), tournament_id)
    return render(
        "repeat", seen, joins=repeats.season_for(seen.player, tournament_id), title=_next_name(seen.terms.name)
    )


@routes.post("/tournaments/<tournament_id>/again")
@form_of(repeat_page)
def repeat(tournament_id: str) -> Response:
    player, start = (
        signed_in(),
        {"starts_at": typed_time(typed("starts_at"), "starts_at")} if typed("starts_at") else {},
    )
    wish = load(RepeatSchema(), {"name": typed("title"), **start})
    tournament = follow_up_tournament(repeats.run_again(player, tournament_id, **wish))
    return done("It is founded, and the entrants are invited.", url_for("managing.manage", tournament_id=tournament.id))


def _next_name(name: str) -> str:
    """The name with its number raised by one, or with a 2."""
    numbered, count = re.subn(r"\d+$", lambda number: str(int(number[0]) + 1), name)
    return (numbered if count else f"{name} 2")[:LONGEST_NAME]


def _form(game: Game[Any], form: "MultiDict[str, str]", refusal: str = "", editing: bool = False) -> str:
    return render_template(
        "tournaments/terms_form.html",
        game=game,
        form=form,
        formats={name: FORMAT_NAMES[name] for name in formats_for(game)},
        applies=OWN_TERMS,
        tie_breaks=POSSIBLE_TIE_BREAKS,
        usual_tie_breaks=USUAL_TIE_BREAKS,
        guest_name=guest_name(),
        tie_break_names=NAMES,
        paces=PACES,
        controls=controls(game, form),
        refusal=refusal,
        editing=editing,
        seasons=[] if editing else [(each.id, each.name) for each in seasons.run_by(caller()) if not each.ended],
    )
