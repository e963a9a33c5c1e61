"""The list on the site of what each player has been told. It needs no channel."""

from collections.abc import Callable, Collection, Sequence
from datetime import datetime
from typing import Any, NamedTuple

from msgspec import json
from redis import Redis

from events import keys
from referee.notices.notice import LISTED_KINDS, Notice, NoticeKind, Occasion
from referee.support.wall_clock import from_timestamp

KEPT = 200
SEEN_AT_THE_TABLE: tuple[NoticeKind, ...] = ("challenge", "declined", "started", "nudge", "result")

ADD = """#!lua
local all, unread = KEYS[1], KEYS[2]
local added = redis.call('ZADD', all, 'NX', ARGV[1], ARGV[2])
if added == 1 and ARGV[3] == 'unread' then redis.call('SADD', unread, ARGV[2]) end
for _, old in ipairs(redis.call('ZRANGE', all, 0, -1 - tonumber(ARGV[4]))) do
  redis.call('ZREM', all, old)
  redis.call('SREM', unread, old)
end
"""


class Notification(NamedTuple):
    notice: Notice
    time: datetime
    is_unread: bool


class Notifications:
    """Keeps each player's latest notices, as ids alone, and which of them are unread."""

    def __init__(self, store: Redis, is_erased: Callable[[str], bool]) -> None:
        self._store = store
        self._is_erased = is_erased
        self._add = store.register_script(ADD)

    def add(self, occasions: Sequence[Occasion], at: datetime) -> None:
        """Lists those that are not listed yet. `at` is the time of any that names none."""
        listed = [each for each in occasions if each.notice.kind in LISTED_KINDS]
        with self._store.pipeline(transaction=False) as batch:
            for each in listed:
                batch.zscore(keys.NOTIFICATIONS(each.player), json.encode(each.notice))
            new = [each for each, known in zip(listed, batch.execute(), strict=True) if known is None]
        for player, notice, _, happened, is_known in (each for each in new if not self._is_erased(each.player)):
            self._add(
                [keys.NOTIFICATIONS(player), keys.UNREAD_NOTIFICATIONS(player)],
                [(happened or at).timestamp(), json.encode(notice), "read" if is_known else "unread", KEPT],
            )

    def of(self, player: str) -> list[Notification]:
        """The player's notifications of the kinds that they want, newest first."""
        stored: Any = self._store.zrange(keys.NOTIFICATIONS(player), 0, -1, desc=True, withscores=True)
        times = {_decode(each): from_timestamp(time) for each, time in stored}
        unread, wanted = self._unread(player), self.kinds(player)
        return [Notification(each, time, each in unread) for each, time in times.items() if each.kind in wanted]

    def count_unread(self, player: str) -> int:
        unread = self._unread(player)
        wanted = self.kinds(player) if unread else ()
        return sum(each.kind in wanted for each in unread)

    def mark_read(self, player: str, until: datetime) -> None:
        """Marks the notifications up to that time as read."""
        earlier: Any = self._store.zrangebyscore(keys.NOTIFICATIONS(player), 0, until.timestamp())
        if earlier:
            self._store.srem(keys.UNREAD_NOTIFICATIONS(player), *earlier)

    def mark_seen(self, player: str, match_id: str) -> None:
        """Marks as read what the player has just seen for themselves, at that match."""
        if seen := [each for each in self._unread(player) if each.match == match_id and each.kind in SEEN_AT_THE_TABLE]:
            self._store.srem(keys.UNREAD_NOTIFICATIONS(player), *map(json.encode, seen))

    def kinds(self, player: str) -> list[NoticeKind]:
        """The kinds that the player wants listed."""
        unwanted: Any = self._store.smembers(keys.UNWANTED_NOTIFICATIONS(player))
        return [kind for kind in LISTED_KINDS if kind.encode() not in unwanted]

    def choose_kinds(self, player: str, kinds: Collection[str]) -> None:
        with self._store.pipeline(transaction=True) as batch:
            batch.delete(keys.UNWANTED_NOTIFICATIONS(player))
            for kind in (each for each in LISTED_KINDS if each not in kinds):
                batch.sadd(keys.UNWANTED_NOTIFICATIONS(player), kind)
            batch.execute()

    def erase(self, player: str) -> None:
        families = (keys.NOTIFICATIONS, keys.UNREAD_NOTIFICATIONS, keys.UNWANTED_NOTIFICATIONS)
        self._store.delete(*(family(player) for family in families))

    def _unread(self, player: str) -> set[Notice]:
        stored: Any = self._store.smembers(keys.UNREAD_NOTIFICATIONS(player))
        return set(map(_decode, stored))


_decode = json.Decoder(Notice).decode
