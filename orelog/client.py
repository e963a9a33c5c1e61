"""A client of the API that outlasts a server's restarts: it repeats requests safely, and resumes streams."""

import io
import logging
import secrets
import time
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import msgspec
import urllib3
from msgspec import json
from urllib3.exceptions import HTTPError

TIMEOUT = urllib3.Timeout(connect=10, read=45)
"""A stream sends a sign of life every 15 seconds."""
FIRST_PAUSE, LONGEST_PAUSE = 0.5, 30
PASSING = (429, 502, 503, 504)

logger = logging.getLogger(__name__)


class Refused(Exception):
    """The server has answered with an error that will not pass, or could not be reached in the first place."""

    def __init__(self, status: int | None, detail: str) -> None:
        super().__init__(detail)
        self.status = status


class Client:
    def __init__(self, server: str, token: str | None = None) -> None:
        self.server = server.rstrip("/").removesuffix("/api/v1")
        self.token = token
        self.is_patient = False
        """Whether it waits for a server that is away. At first, that is more likely to be a wrong address."""
        self._pool = urllib3.PoolManager(timeout=TIMEOUT, retries=False, maxsize=2)

    def get(self, path: str) -> Any:
        return self.send("GET", path)

    def post(self, path: str, body: object) -> Any:
        return self.send("POST", path, body)

    def send(self, method: str, path: str, body: object = None) -> Any:
        """Each try has the same Idempotency-Key, so a command takes effect once."""
        headers = {"Idempotency-Key": secrets.token_hex(16), "Content-Type": "application/json"}
        response = self._request(method, path, headers, body=None if body is None else json.encode(body))
        try:
            return json.decode(response.data)
        except msgspec.DecodeError:
            raise Refused(response.status, f"{self.server} does not answer as Orelog does.") from None

    def follow(self, path: str) -> Iterator[Any]:
        """Yields a stream's messages for ever. One counts as read only when the next is asked for."""
        headers: dict[str, str] = {}
        while True:
            response, frame = self._request("GET", path, headers, preload_content=False), {}
            try:
                for line in _lines(response):
                    name, _, value = line.partition(": ")
                    frame[name] = value
                    if not line:
                        yield from [json.decode(frame["data"])] if "data" in frame else ()
                        headers |= {"Last-Event-ID": frame["id"]} if "id" in frame else {}
                        frame = {}
            finally:
                response.close()
            time.sleep(FIRST_PAUSE)

    def close(self) -> None:
        self._pool.clear()

    def _request(self, method: str, path: str, headers: dict[str, str], **rest: Any) -> urllib3.BaseHTTPResponse:
        headers = headers | ({"Authorization": f"Bearer {self.token}"} if self.token else {})
        pause, has_waited = FIRST_PAUSE, False
        while True:
            try:
                response = self._pool.request(method, f"{self.server}/api/v1{path}", headers=headers, **rest)
                if response.status < 300:
                    if has_waited:
                        logger.info("The server is answering again.")
                    return response
                trouble, asked_to_wait = _refusal(response), response.headers.get("Retry-After", "")
            except HTTPError as error:
                trouble, asked_to_wait = Refused(None, f"Cannot reach {self.server}: {error.__cause__ or error}."), ""
            if not (self.is_patient and trouble.status in (None, *PASSING)):
                raise trouble
            if not has_waited:
                logger.warning("%s Trying again.", trouble)
            time.sleep(int(asked_to_wait) if asked_to_wait.isdecimal() else pause)
            pause, has_waited = min(2 * pause, LONGEST_PAUSE), True


def _lines(response: urllib3.BaseHTTPResponse) -> Iterator[str]:
    """Yields each whole line as it comes, until the stream ends or breaks."""
    response.auto_close = False  # type: ignore[attr-defined]
    with suppress(HTTPError):
        yield from (line[:-1] for line in io.TextIOWrapper(response, "utf-8") if line.endswith("\n"))  # type: ignore[type-var]


def _refusal(response: urllib3.BaseHTTPResponse) -> Refused:
    if location := response.get_redirect_location():
        return Refused(response.status, f"The server has moved to {location.partition('/api/v1')[0]}.")
    try:
        return Refused(response.status, json.decode(response.data)["detail"])
    except (msgspec.DecodeError, KeyError, TypeError):
        return Refused(response.status, f"The server answered {response.status} {response.reason}.")
