"""Shares the web process between callers: one who takes more than their part waits, so that the others need not."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from threading import Semaphore
from typing import Any

import greenlet
from flask import Flask, current_app

from app.http.requests import Request
from referee.support.limits import TooOften

MOST_AT_ONCE = 3
"""How many requests of one caller are served side by side. Further ones wait."""
SHARE, BURST_SECONDS = 0.05, 0.5
"""A caller is greedy who takes more than this part of the process's time, after a burst."""
MOST_PRESENT = 6
"""So is one who sends more requests at once than a browser does."""
GREEDY_SHARE = 0.1
"""The part of the process's time that all the greedy get together, while anybody else is about."""
ABOUT_SECONDS, LONGEST_WAIT_SECONDS = 1, 5


@dataclass
class Caller:
    places: Semaphore = field(default_factory=lambda: Semaphore(MOST_AT_ONCE))
    present: int = 0
    """How many of their requests are running or waiting."""
    repaid_at: float = 0.0
    """When the time that they have taken so far will be within their share."""

    def is_greedy(self, at: float) -> bool:
        return self.repaid_at - at > BURST_SECONDS / SHARE or self.present > MOST_PRESENT

    def charge(self, seconds: float, at: float) -> None:
        """The debt is capped, so that a caller who stops is soon served as before."""
        self.repaid_at = min(max(self.repaid_at, at) + seconds / SHARE, at + 2 * BURST_SECONDS / SHARE)


class Pacer:
    """Lets the greedy in one request at a time between them, with pauses for everybody else."""

    def __init__(self) -> None:
        self._callers: dict[str, Caller] = {}
        self._greedy_place = Semaphore()
        self._greedy_from = self._others_until = self._tidied_at = 0.0

    @contextmanager
    def turn(self, who: str) -> Iterator[None]:
        """Waits until the caller may be served, and charges them for the block. Raises `TooOften` after too long."""
        self._forget_the_idle()
        caller = self._callers.setdefault(who, Caller())
        caller.present += 1
        try:
            with _holding(caller.places), self._in_its_lane(caller), _charging(caller):
                yield
        finally:
            caller.present -= 1

    @contextmanager
    def _in_its_lane(self, caller: Caller) -> Iterator[None]:
        if not caller.is_greedy(time.monotonic()):
            self._others_until = time.monotonic() + ABOUT_SECONDS
            yield
            return
        with _holding(self._greedy_place):
            if (pause := min(self._greedy_from, self._others_until) - time.monotonic()) > 0:
                time.sleep(min(pause, ABOUT_SECONDS))
            began = own_seconds()
            yield
            self._greedy_from = time.monotonic() + (own_seconds() - began) * (1 / GREEDY_SHARE - 1)

    def _forget_the_idle(self) -> None:
        if (at := time.monotonic()) > self._tidied_at + 60:
            self._tidied_at = at
            self._callers = {who: each for who, each in self._callers.items() if each.present or each.repaid_at > at}


def register(app: Flask) -> None:
    app.extensions["pacer"] = Pacer()
    greenlet.settrace(_note_switch)


def wait_for_turn(asked: Request, who: str) -> None:
    asked.hold().enter_context(current_app.extensions["pacer"].turn(who))


def own_seconds() -> float:
    """A clock that runs only while the current greenlet does, so that a request is not charged for its waits."""
    return time.perf_counter() - getattr(greenlet.getcurrent(), "seconds_waited", 0.0)


def _note_switch(_: str, pair: Any) -> None:
    origin, target = pair
    origin.left_at = at = time.perf_counter()
    target.seconds_waited = getattr(target, "seconds_waited", 0.0) + at - getattr(target, "left_at", at)


@contextmanager
def _charging(caller: Caller) -> Iterator[None]:
    began = own_seconds()
    yield
    caller.charge(own_seconds() - began, time.monotonic())


@contextmanager
def _holding(places: Semaphore) -> Iterator[None]:
    if not places.acquire(timeout=LONGEST_WAIT_SECONDS):
        raise TooOften("requests at once", LONGEST_WAIT_SECONDS)
    try:
        yield
    finally:
        places.release()
