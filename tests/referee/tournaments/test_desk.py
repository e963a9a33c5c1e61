"""What arbiters can see, and what nobody can."""

from tests.support.api import Caller

CLOCK = {"bank": 36_000, "increment": 0, "cap": 36_000}


def test_only_an_unseated_arbiter_sees_secrets_and_the_look_is_logged(host, ana, ben, cy, olga, stranger):
    event = host([ana, ben, cy], game="space-mines", format="knockout")
    seated = event.seated()
    seated[1].move(event.match()).ok()
    (eliminated,) = {ana, ben, cy} - set(seated)
    event.do(f"entrants/{[ana, ben, cy].index(eliminated) + 1}/withdrawal", eliminated)
    event.do("arbiters", name=seated[0].get("/me").ok()["name"], role="chief")
    match, public = event.match(), stranger.see(event.match())["view"]
    assert seated[1].see(match)["view"] != public
    for watcher in (stranger, eliminated, olga):
        assert watcher.see(match)["view"] == public
    for watcher in (stranger, eliminated, olga, seated[0]):
        assert [
            watcher.get(f"/matches/{match['id']}{path}").status // 100 for path in ("?as=1", "?as=all", "/export")
        ] == [4] * 3
        assert event.get("tables/1.1?as=1", watcher).status in (401, 403)
    for path, body in [("tables/1.1/looks", {}), ("rulings", {"kind": "pause", "table": "1.1", "reason": "Mine."})]:
        assert "a match that they play in" in event.post(path, seated[0], **body).refused(403)
    assert event.get("tables/1.1").ok()["view"] == public

    event.do("tables/1.1/looks")
    assert event.get("tables/1.1?as=1").ok()["view"] == seated[1].see(match)["view"]
    assert [each["text"] for each in event.log() if each["type"] == "looked"] == [
        "Olga opens the secrets of table 1.1."
    ]


def test_a_tournament_match_allows_no_branch_hint_analysis_or_abandoning(host, ana, ben):
    event = host([ana, ben], game="tf22-mine", rated=False)
    match = event.match()
    player = next(each for each in (ana, ben) if each.prompt(match))
    tried = [
        player.branch(match, player.see(match)["seq"]),
        player.at_table(match, "hints", prompt=player.prompt(match)["id"]),
        player.at_table(match, "analysis"),
        player.at_table(match, "proposals", motion="abandon"),
    ]
    assert [(each.status in (403, 409), "tournament" in each.json["detail"]) for each in tried] == [(True, True)] * 4


def test_a_shared_deal_is_the_same_and_stays_hidden_until_every_table_has_ended(host, ana, ben, stranger, verify):
    event = host([ana, ben], game="asteroid-belt", format="duplicate", rounds=1)
    event.do("arbiters", name="Ben")
    tables = {event.seated(table)[0]: table for table in ("1.1", "1.2")}
    anas, bens = event.match(tables[ana]), event.match(tables[ben])
    assert ana.see(anas)["view"] == ben.see(bens)["view"]
    assert "whose deal they share" in event.post(f"tables/{tables[ana]}/looks", ben).refused(403)
    event.concede(tables[ana], 0)
    for watcher in (ben, stranger):
        paths = ("", "/events", "/audit", "/export", "/tree", "/analysis", "/comments")
        assert {watcher.get(f"/matches/{anas['id']}{path}").status for path in paths} == {404}
    assert [ana.get(f"/matches/{anas['id']}{path}").status // 100 for path in ("/export", "?as=all")] == [4, 4]
    assert ana.branch(anas, 2).status // 100 == 4
    assert (event.table(tables[ana])["result"], event.get(f"tables/{tables[ana]}").ok()["view"]) == (None, None)
    event.concede(tables[ben], 0)
    assert (stranger.export(anas) != stranger.export(bens), verify(event.archive())[0]) == (True, 0)


def test_the_desk_shows_the_verdict_the_clock_ledgers_the_chat_and_an_estimate(later, host, ana, ben, quick_search):
    event = host([ana, ben], game="space-mines", options={"fleet": [0, 2, 0], "first": 0}, clock=CLOCK)
    (first, second), match = event.seated(), event.match()
    later(hours=1)
    first.move(match).ok()
    later(seconds=1)
    first.move(match, {"type": "line_up", "sizes": [3]}, first.see(match)["prompts"][0]).refused(422)
    second.at_table(match, "messages", text="Hurry up").ok()
    assert event.get("tables/1.1").ok()["ledgers"] == []
    event.post("tables/1.1/estimates").refused(403)

    event.do("tables/1.1/looks")
    event.do("tables/1.1/estimates")
    desk = event.get("tables/1.1?at=2").ok()
    assert [(each["kind"], each["left"]) for each in desk["ledgers"][0]] == [
        ("asked", 36_000),
        ("received", 32_400),
        ("refused", None),
    ]
    assert (desk["at"], desk["verdict"][:5], [each["text"] for each in desk["chat"]]) == (2, "Sound", ["Hurry up"])
    assert round(sum(desk["estimate"]["chances"]), 6) == 1
    later(hours=1, seconds=1)
    event.get("tables/1.1?as=all").refused(403)


def test_the_dashboard_puts_disputed_tables_first_and_then_slow_ones(later, host, client):
    event = host([Caller(client).register() for _ in range(6)], clock=CLOCK)
    later(hours=6)
    for table in ("1.1", "1.3"):
        event.seated(table)[0].move(event.match(table)).ok()
    event.do("cases", event.seated("1.3")[0], tables=["1.3"], text="Hm.")
    rows = [(each["table"], each["disputed"], each["slow"]) for each in event.get("dashboard").ok()["items"]]
    assert rows == [("1.3", True, False), ("1.2", False, True), ("1.1", False, False)]
