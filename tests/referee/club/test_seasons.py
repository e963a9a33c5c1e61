"""Seasons, and running an event again."""

from copy import copy

import pytest

from tests.support.api import Caller
from tests.support.people import PASSWORD, Browser, send, told


@pytest.fixture
def season(olga):
    return "/seasons/" + olga.post("/seasons", {"name": "Autumn", "points": [5, 2]}).ok()["id"]


def points(caller, season):
    return {row["player"]: row["points"] for row in caller.get(season).ok()["table"]}


def repeated(event, **wish):
    again = copy(event)
    again.id = event.do("repeats", **wish)["id"]
    again.path = f"/tournaments/{again.id}"
    return again


def played(host, olga, season, players, **terms):
    event = host(players, rounds=1, **terms)
    olga.post(f"{season}/events", {"tournament": event.id}).ok()
    return event


def test_the_table_spans_games_and_follows_a_corrected_result(host, olga, ana, ben, stranger, season):
    first = played(host, olga, season, [ana, ben])
    second = played(host, olga, season, [ana, ben], game="space-mines")
    winner, loser = first.seated()
    first.play(moves=2)
    first.concede()
    assert points(stranger, season) == {winner.id: 5, loser.id: 2}
    assert "has not ended" in olga.post(f"{season}/end", {}).refused(409)

    second.concede(seat=second.seated().index(loser))  # without a move, so it earns nothing
    assert olga.post(f"{season}/end", {}).ok()["final"] is False
    assert points(stranger, season) == {winner.id: 10, loser.id: 2}
    for event in (first, second):
        event.rule("set_result", table="1.1", ranks=[1 if each is loser else 2 for each in event.seated()])
    assert points(stranger, season) == {winner.id: 4, loser.id: 10}
    titles = [*stranger.get("/winners/seasons").ok()["items"], *stranger.get("/winners/tournaments").ok()["items"]]
    assert [[each["player"] for each in title["winners"]] for title in titles] == [[loser.id]] * 3
    assert "has ended" in send(olga, "PATCH", season, {"best": 1}).refused(409)


def test_the_next_season_and_its_first_event_have_the_new_divisions(client, host, olga, season):
    send(olga, "PATCH", season, {"divisions": 2, "moving": 1}).ok()
    event = host([Caller(client).register() for _ in range(4)], format="round_robin", divisions=2)
    olga.post(f"{season}/events", {"tournament": event.id}).ok()
    for table in ("1.1", "1.2"):
        event.play(table, moves=2)
        event.concede(table)
    first, relegated, promoted, last = (row["player"] for row in olga.post(f"{season}/end", {}).ok()["table"])
    following = olga.post(f"{season}/next", {"name": "Winter"}).ok()
    expected = {first: 1, promoted: 1, relegated: 2, last: 2}
    assert {row["player"]: row["division"] for row in following["table"]} == expected

    again = repeated(event)
    for player in event.players.values():
        again.do("entrants", player)
    assert again.do("start")["season"] == following["id"]
    assert {event.players[number].id: row["division"] for number, row in again.standings().items()} == expected


def test_running_it_again_copies_the_terms_moves_the_dates_and_keeps_places(client, host, olga, ana, ben, cy, later):
    dates = {"starts_at": "2031-04-01T19:00:00Z", "round_dates": ["2031-04-08T19:00:00Z"], "overdue": "slowest_loses"}
    dee = Caller(client).register("Dee")
    event = host([ana, ben, cy, dee], bots=["random"], start=False, description="Be kind.", scoring={"win": 3}, **dates)
    event.do("entrants", name="Never came", email="never@example.org", rating=1500)
    event.do("entrants/2/withdrawal")
    cy.post("/me/blocks", {"player": olga.id}).ok()
    send(dee, "DELETE", "/me", {"password": PASSWORD}).ok()
    send(olga, "PUT", f"{event.path}/terms", event.see()["terms"] | {"sign_up": "invitation"}).ok()

    wish = {"name": "May", "starts_at": "2031-05-01T19:00:00Z"}
    assert len({olga.post(f"{event.path}/repeats", wish, key="once").ok()["id"] for _ in range(2)}) == 1
    again = repeated(event, **wish)
    assert again.see()["terms"] == event.see()["terms"] | wish | {"round_dates": ["2031-05-08T19:00:00Z"]}
    assert [(each["name"], each["status"]) for each in again.see()["entrants"]] == [
        ("Ana", "invited"),
        ("Random bot 2", "active"),
        ("Never came", "invited"),
    ]
    assert (
        told(ana, "invited")[0] == "May: Olga has kept you a place, to play Tally. It starts on Thu 1 May, 19:00 UTC."
    )
    assert again.do("entrants", ana)["entrants"][0]["player"] == ana.id
    assert again.get("invitations").ok()["items"][0]["email"] == "never@example.org"
    assert repeated(event).see()["terms"]["round_dates"] == []


def test_erasure_reaches_the_copy_of_a_roster_that_a_repeat_made(host, ana):
    event = host(start=False)
    event.do("entrants", name="Anastasia", email="ana@example.org")
    event.do("entrants", ana, invitation=event.get("invitations").ok()["items"][0]["invitation"])
    again = repeated(event)
    send(ana, "DELETE", "/me", {"password": PASSWORD}).ok()
    assert (again.get("invitations").ok()["items"], again.see()["entrants"][0]["name"]) == ([], "Former player")


def test_a_season_takes_only_its_organisers_events_and_each_once(host, olga, ana, season):
    theirs = ana.post("/tournaments", {"name": "Cup", "game": "tally", "format": "swiss"}).ok()["id"]
    assert olga.post(f"{season}/events", {"tournament": theirs}).status == 403
    event = {"tournament": host(start=False).id}
    other = "/seasons/" + olga.post("/seasons", {"name": "Winter"}).ok()["id"]
    assert [len(olga.post(f"{season}/events", event).ok()["events"]) for _ in range(2)] == [1, 1]
    assert "belongs to Autumn" in olga.post(f"{other}/events", event).refused(409)
    olga.send("DELETE", f"{season}/events/{event['tournament']}").ok()
    olga.post(f"{other}/events", event).ok()


@pytest.mark.parametrize("typed", ["10, 6, 3", "10,6,3", "10 6 3", " 10-6-3 ", "10;6;3;", "10/6/3", "10–6–3"])
def test_points_can_be_typed_in_any_usual_way(client, olga, typed):
    path = Browser(client).sign_in("Olga").submit("/seasons/new", title="Autumn", points=typed).location
    assert olga.get(path).ok()["points"] == [10, 6, 3]


@pytest.mark.parametrize(
    ("typed", "cause"),
    [("3, 6", "lower place"), ("1.5, 1", "no whole number"), ("10; 7,5; 5", "one number or two"), ("9999", "1,000")],
)
def test_points_that_make_no_sense_are_refused_with_the_form_kept(client, typed, cause):
    refused = Browser(client).submit("/seasons/new", title="Autumn", points=typed)
    assert (refused.status_code, cause in refused.text, 'value="Autumn"' in refused.text) == (422, True, True)


def test_whoever_takes_an_accounts_place_has_their_own_row(host, olga, ana, ben, cy, season):
    event = host([ben], start=False, rounds=1)
    olga.post(f"{season}/events", {"tournament": event.id}).ok()
    event.do("entrants", name="Ana")
    event.do("entrants", ana, invitation=event.get("invitations").ok()["items"][0]["invitation"])
    again = repeated(event)
    again.do("entrants", cy, invitation=again.get("invitations").ok()["items"][0]["invitation"])
    assert set(points(olga, season)) == {ana.id, ben.id, cy.id}


def test_a_kept_place_can_be_declined_but_only_by_its_invitee(host, ana, ben):
    again = repeated(host([ana, ben], start=False))
    assert [again.post("entrants/1/withdrawal", each).status for each in (ben, ana)] == [403, 200]
    assert "duties" not in ana.get("/me/turns").ok()


def test_an_arbiter_cannot_keep_an_event_from_its_organiser_or_copy_her_words(host, olga, ana):
    event, unlisted = host(start=False, description="Mine."), host(start=False, listed=False)
    theirs = "/seasons/" + ana.post("/seasons", {"name": "Winter"}).ok()["id"]
    for each in (event, unlisted):
        each.do("arbiters", name="Ana")
    assert [ana.post(f"{theirs}/events", {"tournament": each.id}).status for each in (event, unlisted)] == [200, 403]
    assert olga.send("DELETE", f"{theirs}/events/{event.id}").ok()["events"] == []
    assert event.do("repeats", ana)["terms"]["description"] == ""


def test_a_rosters_divisions_are_the_seasons_even_in_a_swiss_and_its_members_hear_how_it_ended(
    host, olga, ana, ben, season
):
    send(olga, "PATCH", season, {"divisions": 2}).ok()
    event = host(start=False, rounds=1)
    olga.post(f"{season}/events", {"tournament": event.id}).ok()
    olga.send("POST", f"{event.path}/rosters", b"Name,Division\nAna,1\nBen,2").ok()
    event.players = {1: ana, 2: ben}
    for player, invited in zip((ana, ben), event.get("invitations").ok()["items"], strict=True):
        event.do("entrants", player, invitation=invited["invitation"])
    event.do("start")
    event.play(moves=2)
    event.concede()
    assert [(row["name"], row["division"]) for row in olga.post(f"{season}/end", {}).ok()["table"]] == [
        ("Ana", 1),
        ("Ben", 2),
    ]
    assert told(ben, "season_ended") == ["Autumn has ended. You are in place 1 in division 2, and are promoted."]
