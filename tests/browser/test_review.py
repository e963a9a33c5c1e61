"""Reviewing a match in a real browser."""

import re
from contextlib import closing

import pytest
from playwright.sync_api import expect

from app.cli.private_store import running_url
from games.kit.catalogue import installed
from referee.service import Service
from referee.support.settings import Settings
from tests.browser.conftest import SCREENS
from tests.support.api import Caller, eventually, finish
from tests.support.coaching import blunder, give_hint, store_analysis
from tests.support.pages import confirm, heading, match_of, open_panel, press, screens, settled, start, wait_for_event


@pytest.fixture
def served(server, quick_search):
    """The server's service, in this process, where a search is quick."""
    with closing(Service(Settings(server.data, running_url(server.data), rate_limits=False))) as service:
        yield service


def at_event(page, seq):
    expect(page.locator("#table")).to_have_attribute("data-seq", str(seq))


def playing_as(page, server):
    """The page's visitor, as a caller of the API."""
    caller = Caller(server.url)
    csrf = page.evaluate("JSON.parse(document.getElementById('facts').textContent).csrf")
    made = page.request.post("/api/v1/me/tokens", data={}, headers={"X-CSRFToken": csrf}).json()
    caller.token = made["token"]
    caller.id = caller.get("/me").ok()["id"]
    return caller


@screens("desktop")
def test_from_the_result_to_a_turning_point_to_a_branch_played_out(server, visit, inspect, screen):
    page = visit(screen=screen)
    start(page, "space-mines", ["me", "bot:easy"], fleet=[0, 1, 0], first=1, seed="idle")
    me, match = playing_as(page, server), match_of(page)
    lost = finish(match, [me])  # the default points the only ship off the field
    assert lost["result"]["winners"] == [1]
    press(page, page.get_by_role("button", name="Review", exact=True))
    if screen == "phone":
        expect(page.get_by_role("button", name="See what to learn")).to_be_in_viewport(ratio=1)
        inspect(page, "review-arrival")
        press(page, page.locator("#to-analysis"))

    turning_point = page.locator("#turning-points a", has_text="Your blunder lost")
    expect(turning_point).to_be_visible()
    expect(page.locator("#too-close")).to_contain_text("of decisions were too close to call")
    expect(page.locator(".graph polyline")).to_have_count(2)
    expect(page.locator(".records tbody th")).to_have_text(["You", "Easy bot"])
    expect(visit(page.url).locator(".records tbody th")).to_have_text([me.get("/me").ok()["name"], "Easy bot"])
    inspect(page, "review-result")
    press(page, turning_point)
    expect(page.locator("#call")).to_contain_text("Before event 7")
    for each in ("#better", "#what-if", "#seek"):
        expect(page.locator(each)).to_be_in_viewport(ratio=0.99)
    expect(page.locator("#board .advice polygon")).to_be_visible()
    expect(page.locator("#board .ship")).to_have_count(1)
    inspect(page, "review-blunder")

    press(page, page.get_by_role("button", name="Play on"))
    expect(page.get_by_role("dialog")).to_contain_text("Play on from before the mistake")
    page.get_by_label("Begin with the better move").uncheck()
    page.get_by_label("Dice").select_option("same")
    press(page, page.get_by_role("button", name="Start the branch"))
    expect(heading(page)).to_have_text("Place your cruiser")
    press(page, page.locator("#hint"))
    expect(page.locator("#advice")).to_contain_text("Place the cruiser where it is outlined")
    expect(page.locator("#hint-reason")).to_contain_text("Looking ahead: after this move, ")
    expect(page.locator("#board .advice polygon")).to_be_visible()
    inspect(page, "hint")
    press(page, page.get_by_role("button", name="Use this move"))
    confirm(page)
    assert settled(page)["result"]["winners"] == [0]

    press(page, page.get_by_role("button", name="Compare", exact=True))
    expect(page.locator(".sides .verdict")).to_have_text(["Blue wins", "Red wins"])
    inspect(page, "comparison")
    page.get_by_label("Events since the fork").fill("0")
    expect(page.locator(".sides .ship")).to_have_count(2)
    press(page, page.get_by_role("link", name="Event 6"))
    expect(page.locator("#tree")).to_contain_text(re.compile(r"Branch after event 6\s+You win"))


def test_a_position_stays_put_while_the_match_moves_on_and_is_rewound_past_it(server, visit, inspect):
    page = visit(screen="phone")
    start(page, "tally", ["me", "me"])
    me, match = playing_as(page, server), match_of(page)
    for cell in (10, 11, 12):
        me.move(match, {"type": "mark", "cell": cell}).ok()
    page.goto(f"/matches/{match['id']}/review?at=4")
    at_event(page, 4)
    open_panel(page, "comments")
    page.get_by_label("Comment on this event").fill("A <b>bold</b> move")
    press(page, page.get_by_role("button", name="Add"))
    expect(page.locator("#moment .remark")).to_contain_text("A <b>bold</b> move")
    link, board = page.url, page.locator("#board").inner_html()

    me.move(match).ok()
    expect(page.locator("#call")).to_contain_text("Event 4 of 6")
    me.undo(match, 3).ok()
    me.move(match, {"type": "mark", "cell": 40}).ok()
    expect(page.locator("#call")).to_contain_text("Undone · Event 4 of 8")
    assert (page.url, page.locator("#board").inner_html()) == (link, board)
    expect(page.locator("#tree")).to_contain_text("Abandoned after event 3")
    inspect(page, "review-abandoned")

    friend = visit(link)
    expect(friend.locator("#call")).to_contain_text("Undone · Event 4")
    assert friend.locator("#board").inner_html() == board
    open_panel(page, "analysis")
    press(page, page.get_by_role("link", name="Main line"))
    at_event(page, 8)
    open_panel(page, "comments")
    press(page, page.get_by_role("link", name="Event 4, abandoned"))
    at_event(page, 4)
    assert page.locator("#board").inner_html() == board


def test_stepping_by_keyboard_round_and_autoplay_from_any_seat(server, visit):
    host = Caller(server.url).register()
    match = host.create(seats=["bot:easy"] * 2, options={"fleet": [1, 1, 1], "lineups": "secret"})
    last = eventually(lambda: (seen := host.see(match))["result"] and seen["seq"])
    page = visit(f"/matches/{match['id']}/review")
    at_event(page, last)
    for key, seq in [
        ("ArrowLeft", last - 1),
        ("Home", 1),
        ("Shift+ArrowRight", 7),
        ("ArrowRight", 8),
        ("Shift+ArrowLeft", 7),
    ]:
        page.keyboard.press(key)
        at_event(page, seq)
    assert page.url.endswith("at=7")
    expect(page.locator("#board :focus")).to_have_count(0)
    secret = page.locator("#seats [data-seat='1'] .standing")
    everything = secret.inner_html()
    open_panel(page, "menu")
    page.get_by_label("Show", exact=True).select_option("0")
    eventually(lambda: secret.inner_html() != everything)
    page.keyboard.press("Tab")
    page.get_by_role("button", name="Autoplay").click()
    wait_for_event(page, 9)  # or a later one: autoplay does not wait to be looked at
    page.keyboard.press("End")
    at_event(page, last)
    expect(page.get_by_role("button", name="Autoplay")).to_have_attribute("aria-pressed", "false")


def test_each_boards_script_runs_on_the_review_page(server, visit):
    host, page = Caller(server.url).register(), visit()
    for game in installed().values():
        match = host.create(game.id, ["me"] * max(2, game.seat_counts[0]))
        page.goto(f"/matches/{match['id']}/review")
        at_event(page, match["seq"])


@pytest.mark.parametrize("game", ["planet-xs", "asteroid-belt", "tf22-mine"])
def test_each_board_draws_a_better_move(server, served, visit, inspect, game):
    page = visit(screen="phone")
    start(page, game, ["me", "bot:easy"])
    match_id = match_of(page)["id"]
    store_analysis(served, match_id, [blunder(served, playing_as(page, server), match_id)], events=1)
    page.goto(f"/matches/{match_id}/review")
    open_panel(page, "analysis")
    press(page, page.locator("[data-cycles]"))
    for screen in ("phone", "desktop"):
        page.set_viewport_size(SCREENS[screen]["viewport"])
        expect(page.locator("#better")).to_be_in_viewport()
        expect(page.locator("#watch")).to_be_in_viewport(ratio=1)
        expect(page.locator("#board .advice").first).to_be_visible()
        inspect(page, f"review-{game}")


def test_a_phone_offers_an_analysis_and_follows_its_progress(server, served, visit, inspect):
    page = visit(screen="phone")
    start(page, "space-mines", ["me", "bot:easy"], fleet=[0, 2, 0], first=0)
    match_id = match_of(page)["id"]
    swings = [blunder(served, playing_as(page, server), match_id)]
    eventually(lambda: match_of(page)["waiting_for"] == [0])
    page.goto(f"/matches/{match_id}/review")
    press(page, page.get_by_role("button", name="Get an analysis"))
    expect(page.get_by_role("button", name="Analyse the match")).to_be_in_viewport()

    store_analysis(served, match_id, swings, events=2)
    page.reload()
    press(page, page.get_by_role("button", name="Analysing…"))
    expect(page.locator("progress[value]")).to_be_visible()
    inspect(page, "review-working")
    expect(page.locator(".lessons a")).to_contain_text("a rival gets there first")  # before the analysis is done
    store_analysis(served, match_id, swings, events=1)
    expect(page.locator("#turning-points a")).to_contain_text("Your blunder lost 20% in winning chance")


def test_asking_for_an_analysis_returns_to_its_panel(server, visit):
    host = Caller(server.url).register()
    match = finish(host.create(seats=["me", "me"], options={"fleet": [0, 1, 0]}), [host])
    page = visit(f"/matches/{match['id']}/review?at=3", "phone")
    press(page, page.get_by_role("button", name="Get an analysis"))
    press(page, page.get_by_role("button", name="Analyse the match"))
    expect(page.locator("#too-close")).to_be_visible()
    at_event(page, 3)


@pytest.mark.parametrize("game", ["space-mines", "planet-xs", "asteroid-belt", "tf22-mine", "mina"])
def test_each_board_draws_and_takes_its_hints(served, visit, game):
    page, drawn = visit(), 0
    start(page, game, ["me", *["bot:easy"] * (3 if game == "mina" else 1)])
    for _ in range(7):
        wait_for_event(page, give_hint(served, settled(page)["id"]).seq)
        expect(page.locator("#take-hint")).to_be_visible()
        drawn += page.locator("#board .advice").count()
        before_the_hint = page.locator("#confirm").element_handle()
        press(page, page.locator("#take-hint"))
        before_the_hint.wait_for_element_state("hidden")  # the move to check is the one that the redrawn board stages
        hinted = match_of(page)["hints"][0]["action"]
        expect(page.locator("#confirm")).to_be_enabled()
        with page.expect_request("**/moves") as sent:
            confirm(page)
        body = sent.value.post_data_json
        assert body.get("actions", [body.get("action")])[0] == hinted
    assert drawn


def test_a_link_from_a_seats_view_opens_for_others_and_share_copies_the_event(server, visit):
    match = Caller(server.url).register().create("tally", ["me", "me"])
    page = visit(f"/matches/{match['id']}/review?as=0", "phone")
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    press(page, page.get_by_role("button", name="Share"))
    expect(page.locator("#shared")).to_have_text("Link copied")
    assert page.evaluate("navigator.clipboard.readText()").endswith(f"/review?at={match['seq']}")


def test_importing_a_download(server, visit, inspect, tmp_path):
    host = Caller(server.url).register()
    match = finish(host.create("tally", ["me", "me"], options={"moves": 2}), [host])
    (tmp_path / "match.jsonl").write_bytes(host.export(match))
    page = visit("/import", "phone")
    page.get_by_label("The export").set_input_files(tmp_path / "match.jsonl")
    inspect(page, "import")
    page.get_by_role("button", name="Verify and import").click()
    expect(page.locator("#call")).to_contain_text("imported")
    open_panel(page, "analysis")
    expect(page.locator(".provenance")).to_contain_text(f"it was match {match['id']}")
