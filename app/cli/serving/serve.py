"""`orelog serve`: the store, web, workers and sweeper under one supervisor."""

import gc
import logging
import os
import signal
import socket
import sys
import time
from contextlib import ExitStack, closing, suppress
from dataclasses import replace
from functools import partial
from http.client import HTTPConnection, HTTPException
from pathlib import Path

import click

from app import logs
from app.cli.child import STOP_SIGNALS, Child, program
from app.cli.options import data_option, settings_for
from app.cli.private_store import private_store
from app.cli.serving.backup_schedule import BackupSchedule
from app.cli.serving.processes import run_sweeper, run_worker
from app.cli.store_access import PUBLIC_URL_FILE
from games.kit.catalogue import installed
from referee.maintenance import durability
from referee.service import Service
from referee.support import store_state
from referee.support.settings import Settings
from workers.lanes import PROCESSES

STOP_SECONDS = 4

logger = logging.getLogger(__name__)


@click.command()
@data_option
@click.option("--host", default="127.0.0.1", show_default=True)
@click.option("--port", default=8000, show_default=True, type=click.IntRange(0, 65535), help="0 takes a free one.")
def serve(data: Path | None, host: str, port: int) -> None:
    """Run the whole service until Ctrl-C."""
    settings = settings_for(data, warn=False)
    logs.configure("serve", settings.log_format, settings.log_level)
    os.umask(0o077)
    for number in STOP_SIGNALS:
        signal.signal(number, _stop)
    with suppress(KeyboardInterrupt), ExitStack() as stack:
        listener = stack.enter_context(_listen(host, port))
        supervised, held = [], [listener.fileno()]
        whereabouts = "the store that the environment names"
        if settings.store_url is None:
            store = stack.enter_context(private_store(settings.data, settings.store_megabytes))
            settings, whereabouts = replace(settings, store_url=store.url), str(settings.data)
            supervised.append(store.process)
            held.append(store.lock)
        has_operator = _prepare(settings)

        address, bound = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host), listener.getsockname()[1]
        url = f"http://[{address}]:{bound}" if ":" in address else f"http://{address}:{bound}"
        children: list[Child] = []
        stack.callback(_stop_all, children)
        settings = settings if os.environ.get("ORELOG_PUBLIC_URL") else replace(settings, public_url=url)
        if supervised:
            (settings.data / PUBLIC_URL_FILE).write_text(settings.public_url, "utf-8")
        _start_all(children, settings, listener, held)
        supervised += children

        while not _is_healthy(address, bound):
            _restart_dead(supervised)
        click.echo(f"Orelog is running at {url}/\nIts data is in {whereabouts}. Ctrl-C stops it.")
        if not has_operator:
            data_flag = f" --data {data}" if data else ""
            click.echo(f"It has no operator yet. Make one with: orelog operator add NAME{data_flag}")
        schedule = BackupSchedule(settings, held)
        stack.callback(schedule.stop)
        while True:
            _restart_dead(supervised)
            schedule.tick()
    click.echo("Stopped.")


def _stop(*_: object) -> None:
    for number in STOP_SIGNALS:  # a second Ctrl-C must not cut the shutdown short
        signal.signal(number, lambda *_: None)
    raise KeyboardInterrupt


def _listen(host: str, port: int) -> socket.socket:
    """Opens the listening socket. The supervisor holds it, so connections wait while the web process restarts."""
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family, backlog=1024)
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else "no such host"
        raise click.ClickException(f"Cannot listen on {host}:{port}: {cause}. Try another --port or --host.") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # also for those who connect before gunicorn is up
    return listener


def _prepare(settings: Settings) -> bool:
    """Claims the store, makes the signing key and logs any durability risks. Returns whether there is an operator."""
    with closing(Service(settings)) as service:
        store_state.claim(service.store)
        service.keyring.public_keys()
        for server in durability.servers(service.store):
            for risk in server.risks(settings.replicas):
                logger.warning(risk)
        return bool(service.operators.all())


def _start_all(children: list[Child], settings: Settings, listener: socket.socket, held: list[int]) -> None:
    environment = {
        "ORELOG_STORE_URL": settings.store_url or "",
        "ORELOG_COLD_URL": settings.cold_url or "",
        "ORELOG_PUBLIC_URL": settings.public_url,
        "ORELOG_BACKUP_DIR": str(settings.backups),
    }
    # A program of its own, since gevent must come before all else. It starts away from the caller's folder,
    # whose own `app` or `events` would be imported in place of ours.
    web = [
        sys.executable,
        "-m",
        "gunicorn",
        "--config",
        "python:app.gunicorn_config",
        "--bind",
        f"fd://{listener.fileno()}",
    ]
    children.append(Child("web", program(web, Path(__file__).parents[3], environment, [listener.fileno()])))
    installed()
    gc.freeze()  # or each child's collector would copy the pages that they share
    children += [Child(" ".join(["worker", *kinds]), partial(run_worker, settings, kinds), held) for kinds in PROCESSES]
    children.append(Child("sweeper", partial(run_sweeper, settings), held))


def _is_healthy(host: str, port: int) -> bool:
    with closing(HTTPConnection(host, port, timeout=1)) as connection, suppress(OSError, HTTPException):
        connection.request("GET", "/healthz")
        return connection.getresponse().status == 200
    return False


def _restart_dead(children: list[Child]) -> None:
    """Waits a moment, and restarts each child that has died."""
    time.sleep(0.1)
    for child in children:
        exit_code = child.exit_code
        if child.restart_if_dead():
            logger.warning("A process ended with %s, and was restarted.", exit_code, extra={"child": child.name})


def _stop_all(children: list[Child]) -> None:
    deadline = time.monotonic() + STOP_SECONDS
    for child in children:
        child.ask_to_stop()
    for child in children:
        child.wait_or_kill(max(0, deadline - time.monotonic()))
