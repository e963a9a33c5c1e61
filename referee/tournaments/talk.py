"""A tournament's announcements, which everybody can read, and its chat, which is for those who take part."""

from collections.abc import Sequence
from dataclasses import dataclass

from events.keys import side_stream
from games.kit import Refusal
from projections.errors import NotFound
from projections.tournaments.loader import TournamentLoader
from projections.tournaments.state import Tournament
from referee.decide.tournaments.authority import check_official, is_official
from referee.notices.notice import Notice
from referee.notices.scheduler import NoticeScheduler
from referee.players import names
from referee.players.directory import Players
from referee.support import limits
from referee.support.errors import Forbidden
from referee.support.limits import Limits
from referee.support.texts import checked
from referee.talk.chat import ChatPage, NamedMessage
from referee.talk.mentions import mentioned
from referee.talk.messages import KEPT_MESSAGES, Message, Messages, one_line
from referee.tournaments.contacts import Contacts

LONGEST_ANNOUNCEMENT = 2000


def announcements_room(tournament_id: str) -> str:
    return side_stream(tournament_id, "announcements")


def may_chat(tournament: Tournament, player: str | None) -> bool:
    """Whether the player is an official, or an entrant whom no official has put out."""
    entrant = tournament.entrant_of(player)
    is_in = entrant is not None and not entrant.removed and entrant.number not in tournament.disqualified
    return is_in or is_official(tournament, player)


@dataclass(frozen=True)
class TournamentTalk:
    messages: Messages
    tournaments: TournamentLoader
    contacts: Contacts
    players: Players
    notice_scheduler: NoticeScheduler
    limits: Limits

    def announce(self, official: str, tournament_id: str, text: str, command: str | None = None) -> NamedMessage:
        """Posts an announcement, and tells every entrant who has not withdrawn, and the organiser."""
        tournament = self.tournaments.latest(tournament_id)
        check_official(tournament, official)
        text = "\n".join(checked(text, LONGEST_ANNOUNCEMENT, "text: An announcement").strip().splitlines())
        if not text:
            raise Refusal("text: An announcement needs some text.")
        self.limits.spend(limits.ANNOUNCEMENTS, official)
        said = self.messages.add(announcements_room(tournament.id), official, text, (), command)
        entrants = {each.player for each in tournament.entrants.values() if each.left_out or not each.withdrawn}
        # These have chosen to take part. Anybody can be made an arbiter, unasked.
        told = filter(None, {*entrants, tournament.organiser} - {official})
        self.notice_scheduler.tell(told, Notice("announcement", tournament.id, said.id))
        return self._named(tournament, [said])[0]

    def announcements(self, tournament_id: str, count: int = KEPT_MESSAGES) -> list[NamedMessage]:
        """Newest first."""
        tournament = self.tournaments.latest(tournament_id)
        return self._named(tournament, self.messages.latest(announcements_room(tournament.id), count))

    def take_down(self, official: str, tournament_id: str, number: int) -> None:
        """Removes an announcement. Any notice of it that has not gone out yet never will."""
        check_official(self.tournaments.latest(tournament_id), official)
        if self.messages.one(room := announcements_room(tournament_id), number) is None:
            raise NotFound("There is no such announcement.")
        self.messages.remove(room, number)

    def say(self, player: str, tournament_id: str, text: str, command: str | None = None) -> NamedMessage:
        tournament, text = self.admitted(player, tournament_id), one_line(text)
        self.limits.spend(limits.MESSAGES, player)
        called = mentioned(text, self._handles(tournament)) - {player} if "@" in text else ()
        said = self.messages.add(tournament.id, player, text, called, command)
        if told := self.messages.listeners(tournament.id, player, said.mentions):
            self.notice_scheduler.tell(told, Notice("event_mention", tournament.id, said.id))
        return self._named(tournament, [said])[0]

    def read(self, player: str, tournament_id: str, after: int, limit: int) -> ChatPage:
        """The messages after the one with that id, oldest first."""
        tournament = self.admitted(player, tournament_id)
        found = self._named(tournament, self.messages.heard_by(player, tournament.id, after, limit + 1))
        handles = dict.fromkeys(handle for handle, whose in self._handles(tournament) if whose != player)
        read, is_muted = self.messages.read_up_to(player, tournament.id), self.messages.is_muted(player, tournament.id)
        return ChatPage(found[:limit], len(found) > limit, read, list(handles), is_muted)

    def count_unread(self, player: str | None, tournament: Tournament) -> int:
        if not (player and may_chat(tournament, player)):
            return 0
        unread = self.messages.heard_by(player, tournament.id, self.messages.read_up_to(player, tournament.id))
        return sum(each.player != player for each in unread)

    def mark_read(self, player: str, tournament_id: str, number: int) -> int:
        return self.messages.mark_read(player, self.admitted(player, tournament_id).id, number)

    def mute(self, player: str, tournament_id: str, muted: bool) -> None:
        self.messages.mute(player, self.admitted(player, tournament_id).id, muted)

    def admitted(self, player: str, tournament_id: str) -> Tournament:
        """Returns the tournament, or raises unless the player may use its chat."""
        tournament = self.tournaments.latest(tournament_id)
        if not may_chat(tournament, player):
            raise Forbidden("A tournament's chat is for its entrants and officials.")
        return tournament

    def _named(self, tournament: Tournament, said: Sequence[Message]) -> list[NamedMessage]:
        authors = self._names(tournament, {each.player for each in said}) if said else {}
        return [NamedMessage.of(each, authors[each.player]) for each in said]

    def _handles(self, tournament: Tournament) -> list[tuple[str, str]]:
        entrants = (each.player for each in tournament.entrants.values() if each.player and not each.removed)
        known = self._names(tournament, {tournament.organiser, *tournament.arbiters, *entrants})
        return sorted((name, each) for each, name in known.items() if name not in (names.GUEST, names.FORMER_PLAYER))

    def _names(self, tournament: Tournament, players: set[str]) -> dict[str, str]:
        """The players' names as the standings have them: from the roster, if they are on it."""
        roster = {tournament.entrants[number].player: each for number, each in self.contacts.people(tournament).items()}
        own_names = self.players.shown_names(players)
        return {each: roster[each].name if each in roster else name for each, name in own_names.items()}
