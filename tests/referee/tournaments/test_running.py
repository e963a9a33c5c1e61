"""Terms, entry and rounds."""

import codecs
import csv
import io

import pytest

from app.pages.tournaments import terms_form
from games.kit.catalogue import installed
from referee.decide.tournaments.terms import formats_for, terms_from
from tests.support.api import Caller

ROSTER = (
    'Timestamp;Your name;E-mail;Elo\n1;Zoë;zoe@example.org;1900\n2;"=1+1";eq@example.org;\n3;Zoë;zoe@example.org;1900\n'
)


def bring(event, data, query=""):
    return event.organiser.send(
        "POST", f"{event.path}/rosters{query}", data, {"Content-Type": "application/octet-stream"}
    )


def cells(answer):
    assert answer.body.startswith(codecs.BOM_UTF8)
    return list(csv.reader(io.StringIO(answer.body.decode("utf-8-sig"))))


@pytest.mark.parametrize(
    ("terms", "cause"),
    [
        ({"format": "tables"}, "format: A tournament of Tally can be"),
        ({"game": "asteroid-belt"}, "can be: duplicate"),
        ({"format": "round_robin", "tie_breaks": ["buchholz"]}, "tie_breaks: This format can use"),
        ({"cycles": 2}, "cycles: That is no term of the format Swiss"),
        ({"scoring": {"draw": 2}}, "scoring: A win"),
        ({"options": {"moves": 0}}, "moves"),
        ({"name": " "}, "needs a name"),
    ],
)
def test_bad_terms_are_refused_with_their_cause(olga, terms, cause):
    assert cause in olga.post("/tournaments", {"name": "Open", "game": "tally", "format": "swiss"} | terms).refused(422)


def test_terms_are_locked_at_the_start(host, ana, ben, olga):
    event = host([ana, ben], start=False)
    changed = b'{"name": "Closed", "game": "tally", "format": "knockout"}'
    change = ("PUT", f"{event.path}/terms", changed, {"Content-Type": "application/json"})
    assert olga.send(*change).ok()["format"] == "knockout"
    event.do("start")
    assert "locked" in olga.send(*change).refused(409)


def test_a_roster_is_previewed_then_brought_and_each_link_seats_one_person(host, ana, ben):
    event = host(start=False, sign_up="invitation")
    preview = bring(event, ROSTER.encode("cp1252"), "?preview=true").ok()
    assert (preview["columns"], event.see()["entrants"]) == ({"name": 1, "email": 2, "rating": 3}, [])
    assert [(each["row"], each["blocks"]) for each in preview["problems"]] == [(2, False), (4, False)]
    assert "encoding" in preview["problems"][0]["text"]
    for _ in range(2):
        bring(event, ROSTER.encode("utf-16")).ok()
    assert sorted((each["name"], each["rating"]) for each in event.see()["entrants"]) == [("=1+1", None), ("Zoë", 1900)]
    assert b"example.org" not in Caller(ana.server).get(event.path).body

    links = {name: link.rpartition("/")[2] for name, _, link in cells(event.get("invitations.csv"))[1:]}
    assert "by invitation only" in event.post("entrants", ana).refused(403)
    event.do("entrants", ana, invitation=links["Zoë"])
    assert "has been used" in event.post("entrants", ben, invitation=links["Zoë"]).refused(409)
    event.do("entrants", ben, invitation=links["'=1+1"])
    event.do("start")
    assert [row[2] for row in cells(event.get("standings.csv"))] == ["Name", "Zoë", "'=1+1"]


def test_a_bad_roster_names_its_row_and_changes_nothing(host):
    event = host(start=False)
    assert "Row 3" in bring(event, b"Name,Rating\nAna,1500\nBen,strong\n").refused(422)
    assert bring(event, b"Name\n" + b"x" * 2**20).status == 413
    assert "up to 512 entrants" in bring(event, "\n".join(["Name", *(f"P {n}" for n in range(513))]).encode()).refused(
        409
    )
    assert len(event.log()) == 1


def test_late_entry_a_requested_bye_and_rounds_on_the_arbiters_word(host, ana, ben, cy, client, verify):
    event = host([ana, ben], rounds=2, rounds_start="on_word")
    assert "has no result yet" in event.post("rounds", round=2).refused(409)
    event.players |= {3: cy, 4: Caller(client).register()}
    for number in (3, 4):
        event.do("entrants", event.players[number])
    event.do("entrants/4/byes", event.players[4], round=2)
    event.concede()
    assert len(event.see()["rounds"]) == 1
    event.do("rounds", round=2)
    rows = event.standings()
    assert [(each["kind"], each["points"]) for each in rows[4]["rounds"]] == [("absent", 0), ("requested_bye", 0.5)]
    event.concede("2.1")
    assert verify(event.archive())[0] == 0


def test_when_everybody_withdraws_in_mid_round_the_first_forfeits_and_the_event_ends(host, ana, ben, verify):
    event = host([ana, ben], rounds=3)
    for number, player in event.players.items():
        event.post(f"entrants/{number}/withdrawal", player).ok()
    event.work()
    kinds = [[each["kind"] for each in event.standings()[number]["rounds"]] for number in (1, 2)]
    assert kinds == [["forfeit_loss"], ["forfeit_win"]]
    assert (event.see()["status"], verify(event.archive())[0]) == ("finished", 0)


def test_a_repeated_command_takes_effect_once(host, olga):
    event = host(start=False)
    answers = [olga.post(f"{event.path}/entrants", {"bot": "random"}, key="once").ok() for _ in range(2)]
    assert (answers[0], len(event.see()["entrants"])) == (answers[1], 1)


def test_deleting_an_account_withdraws_it_and_erases_its_name_and_statements(host, ana, ben, verify):
    event = host([ben], start=False)
    event.do("entrants", name="Anastasia")
    event.do("entrants", ana, invitation=event.get("invitations").ok()["items"][0]["link"].rpartition("/")[2])
    event.do("start")
    case = event.do("cases", ana, tables=["1.1"], text="My secret")["id"]
    ana.send("DELETE", "/me", b'{"password": "long enough"}', {"Content-Type": "application/json"}).ok()
    event.work()
    assert b"Anastasia" not in ben.get(event.path).body
    assert (event.get(f"cases/{case}").ok()["statements"], event.standings()[1]["points"]) == ([], 1)
    assert verify(event.archive())[0] == 0


@pytest.mark.parametrize("game", installed().values(), ids=list(installed()))
def test_the_form_offers_each_games_terms_and_gives_them_back_unchanged(client, service, game):
    for name in formats_for(game):
        terms = terms_from({"name": "Cup", "game": game.id, "format": name})
        assert terms_from(terms_form.read(game, terms_form.filled_with(terms)) | {"options": {}}) == terms
    assert client.get(f"/games/{game.id}/tournaments/new").status_code == 200


def test_whoever_signs_up_beside_a_roster_joins_the_last_division(host, ana):
    event = host([ana], start=False, format="round_robin", divisions=2)
    for division in (1, 1, 2):
        event.do("entrants", bot="random", division=division)
    event.post("start").ok()
    assert {number: row["division"] for number, row in event.standings().items()} == {1: 2, 2: 1, 3: 1, 4: 2}
