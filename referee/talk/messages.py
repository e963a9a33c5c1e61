"""Stores what people say, room by room. A room is a match, a tournament, or a tournament's announcements."""

from collections.abc import Collection, Iterable
from datetime import datetime
from typing import Any

from msgspec import Struct, json
from msgspec.structs import replace
from redis import Redis

from events import keys
from events.log import COMMAND_MEMORY
from games.kit import Refusal
from projections.errors import NotFound
from referee.players.blocks import Blocks
from referee.support.ids import new_id
from referee.support.texts import checked
from referee.support.wall_clock import now
from referee.talk.participants import wake_participants

LONGEST_MESSAGE = 500
KEPT_MESSAGES = 1000

SAY = """#!lua
local chat, counts, once = KEYS[1], KEYS[2], KEYS[3]
local earlier = redis.call('GET', once)
if earlier then return tonumber(earlier) end
local number = redis.call('HINCRBY', counts, 'said', 1)
redis.call('ZADD', chat, number, ARGV[1])
redis.call('ZREMRANGEBYRANK', chat, 0, -1 - tonumber(ARGV[2]))
redis.call('SET', once, number, 'EX', ARGV[3])
return number
"""


class Message(Struct, frozen=True):
    """A message as it is stored."""

    player: str
    text: str
    mentions: tuple[str, ...]
    time: datetime
    id: int = 0
    """Stored as 0: a message's id is its score in the store."""
    salt: str = ""
    """Keeps two messages apart that are otherwise the same."""


def one_line(text: str) -> str:
    """A chat message's text, tidied. Raises `Refusal` if it is empty or too long."""
    if not (text := " ".join(checked(text, LONGEST_MESSAGE, "A message").split())):
        raise Refusal("A message needs some text.")
    return text


class Messages:
    """Keeps each room's latest messages, how far each player has read, and who has muted it. It admits nobody."""

    def __init__(self, store: Redis, blocks: Blocks) -> None:
        self._store = store
        self._blocks = blocks
        self._say = store.register_script(SAY)

    def add(self, room: str, player: str, text: str, mentions: Iterable[str], command: str | None) -> Message:
        message = Message(player, text, tuple(sorted(mentions)), now(), salt=new_id(None))
        self._store.sadd(keys.CHATS_OF_PLAYER(player), room)
        once = keys.SAID_BY_COMMAND(room, command or message.salt)
        memory = int(COMMAND_MEMORY.total_seconds()) if command else 1
        number = self._say(
            [keys.CHAT(room), keys.CHAT_COUNTERS(room), once], [json.encode(message), KEPT_MESSAGES, memory]
        )
        wake_participants(self._store, room)
        if (said := self.one(room, number)) is None:
            raise NotFound("The message was sent, and is no longer kept.")
        return said

    def after(self, room: str, number: int = 0, limit: int = KEPT_MESSAGES) -> list[Message]:
        """The messages after the one with that id, oldest first."""
        stored: Any = self._store.zrangebyscore(keys.CHAT(room), number + 1, "+inf", 0, limit, True)
        return _numbered(stored)

    def latest(self, room: str, count: int) -> list[Message]:
        """The newest first."""
        stored: Any = self._store.zrange(keys.CHAT(room), 0, count - 1, desc=True, withscores=True)
        return _numbered(stored)

    def heard_by(self, player: str, room: str, number: int = 0, limit: int = KEPT_MESSAGES) -> list[Message]:
        """Like `after`, without those of anybody whom the player has blocked, or of everybody else if it is muted."""
        blocked, is_muted = self._blocks.ids(player), self.is_muted(player, room)
        found = self.after(room, number, KEPT_MESSAGES if blocked or is_muted else limit)
        return [each for each in found if each.player == player or not (is_muted or each.player in blocked)][:limit]

    def listeners(self, room: str, speaker: str, players: Collection[str]) -> list[str]:
        """Those of the players who hear what the speaker says there."""
        blockers = self._blocks.blockers(speaker, players)
        return [each for each in players if each not in blockers and not self.is_muted(each, room)]

    def one(self, room: str, number: int) -> Message | None:
        return next((each for each in self.after(room, number - 1, 1) if each.id == number), None)

    def remove(self, room: str, number: int) -> None:
        if self._store.zremrangebyscore(keys.CHAT(room), number, number):
            self._note_erasure(room)

    def remove_all_by(self, player: str, room: str) -> None:
        for own in (each for each in self.after(room) if each.player == player):
            self.remove(room, own.id)

    def erasures(self, room: str) -> int:
        """A count that grows whenever messages are erased."""
        return self._count(room, "erasures")

    def read_up_to(self, player: str, room: str) -> int:
        return self._count(room, f"read:{player}")

    def mark_read(self, player: str, room: str, number: int) -> int:
        """Notes how far the player has read, which never goes back, and returns that."""
        known = self.read_up_to(player, room)
        if (number := min(number, self._count(room, "said"))) > known:
            self._set(player, room, f"read:{player}", number)
        return max(known, number)

    def is_muted(self, player: str, room: str) -> bool:
        return bool(self._count(room, f"muted:{player}"))

    def mute(self, player: str, room: str, muted: bool) -> None:
        self._set(player, room, f"muted:{player}", int(muted))
        self._note_erasure(room)  # so that their other devices read it again

    def erase(self, player: str) -> None:
        """Removes the player's messages, and all that is noted of them, from every room."""
        rooms: Any = self._store.smembers(keys.CHATS_OF_PLAYER(player))
        for room in (each.decode() for each in rooms):
            self.remove_all_by(player, room)
            self._store.hdel(keys.CHAT_COUNTERS(room), f"read:{player}", f"muted:{player}")
        self._store.delete(keys.CHATS_OF_PLAYER(player))

    def _note_erasure(self, room: str) -> None:
        self._store.hincrby(keys.CHAT_COUNTERS(room), "erasures")
        wake_participants(self._store, room)

    def _set(self, player: str, room: str, name: str, count: int) -> None:
        self._store.sadd(keys.CHATS_OF_PLAYER(player), room)
        self._store.hset(keys.CHAT_COUNTERS(room), name, str(count))

    def _count(self, room: str, name: str) -> int:
        count: Any = self._store.hget(keys.CHAT_COUNTERS(room), name)
        return int(count or 0)


def _numbered(stored: Iterable[tuple[bytes, float]]) -> list[Message]:
    return [replace(json.decode(each, type=Message), id=int(score)) for each, score in stored]
