"""`orelog backup` and `orelog restore`."""

import os
from contextlib import ExitStack, closing
from dataclasses import replace
from functools import partial
from pathlib import Path

import click

from app.cli.operating.all_cores import on_all_cores
from app.cli.options import data_option, settings_for
from app.cli.private_store import private_store
from app.cli.store_access import service_at
from events.cold.objects import ColdStore
from games.kit import counted
from referee.backups import taking
from referee.backups.cold_copies import SHARED_FOLDER
from referee.backups.mending import mend
from referee.backups.restoring import Outcome
from referee.backups.taking import Contents
from referee.players import erasure_list
from referee.service import Service
from referee.support.wall_clock import now

A_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


@click.command()
@click.option(
    "--output", "-o", type=click.Path(dir_okay=False, path_type=Path), help="Write one whole file, and delete none."
)
@click.option("--check", type=A_FILE, help="Only verify this backup.")
@data_option
def backup(output: Path | None, check: Path | None, data: Path | None) -> None:
    """Back up the logs, accounts and keys, even while serving, and verify the file.

    It goes into the folder of backups, where only the latest few are kept. They share one copy of each log that is
    in cold storage, so copy the whole folder.
    """
    if check:
        raise SystemExit(_report_backup(taking.inspect(check), f"{check} holds"))
    if output and output.exists():
        raise click.ClickException(f"{output} exists already. Choose another name.")
    with service_at(data) as service:
        backups, settings = service.backups, service.settings
        path, contents = (
            (output, backups.take(output)) if output else backups.add_to(settings.backups, settings.backups_kept)
        )
    raise SystemExit(_report_backup(contents, f"Wrote {path}, with"))


@click.command()
@click.argument("file", type=A_FILE)
@click.option("--replace", "replacing", is_flag=True, help="Set aside the store that the data folder has now.")
@click.option("--cold-only", is_flag=True, help="Only put back cold logs that are lost or damaged, even while serving.")
@data_option
def restore(file: Path, replacing: bool, cold_only: bool, data: Path | None) -> None:
    """Fill an empty store from a backup. Stop the service first.

    Every running match records the restore, gets its clocks credited and takes new dice.
    """
    if cold_only and replacing:
        raise click.UsageError("--cold-only leaves the store as it is, so it does not go with --replace.")
    if cold_only:
        raise SystemExit(_mend(file, data))
    settings, contents = settings_for(data), taking.inspect(file)
    if replacing and settings.store_url:
        raise click.ClickException("--replace is for a data folder. Name an empty store in ORELOG_STORE_URL.")
    os.umask(0o077)
    if contents.cold and settings.cold_url:  # before anything is set aside
        settings.data.mkdir(parents=True, exist_ok=True)
        ColdStore(settings.cold_url).set_up()
    with ExitStack() as stack:
        if settings.store_url is None:
            former = settings.data / f"store.before-{now():%Y%m%dT%H%M%S}Z" if replacing else None
            store = stack.enter_context(private_store(settings.data, settings.store_megabytes, set_aside=former))
            settings = replace(settings, store_url=store.url)
            if former and former.exists():
                click.echo(f"The former store is now {former}.")
        service = stack.enter_context(closing(Service(settings)))
        outcome = service.restorer.restore(file, partial(on_all_cores, service))
    raise SystemExit(_report_restore(contents, outcome, settings.cold_url))


def _report_restore(contents: Contents, outcome: Outcome, cold_url: str | None) -> int:
    damaged = _report(contents, "Restored")
    if contents.cold:
        place = cold_url or "Redis, since ORELOG_COLD_URL is not set"
        click.echo(f"The {counted(contents.cold, 'log')} from cold storage went to {place}.")
    click.echo(f"The restore is recorded in {counted(outcome.running, 'running match', 'running matches')}.")
    if outcome.erased is None:
        click.echo(
            f"There is no {erasure_list.NAME} beside the backup, so any account deleted since then is back.", err=True
        )
    elif outcome.erased:
        click.echo(f"Erased again, having been deleted since the backup: {counted(outcome.erased, 'player')}.")
    for stream, error in outcome.failures.items():
        click.echo(f"{stream} is restored as it was, but cannot be read: {error}", err=True)
    return 1 if damaged or outcome.failures else 0


def _mend(file: Path, data: Path | None) -> int:
    with service_at(data) as service:
        mended = mend(service.log.cold, file)
    click.echo(f"Put back {counted(mended.logs, 'log')} in {service.settings.cold_url}.")
    for stream in mended.lacking:
        click.echo(f"This backup has no whole copy of {stream}. Try another.", err=True)
    return 1 if mended.lacking else 0


def _report_backup(contents: Contents, opening: str) -> int:
    exit_code = _report(contents, opening)
    if contents.shared:
        logs = counted(contents.shared, "log")
        click.echo(
            f"It needs the folder `{SHARED_FOLDER}` beside it, for {logs} from cold storage. Keep them together."
        )
    return exit_code


def _report(contents: Contents, opening: str) -> int:
    """Prints what a backup holds and which logs are damaged. Returns the exit code."""
    things = [counted(contents.matches, "match", "matches"), counted(contents.tournaments, "tournament")]
    things += [counted(contents.events, "event"), counted(contents.players, "player")]
    click.echo(f"{opening} {', '.join(things)} and the keys, as of {contents.taken:%Y-%m-%d %H:%M:%S} UTC.")
    unread = [stream for stream, fault in contents.damaged.items() if fault == taking.UNREAD]
    if unread:
        logs = counted(len(unread), "log")
        click.echo(f"It lacks {logs} that could not be read from the cold store. `orelog doctor` says why.", err=True)
    for stream, fault in contents.damaged.items():
        if fault != taking.UNREAD:
            click.echo(f"The log {stream} is damaged: {fault}.", err=True)
    return 1 if contents.damaged else 0
