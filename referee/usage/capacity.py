"""Whether there is room for something new: in the store, and in the budget of whoever asks.

The store's last tenth is kept for matches under way, for signing in and for the operator.
"""

from dataclasses import dataclass

from redis import Redis

from events.store import info_of, primaries
from projections.match.state import Match
from referee.decide.work import is_attended, owner_of
from referee.support.errors import Busy
from referee.usage.budgets import Budgets

SHORT_FROM = 0.7
"""From this share of the store, logs go to cold storage without waiting."""
RESERVE_FROM = 0.9
FULL_FROM = 0.99
"""A store's use wavers around its limit once it has reached it."""
BOTS_ALONE_UP_TO = 0.75
"""The part of a budget at which matches of bots alone stop, so that their host can still play."""
FULL = "The store is full, and can record nothing until the operator makes room. Nothing is lost."


class NoRoom(Busy):
    """The store has only its reserve left."""


@dataclass(frozen=True)
class Capacity:
    store: Redis
    budgets: Budgets

    def check_room(self, player: str, for_what: str) -> None:
        """Raises `NoRoom` if the store has only its reserve left, or `OverBudget` if the player has none."""
        share = self._used_share()
        if share > FULL_FROM:
            raise NoRoom(FULL)
        if share > RESERVE_FROM:
            raise NoRoom(
                f"This server is nearly full, and takes no {for_what} until its operator makes room. "
                "Matches that are under way go on."
            )
        self.budgets.check_left(player, for_what)

    def why_held_back(self, match: Match) -> str | None:
        """Why a match of bots alone must wait, or None if it need not."""
        if is_attended(match) or match.status != "playing":
            return None
        if self._used_share() > RESERVE_FROM:
            return "The server is nearly full, and they go on when its operator has made room."
        if (owner := owner_of(match)) and self.budgets.share_used(owner) >= BOTS_ALONE_UP_TO:
            return "Their host has used most of today’s budget, so they go on at midnight UTC."
        return None

    def is_short(self) -> bool:
        return self._used_share() > SHORT_FROM

    def is_nearly_full(self) -> bool:
        return self._used_share() > RESERVE_FROM

    def is_full(self) -> bool:
        return self._used_share() > FULL_FROM

    def _used_share(self) -> float:
        """The share of its limit that the fullest server uses. One that names no limit counts as empty."""
        readings = [info_of(server, "memory") for server in primaries(self.store)]
        shares = (each.get("used_memory", 0) / each["maxmemory"] for each in readings if each.get("maxmemory"))
        return max(shares, default=0.0)
