"""Running a tournament in a real browser."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.support.api import Caller, eventually
from tests.support.pages import close_panel, confirm, heading, is_phone, open_panel, press, screens
from tests.support.people import PASSWORD
from tests.support.server import orelog
from tests.support.tournaments import Hosted

ROSTER = "Zeitstempel;Wer bist du?;E-Mail\n1;Zoë <b>;zoe@example.org\n2;Åke;ake@example.org\n3;Åke;ake@example.org\n"


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def tab(page, name):
    press(page, page.get_by_role("navigation", name="Tournament").get_by_role("link", name=name))


def found(page, inspect, tmp_path):
    """Returns the invitation links."""
    press(page, page.get_by_role("link", name="Space Mines"))
    page.get_by_label("Name", exact=True).fill("Winter Open")
    page.get_by_label("Your name").fill("Olga")
    page.get_by_label("Rounds", exact=True).fill("1")
    page.get_by_text("The game's options").click()
    for index, ships in enumerate([0, 1, 0]):
        page.locator("[name=option-fleet]").nth(index).fill(str(ships))
    inspect(page, "tournament-terms")
    press(page, button(page, "Create the tournament"))

    page.get_by_label("A pasted roster").fill("Name\tRating\nCy\t1200")
    expect(page.locator("#roster tbody .wide")).to_have_text(["Cy"])
    (tmp_path / "roster.csv").write_bytes(ROSTER.encode("cp1252"))
    page.locator("#roster [type=file]").set_input_files(tmp_path / "roster.csv")
    page.locator("#roster-columns [name=name]").select_option(label="Wer bist du?")
    expect(page.locator("#roster tbody .wide")).to_have_text(["Zoë <b>", "Åke"])
    expect(page.locator("#roster-problems")).to_contain_text("Row 4")
    inspect(page, "tournament-roster")
    press(page, button(page, "Invite them"))
    return [page.get_by_label(f"Invitation for {name}").input_value() for name in ("Zoë <b>", "Åke")]


@screens("desktop")
def test_from_a_roster_to_a_dispute_a_ruling_and_changed_standings(visit, inspect, screen, tmp_path):
    olga = visit("/tournaments", screen)
    zoe, ake = (visit(link, screen) for link in found(olga, inspect, tmp_path))
    inspect(zoe, "tournament-invitation")
    for page in (zoe, ake):
        press(page, button(page, "Take my place"))
        expect(page.locator("#own")).to_contain_text("You are entered")
    press(olga, button(olga, "Start"))
    press(olga, button(olga, "Lock the terms and start?"))
    for page in (zoe, ake):
        press(page, page.get_by_role("link", name="Play at table 1.1"))

    expect(heading(zoe)).to_have_text("Put your fleet in order")
    match = zoe.evaluate("location.pathname")  # only now has the link led there
    confirm(zoe)
    open_panel(zoe, "menu")
    press(zoe, button(zoe, "Resign"))
    press(zoe, button(zoe, "Resign for good?"))
    tab(olga, "Standings")
    expect(olga.locator(".standings .points")).to_have_text(["1", "0"])
    expect(olga.locator(".standings tbody th a")).to_have_text(["Åke", "Zoë <b>"])

    open_panel(zoe, "menu")
    press(zoe, zoe.get_by_role("link", name="Dispute event"))
    zoe.get_by_label("What is the matter?").fill("He told me that the match was void.")
    zoe.get_by_label("It is a complaint against").check()
    inspect(zoe, "tournament-dispute")
    press(zoe, button(zoe, "Send it to the arbiters"))
    expect(zoe.locator("#statements")).to_contain_text("the match was void")
    ake.goto(zoe.url)
    ake.get_by_label("Your statement").fill("It was a joke.")
    press(ake, button(ake, "Send"))
    expect(ake.locator("#statements")).to_contain_text("It was a joke.")

    tab(olga, "Manage")
    expect(olga.locator("#dashboard")).to_contain_text("disputed")
    inspect(olga, "tournament-manage")
    tab(olga, "Rulings")
    press(olga, olga.get_by_role("link", name="about table 1.1"))
    inspect(olga, "tournament-case")
    press(olga, olga.get_by_role("link", name="Open the desk"))
    expect(heading(olga)).to_contain_text("Table 1.1")
    inspect(olga, "tournament-desk-arrival")
    if is_phone(olga):
        press(olga, button(olga, "Examine and rule"))
    press(olga, button(olga, "Open the secrets"))
    expect(button(olga, "Secrets")).to_be_visible()
    expect(olga.locator("#judging-panel")).to_be_visible()
    open_panel(olga, "secrets")
    expect(olga.get_by_text("Nothing was said.")).to_be_visible()
    inspect(olga, "tournament-desk-secrets")
    close_panel(olga)
    with olga.expect_response(re.compile("as=all")) as everything:
        olga.get_by_label("Show", exact=True).select_option(label="Everything")
    assert everything.value.ok
    last = olga.locator("#table").get_attribute("data-seq")
    press(olga, button(olga, "Previous event"))
    expect(olga.locator("#table")).not_to_have_attribute("data-seq", last)
    expect(olga.locator("#ruling [name=to]")).to_have_value(olga.locator("#table").get_attribute("data-seq"))
    open_panel(olga, "judging")
    expect(olga.locator(".verdict")).to_contain_text("Sound")
    olga.locator("#ruling [name=kind]").select_option("set_result")
    olga.get_by_label("Place of Zoë").fill("1")
    olga.get_by_label("Place of Åke").fill("2")
    olga.get_by_label("Reason").fill("She resigned because she was misled.")
    inspect(olga, "tournament-desk")
    press(olga, button(olga, "Rule"))
    expect(olga.locator(".ruling")).to_contain_text(re.compile("she was misled.*Olga", re.DOTALL))

    tab(ake, "Rulings")
    ake.get_by_text("Appeal, until").click()
    inspect(ake, "tournament-rulings")
    tab(ake, "Standings")
    expect(ake.locator(".standings tbody th a")).to_have_text(["Zoë <b>", "Åke"])

    with ake.expect_download() as archive:
        press(ake, ake.get_by_role("link", name="The archive"))
    zoe.goto(f"{match}/audit")
    expect(zoe.locator(".ruling")).to_contain_text("she was misled")
    inspect(zoe, "audit")
    with zoe.expect_download() as receipts:
        press(zoe, zoe.get_by_role("link", name="Download your receipt"))
    assert len(json.loads(receipts.value.path().read_text())) == 1
    verified = orelog("verify", archive.value.path(), "--receipt", receipts.value.path())
    assert (verified.returncode, "first is Zoë <b>" in verified.stdout, "agrees" in verified.stdout) == (0, True, True)
    press(zoe, zoe.get_by_role("link", name="Winter Open"))
    expect(heading(zoe)).to_have_text("Winter Open")


@pytest.mark.parametrize("screen", ["phone", "desktop"])
def test_the_public_pages_of_a_swiss_and_a_knockout(server, visit, inspect, screen):
    olga = Caller(server.url).register()
    swiss, knockout = (Hosted(olga, bots=["random"] * 7, format=name) for name in ("swiss", "knockout"))
    eventually(lambda: {swiss.see()["status"], knockout.see()["status"]} == {"finished"}, 90)
    page = visit(knockout.path, screen)
    expect(page.locator(".bracket h2")).to_have_text(["Quarter-finals", "Semi-finals", "Final"])
    inspect(page, "tournament-bracket")
    page.goto(swiss.path)
    inspect(page, "tournament-standings")
    tie_break = page.get_by_title("How it adds up").first
    value = tie_break.text_content()
    press(page, tie_break)
    expect(page.locator("#buchholz_cut1")).to_contain_text(value)
    inspect(page, "tournament-entrant")
    for name in ("Rounds", "Log"):
        tab(page, name)
        inspect(page, f"tournament-{name.lower()}")
    page.goto("/tournaments")
    inspect(page, "tournaments")
    press(page, page.get_by_role("link", name="Ratings and leaderboards"))
    inspect(page, "ratings")


def signed_in(visit, caller, path, screen="phone"):
    page = visit(f"/sign-in?next={path}", screen)
    page.get_by_label("Name").fill(caller.get("/me").ok()["name"])
    page.get_by_label("Password").fill(PASSWORD)
    press(page, button(page, "Sign in"))
    page.wait_for_url(f"**{path}")
    return page


def test_a_ruling_reaches_the_table_is_sent_once_and_can_be_withdrawn(server, visit, inspect, console):
    olga, *players = (Caller(server.url).register() for _ in range(3))
    event = Hosted(olga, players, rounds=1, start=False, options={"moves": 20})
    arbiter = signed_in(visit, olga, f"{event.path}/manage", "desktop")
    button(arbiter, "Start").dblclick()
    expect(button(arbiter, "Lock the terms and start?")).to_be_enabled()
    assert event.see()["status"] == "open"
    event.do("start")
    eventually(lambda: event.see()["rounds"] and olga.get(f"/matches/{event.match()['id']}").status == 200)
    event.play(moves=2)
    first_match, player = event.match()["id"], signed_in(visit, players[0], f"/matches/{event.match()['id']}")

    def lose_the_answer(route):
        route.fetch()
        route.abort()

    arbiter.goto(f"{event.path}/tables/1.1#judging")
    arbiter.locator("#ruling [name=kind]").select_option("forfeit")
    arbiter.locator("#ruling [name=entrant]").select_option("1")
    arbiter.get_by_label("Reason").fill("No sign of life.")
    arbiter.route("**/api/**/rulings", lose_the_answer, times=1)
    press(arbiter, button(arbiter, "Rule"))
    expect(arbiter.locator(".ruling")).to_have_count(1)
    console.clear()
    expect(player.locator("#ruling")).to_contain_text("No sign of life.")
    inspect(player, "table-ruling")

    left_open = player.context.new_page()
    left_open.goto(player.url)
    press(player, player.get_by_role("link", name="Read or appeal"))
    player.get_by_text("Appeal, until").click()
    player.get_by_label("Why you appeal").fill("I was there")
    player.get_by_role("heading", level=1).click()
    event.rule("warn", entrant=2)
    expect(player.locator(".ruling")).to_have_count(2)
    expect(player.get_by_label("Why you appeal")).to_have_value("I was there")
    expect(player.get_by_label("Why you appeal")).to_be_visible()

    forfeit = arbiter.locator("li", has_text="No sign of life.")
    forfeit.get_by_text("Withdraw this ruling").click()
    forfeit.get_by_label("Why you withdraw it").fill("Wrong table.")
    inspect(arbiter, "tournament-withdrawal")
    press(arbiter, forfeit.get_by_role("button", name="Withdraw it"))
    expect(arbiter.locator(".overturned")).to_contain_text("Wrong table.")
    eventually(lambda: event.match()["id"] != first_match and olga.get(f"/matches/{event.match()['id']}").status == 200)
    expect(heading(left_open)).to_have_text("This match no longer counts")
    inspect(left_open, "table-replaced")
    press(left_open, button(left_open, "Go to that match"))
    expect(left_open.locator("#ruling")).to_contain_text("A ruling has been withdrawn")


def test_a_no_show_comes_back_with_one_tap_and_a_vacation_names_what_it_leaves_out(server, visit, inspect):
    olga, ana = (Caller(server.url).register() for _ in range(2))
    clock = {"bank": 1, "increment": 0, "cap": 1, "vacation_days": 3}
    event = Hosted(olga, [ana], ["random"] * 3, clock=clock, timeouts=1, rounds_start="on_word")
    ana.create("tally", ["me", "bot:random"], clock={"bank": 86_400, "increment": 0, "cap": 86_400})
    eventually(lambda: event.see()["entrants"][0]["left_out"])
    page = signed_in(visit, ana, "/")
    inspect(page, "home-left-out")
    press(page, button(page, "Put me back in"))
    expect(page.locator("#own")).to_contain_text("You are entered")
    page.goto("/")
    press(page, button(page, "Go on vacation"))
    expect(page.locator("#vacation li")).to_contain_text("Its terms allow no vacation")
    inspect(page, "home-vacation")


def test_open_standings_follow_a_result_after_the_server_has_turned_them_away(server, visit, console):
    olga, ana, ben = (Caller(server.url).register() for _ in range(3))
    event = Hosted(olga, [ana, ben], rounds=1)
    eventually(lambda: event.see()["rounds"] and ana.get(f"/matches/{event.match()['id']}").status == 200)
    page, refused = visit(event.path, "phone"), []
    expect(page.locator("#standings .points")).to_have_text(["0", "0"])
    with page.expect_event("requestfailed", lambda request: "/standings" in request.url):
        page.route("**/standings*", lambda route: refused.append(route.abort()), times=1)
    event.concede()
    expect(page.locator("#standings .points")).to_have_text(["1", "0"], timeout=30_000)
    assert (len(refused), len(console)) == (1, 1)
    console.clear()
