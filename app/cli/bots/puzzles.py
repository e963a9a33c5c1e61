"""`orelog puzzles`: mines a game's puzzles from matches between bots."""

from functools import partial

import click

from app.cli.bots.coaching import coached
from app.cli.bots.trials import jobs_option, run_all, seed_option
from games.kit.offline.puzzle_mining import graded, mine_match, varied
from games.kit.teaching.puzzles import FILE_NAME, as_line


@click.command()
@click.argument("game_id", metavar="GAME")
@click.option("--games", default=60, show_default=True, type=click.IntRange(1), help="How many matches to search.")
@click.option(
    "--gap",
    default=0.04,
    show_default=True,
    type=click.FloatRange(0.005, 1),
    help="The least that the best move must be shown to gain, as a chance of winning.",
)
@click.option("--keep", default=36, show_default=True, type=click.IntRange(1), help="The most puzzles to write.")
@seed_option
@jobs_option
def puzzles(game_id: str, games: int, gap: float, keep: int, seed: str, jobs: int) -> None:
    """Find puzzles in bot matches, and write them to the game's puzzles.jsonl."""
    game, _ = coached(game_id)
    matches = run_all(partial(mine_match, game.id, gap, f"puzzles:{seed}"), range(games), jobs, game.name)
    found = varied((each for finds in matches for each in finds), keep)
    if not found:
        raise click.ClickException("No puzzle was found, so nothing was written. Try more --games, or a smaller --gap.")
    file = game.folder / FILE_NAME
    file.write_bytes(b"".join(as_line(each) + b"\n" for each in graded(game, found)))
    click.echo(f"Found {sum(map(len, matches))} puzzles, and wrote {len(found)} to {file}.")
