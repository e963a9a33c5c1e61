"""What other sites may frame: public standings, pairings, season tables and replays.

They are rendered for nobody, whatever cookie comes with the request, so a frame can neither show a secret nor act.
"""

from flask import Blueprint, Response, render_template
from marshmallow import fields
from marshmallow.validate import Range

from app.http.context import provided
from app.http.parsing import query_of
from app.http.schemas.common import LARGEST_SEQ
from app.pages.club.seasons import rows_of
from app.pages.review.step import ReviewStep
from app.pages.table.parts import Parts
from app.pages.table.updates import Update, UpdateQuery
from app.pages.tournaments.layout import template_values
from app.pages.tournaments.paging import round_of
from app.pages.tournaments.shared_standings import rendering_of, window_on
from app.presenters.seats import seats_in_review
from referee.club.season_queries import SeasonQueries
from referee.matches.queries.matches import MatchQueries
from referee.tournaments.queries.tournaments import TournamentQueries

routes = Blueprint("embeds", __name__, url_prefix="/embed")

match_queries = provided(MatchQueries)
season_queries = provided(SeasonQueries)
tournament_queries = provided(TournamentQueries)


class ReplayQuery(UpdateQuery):
    at = fields.Integer(load_default=None, validate=Range(1, LARGEST_SEQ))


@routes.get("/tournaments/<tournament_id>")
def standings(tournament_id: str) -> str:
    """Shows the standings or, for a knockout, the bracket."""
    seen = tournament_queries.see_public(tournament_id)
    window = window_on(seen)
    shown = rendering_of(seen, window).for_entrant(None)
    return render_template("embeds/standings.html", **template_values(seen), window=window, standings=shown)


@routes.get("/tournaments/<tournament_id>/rounds")
def pairings(tournament_id: str) -> str:
    seen = tournament_queries.see_public(tournament_id)
    its_round, window = round_of(seen)
    return render_template("embeds/pairings.html", **template_values(seen), round=its_round, window=window)


@routes.get("/seasons/<season_id>")
def season(season_id: str) -> str:
    seen = season_queries.see(season_id)
    return render_template("embeds/season.html", seen=seen, season=seen.season, window=rows_of(seen, None), player=None)


@routes.get("/matches/<match_id>")
def replay(match_id: str) -> str | Response:
    query = query_of(ReplayQuery())
    seen = match_queries.see_public(match_id, query["at"])
    step, latest = ReviewStep(seen), seen.latest
    parts = Parts.render("embeds/replay_parts.html", game=latest.game, step=step, seats=seats_in_review(latest), own=[])
    if query["have"] is not None:
        return Update.of(parts, seen, query).response(query["have"])
    return render_template("embeds/replay.html", live=parts, game=latest.game, latest=latest)
