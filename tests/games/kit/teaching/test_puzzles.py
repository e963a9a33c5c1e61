"""The shipped puzzles, how an answer is judged, and how puzzles are mined."""

from collections import Counter
from random import Random

import pytest
from click.testing import CliRunner
from msgspec.structs import replace

from app.cli.bots.puzzles import puzzles as command
from games.kit import Refusal
from games.kit.catalogue import find, installed
from games.kit.offline.puzzle_mining import Find, varied
from games.kit.review.comparison import Comparison, check_run
from games.kit.review.reasons import Reason
from games.kit.teaching.chapters import read_chapters
from games.kit.teaching.lessons import exercise_at
from games.kit.teaching.puzzles import TOLERANCE, Attempt, as_line, from_line, read_puzzles
from games.kit.teaching.warnings import fault_of
from games.mina.actions import Launch, Pass
from referee.learning.material import puzzles_of
from tests.support.checkers.planted import PLANTED, planted_blunder

COACHED = pytest.mark.parametrize(
    "game", [each for each in installed().values() if each.coach], ids=lambda game: game.id
)


@COACHED
def test_a_game_ships_thirty_graded_puzzles_that_fit_its_rules(game):
    puzzles = puzzles_of(game)
    grades = Counter(each.grade for each in puzzles)
    assert len(puzzles) >= 30 and sorted(grades) == [0, 1, 2] and min(grades.values()) >= 5
    assert [each.grade for each in puzzles] == sorted(grades.elements())
    for puzzle in puzzles:
        game.check(game.sample(puzzle.seen.state, Random(0)))
        for run in (puzzle.best, puzzle.obvious):
            check_run(puzzle.seen, puzzle.seat, run)
        assert from_line(game, as_line(puzzle)) == puzzle


@COACHED
def test_todays_search_still_finds_the_best_move_clearly_better_and_says_why(game):
    for puzzle in puzzles_of(game)[::12]:
        comparison = Comparison(game, puzzle.seen, puzzle.seat)
        found = comparison.judgement(puzzle.obvious, puzzle.best, comparison.usual_worlds)
        assert found.gain > 2 * TOLERANCE * puzzle.gap and (found.reason.gain or found.reason.harm)


def test_an_answer_is_judged_by_value_and_not_by_identity():
    game = find("space-mines")
    puzzle = next(each for each in puzzles_of(game) if each.seen.state.placed + 1 == 6 * len(each.seen.state.seats))
    (best,), (obvious,) = puzzle.best, puzzle.obvious
    assert Attempt.at(puzzle, [replace(best, x=best.x + 1)]).is_right
    missed = Attempt.at(puzzle, [replace(obvious, x=obvious.x + 1)])
    assert not missed.is_right and (missed.reason.gain or missed.reason.harm) and missed.variation.position.result
    with pytest.raises(Refusal, match="takes one action"):
        Attempt.at(puzzle, [best, best])


def test_the_command_mines_grades_and_writes_puzzles_and_keeps_the_old_ones_if_it_finds_none(tmp_path, monkeypatch):
    game, file = find("mina"), tmp_path / "puzzles.jsonl"
    assert game.standard_components and game.coach.network
    monkeypatch.setattr(game, "folder", tmp_path)
    assert CliRunner().invoke(command, ["mina", "--games", "4", "--keep", "3", "--jobs", "1"]).exit_code == 0
    written, found = file.read_bytes(), read_puzzles(game)
    assert found and all(each.gap > 0.04 and each.best != each.obvious for each in found)
    assert not any(Attempt.at(each, each.obvious).is_right for each in found)
    failed = CliRunner().invoke(command, ["mina", "--games", "1", "--gap", "1", "--jobs", "1"])
    assert (failed.exit_code, "No puzzle was found" in failed.output, file.read_bytes()) == (1, True, written)


def test_the_puzzles_that_are_kept_spread_over_depths_and_ideas():
    finds = [Find(0, 0.9 - n / 100, "raid", b"") for n in range(9)] + [
        Find(2, 0.1, "camp", b""),
        Find(1, 0.2, "raid", b""),
    ]
    assert [(each.depth, each.gap) for each in varied(finds, 3)] == [(0, 0.9), (2, 0.1), (1, 0.2)]


@pytest.mark.parametrize("game", PLANTED)
def test_the_coach_warns_of_a_planted_blunder_and_not_of_the_move_that_beats_it(game):
    (position, seat, blunder), game = planted_blunder(game), find(game)
    seen = type(position)(game.view(position.state, [seat]), position.agenda)
    fault = fault_of(game, seen, seat, [blunder])
    assert fault.grade in ("blunder", "mistake") and (fault.reason.harm or fault.reason.gain)
    assert fault_of(game, seen, seat, [game.codec.action.decode(fault.better)]) is None


def test_a_course_that_is_shown_does_not_turn_on_a_rare_failure():
    game = find("mina")
    launching = exercise_at(game, read_chapters(game)[0], 4, {}).seen
    flight, stay_home = [Launch("Bennu", "prospecting", 2)], [Pass()]

    def prestige(comparison, world):
        return comparison.variation(flight, world).position.state.agencies[0].prestige

    comparisons = (Comparison(game, launching, 0, b"%d" % number) for number in range(40))
    unlucky = next(each for each in comparisons if prestige(each, 0) == 0)
    assert prestige(unlucky, unlucky.telling_world(stay_home, flight, Reason())) >= 7
