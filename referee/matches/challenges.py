"""Whom a player may challenge, and whose table they may sit down at."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from redis import Redis

from events import keys
from games.kit import Refusal
from projections.match.state import Match
from referee.players.blocks import Blocks
from referee.players.directory import Players
from referee.support import limits
from referee.support.errors import Forbidden
from referee.support.limits import Limits
from referee.support.wall_clock import now

MOST_DECLINES, REMEMBERED = 3, timedelta(days=7)


@dataclass(frozen=True)
class Challenges:
    """Keeps blocked players from a table, and stops the challenges of somebody who is always turned down."""

    store: Redis
    players: Players
    blocks: Blocks
    limits: Limits

    def player_called(self, name: str) -> str:
        """The id of the account with this name, or of the player with this id. Guests have no name of their own."""
        if (found := self.players.named(name) or self.players.one(name)) is None:
            raise Refusal(f"seats: Nobody here has an account called {name!r}. Challenge a guest from their profile.")
        return found.id

    def admit(self, host: str, challenged: Collection[str]) -> None:
        """Raises unless the host may challenge all these players."""
        if not challenged:
            return
        names = self.players.shown_names(challenged)
        if blocked := self.blocks.ids(host).intersection(challenged):
            raise Forbidden(f"You have blocked {names[blocked.pop()]}. Unblock them first, under Settings.")
        if blockers := self.blocks.blockers(host, challenged):
            raise Forbidden(f"{names[blockers.pop()]} does not take challenges from you.")
        is_guest = (found := self.players.one(host)) is not None and found.guest
        for player in challenged:
            if is_guest and self.players.refuses_guests(player):
                raise Forbidden(f"{names[player]} takes challenges only from people with an account.")
            declines: Any = self.store.zcount(self._declines(player, host), (now() - REMEMBERED).timestamp(), "+inf")
            if declines >= MOST_DECLINES:
                raise Forbidden(
                    f"{names[player]} has declined {MOST_DECLINES} of your challenges this week. Let them ask you."
                )
            self.limits.spend(limits.CHALLENGES, host, player)
            self.store.delete(self._declines(host, player))

    def check_welcome(self, player: str, match: Match) -> None:
        """Raises if somebody at the table has blocked the player. A seat that they have held is still theirs."""
        if player not in match.played and player != match.origin.host and self.blocks.blockers(player, match.players):
            raise Forbidden("This table is not open to you.")

    def note_declined(self, player: str, match: Match) -> None:
        if host := match.origin.host:
            with self.store.pipeline(transaction=True) as batch:
                batch.zadd(key := self._declines(player, host), {match.id: now().timestamp()})
                batch.expire(key, REMEMBERED)
                batch.execute()

    def note_accepted(self, player: str, match: Match) -> None:
        if host := match.origin.host:
            self.store.delete(self._declines(player, host))
            self.limits.forgive(limits.CHALLENGES, host, player)

    def _declines(self, player: str, host: str) -> str:
        """The guests of one address count as one host, or a pest would only have to come back as another."""
        return keys.DECLINES(player, self.players.address_mark(host) or host)
