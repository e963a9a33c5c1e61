"""Lessons, puzzles, retries and the coach, through the API."""

import re
from collections import Counter
from datetime import date, timedelta

import pytest
from freezegun import freeze_time
from msgspec import to_builtins

from games.kit.catalogue import find
from referee.learning import retries
from referee.learning.material import puzzles_of
from referee.learning.puzzles import daily
from referee.support.wall_clock import now
from tests.support.api import finish
from tests.support.retries import kept_to_retry, lost_with_an_idle_ship

STEPS = "/games/tally/chapters/marking/steps"
SHORT = {"fleet": [0, 1, 0], "first": 1}


def mark(cell):
    return [{"type": "mark", "cell": cell}]


def test_a_lesson_needs_no_token_and_stores_nothing(service, stranger):
    stranger.get("/games").ok()
    stored = set(service.store.keys())
    asked = stranger.post(f"{STEPS}/3", {"answers": [[], mark(9)]}).ok()
    assert (asked["right"], asked["prompt"]["kind"], asked["view"]["cells"][9]) == (None, "turn", 3)
    wrong = stranger.post(f"{STEPS}/3", {"answers": [[], [], mark(26)]}).ok()
    assert (wrong["right"], wrong["say"], wrong["sentences"]) == (
        False,
        "That is its left.",
        ["Red marks cell 26 and rolls a 6."],
    )
    assert set(service.store.keys()) == stored


def test_a_players_progress_is_kept_and_never_goes_back(ana, ben):
    def steps_done(caller):
        return caller.get("/games/tally/chapters").ok()["items"][0]["steps_done"]

    ana.post(f"{STEPS}/3", {"answers": [[], [], mark(26)]}).ok()
    assert steps_done(ana) == 2
    ana.post(f"{STEPS}/3", {"answers": [[], [], mark(28)]}).ok()
    ana.post(f"{STEPS}/1", {}).ok()
    assert (steps_done(ana), steps_done(ben)) == (3, 0)


@pytest.mark.parametrize(
    ("path", "answers", "status", "cause"),
    [
        (f"{STEPS}/4", [], 404, "steps 1 to 3"),
        (f"{STEPS}/0", [], 404, "steps 1 to 3"),
        ("/games/tally/chapters/bidding/steps/1", [], 404, "It has: marking"),
        (f"{STEPS}/1", [mark(1)], 422, "only to be read"),
        (f"{STEPS}/2", [[], mark(64)], 422, "cell"),
        (f"{STEPS}/2", [[], mark(1) * 2], 422, "takes one action"),
        (f"{STEPS}/2", [[], [{"preset": "all"}]], 422, "Tally has none called 'all'"),
        (f"{STEPS}/2", [[], [{"order": {}}]], 422, "order.type"),
        (f"{STEPS}/2", [[], [7]], 422, "answers"),
    ],
)
def test_a_bad_request_for_a_step_names_its_cause(stranger, path, answers, status, cause):
    assert cause in stranger.post(path, {"answers": answers}).refused(status)


def test_a_lesson_shows_only_the_learners_view(stranger):
    seen = stranger.post("/games/planet-xs/chapters/mining/steps/3", {"answers": [[], [], []]}).ok()
    mined = stranger.post("/games/tf22-mine/chapters/delivery/steps/1", {}).ok()["view"]["mine"]
    assert seen["prompt"]["kind"] == "depositing" and any(not each["lower"]["symbol"] for each in mined.values())


def test_each_day_has_a_puzzle_the_games_take_turns_and_none_repeats_for_half_a_year():
    found = [daily(date(2027, 1, 1) + timedelta(days)) for days in range(150)]
    assert len(set(found)) == 150 and set(Counter(game for game, _ in found[:10]).values()) == {2}


def test_a_puzzle_hides_its_solution_until_it_is_solved_or_given_up(ana, ben):
    path, puzzle = "/puzzles/tf22-mine/1", puzzles_of(find("tf22-mine"))[0]
    assert (ana.get(path).ok()["solution"], ana.get(path).ok()["prompt"]["seat"]) == (None, puzzle.seat)
    missed = ana.post(f"{path}/attempts", {"actions": to_builtins(puzzle.obvious)}).ok()
    assert (missed["right"], missed["solution"], missed["reason"][:13]) == (False, None, "Looking ahead")
    solution = ben.post(f"{path}/attempts", {}).ok()["solution"]
    assert ana.post(f"{path}/attempts", {"actions": solution}).ok()["right"]
    solved = [[each for each in who.get("/puzzles").ok()["items"] if each["solved"]] for who in (ana, ben)]
    assert [[(each["game"], each["number"]) for each in found] for found in solved] == [[("tf22-mine", 1)], []]
    assert "36 puzzles" in ana.get("/puzzles/tf22-mine/37").refused(404)


def test_a_mistake_is_retried_from_what_was_known_then_and_comes_back_if_missed(ana, work, quick_search):
    path = kept_to_retry(ana, work)
    asked = ana.get(path).ok()

    def attempt(actions):
        is_right = ana.post(f"{path}/attempts", {"actions": actions}).ok()["right"]
        due = ana.get("/me/retries").ok()["items"][0]["due"]
        return is_right, due and (date.fromisoformat(due[:10]) - now().date()).days

    assert (len(asked["view"]["ships"]), asked["view"]["volleys"]) == (1, [])
    with freeze_time(now()) as clock:
        assert attempt([asked["prompt"]["default"]]) == (False, 1)
        solution = ana.post(f"{path}/attempts", {}).ok()["solution"]
        assert attempt(solution) == (True, 1)
        clock.tick(timedelta(days=1))
        assert attempt(solution) == (True, 3)
        clock.tick(timedelta(days=3))
        assert attempt(solution) == (True, None)


def test_a_retry_outlasts_its_analysis_and_is_learnt_at_the_first_try(service, ana, work, quick_search):
    path = kept_to_retry(ana, work)
    (retry,) = service.retries.of_player(ana.id)
    service.store.delete(*service.store.keys("*analysis*"))
    assert ana.post(f"{path}/attempts", {"actions": retry.better}).ok()["right"]
    assert ana.get("/me/retries").ok()["items"][0]["due"] is None


@pytest.mark.parametrize("visibility", ["private", "public"])
def test_nobody_else_gets_a_puzzle_from_a_match(ana, ben, stranger, work, quick_search, visibility):
    path = kept_to_retry(ana, work, visibility=visibility)
    for caller in (ben, stranger):
        assert "only for the player" in caller.get(path).refused(404)
        caller.post(f"{path}/attempts", {}).refused(404)
    ben.post(f"/matches/{path.split('/')[2]}/retries", {}).refused(404 if visibility == "private" else 403)


def test_mistakes_wait_for_the_end_of_the_match_and_its_analysis(ana, work):
    assert "once the match has ended" in ana.at_table(ana.create(), "retries").refused(409)
    assert "Open its review" in ana.at_table(lost_with_an_idle_ship(ana, work), "retries").refused(409)


def test_a_warning_makes_no_move_counts_as_a_hint_and_is_audited(service, client, ana, work):
    match = ana.create(options=SHORT, seed="idle")
    ana.move(match).ok()
    work()
    prompt, seq = ana.prompt(match), ana.see(match)["seq"]
    warning = ana.at_table(match, "warnings", prompt=prompt["id"], action=prompt["default"]).ok()["warning"]
    assert warning.startswith("Looking ahead: after ") and "in winning chance" in warning
    assert (ana.prompt(match), ana.events(match)[seq:][0]["text"]) == (prompt, "The coach warns Red of a move.")
    assert "1 hint" in client.get(f"/matches/{match['id']}").text

    ana.at_table(match, "hints", prompt=prompt["id"]).ok()
    work()
    good, seq = ana.see(match)["hints"][0]["action"], ana.see(match)["seq"]
    assert ana.at_table(match, "warnings", prompt=prompt["id"], action=good).ok() == {"warning": None}
    assert ana.see(match)["seq"] == seq
    finish(match, [ana], work)
    assert ana.send("POST", "/imports", ana.export(match), {"Content-Type": "application/x-ndjson"}).status == 201


def test_the_coach_helps_only_against_bots_and_refuses_an_illegal_move(ana, ben):
    match = ben.join(ana.create(seats=["me", "open"]))
    prompt = ana.prompt(match)
    assert "only against bots" in ana.at_table(
        match, "warnings", prompt=prompt["id"], action=prompt["default"]
    ).refused(403)
    alone = ana.create()
    short = {"type": "line_up", "sizes": [1]}
    assert "whole fleet" in ana.at_table(alone, "warnings", prompt=ana.prompt(alone)["id"], action=short).refused(422)


def test_learnt_retries_make_room_for_new_ones(service, ana, work, quick_search, monkeypatch):
    monkeypatch.setattr(retries, "MOST_KEPT", 2)
    for seq, due in ((1, None), (2, now())):
        service.retries.save(ana.id, retries.Retry("earlier", seq, "tally", 0, [], {}, 0.1, due))
    kept_to_retry(ana, work)
    kept = service.retries.of_player(ana.id)
    assert (len(kept), [each.seq for each in kept if each.match == "earlier"]) == (2, [2])


@pytest.mark.parametrize(
    ("step", "action", "words"),
    [
        ("space-mines/chapters/fleet/steps/5", {"x": 1650, "y": 2800, "heading": 270}, "Warning: friendly fire."),
        ("space-mines/chapters/fleet/steps/5", {"x": 2750, "y": 2100, "heading": 90}, "it hits a shield"),
        ("planet-xs/chapters/mining/steps/7", {"crew": {"Bravo-N": 1, "defend": 2}}, "north facing. 2 crew defend."),
    ],
)
def test_a_preview_says_what_a_learner_needs_to_know(stranger, step, action, words):
    action = action | {"type": "plan" if "crew" in action else "place"}
    assert words in " ".join(stranger.post(f"/games/{step}/previews", {"action": action}).ok()["sentences"])


def test_an_investor_is_told_the_price_of_a_flight_and_why_the_grant_will_not_do(client):
    page = client.get("/games/mina/learn/investing?step=3").text
    assert "Prospecting costs 5 RP this turn. Anteros" in page
    assert re.search(r"You can pay no more into it now\.[^>]*grant[^>]*Infrared telescope", page)
