"""What a club sends by mail: invitations, announcements, nudges and digests."""

from dataclasses import replace
from urllib.parse import urlsplit

import pytest
from limits import parse

from referee.support import limits
from tests.support.people import PASSWORD, Browser, guest, send
from tests.support.receivers import Subscription, link_in
from tests.support.tournaments import Hosted

HOUR = 3600


@pytest.fixture
def event(ana):
    event = Hosted(ana, start=False, name="Spring\r\nBcc: x@example.org")
    ana.send("POST", f"{event.path}/rosters", b"Name,E-mail\nDi,di@example.org\nEd,ed@example.org\nFay,").ok()
    return event


def path_in(mail):
    link = urlsplit(link_in(mail, "join"))
    return f"{link.path}?{link.query}"


def statuses(event):
    return [each["status"] for each in event.get("invitations/mails").ok()["items"]]


def test_each_address_is_mailed_its_own_link_once(event, mailbox, later):
    assert event.do("invitations/mails") == {"queued": 2, "held_back": 0, "reason": None}
    assert statuses(event) == ["waiting", "waiting"]
    later(1)
    mails = {each["To"]: each for each in mailbox.take()}
    for invited in event.get("invitations").ok()["items"][:2]:
        mail = mails[invited["email"]]
        assert link_in(mail, "join").startswith(invited["link"] + "?mail=") and invited["name"] in mail.get_content()
        assert (mail["Subject"], mail["Bcc"]) == ("An invitation to a tournament of Tally", None)
    assert (statuses(event), event.do("invitations/mails")["queued"]) == (["sent", "sent"], 0)
    assert "no address" in event.post("invitations/mails", entrants=[3]).refused(409)


def test_mail_keeps_within_its_limits_and_needs_an_account(client, event, monkeypatch):
    monkeypatch.setattr(limits, "INVITATIONS", replace(limits.INVITATIONS, rate=parse("1/day")))
    partly = event.do("invitations/mails")
    assert (partly["queued"], partly["held_back"], statuses(event)) == (1, 1, ["waiting", "unsent"])
    assert "Too many invitations" in event.post("invitations/mails").refused(429)
    monkeypatch.undo()
    assert [event.post("invitations/mails", entrants=[1]).status for _ in range(3)] == [202, 202, 429]
    assert "with an account" in Hosted(guest(client), start=False).post("invitations/mails").refused(403)


def test_a_mail_that_fails_is_tried_again_and_one_that_is_overtaken_is_not_sent(event, mailbox, later):
    mailbox.answers = ["451 Later"]
    event.do("invitations/mails")
    event.do("entrants/2/withdrawal")
    later(1)
    assert (statuses(event), mailbox.take()) == (["failed"], [])
    later(31)
    assert (statuses(event), [each["To"] for each in mailbox.take()]) == (["sent"], ["di@example.org"])


def test_a_guest_who_came_by_mail_gets_announcements_there_but_never_a_reset(client, event, mailbox, later):
    event.do("invitations/mails", entrants=[1])
    later(1)
    di, ed = Browser(client), Browser(client)
    mailed, copied = path_in(mailbox.take()[0]), urlsplit(event.get("invitations").ok()["items"][1]["link"]).path
    assert ("di@example.org" in di.get(mailed).text, "@example.org" in ed.get(copied).text.partition("<form")[2]) == (
        True,
        False,
    )
    di.submit(mailed, name="Di", notices="on")
    ed.submit(f"{copied}?{mailed.partition('?')[2]}", name="Ed", notices="on")
    event.do("announcements", text="We start at eight.\nBring <b>snacks</b>.")
    later(61)
    (mail,) = mailbox.take()
    assert (mail["To"], mail["Subject"]) == ("di@example.org", "An announcement in your tournament")
    assert "We start at eight.\nBring <b>snacks</b>." in mail.get_content().replace("\r", "")

    di.submit("/sign-up", name="Di", password=PASSWORD)
    Browser(client).submit("/reset", name="Di")
    later(HOUR)
    assert (di.me["guest"], mailbox.take()) == (False, [])


def test_an_operators_invitation_admits_to_an_invite_only_server(service, client, ana, event, monkeypatch):
    monkeypatch.setattr(service.invitations, "invite_only", True)
    link = urlsplit(event.get("invitations").ok()["items"][0]["link"]).path
    assert Browser(client).submit(link, name="Di").status_code == 403
    service.operators.appoint(ana.id)
    assert [Browser(client).submit(link, name="Di").status_code for _ in range(2)] == [303, 403]


def test_an_announcement_that_is_taken_down_in_time_is_not_sent(ben, by_mail, ana, mailbox, later):
    event = Hosted(ben, [ana], start=False)
    ben.send("DELETE", f"{event.path}/announcements/{event.do('announcements', text='Oops')['id']}").ok()
    later(61)
    assert mailbox.take() == []


def test_the_longest_announcements_still_fit_a_push(ana, ben, receiver, later):
    browser = Subscription(f"{receiver.url}/push")
    ana.post("/me/channels", browser.channel).ok()
    event = Hosted(ben, [ana], start=False, name="🪐" * 80)
    for number in range(5):
        event.do("announcements", text=f"{number}" + "🚀" * 1999)
    later(61)
    (pushed,) = receiver.take()
    assert len(pushed.body) <= 4096 and browser.read(pushed.body)["body"].endswith("And 1 more.")


def test_a_nudge_is_mailed_unless_its_reader_has_moved(ana, ben, by_mail, turn, mailbox, later):
    waiting, played = turn(), turn()
    later(61)
    mailbox.take()
    for match in (waiting, played):
        ben.at_table(match, "nudges").ok()
    ana.move(played).ok()
    later(HOUR)
    (mail,) = mailbox.take()
    assert mail["Subject"] == "A nudge: your table of Tally is waiting for you"
    assert "Ben has nudged you" in mail.get_content() and waiting["id"] in mail.get_content()


def test_one_kind_can_be_switched_off_and_a_topic_brings_it_back(ana, ben, by_hook, receiver, later):
    def kinds_sent():
        event.do("announcements", text="Hm.")
        later(61)
        return [notice["kind"] for each in receiver.take() for notice in each.json["data"]["notices"]]

    event, every = Hosted(ben, [ana], start=False), ana.get("/me/channels").ok()["items"][0]["kinds"]
    chosen = send(ana, "PATCH", by_hook, {"kinds": [each for each in every if each != "announcement"]}).ok()
    assert ("results" in chosen["topics"], "result" in chosen["kinds"], kinds_sent()) == (True, True, [])
    send(ana, "PATCH", by_hook, {"topics": ["results"]}).ok()
    assert kinds_sent() == ["announcement"]


def test_a_digest_comes_once_a_day_at_eight_in_its_readers_zone(ana, ben, by_mail, turn, mailbox, later):
    send(ana, "PATCH", "/me", {"time_zone": "Asia/Tokyo"}).ok()  # it is 21:00 there
    send(ana, "PATCH", by_mail, {"digest": True}).ok()
    event = Hosted(ben, [ana], start=False)
    turn()
    later(HOUR)
    event.do("announcements", text="Hm.")
    later(10 * HOUR - 1)
    assert mailbox.take() == []
    later(2)
    assert [each["Subject"] for each in mailbox.take()] == ["Your daily digest: Your turn in Tally, and 1 more"]

    event.do("announcements", text="Again.")
    later(HOUR)
    ana.post("/password-resets", {"name": "Ana"}).ok()
    later(1)
    later(HOUR)
    assert [each["Subject"] for each in mailbox.take()] == ["Reset your Orelog password"]
    send(ana, "PATCH", by_mail, {"digest": False}).ok()
    later(1)
    assert [each["Subject"] for each in mailbox.take()] == ["An announcement in your tournament"]


def test_a_guests_mail_has_their_own_link_so_that_another_device_does_not_make_them_two(client, event, mailbox, later):
    event.do("invitations/mails", entrants=[1])
    later(1)
    (di := Browser(client)).submit(path_in(mailbox.take()[0]), name="Di", notices="on")
    event.do("announcements", text="Hm.")
    later(61)
    (tablet := Browser(client)).submit(path_in(mailbox.take()[0]), **{"continue": ""})
    assert tablet.me["id"] == di.me["id"]

    again = f"/tournaments/{event.do('repeats')['id']}"
    later(HOUR)
    refused = Browser(client).submit(f"{again}/entrants", name="DI")
    assert (refused.status_code, "Di has a place already" in refused.text) == (409, True)
    Browser(client).submit(path_in(mailbox.take()[0]), name="Di")
    assert [each["status"] for each in event.organiser.get(again).ok()["entrants"]] == ["active", "invited", "invited"]
