"""Validates an action, or draws a random one, by running an ask's `choose`."""

from random import Random
from typing import Any

from games.kit.rules.action import A, Action
from games.kit.rules.fields import Field
from games.kit.rules.parts import Ask, S, Seat
from games.kit.rules.pick import Pick
from games.kit.rules.refusal import Mistake, Refusal

RANDOM_TRIES = 200


class _Submitted(Pick):
    """A pick that answers with the fields of a submitted action, and refuses any that is not allowed."""

    def __init__(self, ask: Ask[Any, Any], action: Action) -> None:
        self._ask = ask
        self._action = action

    def take(self, field: Field, refusal: str) -> Any:
        try:
            value = self._action.wire_name() if field.name == "type" else getattr(self._action, field.name)
        except AttributeError:
            raise misnamed_pick(self._ask, field.name, self._action) from None
        if fault := field.fault(value):
            raise Refusal(refusal or fault)
        return value


class _Drawn(Pick):
    """A pick that answers at random."""

    def __init__(self, rng: Random) -> None:
        self._rng = rng

    def take(self, field: Field, refusal: str) -> Any:
        return field.draw(self._rng)


def misnamed_pick(ask: Ask[Any, Any], name: str, action: Action) -> Mistake:
    return Mistake(
        f"{type(ask).__name__}.choose picks {name!r}, which is no field of {type(action).__name__}. "
        f"A pick must have the name of the field that it fills: {', '.join(action.__struct_fields__) or 'it has none'}."
    )


def check(ask: Ask[S, Any], state: S, seat: Seat, action: Action) -> None:
    """Raises `Refusal` unless the action is legal."""
    if ask.choose(state, seat, _Submitted(ask, action)) != action:
        raise Refusal("That action has a field which does not apply here.")


def why_refused(ask: Ask[S, Any], state: S, seat: Seat, action: Action) -> str | None:
    """The reason that a player would be given, or None if the action is legal."""
    try:
        check(ask, state, seat, action)
    except Refusal as refusal:
        return str(refusal)
    return None


def random_action(ask: Ask[S, A], state: S, seat: Seat, rng: Random) -> A:
    """Draws a legal action, or falls back on the ask's default if every try is refused."""
    for _ in range(RANDOM_TRIES):
        try:
            return ask.choose(state, seat, _Drawn(rng))
        except Refusal:
            continue
    return ask.default(state, seat)
