"""The bodies and answers of chat and notes."""

from marshmallow import Schema, fields
from marshmallow.validate import Range

from app.http.schemas.common import LARGEST_SEQ, text
from games.kit.formats.schemas import Flag
from referee.talk.messages import LONGEST_MESSAGE
from referee.talk.notes import LONGEST_NOTES


class NewMessageSchema(Schema):
    text = text("Plain text. @ before a player's or a seat's name mentions them.", LONGEST_MESSAGE, required=True)


class MessageSchema(Schema):
    id = fields.Integer(required=True)
    time = fields.DateTime(required=True)
    player = fields.String(required=True)
    name = fields.String(required=True)
    seat = fields.Integer(required=True, allow_none=True)
    text = fields.String(required=True)
    mentions = fields.List(fields.String(), required=True, metadata={"description": "Players' ids."})


class AfterQuery(Schema):
    after = fields.Integer(load_default=0, validate=Range(0, LARGEST_SEQ), metadata={"description": "A message's id."})


class MessagesQuery(AfterQuery):
    limit = fields.Integer(load_default=100, validate=Range(1, 1000))


class ReadSchema(Schema):
    read = fields.Integer(
        required=True,
        strict=True,
        validate=Range(0, LARGEST_SEQ),
        metadata={"description": "The id of the latest message that you have read."},
    )


class MessagesSchema(ReadSchema):
    items = fields.List(fields.Nested(MessageSchema), required=True)
    next = fields.String(required=True, allow_none=True)
    handles = fields.List(fields.String(), required=True, metadata={"description": "The others' names, to mention."})
    muted = fields.Boolean(required=True)


class MuteSchema(Schema):
    muted = Flag(required=True)


class NudgedSchema(Schema):
    players = fields.List(fields.String(), required=True, metadata={"description": "Whom the match waits for."})


class NotesSchema(Schema):
    text = text("Plain text, which nobody else sees.", LONGEST_NOTES, required=True)
