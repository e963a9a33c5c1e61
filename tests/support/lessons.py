"""Plays a lesson in a browser, as a learner who taps where it says."""

import os
from itertools import cycle
from pathlib import Path

from playwright.sync_api import expect

ON_SCREEN = """([x, y]) => {
    const point = new DOMPoint(x, y).matrixTransform(document.querySelector("#board > svg").getScreenCTM());
    return [point.x, point.y];
}"""
# The page ignores a second tap in the same place that comes too soon to be meant.
AFTER_A_DOUBLE_TAP = """async ([x, y]) => {
    const [time, lastX, lastY] = window.lastTap ?? [0, 0, 0];
    addEventListener("click", (tap) => (window.lastTap = [tap.timeStamp, tap.x, tap.y]), { capture: true, once: true });
    if (Math.hypot(x - lastX, y - lastY) > 40) return;
    await new Promise((resolve) => setTimeout(resolve, time + 420 - performance.now()));
}"""
SIDES = cycle([-30, 30])
CLIPPED = "(note) => note.scrollHeight > note.clientHeight + 1"


def note(page):
    return page.locator("#note p")


def is_at(page, step, state):
    expect(page.locator(f'#table[data-step="{step}"][data-state="{state}"]:not(.playing)')).to_be_visible()


def spot_on(page, spot):
    """The middle of a piece, or a point of the picture, on the screen."""
    if spot.startswith("@"):
        return page.evaluate(ON_SCREEN, [int(each) for each in spot[1:].split(",")])
    piece = page.locator(spot).filter(visible=True).first
    piece.scroll_into_view_if_needed()
    box = piece.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def tap(page, spot):
    x, y = spot_on(page, spot)
    if spot == "#confirm":  # at each end in turn, so that it need not wait to be no double tap
        x += next(SIDES)
    assert 10 < x < page.viewport_size["width"] - 10, spot
    page.evaluate(AFTER_A_DOUBLE_TAP, [x, y])
    page.touchscreen.tap(x, y)


def answer(page, taps, confirms=True):
    for spot in [*taps, *["#confirm"] * (confirms and "#confirm" not in taps)]:
        expect(page.locator('#table[data-state="asking"]')).to_be_visible()
        if spot == "#confirm":
            picture(page, "staged")
            expect(page.locator(spot)).to_be_enabled()
        tap(page, spot)


def complete(page, chapter):
    for number, step in enumerate(chapter.steps, start=1):
        is_at(page, number, "asking" if step.move else "reading")
        for spot in step.pin:
            expect(page.locator(spot).first).to_be_in_viewport()
        assert not note(page).evaluate(CLIPPED), step.say
        picture(page, f"{chapter.id}-{number}")
        if step.move:
            answer(page, step.taps, confirms=not step.takes_orders)
        if step.done:
            is_at(page, number, "right")
            assert not note(page).evaluate(CLIPPED), step.done
            picture(page, f"{chapter.id}-{number}-done")
        if (step.done or not step.move) and number < len(chapter.steps):
            tap(page, "#confirm")


def picture(page, name):
    if folder := os.environ.get("ORELOG_SCREENSHOTS"):
        page.wait_for_timeout(400)
        game = page.url.split("/")[4]
        page.screenshot(path=Path(folder) / f"step-{game}-{len(list(Path(folder).iterdir())):03}-{name}.png")
