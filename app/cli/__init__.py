"""The `orelog` command."""

import io
import logging
import sys
from pkgutil import resolve_name
from typing import Any

import click

from events.cold.errors import ColdFault
from events.event import NewerFormat
from events.files.export import Unreadable
from events.store import STORE_FAULTS, cause_of
from games.kit import Refusal
from games.kit.rules.refusal import Mistake
from projections.errors import NotFound
from referee.support.errors import Busy, NotNow
from referee.support.settings import BadSettings

COMMANDS = {
    "backup": "operating.backups:backup",
    "accuracy": "bots.coaching:accuracy",
    "bot": "bots.online:bot",
    "calibrate": "bots.coaching:calibrate",
    "check": "designing.check:check",
    "decisions": "offline.decisions:decisions",
    "demo": "operating.demo:demo",
    "doctor": "operating.doctor:doctor",
    "export": "operating.maintenance:export",
    "fit": "bots.coaching:fit",
    "import": "operating.importing:bring_in",
    "invite": "operating.people:invite",
    "moderator": "operating.people:moderator",
    "new-game": "designing.new_game:new_game",
    "operator": "operating.people:operator",
    "puzzles": "bots.puzzles:puzzles",
    "rebuild": "operating.maintenance:rebuild",
    "replay": "offline.replay:replay",
    "reset-password": "operating.people:reset_password",
    "restore": "operating.backups:restore",
    "resume": "operating.maintenance:resume",
    "serve": "serving.serve:serve",
    "simulate": "bots.simulate:simulate",
    "strength": "bots.coaching:strength",
    "sweeper": "serving.processes:sweeper",
    "verify": "offline.verify:verify",
    "worker": "serving.processes:worker",
}


class Commands(click.Group):
    """Loads only the command that is wanted, and turns every foreseeable failure into one line."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        if sys.platform == "win32" and COMMANDS[cmd_name].startswith(("operating.", "serving.")):
            return _unavailable(cmd_name)
        command: click.Command = resolve_name(f"{__name__}.{COMMANDS[cmd_name]}")
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except (Refusal, NotFound, NotNow, Busy, BadSettings, Unreadable, NewerFormat, ColdFault) as error:
            raise click.ClickException(str(error)) from None
        except Mistake as error:
            raise click.ClickException(f"The game has a mistake: {error}") from None
        except UnicodeEncodeError:
            raise click.ClickException("An argument is not valid UTF-8 text.") from None
        except BrokenPipeError:
            raise
        except OSError as error:
            raise click.ClickException(f"{error.filename or 'A file'} cannot be used: {error.strerror}.") from None
        except STORE_FAULTS as error:
            raise click.ClickException(f"The store is not usable: {cause_of(error)}") from None


def _unavailable(name: str) -> click.Command:
    @click.command(name, help="Needs Linux or macOS.", context_settings={"ignore_unknown_options": True})
    @click.argument("ignored", nargs=-1)
    def refuse(ignored: object) -> None:
        raise click.ClickException(f"`orelog {name}` runs a server's side, which needs Linux, macOS or WSL.")

    return refuse


@click.group(cls=Commands)
@click.version_option(package_name="orelog")
def main() -> None:
    """Space-mining tabletop games, kept as a verifiable log."""
    logging.basicConfig(format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    if isinstance(sys.stdout, io.TextIOWrapper):  # on Windows, a pipe or a file takes only the local code page
        sys.stdout.reconfigure(errors="replace")
