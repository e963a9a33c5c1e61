"""The requests and answers of undo, proposals, clocks and seats."""

from marshmallow import Schema, fields
from marshmallow.validate import OneOf, Range

from app.http.schemas.common import text
from app.http.schemas.matches import MOST_VACATION_DAYS
from games.kit.formats.schemas import Flag


class UndoSchema(Schema):
    to = fields.Integer(required=True, strict=True, metadata={"description": "The match returns to just after this."})
    head = fields.Integer(required=True, strict=True, metadata={"description": "The latest `seq` that you have seen."})


class NewProposalSchema(Schema):
    motion = fields.String(required=True, validate=OneOf(["pause", "abandon", "replace"]))
    seat = fields.Integer(strict=True, metadata={"description": "The one to replace."})


class AnswerSchema(Schema):
    agree = Flag(required=True)


class GiftSchema(Schema):
    seat = fields.Integer(required=True, strict=True)
    seconds = fields.Integer(required=True, strict=True)


class ResignSchema(Schema):
    seat = fields.Integer(strict=True, metadata={"description": "Needed only if you hold several."})


class FillSchema(Schema):
    bot = text("A bot's name, such as `normal`.", 32, required=True)


class NewVacationSchema(Schema):
    days = fields.Integer(required=True, strict=True, validate=Range(0, MOST_VACATION_DAYS))


class VacationSchema(Schema):
    match = fields.String(required=True)
    until = fields.DateTime(required=True, allow_none=True)


class VacationsSchema(Schema):
    items = fields.List(fields.Nested(VacationSchema), required=True)
    next = fields.String(required=True, allow_none=True)
    until = fields.DateTime(required=True, allow_none=True)
    uncovered = fields.List(
        fields.String(), required=True, metadata={"description": "Matches whose clocks run sooner."}
    )
