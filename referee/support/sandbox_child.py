"""The child process of `sandbox.in_process`: one pickled task in, its outcome out, under the kernel's limits."""

import os
import pickle
import resource
import sys
import time
from contextlib import redirect_stdout
from threading import Thread

from games.kit import Refusal

OUT_OF_MEMORY = 3
"""As `sandbox` expects. Importing that would load gevent."""


def main(cpu_seconds: int, memory: int) -> None:
    os.nice(5)
    _limit(resource.RLIMIT_CORE, 0)
    _limit(resource.RLIMIT_CPU, cpu_seconds)
    try:
        _limit(resource.RLIMIT_AS, memory)
    except (ValueError, OSError):  # macOS refuses, since every process there maps far more than this
        Thread(target=_watch_memory, args=[memory], daemon=True).start()
    try:
        with redirect_stdout(sys.stderr):  # a plug-in may print
            outcome = _outcome()
        pickle.dump(outcome, sys.stdout.buffer)
    except MemoryError:
        os._exit(OUT_OF_MEMORY)


def _limit(kind: int, most: int) -> None:
    _, ceiling = resource.getrlimit(kind)
    resource.setrlimit(kind, (most if ceiling == resource.RLIM_INFINITY else min(most, ceiling), ceiling))


def _watch_memory(most: int) -> None:
    """Ends the process soon after it has used more. That is looser than the kernel's limit, which stops it before."""
    unit = 1 if sys.platform == "darwin" else 1024
    while resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit <= most:
        time.sleep(0.01)
    os._exit(OUT_OF_MEMORY)


def _outcome() -> object:
    task, args, kwargs = pickle.load(sys.stdin.buffer)
    try:
        return task(*args, **kwargs)
    except Refusal as refusal:
        return Refusal(str(refusal))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
