"""Server-Sent Events: the frames, the limits on open streams, and the loop that waits for news."""

from collections import Counter
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import suppress
from typing import TypeVar

from flask import Response, request
from msgspec import json
from werkzeug.wsgi import ClosingIterator

from app.http.context import client_address, credential, part
from app.operations.metrics import STREAMS
from events.cold.errors import ColdFault
from events.store import STORE_FAULTS
from events.wakeups import Wakeups, Woken
from games.kit import Refusal
from projections.errors import NotFound
from referee.players.tokens import Tokens
from referee.support.errors import Busy, Forbidden
from referee.support.limits import TooOften
from referee.support.settings import Settings

T = TypeVar("T")

HEARTBEAT_SECONDS = 15
LONGEST_ID = 15
MOST_STREAMS, MOST_STREAMS_EACH = 4000, 250
"""How many streams may be open: in one process, which must keep connections for other requests; and for one caller."""

News = Callable[[Woken], Generator[bytes, None, bool]]
"""Yields the frames that have not been sent yet, and returns whether more may come."""

_open: Counter[str | None] = Counter()


def message(number: int | None, data: object) -> bytes:
    """A frame. With a number, a client can resume after it."""
    if number is None:
        return b"data: %b\n\n" % json.encode(data)
    return b"id: %d\ndata: %b\n\n" % (number, json.encode(data))


def named_event(name: str, data: object) -> bytes:
    return b"event: %b\ndata: %b\n\n" % (name.encode(), json.encode(data))


def resume_point(after: T) -> int | T:
    """The id that the stream starts after: the request's `Last-Event-ID`, or else `after`."""
    last_event_id = request.headers.get("Last-Event-ID")
    if not last_event_id:
        return after
    if not (last_event_id.isascii() and last_event_id.isdigit() and len(last_event_id) <= LONGEST_ID):
        raise Refusal("Last-Event-ID must be the id of one of this stream's messages.")
    return int(last_event_id)


def follow(names: Sequence[str], player: str | None, news: News, opening_id: int | None = None) -> Response:
    """Sends the news whenever one of the streams wakes. Ends when the player loses the right to it, or on a fault.

    `opening_id` is what a client resumes from if it is cut off before the first message.
    """
    secret, release = credential() or "", _take_slot(player or client_address())
    wakeups, tokens = part(Wakeups), part(Tokens)  # the stream outlasts the request's context

    def chunks() -> Iterator[bytes]:
        yield b"retry: 1000\n\n" if opening_id is None else b"retry: 1000\nid: %d\n\n" % opening_id
        checked = None
        with wakeups.watch(*names) as watch, suppress(*STORE_FAULTS, ColdFault, Forbidden, NotFound):
            while not wakeups.closed:
                woken, revocations = watch.take(), wakeups.revocations
                is_due = checked != revocations or not any(woken.values())
                if player and is_due and tokens.holder(secret) != player:
                    return
                checked = revocations
                if not (yield from news(woken)):
                    return
                if not watch.wait(HEARTBEAT_SECONDS):
                    yield b": still here\n\n"

    return Response(
        ClosingIterator(chunks(), release), mimetype="text/event-stream", headers={"X-Accel-Buffering": "no"}
    )


def _take_slot(who: str) -> Callable[[], None]:
    """Counts one more open stream, or raises if there are too many. Returns a function that uncounts it."""
    if _open[None] >= MOST_STREAMS:
        raise Busy(f"This server has its {MOST_STREAMS:,} live streams open. Try again in a moment.")
    if part(Settings).rate_limits and _open[who] >= MOST_STREAMS_EACH:
        raise TooOften(f"open live streams: the most is {MOST_STREAMS_EACH}", HEARTBEAT_SECONDS)

    def count(change: int) -> None:
        for each in (who, None):
            _open[each] += change
            if not _open[each]:
                del _open[each]
        STREAMS.inc(change)

    count(+1)
    return lambda: count(-1)
