"""Draws a poster: the game's picture and a caption, styled by the pages' own stylesheets."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element, tostring

from flask import current_app, get_template_attribute, render_template
from jinja2 import Environment, Template

from app.pages.poster import HEIGHT, Poster, lettering, markup, styles
from app.pages.poster.rasteriser import rasterise
from games.kit import Game

HERE = Path(__file__).parent
STATIC = HERE.parent / "static"
BOARD_WIDTH = 700
MOST_POINTS = 200


def rasterised(poster: Poster) -> bytes:
    """Returns the poster as a PNG."""
    picture = _picture(poster)
    svg = render_template(_template(current_app.jinja_env), poster=poster, picture=tostring(picture, "unicode"))
    return rasterise(svg, styles.for_resvg(_css(poster.game), picture.get("class", "").split()))


def _picture(poster: Poster) -> Element:
    """Returns the game's picture, sized for the poster, with a shape behind it that takes its CSS background."""
    picture = markup.svg_of(get_template_attribute(f"{poster.game.id}/board.html", "picture")(poster.board))
    picture.attrib |= {"width": str(BOARD_WIDTH), "height": str(HEIGHT)}
    picture.insert(0, Element("rect", id="poster-backdrop", x="-1000%", y="-1000%", width="2100%", height="2100%"))
    return picture


@cache
def _template(templates: Environment) -> Template:
    logo = (STATIC / "logo.svg").read_text("utf-8")
    tools = {"logo": logo, "fit": lettering.fit, "fit_or_wrap": lettering.fit_or_wrap, "curve": _curve}
    return templates.from_string((HERE / "poster.html").read_text("utf-8"), tools)


@cache
def _css(game: Game[Any]) -> str:
    sheets = (STATIC / "css" / "base.css", game.board_folder / "static" / "board.css", HERE / "poster.css")
    return "\n".join(sheet.read_text("utf-8") for sheet in sheets if sheet.exists())


def _curve(chances: Sequence[float], width: int, height: int) -> str:
    """Returns the points of a polyline that always reaches the latest value. A lone value makes a level line."""
    count = min(max(2, len(chances)), MOST_POINTS)
    shares = (index / (count - 1) for index in range(count))
    points = ((share, min(max(0, chances[round(share * (len(chances) - 1))]), 1)) for share in shares)
    return " ".join(f"{share * width:.1f},{(1 - chance) * height:.1f}" for share, chance in points)
