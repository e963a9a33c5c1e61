"""Games that a test writes: `orelog new-game`'s or Assay, with edits to the source."""

import itertools
import shutil
import sys
from importlib import import_module
from pathlib import Path

from click.testing import CliRunner

import assay
from app.cli import main

_numbers = itertools.count()


def write_game(folder, base, edits=()):
    """Writes a package under a new name, and returns that. `base` is "starter" or "assay"."""
    name = f"written{next(_numbers)}"
    if base == "assay":
        shutil.copytree(Path(assay.__file__).parent, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
        edits = [*edits, ('id = "assay"', f'id = "{name}"'), ("class Assay(", f"class {name.capitalize()}(")]
    else:
        assert CliRunner().invoke(main, ["new-game", str(folder / "new" / name)]).exit_code == 0
        (folder / "new" / name / name).rename(folder / name)
    sources = {file: file.read_text().replace("from assay.", f"from {name}.") for file in (folder / name).glob("*.py")}
    for old, new in edits:
        (file,) = (each for each, text in sources.items() if old in text)
        sources[file] = sources[file].replace(old, new, 1)
    for file, text in sources.items():
        file.write_text(text)
    return name


def load_game(folder, name):
    sys.path.insert(0, str(folder))
    try:
        return getattr(import_module(name), name.capitalize())()
    finally:
        sys.path.remove(str(folder))


def install(folder, name):
    """Makes the game one that a process finds if it has the folder on its PYTHONPATH."""
    (info := folder / f"{name}-0.dist-info").mkdir()
    (info / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {name}\nVersion: 0\n")
    (info / "entry_points.txt").write_text(f"[orelog.games]\n{name} = {name}:{name.capitalize()}\n")
