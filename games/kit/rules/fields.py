"""The kinds of field that a decision is made of. Each can validate a value, draw one, and list them all."""

from collections import Counter
from collections.abc import Iterator
from random import Random
from typing import Any

from msgspec import Struct


class Field(Struct, frozen=True, tag_field="kind", omit_defaults=True):
    name: str

    def fault(self, value: Any) -> str | None:
        """Returns why the value is not allowed, or None if it is."""
        raise NotImplementedError

    def draw(self, rng: Random) -> Any:
        raise NotImplementedError

    def every(self) -> Iterator[Any]:
        raise NotImplementedError


class OneOf(Field, frozen=True, tag="one_of"):
    values: tuple[Any, ...]

    def fault(self, value: Any) -> str | None:
        if value in self.values:
            return None
        return f"The {self.name} must be one of: {_listed(self.values)}."

    def draw(self, rng: Random) -> Any:
        return rng.choice(self.values)

    def every(self) -> Iterator[Any]:
        return (value for index, value in enumerate(self.values) if value not in self.values[:index])


class Range(Field, frozen=True, tag="range"):
    min: int
    max: int

    def fault(self, value: int) -> str | None:
        if self.min <= value <= self.max:
            return None
        return f"The {self.name} must be from {self.min} to {self.max}."

    def draw(self, rng: Random) -> int:
        return rng.randint(self.min, self.max)

    def every(self) -> Iterator[int]:
        return iter(range(self.min, self.max + 1))


class SomeOf(Field, frozen=True, tag="some_of"):
    """A choice of `min` to `max` of the items, in any order, each at most as often as it is listed."""

    items: tuple[Any, ...]
    min: int
    max: int

    def fault(self, value: tuple[Any, ...]) -> str | None:
        if self.min <= len(value) <= self.max and not Counter(value) - Counter(self.items):
            return None
        amount = self.min if self.min == self.max else f"{self.min} to {self.max}"
        return f"The {self.name} must be {amount} of: {_listed(self.items)}."

    def draw(self, rng: Random) -> tuple[Any, ...]:
        return tuple(rng.sample(self.items, rng.randint(self.min, self.max)))

    def every(self, taken: tuple[Any, ...] = ()) -> Iterator[tuple[Any, ...]]:
        """Yields each order of a choice, since it matters to some decisions."""
        if len(taken) >= self.min:
            yield taken
        for item in self.left_after(taken):
            yield from self.every((*taken, item))

    def left_after(self, taken: tuple[Any, ...]) -> list[Any]:
        return list(Counter(self.items) - Counter(taken)) if len(taken) < self.max else []


class Allocation(Field, frozen=True, tag="allocation"):
    """Up to `total` things shared among places, each with its limit. `refused` explains places that are closed."""

    limits: dict[str, int]
    total: int
    refused: dict[str, str]

    def fault(self, value: dict[str, int]) -> str | None:
        for place, number in value.items():
            if place not in self.limits:
                return self.refused.get(place, f"There is no place called {place!r}.")
            if not 0 <= number <= self.limits[place]:
                return f"{place} takes from 0 to {self.limits[place]} of your {self.name}, not {number}."
        if sum(value.values()) > self.total:
            return f"You have {self.total} {self.name} to place, not {sum(value.values())}."
        return None

    def draw(self, rng: Random) -> dict[str, int]:
        room = [place for place, limit in self.limits.items() for _ in range(limit)]
        return dict(Counter(rng.sample(room, min(self.total, len(room)))))

    def every(self) -> Iterator[dict[str, int]]:
        return _shares(list(self.limits.items()), self.total)


def _shares(limits: list[tuple[str, int]], total: int) -> Iterator[dict[str, int]]:
    yield {}
    for index, (place, limit) in enumerate(limits):
        for number in range(1, min(limit, total) + 1):
            yield from ({place: number} | rest for rest in _shares(limits[index + 1 :], total - number))


def _listed(values: tuple[Any, ...], most: int = 20) -> str:
    return ", ".join(map(str, values[:most])) + (", …" if len(values) > most else "")
