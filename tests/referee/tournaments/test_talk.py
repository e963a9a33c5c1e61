"""Announcements, a tournament's chat, and nudges."""

from tests.support.people import PASSWORD, Browser, send, told
from tests.support.tournaments import CLOCK


def texts(answer):
    return [each["text"] for each in answer.ok()["items"]]


def test_an_announcement_reaches_every_entrant_once_and_stays_text(client, host, olga, ana, ben, cy, stranger):
    event = host([ana, ben, cy], start=False)
    event.do("entrants/3/withdrawal", cy)
    for _ in range(2):
        olga.post(f"{event.path}/announcements", {"text": " <b>Eight</b>\r\no'clock "}, key="once").ok()
    assert [told(each, "announcement") for each in (ana, ben, cy, olga)] == [["Open: <b>Eight</b>\no'clock"]] * 2 + [
        [],
        [],
    ]
    assert texts(event.get("announcements", stranger)) == ["<b>Eight</b>\no'clock"]
    page = Browser(client).sign_in("Ana")
    assert all("&lt;b&gt;Eight" in page.get(each).text for each in (event.path, f"{event.path}/talk", "/notifications"))

    send(olga, "DELETE", "/me", {"password": PASSWORD}).ok()
    assert (texts(event.get("announcements", stranger)), told(ana, "announcement")) == ([], [])


def test_announcements_are_limited_in_size_and_rate_and_are_paged(host):
    event = host(start=False)
    assert [event.post("announcements", text=each).status for each in (" ", "x" * 2001, "a\x00")] == [422] * 3
    assert [event.post("announcements", text=str(each)).status for each in range(11)] == [201] * 10 + [429]
    page = event.get("announcements?start=1&limit=2")
    assert (texts(page), "start=3" in page.json["next"]) == (["8", "7"], True)


def test_the_chat_goes_by_the_rosters_names_and_counts_what_is_unread(client, host, ana, ben):
    event = host([ana], start=False)
    event.do("entrants", name="Benjamin B")
    event.do("entrants", ben, invitation=event.get("invitations").ok()["items"][0]["invitation"])
    assert event.do("messages", ana, text="Hello @benjamin b")["mentions"] == [ben.id]
    assert told(ben, "event_mention") == ["Open: Ana has mentioned you in the chat."]
    page, count = Browser(client).sign_in("Ben"), 'title="Unread messages">1<'
    assert [count in page.get(each).text for each in (event.path, f"{event.path}/talk", event.path)] == [
        True,
        False,
        False,
    ]
    assert event.do("messages", ben, text="Hi")["name"] == "Benjamin B"
    assert "Hello" not in client.get(f"{event.path}/talk").text


def test_somebody_who_was_put_out_cannot_chat_and_muting_spares_only_the_chat(host, ana, ben, cy):
    event = host([ana, ben, cy], start=False)
    event.do("entrants/3/withdrawal")
    assert event.post("messages", cy, text="Hm").status == 403
    send(ben, "PUT", f"{event.path}/mute", {"muted": True}).ok()
    event.do("messages", ana, text="@Ben")
    event.do("announcements", text="Eight")
    assert (texts(event.get("messages", ben)), told(ben)) == ([], ["Open: Eight"])


def test_a_player_and_an_official_can_each_nudge_once_a_day(host, olga, ana, ben, cy, later):
    event = host([ana, ben])
    (slow, waiting), match = event.seated(), event.match()
    assert "nobody else" in slow.at_table(match, "nudges").refused(409)
    assert cy.at_table(match, "nudges").status == 403
    assert [waiting.at_table(match, "nudges", key="once").ok() for _ in range(2)] == [{"players": [slow.id]}] * 2
    later(hours=23)
    again = waiting.at_table(match, "nudges")
    assert ("one a day" in again.refused(429), again.headers["Retry-After"]) == (True, "3600")
    olga.at_table(match, "nudges").ok()
    later(hours=1)
    waiting.at_table(match, "nudges").ok()
    name = waiting.get("/me").ok()["name"]
    assert [each.partition(" has nudged")[0] for each in told(slow, "nudge")] == [name, "An official", name]


def test_nobody_is_nudged_on_vacation(service, ana, ben):
    match = ben.join(ana.create("tally", ["me", "open"], clock=CLOCK))
    service.projector.project_changes()
    ana.post("/me/vacation", {"days": 2}).ok()
    assert "on vacation" in ben.at_table(match, "nudges").refused(409)
