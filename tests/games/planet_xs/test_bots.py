"""How the bots and the recipes plan, and the odds that they go by."""

from random import Random

import pytest

from games.kit.offline.playout import play_out
from games.kit.search.hard import HardBot
from games.planet_xs import bots
from games.planet_xs.attacks import expected_losses
from games.planet_xs.odds import Haul, expected_haul, expected_raid
from games.planet_xs.planning import Planning
from games.planet_xs.prospects import Prospects
from tests.support.games.planet_xs import ALPHA, BRAVO, GAME, Planet
from tests.support.games.trials import run_trial

ALWAYS = {crew: tuple(float(crew == each) for each in range(4)) for crew in range(4)}


def plan(bot, planet, seed=0):
    return bot(GAME.view(planet.state, [ALPHA]), [Planning()], ALPHA, Random(seed)).crew


def worth(planet, crew):
    choices = Prospects(GAME.view(planet.state, [ALPHA]), ALPHA).choices()
    return next(posting.worth for postings in choices for posting in postings if posting.crew == crew)


def test_with_cubes_for_all_nobody_is_expected_to_fight():
    assert expected_haul(2, 5, 1, ALWAYS[3], 0) == Haul(2, 0, 3, 0)


def test_a_duel_for_one_cube_has_the_odds_of_one_pair():
    assert expected_haul(1, 1, 1, ALWAYS[1], 0) == pytest.approx(Haul(15 / 36, 21 / 36, 15 / 36, 21 / 36))


def test_numbers_and_cards_both_win_mines():
    alone, in_force, armed = (expected_haul(crew, 2, 2, ALWAYS[2], edge) for crew, edge in ((1, 0), (3, 0), (3, 2)))
    assert 3 * alone.cubes < in_force.cubes < armed.cubes


def test_a_raid_is_fought_until_one_side_is_gone():
    assert expected_raid(2, 0, 0).looters == (1, 1)
    raid = expected_raid(3, 2, 0)
    assert sum(raid.looters) + raid.raiders_wounded == pytest.approx(3)
    assert raid.raiders_wounded > expected_losses(3, 2)[0]


def test_normal_thinks_less_of_raiding_a_base_that_was_guarded():
    planet = Planet(3).stock(BRAVO, "N", ["orange"])
    unguarded = worth(planet, {"Bravo-N": 1})
    planet.state.report.plans[BRAVO] = {"defend": 3}
    assert worth(planet, {"Bravo-N": 1}) < unguarded


def test_normal_goes_for_cards_unless_none_is_left_to_draw():
    planet = Planet(4).cubes(F2=2, J4=2, P6=2)
    assert plan(bots.normal, planet)["camp"] == 3
    planet.hold(BRAVO, *planet.state.action_deck)
    assert "camp" not in plan(bots.normal, planet)


def test_easy_takes_the_biggest_piles_over_the_dearest_and_never_raids():
    planet = Planet(4).cubes(B1=2, J4=3, P6=3).stock(BRAVO, "N", ["orange"] * 3)
    assert {place for seed in range(10) for place in plan(bots.easy, planet, seed)} == {"J4", "P6", "defend"}


@pytest.mark.parametrize("bot", [bots.easy, bots.normal, HardBot(GAME, effort=0.04)], ids=["easy", "normal", "hard"])
def test_no_bot_always_opens_one_deal_the_same_way(bot):
    turns = play_out(GAME, GAME.open(3, {}), ["normal"] * 3, "opening")
    position = next(turn.position for turn in turns if isinstance(turn.position.ask, Planning))
    view = GAME.view(position.state, [ALPHA])
    plans = [bot(view, position.agenda, ALPHA, Random(seed)) for seed in range(6)]
    assert any(each != plans[0] for each in plans)


def test_the_camp_recipe_stops_going_for_cards_at_six():
    planet = Planet(4).cubes(B1=2, G3=3, J4=3, M5=1).hold(ALPHA, *["stimulant"] * 5)
    assert plan(GAME.recipes["camp"], planet) == {"camp": 3, "G3": 3, "B1": 1}
    planet.hold(ALPHA, *["stimulant"] * 6)
    assert plan(GAME.recipes["camp"], planet) == {"G3": 3, "B1": 3, "J4": 1}


def test_the_camp_recipe_does_not_rule_a_table_of_normal_bots():
    table = ["recipe:camp", *["normal"] * 3]
    start, seats = GAME.open(4, {}), [*map(GAME.bot_or_recipe, table)]
    results = [list(play_out(GAME, start, seats, str(seed)))[-1].position.result for seed in range(20)]
    assert sum(ALPHA in result.winners for result in results) <= 8


def test_easy_loses_to_somebody_who_just_mines_the_richest_mines():
    trials = [run_trial(GAME.id, GAME.open(2, {}), ["recipe:threes", "easy"], str(seed)) for seed in range(10)]
    assert sum(trial.winners == (ALPHA,) for trial in trials) >= 8


def test_uses_count_every_card_and_every_job():
    trial = run_trial(GAME.id, GAME.open(2, {}), ["recipe:threes"] * 2, "uses")
    cards = {name.removeprefix("card."): count for name, count in trial.uses.items() if name.startswith("card.")}
    assert set(cards) == set(GAME.standard_components.action_cards)
    assert sum(cards.values()) == trial.statistics["cards_played"] > 0
    assert trial.uses["crew.mine"] > trial.uses["crew.raid"] == trial.uses["crew.camp"] == 0
