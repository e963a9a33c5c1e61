"""`orelog simulate`: bot matches with no server."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import tee
from pathlib import Path
from typing import Any

import click
from msgspec import json

from app.cli.bots.faults import described
from app.cli.bots.simulation_tables import print_comparison, print_games, print_summary
from app.cli.bots.trials import game_option, jobs_option, json_option, options_in, run_all, seed_option
from events.files.export import as_utf8
from games.kit import Game, Position
from games.kit.catalogue import find
from games.kit.offline.playout import play_out
from games.kit.offline.simulation import Trial, compare, summarise, trial_of
from games.kit.rules.refusal import Mistake
from orelog.outside_bots import BadMove, bot_called
from orelog.recording import export_of

A_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


@dataclass(frozen=True)
class Run:
    """Plays the games of one set-up, each by its number."""

    game_id: str
    tables: Sequence[tuple[Position[Any], list[str]]]
    """The first position and the bots, for each rotation of the seats."""
    seed: str
    to_save: Collection[int]

    def __call__(self, number: int) -> tuple[Trial, bytes | None]:
        game, (deal, rotation) = find(self.game_id), divmod(number - 1, len(self.tables))
        (start, bots), seed = self.tables[rotation], f"{self.seed}:{deal}"
        turns, again = tee(play_out(game, start, [bot_called(game, each) for each in bots], seed))
        try:
            trial = trial_of(game, bots, turns)
        except BadMove as error:
            raise BadMove(f"In game {number}, {error}") from None
        except Exception as error:
            raise Mistake(f"game {number} of seed {self.seed} failed.\n{described(game, error)}") from None
        return trial, export_of(game, start, bots, seed, again) if number in self.to_save else None


@click.command()
@click.argument("game_id", metavar="GAME")
@click.option(
    "--bots",
    "bot_list",
    required=True,
    metavar="LIST",
    help="One per seat: a bot such as normal, your own as MODULE:FUNCTION, recipe:NAME or preset:ID.",
)
@click.option("--games", default=100, show_default=True, type=click.IntRange(1))
@click.option("--rotate", is_flag=True, help="Play each deal once with the bots in each rotation of the seats.")
@seed_option
@game_option
@click.option("--components", type=A_FILE, help="A set, as TOML.")
@click.option("--versus-option", "other_options", multiple=True, metavar="K=V", help="Compare with this changed.")
@click.option("--versus-components", "other_components", type=A_FILE, help="Compare with this set.")
@click.option("--list", "lists_games", is_flag=True, help="Also list each game, with its number.")
@click.option("--save", "saved", multiple=True, metavar="N", help="Save game N, or all, as an export to review.")
@click.option("--to", "folder", type=click.Path(file_okay=False, path_type=Path), default=".", help="Where to save.")
@jobs_option
@json_option
def simulate(
    game_id: str,
    bot_list: str,
    games: int,
    rotate: bool,
    seed: str,
    options: tuple[str, ...],
    components: Path | None,
    other_options: tuple[str, ...],
    other_components: Path | None,
    lists_games: bool,
    saved: tuple[str, ...],
    folder: Path,
    jobs: int,
    as_json: bool,
) -> None:
    """Play matches between bots, and report who won.

    With a --versus, the same seeds are played again with that change, and the differences are reported.
    """
    game, numbers = find(game_id), range(1, games + 1)
    bots, to_save = _bots_in(game, bot_list), _numbers_in(saved, numbers)
    seatings = [bots[turn:] + bots[:turn] for turn in range(len(bots) if rotate else 1)]
    set_ups = {"": (options, components)}
    if other_options or other_components:
        set_ups["versus"] = (*options, *other_options), other_components or components
    runs = {name: Run(game.id, _tables(game, seatings, *each), seed, to_save) for name, each in set_ups.items()}

    trials, summaries = {}, {}
    for name, run in runs.items():
        trials[name], exports = zip(*run_all(run, numbers, jobs, game.name), strict=True)
        summaries[name] = summarise(trials[name], len(bots), game.co_operative)
        summaries[name] |= {"results": [*map(_result, numbers, trials[name])]} if lists_games else {}
        _save(folder, [game.id, seed, name], dict(zip(numbers, exports, strict=True)))
    summary = {"game": game.id, "bots": bots, "seed": seed, "rotated": rotate} | summaries[""]
    if "versus" in runs:
        difference = compare(trials[""], trials["versus"], len(bots), game.co_operative)
        summary |= {"versus": summaries["versus"], "difference": difference}
    if as_json:
        click.echo(json.format(json.encode(summary)))
        return
    print_games(game, summary)
    if "versus" in runs:
        changes = [*other_options, other_components.name] if other_components else other_options
        print_comparison(game, summary, ", ".join(changes))
    else:
        print_summary(game, summary)


def _bots_in(game: Game[Any], text: str) -> list[str]:
    """Reads --bots. "bot:NAME" is the game's own bot if it has one of that name, and else a function in bot.py."""
    names = [each.strip() for each in text.split(",")]
    names = [short if (short := each.removeprefix("bot:")) in game.bots else each for each in names]
    for name in names:
        bot_called(game, name)
    return names


def _numbers_in(texts: Sequence[str], numbers: range) -> Collection[int]:
    wanted = [each.strip() for text in texts for each in text.split(",")]
    if "all" in wanted:
        return numbers
    if wrong := [each for each in wanted if not (each.isdecimal() and int(each) in numbers)]:
        raise click.BadParameter(f"the games are 1 to {len(numbers)}, or all, not {wrong[0]!r}.", param_hint="--save")
    return set(map(int, wanted))


def _tables(
    game: Game[Any], seatings: Sequence[list[str]], options: Sequence[str], components: Path | None
) -> list[tuple[Position[Any], list[str]]]:
    own_set = as_utf8(components.read_bytes()).decode(errors="replace") if components else None
    return [(game.open(len(each), options_in(options), own_set, each), each) for each in seatings]


def _result(number: int, trial: Trial) -> dict[str, Any]:
    outcome = {"winners": trial.winners, "scores": trial.scores, "moves": trial.statistics["moves"]}
    return {"number": number, "bots": trial.bots, **outcome}


def _save(folder: Path, name: Sequence[str], exports: dict[int, bytes | None]) -> None:
    stem, files = re.sub(r"[^\w-]+", "_", "-".join(filter(None, name))), []
    for number, data in exports.items():
        if data:
            folder.mkdir(parents=True, exist_ok=True)
            files.append(folder / f"{stem}-{number}.jsonl")
            files[-1].write_bytes(data)
    if files:
        what = files[0] if len(files) == 1 else f"{len(files)} games, from {files[0]} on"
        click.echo(f"Saved {what}. To review one, open /import on a server.", err=True)
