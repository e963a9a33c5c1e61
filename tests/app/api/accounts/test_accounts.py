import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from referee.players import tokens
from tests.support.api import Caller, finish
from tests.support.people import PASSWORD, all_stored, guest, holding, send, sign_in
from tests.support.server import orelog


def register(client, name, **rest):
    return Caller(client).post("/players", {"name": name, "password": PASSWORD} | rest)


def test_a_guest_becomes_an_account_and_keeps_their_matches(client):
    visitor = guest(client, time_zone="Asia/Tokyo")
    match = visitor.create("tally", ["me", "me"])
    account = visitor.post("/me/account", {"name": "Cy", "password": PASSWORD}).ok()
    assert account == {
        "id": visitor.id, "name": "Cy", "guest": False, "bot": False, "time_zone": "Asia/Tokyo", "return_link": None,
    }  # fmt: skip
    elsewhere = holding(client, sign_in(client, " cY "))
    assert elsewhere.see(match)["seats"][0]["name"] == "Cy"
    elsewhere.move(match).ok()
    assert "already" in visitor.post("/me/account", {"name": "Di", "password": PASSWORD}).refused(409)


@pytest.mark.parametrize(
    "ending", [("DELETE", "/me/return-link", {}), ("POST", "/me/account", {"name": "Cy", "password": PASSWORD})]
)
def test_a_return_link_works_until_it_is_replaced_or_outgrown(client, stranger, ending):
    visitor = guest(client)
    code = visitor.get("/me").ok()["return_link"].rpartition("/")[2]
    returned = holding(client, stranger.post("/tokens", {"code": code}))
    assert returned.id == visitor.id
    assert "only part" in stranger.post("/tokens", {"code": code[:-3]}).refused(403)
    send(visitor, *ending).ok()
    stranger.post("/tokens", {"code": code}).refused(403)
    returned.get("/me").refused(401)
    visitor.get("/me").ok()


@pytest.mark.parametrize(
    ("taken", "twin"),
    [
        ("Ana", "ANA"),
        ("Ana", "\u0410n\u0430"),
        ("Ana", "\uff21na"),
        ("Ana", "Ana\ufe0f"),
        ("Ana", "Ana\u3164"),
        ("Ian", "lan"),
        ("Ian", "ian"),
        ("Bob", "B0b"),
        ("mia", "rnia"),
        ("Jos\u00e9", "Jose\u0301"),
        ("Ana Lee", "Ana \u00a0Lee"),
    ],
)
def test_a_look_alike_of_an_accounts_name_is_refused(client, stranger, taken, twin):
    register(client, taken).ok()
    assert "taken" in register(client, twin).refused(409)
    assert "An account has" in stranger.post("/guests", {"name": twin}).refused(422)


def test_names_that_differ_are_all_accepted(client):
    for name in ["Ali", "All", "Jose", "José", "Иван", "李", "می\u200cخ", "<b>", "Miner 1", "Miner 11"]:
        assert register(client, name).ok()["name"] == name
    assert guest(client, name="Cy").id != guest(client, name="Cy").id


@pytest.mark.parametrize("name", ["Guest", "you", "F0rmer player", "Hard bot", "\u2800"])
def test_a_name_that_the_pages_use_or_cannot_show_is_refused(client, name):
    assert "name" in register(client, name).refused(422)


def test_of_those_who_race_for_a_name_one_gets_it(client):
    with ThreadPoolExecutor(6) as pool:
        answers = pool.map(lambda name: register(client.application.test_client(), name).status, ["Bob", "B0b"] * 3)
    assert sorted(answers) == [201, *[409] * 5]


def test_signing_in_says_what_is_wrong(client, ana, stranger):
    assert "No account" in sign_in(client, "Nobody").refused(403)
    assert "not the account's password" in sign_in(client, "Ana", "wrong").refused(403)
    assert "either" in stranger.post("/tokens", {"name": "Ana"}).refused(422)
    assert "8 to 200" in register(client, "Cy", password="short").refused(422)


def test_a_token_works_until_it_is_revoked_by_its_owner(client, ana, ben):
    program = holding(client, ana.post("/me/tokens", {"label": "My bot"}))
    listed = program.get("/me/tokens").ok()["items"]
    assert [(each["label"], each["current"]) for each in listed] == [("API", False), ("My bot", True)]
    send(ben, "DELETE", f"/me/tokens/{listed[1]['id']}").refused(404)
    send(ana, "DELETE", f"/me/tokens/{listed[1]['id']}").ok()
    program.get("/me").refused(401)
    send(ana, "DELETE", "/me/tokens/current").ok()
    ana.get("/me").refused(401)


def test_revoking_a_token_ends_its_live_stream(client, ana):
    match = ana.create("tally", ["me", "me"])
    thief = holding(client, ana.post("/me/tokens", {}))
    headers = {"Authorization": f"Bearer {thief.token}"}
    with client.get(f"/api/v1/matches/{match['id']}/stream?after=1", headers=headers) as live:
        chunks = live.iter_encoded()
        assert [next(chunks)[:5], next(chunks)[:5]] == [b"retry", b"id: 2"]
        send(thief, "DELETE", "/me/tokens/current").ok()
        ana.move(match).ok()
        assert list(chunks) == []


def test_there_is_a_most_to_tokens(ana, monkeypatch):
    monkeypatch.setattr(tokens, "MOST_OF_A_KIND", 2)
    ana.post("/me/tokens", {}).ok()
    assert "Revoke one" in ana.post("/me/tokens", {}).refused(409)


def test_a_password_changes_only_for_one_who_knows_it(client, service, ana):
    send(ana, "PUT", "/me/password", {"old_password": "wrong", "password": "a new password"}).refused(403)
    send(ana, "PUT", "/me/password", {"old_password": PASSWORD, "password": "a new passw\u00f6rd"}).ok()
    sign_in(client, "Ana").refused(403)
    sign_in(client, "Ana", "a new passwo\u0308rd").ok()
    assert service.players.password_hash(ana.id).startswith("$argon2id$")


def test_the_operator_resets_a_password(client, settings, ana):
    told = orelog("reset-password", "ana", ORELOG_STORE_URL=settings.store_url).stdout
    ana.get("/me").refused(401)
    sign_in(client, "Ana").refused(403)
    assert sign_in(client, "Ana", told.split()[-1]).ok()["id"] == ana.id


def test_a_bot_account_is_flagged_for_good(client, service):
    bot = holding(client, register(client, "Digger", bot=True))
    assert service.players.named("Digger").shown_name == "Digger (bot)"
    assert "stays one" in send(bot, "PATCH", "/me", {"bot": False}).refused(409)
    assert bot.get("/me").ok()["bot"] is True


def test_a_time_zone_must_be_known_and_only_a_guest_is_renamed(client, ana):
    assert send(ana, "PATCH", "/me", {"time_zone": "Europe/Berlin"}).ok()["time_zone"] == "Europe/Berlin"
    for zone in ("Mars/Olympus", "../UTC", "", "Europe"):
        assert "no time zone" in send(ana, "PATCH", "/me", {"time_zone": zone}).refused(422)
    assert "keeps its name" in send(ana, "PATCH", "/me", {"name": "Anna"}).refused(409)
    assert send(guest(client), "PATCH", "/me", {"name": "Cy"}).ok()["name"] == "Cy"


def test_deletion_erases_the_person_and_leaves_the_log_valid(client, service, ben, tmp_path):
    leaver = holding(client, register(client, "Wilhelmina"))
    match = ben.join(leaver.create("tally", ["me", "open"], options={"moves": 2}))
    here = f"/matches/{match['id']}"
    leaver.post(f"{here}/messages", {"text": "parting words"}, key="k").ok()
    ben.post(f"{here}/messages", {"text": "farewell"}).ok()
    send(leaver, "PUT", f"{here}/notes", {"text": "private plans"}).ok()
    finish(match, [leaver, ben])
    export, traces = ben.export(match), [b"wilhelmina", b"parting words", b"private plans"]
    assert all(trace in all_stored(service).lower() for trace in traces)

    send(leaver, "DELETE", "/me", {"password": "wrong"}).refused(403)
    send(leaver, "DELETE", "/me", {"password": PASSWORD}).ok()
    assert not any(trace in all_stored(service).lower() for trace in traces)
    leaver.get("/me").refused(401)
    assert ben.see(match)["seats"][0]["name"] == "Former player"
    assert [each["text"] for each in ben.get(f"{here}/messages").ok()["items"]] == ["farewell"]
    assert ben.export(match) == export
    (tmp_path / "export").write_bytes(export)
    assert orelog("verify", tmp_path / "export").returncode == 0
    assert register(client, "Wilhelmina").ok()["id"] != leaver.id


def test_nobody_is_left_waiting_for_a_deleted_player(ana, ben):
    running = ben.join(ana.create("tally", ["me", "open"]))
    hosted = ben.join(ana.create(seats=["me", "open", "open"]))
    joined = ana.join(ben.create(seats=["me", "open", "player:Ana", "open"]))
    send(ana, "DELETE", "/me", {"password": PASSWORD}).ok()
    assert ben.see(running)["result"]["winners"] == [1]
    assert "cancelled" in ben.see(hosted)["result"]["reason"]
    assert [seat["player"] for seat in ben.see(joined)["seats"]] == [ben.id, None, None, None]


def test_a_repeat_gets_the_first_answer_and_never_revives_a_token(client, service, ana, stranger):
    def twice(caller, path, body):
        first, second = (caller.post(path, body, key=f"a key of sixteen {path}") for _ in range(2))
        assert first.ok() == second.ok()
        return first

    visitor = holding(client, twice(stranger, "/guests", {}))
    twice(visitor, "/me/account", {"name": "Cy", "password": PASSWORD})
    twice(stranger, "/tokens", {"name": "Ana", "password": PASSWORD})
    program = holding(client, twice(ana, "/me/tokens", {}))
    assert len(ana.get("/me/tokens").ok()["items"]) == 3
    send(program, "DELETE", "/me/tokens/current").ok()
    holding(client, twice(ana, "/me/tokens", {})).get("/me").refused(401)
    assert b"orelog_" not in all_stored(service)
    assert "16 random" in stranger.post("/guests", {}, key="1").refused(422)


def test_without_a_mail_server_or_allowed_hosts_the_refusals_say_so(ana, stranger):
    assert list(ana.get("/me/channels").ok()["unavailable"]) == ["email", "push", "webhook", "discord", "slack"]
    mailbox = {"kind": "email", "address": "ana@example.org", "password": PASSWORD}
    assert "mail server" in ana.post("/me/channels", mailbox).refused(409)
    assert "mail server" in stranger.post("/password-resets", {"name": "Ana"}).refused(409)
    assert "not allowed it to call" in ana.post("/me/channels", {"kind": "slack", "address": "x"}).refused(409)


def test_values_of_the_wrong_kind_never_break_a_route(client, ana):
    document = ana.get("/openapi.json").ok()
    match = ana.create("tally", ["me", "me"])
    for path, methods in document["paths"].items():
        for method, route in methods.items():
            if "requestBody" not in route or route["tags"][0] not in ("players", "tokens", "channels", "talk"):
                continue
            schema = route["requestBody"]["content"]["application/json"]["schema"]["$ref"].rpartition("/")[2]
            for value in (None, 1.5, [[]], "\0", "x" * 10_001):
                body = dict.fromkeys(document["components"]["schemas"][schema]["properties"] or ["x"], value)
                answer = ana.send(
                    method.upper(), path[7:].format(match_id=match["id"], channel_id="x"), json.dumps(body)
                )
                assert answer.status in (403, 404, 409, 422), (method, path, answer.body)
