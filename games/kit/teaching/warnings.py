"""Spots a bad move before it is sent, quickly enough to do so for every move."""

from random import Random
from typing import Any

from games.kit.game import Game
from games.kit.review.comparison import Comparison, Pause, Run, completed
from games.kit.review.judgement import GRADES, Judgement
from games.kit.rules.engine import Position
from games.kit.rules.parts import Seat
from games.kit.search.candidates import candidates

GLANCE = 4
"""In how many worlds a move must look bad, to be looked at closely."""
LEAST_GLANCED = 0.03


def fault_of(
    game: Game[Any], seen: Position[Any], seat: Seat, run: Run, pause: Pause | None = None
) -> Judgement | None:
    """Returns what a move loses against the coach's first choice, if a review would call that a mistake or worse."""
    assert game.coach is not None
    rng = Random(0)
    rival = completed(seen, seat, candidates(game.coach, seen, seat, rng, 1), game.coach.play, rng)
    comparison = Comparison(game, seen, seat, pause=pause)
    if list(run) == rival or comparison.gain(run, rival, GLANCE).value < LEAST_GLANCED:
        return None
    judgement = comparison.judgement(run, rival, comparison.usual_worlds)
    return judgement if judgement.cost >= GRADES["mistake"] else None
