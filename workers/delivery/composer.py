"""Gathers what is needed to word a notice, and checks that one which waits is still true."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from email.message import EmailMessage

from msgspec.structs import replace

from events.cold.errors import ColdDamaged
from games.kit.catalogue import UnknownGame
from games.kit.words import isolated
from projections.errors import NotFound
from projections.match.loader import MatchLoader
from referee.club.nudges import still_waits
from referee.club.season_queries import SeasonQueries
from referee.moderation.record import ModerationRecord
from referee.moderation.reports import Reports
from referee.notices.channels import Channel, Channels
from referee.notices.notice import Notice, occasions
from referee.players.accounts import Accounts
from referee.players.directory import Player, Players
from referee.talk.messages import Messages
from referee.tournaments.contacts import Contacts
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
    contacts: Contacts
    season_queries: SeasonQueries
    messages: Messages
    moderation_record: ModerationRecord
    reports: Reports
    players: Players
    accounts: Accounts
    channels: Channels

    def text(self, notice: Notice, reader: Player) -> NoticeText | None:
        """The notice in words, or None if it is no longer true."""
        with suppress(NotFound, UnknownGame, ColdDamaged):  # or it would hold up the channel's others for ever
            return self.listed_text(notice, reader) if self._holds(notice, reader.id) else None
        return None

    def listed_text(self, notice: Notice, reader: Player) -> NoticeText | None:
        """The same, even if it has been overtaken by events. None if what it told of has been erased."""
        with suppress(NotFound, UnknownGame):
            if notice.is_about_a_match:
                return self._of_match(notice, reader)
            if notice.kind == "season_ended":
                return wording.season_notice(notice, self.season_queries.see(notice.match), reader, self.site)
            if notice.match:
                return self._of_tournament(notice, reader)
            reason = self.moderation_record.one(notice.since).reason if notice.kind in ("removed", "renamed") else ""
            return wording.moderation_notice(notice, reader, reason, self.site)
        return None

    def requested_mail(self, notice: Notice, mailbox: Channel, reader: Player) -> EmailMessage:
        """The mail with a link to reset the password, or to confirm the address."""
        if notice.kind == "reset":
            return mail.reset(reader.name, f"{self.site}/reset/{self.accounts.reset_code(reader.id)}")
        return mail.confirmation(f"{self.site}/confirm/{self.channels.link_code('confirm', mailbox)}")

    def personal_links(self, lines: Iterable[NoticeText], reader: Player) -> list[str]:
        """A guest's own links to the tournaments that these notices are of, since mail is often read on another device.

        A link that an official has replaced is left to that official.
        """
        links = []
        for tournament_id in dict.fromkeys(each.tournament for each in lines if each.tournament and reader.guest):
            tournament = self.tournament_queries.see(reader.id, tournament_id).tournament
            own, kept = tournament.entrant_of(reader.id), tournament.place_kept_for(reader.id)
            place = own if own and self.contacts.guest_behind_link(tournament, own.number) else None if own else kept
            if place and place.card and not place.reinvited:
                code = self.contacts.invitation(tournament, place.number)
                links.append(f"{self.site}/tournaments/{tournament.id}/join/{code}")
        return links

    def _holds(self, notice: Notice, reader: str) -> bool:
        match notice.kind:
            case "mention" | "event_mention":
                return self.messages.read_up_to(reader, notice.match) < notice.since
            case "announcement" | "season_ended" | "reviewed" | "removed" | "renamed" | "reinstated" | "appointed":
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
        elif notice.kind == "declined":
            about = set(match.declined[notice.since - 1 : notice.since])
        elif notice.kind == "mention":
            about = {self._author(notice, reader)}
        elif notice.kind == "nudge":
            about = {match.attendance[notice.since - 1].last_player if notice.since else match.origin.host}
        names = self.players.shown_names(each for each in about if each and each != reader.id)
        mentions = {player: isolated(name) for player, name in names.items()}
        text = wording.match_notice(notice, match, reader, mentions, self.site)
        if not (fixture := match.origin.fixture):
            return text
        text = replace(text, tournament=fixture.tournament)
        if notice.kind not in ("turn", "reminder", "nudge"):
            return text
        table = self.tournament_queries.see(reader.id, fixture.tournament)
        date = table.round_dates.get(table.tournament.table(fixture.table).round)
        return (
            replace(text, text=f"{text.text} The round should be over by {wording.local_time(date, reader)}.")
            if date
            else text
        )

    def _of_tournament(self, notice: Notice, reader: Player) -> NoticeText | None:
        seen, words = self.tournament_queries.see(reader.id, notice.match, recent_names=True), ""
        if notice.kind == "event_mention":
            author = self._author(notice, reader)
            entrant = seen.tournament.entrant_of(author)
            name = seen.narrator.name(entrant.number) if entrant else self.players.shown_names([author])[author]
            words = isolated(name)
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
