"""Where each player wants to be told: a mailbox, browsers and webhooks."""

from base64 import b64encode
from collections.abc import Collection, Mapping
from datetime import datetime
from typing import Any, Literal

from cryptography.hazmat.primitives.asymmetric.ec import SECP256R1, EllipticCurvePublicKey
from email_validator import EmailNotValidError, validate_email
from itsdangerous import BadData, base64_decode
from msgspec import Struct, json
from msgspec.structs import replace
from redis import Redis

from events import keys
from games.kit import Refusal
from projections.errors import NotFound
from referee.notices.notice import DESCRIPTIONS, TOPICS, Notice, NoticeKind, Topic
from referee.notices.outbox import DeliveryStatus, Outbox, Recipient
from referee.support import limits
from referee.support.errors import NotNow
from referee.support.ids import new_id
from referee.support.keyring import Keyring
from referee.support.limits import Limits
from referee.support.links import Links
from referee.support.settings import Settings
from referee.support.wall_clock import now

HookKind = Literal["webhook", "discord", "slack"]
ChannelKind = Literal["email", "push", HookKind]

MOST_CHANNELS = 12
LONGEST_ADDRESS = 2000
NO_MAIL = "This server sends no e-mail, because its operator has not given it a mail server."
NO_HOSTS = "This server sends nothing to browsers or webhooks, as its operator has not allowed it to call any host."
BAD_KEYS = "A subscription's p256dh must be a P-256 point and its auth 16 bytes, both in base64url."

CHANGE = """#!lua
if redis.call('HEXISTS', KEYS[1], ARGV[1]) == 1 then redis.call('HSET', KEYS[1], ARGV[1], ARGV[2]) end
"""


class Browser(Struct, frozen=True):
    """A push subscription's keys, and the id of the token whose revocation ends it."""

    p256dh: bytes
    auth: bytes
    token: str


class Channel(Struct, frozen=True):
    """One place where a player's notices go."""

    id: str
    player: str
    kind: ChannelKind
    address: str
    created: datetime
    topics: tuple[Topic, ...] = TOPICS
    confirmed: bool = True
    browser: Browser | None = None
    without: tuple[NoticeKind, ...] = ()
    """The kinds within its topics that are switched off."""
    digest: bool = False
    """Its notices are held for one delivery a day."""
    resets: bool = True
    """Whether a mailbox can reset the password. One that came from a roster was added without it."""

    @property
    def kinds(self) -> list[NoticeKind]:
        return [kind for kind, each in DESCRIPTIONS.items() if each.topic in self.topics and kind not in self.without]

    @property
    def recipient(self) -> Recipient:
        return Recipient(self.player, self.id)

    def takes(self, notice: Notice) -> bool:
        """Whether this channel is to be sent the notice."""
        return notice.is_requested_mail or (self.confirmed and notice.kind in self.kinds)


class Channels:
    """Stores, checks and removes players' channels."""

    def __init__(
        self, store: Redis, settings: Settings, outbox: Outbox, keyring: Keyring, links: Links, rate_limits: Limits
    ) -> None:
        self._store = store
        self._settings = settings
        self._outbox = outbox
        self._keyring = keyring
        self._links = links
        self._limits = rate_limits
        self._change = store.register_script(CHANGE)

    def why_not(self, kind: ChannelKind) -> str | None:
        """Why this server has no channels of that kind, if it has none."""
        if kind == "email":
            return None if self._settings.mail else NO_MAIL
        return None if self._settings.outgoing_hosts.origins else NO_HOSTS

    def require(self, kind: ChannelKind) -> None:
        """Raises `NotNow` unless this server has channels of that kind."""
        if reason := self.why_not(kind):
            raise NotNow(reason)

    def of(self, player: str) -> list[Channel]:
        stored: Any = self._store.hvals(keys.CHANNELS(player))
        return sorted((json.decode(each, type=Channel) for each in stored), key=lambda channel: channel.created)

    def of_each(self, players: Collection[str]) -> dict[str, list[Channel]]:
        with self._store.pipeline(transaction=False) as batch:
            for player in players:
                batch.hvals(keys.CHANNELS(player))
            rows = zip(players, batch.execute(), strict=True)
        return {player: [json.decode(each, type=Channel) for each in stored] for player, stored in rows}

    def one(self, player: str, channel_id: str) -> Channel:
        stored: Any = self._store.hget(keys.CHANNELS(player), channel_id)
        if stored is None:
            raise NotFound("You have no such channel.")
        return json.decode(stored, type=Channel)

    def mailbox(self, player: str, confirmed: bool = True) -> Channel | None:
        """The player's mailbox. While they are changing their address they have two, and `confirmed` says which."""
        mailboxes = [channel for channel in self.of(player) if channel.kind == "email"]
        return min(mailboxes, key=lambda each: each.confirmed != confirmed, default=None)

    def status(self, channel: Channel) -> DeliveryStatus:
        """How the channel's latest deliveries have gone."""
        return self._outbox.status(channel.recipient)

    def signing_secret(self, channel: Channel) -> str:
        return "whsec_" + b64encode(self._keyring.derive("webhook", channel.id.encode())).decode()

    def add_mailbox(self, player: str, address: str) -> Channel:
        """Adds an e-mail address, which takes the place of any other once it is confirmed.

        Until then it gets only the request to confirm it.
        """
        try:
            checked = validate_email(address.strip(), check_deliverability=False, allow_smtputf8=False)
        except EmailNotValidError as error:
            raise Refusal(f"That is not an e-mail address. {error}") from None
        address = checked.ascii_email or ""
        if (known := self.mailbox(player)) and known.confirmed and known.resets and known.address == address:
            self._remove_other_mailboxes(known)
            return known
        self._limits.spend(limits.EMAILS, "from", player)
        self._limits.spend(limits.EMAILS, "to", address.lower())
        channel = self._add(Channel(new_id(None), player, "email", address, now(), confirmed=False))
        self._outbox.add(channel.recipient, Notice("confirm"), now())
        return channel

    def add_roster_mailbox(self, player: str, address: str) -> None:
        """Adds an address that the player has shown to be theirs by a mailed invitation, unless they have one."""
        if self.mailbox(player) is None:
            self._add(Channel(new_id(None), player, "email", address, now(), resets=False))

    def add_browser(self, player: str, endpoint: str, p256dh: str, auth: str, token_id: str) -> Channel:
        """Adds a browser's push subscription, which lasts as long as the token `token_id`."""
        try:
            browser = Browser(base64_decode(p256dh), base64_decode(auth), token_id)
            EllipticCurvePublicKey.from_encoded_point(SECP256R1(), browser.p256dh)
        except (BadData, ValueError):
            raise Refusal(BAD_KEYS) from None
        if len(browser.auth) != 16:
            raise Refusal(BAD_KEYS)
        return self._add(Channel(new_id(None), player, "push", self._allowed(endpoint), now(), browser=browser))

    def add_hook(self, player: str, kind: HookKind, address: str) -> Channel:
        return self._add(Channel(new_id(None), player, kind, self._allowed(address), now()))

    def choose_topics(self, channel: Channel, topics: Collection[str]) -> Channel:
        return self._save(replace(channel, topics=tuple(topic for topic in TOPICS if topic in topics), without=()))

    def choose_kinds(self, channel: Channel, kinds: Collection[str]) -> Channel:
        chosen = {each.topic for kind, each in DESCRIPTIONS.items() if kind in kinds}
        without = tuple(kind for kind, each in DESCRIPTIONS.items() if each.topic in chosen and kind not in kinds)
        return self._save(replace(channel, topics=tuple(topic for topic in TOPICS if topic in chosen), without=without))

    def choose(self, channel: Channel, wish: Mapping[str, Any]) -> Channel:
        """Sets whichever of its `topics`, `kinds` and `digest` the wish has."""
        if "topics" in wish:
            channel = self.choose_topics(channel, wish["topics"])
        if "kinds" in wish:
            channel = self.choose_kinds(channel, wish["kinds"])
        if wish.get("digest", channel.digest) != channel.digest:
            channel = self._save(replace(channel, digest=wish["digest"]))
            self._outbox.hasten(channel.recipient)
        return channel

    def link_code(self, purpose: Literal["confirm", "unsubscribe"], mailbox: Channel) -> str:
        """The code for a link in a mail to this mailbox."""
        return self._links.code(purpose, mailbox.player, mailbox.id)

    def linked(self, purpose: Literal["confirm", "unsubscribe"], code: str) -> Channel:
        """The mailbox that a link's code is for. Raises `Forbidden` if the link no longer works."""

        def mailbox_id(player: str) -> str | None:
            return mailbox.id if (mailbox := self.mailbox(player, confirmed=purpose != "confirm")) else None

        player = self._links.holder(purpose, code, mailbox_id)
        return self.one(player, mailbox_id(player) or "")

    def confirm(self, code: str) -> Channel:
        mailbox = self.linked("confirm", code)
        former = self.mailbox(mailbox.player) or mailbox
        confirmed = self._save(
            replace(mailbox, confirmed=True, topics=former.topics, without=former.without, digest=former.digest)
        )
        self._remove_other_mailboxes(confirmed)
        return confirmed

    def unsubscribe(self, code: str) -> Channel:
        """Turns off every topic of a mailbox. The address stays, for resetting the password."""
        return self.choose_topics(self.linked("unsubscribe", code), ())

    def send_reset(self, player: str) -> None:
        """Schedules the mail with a reset link at once, if the player has a confirmed address."""
        if (mailbox := self.mailbox(player)) and mailbox.confirmed and mailbox.resets:
            self._outbox.hasten(mailbox.recipient)
            self._outbox.add(mailbox.recipient, Notice("reset"), now())

    def remove(self, channel: Channel) -> None:
        self._store.hdel(keys.CHANNELS(channel.player), channel.id)
        self._outbox.close(channel.recipient)

    def forget_browser(self, player: str, token_id: str) -> None:
        """Removes the push channels of a browser that is being signed out, since somebody else may use it next."""
        for channel in self.of(player):
            if channel.browser and channel.browser.token == token_id:
                self.remove(channel)

    def erase(self, player: str) -> None:
        for channel in self.of(player):
            self.remove(channel)

    def _remove_other_mailboxes(self, kept: Channel) -> None:
        for channel in self.of(kept.player):
            if channel.kind == "email" and channel.id != kept.id:
                self.remove(channel)

    def _allowed(self, address: str) -> str:
        address = address.strip()
        if len(address) > LONGEST_ADDRESS or not address.isprintable():
            raise Refusal(f"An address may have up to {LONGEST_ADDRESS} characters, all printable.")
        self._settings.outgoing_hosts.check(address)
        return address

    def _add(self, new: Channel) -> Channel:
        held = self.of(new.player)
        replaced = [each for each in held if each.address == new.address or not (each.confirmed or new.confirmed)]
        if len(held) - len(replaced) >= MOST_CHANNELS:
            raise NotNow(f"You have {MOST_CHANNELS} channels, which is the most. Remove one first.")
        for channel in replaced:
            self.remove(channel)
        self._store.hset(keys.CHANNELS(new.player), new.id, json.encode(new))
        return new

    def _save(self, channel: Channel) -> Channel:
        self._change([keys.CHANNELS(channel.player)], [channel.id, json.encode(channel)])
        return channel
