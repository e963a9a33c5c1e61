"""Random draws that nobody can predict and anybody can check afterwards."""

import hashlib
import hmac
from collections.abc import Iterable, Mapping, Sequence
from itertools import count
from random import Random
from typing import TypeVar

from msgspec import Struct

T = TypeVar("T")
DIGEST_VALUES = 1 << 256


class Draw(Struct, frozen=True, gc=False):
    """The `counter`-th number of a stream: `value` lies in 0 … `range` - 1."""

    stream: str
    counter: int
    range: int
    value: int


def secret_from_seed(seed: str) -> str:
    return hashlib.sha256(f"seed:{seed}".encode()).hexdigest()


def commitment_to(secret: str) -> str:
    """Returns the secret's hash, which can be published while the secret is not."""
    return hashlib.sha256(bytes.fromhex(secret)).hexdigest()


def dice_key(secret: str, entropy: Iterable[str]) -> bytes:
    """Derives the key for draws, by mixing the players' entropy into the secret in the order they gave it."""
    key = hmac.digest(bytes.fromhex(secret), b"dice", "sha256")
    for text in entropy:
        key = hmac.digest(key, f"entropy:{text}".encode(), "sha256")
    return key


def drawn_value(key: bytes, stream: str, counter: int, size: int) -> int:
    """Returns the `counter`-th number of a stream, from 0 to `size` - 1.

    It uses rejection sampling: digests beyond the last whole multiple of `size` would favour low values.
    """
    if not 0 < size <= DIGEST_VALUES:
        raise ValueError(f"cannot draw from {size} values")
    fair = DIGEST_VALUES - DIGEST_VALUES % size
    digests = (hmac.digest(key, f"draw:{stream}:{counter}:{n}".encode(), "sha256") for n in count())
    return next(number for number in map(int.from_bytes, digests) if number < fair) % size


def private_stream(key: bytes, name: str) -> Random:
    """Returns a random generator that is repeatable but is no part of the record, such as a bot's."""
    return Random(hmac.digest(key, f"private:{name}".encode(), "sha256"))


class Chance:
    """Draws from named streams, and keeps each draw for the log."""

    def __init__(self, key: bytes, counters: Mapping[str, int] | None = None) -> None:
        self._key = key
        self.counters = dict(counters or {})
        self.draws: list[Draw] = []

    def below(self, stream: str, size: int) -> int:
        if size < 1:
            raise ValueError(f"nothing is left to draw from {stream!r}")
        counter = self.counters.get(stream, 0)
        value = drawn_value(self._key, stream, counter, size)
        self.counters[stream] = counter + 1
        self.draws.append(Draw(stream, counter, size, value))
        return value

    def between(self, stream: str, low: int, high: int) -> int:
        """Draws a number from `low` to `high`, both included."""
        return low + self.below(stream, high - low + 1)

    def choice(self, stream: str, items: Sequence[T]) -> T:
        return items[self.below(stream, len(items))]
