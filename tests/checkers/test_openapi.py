"""schemathesis calls every operation of the OpenAPI document: no 5xx, and no answer that it does not describe."""

import json
from random import Random

import pytest
import schemathesis
from flask import Response
from hypothesis import given, seed
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.core.failures import FailureGroup
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)

from app.api import blueprint, server
from referee.support import sandbox
from tests.support.api import Caller, finish
from tests.support.checkers.fuzzing import seeded, unsandboxed
from tests.support.tournaments import Hosted
from workers.assembly import sweeper_of

CHECKS = [not_a_server_error, status_code_conformance, content_type_conformance, response_schema_conformance]
CLOCK = {"bank": 86_400, "increment": 60, "cap": 86_400, "vacation_days": 5}


class World:
    """Real things for requests to name. Ana plays in them or runs them."""

    def __init__(self, service, client, work):
        self.store = service.store
        ana, ben, cy = (Caller(client).register(name) for name in ("Ana", "Ben", "Cy"))
        running = ben.join(ana.create("tally", ["me", "open"], clock=CLOCK, visibility="public"))
        ana.move(running).ok()
        ben.move(running).ok()
        asking, paused = (ben.join(ana.create("tally", ["me", "open"], clock=CLOCK)) for _ in range(2))
        proposal = ben.at_table(asking, "proposals", motion="pause").ok()["proposal"]
        ben.at_table(paused, "proposals", motion="pause").ok()
        ana.answer(paused).ok()
        ended = finish(ana.create(seats=["me", "me"], options={"fleet": [1, 0, 0]}), [ana], work)
        ordered, unfilled = ana.create("planet-xs", ["me", "me"]), ana.create(seats=["me", "open"], visibility="public")
        orders = ana.at_table(ordered, "seats/0/orders", preset="key_moments").ok()
        event, planned = Hosted(ana, [ben, cy], work=work), Hosted(ana, [ben, cy], start=False)
        ruling = event.rule("warn", table="1.1", entrant=1)
        self.token = ana.token
        service.operators.appoint(ana.id)
        comment = ana.at_table(ended, "comments", seq=2, text="Hm.").ok()
        ben.post(f"{event.path}/rulings/{ruling}/appeal", {"reason": "Unfair."}).ok()
        season = ana.post("/seasons", {"name": "Autumn"}).ok()["id"]
        ana.post(f"/seasons/{season}/events", {"tournament": event.id}).ok()
        event.do("announcements", text="Hm.")
        ben.post("/reports", {"kind": "name", "place": cy.id}).ok()
        self.paths = {
            "season_id": [season],
            "match_id": [each["id"] for each in (running, ended, ordered, unfilled, asking, paused)],
            "tournament_id": [event.id, planned.id],
            "case": [event.do("cases", ben, tables=["1.1"], text="Hm.")["id"]],
            "comment_id": [comment["id"]],
            "order_id": [orders["items"][0]["id"]],
            "player_id": [ana.id, ben.id],
            "game_id": ["tally", "mina"],
            "token_id": ["current"],
            "code": [service.invitations.issue("A club", 5, 5).code],
            "ruling": [ruling],
            "seq": [proposal["seq"]],
            "seat": [0],
            "entrant": [1],
            "table": ["1.1"],
            "chapter_id": ["marking", "orders"],
            "step": [1, 2],
            "source": ["mina"],
            "number": [1],
        }
        prompt = ana.prompt(running)
        self.fields = {
            "prompt": prompt["id"],
            "action": prompt["default"],
            "invite": unfilled["invite"],
            "game": "tally",
            "seats": ["me", "bot:random"],
            "name": "Ben",
            "preset": "key_moments",
            "password": "long enough",
            "old_password": "long enough",
            "text": "Hm.",
            "reason": "Hm.",
            "at": 2,
            "to": 2,
            "head": ana.see(running)["seq"],
            "seq": 2,
            "seat": 1,
            "round": 1,
            "table": "1.1",
            "tables": ["1.1"],
            "entrant": 1,
            "entrants": [1, 2],
        }
        self.scripts = {
            "POST /tokens": (None, {"name": "Ana", "password": "long enough"}),
            "POST /matches": (None, {"game": "mina", "seats": ["me"] * 4, "clock": CLOCK}),
            "POST /moves": (running, {"prompt": prompt["id"], "action": prompt["default"]}),
            "POST /previews": (running, {"prompt": prompt["id"], "action": prompt["default"]}),
            "POST /undo": (running, {"to": 3, "head": self.fields["head"]}),
            "POST /proposals": (running, {"motion": "abandon"}),
            "POST /answers": (asking, {"agree": True}),
            "POST /unpause": (paused, {}),
            "POST /orders": (ordered, {"preset": "key_moments"}),
            "POST /hints": (ordered, {"prompt": ana.prompt(ordered)["id"]}),
            "POST /rulings": (None, {"kind": "pause", "table": "1.1", "reason": "Hm."}),
            "POST /suspensions": (None, {"player": "Ben", "reason": "Hm."}),
            "POST /fill": (unfilled, {"bot": "easy"}),
            "POST /nudges": (asking, {}),
            "POST /blocks": (None, {"player": ben.id}),
            "POST /reports": (None, {"kind": "name", "place": ben.id}),
            "POST /actions": (None, {"kind": "dismiss", "report": 1}),
            "POST /moderators": (None, {"player": "Ben"}),
            "POST /seasons": (None, {"name": "Winter"}),
            "POST /announcements": (None, {"text": "Hm."}),
            "POST /dates": (None, {"round": 1, "date": "2199-01-01T00:00:00Z"}),
            "POST /imports": (None, ana.export(ended)),
            "POST /rosters": (None, b"Name,Rating\nDi,1500"),
            "GET /stream": (ended, None),
            "DELETE /{comment_id}": (ended, None),
            "DELETE /{order_id}": (ordered, None),
        }
        """Requests that chance would seldom get right, by method and the path's last part."""
        sweeper_of(service).sweep()
        self.stored = {key: self.store.dump(key) for key in self.store.keys("orelog:*")}

    def restore(self):
        """So that no request spoils the next, not even one that deletes the account."""
        with self.store.pipeline() as batch:
            batch.flushall()
            for key, value in self.stored.items():
                batch.restore(key, 0, value)
            batch.execute()

    def aim(self, case, rng):
        """Mostly replaces made-up names with real ones."""
        for name in case.path_parameters or ():
            if name in self.paths and rng.random() < 0.9:
                case.path_parameters[name] = rng.choice(self.paths[name][:1] * 2 + self.paths[name])
        if isinstance(case.body, dict):
            case.body = {k: self.fields.get(k, v) if rng.random() < 0.8 else v for k, v in case.body.items()}
        token = rng.choice([self.token] * 18 + ["unknown", None])
        case.headers.pop("Authorization", None)
        case.headers.update({"Authorization": f"Bearer {token}"} if token else {})

    def scripted(self, operation):
        """A request that names only real things."""
        last = operation.path.rpartition("/")[2]
        match, body = self.scripts.get(f"{operation.method.upper()} /{last}", (None, {} if operation.body else None))
        names = {each.name: self.paths.get(each.name, ["1"])[0] for each in operation.path_parameters}
        return operation.Case(
            path_parameters=names | ({"match_id": match["id"]} if match else {}),
            query={"after": 999} if last == "stream" else {},
            headers={"Authorization": f"Bearer {self.token}"},
            **({} if body is None else {"body": body, "media_type": operation.body[0].media_type}),
        )


@pytest.fixture
def world(service, client, work, monkeypatch):
    monkeypatch.setattr(service.limits, "spend", lambda *_: None)
    monkeypatch.setattr(sandbox, "in_process", unsandboxed)
    made = World(service, client, work)
    service.wakeups.close()  # live streams then end at once
    return made


@pytest.fixture
def operations(client):
    document = client.get("/api/v1/openapi.json").json
    schema = schemathesis.openapi.from_dict(document)
    schema.app = client.application
    found = [each.ok() for each in schema.get_all_operations()]
    assert len(found) == sum(name != "parameters" for path in document["paths"].values() for name in path)
    return found


@pytest.fixture(scope="module", autouse=True)
def uploads():
    @schemathesis.serializer("application/jsonl")
    def as_it_is(context, value):
        return value if isinstance(value, bytes) else json.dumps(value, default=repr).encode()


def fuzz(operation, world):
    """The statuses that it answered with, and the faults found."""
    statuses, faults, rng = set(), {}, Random(operation.label)
    sound, unsound = (operation.as_strategy(generation_mode=mode) for mode in GenerationMode)

    def call(case):
        response = case.call()
        statuses.add(response.status_code)
        if case.method != "GET":
            world.restore()
        try:
            case.validate_response(response, checks=CHECKS)
        except FailureGroup as group:
            for failure in group.exceptions:
                sent = f"{case.path_parameters} {case.query} {case.body!r:.400}"
                faults[failure.title, response.status_code] = f"{operation.label}: {failure!s:.400} Sent: {sent}"

    @seeded(3)
    @seed(operation.label)
    @given(sound | unsound)
    def call_at_random(case):
        world.aim(case, rng)
        call(case)

    call(world.scripted(operation))
    call_at_random()
    return statuses, list(faults.values())


def test_every_operation_answers_as_documented(world, operations):
    found = {operation.label: fuzz(operation, world) for operation in operations}
    faults = [fault for _, each in found.values() for fault in each]
    assert not faults, "\n\n".join(faults)
    succeeded = [label for label, (statuses, _) in found.items() if min(statuses) < 300]
    assert len(succeeded) > len(found) / 2, "too few requests got past the refusals to prove much"


@pytest.mark.parametrize(
    ("planted", "fault"),
    [
        (lambda reply: 1 / 0, "Server error"),
        (lambda reply: reply({"items": [], "next": None}, 203), "Undocumented status"),
        (lambda reply: Response("<p>Keys</p>"), "Undocumented Content-Type"),
        (lambda reply: reply({"items": [{"key": 7}], "next": None}), "violates schema"),
    ],
)
def test_a_planted_fault_is_found(world, operations, monkeypatch, planted, fault):
    monkeypatch.setattr(server, "items_reply", lambda items: planted(blueprint.reply))
    _, faults = fuzz(next(each for each in operations if each.path.endswith("/keys")), world)
    assert fault in " ".join(faults)
