"""Games that give a secret away are caught, and sound ones pass, whether or not they list their `reveals`."""

import pytest

from games.kit.catalogue import find, installed
from games.kit.conformance import check_match
from tests.support.games.written import load_game, write_game

BLANKS_THE_DEAL = "self if self.seat in sight else replace(self, cards=(None,) * len(self.cards))"
BLANKS_THE_BID = "self if self.seat in sight else replace(self, bid=None)"
HIDES_BIDS = "bid if seat in sight else None for"
HIDES_HANDS = "hand if seat in sight else [None] * len(hand) for"
SCORED, SCORES = "    seats: tuple[Seat, ...]\n", "if card == best)))"
TURN, TURNS = "    seat: Seat\n\n    lesson", "Turn((self.leader + place) % seats)"
# State that is kept aside, where the view cannot blank it.
ASIDE = ("HIGHEST = 9\n", "HIGHEST = 9\nASIDE = []\n")
KEPT_ASIDE = (
    "        for seat in self.seats:\n",
    "        ASIDE[:] = map(list, state.hands)\n        for seat in self.seats:\n",
)


HIDES_PLAYED = "played=[card if seat in sight or not card else 0 for seat, card in enumerate(state.played)]"
FACE_DOWN = [
    ("class Played(PublicFact", "class Played(Fact"),
    (
        "= self.card\n",
        "= self.card\n\n    def seen_by(self, sight):\n"
        "        return replace(self, card=self.card * (self.seat in sight))\n",
    ),
    ("hands=hands)", f"hands=hands, {HIDES_PLAYED})"),
    (
        "        return state\n",
        "        state.played = [rng.randint(1, 9) if each == 0 else each for each in view.played]\n"
        "        return state\n",
    ),
    ("(Played,)", "(Scored,)"),
]


def scored_with(value):
    return [(SCORED, f"{SCORED}    note: str\n"), (SCORES, f"if card == best), str({value})))")]


LEAKS = {
    "a deal that is not blanked": ("starter", [(BLANKS_THE_DEAL, "self")], "The fact Dealt gives a secret away"),
    "a deal that every seat sees": (
        "starter",
        [(BLANKS_THE_DEAL, BLANKS_THE_DEAL.replace("self.seat in sight", "sight"))],
        "The fact Dealt gives a secret away to seat",
    ),
    "a deal that is blanked only in part": (
        "starter",
        [("(None,) * len(self.cards))", "(None, *self.cards[1:]))")],
        "The fact Dealt gives a secret away",
    ),
    "a view that shows the hands": ("starter", [(HIDES_HANDS, "hand for")], "`hands` shows what Dealt.seen_by hides"),
    "a later fact with a hand": ("starter", scored_with("table.state.hands[1]"), "The fact Scored gives"),
    "a later fact with a hand's sum": ("starter", scored_with("sum(table.state.hands[1])"), "The fact Scored gives"),
    "a caption": (
        "starter",
        [ASIDE, KEPT_ASIDE, ('return " ".join(f"{NAMES', 'return str(ASIDE) + " ".join(f"{NAMES')],
        "The text of Scored gives",
    ),
    "a prompt's text": (
        "starter",
        [('"Play a card"', 'f"Beat {state.hands[seat - 1]}"')],
        "the prompt of Turn gives a secret away",
    ),
    "an ask that holds a hand": (
        "starter",
        [(TURN, TURN.replace("Seat\n", "Seat\n    best: int\n")), (TURNS, f"{TURNS[:-1]}, sum(table.state.hands[0]))")],
        r"The agenda, and so the prompt, gives a secret away(?s:.*)Turn\(",
    ),
    "a turn order that follows the hands": (
        "starter",
        [(TURNS, "Turn((sum(table.state.hands[0]) + place) % seats)")],
        "The agenda, and so the prompt, gives",
    ),
    "an offer": (
        "starter",
        [
            (
                "if card}))",
                "if card})[: 1 + (state.hands[seat - 1] or [0])[0] % 2 if all(state.hands[seat - 1]) else 1])",
            )
        ],
        "what Turn.choose offers or refuses depends on a secret",
    ),
    "a refusal": (
        "assay",
        [
            ("    Pick,\n", "    Pick,\n    Refusal,\n"),
            (
                '        return Bid(card, pick.number("price", 0, RICHEST * len(state.hands)))',
                '        if (price := pick.number("price", 0, 12)) > 3 and RICHEST in state.hands[seat - 1]:\n'
                '            raise Refusal("Too dear.")\n'
                "        return Bid(card, price)",
            ),
        ],
        "offers or refuses depends on a secret.*Too dear",
    ),
    "a preview": (
        "assay",
        [("{action.card + rivals} to", "{state.hands[seat - 1]} to")],
        "Bidding.preview uses a secret",
    ),
    "a bid that is not blanked": ("assay", [(BLANKS_THE_BID, "self")], "The fact Sealed gives a secret away"),
    "a bid that nothing hides": (
        "assay",
        [(BLANKS_THE_BID, "self"), (HIDES_BIDS, "bid for")],
        "`view` gives away a sealed answer to Bidding",
    ),
    "a chosen secret that the view shows": (
        "starter",
        [*FACE_DOWN, (HIDES_PLAYED, "played=state.played")],
        "`played` shows what Played.seen_by hides",
    ),
    "a default": (
        "starter",
        [("Play(min(card", "Play((max if any(state.hands[seat - 1]) else min)(card")],
        "Turn.default depends on a secret",
    ),
    "a cue": (
        "assay",
        [
            ("ROUNDS, RICHEST = 5, 6\n", "ROUNDS, RICHEST = 5, 6\nASIDE = {}\n"),
            ("= self.bid, True\n", "= self.bid, True\n        ASIDE[0] = self.bid\n"),
            ("rules import Dealt,", "rules import ASIDE, Dealt,"),
            ("    yield cues.Move(", "    yield cues.Caption(str(ASIDE))\n    yield cues.Move("),
        ],
        "A cue of Sealed gives a secret away",
    ),
}


def game_of(folder, base, edits, is_declared):
    game = load_game(folder, write_game(folder, base, edits))
    if not is_declared:
        type(game).reveals = None
    return game


@pytest.mark.parametrize("is_declared", [True, False])
@pytest.mark.parametrize("leak", LEAKS)
def test_a_leak_is_caught_and_named(leak, is_declared, tmp_path):
    base, edits, message = LEAKS[leak]
    game = game_of(tmp_path, base, edits, is_declared)
    for seed in "abcde":
        with pytest.raises(AssertionError, match=message):
            check_match(game, ["random"] * 3, {}, seed)


def test_a_board_that_draws_more_than_its_scene_is_caught(tmp_path):
    keeps = ('        """Blanks what', '        self.latest = state\n        """Blanks what')
    game = game_of(tmp_path, "starter", [keeps], True)
    check_match(game, ["random"] * 3, {}, "seed", draw=lambda game, scene, seats: scene.view.hands)
    with pytest.raises(AssertionError, match="The board gives a secret away"):
        check_match(game, ["random"] * 3, {}, "seed", draw=lambda game, scene, seats: game.latest.hands)


def test_a_step_that_follows_from_a_chosen_secret_is_caught_in_a_game_with_a_list(tmp_path):
    tells = (
        "action.card))\n",
        "action.card))\n        if action.card > 5:\n"
        "            table.record(Dealt(seat, tuple(table.state.hands[seat])))\n",
    )
    check_match(game_of(tmp_path, "starter", FACE_DOWN, True), ["random"] * 3, {}, "seed")
    with pytest.raises(AssertionError, match=r"What happens next gives a secret away(?s:.*)Dealt"):
        check_match(game_of(tmp_path, "starter", [*FACE_DOWN, tells], True), ["random"] * 3, {}, "seed")


def test_a_reveal_that_is_missing_from_the_list_is_named(tmp_path):
    with pytest.raises(AssertionError, match=r"The fact Sold gives(?s:.*)add the fact to the game's `reveals`"):
        check_match(game_of(tmp_path, "assay", [("(Sold,)", "()")], True), ["random"] * 2, {}, "seed")


SOUND = {
    "cards played from a hand": ("starter", []),
    "sealed bids": ("assay", []),
    "a showdown and a new deal": (
        "starter",
        [
            *scored_with("table.state.hands"),
            (
                "        return []\n\n\nclass Written",
                "        for seat, hand in enumerate(table.state.hands):\n"
                '            table.record(Dealt(seat, tuple(table.chance.between("cards", 1, 9) for _ in hand)))\n'
                "        return []\n\n\nclass Written",
            ),
        ],
    ),
    "hidden scores that rise by a public roll": (
        "starter",
        [
            (SCORED, f"{SCORED}    roll: int\n"),
            ("[seat] += 1", "[seat] += self.roll"),
            (SCORES, 'if card == best), table.chance.between("d6", 1, 6)))'),
            ("hands=hands)", "hands=hands, scores=[each * (s in sight) for s, each in enumerate(state.scores)])"),
        ],
    ),
    "a look at a rival's hand": (
        "starter",
        [
            *scored_with("table.state.hands[1]"),
            ("class Scored(PublicFact", "class Scored(Fact"),
            (
                "* len(state.played)\n",
                "* len(state.played)\n\n    def seen_by(self, sight):\n"
                '        return self if 0 in sight else replace(self, note="")\n',
            ),
        ],
    ),
}


@pytest.mark.parametrize("name", SOUND)
def test_a_sound_game_that_lists_no_reveals_passes(name, tmp_path):
    game = game_of(tmp_path, *SOUND[name], is_declared=False)
    for seed in "abcde":
        check_match(game, ["random"] * 3, {}, seed)


@pytest.mark.parametrize("game", [each.id for each in installed().values() if each.reveals])
def test_the_shipped_games_would_pass_without_their_lists(game, monkeypatch):
    monkeypatch.setattr(type(find(game)), "reveals", None)
    check_match(find(game), [find(game).stand_in] * 2, {}, "unlisted", every=6)
