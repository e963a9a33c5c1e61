"""Gives a command the service, whether or not its data folder is being served."""

from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace
from pathlib import Path

import click

from app.cli.options import settings_for
from app.cli.private_store import FolderInUse, private_store, running_url
from referee.service import Service


@contextmanager
def service_at(data: Path | None) -> Iterator[Service]:
    settings = settings_for(data)
    with ExitStack() as stack:
        if settings.store_url is None:
            if not (settings.data / "store").is_dir():
                raise click.ClickException(f"There is no Orelog data in {settings.data}.")
            try:
                url = stack.enter_context(private_store(settings.data, settings.store_megabytes)).url
            except FolderInUse:
                url = running_url(settings.data)
            settings = replace(settings, store_url=url)
        service = stack.enter_context(closing(Service(settings)))
        service.check_whole()
        yield service
