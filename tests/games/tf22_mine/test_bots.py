from random import Random

import pytest
from msgspec.structs import replace

from games.kit import Position, clone
from games.kit.offline.playout import play_out
from games.kit.rules.drafts import draft_outcome
from games.tf22_mine import tunnels
from games.tf22_mine.actions import Attack, Collect, Cross, Deliver, Jump, Shift, TurnCard, Walk, cost
from games.tf22_mine.effects import Delivered
from games.tf22_mine.measures import measure
from games.tf22_mine.opening import MineDealt
from games.tf22_mine.places import DOCKS
from games.tf22_mine.prospects import prospect
from games.tf22_mine.reach import crew_reach, freighter_reach, place_of
from games.tf22_mine.routes import Traveller, cheapest_delivery, explore
from games.tf22_mine.turns import Turn
from tests.support.games.tf22_mine import AQUILA, CYGNUS, GAME, Mine, face_to_face
from tests.support.games.trials import run_trial

VARIANTS = [{}, {"colour_change": "run"}, {"delivery": "adjacent"}]


def whole_turn(mine):
    actions = []
    while mine.result is None and mine.ask == Turn() and mine.asked == [AQUILA]:
        actions.append(GAME.bots["normal"](GAME.view(mine.state, [AQUILA]), mine.agenda, AQUILA, Random(0)))
        mine.do(actions[-1])
    return actions


def turns_of_a_match(options):
    for turn in play_out(GAME, GAME.open(3, options), ["easy"] * 3, "routes"):
        state = turn.position.state
        if turn.position.ask == Turn() and state.ore == 4:
            yield Position(clone(state), turn.position.agenda), state.active, state.players[state.active].crews[0]


def by_the_rules(state, crew):
    """The ore to each place, trying every move that the rules allow."""
    start, carries = state.crews[crew].cell, state.crews[crew].ranium
    found = {start: 0}
    for spent in range(4):
        for cell in [cell for cell, ore in found.items() if ore == spent and len(cell) == 2]:
            steps = [(to, 1) for to in tunnels.walks(state, cell) + tunnels.crossings(state, cell)]
            if carries:
                steps += [(place_of(station), 1) for station in tunnels.freighters_in_reach(state, cell)]
            else:
                steps += [(to, 3) for to in tunnels.same_colour(state, cell)]
            found |= {to: spent + ore for to, ore in reversed(steps) if spent + ore < found.get(to, 5)}
    del found[start]
    return found


@pytest.mark.parametrize("options", VARIANTS, ids=str)
def test_the_board_lights_exactly_what_a_crew_can_reach_at_its_least_cost(options):
    lit = set()
    for position, seat, crew in turns_of_a_match(options):
        position.state.freighters = list(range(len(DOCKS)))
        reach = crew_reach(position.state, crew, 4)
        assert {place: cost(actions) for place, actions in reach.items()} == by_the_rules(position.state, crew)
        assert {draft_outcome(position, seat, actions).refusal for actions in reach.values()} <= {None}
        lit |= {type(action) for actions in reach.values() for action in actions}
    assert lit == {Walk, Cross, Jump, Deliver}


@pytest.mark.parametrize("options", VARIANTS, ids=str)
def test_every_planned_route_is_legal_and_costs_what_it_says(options):
    turned = 0
    for position, seat, crew in list(turns_of_a_match(options))[::3]:
        for spot in explore(Traveller.of(position.state, crew), 4):
            drawn = draft_outcome(position, seat, spot.actions(crew))
            state = drawn.position.state
            assert (drawn.refusal, state.crews[crew].cell, state.ore) == (None, spot.cell, 4 - spot.cost)
            turned += bool(spot.turn)
        position.state.crews[crew].ranium = 1
        if route := cheapest_delivery(Traveller.of(position.state, crew), 4, tuple(position.state.freighters), 1):
            assert draft_outcome(position, seat, route.actions).position.state.players[seat].delivered == 1
    assert turned > 100


def test_a_freighter_is_lit_as_far_as_the_ore_and_other_freighters_allow():
    reach = freighter_reach(Mine().set(freighters=[0, 2, 12]).state, 0, 2)
    assert reach == {
        "station-23": [Shift(0, 23)],
        "station-22": [Shift(0, 23), Shift(23, 22)],
        "station-1": [Shift(0, 1)],
    }


def test_normal_finds_a_win_that_needs_all_four_ore_with_a_flip_and_a_shift():
    mine = Mine().lay(e2="red NS", e1="blue EW / red NS").put("red", "e2").set(ranium=["e2"], freighters=[3, 12, 20])
    mine.players[AQUILA].markers = 2
    assert [type(action) for action in whole_turn(mine)] == [Collect, TurnCard, Shift, Deliver]
    assert mine.result.winners == (AQUILA,)


def test_normal_cuts_the_route_of_a_rival_who_is_about_to_win():
    mine = Mine().lay(e3="blue NS / red EW", e2="blue NS / red EW", e1="blue NS / red EW").put("blue", "e3", 1)
    mine.lay(d3="red NS", d2="red NS").set(ranium=["d2"], freighters=[2, 12, 20], ore=4)
    mine.players[CYGNUS].markers = 2
    assert prospect(mine.state, CYGNUS).could_win
    assert TurnCard in {type(action) for action in whole_turn(mine)}
    assert cheapest_delivery(Traveller.of(mine.state, "blue"), 4, tuple(mine.state.freighters), 1) is None


def test_normal_minds_its_own_errand_when_no_rival_is_close():
    mine = Mine().lay(d3="red NS", d2="red NS").set(ranium=["d2", "a6"])
    assert whole_turn(mine)[:2] == [Walk("red", "d2"), Collect("red")]


@pytest.mark.parametrize(("cards", "attacks"), [([6], True), ([2], False)])
def test_normal_attacks_only_if_it_can_win_the_fight(cards, attacks):
    mine = face_to_face()
    mine.players[AQUILA].symbols, mine.players[CYGNUS].symbols = cards, [5]
    assert (whole_turn(mine)[0] == Attack("red", "blue")) == attacks


@pytest.mark.parametrize("bots", [("normal", "random"), ("normal", "easy"), ("easy", "random")], ids="-".join)
def test_each_bot_beats_the_one_below_it(bots):
    assert [run_trial(GAME.id, GAME.open(2, {}), bots, str(seed)).winners for seed in range(3)] == [(0,)] * 3


@pytest.mark.parametrize(("station", "possible"), [(2, True), (0, False)])
def test_a_deal_is_counted_if_the_start_player_could_deliver_at_once(station, possible):
    mine = Mine().lay(d3="red NS", d2="red ES", e2="red NW", e1="red NS")
    mine.state.components = replace(mine.state.components, freighters=(station, 10, 16))
    facts = [MineDealt(mine.state.mine, {"red": "d3"}, ("e2",), AQUILA), Delivered(AQUILA, "red", "e2", 4, 1, "d3")]
    measures = measure(mine.state, facts)
    assert (measures["first_turn_delivery_possible"], measures["used.I"], measures["used.J"]) == (possible, True, False)


def test_normal_loads_its_second_crew_when_its_first_is_held_off_one_marker_short():
    mine = Mine(2).put("red", "c3", ranium=1).put("yellow", "d5").set(ranium=["d5"])
    mine.players[AQUILA].markers = 4
    assert Collect("yellow") in whole_turn(mine)
