"""Orelog installed away from its checkout."""

import re
import subprocess
import sys
import venv
import zipfile
from pathlib import Path

import pytest
import requests

from games.kit.catalogue import installed
from tests.support.api import Caller, finish
from tests.support.server import Server

ROOT = Path(__file__).parents[1]
PACKAGES = ("app", "events", "games", "orelog", "projections", "referee", "workers")


def pip(python, *arguments):
    command = [sys.executable, "-m", "pip", "--python", python, "--quiet", *arguments]
    subprocess.run(command, cwd=ROOT, check=True, timeout=600)


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder], cwd=ROOT, check=True)
    return next(folder.glob("*.whl"))


@pytest.fixture
def python(tmp_path):
    venv.create(tmp_path / "venv", symlinks=True)
    return tmp_path / "venv" / "bin" / "python"


def serves_every_game(python, data):
    """Plays a match, and fetches each game's pages with every file that they name."""
    where = subprocess.check_output([python, "-c", "import app; print(app.__file__)"], cwd=data.parent, text=True)
    assert where.startswith(str(python.parents[1]))
    with Server(data, program=python.with_name("orelog")) as server:
        ana = Caller(server.url).register()
        played = finish(ana.create(options={"fleet": [1, 1, 0]}), [ana])
        pages = [
            "/",
            "/api/v1/docs",
            "/tournaments",
            *(f"/matches/{played['id']}{each}" for each in ("/review", "/audit")),
        ]
        for game in (each for each in installed().values() if each.coach):
            match = ana.create(game.id, ["me"] * max(2, game.seat_counts[0]))
            pages += [f"/matches/{match['id']}", f"/games/{game.id}/rules", f"/games/{game.id}/new"]
        files = set()
        for page in pages:
            answer = requests.get(server.url + page, headers={"Authorization": f"Bearer {ana.token}"}, timeout=30)
            assert answer.status_code == 200, page
            files |= set(re.findall(r'"(?:http://[\d.:]+)?(/[^" ]+\.(?:css|js|svg|png))[?"]', answer.text))
        assert len(files) > 20
        assert [each for each in files if not requests.get(server.url + each, timeout=30).ok] == []
    assert server.faults() == []


def test_the_wheel_holds_every_file_of_the_packages(wheel):
    files = (each for package in PACKAGES for each in (ROOT / package).rglob("*") if each.is_file())
    with zipfile.ZipFile(wheel) as packed:
        held = {name for name in packed.namelist() if ".dist-info/" not in name}
    assert held == {str(each.relative_to(ROOT)) for each in files if "__pycache__" not in each.parts}


def test_the_wheel_serves_with_the_pinned_libraries_and_none_needs_a_compiler(wheel, python, tmp_path):
    """A buildpack installs requirements.txt and nothing else. That must give the Procfile its programs."""
    pip(python, "install", "--no-compile", "--only-binary", ":all:", "--requirement", "requirements.txt")
    programs = {line.split()[1] for line in (ROOT / "Procfile").read_text().splitlines()}
    assert [each for each in programs if not python.with_name(each).exists()] == []
    pip(python, "install", "--dry-run", ".", "--constraint", "requirements.txt")  # as the manual installs it
    pip(python, "install", "--no-index", "--no-deps", "--force-reinstall", wheel)
    serves_every_game(python, tmp_path / "data")


def test_an_install_from_git_serves_with_the_latest_libraries(python, tmp_path):
    pip(python, "install", "--no-compile", f"git+{ROOT.as_uri()}")
    serves_every_game(python, tmp_path / "data")
