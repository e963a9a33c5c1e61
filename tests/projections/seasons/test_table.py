"""A season's table, from finishes written in."""

from fractions import Fraction

from projections.seasons.season import Season
from projections.seasons.table import Finish, table
from tests.support.tournaments import TIME


def season(**rules):
    return Season(id="s", organiser="olga", name="Autumn", founded=TIME, **{"points": (10, 6, 3, 1)} | rules)


def event(order, division=None):
    """Players are letters, the winner first. Those in one word are level."""
    found, words = [], order.split()
    for index, word in enumerate(words):
        found += [Finish(ord(each), each, None, division, 1 + len("".join(words[:index]))) for each in word]
    return found


def shown(rows, *fields):
    return [(row.player, *(getattr(row, each) for each in fields)) for row in rows]


def test_places_earn_points_a_tie_shares_them_and_lower_places_get_the_last_figure():
    rows = table(season(), {"1": event("a bc d e")})
    assert shown(rows, "rank", "points") == [
        ("a", 1, 10),
        ("b", 2, Fraction(9, 2)),
        ("c", 2, Fraction(9, 2)),
        ("d", 4, 1),
        ("e", 4, 1),
    ]


def test_only_the_best_count_and_the_dropped_ones_break_a_tie():
    rows = table(season(best=2), {"1": event("a b c"), "2": event("b a c"), "3": event("c b a")})
    assert shown(rows, "rank", "points", "counted") == [
        ("b", 1, 16, ["2", "1"]),
        ("a", 2, 16, ["1", "2"]),
        ("c", 3, 13, ["3", "1"]),
    ]


def test_divisions_come_from_the_event_and_the_top_and_the_bottom_move():
    rows = table(season(divisions=3, moving=1), {"1": event("a b", 1) + event("c d e", 2) + event("f g", 3)})
    assert shown(rows, "points", "next_division") == [
        ("a", 10, 1),
        ("b", 6, 2),
        ("c", 10, 1),
        ("d", 6, 2),
        ("e", 3, 3),
        ("f", 10, 2),
        ("g", 6, 3),
    ]


def test_in_an_open_event_each_division_has_its_own_places_and_an_absent_member_goes_down():
    rows = table(season(divisions=2, moving=1, placed={"a": 1, "b": 1, "z": 1}), {"1": event("c a d b")})
    assert shown(rows, "points", "move") == [
        ("a", 10, None),
        ("b", 6, None),
        ("z", 0, "down"),
        ("c", 10, "up"),
        ("d", 6, None),
    ]


def test_a_tie_across_the_line_favours_the_members():
    rows = table(season(divisions=2, moving=1), {"1": event("a bc", 1) + event("de f", 2)})
    assert [row.move for row in rows] == [None, None, None, "up", "up", None]


def test_a_guest_who_takes_their_place_on_a_new_device_keeps_their_row():
    rows = table(
        season(), {"1": event("a b"), "2": [Finish(1, "phone", "b", None, 1)], "3": [Finish(1, "phone", None, None, 1)]}
    )
    assert shown(rows, "points") == [("phone", 26), ("a", 10)]


def test_a_substitute_does_not_take_over_the_row_of_a_guest_who_plays_on():
    rows = table(season(), {"1": event("a b"), "2": [Finish(1, "c", "a", None, 1)], "3": event("a c")})
    assert shown(rows, "points") == [("a", 20), ("c", 16), ("b", 6)]
