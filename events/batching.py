"""Sends the commands of concurrent requests to the store together, which saves round trips and syncs of the disk."""

from threading import Lock
from typing import Any

from hiredis import pack_command
from redis import ConnectionError as ConnectionLost
from redis import Redis, ResponseError
from redis.connection import Connection, ConnectionPool

from events import metering

BATCHED = frozenset(("EVALSHA", "EVAL_RO", "GET", "SET", "XRANGE", "ZREVRANGEBYSCORE"))
"""The commands of a move and of a seek. None of them blocks."""


class Call:
    """One command, and later its reply or error."""

    reply: Any = ConnectionLost

    def __init__(self, words: tuple[Any, ...], options: dict[str, Any]) -> None:
        self.name, self.packed, self.options = words[0], pack_command(words), options
        self.unanswered = Lock()
        self.unanswered.acquire()


class Batching(Redis):
    """A client that has one batch of commands under way, and gathers the next meanwhile.

    The first caller in a batch sends it, so a lone command goes at once. None is ever sent twice.
    It is not for a process whose signal handlers raise, since that could leave a batch with nobody to send it.
    """

    def __init__(self, connection_pool: ConnectionPool, counted: bool = False) -> None:
        super().__init__(connection_pool=connection_pool)
        self._counted = counted
        self._next: list[Call] = []
        self._joining, self._sending = Lock(), Lock()
        self._shared: Connection | None = None
        self._failure: BaseException | None = None

    def execute_command(self, *words: Any, **options: Any) -> Any:
        if words[0] not in BATCHED:
            return super().execute_command(*words, **options)  # type: ignore[no-untyped-call]
        if self._counted:
            metering.count(words)
        call = Call(words, options)
        with self._joining:
            (batch := self._next).append(call)
        if batch[0] is call:
            self._lead(batch)
        call.unanswered.acquire()
        if call.reply is ConnectionLost:
            raise ConnectionLost(str(self._failure or "The command was interrupted."))
        if isinstance(call.reply, ResponseError):
            raise call.reply
        return call.reply

    def _lead(self, batch: list[Call]) -> None:
        earlier_failure = self._failure
        try:
            with self._sending:
                self._close(batch)
                if self._failure is earlier_failure:  # else it would wait for a frozen store a second time
                    self._send(batch)
        finally:
            self._close(batch)
            for each in batch:
                each.unanswered.release()

    def _close(self, batch: list[Call]) -> None:
        """Has later commands start a new batch."""
        with self._joining:
            if self._next is batch:
                self._next = []

    def _send(self, batch: list[Call]) -> None:
        try:
            connection = self._shared = self._shared or self.connection_pool.get_connection()
            self.connection_pool.ensure_connection(connection)
            connection.send_packed_command([b"".join([each.packed for each in batch])], check_health=False)
            for each in batch:
                try:
                    each.reply = self.parse_response(connection, each.name, **each.options)  # type: ignore[no-untyped-call]
                except ResponseError as error:
                    each.reply = error
        except BaseException as error:
            self._failure = error
            if self._shared:
                self._shared.disconnect()  # discards the replies that are still unread
            raise
