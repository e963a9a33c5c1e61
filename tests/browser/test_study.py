"""Trying, keeping and sharing lines in a real browser."""

import pytest
from playwright.sync_api import expect

from games.kit.catalogue import find
from tests.browser.test_review import playing_as
from tests.support.api import Caller, finish
from tests.support.pages import drag, heading, match_of, open_panel, press, start


def at_ply(page, ply):
    expect(page.locator("#table")).to_have_attribute("data-seq", str(ply))


def lose_with_an_idle_ship(page, server):
    """Plays a match whose last ship, the visitor's, points off the field, and opens its review."""
    start(page, "space-mines", ["me", "bot:easy"], fleet=[0, 1, 0], first=1, seed="idle")
    assert finish(match_of(page), [playing_as(page, server)])["result"]["winners"] == [1]
    press(page, page.get_by_role("button", name="Review", exact=True))


def test_from_the_result_to_the_reason_to_a_shared_line(server, visit, inspect):
    page = visit(screen="phone")
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    lose_with_an_idle_ship(page, server)
    press(page, page.get_by_role("button", name="See what to learn"))
    expect(page.locator("#accuracy")).to_contain_text("Your accuracy: ")
    expect(page.locator(".habit").first).to_contain_text("What cost you most.")
    inspect(page, "review-lessons")
    press(page, page.locator(".lessons a", has_text="Your blunder lost"))
    expect(page.locator("#reason")).to_contain_text("Looking ahead: after the ")
    for each in ("#reason", "#board", "[data-go=forward]"):
        expect(page.locator(each)).to_be_in_viewport(ratio=0.99)
    mistake = page.url
    page.go_back()
    expect(page.locator("#accuracy")).to_be_visible()
    page.go_forward()
    expect(page.locator("#board .advice polygon")).to_be_in_viewport(ratio=1)

    press(page, page.get_by_role("link", name="Side by side"))
    expect(page.locator(".sides h2")).to_have_text(["The move played", "The better move"])
    page.get_by_role("button", name="Next event").click()
    expect(page.locator(".sides .winner")).to_have_count(2)
    for each in [*page.locator(".sides .thumbnail").all(), page.get_by_role("button", name="Next event")]:
        expect(each).to_be_in_viewport(ratio=0.99)
    inspect(page, "comparison-of-moves")

    page.goto(mistake)
    press(page, page.get_by_role("link", name="Watch it"))
    expect(heading(page)).to_contain_text("You win")
    inspect(page, "study-better")
    press(page, page.get_by_role("button", name="The move played"))
    expect(heading(page)).to_contain_text("Easy bot wins")
    press(page, page.get_by_role("button", name="The better move"))
    expect(heading(page)).to_contain_text("You win")

    open_panel(page, "study")
    page.get_by_label("Name this line").fill("Shoot <b>first</b>")
    press(page, page.get_by_role("button", name="Keep"))
    expect(heading(page)).to_contain_text("Shoot <b>first</b>")
    page.get_by_label("Comment on this move").fill("Why not mine?")
    press(page, page.get_by_role("button", name="Add"))
    expect(page.locator("#kept")).to_contain_text("Why not mine?")
    inspect(page, "study-kept")
    press(page, page.locator("#close-sheet"))
    press(page, page.get_by_role("button", name="Draw on the board"))
    with page.expect_response("**/marks"):
        drag(page, (100, 200), (250, 300))
    press(page, page.get_by_role("button", name="Share"))
    expect(page.locator("#shared")).to_have_text("Link copied")

    friend = visit(page.evaluate("navigator.clipboard.readText()"))
    expect(heading(friend)).to_contain_text("Shoot <b>first</b>")
    expect(friend.locator("#remarks")).to_contain_text("Why not mine?")
    expect(friend.locator("#board .marks path")).to_have_count(1)
    friend.get_by_label("Your name").fill("Wu")
    press(friend, friend.get_by_role("button", name="Join in"))
    friend.get_by_label("Comment on this move").fill("It wins outright")
    press(friend, friend.get_by_role("button", name="Add"))
    expect(friend.get_by_role("button", name="Delete the comment")).to_have_count(1)
    inspect(friend, "study-shared")
    expect(page.locator("#remarks")).to_contain_text("Wu It wins outright")

    page.goto(mistake)
    press(page, page.get_by_role("button", name="Play on"))
    press(page, page.get_by_role("button", name="Start the branch"))
    expect(heading(page)).to_have_text("You win")  # by the better move, which the branch began with


TAPS = {
    "tally": ["#board [data-action]"],
    "space-mines": [],
    "planet-xs": ["#act [data-action]"],
    "asteroid-belt": ["#board .offered"],
    "tf22-mine": [],
    "mina": [],
}


@pytest.mark.parametrize("game", TAPS)
def test_a_move_is_tried_on_each_board_and_evaluated(server, visit, inspect, game):
    host = Caller(server.url).register()
    match = host.create(game, ["me"] * max(2, find(game).seat_counts[0]), seed="try")
    host.resign_all(match)
    page = visit(f"/matches/{match['id']}/review?at={match['seq']}", "phone")
    press(page, page.get_by_role("link", name="Try a move"))
    at_ply(page, 0)
    for each in TAPS[game]:
        press(page, page.locator(each).first)
    press(page, page.get_by_role("button", name="Try it"))
    expect(page.get_by_role("button", name="Previous move")).to_be_enabled()
    if game != "tally":
        expect(page.locator("#evaluation")).to_contain_text("% → ")
    tried = int(page.locator("#table").get_attribute("data-seq"))
    press(page, page.get_by_role("button", name="Bots play"))
    expect(page.locator("#table")).not_to_have_attribute("data-seq", str(tried))
    inspect(page, f"study-{game}")
    last = page.locator("#table").get_attribute("data-seq")
    page.reload()
    at_ply(page, last)
    assert host.see(match)["status"] == "finished"
