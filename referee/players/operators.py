"""Who operates the service, who moderates it, and whom they have suspended."""

import logging
from datetime import datetime
from typing import Any

from msgspec import Struct, json
from msgspec.structs import replace
from redis import Redis

from events import keys
from games.kit import Refusal
from projections.errors import NotFound
from referee.players.directory import Player, Players
from referee.players.tokens import Tokens
from referee.support.errors import Forbidden, NotNow
from referee.support.texts import checked
from referee.support.wall_clock import now

LONGEST_REASON = 300

logger = logging.getLogger(__name__)


class Suspension(Struct, frozen=True):
    """Who was suspended, why, when and by whom."""

    player: str
    reason: str
    by: str
    time: datetime
    by_moderator: bool = False


class Operators:
    """Appoints operators, and suspends and reinstates players."""

    def __init__(self, store: Redis, players: Players, tokens: Tokens) -> None:
        self._store = store
        self._players = players
        self._tokens = tokens

    def all(self) -> list[Player]:
        ids: Any = self._store.smembers(keys.OPERATORS())
        return sorted(self._players.find(each.decode() for each in ids).values(), key=lambda each: each.name)

    def includes(self, player: str) -> bool:
        return bool(self._store.sismember(keys.OPERATORS(), player))

    def check(self, player: str) -> str:
        """Returns the player's id, or raises unless they are an operator."""
        if not self.includes(player):
            raise Forbidden("This is for the service's operators.")
        return player

    def appoint(self, player: str) -> None:
        self._store.sadd(keys.OPERATORS(), player)

    def dismiss(self, player: str) -> None:
        self._store.srem(keys.OPERATORS(), player)

    def moderators(self) -> list[Player]:
        """Those who have been appointed. Operators can do all that they can."""
        ids: Any = self._store.smembers(keys.MODERATORS())
        return sorted(self._players.find(each.decode() for each in ids).values(), key=lambda each: each.name)

    def may_moderate(self, player: str) -> bool:
        return bool(self._store.sismember(keys.MODERATORS(), player)) or self.includes(player)

    def check_moderator(self, player: str) -> str:
        if not self.may_moderate(player):
            raise Forbidden("This is for the club's moderators.")
        return player

    def set_moderator(self, player: str, is_moderator: bool) -> None:
        (self._store.sadd if is_moderator else self._store.srem)(keys.MODERATORS(), player)

    def erase(self, player: str) -> None:
        self.dismiss(player)
        self.set_moderator(player, False)
        for each in (each for each in self.suspensions() if each.by == player):
            self._store.hset(keys.SUSPENSIONS(), each.player, json.encode(replace(each, reason="")))

    def suspensions(self) -> list[Suspension]:
        """Every suspension in force, the latest first."""
        stored: Any = self._store.hvals(keys.SUSPENSIONS())
        return sorted((json.decode(each, type=Suspension) for each in stored), key=lambda each: each.time, reverse=True)

    def suspend(self, operator: str, who: str, reason: str) -> Suspension:
        """Locks a player out.

        `who` is an account's name or any player's id. Their matches go on, under their clocks.
        """
        self.check_moderator(operator)
        player = self._players.one(who) or self._players.named(who)
        if player is None:
            raise NotFound(f"No account has the name {who!r}, and no player that id.")
        if self.includes(player.id):
            raise NotNow("An operator cannot be suspended. Run `orelog operator remove` first.")
        if not (reason := checked(reason, LONGEST_REASON, "A reason").strip()):
            raise Refusal("reason: A suspension needs a reason, which the player is shown.")
        if not self.includes(operator) and self._store.hexists(keys.SUSPENSIONS(), player.id):
            raise NotNow("They are suspended already.")
        suspension = Suspension(player.id, reason, operator, now(), by_moderator=not self.includes(operator))
        self._store.hset(keys.SUSPENSIONS(), player.id, json.encode(suspension))
        self._tokens.index(player.id)
        logger.info("A player was suspended.", extra={"player": player.id, "operator": operator})
        return suspension

    def reinstate(self, operator: str, player: str) -> None:
        """Ends a player's suspension, so that their tokens work again."""
        if not self.includes(self.check_moderator(operator)):
            stored: Any = self._store.hget(keys.SUSPENSIONS(), player)
            if stored and not json.decode(stored, type=Suspension).by_moderator:
                raise Forbidden("An operator suspended them, so only an operator can let them in again.")
        was_suspended = self._store.hdel(keys.SUSPENSIONS(), player)
        self._tokens.index(player)  # in any case, so that a repeat finishes what was cut short
        if not was_suspended:
            raise NotFound("That player is not suspended.")
        logger.info("A player was reinstated.", extra={"player": player, "operator": operator})
