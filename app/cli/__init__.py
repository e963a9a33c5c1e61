"""The `orelog` command."""

import logging
from typing import Any

import click

from app.cli import backups, coaching, demo, doctor, operate, people, processes, replay, serve, simulate, verify
from events.event import NewerFormat
from events.export import Unreadable
from events.store import STORE_FAULTS, cause_of
from games.kit import Refusal
from projections.matches import NotFound
from referee.errors import Busy, NotNow
from referee.settings import BadSettings


class Commands(click.Group):
    """Turns every foreseeable failure into one line."""

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except (Refusal, NotFound, NotNow, Busy, BadSettings, Unreadable, NewerFormat) as error:
            raise click.ClickException(str(error)) from None
        except UnicodeEncodeError:
            raise click.ClickException("An argument is not valid UTF-8 text.") from None
        except BrokenPipeError:
            raise
        except OSError as error:
            raise click.ClickException(f"{error.filename or 'A file'} cannot be used: {error.strerror}.") from None
        except STORE_FAULTS as error:
            raise click.ClickException(f"The store is not usable: {cause_of(error)}") from None


@click.group(cls=Commands)
@click.version_option(package_name="orelog")
def main() -> None:
    """Space-mining tabletop games, kept as a verifiable log."""
    logging.basicConfig(format="%(asctime)s %(levelname)s %(name)s: %(message)s")


for command in (
    serve.serve,
    demo.demo,
    simulate.simulate,
    coaching.fit,
    coaching.calibrate,
    coaching.strength,
    verify.verify,
    replay.replay,
    operate.export,
    operate.bring_in,
    operate.rebuild,
    operate.resume,
    backups.backup,
    backups.restore,
    doctor.doctor,
    people.operator,
    people.invite,
    people.reset_password,
    processes.worker,
    processes.sweeper,
):
    main.add_command(command)
