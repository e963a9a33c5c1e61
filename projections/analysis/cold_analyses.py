"""Keeps the analyses of finished matches in the cold store, so that they need not be made again."""

from contextlib import suppress
from typing import Any

import zstandard
from msgspec import msgpack
from redis import Redis

from events import keys
from events.cold.errors import ColdDamaged
from events.cold.objects import ColdStore, digest_of

Fields = dict[bytes, bytes]
"""An analysis, as the hash that Redis holds."""

DIGEST_LENGTH = 8
"""Enough to notice damage, and Redis keeps one for every match."""

LEAVE = """#!lua flags=allow-oom
if redis.call('HGET', KEYS[1], 'wanted') ~= ARGV[3] then return end
redis.call('HSET', KEYS[2], ARGV[1], ARGV[2])
redis.call('DEL', KEYS[1])
"""


class ColdAnalyses:
    def __init__(self, store: Redis, objects: ColdStore) -> None:
        self._store = store
        self._objects = objects
        self._leave = store.register_script(LEAVE)

    def read(self, match_id: str) -> Fields:
        """The match's analysis. Empty if it has none here, or a damaged one: it can be made again."""
        digest: Any = self._store.hget(keys.COLD_ANALYSES(match_id), match_id)
        with suppress(ColdDamaged):
            if digest:
                data = self._objects.read_cached(_name(match_id), digest.decode())
                return msgpack.decode(zstandard.decompress(data), type=Fields)
        return {}

    def move_out(self, match_id: str, key: str, fields: Fields) -> None:
        """Moves the hash at `key`, which has these fields, unless somebody asks for a deeper analysis meanwhile."""
        data = self._objects.write(_name(match_id), zstandard.compress(msgpack.encode(fields)))
        self._leave([key, keys.COLD_ANALYSES(match_id)], [match_id, digest_of(data)[:DIGEST_LENGTH], fields[b"wanted"]])

    def forget(self, match_id: str) -> None:
        self._store.hdel(keys.COLD_ANALYSES(match_id), match_id)


def _name(match_id: str) -> str:
    return f"analyses/{keys.partition_of(match_id):02}/{match_id}.zst"
