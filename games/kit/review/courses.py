"""A move with what followed it in one play-out, as a variation that can be watched."""

from collections.abc import Sequence
from typing import Any

from games.kit.game import Game
from games.kit.review.variation import MOST_MOVES, Variation
from games.kit.rules.engine import Position
from games.kit.rules.parts import Seat, Table
from games.kit.rules.state import clone
from games.kit.search.stages import final_outlook
from games.kit.search.worlds import PlayOut, SampledChance, sampled_world

WORLDS_TRIED = 8


def course(game: Game[Any], seen: Position[Any], key: bytes, world: int, played: PlayOut | None = None) -> Variation:
    """Starts a variation in one of the worlds behind a view, and makes a play-out's moves in it."""
    state, luck = sampled_world(game, seen.state, key, world)
    variation = Variation(game, Table(clone(state), SampledChance(luck, None)), seen.agenda, is_sampled=True)
    for seat, action in played.moves[:MOST_MOVES] if played else ():
        variation.play(seat, action)
    return variation


def typical_world(
    game: Game[Any], seen: Position[Any], seat: Seat, key: bytes, pairs: Sequence[Sequence[PlayOut]]
) -> int:
    """Returns the world in which these play-outs, one list for each, end most nearly as they expected to.

    A play-out may stop before a draw and average it. A variation has to make that draw, and could be a rare disaster.
    """
    coach = game.coach
    assert coach is not None

    def surprise(world: int, played: PlayOut) -> float:
        end = course(game, seen, key, world, played).position
        if end.result:
            outlook = final_outlook(game, end.state, end.result)
        else:
            outlook = coach.outlook(end.state, game.seats_in(end.state), game.co_operative)
        return abs(coach.worth(outlook, seat) - coach.worth(played.outlook, seat))

    return min(range(len(pairs)), key=lambda world: sum(surprise(world, each) for each in pairs[world]))
