"""One subscription per process, shared by everybody who is waiting for a stream to grow."""

import logging
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from redis import Redis

from events.keys import WAKE_CHANNEL
from events.store import STORE_FAULTS

PING_SECONDS = 3

logger = logging.getLogger(__name__)


class Wakeups:
    """A wake-up is only a hint to read the log: one can be lost, or come with nothing new."""

    def __init__(self, store: Redis) -> None:
        self.closed = False
        self._store = store
        self._waiting: dict[str, set[threading.Event]] = {}
        self._lock = threading.Lock()
        self._listener: threading.Thread | None = None

    @contextmanager
    def watch(self, stream: str) -> Iterator[threading.Event]:
        woken = threading.Event()
        with self._lock:
            self._waiting.setdefault(stream, set()).add(woken)
            if self._listener is None:
                self._listener = threading.Thread(target=self._listen, name="wakeups", daemon=True)
                self._listener.start()
        try:
            yield woken
        finally:
            with self._lock:
                self._waiting[stream].discard(woken)
                if not self._waiting[stream]:
                    del self._waiting[stream]

    def close(self) -> None:
        """Wakes everybody for the last time."""
        self.closed = True
        self._wake(None)

    def _listen(self) -> None:
        while not self.closed:
            try:
                self._relay()
            except STORE_FAULTS as error:
                logger.warning("Live updates are waiting for the store: %s", error)
                self._wake(None)  # so that each stream finds out, and its page can say so
                time.sleep(1)

    def _relay(self) -> None:
        """Subscribes afresh after a long silence: a frozen server looks just like a quiet one."""
        with self._store.pubsub() as subscription:
            subscription.subscribe(WAKE_CHANNEL)
            silence = 0
            while not self.closed and silence < 2 * PING_SECONDS:
                message = subscription.get_message(timeout=1)
                silence = 0 if message else silence + 1
                if silence == PING_SECONDS:
                    subscription.ping()
                if message and message["type"] != "pong":
                    # On subscribing, anything may have been missed.
                    self._wake(message["data"].decode() if message["type"] == "message" else None)

    def _wake(self, stream: str | None) -> None:
        with self._lock:
            for waiters in self._waiting.values() if stream is None else [self._waiting.get(stream, set())]:
                for woken in waiters:
                    woken.set()
