"""Mails people on a roster their personal links."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import NamedTuple

from projections.tournaments.loader import TournamentLoader
from projections.tournaments.state import Tournament
from referee.decide.tournaments.authority import check_official, check_status
from referee.notices.channels import Channel, Channels
from referee.notices.notice import Notice
from referee.notices.outbox import DeliveryStatus, Outbox, Recipient
from referee.players.directory import Player
from referee.support import limits
from referee.support.errors import Forbidden, NotNow
from referee.support.limits import Limits, TooOften
from referee.support.wall_clock import now
from referee.tournaments.contacts import Contacts


class Mailing(NamedTuple):
    """What came of a request to mail invitations."""

    queued: int
    held_back: int
    reason: str | None
    """The limit that held some back."""


def recipient_of(tournament: Tournament, entrant: int) -> Recipient:
    """Where the outbox keeps an entrant's invitation. A link that is replaced has yet to be mailed."""
    found = tournament.entrants[entrant]
    return Recipient(tournament.id, f"{found.card}-{found.reinvited}")


@dataclass(frozen=True)
class InvitationMail:
    """Puts invitations into the outbox, and says how they have fared. `workers.delivery.invitations` sends them."""

    tournaments: TournamentLoader
    contacts: Contacts
    channels: Channels
    outbox: Outbox
    limits: Limits

    def send(self, official: Player, tournament_id: str, entrants: Collection[int] | None = None) -> Mailing:
        """Mails these entrants their links, or all who have had none, as far as the limits allow."""
        tournament = self.tournaments.latest(tournament_id)
        check_official(tournament, official.id)
        check_status(tournament, "open", "running")
        self.channels.require("email")
        if official.guest:
            raise Forbidden("Only somebody with an account can have invitations mailed. Make one under Settings.")
        addresses, statuses = self._addresses(tournament), self._statuses(tournament)
        wanted = [each for each in addresses if statuses[each] is None] if entrants is None else sorted(set(entrants))
        if missing := [each for each in wanted if each not in addresses]:
            raise NotNow(f"Entrant {missing[0]} has no address, or no invitation that is still open.")
        refusals = [
            each for number in wanted if (each := self._queue(official.id, tournament, number, addresses[number]))
        ]
        if refusals and len(refusals) == len(wanted):
            raise refusals[-1]
        return Mailing(len(wanted) - len(refusals), len(refusals), str(refusals[-1]) if refusals else None)

    def statuses_for(self, official: str | None, tournament_id: str) -> dict[int, DeliveryStatus | None]:
        """How the mail has fared for each open invitation that has an address. None where there has been none."""
        tournament = self.tournaments.latest(tournament_id)
        check_official(tournament, official)
        return self._statuses(tournament)

    def address_to_offer(self, player: str | None, tournament: Tournament, entrant: int, code: str) -> str | None:
        """The address that a mailed link proves to be its reader's, if they have none for their notices yet."""
        if player and self.channels.mailbox(player):
            return None
        return self.contacts.mailed_address(tournament, entrant, code)

    def subscribe(self, player: str, tournament: Tournament, code: str) -> None:
        """Sends the player's notices to the address that their invitation was mailed to, if `code` came with it."""
        entrant = tournament.entrant_of(player)
        if entrant and (address := self.contacts.mailed_address(tournament, entrant.number, code)):
            self.channels.add_roster_mailbox(player, address)

    def _addresses(self, tournament: Tournament) -> dict[int, str]:
        """The address of each person whose invitation is still open, unless their own notices bring it by mail."""
        open_places = [each for each in tournament.entrants.values() if not (each.is_claimed or each.withdrawn)]
        channels = self.channels.of_each({each.invitee for each in open_places if each.invitee})
        by_mail = {player for player, own in channels.items() if any(map(_mails_invitations, own))}
        waiting = {each.number for each in open_places if each.invitee not in by_mail}
        people = self.contacts.people(tournament)
        return {number: each.email for number, each in people.items() if each.email and number in waiting}

    def _statuses(self, tournament: Tournament) -> dict[int, DeliveryStatus | None]:
        numbers = list(self._addresses(tournament))
        return dict(
            zip(numbers, self.outbox.statuses([recipient_of(tournament, each) for each in numbers]), strict=True)
        )

    def _queue(self, official: str, tournament: Tournament, entrant: int, address: str) -> TooOften | None:
        try:
            self.limits.spend(limits.INVITATIONS, official)
            self.limits.spend(limits.INVITATIONS_TO_ADDRESS, address.lower())
        except TooOften as refusal:
            return refusal
        recipient = recipient_of(tournament, entrant)
        self.outbox.set_status(recipient, DeliveryStatus())
        self.outbox.add(recipient, Notice("invitation", tournament.id, entrant), now())
        return None


def _mails_invitations(channel: Channel) -> bool:
    return channel.kind == "email" and channel.takes(Notice("invited"))
