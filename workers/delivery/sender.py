"""Delivers what waits for one channel: at least once, merged, and only what is still true."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from datetime import UTC, datetime, time, timedelta
from email.message import EmailMessage
from functools import partial
from zoneinfo import ZoneInfo

from msgspec.structs import replace

from events.cold.errors import ColdAway
from projections.tournaments.state import is_tournament
from referee.matches.journal import Journal, NoteKind
from referee.notices.channels import NO_MAIL, Channel, Channels
from referee.notices.notice import Notice
from referee.notices.outbox import DeliveryStatus, Outbox, Recipient
from referee.players.directory import Player, Players
from referee.support import limits
from referee.support.errors import NotNow
from referee.support.ids import new_id
from referee.support.keyring import Keyring
from referee.support.limits import Limits
from referee.support.settings import Settings
from referee.support.wall_clock import now
from workers.delivery import mail, outgoing, push, webhooks, wording
from workers.delivery.attempts import attempt
from workers.delivery.composer import NoticeComposer
from workers.delivery.errors import Gone, Rejected, TooSoon, Undelivered
from workers.delivery.invitations import InvitationSender
from workers.delivery.wording import Digest, NoticeText

DIGEST_TIME = time(8)
WAIT_FOR_COLD_STORE = timedelta(minutes=10)
SAID_BETTER_BY = {"turn": ("reminder", "nudge"), "started": ("turn", "reminder", "nudge")}
MOST_FAILURES = 175
"""How many failures in a row make the sender give up on a channel: about a week's worth."""
DELAYS_BETWEEN_MAILS = 5
"""The least time between two mails of notices, in multiples of the `notice_delay` setting."""


@dataclass(frozen=True)
class NoticeSender:
    settings: Settings
    composer: NoticeComposer
    invitations: InvitationSender
    outbox: Outbox
    channels: Channels
    players: Players
    keyring: Keyring
    journal: Journal
    limits: Limits

    def deliver(self, recipient: Recipient) -> None:
        """Sends the recipient's next message, unless the channel must still wait, and schedules the one after."""
        reader = self.players.one(recipient.player)
        channel = next((each for each in self.channels.of(recipient.player) if each.id == recipient.channel), None)
        if reader and channel:
            deliver_next = partial(self._deliver_next, channel, reader)
        elif is_tournament(recipient.player):
            deliver_next = partial(self.invitations.deliver, recipient)
        else:
            self.outbox.close(recipient)
            return
        record = self.outbox.status(recipient)
        try:
            if record.not_before is None or record.not_before <= now():
                deliver_next(record)
        finally:
            self.outbox.reschedule(recipient)

    def test(self, channel: Channel) -> None:
        """Sends a test notice at once, so that whoever pressed the button learns what happened."""
        if not channel.confirmed:
            raise NotNow("Confirm the address first, by the link that was sent to it.")
        self.limits.spend(limits.TESTS, channel.player)
        try:
            self._send(channel, [wording.test_notice(new_id(None), self.settings.public_url)])
        except Undelivered as trouble:
            raise NotNow(f"The test did not arrive. {trouble}") from None
        self.outbox.set_status(channel.recipient, DeliveryStatus(delivered=now()))
        self.outbox.reschedule(channel.recipient)

    def _deliver_next(self, channel: Channel, reader: Player, record: DeliveryStatus) -> None:
        if held_until := self._held_for_digest(channel, reader):
            self.outbox.set_status(channel.recipient, replace(record, not_before=held_until))
            return
        # Counted as failed beforehand, so that a job which crashes or is killed backs off like any other.
        self.outbox.set_status(channel.recipient, record.failed(now()))
        self.outbox.reschedule(channel.recipient)
        notices, send = self._next_message(channel, reader)
        if not notices:
            self.outbox.set_status(channel.recipient, record)
            return
        attempt(self.outbox, channel.recipient, send, partial(self._settle, channel, notices, record))

    def _settle(
        self, channel: Channel, notices: Collection[Notice], before: DeliveryStatus, trouble: Undelivered | None
    ) -> None:
        if isinstance(trouble, TooSoon):
            self.outbox.set_status(channel.recipient, replace(before, not_before=now() + trouble.wait))
        elif trouble:
            self._failed(channel, notices, before.failed(now()), trouble)
        else:
            self._sent(channel, notices)

    def _failed(self, channel: Channel, notices: Collection[Notice], status: DeliveryStatus, why: Undelivered) -> None:
        self.outbox.set_status(channel.recipient, replace(status, trouble=str(why)))
        self._journal(channel, notices, "notice_failed", "failed")
        if isinstance(why, Gone) or status.failures >= MOST_FAILURES:
            self._give_up(channel, why)
        elif isinstance(why, Rejected):
            self.outbox.remove(channel.recipient, notices)

    def _sent(self, channel: Channel, notices: Collection[Notice]) -> None:
        self.outbox.remove(channel.recipient, notices)
        self._journal(channel, notices, "notice_sent", "was sent")
        spaced = channel.kind == "email" and not any(notice.is_requested_mail for notice in notices)
        quiet_until = now() + DELAYS_BETWEEN_MAILS * self.settings.notice_delay if spaced else None
        self.outbox.set_status(channel.recipient, DeliveryStatus(delivered=now(), not_before=quiet_until))

    def _held_for_digest(self, channel: Channel, reader: Player) -> datetime | None:
        """When the channel's next digest goes out, if its notices must wait for that."""
        waiting = self.outbox.waiting(channel.recipient) if channel.digest else {}
        if not waiting or any(notice.is_requested_mail for notice in waiting):
            return None
        earliest = min(now(), *waiting.values()).astimezone(ZoneInfo(reader.time_zone))
        day = earliest.date() + timedelta(days=earliest.time() > DIGEST_TIME)
        morning = datetime.combine(day, DIGEST_TIME, earliest.tzinfo)
        return morning.astimezone(UTC) if morning > now() else None

    def _journal(self, channel: Channel, notices: Collection[Notice], kind: NoteKind, outcome: str) -> None:
        """Notes in each match's journal how the delivery went. An arbiter may read it, so it names no address."""
        for notice in (each for each in notices if each.is_about_a_match):
            text = f"A {notice.kind} notice by {channel.kind} {outcome}."
            self.journal.note(notice.match, channel.player, kind, text)

    def _next_message(self, channel: Channel, reader: Player) -> tuple[Collection[Notice], Callable[[], None]]:
        """The notices to send now, and a function that sends them. Those no longer true or wanted are removed.

        A requested mail goes alone. Otherwise one notice that is due takes along all the others, except reminders for
        later.
        """
        waiting = self.outbox.waiting(channel.recipient)
        if requested := next((notice for notice in waiting if notice.is_requested_mail), None):
            return [requested], partial(self._mail, channel, self.composer.requested_mail(requested, channel, reader))
        candidates = [notice for notice, due in waiting.items() if notice.kind != "reminder" or due <= now()]
        lines, untrue = {}, []
        for notice in candidates:
            try:
                if channel.takes(notice) and (line := self.composer.text(notice, reader)):
                    lines[notice] = line
                else:
                    untrue.append(notice)
            except ColdAway:  # it must not hold up a turn in a live match
                self.outbox.postpone(channel.recipient, notice, now() + WAIT_FOR_COLD_STORE)
        self.outbox.remove(channel.recipient, untrue)
        any_due = any(waiting[notice] <= now() for notice in lines)
        return list(lines) if any_due else [], partial(self._send, channel, _merged(lines.values()))

    def _send(self, channel: Channel, lines: list[NoticeText]) -> None:
        digest, channels = Digest(lines, f"{self.settings.public_url}/"), self.channels
        if channel.kind == "email":
            unsubscribe = f"{self.settings.public_url}/unsubscribe/{channels.link_code('unsubscribe', channel)}"
            reader = self.players.one(channel.player)
            links = self.composer.personal_links(lines, reader) if reader else []
            self._mail(channel, mail.notices(digest, unsubscribe, channel.digest, links))
            return
        if channel.browser:
            request = push.request(self.keyring, channel.address, channel.browser, digest, self.settings.push_contact)
        elif channel.kind == "webhook":
            request = webhooks.signed(channels.signing_secret(channel), channel.player, digest)
        else:
            request = webhooks.discord(digest) if channel.kind == "discord" else webhooks.slack(digest)
        outgoing.post(self.settings.outgoing_hosts, channel.address, request)

    def _mail(self, mailbox: Channel, message: EmailMessage) -> None:
        if self.settings.mail is None:
            raise Undelivered(NO_MAIL)
        mail.send(self.settings.mail, mailbox.address, message)

    def _give_up(self, channel: Channel, trouble: Undelivered) -> None:
        """Stops delivering to a channel.

        A browser's is removed, since it can simply subscribe again. Any other stays, switched off, to show its owner
        why.
        """
        if channel.browser:
            self.channels.remove(channel)
            return
        self.channels.choose_topics(channel, ())
        self.outbox.close(channel.recipient)
        self.outbox.set_status(channel.recipient, DeliveryStatus(trouble=f"{trouble} Its notices were switched off."))


def _merged(lines: Collection[NoticeText]) -> list[NoticeText]:
    """The texts without duplicates or any that another of their match makes needless, the most pressing first."""
    present = {(line.match, line.kind) for line in lines}
    kept = {
        (line.url, line.text): line
        for line in lines
        if not any((line.match, kind) in present for kind in SAID_BETTER_BY.get(line.kind, ()))
    }
    return sorted(kept.values(), key=lambda line: line.kind not in ("reminder", "nudge"))
