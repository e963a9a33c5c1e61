"""A match with one sure mistake in it."""

from tests.support.api import finish


def lost_with_an_idle_ship(caller, work, **terms):
    """The caller's one ship, which is the last, points off the field."""
    match = caller.create(seats=["me", "bot:easy"], options={"fleet": [0, 1, 0], "first": 1}, seed="idle", **terms)
    return finish(match, [caller], work)


def kept_to_retry(caller, work, **terms):
    """Returns the address of that mistake's puzzle."""
    match = lost_with_an_idle_ship(caller, work, **terms)
    caller.analysis(match, work)
    (retry,) = caller.at_table(match, "retries").ok()["items"]
    return f"/puzzles/{retry['match']}/{retry['seq']}"
