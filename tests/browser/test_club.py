"""A club in a real browser, with a real mail server: a season, its tables, and what its own site shows."""

import threading
from datetime import timedelta
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

from referee.support.wall_clock import now
from tests.support.api import Caller, eventually, finish
from tests.support.pages import confirm, heading, open_panel, press, signed_in
from tests.support.people import guest
from tests.support.receivers import Mailbox, link_in
from tests.support.server import Server, orelog
from tests.support.tournaments import Hosted

NAMES = ["Zoë <b>", "Late", "Absent", "Pest", *(f"Miner {letter}" for letter in "ABCDEFGH")]
ADDRESSES = {name: f"member{number}@example.org" for number, name in enumerate(NAMES)}


@pytest.fixture(scope="module")
def mailbox():
    with Mailbox() as mailbox:
        yield mailbox


@pytest.fixture(scope="module")
def server(tmp_path_factory, mailbox):
    with Server(tmp_path_factory.mktemp("served"), **mailbox.environment, ORELOG_NOTICE_DELAY="0") as server:
        yield server
    assert server.faults() == []


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def link(page, name):
    return page.get_by_role("link", name=name).first


def tab(page, name):
    press(page, page.get_by_role("navigation", name="Tournament").get_by_role("link", name=name))


def mail_to(mailbox, name, words):
    """Waits for a mail to that member with these words in it."""

    def arrived():
        theirs = (each for each in list(mailbox.mails) if each["To"] == ADDRESSES[name])
        return next((each for each in theirs if words in each.get_content()), None)

    return eventually(arrived)


def from_now(**span):
    return f"{now() + timedelta(**span):%Y-%m-%dT%H:%M}"


class Club:
    """The secretary and two members use the pages. The other ten, and every move but one, go through the API."""

    def __init__(self, server, mailbox, visit, inspect):
        self.server, self.mailbox, self.visit, self.inspect = server, mailbox, visit, inspect
        self.secretary = Caller(server.url).register("Olga")
        self.olga, self.members, self.pages = signed_in(visit, "Olga"), {}, {}

    def found_season_and_event(self):
        olga = self.olga
        for name in ("Tournaments", "Seasons", "Organise a season"):
            press(olga, link(olga, name))
        olga.get_by_label("Name of the season").fill("Autumn")
        olga.get_by_label("Points by place").fill("12 11 10 9 8 7 6 5 4 3 2 1")
        self.inspect(olga, "club-new-season")
        press(olga, button(olga, "Create the season"))
        press(olga, link(olga, "Tally"))
        olga.get_by_label("Name", exact=True).fill("Opener")
        olga.get_by_label("Rounds", exact=True).fill("2")
        olga.get_by_label("Starts by itself at").fill(from_now(minutes=40))
        olga.get_by_label("Check-in").select_option("15")
        for _ in range(2):
            press(olga, button(olga, "Add the next round’s date"))
        olga.get_by_text("The game's options").click()
        olga.locator("[name=option-moves]").fill("4")
        self.inspect(olga, "club-terms")
        press(olga, button(olga, "Create the tournament"))
        expect(olga.get_by_text("It starts by itself on")).to_be_visible()
        self.event = urlsplit(olga.url).path.removesuffix("/manage")

    def mail_the_roster(self):
        olga = self.olga
        olga.get_by_label("A pasted roster").fill("\n".join(map(",".join, [("Name", "E-mail"), *ADDRESSES.items()])))
        press(olga, button(olga, "Invite them"))
        press(olga, button(olga, "Mail 12 invitations"))
        for name in NAMES:
            address = link_in(mail_to(self.mailbox, name, f"has kept a place for {name} in Opener"), "join")
            if name in NAMES[:2]:
                self._join_by_page(name, address)
            else:
                self.members[name], parts = guest(self.server.url, name=name), urlsplit(address)
                body = {"invitation": parts.path.rpartition("/")[2], "mail": parse_qs(parts.query)["mail"][0]}
                self.members[name].post(f"{self.event}/entrants", body).ok()
        expect(olga.get_by_text("12 entrants ready")).to_be_visible()

    def _join_by_page(self, name, address):
        page = self.pages[name] = self.visit(address, "phone")
        expect(page.get_by_label(f"announcements to {ADDRESSES[name]}")).to_be_checked()
        if name == NAMES[0]:
            self.inspect(page, "club-invitation")
        press(page, button(page, "Take my place"))
        expect(page.locator("#own")).to_contain_text("You are entered")
        code = page.request.get("/api/v1/me").json()["return_link"].partition("?")[0].rpartition("/")[2]
        self.members[name] = member = Caller(self.server.url)
        member.token = member.post("/tokens", {"code": code}).ok()["token"]
        member.id = member.get("/me").ok()["id"]

    def start(self):
        tab(self.olga, "Manage")
        press(self.olga, button(self.olga, "Start now"))
        press(self.olga, button(self.olga, "Lock the terms and start?"))

    def tables(self, number):
        """Waits for a round, and returns each of its matches with the names of those who sit there."""
        event = eventually(lambda: len((found := self.secretary.get(self.event).ok())["rounds"]) >= number and found)
        names = {each["number"]: each["name"] for each in event["entrants"]}
        found = [
            ({"id": each["matches"][-1]}, [*map(names.get, each["entrants"])])
            for each in event["rounds"][number - 1]["tables"]
        ]
        eventually(lambda: all(self.secretary.get(f"/matches/{match['id']}").status == 200 for match, _ in found))
        return found

    def play_round(self, number):
        """Whoever is later in `NAMES` resigns, before the last move."""
        for match, seated in self.tables(number):
            winner, loser = (self.members[name] for name in sorted(seated, key=NAMES.index))
            while (seen := winner.see(match))["status"] == "playing" and seen["view"]["played"] < 3:
                (winner if winner.prompt(match) else loser).move(match).ok()
            loser.resign_all(match)

    def wait_for(self, name):
        """Has a member's rival move, if need be, and returns their match of round 1 once it is the member's turn."""
        match, seated = next(each for each in self.tables(1) if name in each[1])
        if seated[0] != name:
            self.members[seated[0]].move(match).ok()
        return match

    def nudge(self, name):
        row = self.olga.locator("#dashboard li").filter(has_text=f"Waiting for {name}.")
        press(self.olga, button(row, "Nudge"))
        expect(row).to_contain_text("Nudged today")
        return mail_to(self.mailbox, name, "An official has nudged you")


def test_a_club_of_twelve_plays_a_season_of_two_events(server, mailbox, visit, inspect):
    club = Club(server, mailbox, visit, inspect)
    club.found_season_and_event()
    club.mail_the_roster()
    club.secretary.post(f"{club.event}/separations", {"entrants": [2, 3]}).ok()
    olga, (zoe, late) = club.olga, club.pages.values()

    # An announcement, by mail and on the site
    tab(olga, "Talk")
    olga.get_by_label("An announcement").fill("Welcome, all. <i>Be prompt.</i>")
    press(olga, button(olga, "Announce"))
    assert all(mail_to(mailbox, name, "Opener: Welcome, all. <i>Be prompt.</i>") for name in NAMES)
    club.start()
    mail_to(mailbox, NAMES[0], "In round 1, you play at table")
    zoe.goto("/")
    press(zoe, zoe.get_by_role("link", name="unread notification"))
    expect(zoe.locator("#notifications .unread")).to_contain_text(["In round 1", "It has started", "<i>Be prompt.</i>"])
    inspect(zoe, "club-notifications")

    # A late player is nudged and plays. Another is nudged, never comes, and forfeits
    club.wait_for("Late")
    missed = club.wait_for("Absent")
    late.goto(link_in(club.nudge("Late"), "matches"))
    press(late, button(late, "Cell 9"))
    confirm(late)
    club.nudge("Absent")
    inspect(olga, "club-dashboard")
    table = next(
        each["id"] for each in club.secretary.get(club.event).ok()["rounds"][0]["tables"] if 3 in each["entrants"]
    )
    ruling = {"kind": "forfeit", "table": table, "entrant": 3, "reason": "Never came."}
    club.secretary.post(f"{club.event}/rulings", ruling).ok()
    mail_to(mailbox, "Absent", "An arbiter rules: Absent forfeits")
    club.secretary.post(f"{club.event}/entrants/3/withdrawal", {}).ok()
    club.members["Absent"].post(f"{club.event}/messages", {"text": "Sorry"}).refused(403)
    eventually(lambda: club.secretary.see(missed)["status"] == "finished")

    # A message is reported, and removed
    Caller(server.url).register("Mo")
    assert orelog("moderator", "add", "Mo", "--data", server.data).returncode == 0
    zoe.goto(f"{club.event}/talk")
    club.members["Pest"].post(f"{club.event}/messages", {"text": "You are all <hopeless>"}).ok()
    expect(zoe.locator("#messages")).to_contain_text("You are all <hopeless>")
    inspect(zoe, "club-talk")
    press(zoe, link(zoe, "Report this message by Pest"))
    zoe.get_by_label("What is wrong with it?").fill("Rude.")
    inspect(zoe, "club-report")
    press(zoe, button(zoe, "Send the report"))
    expect(zoe.get_by_text("Reported to the moderators")).to_be_visible()
    mo = signed_in(visit, "Mo")
    press(mo, mo.get_by_role("link", name="2 unread notifications"))
    press(mo, link(mo, "A report waits"))
    mo.locator("#queue").get_by_label("Reason").fill("Be civil.")
    inspect(mo, "club-moderation")
    press(mo, button(mo, "Remove it"))
    expect(mo.locator("#record")).to_contain_text("Mo removed a text by Pest")
    expect(zoe.locator("#messages li")).to_have_count(0)
    mail_to(mailbox, "Pest", "has removed something that you wrote. The reason: Be civil.")
    for number in (1, 2):
        club.play_round(number)

    # It is run again, and the check-in opens by itself
    press(olga, link(olga, "Run it again"))
    olga.get_by_label("Name", exact=True).fill("Final")
    olga.get_by_label("Starts by itself at").fill(from_now(minutes=10))
    inspect(olga, "club-run-again")
    press(olga, button(olga, "Create it, and invite them"))
    expect(heading(olga)).to_have_text("Final")
    club.event = urlsplit(olga.url).path.removesuffix("/manage")
    assert club.event in mail_to(mailbox, NAMES[0], "Final: Olga has kept you a place").get_content()
    zoe.goto(club.event)
    press(zoe, button(zoe, "Take my place"))
    expect(zoe.locator("#own")).to_contain_text("You are checked in")
    inspect(zoe, "club-check-in")
    for name in set(NAMES[1:]) - {"Absent"}:
        club.members[name].post(f"{club.event}/entrants", {}).ok()
    club.start()
    for number in (1, 2):
        club.play_round(number)
    mail_to(mailbox, NAMES[0], "Final: It has ended.")

    # The final table
    press(olga, link(olga, "Autumn"))
    press(olga, button(olga, "End the season"))
    press(olga, button(olga, "Name the winners, and take no more events?"))
    expect(olga.locator("#winners")).to_be_visible()
    zoe.goto(olga.url)
    rows = club.secretary.get(urlsplit(olga.url).path).ok()["table"]
    expect(zoe.locator(".season tbody th a")).to_have_text([row["name"] for row in rows])
    expect(zoe.locator(".season .own th a")).to_have_text(NAMES[0])
    # Eleven played in each event, so the places from 1 to 11 were shared out twice, and the no-show earned none.
    assert (round(sum(row["points"] for row in rows), 6), rows[-1]["name"], rows[-1]["points"]) == (2 * 77, "Absent", 0)
    inspect(zoe, "club-season")
    press(zoe, link(zoe, "Past winners"))
    expect(zoe.locator("#seasons")).to_contain_text(rows[0]["name"])
    inspect(zoe, "club-winners")
    press(zoe, link(zoe, "Members"))
    expect(zoe.locator("#members li").filter(has_text="Late")).to_contain_text("Active")
    inspect(zoe, "club-members")


def test_a_table_fills_from_the_lobby_and_with_bots_and_can_be_kept_in_peace(server, visit, inspect):
    host = visit("/games/mina/new?against=open&visibility=public", "phone")
    host.get_by_label("Your name").fill("Hal")
    press(host, button(host, "Start the match"))
    expect(heading(host)).to_have_text("Waiting for 3 more players")
    joiner = visit(host.url, "phone")
    joiner.get_by_label("Your name").fill("Jo")
    inspect(joiner, "club-join")
    press(joiner, joiner.get_by_role("button", name="Play as"))
    expect(heading(host)).to_have_text("Waiting for 2 more players")
    inspect(host, "club-fill")
    press(host, button(host, "Start with bots"))
    press(host, button(host, "Seat 2 normal bots, and start?"))
    expect(joiner.locator("#seats")).to_contain_text("Normal bot")

    for page in (host, joiner):
        open_panel(page, "talk")
    joiner.get_by_label("Message", exact=True).fill("Hurry up")
    press(joiner, button(joiner, "Send"))
    expect(host.locator("#messages")).to_contain_text("Hurry up")
    inspect(host, "club-table-talk")
    host.get_by_label("Mute this table").check()
    expect(host.locator("#messages p")).to_have_count(0)
    host.get_by_label("Mute this table").uncheck()
    press(host, link(host, "Report this message by Jo"))
    host.get_by_label("Also block Jo").check()
    press(host, button(host, "Send the report"))
    expect(host.locator("#table")).to_be_visible()
    host.goto("/settings/blocks")
    press(host, link(host, "Jo"))
    press(host, button(host, "Unblock"))
    press(host, host.get_by_text("Challenge to a match"))
    press(host, link(host, "Tally"))
    expect(host.get_by_text("You challenge Jo.")).to_be_visible()
    press(host, button(host, "Start the match"))
    expect(heading(host)).to_have_text("Waiting for Jo")


@pytest.fixture
def club_site(tmp_path):
    """Another origin, which serves `tmp_path`."""

    class Quiet(SimpleHTTPRequestHandler):
        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=tmp_path)) as site:
        threading.Thread(target=site.serve_forever, args=(0.01,), daemon=True).start()
        yield f"http://localhost:{site.server_port}"
        site.shutdown()


def test_the_clubs_site_frames_standings_and_a_replay_and_nothing_else(
    server, visit, inspect, club_site, tmp_path, console
):
    ana, ben = (Caller(server.url).register() for _ in range(2))
    event = Hosted(ana, [ben], start=False, rounds=1)
    event.do("entrants", bot="random")
    event.do("start")
    match = ana.create(seats=["me", "me"], options={"fleet": [1, 0, 0]}, visibility="public")
    finish(match, [ana])
    frames = []
    for path in (event.path, f"/matches/{match['id']}/review"):
        frames.append(visit(path).get_by_label("The markup to paste").input_value())
    frames.append(f'<iframe title="Settings" src="{server.url}/sign-in"></iframe>')
    (tmp_path / "index.html").write_text(
        "<!doctype html><link rel=icon href=data:,><body style=margin:0>" + "".join(frames)
    )

    page = visit("/", url=club_site)
    page.set_viewport_size({"width": 390, "height": 844})
    standings, replay, refused = (page.frame_locator("iframe").nth(each) for each in range(3))
    expect(standings.locator(".standings tbody tr")).to_have_count(2)
    expect(replay.locator("#table")).to_have_attribute("data-seq", "2")
    replay.get_by_role("button", name="Last event").click()
    expect(replay.locator("#table")).to_have_attribute("data-seq", str(ana.see(match)["seq"]))
    expect(refused.get_by_label("Password")).to_have_count(0)
    read = (
        "address => fetch(address).then((answer) => answer.json()).then(({ items }) => items.length, () => 'refused')"
    )
    assert [page.evaluate(read, f"{server.url}/api/v1{each}") for each in (f"{event.path}/standings", "/me")] == [
        2,
        "refused",
    ]
    assert any("frame-ancestors" in each for each in console)
    console.clear()
    inspect(visit(f"/embed/matches/{match['id']}?at=6", "phone"), "club-embedded-replay")


def test_a_large_event_opens_at_your_row_and_prints_whole(server, visit, inspect):
    ana, name = Caller(server.url).register(), "Last seed"
    event = Hosted(ana, [Caller(server.url).register(name)], start=False, rounds=1)
    ana.send(
        "POST", f"{event.path}/rosters", b"Name,Rating\n" + b"".join(b"Seed %d,%d\n" % (n, 3000 - n) for n in range(79))
    ).ok()
    for invited in event.get("invitations").ok()["items"]:
        event.post("entrants", guest(server.url), invitation=invited["invitation"]).ok()
    event.do("start")
    eventually(lambda: event.see()["rounds"])
    page = signed_in(visit, name)
    page.goto(event.path)
    expect(page.locator(".standings .own")).to_be_in_viewport()
    expect(page.locator(".standings tbody tr")).to_have_count(30)
    page.get_by_label("Find a name").fill("seed 78")
    press(page, button(page, "Find"))
    expect(page.locator(".standings tbody th a")).to_have_text(["Seed 78"])
    inspect(page, "club-search")

    page.add_init_script("window.print = () => (window.printed = true)")
    page.goto(event.path)
    press(page, link(page, "Print"))
    page.wait_for_function("() => window.printed")
    page.emulate_media(media="print")
    expect(page.locator(".standings tbody tr")).to_have_count(80)
    expect(page.locator("body")).to_have_css("background-color", "rgb(255, 255, 255)")
    expect(page.get_by_role("button").or_(page.get_by_role("navigation"))).to_have_count(0)
