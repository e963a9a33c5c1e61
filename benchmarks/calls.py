"""How many Python functions a move calls, from the WSGI request to the frames of both seats' live streams."""

import secrets
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from itertools import islice
from types import CodeType, FrameType
from typing import Any

from flask import Flask
from msgspec import json
from werkzeug.test import EnvironBuilder

from app.cli.private_store import private_store
from app.http.factory import create_app
from benchmarks.rig import Row, scratch, tally_match
from referee.service import Service
from referee.support.settings import Settings

WARM_UP, MOVES = 10, 40
IN_RELEASE_1 = 1265
"""The same count, made on the code of release 1.0."""


def measure() -> Iterator[Row]:
    counted = count()
    calls, files = counted.total() / MOVES, len({code.co_filename for code in counted})
    beside = f"release 1.0: {IN_RELEASE_1:,}"
    yield Row("Python calls in a move", f"{calls:,.0f}, in {files} files", beside, "Half", calls <= IN_RELEASE_1 / 2)


def count() -> Counter[CodeType]:
    """The calls of each function in `MOVES` moves of tally, each with an Idempotency-Key."""
    counted: Counter[CodeType] = Counter()

    def note(frame: FrameType, event: str, _: object) -> None:
        if event == "call" and frame.f_code.co_filename != __file__:
            counted[frame.f_code] += 1

    with (
        scratch() as data,
        private_store(data) as store,
        closing(Service(Settings(data, store.url, rate_limits=False))) as service,
    ):
        for number, move in enumerate(islice(_moves(create_app(service), service), WARM_UP + MOVES)):
            sys.setprofile(note if number >= WARM_UP else None)
            move()
            sys.setprofile(None)
        service.wakeups.close()
        time.sleep(1)  # for its listener to end before the store does
    return counted


def _moves(app: Flask, service: Service) -> Iterator[Callable[[], None]]:
    """Yields functions that each make the next move, and read its event from both streams."""
    players = [service.players.admit_guest().id for _ in range(2)]
    tokens = [service.tokens.issue(each, "api", "Benchmark") for each in players]
    match = tally_match(service, players, 1000, 0)
    path = f"/api/v1/matches/{match.id}"
    streams = [iter(_answer(app, _request(f"{path}/stream?after={match.seq - 1}", each))) for each in tokens]

    def hear() -> None:
        for stream in streams:
            while not next(stream).startswith(b"id: "):
                pass

    hear()
    while True:
        match = service.matches.latest(match.id)
        body = {"prompt": match.prompt_id(match.asked[0]), "action": {"type": "mark", "cell": match.seq * 37 % 64}}
        request = _request(f"{path}/moves", tokens[match.asked[0].seat], json.encode(body))

        def move(request: dict[str, Any] = request) -> None:
            assert b"receipt" in b"".join(_answer(app, request))
            time.sleep(0.02)  # for the wake-up
            hear()

        yield move


def _request(path: str, token: str, body: bytes | None = None) -> dict[str, Any]:
    headers = {"Authorization": f"Bearer {token}", "Idempotency-Key": secrets.token_hex(16)}
    return EnvironBuilder(path, method="POST" if body else "GET", headers=headers.items(), data=body).get_environ()


def _answer(app: Flask, request: dict[str, Any]) -> Iterable[bytes]:
    return app(request, lambda *_: lambda _: None)
