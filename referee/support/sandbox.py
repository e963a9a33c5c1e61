"""Runs slow work in a thread or a child process, so that it does not stall a web process's other requests."""

import os
import pickle
import signal
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import BoundedSemaphore
from typing import Any, ParamSpec, TypeVar

from gevent import get_hub, monkey

from games.kit import Refusal, counted
from referee.support.errors import Busy

P = ParamSpec("P")
T = TypeVar("T")

AT_ONCE = 2
"""How many threads, and how many child processes, one web process runs at once.

They are counted apart, so that hostile files cannot hold up a sign-in.
"""
MOST_CPU_SECONDS = 30
MOST_MEMORY = 256 * 2**20
LONGEST_WAIT_SECONDS = 120
OUT_OF_MEMORY = 3
"""The child's exit code. Its module is not imported here, since it needs what Windows lacks."""
BUSY = "The server is busy checking other files. Try again in a moment."

_threads, _processes = BoundedSemaphore(AT_ONCE), BoundedSemaphore(AT_ONCE)


class TooCostly(Refusal):
    """The work ran out of time or memory."""


def in_thread(slow: Callable[[], T]) -> T:
    """Runs `slow` in a thread, once one is free. For work of a fixed cost that releases the interpreter's lock."""
    with _threads:
        outcome: T = get_hub().threadpool.apply(slow) if monkey.is_module_patched("threading") else slow()
    return outcome


@contextmanager
def process_slot() -> Iterator[None]:
    """Reserves a child process, or raises `Busy`. Hold it around `in_process`, and around the loading of its input."""
    if not _processes.acquire(blocking=False):
        raise Busy(BUSY)
    try:
        yield
    finally:
        _processes.release()


def in_process(task: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Runs `task` in a child process with limits on time and memory. Raises `TooCostly` beyond them.

    It is for a pure function of a stranger's data: a thread could be neither stopped nor capped.
    """
    try:
        child = subprocess.run(
            [sys.executable, "-P", "-m", f"{__name__}_child", str(MOST_CPU_SECONDS), str(MOST_MEMORY)],
            input=pickle.dumps((task, args, kwargs)),
            capture_output=True,
            timeout=LONGEST_WAIT_SECONDS,
            # OpenBLAS reserves memory for each core.
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path), "OPENBLAS_NUM_THREADS": "1"},
            check=False,
        )
    except subprocess.TimeoutExpired:
        raise Busy(BUSY) from None
    if child.returncode == -signal.SIGXCPU:
        raise TooCostly(f"Checking it takes more than the limit of {counted(MOST_CPU_SECONDS, 'second')}.")
    # Code in C or Rust crashes or aborts when it runs out of memory.
    if child.returncode in (OUT_OF_MEMORY, -signal.SIGSEGV, -signal.SIGABRT):
        raise TooCostly(f"Checking it takes more than the limit of {MOST_MEMORY // 2**20} MB of memory.")
    if child.returncode:
        raise RuntimeError(f"a sandboxed task ended with {child.returncode}: {child.stderr.decode(errors='replace')}")
    outcome: Any = pickle.loads(child.stdout)
    if isinstance(outcome, Refusal):
        raise outcome
    result: T = outcome
    return result
