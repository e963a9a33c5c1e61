"""The Python interface, with no server."""

import codecs
import gzip
import json
from collections import Counter
from random import Random

import pytest

import orelog
from assay.rules import Bid
from games.kit.catalogue import installed
from games.kit.offline.playout import play_out
from games.kit.rules.fields import Allocation, SomeOf
from orelog.recording import export_of
from tally import Mark

each_game = pytest.mark.parametrize("game", installed().values(), ids=list(installed()))


def exported(game, seed="seed", bot=None):
    bots = [bot or game.stand_in] * len(game.suggested_seats)
    start = game.open(len(bots), {})
    return export_of(game, start, bots, seed, play_out(game, start, bots, seed))


@each_game
def test_listed_actions_are_legal_and_hold_whatever_a_bot_plays(game):
    match, rng, listed = orelog.new_match(game.id, seed=1), Random(1), Counter()
    for _ in range(60):
        if match.result:
            break
        action, kind = match.bot_action(game.stand_in, rng), match.agenda[0].wire_name()
        if listed[kind] < 2:
            listed[kind] += 1
            try:
                actions = match.legal_actions()
            except orelog.TooManyActions:
                assert kind in ("deploy", "planning")
            else:
                assert action in actions
                assert len(set(map(repr, actions))) == len(actions)
                for each in rng.sample(actions, min(len(actions), 5)):
                    match.copy().play(each)
        match.play(action)
    assert listed


def test_lists_and_shares_are_counted_rightly():
    assert sorted(SomeOf("", (1, 1, 2), 1, 2).every()) == [(1,), (1, 1), (1, 2), (2,), (2, 1)]
    shares = [{}, {"a": 1}, {"a": 1, "b": 1}, {"b": 1}, {"b": 2}]
    assert list(Allocation("", {"a": 1, "b": 3}, 2, {}).every()) == shares


@each_game
def test_a_sample_looks_the_same_and_can_be_played_to_the_end(game):
    match, rng = orelog.new_match(game.id, seed=2), Random(2)
    for _ in range(7):
        match.play(match.bot_action(game.stand_in, rng))
    seat = match.to_move
    world = orelog.sample_world(match.view(seat), match.agenda, rng)
    assert (world.view(seat), world.agenda, world.to_move) == (match.view(seat), match.agenda, seat)
    assert match.sample(seat, rng).view(seat) == match.view(seat)
    assert len(world.play_out(game.gentle_bot, rng).ranks) == max(2, game.seat_counts[0])
    assert match.result is None


def test_a_copy_keeps_the_dice_and_a_sample_draws_the_secrets_and_the_dice_anew():
    tally = orelog.new_match("tally", seed=3)
    rolls = [[each.play(Mark(0))[0].roll for _ in range(20)] for each in (tally.copy(), tally.sample(0), tally)]
    assert rolls[0] == rolls[2] != rolls[1]
    match = orelog.new_match("assay", seed=3)
    assert match.view(0).hands[1] == match.view(None).hands[0] == [None] * 5
    assert len({str(match.sample(0, Random(seed)).state.hands[1]) for seed in range(9)}) > 5


def test_a_view_is_a_copy():
    match = orelog.new_match("tally")
    match.view(0).scores[0] = 9
    assert match.state.scores == [0, 0]


def test_seats_that_answer_in_secret_may_do_so_in_any_order_and_the_reveal_follows():
    match = orelog.new_match("assay", 3, seed=4)
    for seat, price in ((2, 9), (0, 1)):
        match.play(Bid(match.state.hands[seat][0], price), seat)
    assert (match.waiting_for, match.view(1).bids) == ([1], [None] * 3)
    facts = match.play({"type": "bid", "card": match.state.hands[1][0], "price": 2})
    assert ([each.wire_name() for each in facts], facts[1].buyer, match.waiting_for) == (
        ["sealed", "sold"],
        2,
        [0, 1, 2],
    )


def test_a_seat_that_has_been_offered_something_replies_first():
    match, rng = orelog.new_match("mina", seed=5), Random(5)
    while match.agenda[0] != match.game.optional_ask:
        match.play(match.bot_action("random", rng))
    world = orelog.sample_world(match.view(match.to_move), match.agenda)
    assert (world.agenda, world.copy().agenda, world.to_move) == (match.agenda, match.agenda, match.to_move)


@pytest.mark.parametrize(
    ("action", "seat", "said"),
    [
        (Mark(64), None, "from 0 to 63"),
        (Mark(1), 1, "Seat 1 is not being asked"),
        ({"cell": 1}, None, "action.type: Must be one of: mark"),
        (None, None, "This is None"),
    ],
)
def test_an_illegal_action_is_refused_and_changes_nothing(action, seat, said):
    match = orelog.new_match("tally")
    with pytest.raises(orelog.Refusal, match=said):
        match.play(action, seat)
    assert (match.state.played, match.to_move) == (0, 0)


@each_game
def test_an_export_opens_at_any_event_and_its_moves_lead_to_its_result(game, tmp_path):
    (file := tmp_path / "match.jsonl").write_bytes(exported(game))
    (export,) = orelog.read_exports(file)
    decisions = list(export.decisions())
    for first in (0, len(decisions) // 2):
        match = orelog.open_export(file, at=decisions[first].seq - 1 if first else 1)
        for each in decisions[first:]:
            assert (match.view(each.seat), match.agenda) == (each.view, each.agenda)
            match.play(each.action, each.seat)
        assert match.result == export.result == orelog.open_export(file).result
    with pytest.raises(IndexError, match=f"events 1 to {export.events}"):
        export.at(export.events + 1)


@pytest.mark.parametrize(
    "saved",
    [
        lambda data: data.rstrip(),
        lambda data: codecs.BOM_UTF8 + data.replace(b"\n", b"\r\n") + b"\r\n",
        lambda data: data.replace(b"\n", b"\r"),
        lambda data: data.decode().replace("\n", "\r\n").encode("utf-16"),
        gzip.compress,
    ],
)
def test_many_exports_are_read_however_they_were_saved(saved, tmp_path):
    exports = [exported(installed()["assay"], seed) for seed in "ab"]
    (file := tmp_path / "many").write_bytes(saved(b"".join(exports)))
    assert [each.id for each in orelog.read_exports(file)] == [
        json.loads(each.splitlines()[0])["payload"]["match"] for each in exports
    ]


def test_one_of_many_exports_is_opened_by_its_id(tmp_path):
    (file := tmp_path / "many").write_bytes(b"".join(exported(installed()["assay"], seed) for seed in "ab"))
    _, second = orelog.read_exports(file)
    assert orelog.open_export(file, 2, second.id).state == second.at(2).state
    for match, said in [(None, "several matches"), ("other", "does not hold")]:
        with pytest.raises(orelog.Unreadable, match=said):
            orelog.open_export(file, 2, match)


@pytest.mark.parametrize(
    ("saved", "error", "said"),
    [
        (lambda data: b"", orelog.Unreadable, "It is empty"),
        (lambda data: data[:-400], orelog.Unsound, "cut short"),
        (lambda data: data.replace(b'"seat":1', b'"seat":0', 1), orelog.Unsound, "has been changed"),
        (lambda data: gzip.compress(data)[:-300], orelog.Unreadable, "gzip is cut short"),
        (lambda data: b"PK\x03\x04", orelog.Unreadable, "zip file"),
    ],
)
def test_a_bad_file_says_what_is_wrong(saved, error, said, tmp_path):
    (file := tmp_path / "bad").write_bytes(saved(exported(installed()["assay"])))
    with pytest.raises(error, match=said):
        orelog.open_export(file)
