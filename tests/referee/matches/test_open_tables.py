"""Tables fill: with bots, from the lobby and by challenges to guests. Those that do not, expire."""

import pytest

from tests.support.api import finish
from tests.support.people import Browser, guest

LIVE = {"bank": 300, "increment": 60, "cap": 600}


def test_the_host_gives_the_empty_seats_to_bots_and_the_match_starts(ana, ben, cy):
    match = ana.create("mina", ["me", "open", "player:Cy", "open"])
    ben.join(match)
    assert "Only the host" in ben.at_table(match, "fill", bot="normal").refused(403)
    filled = ana.at_table(match, "fill", bot="normal", key="once").ok()
    assert (filled["status"], [each["bot"] for each in filled["seats"]]) == (
        "playing",
        [None, None, "normal", "normal"],
    )
    assert ana.at_table(match, "fill", bot="normal", key="once").ok()["seq"] == filled["seq"]
    assert "has started" in ana.at_table(match, "fill", bot="normal").refused(409)
    assert "to the normal bot" in next(each["text"] for each in ana.events(match) if each["type"] == "filled")


def test_bots_that_were_given_seats_play_them(ana, work, audited):
    match = ana.create("tally", ["me", "open"], options={"moves": 4})
    ana.at_table(match, "fill", bot="random").ok()
    assert audited(finish(match, [ana], work), ana).own_moves == [2, 2]


@pytest.mark.parametrize(
    ("game", "terms", "bot", "status", "cause"),
    [
        ("tally", {}, "clever", 422, "Must be one of"),
        ("planet-xs", {}, "deck", 422, "Must be one of"),
        ("tally", {"rated": True}, "random", 409, "needs a person"),
    ],
)
def test_a_table_is_not_filled_with_what_cannot_sit_there(ana, game, terms, bot, status, cause):
    match = ana.create(game, ["me", "open"], **terms)
    assert cause in ana.at_table(match, "fill", bot=bot).refused(status)
    assert ana.see(match)["status"] == "open"


def test_filling_counts_against_the_cap_on_hard_bots(ana, monkeypatch):
    monkeypatch.setattr("referee.matches.quotas.MOST_BOT_HEAVY", 1)
    first, second = (ana.create(seats=["me", "open"]) for _ in range(2))
    ana.at_table(first, "fill", bot="hard").ok()
    assert "with a hard bot" in ana.at_table(second, "fill", bot="hard").refused(409)


def test_a_guest_is_challenged_by_their_id(client, ana):
    gus = guest(client, name="Gus")
    assert "from their profile" in ana.post("/matches", {"game": "tally", "seats": ["me", "player:Gus"]}).refused(422)
    match = ana.create("tally", ["me", f"player:{gus.id}"])
    assert gus.at_table(match, "join").ok()["status"] == "playing"


def test_whoever_joins_from_the_lobby_is_asked_for_a_name_and_can_put_a_refused_one_right(client, ana, ben):
    path = f"/matches/{ana.create('tally', ['me', 'open'], visibility='public')['id']}"
    visitor, asked = Browser(client), 'aria-label="Your name"'
    assert (asked in visitor.get(path).text, asked in Browser(client).sign_in("Ben").get(path).text) == (True, False)
    refused = visitor.submit(f"{path}/join", name="Ben")
    assert (refused.status_code, "An account has the name" in refused.text, 'value="Ben"' in refused.text) == (
        422,
        True,
        True,
    )
    assert (visitor.submit(f"{path}/join", name="Bea").status_code, visitor.me["name"]) == (303, "Bea")


@pytest.mark.parametrize(
    ("terms", "days"), [({}, 14), ({"clock": LIVE}, 14), ({"clock": LIVE, "visibility": "public"}, 1)]
)
def test_an_open_table_expires(ana, ben, later, audited, terms, days):
    match = ana.create("asteroid-belt", ["me", "open", "open"], **terms)
    later(hours=23)
    ben.join(match)
    later(days=days, minutes=-1)
    assert ana.see(match)["status"] == "open"
    later(minutes=2)
    later(seconds=1)
    assert "has expired" in ana.see(match)["result"]["reason"]
    assert (ana.get("/lobby").ok()["items"], audited(match, ana).void) == ([], True)


def test_lists_are_filtered_by_game_opponent_and_result(service, ana, ben, cy):
    won = ben.join(ana.create("tally", ["me", "open"], visibility="public"))
    ben.at_table(won, "resign").ok()
    lost = cy.join(ana.create(seats=["me", "open"], visibility="public"))
    ana.at_table(lost, "resign").ok()
    waiting = ana.create("tally", ["me", "open"], visibility="public")
    service.projector.project_changes()
    wanted = {
        "/me/matches?game=tally": [won, waiting],
        "/me/matches?opponent=BE": [won],
        f"/me/matches?opponent={cy.id}": [lost],
        "/me/matches?outcome=lost": [lost],
        "/me/matches?outcome=drawn": [],
        "/me/matches?game=tally&outcome=won": [won],
        "/matches?game=space-mines": [lost],
        "/matches?opponent=Ben": [won],
        "/lobby?game=tally": [waiting],
        "/lobby?game=mina": [],
    }
    found = {path: {each["id"] for each in ana.get(path).ok()["items"]} for path in wanted}
    assert found == {path: {each["id"] for each in matches} for path, matches in wanted.items()}
