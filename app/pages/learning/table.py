"""Shows a position to practise on at the real table, as a whole page or as an update to one."""

from dataclasses import replace
from typing import Any

from flask import Response, render_template

from app.pages.table.drafts import draft_for
from app.pages.table.parts import Parts, frame_of
from app.pages.table.updates import Update
from referee.learning.practice import Practice


def table_page(name: str, practice: Practice, seats: int, query: dict[str, Any], **context: Any) -> str | Response:
    """`name` is that of the templates: NAME.html for the page, and NAME_parts.html for its live parts."""
    game, prompt, scene = practice.game, practice.prompt, practice.scene
    if prompt and prompt.optional:
        scene = replace(scene, optional=game.optional_ask, agenda=scene.agenda[1:])
    draft = draft_for(game, practice.seen, prompt) if prompt and prompt.drafted and not prompt.optional else None
    scene = draft.drawn_on(scene) if draft else scene
    board = game.board(scene)
    context |= {"game": game, "seat": practice.seat, "names": game.seat_names[:seats], "result": scene.result}
    drawn = {"board": board, "frame": frame_of(game, scene, seats, board)}
    asked = {"prompt": prompt, "draft": draft, "asking": draft.next_prompt if draft else prompt}
    parts = Parts.render(f"learning/{name}_parts.html", **context, **drawn, **asked)
    if query["have"] is None:
        return render_template(f"learning/{name}.html", live=parts, **context)
    update = Update(parts)
    if query["after"] is not None and (replay := practice.replay()):
        update.play(game, seats, replay)
    return update.response(query["have"])
