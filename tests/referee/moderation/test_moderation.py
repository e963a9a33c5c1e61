"""Reports, and what moderators do about them."""

import re
from dataclasses import replace

import pytest
from limits import parse

from referee.support import limits
from tests.support.api import Caller, finish
from tests.support.people import Browser, guest, send, sign_in, told

RUDE = "Rude <i>words</i>"


@pytest.fixture
def mo(service, client):
    moderator = Caller(client).register("Mo")
    service.moderation.appoint(None, "Mo")
    return moderator


@pytest.fixture
def match(ana, ben):
    return ben.join(ana.create("tally", ["me", "open"], options={"moves": 2}, visibility="private"))


def act(moderator, kind, **body):
    return moderator.post("/moderation/actions", {"kind": kind, "reason": "Be civil."} | body)


def queue(moderator):
    return moderator.get("/moderation/reports").ok()["items"]


def record(moderator):
    return [
        (each["moderator_name"], each["kind"], each["name"])
        for each in moderator.get("/moderation/actions").ok()["items"]
    ]


def test_a_moderator_sees_a_reported_message_but_not_its_match_and_removes_it(client, mo, ana, ben, cy, match):
    ben.at_table(match, "messages", text="My secret plan").ok()
    subject = {
        "kind": "message",
        "place": match["id"],
        "item": str(ben.at_table(match, "messages", text=RUDE).ok()["id"]),
    }
    assert [each.post("/reports", subject).status for each in (cy, mo, ben)] == [404, 404, 422]
    assert len({ana.post("/reports", subject | {"reason": "Rude."}).ok()["id"] for _ in range(2)}) == 1
    ((report,), page) = queue(mo), Browser(client).sign_in("Mo").get("/moderation").text
    assert (report["text"], report["name"], report["reporter_name"], len(told(mo, "report"))) == (RUDE, "Ben", "Ana", 1)
    assert "&lt;i&gt;words" in page and not any(each in f"{report} {page}" for each in (match["id"], "secret plan"))
    assert mo.get(f"/matches/{match['id']}").status == 404

    assert "needs a reason" in act(mo, "remove", report=report["id"], reason=" ").refused(422)
    assert act(mo, "remove", report=report["id"]).ok()["text"] == RUDE
    assert [each["text"] for each in ana.get(f"/matches/{match['id']}/messages").ok()["items"]] == ["My secret plan"]
    assert told(ben, "removed") == ["A moderator has removed something that you wrote. The reason: Be civil."]
    assert told(ana, "reviewed") == ["A moderator has dealt with your report."]
    assert (queue(mo), record(mo)[0]) == ([], ("Mo", "remove", "Ben"))
    assert "dealt with" in act(mo, "dismiss", report=report["id"]).refused(404)


def test_every_kind_of_text_can_be_reported_and_removed(mo, ana, ben, match):
    finish(match, [ana, ben])
    event = (
        "/tournaments/"
        + ben.post("/tournaments", {"name": "Cup", "game": "tally", "format": "swiss", "description": RUDE}).ok()["id"]
    )
    ana.post(f"{event}/entrants", {}).ok()
    study, here = ben.at_table(match, "studies").ok()["id"], f"/matches/{match['id']}"
    line = ben.post(f"{here}/studies/{study}/lines", {"name": RUDE, "line": {"at": 3}}).ok()["made"]
    remark = ben.post(f"{here}/studies/{study}/comments", {"line": line, "ply": 0, "text": RUDE}).ok()["made"]
    subjects = [
        ("comment", f"{here}/comments", ben.at_table(match, "comments", seq=1, text=RUDE).ok()["id"]),
        ("study", f"{here}/studies/{study}", f"{study}/{remark}"),
        ("study", f"{here}/studies/{study}", f"{study}/{line}"),
        ("message", f"{event}/messages", str(ben.post(f"{event}/messages", {"text": RUDE}).ok()["id"])),
        ("announcement", f"{event}/announcements", str(ben.post(f"{event}/announcements", {"text": RUDE}).ok()["id"])),
        ("description", event, ""),
        ("season", "/seasons/" + ben.post("/seasons", {"name": RUDE}).ok()["id"], ""),
    ]
    for kind, path, item in subjects:
        before = str(ana.get(path).ok()).count(RUDE)
        report = ana.post("/reports", {"kind": kind, "place": path.split("/")[2], "item": item}).ok()["id"]
        act(mo, "remove", report=report).ok()
        assert str(ana.get(path).ok()).count(RUDE) == before - 1, kind


def test_deleting_a_reported_comment_does_not_hide_it(mo, ana, ben, match):
    finish(match, [ana, ben])
    comment = ben.at_table(match, "comments", seq=1, text=RUDE).ok()["id"]
    report = ana.post("/reports", {"kind": "comment", "place": match["id"], "item": comment}).ok()["id"]
    ben.send("DELETE", f"/matches/{match['id']}/comments/{comment}").ok()
    assert act(mo, "suspend", report=report).ok()["text"] == RUDE
    assert ben.get("/me").refused(403) == "A moderator has suspended this account. Be civil."
    act(mo, "reinstate", player="Ben").ok()
    assert told(ben, "reinstated") == ["Your suspension has been lifted."]


def test_suspending_over_a_message_clears_that_chat_of_them_and_leaves_them_a_way_out(client, mo, ana, ben, match):
    page = Browser(client).sign_in("Ben")
    for each in (ben, ana, ben):
        last = each.at_table(match, "messages", text="Hm").ok()
    report = ana.post("/reports", {"kind": "message", "place": match["id"], "item": str(last["id"])}).ok()["id"]
    act(mo, "suspend", report=report).ok()
    assert [each["name"] for each in ana.get(f"/matches/{match['id']}/messages").ok()["items"]] == ["Ana"]
    locked = page.get("/")
    token = re.search(r'name="csrf_token" value="(.*?)"', locked.text)[1]
    assert (locked.status_code, page.client.post("/sign-out", data={"csrf_token": token}).status_code) == (403, 303)
    assert page.get("/").status_code == 200


def test_a_renamed_account_still_signs_in_and_nobody_gets_its_old_name(client, mo, ana, ben):
    report = ana.post("/reports", {"kind": "name", "place": ben.id}).ok()["id"]
    assert "Rename them" in act(mo, "remove", report=report).refused(422)
    assert "is taken" in act(mo, "rename", report=report, name="ANA").refused(409)
    assert act(mo, "rename", report=report, name="Miner Nine").ok()["text"] == "Ben"
    assert told(ben, "renamed") == ["A moderator has changed your name to Miner Nine. The reason: Be civil."]
    assert [sign_in(client, each).status for each in ("Ben", "Miner Nine")] == [201, 201]
    assert Caller(client).post("/players", {"name": "Ben", "password": "long enough"}).status == 409
    gus = guest(client, name="Rude")
    act(mo, "rename", player=gus.id, name="Gus").ok()
    assert (send(gus, "PATCH", "/me", {"name": "Rude"}).status, gus.get("/me").ok()["name"]) == (409, "Gus")


def test_only_an_operator_decides_about_a_moderator_or_undoes_an_operators_suspension(service, mo, olga, ana, ben):
    service.operators.appoint(olga.id)
    report = ana.post("/reports", {"kind": "name", "place": mo.id}).ok()["id"]
    assert (queue(mo), len(queue(olga)), told(mo, "report")) == ([], 1, [])
    assert [act(mo, "dismiss", report=report).status, act(mo, "suspend", player="Olga").status] == [403, 403]
    olga.post("/operator/suspensions", {"player": "Ben", "reason": "Spam."}).ok()
    assert [act(mo, kind, player="Ben").status for kind in ("reinstate", "suspend")] == [403, 409]
    olga.send("DELETE", f"/operator/moderators/{mo.id}").ok()
    assert mo.get("/moderation/reports").status == 403
    assert record(olga) == [("Olga", "stand_down", "Mo"), ("Olga", "suspend", "Ben"), ("The operator", "appoint", "Mo")]


def test_reports_are_limited_in_size_and_rate(client, ana, ben, cy, monkeypatch):
    monkeypatch.setattr(limits, "REPORTS", replace(limits.REPORTS, rate=parse("1/day")))
    assert ana.post("/reports", {"kind": "name", "place": ben.id, "reason": "x" * 301}).status == 422
    assert [ana.post("/reports", {"kind": "name", "place": each.id}).status for each in (ben, cy)] == [201, 429]
