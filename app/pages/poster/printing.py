"""From a poster to its pixels."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

import resvg_py
from flask import current_app, render_template
from jinja2 import Environment, Template

from app.pages.poster import HEIGHT, WIDTH, Poster, lettering
from app.pages.poster.cascade import Cascade
from app.pages.poster.plain_svg import plain_svg
from games.kit import Game

HERE = Path(__file__).parent
STATIC = HERE.parent / "static"
MOST_POINTS = 200


def rasterised(poster: Poster) -> bytes:
    page = render_template(_template(current_app.jinja_env), poster=poster)
    return resvg_py.svg_to_bytes(
        plain_svg(page, _cascade(poster.game), WIDTH, HEIGHT),
        skip_system_fonts=True,
        font_files=[str(lettering.FONT)],
        font_family=lettering.FAMILY,
    )


@cache
def _template(templates: Environment) -> Template:
    logo = (STATIC / "logo.svg").read_text("utf-8")
    tools = {"logo": logo, "fit": lettering.fit, "fit_or_wrap": lettering.fit_or_wrap, "curve": _curve}
    return templates.from_string((HERE / "poster.html").read_text("utf-8"), tools)


@cache
def _cascade(game: Game[Any]) -> Cascade:
    sheets = (STATIC / "css" / "base.css", game.folder / "static" / "board.css", HERE / "poster.css")
    return Cascade(sheet.read_text("utf-8") for sheet in sheets if sheet.exists())


def _curve(chances: Sequence[float], width: int, height: int) -> str:
    """The points of a polyline that always reaches the latest value. A lone value makes a level line."""
    count = min(max(2, len(chances)), MOST_POINTS)
    shares = (index / (count - 1) for index in range(count))
    points = ((share, min(max(0, chances[round(share * (len(chances) - 1))]), 1)) for share in shares)
    return " ".join(f"{share * width:.1f},{(1 - chance) * height:.1f}" for share, chance in points)
