"""Accounts that programs play: declaring one, its label, and which events it may enter."""

import json

from tests.support.people import guest
from tests.support.tournaments import Hosted


def declare(caller, bot=True):
    return caller.send("PATCH", "/me", json.dumps({"bot": bot}))


def test_an_account_becomes_a_bot_for_good_and_a_guest_cannot(ana, client):
    assert (declare(ana, False).ok()["bot"], declare(ana).ok()["bot"], declare(ana).ok()["bot"]) == (False, True, True)
    assert "stays one" in declare(ana, False).refused(409)
    assert "Only an account" in declare(guest(client)).refused(409)


def test_it_is_labelled_wherever_others_see_its_name(ana, ben, client, service):
    declare(ben).ok()
    match = ana.create("tally", ["me", "player:Ben"], visibility="public")
    assert match["seats"][1]["kept_for"] == "Ben (bot)"
    ben.at_table(match, "join").ok()
    ben.at_table(match, "messages", text="Hello").ok()
    ben.at_table(match, "comments", seq=1, text="Hm").ok()
    event = Hosted(ana, [], start=False)
    event.post("entrants", ana, name="Deep Ore").ok()
    event.post("entrants", ben, invitation=event.get("invitations").ok()["items"][0]["invitation"]).ok()
    service.projector.project_changes()
    here, token = f"/matches/{match['id']}", {"Authorization": f"Bearer {ana.token}"}
    for path in (here, "/", "/members", f"/api/v1{here}", f"/api/v1{here}/messages", "/api/v1/matches"):
        assert "Ben (bot)" in client.get(path, headers=token).text, path
    assert "Bot account" in client.get(f"/players/{ben.id}").text
    assert "Deep Ore (bot)" in client.get(event.path).text


def test_it_enters_only_an_event_that_allows_bot_accounts(ana, ben):
    declare(ben).ok()
    closed = Hosted(ana, [], start=False, bot_accounts=False)
    closed.post("entrants", ana, name="Ben").ok()
    invitation = closed.get("invitations").ok()["items"][0]["invitation"]
    for body in ({}, {"invitation": invitation}):
        assert "allows no bot accounts" in closed.post("entrants", ben, **body).refused(403)
    allowing = Hosted(ana, [ben], start=False)
    terms = {"name": "Cup", "game": "tally", "format": "swiss", "bot_accounts": False}
    assert "Ben is a bot account" in ana.send("PUT", f"{allowing.path}/terms", json.dumps(terms)).refused(409)


def test_an_entrant_of_an_event_for_people_cannot_turn_into_a_bot(ana, ben, service):
    event = Hosted(ana, [ben], start=False, bot_accounts=False)
    service.projector.project_changes()
    assert "allows no bot accounts" in declare(ben).refused(409)
    event.post("entrants/1/withdrawal", ben).ok()
    declare(ben).ok()
    assert "allows no bot accounts" in event.post("entrants/1/return", ben).refused(403)
