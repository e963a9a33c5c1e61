"""Renders a game's rules page, with diagrams that its own board draws."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from flask import render_template
from markdown_it import MarkdownIt
from markdown_it.token import Token
from markupsafe import Markup

from games.kit import Game
from referee.learning.lessons import SeenStep, chapter_of
from referee.learning.material import chapters_of

SCHEME = "lesson:"
"""`![Caption](lesson:CHAPTER/STEP)` draws that step of the lesson, and `lesson:CHAPTER/STEP/done` its outcome."""


def rules_of(game: Game[Any]) -> Markup:
    markdown = MarkdownIt("commonmark", {"html": False}).enable("table")
    file = game.folder / "rules.md"
    tokens = markdown.parse(file.read_text("utf-8") if file.exists() else f"# {game.name}\n\n{game.goal}")
    for opening, inline, closing in zip(tokens, tokens[1:], tokens[2:], strict=False):
        if opening.type == "paragraph_open" and chapters_of(game) and (image := _lone_diagram(inline.children or ())):
            opening.hidden = closing.hidden = True
            inline.children = [
                Token("html_inline", "", 0, content=_diagram(game, str(image.attrs["src"]), image.content))
            ]
    return Markup(markdown.renderer.render(tokens, markdown.options, {}))


def _lone_diagram(tokens: Sequence[Token]) -> Token | None:
    is_one = len(tokens) == 1 and tokens[0].type == "image" and str(tokens[0].attrs["src"]).startswith(SCHEME)
    return tokens[0] if is_one else None


def _diagram(game: Game[Any], address: str, caption: str) -> str:
    chapter_id, number, *is_done = address.removeprefix(SCHEME).split("/")
    chapter, step = chapter_of(game.id, chapter_id)[1], int(number)
    seen = SeenStep.of(game, chapter, step, [*[()] * (step - 1), chapter.steps[step - 1].move] if is_done else ())
    board = game.board(replace(seen.practice, prompt_id=None).scene)
    pins = () if is_done else seen.exercise.step.pin
    return render_template(
        "diagram.html", game=game, board=board, caption=caption, pins=pins, chapter=chapter, step=step
    )
