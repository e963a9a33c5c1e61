"""The `orelog` command."""

import logging
from pkgutil import resolve_name
from typing import Any

import click

from events.event import NewerFormat
from events.export import Unreadable
from events.store import STORE_FAULTS, cause_of
from games.kit import Refusal
from projections.matches import NotFound
from referee.errors import Busy, NotNow
from referee.settings import BadSettings

COMMANDS = {
    "backup": "backups:backup",
    "calibrate": "coaching:calibrate",
    "demo": "demo:demo",
    "doctor": "doctor:doctor",
    "export": "operate:export",
    "fit": "coaching:fit",
    "import": "importing:bring_in",
    "invite": "people:invite",
    "operator": "people:operator",
    "rebuild": "operate:rebuild",
    "replay": "replay:replay",
    "reset-password": "people:reset_password",
    "restore": "backups:restore",
    "resume": "operate:resume",
    "serve": "serve:serve",
    "simulate": "simulate:simulate",
    "strength": "coaching:strength",
    "sweeper": "processes:sweeper",
    "verify": "verify:verify",
    "worker": "processes:worker",
}


class Commands(click.Group):
    """Loads only the command that is wanted, and turns every foreseeable failure into one line."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return resolve_name(f"{__name__}.{COMMANDS[cmd_name]}") if cmd_name in COMMANDS else None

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
