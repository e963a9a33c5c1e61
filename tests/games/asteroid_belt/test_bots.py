from random import Random

import pytest

from games.asteroid_belt import bots
from games.asteroid_belt.actions import BuildRobot, Concede, Drill, Travel, Wait
from games.kit.offline.playout import play_out
from games.kit.search.hard import HardBot
from tests.support.games.asteroid_belt import AZURE, GAME, HOT, RUBY, Belt, rock
from tests.support.games.trials import run_trial


def move(belt, seat=0):
    return bots.normal(belt.view, belt.agenda, seat, Random(0))


def matches(bot, seats, games, **options):
    start = GAME.open(seats, options)
    return [run_trial(GAME.id, start, [bot] * seats, str(seed)).statistics for seed in range(games)]


def total(found, measure):
    return sum(each.get(measure, 0) for each in found)


def test_teams_that_build_beat_teams_that_never_do_and_the_sun_causes_the_losses():
    builders, others = (matches(bot, 2, 24, level="standard") for bot in ("normal", "recipe:never-build"))
    assert total(others, "won") < total(builders, "won") < 24
    assert total(builders, "wins_with_a_robot") and total(builders, "wins_with_gates")
    assert total(builders, "lost_to.storm") == 24 - total(builders, "won")
    assert total(others, "robots_built") == total(others, "gates_built") == 0


def test_easy_teams_win_some_gentle_matches_normal_ones_more_and_random_ones_none():
    normal, easy, random = (total(matches(bot, 2, 10), "won") for bot in ("normal", "easy", "random"))
    assert normal > easy > random == 0


@pytest.mark.parametrize("bot", [bots.easy, bots.normal, HardBot(GAME, 0.04)], ids=["easy", "normal", "hard"])
def test_no_bot_opens_the_same_way_every_time_on_one_deal(bot):
    start = next(play_out(GAME, GAME.open(2, {}), ["random"] * 2, "opening")).position
    view = GAME.view(start.state, [0])
    assert len({bot(view, start.agenda, 0, Random(seed)) for seed in range(8)}) > 1


def test_they_share_out_the_search():
    belt = Belt(rock("A", 1, "iron"))
    belt.state.round = 2  # in the first round, each varies its opening by itself
    belt.do(move(belt))
    assert {belt.state.settlers[RUBY].at, move(belt, 1).to} == {"A", "Far 0"}


def test_they_wait_with_the_last_layer_until_the_sun_is_far():
    belt = Belt(rock("A", 1, "iron", HOT, ["Deep"]), rock("Deep", 9, "iron")).put(RUBY, "A")
    assert [move(belt.until(each)) for each in (1, 2, 3)] == [Wait(RUBY), Wait(RUBY), Drill(RUBY)]


def test_they_meet_halfway_to_finish():
    belt = Belt().put(RUBY, "Far 0", iron=3, ice=3).put(AZURE, "Far 4", carbon=3, uranium=3)
    assert (move(belt), move(belt, 1)) == (Travel(RUBY, "Far 1"), Travel(AZURE, "Far 3"))


def test_they_build_a_robot_from_spare_units_when_much_drilling_is_left():
    deep = [rock(f"Deep {n}", 4, "hollow") for n in range(6)]
    assert move(Belt(*deep).put(RUBY, iron=4, carbon=4, uranium=2).put(AZURE, uranium=2)) == BuildRobot(RUBY)
    assert move(Belt().put(RUBY, iron=1, carbon=1, uranium=1)) != BuildRobot(RUBY)


def test_they_concede_only_a_hopeless_match():
    belt = Belt()
    assert move(belt) != Concede()
    belt.state.settlers[AZURE].at = None
    assert move(belt) == Concede()
