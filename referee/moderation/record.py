"""The record of what moderators have done. Nothing changes an entry but the erasure of somebody in it."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any, Literal

from msgspec import Struct, json
from msgspec.structs import replace
from redis import Redis

from events import keys
from projections.errors import NotFound
from referee.support.wall_clock import now

ActionKind = Literal["dismiss", "remove", "rename", "suspend", "reinstate"]
EntryKind = Literal[ActionKind, "appoint", "stand_down"]


class Entry(Struct, frozen=True):
    id: int
    time: datetime
    moderator: str
    """Empty for the command line."""
    kind: EntryKind
    player: str
    reason: str
    text: str
    """What was reported or removed, or the name that was replaced."""


@dataclass(frozen=True)
class ModerationRecord:
    store: Redis

    def add(self, moderator: str, kind: EntryKind, player: str, reason: str = "", text: str = "") -> Entry:
        number: Any = self.store.incr(keys.MODERATION_COUNTER())
        entry = Entry(number, now(), moderator, kind, player, reason, text)
        self.store.zadd(keys.MODERATION_RECORD(), {json.encode(entry): entry.id})
        return entry

    def one(self, number: int) -> Entry:
        stored: Any = self.store.zrangebyscore(keys.MODERATION_RECORD(), number, number)
        if not stored:
            raise NotFound("There is no such entry.")
        return json.decode(stored[0], type=Entry)

    def page(self, start: int, count: int) -> list[Entry]:
        """The newest first. With both at 0, it is the whole record."""
        stored: Any = self.store.zrange(keys.MODERATION_RECORD(), start, start + count - 1, desc=True)
        return [json.decode(each, type=Entry) for each in stored]

    def erase(self, player: str) -> None:
        """Blanks the reasons that are by or about the player, and their own words. That it was done stays."""
        for each in (each for each in self.page(0, 0) if player in (each.moderator, each.player)):
            blank = replace(each, reason="", player="", text="") if each.player == player else replace(each, reason="")
            with self.store.pipeline(transaction=True) as batch:
                batch.zremrangebyscore(keys.MODERATION_RECORD(), each.id, each.id)
                batch.zadd(keys.MODERATION_RECORD(), {json.encode(blank): each.id})
                batch.execute()
