"""Gives the application its pages and their templates."""

from typing import Any

from flask import Flask
from jinja2 import ChoiceLoader, FileSystemLoader, PrefixLoader, StrictUndefined

from app.http.context import is_embedded
from app.pages import assets, embeds, games, home, lobby, operator, records, visitors
from app.pages.account import blocks, notices, notifications, settings, sign_in
from app.pages.club import members, moderation, seasons
from app.pages.learning import lessons, puzzles
from app.pages.match import page, seating
from app.pages.review import comparison, imports, previews
from app.pages.review import page as review
from app.pages.study import page as study
from app.pages.table import live
from app.pages.tournaments import disputes, founding, managing, overview, talk
from app.presenters import filters
from app.presenters.return_links import return_link
from app.presenters.seats import seats_of
from games.kit.catalogue import installed


def register(app: Flask) -> None:
    boards = PrefixLoader({game.id: FileSystemLoader(game.board_folder) for game in installed().values()})
    templates = app.jinja_env
    assert templates.loader is not None
    templates.loader = ChoiceLoader([templates.loader, boards])
    templates.undefined = StrictUndefined
    templates.trim_blocks = templates.lstrip_blocks = True
    filters.register(templates)
    templates.globals |= {"seats_of": seats_of, "visitor": visitors.visitor, "return_link": return_link}
    templates.globals |= {"is_operator": visitors.is_operator, "why_not_admitted": visitors.why_not_admitted}
    templates.globals |= {"may_moderate": visitors.may_moderate, "is_embedded": is_embedded}
    matches = (games, page, seating, live, review, comparison, study, previews, imports, records)
    people = (sign_in, settings, notices, notifications, blocks, members, moderation, operator)
    events = (founding, overview, managing, disputes, talk, seasons, embeds)
    for module in (home, lobby, lessons, puzzles, *matches, *people, *events):
        app.register_blueprint(module.routes)
    app.view_functions["static"] = lambda filename: assets.send(assets.STATIC, filename)
    app.url_defaults(_hash_static_names)


def _hash_static_names(endpoint: str, values: dict[str, Any]) -> None:
    if endpoint == "static":
        values["filename"] = assets.hashed_name(assets.STATIC, values["filename"])
    elif endpoint == "games.file":
        values["name"] = assets.hashed_name(installed()[values["game_id"]].board_folder / "static", values["name"])
