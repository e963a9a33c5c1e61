"""Takes the manual's pictures from a real server: `make pictures`."""

import shutil
import tempfile
from base64 import b64decode
from io import BytesIO
from itertools import pairwise
from pathlib import Path
from random import Random

from PIL import Image
from playwright.sync_api import sync_playwright

from tests.browser.conftest import FLAGS, SCREENS
from tests.browser.test_space_mines import place_somewhere
from tests.support.lessons import is_at
from tests.support.pages import confirm, press, settled, start
from tests.support.server import Server

FOLDER = Path(__file__).parents[2] / "docs" / "images"
SHORTEST_FRAME_MS, LAST_FRAME_MS = 60, 2500


def up_to_the_last_ship(page, seed):
    """Plays Space Mines until the visitor's last ship is staged."""
    rng = Random(1)
    start(page, "space-mines", ["me", "bot:easy"], seed, first=1)
    settled(page)
    confirm(page)
    for turn in range(6):
        settled(page)
        page.locator("#table.playing").wait_for(state="detached")
        place_somewhere(page, rng)
        yield turn
        if turn < 5:
            confirm(page)


def film(page, path):
    """Confirms the staged move, and records what the board then plays."""
    frames, camera = [], page.context.new_cdp_session(page)

    def keep(frame):
        shown = round(frame["metadata"]["timestamp"] * 1000)
        if frames and shown - frames[-1][0] < SHORTEST_FRAME_MS:
            shown = frames.pop()[0]
        frames.append((shown, frame["data"]))
        camera.send("Page.screencastFrameAck", {"sessionId": frame["sessionId"]})

    camera.on("Page.screencastFrame", keep)
    camera.send("Page.startScreencast", {"format": "png"})
    page.wait_for_timeout(1200)
    confirm(page)
    page.get_by_role("button", name="Review", exact=True).wait_for()
    page.locator("#table.playing").wait_for(state="detached")
    page.wait_for_timeout(500)
    camera.send("Page.stopScreencast")
    first, *rest = (Image.open(BytesIO(b64decode(data))).convert("RGB") for _, data in frames)
    durations = [later - earlier for (earlier, _), (later, _) in pairwise(frames)] + [LAST_FRAME_MS]
    first.save(path, save_all=True, append_images=rest, duration=durations, loop=0, quality=70)


def photograph(page, name):
    page.wait_for_timeout(800)
    Image.open(BytesIO(page.screenshot())).save(FOLDER / f"{name}.webp", quality=80)


def main():
    with tempfile.TemporaryDirectory() as data, Server(Path(data, "data")) as server, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=FLAGS)
        page = browser.new_page(base_url=server.url, viewport={"width": 1000, "height": 620}, color_scheme="dark")
        list(up_to_the_last_ship(page, "pictures"))
        film(page, FOLDER / "table-in-motion.webp")

        phone = SCREENS["phone"] | {"viewport": {"width": 390, "height": 700}}
        page = browser.new_page(base_url=server.url, device_scale_factor=1.5, color_scheme="dark", **phone)
        page.goto("/")
        page.locator(".game-card").first.evaluate("board => board.scrollIntoView()")
        photograph(page, "home")
        page.goto("/games/asteroid-belt/learn/station?step=7")
        is_at(page, 7, "asking")
        photograph(page, "lesson")
        for turn in up_to_the_last_ship(page, "pictures"):
            if turn == 3:
                photograph(page, "table")
        confirm(page)
        press(page, page.get_by_role("button", name="Review", exact=True))
        page.get_by_role("button", name="See what to learn").click(timeout=120_000)
        photograph(page, "review")


if __name__ == "__main__":
    main()
