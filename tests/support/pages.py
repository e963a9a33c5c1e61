"""Doing things on a match page as a person would."""

import json
from itertools import zip_longest

import pytest
from playwright.sync_api import expect

from tests.support.api import eventually
from tests.support.people import PASSWORD

# The page ignores a second tap in the same place that comes too soon to be meant.
AFTER_A_DOUBLE_TAP = """async (target) => {
    const { x, y, width, height } = target.getBoundingClientRect();
    const [time, lastX, lastY] = window.lastTap ?? [0, 0, 0];
    addEventListener("click", (tap) => (window.lastTap = [tap.timeStamp, tap.x, tap.y]), { capture: true, once: true });
    if (Math.hypot(x + width / 2 - lastX, y + height / 2 - lastY) > 40) return;
    await new Promise((resolve) => setTimeout(resolve, time + 420 - performance.now()));
}"""


def screens(first):
    """Runs a test on both the phone and the desktop, beginning with `first`."""
    second = {"phone": "desktop", "desktop": "phone"}[first]
    return pytest.mark.parametrize("screen", [first, second])


def heading(page):
    return page.get_by_role("heading", level=1)


def press(page, target):
    """Taps on a phone, and clicks elsewhere."""
    target.wait_for(state="attached")
    page.locator("#table:not([data-seq])").wait_for(state="detached")  # the match page's script has not yet run
    page.locator("#table.playing").wait_for(state="detached")
    if is_phone(page):
        target.evaluate(AFTER_A_DOUBLE_TAP)
        target.tap()
    else:
        target.click()


def open_panel(page, name):
    """Opens one of the table's panels, such as "log", "talk", "orders", "report" or "menu"."""
    page.locator("#table[data-seq]").wait_for()
    if not page.locator(f"#{name}-panel").is_visible():
        press(page, page.locator(f"[data-shows={name}][aria-controls]"))


def close_panel(page):
    if page.locator("#close-sheet").is_visible():
        press(page, page.locator("#close-sheet"))


def is_phone(page):
    return page.viewport_size["width"] < 600


def confirm(page):
    """Sends the staged move, and waits until the page shows it."""
    with page.expect_response("**/moves") as sent:
        press(page, page.locator("#confirm"))
    assert sent.value.status == 201, sent.value.text()
    answer = sent.value.json()
    wait_for_event(page, answer["seq"])
    return answer


def wait_for_event(page, seq):
    """Waits until the page shows this event of the match, or a later one."""
    page.wait_for_function("seq => document.getElementById('table')?.dataset.seq >= seq", arg=seq)


def draft(page, target):
    """Presses something that adds an action to the draft, and waits until the board shows it."""
    table = page.locator("#table")
    before = int(table.get_attribute("data-drafted"))
    press(page, target)
    expect(table).to_have_attribute("data-drafted", str(before + 1))


def drag(page, start, end):
    """Drags with a finger on a phone, and the mouse elsewhere."""
    path = [[a + (b - a) * step / 6 for a, b in zip(start, end, strict=True)] for step in range(7)]
    if is_phone(page):
        touch = page.context.new_cdp_session(page)
        for kind, (x, y) in zip(["touchStart"] + ["touchMove"] * 7, [*path, end], strict=True):
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
            page.wait_for_timeout(30)
        page.wait_for_timeout(250)  # a finger lifted in motion starts a fling, which swallows the next tap
        touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        return
    page.mouse.move(*start)
    page.mouse.down()
    for point in path:
        page.mouse.move(*point)
    page.mouse.up()


def centre(target):
    box = target.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def match_of(page):
    """Returns the match as the API shows it to this page's visitor."""
    path = "/api/v1" + page.evaluate("location.pathname")
    return page.request.get(path, max_retries=2).json()  # the server may have closed an idle connection


def send(page, path, body):
    """Posts to the match's API as this page's visitor, as if from another tab."""
    facts = json.loads(page.locator("#facts").text_content())
    answer = page.request.post(facts["api"] + path, data=body, headers={"X-CSRFToken": facts["csrf"]})
    assert answer.ok, answer.text()


def settled(page):
    """Waits until the visitor has something to do, or the match is over, and the page shows it."""

    def standstill():
        match = match_of(page)
        if match["status"] != "finished" and match["waiting_for"] != [0]:
            return None
        wait_for_event(page, match["seq"])
        if page.locator("#orders [data-revokes]").count():
            page.wait_for_timeout(150)  # a standing order may be about to answer
        return match if match_of(page)["seq"] == match["seq"] else None

    return eventually(standstill, 60)


def start(page, game, seats, seed="browser", components=None, **options):
    """Fills in the form for a new match."""
    page.goto(f"/games/{game}/new")
    for menu, seat in zip_longest(page.locator("select[name=seat]").all(), seats, fillvalue=""):
        if seat or menu.is_enabled():
            menu.select_option(seat)
    for name, value in options.items():
        for index, each in enumerate(value if isinstance(value, list) else [value]):
            field = page.locator(f"[name=option-{name}]").nth(index)
            is_menu = field.evaluate("field => field.matches('select')")
            field.select_option(str(each)) if is_menu else field.fill(str(each))
    page.get_by_text("Your own set-up").click()
    page.get_by_label("Seed").fill(seed)
    if components:
        page.locator("textarea[name=components]").evaluate("(box, text) => (box.value = text)", components)
    page.get_by_role("button", name="Start the match").click()
    expect(page.locator("#table[data-seq]")).to_be_visible()


def signed_in(visit, name, screen="phone"):
    page = visit("/sign-in", screen)
    page.get_by_label("Name").fill(name)
    page.get_by_label("Password").fill(PASSWORD)
    press(page, page.get_by_role("button", name="Sign in", exact=True))
    expect(page.get_by_role("button", name="Your menu")).to_be_visible()
    return page
