"""Reads and writes the primary data other than logs: accounts, keys, talk and the like."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import Any

from redis import Redis
from redis.client import Pipeline

from events.files.backup import Key
from events.keys import EVERY_KEY, Kind, family_of

AT_ONCE = 500
READERS: dict[str, Callable[[Pipeline, str], object]] = {
    "string": lambda batch, name: batch.get(name),
    "hash": lambda batch, name: batch.hgetall(name),
    "set": lambda batch, name: batch.smembers(name),
    "list": lambda batch, name: batch.lrange(name, 0, -1),
    "zset": lambda batch, name: batch.zrange(name, 0, -1, withscores=True),
}


def primary_keys(store: Redis, pattern: str = EVERY_KEY) -> Iterator[Key]:
    """Yields each such key with its value, leaving out those that expire. Scans the whole store."""
    scanned = (each.decode() for each in store.scan_iter(pattern, count=1000))
    names = iter({name for name in scanned if _is_primary(name)})
    while some := list(islice(names, AT_ONCE)):
        yield from _read(store, some)


def put_back(store: Redis, keys: Sequence[Key]) -> None:
    with store.pipeline(transaction=False) as batch:
        for key in keys:
            match key.kind:
                case "string":
                    batch.set(key.name, key.value)
                case "hash":
                    batch.hset(key.name, mapping=key.value)
                case "set":
                    batch.sadd(key.name, *key.value)
                case "list":
                    batch.rpush(key.name, *key.value)
                case "zset":
                    batch.zadd(key.name, dict(key.value))
        batch.execute()


def _is_primary(name: str) -> bool:
    """Whether a backup must hold the key. One of no known family is kept too, since leaving it out could lose data."""
    family = family_of(name)
    return family is None or family.kind is Kind.PRIMARY


def _read(store: Redis, names: list[str]) -> Iterator[Key]:
    with store.pipeline(transaction=False) as batch:
        for name in names:
            batch.type(name)
            batch.ttl(name)
        found = batch.execute()
        lasting = {
            name: kind.decode() for name, kind, ttl in zip(names, found[::2], found[1::2], strict=True) if ttl == -1
        }
        for name, kind in lasting.items():
            READERS[kind](batch, name)
        for (name, kind), value in zip(lasting.items(), batch.execute(), strict=True):
            if value or value == b"":  # an empty collection is a key that was deleted just now
                yield Key(name, kind, _as_text(value))


def _as_text(value: Any) -> Any:
    if isinstance(value, dict):
        return {_as_text(field): _as_text(each) for field, each in value.items()}
    if isinstance(value, list | tuple | set):
        return [*map(_as_text, value)]
    return value.decode(errors="replace") if isinstance(value, bytes) else value
