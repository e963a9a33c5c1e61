"""Makes a write wait until replicas have it, so that a failover does not lose what was acknowledged."""

import re
from functools import cache
from typing import Any

from redis import Connection, RedisError, ResponseError

WAIT_MILLISECONDS = 2000
READS = frozenset(
    "ASKING AUTH CLIENT CLUSTER COMMAND CONFIG EXISTS GET HELLO HEXISTS HGET HGETALL HLEN HMGET HSCAN HVALS INFO "  # noqa: SIM905
    "LRANGE PING PUBLISH SCAN SCARD SCRIPT SELECT SISMEMBER SMEMBERS TTL XLEN XRANGE XREVRANGE ZCARD ZRANGE "
    "ZRANGEBYSCORE".split()
)
"""Any other command is taken for a write, which is the safe mistake."""


class Unconfirmed(RedisError):
    """The primary has the write, but too few replicas do. It may or may not last."""


@cache
def confirming(kind: type[Connection], replicas: int) -> type[Connection]:
    """The same kind of connection, which sends `WAIT` behind each write."""

    class Confirming(kind):  # type: ignore[valid-type,misc]
        _awaits_replicas = False

        def send_command(self, *words: Any, **options: Any) -> None:
            self._awaits_replicas = False
            if words[0].partition(" ")[0] in READS:
                super().send_command(*words, **options)
                return
            # WAIT counts only this connection's writes, and a repeated command may write nothing. The marker does.
            marker = ("SET", _marker_beside(words), "", "PX", WAIT_MILLISECONDS)
            self.send_packed_command(self.pack_commands([words, marker, ("WAIT", replicas, WAIT_MILLISECONDS)]))
            self._awaits_replicas = True

        def read_response(self, *arguments: Any, **options: Any) -> Any:
            if not self._awaits_replicas:
                return super().read_response(*arguments, **options)
            self._awaits_replicas = False
            try:
                reply, _, holders = [super(Confirming, self).read_response(*arguments, **options) for _ in range(3)]
            except ResponseError:
                self.disconnect()  # with the replies that are still unread
                raise
            if holders < replicas:
                raise Unconfirmed(f"{holders} of {replicas} replicas confirmed the write.")
            return reply

    return Confirming if replicas else kind


def _marker_beside(words: tuple[Any, ...]) -> str:
    """A key in the same Cluster slot as the command's first."""
    key = words[3 if words[0].startswith("EVAL") else 1]
    key = key.decode() if isinstance(key, bytes) else key
    tag = re.search(r"\{(.+?)\}", key)
    return f"orelog:confirming:{{{tag[1] if tag else key}}}"
