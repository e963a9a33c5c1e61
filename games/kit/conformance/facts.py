"""Checks each fact on its own: its blanked forms, and that it keeps nothing in common with the state."""

from collections.abc import Iterator, Sequence
from typing import Any

from msgspec import Struct, structs

from games.kit.rules.parts import Fact, S, Table
from games.kit.rules.refusal import Mistake


def check_facts(facts: Sequence[Fact[Any]], seats: int) -> None:
    for fact in facts:
        for sight in [(), *((seat,) for seat in range(seats))]:
            seen, name = fact.seen_by(sight), type(fact).__name__
            assert seen.seen_by(sight) == seen, f"{name} changes when blanked twice"
            assert "None" not in seen.text(), f"{name} has no sentence for its blanked form: {seen.text()!r}"


class WatchedTable(Table[S]):
    """A table that refuses a fact which shares a mutable value with the state."""

    def record(self, fact: Fact[S]) -> None:
        super().record(fact)
        own = {id(each): name for name, value in structs.asdict(fact).items() for each in _mutables(value)}
        if own and (shared := next((each for each in _mutables(self.state) if id(each) in own), None)) is not None:
            raise Mistake(
                f"{type(fact).__name__}.{own[id(shared)]} shares a {type(shared).__name__} with the state, so a later "
                "change to the state would rewrite the fact. Give the fact a tuple, and copy it in `apply`."
            )


def _mutables(value: object) -> Iterator[object]:
    """Yields each mutable value within. A frozen struct is taken to hold none that anybody changes."""
    if isinstance(value, Struct) and not value.__struct_config__.frozen:
        inner: Any = structs.astuple(value)
    elif isinstance(value, list | dict | set | tuple):
        inner = value.values() if isinstance(value, dict) else value
    else:
        return
    if not isinstance(value, tuple):
        yield value
    for each in inner:
        yield from _mutables(each)
