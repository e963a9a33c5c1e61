"""A crowd of readers has the work done once, and is turned away before any command is."""

import gzip
import re
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from selectolax.lexbor import LexborHTMLParser

from app.http import shedding
from app.pages import covers
from app.pages.tournaments import shared_standings
from projections.tournaments import fold
from projections.views import timeline
from referee.support import sandbox
from tally import Tally
from tests.support.people import Browser, guest, send
from tests.support.tournaments import Hosted

BACKGROUND = {"Orelog-Background": "1"}
CROWD = 12


@pytest.fixture
def calls(monkeypatch):
    """Counts the calls of a function, and lets other threads in during each."""

    def calls(owner, name):
        made, function = [], getattr(owner, name)

        def counted(*arguments, **options):
            made.append(arguments)
            time.sleep(0.01)
            return function(*arguments, **options)

        monkeypatch.setattr(owner, name, counted)
        return made

    return calls


@pytest.fixture
def allowance(application):
    allowance = application.extensions["allowance"]
    allowance.repaid_at = 0
    yield allowance
    allowance.repaid_at = 0


def all_at_once(act):
    with ThreadPoolExecutor(CROWD) as pool:
        return list(pool.map(lambda _: act(), range(CROWD)))


def test_each_event_of_a_tournament_is_folded_once(other_process, ana, ben, calls):
    event = Hosted(ana, [ana], start=False)
    folded = calls(fold, "apply")
    assert (set(all_at_once(lambda: other_process.tournaments.latest(event.id).seq)), len(folded)) == ({2}, 1)
    event.post("entrants", ben).ok()
    folded.clear()
    assert (set(all_at_once(lambda: other_process.tournaments.latest(event.id).seq)), len(folded)) == ({3}, 1)


def test_a_timeline_is_built_once_and_an_audit_is_run_once(service, ana, calls):
    match = service.matches.latest(ana.create("tally", ["me", "me"])["id"])
    folded, audits, timelines = calls(timeline, "fold"), calls(sandbox, "in_process"), timeline.Timelines(service.log)
    assert (set(all_at_once(lambda: len(timelines.of(match)))), len(folded)) == ({match.seq}, match.seq)
    assert (set(all_at_once(lambda: service.verdicts.on(match).status)), len(audits)) == ({"sound"}, 1)


def test_standings_are_rendered_once_for_each_change_and_mark_only_the_readers_row(client, ana, ben, calls, allowance):
    gus = guest(client, name="Gus")
    event, rendered = Hosted(ana, [gus, ben], rounds=1), calls(shared_standings, "template_values")

    def own_rows(page):
        return [row.css_first("bdi").text() for row in LexborHTMLParser(page.text).css("#standings tr.own")]

    assert own_rows(client.get(event.path)) == []
    assert own_rows(Browser(client).sign_in("Ben").get(event.path)) == ["Ben"]
    shared = client.get(f"{event.path}/standings", headers={"Accept-Encoding": "gzip"})
    assert (b"Ben" in gzip.decompress(shared.data), b'"own"' in gzip.decompress(shared.data)) == (True, False)
    assert "data-entrant" not in client.get(event.path, headers=BACKGROUND).text
    assert len(rendered) == 1
    send(gus, "PATCH", "/me", {"name": "Gustav"}).ok()
    assert ("Gustav" in client.get(f"{event.path}/standings").text, len(rendered)) == (True, 2)


def test_an_open_page_is_answered_304_until_the_log_moves(client, ana, ben):
    event = Hosted(ana, [ana], start=False)
    head = LexborHTMLParser(client.get(event.path).text).css_first("#event").attributes["data-head"]
    pages = [event.path, f"{event.path}/rounds"]
    assert [client.get(each, headers={"If-None-Match": f'"{head}"'}).status_code for each in pages] == [304, 304]
    event.post("entrants", ben).ok()
    assert [client.get(each, headers={"If-None-Match": f'"{head}"'}).status_code for each in pages] == [200, 200]


def test_background_requests_get_a_quarter_of_the_time_and_only_a_few_at_once():
    allowance, served = shedding.Allowance(), 0
    for tick in range(10_000):  # one every 10 ms for 100 s, each of which takes that long
        if not allowance.wait(tick / 100):
            allowance.begin(tick / 100)
            allowance.end((tick + 1) / 100)
            served += 1
    assert 2500 <= served <= 2560
    assert allowance.wait(101) == 0
    assert shedding.Allowance(running=shedding.MOST_AT_ONCE).wait(101) == 1


def test_requests_that_wait_for_the_same_work_are_charged_for_it_once():
    allowance = shedding.Allowance()
    for step, at in [(allowance.begin, 0)] * 3 + [(allowance.end, 1)] * 3:
        step(at)
    assert allowance.repaid_at == 1 / shedding.SHARE


def test_beyond_their_share_they_get_503_while_people_are_served(client, ana, allowance):
    match = ana.create("tally", ["me", "me"])
    assert (client.get("/", headers=BACKGROUND).status_code, allowance.running, allowance.repaid_at > 0) == (
        200,
        0,
        True,
    )
    allowance.repaid_at = time.monotonic() + 600
    refused = client.get("/", headers=BACKGROUND)
    assert (refused.status_code, 500 < int(refused.headers["Retry-After"]) < 600) == (503, True)
    assert (client.get("/").status_code, ana.move(match).status) == (200, 201)


def test_a_game_that_cannot_draw_its_cover_leaves_the_home_page_to_the_others(client, monkeypatch, caplog):
    covers.cover.cache_clear()
    monkeypatch.setattr(Tally, "board", lambda *_: 1 / 0)
    home = client.get("/")
    pictures = dict(re.findall(r'class="cover ([\w-]+)".*?picture">\s*(<\S{3})', home.text, re.DOTALL))
    assert (home.status_code, pictures["space-mines"], pictures["tally"]) == (200, "<svg", "</di")
    assert "The game tally cannot draw its cover." in caplog.text
