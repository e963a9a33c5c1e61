"""`orelog rebuild`, `export` and `resume`."""

from functools import partial
from pathlib import Path
from typing import BinaryIO

import click

from app.cli.operating.all_cores import on_all_cores
from app.cli.options import data_option
from app.cli.store_access import service_at
from games.kit import counted
from projections.tournaments.state import is_tournament
from workers.queues import queues_of


@click.command()
@data_option
def rebuild(data: Path | None) -> None:
    """Make all derived data again from the logs, on all cores, even while serving."""
    with service_at(data) as service:
        if service.log.cold.count():
            service.log.cold.check()
        outcomes = dict(service.rebuilder.run(partial(on_all_cores, service)))
    failures = {match_id: error for match_id, error in outcomes.items() if error}
    for match_id, error in failures.items():
        click.echo(f"{match_id} could not be read: {error}", err=True)
    tournaments = sum(is_tournament(each) for each in outcomes if each not in failures)
    matches = counted(len(outcomes) - len(failures) - tournaments, "match", "matches")
    click.echo(f"Rebuilt {matches}" + (f" and {counted(tournaments, 'tournament')}." if tournaments else "."))
    raise SystemExit(1 if failures else 0)


@click.command()
@click.argument("match_id", metavar="ID")
@click.option("--output", "-o", type=click.File("wb"), default="-", help="Default: standard output.")
@data_option
def export(match_id: str, output: BinaryIO, data: Path | None) -> None:
    """Write a finished match's log and seal, or a finished tournament's archive."""
    with service_at(data) as service:
        if is_tournament(match_id):
            output.write(service.archives.pack(service.tournaments.latest(match_id)))
            return
        lines = service.exports.export(service.matches.even_without_rules(match_id))
        output.writelines(lines)
        output.flush()


@click.command()
@click.argument("match_id", metavar="[MATCH]", required=False)
@data_option
def resume(match_id: str | None, data: Path | None) -> None:
    """Resume a halted match. With none named, list the halted matches and their causes."""
    with service_at(data) as service:
        if match_id:
            queues_of(service).enqueue(service.halts.resume(match_id).work)
            click.echo(f"Resumed {match_id}.")
            return
        service.projector.project_changes()
        halted = service.matches.readable(service.listings.halted())
        rows = [f"{match.id}  {match.origin.game}  event {match.seq}  {match.halted_by}" for match in halted]
        click.echo("\n".join(rows) or "No match is halted.")
