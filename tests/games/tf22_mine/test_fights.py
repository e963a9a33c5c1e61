import pytest

from games.kit import Refusal
from games.kit.rules import engine
from games.tf22_mine.actions import Attack, Deliver, Jump, PlaySymbol, Trap, Walk
from games.tf22_mine.deliveries import Replacement
from games.tf22_mine.fights import Fought
from games.tf22_mine.turns import FreeAction, Turn
from tests.support.games.tf22_mine import AQUILA, CYGNUS, GAME, IDLE, face_to_face

ATTACK = Attack("red", "blue")


def beaten_off(mine):
    return mine.piles(AQUILA, 2, 6).piles(CYGNUS, 6, 2).do(ATTACK)


def test_tf_21_only_a_crew_with_ranium_on_the_same_card_can_be_attacked():
    mine = face_to_face().put("yellow", "b2").put("white", "c2", ranium=1)
    assert mine.offered("attack", "red") == ["blue"]
    mine.refuses(Attack("red", "yellow"), "carries Ranium").refuses(Attack("red", "white"), "on your card")


def test_tf_21_tf_22_example_4_a_winning_attacker_takes_one_unit_home():
    mine = face_to_face(defender=2).piles(AQUILA, 4).piles(CYGNUS, 5).do(ATTACK)
    assert mine.state.bout.strengths == (4, 3)
    assert [(mine.crews[crew].cell, mine.crews[crew].ranium) for crew in ("red", "blue")] == [("d3", 1), ("b2", 1)]
    assert (mine.ask, mine.state.ore) == (Turn(), 3)


def test_tf_24_example_4_a_tie_does_nothing():
    mine = face_to_face(defender=2).piles(AQUILA, 4).piles(CYGNUS, 6).do(ATTACK)
    assert [(mine.crews[crew].cell, mine.crews[crew].ranium) for crew in ("red", "blue")] == [("b2", 0), ("b2", 2)]
    assert (mine.ask, mine.state.ore) == (Turn(), 3)


def test_the_odds_are_shown_before_an_attack():
    mine = face_to_face()
    mine.players[CYGNUS].symbols = [3, 6]
    assert mine.ask.preview(mine.state, AQUILA, ATTACK)[1] == "Odds: win 50%, tie 20%, lose 30%."


def test_tf_23_tf_r16_a_winning_defender_takes_one_cheap_action_that_costs_nobody_ore():
    mine = beaten_off(face_to_face().lay(b2="red EW", c2="red EW"))
    assert mine.asked == [CYGNUS]
    mine.refuses(Jump("blue", "c2"), "costs 3 ore").refuses(Trap("blue", "c2"), "costs 2 ore").do(Walk("blue", "c2"))
    assert (mine.crews["blue"].cell, mine.asked, mine.state.ore, mine.state.freighters) == (
        "c2",
        [AQUILA],
        3,
        [0, 8, 16],
    )


def test_tf_23_the_free_action_follows_even_the_last_ore():
    mine = beaten_off(face_to_face().set(ore=1))
    assert isinstance(mine.ask, FreeAction)
    assert (mine.do(IDLE).asked, mine.state.ore) == ([CYGNUS], 4)


@pytest.mark.parametrize("markers", [0, 2])
def test_tf_r16_a_defender_delivers_under_their_own_cap_and_can_win(markers):
    mine = face_to_face().lay(b2="red NS", b1="red NS").set(freighters=[1, 9, 17])
    mine.players[AQUILA].delivered, mine.players[CYGNUS].markers = 2, markers
    beaten_off(mine).do(Deliver("blue", 1, 1))
    if markers:
        assert mine.result.winners == (CYGNUS,)
    else:
        assert mine.ask == Replacement(AQUILA, 6)


def test_tf_r17_a_counter_attack_is_the_last_of_its_chain():
    mine = beaten_off(face_to_face(attacker=1)).do(Attack("blue", "red"))
    assert (mine.ask, mine.state.ore) == (FreeAction(AQUILA, may_attack=False), 3)
    mine.refuses(ATTACK, "cannot be another attack").do(IDLE)
    assert (mine.ask, mine.state.ore, mine.offered("attack", "red")) == (Turn(), 3, ["blue"])


def test_tf_r19_with_two_players_only_the_fighting_crews_ranium_counts_and_either_crew_answers():
    mine = face_to_face(2).put("yellow", "c4", ranium=2).piles(AQUILA, 4).piles(CYGNUS, 4).do(ATTACK)
    assert (mine.state.bout.strengths, mine.crews["red"].ranium) == ((4, 3), 1)
    mine = beaten_off(face_to_face(2).lay(c3="red EW", b3="red EW")).do(Walk("white", "b3"))
    assert mine.crews["white"].cell == "b3"


def cards_played(variant, fights):
    mine = face_to_face(symbols=variant)
    for _ in range(fights):
        mine.put("red", "b2").put("blue", "b2", ranium=9).set(ore=4).do(ATTACK)
    return [fact.bout.symbols[0] for fact in mine.facts(Fought)], mine


def test_tf_7_a_standard_pile_is_used_up_before_it_is_shuffled_again():
    played, _ = cards_played("standard", 10)
    assert sorted(played[:5]) == sorted(played[5:]) == [2, 3, 4, 5, 6]
    assert played[:5] != played[5:]


def test_tf_8_with_luck_every_card_is_drawn_from_all_five():
    played, mine = cards_played("luck", 10)
    assert min(len(set(played[:5])), len(set(played[5:]))) < 5
    assert {draw.range for draw in mine.table.chance.draws} == {5}


def test_tf_9_tf_r15_strategy_cards_are_sealed_changeable_and_wait_for_a_reveal():
    mine = face_to_face(symbols="strategy").do(ATTACK)
    assert mine.asked == [AQUILA, CYGNUS]
    mine.answer(CYGNUS, PlaySymbol(6)).answer(CYGNUS, PlaySymbol(3))
    assert [GAME.view(mine.state, [seat]).players[CYGNUS].sealed for seat in (AQUILA, CYGNUS)] == [None, 3]
    mine.agenda = engine.answer(mine.table, mine.agenda, AQUILA, PlaySymbol(4))
    assert (mine.position.awaits_reveal, mine.state.bout) == (True, None)
    assert mine.run().state.bout.symbols == (4, 3)
    assert [player.symbols for player in mine.players[:2]] == [[2, 3, 5, 6], [2, 4, 5, 6]]
    assert mine.table.chance.draws == []
    with pytest.raises(Refusal, match="unplayed cards are 2, 3, 5 and 6"):
        mine.put("red", "b2").put("blue", "b2", ranium=1).do(ATTACK, PlaySymbol(4))


def test_tf_r15_tf_r22_a_last_card_plays_itself_and_only_its_owner_refills():
    mine = face_to_face(symbols="strategy").put("red", "d4").put("blue", "d4", ranium=3)
    mine.players[CYGNUS].symbols = [2]
    assert mine.do(ATTACK).asked == [AQUILA]
    mine.do(PlaySymbol(2))
    assert (mine.state.bout.strengths, mine.crews["red"].ranium) == ((2, -1), 1)
    assert [player.symbols for player in mine.players[:2]] == [[3, 4, 5, 6], [2, 3, 4, 5, 6]]


def test_the_log_says_why_a_card_counts_for_less():
    mine = face_to_face(defender=2).piles(AQUILA, 4).piles(CYGNUS, 5).do(ATTACK)
    assert Fought(mine.state.bout).text().startswith("Aquila plays a 4; Cygnus plays a 5, less 2 for carrying Ranium.")
