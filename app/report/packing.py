"""Makes a match's frames small. `report.js` undoes it."""

import gzip
import re
from base64 import b64encode
from collections.abc import Iterable

from msgspec import json

BEFORE_A_TAG = re.compile(r"(?=<[^/])")


def packed(frames: Iterable[tuple[int, str]]) -> str:
    """Base64 of gzipped JSON, in which each distinct tag is kept once and a frame lists its tags by number.

    Gzip alone would do badly: it looks back only 32 KiB, which may be less than one board.
    """
    numbers: dict[str, int] = {}
    listed = [
        {"event": seq, "pieces": [numbers.setdefault(piece, len(numbers)) for piece in BEFORE_A_TAG.split(markup)]}
        for seq, markup in frames
    ]
    return b64encode(gzip.compress(json.encode({"pieces": list(numbers), "frames": listed}), mtime=0)).decode()
