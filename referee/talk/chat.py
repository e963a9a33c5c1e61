"""A match's chat."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from msgspec import Struct

from games.kit import Seat
from projections.match.loader import MatchLoader
from projections.match.state import Match
from referee.notices.notice import Notice
from referee.notices.scheduler import NoticeScheduler
from referee.players import names
from referee.players.directory import Players
from referee.support import limits
from referee.support.limits import Limits
from referee.talk.mentions import mentioned
from referee.talk.messages import KEPT_MESSAGES, Message, Messages, one_line
from referee.talk.participants import check_participant


class NamedMessage(Struct, frozen=True):
    """A message with its author's name and seat."""

    id: int
    time: datetime
    player: str
    text: str
    mentions: tuple[str, ...]
    name: str
    seat: Seat | None = None

    @classmethod
    def of(cls, message: Message, name: str, seat: Seat | None = None) -> "NamedMessage":
        return cls(message.id, message.time, message.player, message.text, message.mentions, name, seat)


class ChatPage(NamedTuple):
    """One page of a chat, with how far the reader has read."""

    messages: list[NamedMessage]
    has_more: bool
    read_up_to: int
    handles: list[str]
    """What the reader can put after an @, to mention somebody else."""
    is_muted: bool


class ChatNews(NamedTuple):
    """The messages that a live stream has yet to send."""

    messages: list[NamedMessage]
    erasures: int
    """A count that grows whenever messages are erased."""


@dataclass(frozen=True)
class Chat:
    """Lets those who have a part in a match talk."""

    messages: Messages
    matches: MatchLoader
    players: Players
    notice_scheduler: NoticeScheduler
    limits: Limits

    def say(self, player: str, match_id: str, text: str, command: str | None = None) -> NamedMessage:
        """Adds a message, and schedules a notice for each player whom it mentions."""
        match, text = self._match_of(player, match_id), one_line(text)
        self.limits.spend(limits.MESSAGES, player)
        said = self.messages.add(match.id, player, text, mentioned(text, self._handles(match)) - {player}, command)
        if told := self.messages.listeners(match.id, player, said.mentions):
            self.notice_scheduler.tell(told, Notice("mention", match.id, said.id))
        return self._named(match, [said])[0]

    def read(self, player: str, match_id: str, after: int, limit: int) -> ChatPage:
        """The messages after the one with that id, oldest first."""
        match = self._match_of(player, match_id)
        found = self._named(match, self.messages.heard_by(player, match.id, after, limit + 1))
        handles = dict.fromkeys(handle for handle, whose in self._handles(match) if whose != player)
        read, is_muted = self.messages.read_up_to(player, match.id), self.messages.is_muted(player, match.id)
        return ChatPage(found[:limit], len(found) > limit, read, list(handles), is_muted)

    def news(self, player: str, match_id: str, after: int, limit: int = KEPT_MESSAGES) -> ChatNews:
        """The messages after the one with that id, and the count of erasures. A live stream asks whenever it wakes."""
        match = self._match_of(player, match_id)
        found = self.messages.heard_by(player, match.id, after, limit)
        return ChatNews(self._named(match, found), self.messages.erasures(match.id))

    def transcript(self, match: Match) -> list[NamedMessage]:
        """All the messages, for a reader whom the caller has already admitted, such as an arbiter."""
        return self._named(match, self.messages.after(match.id))

    def mark_read(self, player: str, match_id: str, number: int) -> int:
        return self.messages.mark_read(player, self._match_of(player, match_id).id, number)

    def mute(self, player: str, match_id: str, muted: bool) -> None:
        self.messages.mute(player, self._match_of(player, match_id).id, muted)

    def _match_of(self, player: str, match_id: str) -> Match:
        return check_participant(player, self.matches.latest(match_id))

    def _named(self, match: Match, said: Sequence[Message]) -> list[NamedMessage]:
        authors = self.players.shown_names(each.player for each in said)
        seats = {author: next(iter(match.seats_of(author)), None) for author in authors}
        return [NamedMessage.of(each, authors[each.player], seats[each.player]) for each in said]

    def _handles(self, match: Match) -> list[tuple[str, str]]:
        """What may follow an @, and whom it means: the players' names, and those of their seats."""
        named = [(each.name, each.id) for each in self.players.find(match.players).values()]
        seated = [(match.game.seat_names[seat], each.player) for seat, each in enumerate(match.seats) if each.player]
        return sorted((name, player) for name, player in named if name != names.GUEST) + seated
