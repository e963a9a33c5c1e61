"""Plays one turn in a world, and lists what a viewer is shown of it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic

from games.kit.conformance.facts import WatchedTable
from games.kit.game import Game, S
from games.kit.motion.cues import Cue
from games.kit.rules import engine
from games.kit.rules.action import Action
from games.kit.rules.chance import Chance
from games.kit.rules.engine import Position
from games.kit.rules.parts import Agenda, Fact, Seat, Sight, Table
from games.kit.rules.state import clone


@dataclass(frozen=True)
class Outcome(Generic[S]):
    """What came of a turn."""

    before: S
    facts: Sequence[Fact[S]]
    after: S
    agenda: Agenda
    chance: Chance


@dataclass(frozen=True)
class World(Generic[S]):
    """All that decides a turn: the position, the move if there is one, and the dice."""

    position: Position[S]
    seat: Seat | None
    action: Action | None
    key: bytes
    counters: Mapping[str, int]
    is_start: bool
    other_draw: int | None = None
    """Which of the turn's draws is to come out differently."""

    @property
    def is_reveal(self) -> bool:
        return self.action is None and not self.is_start

    def play(self, watch_sharing: bool = False) -> Outcome[S]:
        chance = _AlteredChance(self.key, self.counters, self.other_draw)
        table = (WatchedTable if watch_sharing else Table)(clone(self.position.state), chance)
        if self.is_start:
            agenda = engine.advance(table, self.position.agenda)
        elif self.seat is None or self.action is None:
            agenda = engine.reveal(table, self.position.agenda)
        else:
            agenda = engine.answer(table, self.position.agenda, self.seat, self.action)
        return Outcome(self.position.state, table.facts, table.state, agenda, chance)


class _AlteredChance(Chance):
    def __init__(self, key: bytes, counters: Mapping[str, int], altered: int | None) -> None:
        super().__init__(key, counters)
        self._altered = altered

    def below(self, stream: str, size: int) -> int:
        is_altered = len(self.draws) == self._altered
        return (super().below(stream, size) + is_altered * (size // 2)) % size


@dataclass(frozen=True)
class Shown(Generic[S]):
    """One fact, with the states around it, and what a viewer gets of it."""

    fact: Fact[S]
    before: S
    after: S
    seen: Fact[S]
    text: str
    cues: Sequence[Cue]
    view: S


def shown(game: Game[S], outcome: Outcome[S], sight: Sight) -> list[Shown[S]]:
    found: list[Shown[Any]] = []
    state, view = outcome.before, game.view(outcome.before, sight)
    for fact in outcome.facts:
        before, earlier, state = state, view, clone(state)
        fact.apply(state)
        seen, view = fact.seen_by(sight), game.view(state, sight)
        motion = game.motions and game.motions.by_kind.get(type(fact))
        cues = list(motion.cues(seen, earlier, view)) if motion else []
        found.append(Shown(fact, before, state, seen, seen.text(), cues, view))
    return found


def differing_field(one: Any, other: Any) -> str | None:
    """The first field in which two states differ."""
    return next((name for name in one.__struct_fields__ if getattr(one, name) != getattr(other, name)), None)
