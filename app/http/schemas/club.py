"""The requests and answers of seasons, members and their records."""

from marshmallow import Schema, fields
from marshmallow.validate import Length

from app.http.schemas.common import PageQuery, list_of, text
from app.http.schemas.shapes import FLAG, NUMBER, TEXT, TIME, WHOLE, shape
from app.http.schemas.tournament_requests import whole
from referee.club.seasons import LONGEST_NAME, MOST_PLACES, MOST_POINTS, RANGES


class SeasonRulesSchema(Schema):
    name = text("The season's.", LONGEST_NAME)
    points = fields.List(
        whole(0, MOST_POINTS),
        validate=Length(1, MOST_PLACES),
        metadata={"description": "For each place, from the first on. Any lower place gets the last figure."},
    )
    best = whole(*RANGES["best"], metadata={"description": "How many of a member's events count. 0 is all."})
    divisions = whole(*RANGES["divisions"])
    moving = whole(*RANGES["moving"], metadata={"description": "How many go up from a division, and how many down."})


class NextSeasonSchema(Schema):
    name = text("The new season's.", LONGEST_NAME, required=True)


class NewSeasonSchema(NextSeasonSchema, SeasonRulesSchema):
    pass


class SeasonEventSchema(Schema):
    tournament = text("Its id.", 32, required=True)


class PlacingSchema(Schema):
    player = text("A player's id.", 32, required=True)
    division = whole(*RANGES["divisions"], required=True)


class MembersQuery(PageQuery):
    q = text("Part of a name.", 40, load_default="")


BRIEF = {"id": TEXT, "name": TEXT, "ended_": TIME}
Score = shape("SeasonScore", tournament=TEXT, place=WHOLE, points=NUMBER, counted=FLAG)
Row = shape("SeasonRow", player=TEXT, name=TEXT, division=WHOLE, rank=WHOLE, points=NUMBER, move_=TEXT, scores=[Score])
Season = shape(
    "Season",
    **BRIEF,
    organiser_=TEXT,
    points=[WHOLE],
    best=WHOLE,
    divisions=WHOLE,
    moving=WHOLE,
    previous_=TEXT,
    following_=TEXT,
    final=FLAG,
    events=[shape("SeasonEventSummary", id=TEXT, name=TEXT, game=TEXT, status=TEXT)],
    table=[Row],
)
Seasons = list_of(shape("SeasonSummary", **BRIEF), "Seasons")
Winner = shape("Winner", name=TEXT, player_=TEXT, division=WHOLE)
Titles = list_of(shape("Title", id=TEXT, name=TEXT, game_=TEXT, ended=TIME, winners=[Winner], final=FLAG), "Titles")
Members = list_of(shape("Member", id=TEXT, name=TEXT, guest=FLAG, bot=FLAG, last_active_=TIME), "Members")
Tally = shape("Results", won=WHOLE, drawn=WHOLE, lost=WHOLE)
GameRecord = shape(
    "GameRecord",
    game=TEXT,
    results=Tally,
    accuracy_=NUMBER,
    analysed=WHOLE,
    rating_=WHOLE,
    history=[shape("RatingStep", time=TIME, rating=WHOLE)],
)
Profile = shape("Profile", id=TEXT, name=TEXT, guest=FLAG, bot=FLAG, games=[GameRecord], your_record_=Tally)
