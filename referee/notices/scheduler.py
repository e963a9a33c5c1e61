"""Lists notices on the site, and puts them into the outbox, where each waits to be merged or overtaken by events."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from projections.lists.listings import Listings
from projections.match.loader import MatchLoader
from projections.match.state import Match
from referee.notices.channels import Channel, Channels
from referee.notices.notice import Notice, Occasion, occasions
from referee.notices.notifications import Notifications
from referee.notices.outbox import AddressedNotice, Outbox
from referee.support.wall_clock import now

MOST_TURNS = 200
NEWS_FOR = timedelta(days=14)
"""Anything older is no news, so that a rebuild does not tell everybody of all history."""


@dataclass(frozen=True)
class NoticeScheduler:
    """Works out who is to get which notices, where and when. A repeat announces nothing twice."""

    channels: Channels
    outbox: Outbox
    notifications: Notifications
    matches: MatchLoader
    listings: Listings
    delay: timedelta

    def project(self, match: Match) -> None:
        self.keep_up(match.id, occasions(match), match.time)

    def keep_up(self, stream: str, called_for: Iterable[Occasion], changed: datetime) -> None:
        """Schedules a log's new notices, and withdraws those that no longer hold. It last `changed` at that time."""
        self._announce(stream, _news(called_for), changed, withdraw_others=True)

    def tell(self, players: Iterable[str], notice: Notice) -> None:
        """Schedules one notice that follows from no log, such as a mention."""
        source = f"{notice.match}:{notice.kind}:{notice.since}"
        told = [Occasion(player, notice, happened=now()) for player in players]
        self._announce(source, told, now(), withdraw_others=False)
        self.outbox.forget_after(source, NEWS_FOR)

    def wind_down(self, stream: str, changed: datetime) -> None:
        """Keeps the record of a log's notices only while they are news. It last `changed` at that time."""
        self.outbox.forget_after(stream, changed + NEWS_FOR - now())

    def catch_up(self, channel: Channel) -> Channel:
        """Schedules a new channel's notices of the turns that are waiting already, and of their deadlines."""
        for match in self.matches.readable(self.listings.turns_of(channel.player, 0, MOST_TURNS)):
            addressed = self._addressed(_news(occasions(match)), {channel.player: [channel]})
            self.outbox.announce(match.id, addressed, withdraw_others=False)
        return channel

    def _announce(self, source: str, news: Sequence[Occasion], at: datetime, withdraw_others: bool) -> None:
        if now() - at < NEWS_FOR:
            self.notifications.add(news, at)
        channels = self.channels.of_each({each.player for each in news})
        self.outbox.announce(source, self._addressed(news, channels), withdraw_others)

    def _addressed(
        self, news: Sequence[Occasion], channels: Mapping[str, Sequence[Channel]]
    ) -> dict[AddressedNotice, datetime]:
        """The notices for these channels, each with the time when it is due.

        It ignores what a channel has chosen, so that choosing more later does not bring up old news.
        """
        return {
            (channel.recipient, each.notice): each.due or now() + self.delay
            for each in news
            for channel in channels.get(each.player, ())
            if channel.confirmed and (each.happened is None or channel.created <= each.happened)
        }


def _news(called_for: Iterable[Occasion]) -> list[Occasion]:
    since = now() - NEWS_FOR
    return [each for each in called_for if each.happened is None or each.happened > since]
