"""Commands on accounts. `client_address` is the caller's network address, for the rate limits."""

import secrets
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path

from projections.errors import NotFound
from referee.notices.channels import Channels
from referee.players import erasure_list, passwords
from referee.players.directory import Player, Players
from referee.players.invitations import Invitations
from referee.players.tokens import Tokens
from referee.support import limits
from referee.support.errors import Forbidden, NotNow
from referee.support.ids import new_id
from referee.support.keyring import Keyring
from referee.support.limits import Limits
from referee.support.links import Links


class Accounts:
    """Signs players up, checks and resets their passwords, and deletes them."""

    def __init__(
        self,
        players: Players,
        tokens: Tokens,
        links: Links,
        keyring: Keyring,
        channels: Channels,
        rate_limits: Limits,
        invitations: Invitations,
        erasers: Sequence[Callable[[str], None]],
        backups: Path,
    ) -> None:
        """Each of the `erasers` removes what one other part of the service keeps about a player."""
        self._players = players
        self._tokens = tokens
        self._links = links
        self._keyring = keyring
        self._channels = channels
        self._limits = rate_limits
        self._invitations = invitations
        self._erasers = erasers
        self._backups = backups

    def admit_guest(
        self,
        client_address: str,
        name: str = "",
        time_zone: str = "UTC",
        invitation: str | None = None,
        command: str | None = None,
        is_vouched_for: bool = False,
    ) -> str:
        """Makes a guest, and returns their id. One who `is_vouched_for` needs no invitation to the server."""
        self._limits.spend(limits.NEWCOMERS, client_address)
        command = command or new_id(None, 32)
        mark = self._keyring.derive("address", client_address.encode()).hex()[:12]
        with nullcontext() if is_vouched_for else self._invitations.admitting(new_id(command), invitation):
            return self._players.admit_guest(name, time_zone, command, mark).id

    def register(
        self,
        client_address: str,
        name: str,
        password: str,
        time_zone: str = "UTC",
        bot: bool = False,
        invitation: str | None = None,
        command: str | None = None,
    ) -> str:
        """Makes an account, and returns its id."""
        self._limits.spend(limits.NEWCOMERS, client_address)
        account = Player(new_id(command), name, guest=False, time_zone=time_zone, bot=bot)
        with self._invitations.admitting(account.id, invitation):
            self._players.enrol(account, passwords.hashed(password))
        return account.id

    def register_by_operator(self, name: str) -> tuple[str, str]:
        """Makes an account with a random password, and returns its id and that password."""
        account, password = Player(new_id(None), name, guest=False), secrets.token_urlsafe(12)
        self._players.enrol(account, passwords.hashed(password))
        return account.id, password

    def register_guest(
        self, client_address: str, guest: Player, name: str, password: str, bot: bool, keep: str
    ) -> None:
        """Turns a guest into an account with the same id, and so the same matches.

        Revokes every token but `keep`, so whoever came in by the return link now needs the password.
        """
        if not guest.guest:
            raise NotNow("You have an account already.")
        self._limits.spend(limits.NEWCOMERS, client_address)
        self._players.enrol(replace(guest, name=name, bot=bot), passwords.hashed(password))
        self._revoke_all(guest.id, but=keep)

    def identify(self, client_address: str, name: str, password: str) -> str:
        """Returns the id of the account with this name and password.

        Names are public, so a refusal may say which of the two is wrong.
        """
        account = self._players.named(name)
        if account is None:
            raise Forbidden("No account has that name.")
        self.check_password(client_address, account.id, password)
        return account.id

    def check_password(self, client_address: str, player: str, password: str) -> None:
        """Raises `Forbidden` unless this is the player's password. Each try counts against the rate limits."""
        password_hash = self._players.password_hash(player)
        if password_hash is None:
            raise Forbidden("This needs an account, and you are a guest.")
        # In this order, no single address can use up an account's rate limit and lock its owner out.
        self._limits.spend(limits.GUESSES, player, client_address)
        self._limits.spend(limits.GUESSES_FROM_ADDRESS, client_address)
        self._limits.spend(limits.GUESSES_AT_ACCOUNT, player)
        if not passwords.matches(password_hash, password):
            raise Forbidden("That is not the account's password.")
        self._limits.forgive(limits.GUESSES, player, client_address)

    def change_password(self, client_address: str, player: str, old: str, new: str, keep: str) -> None:
        """Changes the password, and signs out every browser but the one with the token `keep`."""
        self.check_password(client_address, player, old)
        self._players.set_password_hash(player, passwords.hashed(new))
        for token in self._tokens.of(player):
            if token.kind == "browser" and token.id != keep:
                self.revoke(player, token.id)

    def ask_for_reset(self, client_address: str, name: str) -> None:
        """Mails a reset link to the account's confirmed address. The caller is not told whether it has one."""
        self._channels.require("email")
        self._limits.spend(limits.EMAILS_FROM_ADDRESS, client_address)
        account = self._players.named(name)
        if account is None:
            raise NotFound("No account has that name.")
        self._limits.spend(limits.EMAILS, "reset", account.id)
        self._channels.send_reset(account.id)

    def reset_code(self, player: str) -> str:
        """The code for a link that resets the player's password."""
        return self._links.code("reset", player, self._reset_binding(player) or "")

    def player_of_reset_code(self, code: str) -> str:
        """The id of the player whom a reset link is for. Raises `Forbidden` if it no longer works."""
        return self._links.holder("reset", code, self._reset_binding)

    def reset_password(self, code: str, password: str) -> str:
        """Sets a password by a reset link's code, revokes every token, and returns the player's id."""
        player = self.player_of_reset_code(code)
        self._set_password_and_revoke(player, password)
        return player

    def reset_by_operator(self, name: str) -> str:
        """Gives the account a random password, revokes every token, and returns the password."""
        account = self._players.named(name)
        if account is None:
            raise NotFound(f"No account has the name {name!r}.")
        password = secrets.token_urlsafe(12)
        self._set_password_and_revoke(account.id, password)
        return password

    def return_code(self, player: str) -> str | None:
        """The code of a guest's return link. None for an account, which has its password instead."""
        key = self._players.return_key(player)
        return self._links.code("return", player, key) if key else None

    def player_of_return_code(self, code: str) -> str:
        """The id of the guest whom a return link is for. Raises `Forbidden` if it no longer works."""
        return self._links.holder("return", code, self._players.return_key)

    def replace_return_code(self, guest: Player, keep: str) -> None:
        """Gives a guest a new return link. Revokes every token but `keep`, to sign out whoever used the old link."""
        if not guest.guest:
            raise NotNow("An account has a password, and no return link.")
        self._players.change_return_key(guest.id)
        self._revoke_all(guest.id, but=keep)

    def revoke(self, player: str, token_id: str) -> None:
        self._channels.forget_browser(player, token_id)
        if not self._tokens.revoke(player, token_id):
            raise NotFound("You have no such token.")

    def delete(self, client_address: str, player: Player, password: str) -> None:
        """Erases a player at their own request."""
        if not player.guest:
            self.check_password(client_address, player.id, password)
        erasure_list.add(self._backups, [player.id])
        self.erase(player.id)

    def erase(self, player: str) -> None:
        """Erases all that is kept about a player outside the logs, and withdraws them from play.

        The account goes late, so that a deletion which is cut short can be asked for again. The erasers then run once
        more, for a match that started meanwhile.
        """
        for erase in (*self._erasers, self._channels.erase, self._players.erase, *self._erasers, self._revoke_all):
            erase(player)

    def _set_password_and_revoke(self, player: str, password: str) -> None:
        """Sets a new password and revokes every token, since somebody else may have got in."""
        self._players.set_password_hash(player, passwords.hashed(password))
        self._revoke_all(player)
        self._limits.forgive(limits.GUESSES_AT_ACCOUNT, player)

    def _revoke_all(self, player: str, but: str | None = None) -> None:
        for token in self._tokens.of(player):
            if token.id != but:
                self.revoke(player, token.id)

    def _reset_binding(self, player: str) -> str | None:
        """What a reset link is bound to: it stops working when the password or the mailbox changes."""
        mailbox = self._channels.mailbox(player)
        return f"{mailbox.id} {self._players.password_hash(player)}" if mailbox else None
