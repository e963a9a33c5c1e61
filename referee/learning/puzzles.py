"""Finds puzzles, a game's or a player's own, and judges the answers."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from random import Random

from games.kit import Advice
from games.kit.catalogue import installed
from games.kit.teaching.puzzles import Attempt, Puzzle
from projections.analysis import commentary
from projections.errors import NotFound
from projections.locks import Pauses
from projections.views import seat_view
from referee.learning.material import puzzles_of
from referee.learning.practice import Practice
from referee.learning.progress import Marks, puzzle_mark
from referee.learning.retries import Retries, Retry
from referee.matches.queries.matches import MatchQueries
from referee.support import limits
from referee.support.limits import Limits


@dataclass(frozen=True)
class SeenPuzzle:
    source: str
    """The id of its game, or of the match that it comes from."""
    number: int
    """Its place among the game's, from 1, or the event of the mistake."""
    puzzle: Puzzle
    retry: Retry | None = None
    attempt: Attempt | None = None
    is_revealed: bool = False
    """Whether the attempt is the solution, which the player asked to see."""

    @property
    def practice(self) -> Practice:
        puzzle = self.puzzle
        if self.attempt:
            return Practice.after(self.attempt.variation, puzzle.seat)
        return Practice(puzzle.game, puzzle.seat, puzzle.seen, f"puzzle-{self.number}")

    @property
    def is_solved(self) -> bool:
        return bool(self.attempt and self.attempt.is_right and not self.is_revealed)

    @property
    def reason(self) -> str | None:
        obvious = "the move in the match" if self.retry else "the obvious move"
        attempt = self.attempt
        return commentary.verdict_on_attempt(attempt.is_right, attempt.reason, obvious) if attempt else None

    @property
    def solution(self) -> Advice:
        """The best move in words, with only its outlines: by the end of the play the pieces have moved on."""
        puzzle = self.puzzle
        advice = seat_view.advice_in(puzzle.game, puzzle.seen, puzzle.seat, puzzle.best, briefly=True)
        return Advice(advice.text, [each for each in advice.marks if each.outline])

    @property
    def obvious(self) -> str | None:
        """The move that the best one is set against, unless it would take a drawing to describe."""
        puzzle = self.puzzle
        advice = seat_view.advice_in(puzzle.game, puzzle.seen, puzzle.seat, puzzle.obvious, briefly=True)
        return None if any(each.outline for each in advice.marks) else advice.text

    @property
    def marks(self) -> Marks:
        return {puzzle_mark(self.puzzle.game, self.number): 1} if self.is_solved and not self.retry else {}


def daily(day: date) -> tuple[str, int] | None:
    """Returns the game and the number of a day's puzzle. The games take turns, and none repeats until it must."""
    games = [game for game in installed().values() if puzzles_of(game)]
    if not games:
        return None
    turn, place = divmod(day.toordinal(), len(games))
    count = len(puzzles_of(games[place]))
    return games[place].id, Random(games[place].id).sample(range(1, count + 1), count)[turn % count]


@dataclass(frozen=True)
class Puzzles:
    queries: MatchQueries
    retries: Retries
    rate_limits: Limits

    def see(self, player: str | None, source: str, number: int) -> SeenPuzzle:
        if game := installed().get(source):
            if not 1 <= number <= len(puzzles := puzzles_of(game)):
                raise NotFound(f"{game.name} has {len(puzzles)} puzzles, numbered from 1.")
            return SeenPuzzle(source, number, puzzles[number - 1])
        retry = self.retries.one(player, source, number)
        before = self.queries.see(player, source).history.at(number - 1)
        game, seen = before.game, seat_view.seen_by(before, retry.seat)
        best, played = ([game.read_action(each) for each in run] for run in (retry.better, [retry.played]))
        return SeenPuzzle(source, number, Puzzle(game, seen, retry.seat, best, played, retry.gap), retry)

    def hint(self, who: str, seen: SeenPuzzle) -> str:
        """Says what the best move achieves, and not what it is."""
        self.rate_limits.spend(limits.ATTEMPTS, who)
        return commentary.hint_from(Attempt.at(seen.puzzle, seen.puzzle.best, Pauses()).reason)

    def attempt(self, player: str | None, who: str, seen: SeenPuzzle, actions: Sequence[object] | None) -> SeenPuzzle:
        """Judges an answer or, without one, shows the solution. `who` is the player, or else the caller's address."""
        self.rate_limits.spend(limits.ATTEMPTS, who)
        puzzle = seen.puzzle
        run = puzzle.best if actions is None else [puzzle.game.read_action(each) for each in actions]
        seen = replace(seen, attempt=Attempt.at(puzzle, run, Pauses()), is_revealed=actions is None)
        if player and seen.retry and (retry := seen.retry.after_attempt(seen.is_solved)) != seen.retry:
            self.retries.save(player, retry)
            return replace(seen, retry=retry)
        return seen
