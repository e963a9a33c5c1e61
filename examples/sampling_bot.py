"""A bot for Space Mines. It tries moves in sampled worlds, and plays the one that leaves it furthest ahead."""

from random import Random
from typing import Any

import orelog
from games.kit import Action, Agenda, Seat

MOVES = 60
WORLDS = (1, 3, 8)
"""In how many worlds the moves are tried, in each round. The best third goes on to the next."""


def choose(view: Any, agenda: Agenda, seat: Seat, rng: Random) -> Action:
    world = orelog.sample_world(view, agenda, rng)
    moves = [world.random_action(rng, seat) for _ in range(MOVES)]
    for worlds in WORLDS:
        # Every move meets the same luck, so that the moves are what differs.
        seeds = [rng.random() for _ in range(worlds)]
        moves = best_first(moves, world, seat, seeds)[: len(moves) // 3]
    return moves[0]


def best_first(moves: list[Action], world: orelog.Match, seat: Seat, seeds: list[float]) -> list[Action]:
    return sorted(moves, key=lambda move: -sum(lead_after(move, world, seat, Random(seed)) for seed in seeds))


def lead_after(move: Action, world: orelog.Match, seat: Seat, rng: Random) -> int:
    """Plays the move, then the rest of the match at random. Returns the seat's lead over its best rival."""
    match = world.sample(seat, rng)
    match.play(move, seat)
    scores = match.play_out("random", rng).scores
    return scores[seat] - max(score for other, score in enumerate(scores) if other != seat)
