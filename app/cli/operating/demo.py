"""`orelog demo`."""

import os
from pathlib import Path

import click

from app.cli.options import data_option
from app.cli.store_access import service_at


@click.command()
@data_option
def demo(data: Path | None) -> None:
    """Have bots play a club's season, and a match of each game, to look at. They stay in the data for good."""
    os.umask(0o077)
    with service_at(data, create=True) as service:
        # The lobby lists the latest first, and these many matches of one game would bury the others.
        site, season = service.settings.public_url, service.demo_club.play_season()
        click.echo(f"{site}/seasons/{season.id}  {season.name}, with twelve members")
        for event in service.tournaments.readable(season.events):
            click.echo(f"{site}/tournaments/{event.id}  {event.terms.name}, {len(event.tables)} matches")
        for match in service.demo.play_matches(season.organiser):
            click.echo(f"{site}/matches/{match.id}/review  {match.game.name}, {match.seq} events")
        service.projector.project_changes()
        click.echo(f"{site}/return/{service.accounts.return_code(season.organiser)}  Signs you in as its secretary")
    click.echo(
        "Open them while `orelog serve` runs. A report waits at /moderation, for whoever `orelog operator add` makes."
    )
