"""One description of a decision, read as a validator here and as random play.

An ask's `choose` requests each field from a `Pick`. What the pick answers depends on who is reading.
"""

from collections.abc import Iterable
from random import Random
from typing import Any, TypeVar, cast

from games.kit.fields import Allocation, Field, OneOf, Range, SomeOf
from games.kit.parts import A, Action, Ask, S, Seat
from games.kit.refusal import Refusal

T = TypeVar("T")
RANDOM_TRIES = 200


class Pick:
    """Each `refusal` replaces the field's plain message with the rule behind it."""

    def kind(self, *kinds: type[Action]) -> type[Action]:
        """Which action it is. Every `choose` starts here."""
        by_name = {kind.wire_name(): kind for kind in kinds}
        refusal = f"The action needed now is {' or '.join(by_name)}."
        return by_name[self.one_of("type", by_name, refusal)]

    def one_of(self, name: str, values: Iterable[T], refusal: str = "") -> T:
        field = OneOf(name, tuple(values))
        if not field.values:
            raise Refusal(refusal or f"There is no {name} to choose.")
        return cast(T, self.take(field, refusal))

    def number(self, name: str, low: int, high: int, refusal: str = "") -> int:
        return cast(int, self.take(Range(name, low, high), refusal))

    def some_of(self, name: str, items: Iterable[T], low: int, high: int, refusal: str = "") -> tuple[T, ...]:
        return cast(tuple[T, ...], self.take(SomeOf(name, tuple(items), low, high), refusal))

    def allocation(self, name: str, limits: dict[str, int], total: int, refused: dict[str, str]) -> dict[str, int]:
        return cast(dict[str, int], self.take(Allocation(name, limits, total, refused), ""))

    def take(self, field: Field, refusal: str) -> Any:
        raise NotImplementedError


class _Submitted(Pick):
    def __init__(self, action: Action) -> None:
        self._action = action

    def take(self, field: Field, refusal: str) -> Any:
        value = self._action.wire_name() if field.name == "type" else getattr(self._action, field.name)
        if fault := field.fault(value):
            raise Refusal(refusal or fault)
        return value


class _Drawn(Pick):
    def __init__(self, rng: Random) -> None:
        self._rng = rng

    def take(self, field: Field, refusal: str) -> Any:
        return field.draw(self._rng)


def check(ask: Ask[S, Any], state: S, seat: Seat, action: Action) -> None:
    """Raises `Refusal` unless the action is legal."""
    if ask.choose(state, seat, _Submitted(action)) != action:
        raise Refusal("That action has a field which does not apply here.")


def why_refused(ask: Ask[S, Any], state: S, seat: Seat, action: Action) -> str | None:
    """The reason that a player would be given, or None if the action is legal."""
    try:
        check(ask, state, seat, action)
    except Refusal as refusal:
        return str(refusal)
    return None


def random_action(ask: Ask[S, A], state: S, seat: Seat, rng: Random) -> A:
    for _ in range(RANDOM_TRIES):
        try:
            return ask.choose(state, seat, _Drawn(rng))
        except Refusal:
            continue
    return ask.default(state, seat)
