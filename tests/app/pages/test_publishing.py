"""What other sites may frame and read, and a large event's pages."""

import re

import pytest
from selectolax.lexbor import LexborHTMLParser

from projections.tournaments.events import Entered
from tests.support.people import Browser
from tests.support.tournaments import Hosted


def may_be_framed(answer):
    return "frame-ancestors 'none'" not in answer.headers["Content-Security-Policy"]


def test_only_what_is_public_can_be_framed_and_only_as_an_embed(client, ana, ben, work):
    public, unlisted = (Hosted(ana, [ana, ben], work=work, listed=listed) for listed in (True, False))
    season = "/seasons/" + ana.post("/seasons", {"name": "Autumn"}).ok()["id"]
    private = "/matches/" + ana.create("tally", ["me", "me"], visibility="private")["id"]
    shown = [public.path, f"{public.path}/rounds", f"/matches/{public.match()['id']}", season]
    hidden = [unlisted.path, f"{unlisted.path}/rounds", f"/matches/{unlisted.match()['id']}", private]
    page = Browser(client).sign_in("Ana")
    assert [
        (each.status_code, may_be_framed(each)) for each in map(page.get, [f"/embed{path}" for path in shown + hidden])
    ] == [(200, True)] * 4 + [(404, False)] * 4
    assert not any(
        may_be_framed(page.get(each)) for each in [*shown, "/", "/settings", "/api/v1/docs", "/api/v1/games"]
    )


def test_an_embed_is_the_same_for_a_player_as_for_anybody(client, ana, ben, work):
    event = Hosted(ana, [ana, ben], work=work, game="space-mines")
    ana.move(event.match()).ok()  # a sealed order
    page = Browser(client).sign_in("Ana")
    for path in (event.path, f"{event.path}/rounds", f"/matches/{event.match()['id']}"):
        own, bearer = (
            page.get(f"/embed{path}"),
            client.get(f"/embed{path}", headers={"Authorization": f"Bearer {ana.token}"}),
        )
        assert own.text == bearer.text == client.get(f"/embed{path}").text
        assert "Set-Cookie" not in own.headers and "csrf_token" not in own.text


def test_public_gets_of_the_api_allow_other_origins_and_never_credentials(client, ana):
    event = Hosted(ana, start=False)
    headers = {"Origin": "https://club.example", "Authorization": f"Bearer {ana.token}"}
    allowed = [
        "/games",
        "/lobby",
        "/seasons",
        f"{event.path}/standings",
        f"{event.path}/standings.csv",
        "/openapi.json",
    ]
    answers = [client.get(f"/api/v1{each}", headers=headers) for each in allowed]
    assert {each.headers.get("Access-Control-Allow-Origin") for each in answers} == {"*"}
    others = [client.get(f"/api/v1{each}", headers=headers) for each in ("/me", "/me/notifications", "/members")]
    others += [
        client.get(f"/api/v1{event.path}/dashboard"),
        client.get("/"),
        client.post("/api/v1/guests"),
        client.options("/api/v1/games"),
    ]
    assert [name for each in others for name, _ in each.headers if name.startswith("Access-Control")] == []
    assert not any("Access-Control-Allow-Credentials" in each.headers for each in answers)


@pytest.mark.parametrize(("terms", "pages", "rows"), [({}, 3, 50), ({"format": "knockout"}, 4, 32)])
def test_a_large_event_is_paged_and_searchable_and_opens_at_your_own_row(service, client, ana, ben, terms, pages, rows):
    def names(path, selector):
        return [each.text() for each in LexborHTMLParser(page.get(event.path + path).text).css(f"{selector} bdi")]

    event = Hosted(ana, [ben], start=False, **terms)
    for _ in range(127):
        service.tournament_commands.act(ana.id, event.id, Entered(bot="random", rating=1500))
    page = Browser(client).sign_in("Ben")
    assert len(names("", "#standings")) == 50 and names("", ".own") == ["Ben"]
    event.do("start")
    service.runner.advance(event.id)

    assert names("", "#standings .own") == ["Ben"] and len(names("?page=1", "#standings")) == rows
    every = [name for number in range(1, pages + 1) for name in names(f"?page={number}", "#standings")]
    assert every == names("?page=all", "#standings") and len(set(every)) == 128
    assert "Random bot 128" in names("?q=BOT+128", "#standings") and len(names("?q=bot+128", "#standings")) <= 2
    assert "Nobody here is called" in page.get(f"{event.path}?q=<zed>").text
    assert "Ben" in names("/rounds", "#round .own") and len(names("/rounds?page=1", "#round")) == 100
    assert re.search(r'href="\?page=2&amp;round=1"', page.get(f"{event.path}/rounds").text)
    assert (
        len(
            LexborHTMLParser(Browser(client).sign_in("Ana").get(f"{event.path}/manage?page=3").text).css("#entrants li")
        )
        == 28
    )
