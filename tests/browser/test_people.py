"""Accounts, notices and talk, as a person meets them."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.api import eventually
from tests.support.pages import confirm, heading, open_panel, press, start
from tests.support.receivers import Mailbox, Receiver, Subscription, link_in
from tests.support.server import Server

RUDE = "<img src=x onerror=alert(1)>"


@pytest.fixture(scope="module")
def mailbox():
    with Mailbox() as mailbox:
        yield mailbox


@pytest.fixture(scope="module")
def receiver():
    with Receiver() as receiver:
        yield receiver


@pytest.fixture(scope="module")
def server(tmp_path_factory, mailbox, receiver):
    outside = mailbox.environment | {"ORELOG_OUTGOING_HOSTS": receiver.url, "ORELOG_NOTICE_DELAY": "0"}
    with Server(tmp_path_factory.mktemp("served"), **outside) as server:
        yield server
    assert "Traceback" not in server.errors.read_text()


def button(page, name):
    return page.get_by_role("button", name=name)


def from_menu(page, name):
    if page.locator("#table").count():
        open_panel(page, "menu")
    press(page, button(page, "Your menu"))
    press(page, page.locator("#own-menu").get_by_text(name))


def expected(console, status):
    console[:] = [complaint for complaint in console if str(status) not in complaint]


def test_a_guest_returns_by_link_makes_an_account_and_resets_its_password(visit, inspect, mailbox, console):
    phone = visit("/", "phone")
    phone.context.new_cdp_session(phone).send("Emulation.setTimezoneOverride", {"timezoneId": "America/Lima"})
    start(phone, "tally", ["me", "bot:random"])
    table = phone.url
    open_panel(phone, "menu")
    press(phone, phone.get_by_text("Continue on another device"))
    desktop = visit(phone.get_by_label("Your return link").input_value())
    button(desktop, "Play on here").click()
    expect(desktop).to_have_url(table)
    expect(heading(desktop)).to_have_text("Mark a cell")

    from_menu(phone, "Make an account")
    phone.get_by_label("Name").fill("Ana")
    phone.get_by_label("Password").fill("long enough")
    press(phone, button(phone, "Make my account"))
    expect(phone.get_by_text("Your matches came with you.")).to_be_visible()
    expect(phone).to_have_url(table)
    expect(phone.get_by_text("Continue on another device")).to_have_count(0)
    from_menu(phone, "Settings")
    expect(phone.get_by_label("Time zone")).to_have_value("America/Lima")
    phone.get_by_label("What the token is for").fill("My bot")
    press(phone, button(phone, "New token"))
    expect(phone.get_by_label("Your new token")).to_be_in_viewport()
    inspect(phone, "settings")
    phone.reload()
    expect(phone.get_by_label("Your new token")).to_have_count(0)
    expect(phone.get_by_text("My bot")).to_have_count(1)

    from_menu(phone, "Notifications")
    press(phone, phone.get_by_role("link", name="Choose what you are told"))
    phone.get_by_label("E-mail address").fill("ana@example.org")
    phone.get_by_label("Your password").fill("long enough")
    press(phone, button(phone, "Send a link to confirm it"))
    phone.wait_for_url("**/notices#email")  # the mail can come before the page does
    phone.goto(link_in(eventually(mailbox.take)[0], "confirm"))
    press(phone, button(phone, "Confirm"))
    assert link_in(eventually(mailbox.take)[0], "matches") == table

    desktop.goto("/sign-in")
    desktop.get_by_label("Name").fill("Ana")
    desktop.get_by_label("Password").fill("forgotten")
    button(desktop, "Sign in").click()
    expect(desktop.get_by_role("alert")).to_contain_text("not the account's password")
    desktop.get_by_text("Forgot your password?").click()
    desktop.get_by_label("Name").fill("Ana")
    button(desktop, "Send me a link").click()
    desktop.goto(link_in(eventually(mailbox.take)[0], "reset"))
    desktop.get_by_label("New password").fill("a new password")
    button(desktop, "Set it and sign in").click()
    from_menu(desktop, "Sign out")
    expect(desktop.get_by_role("link", name="Sign in")).to_be_visible()
    expected(console, 403)
    expected(console, 401)  # the desktop's open match page, when the return link's sign-in ended


def test_chat_and_notes_are_live_and_stay_text(visit, inspect):
    phone = visit("/", "phone")
    start(phone, "tally", ["me", "open"])
    desktop = visit(phone.locator("#invitation").input_value())
    desktop.get_by_label("Your name").fill(RUDE)
    button(desktop, "Take a seat").click()
    expect(heading(phone)).to_have_text("Mark a cell")
    press(phone, button(phone, "Cell 9"))
    confirm(phone)

    open_panel(desktop, "talk")
    box = desktop.get_by_label("Message", exact=True)
    expect(box).to_be_enabled()
    box.press_sequentially("Hello @")
    button(desktop, "@Red").click()
    box.press_sequentially("<b>hi")
    box.press("Enter")
    expect(box).to_have_value("")
    unread = phone.locator("[data-shows=talk] .count")
    expect(unread).to_have_text("1")
    expect(unread).to_be_visible()
    open_panel(phone, "talk")
    expect(phone.locator("#messages .mentioned")).to_contain_text(f"{RUDE} Hello @Red <b>hi")
    expect(unread).to_be_hidden()

    phone.get_by_label("Message", exact=True).fill("Good luck")
    press(desktop, button(desktop, "Cell 10"))
    confirm(desktop)
    expect(phone.locator("#log")).to_contain_text(f"{RUDE} marks cell 10")
    press(phone, button(phone, "Send"))
    expect(desktop.locator("#messages")).to_contain_text("Good luck")

    tablet = visit(phone.get_by_label("Your return link").input_value())
    button(tablet, "Play on here").click()
    press(phone, phone.get_by_text("Private notes"))
    phone.get_by_label("Private notes").fill("Big ships last")
    expect(tablet.get_by_label("Private notes")).to_have_value("Big ships last")
    expect(desktop.get_by_label("Private notes")).to_have_value("")
    inspect(phone, "talk")

    from_menu(desktop, "Settings")
    desktop.get_by_text("Erase me").click()
    button(desktop, "Erase for good").click()
    expect(phone.locator("#messages p")).to_have_count(1)
    expect(phone.locator("#seats")).to_contain_text("Former player")


def test_three_windows_of_one_browser_all_hear_and_speak(visit):
    first = visit()
    start(first, "tally", ["me", "open"])
    others = [first.context.new_page() for _ in range(2)]
    for page in others:
        page.goto(first.url)
        open_panel(page, "talk")
        expect(page.get_by_label("Private notes")).to_be_enabled()
    others[-1].get_by_label("Message", exact=True).fill("Anybody?")
    button(others[-1], "Send").click()
    for page in (first, *others):
        expect(page.locator("#messages")).to_contain_text("Anybody?")


def test_a_guest_turns_on_notices_and_the_browser_shows_one(visit, inspect, server, receiver):
    """The subscription is the test's own, so the browser never calls a push service."""
    page, subscription = visit("/", "phone"), Subscription(f"{receiver.url}/push")
    keys = {name: subscription.channel[name] for name in ("p256dh", "auth")}
    made = json.dumps({"endpoint": subscription.channel["address"], "keys": keys})
    page.add_init_script(f"""
        PushManager.prototype.getSubscription = async () => null;
        PushManager.prototype.subscribe = async () => ({{ toJSON: () => ({made}) }});""")
    page.context.grant_permissions(["notifications"])
    devtools, workers = page.context.new_cdp_session(page), []
    devtools.on("ServiceWorker.workerRegistrationUpdated", lambda event: workers.extend(event["registrations"]))
    devtools.send("ServiceWorker.enable")
    start(page, "tally", ["me", "bot:random"])
    table = page.url
    from_menu(page, "Notifications")
    press(page, page.get_by_role("link", name="Choose what you are told"))
    press(page, button(page, "Notify me in this browser"))
    expect(page.get_by_role("heading", name="This browser")).to_be_visible()
    press(page, page.locator("#push").get_by_label("Mentions"))
    expect(page.get_by_text("Saved")).to_be_visible()
    kinds = page.request.get("/api/v1/me/channels").json()["items"][0]["kinds"]
    assert ("turn" in kinds, "mention" in kinds) == (True, False)
    inspect(page, "notices")

    notice = subscription.read(eventually(receiver.take)[0].body)
    push = {"origin": server.url, "registrationId": workers[0]["registrationId"], "data": json.dumps(notice)}
    devtools.send("ServiceWorker.deliverPushMessage", push)
    shown = """async () => {
        const [worker] = await navigator.serviceWorker.getRegistrations();
        return (await worker.getNotifications()).map(({ title, data }) => [title, data]);
    }"""
    assert eventually(lambda: page.evaluate(shown)) == [["Your turn in Tally", table]]
    press(page, button(page, "Send a test"))
    assert subscription.read(eventually(receiver.take)[0].body)["title"] == "A test from Orelog"
