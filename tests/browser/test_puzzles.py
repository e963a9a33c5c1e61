"""Puzzles, retries and the coach in a real browser."""

from playwright.sync_api import expect

from games.kit.catalogue import find
from referee.learning.material import puzzles_of
from tests.browser.test_study import lose_with_an_idle_ship
from tests.support.lessons import answer, note, tap
from tests.support.pages import close_panel, heading, match_of, open_panel, press, settled, start

TAPS = {
    "build": lambda action: f"#buy-{action.kind}",
    "orbit": lambda action: f"#buy-{action.kind}",
    "build_pad": lambda action: "#buy-pad",
}


def is_in(page, state):
    expect(page.locator(f'#table[data-state="{state}"]:not(.playing)')).to_be_visible()


def point_away(page):
    """Puts the ship down by an asteroid, and turns it away."""
    tap(page, "#helm-target")
    for _ in range(3):
        page.keyboard.press("Shift+Q")
    expect(page.locator("#preview")).to_contain_text("achieves nothing")


def test_a_puzzle_is_missed_and_then_solved_by_pointing(visit, inspect):
    number, puzzle = next(
        (number, each)
        for number, each in enumerate(puzzles_of(find("mina")), start=1)
        if each.best[1:] and all(action.wire_name() in TAPS for action in each.best[:-1])
    )
    page = visit("/puzzles", "phone")
    inspect(page, "puzzles")
    page.get_by_role("link", name="Solve it").tap()
    expect(note(page)).to_contain_text("Daily puzzle")

    page.goto(f"/puzzles/mina/{number}")
    is_in(page, "asking")
    tap(page, "#hint")
    expect(note(page)).to_contain_text("Hint: Look for a move after which")
    answer(page, [])
    is_in(page, "wrong")
    expect(note(page)).to_contain_text("Looking ahead: after ")
    inspect(page, "puzzle-missed")
    tap(page, "#confirm")
    answer(page, [TAPS[each.wire_name()](each) for each in puzzle.best[:-1]])
    expect(heading(page)).to_have_text("Solved!")
    inspect(page, "puzzle-solved")
    page.get_by_role("link", name="All puzzles").tap()
    expect(page.get_by_role("heading", name="M.I.N.A.")).to_contain_text("1 of 36 solved")


def test_from_the_review_to_retrying_a_mistake_which_then_comes_back(server, visit, inspect):
    page = visit(screen="phone")
    lose_with_an_idle_ship(page, server)
    press(page, page.get_by_role("button", name="See what to learn"))
    press(page, page.get_by_role("button", name="Retry your mistake"))
    is_in(page, "asking")
    expect(note(page)).to_contain_text("You went wrong here")
    point_away(page)
    tap(page, "#confirm")
    is_in(page, "wrong")
    expect(page.locator(".onward")).to_contain_text("This one comes back")
    tap(page, "#solve")
    expect(heading(page)).to_have_text("The solution")
    expect(page.locator("#board .advice polygon")).to_be_visible()
    expect(page.locator("#seats .winner")).to_have_count(1)
    inspect(page, "retry-solution")
    tap(page, "#confirm")
    expect(page.locator("#retries")).to_contain_text("1 mistake will come back")


def test_the_coach_holds_a_blunder_back_and_the_player_chooses(visit, inspect):
    page = visit(screen="phone")
    start(page, "space-mines", ["me", "bot:easy"], fleet=[0, 1, 0], first=1, seed="idle")
    press(page, page.get_by_role("button", name="Coach me"))
    with page.expect_response("**/moves"):
        press(page, page.locator("#confirm"))
    settled(page)
    point_away(page)
    press(page, page.locator("#confirm"))
    expect(page.locator("#warning")).to_contain_text("in winning chance")
    inspect(page, "coach")
    press(page, page.get_by_role("button", name="Think again"))
    assert len(match_of(page)["view"]["ships"]) == 1
    open_panel(page, "menu")
    expect(page.locator(".players")).to_contain_text("1 hint")
    close_panel(page)

    page.keyboard.press("Shift+Q")
    press(page, page.locator("#confirm"))
    press(page, page.get_by_role("button", name="Play it anyway"))
    expect(heading(page)).to_contain_text("Easy bot wins")
