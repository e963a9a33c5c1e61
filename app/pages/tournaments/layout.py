"""What every page of one tournament is rendered with."""

from typing import Any

from flask import Response, render_template, request, url_for

from app.http.context import caller, provided
from app.http.shedding import is_background
from projections.tournaments import narration, tie_breaks
from referee.club.seasons import Seasons
from referee.decide.tournaments import adjudication
from referee.tournaments.queries.seen import SeenTournament
from referee.tournaments.queries.tournaments import TournamentQueries
from referee.tournaments.talk import TournamentTalk

seasons = provided(Seasons)
talk = provided(TournamentTalk)
tournament_queries = provided(TournamentQueries)


def seen_by_caller(tournament_id: str) -> SeenTournament:
    return tournament_queries.see(caller(), tournament_id, recent_names=is_background())


def answer_if_unchanged() -> Response | None:
    """Answers 304 to an open page that names the head of the tournament's log, if that is still its head."""
    if request.method != "GET" or not request.if_none_match or not request.view_args:
        return None
    head = tournament_queries.head_of(request.view_args["tournament_id"])
    return Response(status=304) if request.if_none_match.contains(head) else None


def render(template: str, seen: SeenTournament, **values: Any) -> str:
    heading = {
        "season": seasons.of_event(seen.tournament.id),
        "unread": talk.count_unread(seen.player, seen.tournament),
    }
    return render_template(f"tournaments/{template}.html", **template_values(seen), **heading, **values)


def template_values(seen: SeenTournament) -> dict[str, Any]:
    tournament = seen.tournament
    return {
        "seen": seen,
        "tournament": tournament,
        "terms": tournament.terms,
        "game": tournament.game,
        "name": seen.narrator.name,
        "narrator": seen.narrator,
        "api": url_for("tournaments.show", tournament_id=tournament.id),
        "words": narration,
        "figure": tie_breaks.format_number,
        "tie_break_names": tie_breaks.NAMES,
        "adjudication": adjudication,
    }
