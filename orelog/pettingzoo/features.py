"""Turns any JSON value into a vector of fixed length, by hashing the path of each of its parts."""

import math
import zlib
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

LENGTH, LARGEST = 4096, 100


def features(value: Any) -> NDArray[np.float32]:
    vector = np.zeros(LENGTH, np.float32)
    for name, amount in _named(value, ""):
        vector[zlib.crc32(name.encode()) % LENGTH] += amount
    return vector


def _named(value: Any, path: str) -> Iterator[tuple[str, float]]:
    """A small number is both an amount and a category, since nothing says whether it counts or names something."""
    if isinstance(value, dict):
        for key, each in value.items():
            yield from _named(each, f"{path}.{key}")
    elif isinstance(value, list | tuple):
        yield f"{path}#", math.log1p(len(value))
        for index, each in enumerate(value):
            yield from _named(each, f"{path}.{index}")
            if isinstance(each, str):
                yield f"{path}∋{each}", 1
    elif type(value) is int:
        yield path, math.copysign(math.log1p(abs(value)), value)
        if 0 < value < 10:
            yield f"{path}={value}", 1
    else:
        yield f"{path}={value}", 1
