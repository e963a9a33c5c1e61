"""Turns a tournament's terms into a filled form, and back."""

from typing import Any

import msgspec
from werkzeug.datastructures import MultiDict

from app.http.parsing import load
from app.http.schemas.tournament_requests import TermsSchema
from app.pages import option_form
from app.presenters.options import FAIR, STANDARD
from app.presenters.paces import PACES, clock_for, time_to_type, typed_time
from games.kit import Game
from games.kit.catalogue import find
from projections.tournaments.narration import in_points
from projections.tournaments.terms import Scoring, Terms
from referee.decide.tournaments.terms import OWN_TERMS, RANGES, terms_from

TEXTS = (
    "description",
    "format",
    "knockout_ties",
    "remainder",
    "no_shows",
    "undo",
    "rounds_start",
    "overdue",
    "sign_up",
    "components",
)
NUMBERS = (*RANGES, "table_size")
TIMES = ("starts_at", "entry_closes_at")
SWITCHES = ("all_at_once", "bot_accounts", "disputes_stop_clocks", "listed", "rated")


def read(game: Game[Any], form: "MultiDict[str, str]") -> dict[str, Any]:
    """Reads the form into a request for terms. An empty box is left out, and gets what the format usually has."""
    filled = {name: text for name, text in form.items() if text.strip()}
    wish: dict[str, Any] = {name: filled[name] for name in TEXTS if name in filled}
    wish["name"] = form.get("title", "")  # the form's `name` is a guest's own
    wish |= {name: option_form.number_or_text(filled[name]) for name in NUMBERS if name in filled}
    wish |= {name: filled[name] == "True" for name in SWITCHES if name in filled}
    wish |= {name: chosen for name in ("tie_breaks", "opponents") if (chosen := [*filter(None, form.getlist(name))])}
    wish |= {name: typed_time(filled[name], name) for name in TIMES if name in filled}
    wish["round_dates"] = [typed_time(each, "round_dates") for each in form.getlist("round_dates") if each.strip()]
    wish["scoring"] = {name: filled[name] for name in Scoring.__struct_fields__ if name in filled}
    if clock := msgspec.to_builtins(clock_for(filled.get("pace", "none"))):
        vacation = filled.get("vacation_days")
        wish["clock"] = clock | ({"vacation_days": option_form.number_or_text(vacation)} if vacation else {})
    wish = {
        name: value for name, value in wish.items() if name not in OWN_TERMS or wish.get("format") in OWN_TERMS[name]
    }
    wish = load(TermsSchema(), wish | {"game": game.id})
    return wish | {"options": option_form.read(game, form, _seats(terms_from(wish)), is_contest=True)}


def filled_with(terms: Terms) -> "MultiDict[str, str]":
    """The form, filled in with these terms. A clock becomes the pace whose bank is nearest."""
    values: dict[str, Any] = {
        name: getattr(terms, name) for name in (*TEXTS, *NUMBERS, *SWITCHES, "tie_breaks", "opponents")
    }
    values["title"] = terms.name
    values |= {name: time_to_type(moment) for name in TIMES if (moment := getattr(terms, name))}
    values["round_dates"] = [*map(time_to_type, terms.round_dates)]
    # What is merely usual is left blank, so that it follows a change of format.
    wish = {"name": terms.name, "game": terms.game, "format": terms.format, "components": terms.components}
    usual = terms_from(wish)
    for name in ("table_size", "tie_breaks", "opponents", "rated"):
        if values[name] == getattr(usual, name):
            del values[name]
    scoring = terms_from(wish | {"table_size": terms.table_size, "scoring": {"win": terms.scoring.win}}).scoring
    for name in Scoring.__struct_fields__:
        if getattr(terms.scoring, name) != getattr(usual.scoring if name == "win" else scoring, name):
            values[name] = in_points(getattr(terms.scoring, name))
    if clock := terms.clock:
        banks = {name: pace.clock.bank for name, pace in PACES.items() if pace.clock}
        values |= {
            "pace": min(banks, key=lambda name: abs(banks[name] - clock.bank)),
            "vacation_days": clock.vacation_days,
        }
    else:
        values["pace"] = "none"
    for name, value in terms.options.items():
        rows = isinstance(value, list) and value and isinstance(value[0], dict)
        values[f"option-{name}"] = "\n".join(", ".join(map(str, row.values())) for row in value) if rows else value
    for name, fair in find(terms.game).fair_options(_seats(terms)).items():
        values[f"option-{name}"] = FAIR if terms.options.get(name) == fair else STANDARD
    listed = {name: value if isinstance(value, list | tuple) else [value] for name, value in values.items()}
    return MultiDict((name, str(each)) for name, many in listed.items() for each in many if each is not None)


def _seats(terms: Terms) -> int:
    """The number of seats at a full table."""
    return terms.table_size + len(terms.opponents)
