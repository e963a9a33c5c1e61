"""Lists what an ask offers, as fields to fill or as whole actions, by running its `choose`."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Any

import msgspec

from games.kit.rules.action import Action
from games.kit.rules.fields import Field, OneOf
from games.kit.rules.parts import Ask, S, Seat
from games.kit.rules.pick import Pick
from games.kit.rules.refusal import Refusal

Fields = list[dict[str, Any]]
EXAMPLES, DRAWS = 4, 24


def question(ask: Ask[S, Any], state: S, seat: Seat) -> dict[str, Fields]:
    """Describes the fields that the seat must fill, in order.

    A `one_of` lists its legal `values`, and under `refused` the others with their reasons. Where the later
    fields depend on the value, `then` holds them for each value in turn.
    """
    return {"fields": _fields_after((), ask, state, seat, exact=True)}


def offered(ask: Ask[S, Any], state: S, seat: Seat, rng: Random, answers: tuple[Any, ...] = ()) -> Iterator[Action]:
    """Yields legal actions in random order: every value of a `one_of`, and a few of any other field."""
    try:
        following = next_field(ask, state, seat, answers)
    except Refusal:
        return
    if isinstance(following, Action):
        yield following
        return
    values = _examples(following, rng)
    for value in rng.sample(values, len(values)):
        yield from offered(ask, state, seat, rng, (*answers, value))


def next_field(ask: Ask[S, Any], state: S, seat: Seat, answers: tuple[Any, ...]) -> Field | Action:
    """Returns the field that follows these answers, or the action that they complete. May raise `Refusal`."""
    try:
        action: Action = ask.choose(state, seat, _Scripted(answers))
    except _Reached as reached:
        return reached.field
    return action


def _examples(field: Field, rng: Random) -> Sequence[Any]:
    if isinstance(field, OneOf):
        return field.values
    drawn = {repr(value): value for value in (field.draw(rng) for _ in range(DRAWS))}
    return list(drawn.values())[:EXAMPLES]


class _Reached(Exception):
    """Raised to stop `choose` at the first field that has no answer yet."""

    def __init__(self, field: Field) -> None:
        self.field = field


class _Scripted(Pick):
    """A pick that gives the answers so far, then stops `choose` at the next field."""

    def __init__(self, answers: tuple[Any, ...]) -> None:
        self._answers = list(reversed(answers))

    def take(self, field: Field, refusal: str) -> Any:
        if not self._answers:
            raise _Reached(field)
        return self._answers.pop()


def _fields_after(answers: tuple[Any, ...], ask: Ask[S, Any], state: S, seat: Seat, exact: bool) -> Fields:
    """Describes the fields that follow these answers. `exact` is false once an answer is only an example."""
    try:
        ask.choose(state, seat, _Scripted(answers))
        return []
    except Refusal:
        # A refusal of a mere example says nothing about the field's other values.
        if exact:
            raise
        return []
    except _Reached as reached:
        field = reached.field

    described = msgspec.to_builtins(field)
    if not isinstance(field, OneOf):
        example = field.draw(Random(0))
        return [described, *_fields_after((*answers, example), ask, state, seat, exact=False)]

    values, branches, refused = [], [], []
    for value in field.values:
        try:
            branches.append(_fields_after((*answers, value), ask, state, seat, exact))
            values.append(value)
        except Refusal as refusal:
            refused.append({"value": value, "reason": str(refusal)})
    if not values:
        raise Refusal(refused[0]["reason"])
    described["values"] = values
    if refused:
        described["refused"] = refused
    if all(branch == branches[0] for branch in branches):
        return [described, *branches[0]]
    return [described | {"then": branches}]
