"""A match's audit page, and the leaderboards."""

from flask import Blueprint, render_template

from app import audits
from app.api.bodies import PageQuery, StreamQuery
from app.context import caller, service
from app.leaders import leaders
from app.pages.queries import query_of
from app.seats import seats_of
from app.tournaments.shown import Shown
from app.verification import verification
from games.kit.catalogue import installed

LEADERS = 100

routes = Blueprint("record", __name__)


@routes.get("/matches/<match_id>/audit")
def audit(match_id: str) -> str:
    player, match, after = caller(), service().matches.latest(match_id), query_of(StreamQuery())["after"]
    trail, fixture = audits.trail(match, player, after), match.origin.fixture
    own = match.seats_of(player) if fixture else []
    return render_template(
        "audit.html",
        game=match.game,
        match=match,
        seats=seats_of(match),
        trail=trail,
        more=after + audits.PAGE if after + audits.PAGE < match.seq else None,
        verification=verification(match),
        shown=Shown(service().tournaments.latest(fixture.tournament), player) if fixture else None,
        ledger=service().evidence.ledgers(match)[own[0]] if own else [],
    )


@routes.get("/games/<game_id>/ratings")
def ratings(game_id: str) -> str:
    start = query_of(PageQuery())["start"]
    found, more = leaders(game_id, start, LEADERS)
    games = [each for each in installed().values() if not each.co_operative]
    return render_template(
        "ratings.html", game=installed()[game_id], games=games, leaders=found, start=start, more=more
    )
