"""The bodies and queries of requests about matches."""

from typing import Any, get_args

from marshmallow import Schema, ValidationError, fields, validates_schema
from marshmallow.validate import Length, OneOf, Range

from app.http.schemas.common import LARGEST_SEQ, GameObject, ListQuery, bounded_text
from app.http.schemas.matches import ClockSchema
from games.kit.formats.schemas import Flag
from projections.match.events import UndoPolicy, Visibility

LONGEST_DRAFT = 100


class Eyes(fields.String):
    """A field for whose view is wanted: a seat's number, or "all"."""

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> Any:
        if value == "all":
            return value
        if not (value.isascii() and value.isdigit() and len(value) < 4):
            raise ValidationError('Must be a seat\'s number, or "all".')
        return int(value)


def _seats(**settings: Any) -> "fields.List[str]":
    return fields.List(
        bounded_text(60, '"me", "open", "player:NAME", or a bot such as "bot:normal".'),
        validate=Length(1, 16),
        **settings,
    )


def _entropy() -> fields.String:
    return bounded_text(128, "Any random text, which is mixed into the dice.")


class NewMatchSchema(Schema):
    game = bounded_text(64, "An id from `GET /games`.", required=True)
    seats = _seats(required=True)
    options = GameObject("Options")
    components = bounded_text(100_000, "Your own set of components, as TOML.")
    seed = bounded_text(200, "Chooses the dice, and marks the match as practice.", allow_none=True)
    entropy = _entropy()
    clock = fields.Nested(ClockSchema, allow_none=True)
    undo = fields.String(validate=OneOf(get_args(UndoPolicy)))
    visibility = fields.String(validate=OneOf(get_args(Visibility)))
    rated = Flag(metadata={"description": "It then allows no hint, branch or analysis until it ends."})


class JoinSchema(Schema):
    invite = bounded_text(64, "The match's `invite`. Not needed in the lobby, or for a seat that is kept for you.")
    entropy = _entropy()


class RematchSchema(Schema):
    entropy = _entropy()


class NewMoveSchema(Schema):
    prompt = bounded_text(32, "The id of the prompt that this answers.", required=True)
    action = GameObject("Action")
    actions = fields.List(
        GameObject("Action"),
        validate=Length(1, LONGEST_DRAFT),
        metadata={"description": "For a `drafted` prompt, a run of actions. All are played, or none."},
    )

    @validates_schema
    def one_or_the_other(self, data: dict[str, Any], **_: Any) -> None:
        if ("action" in data) == ("actions" in data):
            raise ValidationError("Send either an `action`, or a list of `actions`.", "action")


class LineMoveSchema(Schema):
    seat = fields.Integer(required=True, strict=True, validate=Range(0, 999))
    action = GameObject("Action", required=True)


class NewBranchSchema(Schema):
    at = fields.Integer(required=True, strict=True, metadata={"description": "The branch starts after this event."})
    dice = fields.String(validate=OneOf(["fresh", "same"]))
    seats = _seats()
    move = fields.Nested(LineMoveSchema, metadata={"description": "The branch opens with it. The seat must be yours."})


class NewOrderSchema(Schema):
    order = GameObject("Order")
    until = bounded_text(64, "The id of the phase at whose end the order lapses. Default: the whole match.")
    preset = bounded_text(64, "The id of a preset, in place of an order.")
    keep_own = Flag(metadata={"description": "With a preset: the orders that you gave one by one stay."})
    confirm = Flag(validate=OneOf([True]), metadata={"description": "Resumes the orders that a rewind suspended."})

    @validates_schema
    def one_or_the_other(self, data: dict[str, Any], **_: Any) -> None:
        if set(data) not in ({"order"}, {"order", "until"}, {"preset"}, {"preset", "keep_own"}, {"confirm"}):
            raise ValidationError("Send either an `order`, with any `until`, or a `preset`, or `confirm`.")


class EyesQuery(Schema):
    eyes = Eyes(data_key="as", load_default=None, metadata={"description": 'A seat\'s number, or "all".'})


class MatchQuery(EyesQuery):
    at = fields.Integer(load_default=None, metadata={"description": "The match as it stood after this event."})


class StreamQuery(Schema):
    after = fields.Integer(load_default=0, validate=Range(0, LARGEST_SEQ))


class EventsQuery(EyesQuery, StreamQuery):
    limit = fields.Integer(load_default=200, validate=Range(1, 1000))


class FilteredQuery(ListQuery):
    game = bounded_text(64, "A game's id.")
    opponent = bounded_text(40, "Another player's id, or part of their name.")


class HistoryQuery(FilteredQuery):
    outcome = fields.String(
        validate=OneOf(["", "won", "drawn", "lost", "void", "unfinished"]),
        metadata={"description": "A drawn match is a shared win, so `won` finds it too."},
    )
