"""A tournament's description and the reasons for its rulings and appeals, which its log names by their hashes."""

import secrets
from collections.abc import Iterable
from typing import Any

from msgspec import json
from redis import Redis

from events import keys
from projections.tournaments.texts import SaltedText


def salted(text: str) -> SaltedText:
    return SaltedText(secrets.token_hex(16), text)


class Texts:
    """Stores free text beside a tournament's log, and erases it with any of the players whom it is by or about."""

    def __init__(self, store: Redis) -> None:
        self._store = store

    def keep(self, tournament_id: str, text: SaltedText, players: Iterable[str]) -> None:
        for player in players:
            self._store.sadd(keys.TEXTS_OF_PLAYER(player), f"{tournament_id} {text.hash}")
        self._store.hset(keys.TEXTS(tournament_id), text.hash, json.encode(text))

    def with_salts(self, tournament_id: str) -> dict[str, SaltedText]:
        stored: Any = self._store.hgetall(keys.TEXTS(tournament_id))
        return {digest.decode(): json.decode(each, type=SaltedText) for digest, each in stored.items()}

    def of(self, tournament_id: str) -> dict[str, str]:
        """The texts that have not been erased, by hash."""
        return {digest: each.text for digest, each in self.with_salts(tournament_id).items()}

    def remove(self, tournament_id: str, digest: str) -> None:
        self._store.hdel(keys.TEXTS(tournament_id), digest)

    def erase(self, player: str) -> None:
        entries: Any = self._store.smembers(keys.TEXTS_OF_PLAYER(player))
        for tournament_id, digest in (each.decode().split() for each in entries):
            self.remove(tournament_id, digest)
        self._store.delete(keys.TEXTS_OF_PLAYER(player))
