"""Finds puzzles in matches between bots."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from random import Random
from typing import Any, NamedTuple

from games.kit.catalogue import find
from games.kit.game import Game
from games.kit.offline.playout import play_out
from games.kit.review.comparison import Comparison, Run, completed
from games.kit.review.judging import is_forced
from games.kit.rules.drafts import draft_outcome
from games.kit.rules.engine import Position
from games.kit.rules.parts import DraftAsk, Seat
from games.kit.rules.state import clone
from games.kit.search.candidates import candidates, distinct, most_candidates
from games.kit.search.halving import best_challenger
from games.kit.search.worlds import Worlds
from games.kit.teaching.puzzles import CLOSER_LOOK, GRADE_NAMES, Puzzle, as_line, from_line

POSITIONS_TRIED, MOST_KEPT = 10, 2
"""Of one match."""
GLANCE = 0.12
"""The share of the coach's iterations that decides whether a position gets the whole search."""
LEAST_CHANCE, MOST_CHANCE = 0.25, 0.9
"""The best move must leave something to play for, and the obvious one something to lose."""
RANDOM_TRIES, MOST_LUCKY = 5, 1
"""A position in which more random moves are right has no one idea."""
SHOWN = 0.7
"""The share of its gap that a puzzle must show in the worlds that answers are judged in."""
PLAIN = 2
"""A gap of so many times the least is plain to see."""


class Find(NamedTuple):
    depth: int
    """0 if the normal bot finds the answer, 1 if it does not but the gap is plain, and otherwise 2."""
    gap: float
    idea: str
    """The failing that the best move avoids."""
    line: bytes
    """The puzzle, as a line of the game's file."""


def varied(finds: Iterable[Find], most: int) -> list[Find]:
    """Picks up to so many, spread over the depths and ideas."""
    left, picked = list(finds), list[Find]()
    while left and len(picked) < most:
        depths, ideas = Counter(each.depth for each in picked), Counter(each.idea for each in picked)
        picked.append(min(left, key=lambda each: (depths[each.depth] + 2 * ideas[each.idea], -each.gap)))
        left.remove(picked[-1])
    return picked


def graded(game: Game[Any], finds: Iterable[Find]) -> list[Puzzle]:
    """Gives each grade an equal share, by depth and then by gap. Within a grade, small tables come first."""
    ranked = sorted(finds, key=lambda each: (each.depth, -round(each.gap, 4)))
    puzzles = [
        replace(from_line(game, each.line), grade=place * len(GRADE_NAMES) // len(ranked))
        for place, each in enumerate(ranked)
    ]
    return sorted(puzzles, key=lambda each: (each.grade, game.seats_in(each.seen.state)))


def mine_match(game_id: str, least_gap: float, seed: str, number: int) -> list[Find]:
    """Plays match `number`, and returns its puzzles."""
    game, rng = find(game_id), Random(f"{seed}:{number}")
    decisions = list(_decisions(game, f"{seed}:{number}", rng))
    found: dict[object, Find] = {}
    for seen, seat in rng.sample(decisions, min(POSITIONS_TRIED, len(decisions))):
        # Decisions of one round would pose much the same question.
        if game.round(seen.state) not in found and (puzzle := puzzle_in(game, seen, seat, least_gap, rng)):
            found[game.round(seen.state)] = puzzle
        if len(found) == MOST_KEPT:
            break
    return list(found.values())


def puzzle_in(game: Game[Any], seen: Position[Any], seat: Seat, least_gap: float, rng: Random) -> Find | None:
    """Returns the position as a puzzle, if a deep search finds a move that clearly beats the obvious one.

    The obvious move is the normal bot's. Where that is right, it is the easy bot's.
    """
    assert game.coach is not None
    iterations, comparison = game.coach.iterations(seen.state), Comparison(game, seen, seat)
    normal, easy = (completed(seen, seat, (), game.bot(name), rng) for name in (game.stand_in, game.gentle_bot))
    likely = _searched(game, seen, seat, normal, round(GLANCE * iterations), rng)
    glance = max(4, comparison.usual_worlds // 3)
    if max(comparison.gain(each, likely, glance).value for each in (normal, easy)) < least_gap:
        return None
    best = _without_minor(game, seen, seat, _searched(game, seen, seat, likely, iterations // 2, rng))
    # The best of many moves is flattered by its luck, so it is measured in worlds that no search has seen.
    fresh, worlds = Comparison(game, seen, seat, b"fresh"), CLOSER_LOOK * comparison.usual_worlds
    for obvious in (normal, easy):
        gap = fresh.gain(obvious, best, worlds)
        if gap.value - gap.error - game.coach.worth_error < least_gap:
            continue
        if fresh.chance(best, worlds) < LEAST_CHANCE or fresh.chance(obvious, worlds) > MOST_CHANCE:
            return None
        puzzle = Puzzle(game, seen, seat, best, obvious, gap.value)
        if not (idea := _idea_of(puzzle, comparison)) or _is_guessed(puzzle, comparison, rng):
            return None
        is_easy = obvious is easy and puzzle.accepts(comparison, normal)
        depth = 0 if is_easy else 1 if gap.value >= PLAIN * least_gap else 2
        return Find(depth, gap.value, idea, as_line(puzzle))
    return None


def _idea_of(puzzle: Puzzle, comparison: Comparison) -> str:
    """Returns the obvious move's failing, or "" unless the worlds that answers are judged in show it and the gap."""
    judgement = comparison.judgement(puzzle.obvious, puzzle.best, comparison.usual_worlds)
    return judgement.reason.habit if judgement.gain >= SHOWN * puzzle.gap else ""


def _is_guessed(puzzle: Puzzle, comparison: Comparison, rng: Random) -> bool:
    guesses = (completed(puzzle.seen, puzzle.seat, (), puzzle.game.bot("random"), rng) for _ in range(RANDOM_TRIES))
    return sum(puzzle.accepts(comparison, each) for each in guesses) > MOST_LUCKY


def _without_minor(game: Game[Any], seen: Position[Any], seat: Seat, run: Run) -> Run:
    """Leaves out a draft's minor actions, so that no answer rests on one."""
    assert game.coach is not None
    kept = []
    for index, action in enumerate(run):
        before = draft_outcome(seen, seat, run[:index]).position if index else seen
        if before.ask and not game.coach.advise(before.state, before.ask, seat, action).is_minor:
            kept.append(action)
    return run if not kept or kept == run or draft_outcome(seen, seat, kept).refusal else kept


def _searched(game: Game[Any], seen: Position[Any], seat: Seat, known: Run, iterations: int, rng: Random) -> Run:
    """Returns the best move that a search finds, or the known one if it finds none better."""
    coach = game.coach
    assert coach is not None
    most = most_candidates(coach, iterations)
    _, *others = distinct([known[0], *candidates(coach, seen, seat, rng, most)], most)
    if not others:
        return known
    best = best_challenger(Worlds(game, seen, rng.randbytes(16)), seat, known[0], others, iterations)
    return completed(seen, seat, [best.action], coach.play, rng) if best.gain > 0 else known


def _decisions(game: Game[Any], seed: str, rng: Random) -> Iterator[tuple[Position[Any], Seat]]:
    """Yields each real choice of a match at a small table, as its seat sees it. A draft counts once."""
    seats = rng.choice([each for each in game.seat_counts if each > 1][:2])
    bots = [rng.choice([game.stand_in, game.stand_in, game.gentle_bot]) for _ in range(seats)]
    for turn in play_out(game, game.open(seats, {}), bots, seed):
        position = turn.position
        if position.ask is None or game.addressed(position):
            continue
        seat = position.ask.waiting_for(position.state)[0]
        if turn.seat == seat and isinstance(position.ask, DraftAsk):
            continue
        seen = Position(clone(game.view(position.state, [seat])), position.agenda)
        if not is_forced(seen, seat, position.ask.default(seen.state, seat)):
            yield seen, seat
