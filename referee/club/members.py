"""The club's members, and when each was last here."""

from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from redis import Redis

from events import keys
from projections.tournaments.loader import TournamentLoader
from referee.players import names
from referee.players.directory import Player, Players
from referee.support.wall_clock import from_timestamp, now

PRECISION = timedelta(hours=1)
"""Activity is noted no more finely, which spares the store and keeps anybody from watching a member's day."""


class Member(NamedTuple):
    player: Player
    last_active: datetime | None


@dataclass(frozen=True)
class Members:
    """A member is anybody with an account, or a guest who has entered a tournament."""

    store: Redis
    players: Players
    tournaments: TournamentLoader
    _noted: dict[int, set[str]] = field(default_factory=dict)
    """Whom this process has noted, in the present period alone."""

    def note_active(self, player: str) -> None:
        seconds = int(PRECISION.total_seconds())
        period = int(now().timestamp()) // seconds * seconds
        if period not in self._noted:
            self._noted.clear()
        if player not in (noted := self._noted.setdefault(period, set())):
            noted.add(player)
            self.store.hset(keys.LAST_ACTIVE(), player, str(period))

    def last_active(self, player: str) -> datetime | None:
        return _time(self.store.hget(keys.LAST_ACTIVE(), player))

    def all(self, sought: str = "") -> list[Member]:
        """The members whose names contain `sought`, the most recently active first."""
        found = self.players.find(self.players.account_ids() | self.tournaments.all_entrants()).values()
        wanted = [each for each in found if names.contains(each.name, sought)]
        times: Any = self.store.hmget(keys.LAST_ACTIVE(), [each.id for each in wanted]) if wanted else []
        ordered = sorted(
            zip(wanted, times, strict=True),
            key=lambda each: (-int(each[1] or 0), names.spelling(each[0].name), each[0].id),
        )
        return [Member(player, _time(time)) for player, time in ordered]

    def erase(self, player: str) -> None:
        self.store.hdel(keys.LAST_ACTIVE(), player)


def _time(stored: Any) -> datetime | None:
    return from_timestamp(stored) if stored else None
