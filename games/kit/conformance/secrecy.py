"""Checks that a turn keeps the secrets that the view hides.

The turn is played again in twin worlds, each with one thing changed:

- The secrets that there were, drawn anew by `sample`. A viewer must be shown the same, until a fact that reveals.
- One draw, or the move. If that changes only what the view hides, the viewer must again be shown the same.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice, zip_longest
from random import Random
from typing import Any, Generic

from msgspec import structs

from games.kit.conformance import inference
from games.kit.conformance.twins import Outcome, Shown, World, differing_field, shown
from games.kit.game import Game, S
from games.kit.rules.chance import Chance
from games.kit.rules.engine import Position
from games.kit.rules.legality import random_action, why_refused
from games.kit.rules.parts import End, SealedAsk, Sight, Table
from games.kit.rules.refusal import Mistake, Refusal
from games.kit.rules.state import clone
from games.kit.scene import Draw, Scene

SAMPLES, MOST_ALTERED, LONGEST_QUOTE = 8, 5, 200
OR_DECLARE = "If the rules do show it to all, add the fact to the game's `reveals`, or record such a fact first."


@dataclass(frozen=True)
class Secrecy(Generic[S]):
    game: Game[S]
    seats: int
    rng: Random
    draw: Draw | None

    def check(self, world: World[S], outcome: Outcome[S], thoroughly: bool) -> None:
        """Checks the turn for a spectator and each seat or, unless `thoroughly`, for one of them."""
        sights: list[Sight] = [(), *((seat,) for seat in range(self.seats))]
        self._check_sealed(world)
        for sight in sights if thoroughly else [self.rng.choice(sights)]:
            board = self._board(outcome, sight)
            if self._has_secrets(outcome, sight):
                ours = shown(self.game, outcome, sight)
                if twin := self._with_other_secrets(world, sight):
                    self._check_old_secrets(world, outcome, ours, twin, sight, board)
                for twin in self._with_other_luck_or_move(world, outcome, sight, thoroughly):
                    self._check_new_secrets(outcome, ours, twin, sight)

    def _has_secrets(self, outcome: Outcome[S], sight: Sight) -> bool:
        hides = any(self.game.view(state, sight) != state for state in (outcome.before, outcome.after))
        return hides or any(fact.seen_by(sight) != fact for fact in outcome.facts)

    def _with_other_secrets(self, world: World[S], sight: Sight) -> Outcome[S] | None:
        """The turn in a sample of the view. None if no sample differs from the world and allows its move."""
        real, ask = world.position, world.position.ask
        view = self.game.view(real.state, sight)
        for _ in range(SAMPLES if view != real.state else 0):
            state = self.game.sample(view, self.rng)
            if ask and world.seat is not None and world.action and why_refused(ask, state, world.seat, world.action):
                continue
            if state != real.state:
                try:
                    return replace(world, position=Position(state, real.agenda)).play()
                except Refusal as refusal:
                    raise Mistake(f"{world.action} is refused only after `choose` allowed it: {refusal}") from None
        return None

    def _with_other_luck_or_move(
        self, world: World[S], outcome: Outcome[S], sight: Sight, thoroughly: bool
    ) -> Iterator[Outcome[S]]:
        draws = range(len(outcome.chance.draws))
        for number in self.rng.sample(draws, min(len(draws), MOST_ALTERED if thoroughly else 1)):
            yield replace(world, other_draw=number).play()
        if world.seat not in sight:
            yield from (each.play() for each in islice(self._other_moves(world), MOST_ALTERED if thoroughly else 1))

    def _other_moves(self, world: World[S]) -> Iterator[World[S]]:
        """Yields the world with other legal moves: of another kind, or with a single field changed."""
        ask, state, seat, action = world.position.ask, world.position.state, world.seat, world.action
        if ask is None or seat is None or action is None:
            return
        for _ in range(SAMPLES):
            others = [drawn := random_action(ask, state, seat, self.rng)]
            if type(drawn) is type(action):
                fields = self.rng.sample(action.__struct_fields__, len(action.__struct_fields__))
                others = [structs.replace(action, **{name: getattr(drawn, name)}) for name in fields]
            legal = (each for each in others if each != action and not why_refused(ask, state, seat, each))
            yield from (replace(world, action=each) for each in legal)

    def _check_sealed(self, world: World[S]) -> None:
        ask = world.position.ask
        if isinstance(ask, SealedAsk) and world.seat is not None and (other := next(self._other_moves(world), None)):
            tables = [Table(clone(world.position.state), Chance(world.key)) for _ in range(2)]
            for table, each in zip(tables, (world, other), strict=True):
                ask.resolve(table, world.seat, each.action)
            if self.game.view(tables[0].state, ()) != self.game.view(tables[1].state, ()):
                raise Mistake(f"`view` gives away a sealed answer to {type(ask).__name__}. Blank it for other seats.")

    def _check_old_secrets(
        self, world: World[S], real: Outcome[S], ours: Sequence[Shown[S]], twin: Outcome[S], sight: Sight, board: str
    ) -> None:
        """Compares the turn with its twin in a world that looked the same."""
        if self.game.reveals is None and self._seems_to_reveal(world, real, twin, sight):
            return
        if self._stay_alike(ours, shown(self.game, twin, sight), sight):
            if real.agenda != twin.agenda and not _has_ended(real, twin):
                raise _leak_by_agenda(real, twin, sight)
            if real.agenda == twin.agenda and board != self._board(twin, sight):
                raise Mistake(f"The board gives a secret away to {_who(sight)}. Draw it from its scene alone.")

    def _stay_alike(self, ours: Sequence[Shown[S]], theirs: Sequence[Shown[S]], sight: Sight) -> bool:
        """Whether two worlds that looked alike still do. Raises if it is not a reveal that tells them apart."""
        for one, other in zip_longest(ours, theirs):
            is_declared = any(each and self._is_declared(each) for each in (one, other))
            if not (one and other and type(one.fact) is type(other.fact)):
                if is_declared:
                    return False
                first, second = (type(each.fact).__name__ if each else "nothing" for each in (one, other))
                raise _leak("What happens next", sight, first, second, OR_DECLARE)
            if _first_difference(one, other) or one.view != other.view:
                is_hidden_here = one.seen == other.seen and one.fact != other.fact
                if _is_private(one, other) or (is_declared and not is_hidden_here):
                    return False
                raise _leak_by(one, other, sight)
        return True

    def _seems_to_reveal(self, world: World[S], real: Outcome[S], twin: Outcome[S], sight: Sight) -> bool:
        def told(outcome: Outcome[S], viewer: Sight) -> list[Any]:
            return [fact.seen_by(viewer) for fact in outcome.facts]

        is_told_in_private = told(real, sight) != told(twin, sight) and told(real, ()) == told(twin, ())
        return (
            world.is_reveal
            or _has_ended(real, twin)
            or is_told_in_private
            or self.game.view(real.after, sight) != self.game.view(twin.after, sight)
            or inference.spends_a_secret(real, twin)
        )

    def _check_new_secrets(self, real: Outcome[S], ours: Sequence[Shown[S]], twin: Outcome[S], sight: Sight) -> None:
        """Compares the turn with one that had another draw or move, up to where the viewer may tell them apart."""
        theirs, is_strict = shown(self.game, twin, sight), self.game.reveals is not None
        for place, (one, other) in enumerate(zip_longest(ours, theirs)):
            if not (one and other and type(one.fact) is type(other.fact)):
                return
            if one.view != other.view:
                if one.seen == other.seen and (is_strict or inference.view_shows_the_fact(one, other)):
                    raise _leak_by(one, other, sight)
                return
            if _first_difference(one, other):
                is_secret = one.before == other.before and one.after != other.after and not self._is_declared(one)
                if is_secret and (is_strict or inference.stores_a_secret(one, other)):
                    raise _leak_by(one, other, sight)
                return
            if is_strict and one.after != other.after:  # the worlds now differ in a secret
                if not self._stay_alike(ours[place + 1 :], theirs[place + 1 :], sight):
                    return
                break
        if real.agenda != twin.agenda and real.after != twin.after and not _has_ended(real, twin):
            raise _leak_by_agenda(real, twin, sight)

    def _is_declared(self, shown_fact: Shown[S]) -> bool:
        return isinstance(shown_fact.fact, tuple(self.game.reveals or ()))

    def _board(self, outcome: Outcome[S], sight: Sight) -> str:
        if self.draw is None:
            return ""
        position = Position(self.game.view(outcome.after, sight), outcome.agenda)
        asked = position.ask.seats(position.state) if position.ask else ()
        seat = next((each for each in sight if each in asked), None)
        recent = [fact.seen_by(sight) for fact in outcome.facts]
        return str(self.draw(self.game, Scene(position.state, position.agenda, sight, seat, recent), self.seats))


def _has_ended(*outcomes: Outcome[Any]) -> bool:
    return any(isinstance(each.agenda[0], End) for each in outcomes)


def _first_difference(one: Shown[S], other: Shown[S]) -> str | None:
    return next((name for name in ("seen", "text", "cues") if getattr(one, name) != getattr(other, name)), None)


def _is_private(one: Shown[S], other: Shown[S]) -> bool:
    """Whether the viewer is told of a difference that a spectator is not."""
    return one.seen != other.seen and one.fact.seen_by(()) == other.fact.seen_by(())


def _leak_by(one: Shown[S], other: Shown[S], sight: Sight) -> Mistake:
    name = type(one.fact).__name__
    match _first_difference(one, other):
        case "seen":
            return _leak(f"The fact {name}", sight, one.seen, other.seen, f"Blank it in `seen_by`. {OR_DECLARE}")
        case "text":
            return _leak(f"The text of {name}", sight, one.text, other.text, "Word it from the fact's own fields.")
        case "cues":
            return _leak(f"A cue of {name}", sight, one.cues, other.cues, "Make it from the fact and the views.")
    field = differing_field(one.view, other.view)
    if one.fact != other.fact:
        return Mistake(f"`view` gives a secret away to {_who(sight)}: `{field}` shows what {name}.seen_by hides.")
    return Mistake(f"After {name}, `view` shows {_who(sight)} a secret in `{field}`. Blank it there. {OR_DECLARE}")


def _leak_by_agenda(real: Outcome[S], twin: Outcome[S], sight: Sight) -> Mistake:
    one, other = next(pair for pair in zip_longest(real.agenda, twin.agenda) if pair[0] != pair[1])
    advice = "The agenda is public: keep secrets in the state, and ask a seat even if it has nothing to play."
    return _leak("The agenda, and so the prompt,", sight, one, other, advice)


def _leak(what: str, sight: Sight, one: object, other: object, advice: str) -> Mistake:
    return Mistake(
        f"{what} gives a secret away to {_who(sight)}. Two worlds have the same view, yet one shows\n"
        f"    {str(one)[:LONGEST_QUOTE]}\nand the other\n    {str(other)[:LONGEST_QUOTE]}\n{advice}"
    )


def _who(sight: Sight) -> str:
    return next((f"seat {seat}" for seat in sight), "a spectator")
