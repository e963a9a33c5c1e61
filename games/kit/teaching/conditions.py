"""Tests a lesson's conditions, which are Jinja expressions as in a board's template."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

from jinja2 import Environment, StrictUndefined
from msgspec import to_builtins

from games.kit.review.variation import Variation
from games.kit.rules.orders import Order
from games.kit.rules.parts import Seat


def holds(condition: str, **names: object) -> bool:
    return bool(_compiled(condition)(**names))


def names_in(variation: Variation, seat: Seat, orders: Sequence[Order[Any]]) -> dict[str, object]:
    """Returns what a condition can speak of, after the play so far."""
    position = variation.position

    def happened(fact_type: str, /, **fields: object) -> int:
        facts = (fact for ply in variation.plies for fact in ply.facts if fact.wire_name() == fact_type)
        return sum(fields.items() <= to_builtins(fact).items() for fact in facts)

    def played(action_type: str, /, **fields: object) -> int:
        own = (action for mover, action in variation.moves if mover == seat and action.wire_name() == action_type)
        return sum(fields.items() <= to_builtins(action).items() for action in own)

    is_asked = position.ask is not None and seat in position.ask.waiting_for(position.state)
    return {
        "before": variation.plies[0].position.state,
        "after": position.state,
        "ask": position.agenda[0].wire_name() if is_asked else "",
        "won": position.result is not None and seat in position.result.winners,
        "result": position.result,
        "orders": orders,
        "happened": happened,
        "played": played,
    }


@cache
def _compiled(condition: str) -> Callable[..., object]:
    return Environment(undefined=StrictUndefined).compile_expression(condition, undefined_to_none=False)
