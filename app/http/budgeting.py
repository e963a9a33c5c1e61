"""Charges what a request writes to its caller's budget, and holds back the commands of one who is over it."""

from contextlib import suppress

from flask import Flask, g, request

from app.http.context import known_holder, provided
from events import metering
from events.store import STORE_FAULTS
from referee.usage.budgets import Budgets, Usage

FREE = {"matches.preview", "lessons.preview", "puzzles.preview", "talk.mark_read", "watching.advance_bookmark"}
"""Commands that add nothing to the store."""
OF_PLAY = {"matches", "match", "table", "orders", "talk", "reviews"}
WAYS_OUT = {"table.resign", "table.leave", "table.cancel", "table.vacation"}

budgets = provided(Budgets)


def register(app: Flask) -> None:
    app.before_request(_admit)
    app.teardown_request(_charge)


def _admit() -> None:
    """Only play is ever stopped. Officials, and whoever wants to leave or to sign up, are at most slowed."""
    if not (player := known_holder()):
        return
    if request.method not in ("GET", "HEAD") and request.endpoint not in FREE:
        with suppress(*STORE_FAULTS):  # the route will meet the fault, and report it
            budgets.check_command(player, may_stop=request.blueprint in OF_PLAY and request.endpoint not in WAYS_OUT)
    g.charged_to = player
    metering.start()


def _charge(_: BaseException | None) -> None:
    if (player := g.pop("charged_to", None)) and (written := metering.stop()):
        budgets.charge(player, Usage(written))
