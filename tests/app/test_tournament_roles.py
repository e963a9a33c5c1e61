"""Every route of a tournament, called by every role."""

import pytest

from tests.support.api import Caller
from tests.support.roles import Roles, statuses
from tests.support.tournaments import Hosted

ROLES = ("visitor", "outsider", "rival", "player", "playing_arbiter", "arbiter", "organiser")
"""The rival is at table 1.2. The player and the playing arbiter are at 1.1, which the routes are about."""

ALL_SEE = "200 200 200 200 200 200 200"
OFFICIALS = "{visitor} 403 403 403 {ok} {ok} {ok}".format
JUDGES = "{visitor} 403 403 403 403 {ok} {ok}".format
ORGANISER = "{visitor} 403 403 403 403 403 {ok}".format
TAKING_PART = "401 403 {ok} {ok} {ok} {ok} {ok}".format
SEASON = "/api/v1/seasons/<season_id>"
TERMS = {"name": "Cup", "game": "tally", "format": "swiss"}
API, PAGE = "/api/v1/tournaments/<tournament_id>", "/tournaments/<tournament_id>"

EXPECTED = {
    "GET /api/v1/tournaments": ALL_SEE,
    "GET /api/v1/me/tournaments": "401 200 200 200 200 200 200",
    "POST /api/v1/tournaments": ("401 201 201 201 201 201 201", TERMS),
    **{f"GET {API}{path}": ALL_SEE for path in ("", "/standings", "/standings.csv", "/events")},
    f"GET {API}/archive": "409 409 409 409 409 409 409",
    f"PUT {API}/terms": (ORGANISER(visitor=401, ok=409), TERMS),
    f"POST {API}/arbiters": (ORGANISER(visitor=401, ok=200), {"name": "Outsider"}),
    f"POST {API}/start": ORGANISER(visitor=401, ok=409),
    f"POST {API}/cancel": ORGANISER(visitor=401, ok=409),
    f"POST {API}/rounds": (OFFICIALS(visitor=401, ok=409), {"round": 2}),
    **{f"GET {API}/{path}": OFFICIALS(visitor=403, ok=200) for path in ("dashboard", "invitations", "invitations.csv")},
    f"POST {API}/entrants": "401 201 409 409 409 201 201",
    f"POST {API}/entrants/<int:entrant>/withdrawal": "401 403 403 200 403 200 200",
    f"POST {API}/entrants/<int:entrant>/return": "401 403 403 409 403 409 409",
    f"POST {API}/entrants/<int:entrant>/invitation": JUDGES(visitor=401, ok=409),
    f"POST {API}/entrants/<int:entrant>/byes": ("401 403 403 200 403 200 200", {"round": 2}),
    f"POST {API}/separations": (JUDGES(visitor=401, ok=200), {"entrants": [1, 2]}),
    f"POST {API}/rosters": OFFICIALS(visitor=401, ok=422),
    f"GET {API}/cases": "401 200 200 200 200 200 200",
    f"POST {API}/cases": ("401 403 201 201 201 201 201", {"tables": ["1.1"], "text": "Hm."}),
    f"GET {API}/cases/<int:case>": "401 404 404 200 200 200 200",
    f"POST {API}/cases/<int:case>/statements": ("401 404 404 201 201 201 201", {"text": "Hm."}),
    f"POST {API}/rulings": (JUDGES(visitor=401, ok=201), {"kind": "pause", "table": "1.1", "reason": "Hm."}),
    f"POST {API}/rulings/<int:ruling>/appeal": ("401 403 403 409 409 403 403", {"reason": "Hm."}),
    f"POST {API}/rulings/<int:ruling>/decision": (
        ORGANISER(visitor=401, ok=200),
        {"overturned": True, "reason": "Hm."},
    ),
    f"POST {API}/rulings/<int:ruling>/withdrawal": (JUDGES(visitor=401, ok=200), {"reason": "Hm."}),
    f"GET {API}/tables/<table>": JUDGES(visitor=401, ok=200),
    f"POST {API}/tables/<table>/looks": JUDGES(visitor=401, ok=200),
    f"POST {API}/tables/<table>/estimates": "401 403 403 403 403 202 403",
    f"POST {API}/entrants/<int:entrant>/check-in": "401 403 403 409 403 409 409",
    f"POST {API}/dates": (OFFICIALS(visitor=401, ok=200), {"round": 1, "date": "2199-01-01T00:00Z"}),
    f"POST {API}/repeats": OFFICIALS(visitor=401, ok=201),
    f"POST {API}/invitations/mails": OFFICIALS(visitor=401, ok=409),
    f"GET {API}/invitations/mails": OFFICIALS(visitor=401, ok=200),
    f"GET {API}/announcements": ALL_SEE,
    f"POST {API}/announcements": (OFFICIALS(visitor=401, ok=201), {"text": "Hm."}),
    f"DELETE {API}/announcements/<int:number>": OFFICIALS(visitor=401, ok=200),
    f"GET {API}/messages": TAKING_PART(ok=200),
    f"POST {API}/messages": (TAKING_PART(ok=201), {"text": "Hm."}),
    f"PUT {API}/messages/read": (TAKING_PART(ok=200), {"read": 0}),
    f"PUT {API}/mute": (TAKING_PART(ok=200), {"muted": True}),
    # Seasons
    **dict.fromkeys(["GET /api/v1/seasons", "GET /api/v1/winners/seasons", "GET /api/v1/winners/tournaments"], ALL_SEE),
    "POST /api/v1/seasons": ("401 201 201 201 201 201 201", {"name": "Autumn"}),
    f"GET {SEASON}": ALL_SEE,
    f"PATCH {SEASON}": (ORGANISER(visitor=401, ok=200), {"best": 2}),
    f"POST {SEASON}/events": (ORGANISER(visitor=401, ok=200), {"tournament": "{tournament_id}"}),
    f"DELETE {SEASON}/events/<tournament_id>": ORGANISER(visitor=401, ok=200),
    f"POST {SEASON}/placings": (ORGANISER(visitor=401, ok=404), {"player": "nobody", "division": 1}),
    f"POST {SEASON}/end": ORGANISER(visitor=401, ok=409),
    f"POST {SEASON}/next": (ORGANISER(visitor=401, ok=409), {"name": "Winter"}),
    # Pages
    **{f"GET /{path}": ALL_SEE for path in ("seasons", "seasons/new", "seasons/<season_id>", "winners")},
    **{f"GET /embed{path}": ALL_SEE for path in (PAGE, f"{PAGE}/rounds", "/seasons/<season_id>")},
    "POST /seasons/new": ("303 303 303 303 303 303 303", {"title": "Autumn"}),
    "POST /seasons/<season_id>/rules": (ORGANISER(visitor=401, ok=303), {"title": "Autumn"}),
    f"GET {PAGE}/again": OFFICIALS(visitor=403, ok=200),
    f"POST {PAGE}/again": (OFFICIALS(visitor=401, ok=303), {"title": "Cup"}),
    f"POST {PAGE}/dates": (OFFICIALS(visitor=401, ok=303), {"round": 1, "date": "2199-01-01T00:00"}),
    f"POST {PAGE}/invitations/mails": OFFICIALS(visitor=401, ok=409),
    "GET /tournaments": ALL_SEE,
    "GET /games/<game_id>/tournaments/new": ALL_SEE,
    "POST /games/<game_id>/tournaments/new": ("303 303 303 303 303 303 303", {"title": "Cup", "format": "swiss"}),
    **{
        f"GET {PAGE}{path}": ALL_SEE
        for path in (
            "",
            "/standings",
            "/rounds",
            "/talk",
            "/rulings",
            "/log",
            "/entrants/<int:entrant>",
            "/join/<code>",
            "/tables/<table>/dispute",
        )
    },
    f"GET {PAGE}/terms": ORGANISER(visitor=403, ok=200),
    f"POST {PAGE}/terms": (ORGANISER(visitor=401, ok=409), {"title": "Cup", "format": "swiss"}),
    f"GET {PAGE}/manage": OFFICIALS(visitor=403, ok=200),
    f"POST {PAGE}/entrants": "303 303 303 303 303 303 303",
    f"POST {PAGE}/entrants/<int:entrant>/return": "401 303 303 303 303 303 303",
    f"POST {PAGE}/join/<code>": "303 303 409 409 409 303 303",
    f"GET {PAGE}/cases/<int:case>": "404 404 404 200 200 200 200",
    f"GET {PAGE}/tables/<table>": JUDGES(visitor=403, ok=200),
}


@pytest.fixture
def roles(service, client, work):
    """A running Swiss with an open case, a ruling under appeal, and one arbiter's look."""
    outsider, arbiter, organiser = (Caller(client).register(name) for name in ("Outsider", "Arbiter", "Olga"))
    event = Hosted(organiser, [Caller(client).register() for _ in range(4)], work=work, game="space-mines")
    (player, playing_arbiter), entrant = event.seated(), event.table()["entrants"][0]
    for each in (arbiter, playing_arbiter):
        event.do("arbiters", name=each.get("/me").ok()["name"])
    event.do("entrants", name="Latecomer")
    event.do("tables/1.1/looks", arbiter)
    season = organiser.post("/seasons", {"name": "Autumn"}).ok()["id"]
    organiser.post(f"/seasons/{season}/events", {"tournament": event.id}).ok()
    values = {
        "season_id": season,
        "number": event.do("announcements", text="Hm.")["id"],
        "tournament_id": event.id,
        "game_id": "space-mines",
        "table": "1.1",
        "entrant": entrant,
        "case": event.do("cases", player, tables=["1.1"], text="Hm.")["id"],
        "ruling": event.rule("warn", arbiter, table="1.1", entrant=entrant),
        "code": event.get("invitations").ok()["items"][0]["link"].rpartition("/")[2],
    }
    event.do(f"rulings/{values['ruling']}/appeal", player, reason="Unfair.")
    callers = [Caller(client), outsider, event.seated("1.2")[0], player, playing_arbiter, arbiter, organiser]
    return Roles(
        service, client, EXPECTED, values, {role: each.token for role, each in zip(ROLES, callers, strict=True)}
    )


def test_each_role_gets_its_answer(roles):
    assert roles.found() == statuses(EXPECTED)


def test_a_cookie_alone_changes_nothing(roles):
    routes = [route for route in EXPECTED if not route.startswith("GET")]
    assert {route: roles.call("organiser", route, csrf=False) for route in routes} == dict.fromkeys(routes, 403)
