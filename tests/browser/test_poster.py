"""The link preview beside Chromium's picture of the same board, since resvg ignores in silence what it cannot read."""

from base64 import b64encode
from functools import cache
from io import BytesIO
from itertools import islice

import pytest
from flask import get_template_attribute
from PIL import Image, ImageChops, ImageFilter

from app.pages.poster import Poster, png, printing, styles
from app.pages.poster.rasteriser import FONT
from games.kit import Scene, clone
from games.kit.catalogue import installed
from games.kit.offline.playout import play_out

BOARD = {"x": 0, "y": 0, "width": 700, "height": 630}
TURNS = (30, 150)
BLUR, TOLERANCE = 3, 35
"""The two draw edges and letters a little differently. Blurred, no pixel's red, green or blue may differ by more."""
LAYOUT = """
    body { margin: 0; background: #080a10; }
    div > svg { display: block; width: 700px; height: 630px; }
    text { font-family: Poster !important; text-rendering: geometricPrecision; }
"""
PAINT_OF_EACH_SHAPE = """() => [...document.querySelectorAll("div > svg *")].map((shape) => {
    const { display, fill, stroke, opacity, fontSize, textAnchor } = getComputedStyle(shape);
    return [shape.tagName, shape.classList, display === "none", fill, stroke, opacity, fontSize, textAnchor].join(" ");
})"""


@pytest.fixture(autouse=True)
def _in_a_request(application):
    with application.test_request_context():
        yield


@pytest.fixture(scope="module")
def page(browser):
    page = browser.new_page(viewport={"width": 1280, "height": 800})
    source = f"url(data:;base64,{b64encode(FONT.read_bytes()).decode()})"
    font = f"@font-face {{ font-family: Poster; font-weight: 100 900; src: {source} }}"
    page.set_content(f'<style>{font}</style><style id="sheets"></style><div></div>')
    page.evaluate("document.fonts.load('16px Poster')")
    yield page
    page.close()


@cache
def boards_of(game):
    """The board of a random match after each of TURNS, or at its end if that comes first."""
    seats, boards = game.seat_counts[-1], []
    turns = play_out(game, game.open(seats, {}), ["random"] * seats, "poster")
    for number, turn in enumerate(islice(turns, TURNS[-1] + 1)):
        if number in TURNS or turn.position.result:
            view = game.view(clone(turn.position.state), ())
            boards.append(game.board(Scene(view, turn.position.agenda, recent=turn.facts)))
    return boards


def css_of(game):
    sheets = (printing.STATIC / "css/base.css", game.board_folder / "static/board.css")
    return "".join(sheet.read_text("utf-8") for sheet in sheets if sheet.exists())


def show(page, game, board, css):
    page.evaluate(
        """([css, className, innerHTML]) => {
            document.getElementById("sheets").textContent = css;
            Object.assign(document.querySelector("div"), { className, innerHTML });
        }""",
        [css + LAYOUT, game.id, get_template_attribute(f"{game.id}/board.html", "picture")(board)],
    )


@pytest.mark.parametrize("game_id", installed())
def test_flattening_a_stylesheet_changes_the_paint_of_no_shape(page, game_id):
    game = installed()[game_id]
    for board in boards_of(game):
        show(page, game, board, css_of(game))
        expected = page.evaluate(PAINT_OF_EACH_SHAPE)
        classes = page.locator("div > svg").evaluate("(svg) => [...svg.classList]")
        show(page, game, board, styles.for_resvg(css_of(game), classes))
        assert [
            pair for pair in zip(expected, page.evaluate(PAINT_OF_EACH_SHAPE), strict=True) if pair[0] != pair[1]
        ] == []


@pytest.mark.parametrize("game_id", installed())
def test_the_preview_shows_the_board_as_a_browser_does(page, game_id, tmp_path):
    game = installed()[game_id]
    for board in boards_of(game):
        show(page, game, board, css_of(game))
        expected = Image.open(BytesIO(page.screenshot(path=tmp_path / "chromium.png", clip=BOARD))).convert("RGB")
        drawn = Image.open(BytesIO(png(Poster(game, board, "", [])))).convert("RGB").crop((0, 0, *expected.size))
        drawn.save(tmp_path / "preview.png")
        blurred = (image.filter(ImageFilter.GaussianBlur(BLUR)) for image in (expected, drawn))
        difference = max(most for _, most in ImageChops.difference(*blurred).getextrema())
        assert difference <= TOLERANCE, f"Compare the pictures in {tmp_path}."
