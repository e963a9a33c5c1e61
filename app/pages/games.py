"""A game's own pages: its rules, its files, and the form for a new match."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import Any

from flask import Blueprint, Response, abort, redirect, render_template, request, send_from_directory, url_for
from werkzeug.wrappers import Response as Redirect

from app.http.context import follow_up, provided
from app.http.parsing import load
from app.http.schemas.match_requests import NewMatchSchema
from app.pages import assets, option_form
from app.pages.covers import cover, cover_motion
from app.pages.rules import rules_of
from app.pages.visitors import guest_name, player_or_new_guest
from app.presenters.options import controls
from app.presenters.paces import PACES, clock_for
from games.kit import Game, Refusal
from games.kit.catalogue import installed
from referee.matches.seating import NewMatch, Seating
from referee.players.directory import Players
from referee.support.errors import Forbidden

routes = Blueprint("games", __name__, url_prefix="/games/<game_id>")

players = provided(Players)
seating = provided(Seating)


@routes.get("/rules")
def rules(game_id: str) -> str:
    game = game_or_404(game_id)
    return render_template("rules.html", game=game, text=rules_of(game), cover=cover(game))


@routes.get("/motion")
def motion(game_id: str) -> Response:
    """The moments that set the game's picture in motion."""
    response = cover_motion(game_or_404(game_id)).response("")
    response.vary.add("Accept-Encoding")
    return response


@routes.get("/static/<path:name>")
def file(game_id: str, name: str) -> Response:
    return assets.send(game_or_404(game_id).board_folder / "static", name)


@routes.get("/components.toml")
def components(game_id: str) -> Response:
    return send_from_directory(game_or_404(game_id).folder, "components.toml", mimetype="text/plain")


@routes.get("/new")
def new(game_id: str) -> str:
    return _form(game_or_404(game_id))


@routes.post("/new")
def create(game_id: str) -> Redirect | tuple[str, int]:
    """Opens a match from the form. The Play button sends no seats, and gets the game's suggestion."""
    game, form = game_or_404(game_id), request.form
    try:
        named = zip_longest(form.getlist("seat"), form.getlist("challenged"), fillvalue="")
        chosen = [f"player:{name}" if seat == "player" else seat for seat, name in named if seat]
        seats = chosen if "seat" in form else game.suggested_seats
        rated = bool(form.get("rated"))
        options = option_form.read(game, form, len(seats), is_contest=rated)
        wish: dict[str, Any] = {"game": game.id, "seats": seats, "options": options}
        wish |= {name: form[name] for name in ("visibility", "undo", "seed", "entropy", "components") if form.get(name)}
        load(NewMatchSchema(), wish)
        wish["rated"] = rated
        wish["clock"] = clock_for(form.get("pace", "none"))
        match = follow_up(seating.open(player_or_new_guest(), NewMatch(**wish)))
    except (Refusal, Forbidden) as refusal:
        return _form(game, str(refusal)), 403 if isinstance(refusal, Forbidden) else 422
    return redirect(url_for("match.page", match_id=match.id, coach=1 if form.get("coach") else None), 303)


def game_or_404(game_id: str) -> Game[Any]:
    return installed().get(game_id) or abort(404, "There is no such game here.")


def _form(game: Game[Any], refusal: str = "") -> str:
    challenged = request.form.getlist("challenged") or ["", request.args.get("challenged", "")]
    return render_template(
        "new_match.html",
        game=game,
        seats=request.form.getlist("seat") or _seats_linked_to(game),
        challenged=challenged,
        guests={each.id: each.name for each in players.find(filter(None, challenged)).values()},
        paces=PACES,
        controls=controls(game, request.form),
        has_components=(game.folder / "components.toml").exists(),
        name=request.form.get("name") or guest_name(),
        refusal=refusal,
    )


def _seats_linked_to(game: Game[Any]) -> Sequence[str]:
    """The seats that the form starts with. The lobby and profiles link here with an opponent in mind."""
    against = request.args.get("against")
    if against not in ("open", "player"):
        return game.suggested_seats
    return ["me", against, *["open"] * (game.seat_counts[0] - 2)]
