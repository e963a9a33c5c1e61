"""A player of the API, over Flask's test client or a real server."""

import itertools
import json
import time

import requests

_names = itertools.count()


class Answer:
    def __init__(self, response):
        self.status = response.status_code
        self.headers = response.headers
        self.body = response.content if isinstance(response, requests.Response) else response.get_data()

    @property
    def json(self):
        return json.loads(self.body)

    def ok(self):
        assert self.status in (200, 201, 202), self.body
        return self.json

    def refused(self, status):
        """The problem's detail."""
        assert (self.status, self.headers["Content-Type"]) == (status, "application/problem+json"), self.body
        assert self.json["status"] == status
        return self.json["detail"]


class Caller:
    """`server` is a test client or a base URL. Without `register`, it has no token."""

    def __init__(self, server):
        self.server = server
        self.token = self.id = None

    def register(self, name=None):
        account = self.post("/players", {"name": name or f"Miner {next(_names)}", "password": "long enough"}).ok()
        self.token, self.id = account["token"], account["id"]
        return self

    def send(self, method, path, data=None, headers=None):
        headers = ({"Authorization": f"Bearer {self.token}"} if self.token else {}) | (headers or {})
        if isinstance(self.server, str):
            return Answer(
                requests.request(method, f"{self.server}/api/v1{path}", data=data, headers=headers, timeout=30)
            )
        with self.server.open(f"/api/v1{path}", method=method, data=data, headers=headers) as response:
            return Answer(response)

    def get(self, path):
        return self.send("GET", path)

    def post(self, path, body, key=None):
        headers = {"Content-Type": "application/json"} | ({"Idempotency-Key": key} if key else {})
        return self.send("POST", path, json.dumps(body), headers)

    def create(self, game="space-mines", seats=("me", "bot:easy"), **rest):
        return self.post("/matches", {"game": game, "seats": list(seats), **rest}).ok()

    def join(self, match):
        return self.post(f"/matches/{match['id']}/join", {"invite": match["invite"]}).ok()

    def see(self, match, query=""):
        return self.get(f"/matches/{match['id']}{query}").ok()

    def events(self, match, query=""):
        return self.get(f"/matches/{match['id']}/events?limit=1000{query}").ok()["items"]

    def prompt(self, match):
        """The first prompt that is still unanswered, if any."""
        return next((prompt for prompt in self.see(match)["prompts"] if not prompt["answered"]), None)

    def move(self, match, action=None, prompt=None, key=None):
        prompt = prompt or self.prompt(match)
        body = {"prompt": prompt["id"], "action": action or prompt["default"]}
        return self.post(f"/matches/{match['id']}/moves", body, key)

    def at_table(self, match, command, key=None, **body):
        return self.post(f"/matches/{match['id']}/{command}", body, key)

    def undo(self, match, to):
        return self.at_table(match, "undo", to=to, head=self.see(match)["seq"])

    def answer(self, match, agree=True):
        return self.at_table(match, f"proposals/{self.see(match)['proposal']['seq']}/answers", agree=agree)

    def branch(self, match, at, **rest):
        return self.post(f"/matches/{match['id']}/branches", {"at": at, **rest})

    def resign_all(self, match):
        for seat in self.see(match)["seats"]:
            if seat["player"] == self.id and self.see(match)["status"] == "playing":
                self.at_table(match, "resign", seat=seat["seat"]).ok()

    def analysis(self, match, work, **body):
        self.at_table(match, "analysis", **body).ok()
        work(["reviews"])
        return self.get(f"/matches/{match['id']}/analysis").ok()

    def export(self, match):
        answer = self.get(f"/matches/{match['id']}/export")
        assert answer.status == 200, answer.body
        return answer.body


def finish(match, callers, work=lambda: time.sleep(0.02)):
    """Plays everybody's defaults to the end. `work` lets the workers run."""
    for _ in range(5000):
        if (seen := callers[0].see(match))["status"] == "finished":
            return seen
        due = [caller for caller in callers if caller.prompt(match)]
        for caller in due:
            caller.move(match).ok()
        if not due:
            work()
    raise AssertionError("the match did not end")


def eventually(probe, seconds=30):
    """The probe's first true answer. The limit only keeps a broken test from hanging."""
    deadline = time.monotonic() + seconds
    while not (found := probe()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return found
