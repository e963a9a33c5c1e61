"""The bodies and answers of accounts, tokens and channels. What a value may be is the referee's to say."""

from collections.abc import Sequence
from typing import Any, get_args

from marshmallow import Schema, ValidationError, fields, validates_schema
from marshmallow.validate import OneOf

from app.http.schemas.common import text
from app.http.schemas.shapes import FLAG, TEXT, TIME, WHOLE, shape
from app.http.schemas.tournament_requests import Moment
from games.kit.formats.schemas import Flag
from referee.notices.channels import LONGEST_ADDRESS, ChannelKind
from referee.notices.notice import KINDS, LISTED_KINDS, TOPICS
from referee.players.tokens import TokenKind


def _new_password() -> fields.String:
    return text("8 to 200 characters.", required=True)


def _time_zone(**settings: Any) -> fields.String:
    return text("An IANA name, such as Europe/Berlin.", **settings)


def _invitation() -> fields.String:
    return text("For an invite-only server: the last part of the operator's link.")


def _some_of(choices: Sequence[str], required: bool = True) -> "fields.List[str]":
    return fields.List(fields.String(validate=OneOf(choices)), required=required)


class NewGuestSchema(Schema):
    name = text("Up to 40 characters, and unlike any account's.", load_default="")
    time_zone = _time_zone(load_default="UTC")
    invitation = _invitation()


class EnrolmentSchema(Schema):
    name = text("Up to 40 characters, and unlike any other account's.", required=True)
    password = _new_password()
    bot = Flag(load_default=False, metadata={"description": "A program plays it. This is for good."})


class NewAccountSchema(EnrolmentSchema):
    time_zone = _time_zone(load_default="UTC")
    invitation = _invitation()


class ChangesSchema(Schema):
    name = text("Only a guest's can change.")
    bot = Flag(metadata={"description": "True marks your account as a bot, for good."})
    time_zone = _time_zone()


class NewPasswordSchema(Schema):
    old_password = text("The password as it is.", required=True)
    password = _new_password()


class DeletionSchema(Schema):
    password = text("A guest has none.", load_default="")


class ResetRequestSchema(Schema):
    name = text("The account's.", required=True)


class CodeSchema(Schema):
    code = text("The last part of the link.", required=True)


class ResetSchema(CodeSchema):
    password = _new_password()


class MeSchema(Schema):
    id = fields.String(required=True)
    name = fields.String(required=True)
    guest = fields.Boolean(required=True)
    bot = fields.Boolean(required=True)
    time_zone = _time_zone(required=True)
    return_link = text("Lets a guest in from another device.", required=True, allow_none=True)


class NewTokenSchema(Schema):
    label = text("Up to 60 characters, to know it by.", load_default="API")


class SignInSchema(NewTokenSchema):
    name = text("The account's.")
    password = text("The account's.")
    code = text("In place of both, the last part of a guest's return link.")

    @validates_schema
    def one_or_the_other(self, data: dict[str, Any], **_: Any) -> None:
        if set(data) - {"label"} not in ({"name", "password"}, {"code"}):
            raise ValidationError("Send either a `name` and a `password`, or a `code`.")


class IssuedTokenSchema(Schema):
    id = fields.String(required=True)
    token = text("Shown only now.", required=True)


class TokenSchema(Schema):
    id = fields.String(required=True)
    kind = fields.String(required=True, validate=OneOf(get_args(TokenKind)))
    label = fields.String(required=True)
    created = fields.DateTime(required=True)
    current = fields.Boolean(required=True)


class NewChannelSchema(Schema):
    kind = fields.String(required=True, validate=OneOf(get_args(ChannelKind)))
    address = text("An e-mail address, a webhook's URL or a push endpoint.", LONGEST_ADDRESS, required=True)
    password = text("For `email`, which can reset it: your password.")
    p256dh = text("For `push`: the subscription's key.")
    auth = text("For `push`: the subscription's secret.")

    @validates_schema
    def what_the_kind_needs(self, data: dict[str, Any], **_: Any) -> None:
        needed = {"email": ["password"], "push": ["auth", "p256dh"]}.get(data["kind"], [])
        if sorted(set(data) - {"kind", "address"}) != needed:
            raise ValidationError(f"A channel of this kind takes: {', '.join(['address', *needed])}.")


class TopicsSchema(Schema):
    """A topic is a group of kinds, so send `topics` or `kinds`."""

    topics = _some_of(TOPICS, required=False)
    kinds = _some_of(KINDS, required=False)
    digest = Flag(metadata={"description": "Hold the notices for one delivery a day."})

    @validates_schema
    def one_way_to_choose(self, data: dict[str, Any], **_: Any) -> None:
        if not data or {"topics", "kinds"} <= set(data):
            raise ValidationError("Send `topics` or `kinds`, or `digest`.")


class ChannelSchema(Schema):
    id = fields.String(required=True)
    kind = fields.String(required=True, validate=OneOf(get_args(ChannelKind)))
    address = fields.String(required=True)
    topics = _some_of(TOPICS)
    kinds = _some_of(KINDS)
    digest = fields.Boolean(required=True)
    confirmed = fields.Boolean(required=True)
    secret = text("What a `webhook` is signed with.", required=True, allow_none=True)
    delivered = fields.DateTime(required=True, allow_none=True)
    trouble = text("Why the latest delivery failed.", required=True, allow_none=True)


class ChannelsSchema(Schema):
    items = fields.List(fields.Nested(ChannelSchema), required=True)
    next = fields.String(required=True, allow_none=True)
    push_key = text("The `applicationServerKey` to subscribe with.", required=True)
    unavailable = fields.Dict(
        fields.String(), fields.String(), required=True, metadata={"description": "The kinds not on offer, and why."}
    )


class ListedKindsSchema(Schema):
    kinds = _some_of(LISTED_KINDS)


class ReadUntilSchema(Schema):
    until = Moment(metadata={"description": "The `time` of the newest that you have read. Default: now."})


class GuestsBlockedSchema(Schema):
    guests = Flag(required=True, metadata={"description": "Whether every guest's challenge is refused."})


class NewBlockSchema(Schema):
    player = text("A player's id.", required=True)


Notification = shape(
    "Notification",
    id=TEXT,
    kind=TEXT,
    title=TEXT,
    text=TEXT,
    url=TEXT,
    match_=TEXT,
    tournament_=TEXT,
    time=TIME,
    read=FLAG,
)
Notifications = shape("Notifications", items=[Notification], next_=TEXT, unread=WHOLE, kinds=[TEXT])
Unread = shape("Unread", unread=WHOLE)
Block = shape("Block", player=TEXT, name=TEXT, time=TIME)
Blocks = shape("Blocks", items=[Block], next_=TEXT, guests=FLAG)
