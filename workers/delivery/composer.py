"""Gathers what is needed to word a notice, and checks that one which waits is still true."""

from contextlib import suppress
from dataclasses import dataclass
from email.message import EmailMessage

from games.kit.catalogue import UnknownGame
from projections.errors import NotFound
from projections.match.loader import MatchLoader
from referee.club.nudges import still_waits
from referee.moderation.record import ModerationRecord
from referee.moderation.reports import Reports
from referee.notices.channels import Channel, Channels
from referee.notices.notice import Notice, occasions
from referee.players.accounts import Accounts
from referee.players.directory import Player, Players
from referee.talk.messages import Messages
from referee.tournaments.notices import TournamentNotices
from referee.tournaments.queries.tournaments import TournamentQueries
from referee.tournaments.talk import announcements_room
from workers.delivery import mail, wording
from workers.delivery.tournament_wording import tournament_notice
from workers.delivery.wording import NoticeText


@dataclass(frozen=True)
class NoticeComposer:
    site: str
    """The service's public address."""
    matches: MatchLoader
    tournament_queries: TournamentQueries
    tournament_notices: TournamentNotices
    messages: Messages
    moderation_record: ModerationRecord
    reports: Reports
    players: Players
    accounts: Accounts
    channels: Channels

    def text(self, notice: Notice, reader: Player) -> NoticeText | None:
        """The notice in words, or None if it is no longer true."""
        with suppress(NotFound, UnknownGame):
            return self.listed_text(notice, reader) if self._holds(notice, reader.id) else None
        return None

    def listed_text(self, notice: Notice, reader: Player) -> NoticeText | None:
        """The same, even if it has been overtaken by events. None if what it told of has been erased."""
        with suppress(NotFound, UnknownGame):
            if notice.is_about_a_match:
                return self._of_match(notice, reader)
            if notice.match:
                return self._of_tournament(notice, reader)
            reason = "" if notice.kind == "report" else self.moderation_record.one(notice.since).reason
            return wording.moderation_notice(notice, reader, reason, self.site)
        return None

    def requested_mail(self, notice: Notice, mailbox: Channel, reader: Player) -> EmailMessage:
        """The mail with a link to reset the password, or to confirm the address."""
        if notice.kind == "reset":
            return mail.reset(reader.name, f"{self.site}/reset/{self.accounts.reset_code(reader.id)}")
        return mail.confirmation(f"{self.site}/confirm/{self.channels.link_code('confirm', mailbox)}")

    def _holds(self, notice: Notice, reader: str) -> bool:
        match notice.kind:
            case "mention" | "event_mention":
                return self.messages.read_up_to(reader, notice.match) < notice.since
            case "announcement" | "removed" | "renamed":
                return True
            case "report":
                return self.reports.is_open(notice.since)
            case "nudge":
                return still_waits(self.matches.latest(notice.match), reader, notice)
        if notice.is_about_a_match:
            called_for = occasions(self.matches.latest(notice.match))
        else:
            called_for = self.tournament_notices.of(self.tournament_queries.see(reader, notice.match).tournament)
        return any((each.player, each.notice) == (reader, notice) for each in called_for)

    def _of_match(self, notice: Notice, reader: Player) -> NoticeText | None:
        match = self.matches.latest(notice.match)
        about: set[str | None] = {each.last_player for each in match.attendance}
        if notice.kind == "challenge":
            about = {match.origin.host}
        elif reader.id not in match.players:  # they have left, and who sits there now may be private
            return None
        elif notice.kind == "mention":
            about = {self._author(notice, reader)}
        elif notice.kind == "nudge":
            about = {match.attendance[notice.since - 1].last_player if notice.since else match.origin.host}
        names = self.players.shown_names(each for each in about if each and each != reader.id)
        return wording.match_notice(notice, match, reader, names, self.site)

    def _of_tournament(self, notice: Notice, reader: Player) -> NoticeText | None:
        seen, words = self.tournament_queries.see(reader.id, notice.match, recent_names=True), ""
        if notice.kind == "event_mention":
            author = self._author(notice, reader)
            entrant = seen.tournament.entrant_of(author)
            words = seen.narrator.name(entrant.number) if entrant else self.players.shown_names([author])[author]
        elif notice.kind == "announcement":
            if (said := self.messages.one(announcements_room(notice.match), notice.since)) is None:
                return None
            words = said.text
        return tournament_notice(notice, seen, reader, self.site, words)

    def _author(self, notice: Notice, reader: Player) -> str:
        """Who wrote the message that a notice is of. Raises `NotFound` if it is gone, or hidden from the reader."""
        for message in self.messages.heard_by(reader.id, notice.match, notice.since - 1, limit=1):
            if message.id == notice.since:
                return message.player
        raise NotFound("There is no such message.")
