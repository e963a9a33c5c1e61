"""Makes the calls of a cold store in threads, so that one which hangs holds up nothing else for long."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from typing import TypeVar

from gevent import Timeout, monkey
from gevent.threadpool import ThreadPool
from obstore.exceptions import BaseError

T = TypeVar("T")

THREADS = 4


class Calls:
    def make(self, call: Callable[[], T], seconds: float) -> T | Exception | None:
        """The call's answer, None if its object does not exist, or its error: a `TimeoutError` after that long."""
        too_long = TimeoutError(f"It gave no answer in {seconds:g} seconds.")
        try:
            if not monkey.is_module_patched("threading"):
                return self._threads.submit(_tried, call).result(seconds)
            with Timeout(seconds, too_long):
                outcome: T | Exception | None = self._threads_under_gevent.apply(_tried, [call])
                return outcome
        except TimeoutError:
            return too_long

    @cached_property
    def _threads(self) -> ThreadPoolExecutor:
        return ThreadPoolExecutor(THREADS)

    @cached_property
    def _threads_under_gevent(self) -> ThreadPool:
        """Real threads: obstore waits outside Python, where gevent cannot switch to the other requests."""
        return ThreadPool(THREADS)


def _tried(call: Callable[[], T]) -> T | Exception | None:
    """Returns an error, since gevent would print one that was raised in a thread."""
    try:
        return call()
    except FileNotFoundError:
        return None
    except (BaseError, OSError, ValueError) as error:
        return error
