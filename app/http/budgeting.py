"""Charges what a request writes to its caller's budget, and holds back the commands of one who is over it."""

from contextlib import suppress

from app.http.context import provided
from app.http.requests import Request
from events import metering
from events.store import STORE_FAULTS
from referee.usage.budgets import Budgets, Usage

FREE = {"matches.preview", "lessons.preview", "puzzles.preview", "talk.mark_read", "watching.advance_bookmark"}
"""Commands that add nothing to the store."""
OF_PLAY = {"matches", "match", "table", "orders", "talk", "reviews"}
WAYS_OUT = {"table.resign", "table.leave", "table.cancel", "table.vacation"}

budgets = provided(Budgets)


def admit(asked: Request, player: str) -> None:
    """Only play is ever stopped. Officials, and whoever wants to leave or to sign up, are at most slowed."""
    if asked.method not in ("GET", "HEAD") and (endpoint := asked.endpoint) not in FREE:
        with suppress(*STORE_FAULTS):  # the route will meet the fault, and report it
            budgets.check_command(player, may_stop=asked.blueprint in OF_PLAY and endpoint not in WAYS_OUT)
    asked.charged_to = player
    metering.start()


def charge(asked: Request) -> None:
    if asked.charged_to and (written := metering.stop()):
        budgets.charge(asked.charged_to, Usage(written))
