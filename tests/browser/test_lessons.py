"""Lessons in a real browser, on a phone and by pointing alone."""

import pytest
from playwright.sync_api import expect

from games.kit.catalogue import find, installed
from games.kit.teaching.chapters import read_chapters
from tests.support.api import Caller
from tests.support.lessons import answer, complete, is_at, note, spot_on, tap
from tests.support.pages import start

RINGS = """([x, y]) => {
    const ring = document.querySelector("#pins .tap")?.getBoundingClientRect();
    return ring && ring.left < x && x < ring.right && ring.top < y && y < ring.bottom;
}"""


@pytest.mark.parametrize("game", installed())
def test_every_chapter_is_completed_by_pointing_and_the_last_leads_into_a_match(game, visit, inspect):
    page, chapters = visit(f"/games/{game}/learn", "phone"), read_chapters(find(game))
    inspect(page, f"lesson-{game}")
    for chapter in chapters:
        complete(page, chapter)
        if chapter is chapters[0]:
            expect(page.locator("#call")).to_contain_text("win")
            inspect(page, f"lesson-{game}-won")
        if chapter is not chapters[-1]:
            page.locator("#next-chapter").tap()
    expect(page.locator(".chapters small")).to_have_text(["✓ Done"] * len(chapters))
    tap(page, "#confirm")
    page.wait_for_url("**/matches/*")
    expect(page.locator("#seats")).to_contain_text(" bot")
    expect(page.locator("#offered-lesson")).to_have_count(0)


def test_a_wrong_move_plays_out_is_taken_back_and_the_guide_then_shows_the_way(visit, inspect):
    page = visit("/games/asteroid-belt/learn/station?step=7", "phone", watching=True)
    is_at(page, 7, "asking")
    expect(page.locator("#pins rect")).to_have_count(3)
    answer(page, ["#wait-0"])
    expect(page.locator("#table.playing #caption")).to_contain_text("storm")
    page.locator("#skip").tap()
    is_at(page, 7, "wrong")
    expect(note(page)).to_contain_text("the storm killed you")
    expect(page.locator("#board .wreck")).to_have_count(1)
    inspect(page, "lesson-wrong")
    tap(page, "#confirm")
    is_at(page, 7, "asking")
    expect(page.locator("#board .wreck")).to_have_count(0)

    tap(page, "#show-me")
    is_at(page, 7, "asking")
    for target in ('[data-body="Vesta"]', "#confirm"):
        page.wait_for_function(RINGS, arg=spot_on(page, target))
        answer(page, [target], confirms=False)
    page.locator("#skip").tap()
    is_at(page, 7, "right")
    page.goto("/games/asteroid-belt/learn")
    is_at(page, 8, "reading")


def test_an_invitation_leads_through_the_lesson_and_back(server, visit, inspect):
    match = Caller(server.url).register().create("tally", ["me", "open"])
    page = visit(f"/matches/{match['id']}/join/{match['invite']}", "phone")
    inspect(page, "invitation-to-learn")
    expect(page.locator("main")).to_contain_text("It takes 1 minute,")
    page.get_by_role("link", name="Learn it first").tap()
    complete(page, read_chapters(find("tally"))[0])
    expect(page.locator("#confirm")).to_have_text("Back to the invitation")
    tap(page, "#confirm")
    page.get_by_role("button", name="Take a seat").tap()
    expect(page.locator("#table[data-seq] #seats")).to_contain_text("You")
    expect(page.locator("#offered-lesson")).to_have_count(0)


def test_the_table_offers_the_lesson_and_its_help_leads_to_the_decision_at_hand(visit, inspect):
    page = visit()
    start(page, "tf22-mine", ["me", "me"])
    expect(page.locator("#offered-lesson")).to_be_visible()
    table = page.url
    page.get_by_role("button", name="No, thanks").click()
    page.locator("#help-button").click()
    page.locator("#chapter").click()
    expect(note(page)).to_contain_text("the start player may swap two cards")
    is_at(page, 1, "asking")
    inspect(page, "lesson")
    page.get_by_role("link", name="Leave the lesson").click()
    page.wait_for_url(table)


def test_the_home_page_sets_a_board_in_motion_until_it_is_stopped(visit):
    page = visit(screen="phone", watching=True)
    cover = page.locator(".cover").first
    expect(cover.locator(".cover-caption")).to_have_text("Red places a cruiser.")
    expect(cover.locator(".motion > *").first).to_be_attached()
    assert page.locator(".cover").last.locator(".cover-caption").text_content() == ""
    page.get_by_role("button", name="Stop the boards").tap()
    expect(cover.locator(".motion > *")).to_have_count(0)
    expect(page.get_by_role("button", name="Set the boards in motion")).to_be_visible()


def test_a_turn_that_is_confirmed_in_two_parts_is_judged_as_one(visit):
    page = visit("/games/tf22-mine/learn/delivery?step=6", "phone")
    answer(page, ["#cell-f3", "#turnings button:nth-child(3)"])
    expect(page.locator("#step-back")).to_have_attribute("data-step", "6")
    answer(page, ["#offer-red-1"])
    is_at(page, 6, "right")


def test_a_card_explains_itself_while_a_pass_is_staged(visit):
    page = visit("/games/planet-xs/learn/mining?step=6", "phone")
    answer(page, ["#card-0-hvy_assault"], confirms=False)
    expect(page.locator("#explanation")).to_contain_text("Hvy Assault. ")
    expect(page.locator("#explanation")).to_be_visible()
