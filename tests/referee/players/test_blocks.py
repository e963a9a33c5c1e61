"""Blocking a player, muting a table, and challenges that keep being declined."""

import pytest

from tests.support.api import finish
from tests.support.people import guest, send, told


def challenge(host, name="Ana"):
    return host.post("/matches", {"game": "tally", "seats": ["me", f"player:{name}"]})


def block(player, other):
    return player.post("/me/blocks", {"player": other.id}).ok()


def texts(caller, match, what="messages"):
    return [each["text"] for each in caller.get(f"/matches/{match['id']}/{what}").ok()["items"]]


@pytest.fixture
def match(ana, ben):
    return ben.join(ana.create("tally", ["me", "open"], options={"moves": 2}, visibility="public"))


def test_a_block_ends_every_kind_of_challenge_until_it_is_lifted(service, ana, ben, match):
    finish(match, [ana, ben])
    waiting = challenge(ben).ok()
    service.projector.project_changes()
    assert block(ana, ben)["name"] == "Ben" == ana.get("/me/blocks").ok()["items"][0]["name"]
    assert ben.see(waiting)["seats"][1]["kept_for"] is None
    tries = [challenge(ben), ben.at_table(match, "rematches"), ben.branch(match, 2, seats=["me", "player:Ana"])]
    assert {each.refused(403) for each in tries} == {"Ana does not take challenges from you."}
    assert "You have blocked Ben" in challenge(ana, "Ben").refused(403)
    ana.send("DELETE", f"/me/blocks/{ben.id}").ok()
    challenge(ben).ok()


def test_a_blocked_player_gets_no_seat_at_a_table_and_does_not_see_it_in_the_lobby(service, ana, ben, cy):
    block(ana, ben)
    own, joined = (each.create("asteroid-belt", ["me", "open", "open"], visibility="public") for each in (ana, cy))
    ana.join(joined)
    service.projector.project_changes()
    for table in (own, joined):
        assert "not open to you" in ben.at_table(table, "join", invite=table["invite"]).refused(403)
    assert [len(each.get("/lobby").ok()["items"]) for each in (ben, cy)] == [0, 2]


def test_an_appointment_is_no_way_to_reach_somebody(host, olga, ana):
    event = host(start=False)
    event.do("arbiters", name="Ana")
    event.do("announcements", text="Buy ore")
    block(ana, olga)
    assert (told(ana), host(start=False).post("arbiters", name="Ana").status) == ([], 403)


def test_a_tournament_still_pairs_them(host, ana, ben):
    block(ana, ben)
    assert set(host([ana, ben]).seated()) == {ana, ben}


def test_chat_mentions_and_nudges_from_them_do_not_arrive(ana, ben, match):
    ben.at_table(match, "messages", text="Before").ok()
    block(ana, ben)
    ben.at_table(match, "messages", text="@Ana").ok()
    ana.at_table(match, "messages", text="Mine").ok()
    assert ben.at_table(match, "nudges").ok() == {"players": [ana.id]}
    assert (texts(ana, match), texts(ben, match), told(ana, "mention", "nudge")) == (
        ["Mine"],
        ["Before", "@Ana", "Mine"],
        [],
    )
    assert ana.get(f"/matches/{match['id']}/messages?limit=1").ok()["next"] is None


def test_their_comments_are_hidden_and_a_visitor_can_add_none(ana, ben, cy, match):
    finish(match, [ana, ben])
    study = f"studies/{ana.at_table(match, 'studies').ok()['id']}"
    line = ana.at_table(match, f"{study}/lines", name="Mine", line={"at": 3}).ok()["made"]
    ben.at_table(match, f"{study}/comments", line=line, ply=0, text="Ha").ok()
    for each in (ben, cy):
        block(ana, each)
    ben.at_table(match, "comments", seq=1, text="Ha").ok()
    assert cy.at_table(match, "comments", seq=1, text="Ha").status == 403
    assert ben.at_table(match, f"{study}/comments", line=line, ply=0, text="Ha").status == 403
    assert (texts(ana, match, "comments"), texts(cy, match, "comments")) == ([], ["Ha"])
    assert ana.get(f"/matches/{match['id']}/{study}").ok()["comments"] == []


def test_a_muted_table_is_silent_until_it_is_unmuted(ana, ben, match):
    send(ana, "PUT", f"/matches/{match['id']}/mute", {"muted": True}).ok()
    ben.at_table(match, "messages", text="@Ana").ok()
    assert (texts(ana, match), told(ana, "mention")) == ([], [])
    send(ana, "PUT", f"/matches/{match['id']}/mute", {"muted": False}).ok()
    assert texts(ana, match) == ["@Ana"]


def test_three_declined_challenges_are_the_last_for_a_week_even_from_a_new_guest(client, ana, ben, later):
    for _ in range(3):
        ana.at_table(challenge(guest(client)).ok(), "leave").ok()
    assert "has declined 3" in challenge(guest(client)).refused(403)
    challenge(ben).ok()
    later(days=7, seconds=1)
    challenge(guest(client)).ok()


def test_challenging_them_in_turn_ends_that_and_unanswered_challenges_have_a_rate(ana, ben):
    for _ in range(3):
        ana.at_table(challenge(ben).ok(), "leave").ok()
    ben.at_table(challenge(ana, "Ben").ok(), "join").ok()
    answers = [challenge(ben) for _ in range(18)]
    assert [each.status for each in answers] == [201] * 17 + [429]
    ana.at_table(answers[0].json, "join").ok()
    challenge(ben).ok()


def test_all_guests_can_be_refused(client, ana, ben):
    send(ana, "PATCH", "/me/blocks", {"guests": True}).ok()
    assert ("with an account" in challenge(guest(client)).refused(403), challenge(ben).status) == (True, 201)
    send(ana, "PATCH", "/me/blocks", {"guests": False}).ok()
    assert (ana.get("/me/blocks").ok()["guests"], challenge(guest(client)).status) == (False, 201)
