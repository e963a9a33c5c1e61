"""Reporting a text or a name, and the moderators' page."""

from flask import Blueprint, render_template, request, url_for
from werkzeug.wrappers import Response

from app.http.context import provided, signed_in
from app.http.parsing import load, query_of
from app.http.schemas.common import PageQuery
from app.http.schemas.moderation import NewActionSchema, SubjectSchema
from app.pages.account.settings import ask_to_sign_in
from app.pages.forms import done, form_of, onward, typed
from app.presenters.moderation import named_entries, named_reports
from referee.matches.table import TableCommands
from referee.moderation.commands import Action, Moderation
from referee.moderation.reports import Reports
from referee.moderation.subjects import Subject, Subjects
from referee.players.directory import Players
from referee.players.operators import Operators

SHOWN_REPORTS, ENTRIES = 30, 30
OUTCOMES = {
    "dismiss": "The report is dismissed.",
    "remove": "The text is removed, and its author is told why.",
    "rename": "They have the new name, and are told why.",
    "suspend": "They are locked out.",
    "reinstate": "They can play again.",
}

routes = Blueprint("moderating", __name__)
routes.before_request(ask_to_sign_in)

moderation = provided(Moderation)
operators = provided(Operators)
players = provided(Players)
reports = provided(Reports)
subjects = provided(Subjects)
table_commands = provided(TableCommands)


@routes.get("/report")
def report_page() -> str:
    subject = Subject(**query_of(SubjectSchema()))
    author, text = subjects.read(signed_in(), subject)
    name = players.shown_names([author])[author]
    return render_template("club/report.html", kind=subject.kind, text=text, name=name, back=onward())


@routes.post("/report")
@form_of(report_page)
def report() -> Response:
    player, subject = signed_in(), Subject(**query_of(SubjectSchema()))
    author = subjects.read(player, subject).author
    reports.file(player, subject, typed("reason"))
    if "block" in request.form:
        table_commands.block(player, author)
    return done("Reported to the moderators" + (", and blocked." if "block" in request.form else "."), onward())


@routes.get("/moderation")
def page() -> str:
    moderator, start = signed_in(), query_of(PageQuery())["start"]
    queue, entries = moderation.queue(moderator), moderation.entries(moderator, start, ENTRIES + 1)
    suspensions = operators.suspensions()
    return render_template(
        "club/moderation.html",
        reports=named_reports(queue[:SHOWN_REPORTS]),
        waiting=len(queue),
        suspensions=suspensions,
        names=players.shown_names(each.player for each in suspensions),
        chosen=players.one(request.args.get("player")),
        entries=named_entries(entries[:ENTRIES]),
        more=start + ENTRIES if entries[ENTRIES:] else None,
    )


@routes.post("/moderation/actions")
@form_of(page)
def act() -> Response:
    fields = {name: typed(name) for name in ("kind", "player", "name", "reason")}
    about = {"report": request.form.get("report", 0, int)} if "report" in request.form else {}
    entry = moderation.act(signed_in(), Action(**load(NewActionSchema(), fields | about)))
    return done(OUTCOMES[entry.kind], url_for(".page"))
