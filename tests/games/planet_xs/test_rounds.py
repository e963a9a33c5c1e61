"""Setting up, distributing, planning, depositing and the end."""

import re
from collections import Counter

import pytest

from games.kit import Refusal
from games.kit.offline.playout import play_out
from games.kit.offline.simulation import summarise
from games.planet_xs.actions import Deposit, Distribute, Plan
from games.planet_xs.bases import SIDES, score, stacked_by_colour
from games.planet_xs.components import ResourceCard
from games.planet_xs.depositing import Depositing, RevealDeposits
from games.planet_xs.distribution import DrawResources, ResourceDeckReshuffled, distribute, in_hand
from games.planet_xs.planning import CrewDeployed, Planning, RevealPlans
from games.planet_xs.rounds import BeginRound, Restore, RoundBegan
from tests.support.games.planet_xs import ALPHA, BRAVO, CHARLIE, ECHO, FOXTROT, GAME, STOP, Planet
from tests.support.games.table import Sitting
from tests.support.games.trials import run_trial


def with_card(aliens_move, cubes=None, crossed=None, **terms):
    return Planet(components={"resource_cards": (ResourceCard(aliens_move, cubes or {}, crossed or {}),)}, **terms)


def fill(planet, seat, colour="green", leave=0):
    for side in SIDES:
        planet.stock(seat, side, [colour] * (3 - leave if side == "W" else 3), [colour] * 2)
    return planet


@pytest.mark.parametrize(("seats", "crew"), [(1, 8), (2, 8), (3, 8), (4, 7), (5, 6), (6, 5)])
def test_xs_1_xs_r2_crews_shrink_as_seats_fill_whoever_holds_them(seats, crew):
    state = Planet(seats, ai=range(1, seats)).state
    assert [state.fit(seat) for seat in state.seats] == [crew] * seats


def test_xs_2_xs_3_the_standard_set_is_as_described():
    state = GAME.open(3, {}).state
    zones, components = state.components.zones, state.components
    assert [zone.mine for zone in zones] == ["B1", "F2", "G3", "J4", "M5", "P6", "R7", "U8"]
    assert (zones[state.aliens].site, sum(zone.site not in (None, "camp") for zone in zones)) == ("camp", 6)
    assert (len(state.resource_deck), len(state.action_deck), sum(state.supply.values())) == (24, 40, 150)
    for card in components.resource_cards:
        assert 7 <= sum(card.cubes.values()) <= 10
        assert 2 <= sum(card.crossed.values()) <= 4
    assert {sum(box.crew for box in card.boxes) for card in components.ai_cards} == {8}


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('mine = "F2"', 'mine = "B1"', r"zones\[1\].mine: There is already"),
        ('mine = "F2"', 'mine = "F-2"', r"zones\[1\].mine: Use only letters"),
        (', site = "camp"', "", "site camp, not 0"),
        ('colour = "orange"', 'colour = "gold"', r"zones\[0\].colour: Must be one of"),
        ("cubes = { ", "cubes = { Z9 = 1, ", r"resource_cards\[0\]: The map has no mine called 'Z9'"),
        ('colour = "orange"', 'colour = "green"', "cubes.orange: No resource card puts"),
        ("aliens = 1", "aliens = 0", r"resource_cards\[0\].aliens"),
        ("dropship = 4", "teleport = 4", "action_cards.teleport"),
        ("green = 56", "green = -1", "cubes.green"),
    ],
)
def test_a_bad_set_is_refused_with_the_place_and_the_cause(old, new, cause):
    with pytest.raises(Refusal, match=cause):
        GAME.open(3, {}, (GAME.folder / "components.toml").read_text().replace(old, new, 1))


def test_a_set_with_no_cards_and_few_cubes_still_plays_to_its_end():
    text = re.sub(r"(?m)^(\w+) = \d+$", r"\1 = 0", (GAME.folder / "components.toml").read_text())
    start = GAME.open(3, {}, text.replace("blue = 0", "blue = 9"))
    *_, last = play_out(GAME, start, ["normal", "easy", "random"], "sparse")
    assert last.position.result.reason.startswith("The planet has no cubes left")


def test_xs_r1_the_first_player_is_drawn_and_passes_on_among_the_players():
    start = GAME.open(4, {}, bots=[None, "deck", None, None])
    openers = set()
    for seed in range(8):
        turns = list(play_out(GAME, start, ["easy", "deck", "easy", "easy"], str(seed)))
        firsts = [fact.first for turn in turns for fact in turn.facts if isinstance(fact, RoundBegan)]
        assert firsts[1:] == [{0: 2, 2: 3, 3: 0}[seat] for seat in firsts[:-1]]
        openers.add(firsts[0])
    assert (openers, [crew.hand for crew in start.state.crews]) == ({0, 2, 3}, [[]] * 4)


def test_xs_4_xs_38_the_phases_come_in_order():
    planet = Planet(3, ai=[CHARLIE]).hold(BRAVO, "stimulant").run(BeginRound())
    asked = []
    while planet.state.round == 2:
        ask = planet.ask
        asked.append((getattr(ask, "moment", ask.wire_name()), list(ask.seats(planet.state))))
        for seat in asked[-1][1]:
            planet.answer(seat, ask.default(planet.state, seat))
    assert [each for each in asked if each[0] != "choose_loot"] == [
        ("choose_resources", [BRAVO]),
        ("planning", [ALPHA, BRAVO]),
        ("deploy", [BRAVO]),
        ("action", [BRAVO]),
        ("depositing", [BRAVO]),
    ]


def test_xs_5_the_other_resource_card_goes_back_on_top_known_only_to_who_saw_it():
    planet = Planet(3).run(DrawResources(), STOP)
    played, kept = in_hand(planet.state)
    assert in_hand(GAME.view(planet.state, [BRAVO])) == []
    with pytest.raises(Refusal, match="must be one of"):
        planet.answer(ALPHA, Distribute(planet.state.resource_deck[0]))
    planet.answer(ALPHA, Distribute(played))
    planet.state.first = BRAVO
    planet.run(DrawResources(), STOP)
    _, fresh = in_hand(planet.state)
    assert [in_hand(GAME.view(planet.state, [seat])) for seat in range(3)] == [[kept], [kept, fresh], []]
    planet.answer(BRAVO, Distribute(kept))
    assert [in_hand(GAME.view(planet.state, [seat])) for seat in range(3)] == [[], [fresh], []]


@pytest.mark.parametrize(("sweep", "left_at_r7"), [("entered", 0), ("between", 2)])
def test_xs_6_xs_7_xs_r3_xs_r6_example_7_the_aliens_sweep_and_steal(sweep, left_at_r7):
    planet = with_card(2, {"R7": 1}, aliens="M5", alien_sweep=sweep).cubes(M5=2, P6=2, R7=2, B1=1)
    planet.stock(ECHO, "E", ["blue"], ["orange"])
    distribute(planet.table, 0)
    assert [planet.state.mines[mine] for mine in ("M5", "P6", "R7", "B1")] == [2, 0, left_at_r7 + 1, 1]
    assert planet.crews[ECHO].base["E"].cubes == ["orange"]
    assert Counter(planet.state.taken_by_aliens) == +Counter(green=2, pink=2 - left_at_r7, blue=1)
    assert planet.state.supply["green"] == 56


@pytest.mark.parametrize(("reach", "robbed"), [("outer", "E"), ("exposed", "N")])
def test_xs_r4_the_aliens_take_the_best_cube_within_reach(reach, robbed):
    planet = with_card(2, alien_reach=reach).stock(ALPHA, "N", [], ["orange"])
    planet.stock(ALPHA, "E", ["pink"]).stock(ALPHA, "S", ["pink"]).stock(ALPHA, "W", ["green"], ["orange"])
    distribute(planet.table, 0)
    assert [side for side, facing in planet.crews[ALPHA].base.items() if not facing.cubes] == [robbed]


@pytest.mark.parametrize(("seats", "cubes"), [(4, 1), (5, 3)])
def test_xs_8_xs_r2_crossed_cubes_need_five_seats(seats, cubes):
    planet = with_card(1, {"G3": 1}, {"G3": 2}, seats=seats, ai=[1, 2])
    distribute(planet.table, 0)
    assert planet.state.mines["G3"] == cubes


def test_xs_r6_a_short_supply_fills_mines_in_zone_order():
    planet = with_card(1, {"U8": 2, "P6": 2, "J4": 2})
    planet.state.supply["green"] = 3
    distribute(planet.table, 0)
    assert [planet.state.mines[mine] for mine in ("J4", "P6", "U8")] == [2, 1, 0]


@pytest.mark.parametrize(
    ("crew", "cause"),
    [
        ({"B1": 4}, "B1 takes from 0 to 3"),
        ({"camp": 4}, "camp takes from 0 to 3"),
        ({"defend": 4}, "defend takes from 0 to 3"),
        ({"Bravo-N": 2}, "Bravo-N takes from 0 to 1"),
        ({"B1": -1}, "not -1"),
        ({"Alpha-N": 1}, "your own base"),
        ({"Delta-N": 1}, "no place called 'Delta-N'"),
        ({"B1": 3, "F2": 3, "G3": 2}, "You have 7 crew to place, not 8"),
    ],
)
def test_xs_9_a_plan_keeps_to_the_limits(crew, cause):
    planet = Planet(3).run(Planning(), STOP)
    planet.crews[ALPHA].wounded["moderate"] = 1
    with pytest.raises(Refusal, match=cause):
        planet.answer(ALPHA, Plan(crew))


@pytest.mark.parametrize(("aliens", "place"), [("F2", "F2"), ("F2", "defend"), ("G3", "Bravo-S"), ("M5", "camp")])
def test_xs_10_xs_r5_the_aliens_close_everything_in_their_zone(aliens, place):
    with pytest.raises(Refusal, match="aliens' zone"):
        Planet(aliens=aliens).run(Planning(), STOP).answer(ALPHA, Plan({place: 1}))


def test_xs_11_xs_r8_xs_r19_plans_are_sealed_replaceable_and_revealed_together():
    planet = Planet(2).run(Planning(), RevealPlans(), STOP)
    planet.answer(ALPHA, Plan({"F2": 1})).answer(ALPHA, Plan({"Bravo-N": 1, "B1": 3, "G3": 0}))
    assert (GAME.view(planet.state, [BRAVO]).crews[ALPHA].answer, planet.facts(CrewDeployed)) == (None, [])
    planet.answer(BRAVO, Plan({"B1": 3}))
    assert [crew.posts for crew in planet.crews] == [{"B1": 3, "Bravo-N": 1}, {"B1": 3}]
    assert planet.state.idle(BRAVO) == 5


def test_xs_25_xs_r15_every_cube_takes_a_free_slot_while_there_is_one():
    planet = fill(Planet(2), ALPHA, leave=2).post(ALPHA, {"B1": 3})
    planet.crews[ALPHA].carried, planet.crews[BRAVO].carried = ["orange", "pink", "blue"], ["pink"]
    planet.run(Depositing(), RevealDeposits(), STOP)
    for slots in [("W-outer", "overflow", "overflow"), ("N-outer", "W-outer", "overflow"), ("W-outer", "W-outer")]:
        with pytest.raises(Refusal, match="overflows only when the base is full"):
            planet.answer(ALPHA, Deposit(slots))
    planet.answer(ALPHA, Deposit(("W-outer", "overflow", "W-outer")))
    assert len(planet.crews[ALPHA].base["W"].outer) == 1
    planet.answer(BRAVO, Deposit(("S-outer",)))
    alpha, bravo = planet.crews
    assert (alpha.base["W"].outer, alpha.overflow, alpha.posts) == (["green", "orange", "blue"], ["pink"], {})
    assert (bravo.base["S"].outer, bravo.base["S"].inner) == (["pink"], [])


def test_xs_r16_the_default_deposit_stacks_colours_inner_slots_first():
    planet = Planet().stock(ALPHA, "N", [], ["blue"]).stock(ALPHA, "E", ["blue"], ["blue", "blue"])
    planet.stock(ALPHA, "S", [], ["green", "pink"])
    cubes = ["orange", "orange", "orange", "pink", "blue", "blue", "blue"]
    assert stacked_by_colour(planet.crews[ALPHA].base, cubes) == (
        *("W-inner", "W-inner", "W-outer"),
        "N-inner",
        *("E-outer", "E-outer", "N-outer"),
    )


def test_xs_26_the_wounded_recover_one_step():
    planet = Planet(3)
    planet.crews[ALPHA].wounded = {"minor": 1, "moderate": 2, "major": 3}
    planet.run(Restore())
    assert (planet.wounds(ALPHA), planet.state.fit(ALPHA)) == ({"minor": 2, "moderate": 3}, 3)


def test_xs_28_example_9_a_facing_of_one_colour_scores_four_more():
    planet = Planet().stock(ALPHA, "N", ["blue"] * 3, ["blue"] * 2).stock(ALPHA, "E", ["orange"] * 2)
    planet.stock(BRAVO, "N", ["pink"] * 3, ["pink", "green"])
    assert [score(planet.crews[seat].base) for seat in (ALPHA, BRAVO)] == [22, 13]


def test_xs_27_a_full_base_ends_the_game_but_need_not_win_it():
    planet = fill(fill(Planet(2), ALPHA, leave=1), BRAVO, "orange", leave=1).run(Restore())
    assert planet.result is None
    result = fill(planet, ALPHA).run(Restore()).result
    assert (result.scores, result.winners, result.reason) == ((36, 88), (BRAVO,), "Alpha filled a base.")


@pytest.mark.parametrize(("extra", "winners"), [(["pink"], (ALPHA, BRAVO)), (["orange"], (BRAVO,))])
def test_xs_29_xs_r15_overflow_only_breaks_ties(extra, winners):
    planet = fill(fill(Planet(3), ALPHA), BRAVO)
    for crew, overflow in zip(planet.crews, [["blue", "green"], extra, ["orange"] * 20], strict=True):
        crew.overflow = overflow
    result = planet.run(Restore()).result
    assert (result.scores, result.winners) == ((36, 36, 0), winners)


def test_xs_27_xs_r7_the_game_ends_when_supply_and_mines_are_empty_or_after_round_40():
    def ends(round_number=1, **mines):
        planet = Planet(6).cubes(**mines)
        planet.state.supply, planet.state.round = dict.fromkeys(planet.state.supply, 0), round_number
        return planet.run(Restore()).result is not None

    assert [ends(), ends(B1=1), ends(39, B1=1), ends(40, B1=1)] == [True, False, False, True]


@pytest.mark.parametrize(("ending", "rounds", "reshuffles"), [("deck", 3, 0), ("cubes", 40, 19)])
def test_xs_r7_a_short_deck_is_reshuffled_or_ends_the_game(ending, rounds, reshuffles):
    cards = tuple(ResourceCard(move, {}) for move in (1, 2, 3))
    sitting = Sitting(Planet(6, components={"resource_cards": cards}, resource_end=ending).position)
    sitting.state.round, choices = 0, 0
    sitting.run()
    while sitting.ask:
        seat = sitting.ask.waiting_for(sitting.state)[0]
        choices += sitting.ask.wire_name() == "choose_resources"
        sitting.answer(seat, sitting.ask.default(sitting.state, seat))
    assert (sitting.state.round, len(sitting.facts(ResourceDeckReshuffled))) == (rounds, reshuffles)
    assert choices == rounds - (ending == "deck")


def test_a_blast_door_is_played_with_a_deposit_and_lasts_until_the_next():
    planet = with_card(2, seats=6).hold(ALPHA, "blast_door").stock(ALPHA, "N", ["orange"]).stock(ALPHA, "E", ["green"])
    planet.hold(FOXTROT, "stimulant").run(Depositing(), RevealDeposits(), STOP)
    with pytest.raises(Refusal, match="takes a Blast Door"):
        planet.answer(FOXTROT, Deposit((), ("N",)))
    planet.answer(ALPHA, Deposit((), ("N",))).answer(FOXTROT, Deposit(()))
    distribute(planet.table, 0)
    planet.state.aliens = 0
    planet.post(BRAVO, {"Alpha-N": 1}).combat()
    assert (planet.state.taken_by_aliens, planet.carried(BRAVO), planet.crews[ALPHA].hand) == (["green"], [], [])
    assert planet.run(RevealDeposits(), STOP).crews[ALPHA].shut == []


@pytest.mark.parametrize(("strong", "weak"), [("normal", "random"), ("normal", "easy"), ("easy", "random")])
def test_each_bot_beats_the_one_below_it(strong, weak):
    trials = [run_trial(GAME.id, GAME.open(2, {}), [strong, weak], str(seed)) for seed in range(20)]
    assert summarise(trials, 2)["wins"][0] >= 17


@pytest.mark.parametrize("seats", [3, 6])
def test_the_presets_bring_a_round_down_to_four_prompts_or_fewer(seats):
    trials = [run_trial(GAME.id, GAME.open(seats, {}), ["normal"] * seats, str(seed)) for seed in range(3)]
    measures = summarise(trials, seats)["statistics"]
    *presets, naive = (measures[f"prompts_per_round.{preset.id}"]["median"] for preset in GAME.presets)
    assert max(presets) <= 4 < naive
