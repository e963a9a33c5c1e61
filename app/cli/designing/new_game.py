"""`orelog new-game`, which writes a small working game to start from."""

import keyword
import re
import shlex
import sys
from importlib.util import find_spec
from pathlib import Path
from string import Template

import click

from games.kit.catalogue import installed

TEMPLATES = Path(__file__).parent / "template"
FILES = {
    "pyproject.toml": "pyproject.toml",
    "game.py": "$package/__init__.py",
    "rules.md": "$package/rules.md",
    "test_game.py": "tests/test_$package.py",
}


@click.command("new-game")
@click.argument("name")
def new_game(name: str) -> None:
    """Write a new game's package, with its tests, into a folder of that name.

    NAME is a few words, such as ore-rush or "Ore Rush". It may follow the path of a folder to put it in.
    """
    parent, name = Path(name).parent, Path(name).name
    if not re.fullmatch(r"[A-Za-z][A-Za-z0-9]*([ _-][A-Za-z0-9]+)*", name):
        raise click.BadParameter("begin with a letter, and use only a to z, digits and dashes.", param_hint="NAME")
    words = re.split(r"[ _-]", name.lower())
    game_id, package, title = "-".join(words), "_".join(words), " ".join(map(str.capitalize, words))
    folder = parent / game_id
    if folder.exists():
        raise click.ClickException(f"{folder} exists already.")
    if game_id in installed() or keyword.iskeyword(package) or find_spec(package):
        raise click.ClickException(f"An installed game, or Python, has the name {package!r}. Choose another.")
    kind = title.replace(" ", "")
    is_taken = re.search(rf"\b{kind}\b", (TEMPLATES / "game.py.template").read_text("utf-8"))
    names = {"id": game_id, "package": package, "title": title, "kind": f"{kind}Game" if is_taken else kind}
    for template, place in FILES.items():
        file = folder / Template(place).substitute(names)
        file.parent.mkdir(parents=True, exist_ok=True)
        text = Template((TEMPLATES / f"{template}.template").read_text("utf-8")).substitute(names)
        file.write_text(text, "utf-8")
    python, orelog = shlex.quote(sys.executable), shlex.quote(sys.argv[0])
    click.echo(
        f"{title} is in {folder}. Its rules are in {package}/__init__.py there. Next:\n\n"
        f"    {python} -m pip install --editable {shlex.quote(str(folder.resolve()))}\n"
        f"    {orelog} check {game_id}\n"
        f"    {orelog} serve"
    )
