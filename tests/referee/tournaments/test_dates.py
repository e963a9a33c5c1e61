"""A start at a set time, the check-in, and rounds with dates. The clock starts at noon on 28 March 2031."""

import pytest

from tests.support.api import Caller
from tests.support.people import Browser, send, told
from tests.support.tournaments import CLOCK, HOUR

pytestmark = pytest.mark.usefixtures("later")


def at(day, hour=12):
    return f"2031-{'03' if day >= 28 else '04'}-{day:02}T{hour:02}:00:00Z"


def duties(caller):
    return [each["kind"] for each in caller.get("/me/turns").ok().get("duties", [])]


@pytest.fixture
def wait(later):
    """Moves time on, and lets the runner and the matches that it opens catch up."""

    def wait(**span):
        later(**span)
        later(seconds=3)
        later(seconds=3)

    return wait


def test_entry_closes_and_it_starts_by_itself(client, host, ana, ben, cy, wait, verify):
    event = host([ana, ben], start=False, rounds=1, starts_at="2031-03-29T21:00:00+09:00", entry_closes_at=at(29, 10))
    wait(hours=22)
    assert ("Entry has closed" in event.post("entrants", cy).refused(409), event.see()["status"]) == (True, "open")
    wait(hours=2)
    assert (event.see()["status"], ana.see(event.match())["status"]) == ("running", "playing")
    assert "at its set time" in next(each["text"] for each in event.log() if each["type"] == "started")
    event.concede()
    assert verify(event.archive())[0] == 0


def test_whoever_misses_the_check_in_is_left_out_and_can_come_back(client, host, ana, ben, cy, wait):
    event = host([ana, ben, cy], start=False, starts_at=at(29), check_in_minutes=60)
    assert "not open" in event.post("entrants/1/check-in", ana).refused(409)
    wait(hours=23)
    assert (duties(ana), len(told(cy, "check_in"))) == (["check_in"], 1)
    event.do("entrants/1/check-in", ana)
    event.do("entrants/2/check-in")
    event.do("entrants", Caller(client).register())
    assert (duties(ana), [each["checked_in"] for each in event.see()["entrants"]]) == ([], [True, True, False, True])
    wait(hours=1)
    assert [each["left_out"] for each in event.see()["entrants"]] == [False, False, True, False]
    assert told(cy, "left_out") == ["Open: You did not check in, and are left out until you come back."]
    assert event.do("entrants/3/return", cy)["entrants"][2]["status"] == "active"


def test_with_too_few_it_waits_for_the_organiser_who_sets_a_new_time(host, olga, ana, ben, wait):
    event = host([ana], start=False, starts_at=at(29))
    wait(days=1)
    assert (event.see()["status"], duties(olga), len(told(olga, "start_missed"))) == ("open", ["start"], 1)
    event.do("entrants", ben)
    wait(hours=1)
    assert event.see()["status"] == "open"
    send(
        olga, "PUT", f"{event.path}/terms", {"name": "Open", "game": "tally", "format": "swiss", "starts_at": at(30)}
    ).ok()
    wait(days=1)
    assert (event.see()["status"], duties(olga)) == ("running", [])


def test_a_check_in_that_never_opened_leaves_nobody_out(host, ana, ben, wait):
    event = host([ana, ben], start=False, starts_at=at(29), check_in_minutes=15)
    wait(days=2)
    assert [each["status"] for each in event.see()["entrants"]] == ["active", "active"]


@pytest.mark.parametrize(
    ("terms", "cause"),
    [
        ({"starts_at": at(28, 11)}, "has passed"),
        ({"starts_at": "2031-03-29T12:00"}, "Not a valid aware"),
        ({"starts_at": "9999-12-31T23:00:00-10:00"}, "year must be"),
        ({"check_in_minutes": 5}, "needs a time"),
        ({"starts_at": at(30), "round_dates": [at(29)]}, "after the start"),
        ({"round_dates": [at(30), at(29)]}, "after round 1's"),
        ({"round_dates": [at(29), at(30)], "rounds": 1}, "at most 1"),
        ({"overdue": "slowest_loses"}, "only if the rounds have dates"),
        ({"rounds_start": "on_date"}, "only if they have dates"),
    ],
)
def test_dates_that_make_no_sense_are_refused(olga, terms, cause):
    assert cause in olga.post("/tournaments", {"name": "Open", "game": "tally", "format": "swiss"} | terms).refused(422)


def test_the_dashboard_says_which_tables_will_miss_the_date(client, host, wait):
    players = [Caller(client).register() for _ in range(4)]
    event = host(players, round_dates=[at(4)], options={"moves": 60})
    wait(days=1)
    event.play("1.1", moves=20)
    event.play("1.2", moves=2)
    event.work()
    board = event.get("dashboard").ok()["items"]
    assert [(each["table"], each["will_miss_date"], each["date"]) for each in board] == [
        ("1.2", True, at(4)),
        ("1.1", False, at(4)),
    ]
    assert "1 table will miss the date" in Browser(client).sign_in("Olga").get(f"{event.path}/manage").text
    wait(days=8)
    assert event.table("1.2")["status"] == "playing"


def test_at_its_date_the_slowest_loses_and_not_whoever_is_to_move(host, ana, ben, wait, verify):
    event = host([ana, ben], rounds=1, round_dates=[at(30)], overdue="slowest_loses", options={"moves": 60})
    event.play(moves=2)
    wait(hours=47)
    event.play()
    wait(minutes=59)
    assert event.table()["status"] == "playing"
    wait(minutes=1)
    assert (event.table()["outcome"], event.points()) == ("lost_on_time", [0, 1])
    assert "had taken the most time" in ana.see(event.match())["result"]["reason"]
    assert verify(event.archive())[0] == 0


def test_two_who_never_came_both_forfeit_at_the_date(host, ana, ben, wait, verify):
    event = host([ana, ben], game="space-mines", rounds=1, round_dates=[at(30)], overdue="slowest_loses")
    wait(days=2)
    assert (event.table()["outcome"], event.points(), verify(event.archive())[0]) == ("double_forfeit", [0, 0], 0)


def test_a_dispute_that_stops_the_clocks_spares_a_table_until_a_day_after_it_is_settled(host, ana, ben, wait):
    clock = CLOCK | {"bank": 200 * HOUR, "cap": 200 * HOUR}
    event = host([ana, ben], rounds=1, round_dates=[at(30)], overdue="slowest_loses", clock=clock)
    case = event.do("cases", ana, tables=["1.1"], text="Hm.", stops_clocks=True)["id"]
    wait(days=3)
    event.rule("dismiss", case=case)
    wait(hours=23)
    assert event.table()["status"] == "playing"
    wait(hours=1)
    assert event.table()["outcome"] == "forfeited"


def test_a_larger_table_loses_its_slowest_each_day_until_it_ends(host, ana, ben, cy, wait, verify):
    terms = {"game": "tf22-mine", "format": "tables", "table_size": 3, "rounds": 1}
    event = host([ana, ben, cy], round_dates=[at(30)], overdue="slowest_loses", **terms)
    wait(days=2)
    assert event.table()["status"] == "playing"
    wait(days=1)
    assert (event.see()["status"], verify(event.archive())[0]) == ("finished", 0)


def test_an_outage_puts_the_date_off_by_as_long(service, host, ana, ben, later, wait, monkeypatch):
    event = host([ana, ben], rounds=1, round_dates=[at(29)], overdue="slowest_loses")
    began = service.tournaments.latest(event.id).time
    service.uptime._record(began.replace(hour=13), began.replace(hour=18))
    wait(hours=28)
    assert event.table()["status"] == "playing"
    wait(hours=1)
    assert event.table()["outcome"] == "forfeited"


def test_the_next_round_waits_for_the_date_and_a_date_can_be_moved(host, olga, ana, ben, wait):
    event = host([ana, ben], rounds=2, round_dates=[at(30), at(6)], rounds_start="on_date")
    refusals = {at(28, 13): "a day away", at(28, 11): "has passed", at(7): "before round 2's"}
    assert all(cause in event.post("dates", round=1, date=date).refused(422) for date, cause in refusals.items())
    assert event.do("dates", round=1, date=at(31))["round_dates"][0] == {"round": 1, "date": at(31)}
    assert told(ana, "rescheduled") == ["Open: Round 1 should now be over by Mon 31 Mar, 12:00 UTC."]
    event.concede()
    wait(days=2, hours=23)
    assert (len(event.see()["rounds"]), duties(olga)) == (1, [])
    wait(hours=1)
    assert len(event.see()["rounds"]) == 2


def test_a_round_that_is_paired_late_keeps_half_its_time(host, ana, ben, later):
    event = host([ana, ben], rounds=2, round_dates=[at(29), at(31)])
    later(days=5)
    event.concede()
    assert event.see()["round_dates"][1]["date"] == at(3)
    assert event.do("dates", round=2, date=at(4))["round_dates"][1]["date"] == at(4)


def test_so_does_one_whose_round_before_had_no_date(host, ana, ben, later):
    event = host([ana, ben], rounds=3, round_dates=[at(29)], overdue="slowest_loses")
    event.do("dates", round=3, date=at(2))
    event.concede()
    later(days=10)
    event.concede("2.1")
    assert (event.table("3.1")["status"], event.see()["round_dates"][1]["date"]) == ("playing", at(8))


def test_the_form_takes_dates_in_the_organisers_zone_and_each_reader_sees_their_own(client, olga, ana):
    send(olga, "PATCH", "/me", {"time_zone": "Europe/Berlin"}).ok()
    send(ana, "PATCH", "/me", {"time_zone": "America/New_York"}).ok()
    organiser = Browser(client).sign_in("Olga")
    form = {
        "title": "Open",
        "format": "swiss",
        "starts_at": "2031-03-29T19:00",
        "round_dates": ["2031-04-05T19:00", ""],
    }
    path = organiser.submit("/games/tally/tournaments/new", **form).location.removesuffix("/manage")
    terms = olga.get(path).ok()["terms"]
    assert (terms["starts_at"], terms["round_dates"]) == (at(29, 18), [at(5, 17)])  # the clocks change between them
    assert 'value="2031-04-05T19:00"' in organiser.get(f"{path}/terms").text
    assert "Sat 5 Apr, 13:00 EDT" in Browser(client).sign_in("Ana").get(path).text
    refused = organiser.submit("/games/tally/tournaments/new", **form | {"starts_at": "next week"})
    assert (refused.status_code, "is no date and time" in refused.text) == (422, True)
