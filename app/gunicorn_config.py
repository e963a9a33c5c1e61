"""gunicorn's settings, for `orelog serve` and the Procfile alike."""

import gc
import logging
import os
import shutil
import tempfile
from pathlib import Path
from typing import Any

from app import logs, open_files

open_files.raise_limit()

wsgi_app = "app.http.factory:create_logged_app()"
worker_class = "gevent"
workers = int(os.environ.get("WEB_CONCURRENCY", "1"))
worker_connections = open_files.most_connections()
graceful_timeout = 5
control_socket_disable = True
loglevel = "warning"

COUNTERS = "PROMETHEUS_MULTIPROC_DIR"


def on_starting(_: Any) -> None:
    logs.configure("web", os.environ.get("ORELOG_LOG_FORMAT", "auto"), loglevel)
    if open_files.most_connections() < open_files.WANTED - open_files.FOR_OTHER_USES:
        logging.getLogger(__name__).warning(
            "The limit on open files allows only %s live streams. Raise its hard limit to %s.",
            open_files.most_streams(),
            open_files.WANTED,
        )
    if workers > 1:  # they count their requests in files, so that any of them can report the sum
        os.environ[COUNTERS] = tempfile.mkdtemp(prefix="orelog-metrics-")


def child_exit(_: Any, worker: Any) -> None:
    if workers > 1:
        (Path(os.environ[COUNTERS]) / f"gauge_livesum_{worker.pid}.db").unlink(missing_ok=True)


def on_exit(_: Any) -> None:
    if workers > 1:
        shutil.rmtree(os.environ[COUNTERS], ignore_errors=True)


def post_worker_init(worker: Any) -> None:
    """Limits the live streams, and has a stopping worker end them: it would otherwise wait for them for ever."""
    import gevent

    from app.http import streams  # only now, since gevent had to patch first
    from events.wakeups import Wakeups

    def end_streams_on_stop() -> None:
        while worker.alive:
            gevent.sleep(0.1)
        worker.wsgi.extensions["parts"][Wakeups].close()

    streams.MOST_STREAMS = open_files.most_streams()
    gc.freeze()  # the collector need not go through all the code again and again
    gevent.spawn(end_streams_on_stop)
