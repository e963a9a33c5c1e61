"""The manual's links and paths lead somewhere, and the tutorial quotes the examples as they are."""

import re
import runpy
from pathlib import Path

import pytest
from click.testing import CliRunner

from app.cli import main

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    links = [each.partition("#") for each in re.findall(r"\]\(([^)]+)\)", page.read_text()) if "://" not in each]
    targets = [(page.parent / file if file else page, anchor) for file, _, anchor in links]
    assert [
        (file, anchor) for file, anchor in targets if not file.exists() or (anchor and anchor not in anchors(file))
    ] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_source_file_that_is_named_exists(page):
    named = re.findall(r"`((?:app|events|games|orelog|projections|referee|tests|workers)/[\w/.]*)`", page.read_text())
    assert [each for each in named if not (ROOT / each).exists() and not [*ROOT.glob(f"*/{each}")]] == []


def test_the_tutorial_quotes_the_example():
    quoted = re.findall(r"```python\n(.*?)```", (ROOT / "docs" / "game-authors.md").read_text(), re.DOTALL)
    source = "".join(each.read_text() for each in ROOT.glob("examples/*/*/*.py"))
    assert (len(quoted), [each for each in quoted if each not in source]) == (8, [])


def test_the_examples_of_the_python_interface_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for command in (
        "simulate space-mines --bots easy,easy --games 2 --jobs 1 --save all",
        "decisions . -o decisions.csv",
    ):
        assert CliRunner().invoke(main, command).exit_code == 0
    examples = re.findall(r"```python\n(.*?)```", (ROOT / "docs/reference/python.md").read_text(), re.DOTALL)
    match, table, environment = (runpy.run_path(_saved(tmp_path, each)) for each in examples)
    assert (bool(match["match"].result), len(table["table"]), environment["terminated"]) == (True, 28, True)


def _saved(folder, source):
    (file := folder / "example.py").write_text(source)
    return file
