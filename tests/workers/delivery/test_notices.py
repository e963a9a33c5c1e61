"""Who is told what, and when."""

import re

from events.cold.errors import ColdAway
from tests.support.api import Caller, finish
from tests.support.cold import is_cold, move_all
from tests.support.people import PASSWORD, all_stored, send
from tests.support.tournaments import Hosted
from workers.delivery import sender

HOUR = 3600
CLOCK = {"bank": 5 * HOUR, "increment": 0, "cap": 5 * HOUR}


def heard(receiver, field="text"):
    return [[each[field] for each in request.json["data"]["notices"]] for request in receiver.take()]


def test_notices_are_delayed_and_merged_never_dropped_and_none_is_for_a_finished_turn(
    ana, by_mail, mailbox, turn, later
):
    def matches_in(content):
        return re.findall(r"/matches/(\w+)", content)

    first = turn()
    later(5)
    second, third = turn(), turn()
    later(50)
    assert mailbox.take() == []
    mailbox.answers.append("451 Not now")
    later(6)
    assert (mailbox.take(), mailbox.answers) == ([], [])
    assert "did not take" in ana.get("/me/channels").ok()["items"][0]["trouble"]

    ana.move(first).ok()
    later(31)
    (mail,) = mailbox.take()
    assert sorted(matches_in(mail.get_content())) == sorted([second["id"], third["id"]])
    assert mail["Subject"] == "Your turn in Tally, and 1 more"
    assert ana.get("/me/channels").ok()["items"][0]["trouble"] is None
    later(3600)
    assert mailbox.take() == []


def test_quick_play_sends_nothing(ana, ben, by_hook, receiver, turn, later):
    match = turn()
    later(40)
    ana.move(match).ok()
    ben.move(match).ok()
    later(40)
    assert heard(receiver) == []
    later(21)
    assert heard(receiver) == [["Your turn in Tally, with Ben."]]


def test_a_turn_is_told_once_whatever_others_do_and_through_a_rebuild(service, ana, ben, by_hook, receiver, later):
    match = ben.join(ana.create(seats=["me", "open"]))
    later(61)
    ben.move(match).ok()
    later(61)
    list(service.rebuilder.run())
    later(61)
    assert heard(receiver, "kind") == [["turn"]]


def test_a_result_is_told_once_and_only_to_channels_that_were_there(service, ana, ben, receiver, turn, later):
    finish(turn(), [ana, ben])
    later(1)
    for each in (ana, ben):
        each.post("/me/channels", {"kind": "webhook", "address": receiver.url}).ok()
    (winner,) = finish(turn(seed="results"), [ana, ben])["result"]["winners"]
    later(61)
    list(service.rebuilder.run())
    later(61)
    endings = sorted(text.split(". ")[1] for (text,) in heard(receiver))
    assert endings == [f"{['Red', 'Blue'][winner]} wins", "You win"]


def test_a_new_channel_hears_of_a_turn_that_was_waiting(ana, receiver, turn, later):
    match = turn()
    later(3600)
    ana.post("/me/channels", {"kind": "webhook", "address": receiver.url}).ok()
    later(61)
    assert heard(receiver, "url") == [[f"https://orelog.example/matches/{match['id']}"]]


def test_a_mention_is_told_without_its_words_unless_it_has_been_read(ana, ben, by_hook, receiver, turn, later):
    send(ana, "PATCH", by_hook, {"topics": ["mentions"]}).ok()
    here = f"/matches/{turn()['id']}/messages"
    for text in ("no mention", "@Ana I hold the ace", "@Ana truly"):
        ben.post(here, {"text": text}, key=text).ok()
    later(61)
    assert b" ace" not in receiver.requests[0].body
    assert heard(receiver) == [["You were mentioned in Tally, by Ben."]]
    ben.post(here, {"text": text}, key=text).ok()
    later(61)
    send(ana, "PUT", f"{here}/read", {"read": ben.post(here, {"text": "@Ana hello?"}).ok()["id"]}).ok()
    later(61)
    assert heard(receiver) == []


def test_matches_that_differ_in_a_secret_send_the_same_notices(ana, ben, by_hook, receiver, later):
    told = []
    for sizes in ([1, 1, 2, 2, 3, 3], [3, 3, 2, 2, 1, 1]):
        match = ben.join(opened := ana.create(seats=["me", "open"]))
        ben.move(match, {"type": "line_up", "sizes": sizes}).ok()
        later(61)
        (request,) = receiver.take()
        assert opened["invite"].encode() not in request.body
        told.append(re.sub(rf'{match["id"]}|"(id|timestamp)":".*?"', "", request.body.decode()))
    assert told[0] == told[1]


def test_failures_back_off_and_in_the_end_switch_the_channel_off(ana, by_hook, receiver, turn, later, monkeypatch):
    monkeypatch.setattr(sender, "MOST_FAILURES", 3)
    receiver.answers += [(500, {})] * 3
    turn()
    tries = []
    for seconds in (61, 25, 6, 50, 11, 9000):
        later(seconds)
        tries.append(len(receiver.requests))
    assert tries == [1, 1, 2, 2, 3, 3]
    assert len({request.headers["webhook-id"] for request in receiver.requests}) == 1
    (channel,) = ana.get("/me/channels").ok()["items"]
    assert (channel["topics"], channel["trouble"]) == ([], "The receiver answered 500. Its notices were switched off.")


def test_a_job_that_dies_in_the_middle_loses_nothing(service, by_hook, receiver, turn, later, monkeypatch):
    turn()
    with monkeypatch.context() as patch:
        patch.setattr(type(service.outbox), "remove", lambda _, route, notices: notices and 1 / 0)
        later(61)
    later(31)
    later(3600)
    first, second = heard(receiver, "id")
    assert first == second


def test_deleting_an_account_ends_its_notices_and_forgets_its_addresses(
    service, ana, by_mail, by_hook, mailbox, receiver, turn, later
):
    turn()
    later(1)
    send(ana, "DELETE", "/me", {"password": PASSWORD}).ok()
    later(61)
    assert (mailbox.take(), receiver.take()) == ([], [])
    assert not re.search(rb"ana@example|127\.0\.0\.1:\d+/in", all_stored(service))


def test_a_reminder_comes_once_with_the_deadline_in_the_players_own_time(ana, ben, by_hook, receiver, later):
    send(ana, "PATCH", "/me", {"time_zone": "Asia/Tokyo"}).ok()
    match = ben.join(ana.create(seats=["me", "open"], clock=CLOCK))
    later(61)
    assert heard(receiver) == [["Your turn in Space Mines, with Ben. You have until Sat 29 Mar, 02:00 JST."]]
    later(4 * HOUR - 120)
    assert heard(receiver) == []
    later(120)
    assert heard(receiver) == [["Time is running out in Space Mines, with Ben. You have until Sat 29 Mar, 02:00 JST."]]
    ben.move(match).ok()
    later(61)
    assert heard(receiver) == []


def test_a_reminder_moves_with_its_deadline_and_goes_with_its_turn(ana, ben, by_hook, receiver, turn, later):
    extended, played = turn(clock=CLOCK | {"cap": 10 * HOUR}), turn(clock=CLOCK)
    later(61)
    receiver.take()
    ben.at_table(extended, "time", seat=0, seconds=5 * HOUR).ok()
    ana.move(played).ok()
    later(4 * HOUR)
    assert heard(receiver) == []
    later(5 * HOUR)
    assert heard(receiver, "match") == [[extended["id"]]]


def test_a_challenge_and_a_request_for_consent_are_told(ana, ben, by_hook, receiver, turn, later):
    match = turn()
    ana.move(match).ok()
    ben.create("tally", ["me", "player:Ana"])
    assert ben.at_table(match, "proposals", motion="abandon").status == 202
    later(61)
    (told,) = heard(receiver)
    assert sorted(told) == ["A challenge to Tally, from Ben.", "Your consent is wanted in Tally, with Ben."]


def test_a_confidential_case_its_ruling_and_its_appeal_reach_only_those_whom_they_concern(
    client, ana, ben, receiver, later, work
):
    olga = Caller(client).register("Olga")
    people = {"olga": olga, "ana": ana, "ben": ben}
    for name, each in people.items():
        channel = each.post("/me/channels", {"kind": "webhook", "address": f"{receiver.url}/{name}"}).ok()
        send(each, "PATCH", f"/me/channels/{channel['id']}", {"topics": ["results"]}).ok()
    event = Hosted(olga, [ana, ben], work=lambda: work(["tournaments"]))

    def told():
        later(61)
        return sorted(
            (call.path[1:], line["kind"]) for call in receiver.take() for line in call.json["data"]["notices"]
        )

    case = event.do("cases", ana, tables=["1.1"], accused=[2], confidential=True, text="Hm.")["id"]
    assert told() == [("olga", "case")]
    event.do(f"cases/{case}/statements", text="Explain.", summons=True)
    assert told() == [("ben", "case")]
    ruling = event.rule("warn", entrant=2, case=case)
    assert told() == [("ana", "ruling"), ("ben", "ruling")]
    event.do(f"rulings/{ruling}/appeal", ben, reason="Unfair.")
    assert told() == [("olga", "appeal")]
    event.do(f"rulings/{ruling}/decision", overturned=False, reason="Fair.")
    assert told() == [("ana", "decision"), ("ben", "decision")]
    assert told() == []


def test_a_restore_is_told_once_to_those_who_play(service, other_process, ana, ben, mailbox, by_mail, later, tmp_path):
    ana.join(ben.create("tally", ["me", "open"]))
    service.backups.take(tmp_path / "backup")
    later(3600)
    service.store.flushall()
    other_process.restorer.restore(tmp_path / "backup")
    later(61)
    (mail,) = mailbox.take()
    assert mail["Subject"] == "Tally was restored from a backup"
    assert "28 Mar, 12:00 UTC. Later moves were lost" in mail.get_body(["plain"]).get_content()
    list(service.rebuilder.run())
    later(3600)
    assert mailbox.take() == []


def test_a_turn_is_not_told_again_when_its_match_comes_back_from_cold_storage(
    service, ana, ben, by_hook, receiver, later
):
    match = ben.join(ana.create(seats=["me", "open"]))
    later(61)
    later(31 * 86_400)
    move_all(service)
    assert is_cold(service, match)
    ben.move(match).ok()
    later(61)
    assert heard(receiver, "kind") == [["turn"]]


def test_a_result_that_waits_for_the_cold_store_holds_up_no_turn(
    service, other_process, ana, ben, by_hook, receiver, turn, later, monkeypatch
):
    def away(*_):
        raise ColdAway("It is down.")

    finish(turn(), [ana, ben])
    move_all(service, idle=False)
    turn()
    with monkeypatch.context() as patch:
        patch.setattr(other_process.cold_store, "read_cached", away)
        later(61)
    assert heard(receiver, "kind") == [["turn"]]
    later(601)
    assert heard(receiver, "kind") == [["result"]]
