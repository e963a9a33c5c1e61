"""`orelog doctor`."""

from pathlib import Path

import click

from app.cli.options import data_option, settings_for
from app.cli.private_store import is_in_use
from app.cli.store_access import service_at
from app.operations.health import monitor_of
from events.cold.errors import ColdAway
from games.kit import counted
from referee.service import Service


@click.command()
@click.option("--audit", is_flag=True, help="Also run the rules again on every event. Slow.")
@data_option
def doctor(audit: bool, data: Path | None) -> None:
    """Check the store's durability, every log's chain, and for stuck work. Exits with 1 if anything is wrong."""
    settings = settings_for(data, warn=False)
    served = bool(settings.store_url) or is_in_use(settings.data)
    with service_at(data) as service:
        health, cold_fault = monitor_of(service).health(), _cold_fault(service)
        streams = sorted(service.log.hot_streams() if cold_fault else service.log.all_streams())
        problems = [*health.data_warnings(), *(health.process_warnings() if served else ())]
        problems += [f"{cold_fault} The logs there were not checked."] if cold_fault else []
        for problem in problems:
            click.echo(problem)
        found = len(problems)
        for stream in streams:
            for fault in service.log_checks.faults_of(stream, served, audit):
                click.echo(fault)
                found += 1
        if found == len(problems) and not cold_fault:
            monitor_of(service).forget_cold_faults()
    if not settings.cold_url:
        click.echo("Note: ORELOG_COLD_URL is not set, so no log is moved to cold storage, and memory grows for ever.")
    unserved = "" if served else " The service is not running, so its processes were not checked."
    verdict = counted(found, "problem") if found else "nothing wrong"
    click.echo(f"Checked the store and {counted(len(streams), 'log')}, and found {verdict}.{unserved}")
    raise SystemExit(1 if found else 0)


def _cold_fault(service: Service) -> str | None:
    """What is wrong with the cold store as a whole, if anything."""
    try:
        if service.settings.cold_url:
            service.log.cold.prepare()
        elif service.log.cold.count():
            service.log.cold.check()
    except ColdAway as error:
        return str(error)
    return None
