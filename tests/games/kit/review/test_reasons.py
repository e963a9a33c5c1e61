"""Reasons, from play-outs whose consequences are given."""

import pytest

from games.kit import Coach, Consequence, Outlook
from games.kit.review.reasons import contrast
from games.kit.search.worlds import PlayOut


class Reporter(Coach):
    def consequences(self, view, end, facts, seat):
        return facts


def raid(points):
    return [Consequence("Bravo raids Alpha for {}", -points, "leaving the base open", points)] if points else []


def mining(points):
    return [Consequence("Alpha mines {}", points, "mining too little", points)]


def reason(better, worse):
    sides = ([PlayOut(Outlook([0], [0]), None, each, ()) for each in side] for side in (better, worse))
    return contrast(Reporter(), None, 0, *sides)


def test_it_counts_the_games_and_averages_the_amount():
    found = reason([[]] * 9 + [raid(6)], [*map(raid, [0, 0, 5, 7, 6, 6, 4, 8, 0, 6])])
    assert (found.harm, found.gain) == ("Bravo raids Alpha for about 6 points in 7 of 10 simulations (otherwise 1)", "")
    assert (found.habit, found.world) == ("leaving the base open", 2)


@pytest.mark.parametrize(
    ("better", "worse", "said"), [(7, 3, "7 points instead of 3"), (1, 0, "1 point instead of none")]
)
def test_what_follows_both_moves_is_compared_by_its_amount(better, worse, said):
    assert reason([mining(better)] * 10, [mining(worse)] * 10).gain == f"Alpha mines {said}"


def test_neither_noise_nor_a_trifle_nor_a_drawback_of_the_better_move_is_given_as_a_reason():
    assert reason([*map(mining, [9, 1] * 5)], [*map(mining, [1, 8] * 5)]).gain == ""
    assert reason([mining(2)] * 10, [mining(1) + raid(9)] * 10).gain == ""
    assert reason([mining(9) + raid(2)] * 10, [mining(1)] * 10).harm == ""
