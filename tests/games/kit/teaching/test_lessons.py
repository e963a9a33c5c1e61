"""How a lesson plays, and that the conformance suite notices one that has rotted."""

import shutil

import pytest

from games.kit import Refusal
from games.kit.catalogue import find, installed
from games.kit.conformance import check_lesson
from games.kit.teaching.chapters import read_chapters
from games.kit.teaching.lessons import chapter_for, exercise_at, first_step_about
from games.kit.teaching.positions import FixedChance, prepared
from referee.learning.material import chapters_of

MINES = find("space-mines")
FLEET = read_chapters(MINES)[0]


def place(x, y, heading):
    return [{"type": "place", "x": x, "y": y, "heading": heading}]


def edited(tmp_path, file, old, new):
    """A copy of tally, with one change to its lesson."""
    game = type(find("tally"))()
    shutil.copytree(game.folder / "lessons", tmp_path / "lessons")
    game.folder, path = tmp_path, tmp_path / "lessons" / file
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))
    return game


@pytest.mark.parametrize("game", installed().values(), ids=list(installed()))
def test_the_first_chapter_opens_with_the_story_and_ends_in_a_win(game):
    chapter = read_chapters(game)[0]
    last = exercise_at(game, chapter, len(chapter.steps) - 1, {})
    assert not chapter.steps[0].move and chapter.seat in last.answer(last.step.move).variation.position.result.winners


def test_any_move_that_meets_the_aim_is_right_and_the_lesson_goes_on_from_it():
    own = place(1900, 2480, 90)
    assert exercise_at(MINES, FLEET, 1, {}).answer(own).is_right
    following = exercise_at(MINES, FLEET, 3, {1: own})
    assert (following.position.state.ships[1].y, following.was_reset) == (2480, False)


def test_the_prepared_line_takes_over_where_the_learners_own_would_be_a_dead_end():
    in_the_scouts_place = place(1900, 2720, 270)
    following = exercise_at(MINES, FLEET, 3, {1: in_the_scouts_place})
    assert (following.was_reset, following.position) == (True, exercise_at(MINES, FLEET, 3, {}).position)


def test_a_wrong_move_plays_out_to_its_consequence_and_is_not_carried_on():
    into_the_line_of_fire = place(2300, 2100, 270)
    outcome = exercise_at(MINES, FLEET, 1, {}).answer(into_the_line_of_fire)
    assert (outcome.is_right, outcome.variation.position.state.losses[0]) == (False, 1)
    assert "was shot before it could mine" in outcome.say
    assert exercise_at(MINES, FLEET, 3, {1: into_the_line_of_fire}).position.state.ships[1].x == 1750


def test_an_illegal_move_is_refused_by_the_real_rules():
    with pytest.raises(Refusal, match="may not touch another piece"):
        exercise_at(MINES, FLEET, 1, {}).answer(place(1900, 2600, 0))


def test_fixed_dice_come_first_and_then_the_seeds():
    rolls = [[FixedChance("seed", {}).between("d6", 1, 6)] for _ in range(2)]
    chance = FixedChance("seed", {"d6": [6, 1]})
    assert [chance.between("d6", 1, 6) for _ in range(3)] == [6, 1, *rolls[0]] == [6, 1, *rolls[1]]


@pytest.mark.parametrize(
    ("game", "position", "kind", "chapter", "step"),
    [
        ("planet-xs", "midgame", "choose_loot", "raids", 2),
        ("planet-xs", "midgame", "choose_resources", "mining", 4),
        ("asteroid-belt", "start", "operate", "station", 1),
        ("asteroid-belt", "supplied", "operate", "building", 1),
        ("mina", "two-modules", "investing", "missions", 1),
        ("mina", "damaged", "investing", "lending", 1),
        ("mina", "damaged", None, "missions", 1),
    ],
)
def test_help_leads_to_the_chapter_for_the_decision_at_hand(game, position, kind, chapter, step):
    game = find(game)
    found = chapter_for(read_chapters(game), kind, prepared(game, position).state)
    assert (found.id, first_step_about(game, found, kind)) == (chapter, step)


@pytest.mark.parametrize(
    ("file", "old", "new", "fault"),
    [
        ("1-marking.toml", "cell=28", "cell=29", "marking, step 3: its move misses its aim"),
        ("1-marking.toml", '"mark", cell = 26', '"mark", cell = 28', "step 3: mistake 1 meets the aim"),
        ("1-marking.toml", "cell=26", "cell=25", "step 3: mistake 1 is answered with: That is another cell"),
        ("1-marking.toml", '"mark", cell = 26', '"mark", cell = 64', "step 3: The cell must be from 0 to 63"),
        ("1-marking.toml", '["turn"]', '["bid"]', "marking: no step asks bid"),
        ("1-marking.toml", "Tap any cell", "Tap any cell" * 20, "step 2: a note has 254 characters"),
        ("1-marking.toml", "Tap any cell", "Red taps", "step 2: a note calls the learner Red"),
        ("positions.toml", "moves = 3", "moves = 1", "step 3: That seat is not being asked"),
    ],
)
def test_conformance_names_the_step_that_has_rotted(tmp_path, file, old, new, fault):
    with pytest.raises(AssertionError, match=fault):
        check_lesson(edited(tmp_path, file, old, new))


def test_a_misspelt_key_is_named_with_its_file(tmp_path):
    with pytest.raises(ValueError, match=r"1-marking\.toml: .*unknown field `aims`.*steps\[2\]"):
        check_lesson(edited(tmp_path, "1-marking.toml", "aim =", "aims ="))


def test_a_plug_ins_faulty_lesson_is_logged_and_not_offered(tmp_path, caplog):
    assert chapters_of(edited(tmp_path, "1-marking.toml", "cell=28", "cell=29")) == ()
    assert "its move misses its aim" in caplog.text
