"""The operator's commands about people."""

from pathlib import Path

import click

from app.cli.options import data_option
from app.cli.store_access import service_at


@click.group()
def operator() -> None:
    """Say who may use the operator's page."""


@operator.command()
@click.argument("name")
@click.option("--existing", is_flag=True, help="Appoint the account that has this name already.")
@data_option
def add(name: str, existing: bool, data: Path | None) -> None:
    """Make an account for an operator, and print its password."""
    with service_at(data) as service:
        account = service.players.named(name)
        if account and not existing:  # anybody could have taken the name first
            raise click.ClickException(
                f"An account has the name {name!r}. If it is the right person's, add --existing."
            )
        if existing and not account:
            raise click.ClickException(f"No account has the name {name!r}.")
        player, password = (account.id, None) if account else service.accounts.register_by_operator(name)
        service.operators.appoint(player)
    password_note = f" The password is {password}" if password else ""
    click.echo(f"{name} is an operator, and can open /operator.{password_note}")


@operator.command()
@click.argument("name")
@data_option
def remove(name: str, data: Path | None) -> None:
    """Make an operator an ordinary player."""
    with service_at(data) as service:
        account = service.players.named(name)
        if not (account and service.operators.includes(account.id)):
            raise click.ClickException(f"No operator has the name {name!r}.")
        service.operators.dismiss(account.id)
    click.echo(f"{account.name} is no longer an operator.")


@operator.command("list")
@data_option
def show(data: Path | None) -> None:
    """List the operators."""
    with service_at(data) as service:
        click.echo("\n".join(each.name for each in service.operators.all()) or "There is no operator.")


@click.group()
def moderator() -> None:
    """Say who deals with reports."""


@moderator.command("add")
@click.argument("name")
@data_option
def add_moderator(name: str, data: Path | None) -> None:
    """Make an account a moderator."""
    with service_at(data) as service:
        click.echo(f"{service.moderation.appoint(None, name).name} is a moderator, and can open /moderation.")


@moderator.command("remove")
@click.argument("name")
@data_option
def remove_moderator(name: str, data: Path | None) -> None:
    """Make a moderator an ordinary player."""
    with service_at(data) as service:
        click.echo(f"{service.moderation.appoint(None, name, is_moderator=False).name} is no longer a moderator.")


@moderator.command("list")
@data_option
def list_moderators(data: Path | None) -> None:
    """List the moderators."""
    with service_at(data) as service:
        click.echo("\n".join(each.name for each in service.operators.moderators()) or "There is no moderator.")


@click.command()
@click.option("--label", default="", help="Whom it is for.")
@click.option("--uses", default=1, show_default=True, help="How many people it admits.")
@click.option("--days", default=14, show_default=True, help="How long it lasts.")
@data_option
def invite(label: str, uses: int, days: int, data: Path | None) -> None:
    """Print a link that admits newcomers to an invite-only server."""
    with service_at(data) as service:
        click.echo(service.invitations.issue(label, uses, days).link(service.settings.public_url))


@click.command("reset-password")
@click.argument("name")
@data_option
def reset_password(name: str, data: Path | None) -> None:
    """Give an account a new random password, and revoke all its tokens."""
    with service_at(data) as service:
        click.echo(f"The new password is {service.accounts.reset_by_operator(name)}")
