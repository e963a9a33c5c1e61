import re

import pytest
from playwright.sync_api import expect

from games.kit.catalogue import installed
from tests.support.api import eventually
from tests.support.pages import confirm, heading, match_of, press, screens, start


@screens("phone")
def test_friends_meet_by_invitation_and_see_each_others_moves_live(visit, inspect, screen):
    host = visit("/games/space-mines/new", screen)
    inspect(host, "new-match")
    start(host, "space-mines", ["me", "open", "open"], monoliths=True)
    expect(heading(host)).to_have_text("Waiting for 2 more players")
    inspect(host, "waiting")
    link = host.locator("#invitation").input_value()

    friends = [visit(link, screen), visit(link, screen)]
    inspect(friends[0], "invitation")
    for friend, name in zip(friends, ["<b>Ben</b> & co", ""], strict=True):
        friend.get_by_label("Your name").fill(name)
        friend.get_by_role("button", name="Take a seat").click()
        expect(friend.locator("#table[data-seq]")).to_be_visible()
    expect(host.locator("#line-up")).to_be_visible()
    expect(host.locator("#seats")).to_contain_text("<b>Ben</b> & co")

    ships = host.locator("#line-up button")
    press(host, ships.last)
    press(host, ships.first)
    confirm(friends[0])
    expect(heading(friends[0])).to_have_text(re.compile(r"Sealed Waiting for Guest.* and Guest"))
    inspect(friends[0], "sealed")
    expect(host.locator("#log")).to_contain_text("<b>Ben</b> & co seals a line-up.")
    expect(ships.first).to_have_attribute("data-size", "3")
    confirm(host)
    assert match_of(host)["view"]["line_ups"] == [[3, 1, 1, 2, 2, 3], [None] * 6, None]


def test_a_refused_form_comes_back_as_it_was_typed(visit, console):
    page = visit("/games/space-mines/new")
    page.get_by_label("Scouts").fill("5")
    page.get_by_text("Your own set-up").click()
    page.get_by_label("Layout").fill("asteroid, 3, 2000, 1000\nasteroid, 2, 2050, 1000\nasteroid, 1, 900, 900")
    page.get_by_role("button", name="Start the match").click()
    expect(page.get_by_role("alert")).to_contain_text("It touches")
    expect(page.get_by_label("Scouts")).to_have_value("5")
    page.get_by_label("Layout").fill(page.get_by_label("Layout").input_value().replace("2050", "2500"))
    page.get_by_role("button", name="Start the match").click()
    expect(page.locator("#line-up button")).to_have_count(9)
    assert [upright["x"] for upright in match_of(page)["view"]["uprights"]] == [2000, 2500, 900]
    console[:] = [complaint for complaint in console if "422" not in complaint]


def test_a_plug_in_game_is_played_on_its_own_board(visit, inspect):
    page = visit()
    start(page, "tally", ["me", "bot:random"], moves=2)
    page.get_by_role("button", name="Cell 9", exact=True).click()
    inspect(page, "tally")
    confirm(page)
    expect(page.locator("#call .verdict")).to_be_visible()
    expect(page.locator("#log")).to_contain_text("You mark cell 9")


@pytest.mark.parametrize("game", installed().values(), ids=list(installed()))
def test_the_rules_are_readable_on_a_phone(visit, inspect, game):
    page = visit(f"/games/{game.id}/rules", "phone")
    expect(heading(page)).to_have_text(game.name)
    inspect(page, f"rules-{game.id}")


def test_a_wrong_address_gets_a_page_that_says_so(visit, inspect, console):
    page = visit("/matches/nothing", "phone")
    expect(page.get_by_text("There is no such match.")).to_be_visible()
    inspect(page, "not-found")
    console.clear()


def test_the_api_docs_load_from_this_server_alone(visit, server):
    page = visit("/api/v1/docs")
    expect(page.get_by_text("Guests and accounts")).to_be_visible()
    # Swagger UI draws only the part of a long list that is on the screen.
    eventually(lambda: page.mouse.wheel(0, 400) or page.get_by_text("Answer a prompt").count())
    fetched = page.evaluate("performance.getEntriesByType('resource').map((entry) => entry.name)")
    assert fetched
    assert all(address.startswith(server.url) for address in fetched)
