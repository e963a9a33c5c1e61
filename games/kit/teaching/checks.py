"""The checks that every lesson must pass."""

import re
from typing import Any

from games.kit.game import Game
from games.kit.rules.refusal import Refusal
from games.kit.teaching.chapters import Chapter, read_chapters
from games.kit.teaching.conditions import holds
from games.kit.teaching.lessons import Exercise, exercise_at

LONGEST_NOTE = 190
"""The most characters that a phone shows at once."""


def check_lesson(game: Game[Any]) -> None:
    """Plays every chapter, with its wrong moves, and raises `AssertionError` at the first fault."""
    for chapter in read_chapters(game):
        assert chapter.steps and chapter.steps[0].position, f"{chapter.id}: its first step needs a position"
        for number in range(len(chapter.steps)):
            try:
                _check_step(exercise_at(game, chapter, number, {}))
            except (AssertionError, Refusal) as fault:
                raise AssertionError(f"{chapter.id}, step {number + 1}: {fault}") from fault
        unmet = set(chapter.teaches) - asks_in(game, chapter)
        assert not unmet, f"{chapter.id}: no step asks {', '.join(sorted(unmet))}"


def asks_in(game: Game[Any], chapter: Chapter) -> set[str]:
    """Returns the kinds of ask that the learner answers in a chapter."""
    steps = (exercise_at(game, chapter, number, {}) for number, step in enumerate(chapter.steps) if step.move)
    return {each.seen.agenda[0].wire_name() for each in steps}


def _check_step(exercise: Exercise) -> None:
    step = exercise.step
    exercise.game.check(exercise.position.state)
    holds(exercise.chapter.when, view=exercise.seen.state)  # it may be false here, but must not fail
    for note in (step.say, step.done, step.miss, *(each.say for each in step.mistakes)):
        assert len(note) <= LONGEST_NOTE, f"a note has {len(note)} characters, and {LONGEST_NOTE} fit: {note}"
        own = exercise.game.seat_names[exercise.chapter.seat]
        assert not re.search(rf"\b{re.escape(own)}\b", note), f'a note calls the learner {own}, not "you": {note}'
    if not step.move:
        assert not (step.aim or step.mistakes or step.taps), "it has an aim, mistakes or taps, but no move"
        return
    assert bool(step.aim) == bool(step.miss), "an aim needs words for a miss, and they need an aim"
    assert step.done or not (exercise.is_last or exercise.chapter.steps[exercise.number + 1].position), (
        "it needs words for when it is done, since the board changes next"
    )
    outcome = exercise.answer(step.move)
    assert outcome.is_right, "its move misses its aim"
    exercise.game.check(outcome.variation.position.state)
    for place, mistake in enumerate(step.mistakes, start=1):
        outcome = exercise.answer(mistake.move)
        assert not outcome.is_right, f"mistake {place} meets the aim"
        assert not outcome.is_unfinished, f"mistake {place} is only part of a draft"
        assert outcome.say == mistake.say, f"mistake {place} is answered with: {outcome.say}"
