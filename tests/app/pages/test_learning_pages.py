"""The ways into a lesson, its progress in the cookie, and the pictures that it lends to other pages."""

import json
import re

import pytest

from app.pages.study.address import packed
from games.kit.catalogue import installed, is_plug_in
from projections.analysis.lines import Line, LineMove
from tests.support.people import Browser
from tests.support.retries import lost_with_an_idle_ship

OURS = [game.id for game in installed().values() if not is_plug_in(game)]


def facts_of(page):
    return json.loads(re.search(r'id="facts">(.*?)</script>', page.text)[1])


def reach(browser, path):
    headers = {"X-CSRFToken": browser.csrf_token()}
    assert browser.client.post(f"{path}&have=", json={}, headers=headers).status_code == 200


def play(browser, game):
    return browser.submit(f"/games/{game}/new").location


def test_progress_is_kept_without_an_account_and_then_on_every_device(client, service):
    browser = Browser(client)
    reach(browser, "/games/mina/learn/missions?step=3")
    assert (facts_of(browser.get("/games/mina/learn"))["step"], service.store.keys("*player*")) == (3, [])
    assert "offered-lesson" not in browser.get(play(browser, "mina")).text
    with browser.client.session_transaction() as session:
        token = session["token"]
    assert facts_of(client.get("/games/mina/learn", headers={"Authorization": f"Bearer {token}"}))["step"] == 3


def test_a_finished_chapter_leads_on_to_the_next(client):
    browser = Browser(client)
    win = [
        {"type": "turn_card", "way": "flip_short", "cell": "f3"},
        {"type": "deliver", "crew": "red", "station": 8, "units": 1},
    ]
    reach(browser, f"/games/tf22-mine/learn/delivery?step=6&given={json.dumps({'answers': [[]] * 5 + [win]})}")
    assert facts_of(browser.get("/games/tf22-mine/learn"))["path"].endswith("/fights")


def test_the_lesson_is_offered_once_for_each_game_and_never_to_a_spectator(client):
    browser = Browser(client)
    first = play(browser, "space-mines")
    assert "offered-lesson" not in Browser(client).get(first).text
    pages = [first, first, play(browser, "space-mines"), play(browser, "tally")]
    assert ["offered-lesson" in browser.get(each).text for each in pages] == [True, False, False, True]


@pytest.mark.parametrize("back", ["https://example.org/", "//example.org", "javascript:alert(1)"])
def test_a_lesson_never_leads_off_the_site(client, back):
    page = client.get("/games/space-mines/learn/rivals", query_string={"step": 3, "next": back}).text
    assert "Play the easy bot" in page and not re.search(r'(href|data-leads)="[^"/]*(//example|javascript)', page)


@pytest.mark.parametrize(
    ("query", "status"), [("step=9", 404), ("step=x", 422), ("given=[", 422), ('given={"answers":3}', 422)]
)
def test_a_damaged_address_is_refused(client, query, status):
    assert client.get(f"/games/tally/learn?{query}").status_code == status


@pytest.mark.parametrize("game", OURS)
def test_the_rules_have_diagrams_and_the_cover_has_moments_both_drawn_by_the_board(client, game):
    page = client.get(f"/games/{game}/rules").text
    diagrams = re.findall(r'<figure class="diagram".*?</figure>', page, re.DOTALL)
    assert len(diagrams) >= 2 and all("<svg" in each for each in diagrams) and "lesson:" not in page
    moments = client.get(f"/games/{game}/motion").json["moments"]
    assert len(moments) >= 8 and moments[0]["start"] and any(each["cues"] for each in moments)


def test_a_move_tried_in_a_study_is_given_its_reason_if_it_is_a_mistake(client, ana, work, quick_search):
    match = lost_with_an_idle_ship(ana, work)
    ana.analysis(match, work)
    (mistake,) = ana.at_table(match, "retries").ok()["items"]
    puzzle = f"/puzzles/{match['id']}/{mistake['seq']}"
    idle, (best,) = ana.get(puzzle).ok()["prompt"]["default"], ana.post(f"{puzzle}/attempts", {}).ok()["solution"]

    def tried(action):
        line = packed(Line(mistake["seq"] - 1, (LineMove(0, action),)))
        return re.findall(r'id="fault">(Looking ahead)', client.get(f"/matches/{match['id']}/study?line={line}").text)

    assert (tried(idle), tried(best)) == (["Looking ahead"], [])
