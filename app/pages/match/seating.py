"""Getting into a match: by invitation, as a branch, or as a rematch."""

from typing import Literal

from flask import Blueprint, redirect, render_template, request, url_for
from werkzeug.wrappers import Response

from app.http.context import caller, follow_up, provided
from app.http.parsing import json_in, load
from app.http.schemas.match_requests import LineMoveSchema
from app.pages.forms import form_of
from app.pages.visitors import guest_name, player_or_new_guest
from app.presenters.paces import expected_length
from app.presenters.seats import seats_of
from referee.matches.queries.matches import MatchQueries
from referee.matches.seating import NewBranch, Seating
from referee.players.directory import Players

routes = Blueprint("seating", __name__, url_prefix="/matches/<match_id>")

match_queries = provided(MatchQueries)
players = provided(Players)
seating = provided(Seating)


@routes.get("/join/<invite>")
def invitation(match_id: str, invite: str | None) -> str | Response:
    player = caller()
    match, free_seat = match_queries.by_invitation(player, match_id, invite)
    if match.seats_of(player):
        return _to_table(match_id)
    return render_template(
        "invitation.html",
        game=match.game,
        match=match,
        seats=seats_of(match),
        host=players.shown_names(match.players).get(match.origin.host or ""),
        length=expected_length(match.game, match.state.options, match.origin.clock),
        free_seat=free_seat,
        name=guest_name(),
        needs_name=invite is None,
    )


@routes.get("/join")
def open_table(match_id: str) -> str | Response:
    """The same page, for a table that needs no invitation. A refused name is put right here."""
    return invitation(match_id, None)


@routes.post("/join")
@form_of(open_table)
def join(match_id: str) -> Response:
    return _seated(match_id, None)


@routes.post("/join/<invite>")
@form_of(invitation)
def accept(match_id: str, invite: str) -> Response:
    return _seated(match_id, invite)


@routes.post("/branches")
def branch(match_id: str) -> Response:
    form = request.form
    move = load(LineMoveSchema(), json_in(form["move"], "move")) if form.get("move") else None
    dice: Literal["same", "fresh"] = "same" if form.get("dice") == "same" else "fresh"
    wish = NewBranch(form.get("at", 0, type=int), dice, form.getlist("seat"), move)
    return _to_table(follow_up(seating.branch(player_or_new_guest(), match_id, wish)).id)


@routes.post("/again")
def again(match_id: str) -> Response:
    return _to_table(follow_up(seating.again(player_or_new_guest(), match_id, _entropy())).id)


def _seated(match_id: str, invite: str | None) -> Response:
    follow_up(seating.join_once(player_or_new_guest(), match_id, invite, _entropy()))
    return _to_table(match_id)


def _entropy() -> str | None:
    """The random text that the page's script adds to the dice."""
    return request.form.get("entropy", "")[:128] or None


def _to_table(match_id: str) -> Response:
    return redirect(url_for("match.page", match_id=match_id), 303)
