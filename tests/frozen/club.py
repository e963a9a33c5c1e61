"""Fills the store that is to be frozen with a club's life: dates, seasons, studies, moderation and learning."""

from datetime import timedelta
from urllib.parse import urlsplit

from freezegun import freeze_time

from events import keys
from referee.learning.retries import Retry
from referee.support.wall_clock import now
from tests.support.api import Caller, finish
from tests.support.people import PASSWORD, Browser, send
from tests.support.tournaments import CLOCK, Hosted

ONE_SHIP = {"fleet": [0, 1, 0], "first": 1}
"""With the seed "idle", the default move points the ship off the field, and the coach objects."""


def dated_event(freezer):
    """An event that misses its start, checks in, has a late round and a lapsed case, and closes. It began long ago."""
    ana, ben, cy, work = freezer.ana, freezer.ben, freezer.cy, freezer.work
    began = now() - timedelta(days=60)

    def at(**later):
        return (began + timedelta(**later)).isoformat()

    with freeze_time(began, tick=True) as clock:

        def wait(**span):
            clock.tick(timedelta(**span))
            freezer.service.runner.advance(event.id)
            work()

        dates = {"starts_at": at(hours=2), "check_in_minutes": 30, "round_dates": [at(days=2)]}
        event = Hosted(
            cy, [ana, ben], work=work, start=False, rounds=1, overdue="slowest_loses", description="Be kind.", **dates
        )
        arbiter = Caller(freezer.client).register("Arbiter")
        event.do("arbiters", name="Arbiter")
        send(arbiter, "DELETE", "/me", {"password": PASSWORD}).ok()
        event.do("entrants", name="Jo Berg", email="jo@example.org")
        link = urlsplit(event.do("entrants/3/invitation")["link"]).path
        Browser(freezer.client).submit(link, name="Jo")
        Browser(freezer.client).submit(link, **{"continue": ""})
        event.do("entrants/3/withdrawal")
        wait(minutes=100)
        event.do("entrants/1/check-in", ana)
        wait(minutes=30)
        event.do("entrants/2/check-in", ben)
        event.do("start")
        event.do("dates", round=1, date=at(days=3))
        event.do("announcements", text="The round ends a day later.")
        event.do("messages", ana, text="@Ben good luck")
        event.do(f"rulings/{event.rule('warn', entrant=2)}/withdrawal", reason="It was somebody else.")
        event.do("cases", ben, tables=["1.1"], text="Nobody will read this.")
        for _ in range(4):
            wait(days=10)
    work()
    return event


def freeze_club(freezer, event):
    """Returns who should be asked for which paths, so that the answers can be frozen."""
    service, ana, ben, cy = freezer.service, freezer.ana, freezer.ben, freezer.cy
    season = "/seasons/" + cy.post("/seasons", {"name": "Autumn", "points": [5, 2]}).ok()["id"]
    cy.post(f"{season}/events", {"tournament": event.id}).ok()

    played = finish(ben.join(ana.create("tally", ["me", "open"], options={"moves": 8})), [ana, ben])
    study = f"studies/{ana.at_table(played, 'studies').ok()['id']}"
    line = ana.at_table(played, f"{study}/lines", name="Slower", line={"at": 4}).ok()["made"]
    ana.at_table(played, f"{study}/comments", line=line, ply=0, text="Worth a try.").ok()
    ana.post("/games/tally/chapters/marking/steps/2", {}).ok()
    service.retries.save(ana.id, Retry(played["id"], 4, "tally", 0, [], {}, 0.1, now()))
    service.store.hset(keys.ACCURACIES(ana.id), played["id"], "50")

    coached = ana.at_table(ana.create(seats=["me", "open"], options=ONE_SHIP, seed="idle"), "fill", bot="normal").ok()
    freezer.play(coached, lambda match: type(match.position.ask).__name__ == "Deploy")
    prompt = ana.prompt(coached)
    assert ana.at_table(coached, "warnings", prompt=prompt["id"], action=prompt["default"]).ok()["warning"]
    freezer.play(coached)
    freezer.keep("space-mines-coached", coached)

    resting = Caller(freezer.client).register("Resting")
    table = ana.create("tally", ["me", "open"], clock=CLOCK)
    resting.at_table(resting.join(table), "proposals", motion="pause").ok()
    ana.answer(table).ok()
    ana.at_table(table, "unpause").ok()
    service.projector.project_changes()
    resting.post("/me/vacation", {"days": 2}).ok()
    resting.resign_all(table)
    freezer.keep("tally-paused", table)
    resting.at_table(resting.join(ana.create(seats=["me", "open", "open"])), "leave").ok()

    called_off = Hosted(cy, [ana, ben, resting], start=False, rounds=3)
    called_off.do("entrants/1/byes", ana, round=2, wanted=True)
    called_off.do("separations", entrants=[1, 2], wanted=True)
    send(cy, "PUT", f"{called_off.path}/terms", called_off.see()["terms"] | {"name": "Called off"}).ok()
    called_off.do("cancel")

    rude = Caller(freezer.client).register("Rude")
    ben.post("/me/blocks", {"player": rude.id}).ok()
    send(ben, "PATCH", "/me/notifications", {"kinds": ["ruling", "announcement"]}).ok()
    service.moderation.appoint(None, cy.id)
    handled, _ = (ben.post("/reports", {"kind": "name", "place": each.id}).ok()["id"] for each in (rude, ana))
    cy.post("/moderation/actions", {"kind": "rename", "report": handled, "name": "Polite", "reason": "Rude."}).ok()

    asked = [(ana, path) for path in (season, f"/matches/{played['id']}/{study}", "/games/tally/chapters")]
    asked += [(ana, f"{event.path}/{each}") for each in ("announcements", "messages", "standings", "events?limit=200")]
    return [
        *asked,
        (cy, f"{called_off.path}/events"),
        (ben, "/me/blocks"),
        (cy, "/moderation/reports"),
        (cy, "/moderation/actions"),
    ]
