"""`orelog check`, which runs the conformance checks on a game."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import click

from app.cli.bots.faults import described
from app.cli.bots.trials import jobs_option, run_all, seed_option
from app.presenters.boards import drawn
from games.kit import Game, Refusal, counted
from games.kit.catalogue import UnknownGame, find, left_out
from games.kit.conformance import check_lesson, check_match, option_variants
from games.kit.game import HARD
from games.kit.teaching.chapters import FOLDER

EVERY = 3


class Case(NamedTuple):
    bots: list[str]
    options: dict[str, Any]
    seed: str

    def __str__(self) -> str:
        options = "".join(f", {name}={value}" for name, value in self.options.items())
        return f"{counted(len(self.bots), 'seat')} ({', '.join(self.bots)}){options}, seed {self.seed}"


@click.command()
@click.argument("game_id", metavar="GAME")
@click.option("--matches", default=3, show_default=True, type=click.IntRange(1), help="For each number of seats.")
@seed_option
@jobs_option
def check(game_id: str, matches: int, seed: str, jobs: int) -> None:
    """Check an installed game: its rules, its secrets, its board and its lesson.

    Bots play it with every number of seats and each option. Exits with 1 at a mistake, and names it.
    """
    game = _loaded(game_id)
    cases = list(_cases(game, matches, seed))
    faults = list(zip(map(str, cases), run_all(partial(_check_case, game.id), cases, jobs, game.name), strict=True))
    if has_lesson := (game.folder / FOLDER).is_dir():
        faults.append(("The lesson", _fault_in(game, partial(check_lesson, game))))
    for place, fault in faults:
        if fault:
            click.echo(f"{game.name} has a mistake. {place}:\n\n{fault}", err=True)
            raise SystemExit(1)
    click.echo(f"{game.name} passes, in {counted(len(cases), 'match', 'matches')}{' and its lesson' * has_lesson}.")
    if game.reveals is None:
        click.echo("If it has secrets, set `reveals` in its class: the check of them is then stricter.")


def _loaded(game_id: str) -> Game[Any]:
    if game_id in left_out():
        raise click.ClickException(f"{game_id} cannot be loaded. {left_out()[game_id]}")
    try:
        return find(game_id)
    except UnknownGame as error:
        is_folder = Path(game_id, "pyproject.toml").exists()
        hint = f" Give a game's id, after `pip install --editable ./{game_id}`." if is_folder else ""
        raise click.ClickException(f"{error}{hint}") from None


def _cases(game: Game[Any], matches: int, seed: str) -> Iterator[Case]:
    """Each number of seats with the default options, and then each other option at a table that the game allows it."""
    counts = list(game.seat_counts)
    wishes: list[tuple[list[int], dict[str, Any]]] = [([seats], {}) for seats in counts for _ in range(matches)]
    for turn, options in enumerate(list(option_variants(game))[1:]):
        wishes.append(([*counts[turn % len(counts) :], *counts], options))
    wishes += [([seats], dict(game.fair_options(seats))) for seats in counts[:2] if game.fair_option_names]
    for number, (sizes, options) in enumerate(wishes):
        tables = (_bots(game, seats, number + shift) for seats in sizes for shift in range(len(game.bots)))
        if bots := next((each for each in tables if not options or _is_allowed(game, each, options)), None):
            yield Case(bots, options, f"{seed}:{number}")


def _bots(game: Game[Any], seats: int, first: int) -> list[str]:
    names = [name for name in game.bots if name != HARD and (seats > 2 or name != game.automaton)]
    return [names[(first + seat) % len(names)] for seat in range(seats)]


def _is_allowed(game: Game[Any], bots: list[str], options: dict[str, Any]) -> bool:
    try:
        game.open(len(bots), options, None, bots)
    except Exception as error:  # any other fault is for the check itself to describe
        return not isinstance(error, Refusal)
    return True


def _check_case(game_id: str, case: Case) -> str | None:
    game = find(game_id)
    return _fault_in(game, partial(check_match, game, *case, every=EVERY, draw=drawn))


def _fault_in(game: Game[Any], run: Callable[[], None]) -> str | None:
    try:
        run()
    except Exception as error:
        return described(game, error)
    return None
