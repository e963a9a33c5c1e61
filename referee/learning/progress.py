"""How far a player has got with each lesson, and which puzzles they have solved."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from redis import Redis

from events import keys
from games.kit import Game
from games.kit.teaching.chapters import Chapter
from referee.learning.material import chapters_of

Marks = Mapping[str, int]
"""Counts that only ever rise, by name. The names are stored format."""


def chapter_mark(game: Game[Any], chapter: Chapter) -> str:
    """Counts the steps that are done."""
    return f"{game.id}/lesson/{chapter.id}"


def offer_mark(game: Game[Any]) -> str:
    return f"{game.id}/offered"


def puzzle_mark(game: Game[Any], number: int) -> str:
    return f"{game.id}/puzzle/{number}"


@dataclass(frozen=True)
class Progress:
    marks: Marks = field(default_factory=dict)

    def steps_done(self, game: Game[Any], chapter: Chapter) -> int:
        return self.marks.get(chapter_mark(game, chapter), 0)

    def is_done(self, game: Game[Any], chapter: Chapter) -> bool:
        return self.steps_done(game, chapter) >= len(chapter.steps)

    def next_chapter(self, game: Game[Any]) -> Chapter | None:
        return next((each for each in chapters_of(game) if not self.is_done(game, each)), None)

    def is_new_to(self, game: Game[Any]) -> bool:
        """Whether they have neither been offered the game's lesson nor begun it."""
        return not any(name.startswith((offer_mark(game), f"{game.id}/lesson/")) for name in self.marks)

    def has_solved(self, game: Game[Any], number: int) -> bool:
        return puzzle_mark(game, number) in self.marks

    def news_in(self, marks: Marks) -> Marks:
        return {name: count for name, count in marks.items() if count > self.marks.get(name, 0)}


@dataclass(frozen=True)
class ProgressStore:
    store: Redis

    def read(self, player: str) -> Progress:
        found: Any = self.store.zrange(keys.PROGRESS(player), 0, -1, withscores=True)
        return Progress({name.decode(): int(count) for name, count in found})

    def advance(self, player: str, marks: Marks) -> None:
        if marks:
            self.store.zadd(keys.PROGRESS(player), dict(marks), gt=True)

    def erase(self, player: str) -> None:
        self.store.delete(keys.PROGRESS(player))
