"""Plays a lesson: where each step stands, and what comes of an answer to it."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from random import Random
from typing import Any

from msgspec import json

from games.kit.game import Game, default_bot
from games.kit.review.comparison import check_run
from games.kit.review.variation import MOST_MOVES, Variation
from games.kit.rules.action import Action
from games.kit.rules.drafts import draft_outcome
from games.kit.rules.engine import Position
from games.kit.rules.legality import why_refused
from games.kit.rules.orders import Order, Stop, ordered_action
from games.kit.rules.parts import Ask, DraftAsk, Fact, Seat, Table
from games.kit.rules.refusal import Refusal
from games.kit.rules.state import clone
from games.kit.search.stages import Move
from games.kit.teaching.chapters import Answer, Chapter, LessonStep
from games.kit.teaching.conditions import holds, names_in
from games.kit.teaching.positions import FixedChance, move_in, prepared


@dataclass(frozen=True)
class Outcome:
    """What came of an answer."""

    is_right: bool
    say: str
    variation: Variation
    is_unfinished: bool = False
    """Whether it was only the first part of a draft, so that the aim may still be met."""


@dataclass(frozen=True)
class Exercise:
    """One step of a chapter, in the position that the learner has reached."""

    game: Game[Any]
    chapter: Chapter
    number: int
    """From 0."""
    position: Position[Any]
    recent: Sequence[Fact[Any]] = ()
    was_reset: bool = False
    """Whether the prepared line took the place of the learner's own, from which the aim might be out of reach."""

    @property
    def step(self) -> LessonStep:
        return self.chapter.steps[self.number]

    @property
    def is_last(self) -> bool:
        return self.number == len(self.chapter.steps) - 1

    @property
    def seen(self) -> Position[Any]:
        """The position as the learner sees it, with the ask that they are to answer at the head of the agenda."""
        position = self.game.out_of_turn(self.position) if self.step.out_of_turn else self.position
        return Position(self.game.view(position.state, [self.chapter.seat]), position.agenda)

    def answer(self, answer: Answer) -> Outcome:
        """Plays an answer and what follows it. Raises `Refusal` if it is against the rules."""
        game, step, seat, seen = self.game, self.step, self.chapter.seat, self.seen
        if not step.move:
            raise Refusal("This step is only to be read.")
        table = Table(clone(self.position.state), FixedChance(f"{self.chapter.id}:{self.number}", step.dice))
        variation, orders = Variation(game, table, seen.agenda, is_sampled=False), self._orders_in(answer)
        preview = ""
        if orders is None:
            check_run(seen, seat, actions := [game.read_action(each) for each in answer])
            assert seen.ask is not None
            preview = " ".join(seen.ask.preview(seen.state, seat, actions[0]))
            for action in actions:
                variation.play(seat, action)
            is_open = isinstance(seen.ask, DraftAsk) and draft_outcome(seen, seat, actions).ask
            if is_open and not self._meets_aim(variation, (), preview):
                return Outcome(False, step.say, variation, is_unfinished=True)
        script, orders = [move_in(game, each) for each in step.others], orders or []
        _play_on(variation, step.until, script, step.bot, seat, orders)
        if self._meets_aim(variation, orders, preview):
            return Outcome(True, step.done, variation)
        if step.miss_until:
            _play_on(variation, step.miss_until, script, step.bot, seat, orders)
        names = names_in(variation, seat, orders)
        said = (each.say for each in step.mistakes if holds(each.when, preview=preview, **names))
        return Outcome(False, next(said, step.miss), variation)

    def right_outcome(self, answer: Answer) -> Outcome | None:
        """The answer's outcome, if it is legal and right."""
        with suppress(Refusal):
            return outcome if (outcome := self.answer(answer)).is_right else None
        return None

    def _meets_aim(self, variation: Variation, orders: Sequence[Order[Any]], preview: str) -> bool:
        return holds(self.step.aim or "true", preview=preview, **names_in(variation, self.chapter.seat, orders))

    def _orders_in(self, answer: Answer) -> Sequence[Order[Any]] | None:
        match answer:
            case [{"preset": name}]:
                if not (found := [each.orders for each in self.game.presets if each.id == name]):
                    raise Refusal(f"preset: {self.game.name} has none called {name!r}.")
                return found[0]
            case [{"order": written}]:
                order, view = self.game.read_order(written), self.seen.state
                order.check(view, self.chapter.seat)
                if isinstance(stop := order.review(view, self.chapter.seat), Stop):
                    raise Refusal(stop.reason)
                return [order]
        return None


def exercise_at(game: Game[Any], chapter: Chapter, number: int, answers: Mapping[int, Answer]) -> Exercise:
    """Returns a step, after the learner's answers to earlier ones. The written move stands in for a wrong one."""
    start = max(each for each in range(number + 1) if chapter.steps[each].position)
    own = tuple(json.encode(answers.get(each, ())) for each in range(start, number))
    return _exercise(game, chapter, start, own)


@lru_cache(512)
def _exercise(game: Game[Any], chapter: Chapter, start: int, answers: tuple[bytes, ...]) -> Exercise:
    if not answers:
        return Exercise(game, chapter, start, prepared(game, chapter.steps[start].position))
    before = _exercise(game, chapter, start, answers[:-1])
    reached = replace(before, number=before.number + 1, was_reset=False)
    written = (b"[]",) * len(answers)
    if before.step.move:
        outcome = before.right_outcome(json.decode(answers[-1])) or before.right_outcome(before.step.move)
        if outcome is None:
            assert answers != written, "the step before has no right answer"
            return replace(_exercise(game, chapter, start, written), was_reset=True)
        reached = replace(reached, position=outcome.variation.position, recent=outcome.variation.plies[-1].facts)
    if answers != written and reached.step.aim and not reached.right_outcome(reached.step.move):
        return replace(_exercise(game, chapter, start, written), was_reset=True)
    return reached


def chapter_for(chapters: Sequence[Chapter], kind: str | None, view: object) -> Chapter | None:
    """Returns the chapter about a kind of ask: the last whose condition holds, or else the first of all."""
    about = (each for each in reversed(chapters) if kind in each.teaches and holds(each.when, view=view))
    return next(about, chapters[0] if chapters else None)


@cache
def first_step_about(game: Game[Any], chapter: Chapter, kind: str | None) -> int:
    """Returns the number, from 1, of the step that sets up the chapter's first ask of a kind."""
    steps = [exercise_at(game, chapter, number, {}) for number, step in enumerate(chapter.steps) if step.move]
    asked = next((each.number for each in steps if each.seen.agenda[0].wire_name() == kind), 0)
    return 1 + max(each for each in range(asked + 1) if chapter.steps[each].position)


def _play_on(
    variation: Variation, until: str, script: list[Move], bot: str | None, learner: Seat, orders: Sequence[Order[Any]]
) -> None:
    """Plays the moves that follow an answer: the learner's by their orders, then those written, then the bot's."""
    game, standing = variation.game, list(orders)
    fallback = game.bot(bot) if bot else default_bot
    while (ask := variation.position.ask) and len(variation.moves) < MOST_MOVES:
        position, rng = variation.position, Random(len(variation.plies))
        if addressed := [each for each in game.addressed(position) if each != learner and variation.moves]:
            view, agenda = game.view(position.state, addressed[:1]), game.out_of_turn(position).agenda
            variation.play(addressed[0], game.bot(game.stand_in)(view, agenda, addressed[0], rng))
            continue
        if until and holds(until, **names_in(variation, learner, orders)):
            return
        waiting = ask.waiting_for(position.state)
        seat = learner if learner in waiting else waiting[0]
        view, action = game.view(position.state, [seat]), None
        if seat == learner:
            standing = [each for order in standing if not isinstance(each := order.review(view, seat), Stop)]
            action = ordered_action(standing, ask, view, seat)
            if action is None and not until:
                return
        variation.play(seat, action or _written(script, ask, view, seat) or fallback(view, position.agenda, seat, rng))


def _written(script: list[Move], ask: Ask[Any, Any], view: object, seat: Seat) -> Action | None:
    """Takes the seat's first written move that is legal now off the list."""
    for index, (mover, action) in enumerate(script):
        if mover == seat and not why_refused(ask, view, seat, action):
            return script.pop(index)[1]
    return None
