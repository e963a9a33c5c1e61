"""Puzzles: positions with one move that is clearly better than the obvious one."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

from msgspec import Struct, json, to_builtins

from games.kit.game import Game
from games.kit.review.comparison import Comparison, Pause, Run, check_run
from games.kit.review.reasons import Reason
from games.kit.review.variation import Variation
from games.kit.rules.engine import Position
from games.kit.rules.parts import Seat

FILE_NAME = "puzzles.jsonl"
GRADE_NAMES = ("Easy", "Medium", "Hard")
TOLERANCE = 1 / 3
"""The share of the gap between the best move and the obvious one that a right answer may give up."""
CLOSER_LOOK = 3
"""How many times as many worlds settle an answer that is near that limit."""


@dataclass(frozen=True)
class Puzzle:
    game: Game[Any]
    seen: Position[Any]
    """The position, as its seat knows it."""
    seat: Seat
    best: Run
    obvious: Run
    """What a bot would play, or what the player did."""
    gap: float
    """What the best move adds over the obvious one, as `Coach.worth` weighs it."""
    grade: int = 0
    """An index of `GRADE_NAMES`."""

    def accepts(self, comparison: Comparison, run: Run) -> bool:
        """Whether a move is about as good as the best. It goes by value, since many moves may share one idea."""
        if list(run) in (list(self.best), list(self.obvious)):
            return list(run) == list(self.best)
        limit, loss = TOLERANCE * self.gap, comparison.gain(run, self.best, comparison.usual_worlds)
        if abs(loss.value - limit) < loss.error:
            loss = comparison.gain(run, self.best, CLOSER_LOOK * comparison.usual_worlds)
        return loss.value <= limit


@dataclass(frozen=True)
class Attempt:
    """An answer to a puzzle, judged."""

    is_right: bool
    reason: Reason
    """What sets a right answer apart from the obvious move, or a wrong one from the best."""
    variation: Variation
    """The answer, and a course of play that shows the reason."""

    @classmethod
    def at(cls, puzzle: Puzzle, run: Run, pause: Pause | None = None) -> Self:
        """Raises `Refusal` if the move is illegal."""
        check_run(puzzle.seen, puzzle.seat, run)
        comparison = Comparison(puzzle.game, puzzle.seen, puzzle.seat, pause=pause)
        is_right = puzzle.accepts(comparison, run)
        worse, better = (puzzle.obvious, run) if is_right else (run, puzzle.best)
        reason = comparison.judgement(worse, better, comparison.usual_worlds).reason
        return cls(is_right, reason, comparison.variation(run, comparison.telling_world(worse, better, reason)))


class _Stored(Struct):
    """One line of a game's file. Its state lacks the components, which are the standard ones."""

    grade: int
    gap: float
    seat: Seat
    best: list[dict[str, Any]]
    obvious: list[dict[str, Any]]
    agenda: list[dict[str, Any]]
    state: dict[str, Any]


def as_line(puzzle: Puzzle) -> bytes:
    state = {name: value for name, value in to_builtins(puzzle.seen.state).items() if name != "components"}
    parts = (to_builtins(each) for each in (puzzle.best, puzzle.obvious, puzzle.seen.agenda))
    best, obvious, agenda = parts
    return json.encode(_Stored(puzzle.grade, round(puzzle.gap, 4), puzzle.seat, best, obvious, agenda, state))


def from_line(game: Game[Any], line: bytes) -> Puzzle:
    stored = json.decode(line, type=_Stored)
    state = game.codec.state.decode(json.encode(stored.state | {"components": game.standard_components}))
    state.components = game.standard_components  # one copy serves all
    seen = Position(game.view(state, [stored.seat]), game.codec.agenda.decode(json.encode(stored.agenda)))
    best, obvious = ([game.read_action(each) for each in run] for run in (stored.best, stored.obvious))
    return Puzzle(game, seen, stored.seat, best, obvious, stored.gap, stored.grade)


def read_puzzles(game: Game[Any]) -> Sequence[Puzzle]:
    """The puzzles in the game's folder, the easiest first."""
    file = game.folder / FILE_NAME
    return [from_line(game, line) for line in file.read_bytes().splitlines()] if game.coach and file.exists() else []
