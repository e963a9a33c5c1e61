"""The templates of the report, the pages and the boards, with no Flask application around them."""

from functools import cache
from pathlib import Path

from jinja2 import ChoiceLoader, Environment, FileSystemLoader, PrefixLoader, StrictUndefined

from app.presenters import filters
from games.kit.catalogue import installed

PAGES, REPORT = (Path(__file__).parents[1] / name for name in ("pages", "report"))


@cache
def templates() -> Environment:
    boards = PrefixLoader({game.id: FileSystemLoader(game.board_folder) for game in installed().values()})
    environment = Environment(
        loader=ChoiceLoader([FileSystemLoader([REPORT, PAGES / "templates"]), boards]),
        autoescape=True,
        auto_reload=False,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    filters.register(environment)
    return environment
