"""Guests, accounts and browsers without scripts."""

import json
import re

from tests.support.api import Caller

PASSWORD = "long enough"


def send(caller, method, path, body=None):
    return caller.send(method, path, json.dumps(body or {}))


def holding(server, answer):
    """A caller with the token that an answer brought."""
    caller = Caller(server)
    caller.token, caller.id = answer.ok()["token"], answer.json["id"]
    return caller


def guest(server, **details):
    return holding(server, Caller(server).post("/guests", details))


def sign_in(server, name, password=PASSWORD):
    return Caller(server).post("/tokens", {"name": name, "password": password})


def all_stored(service):
    service.store.config_set("rdbcompression", "no")
    return b"".join(key + (service.store.dump(key) or b"") for key in service.store.scan_iter())


class Browser:
    """Keeps its own cookies, and sends forms with a page's CSRF token."""

    def __init__(self, client):
        self.client = client.application.test_client()
        self.get = self.client.get

    def csrf_token(self):
        return re.search(r'name="csrf_token" value="(.*?)"', self.get("/sign-in").text)[1]

    def submit(self, path, **fields):
        return self.client.post(path, data={"csrf_token": self.csrf_token(), **fields})

    def sign_in(self, name, password=PASSWORD):
        assert self.submit("/sign-in", name=name, password=password).status_code == 303
        return self

    @property
    def me(self):
        answer = self.get("/api/v1/me")
        return answer.json if answer.status_code == 200 else None


def told(caller, *kinds):
    """The texts of the caller's notifications, of these kinds or all, the oldest first."""
    items = caller.get("/me/notifications").ok()["items"]
    return [each["text"] for each in reversed(items) if not kinds or each["kind"] in kinds]
