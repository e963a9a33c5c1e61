import json

import pytest

from referee.talk import comments, messages
from tests.support.api import Caller, finish
from tests.support.people import PASSWORD, guest, send


@pytest.fixture
def match(ana, ben):
    return ben.join(ana.create("tally", ["me", "open"], options={"moves": 2}))


@pytest.fixture
def here(match):
    return f"/matches/{match['id']}"


def test_talk_never_touches_the_log_and_goes_on_after_the_end(service, ana, ben, match, here):
    said = ana.post(f"{here}/messages", {"text": " <b>good</b>\nluck "}).ok()
    send(ana, "PUT", f"{here}/notes", {"text": "a plan"}).ok()
    assert ben.see(match) == match
    assert list(service.log.streams()) == [match["id"]]
    assert (said["id"], said["name"], said["seat"], said["text"]) == (1, "Ana", 0, "<b>good</b> luck")
    finish(match, [ana, ben])
    reply = ben.post(f"{here}/messages", {"text": "well played"}).ok()
    list(service.rebuilder.run())
    assert ana.get(f"{here}/messages").ok()["items"] == [said, reply]
    assert b"luck" not in ana.export(match)


def test_notes_are_their_writers_alone(ana, ben, here):
    send(ana, "PUT", f"{here}/notes", {"text": "one\n  two"}).ok()
    assert [each.get(f"{here}/notes").ok()["text"] for each in (ana, ben)] == ["one\n  two", ""]


def test_only_those_in_a_match_hear_or_speak(client, ana, stranger, here):
    watcher, hidden = Caller(client).register(), ana.create("tally", ["me", "me"], visibility="private")
    for who, where, status in [(stranger, here, 401), (watcher, here, 403), (watcher, f"/matches/{hidden['id']}", 404)]:
        for path in ("messages", "notes", "talk"):
            who.get(f"{where}/{path}").refused(status)
        who.post(f"{where}/messages", {"text": "hello"}).refused(status)
        send(who, "PUT", f"{where}/notes", {"text": "hello"}).refused(status)
        send(who, "PUT", f"{where}/messages/read", {"read": 1}).refused(status)


def test_a_mention_names_a_player_or_a_seat(client, ana, ben):
    lee, nameless = Caller(client).register("Ana Lee"), guest(client)
    match = ben.create(seats=["me", "open", "open", "open"])
    for each in (ana, lee, nameless):
        each.join(match)
    fourth = ben.see(match)["seats"][3]["label"]
    for text, meant in [
        ("@ana, your go", [ana]),
        ("@Ana Lee!", [lee]),
        (f"@{fourth} and @Ana", [nameless, ana]),
        ("@Anastasia ben@ana.example @Guest @Ben", []),
    ]:
        said = ben.post(f"/matches/{match['id']}/messages", {"text": text}).ok()
        assert said["mentions"] == sorted(each.id for each in meant)


@pytest.mark.parametrize(("text", "cause"), [(" ", "some text"), ("x" * 501, "500"), ("\x1b[2J", "control")])
def test_a_bad_message_is_refused(ana, here, text, cause):
    assert cause in ana.post(f"{here}/messages", {"text": text}).refused(422)


def test_a_repeated_message_is_said_once_and_the_chat_pages(ana, here, monkeypatch):
    monkeypatch.setattr(messages, "KEPT_MESSAGES", 3)
    assert [ana.post(f"{here}/messages", {"text": "again"}, key).ok()["id"] for key in "aabcd"] == [1, 1, 2, 3, 4]
    first = ana.get(f"{here}/messages?limit=2").ok()
    second = ana.get(first["next"].partition("/api/v1")[2]).ok()
    assert ([each["id"] for each in first["items"] + second["items"]], second["next"]) == ([2, 3, 4], None)
    assert [send(ana, "PUT", f"{here}/messages/read", {"read": n}).ok()["read"] for n in (3, 1, 99)] == [3, 3, 4]


def test_the_stream_brings_messages_own_notes_and_erasures(client, ana, ben, here):
    def following():
        fields = dict(line.split(": ", 1) for line in next(chunks).decode().split("\n") if line)
        return fields.get("event") or fields["id"], json.loads(fields["data"]).get("text")

    for text in ("missed", "resumed"):
        ben.post(f"{here}/messages", {"text": text}).ok()
    with client.get(
        f"/api/v1{here}/talk", headers={"Authorization": f"Bearer {ana.token}", "Last-Event-ID": "1"}
    ) as live:
        chunks = live.iter_encoded()
        next(chunks)
        assert [following(), following()] == [("2", "resumed"), ("notes", "")]
        send(ben, "PUT", f"{here}/notes", {"text": "his"}).ok()
        send(ana, "PUT", f"{here}/notes", {"text": "hers"}).ok()
        assert following() == ("notes", "hers")
        ben.post(f"{here}/messages", {"text": "live"}).ok()
        assert following() == ("3", "live")
        send(ben, "DELETE", "/me", {"password": PASSWORD}).ok()
        assert following() == ("erased", None)


def test_comments_are_limited_for_each_person_and_for_visitors_together(client, ana, ben, match, here, monkeypatch):
    monkeypatch.setattr(comments, "MOST_EACH", 1)
    monkeypatch.setattr(comments, "MOST_OF_VISITORS", 1)
    finish(match, [ana, ben])
    first, second = Caller(client).register(), Caller(client).register()
    comment = {"seq": 1, "text": "A fine start."}
    first.post(f"{here}/comments", comment).ok()
    assert "did not play in it" in second.post(f"{here}/comments", comment).refused(409)
    ana.post(f"{here}/comments", comment).ok()
    assert "Delete one first" in ana.post(f"{here}/comments", comment).refused(409)
