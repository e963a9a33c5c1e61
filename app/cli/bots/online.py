"""`orelog bot`, which plays a function on a server."""

import logging
import re
import secrets
import signal
from contextlib import ExitStack, closing, suppress
from functools import partial
from typing import Any

import click

from games.kit import Game
from games.kit.catalogue import find, installed
from orelog.client import Client, Refused
from orelog.online import OnlineBot, logger
from orelog.outside_bots import load


@click.command()
@click.argument("function", metavar="MODULE:FUNCTION")
@click.option("--server", required=True, metavar="URL", help="Such as http://127.0.0.1:8000.")
@click.option("--token", envvar="ORELOG_TOKEN", help="A bot account's API token. Default: ORELOG_TOKEN.")
@click.option("--name", help="In place of a token: signs in to this bot account, or makes it.")
@click.option("--password", envvar="ORELOG_PASSWORD", help="For --name. Default: ORELOG_PASSWORD, or it asks.")
@click.option("--game", "games", multiple=True, metavar="GAME", help="Accept only these. Default: all.")
@click.option(
    "--against",
    metavar="NAME",
    help="Challenge this player, or one of the server's bots, such as easy, to a public match.",
)
@click.option("--enter", "tournaments", multiple=True, metavar="TOURNAMENT", help="Enter this one, by its id or link.")
@click.option("--matches", type=click.IntRange(1), help="Stop after so many. Default: never, or 1 with --against.")
def bot(
    function: str,
    server: str,
    token: str | None,
    name: str | None,
    password: str | None,
    games: tuple[str, ...],
    against: str | None,
    tournaments: tuple[str, ...],
    matches: int | None,
) -> None:
    """Put a bot online. It accepts challenges and plays its turns, until Ctrl-C."""
    choose, accepted = load(function), [find(each).id for each in games] or list(installed())
    if not (token or name):
        raise click.UsageError("Give --name, to sign in or make an account; or a --token from its Settings page.")
    if against and len(games) != 1:
        raise click.UsageError("--against needs one --game.")
    if not server.startswith(("http://", "https://")):
        raise click.BadParameter("it must begin with http:// or https://.", param_hint="--server")
    logging.basicConfig(format="%(asctime)s %(message)s", datefmt="%H:%M:%S", force=True)
    logging.getLogger("orelog").setLevel(logging.INFO)
    with closing(Client(server, None if name else token)) as client, suppress(KeyboardInterrupt), ExitStack() as stack:
        # A service manager stops it with SIGTERM, which should withdraw its challenges as Ctrl-C does.
        stack.callback(signal.signal, signal.SIGTERM, signal.signal(signal.SIGTERM, signal.default_int_handler))
        try:
            if name:
                client.token = _sign_in(client, name, password)
                stack.callback(_sign_out, client)
            _introduce(client, accepted)
            for tournament in tournaments:
                _enter(client, tournament, accepted)
            playing = OnlineBot(client, function, choose, accepted)
            stack.callback(playing.withdraw)
            stack.callback(setattr, client, "is_patient", False)
            client.is_patient = True
            open_next = partial(_challenge, client, find(games[0]), against) if against else None
            playing.run(matches or (1 if against else None), open_next)
        except Refused as refused:
            raise click.ClickException(str(refused)) from None


def _sign_in(client: Client, name: str, password: str | None) -> str:
    """Returns a new token for the account, which is made if there is none of that name."""
    client.get("/games")  # so that a wrong address shows before a password is typed
    account = {"name": name, "password": password or click.prompt(f"{name}'s password", hide_input=True)}
    try:
        token: str = client.post("/tokens", account | {"label": "orelog bot"})["token"]
    except Refused as refused:
        if "No account" not in str(refused):
            raise
        token = client.post("/players", account | {"bot": True})["token"]
        logger.info("Made the bot account %s.", name)
    return token


def _sign_out(client: Client) -> None:
    """Revokes the run's token, since an account may have only so many."""
    with suppress(Refused):
        current = next(each for each in client.get("/me/tokens")["items"] if each["current"])
        client.send("DELETE", f"/me/tokens/{current['id']}")


def _introduce(client: Client, games: list[str]) -> None:
    me = client.get("/me")
    if not me["bot"]:
        raise Refused(None, f"{me['name']} is not a bot account. Use another --name, or make it one under Settings.")
    logger.info("%s plays %s. Challenge it at %s/players/%s", me["name"], ", ".join(games), client.server, me["id"])


def _enter(client: Client, link: str, games: list[str]) -> None:
    tournament = re.split("[/?#]", link.rpartition("/tournaments/")[2])[0]
    if (game := client.get(f"/tournaments/{tournament}")["terms"]["game"]) not in games:
        raise Refused(None, f"That tournament is of {game}, which is not among the bot's games.")
    try:
        client.post(f"/tournaments/{tournament}/entrants", {})
        logger.info("Entered %s/tournaments/%s", client.server, tournament)
    except Refused as refused:
        if refused.status != 409:
            raise
        logger.warning("%s", refused)


def _challenge(client: Client, game: Game[Any], rival: str) -> str:
    """Opens a public match. Any seats beyond the two go to the server's bots."""
    rival = rival.removeprefix("bot:")
    seats = ["me", f"bot:{rival}" if rival in game.bots else f"player:{rival}"]
    seats += [seats[1] if rival in game.bots else f"bot:{game.stand_in}"] * (game.seat_counts[0] - 2)
    wish = {"game": game.id, "seats": seats, "visibility": "public", "entropy": secrets.token_hex(16)}
    try:
        match: str = client.post("/matches", wish)["id"]
    except Refused as refused:
        if refused.status != 422 or rival in game.bots:
            raise
        raise Refused(422, f"No account is called {rival!r}. The server's bots are: {', '.join(game.bots)}.") from None
    logger.info("%s/matches/%s: opened against %s.", client.server, match, rival)
    return match
