"""Two people, each in their own browser."""

import subprocess
import sys

from playwright.sync_api import expect

from tests.support.api import Caller, eventually
from tests.support.pages import close_panel, confirm, heading, match_of, open_panel, press
from tests.support.server import orelog

OPEN_MATCH = """async ([body, csrf]) => {
  const headers = { "X-CSRFToken": csrf };
  return (await fetch("/api/v1/matches", { method: "POST", headers, body: JSON.stringify(body) })).json();
}"""


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def mark(page, cell):
    expect(heading(page)).to_have_text("Mark a cell")
    press(page, button(page, f"Cell {cell}"))
    confirm(page)


def test_from_invitation_to_result_with_a_consented_undo_and_a_time_out(visit, inspect, tmp_path):
    ana = visit("/games/tally/new")
    ana.locator("select[name=seat]").nth(1).select_option("open")
    ana.get_by_label("Your name").fill("Ana")
    ana.get_by_label("Daily").check()
    button(ana, "Start the match").click()
    slow_link = ana.locator("#invitation").input_value()
    ben = visit(slow_link, "phone")
    expect(heading(ben)).to_have_text("Ana invites you to Tally")
    expect(ben.locator("form.page")).to_contain_text("1 day, plus 16 hours a move")
    ben.get_by_label("Your name").fill("Ben")
    press(ben, button(ben, "Take a seat as Blue"))
    expect(ana.locator("#seats").get_by_role("timer")).to_have_count(2)
    open_panel(ana, "menu")
    expect(ana.locator("#deadline")).to_contain_text("to move by ")
    slow = ana.url
    mark(ana, 0)

    # The form offers no clock that is short enough to wait for.
    terms = {
        "game": "tally",
        "seats": ["me", "open"],
        "options": {"moves": 4},
        "clock": {"bank": 6, "increment": 0, "cap": 900},
    }
    match = ana.evaluate(OPEN_MATCH, [terms, ana.evaluate("JSON.parse(facts.textContent).csrf")])
    ana.goto(f"/matches/{match['id']}")
    ben.goto(ana.locator("#invitation").input_value())
    press(ben, button(ben, "Take a seat as Blue"))
    expect(ben.locator("#table[data-seq]")).to_be_visible()
    for page, seat in [(ana, 1), (ben, 0)]:
        csrf = page.evaluate("JSON.parse(facts.textContent).csrf")
        gift = page.request.post(
            f"/api/v1/matches/{match['id']}/time", data={"seat": seat, "seconds": 900}, headers={"X-CSRFToken": csrf}
        )
        assert gift.ok
        expect(ben.locator("#log")).to_contain_text("Ana is out of time")

    before = match_of(ben)["view"]["cells"][7]  # the move that was made for Ana may have marked it
    mark(ben, 7)
    expect(button(ben, "Next match")).to_be_visible()
    press(ben, button(ben, "Undo"))
    expect(ana.locator("#proposal")).to_contain_text("drew or revealed something")
    inspect(ben, "undo-asked")
    ana.get_by_role("link", name="See that position").click()
    expect(ana.locator("#call")).to_contain_text("Looking back")
    inspect(ana, "undo-consent")
    button(ana, "Agree").click()
    expect(ben.locator("#log .abandoned")).to_contain_text("You mark cell 7")

    eventually(lambda: ben.goto("/") and ben.locator(".your-turn").count() == 2)
    expect(ben.locator(".your-turn .thumbnail svg")).to_have_count(2)
    assert ben.title().startswith("(2) ")
    inspect(ben, "inbox")
    press(ben, ben.locator(".your-turn a").first)
    expect(ben.locator("#caption")).to_contain_text("The match goes back to event")
    open_panel(ben, "menu")
    inspect(ben, "menu")
    close_panel(ben)
    for page, cell in [(ben, 8), (ana, 9), (ben, 10)]:
        mark(page, cell)
    for page in (ana, ben):
        expect(page.locator("#call .verdict")).to_be_visible()
    assert match_of(ben)["view"]["cells"][7] == before
    (file := tmp_path / "match.jsonl").write_bytes(ana.request.get(f"/api/v1/matches/{match['id']}/export").body())
    assert orelog("verify", file).returncode == 0

    press(ben, ben.get_by_role("link", name="Next match"))
    expect(ben).to_have_url(slow)
    open_panel(ben, "menu")
    press(ben, button(ben, "Resign"))
    press(ben, button(ben, "Resign for good?"))
    press(ben, button(ben, "Offer a rematch"))
    expect(heading(ben)).to_have_text("Waiting for Ana")
    ana.goto(slow)
    expect(heading(ana)).to_have_text("You win")
    button(ana, "Accept the rematch").click()
    expect(heading(ben)).to_have_text("Mark a cell")


def test_the_notice_of_a_pause_can_be_moved_off_the_board_and_returns_with_the_next_pause(visit, server):
    rival = Caller(server.url).register()
    page = visit("/games/tally/new", "phone")
    page.locator("select[name=seat]").nth(1).select_option("open")
    page.get_by_label("Daily").check()
    press(page, button(page, "Start the match"))
    expect(page.locator("#invitation")).to_be_visible()
    rival.join(match := match_of(page))
    notice = page.locator("#paused")

    def pause():
        rival.at_table(match, "proposals", motion="pause").ok()
        press(page, button(page, "Agree"))
        expect(notice).to_be_visible()

    pause()
    press(page, notice.get_by_role("button", name="OK"))
    mark(page, 60)
    expect(notice).to_be_hidden()
    open_panel(page, "menu")
    press(page, button(page, "Start the clocks again"))
    expect(notice).to_have_count(0)
    pause()


def test_the_lobby_a_profile_and_a_challenge_to_an_outside_bot(visit, inspect, server):
    bot = Caller(server.url).register("Digger")
    bot.create("asteroid-belt", ["me", "open"], visibility="public")
    page = visit("/lobby", "phone")
    expect(page.locator("body")).to_contain_text("Looking for players")
    card = page.locator(".match-card", has_text="Digger")
    eventually(lambda: page.reload() and card.count())
    inspect(page, "lobby")
    press(page, card.get_by_role("link"))
    page.get_by_label("Your name").fill("Lobbyist")
    press(page, button(page, "Play as Azure"))
    expect(page.locator("#seats")).to_contain_text("You")
    open_panel(page, "menu")
    press(page, page.locator("#menu").get_by_role("link", name="Digger"))
    press(page, page.get_by_text("Challenge to a match"))
    inspect(page, "profile")
    press(page, page.locator("details").get_by_role("link", name="Tally"))
    page.locator("[name=option-moves]").fill("2")
    inspect(page, "challenge")
    press(page, button(page, "Start the match"))
    expect(heading(page)).to_have_text("Waiting for Digger")

    match = match_of(page)
    command = [sys.executable, "examples/outside_bot.py", server.url, bot.token, match["id"], match["invite"]]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as program:
        try:
            mark(page, 3)
            assert program.communicate(timeout=60)[0].startswith("The last move has been played. Scores:")
        finally:
            program.kill()
