"""The requests and answers of reports and moderation."""

from typing import get_args

from marshmallow import Schema

from app.http.schemas.common import list_of, text
from app.http.schemas.shapes import TEXT, TIME, WHOLE, shape
from app.http.schemas.tournament_requests import one_of, whole
from referee.moderation.record import ActionKind
from referee.moderation.subjects import SubjectKind
from referee.players.operators import LONGEST_REASON


class SubjectSchema(Schema):
    kind = one_of(*get_args(SubjectKind), required=True)
    place = text("The id of the player, match, tournament or season.", 32, required=True)
    item = text("The id of the message, announcement or comment. In a study, STUDY/ENTRY.", 64, load_default="")


class NewReportSchema(SubjectSchema):
    reason = text("Only moderators read it.", LONGEST_REASON, load_default="")


class NewActionSchema(Schema):
    kind = one_of(*get_args(ActionKind), required=True)
    report = whole(metadata={"description": "The report that this settles."})
    player = text("With no report: an account's name, or any player's id.")
    name = text("For `rename`: the new name.")
    reason = text("The player is shown it. `dismiss` and `reinstate` need none.", LONGEST_REASON)


class NewModeratorSchema(Schema):
    player = text("An account's name or id.", required=True)


Filed = shape("FiledReport", id=WHOLE)
Report = shape(
    "Report",
    id=WHOLE,
    time=TIME,
    kind=TEXT,
    text=TEXT,
    player=TEXT,
    name=TEXT,
    reporter=TEXT,
    reporter_name=TEXT,
    reason=TEXT,
)
Reports = list_of(Report, "Reports")
Entry = shape(
    "ModerationEntry",
    id=WHOLE,
    time=TIME,
    kind=TEXT,
    moderator_name=TEXT,
    player_=TEXT,
    name=TEXT,
    reason=TEXT,
    text=TEXT,
)
Entries = list_of(Entry, "ModerationEntries")
Moderator = shape("Moderator", id=TEXT, name=TEXT)
Moderators = list_of(Moderator, "Moderators")
