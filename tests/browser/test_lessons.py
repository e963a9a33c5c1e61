"""Lessons in a real browser, on a phone and by pointing alone."""

import pytest
from playwright.sync_api import expect

from games.kit.catalogue import find, installed
from games.kit.teaching.chapters import chapters_of
from tests.support.lessons import complete, tap


@pytest.mark.parametrize("game", installed())
def test_every_chapter_is_completed_by_pointing_and_the_last_leads_into_a_match(game, visit, inspect):
    page, chapters = visit(f"/games/{game}/learn", "phone"), chapters_of(find(game))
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
