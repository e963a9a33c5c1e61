"""What the templates can call."""

import re
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from typing import Any

import msgspec
from flask import url_for
from jinja2 import Environment
from markupsafe import Markup, escape

from app.http.context import provided
from app.presenters.options import departures, terms
from app.presenters.paces import as_countdown, day_in_words, local_time, pace_name, time_to_type
from app.presenters.seats import bot_name
from games.kit import Game, counted, joined
from games.kit.teaching.lessons import chapter_for, first_step_about
from games.kit.words import isolated
from projections.tournaments.narration import format_in_words, why_left_out
from projections.tournaments.tie_breaks import format_number
from projections.views.narration import gave_up, pace_in_words, span_in_words
from projections.views.seat_view import verdict
from referee.learning.material import chapters_of
from referee.support.settings import Settings

CACHED_SENTENCES = 8192

settings = provided(Settings)


def register(templates: Environment) -> None:
    templates.filters |= {
        "seat_colours": seat_colours,
        "plain": msgspec.to_builtins,
        "joined": _joined,
        "isolated": isolated,
        "terms": terms,
    }
    templates.globals |= {"game_file": game_file, "verdict": verdict, "counted": counted, "seat_wishes": seat_wishes}
    templates.filters |= {"departures": departures, "named": lambda entrant, narrator: narrator.mention(entrant)}
    templates.globals |= {
        "why_left_out": why_left_out,
        "format_in_words": format_in_words,
        "public_url": lambda: settings.public_url,
    }
    templates.globals |= {"chapters_of": chapters_of, "chapter_for": chapter_for, "first_step_about": first_step_about}
    templates.filters |= {"local_time": local_time, "as_countdown": as_countdown, "day_in_words": day_in_words}
    templates.filters |= {
        "time_to_type": time_to_type,
        "figure": format_number,
        "without_field": without_field,
        "with_label": with_label,
    }
    templates.globals |= {"pace": pace_in_words, "pace_name": pace_name, "span": span_in_words, "gave_up": gave_up}


def seat_colours(text: str, names: Sequence[str]) -> Markup:
    """Escapes the text, and sets each seat's name in its colour."""
    return _coloured(text, tuple(names))


@lru_cache(CACHED_SENTENCES)
def _coloured(text: str, names: tuple[str, ...]) -> Markup:
    """Does the work of `seat_colours`.

    It is cached, since a match page is fetched after each event with much the same log.
    """
    pieces = re.split(rf"\b({'|'.join(map(re.escape, names))})\b", text)
    pieces[::2] = map(escape, pieces[::2])
    pieces[1::2] = (f'<b class="who seat-{names.index(name)}">{escape(name)}</b>' for name in pieces[1::2])
    return Markup("".join(pieces))


def _joined(names: Iterable[str], *args: str, **kwargs: str) -> str:
    return joined(map(isolated, names), *args, **kwargs)


def without_field(refusal: str) -> str:
    """A refusal without the API's name for the field that it is about."""
    return re.sub(r"^[a-z_][\w.]*: ", "", refusal)


def with_label(refusal: str) -> str:
    """A refusal with the API's name for its field written as a word."""
    return re.sub(r"^[a-z_]+(?=: )", lambda name: name[0].replace("_", " ").capitalize(), refusal)


def seat_wishes(game: Game[Any]) -> dict[str, str]:
    """The choices for a seat in the form for a new match, each with its label."""
    people = {"me": "Me", "open": "A friend, or anybody", "player": "A player, by name"}
    return people | {f"bot:{bot}": bot_name(game, bot) for bot in game.bots}


def game_file(game: Game[Any], name: str) -> str | None:
    """The address of a file in the game's `static` folder, if it has one of that name."""
    return url_for("games.file", game_id=game.id, name=name) if _has_file(game, name) else None


@cache
def _has_file(game: Game[Any], name: str) -> bool:
    return (game.board_folder / "static" / name).exists()
