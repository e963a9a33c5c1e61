"""Every route, called by every role. A new route fails here until it has a row."""

import re
from dataclasses import replace

import pytest

from referee.support.hosts import AllowedHosts
from tests.app.test_tournament_roles import EXPECTED as OF_TOURNAMENTS
from tests.support.api import Caller
from tests.support.people import PASSWORD, guest
from tests.support.receivers import Receiver
from tests.support.roles import Roles, statuses

ROLES = ("visitor", "revoked", "guest", "member", "resigned", "rival", "host")
"""With no cookie; with a dead one; two outsiders; and the players of seats 2, 1 and 0."""

ALL_SEE = "200 200 200 200 200 200 200"
ALL_MAKE = "201 201 201 201 201 201 201"
ALL_LED_ON = "303 303 303 303 303 303 303"
OWN = "401 401 200 200 200 200 200"
OWN_MAKE = "401 401 201 201 201 201 201"
TABLE = "401 401 403 403 200 200 200"
SEATED = "401 401 403 403 403 200 200"
SEAT_0 = "401 401 403 403 403 403 {}"
BAD_CODE = "403 403 403 403 403 403 403"
HOSTS_OWN = "401 401 404 404 404 404 {}"
HOSTS_OWN_PAGE = "303 303 404 404 404 404 {}"
OPERATORS_PAGE = "303 303 403 403 403 403 {}"
SETTINGS = "303 303 200 200 200 200 200"

MOVE = {"prompt": "{prompt}", "action": {"type": "wait", "settler": 0}}
PLAN = {"order": {"type": "plan", "settler": 0, "errands": [{"task": "go", "at": "{far}"}]}}
NEWCOMER = {"name": "Newcomer", "password": PASSWORD}
SUSPENSION = {"kind": "suspend", "player": "Dee", "reason": "Spam."}
HOOK = {"kind": "webhook", "address": "{hook}"}
MATCH, SEAT = "/api/v1/matches/<match_id>", "/api/v1/matches/<match_id>/seats/<int:seat>"
STUDY, NO_STUDY = f"{MATCH}/studies/<study_id>", "401 401 404 404 404 404 404"
STEP, PUZZLE = "/api/v1/games/<game_id>/chapters/<chapter_id>/steps/<int:step>", "/puzzles/<source>/<int:number>"

EXPECTED = {
    # The service
    "GET /healthz": ALL_SEE,
    "GET /readyz": ALL_SEE,
    "GET /metrics": "404 404 404 404 404 404 404",
    "GET /welcome/<code>": ALL_LED_ON,
    # The host is an operator
    "GET /api/v1/operator/status": SEAT_0.format(200),
    "GET /api/v1/operator/usage": SEAT_0.format(200),
    "DELETE /api/v1/operator/usage/<payer>": SEAT_0.format(200),
    "GET /api/v1/operator/halted": SEAT_0.format(200),
    "POST /api/v1/operator/halted/<match_id>/resume": SEAT_0.format(409),
    "GET /api/v1/operator/suspensions": SEAT_0.format(200),
    "POST /api/v1/operator/suspensions": (SEAT_0.format(201), {"player": "Dee", "reason": "Spam."}),
    "DELETE /api/v1/operator/suspensions/<player_id>": SEAT_0.format(404),
    "GET /api/v1/operator/moderators": SEAT_0.format(200),
    "POST /api/v1/operator/moderators": (SEAT_0.format(201), {"player": "Dee"}),
    "DELETE /api/v1/operator/moderators/<player_id>": SEAT_0.format(409),
    "POST /operator/moderators": (OPERATORS_PAGE.format(303), {"moderator": "Dee"}),
    "POST /operator/moderators/<player_id>/end": OPERATORS_PAGE.format(409),
    "GET /api/v1/operator/invitations": SEAT_0.format(200),
    "POST /api/v1/operator/invitations": SEAT_0.format(201),
    "DELETE /api/v1/operator/invitations/<code>": SEAT_0.format(404),
    "GET /operator": OPERATORS_PAGE.format(200),
    "POST /operator/usage/<payer>/reset": OPERATORS_PAGE.format(303),
    "POST /operator/halted/<match_id>/resume": OPERATORS_PAGE.format(409),
    "POST /operator/suspensions": (OPERATORS_PAGE.format(303), {"player": "Dee", "reason": "Spam."}),
    "POST /operator/suspensions/<player_id>/end": OPERATORS_PAGE.format(404),
    "POST /operator/invitations": (OPERATORS_PAGE.format(303), {"uses": 1, "days": 1}),
    "POST /operator/invitations/<code>/withdrawal": OPERATORS_PAGE.format(404),
    "GET /static/<path:filename>": ALL_SEE,
    "GET /api/v1/docs": ALL_SEE,
    "GET /api/v1/docs/files/<path:filename>": ALL_SEE,
    "GET /api/v1/openapi.json": ALL_SEE,
    "GET /api/v1/games": ALL_SEE,
    "GET /api/v1/keys": ALL_SEE,
    "GET /api/v1/lobby": ALL_SEE,
    "GET /api/v1/matches": ALL_SEE,
    "GET /api/v1/players/<player_id>/matches": ALL_SEE,
    # A running match
    "POST /api/v1/matches": (OWN_MAKE, {"game": "tally", "seats": ["me", "me"]}),
    f"GET {MATCH}": ALL_SEE,
    f"GET {MATCH}/events": ALL_SEE,
    f"GET {MATCH}/stream": ALL_SEE,
    f"GET {MATCH}/export": "409 409 409 409 409 409 409",
    f"POST {MATCH}/branches": (OWN_MAKE, {"at": 4}),
    f"POST {MATCH}/rematches": "401 401 403 403 201 201 201",
    f"POST {MATCH}/join": "401 401 403 403 403 403 403",
    f"POST {MATCH}/leave": "401 401 403 403 403 409 409",
    f"POST {MATCH}/fill": (SEAT_0.format(409), {"bot": "normal"}),
    f"POST {MATCH}/cancel": SEAT_0.format(409),
    f"POST {MATCH}/moves": (SEAT_0.format(201), MOVE),
    f"POST {MATCH}/previews": (SEAT_0.format(200), MOVE),
    f"POST {MATCH}/undo": ("401 401 403 403 403 200 202", {"to": "{before_rivals_move}", "head": "{seq}"}),
    f"POST {MATCH}/proposals": ("401 401 403 403 403 409 202", {"motion": "abandon"}),
    f"POST {MATCH}/proposals/<int:seq>/answers": ("401 401 403 403 403 200 409", {"agree": True}),
    f"POST {MATCH}/unpause": "401 401 403 403 403 409 409",
    f"POST {MATCH}/time": (SEAT_0.format(200), {"seat": 1, "seconds": 60}),
    f"POST {MATCH}/resign": SEATED,
    f"GET {SEAT}/orders": SEAT_0.format(200),
    f"POST {SEAT}/orders": (SEAT_0.format(201), PLAN),
    f"DELETE {SEAT}/orders/<order_id>": SEAT_0.format(200),
    f"GET {MATCH}/messages": TABLE,
    f"POST {MATCH}/messages": ("401 401 403 403 201 201 201", {"text": "Hello"}),
    f"PUT {MATCH}/messages/read": (TABLE, {"read": 0}),
    f"PUT {MATCH}/mute": (TABLE, {"muted": True}),
    f"POST {MATCH}/nudges": "401 401 403 403 403 201 201",
    "GET /embed/matches/<match_id>": "404 404 404 404 404 404 404",
    f"GET {MATCH}/notes": TABLE,
    f"PUT {MATCH}/notes": (TABLE, {"text": "Hm"}),
    f"GET {MATCH}/talk": TABLE,
    f"GET {MATCH}/moments": ALL_SEE,
    f"GET {MATCH}/bookmark": TABLE,
    f"PUT {MATCH}/bookmark": (TABLE, {"seq": 1}),
    "GET /live": "404 404 404 404 404 404 404",
    # Review
    f"POST {MATCH}/hints": (SEAT_0.format(202), {"prompt": "{prompt}"}),
    f"GET {MATCH}/analysis": "403 403 403 403 403 200 200",
    f"POST {MATCH}/analysis": "401 401 403 403 403 202 202",
    f"GET {MATCH}/tree": ALL_SEE,
    f"GET {MATCH}/comments": ALL_SEE,
    f"POST {MATCH}/comments": (OWN_MAKE, {"seq": 1, "text": "Hm"}),
    f"DELETE {MATCH}/comments/<comment_id>": HOSTS_OWN.format(200),
    f"POST {MATCH}/lines": (ALL_SEE, {"line": {"at": 4}}),
    f"POST {MATCH}/lines/previews": (ALL_SEE, {"line": {"at": 4}, "ply": 0, "action": MOVE["action"]}),
    f"GET {MATCH}/studies": OWN,
    f"POST {MATCH}/studies": "401 401 409 409 409 409 409",  # until the match ends; test_studies.py has the rest
    f"GET {STUDY}": "404 404 404 404 404 404 404",
    f"POST {STUDY}/lines": (NO_STUDY, {"name": "Hm", "line": {"at": 4}}),
    f"PUT {STUDY}/lines/<line_id>/marks": (NO_STUDY, {"ply": 0, "marks": []}),
    f"POST {STUDY}/comments": (NO_STUDY, {"line": "x", "ply": 0, "text": "Hm"}),
    f"DELETE {STUDY}/entries/<entry_id>": NO_STUDY,
    "GET /matches/<match_id>/study": ALL_SEE,
    "POST /matches/<match_id>/study": ALL_SEE,
    "POST /matches/<match_id>/study/enter": ALL_LED_ON,
    "POST /api/v1/imports": "401 401 422 422 422 422 422",
    "GET /import": ALL_SEE,
    "POST /import": "422 422 422 422 422 422 422",
    "GET /matches/<match_id>/review": ALL_SEE,
    "POST /matches/<match_id>/review": "403 403 403 403 403 303 303",
    "GET /matches/<match_id>/comparison": "409 409 409 409 409 409 409",
    "GET /matches/<match_id>/preview.png": ALL_SEE,
    # Learning
    "GET /api/v1/games/<game_id>/chapters": ALL_SEE,
    f"POST {STEP}": ALL_SEE,
    f"POST {STEP}/previews": (ALL_SEE, {"action": MOVE["action"]}),
    f"POST {MATCH}/warnings": ("401 401 403 403 403 403 403", MOVE),  # it is only for play against bots
    "GET /api/v1/puzzles": ALL_SEE,
    f"GET /api/v1{PUZZLE}": ALL_SEE,
    f"POST /api/v1{PUZZLE}/attempts": ("422 422 422 422 422 422 422", {"actions": [{"type": "walk"}]}),
    f"GET /api/v1{PUZZLE}/hint": ALL_SEE,
    f"POST /api/v1{PUZZLE}/previews": (ALL_SEE, {"action": MOVE["action"]}),
    f"POST {MATCH}/retries": "401 401 403 403 403 409 409",
    "GET /api/v1/me/retries": OWN,
    "GET /games/<game_id>/motion": ALL_SEE,
    "GET /games/<game_id>/learn": ALL_SEE,
    "GET /games/<game_id>/learn/<chapter_id>": ALL_SEE,
    "POST /games/<game_id>/learn/<chapter_id>": ALL_SEE,
    "GET /puzzles": ALL_SEE,
    "GET /puzzles/daily": "302 302 302 302 302 302 302",
    f"GET {PUZZLE}": ALL_SEE,
    f"POST {PUZZLE}": ALL_SEE,
    "POST /matches/<match_id>/retries": "401 401 403 403 403 409 409",
    # Records
    f"GET {MATCH}/audit": ALL_SEE,
    "GET /matches/<match_id>/audit": ALL_SEE,
    "GET /api/v1/games/<game_id>/ratings": ALL_SEE,
    "GET /games/<game_id>/ratings": ALL_SEE,
    # Accounts
    "POST /api/v1/players": (ALL_MAKE, NEWCOMER),
    "POST /api/v1/guests": ALL_MAKE,
    "POST /api/v1/tokens": (ALL_MAKE, {"name": "Ana", "password": PASSWORD}),
    "POST /api/v1/password-resets": ("409 409 409 409 409 409 409", {"name": "Ana"}),
    "PUT /api/v1/password": (BAD_CODE, {"code": "x", "password": PASSWORD}),
    "PUT /api/v1/confirmation": (BAD_CODE, {"code": "x"}),
    "PUT /api/v1/unsubscription": (BAD_CODE, {"code": "x"}),
    "GET /api/v1/me": OWN,
    "PATCH /api/v1/me": (OWN, {"time_zone": "Asia/Tokyo"}),
    "DELETE /api/v1/me": ("401 401 200 200 200 200 200", {"password": PASSWORD}),
    "POST /api/v1/me/account": ("401 401 200 409 409 409 409", NEWCOMER),
    "PUT /api/v1/me/password": ("401 401 403 200 200 200 200", {"old_password": PASSWORD, "password": PASSWORD}),
    "DELETE /api/v1/me/return-link": "401 401 200 409 409 409 409",
    "GET /api/v1/me/matches": OWN,
    "GET /api/v1/me/turns": OWN,
    "POST /api/v1/me/vacation": (OWN, {"days": 1}),
    "GET /api/v1/me/notifications": OWN,
    "PATCH /api/v1/me/notifications": (OWN, {"kinds": []}),
    "PUT /api/v1/me/notifications/read": OWN,
    "GET /notifications": SETTINGS,
    "POST /settings/notices/listed": ALL_LED_ON,
    "GET /api/v1/me/stream": OWN,
    "GET /api/v1/exports": ALL_SEE,
    "POST /settings/bot": "303 303 409 303 303 303 303",
    "GET /api/v1/me/blocks": OWN,
    "POST /api/v1/me/blocks": ("401 401 201 201 201 201 422", {"player": "{player_id}"}),
    "DELETE /api/v1/me/blocks/<player_id>": "401 401 404 404 404 404 404",
    "PATCH /api/v1/me/blocks": (OWN, {"guests": True}),
    "POST /settings/blocks/guests": ALL_LED_ON,
    "GET /settings/blocks": SETTINGS,
    "POST /settings/blocks": ("303 303 303 303 303 303 422", {"player": "{player_id}"}),
    "POST /settings/blocks/<player_id>/removal": ALL_LED_ON,
    "GET /api/v1/members": OWN,
    "GET /members": SETTINGS,
    "GET /api/v1/players/<player_id>": ALL_SEE,
    # Moderation. The rival is a moderator
    "POST /api/v1/reports": ("401 401 201 201 201 201 422", {"kind": "name", "place": "{player_id}"}),
    "GET /api/v1/moderation/reports": SEATED,
    "GET /api/v1/moderation/actions": SEATED,
    "POST /api/v1/moderation/actions": ("401 401 403 403 403 201 201", SUSPENSION),
    "GET /report": "303 303 422 422 422 422 422",
    "POST /report": "303 303 422 422 422 422 422",
    "GET /moderation": "303 303 403 403 403 200 200",
    "POST /moderation/actions": ("303 303 403 403 403 303 303", SUSPENSION),
    "GET /api/v1/me/tokens": OWN,
    "POST /api/v1/me/tokens": OWN_MAKE,
    "DELETE /api/v1/me/tokens/<token_id>": HOSTS_OWN.format(200),
    "GET /api/v1/me/channels": OWN,
    "POST /api/v1/me/channels": ("401 401 403 201 201 201 201", HOOK),
    "PATCH /api/v1/me/channels/<channel_id>": (HOSTS_OWN.format(200), {"topics": []}),
    "DELETE /api/v1/me/channels/<channel_id>": HOSTS_OWN.format(200),
    "POST /api/v1/me/channels/<channel_id>/tests": HOSTS_OWN.format(200),
    # Pages
    "GET /": ALL_SEE,
    "GET /lobby": ALL_SEE,
    "GET /next": "302 302 302 302 302 302 302",
    "GET /players/<player_id>": ALL_SEE,
    "POST /vacation": "401 401 303 303 303 303 303",
    "GET /games/<game_id>/rules": ALL_SEE,
    "GET /games/<game_id>/components.toml": ALL_SEE,
    "GET /games/<game_id>/static/<path:name>": ALL_SEE,
    "GET /games/<game_id>/new": ALL_SEE,
    "POST /games/<game_id>/new": ALL_LED_ON,
    "GET /matches/<match_id>": ALL_SEE,
    "POST /matches/<match_id>": ALL_SEE,
    "GET /matches/<match_id>/picture": ALL_SEE,
    "POST /matches/<match_id>/again": "403 403 403 403 303 303 303",
    "POST /matches/<match_id>/branches": (ALL_LED_ON, {"at": 4, "seat": ["me"] * 3}),
    "GET /matches/<match_id>/join": "403 403 403 403 403 303 303",
    "POST /matches/<match_id>/join": "403 403 403 403 403 303 303",
    "GET /matches/<match_id>/join/<invite>": "200 200 200 200 200 303 303",
    "POST /matches/<match_id>/join/<invite>": "409 409 409 409 409 303 303",
    "GET /sign-up": "200 200 200 302 302 302 302",
    "POST /sign-up": ("303 303 303 409 409 409 409", NEWCOMER),
    "GET /sign-in": ALL_SEE,
    "POST /sign-in": (ALL_LED_ON, {"name": "Ana", "password": PASSWORD}),
    "POST /sign-out": ALL_LED_ON,
    "GET /reset": ALL_SEE,
    "POST /reset": ("409 409 409 409 409 409 409", {"name": "Ana"}),
    **{
        f"{verb} /{link}/<code>": BAD_CODE
        for verb in ("GET", "POST")
        for link in ("reset", "return", "confirm", "unsubscribe")
    },
    "GET /settings": SETTINGS,
    "POST /settings/details": (ALL_LED_ON, {"time_zone": "UTC"}),
    "POST /settings/password": ("303 303 403 303 303 303 303", {"old_password": PASSWORD, "password": PASSWORD}),
    "POST /settings/return-link": "303 303 303 409 409 409 409",
    "POST /settings/tokens": (SETTINGS, {"label": "A script"}),
    "POST /settings/tokens/<token_id>/revocation": HOSTS_OWN_PAGE.format(303),
    "POST /settings/deletion": (ALL_LED_ON, {"password": PASSWORD}),
    "GET /settings/notices": SETTINGS,
    "POST /settings/notices/<any(email, push, hook):form>": ("303 303 403 303 303 303 303", HOOK),
    "POST /settings/notices/<channel_id>/topics": HOSTS_OWN_PAGE.format(303),
    "POST /settings/notices/<channel_id>/test": HOSTS_OWN_PAGE.format(303),
    "POST /settings/notices/<channel_id>/removal": HOSTS_OWN_PAGE.format(303),
}
NEEDS_NO_CSRF_TOKEN = {
    # They act on a password or a code that the request brings, and never on the cookie.
    "POST /api/v1/players",
    "POST /api/v1/guests",
    "POST /api/v1/tokens",
    "POST /api/v1/password-resets",
}


class World(Roles):
    """A running match of three, in which the third has resigned and the host has proposed to abandon."""

    def __init__(self, service, client, receiver, visibility):
        ana, ben, cy, dee = (Caller(client).register(name) for name in ("Ana", "Ben", "Cy", "Dee"))
        service.operators.appoint(ana.id)
        service.operators.set_moderator(ben.id, True)
        clock = {"bank": 9000, "increment": 0, "cap": 9000}
        match = ana.create("asteroid-belt", ["me", "open", "open"], clock=clock, visibility=visibility)
        far = list(cy.join(ben.join(match) | match)["view"]["asteroids"])[-1]
        cy.at_table(match, "resign").ok()
        moved = ben.move(match).ok()["seq"]
        proposed = ana.at_table(match, "proposals", motion="abandon").ok()["seq"]
        hook = f"{receiver.url}/in"
        self._values = {
            "match_id": match["id"],
            "invite": match["invite"],
            "prompt": ana.prompt(match)["id"],
            "seq": proposed,
            "before_rivals_move": moved - 1,
            "far": far,
            "hook": hook,
            "player_id": ana.id,
            "payer": ana.id,
            "comment_id": ana.at_table(match, "comments", seq=1, text="Hm").ok()["id"],
            "token_id": ana.post("/me/tokens", {}).ok()["id"],
            "channel_id": ana.post("/me/channels", HOOK | {"address": hook}).ok()["id"],
        } | {"seat": 0, "game_id": "asteroid-belt", "name": "board.css", "code": "x", "form": "hook"}
        self._values |= dict.fromkeys(["study_id", "line_id", "entry_id"], "x")
        self._values |= {"chapter_id": "station", "step": 1, "source": "mina", "number": 1}
        orders = ana.post(f"/matches/{match['id']}/seats/0/orders", self._filled(PLAN)).ok()
        self._values["order_id"] = orders["items"][0]["id"]
        secrets = [None, "orelog_revoked", guest(client).token, dee.token, cy.token, ben.token, ana.token]
        super().__init__(service, client, EXPECTED, self._values, dict(zip(ROLES, secrets, strict=True)))


@pytest.fixture
def receiver():
    with Receiver() as receiver:
        yield receiver


@pytest.fixture
def settings(settings, receiver):
    return replace(settings, outgoing_hosts=AllowedHosts.parse(receiver.url))


def test_every_route_has_a_row(application):
    rules = application.url_map.iter_rules()
    routes = {f"{verb} {each.rule}" for each in rules for verb in each.methods - {"HEAD", "OPTIONS"}}
    assert routes == {*EXPECTED, *OF_TOURNAMENTS}


def test_each_role_gets_its_answer(service, client, receiver):
    assert World(service, client, receiver, "unlisted").found() == statuses(EXPECTED)


def test_outsiders_cannot_tell_that_a_private_match_exists(service, client, receiver):
    world = World(service, client, receiver, "private")
    routes = [
        route for route in EXPECTED if "<match_id>" in route and not re.search("<invite>|/operator/|/embed/", route)
    ]
    assert {route: world.call("member", route) for route in routes} == dict.fromkeys(routes, 404)


def test_a_cookie_alone_changes_nothing(service, client, receiver):
    world = World(service, client, receiver, "unlisted")
    routes = [route for route in EXPECTED if not route.startswith("GET") and route not in NEEDS_NO_CSRF_TOKEN]
    assert {route: world.call("host", route, csrf=False) for route in routes} == dict.fromkeys(routes, 403)
