"""A turn of each game, with its motion, in Firefox and WebKitGTK. `make browsers` runs these."""

import os
import time
from pathlib import Path

import pytest

from tests.outside.browsers import HEIGHT, WIDTH, firefox, webkit
from tests.outside.relay import relay
from tests.support.api import eventually
from tests.support.server import Server

DOUBLE_TAP_SECONDS = 0.45

# The middle of the first match that is enabled and has nothing else lying over it.
PLACE_TO_CLICK = """(selector) => {
    for (const each of document.querySelectorAll(`:is(${selector}):not(:disabled)`)) {
        if (!each.closest("svg")) each.scrollIntoView({ block: "nearest" });
        const { x, y, width, height } = each.getBoundingClientRect();
        const middle = [Math.round(x + width / 2), Math.round(y + height / 2)];
        if (each.contains(document.elementFromPoint(...middle))) return middle;
    }
}"""
MATCH = "async () => (await fetch(`/api/v1${location.pathname}`)).json()"
SEND = """async (path, body) => {
    const { api, csrf } = JSON.parse(document.getElementById("facts").textContent);
    const headers = { "Content-Type": "application/json", "X-CSRFToken": csrf };
    return (await fetch(api + path, { method: "POST", headers, body: JSON.stringify(body) })).ok;
}"""
ANIMATIONS = "() => [...watched.values()].map(({ looks, finished }) => ({ looks: looks.size, finished }))"
# Each shape and text that shows on the board, with its box in the board's own units, which panning leaves alone.
POSITION = """() => {
    const board = document.querySelector("#board > svg");
    const toBoard = board.getScreenCTM().inverse();
    return [...board.querySelectorAll("circle, ellipse, path, polygon, rect, text, use")]
        .filter((each) => each.getClientRects().length && getComputedStyle(each).visibility === "visible")
        .map((each) => {
            const { x, y, width, height } = each.getBoundingClientRect();
            const middle = new DOMPoint(x + width / 2, y + height / 2).matrixTransform(toBoard);
            return [each.tagName, each.textContent.trim(), Math.round(middle.x), Math.round(middle.y)];
        });
}"""
OUT_OF_PLACE = """() => [...document.querySelectorAll("#board, #seats, .dock, #confirm")].filter((each) => {
    const { top, left, bottom, right, height } = each.getBoundingClientRect();
    return height < 30 || Math.min(top, left) < 0 || bottom > innerHeight + 1 || right > innerWidth + 1;
}).map((each) => each.id || each.className)"""
# Parts of a line of the board's text that stand above or below its start.
OFF_THE_LINE = """() => [...document.querySelectorAll("#board tspan:not([y], [dy])")].filter((each) => {
    const [part, start] = [each, each.closest("text")].map((text) => text.getExtentOfChar(0));
    return Math.abs(part.y + part.height / 2 - start.y - start.height / 2) > start.height / 8;
}).map((each) => each.textContent)"""
LOG = "() => [...document.querySelectorAll('#log li')].map((each) => each.textContent.replace(/\\s+/g, ' ').trim())"


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("served")) as server, relay(server.port) as url:
        yield url
    assert server.faults() == []


@pytest.fixture(
    scope="session",
    params=[pytest.param(each, marks=pytest.mark.xdist_group(each.__name__)) for each in (firefox, webkit)],
)
def window(request, site, tmp_path_factory):
    with request.param(tmp_path_factory.mktemp("browser")) as browser:
        browser.open(site)
        browser.fit_phone()
        yield browser


@pytest.fixture
def page(window):
    """The browser's window. The test fails if any page that it opens has an error."""
    yield window
    assert take_errors(window) == []


def take_errors(page):
    return page.run("() => JSON.parse([sessionStorage.errors ?? '[]', sessionStorage.removeItem('errors')][0])")


def shows(page, selector):
    return page.run("(selector) => Boolean(document.querySelector(selector))", selector)


def wait_for(page, selector):
    eventually(lambda: shows(page, selector), 60)


def click(page, selector):
    """Clicks with the browser's own mouse, so that the browser decides what was hit."""
    time.sleep(DOUBLE_TAP_SECONDS)  # the page ignores a second click in the same place that comes too soon
    page.click_at(*eventually(lambda: page.run(PLACE_TO_CLICK, selector)))


def photograph(page, name):
    if folder := os.environ.get("ORELOG_SCREENSHOTS"):
        (Path(folder) / f"{name}-{type(page).__name__.lower()}.png").write_bytes(page.screenshot())


def check_fit(page, name):
    """Checks that the page is no wider than the phone, and that a table is one screen."""
    photograph(page, name)
    width, height = page.run("() => [document.documentElement.scrollWidth, document.documentElement.scrollHeight]")
    assert width <= WIDTH
    if shows(page, "#table"):
        assert height <= HEIGHT
        assert page.run(OUT_OF_PLACE) == []


def start(page, site, game):
    """Starts a match against the bots that the form suggests."""
    page.open(f"{site}/games/{game}/new?seed=browsers")
    click(page, "form .primary.large")
    wait_for(page, "#table[data-seq]")


def settled(page):
    """Returns the match once it waits for the visitor alone, and the page has played all that led there."""

    def standstill():
        match = page.run(MATCH)
        is_shown = shows(page, f"#table[data-seq='{match['seq']}']:not(.playing, .loading)")
        return match["waiting_for"] == [0] and is_shown and match

    return eventually(standstill, 90)


def advance_to(page, kind):
    """Answers with the default until the visitor is asked for this kind of decision."""
    while (prompt := settled(page)["prompts"][0])["kind"] != kind:
        assert page.run(SEND, "/moves", {"prompt": prompt["id"], "action": prompt["default"]})


def draft(page, selector, actions=1):
    """Clicks something that begins a draft, and waits until the board shows all its actions."""
    click(page, selector)
    wait_for(page, f"#table[data-drafted='{actions}']")


def place_a_ship(page):
    """Clicks across the field until the ship fits."""
    box = page.run("() => document.getElementById('field').getBoundingClientRect().toJSON()")
    for down in (0.5, 0.35, 0.65):
        for across in (0.5, 0.35, 0.65, 0.2, 0.8):
            page.click_at(round(box["x"] + across * box["width"]), round(box["y"] + down * box["height"]))
            time.sleep(DOUBLE_TAP_SECONDS)
            if shows(page, "#ghost:not(.unfit)") and shows(page, "#confirm:enabled"):
                return
    pytest.fail("No click placed the ship.")


def send_the_crew(page):
    crew = next(field for field in page.run(MATCH)["prompts"][0]["question"]["fields"] if field["name"] == "crew")
    places = [place for place in ("B1", "F2", "G3") for _ in range(crew["limits"][place])]
    for place in places[: crew["total"]]:
        click(page, f"#planet [data-place='{place}'] .pad")


def travel(page):
    click(page, "[data-asteroid].offered")


def walk(page):
    click(page, "[id^=crew-]")
    draft(page, ".cell.offered[data-place=a1]", actions=2)


def fund_an_advance(page):
    draft(page, ".advance.lit")


# For each game: the kind of decision, how it is made, and what the log then says.
TURNS = {
    "space-mines": ("deploy", place_a_ship, "You place a scout"),
    "planet-xs": ("planning", send_the_crew, "You deploy 3 at B1, 3 at F2 and 2 at G3"),
    "asteroid-belt": ("operate", travel, "You travel to Egeria"),
    "tf22-mine": ("turn", walk, "Your blue crew takes a secret tunnel from d3 to a1"),
    "mina": ("investing", fund_an_advance, "You put 1 RP into Closed-loop life support"),
}


@pytest.mark.parametrize("game", TURNS)
def test_a_turn_is_clicked_and_played_out(page, site, game):
    kind, make_move, logged = TURNS[game]
    start(page, site, game)
    advance_to(page, kind)
    position_before, log_before = page.run(POSITION), page.run(LOG)
    check_fit(page, f"{game}-before")

    make_move(page)
    wait_for(page, "#confirm:enabled")
    check_fit(page, f"{game}-staged")
    page.run("() => watched.clear()")
    click(page, "#confirm")
    eventually(lambda: page.run(ANIMATIONS))
    check_fit(page, f"{game}-during")
    settled(page)
    check_fit(page, f"{game}-after")

    # An element that had more than two looks was drawn on its way, and did not merely jump.
    assert any(each["looks"] > 2 and each["finished"] for each in page.run(ANIMATIONS))
    assert not shows(page, "#motion > svg")
    assert page.run(OFF_THE_LINE) == []
    assert page.run("() => [...cutCaptions]") == []
    news = [entry for entry in page.run(LOG) if entry not in log_before]
    assert any(logged in entry for entry in news), news

    position = page.run(POSITION)
    assert position != position_before
    page.open(page.run("() => location.href"))
    settled(page)
    assert position == page.run(POSITION)


def test_a_move_is_played_without_what_safari_16_lacks(page, site):
    start(page, site, "space-mines")
    page.run("() => delete Element.prototype.checkVisibility")
    click(page, "#confirm")
    wait_for(page, "#ghost")


def test_the_home_page_and_a_lesson_fit(page, site):
    page.open(site)
    wait_for(page, ".thumbnail svg")
    eventually(lambda: not shows(page, "[data-picture]") or shows(page, "[data-picture] svg"))  # fetched late
    check_fit(page, "home")
    page.open(f"{site}/games/tf22-mine/learn")
    wait_for(page, "#table[data-seq]")
    check_fit(page, "lesson")


def test_a_review_fits_and_steps_through_the_match(page, site):
    start(page, site, "space-mines")
    advance_to(page, "deploy")
    assert page.run(SEND, "/resign", {})
    page.open(page.run("() => location.href") + "/review?at=1")
    wait_for(page, "#table[data-seq='1']")
    click(page, "[data-go=forward]")
    wait_for(page, "#table[data-seq]:not([data-seq='1'], .playing)")
    check_fit(page, "review")


def test_the_errors_of_a_page_are_noticed(page, site):
    page.open(site)
    page.run("() => void document.head.append(Object.assign(document.createElement('script'), { src: '/none.js' }))")
    assert eventually(lambda: take_errors(page)) == [f"Not loaded: {site}/none.js"]
    # This module expects a table, so it throws here.
    module = "{ type: 'module', src: '/static/js/motion/playback.js' }"
    page.run(f"() => void document.head.append(Object.assign(document.createElement('script'), {module}))")
    assert "TypeError" in eventually(lambda: take_errors(page))[0]
