"""What requests about tournaments may bring."""

from datetime import UTC, datetime
from decimal import Decimal
from typing import Any, get_args

from marshmallow import Schema, ValidationError, fields, validates_schema
from marshmallow.validate import Length, OneOf, Range

from app.http.schemas.common import LARGEST_SEQ, GameObject, text
from app.http.schemas.match_requests import MatchQuery
from app.http.schemas.matches import ClockSchema
from games.kit.formats.schemas import Flag
from projections.match.events import UndoPolicy
from projections.tournaments.events import RulingKind
from projections.tournaments.terms import POINT, Format, TieBreak
from referee.decide.tournaments.adjudication import LONGEST_REASON, MOST_TABLES
from referee.decide.tournaments.entry import MOST_ENTRANTS
from referee.decide.tournaments.schedule import MOST_DATES
from referee.decide.tournaments.terms import LONGEST_DESCRIPTION, LONGEST_NAME, RANGES
from referee.tournaments.disputes import LONGEST_STATEMENT
from referee.tournaments.rosters import ENCODINGS
from referee.tournaments.talk import LONGEST_ANNOUNCEMENT

FIRST_YEAR, LAST_YEAR = 2000, 2200


class Points(fields.Float):
    """A field for tournament points, which loads as hundredths."""

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> Any:
        number = super()._deserialize(value, *args, **kwargs)
        if not 0 <= number <= 100 or (hundredths := Decimal(str(number)) * POINT) % 1:
            raise ValidationError("Must be from 0 to 100, with up to two decimals.")
        return int(hundredths)


class Moment(fields.AwareDateTime):
    """A field for a time with its offset from UTC, which loads in UTC."""

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> datetime:
        moment = super()._deserialize(value, *args, **kwargs)
        if not FIRST_YEAR <= moment.year <= LAST_YEAR:
            raise ValidationError(f"The year must be from {FIRST_YEAR} to {LAST_YEAR}.")
        return moment.astimezone(UTC)


def whole(least: int = 1, most: int = LARGEST_SEQ, **settings: Any) -> fields.Integer:
    return fields.Integer(strict=True, validate=Range(least, most), **settings)


def one_of(*values: str, **settings: Any) -> fields.String:
    return fields.String(validate=OneOf(values), **settings)


def _reason() -> fields.String:
    return text("Everybody can read it.", LONGEST_REASON, required=True)


class ScoringSchema(Schema):
    win = Points()
    draw = Points()
    loss = Points()
    bye = Points()
    requested_bye = Points()


class TermsSchema(Schema):
    name = text("The tournament's.", LONGEST_NAME, required=True)
    description = text("Plain text.", LONGEST_DESCRIPTION)
    game = text("An id from `GET /games`.", 64, required=True)
    options = GameObject("Options")
    components = text("Your own set, as TOML.", 100_000, allow_none=True)
    format = one_of(*get_args(Format), required=True)
    rounds = whole(*RANGES["rounds"])
    cycles = whole(*RANGES["cycles"])
    divisions = whole(*RANGES["divisions"])
    all_at_once = Flag()
    knockout_ties = one_of("replay", "seed")
    table_size = whole(1, 6)
    remainder = one_of("smaller", "byes", "bots")
    opponents = fields.List(text("A bot's name.", 32), validate=Length(max=5))
    scoring = fields.Nested(ScoringSchema)
    tie_breaks = fields.List(one_of(*get_args(TieBreak)), validate=Length(max=10))
    most_requested_byes = whole(*RANGES["most_requested_byes"])
    clock = fields.Nested(ClockSchema, allow_none=True)
    timeouts = whole(*RANGES["timeouts"])
    no_shows = one_of("leave_out", "keep")
    undo = one_of(*get_args(UndoPolicy))
    rated = Flag()
    rounds_start = one_of("by_themselves", "on_word", "on_date")
    starts_at = Moment(allow_none=True, metadata={"description": "When it starts by itself."})
    entry_closes_at = Moment(allow_none=True, metadata={"description": "Default: `starts_at`."})
    check_in_minutes = whole(*RANGES["check_in_minutes"])
    round_dates = fields.List(
        Moment(), validate=Length(max=MOST_DATES), metadata={"description": "By when each round should be over."}
    )
    overdue = one_of("play_on", "slowest_loses")
    appeal_hours = whole(*RANGES["appeal_hours"])
    disputes_stop_clocks = Flag()
    sign_up = one_of("open", "invitation")
    bot_accounts = Flag(metadata={"description": "Whether they may enter. Default: true."})
    listed = Flag()


class NewArbiterSchema(Schema):
    name = text("An account's name, or an arbiter's id.", required=True)
    role = one_of("chief", "arbiter", "none", load_default="arbiter")


class NewEntrantSchema(Schema):
    """Empty to enter yourself."""

    invitation = text("The code of your invitation.", 64)
    mail = text("With it, the `mail` of the link that was mailed to you, to get notices at that address.", 32)
    bot = text("Officials only: a bot's name.", 32)
    name = text("Officials only: somebody to invite.")
    email = fields.Email(validate=Length(max=254))
    rating = whole(0, 9999)
    division = whole(*RANGES["divisions"])

    @validates_schema
    def one_way_in(self, data: dict[str, Any], **_: Any) -> None:
        ways: dict[str, set[str]] = {
            "invitation": {"mail"},
            "bot": {"rating", "division"},
            "name": {"email", "rating", "division"},
        }
        if data and not any(way in data and set(data) <= {way, *extras} for way, extras in ways.items()):
            raise ValidationError("Send nothing, or an `invitation`, or a `bot`, or a `name`.")


class RoundSchema(Schema):
    round = whole(required=True)


class RoundDateSchema(RoundSchema):
    date = Moment(required=True)


class RepeatSchema(Schema):
    name = text("Default: the same.", LONGEST_NAME)
    starts_at = Moment(metadata={"description": "The other dates keep their distances from it. Default: no dates."})


class MailingSchema(Schema):
    entrants = fields.List(
        whole(), validate=Length(max=MOST_ENTRANTS), metadata={"description": "Default: all who have had no mail."}
    )


class NewAnnouncementSchema(Schema):
    text = text("Plain text, which everybody can read.", LONGEST_ANNOUNCEMENT, required=True)


class ByeSchema(RoundSchema):
    wanted = Flag(load_default=True)


class SeparationSchema(Schema):
    entrants = fields.List(whole(), required=True, validate=Length(equal=2))
    wanted = Flag(load_default=True)


class RosterQuery(Schema):
    """With no column named, they are guessed. Columns count from 0."""

    preview = fields.Boolean(load_default=False)
    encoding = one_of(*ENCODINGS)
    name = fields.Integer()
    surname = fields.Integer()
    email = fields.Integer()
    rating = fields.Integer()
    division = fields.Integer()


class NewCaseSchema(Schema):
    tables = fields.List(text("Such as 2.5.", 16), required=True, validate=Length(1, MOST_TABLES))
    at = whole(metadata={"description": "The event in the first table's match."})
    accused = fields.List(whole(), validate=Length(max=6 * MOST_TABLES))
    stops_clocks = Flag()
    confidential = Flag()
    text = text("What the matter is.", LONGEST_STATEMENT, required=True)


class NewStatementSchema(Schema):
    summons = Flag(load_default=False, metadata={"description": "An arbiter puts it to the accused."})
    text = text("Plain text.", LONGEST_STATEMENT, required=True)


class NewRulingSchema(Schema):
    kind = one_of(*get_args(RulingKind), required=True)
    reason = _reason()
    case = whole()
    closes_case = Flag(metadata={"description": "Default: true."})
    table = text("Such as 2.5.", 16)
    entrant = whole()
    seconds = whole()
    to = whole()
    substitute = text("An account's name.")
    ranks = fields.List(whole(1, 6), validate=Length(max=6))
    scores = fields.List(whole(-LARGEST_SEQ), validate=Length(max=6))
    points = Points()


class AppealSchema(Schema):
    reason = _reason()


class DecisionSchema(AppealSchema):
    overturned = Flag(required=True)


class DeskQuery(MatchQuery):
    match = text("One of the table's matches. Default: the last.", 32, load_default=None)
