"""Builds an action pick by pick, each pick a small number."""

from collections import Counter
from collections.abc import Callable, Generator, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeAlias

from msgspec import inspect, to_builtins

from games.kit import Ask, Game, Refusal, Seat
from games.kit.rules.fields import Allocation, Field, OneOf, Range, SomeOf
from games.kit.rules.question import next_field

NUMBERS = 64
"""Picks below this stand for a number, a digit, or a place in a list."""
DONE = NUMBERS
"""The pick that ends a list. The game's words follow it."""


@dataclass(frozen=True)
class Choice:
    """What can be picked next."""

    field: str
    meanings: dict[int, Any]
    """What each legal pick stands for. A digit stands for the values that begin so."""
    so_far: dict[str, Any]


Picking: TypeAlias = Generator[Choice, int, Any]
Fits: TypeAlias = Callable[[Any], bool]


def words_of(game: Game[Any], state: Any) -> list[str]:
    """The texts that have a pick of their own: the kinds of action, their literals, and the game's `words`."""
    kinds = [inspect.type_info(kind) for kind in game.codec.action_kinds]
    literals = (each for kind in kinds for each in _literals(kind))
    return list(dict.fromkeys([*(kind.wire_name() for kind in game.codec.action_kinds), *literals, *game.words(state)]))


def _literals(kind: inspect.Type) -> Iterator[str]:
    match kind:
        case inspect.LiteralType():
            yield from (each for each in kind.values if isinstance(each, str))
        case inspect.StructType():
            yield from (each for field in kind.fields for each in _literals(field.type))
        case inspect.UnionType():
            yield from (each for inner in kind.types for each in _literals(inner))
        case inspect.Metadata(type=inner) | inspect.VarTupleType(item_type=inner) | inspect.DictType(key_type=inner):
            yield from _literals(inner)


class ActionBuilder:
    """Walks an ask's `choose` on a seat's view."""

    def __init__(self, ask: Ask[Any, Any], view: Any, seat: Seat, words: Sequence[str]) -> None:
        self._ask, self._view, self._seat = ask, view, seat
        self._picks = {word: pick for pick, word in enumerate(words, start=DONE + 1)}
        self._so_far: dict[str, Any] = {}
        self._field = ""

    def action(self) -> Picking:
        """Yields each choice, is sent each pick, and returns the action. Raises `Refusal` at a dead end."""
        answers: tuple[Any, ...] = ()
        while isinstance(following := next_field(self._ask, self._view, self._seat, answers), Field):
            self._field = following.name
            value = yield from self._value(following, partial(self._leads_on, answers))
            answers, self._so_far[following.name] = (*answers, value), value
        return following

    def _leads_on(self, answers: tuple[Any, ...], value: Any) -> bool:
        """Whether an action can follow, as far as that shows without trying a range or a list."""
        try:
            following = next_field(self._ask, self._view, self._seat, answers := (*answers, value))
        except Refusal:
            return False
        return not isinstance(following, OneOf) or any(self._leads_on(answers, each) for each in following.values)

    def _value(self, field: Field, fits: Fits) -> Picking:
        match field:
            case OneOf():
                return (yield from self._one(list(field.every()), fits))
            case Range():
                return (yield from self._one(range(field.min, field.max + 1), fits))
            case SomeOf():
                return (yield from self._several(field.left_after, field.min, fits))
        assert isinstance(field, Allocation)
        room = [place for place, limit in field.limits.items() for _ in range(limit)]
        units = SomeOf(field.name, tuple(room), 0, field.total)
        return dict(Counter((yield from self._several(units.left_after, 0, lambda each: fits(dict(Counter(each)))))))

    def _several(self, left_after: Callable[[tuple[Any, ...]], list[Any]], least: int, fits: Fits) -> Picking:
        taken: tuple[Any, ...] = ()

        def may_take(item: Any) -> bool:
            return bool(left_after((*taken, item))) or fits((*taken, item))

        while left := left_after(taken):
            self._so_far[self._field] = taken
            item = yield from self._one(left, may_take, may_stop=len(taken) >= least and fits(taken))
            if item is Ellipsis:
                break
            taken += (item,)
        return taken

    def _one(self, values: Sequence[Any], fits: Fits, may_stop: bool = False) -> Picking:
        """Picks one of the values, or Ellipsis to stop. Values with no picks of their own go by their place."""
        stop = {DONE: ...} if may_stop else {}
        if all(self._own_pick(each) is not None for each in values):
            return (yield from self._ask_for({self._own_pick(each): each for each in values if fits(each)} | stop))
        size = 10 ** (len(str(len(values) - 1)) - 1) if len(values) > NUMBERS else 1
        while size > 1:
            parts = {digit: values[at : at + size] for digit, at in enumerate(range(0, len(values), size))}
            values = yield from self._ask_for(parts | stop)
            if values is Ellipsis:
                return values
            self._so_far[f"{self._field}_from"], size, stop = values[0], size // 10, {}
        found = yield from self._ask_for({place: each for place, each in enumerate(values) if fits(each)} | stop)
        self._so_far.pop(f"{self._field}_from", None)
        return found

    def _own_pick(self, value: Any) -> Any:
        if isinstance(value, int):
            return int(value) if 0 <= value < NUMBERS else None
        return self._picks.get(value) if isinstance(value, str) else None

    def _ask_for(self, meanings: dict[int, Any]) -> Picking:
        """Takes a pick that has no alternative without asking, unless it is the first: a seat always gets a step."""
        if not meanings:
            raise Refusal("No pick leads on from here.")
        if len(meanings) == 1 and self._so_far:
            return next(iter(meanings.values()))
        return meanings[(yield Choice(self._field, meanings, to_builtins(self._so_far)))]
