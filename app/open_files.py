"""The limit on a web process's open files, each live stream being one."""

import resource
from contextlib import suppress

WANTED = 5200
FOR_OTHER_USES = 200
"""The store's connections, files, and the pipes of child processes."""
SHARE_FOR_STREAMS = 0.8


def raise_limit() -> None:
    """Raises the soft limit, which is usually 1,024, as far as is wanted and allowed."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft != resource.RLIM_INFINITY and soft < WANTED:
        with suppress(ValueError, OSError):
            resource.setrlimit(
                resource.RLIMIT_NOFILE, (WANTED if hard == resource.RLIM_INFINITY else min(WANTED, hard), hard)
            )


def most_connections() -> int:
    soft, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
    granted = WANTED if soft == resource.RLIM_INFINITY else min(soft, WANTED)
    return max(granted - FOR_OTHER_USES, granted // 2)


def most_streams() -> int:
    """Some connections are kept for other requests, and for refusing further streams."""
    return int(most_connections() * SHARE_FOR_STREAMS)
