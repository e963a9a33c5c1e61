"""Tells a reveal from a leak in a game that does not list its `reveals`. In doubt, it is taken for a reveal."""

from collections import Counter
from collections.abc import Iterator
from typing import Any, TypeAlias

from msgspec import to_builtins

from games.kit.conformance.twins import Outcome, Shown
from games.kit.rules.state import clone

Leaves: TypeAlias = Counter[tuple[tuple[Any, ...], Any]]
"""The plain values in a state, each with its path. Those in one list share a path, so that their order is no matter."""


def difference(one: object, other: object) -> Leaves:
    ours, theirs = _leaves(one), _leaves(other)
    return (ours - theirs) + (theirs - ours)


def spends_a_secret(one: Outcome[Any], other: Outcome[Any]) -> bool:
    """Whether something that set the worlds apart has gone by the end of the turn, as hands do at a showdown."""
    return bool(difference(one.before, other.before) - difference(one.after, other.after))


def stores_a_secret(one: Shown[Any], other: Shown[Any]) -> bool:
    """Whether the fact puts what differs into the state, and does not just take it out or add it to a total."""
    before, after = _leaves(one.before), _leaves(one.after)
    gained = {path for path, _ in after - before - (_leaves(other.after) - _leaves(other.before))}
    replaced = {path for path, value in before - after if value is not None}
    return bool(gained - replaced) or (bool(gained) and _is_idempotent(one))


def view_shows_the_fact(one: Shown[Any], other: Shown[Any]) -> bool:
    """Whether the view has every value in which two facts differ, though they are blanked alike."""
    in_facts = {value for _, value in difference(one.fact, other.fact)}
    return bool(in_facts) and in_facts <= {value for _, value in difference(one.view, other.view)}


def _is_idempotent(shown: Shown[Any]) -> bool:
    again = clone(shown.after)
    try:
        shown.fact.apply(again)
    except Exception:  # such as taking out a card that has gone
        return False
    return bool(again == shown.after)


def _leaves(value: object) -> Leaves:
    return Counter(_walk(to_builtins(value), ()))


def _walk(value: Any, path: tuple[Any, ...]) -> Iterator[tuple[tuple[Any, ...], Any]]:
    if isinstance(value, dict):
        for key, each in value.items():
            yield from _walk(each, (*path, key))
    elif isinstance(value, list | tuple):
        for index, each in enumerate(value):
            yield from _walk(each, (*path, index) if isinstance(each, dict | list | tuple) else path)
    else:
        yield path, value
