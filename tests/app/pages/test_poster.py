"""The preview image of a match, judged by its pixels."""

from dataclasses import replace
from functools import cache
from io import BytesIO
from itertools import islice

import pytest
from jinja2 import ChoiceLoader, DictLoader
from PIL import Image, ImageChops, ImageFont

from app.pages.poster import Poster, png
from app.pages.poster.lettering import NOT_IN_FONT, fit, fit_or_wrap, legible
from app.pages.poster.markup import svg_of
from app.pages.poster.rasteriser import FONT
from games.kit import Position, Scene, clone
from games.kit.catalogue import installed
from games.kit.offline.playout import play_out

BOARD, CAPTION, GRAPH, MARGIN = (0, 0, 700, 630), (700, 0, 1200, 630), (736, 500, 1164, 604), (1168, 0, 1200, 630)
RED, BLUE, ORE, PANEL = (0xFF, 0x7A, 0x70), (0x62, 0xB0, 0xFF), (0xF4, 0xB3, 0x50), (0x15, 0x1A, 0x25)
DEEP, MAGENTA = (0x08, 0x0A, 0x10), (255, 0, 255)


@pytest.fixture(autouse=True)
def _in_a_request(application):
    with application.test_request_context():
        yield


@cache
def poster_of(game_id, turns=1):
    game = installed()[game_id]
    seats = max(2, game.seat_counts[0])
    *_, turn = islice(play_out(game, game.open(seats, {}), ["random"] * seats, "poster"), turns)
    position = Position(clone(turn.position.state), turn.position.agenda)
    board = game.board(Scene(game.view(position.state, ()), position.agenda))
    return Poster(game, board, "Blue wins", [("Ana", "12")] * seats)


def image_of(poster):
    return Image.open(BytesIO(png(poster)), formats=["PNG"]).convert("RGB")


@cache
def image_after(game_id, turns):
    return image_of(poster_of(game_id, turns))


def colours(image, box):
    return {colour: count for count, colour in image.crop(box).getcolors(1 << 20)}


@pytest.fixture
def plug_in(application, monkeypatch, tmp_path):
    """Draws the poster of a game that has the given picture and stylesheet. Its id is `game`."""
    templates = application.jinja_env

    def draw(picture, css=""):
        (tmp_path / "static").mkdir()
        (tmp_path / "board.html").touch()  # or it would get the plain table's sheet
        (tmp_path / "static/board.css").write_text(css)
        board = DictLoader({"game/board.html": "{% macro picture(board) %}{{ board|safe }}{% endmacro %}"})
        monkeypatch.setattr(templates, "loader", ChoiceLoader([board, templates.loader]))
        game = type("PlugIn", (type(installed()["tally"]),), {"id": "game", "folder": tmp_path})()
        return image_of(Poster(game, picture, "Blue wins", [("Ana", "12")]))

    return draw


@pytest.mark.parametrize("game_id", installed())
def test_the_board_is_styled_and_follows_the_match(game_id):
    early, later = image_after(game_id, 1), image_after(game_id, 25)
    assert early.size == later.size == (1200, 630)
    changed = ImageChops.difference(early, later).crop(BOARD).convert("L")
    assert sum(changed.histogram()[16:]) > 300
    assert colours(later, BOARD).get((0, 0, 0), 0) < 100, "a shape that no rule reaches is black"


def test_seats_and_their_chances_are_drawn_in_their_colours():
    plain = image_after("tally", 1)
    assert min(colours(plain, CAPTION)[seat] for seat in (RED, BLUE)) > 500
    assert set(colours(plain, GRAPH)) == {PANEL}
    graphed = image_of(replace(poster_of("tally"), chances=[[0.9, 0.8, 7], [0.1]]))
    upper, lower = colours(graphed, (736, 500, 1164, 550)), colours(graphed, (736, 554, 1164, 604))
    assert RED in upper and RED not in lower
    assert BLUE in lower and BLUE not in upper


def test_a_team_has_one_curve_in_the_colour_of_no_seat():
    graph = colours(image_of(replace(poster_of("asteroid-belt"), chances=[[n / 999 for n in range(1000)]])), GRAPH)
    assert ORE in graph and RED not in graph


def test_hostile_and_long_words_stay_text_within_the_caption():
    markup = '</text><rect width="9999" height="9999" fill="#f0f"/><text>\x00\ud800\u202e'
    image = image_of(replace(poster_of("tally"), headline=markup, seats=[(markup, markup), ("W" * 9999, "9" * 99)]))
    assert MAGENTA not in colours(image, CAPTION)
    assert set(colours(image, MARGIN)) == {PANEL}
    assert image.crop(BOARD) == image_after("tally", 1).crop(BOARD)


def test_a_board_cannot_load_a_file(plug_in, tmp_path):
    file = tmp_path / "secret.png"
    Image.new("RGB", (9, 9), MAGENTA).save(file)
    image = plug_in(f"""<svg viewBox="0 0 9 9" xmlns:x="http://www.w3.org/1999/xlink">
        <image href="{file}" width="9" height="9"/><IMAGE xlink:href="{file}"/><x:image x:href="{file}"/>
        <filter id="f"><feImage href="{file}"/></filter><rect width="9" height="9" filter="url(#f)"/></svg>""")
    assert set(colours(image, BOARD)) == {DEEP}


def test_a_board_keeps_its_words_as_legible_text():
    assert svg_of("<svg><text>&lt;b&gt;&nbsp;\x01さくら</text></svg>").findtext("text") == "<b> sakura"


@pytest.mark.parametrize(
    ("text", "shown"),
    [("Nguyễn Дмитрий ★", "Nguyễn Дмитрий ★"), ("さくら", "sakura"), ("Ana🚀", "Ana"), ("🚀", "?"), ("", "")],
)
def test_what_the_font_lacks_is_spelt_out_or_left_out(text, shown):
    assert legible(text) == shown


def test_the_font_has_every_character_that_is_not_spelt_out():
    font = ImageFont.truetype(FONT, 12, layout_engine=ImageFont.Layout.BASIC)
    kept = filter(str.isprintable, NOT_IN_FONT.sub("", "".join(map(chr, range(0x10000)))))
    missing_glyph = bytes(font.getmask("さ"))
    assert [each for each in kept if bytes(font.getmask(each)) == missing_glyph] == []


def test_text_shrinks_or_wraps_before_it_is_cut():
    shrunk, cut = (fit("W" * count, 200, 30, 500, smallest=15) for count in (10, 40))
    assert shrunk.text == "W" * 10 and 15 <= shrunk.size < 30
    assert cut.text.endswith("W…") and max(shrunk.width, cut.width) <= 200
    lines = fit_or_wrap("Yellow, Purple and White share the win", 400, 50, 800, wrapped_size=30)
    assert [line.text for line in lines] == ["Yellow, Purple and White", "share the win"]


@pytest.mark.parametrize(
    ("css", "colour"),
    [
        (".game { .piece { fill: #f0f } rect { fill: blue } }", MAGENTA),
        (".game { g, a { & > .piece { fill: #f0f; &.other { fill: blue } } } }", MAGENTA),
        (
            ".game { /* a { */ rect { --x: 1; font: 1em/2 serif; fill: #f0f !important } .piece { fill: blue } }",
            MAGENTA,
        ),
        (".game { .piece { fill: var(--ore) } }", ORE),
        (".game { --ore: var(--own); --own: #f0f; .piece { fill: var(--ore) } }", MAGENTA),
        (".piece { fill: var(--unset, var(--ore)) }", ORE),
        (".piece { fill: var(--seat) }", BLUE),
        (".piece { --width: 2; fill: var(--seat) } .other { --width: 3 }", BLUE),
        (".game { .seat-1 { --seat: #f0f } .piece { fill: var(--seat) } }", MAGENTA),
        (".piece { --hue: #f0f; fill: var(--hue) } .other { --hue: blue }", MAGENTA),
        (".game { &:has(.day) { --sky: #f0f } &:has(.night) { --sky: blue } rect { fill: var(--sky) } }", MAGENTA),
        (".piece { fill: color-mix(in srgb, var(--seat) 80%, #000) }", BLUE),
        (".piece { fill: none } .day { background: #f0f }", MAGENTA),
        (":is(a, .piece, b) { fill: blue } a:not(.b), rect { fill: #f0f } rect:hover { fill: blue }", MAGENTA),
        (".game { rect { fill: #f0f } @media (max-width: 600px) { rect { fill: blue } } }", MAGENTA),
        ("} g { fill: #f0f } .piece { --a: var(--b); --b: var(--a); stroke: var(--a) } a {", MAGENTA),
    ],
)
def test_a_plug_in_is_styled_by_its_own_sheet(plug_in, css, colour):
    picture = (
        '<svg class="day" viewBox="0 0 9 9"><g class="seat-1"><rect class="piece" width="9" height="9"/></g></svg>'
    )
    assert plug_in(picture, css).getpixel((350, 315)) == colour


@pytest.mark.parametrize(
    "body",
    [
        "<RECT width=9 height=9 fill=#f0f fill=blue data-flag aria-label='a < b & \x01' @click=x />",
        '</g></p><!-- a -- b --><g><desc>R&D &copy;</g><rect width="9" height="9" fill="#f0f"/>',
        '<defs><rect id="a" width="9" height="9" fill="#f0f"/></defs><a:b/><use xlink:href="#a"/>',
        '<linearGradient id="a"><stop stop-color="#f0f"/></linearGradient><rect width="9" height="9" fill="url(#a)"/>',
        '<text y="8" font-size="9" font-family="Courier" fill="#f0f">M</text>',
        '<rect width="9" height="9" fill="#f0f">' + "<g>" * 2000,
    ],
    ids=["attributes", "tags", "namespaces", "mixed case", "another font", "never closed"],
)
def test_a_plug_in_need_not_be_well_formed_xml(plug_in, body):
    image = plug_in(f'<svg viewbox="0 0 9 9">{body}</svg>')
    assert colours(image, BOARD)[MAGENTA] > 10_000
    assert RED in colours(image, CAPTION)


def test_a_plug_in_that_draws_nothing_still_has_a_caption(plug_in):
    image = plug_in("<p>No picture")
    assert set(colours(image, BOARD)) == {DEEP}
    assert RED in colours(image, CAPTION)


def test_a_stroke_that_does_not_scale_keeps_its_width_in_pixels(plug_in):
    css = "g { stroke: #f0f; stroke-width: 8 } path { vector-effect: non-scaling-stroke }"
    image = plug_in('<svg viewBox="0 0 2 2"><g><path d="M0 1H2"/></g></svg>', css)
    assert colours(image, (350, 0, 351, 630))[MAGENTA] == 8
