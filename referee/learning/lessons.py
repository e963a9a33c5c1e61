"""One step of a lesson, as a learner has reached and answered it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

from games.kit import Game
from games.kit.catalogue import installed
from games.kit.review.variation import Variation
from games.kit.teaching.chapters import Answer, Chapter
from games.kit.teaching.lessons import Exercise, Outcome, exercise_at
from projections.errors import NotFound
from referee.learning.material import chapters_of
from referee.learning.practice import Practice
from referee.learning.progress import Marks, chapter_mark


def lesson_of(game_id: str) -> tuple[Game[Any], Sequence[Chapter]]:
    if (game := installed().get(game_id)) is None:
        raise NotFound("There is no such game here.")
    if not (chapters := chapters_of(game)):
        raise NotFound(f"{game.name} has no lesson. Its rules page explains it.")
    return game, chapters


def chapter_of(game_id: str, chapter_id: str) -> tuple[Game[Any], Chapter]:
    game, chapters = lesson_of(game_id)
    if (chapter := next((each for each in chapters if each.id == chapter_id), None)) is None:
        raise NotFound(f"{game.name} has no such chapter. It has: {', '.join(each.id for each in chapters)}.")
    return game, chapter


@dataclass(frozen=True)
class SeenStep:
    exercise: Exercise
    outcome: Outcome | None = None
    begun: Variation | None = None
    """The first part of a draft, which the learner has sent and may still complete."""

    @classmethod
    def of(cls, game: Game[Any], chapter: Chapter, step: int, answers: Sequence[Answer]) -> Self:
        """`step` counts from 1, and `answers` has one for each step so far, empty where there is none.

        Raises `Refusal` if this step's is against the rules.
        """
        if not 1 <= step <= len(chapter.steps):
            raise NotFound(f"This chapter has steps 1 to {len(chapter.steps)}.")
        given = dict(enumerate(answers))
        exercise = exercise_at(game, chapter, step - 1, given)
        outcome = exercise.answer(answer) if (answer := given.get(step - 1)) else None
        return cls(exercise, None, outcome.variation) if outcome and outcome.is_unfinished else cls(exercise, outcome)

    @property
    def is_done(self) -> bool:
        """Whether the learner may go on."""
        return self.outcome.is_right if self.outcome else not self.exercise.step.move

    @property
    def say(self) -> str:
        return self.outcome.say if self.outcome else self.exercise.step.say

    @property
    def practice(self) -> Practice:
        exercise, seat = self.exercise, self.exercise.chapter.seat
        if self.outcome:
            return Practice.after(self.outcome.variation, seat)
        name = f"{exercise.chapter.id}-{exercise.number + 1}" if exercise.step.move else None
        if self.begun:
            return replace(Practice.after(self.begun, seat), prompt_id=f"{name}-{len(self.begun.moves)}")
        position = replace(exercise.position, agenda=exercise.seen.agenda)
        return Practice(exercise.game, seat, position, name, exercise.recent)

    @property
    def marks(self) -> Marks:
        """The progress that this shows. A step that is only read counts once it is left, unless it is the last."""
        exercise = self.exercise
        is_past = self.is_done and (self.outcome is not None or exercise.is_last)
        return {chapter_mark(exercise.game, exercise.chapter): exercise.number + is_past}
