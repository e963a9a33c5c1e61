"""Reporting a text or a name, and what moderators do about it."""

from typing import Any

from flask import Response

from app.api.blueprint import PREFIX, Blueprint, items_reply, next_page, reply
from app.api.idempotency import once
from app.http.context import provided, signed_in
from app.http.schemas import moderation as schemas
from app.http.schemas.common import PageQuery
from app.presenters.moderation import named_entries, named_reports
from app.presenters.paging import next_address, sliced
from referee.moderation.commands import Action, Moderation
from referee.moderation.reports import Reports
from referee.moderation.subjects import Subject

WRITING = (401, 403, 404, 409)

routes = Blueprint("moderation", __name__, url_prefix=PREFIX, description="Reports and moderation")

moderation = provided(Moderation)
reports = provided(Reports)


@routes.endpoint_for("POST", "/reports", schemas.Filed, body=schemas.NewReportSchema, status=201, errors=WRITING)
def report(body: dict[str, Any]) -> Response:
    """Report a name, or a text that you can see, to the moderators"""
    player, reason = signed_in(), body.pop("reason")
    number = once(player, lambda _: str(reports.file(player, Subject(**body), reason)))[1]
    return reply({"id": int(number)}, 201)


@routes.endpoint_for("GET", "/moderation/reports", schemas.Reports, query=PageQuery, errors=(401, 403))
def queue(query: dict[str, int]) -> Response:
    """For moderators: list the open reports, oldest first"""
    page = sliced(moderation.queue(signed_in()), query["start"], query["limit"])
    return items_reply(named_reports(page.items), next_address(page))


@routes.endpoint_for(
    "POST", "/moderation/actions", schemas.Entry, body=schemas.NewActionSchema, status=201, errors=WRITING
)
def act(body: dict[str, Any]) -> Response:
    """For moderators: dismiss a report, remove its text, or rename, suspend or reinstate a player"""
    player = signed_in()
    number = once(player, lambda _: str(moderation.act(player, Action(**body)).id))[1]
    return reply(named_entries([moderation.entry(player, int(number))])[0], 201)


@routes.endpoint_for("GET", "/moderation/actions", schemas.Entries, query=PageQuery, errors=(401, 403))
def record(query: dict[str, int]) -> Response:
    """For moderators: read the record, newest first"""
    start, limit = query["start"], query["limit"]
    found = moderation.entries(signed_in(), start, limit + 1)
    return items_reply(named_entries(found[:limit]), next_page(start + limit if found[limit:] else None, limit))
