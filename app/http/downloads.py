"""Sends a long download in parts, without holding up the web process's other requests."""

import time
import zlib
from collections.abc import Iterable, Iterator
from itertools import chain
from threading import Semaphore

from flask import Response, request
from werkzeug.wsgi import ClosingIterator

from app.http.pacing import own_seconds
from referee.support.errors import Busy

MOST_AT_ONCE = 4
SHARE = 0.15
"""The part of the process's time that one download may take."""

_places = Semaphore(MOST_AT_ONCE)


def send(parts: Iterator[bytes], mimetype: str, name: str) -> Response:
    """A fault before the first part is answered as usual. A later one breaks the connection, so that a client knows."""
    first, is_gzipped = next(parts, b""), request.accept_encodings["gzip"] > 0
    if not _places.acquire(blocking=False):
        raise Busy(f"This server is sending its {MOST_AT_ONCE} long downloads. Try again in a while.")
    body = _paced(_gzipped(chain([first], parts)) if is_gzipped else chain([first], parts))
    response = Response(ClosingIterator(body, _places.release), mimetype=mimetype)
    response.headers.set("Content-Disposition", "attachment", filename=name)
    response.headers["X-Accel-Buffering"] = "no"
    response.vary.add("Accept-Encoding")
    if is_gzipped:
        response.content_encoding = "gzip"
    return response


def _gzipped(parts: Iterable[bytes]) -> Iterator[bytes]:
    packer = zlib.compressobj(3, wbits=zlib.MAX_WBITS | 16)
    for part in parts:
        yield packer.compress(part) + packer.flush(zlib.Z_SYNC_FLUSH)
    yield packer.flush()


def _paced(parts: Iterable[bytes]) -> Iterator[bytes]:
    began = own_seconds()
    for part in parts:
        time.sleep((own_seconds() - began) * (1 / SHARE - 1))
        yield part
        began = own_seconds()
