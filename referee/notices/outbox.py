"""The notices that wait for each channel, and how its deliveries have gone. A notice leaves only once it is sent."""

from collections.abc import Collection, Mapping, Sequence
from datetime import UTC, datetime, timedelta
from typing import Any, NamedTuple

from msgspec import Struct, json
from msgspec.structs import replace
from redis import Redis
from redis.client import Pipeline

from events import keys
from referee.notices.notice import Notice

BATCH = 200
FIRST_PAUSE, LONGEST_PAUSE = timedelta(seconds=30), timedelta(hours=1)

# One script, so that a notice which arrives meanwhile is not left without a time.
RESCHEDULE = """#!lua
local first = redis.call('ZRANGE', KEYS[1], 0, 0, 'WITHSCORES')[2]
if not first then return redis.call('ZREM', KEYS[2], ARGV[1]) end
redis.call('ZADD', KEYS[2], tonumber(first) > tonumber(ARGV[2]) and first or ARGV[2], ARGV[1])
"""


class Recipient(NamedTuple):
    """A channel's id, with its player's."""

    player: str
    channel: str


AddressedNotice = tuple[Recipient, Notice]


class DeliveryStatus(Struct, frozen=True):
    """How a channel's latest deliveries have gone, and when the next may be tried."""

    delivered: datetime | None = None
    failures: int = 0
    trouble: str | None = None
    not_before: datetime | None = None

    def failed(self, at: datetime) -> "DeliveryStatus":
        """The status after one more failure, with twice the pause."""
        pause = min(LONGEST_PAUSE, FIRST_PAUSE * 2 ** min(self.failures, 16))
        return DeliveryStatus(self.delivered, self.failures + 1, self.trouble, at + pause)


class Outbox:
    """Holds each channel's notices until they are sent, and knows which channels are due."""

    def __init__(self, store: Redis) -> None:
        self._store = store
        self._reschedule = store.register_script(RESCHEDULE)

    def add(self, recipient: Recipient, notice: Notice, due: datetime) -> None:
        with self._store.pipeline(transaction=True) as batch:
            _add(batch, recipient, notice, due)
            batch.execute()

    def announce(self, source: str, notices: Mapping[AddressedNotice, datetime], withdraw_others: bool) -> None:
        """Adds the notices that `source` has not announced before, so that a repeat sends nothing twice.

        `source` is a match, a tournament or a message. With `withdraw_others`, its earlier notices that are not among
        these are withdrawn.
        """
        key = keys.ANNOUNCED_NOTICES(source)
        stored: Any = self._store.smembers(key)
        known = {json.decode(each, type=AddressedNotice) for each in stored}
        with self._store.pipeline(transaction=True) as batch:
            for addressed in notices.keys() - known:
                batch.sadd(key, json.encode(addressed))
                _add(batch, *addressed, notices[addressed])
            if withdraw_others:
                for recipient, notice in known - notices.keys():
                    batch.srem(key, json.encode((recipient, notice)))
                    batch.zrem(keys.WAITING_NOTICES(recipient.channel), json.encode(notice))
            batch.execute()

    def forget_after(self, source: str, span: timedelta) -> None:
        """Lets the record of what `source` has announced expire."""
        self._store.expire(keys.ANNOUNCED_NOTICES(source), span)

    def due(self, by: datetime) -> list[Recipient]:
        found: Any = self._store.zrangebyscore(keys.DUE_CHANNELS(), 0, by.timestamp(), 0, BATCH)
        return [json.decode(each, type=Recipient) for each in found]

    def waiting(self, recipient: Recipient) -> dict[Notice, datetime]:
        """The notices that wait for a channel, each with the time when it is due, earliest first."""
        found: Any = self._store.zrange(keys.WAITING_NOTICES(recipient.channel), 0, -1, withscores=True)
        return {json.decode(each, type=Notice): datetime.fromtimestamp(due, UTC) for each, due in found}

    def remove(self, recipient: Recipient, notices: Collection[Notice]) -> None:
        if notices:
            self._store.zrem(keys.WAITING_NOTICES(recipient.channel), *map(json.encode, notices))

    def postpone(self, recipient: Recipient, notice: Notice, until: datetime) -> None:
        self._store.zadd(keys.WAITING_NOTICES(recipient.channel), {json.encode(notice): until.timestamp()}, xx=True)

    def reschedule(self, recipient: Recipient) -> None:
        """Makes the channel due when its earliest notice is, but not before its next retry."""
        not_before = self.status(recipient).not_before
        self._reschedule(
            [keys.WAITING_NOTICES(recipient.channel), keys.DUE_CHANNELS()],
            [json.encode(recipient), not_before.timestamp() if not_before else 0],
        )

    def status(self, recipient: Recipient) -> DeliveryStatus:
        """The channel's delivery status."""
        stored: Any = self._store.get(keys.DELIVERY_STATUS(recipient.channel))
        return json.decode(stored, type=DeliveryStatus) if stored else DeliveryStatus()

    def statuses(self, recipients: Sequence[Recipient]) -> list[DeliveryStatus | None]:
        """The status of each that has one."""
        with self._store.pipeline(transaction=False) as batch:
            for recipient in recipients:
                batch.get(keys.DELIVERY_STATUS(recipient.channel))
            return [json.decode(each, type=DeliveryStatus) if each else None for each in batch.execute()]

    def hasten(self, recipient: Recipient) -> None:
        """Ends any pause before the channel's next delivery."""
        self.set_status(recipient, replace(self.status(recipient), not_before=None))
        self.reschedule(recipient)

    def set_status(self, recipient: Recipient, record: DeliveryStatus) -> None:
        self._store.set(keys.DELIVERY_STATUS(recipient.channel), json.encode(record))

    def close(self, recipient: Recipient) -> None:
        """Drops a removed channel's notices and status."""
        self._store.delete(keys.WAITING_NOTICES(recipient.channel), keys.DELIVERY_STATUS(recipient.channel))
        self._store.zrem(keys.DUE_CHANNELS(), json.encode(recipient))


def _add(batch: Pipeline, recipient: Recipient, notice: Notice, due: datetime) -> None:
    batch.zadd(keys.WAITING_NOTICES(recipient.channel), {json.encode(notice): due.timestamp()}, nx=True)
    batch.zadd(keys.DUE_CHANNELS(), {json.encode(recipient): due.timestamp()}, lt=True)
