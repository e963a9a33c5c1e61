"""The API's answers about matches."""

from typing import Any, get_args

from marshmallow import Schema, ValidationError, fields, post_load, validates_schema
from marshmallow.validate import OneOf, Range

from app.http.schemas.common import GameObject, bounded_text, list_of
from games.kit.formats.schemas import Flag
from projections.match.events import Clock
from projections.match.state import Status

MOST_VACATION_DAYS = 60
LONGEST_BANK = 90 * 86_400


class ClockSchema(Schema):
    bank = fields.Integer(required=True, strict=True, validate=Range(1, LONGEST_BANK))
    increment = fields.Integer(required=True, strict=True, validate=Range(0, LONGEST_BANK))
    cap = fields.Integer(required=True, strict=True, validate=Range(1, LONGEST_BANK))
    nights = Flag(metadata={"description": "Skips 23:00 to 07:00 in each player's time zone."})
    vacation_days = fields.Integer(strict=True, validate=Range(0, MOST_VACATION_DAYS))

    @post_load
    def as_clock(self, data: dict[str, Any], **_: Any) -> Clock:
        return Clock(**data)

    @validates_schema
    def bank_within_cap(self, data: dict[str, Any], **_: Any) -> None:
        if data["cap"] < data["bank"]:
            raise ValidationError("Must be at least the bank.", "cap")


class PlayerSchema(Schema):
    id = fields.String(required=True)
    name = fields.String(required=True)
    token = fields.String(required=True)


class KeySchema(Schema):
    key = fields.String(required=True, metadata={"description": "An Ed25519 public key, in hex."})
    current = fields.Boolean(required=True)


class GameSchema(Schema):
    id = fields.String(required=True)
    name = fields.String(required=True)
    goal = fields.String(required=True)
    seats = fields.Nested(Schema.from_dict({"min": fields.Integer(), "max": fields.Integer()}, name="SeatRange"))
    bots = fields.List(fields.String(), required=True)
    options = fields.Dict(required=True, metadata={"description": "Each option's JSON Schema, with its default."})


class SeatSchema(Schema):
    seat = fields.Integer(required=True)
    label = fields.String(required=True, metadata={"description": "What the game and its log call this seat."})
    player = fields.String(required=True, allow_none=True)
    bot = fields.String(required=True, allow_none=True)
    name = fields.String(required=True, allow_none=True, metadata={"description": "Null while the seat is open."})
    kept_for = bounded_text(40, "Who is challenged to it, or whom a bot stands in for.", required=True, allow_none=True)


class PromptSchema(Schema):
    id = fields.String(required=True)
    seat = fields.Integer(required=True)
    kind = fields.String(required=True)
    text = fields.String(required=True)
    lesson = fields.String(required=True)
    question = fields.Dict(required=True, metadata={"description": "What is on offer, field by field."})
    default = GameObject("Action", required=True)
    sealed = fields.Boolean(required=True)
    drafted = fields.Boolean(required=True, metadata={"description": "It takes several `actions` at once."})
    optional = fields.Boolean(required=True, metadata={"description": "Nobody waits for an answer."})
    answered = fields.Boolean(required=True, metadata={"description": "A sealed answer is in, and may be replaced."})


class ResultSchema(Schema):
    scores = fields.List(fields.Integer(), required=True)
    ranks = fields.List(fields.Integer(), required=True)
    winners = fields.List(fields.Integer(), required=True)
    reason = fields.String(required=True)


class ParentSchema(Schema):
    match = fields.String(required=True)
    seq = fields.Integer(required=True)
    hash = fields.String(required=True)
    exact = fields.Boolean(required=True, metadata={"description": "False if hidden things were drawn anew."})
    dice = fields.String(required=True)


class SummarySchema(Schema):
    id = fields.String(required=True)
    game = fields.String(required=True)
    status = fields.String(required=True, validate=OneOf(get_args(Status)))
    seq = fields.Integer(required=True)
    seats = fields.List(fields.Nested(SeatSchema), required=True)
    waiting_for = fields.List(fields.Integer(), required=True)
    result = fields.Nested(ResultSchema, required=True, allow_none=True)
    clock = fields.Nested(ClockSchema, required=True, allow_none=True)


class SeatClockSchema(Schema):
    left = fields.Integer(required=True, metadata={"description": "Seconds, as of the match's `time`."})
    deadline = fields.DateTime(required=True, allow_none=True)
    away_until = fields.DateTime(required=True, allow_none=True)
    vacation_left = fields.Integer(required=True)


class ProposalSchema(Schema):
    seq = fields.Integer(required=True)
    seat = fields.Integer(required=True)
    motion = fields.String(required=True)
    target = fields.Integer(required=True, allow_none=True, metadata={"description": "An event, or a seat."})
    awaits = fields.List(fields.Integer(), required=True)
    blocked_by = fields.Integer(required=True, allow_none=True)
    reason = fields.String(required=True, allow_none=True, metadata={"description": "Why an undo needs consent."})


class HintSchema(Schema):
    prompt = fields.String(required=True)
    seat = fields.Integer(required=True)
    action = GameObject("Action", required=True, allow_none=True)
    text = fields.String(required=True, allow_none=True, metadata={"description": "Null while the bot is thinking."})
    reason = fields.String(required=True, allow_none=True, metadata={"description": "What it has over other moves."})


class MatchSchema(SummarySchema):
    view = fields.Dict(required=True, metadata={"description": "The game's state, as the caller may see it."})
    agenda = fields.List(fields.Dict(), required=True, metadata={"description": "What remains to be done, next first."})
    prompts = fields.List(fields.Nested(PromptSchema), required=True)
    optional_prompts = fields.List(fields.Nested(PromptSchema), required=True)
    hints = fields.List(fields.Nested(HintSchema), required=True)
    fixture = fields.Dict(required=True, allow_none=True, metadata={"description": "Its `tournament` and `table`."})
    held = fields.Boolean(required=True, metadata={"description": "A dispute or an arbiter has stopped the clocks."})
    rated = fields.Boolean(required=True)
    imported_from = fields.String(
        required=True, allow_none=True, metadata={"description": "Its id where it was played."}
    )
    parent = fields.Nested(ParentSchema, required=True, allow_none=True)
    commitment = fields.String(required=True, metadata={"description": "The SHA-256 of the match's secret."})
    secret = fields.String(required=True, allow_none=True, metadata={"description": "Null until the match ends."})
    visibility = fields.String(required=True)
    practice = fields.Boolean(required=True)
    time = fields.DateTime(required=True, metadata={"description": "Of the latest event."})
    clocks = fields.List(fields.Nested(SeatClockSchema), required=True)
    paused = fields.Boolean(required=True)
    undo = fields.String(required=True)
    rewound_past_reveal = fields.Boolean(required=True)
    proposal = fields.Nested(ProposalSchema, required=True, allow_none=True)
    invite = fields.String(metadata={"description": "For the match's own players, while a seat is open."})


class SignedSchema(Schema):
    signed = fields.String(required=True)
    key = fields.String(required=True)
    signature = fields.String(required=True)


class MoveSchema(Schema):
    seq = fields.Integer(required=True)
    receipt = fields.Nested(SignedSchema, required=True)
    prompts = fields.List(fields.Nested(PromptSchema), required=True)


class PreviewSchema(Schema):
    legal = fields.Boolean(required=True)
    refusal = fields.String(required=True, allow_none=True)
    sentences = fields.List(fields.String(), required=True)
    undoable = fields.Boolean(metadata={"description": "Whether you could undo it at once, with nobody's consent."})


class EventSchema(Schema):
    seq = fields.Integer(required=True)
    type = fields.String(required=True)
    time = fields.DateTime(required=True)
    seat = fields.Integer(required=True, allow_none=True)
    text = fields.String(required=True)
    facts = fields.List(fields.Dict(), required=True)
    by_order = fields.Boolean(required=True, metadata={"description": "True for a move by your own standing order."})
    timed_out = fields.Boolean(required=True)
    abandoned = fields.Boolean(required=True, metadata={"description": "A later rewind has undone it."})


class PhaseSchema(Schema):
    id = fields.String(required=True)
    name = fields.String(required=True)


class StandingOrderSchema(Schema):
    id = fields.String(required=True)
    order = GameObject("Order", required=True)
    text = fields.String(required=True)
    until = fields.Nested(PhaseSchema, required=True)
    lapsed = fields.String(required=True, allow_none=True, metadata={"description": "Why it no longer applies."})


class PresetSchema(Schema):
    id = fields.String(required=True)
    name = fields.String(required=True)
    description = fields.String(required=True)
    orders = fields.List(GameObject("Order"), required=True)


class OrdersSchema(Schema):
    items = fields.List(fields.Nested(StandingOrderSchema), required=True)
    next = fields.String(required=True, allow_none=True)
    phases = fields.List(fields.Nested(PhaseSchema), required=True)
    presets = fields.List(fields.Nested(PresetSchema), required=True)


class TurnSchema(Schema):
    match = fields.String(required=True)
    game = fields.String(required=True)
    kind = fields.String(required=True, validate=OneOf(["turn", "consent", "challenge"]))
    deadline = fields.DateTime(required=True, allow_none=True)


class DutySchema(Schema):
    tournament = fields.String(required=True)
    game = fields.String(required=True)
    kind = fields.String(
        required=True,
        metadata={"description": "rule, reply, hear_appeal, pair, appoint, return, check_in, take_place or start."},
    )
    number = fields.Integer(required=True, metadata={"description": "Of the case, ruling, round or entrant."})


class TurnsSchema(Schema):
    items = fields.List(fields.Nested(TurnSchema), required=True)
    next = fields.String(required=True, allow_none=True)
    duties = fields.List(fields.Nested(DutySchema), metadata={"description": "Only if you have any."})


class ProblemSchema(Schema):
    type = fields.String(required=True)
    title = fields.String(required=True)
    status = fields.Integer(required=True)
    detail = fields.String(required=True)
    prompts = fields.List(fields.Nested(PromptSchema))


SummariesSchema = list_of(SummarySchema, "Summaries")
