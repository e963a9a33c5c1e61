"""The environments, by PettingZoo's own tests and by ours."""

from random import Random

import numpy as np
import pytest
from msgspec import to_builtins
from pettingzoo.test import api_test, seed_test

import orelog
from games.kit.catalogue import installed
from orelog.pettingzoo import env
from orelog.pettingzoo.environment import MOST_DEAD_ENDS
from orelog.pettingzoo.picks import DONE, NUMBERS

each_game = pytest.mark.parametrize("game", installed().values(), ids=list(installed()))


@each_game
# It warns of any observation with a mask, but for those of its own games, which it knows by name.
@pytest.mark.filterwarnings("ignore:Observation (is not a NumPy array|space for each agent probably should be)")
def test_it_passes_pettingzoos_own_tests(game):
    api_test(env(game.id), num_cycles=150)
    seed_test(lambda: env(game.id), num_cycles=60)


def pick_towards(action, info):
    """The pick that an agent would make to play this action."""
    wanted = action.wire_name() if info["field"] == "type" else to_builtins(getattr(action, info["field"]))
    so_far = info["so_far"].get(info["field"], ())
    if isinstance(wanted, dict):
        wanted = [place for place, number in wanted.items() for _ in range(number)]
    if isinstance(wanted, list | tuple):
        wanted = [*wanted, "done"][len(so_far)]
    (pick,) = (
        pick
        for pick, meaning in info["picks"].items()
        if (wanted in meaning if isinstance(meaning, range) else to_builtins(meaning) == wanted)
    )
    return pick


@each_game
def test_each_move_of_a_bot_can_be_picked_and_a_word_always_has_the_same_pick(game):
    table, rng = env(game.id, game.seat_counts[-1] if game.id != "planet-xs" else 3), Random(1)
    table.reset(seed=1)
    match, words = table.unwrapped.match, table.unwrapped.words
    assert table.action_space("seat_0").n < 200
    while not match.result:
        action, expected = match.bot_action(game.stand_in, rng), match.copy()
        expected.play(action)
        while (match.state, match.agenda) != (expected.state, expected.agenda):
            info = table.infos[table.agent_selection]
            texts = {pick: each for pick, each in info["picks"].items() if isinstance(each, str) and pick != DONE}
            assert all(pick > NUMBERS and words[pick - DONE - 1] == each for pick, each in texts.items()), texts
            table.step(pick_towards(action, info))
    rewards = [table.rewards[agent] for agent in table.possible_agents]
    assert rewards == [1 if seat in match.result.winners else -1 for seat in range(len(rewards))]


@pytest.mark.parametrize("game", [each for each in installed().values() if each.reveals], ids=lambda game: game.id)
def test_an_observation_holds_nothing_that_the_seat_may_not_know(game):
    table, twin, rng, differed = env(game.id), env(game.id), Random(2), 0
    table.reset(seed=2)
    twin.reset()
    for _ in table.agent_iter(300):
        if (match := table.unwrapped.match).result:
            break
        for seat, agent in enumerate(table.possible_agents):
            # The twin has other secrets, and none of the picks that the seat to move has made so far.
            if seat != match.to_move or not table.infos[agent]["so_far"]:
                twin.unwrapped.match = match.sample(seat, rng)
                twin.unwrapped._begin_decision()
                twin.unwrapped._dead_ends = table.unwrapped._dead_ends * (seat == match.to_move)
                differed += twin.unwrapped.match.state != match.state
                assert all(
                    np.array_equal(each, twin.observe(agent)[name]) for name, each in table.observe(agent).items()
                )
                assert table.infos[agent] == twin.infos[agent]
        table.step(pick_towards(match.bot_action(game.stand_in, Random(0)), table.infos[table.agent_selection]))
    assert differed


def test_an_observation_holds_what_the_seat_does_know():
    table = env("assay")
    table.reset(seed=1)
    seen = [table.observe("seat_0")["observation"]]
    table.step(DONE + 1)
    seen.append(table.observe("seat_0")["observation"])
    table.reset(seed=2)
    seen.append(table.observe("seat_0")["observation"])
    assert len({each.tobytes() for each in seen}) == 3


def test_an_agent_that_always_meets_a_dead_end_gets_the_default():
    table = env("space-mines", render_mode="ansi")
    table.reset(seed=1)
    for agent in table.agent_iter(3000):
        table.step(None if table.terminations[agent] else min(table.infos[agent]["picks"]))
    assert (table.agents, table.unwrapped._dead_ends) == ([], MOST_DEAD_ENDS)
    assert "places" in table.render()


def test_a_masked_pick_and_a_bad_set_up_are_refused():
    table = env("assay")
    table.reset()
    with pytest.raises(ValueError, match=r"Pick 3 is masked. seat_0 can pick: \[65\]"):
        table.step(3)
    with pytest.raises(orelog.Refusal, match="takes 2 to 4 seats, not 5"):
        env("assay", 5)


def test_a_scripted_opponent_steps_with_whole_actions():
    table, rng = env("assay"), Random(1)
    table.reset(seed=1)
    for agent in table.agent_iter():
        if table.terminations[agent]:
            table.step(None)
        else:
            own = agent == "seat_0"
            table.step(max(table.infos[agent]["picks"]) if own else table.unwrapped.match.bot_action("normal", rng))
    assert table.unwrapped.match.result.winners == (1,)
