"""Folded matches kept in the store, so that no read folds more than a few dozen events. Only a cache."""

import logging
from typing import Any

import msgspec
from msgspec import json
from redis import Redis

from events.keys import stream_key
from events.store import STORE_FAULTS, cause_of
from games.kit.codec import encode
from projections.match import Match

EVERY = 64
VERSION = 5
"""Raise it when `Match` changes shape."""

logger = logging.getLogger(__name__)


class Snapshots:
    def __init__(self, store: Redis) -> None:
        self._store = store

    def save(self, match: Match) -> None:
        snapshot = json.encode([VERSION, match.game.revision, match])
        try:
            with self._store.pipeline(transaction=True) as batch:
                batch.zremrangebyscore(_key(match.id), match.seq, match.seq)
                batch.zadd(_key(match.id), {snapshot: match.seq})
                batch.execute()
        except STORE_FAULTS as error:  # a full store can still be read, and an append has already succeeded
            logger.warning("Could not keep a snapshot of %s: %s", match.id, cause_of(error))

    def latest(self, match_id: str, through: int | None) -> Match | None:
        """None if there is none, or if another version of the code made it."""
        found: Any = self._store.zrevrangebyscore(_key(match_id), "+inf" if through is None else through, 0, 0, 1)
        if not found:
            return None
        try:
            version, revision, match = json.decode(found[0], type=tuple[int, int, Match])
            match.state = match.game.codec.state.decode(encode(match.state))
            match.agenda = match.game.codec.agenda.decode(encode(match.agenda))
        except msgspec.DecodeError:
            return None
        return match if (version, revision) == (VERSION, match.game.revision) else None

    def forget(self, match_id: str) -> None:
        self._store.delete(_key(match_id))


def _key(match_id: str) -> str:
    return stream_key(match_id, "snapshots")
