"""The list on the site, for those with no channel too."""

from app.presenters.channels import SWITCHES
from referee.notices import notifications
from referee.notices.notice import KINDS
from tests.support.people import PASSWORD, Browser, all_stored, guest, send, told


def unread(caller):
    return caller.get("/me/notifications").ok()["unread"]


def test_every_kind_has_one_switch_on_the_settings_page():
    assert sorted(kind for kinds in SWITCHES.values() for kind in kinds) == sorted(KINDS)


def test_a_guest_is_told_of_a_start_a_mention_and_a_result_and_reads_them(client, ben, later):
    gus = guest(client, name="Gus")
    match = ben.join(gus.create("tally", ["me", "open"]))
    later(seconds=1)
    ben.at_table(match, "messages", text="@Gus, a secret").ok()
    later(seconds=1)
    ben.at_table(match, "resign").ok()
    later(seconds=1)
    assert told(gus) == [
        "Tally has started, with Ben.",
        "You were mentioned in Tally, by Ben.",
        "Tally has ended, with Ben. You win. Blue resigned.",
    ]
    assert (told(ben, "started"), unread(gus)) == ([], 3)
    mention = gus.get("/me/notifications?start=1&limit=1").ok()
    assert ("start=2" in mention["next"], mention["items"][0]["match"]) == (True, match["id"])
    assert send(gus, "PUT", "/me/notifications/read", {"until": mention["items"][0]["time"]}).ok() == {"unread": 1}
    assert [each["read"] for each in gus.get("/me/notifications").ok()["items"]] == [False, True, True]


def test_somebody_who_plays_only_bots_never_sees_the_bell(service, client, ana, ben):
    def has_bell():
        service.projector.project_changes()
        return "hidden" not in page.get("/").text.partition('id="bell"')[2].partition(">")[0]

    page = Browser(client).sign_in("Ana")
    ana.resign_all(ana.create("tally", ["me", "bot:random"]))
    assert (has_bell(), len(told(ana, "result"))) == (False, 1)
    ben.create("tally", ["me", "player:Ana"])
    assert has_bell() and "A challenge to Tally, from Ben." in page.get("/notifications").text
    assert not has_bell()


def test_what_was_watched_at_the_table_is_read(service, ana, ben):
    match = ben.join(ana.create("tally", ["me", "open"]))
    service.projector.project_changes()
    assert unread(ana) == 1
    send(ana, "PUT", f"/matches/{match['id']}/bookmark", {"seq": 3}).ok()
    assert unread(ana) == 0


def test_entrants_are_told_of_the_start_their_pairing_a_ruling_and_the_end(host, ana, ben, cy, later):
    event = host([ana, ben, cy], rounds=1)
    winner, loser = event.seated()
    (resting,) = {ana, ben, cy} - {winner, loser}
    names = {each: each.get("/me").ok()["name"] for each in (winner, loser)}
    later(seconds=1)
    event.rule("warn", table="1.1", entrant=event.table()["entrants"][1])
    later(seconds=1)
    event.concede()
    assert told(resting, "event_started", "paired") == ["Open: It has started.", "Open: In round 1, you have a bye."]
    assert told(winner, "paired") == [f"Open: In round 1, you play at table 1.1, with {names[loser]}."]
    assert told(loser, "ruling")[0].startswith(
        f"Open: An arbiter rules: {names[loser]} is warned. You can appeal until"
    )
    assert told(loser, "event_ended") == ["Open: It has ended. You are in place 3 of 3."]


def test_a_kind_that_is_switched_off_is_neither_listed_nor_counted(service, ana, ben):
    ben.create("tally", ["me", "player:Ana"])
    service.projector.project_changes()
    assert send(ana, "PATCH", "/me/notifications", {"kinds": ["result"]}).ok() == {"kinds": ["result"]}
    assert (told(ana), unread(ana)) == ([], 0)
    assert "Must be one of" in send(ana, "PATCH", "/me/notifications", {"kinds": ["turn"]}).refused(422)


def test_the_list_is_capped_and_a_rebuild_brings_nothing_back(service, ana, ben, later, monkeypatch):
    monkeypatch.setattr(notifications, "KEPT", 2)
    for _ in range(3):
        ben.resign_all(ana.join(ben.create("tally", ["me", "open"])))
        later(seconds=1)
    send(ana, "PUT", "/me/notifications/read").ok()
    before = ana.get("/me/notifications").ok()
    list(service.rebuilder.run())
    assert (len(before["items"]), before["unread"], ana.get("/me/notifications").ok()) == (2, 0, before)


def test_old_history_is_no_news(service, ana, ben, later):
    ben.resign_all(ana.join(ben.create("tally", ["me", "open"])))
    later(days=15)
    assert told(ana) == []


def test_somebody_who_is_erased_gets_no_list_and_their_name_leaves_the_others(service, ana, ben):
    ben.join(ana.create("tally", ["me", "open"]))
    service.projector.project_changes()
    send(ben, "DELETE", "/me", {"password": PASSWORD}).ok()
    service.projector.project_changes()
    assert told(ana, "started") == ["Tally has started, with Former player."]
    assert f"notifications:{{{ben.id}}}".encode() not in all_stored(service)


def test_a_challenge_says_that_it_is_rated_and_its_host_hears_that_it_was_declined(service, client, ana, ben):
    match = ben.create("tally", ["me", "player:Ana"], rated=True)
    service.projector.project_changes()
    assert "You are challenged.</b> Rated." in Browser(client).sign_in("Ana").get(f"/matches/{match['id']}").text
    ana.at_table(match, "leave").ok()
    service.projector.project_changes()
    assert told(ana) + told(ben) == [
        "A challenge to Tally, from Ben. It is rated.",
        "Your challenge to Tally was declined, by Ana.",
    ]
