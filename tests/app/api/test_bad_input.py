"""Bad input gets an error that names the cause, and appends nothing."""

import json
from contextlib import closing

import pytest

from app.http.factory import create_app
from referee.service import Service
from referee.support.settings import Settings
from tests.support.api import Caller, finish


@pytest.fixture
def match(service, ana, ben):
    match = ben.join(ana.create(seats=["me", "open"]))
    yield match
    assert [len(service.log.read(stream)) for stream in service.log.streams()] == [match["seq"]]


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        (b'{"prompt": ', 422, "not valid JSON"),
        (b"\xff\xfe", 422, "not valid JSON"),
        (b'{"prompt": "\xff"}', 422, "not valid JSON"),
        (b'{"prompt": "\\ud800"}', 422, "not valid JSON"),
        (b'{"prompt": NaN}', 422, "not valid JSON"),
        (b"[1]", 422, "must be a JSON object"),
        (b"null", 422, "must be a JSON object"),
        (b"", 422, "Missing data for required field"),
        (b'{"surprise": 1}', 422, "surprise: Unknown field"),
        pytest.param(b"[" * 100_000, 422, "nested too deeply", id="deep"),
        pytest.param(b'{"at": ' + b"9" * 9000 + b"}", 422, "not valid JSON", id="long number"),
        pytest.param(b" " * 300_000, 413, "256 KB", id="large"),
    ],
)
def test_a_malformed_body_is_refused_by_every_route(ana, match, body, status, cause):
    here = f"/matches/{match['id']}"
    for path in ("/players", "/matches", f"{here}/undo", f"{here}/moves", f"{here}/previews", f"{here}/branches"):
        assert cause in ana.send("POST", path, body, {"Idempotency-Key": "k"}).refused(status)


@pytest.mark.parametrize(
    ("action", "cause"),
    [
        ("line_up", "action: Must be an object"),
        ({"sizes": [1]}, "action.type: Must be one of: line_up, place"),
        ({"type": ["line_up"]}, "action.type"),
        ({"type": "line_up"}, "action.sizes: Missing"),
        ({"type": "line_up", "sizes": "112233"}, "action.sizes: Not a valid list"),
        ({"type": "line_up", "sizes": [1, 1, 2, 2, 3, 3.0]}, "action.sizes[5]: Not a valid integer"),
        ({"type": "line_up", "sizes": [True, 1, 2, 2, 3, 3]}, "action.sizes[0]: Not a valid integer"),
        ({"type": "line_up", "sizes": [1, 1, 2, 2, 3, 10**30]}, "your whole fleet"),
        ({"type": "line_up", "sizes": [1, 1, 2, 2, 3, 3], "seat": 1}, "action.seat: Unknown field"),
        ({"type": "place", "x": 500, "y": 500, "heading": 0}, "The action needed now is line_up"),
    ],
)
def test_a_bad_action_is_refused(ana, match, action, cause):
    assert cause in ana.move(match, action).refused(422)


@pytest.mark.parametrize(
    ("terms", "cause"),
    [
        ({"game": "chess"}, "No game called 'chess'"),
        ({"seats": ["me"]}, "2 to 6 seats"),
        ({"seats": "me"}, "seats: Not a valid list"),
        ({"seats": ["me", "bot:genius"]}, "no bot called 'genius'"),
        ({"seats": ["me", "you"]}, "not 'you'"),
        ({"options": {"bump": "ignore"}}, "options.bump: Must be one of: lose, reject"),
        ({"options": []}, "options: Must be an object"),
        ({"seed": 7}, "seed: Not a valid string"),
        ({"visibility": "secret"}, "visibility: Must be one of"),
        ({"components": "[small"}, "Not valid TOML"),
        ({"components": "a = " + "[" * 20_000}, "nested too deeply"),
        ({"clock": {"bank": 60}}, "clock.increment: Missing"),
        ({"clock": {"bank": 60, "increment": 0, "cap": 59}}, "clock.cap: Must be at least the bank"),
        ({"clock": {"bank": 1.5, "increment": 0, "cap": 9}}, "clock.bank: Not a valid integer"),
        ({"seats": ["me", "player:Nobody"]}, "an account called 'Nobody'"),
    ],
)
def test_a_bad_match_is_refused(ana, match, terms, cause):
    assert cause in ana.post("/matches", {"game": "space-mines", "seats": ["me", "me"]} | terms).refused(422)


@pytest.mark.parametrize(
    ("query", "status", "cause"),
    [
        ("?at=0", 404, "events 1 to 3"),
        ("?at=4", 404, "events 1 to 3"),
        ("?at=soon", 422, "at: Not a valid integer"),
        ("?as=9", 422, "no seat 9"),
        ("?as=²", 422, "as: Must be a seat"),
        ("?as=1", 403, "only from your own seat"),
        ("/events?as=all", 403, "only from your own seat"),
        ("/events?limit=0", 422, "limit"),
        (f"/events?after={10**30}", 422, "after"),
        ("/nothing", 404, "not found"),
        ("/moves", 405, "not allowed"),
        ("%00%7B", 404, "no such match"),
    ],
)
def test_a_bad_query_is_refused(ana, match, query, status, cause):
    assert cause in ana.get(f"/matches/{match['id']}{query}").refused(status)


def test_only_a_seats_holder_moves_for_it(client, ana, ben, stranger, match):
    prompt = ana.prompt(match)
    assert "somebody else's seat" in ben.move(match, prompt=prompt).refused(403)
    assert "no seat" in Caller(client).register().move(match, prompt=prompt).refused(403)
    assert "needs a token" in stranger.move(match, prompt=prompt).refused(401)
    stranger.token = "forged"
    assert "not known" in stranger.move(match, prompt=prompt).refused(401)
    assert "not a prompt's id" in ana.move(match, prompt=prompt | {"id": "mine"}).refused(422)


def test_joining_and_branching_say_what_is_wrong(service, ana, match):
    invite = service.matches.latest(match["id"]).origin.invite
    assert "not for this match" in ana.post(f"/matches/{match['id']}/join", {"invite": "é"}).refused(403)
    assert "Every seat" in ana.post(f"/matches/{match['id']}/join", {"invite": invite}).refused(409)
    assert "events 1 to 3" in ana.branch(match, 4).refused(422)
    assert "needs 2 seats" in ana.branch(match, 2, seats=["me"]).refused(422)


@pytest.mark.parametrize("name", ["", "   ", "x" * 41, "\u200b", "Bell\x07"])
def test_a_bad_name_is_refused(stranger, name):
    assert "name" in stranger.post("/players", {"name": name, "password": "long enough"}).refused(422)


def test_a_finished_match_takes_no_more_moves(ana):
    match = ana.create("tally", ["me", "me"], options={"moves": 1})
    finish(match, [ana])
    assert ana.move(match, prompt=match["prompts"][0]).refused(409) == "The match is over."


def test_a_cookie_is_not_enough_without_the_pages_csrf_token(client):
    page = client.get("/").text
    token = page.partition('name="csrf_token" value="')[2].partition('"')[0]
    assert client.post("/games/tally/new").status_code == 403
    assert client.post("/games/tally/new", data={"csrf_token": token}).status_code == 303
    body = json.dumps({"game": "tally", "seats": ["me", "me"]})
    assert client.post("/api/v1/matches", data=body).status_code == 403
    assert client.post("/api/v1/matches", data=body, headers={"X-CSRFToken": token}).status_code == 201


def test_with_the_store_down_everything_answers_503(tmp_path):
    with closing(Service(Settings(tmp_path, f"unix://{tmp_path}/nobody"))) as service:
        client = create_app(service).test_client()
        assert "store is not answering" in Caller(client).get("/matches/any").refused(503)
        assert [client.get(path).status_code for path in ("/healthz", "/", "/matches/any")] == [503] * 3
