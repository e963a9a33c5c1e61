"""What proves who is calling: a program's API token, or the one in a browser's cookie. Only digests are stored."""

import hashlib
from datetime import datetime
from typing import Any, Literal

from msgspec import Struct, json
from redis import Redis

from events.keys import REVOCATION, WAKE_CHANNEL
from games.kit import Refusal
from referee.commands import new_id
from referee.errors import Forbidden, NotNow
from referee.keyring import Keyring
from referee.ledger import now

TokenKind = Literal["api", "browser"]

MOST_OF_A_KIND = 50
LONGEST_LABEL = 60
SUSPENSIONS = "orelog:suspensions"
SUSPENDED = "!"
"""Before a token's holder, so that one look-up tells both who calls and whether they may."""


class Token(Struct, frozen=True):
    id: str
    kind: TokenKind
    label: str
    created: datetime


def id_of(secret: str) -> str:
    """Safe to show: the secret cannot be had from it."""
    return hashlib.sha256(secret.encode()).hexdigest()[:32]


class Tokens:
    def __init__(self, store: Redis, keyring: Keyring) -> None:
        self._store = store
        self._keyring = keyring

    def secret_of(self, command: str) -> str:
        """Derived, so that a repeated command can be given its token again although none is stored."""
        return "orelog_" + self._keyring.derive("token", command.encode()).hex()

    def issue(self, player: str, kind: TokenKind, label: str, command: str | None = None) -> str:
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
        self._store.hset(_list_key(player), token.id, json.encode(token))
        self._store.set(_holder_key(token.id), player)
        if self._store.hexists(SUSPENSIONS, player):  # since the look above
            self.index(player)
        return secret

    def holder(self, secret: str) -> str | None:
        """Raises `Forbidden` if they are suspended."""
        stored = self._stored_holder(secret)
        if stored.startswith(SUSPENDED):
            self._refuse_if_suspended(stored.removeprefix(SUSPENDED))
        return stored.removeprefix(SUSPENDED) or None

    def owner(self, secret: str) -> str | None:
        """Suspended or not."""
        return self._stored_holder(secret).removeprefix(SUSPENDED) or None

    def index(self, player: str) -> None:
        """Makes the player's listed tokens work, or not, as they are suspended or not."""
        holder = SUSPENDED * bool(self._store.hexists(SUSPENSIONS, player)) + player
        for token in self.of(player):
            self._store.set(_holder_key(token.id), holder)
            if not self._store.hexists(_list_key(player), token.id):  # it was revoked meanwhile
                self._store.delete(_holder_key(token.id))
        self._store.publish(WAKE_CHANNEL, REVOCATION)

    def reindex(self) -> None:
        """Scans the whole store."""
        for key in self._store.scan_iter(_list_key("*"), count=1000):
            self.index(key.decode().removeprefix(_list_key("")))

    def of(self, player: str) -> list[Token]:
        """Oldest first."""
        stored: Any = self._store.hvals(_list_key(player))
        return sorted((json.decode(each, type=Token) for each in stored), key=lambda token: token.created)

    def revoke(self, player: str, token_id: str) -> bool:
        """False if the player has no such token."""
        if not self._store.hexists(_list_key(player), token_id):
            return False
        self._store.delete(_holder_key(token_id))
        self._store.hdel(_list_key(player), token_id)
        self._store.delete(_holder_key(token_id))  # again, in case `index` has just put it back
        self._store.publish(WAKE_CHANNEL, REVOCATION)
        return True

    def _stored_holder(self, secret: str) -> str:
        stored: Any = self._store.get(_holder_key(id_of(secret)))
        return stored.decode() if stored else ""

    def _refuse_if_suspended(self, player: str) -> None:
        stored: Any = self._store.hget(SUSPENSIONS, player)
        if stored:
            raise Forbidden(f"The operator has suspended this account. {json.decode(stored)['reason']}")


def _holder_key(token_id: str) -> str:
    return f"orelog:token:{token_id}"


def _list_key(player: str) -> str:
    return f"orelog:tokens:{player}"
