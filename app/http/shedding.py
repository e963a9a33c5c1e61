"""Holds the requests that pages send by themselves to a share of the process, so that commands always find room."""

import math
import time
from dataclasses import dataclass

from flask import Response, current_app

from app.http.requests import Request, this_request

SHARE = 0.25
BURST_SECONDS = 0.5
MOST_AT_ONCE = 4


@dataclass
class Allowance:
    """The time that background requests may take: `SHARE` of each second, after a burst of `BURST_SECONDS`.

    Their time includes waiting for other requests, so the busier the process, the fewer are served.
    """

    running: int = 0
    charged_until: float = 0.0
    repaid_at: float = 0.0
    """When the time that they have taken so far will be within their share."""

    def wait(self, at: float) -> float:
        """The seconds until another may start, which is 0 if it may now."""
        overdrawn = self.repaid_at - at - BURST_SECONDS / SHARE
        return max(overdrawn, float(self.running >= MOST_AT_ONCE))

    def begin(self, at: float) -> None:
        if not self.running:
            self.charged_until = at
        self.running += 1

    def end(self, at: float) -> None:
        """Charges the time up to now. What several requests spent side by side counts once."""
        self.repaid_at = max(self.repaid_at, self.charged_until) + (at - self.charged_until) / SHARE
        self.running, self.charged_until = self.running - 1, at


def is_background() -> bool:
    return this_request().is_background


def admit(asked: Request) -> Response | None:
    """Lets a background request in, or returns its refusal. It asks the store nothing, and so costs next to nothing."""
    allowance: Allowance = current_app.extensions["allowance"]
    if wait := allowance.wait(start := time.monotonic()):
        words = "The server is busy. Try again in a moment."
        return Response(words, 503, {"Retry-After": str(math.ceil(wait))}, mimetype="text/plain")
    allowance.begin(start)
    asked.hold().callback(lambda: allowance.end(time.monotonic()))
    return None
