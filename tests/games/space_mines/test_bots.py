from collections import Counter
from random import Random

import pytest

from games.kit.offline.playout import bot_move, play_out
from games.kit.search.hard import HardBot
from games.space_mines import bots
from games.space_mines.combat import forecast
from games.space_mines.field import Field
from games.space_mines.pieces import BATTLESHIP
from games.space_mines.recipes import RECIPES
from games.space_mines.steps import Deploy, LineUp
from tests.support.games.table import Sitting
from tests.support.games.trials import run_trial


@pytest.mark.parametrize(("strong", "weak"), [("normal", "random"), ("normal", "easy"), ("easy", "random")])
def test_each_bot_beats_the_one_below_it(game, strong, weak):
    wins = Counter(run_trial(game.id, game.open(2, {}), [strong, weak], str(seed)).winners for seed in range(20))
    assert wins[(0,)] >= 17


def test_easy_loses_to_somebody_who_compares_a_few_previews(game):
    def learner(view, agenda, seat, rng):
        if isinstance(agenda[0], Deploy):
            return bots.ranked(view, agenda[0], 3, rng)[0]
        return agenda[0].default(view, seat)

    ends = [[*play_out(game, game.open(2, {}), [learner, "easy"], str(seed))][-1] for seed in range(20)]
    assert sum(end.position.result.winners == (0,) for end in ends) >= 14


def test_easy_leads_with_battleships_and_points_every_ship_at_something(game):
    fields = [[*play_out(game, game.open(2, {}), ["easy"] * 2, str(seed))][-1].position.state for seed in range(10)]
    assert sum(ship.size == BATTLESHIP for state in fields for ship in state.ships[:2]) >= 14
    assert all(line for state in fields for line in Field.of(state).lines)


@pytest.mark.parametrize("name", ["easy", "normal", "hard"])
def test_no_bot_opens_the_same_way_every_time_on_one_field(game, name):
    bot = HardBot(game, effort=0.02) if name == "hard" else name
    sitting = Sitting(game.open(2, {"first": 0})).run()

    def moves(times):
        return {bot_move(game, sitting.position, 0, bot, b"%d" % key, 0) for key in range(times)}

    assert len(moves(40)) > 1  # one line-up is best, so the hard bot seldom leaves it
    for seat in (0, 1):
        sitting.answer(seat, LineUp((1, 1, 2, 2, 3, 3)))
    assert len(moves(3)) == 3


@pytest.mark.parametrize("name", [name for name, recipe in RECIPES.items() if recipe.priority])
def test_a_recipe_gets_more_of_its_one_thing_than_normal_would(game, name):
    priority = RECIPES[name].priority

    def gains():
        for seed in range(10):
            for turn in play_out(game, game.open(3, {}), ["easy"] * 3, str(seed)):
                state, ask = turn.position.state, turn.position.ask
                if isinstance(ask, Deploy):
                    places = [bots.ranked(state, ask, 6, Random(0), each)[0] for each in (priority, None)]
                    fields = [Field.of(state).with_ship(place.ship(state, ask.seat)) for place in places]
                    own, usual = (priority(*forecast(field, state), ask.seat) for field in fields)
                    yield own - usual

    assert next(gain for gain in gains() if gain) > 0
