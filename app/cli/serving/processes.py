"""The background processes, for the Procfile and for `orelog serve`."""

import os
import signal
from collections.abc import Sequence

import click

from app import logs
from referee.service import Service
from referee.support.settings import Settings
from workers.assembly import sweeper_of
from workers.lanes import CHOICES, LOW_PRIORITY, lanes_of
from workers.worker import work

NICENESS = 12


@click.command()
@click.argument("queues", nargs=-1, required=True, type=click.Choice(list(CHOICES)))
def worker(queues: tuple[str, ...]) -> None:
    """Run jobs from the named queues. Needs ORELOG_STORE_URL."""
    run_worker(Settings.from_environment(), queues)


@click.command()
def sweeper() -> None:
    """Update the lists and enqueue overdue work. Needs ORELOG_STORE_URL."""
    run_sweeper(Settings.from_environment())


def run_worker(settings: Settings, queues: Sequence[str]) -> None:
    logs.configure(" ".join(("worker", *queues)), settings.log_format, settings.log_level)
    if LOW_PRIORITY.issuperset(lanes_of(queues)):
        os.nice(NICENESS)
    work(Service(settings, batched=False), queues)


def run_sweeper(settings: Settings) -> None:
    logs.configure("sweeper", settings.log_format, settings.log_level)
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # it holds nothing that a sudden end could lose
    sweeper_of(Service(settings)).run()
