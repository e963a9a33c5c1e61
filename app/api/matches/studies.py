"""Trying lines of play, and keeping them in a study."""

from typing import Any

from flask import Response

from app.api.blueprint import PREFIX, Blueprint, items_reply, reply
from app.api.idempotency import asker, once
from app.http.context import caller, provided, signed_in
from app.http.schemas.common import EmptySchema, list_of
from app.http.schemas.matches import PreviewSchema
from app.http.schemas.studies import (
    LinePreviewSchema,
    MarksSchema,
    NewLineSchema,
    NewRemarkSchema,
    StudySchema,
    TrialSchema,
    TriedLineSchema,
)
from games.kit import Refusal
from referee.matches.play import Preview
from referee.matches.queries.lines import SeenLine
from referee.matches.queries.matches import MatchQueries
from referee.matches.studies import KeptLine, Remark, Studies, Study

ERRORS = (401, 403, 404, 409)
MATCH = "/matches/<match_id>"
STUDY = f"{MATCH}/studies/<study_id>"

routes = Blueprint("studies", __name__, url_prefix=PREFIX, description="Lines of play, and studies")

match_queries = provided(MatchQueries)
studies = provided(Studies)


@routes.endpoint_for("POST", f"{MATCH}/lines", TriedLineSchema, body=TrialSchema, errors=ERRORS)
def try_line(body: dict[str, Any], match_id: str) -> Response:
    """Try moves from any event, and see where they lead

    Nothing is stored. Forced moves are added at the end.
    """
    seen = SeenLine.of(match_queries.see(asker(), match_id), body["line"])
    if seen.problem:
        raise Refusal(f"line: {seen.problem}")
    seen = seen.continued(seen.last, (), stand_ins=body["play_on"])
    scene, outlook = seen.scene(seen.last), seen.outlook(seen.last)
    return reply(
        {
            "line": seen.line,
            "plies": [" ".join(seen.sentences(ply)) for ply in range(seen.last + 1)],
            "view": scene.view,
            "prompt": seen.prompt(seen.last),
            "result": scene.result,
            "chances": outlook and [round(100 * each, 2) for each in outlook.chances],
            "leads": outlook and [round(each, 2) for each in outlook.leads],
        }
    )


@routes.endpoint_for("POST", f"{MATCH}/lines/previews", PreviewSchema, body=LinePreviewSchema, errors=ERRORS)
def preview(body: dict[str, Any], match_id: str) -> Response:
    """See what a move in a line would cost or risk"""
    seen = SeenLine.of(match_queries.see(asker(), match_id), body["line"])
    try:
        return reply(Preview(legal=True, sentences=seen.preview(body["ply"], body["action"])))
    except Refusal as refusal:
        return reply(Preview(legal=False, refusal=str(refusal)))


@routes.endpoint_for("GET", f"{MATCH}/studies", list_of(StudySchema, "Studies"), errors=ERRORS)
def own(match_id: str) -> Response:
    """List the studies of a match that you have started or added to"""
    player = signed_in()
    match_queries.see(player, match_id)
    return items_reply([_study(each) for each in studies.of_player(player, match_id)])


@routes.endpoint_for("POST", f"{MATCH}/studies", StudySchema, body=EmptySchema, status=201, errors=ERRORS)
def start(body: dict[str, Any], match_id: str) -> Response:
    """Start a study of a finished match"""
    player = signed_in()
    _, made = once(player, lambda command: studies.start(player, match_id, command))
    return reply(_study(studies.read(player, match_id, made)), 201)


@routes.endpoint_for("GET", STUDY, StudySchema, errors=ERRORS)
def show(match_id: str, study_id: str) -> Response:
    """Read a study"""
    return reply(_study(studies.read(caller(), match_id, study_id)))


@routes.endpoint_for("POST", f"{STUDY}/lines", StudySchema, body=NewLineSchema, status=201, errors=ERRORS)
def keep(body: dict[str, Any], match_id: str, study_id: str) -> Response:
    """Keep a line under a name"""
    player = signed_in()
    _, made = once(player, lambda command: studies.keep(player, match_id, study_id, **body, command=command))
    return reply(_study(studies.read(player, match_id, study_id)) | {"made": made}, 201)


@routes.endpoint_for("PUT", f"{STUDY}/lines/<line_id>/marks", StudySchema, body=MarksSchema, errors=ERRORS)
def mark(body: dict[str, Any], match_id: str, study_id: str, line_id: str) -> Response:
    """Replace the arrows and rings at one ply of a kept line"""
    player = signed_in()
    studies.mark(player, match_id, study_id, line_id, **body)
    return reply(_study(studies.read(player, match_id, study_id)))


@routes.endpoint_for("POST", f"{STUDY}/comments", StudySchema, body=NewRemarkSchema, status=201, errors=ERRORS)
def comment(body: dict[str, Any], match_id: str, study_id: str) -> Response:
    """Comment on a ply of a kept line"""
    player, said = signed_in(), (body["line"], body["ply"], body["text"])
    _, made = once(player, lambda command: studies.remark(player, match_id, study_id, *said, command))
    return reply(_study(studies.read(player, match_id, study_id)) | {"made": made}, 201)


@routes.endpoint_for("DELETE", f"{STUDY}/entries/<entry_id>", StudySchema, errors=ERRORS)
def delete(match_id: str, study_id: str, entry_id: str) -> Response:
    """Delete a comment, or a line with its comments"""
    player = signed_in()
    studies.delete(player, match_id, study_id, entry_id)
    return reply(_study(studies.read(player, match_id, study_id)))


def _study(study: Study) -> dict[str, Any]:
    def authored(entry: KeptLine | Remark) -> dict[str, Any]:
        return {"id": entry.id, "author": study.names.get(entry.player), "time": entry.time, "line": entry.line}

    return {
        "id": study.id,
        "match": study.match,
        "version": study.version,
        "lines": [authored(each) | {"name": each.name} for each in study.lines],
        "comments": [authored(each) | {"ply": each.ply, "text": each.text} for each in study.remarks],
    }
