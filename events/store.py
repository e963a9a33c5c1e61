"""Connects to one Redis server, to Sentinel or to a Cluster, by URL."""

import re
import select
from collections.abc import Callable
from typing import Any, cast
from urllib.parse import SplitResult, unquote, urlsplit

from gevent.monkey import get_original
from redis import BlockingConnectionPool, Connection, Redis, RedisCluster, RedisError, ResponseError, SSLConnection
from redis.backoff import NoBackoff
from redis.cluster import ClusterNode
from redis.connection import parse_url
from redis.exceptions import RedisClusterException
from redis.retry import Retry
from redis.sentinel import Sentinel, SentinelConnectionPool, SentinelManagedConnection, SentinelManagedSSLConnection

from events.batching import Batching
from events.metering import metered
from events.replication import confirming

STORE_FAULTS = (RedisError, RedisClusterException)
"""The errors which mean that the store is unusable for now. Cluster's own are not `RedisError`s."""
SILENCE_SECONDS = 4
OPTIONS: dict[str, Any] = {
    "max_connections": 50,
    "timeout": SILENCE_SECONDS,
    "socket_timeout": SILENCE_SECONDS,
    "socket_connect_timeout": SILENCE_SECONDS,
}
SENTINEL_SECONDS = 1

Extend = Callable[[type[Connection]], type[Connection]]
"""Adds our own behaviour to a class of connection."""

_plain_poll: Any = get_original("select", "poll") if hasattr(select, "poll") else None  # Windows has none


class Pool(BlockingConnectionPool):
    """A connection pool that waits for a free connection, where the usual pool raises."""

    def ensure_connection(self, connection: Connection) -> None:
        """Makes sure that the connection is usable.

        It avoids gevent's `poll`, which sleeps for a millisecond at the least, when it checks whether the server has
        hung up.
        """
        if connection._sock and _plain_poll:
            poll = _plain_poll()
            poll.register(connection._sock, select.POLLIN)
            if not poll.poll(0):
                return
        super().ensure_connection(connection)


class SentinelPool(SentinelConnectionPool, Pool):
    pass


def topology(url: str) -> str:
    """The kind of store that a URL names: "sentinel", "cluster", or an empty string for one server."""
    return url.partition("://")[0].partition("+")[2]


def connect(url: str, replicas: int = 0, counted: bool = False, batched: bool = True) -> Redis:
    """Opens a client for the store at `url`. With `replicas`, a write returns only when that many have it.

    With `counted`, `events.metering` sees its writes. No command is ever retried, since a script could then run twice.
    With `batched`, concurrent commands go to a lone server together. A bad URL raises `ValueError`.
    """

    def extend(kind: type[Connection]) -> type[Connection]:
        return confirming(metered(kind) if counted else kind, replicas)

    if topology(url) == "sentinel":
        return _through_sentinel(urlsplit(url), extend)
    if topology(url) == "cluster":
        return _to_cluster(urlsplit(url), extend)
    options = OPTIONS | dict(parse_url(url))
    options["connection_class"] = extend(options.get("connection_class", Connection))
    pool = Pool(**options)  # type: ignore[no-untyped-call]
    if replicas or not batched:  # with replicas, each write is followed by its own WAIT
        return Redis.from_pool(pool)
    client = Batching(pool, counted)
    client.auto_close_connection_pool = True
    return client


def primaries(store: Redis) -> list[Redis]:
    """A client for each server that takes writes."""
    cluster: Any = store
    return list(map(cluster.get_redis_connection, cluster.get_primaries())) if is_cluster(store) else [store]


def info_of(server: Redis, *sections: str) -> dict[str, Any]:
    """What the server says of itself. A hosted one may leave out any field, or refuse to say."""
    try:
        return server.info(*sections)
    except ResponseError:
        return {}


def check_writable(store: Redis) -> None:
    """Raises if any primary is full, read-only or unable to save.

    It writes nothing: such a server refuses a script that might write before running it.
    """
    for server in primaries(store):
        server.eval("#!lua\nreturn 1", 0)


def is_cluster(store: object) -> bool:
    return isinstance(store, RedisCluster)


def cause_of(error: BaseException) -> str:
    """The error's message, without the command that redis-py quotes from a pipeline, which may hold a secret."""
    cause = re.sub(r"(?s)Command # \d+ \(.*\) of pipeline caused error: ", "", str(error)) or type(error).__name__
    return f"{cause} ORELOG_STORE_TLS says which certificates to trust." if "CERTIFICATE_VERIFY" in cause else cause


def _through_sentinel(url: SplitResult, extend: Extend) -> Redis:
    _, name, *database = f"/{url.path.strip('/')}".split("/")
    if not name:
        raise ValueError("it must end with the name that the sentinels know the store by")
    hosts, options = _hosts(url, 26379), _options(url, "/".join(database))
    tls = options.pop("connection_class", None) is not None
    watchers = {key: value for key, value in options.items() if key.startswith("ssl_")} | {
        "ssl": tls,
        "password": options.pop("sentinel_password", None),
        "socket_timeout": SENTINEL_SECONDS,
        "socket_connect_timeout": SENTINEL_SECONDS,
    }
    kind = extend(SentinelManagedSSLConnection if tls else SentinelManagedConnection)
    sentinels = Sentinel(hosts, sentinel_kwargs=watchers)
    pool = SentinelPool(unquote(name), sentinels, connection_class=kind, **options)  # type: ignore[no-untyped-call]
    return Redis.from_pool(pool)


def _to_cluster(url: SplitResult, extend: Extend) -> Redis:
    options = _options(url, "")
    tls = options.pop("connection_class", None) is not None
    cluster = RedisCluster(
        startup_nodes=[ClusterNode(*each) for each in _hosts(url, 6379)],
        retry=Retry(NoBackoff(), 0),
        connection_pool_class=Pool,
        connection_class=extend(SSLConnection if tls else Connection),
        **options,
    )
    return cast(Redis, cluster)  # it has the same commands


def _hosts(url: SplitResult, usual_port: int) -> list[tuple[str, int]]:
    named = [urlsplit(f"//{each}") for each in url.netloc.rpartition("@")[2].split(",")]
    if not all(each.hostname for each in named):
        raise ValueError("it must name its hosts, with commas between them")
    return [(each.hostname or "", each.port or usual_port) for each in named]


def _options(url: SplitResult, database: str) -> dict[str, Any]:
    """The connection options for a Sentinel or Cluster URL. Its credentials and query are read as for one server."""
    credentials = "".join(url.netloc.rpartition("@")[:2])
    return OPTIONS | dict(parse_url(f"{url.scheme.partition('+')[0]}://{credentials}/{database}?{url.query}"))
