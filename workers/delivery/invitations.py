"""Sends a roster's invitations, to people who are not players yet and have no channel."""

from dataclasses import dataclass
from email.message import EmailMessage
from functools import partial

from msgspec.structs import replace

from games.kit.words import isolated
from projections.tournaments.loader import TournamentLoader
from projections.tournaments.state import Tournament
from projections.views.narration import span_in_words
from referee.notices.channels import NO_MAIL
from referee.notices.notice import Notice
from referee.notices.outbox import DeliveryStatus, Outbox, Recipient
from referee.players.directory import Players
from referee.support.settings import Settings
from referee.support.wall_clock import now
from referee.tournaments.contacts import Contacts
from referee.tournaments.invitation_mail import recipient_of
from workers.delivery import mail
from workers.delivery.attempts import attempt
from workers.delivery.errors import Rejected, Undelivered
from workers.delivery.wording import local_time

MOST_TRIES = 10
"""About four hours' worth. The organiser then sees why it failed, and can send it again."""


@dataclass(frozen=True)
class InvitationSender:
    settings: Settings
    outbox: Outbox
    tournaments: TournamentLoader
    contacts: Contacts
    players: Players

    def deliver(self, recipient: Recipient, status: DeliveryStatus) -> None:
        """Sends the invitation that waits, if it is still open."""
        for notice in list(self.outbox.waiting(recipient))[:1]:
            self.outbox.set_status(recipient, status.failed(now()))  # beforehand, so that a job which crashes backs off
            send = partial(self._send, self.tournaments.latest(notice.match), notice.since, recipient)
            attempt(self.outbox, recipient, send, partial(self._settle, recipient, notice, status))

    def _settle(self, recipient: Recipient, notice: Notice, before: DeliveryStatus, why: Undelivered | None) -> None:
        status = replace(before.failed(now()), trouble=str(why)) if why else DeliveryStatus(delivered=now())
        if why and not isinstance(why, Rejected) and status.failures < MOST_TRIES:
            self.outbox.set_status(recipient, replace(status, trouble=f"{why} It will be tried again."))
            return
        self.outbox.set_status(recipient, status)
        self.outbox.remove(recipient, [notice])

    def _send(self, tournament: Tournament, number: int, recipient: Recipient) -> None:
        entrant, person = tournament.entrants[number], self.contacts.people(tournament).get(number)
        is_open = tournament.status in ("open", "running") and not (entrant.is_claimed or entrant.withdrawn)
        if not (is_open and person and person.email and recipient == recipient_of(tournament, number)):
            return
        if self.settings.mail is None:
            raise Undelivered(NO_MAIL)
        mail.send(self.settings.mail, person.email, self._mail(tournament, number, person.name))

    def _mail(self, tournament: Tournament, number: int, name: str) -> EmailMessage:
        terms, organiser = tournament.terms, self.players.one(tournament.organiser)
        link = f"{self.settings.public_url}/tournaments/{tournament.id}/join/"
        link += f"{self.contacts.invitation(tournament, number)}?mail={self.contacts.mail_code(tournament, number)}"
        offer = f"{isolated(organiser.name) if organiser else 'The organiser'} has kept a place for {isolated(name)}"
        offer += f" in {isolated(' '.join(terms.name.split()))}, a tournament of {tournament.game.name}."
        if terms.starts_at and organiser and not tournament.start:
            offer += f" It starts on {local_time(terms.starts_at, organiser)}."
            if terms.check_in_minutes:
                offer += f" You must also check in, within {span_in_words(60 * terms.check_in_minutes)} before that."
        return mail.invitation(tournament.game.name, offer, link)
