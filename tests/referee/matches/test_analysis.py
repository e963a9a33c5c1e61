import re
from contextlib import closing
from dataclasses import replace
from itertools import islice, pairwise
from types import SimpleNamespace

import msgspec
import pytest
from msgspec import to_builtins

from events.event import decode
from games.kit.catalogue import find
from games.kit.offline.playout import bot_move
from games.kit.review.judgement import Gap, Judgement
from games.mina.actions import Finish, Withdraw
from games.space_mines.facts import ShipPlaced
from games.space_mines.pieces import BATTLESHIP
from projections.analysis import findings, swings
from projections.analysis.analyses import Pass, Progress, Subject, version_of
from projections.analysis.swings import Swing
from projections.match.upcasting import payload_in
from projections.views import seat_view
from referee.matches import reviews
from referee.service import Service
from referee.support.wall_clock import now
from tests.support.api import finish
from tests.support.checkers.planted import PLANTED, blunder_when_lost, forced_move, open_at, planted_blunder, positions

SHORT = {"fleet": [1, 1, 0], "first": 0}

pytestmark = pytest.mark.usefixtures("quick_search")


def played_and_analysed(service, ana, work, game, position, seat, action, depth=1):
    match = open_at(service, ana, game, position)
    prompt = next(each for each in ana.see(match)["prompts"] if each["seat"] == seat)
    seq = ana.move(match, msgspec.to_builtins(action), prompt).ok()["seq"]
    ana.resign_all(match)
    analysis = ana.analysis(match, work, depth=depth)
    return match, analysis, next(each for each in analysis["points"] if each["seq"] == seq)


@pytest.fixture
def finished(ana, work):
    match = ana.create(seats=["me", "bot:normal"], options=SHORT, seed="review")
    return finish(match, [ana], work)


@pytest.mark.parametrize("game", PLANTED)
def test_a_planted_blunder_is_found_and_the_better_move_shown(service, client, ana, work, game):
    position, seat, blunder = planted_blunder(game)
    match, analysis, point = played_and_analysed(service, ana, work, game, position, seat, blunder)
    judgement = point["judgement"]
    assert (judgement["grade"], point["seat"]) == ("blunder", seat)
    assert judgement["loss"] > max(15, judgement["margin"])
    assert analysis["seats"][seat]["grades"] == {"inaccuracy": 0, "mistake": 0, "blunder": 1}
    assert analysis["seats"][seat]["accuracy"] < 50
    (turn,) = [each["text"] for each in analysis["turning_points"] if each["seq"] == point["seq"]]
    assert turn.startswith(f"{find(game).seat_names[seat]}'s blunder lost") and "Better: " in turn
    page = client.get(f"/matches/{match['id']}/review?at={point['seq']}&better=1").text
    assert f"Before event {point['seq']}" in page and '"marks": [{' in page


@pytest.mark.parametrize(
    ("game", "cause"),
    [
        ("space-mines", r"Red mines|Blue mines|Red destroys|multiplier"),
        ("planet-xs", r"Alpha (mines|raids|draws)"),
        ("asteroid-belt", r"gets up to 10 units for the station instead of 9"),
        ("tf22-mine", r"Aquila delivers \d Ranium"),
        ("mina", r"missions earn NASA (about )?\d prestige"),
    ],
)
def test_a_blunder_in_a_lost_position_is_found_and_explained(service, client, ana, work, game, cause):
    position, blunder = blunder_when_lost(game)
    match, analysis, point = played_and_analysed(service, ana, work, game, position, 0, blunder, depth=2)
    judgement = point["judgement"]
    assert analysis["points"][0]["chances"][0] < 5 and judgement["loss"] < 5
    assert judgement["grade"] and judgement["better"] and judgement["lead_loss"] > judgement["lead_margin"]
    assert re.search(cause, judgement["reason"]), judgement["reason"]
    assert analysis["seats"][0]["accuracy"] < 45
    assert analysis["seats"][0]["habit"]["seqs"] == [point["seq"]]
    for page in ("study?line=better&", "study?line=played&", "comparison?"):
        shown = client.get(f"/matches/{match['id']}/{page}at={point['seq']}")
        assert shown.status_code == 200 and "cannot be played" not in shown.text


def test_a_better_draft_keeps_the_minor_actions_that_set_it_apart():
    game = find("mina")
    before = next(each for each, turn in positions(game, 4) if isinstance(turn.action, Withdraw))
    seat, (module, *_) = (
        before.ask.seat,
        [n for n in before.state.idle_modules(before.ask.seat) if before.state.modules[n].terms],
    )
    match = SimpleNamespace(game=game, state=before.state, agenda=before.agenda)
    whole, brief = (
        seat_view.advice(match, seat, Withdraw(module), Finish(), briefly=each).text for each in (False, True)
    )
    assert whole.startswith("Stop lending") and brief.startswith("Save") and whole.endswith(brief)


def test_random_play_is_not_flattered_and_is_shown_better_moves(ana, work):
    match = ana.create(seats=["bot:random", "bot:normal"], options={"fleet": [1, 2, 1]}, seed="flattery")
    work()
    analysis = ana.analysis(match, work)
    weak, sound = analysis["seats"]
    assert weak["accuracy"] <= 45 and sound["accuracy"] >= weak["accuracy"] + 30
    assert (
        sum(bool(each["judgement"] and each["judgement"]["better"]) for each in analysis["points"] if each["seat"] == 0)
        >= 3
    )
    assert sound["best_move"]["text"].startswith("Looking ahead: after ")


@pytest.mark.parametrize("game", PLANTED)
def test_a_forced_move_is_never_blamed(service, ana, work, game):
    position, seat, only = forced_move(game)
    _, analysis, point = played_and_analysed(service, ana, work, game, position, seat, only)
    assert point["judgement"] is None or point["judgement"]["loss"] == 0
    assert analysis["seats"][seat]["accuracy"] in (None, 100)
    assert (point["judgement"] is None) == (game != "asteroid-belt")  # where a hopeless team may also concede


def test_each_swing_is_put_down_to_a_decision_or_to_chance(ana, work):
    match = ana.create("asteroid-belt", ["bot:normal"] * 2, seed="luck", options={"rounds": 20})
    work()
    analysis, events = ana.analysis(match, work), {each["seq"]: each for each in ana.events(match)}
    points = analysis["points"]
    for before, point in pairwise(points):
        swing = point["chances"][0] - before["chances"][0]
        assert point["by_decision"][0] + point["by_chance"][0] == pytest.approx(swing, abs=0.03)
        if point["by_chance"][0]:
            assert any(word in events[point["seq"]]["text"] for word in (" opens ", "Round", "storm"))
    assert any(each["by_chance"][0] for each in points)
    assert analysis["seats"][0]["luck"] == pytest.approx(sum(each["by_chance"][0] for each in points), abs=0.3)
    assert points[-1]["chances"] == [100 * bool(ana.see(match)["result"]["winners"])] * 2


def test_the_draw_for_first_player_is_luck(ana, work):
    match = ana.create(seats=["me", "me"], options={"fleet": [0, 1, 1]}, seed="luck")
    first = match["view"]["first"]
    ana.resign_all(match)
    analysis = ana.analysis(match, work)
    assert analysis["seats"][1 - first]["luck"] > 15 and analysis["seats"][first]["luck"] < -15
    assert analysis["points"][0]["by_decision"] == [0, 0]


def test_a_persons_match_is_analysed_as_it_ends_and_no_other_is(later, settings, ana, work, finished):
    def status(match):
        return ana.get(f"/matches/{match['id']}/analysis").ok()["status"]

    of_bots = ana.create(seats=["bot:easy"] * 2, options=SHORT)
    work()
    with closing(Service(replace(settings, analyses_start=True))) as starting:
        for match in (finished, of_bots):
            starting.projector.project(match["id"], starting.ratings.record)
        later(seconds=0)
        assert (status(finished), status(of_bots)) == ("done", "none")
        later(hours=2)
        list(starting.rebuilder.run())
        assert status(finished) == "none"


def test_a_game_without_dice_has_no_luck_after_its_set_up(ana, work, finished):
    analysis = ana.analysis(finished, work)
    assert all(each["by_chance"] == [0, 0] for each in analysis["points"][1:])
    assert analysis["points"][-1]["chances"] == [0, 100]
    assert 1 <= len(analysis["turning_points"]) <= 3


def test_it_shows_progress_and_comes_out_the_same_after_a_rebuild(service, ana, work, finished, monkeypatch):
    whole = ana.analysis(finished, work)
    list(service.rebuilder.run())
    assert ana.get(f"/matches/{finished['id']}/analysis").ok() == {"status": "none", "seat": None}
    monkeypatch.setattr(reviews, "SLICE_SECONDS", 0)
    assert ana.at_table(finished, "analysis").ok()["status"] == "waiting"
    assert service.reviews.advance(Subject(finished["id"], None))
    begun = ana.get(f"/matches/{finished['id']}/analysis").ok()
    assert (begun["status"], begun["done"], begun["events"]) == ("working", 1, finished["seq"] - 1)
    assert ana.analysis(finished, work) == whole


def test_a_lost_job_is_enqueued_again(service, ana, finished, later):
    ana.at_table(finished, "analysis").ok()
    service.queue_store.delete(*service.queue_store.keys("rq:*"))
    later(seconds=11)
    assert ana.get(f"/matches/{finished['id']}/analysis").ok()["status"] == "done"
    assert service.store.zcard("orelog:analyses:unfinished") == 0


def test_a_deeper_pass_spends_more_and_is_kept(ana, work, finished, monkeypatch):
    budgets, judge = [], swings.judge
    monkeypatch.setattr(swings, "judge", lambda *arguments: budgets.append(arguments[-1]) or judge(*arguments))
    ana.analysis(finished, work)
    quick = max(budgets)
    assert ana.analysis(finished, work, depth=2)["depth"] == 2
    assert max(budgets) == pytest.approx(4 * quick, abs=3)
    budgets.clear()
    assert (ana.analysis(finished, work)["depth"], budgets) == (2, [])
    assert "depth" in ana.at_table(finished, "analysis", depth=3).refused(422)


def test_a_fault_stops_only_that_analysis_and_it_can_be_tried_again(ana, work, finished, monkeypatch):
    with monkeypatch.context() as broken:
        broken.setattr(swings, "judge", lambda *_: 1 / 0)
        assert ana.analysis(finished, work)["status"] == "failed"
    assert ana.analysis(finished, work)["status"] == "done"


def test_somebody_who_resigned_keeps_their_name_and_is_not_credited_with_the_stand_ins_moves(client, ana, work):
    match = ana.create(seats=["me", "bot:easy", "bot:easy"], options=SHORT, seed="gone")
    ana.move(match).ok()
    work()
    ana.at_table(match, "resign").ok()
    work()
    assert [each["decisions"] for each in ana.analysis(match, work)["seats"]] == [1, 3, 3]
    review = f"/matches/{match['id']}/review"
    assert "Your accuracy" in client.get(review, headers={"Authorization": f"Bearer {ana.token}"}).text
    assert '"names": ["Ana", ' in client.get(review).text


def test_only_the_main_line_and_the_last_sealed_answer_are_judged(ana, ben, work):
    match = ana.create(seats=["me", "open"], options=SHORT)
    ben.join(match)
    prompt = ana.prompt(match)
    replaced, kept = (ana.move(match, {"type": "line_up", "sizes": s}, prompt).ok()["seq"] for s in ([1, 2], [2, 1]))
    ben.move(match).ok()
    work()
    undone = ana.move(match).ok()["seq"]
    ana.undo(match, undone - 1).ok()
    finish(match, [ana, ben], work)
    points = {each["seq"]: each for each in ana.analysis(match, work)["points"]}
    assert undone not in points
    assert (points[replaced]["judgement"], bool(points[kept]["judgement"])) == (None, True)


def test_a_running_match_is_analysed_from_the_own_view_and_the_table_is_told(ana, ben, cy, work, audited):
    def analysed(bens_secret):
        match = ana.create(seats=["me", "open"], options=SHORT | {"lineups": "secret"}, seed="same")
        ben.join(match)
        ben.move(match, {"type": "line_up", "sizes": bens_secret}).ok()
        ana.move(match).ok()
        work()
        ana.move(match).ok()
        return match, ana.analysis(match, work)

    (match, one), (_, other) = analysed([1, 2]), analysed([2, 1])
    assert one == other and one["seat"] == 0
    assert [each["decisions"] for each in one["seats"]] == [2, 0]
    assert ben.events(match)[-1]["text"] == "Red has the match so far analysed."
    assert ben.get(f"/matches/{match['id']}/analysis").ok() == {"status": "none", "seat": 1}
    for caller in (ben, cy):
        assert "only from your own seat" in caller.get(f"/matches/{match['id']}/analysis?seat=0").refused(403)
    audited(match, ana)


def test_a_game_without_a_coach_says_so(ana):
    match = ana.create("tally", ["me", "me"])
    assert ana.at_table(match, "analysis").refused(409) == "Tally has no hard bot, and so no analysis."


def test_a_graded_move_rules_out_a_perfect_score(monkeypatch):
    monkeypatch.setattr(findings, "accuracy", lambda _: 1)
    scores = [findings.SeatSummary(0, [(None, SimpleNamespace(grade=each))], 0).accuracy for each in (None, "mistake")]
    assert scores == [1, 0.99]


def test_a_battleship_is_never_blamed_for_mining_too_little():
    game, habits = find("space-mines"), {}
    for before, turn in islice(positions(game, 2), 14):
        for ship in (each.ship for each in turn.facts if isinstance(each, ShipPlaced)):
            found = game.coach.consequences(before.state, turn.position.state, turn.facts, ship.seat)
            own = f"{game.seat_names[ship.seat]} mines"
            habits.setdefault(ship.size == BATTLESHIP, set()).update(each.habit for each in found if own in each.text)
    assert habits == {True: {"passing up shots at rival ships"}, False: {"placing ships where they mine too little"}}


def test_only_its_own_player_is_told_that_a_standing_order_made_a_mistake(service, client, ana, work):
    match = ana.create("planet-xs", ["me", "bot:easy"], seed="orders")
    ana.at_table(match, "seats/0/orders", preset="key_moments").ok()
    work()
    while not (latest := service.matches.latest(match["id"])).result:
        action = bot_move(latest.game, latest.position, 0, "easy", latest.dice_key, latest.moves[0])
        ana.move(match, to_builtins(action)).ok()
        work()
    moves = [(decode(line).seq, payload_in(find("planet-xs"), decode(line))) for line in service.log.lines(match["id"])]
    seq, moved = next(each for each in moves if getattr(each[1], "by_orders", None))
    judgement = Judgement(moved.action, Gap(0.2, 0.01), Gap(0, 0), 0)
    wanted, subject = Pass(1, latest.changed_at, version_of(latest)), Subject(latest.id, None)
    service.analyses.request(subject, wanted, ana.id, now(), afresh=False)
    swings = [Swing(seq, 1, (0.5, 0.5), seat=0, judgement=judgement)]
    service.analyses.save_progress(subject, Progress(wanted, 1, 1, 1), swings)
    path, told = f"/matches/{latest.id}/review", "Your standing order made this move."
    assert told in client.get(path, headers={"Authorization": f"Bearer {ana.token}"}).text
    assert "blunder lost" in client.get(path).text and told not in client.get(path).text
