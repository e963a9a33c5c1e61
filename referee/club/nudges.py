"""Nudges for whoever is holding up a table."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from math import ceil
from typing import Any

from redis import Redis

from events import keys
from projections.lists.inbox import inbox_items
from projections.match.loader import MatchLoader
from projections.match.state import Match
from projections.tournaments.loader import TournamentLoader
from referee.decide import access
from referee.decide.tournaments.authority import is_official
from referee.notices.notice import Notice
from referee.notices.scheduler import NoticeScheduler
from referee.players.blocks import Blocks
from referee.support.errors import Forbidden, NotNow
from referee.support.limits import TooOften
from referee.support.wall_clock import now

PAUSE = timedelta(days=1)

# The time is compared, and not left to the key's expiry, so that the service's one clock decides.
CLAIM = """#!lua
local last = tonumber(redis.call('GET', KEYS[1]))
if last and last + ARGV[2] > tonumber(ARGV[1]) then return tostring(last) end
redis.call('SET', KEYS[1], ARGV[1], 'EX', ARGV[2])
"""


def awaited(match: Match, other_than: str | None, at: datetime) -> list[str]:
    """The people whom the match is waiting for, without any who is on vacation."""
    clocks = zip(match.seats, match.seat_clocks, strict=False)
    away = {each.player for each, clock in clocks if clock.away_until and clock.away_until > at}
    return sorted({item.player for item in inbox_items(match)} - away - {other_than or ""})


def still_waits(match: Match, player: str, nudge: Notice) -> bool:
    """Whether the match has been waiting for the player ever since the nudge."""
    asked = (match.waited_since[seat] for seat in match.seats_of(player) if seat in match.waiting_for)
    return player in awaited(match, None, now()) and all(since <= (nudge.deadline or since) for since in asked)


@dataclass(frozen=True)
class Nudges:
    """Lets each player and official nudge a table once a day."""

    store: Redis
    matches: MatchLoader
    tournaments: TournamentLoader
    blocks: Blocks
    notice_scheduler: NoticeScheduler

    def nudge(self, player: str, match_id: str) -> list[str]:
        """Nudges all whom the match waits for, and returns them. It does not tell who has blocked the player."""
        match, at = self.matches.latest(match_id), now()
        self._check_may_nudge(player, match)
        if not (nudged := awaited(match, player, at)):
            raise NotNow("The match is waiting for nobody else, or only for somebody who is on vacation.")
        last: Any = self.store.eval(
            CLAIM, 1, keys.NUDGE(match.id, player), str(at.timestamp()), str(int(PAUSE.total_seconds()))
        )
        if last:
            raise TooOften(
                "nudges: it is one a day for each table", ceil(float(last) + PAUSE.total_seconds() - at.timestamp())
            )
        seat = next((each + 1 for each in match.seats_of(player)), 0)
        told = set(nudged) - self.blocks.blockers(player, nudged)
        self.notice_scheduler.tell(told, Notice("nudge", match.id, seat, at))
        return nudged

    def nudged_today(self, player: str, match_ids: list[str]) -> set[str]:
        """Those of the matches that the player cannot nudge again yet."""
        with self.store.pipeline(transaction=False) as batch:
            for match_id in match_ids:
                batch.get(keys.NUDGE(match_id, player))
            times = zip(match_ids, batch.execute(), strict=True)
        return {match_id for match_id, last in times if last and float(last) > (now() - PAUSE).timestamp()}

    def _check_may_nudge(self, player: str, match: Match) -> None:
        fixture = match.origin.fixture
        tournament = self.tournaments.latest(fixture.tournament) if fixture else None
        # An official who shares its deal must not learn whether the table is still playing.
        if tournament and is_official(tournament, player) and not (match.is_veiled and tournament.entrant_of(player)):
            return
        access.viewer(match, player)
        if not (match.seats_of(player) or player == match.origin.host):
            raise Forbidden("Only its players, and its tournament's officials, can nudge a table.")
