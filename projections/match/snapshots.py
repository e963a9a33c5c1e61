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
from events.store import STORE_FAULTS, cause_of
from projections.match.state import Match

SNAPSHOT_INTERVAL = 64
"""How many events lie between one snapshot and the next."""
VERSION = 11
"""Raise it when `Match` changes shape."""

# The latest snapshot up to an event, then its own line and the next ones, in one round trip.
LATEST = """#!lua flags=no-writes
local found = redis.call('ZRANGE', KEYS[1], ARGV[1], 0, 'BYSCORE', 'REV', 'LIMIT', 0, 1, 'WITHSCORES')
if not found[1] then return {} end
local reply = {found[1]}
for i, entry in ipairs(redis.call('XRANGE', KEYS[2], found[2], ARGV[2], 'COUNT', ARGV[3])) do
  reply[i + 1] = entry[2][2]
end
return reply
"""

# A log that has just gone cold must not be left with a snapshot.
SAVE = """#!lua
if redis.call('EXISTS', KEYS[2]) == 0 then return end
redis.call('ZREMRANGEBYSCORE', KEYS[1], ARGV[1], ARGV[1])
redis.call('ZADD', KEYS[1], ARGV[1], ARGV[2])
"""

logger = logging.getLogger(__name__)


class Snapshots:
    def __init__(self, store: Redis) -> None:
        self._store = store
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
        names = keys.SNAPSHOTS(match_id), keys.LOG(match_id)
        found: Any = self._store.eval_ro(LATEST, 2, *names, through or "+inf", through or "+", SNAPSHOT_INTERVAL + 1)
        if not found:
            return None
        if match := _decode_if_valid(*found[:2]):
            return match, found[2:]
        with suppress(*STORE_FAULTS):  # remove the bad snapshot, which would hide the good ones before it
            self._store.zrem(keys.SNAPSHOTS(match_id), found[0])
        return None

    def forget(self, match_id: str) -> None:
        self._store.delete(keys.SNAPSHOTS(match_id))


def _decode_if_valid(snapshot: bytes, own_line: bytes = b"") -> Match | None:
    """Decodes a snapshot. None if it is damaged, of another version, or not of the event in `own_line`."""
    try:
        version, revision, match, state, agenda = _decode(snapshot)
        # In a failover, a snapshot can outlive its event.
        if (version, revision, match.head.hash) != (VERSION, match.game.revision, hash_of(own_line)):
            return None
        match.state, match.agenda = match.game.codec.state.decode(state), match.game.codec.agenda.decode(agenda)
    except msgspec.DecodeError:
        return None
    return match


_decode = json.Decoder(tuple[int, int, Match, Raw, Raw]).decode
