"""`orelog serve`: the store, web, workers and sweeper under one supervisor."""

import os
import signal
import socket
import sys
import time
from contextlib import ExitStack, closing, suppress
from dataclasses import replace
from http.client import HTTPConnection, HTTPException
from pathlib import Path

import click

from app.cli.child import Child
from app.cli.options import data_option, settings_for
from app.cli.private_store import private_store
from referee.service import Service
from referee.settings import Settings
from workers.queues import PROCESSES

STOP_SECONDS = 4
STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)


@click.command()
@data_option
@click.option("--host", default="127.0.0.1", show_default=True)
@click.option("--port", default=8000, show_default=True, type=click.IntRange(0, 65535), help="0 takes a free one.")
def serve(data: Path | None, host: str, port: int) -> None:
    """Run the whole service until Ctrl-C."""
    settings = settings_for(data)
    os.umask(0o077)
    for number in STOP_SIGNALS:
        signal.signal(number, _stop)
    with suppress(KeyboardInterrupt), ExitStack() as stack:
        listener = stack.enter_context(_listen(host, port))
        supervised = []
        whereabouts = "the store that the environment names"
        if settings.store_url is None:
            store = stack.enter_context(private_store(settings.data))
            settings, whereabouts = replace(settings, store_url=store.url), str(settings.data)
            supervised.append(store.process)
        _prepare(settings)

        address, bound = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host), listener.getsockname()[1]
        url = f"http://[{address}]:{bound}" if ":" in address else f"http://{address}:{bound}"
        children: list[Child] = []
        stack.callback(_stop_all, children)
        _start_all(children, settings, listener, url)
        supervised += children

        while not _is_healthy(address, bound):
            _revive(supervised)
        click.echo(f"Orelog is running at {url}/\nIts data is in {whereabouts}. Ctrl-C stops it.")
        while True:
            _revive(supervised)
    click.echo("Stopped.")


def _stop(*_: object) -> None:
    for number in STOP_SIGNALS:  # a second Ctrl-C must not cut the shutdown short
        signal.signal(number, signal.SIG_IGN)
    raise KeyboardInterrupt


def _listen(host: str, port: int) -> socket.socket:
    """The supervisor holds the socket, so connections wait while the web process restarts."""
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family, backlog=1024)
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else "no such host"
        raise click.ClickException(f"Cannot listen on {host}:{port}: {cause}. Try another --port or --host.") from None


def _prepare(settings: Settings) -> None:
    with closing(Service(settings)) as service:
        service.keyring.public_keys()
        for warning in service.durability_warnings():
            click.echo(f"Warning: {warning}", err=True)


def _start_all(children: list[Child], settings: Settings, listener: socket.socket, url: str) -> None:
    environment = {
        "ORELOG_STORE_URL": settings.store_url or "",
        "ORELOG_PUBLIC_URL": os.environ.get("ORELOG_PUBLIC_URL") or url,
    }
    # Away from the caller's folder, whose own `app` or `events` would be imported in place of ours.
    folder = Path(__file__).parents[2]
    web = ["gunicorn", "--config", "python:app.gunicorn_config", "--bind", f"fd://{listener.fileno()}"]
    children.append(Child("web", [sys.executable, "-m", *web], folder, environment, [listener.fileno()]))
    for words in [*(["worker", *kinds] for kinds in PROCESSES), ["sweeper"]]:
        children.append(Child(" ".join(words), [sys.executable, "-m", "app.cli", *words], folder, environment))


def _is_healthy(host: str, port: int) -> bool:
    with closing(HTTPConnection(host, port, timeout=1)) as connection, suppress(OSError, HTTPException):
        connection.request("GET", "/healthz")
        return connection.getresponse().status == 200
    return False


def _revive(children: list[Child]) -> None:
    time.sleep(0.1)
    for child in children:
        exit_code = child.exit_code
        if child.restart_if_dead():
            click.echo(f"The {child.name} process ended with {exit_code}, and was restarted.", err=True)


def _stop_all(children: list[Child]) -> None:
    deadline = time.monotonic() + STOP_SECONDS
    for child in children:
        child.ask_to_stop()
    for child in children:
        child.wait_or_kill(max(0, deadline - time.monotonic()))
