import json
import re

import pytest
from click.testing import CliRunner

from app.cli import main
from games.kit.catalogue import find
from tally import Mark, Tally
from tests.support.server import orelog


def test_a_seed_gives_the_same_report_on_any_number_of_cores():
    command = (
        "simulate space-mines --bots normal,random --games 6 --seed 7 --option fleet=1,1,1 --option bump=lose --json"
    )
    one, two = (json.loads(orelog(*command.split(), "--jobs", jobs).stdout) for jobs in (1, 2))
    assert one == two
    assert (one["games"], one["wins"][0], one["statistics"]["placements"]["max"]) == (6, 6, 6)


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ("tally --bots random,random --games 2 --jobs 1", "Tally: 2 games"),
        ("chess --bots random,random", "No game called 'chess'"),
        ("tally --bots random", "takes 2 seats, not 1"),
        ("tally --bots random,random --games 3 --save 4", "the games are 1 to 3"),
        ("tally --bots random,random --versus-option move=3", "options.move: Unknown field"),
        ("tally --bots random,wise", "no bot called 'wise'"),
        ("tally --bots random,random --option moves", "NAME=VALUE"),
        ("tally --bots random,random --option moves=many", "options.moves: Not a valid integer"),
    ],
)
def test_it_reports_or_names_the_fault(arguments, said):
    assert said in CliRunner().invoke(main, ["simulate", *arguments.split()], catch_exceptions=False).output


def report(arguments):
    return json.loads(CliRunner().invoke(main, ["simulate", *arguments.split(), "--jobs", "1", "--json"]).output)


def test_rotating_gives_each_bot_each_seat_of_the_same_deals(monkeypatch):
    monkeypatch.setattr(Tally, "recipes", {"corner": lambda *_: Mark(0)})
    fixed = report("tally --bots random,random --games 10 --option moves=5")
    rotated = report("tally --bots recipe:corner,random --games 20 --option moves=5 --rotate")
    assert rotated["wins"] == [2 * each for each in fixed["wins"]]  # in tally only the dice matter
    assert rotated["by_bot"]["recipe:corner"] == {"value": 0.5, "low": 0.299, "high": 0.701}


def test_a_bot_with_several_seats_is_reported_by_what_one_of_them_wins():
    found = report("space-mines --bots random,normal,normal --games 3 --option fleet=1,1,1")
    assert found["by_bot"]["normal"]["value"] == pytest.approx(sum(found["win_shares"][1:]) / 2, abs=0.002)


def test_it_counts_each_kind_of_action_and_whatever_the_game_adds(monkeypatch):
    monkeypatch.setattr(Tally, "uses", lambda *_: {"card.joker": 0})
    assert report("tally --bots random,random --games 2 --option moves=4")["uses"] == {
        "action.mark": {"per_game": 4, "share_of_games": 1},
        "card.joker": {"per_game": 0, "share_of_games": 0},
    }


def test_a_recipe_cannot_sit_in_a_real_match(ana, monkeypatch):
    monkeypatch.setattr(Tally, "recipes", {"corner": lambda *_: Mark(0)})
    assert "no bot called" in ana.post("/matches", {"game": "tally", "seats": ["me", "bot:recipe:corner"]}).refused(422)


def bot_that(*lines):
    return "\n    ".join(["def play(view, agenda, seat, rng):", *lines])


@pytest.mark.parametrize(
    ("source", "name", "said"),
    [
        (bot_that("view.scores[seat] = 99", "return {'type': 'mark', 'cell': 0}"), "bot:play", "bot:play"),
        (bot_that("return {'type': 'mark', 'cell': 0}"), "./bot.py:play", "./bot.py:play"),
        (bot_that("return {'type': 'mark', 'cell': 64}"), "bot:play", "In game 1, bot:play played Mark(cell=64)"),
        (bot_that("pass"), "bot:play", "bot:play gave no action at turn"),
        (bot_that("return 1 / 0"), "bot:play", 'bot.py", line 2, in play'),
        ("def play(view): ...", "bot:play", "must take four arguments"),
        ("import no_such_library", "bot:play", "No module named 'no_such_library'"),
        ("", "bot:play", "has no function called 'play'"),
        ("", "bot", "Name your own as MODULE:FUNCTION"),
        ("", "robot:play", "There is no module 'robot'"),
    ],
)
def test_an_outside_bot_plays_or_its_fault_is_named(source, name, said, tmp_path, monkeypatch):
    (tmp_path / "bot.py").write_text(source)
    monkeypatch.chdir(tmp_path)
    ran = orelog(*f"simulate tally --bots {name},random --games 2 --option moves=4 --list --json".split())
    if said == name:
        found = json.loads(ran.stdout)
        assert (set(found["by_bot"]), max(found["results"][0]["scores"]) <= 12) == ({name, "random"}, True)
    else:
        assert (ran.returncode, said in ran.stderr, "click" in ran.stderr) == (1, True, False), ran.stderr


def test_two_set_ups_are_compared_on_the_same_seeds():
    command = "tally --bots random,random --games 30 --option moves=20"
    found = report(f"{command} --versus-option moves=21")
    assert found["by_seat"] == report(command)["by_seat"]
    assert found["versus"]["by_seat"] == report(f"{command} --option moves=21")["by_seat"]
    assert found["difference"]["statistics"]["moves"] == {"value": 1, "low": 1, "high": 1}
    # The extra roll only ever helps Red. Pairing the games shows that, where the two intervals overlap.
    assert found["difference"]["by_seat"][0]["low"] > 0
    assert found["versus"]["by_seat"][0]["low"] < found["by_seat"][0]["high"]
    shown = CliRunner().invoke(main, ["simulate", *command.split(), "--jobs=1", "--versus-option=moves=21"]).output
    assert re.search(r"moves +│ 20.00 +│ 21.00 +│ \+1.00 +│ \+1.00 to \+1.00 +│ \*", shown), shown


def test_a_set_of_components_is_compared_with_the_standard_one(tmp_path):
    standard = (find("space-mines").folder / "components.toml").read_text()
    (tmp_path / "same.toml").write_text(standard)
    (tmp_path / "other.toml").write_text(standard.replace("133", "60"))
    command = f"space-mines --bots random,random --games 6 --versus-components {tmp_path}"
    same, other = (report(f"{command}/{name}.toml")["difference"]["statistics"] for name in ("same", "other"))
    assert not any(each["value"] for each in same.values())
    assert any(each["value"] for each in other.values())


def test_a_mean_has_its_interval():
    found = report("space-mines --bots random,random --games 9 --list")
    name, spread = next((name, each) for name, each in found["statistics"].items() if each["min"] < each["max"])
    assert spread["mean_low"] < spread["mean"] < spread["mean_high"], name


@pytest.mark.parametrize("bots", ["planet-xs --bots preset:key_moments,deck,deck", "mina --bots easy,easy,easy,easy"])
def test_a_saved_game_is_the_one_listed_and_opens_in_the_review(bots, tmp_path, ana, client):
    command = ["simulate", *bots.split(), "--games", "2", "--jobs", "1", "--list", "--json", "--save", "2"]
    listed = json.loads(CliRunner().invoke(main, [*command, "--to", str(tmp_path / "new")]).stdout)["results"][1]
    (file,) = (tmp_path / "new").iterdir()
    imported = ana.send("POST", "/imports", file.read_bytes()).ok()
    assert (file.name.endswith("-0-2.jsonl"), imported["result"]["scores"]) == (True, listed["scores"])
    assert client.get(f"/matches/{imported['id']}/review").status_code == 200
