"""The API's answers about tournaments."""

from marshmallow import fields

from app.http.schemas.common import list_of
from app.http.schemas.matches import EventSchema
from app.http.schemas.shapes import FLAG, NUMBER, OBJECT, TEXT, TIME, WHOLE, WHOLE_OR_NULL, shape

BRIEF = {"id": TEXT, "name": TEXT, "game": TEXT, "format": TEXT, "status": TEXT, "seq": WHOLE}

Entrant = shape(
    "Entrant",
    number=WHOLE,
    name=TEXT,
    player_=TEXT,
    bot_=TEXT,
    rating_=WHOLE,
    status=TEXT,
    left_out=FLAG,
    checked_in=FLAG,
    requested_byes=[WHOLE],
)
Table = shape(
    "Table",
    id=TEXT,
    entrants=[WHOLE_OR_NULL],
    matches=[TEXT],
    status=TEXT,
    text=TEXT,
    outcome_=TEXT,
    result_=OBJECT,
    forfeits=[WHOLE],
)
Round = shape("PairedRound", number=WHOLE, time=TIME, tables=[Table], rests=OBJECT, bracket=[WHOLE_OR_NULL])
Ruling = shape(
    "Ruling",
    id=WHOLE,
    time=TIME,
    author=TEXT,
    kind=TEXT,
    text=TEXT,
    reason=TEXT,
    case_=WHOLE,
    table_=TEXT,
    entrant_=WHOLE,
    appeal_=TEXT,
    stands=FLAG,
    withdrawn=FLAG,
)
Tournament = shape(
    "Tournament",
    **BRIEF,
    terms=OBJECT,
    organiser=TEXT,
    chief=TEXT,
    arbiters=[TEXT],
    entrants=[Entrant],
    kept_apart=[[WHOLE]],
    rounds=[Round],
    rulings=[Ruling],
    closes_at_=TIME,
    check_in_is_open=FLAG,
    entry_closes_at_=TIME,
    round_dates=[shape("RoundDue", round=WHOLE, date=TIME)],
    season_=TEXT,
)
Tournaments = list_of(shape("TournamentSummary", **BRIEF), "Tournaments")

Term = shape("TieBreakTerm", round=WHOLE, value=NUMBER, note=TEXT, opponent_=WHOLE, cut=FLAG)
TieBreak = shape("TieBreak", name=TEXT, value=NUMBER, again=[NUMBER], note=TEXT, terms=[Term])
Appearance = shape("Appearance", round=WHOLE, kind=TEXT, points=NUMBER, table_=TEXT, seat_=WHOLE, opponent_=WHOLE)
Standing = shape(
    "Standing",
    entrant=WHOLE,
    name=TEXT,
    division=WHOLE,
    rank_=WHOLE,
    points=NUMBER,
    deducted=NUMBER,
    tie_breaks=[TieBreak],
    rounds=[Appearance],
)
Standings = list_of(Standing, "Standings")
Events = list_of(shape("TournamentEvent", seq=WHOLE, type=TEXT, time=TIME, text=TEXT), "TournamentEvents")
Invitation = shape("Invitation", entrant=WHOLE, name=TEXT, email_=TEXT, invitation=TEXT, link=TEXT)
Invitations = list_of(Invitation, "Invitations")
Mailed = shape("Mailed", queued=WHOLE, held_back=WHOLE, reason_=TEXT)
Mails = list_of(shape("InvitationMail", entrant=WHOLE, status=TEXT, delivered_=TIME, trouble_=TEXT), "InvitationMails")
Announcement = shape("Announcement", id=WHOLE, time=TIME, player=TEXT, name=TEXT, text=TEXT)
Announcements = list_of(Announcement, "Announcements")
Dashboard = list_of(
    shape(
        "TableProgress",
        table=TEXT,
        status_=TEXT,
        idle=WHOLE,
        deadline_=TIME,
        slow=FLAG,
        disputed=FLAG,
        date_=TIME,
        expected_end_=TIME,
        will_miss_date=FLAG,
    ),
    "Dashboard",
)
Roster = shape(
    "Roster",
    header=[TEXT],
    columns=OBJECT,
    entrants=[shape("Listed", row=WHOLE, name=TEXT, email_=TEXT, rating_=WHOLE, division_=WHOLE)],
    problems=[shape("RosterProblem", row=WHOLE, text=TEXT, blocks=FLAG)],
    encoding_=TEXT,
    imported=FLAG,
)

Meeting = shape("Meeting", match_=TEXT, game=TEXT, time=TIME, entrants=[WHOLE], winners=[WHOLE])
Case = shape(
    "Case",
    id=WHOLE,
    time=TIME,
    open=FLAG,
    lapses_at_=TIME,
    confidential=FLAG,
    role=TEXT,
    tables=[TEXT],
    match_=TEXT,
    at_=WHOLE,
    accused=[WHOLE],
    statements=[shape("Statement", name=TEXT, role=TEXT, text=TEXT, time=TIME)],
    rulings=[WHOLE],
)
CaseWithHistory = Case.from_dict(
    {"shared_history": fields.List(fields.Nested(Meeting), required=True)}, name="CaseWithHistory"
)
Cases = list_of(Case, "Cases")
Posting = shape("Posting", time=TIME, kind=TEXT, text=TEXT, seq_=WHOLE, left_=WHOLE, deadline_=TIME)
Desk = shape(
    "Desk",
    match=TEXT,
    at=WHOLE,
    open=FLAG,
    verdict=TEXT,
    view_=OBJECT,
    event_=EventSchema,
    ledgers=[[Posting]],
    chat=[shape("Said", name=TEXT, text=TEXT, time=TIME)],
    estimate_=shape("Estimate", seq=WHOLE, play_outs=WHOLE, chances=[NUMBER], margins=[NUMBER]),
)

Draw = shape("Draw", stream=TEXT, counter=WHOLE, range=WHOLE, value=WHOLE)
AuditLine = shape(
    "AuditLine", seq=WHOLE, type=TEXT, time=TIME, by=TEXT, text=TEXT, abandoned=FLAG, hash=TEXT, draws=[Draw]
)
Audit = shape("Audit", status=TEXT, verdict=TEXT, items=[AuditLine], next_=TEXT)
Ratings = list_of(
    shape("Rating", player=TEXT, name=TEXT, rating=WHOLE, mu=NUMBER, sigma=NUMBER, matches=WHOLE), "Ratings"
)
