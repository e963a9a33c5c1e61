"""Founding a tournament, running it, and reading its standings."""

from typing import Any

from flask import Response

from app.api.blueprint import PREFIX, Blueprint, items_reply, next_page, reply
from app.api.idempotency import command_of
from app.api.tournaments import serializers
from app.http.context import caller, client_address, provided, signed_in
from app.http.schemas import tournaments as schemas
from app.http.schemas.common import EmptySchema, ListQuery, PageQuery
from app.http.schemas.tournament_requests import (
    NewArbiterSchema,
    RepeatSchema,
    RoundDateSchema,
    RoundSchema,
    TermsSchema,
)
from app.presenters.paging import next_address, place_in
from app.presenters.spreadsheets import csv_reply, standings_rows
from projections.tournaments.events import Cancelled, Rescheduled
from referee.club.repeats import Repeats
from referee.tournaments.archives import Archives
from referee.tournaments.commands import TournamentCommands
from referee.tournaments.queries.tournaments import TournamentQueries
from workers.queues import Queues

ONE = "/tournaments/<tournament_id>"
READING = (401, 404)
WRITING = (401, 403, 404, 409)
FILE = {"type": "string"}

routes = Blueprint("tournaments", __name__, url_prefix=PREFIX, description="Tournaments and their standings")

archives = provided(Archives)
queues = provided(Queues)
repeats = provided(Repeats)
tournament_commands = provided(TournamentCommands)
tournament_queries = provided(TournamentQueries)


@routes.endpoint_for("GET", "/tournaments", schemas.Tournaments, query=ListQuery)
def public(query: dict[str, Any]) -> Response:
    """List the public tournaments, latest event first"""
    return _listed(query, None)


@routes.endpoint_for("GET", "/me/tournaments", schemas.Tournaments, query=ListQuery, errors=(401,))
def own(query: dict[str, Any]) -> Response:
    """List the tournaments that you have a part in"""
    return _listed(query, signed_in())


@routes.endpoint_for("POST", "/tournaments", schemas.Tournament, body=TermsSchema, status=201, errors=(401, 403))
def found(body: dict[str, Any]) -> Response:
    """Found a tournament, as its organiser and chief arbiter"""
    player = signed_in()
    return serializers.after_command(tournament_commands.found(player, body, command_of(player)), player, 201)


@routes.endpoint_for("GET", ONE, schemas.Tournament, errors=READING)
def show(tournament_id: str) -> Response:
    """See a tournament's terms, entrants, rounds and rulings"""
    return reply(serializers.whole(tournament_queries.see(caller(), tournament_id)))


@routes.endpoint_for("PUT", f"{ONE}/terms", schemas.Tournament, body=TermsSchema, errors=WRITING)
def change_terms(body: dict[str, Any], tournament_id: str) -> Response:
    """Replace the terms, before the start"""
    player = signed_in()
    return serializers.after_command(tournament_commands.change_terms(player, tournament_id, body), player)


@routes.endpoint_for("POST", f"{ONE}/arbiters", schemas.Tournament, body=NewArbiterSchema, errors=WRITING)
def appoint(body: dict[str, Any], tournament_id: str) -> Response:
    """Appoint an arbiter or the chief arbiter, or dismiss one"""
    player = signed_in()
    done = tournament_commands.appoint(player, tournament_id, body["name"], body["role"], command_of(player))
    return serializers.after_command(done, player)


@routes.endpoint_for("POST", f"{ONE}/start", schemas.Tournament, body=EmptySchema, errors=WRITING)
def start(body: dict[str, Any], tournament_id: str) -> Response:
    """Lock the terms and start. A worker then pairs the first round"""
    player = signed_in()
    return serializers.after_command(tournament_commands.start(player, tournament_id, command_of(player)), player)


@routes.endpoint_for("POST", f"{ONE}/cancel", schemas.Tournament, body=EmptySchema, errors=WRITING)
def cancel(body: dict[str, Any], tournament_id: str) -> Response:
    """Cancel a tournament that has not started"""
    player = signed_in()
    return serializers.after_command(
        tournament_commands.act(player, tournament_id, Cancelled(), command_of(player)), player
    )


@routes.endpoint_for("POST", f"{ONE}/rounds", schemas.Tournament, body=RoundSchema, status=201, errors=WRITING)
def pair(body: dict[str, Any], tournament_id: str) -> Response:
    """Give the word to pair and start the next round"""
    player = signed_in()
    done = tournament_commands.pair(player, tournament_id, body["round"], command_of(player), queues.enqueue_pairing)
    return serializers.after_command(done, player, 201)


@routes.endpoint_for("POST", f"{ONE}/dates", schemas.Tournament, body=RoundDateSchema, errors=WRITING)
def reschedule(body: dict[str, Any], tournament_id: str) -> Response:
    """For officials: set or move the date by which a round should be over"""
    player = signed_in()
    done = tournament_commands.act(player, tournament_id, Rescheduled(**body), command_of(player))
    return serializers.after_command(done, player)


@routes.endpoint_for("POST", f"{ONE}/repeats", schemas.Tournament, body=RepeatSchema, status=201, errors=WRITING)
def run_again(body: dict[str, Any], tournament_id: str) -> Response:
    """For officials: found a tournament on the same terms, with this one's entrants invited"""
    player = signed_in()
    done = repeats.run_again(player, tournament_id, body.get("name"), body.get("starts_at"), command_of(player))
    return serializers.after_command(done, player, 201)


@routes.endpoint_for("GET", f"{ONE}/standings", schemas.Standings, errors=READING)
def standings(tournament_id: str) -> Response:
    """Read the standings, with the crosstable and each tie-break's arithmetic"""
    seen = tournament_queries.see(caller(), tournament_id)
    return items_reply([serializers.standing(seen, row) for row in seen.standings])


@routes.endpoint_for("GET", f"{ONE}/standings.csv", FILE, errors=READING, content_type="text/csv")
def standings_file(tournament_id: str) -> Response:
    """Download the standings and crosstable"""
    seen = tournament_queries.see(caller(), tournament_id)
    return csv_reply(f"standings-{seen.tournament.id}.csv", standings_rows(seen.narrator, seen.standings))


@routes.endpoint_for("GET", f"{ONE}/dashboard", schemas.Dashboard, errors=(*READING, 403))
def dashboard(tournament_id: str) -> Response:
    """For officials: the tables in play, the disputed, the late and the slow first"""
    items = [
        {
            name: getattr(each, name)
            for name in ("deadline", "slow", "disputed", "date", "expected_end", "will_miss_date")
        }
        | {"table": each.table.id, "status": each.card and each.card.status, "idle": int(each.idle.total_seconds())}
        for each in tournament_queries.see(caller(), tournament_id).dashboard()
    ]
    return items_reply(items)


@routes.endpoint_for("GET", f"{ONE}/events", schemas.Events, query=PageQuery, errors=READING)
def events(query: dict[str, int], tournament_id: str) -> Response:
    """Read a tournament's log, from the event after `start`"""
    seen, last = tournament_queries.see(caller(), tournament_id), query["start"] + query["limit"]
    items = [
        {"seq": each.seq, "type": each.type, "time": each.time, "text": text}
        for each, text in seen.events(query["start"], last)
    ]
    return items_reply(items, next_page(last if last < seen.tournament.seq else None, query["limit"]))


@routes.endpoint_for("GET", f"{ONE}/archive", FILE, errors=(*READING, 409), content_type="application/zip")
def archive(tournament_id: str) -> Response:
    """Download a finished tournament with all its matches, for `orelog verify`"""
    response = Response(archives.download(caller() or client_address(), tournament_id), mimetype="application/zip")
    response.headers.set("Content-Disposition", "attachment", filename=f"{tournament_id}.zip")
    return response


def _listed(query: dict[str, Any], player: str | None) -> Response:
    page = tournament_queries.listed(place_in(query), query["limit"], player)
    return items_reply([*map(serializers.brief, page.items)], next_address(page))
