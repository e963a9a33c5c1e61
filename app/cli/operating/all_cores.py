"""Spreads a rebuild over the machine's cores."""

import os
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextvars import ContextVar
from multiprocessing import get_context

from app.cli.serving.processes import NICENESS
from referee.maintenance.rebuilder import Rebuilder, Rebuilt
from referee.service import Service
from referee.support.settings import Settings

BATCHES_EACH = 2
"""A process takes a second to start, and so is not worth it for fewer."""

_rebuilder: ContextVar[Rebuilder] = ContextVar("rebuilder")


def on_all_cores(service: Service, batches: list[Sequence[str]]) -> Iterator[list[Rebuilt]]:
    """Rebuilds the batches in processes of low priority, so that play goes on at its usual pace."""
    processes = min(os.cpu_count() or 1, len(batches) // BATCHES_EACH)
    if processes < 2:
        yield from map(service.rebuilder.rebuild_each, batches)
        return
    # Not forked: obstore's threads would not come along.
    pool = ProcessPoolExecutor(processes, get_context("spawn"), _start, (service.settings,))
    try:
        yield from pool.map(_rebuild_each, batches)
    finally:
        pool.shutdown(cancel_futures=True)


def _start(settings: Settings) -> None:
    os.nice(NICENESS)
    _rebuilder.set(Service(settings).rebuilder)


def _rebuild_each(streams: Sequence[str]) -> list[Rebuilt]:
    """Errors become plain ones, since a game's own may not survive pickling."""
    outcomes = _rebuilder.get().rebuild_each(streams)
    return [each._replace(error=RuntimeError(str(each.error))) if each.error else each for each in outcomes]
