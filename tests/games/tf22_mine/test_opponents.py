"""The easy bot's mistakes, the recipes' habits, the variety of openings, and the count of what is used."""

from dataclasses import replace
from random import Random

import pytest

from games.kit import clone
from games.kit.offline.playout import play_out
from games.tf22_mine.actions import Attack, Collect, Deliver, Jump, Shift, Trap, TurnCard, Walk
from games.tf22_mine.cards import turned
from games.tf22_mine.effects import CardTurned, CrewMoved, Delivered
from games.tf22_mine.opening import CrewTaken, MineDealt
from games.tf22_mine.prospects import prospect
from games.tf22_mine.symbols import SymbolPlayed
from games.tf22_mine.turns import Turn
from tests.support.games.tf22_mine import AQUILA, CYGNUS, GAME, Mine, beside_a_freighter, card, face_to_face
from tests.support.games.trials import run_trial


def move_of(name, mine):
    return GAME.bot_or_recipe(name)(GAME.view(mine.state, [AQUILA]), mine.agenda, AQUILA, Random(0))


def test_easy_walks_one_card_at_a_time():
    mine = Mine().lay(d3="red NS", d2="red NS", d1="red NS").set(ranium=["d1"])
    assert (move_of("easy", mine), move_of("normal", mine)) == (Walk("red", "d2"), Walk("red", "d1"))


def test_easy_heads_for_the_ranium_that_looks_nearest():
    mine = Mine().lay(d3="red NESW", d2="blue NE", e3="red EW", f3="red EW").set(ranium=["f3", "d2"])
    assert (move_of("easy", mine), move_of("normal", mine)) == (TurnCard("rotate", "d2"), Walk("red", "f3"))


def test_easy_flips_a_card_only_if_rotating_opens_no_way():
    mine = Mine().lay(d3="red NS", d2="blue NE / red NS").set(ranium=["d2"])
    assert move_of("easy", mine) == TurnCard("rotate", "d2")
    assert move_of("easy", mine.lay(d2="blue EW / red NS")) == TurnCard("flip_long", "d2")


def test_easy_shifts_a_freighter_that_was_coming_anyway():
    mine = beside_a_freighter(seats=2).set(freighters=[0, 10, 16], ore=1)
    assert 4 in mine.state.freighters_for(AQUILA)
    assert move_of("easy", mine) == Shift(0, 1)


def test_easy_attacks_when_it_cannot_win():
    mine = face_to_face()
    mine.players[AQUILA].symbols, mine.players[CYGNUS].symbols = [2], [6]
    assert move_of("easy", mine) == Attack("red", "blue")


def test_easy_loses_to_plain_fetching_and_delivering():
    trials = [run_trial(GAME.id, GAME.open(2, {}), ["recipe:courier", "easy"], str(seed)) for seed in range(5)]
    assert sum(trial.winners == (0,) for trial in trials) >= 4


@pytest.mark.parametrize(("recipe", "kind"), [("courier", Collect), ("robber", Attack), ("trapper", Trap)])
def test_recipes_choose_differently_beside_ranium_and_a_carrier(recipe, kind):
    assert isinstance(move_of(f"recipe:{recipe}", face_to_face().set(ranium=["b2"])), kind)


def test_the_blocker_cuts_a_route_before_it_collects():
    mine = Mine().lay(e2="blue NS / red EW", e1="blue NS / red EW").put("blue", "e2", 1)
    mine.set(ranium=["d3"], freighters=[2, 12, 20])
    assert prospect(mine.state, CYGNUS).delivery
    assert isinstance(move_of("recipe:blocker", mine), TurnCard | Shift)


def test_the_hoarder_fetches_a_second_unit_unless_one_wins():
    mine = beside_a_freighter().lay(e2="blue NS").set(ranium=["e2"])
    assert move_of("recipe:hoarder", mine) == Walk("red", "e2")
    mine.players[AQUILA].markers = 2
    assert move_of("recipe:hoarder", mine) == Deliver("red", 4, 1)


def test_the_tunneller_jumps_to_ranium_on_its_colour():
    mine = Mine().lay(d3="red NS", b5="red NS").set(ranium=["b5"])
    assert move_of("recipe:tunneller", mine) == Jump("red", "b5")


@pytest.mark.parametrize("name", ["easy", "normal", "hard"])
def test_no_bot_opens_one_deal_the_same_way_every_time(name):
    bot = replace(GAME.bots[name], effort=0.1) if name == "hard" else GAME.bots[name]

    def opening(stream):
        """The mine and the crews after everybody's first turn, with the same deal and the same fights."""

        def play(view, agenda, seat, rng):
            return bot(view, agenda, seat, Random(f"{stream}:{rng.random()}"))

        turns = play_out(GAME, GAME.open(2, {}), [play] * 2, "one deal")
        state = next(turn.position.state for turn in turns if turn.position.state.round == 2)
        return state.mine, state.crews

    first = opening(0)
    assert any(opening(stream) != first for stream in range(1, 6))


def test_normal_varies_its_first_turn_in_the_same_position():
    turns = play_out(GAME, GAME.open(3, {}), ["easy"] * 3, "one deal")
    position = next(turn.position for turn in turns if turn.position.ask == Turn())
    seat = position.state.active
    view = GAME.view(position.state, [seat])
    assert len({GAME.bots["normal"](view, position.agenda, seat, Random(stream)) for stream in range(8)}) > 1


def test_uses_follow_a_card_as_it_is_turned_and_list_what_was_never_used():
    state = clone(Mine().state)
    cards = [card("red NS"), card("blue EW / red NS"), card("red NS 3"), card("yellow NE")]
    state.components = type(state.components)(freighters=(3, 10, 16), centre=tuple(cards), rings=(card("white N"),))
    facts = [
        MineDealt(state.mine | dict(zip(["d3", "d2", "d1"], cards, strict=False)), {"red": "d3"}, (), AQUILA),
        CrewTaken(AQUILA, "red"),
        CardTurned(AQUILA, "d2", "flip_long", turned(cards[1], "flip_long"), None),
        CrewMoved(AQUILA, "red", "walk", "d3", "d1"),
        CrewMoved(AQUILA, "red", "walk", "d1", "d2"),
        Delivered(AQUILA, "red", "d2", 3, 2, "d3"),
        SymbolPlayed(CYGNUS, 5, (2,)),
    ]
    uses = GAME.uses(state, facts)
    assert {name: count for name, count in uses.items() if count} == {
        "turn_card.flip_long": 1,
        "deliver.2": 1,
        "symbol_card.star": 1,
        "mine_card.2": 2,
        "mine_card.3": 2,
    }
    assert (uses["turn_card.rotate"], uses["symbol_card.moon"], uses["mine_card.4"]) == (0, 0, 0)
