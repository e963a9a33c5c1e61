"""Checks a tournament's terms, and fills in what its format usually has."""

from typing import Any

import msgspec

from games.kit import Game, Refusal
from games.kit.catalogue import find
from projections.tournaments.terms import FORMAT_NAMES, POINT, Format, Terms, TieBreak
from referee.decide.tournaments.schedule import check_dates
from referee.support.texts import checked

LONGEST_NAME, LONGEST_DESCRIPTION = 80, 2000
MOST_ROUNDS = 30

HEAD_TO_HEAD: tuple[TieBreak, ...] = ("direct_encounter", "sonneborn_berger", "wins")
USUAL_TIE_BREAKS: dict[Format, tuple[TieBreak, ...]] = {
    "round_robin": HEAD_TO_HEAD,
    "swiss": ("buchholz_cut1", "buchholz", "sonneborn_berger"),
    "knockout": (),
    "tables": ("place_points", "score_share"),
    "duplicate": ("total_score",),
}
POSSIBLE_TIE_BREAKS: dict[Format, tuple[TieBreak, ...]] = {
    "round_robin": (*HEAD_TO_HEAD, "sonneborn_berger_cut1", "total_score"),
    "swiss": ("buchholz_cut1", "buchholz", *HEAD_TO_HEAD, "sonneborn_berger_cut1", "total_score"),
    "knockout": (),
    "tables": ("place_points", "score_share", "wins", "total_score"),
    "duplicate": ("total_score", "wins"),
}
OWN_TERMS: dict[str, tuple[Format, ...]] = {
    "rounds": ("swiss", "tables", "duplicate"),
    "cycles": ("round_robin",),
    "divisions": ("round_robin",),
    "all_at_once": ("round_robin",),
    "knockout_ties": ("knockout",),
    "table_size": ("tables", "duplicate"),
    "remainder": ("tables",),
    "opponents": ("duplicate",),
}
"""The terms that only some formats have, each with those formats."""
RANGES = {
    "rounds": (1, MOST_ROUNDS),
    "cycles": (1, 2),
    "divisions": (1, 64),
    "most_requested_byes": (0, MOST_ROUNDS),
    "timeouts": (1, 10),
    "appeal_hours": (0, 24 * 30),
    "check_in_minutes": (0, 7 * 24 * 60),
}


def formats_for(game: Game[Any]) -> list[Format]:
    """The formats that a tournament of this game can have."""
    duels, tables = 2 in game.seat_counts, game.seat_counts[-1] >= 3
    fits: dict[Format, bool] = {"swiss": duels, "round_robin": duels, "knockout": duels, "tables": tables}
    return [*(name for name, possible in fits.items() if possible and not game.co_operative), "duplicate"]


def terms_from(wish: dict[str, Any]) -> Terms:
    """Makes terms from a request, filling in what its format usually has. Its points are already in hundredths."""
    game, kind = find(wish["game"]), wish["format"]
    size = wish.get("table_size", {"tables": min(4, game.seat_counts[-1]), "duplicate": 1}.get(kind, 2))
    against_bots = kind == "duplicate" and not game.co_operative
    win = wish.get("scoring", {}).get("win", POINT)
    bye = {"tables": win // max(1, size), "duplicate": POINT // 2}.get(kind, win)
    opponents = []
    if against_bots:
        count = max(2 if game.automaton else 0, game.seat_counts[0] - 1)
        opponents = [game.automaton or game.stand_in] * count
    usual = {
        "table_size": size,
        "tie_breaks": USUAL_TIE_BREAKS[kind],
        "rated": kind != "duplicate" and wish.get("components") is None,
        "opponents": opponents,
        "no_shows": "leave_out",
    }
    scoring = {"draw": win // 2, "bye": bye, "requested_bye": bye // 2} | wish.get("scoring", {})
    return msgspec.convert(usual | wish | {"scoring": scoring}, Terms)


def check_terms(terms: Terms) -> None:
    if not checked(terms.name, LONGEST_NAME, "name: It").strip():
        raise Refusal("name: A tournament needs a name.")
    checked(terms.description, LONGEST_DESCRIPTION, "description: It")
    for name, (least, most) in RANGES.items():
        if not least <= getattr(terms, name) <= most:
            raise Refusal(f"{name}: Must be from {least} to {most}.")
    plain = Terms(name="", game="", format=terms.format)
    for name, formats in OWN_TERMS.items():
        if terms.format not in formats and getattr(terms, name) != getattr(plain, name):
            raise Refusal(f"{name}: That is no term of the format {FORMAT_NAMES[terms.format]}.")
    possible = POSSIBLE_TIE_BREAKS[terms.format]
    if not set(terms.tie_breaks) <= set(possible) or len(set(terms.tie_breaks)) < len(terms.tie_breaks):
        raise Refusal(f"tie_breaks: This format can use each of these once: {', '.join(possible) or 'none'}.")
    check_dates(terms)
    _check_scoring(terms)
    _check_game(terms)


def options_at_table(terms: Terms, options: dict[str, Any], seats: int) -> dict[str, Any]:
    """The options for a table of so many seats. Those that are fair for a full table become fair for this one."""
    game = find(terms.game)
    for_full = game.fair_options(terms.table_size + len(terms.opponents))
    fair = game.fair_options(seats)
    return options | {name: fair[name] for name, value in for_full.items() if options.get(name) == value}


def _check_scoring(terms: Terms) -> None:
    scoring = terms.scoring
    byes = (scoring.bye, scoring.requested_bye)
    if not (0 <= scoring.loss <= scoring.draw <= scoring.win <= 10 * POINT and scoring.loss < scoring.win):
        raise Refusal("scoring: A win, of up to 10 points, must beat a loss, with a draw between them.")
    if not all(0 <= each <= scoring.win for each in byes):
        raise Refusal("scoring: A bye is worth from nothing to a win.")
    if terms.format == "duplicate" and (scoring.win, scoring.draw, scoring.loss) != (POINT, POINT // 2, 0):
        raise Refusal("scoring: A duplicate table scores 1 for each table that it beats, and a half for each tie.")


def _check_game(terms: Terms) -> None:
    game, size, duplicate = find(terms.game), terms.table_size, terms.format == "duplicate"
    if terms.format not in formats_for(game):
        raise Refusal(f"format: A tournament of {game.name} can be: {', '.join(formats_for(game))}.")
    if terms.format == "tables" and not 3 <= size <= 6:
        raise Refusal("table_size: A table has from 3 to 6 entrants.")
    if duplicate:
        is_one_side = not terms.opponents if game.co_operative else (size == 1 and bool(terms.opponents))
        if not is_one_side:
            raise Refusal("table_size: A duplicate table is one team, or one entrant against the `opponents`.")
        if terms.undo == "consent":
            raise Refusal("undo: Going back past a reveal would spoil a shared deal. Choose own or never.")
    if terms.rated and (duplicate or terms.components is not None):
        raise Refusal("rated: Duplicate deals, and matches with your own components, cannot be rated.")
    for bot in terms.opponents:
        game.bot(bot)
    smaller = terms.format == "tables" and terms.remainder == "smaller"
    for seats in [size, *(each for each in range(3, size) if smaller and each in game.seat_counts)]:
        bots = [*[None] * seats, *terms.opponents]
        options = terms.options if seats == size else options_at_table(terms, terms.options, len(bots))
        game.open(len(bots), options, terms.components, bots)
