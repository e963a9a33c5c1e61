"""`orelog fit`, `calibrate`, `strength` and `accuracy`: a game's evaluation, hard bot and review, with no server."""

from dataclasses import asdict
from functools import partial
from statistics import fmean
from typing import Any

import click
from msgspec import json
from rich.console import Console
from rich.table import Table

from app.cli.bots.trials import game_option, jobs_option, json_option, options_in, run_all, seed_option
from games.kit import Coach, Game, Refusal
from games.kit.catalogue import find
from games.kit.offline import strength as measuring
from games.kit.offline.accuracy import run_review
from games.kit.offline.calibration import bands, run_forecasts
from games.kit.offline.intervals import mean_of, share_of

effort_option = click.option(
    "--effort", default=1.0, show_default=True, type=click.FloatRange(0.01, 100), help="Of the hard bot's usual budget."
)


@click.command()
@click.argument("game_id", metavar="GAME")
@click.option("--games", default=1000, show_default=True, type=click.IntRange(1))
@seed_option
@jobs_option
def fit(game_id: str, games: int, seed: str, jobs: int) -> None:
    """Train a game's evaluation by self-play, and write its weights.toml and network.json."""
    from games.kit.offline import fitting, training  # numpy would slow the start of every other command

    game, coach = coached(game_id)
    samples = run_all(partial(training.run_training_match, game.id, f"fit:{seed}"), range(games), jobs, game.name)
    found, command = fitting.fit(samples), f"orelog fit {game.id} --games {games} --seed {seed}"
    lines = [f"# Written by: {command}", *(f"{name} = {weight}" for name, weight in found.weights.items()), ""]
    coach.weights_file.write_text("\n".join(lines), "utf-8")
    coach.network_file.write_bytes(found.network.encode(command))
    click.echo(f"Wrote {len(found.weights)} weights to {coach.weights_file}, and {coach.network_file.name} beside it.")
    for name, errors in [("Weights alone", found.without_hidden_layer), ("With the network", found.with_hidden_layer)]:
        click.echo(f"{name}, on held-out matches: log loss {errors.log_loss:.4f}, lead error {errors.lead:.3f}.")


@click.command()
@click.argument("game_id", metavar="GAME")
@click.option("--games", default=300, show_default=True, type=click.IntRange(1))
@click.option("--unequal", is_flag=True, help="Rate positions that weak bots got into, and let normal ones play on.")
@seed_option
@jobs_option
@json_option
def calibrate(game_id: str, games: int, unequal: bool, seed: str, jobs: int, as_json: bool) -> None:
    """Compare winning chances with results, in bot matches that no fit has seen."""
    game, _ = coached(game_id)
    matches = run_all(partial(run_forecasts, game.id, unequal, f"calibrate:{seed}"), range(games), jobs, game.name)
    found = bands(forecast for match in matches for forecast in match)
    if as_json:
        click.echo(json.format(json.encode({"game": game.id, "games": games, "bands": found})))
        return
    table = Table("Near", "Forecasts", "Rated", "Won", title=f"{game.name}: {games} games")
    for band in found:
        table.add_row(f"{band.percent}%", str(band.forecasts), f"{band.rated:.0%}", f"{band.won:.0%}")
    Console().print(table)


@click.command()
@click.argument("game_id", metavar="GAME")
@click.option("--seats", type=int, help="Default: the fewest for a contest or a team.")
@click.option("--deals", default=20, show_default=True, type=click.IntRange(2), help="Each is played from every seat.")
@effort_option
@game_option
@seed_option
@jobs_option
@json_option
def strength(
    game_id: str,
    seats: int | None,
    deals: int,
    effort: float,
    options: tuple[str, ...],
    seed: str,
    jobs: int,
    as_json: bool,
) -> None:
    """Measure the hard bot against normal ones, with a 95% confidence interval."""
    game, _ = coached(game_id)
    seats = max(2, game.seat_counts[0]) if seats is None else seats
    chosen = options_in(options)
    game.open(seats, chosen)
    games, terms = deals if game.co_operative else deals * seats, (game.id, seats, chosen, effort, seed)
    wins = {}
    if game.co_operative:
        pairs = run_all(partial(measuring.run_teams, *terms), range(games), jobs, game.name)
        found, level = mean_of([hard.scores[0] - normal.scores[0] for hard, normal in pairs]), 0.0
        won = [(bool(hard.winners), bool(normal.winners)) for hard, normal in pairs]
        wins = {name: share_of([each[side] for each in won]) for side, name in enumerate(["hard", "normal"])}
        wins["gain"] = mean_of([hard - normal for hard, normal in won])
    else:
        found = share_of(run_all(partial(measuring.run_match, *terms), range(games), jobs, game.name))
        level = 1 / seats
    if found.low > level:
        verdict = "stronger"
    elif found.high < level:
        verdict = "weaker"
    else:
        verdict = "inconclusive"
    if as_json:
        facts = {"game": game.id, "seats": seats, "effort": effort, "games": games, "verdict": verdict}
        click.echo(json.format(json.encode(facts | asdict(found) | ({"wins": wins} if wins else {}))))
    elif game.co_operative:
        margin = f"{found.value:+.1f} ({found.low:+.1f} to {found.high:+.1f})"
        click.echo(f"In {games} deals, hard teams scored {margin} against normal ones: {verdict}.")
        gain = f"{wins['gain'].value:+.0%} ({wins['gain'].low:+.0%} to {wins['gain'].high:+.0%})"
        click.echo(f"They won {wins['hard'].value:.0%}, against {wins['normal'].value:.0%}: {gain}.")
    else:
        click.echo(f"In {games} games, hard won {found.value:.0%} ({found.low:.0%} to {found.high:.0%}): {verdict}.")


@click.command()
@click.argument("game_id", metavar="GAME")
@click.option("--games", default=20, show_default=True, type=click.IntRange(2), help="For each bot.")
@click.option("--bots", default=None, metavar="NAME,…", help="Default: all.")
@effort_option
@seed_option
@jobs_option
@json_option
def accuracy(game_id: str, games: int, bots: str | None, effort: float, seed: str, jobs: int, as_json: bool) -> None:
    """Review each bot's play among normal ones, as a person's would be reviewed."""
    game, _ = coached(game_id)
    names = bots.split(",") if bots else [each for each in game.bots if each != game.automaton]
    for name in names:
        game.bot(name)
    rows = []
    for name in names:
        found = run_all(partial(run_review, game.id, name, effort, f"accuracy:{seed}"), range(games), jobs, name)
        better_moves = [each.better_moves for each in found]
        accuracies = [each.accuracy for each in found if each.accuracy is not None]
        rows.append((name, mean_of(accuracies) if accuracies[1:] else None, fmean(better_moves), min(better_moves)))
    if as_json:
        levels = [dict(zip(("bot", "accuracy", "better_moves", "fewest"), row, strict=True)) for row in rows]
        click.echo(json.format(json.encode({"game": game.id, "games": games, "effort": effort, "bots": levels})))
        return
    table = Table("Bot", "Accuracy", "Better moves shown", "Fewest", title=f"{game.name}: {games} games each")
    for name, mean, shown, fewest in rows:
        estimate = f"{mean.value:.0%} ({mean.low:.0%} to {mean.high:.0%})" if mean else "no decisions"
        table.add_row(name, estimate, f"{shown:.1f}", str(fewest))
    Console().print(table)


def coached(game_id: str) -> tuple[Game[Any], Coach[Any]]:
    """The game and its coach. Raises `Refusal` if it has none."""
    game = find(game_id)
    if game.coach is None:
        raise Refusal(f"{game.name} has no coach, and so no evaluation and no hard bot.")
    return game, game.coach
