"""Calls routes in several roles, each on the same stored state."""

import re

from tests.support.people import Browser


def statuses(expected):
    """A row is its statuses, or those and a body."""
    return {route: row[0] if isinstance(row, tuple) else row for route, row in expected.items()}


class Roles:
    """`values` fill in paths and bodies. `secrets` are the roles' tokens."""

    def __init__(self, service, client, expected, values, secrets):
        self._service, self._expected, self._values = service, expected, values
        self._browsers = {role: self._browser(client, secret) for role, secret in secrets.items()}
        self._stored = self._dump()

    def found(self):
        return {route: " ".join(str(self.call(role, route)) for role in self._browsers) for route in self._expected}

    def call(self, role, route, csrf=True):
        """The status. The store is then put back; a refusal must have added to no log and deleted nothing."""
        method, rule = route.split(" ", 1)
        row = self._expected[route]
        body = self._filled(row[1]) if isinstance(row, tuple) else {}
        values = self._values | {"filename": "swagger-ui.css" if "docs" in rule else "logo.svg"}
        path = re.sub(r"<(?:[^>]*:)?(\w+)>", lambda found: str(values[found[1]]), rule)
        client, cookie, token = self._browsers[role]
        client.set_cookie("orelog", cookie)
        sent = {} if method == "GET" else {"json" if "/api/" in path else "data": body}
        with client.open(path, method=method, headers={"X-CSRFToken": token} if csrf else {}, **sent) as answer:
            status = answer.status_code
        if method != "GET":
            after, logs = self._dump(), [key for key in self._stored if b":log:" in key]
            kept = after.keys() >= self._stored.keys() and all(after[key] == self._stored[key] for key in logs)
            assert status < 400 or kept, (role, route)
            with self._service.store.pipeline() as batch:
                batch.flushall()
                for key, value in self._stored.items():
                    batch.restore(key, 0, value)
                batch.execute()
        return status

    def _browser(self, client, secret):
        browser = Browser(client).client
        token = re.search(r'name="csrf_token" value="(.*?)"', browser.get("/sign-in").text)[1]
        with browser.session_transaction() as session:
            session.update({"token": secret} if secret else {})
        return browser, browser.get_cookie("orelog").value, token

    def _dump(self):
        keys = [key for key in self._service.store.keys("orelog:*") if not key.startswith(b"orelog:limit")]
        with self._service.store.pipeline() as batch:
            for key in keys:
                batch.dump(key)
            return dict(zip(keys, batch.execute(), strict=True))

    def _filled(self, body):
        if isinstance(body, dict):
            return {name: self._filled(value) for name, value in body.items()}
        if isinstance(body, list):
            return [self._filled(each) for each in body]
        return self._values[body[1:-1]] if str(body).startswith("{") else body
