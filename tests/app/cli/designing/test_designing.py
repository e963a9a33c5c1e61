"""`orelog new-game` and `orelog check`, as their user runs them."""

import subprocess

import pytest
from click.testing import CliRunner

from app.cli import main
from app.presenters.boards import drawn
from games.kit.catalogue import installed
from games.kit.conformance import check_match
from tests.support.games.written import install, write_game
from tests.support.server import BIN, environment, orelog


def test_a_new_game_installs_and_passes_its_check_its_tests_and_the_linters(tmp_path):
    assert "orelog check ore-rush" in orelog("new-game", tmp_path / "Ore Rush").stdout
    site, folder = tmp_path / "site", tmp_path / "ore-rush"
    for command in (
        ["pip", "install", "--no-deps", "--no-build-isolation", "--no-index", "--target", site, folder],
        ["orelog", "check", "ore-rush"],
        ["pytest", "-p", "no:cacheprovider", "tests"],
        ["ruff", "check", "--line-length", "120", "--select", "E,F,B", "."],
    ):
        env = environment(PYTHONPATH=str(site))
        ran = subprocess.run([BIN / command[0], *command[1:]], cwd=folder, env=env, capture_output=True, text=True)
        assert ran.returncode == 0, ran.stdout + ran.stderr


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("9 lives", "begin with a letter"),
        ("Ørsted", "use only a to z"),
        ("tally", "has the name 'tally'"),
        ("random", "has the name 'random'"),
        ("class", "has the name 'class'"),
        ("taken", "exists already"),
    ],
)
def test_a_name_that_will_not_do_is_refused(name, said, tmp_path):
    (tmp_path / "taken").mkdir()
    assert said in CliRunner().invoke(main, ["new-game", str(tmp_path / name)]).stderr
    assert [each.name for each in tmp_path.rglob("*")] == ["taken"]


def test_a_game_named_like_one_of_its_parts_gets_another_class(tmp_path):
    CliRunner().invoke(main, ["new-game", str(tmp_path / "deal")])
    assert "class DealGame(Game[State])" in (tmp_path / "deal/deal/__init__.py").read_text()


@pytest.mark.parametrize(
    ("edit", "said"),
    [
        (("reveals = (Played,)", "reveals = None"), "set `reveals`"),
        (("if self.seat in sight else replace", "if True else replace"), "The fact Dealt gives a secret away"),
        (("max(card for card in table.state.played if card)", "1 // 0"), "best = 1 // 0"),
        (
            ("    card: int\n\n\n# Only", "    card: list[int]\n\n\n# Only"),
            "cannot be loaded. Mistake: Play.card is a list",
        ),
        (("range(2, 5)", "range(2, 9)"), "the pages have colours for 6"),
    ],
)
def test_check_names_the_mistake_with_no_trace_of_ours(edit, said, tmp_path):
    install(tmp_path, name := write_game(tmp_path, "starter", [edit]))
    ran = orelog("check", name, "--matches", 1, PYTHONPATH=str(tmp_path))
    assert (said in ran.stdout + ran.stderr, "games/kit" in ran.stderr) == (True, False), ran.stderr
    assert ran.returncode == (said != "set `reveals`")


def test_check_draws_the_board_and_plays_the_lesson(tmp_path):
    install(tmp_path, name := write_game(tmp_path, "assay"))
    for file, old, new, said in [
        ("lessons/1-bidding.toml", ">= 3", ">= 30", "The lesson:\n\nbidding, step 2: its move misses its aim"),
        ("board.html", "bid and bid.card", "bid.card", "board.html"),
    ]:
        (path := tmp_path / name / file).write_text(path.read_text().replace(old, new))
        assert said in orelog("check", name, "--matches", 1, PYTHONPATH=str(tmp_path)).stderr


@pytest.mark.parametrize("game", [each for each in installed().values() if each.reveals], ids=lambda game: game.id)
def test_no_shipped_board_gives_a_secret_away(game):
    options = {"tf22-mine": {"symbols": "strategy"}, "space-mines": {"lineups": "secret"}}.get(game.id, {})
    check_match(game, [game.stand_in] * 2, options, "drawn", every=25, draw=drawn)
