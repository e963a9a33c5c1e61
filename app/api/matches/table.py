"""What players do at the table besides moving: undo, clocks, agreements and seats."""

from typing import Any

from flask import Response

from app.api.blueprint import PREFIX, Blueprint, reply
from app.api.idempotency import command_of
from app.api.matches import serializers
from app.http.context import follow_up, provided, signed_in
from app.http.schemas.common import EmptySchema
from app.http.schemas.matches import MatchSchema, SummarySchema
from app.http.schemas.table import (
    AnswerSchema,
    FillSchema,
    GiftSchema,
    NewProposalSchema,
    NewVacationSchema,
    ResignSchema,
    UndoSchema,
    VacationsSchema,
)
from referee.matches.queries.lists import MatchLists
from referee.matches.seating import Seating
from referee.matches.table import TableCommands
from referee.matches.writer import Done

ERRORS = (401, 403, 404, 409)

routes = Blueprint("table", __name__, url_prefix=PREFIX, description="Undo, clocks, agreements and seats")

match_lists = provided(MatchLists)
seating = provided(Seating)
table_commands = provided(TableCommands)


@routes.endpoint_for("POST", "/matches/<match_id>/undo", MatchSchema, body=UndoSchema, also=202, errors=ERRORS)
def undo(body: dict[str, Any], match_id: str) -> Response:
    """Go back to an event

    Answers 200 if that is done, and 202 if it waits, as the match's `proposal`, for the other players' consent.
    """
    player = signed_in()
    done = table_commands.undo(player, match_id, body["to"], body["head"], command_of(player))
    return _settled_or_waiting(done, player)


@routes.endpoint_for(
    "POST", "/matches/<match_id>/proposals", MatchSchema, body=NewProposalSchema, also=202, errors=ERRORS
)
def propose(body: dict[str, Any], match_id: str) -> Response:
    """Propose to pause, to abandon the match, or to replace a silent player

    Answers 200 if nobody else has to agree, and otherwise 202.
    """
    player = signed_in()
    done = table_commands.propose(player, match_id, body["motion"], body.get("seat"), command_of(player))
    return _settled_or_waiting(done, player)


@routes.endpoint_for(
    "POST",
    "/matches/<match_id>/proposals/<int:seq>/answers",
    MatchSchema,
    body=AnswerSchema,
    errors=ERRORS,
)
def answer(body: dict[str, Any], match_id: str, seq: int) -> Response:
    """Agree to a proposal, turn it down, or withdraw your own"""
    player = signed_in()
    return serializers.match_reply(
        table_commands.answer(player, match_id, seq, body["agree"], command_of(player)), player
    )


@routes.endpoint_for("POST", "/matches/<match_id>/unpause", MatchSchema, body=EmptySchema, errors=ERRORS)
def unpause(body: dict[str, Any], match_id: str) -> Response:
    """Start paused clocks again"""
    player = signed_in()
    return serializers.match_reply(table_commands.unpause(player, match_id, command_of(player)), player)


@routes.endpoint_for("POST", "/matches/<match_id>/time", MatchSchema, body=GiftSchema, errors=ERRORS)
def give_time(body: dict[str, Any], match_id: str) -> Response:
    """Give another player time"""
    player = signed_in()
    done = table_commands.give_time(player, match_id, body["seat"], body["seconds"], command_of(player))
    return serializers.match_reply(done, player)


@routes.endpoint_for("POST", "/matches/<match_id>/resign", MatchSchema, body=ResignSchema, errors=ERRORS)
def resign(body: dict[str, Any], match_id: str) -> Response:
    """Resign"""
    player = signed_in()
    return serializers.match_reply(
        table_commands.resign(player, match_id, body.get("seat"), command_of(player)), player
    )


@routes.endpoint_for("POST", "/matches/<match_id>/leave", SummarySchema, body=EmptySchema, errors=ERRORS)
def leave(body: dict[str, Any], match_id: str) -> Response:
    """Give up your seat before the start, or turn down a challenge"""
    player = signed_in()
    return reply(serializers.summary(follow_up(table_commands.leave(player, match_id, command_of(player)))))


@routes.endpoint_for("POST", "/matches/<match_id>/cancel", MatchSchema, body=EmptySchema, errors=ERRORS)
def cancel(body: dict[str, Any], match_id: str) -> Response:
    """Cancel your match before it starts"""
    player = signed_in()
    return serializers.match_reply(table_commands.cancel(player, match_id, command_of(player)), player)


@routes.endpoint_for("POST", "/matches/<match_id>/fill", MatchSchema, body=FillSchema, errors=ERRORS)
def fill(body: dict[str, Any], match_id: str) -> Response:
    """Give every open seat of your match to a bot, and start"""
    player = signed_in()
    return serializers.match_reply(seating.fill(player, match_id, body["bot"], command_of(player)), player)


@routes.endpoint_for("POST", "/me/vacation", VacationsSchema, body=NewVacationSchema, errors=(401,))
def vacation(body: dict[str, Any]) -> Response:
    """Stop your clocks in all your matches, and in those that start meanwhile, or with 0 days start them again"""
    player = signed_in()
    matches = map(follow_up, table_commands.go_on_vacation(player, body["days"], command_of(player)))
    items = [{"match": match.id, "until": match.seat_clocks[match.seats_of(player)[0]].away_until} for match in matches]
    away = match_lists.vacation(player, match_lists.overview(player))
    uncovered = [card.id for card in away.uncovered] if away else []
    return reply({"items": items, "next": None, "until": away and away.until, "uncovered": uncovered})


def _settled_or_waiting(done: Done, player: str) -> Response:
    """Answers with the match: 202 if the command has opened a proposal, and otherwise 200."""
    proposal = done.match.proposal
    return serializers.match_reply(done, player, 202 if proposal and proposal.seq == done.match.seq else 200)
