"""The study page, and its updates."""

from dataclasses import dataclass, replace
from typing import Any
from urllib.parse import parse_qsl, urlencode

from flask import Blueprint, Response, redirect, render_template, request, url_for
from marshmallow import Schema, fields
from marshmallow.validate import Length, Range
from msgspec import convert
from werkzeug.wrappers import Response as Redirect

from app.http.context import caller, provided
from app.http.parsing import json_in, load, query_of
from app.http.schemas.common import LARGEST_SEQ
from app.http.schemas.match_requests import LONGEST_DRAFT, LineMoveSchema
from app.http.schemas.studies import ArrowSchema
from app.pages.review.mistakes import LINE_TITLES, Mistake
from app.pages.study.address import packed, unpacked
from app.pages.table.drafts import draft_for
from app.pages.table.parts import Parts, frame_of
from app.pages.table.updates import Update, UpdateQuery
from app.pages.visitors import player_or_new_guest
from app.presenters.seats import own_in_review, seats_in_review
from games.kit import Refusal
from projections.analysis import commentary
from projections.analysis.lines import Line, LineMove
from referee.matches.queries.lines import SeenLine
from referee.matches.queries.matches import MatchQueries
from referee.matches.studies import KeptLine, Studies, Study

routes = Blueprint("study", __name__, url_prefix="/matches/<match_id>")

match_queries = provided(MatchQueries)
studies = provided(Studies)


class StudyQuery(UpdateQuery):
    at = fields.Integer(load_default=None, validate=Range(1, LARGEST_SEQ))
    line = fields.String(load_default=None)
    """A packed line; or "better" or "played", for the likely course of the mistake at that event."""
    study = fields.String(load_default=None, validate=Length(max=32))
    kept = fields.String(load_default=None, validate=Length(max=32))
    ply = fields.Integer(load_default=None, validate=Range(0, LARGEST_SEQ))
    is_trying = fields.Boolean(data_key="try", load_default=False)
    change = fields.String(load_default=None)


class Change(Schema):
    """What the page wants done at the ply that it shows. The answer has the address of the line that results."""

    moves = fields.List(fields.Nested(LineMoveSchema), load_default=list, validate=Length(max=LONGEST_DRAFT))
    play_on = fields.Boolean(load_default=False)
    marks = fields.List(fields.Nested(ArrowSchema))


@dataclass(frozen=True)
class Shown:
    """A line at one ply, and where it comes from."""

    seen: SeenLine
    ply: int
    address: dict[str, Any]
    kept: KeptLine | None = None
    mistake: Mistake | None = None
    refusal: str | None = None


@routes.route("/study", methods=["GET", "POST"])
def page(match_id: str) -> str | Response:
    """Shows one ply of a line. A POST brings a draft, and changes nothing."""
    query, player = query_of(StudyQuery()), caller()
    study = studies.read(player, match_id, query["study"]) if query["study"] else None
    shown = _shown(match_id, query, study)
    if query["change"]:
        shown = _changed(shown, load(Change(), json_in(query["change"], "change")))
    parts, latest = _parts(shown, study, query["is_trying"]), shown.seen.seen.latest
    if query["have"] is None:
        return render_template("study.html", live=parts, game=latest.game, latest=latest, shown=shown)
    update = Update(parts)
    if query["after"] is not None and query["after"] < shown.ply:
        update.play(latest.game, len(latest.seats), shown.seen.replay(query["after"], shown.ply))
    return update.response(query["have"])


@routes.post("/study/enter")
def enter(match_id: str) -> Redirect:
    """Makes a visitor a guest, so that they can add to a study, and takes them back to where they were."""
    match_queries.see(caller(), match_id)  # so that no guest is made for a match that they cannot see
    player_or_new_guest()
    kept = urlencode(parse_qsl(request.form.get("address", "").removeprefix("?")))
    return redirect(f"{url_for('.page', match_id=match_id)}?{kept}#study", 303)


def _shown(match_id: str, query: dict[str, Any], study: Study | None) -> Shown:
    seen, kept, mistake = match_queries.see(caller(), match_id), None, None
    address = {name: query[name] for name in ("at", "line")}
    if query["line"] in LINE_TITLES:
        mistake = Mistake.at(seen, query["at"] or 1)
        line = mistake.line(query["line"])
    elif query["line"]:
        line = unpacked(query["line"])
    elif study and study.lines and query["at"] is None:
        # A link outlasts its line, and then opens the rest of the study.
        kept = next((each for each in study.lines if each.id == query["kept"]), study.lines[0])
        line = kept.line
    else:
        line = Line(query["at"] or seen.latest.seq)
    played = SeenLine.of(seen, line)
    ply = played.last if query["ply"] is None else min(query["ply"], played.last)
    return Shown(played, ply, address | {"kept": kept and kept.id}, kept, mistake)


def _changed(shown: Shown, change: dict[str, Any]) -> Shown:
    try:
        if "marks" in change:
            seen, ply = replace(shown.seen, line=shown.seen.line.marked(shown.ply, change["marks"])), shown.ply
        else:
            seen = shown.seen.continued(shown.ply, convert(change["moves"], list[LineMove]), change["play_on"])
            ply = seen.last
        return Shown(seen, ply, {"at": None, "line": packed(seen.line), "kept": None})
    except Refusal as refusal:
        return replace(shown, refusal=str(refusal))


def _parts(shown: Shown, study: Study | None, is_trying: bool) -> Parts:
    seen, ply, game, latest = shown.seen, shown.ply, shown.seen.game, shown.seen.seen.latest
    open_prompt = seen.prompt(ply)
    prompt = open_prompt if is_trying else None
    scene = seen.scene(ply, prompt.seat if prompt else None)
    draft = draft_for(game, seen.position(ply, [prompt.seat]), prompt) if prompt and prompt.drafted else None
    scene = draft.drawn_on(scene) if draft else scene
    board = game.board(scene)
    # A mistake's lines are single play-outs, whose own luck would seem to contradict the verdict.
    start, outlook = (None, None) if shown.mistake else (seen.outlook(0), seen.outlook(ply))
    fault = None if shown.mistake or (draft and draft.actions) else seen.fault(ply)
    mover = seen.line.moves[0].seat if seen.line.moves else open_prompt.seat if open_prompt else 0
    return Parts.render(
        "study/parts.html",
        game=game,
        latest=latest,
        shown=shown,
        study=study,
        own_studies=studies.of_player(seen.seen.player, latest.id),
        player=seen.seen.player,
        own=own_in_review(latest, seen.seen.player),
        seats=seats_in_review(latest),
        may_try=open_prompt is not None,
        prompt=prompt,
        draft=draft,
        asking=draft.next_prompt if draft else prompt,
        board=board,
        result=scene.result,
        frame=frame_of(game, scene, len(latest.seats), board),
        outlook=outlook,
        evaluation=start and outlook and commentary.evaluation(latest, mover, start if ply else None, outlook),
        fault=fault and commentary.fault_in(fault.reason),
        titles=LINE_TITLES,
    )
