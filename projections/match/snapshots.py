"""Folded matches kept in the store, so that no read folds more than a few dozen events. Only a cache."""

import logging
from contextlib import suppress
from typing import Any

import msgspec
from msgspec import Raw, json
from msgspec.structs import replace
from redis import Redis

from events import keys
from events.event import hash_of
from events.log import Log
from events.store import STORE_FAULTS, cause_of
from projections.match.state import Match

SNAPSHOT_INTERVAL = 64
"""How many events lie between one snapshot and the next."""
VERSION = 11
"""Raise it when `Match` changes shape."""

# A log that has just gone cold must not be left with a snapshot.
SAVE = """#!lua
if redis.call('EXISTS', KEYS[2]) == 0 then return end
redis.call('ZREMRANGEBYSCORE', KEYS[1], ARGV[1], ARGV[1])
redis.call('ZADD', KEYS[1], ARGV[1], ARGV[2])
"""

logger = logging.getLogger(__name__)


class Snapshots:
    def __init__(self, store: Redis, log: Log) -> None:
        self._store = store
        self._log = log
        self._save = store.register_script(SAVE)

    def save(self, match: Match) -> None:
        # The state and the agenda stand apart, since only the game's codec can decode them.
        parts = [replace(match, state=None, agenda=None), match.state, match.agenda]
        snapshot = json.encode([VERSION, match.game.revision, *parts])
        try:
            self._save([keys.SNAPSHOTS(match.id), keys.LOG(match.id)], [match.seq, snapshot])
        except STORE_FAULTS as error:  # a full store can still be read, and an append has already succeeded
            logger.warning("Could not keep a snapshot of %s: %s", match.id, cause_of(error))

    def latest(self, match_id: str, through: int | None) -> tuple[Match, list[bytes]] | None:
        """The latest snapshot up to event `through`, with up to `SNAPSHOT_INTERVAL` of the lines after it.

        None if there is none, or if it was made by another version or from another log.
        """
        key = keys.SNAPSHOTS(match_id)
        found: Any = self._store.zrevrangebyscore(key, through or "+inf", 0, 0, 1)
        if not found:
            return None
        if match := _decode_if_current(found[0]):
            count = SNAPSHOT_INTERVAL if through is None else min(SNAPSHOT_INTERVAL, through - match.seq)
            own, *later = self._log.read(match_id, match.seq - 1, 1 + count) or [b""]
            if hash_of(own) == match.head.hash:  # in a failover, a snapshot can outlive its event
                return match, later
        with suppress(*STORE_FAULTS):  # remove the bad snapshot, which would hide the good ones before it
            self._store.zrem(key, found[0])
        return None

    def forget(self, match_id: str) -> None:
        self._store.delete(keys.SNAPSHOTS(match_id))


def _decode_if_current(snapshot: bytes) -> Match | None:
    """Decodes a snapshot. None if it is damaged, or of another version."""
    try:
        version, revision, match, state, agenda = _decode(snapshot)
        if (version, revision) != (VERSION, match.game.revision):
            return None
        match.state, match.agenda = match.game.codec.state.decode(state), match.game.codec.agenda.decode(agenda)
    except msgspec.DecodeError:
        return None
    return match


_decode = json.Decoder(tuple[int, int, Match, Raw, Raw]).decode
