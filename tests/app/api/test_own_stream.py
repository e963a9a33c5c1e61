"""`GET /me/stream`: all of an account's matches on one stream."""

import json
from datetime import timedelta

import pytest

from app.http import streams
from events import keys
from projections.lists import activity
from referee.support.wall_clock import now
from tests.support.api import finish
from tests.support.tournaments import Hosted


@pytest.fixture
def listen(client, service, monkeypatch):
    """Opens a caller's stream, and returns a function that gives what has come since it was last called."""
    monkeypatch.setattr(streams, "HEARTBEAT_SECONDS", 0.01)
    opened = []

    def listen(caller, after=None):
        service.projector.project_changes()
        headers = {"Authorization": f"Bearer {caller.token}"} | ({"Last-Event-ID": after} if after else {})
        opened.append(client.get("/api/v1/me/stream", headers=headers))
        chunks = iter(opened[-1].response)

        def news():
            service.projector.project_changes()
            found, beats = [], 0
            while beats < 2:  # the first may have been waiting since before the projector ran
                frame = dict(line.split(": ", 1) for line in next(chunks).decode().splitlines() if line)
                beats += "" in frame
                news.last_id = frame.get("id", news.last_id)
                found += [json.loads(frame["data"])] if "data" in frame else []
            return found

        news.last_id = None
        return news

    yield listen
    for each in opened:
        each.close()


def kinds(messages):
    return [(each["type"], each.get("match")) for each in messages]


def test_a_match_is_played_from_its_challenge_to_its_result_by_the_stream_alone(ana, ben, work, listen):
    news = listen(ben)
    assert news() == []
    match = ana.create("assay", ["me", "player:Ben"], rated=True)
    (challenge,) = news()
    assert (challenge["type"], challenge["by"], challenge["rated"]) == ("challenge", ana.id, True)
    ben.at_table(match, "join").ok()
    for _ in range(5):
        (turn,) = news()
        seen = ben.see(match)
        assert (turn["view"], turn["agenda"], [turn["prompt"]]) == (seen["view"], seen["agenda"], seen["prompts"])
        assert set(turn["view"]["hands"][0]) == {None}
        ana.move(match).ok()
        assert news() == []  # his prompt is the same, though the match has changed
        ben.move(match, turn["prompt"]["default"] | {"price": 1}, turn["prompt"]).ok()
        work()
    (result,) = news()
    assert (result["outcome"], result["seats"], result["result"]) == ("won", [1], ben.see(match)["result"])


def test_it_begins_with_what_waits_and_with_no_old_result(ana, ben, listen):
    over = finish(ana.create("tally", ["me", "me"], options={"moves": 1}), [ana])
    turn, challenge = ana.create("tally", ["me", "bot:random"]), ben.create("tally", ["me", "player:Ana"])
    ben.create("tally", ["me", "bot:random"])
    assert kinds(listen(ana)()) == [("turn", turn["id"]), ("challenge", challenge["id"])] != [("result", over["id"])]


@pytest.mark.parametrize("loss", ["none", "list", "trimmed"])
def test_it_resumes_with_what_was_missed(loss, ana, ben, service, listen, monkeypatch):
    ending = ana.create("tally", ["me", "me"], options={"moves": 1})
    news = listen(ana)
    assert kinds(news()) == [("turn", ending["id"])]
    if loss == "trimmed":
        monkeypatch.setattr(activity, "KEPT", 1)
    ana.move(ending).ok()
    service.projector.project_changes()
    withdrawn, later = (ben.create("tally", ["me", "player:Ana"]) for _ in range(2))
    ana.at_table(withdrawn, "leave").ok()
    service.projector.project_changes()
    monkeypatch.undo()
    monkeypatch.setattr(streams, "HEARTBEAT_SECONDS", 0.01)
    if loss == "list":
        service.store.delete(keys.ACTIVITY(ana.id))
    again = listen(ana, news.last_id)
    assert kinds(again()) == [("result", ending["id"]), ("challenge", later["id"])]
    assert listen(ana, again.last_id)() == []


def test_a_client_that_is_cut_off_before_any_message_misses_nothing(ana, listen):
    news = listen(ana)
    assert news() == []
    match = finish(ana.create("tally", ["me", "me"], options={"moves": 1}), [ana])
    assert kinds(listen(ana, news.last_id)()) == [("result", match["id"])]


def test_each_seat_of_one_player_gets_its_own_view(ana, listen):
    ana.create("assay", ["me", "me"])
    assert [[None in hand for hand in each["view"]["hands"]] for each in listen(ana)()] == [
        [False, True],
        [True, False],
    ]


def test_an_undo_asks_for_consent_and_then_brings_the_turn_again(ana, ben, listen):
    match = ben.join(ana.create("tally", ["me", "open"]))
    ana.move(match).ok()
    ben.move(match).ok()
    news = listen(ben)
    ana.undo(match, match["seq"] + 1).ok()
    (consent,) = news()
    ben.at_table(match, f"proposals/{consent['proposal']}/answers", agree=True).ok()
    assert (consent["motion"], kinds(news())) == ("undo", [("turn", match["id"])])


def test_a_check_in_is_asked_for(ana, ben, work, listen):
    starts = (now() + timedelta(minutes=20)).isoformat()
    event, news = Hosted(ana, [ben], start=False, starts_at=starts, check_in_minutes=30), listen(ben)
    work()
    assert [(each["type"], each["entrant"]) for each in news() + listen(ben)()] == [("check_in", 1)] * 2
    event.post("entrants/1/check-in", ben).ok()
    assert listen(ben)() == []


def test_only_those_who_follow_have_a_list_and_a_bad_id_is_refused(ana, service):
    ana.create()
    service.projector.project_changes()
    assert not service.store.exists(keys.ACTIVITY(ana.id))
    assert "Last-Event-ID" in ana.send("GET", "/me/stream", headers={"Last-Event-ID": "x"}).refused(422)
