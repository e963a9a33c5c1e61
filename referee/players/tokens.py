"""What proves who is calling: a program's API token, or the one in a browser's cookie. Only digests are stored."""

import hashlib
from datetime import datetime
from typing import Any, Literal

from msgspec import Struct, json
from redis import Redis

from events import keys
from events.keys import REVOCATION, WAKE_CHANNEL
from games.kit import Refusal
from referee.support.errors import NotNow, Suspended
from referee.support.ids import new_id
from referee.support.keyring import Keyring
from referee.support.wall_clock import now

TokenKind = Literal["api", "browser"]

MOST_OF_A_KIND = 50
LONGEST_LABEL = 60
SUSPENDED = "!"
"""Prefixes a suspended holder's id in the store, so that one look-up tells both who calls and whether they may."""


class Token(Struct, frozen=True):
    """A token as its owner's list shows it, without its secret."""

    id: str
    kind: TokenKind
    label: str
    created: datetime


def id_of(secret: str) -> str:
    """A token's id. It is safe to show, since the secret cannot be had from it."""
    return hashlib.sha256(secret.encode()).hexdigest()[:32]


class Tokens:
    """Issues, looks up and revokes tokens."""

    def __init__(self, store: Redis, keyring: Keyring) -> None:
        self._store = store
        self._keyring = keyring

    def secret_of(self, command: str) -> str:
        """The secret of the token that a command issues.

        It is derived, so a repeat gets it again though none is stored.
        """
        return "orelog_" + self._keyring.derive("token", command.encode()).hex()

    def issue(self, player: str, kind: TokenKind, label: str, command: str | None = None) -> str:
        """Makes a token, and returns its secret.

        At the limit, a browser's replaces the oldest, and an API token is refused.
        """
        self._refuse_if_suspended(player)
        label = " ".join(label.split())
        if not (1 <= len(label) <= LONGEST_LABEL and label.isprintable()):
            raise Refusal(f"A token's label needs 1 to {LONGEST_LABEL} printable characters.")
        alike = [token for token in self.of(player) if token.kind == kind]
        if len(alike) >= MOST_OF_A_KIND:
            if kind == "api":
                raise NotNow(f"You have {MOST_OF_A_KIND} tokens, which is the most. Revoke one first.")
            self.revoke(player, alike[0].id)
        secret = self.secret_of(command or new_id(None, 32))
        token = Token(id_of(secret), kind, label, now())
        # Listed before it works, so that no working token is ever hidden from its owner.
        self._store.hset(keys.TOKENS_OF_PLAYER(player), token.id, json.encode(token))
        self._store.set(keys.TOKEN_HOLDER(token.id), player)
        if self._store.hexists(keys.SUSPENSIONS(), player):  # they were suspended after the check above
            self.index(player)
        return secret

    def holder(self, secret: str) -> str | None:
        """The id of the player whose token this is, or None. Raises `Forbidden` if they are suspended."""
        stored = self._stored_holder(secret)
        if stored.startswith(SUSPENDED):
            self._refuse_if_suspended(stored.removeprefix(SUSPENDED))
        return stored.removeprefix(SUSPENDED) or None

    def owner(self, secret: str) -> str | None:
        """Like `holder`, but also returns a player who is suspended."""
        return self._stored_holder(secret).removeprefix(SUSPENDED) or None

    def index(self, player: str) -> None:
        """Writes the look-up entry of each of the player's tokens, marked if the player is suspended."""
        is_suspended = self._store.hexists(keys.SUSPENSIONS(), player)
        holder = SUSPENDED + player if is_suspended else player
        for token in self.of(player):
            self._store.set(keys.TOKEN_HOLDER(token.id), holder)
            if not self._store.hexists(keys.TOKENS_OF_PLAYER(player), token.id):  # it was revoked meanwhile
                self._store.delete(keys.TOKEN_HOLDER(token.id))
        self._store.publish(WAKE_CHANNEL, REVOCATION)

    def reindex(self) -> None:
        """Writes every token's look-up entry again. Scans the whole store."""
        for key in self._store.scan_iter(keys.TOKENS_OF_PLAYER.glob, count=1000):
            self.index(keys.TOKENS_OF_PLAYER.part_of(key.decode()))

    def of(self, player: str) -> list[Token]:
        """The player's tokens, oldest first."""
        stored: Any = self._store.hvals(keys.TOKENS_OF_PLAYER(player))
        return sorted((json.decode(each, type=Token) for each in stored), key=lambda token: token.created)

    def revoke(self, player: str, token_id: str) -> bool:
        """Revokes a token, and ends its live streams. Returns False if the player has no such token."""
        if not self._store.hexists(keys.TOKENS_OF_PLAYER(player), token_id):
            return False
        self._store.delete(keys.TOKEN_HOLDER(token_id))
        self._store.hdel(keys.TOKENS_OF_PLAYER(player), token_id)
        self._store.delete(keys.TOKEN_HOLDER(token_id))  # again, in case `index` has just put it back
        self._store.publish(WAKE_CHANNEL, REVOCATION)
        return True

    def _stored_holder(self, secret: str) -> str:
        stored: Any = self._store.get(keys.TOKEN_HOLDER(id_of(secret)))
        return stored.decode() if stored else ""

    def _refuse_if_suspended(self, player: str) -> None:
        stored: Any = self._store.hget(keys.SUSPENSIONS(), player)
        if stored:
            suspension = json.decode(stored)
            who = "A moderator" if suspension.get("by_moderator") else "The operator"
            raise Suspended(f"{who} has suspended this account. {suspension['reason']}")
