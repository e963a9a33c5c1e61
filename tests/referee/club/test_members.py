"""The list of members, and a profile's record."""

from tests.support.api import finish
from tests.support.people import Browser, guest


def test_members_are_accounts_and_entrants_with_when_each_was_last_active(client, later, host, ana, ben):
    guest(client, name="Passer-by").get("/me").ok()
    host([guest(client, name="Zoë")], start=False)
    later(days=2, minutes=30)
    ben.get("/me").ok()
    ana.send("GET", "/me", headers={"Orelog-Background": "1"}).ok()
    found = [(each["name"], each["last_active"]) for each in ben.get("/members").ok()["items"]]
    assert found == [
        ("Ben", "2031-03-30T12:00:00Z"),
        ("Olga", "2031-03-28T12:00:00Z"),
        ("Zoë", "2031-03-28T12:00:00Z"),
        ("Ana", None),
    ]
    assert [each["name"] for each in ben.get("/members?q=ZOE").ok()["items"]] == ["Zoë"]
    assert "Active 2 days ago" in Browser(client).sign_in("Ben").get("/members").text


def test_a_profile_has_results_a_rating_history_and_the_viewers_record(service, client, ana, ben, cy, stranger, later):
    for loser, visibility in [(ben, "public"), (ben, "private"), (ana, "public")]:
        match = ben.join(ana.create("tally", ["me", "open"], rated=True, visibility=visibility))
        for mover in [ana, ben] * 3:
            mover.move(match).ok()
        loser.at_table(match, "resign").ok()
        later(minutes=1)
    ana.at_table(ana.create("tally", ["me", "open"]), "cancel").ok()
    later(minutes=1)
    seen = ben.get(f"/players/{ana.id}").ok()
    (tally,) = seen["games"]
    assert (tally["results"], seen["your_record"]) == (
        {"won": 2, "drawn": 0, "lost": 1},
        {"won": 1, "drawn": 0, "lost": 2},
    )
    first, second, third = (each["rating"] for each in tally["history"])
    assert 1000 < first < second > third == tally["rating"]
    outside = stranger.get(f"/players/{ana.id}").ok()
    assert (outside["games"][0]["results"]["won"], outside["your_record"]) == (1, None)
    list(service.rebuilder.run())
    assert ben.get(f"/players/{ana.id}").ok() == seen
    page = Browser(client).sign_in("Ben").get(f"/players/{ana.id}").text
    assert "1 won, 2 lost" in page and page.partition("<polyline")[2].partition("/>")[0].count(",") == 4


def test_a_record_follows_a_ruling(host, ana, ben):
    event = host([ana, ben], rounds=1)
    winner, _ = event.seated()
    event.concede()
    event.rule("set_result", table="1.1", ranks=[1, 1])
    assert ana.get(f"/players/{winner.id}").ok()["games"][0]["results"] == {"won": 0, "drawn": 1, "lost": 0}


def test_accuracy_outlasts_its_analysis(service, ana, work, quick_search):
    match = finish(ana.create(seats=["me", "bot:random"], options={"fleet": [1, 1, 0]}, seed="a"), [ana], work)
    accuracy = ana.analysis(match, work)["seats"][0]["accuracy"]
    list(service.rebuilder.run())
    (record,) = ana.get(f"/players/{ana.id}").ok()["games"]
    assert (record["analysed"], round(record["accuracy"])) == (1, round(accuracy))
