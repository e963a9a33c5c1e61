"""The suite is worth something only if it fails a broken game."""

import pytest
from msgspec.structs import replace

import tally
from games.kit.catalogue import find
from games.kit.conformance import check_match
from games.space_mines import SpaceMines
from games.space_mines.steps import OrderFleet
from tests.support.games.written import load_game, write_game


def test_it_catches_state_changed_outside_a_fact(monkeypatch):
    resolve = tally.Turn.resolve

    def meddling(self, table, seat, action):
        table.state.played += 1
        return resolve(self, table, seat, action)

    monkeypatch.setattr(tally.Turn, "resolve", meddling)
    with pytest.raises(AssertionError, match="the fold of the facts differs"):
        check_match(find("tally"), ["random"] * 2, {}, "seed")


def test_it_catches_an_illegal_default(monkeypatch):
    monkeypatch.setattr(tally.Turn, "default", lambda self, state, seat: tally.Mark(64))
    with pytest.raises(AssertionError, match=r"Turn.default gives Mark\(cell=64\).*from 0 to 63"):
        check_match(find("tally"), ["random"] * 2, {}, "seed")


def test_it_catches_a_sample_that_contradicts_its_view(monkeypatch):
    monkeypatch.setattr(tally.Tally, "sample", lambda self, view, rng: replace(view, played=view.played + 1))
    with pytest.raises(AssertionError, match="a sample does not match"):
        check_match(find("tally"), ["random"] * 2, {}, "seed")


def test_it_catches_a_secret_deciding_who_is_asked(monkeypatch):
    def seats(self, state):
        return [seat for seat in state.seats if (state.line_ups[seat] or [0])[0] != 1]

    monkeypatch.setattr(OrderFleet, "seats", seats)
    with pytest.raises(AssertionError, match="who is asked depends on a secret"):
        check_match(SpaceMines(), ["random"] * 6, {}, "seed")


MISTAKES = {
    "a list in an action": (
        [("    card: int\n\n\n# Only", "    card: int\n    extra: list[int] = []\n\n\n# Only")],
        r"Play.extra is a list.*`tuple\[int, ...\]`",
    ),
    "a float in an action": (
        [("    card: int\n\n\n# Only", "    card: int\n    angle: float = 0\n\n\n# Only")],
        "Play.angle must be an int",
    ),
    "a pick that names no field": (
        [('one_of("card"', 'one_of("which"')],
        "Turn.choose picks 'which', which is no field of Play.*: card",
    ),
    "picks in each other's fields": (
        [
            ("    card: int\n\n\n# Only", "    card: int\n    bet: int = 1\n\n\n# Only"),
            ('return Play(pick.one_of("card"', 'return Play(pick.number("bet", 20, 30), pick.one_of("card"'),
        ],
        r"Turn.choose picks card=\d, but returns Play",
    ),
    "no pick of the kind": ([("        pick.kind(Play)\n", "")], "Turn.choose must begin with `pick.kind"),
    "a list shared with the state": (
        [("tuple(sorted(cards))", "sorted(cards)"), ("= list(self.cards)", "= self.cards")],
        "Dealt.cards shares a list with the state",
    ),
    "a list of the state in a fact": (
        [
            ("    seats: tuple[Seat, ...]\n", "    seats: tuple[Seat, ...]\n    totals: list[int]\n"),
            ("if card == best)))", "if card == best), table.state.scores))"),
        ],
        "Scored.totals shares a list with the state",
    ),
    "more seats than colours": ([("range(2, 5)", "range(2, 9)")], "allows 8 seats, and the pages have colours for 6"),
    "a missing comma": ([("(Played,)", "(Played)")], r"write \(Played,\)"),
    "more seats than names": ([("range(2, 5)", "range(2, 7)")], "allows 6 seats, and seat_names has 4"),
    "a float in the state": ([("[seat] += 1", "[seat] += 0.5")], "holds a float: 0.5"),
    "a value against its annotation": ([("[seat] += 1", "[seat] = None")], r"annotations do not allow.*scores"),
    "dice of its own": (
        [('table.chance.between("cards", 1, HIGHEST)', "Random().randint(1, HIGHEST)")],
        "draw only from `table.chance`",
    ),
}


@pytest.mark.parametrize("mistake", MISTAKES)
def test_a_mistake_is_named_at_once(mistake, tmp_path):
    edits, message = MISTAKES[mistake]
    game = load_game(tmp_path, write_game(tmp_path, "starter", edits))
    with pytest.raises(AssertionError, match=message):
        check_match(game, ["random"] * 3, {}, "seed", every=1000)
