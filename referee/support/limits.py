"""Rate limits. The strict ones are counted in the store, so all processes share them."""

import hashlib
import math
import time
from dataclasses import dataclass
from typing import Any

from limits import RateLimitItem, parse
from limits.storage import MemoryStorage, RedisStorage
from limits.strategies import FixedWindowRateLimiter
from redis import Redis

from events import keys
from games.kit import counted


@dataclass(frozen=True)
class Limit:
    """One rate limit. `of_what` names it in the refusal."""

    of_what: str
    rate: RateLimitItem
    shared: bool = True
    """Whether it is counted in the store.

    If not, each process counts alone, which spares a move a second disk write.
    """


REQUESTS = Limit("requests", parse("12000/minute"), shared=False)
NEW_MATCHES = Limit("new matches", parse("600/10 minutes"), shared=False)
CHALLENGES = Limit("unanswered challenges to that player", parse("20/hour"))
NEWCOMERS = Limit("new players from your address", parse("300/hour"))
GUESSES = Limit("wrong passwords", parse("10/15 minutes"))
GUESSES_FROM_ADDRESS = Limit("passwords tried from your address", parse("300/hour"))
GUESSES_AT_ACCOUNT = Limit("passwords tried for this account", parse("100/hour"))
EMAILS = Limit("e-mails asked for", parse("5/hour"))
EMAILS_FROM_ADDRESS = Limit("e-mails asked for from your address", parse("30/hour"))
TESTS = Limit("test notices", parse("20/10 minutes"))
ANALYSES = Limit("analyses", parse("60/hour"))
HINTS = Limit("hints", parse("600/hour"))
ATTEMPTS = Limit("answers to puzzles", parse("30/minute"), shared=False)
CHECKS = Limit("moves checked by the coach", parse("60/minute"), shared=False)
BOT_ENTRANTS = Limit("bots entered in tournaments", parse("1000/day"))
IMPORTS = Limit("imports", parse("60/hour"))
BULK_EXPORTS = Limit("bulk exports", parse("20/minute"), shared=False)
POSTERS = Limit("preview images", parse("60/minute"), shared=False)
TOURNAMENTS = Limit("new tournaments", parse("30/hour"))
ARCHIVES = Limit("archives", parse("10/minute"), shared=False)
ROSTERS = Limit("rosters", parse("30/minute"), shared=False)
OVER_BUDGET = Limit("commands while today's budget is used up", parse("30/minute"), shared=False)
MESSAGES = Limit("messages", parse("30/minute"))
ANNOUNCEMENTS = Limit("announcements", parse("10/hour"))
INVITATIONS = Limit("invitations mailed", parse("200/day"))
INVITATIONS_TO_ADDRESS = Limit("invitations mailed to one address", parse("3/day"))
SEASONS = Limit("new seasons", parse("10/day"))
SEASON_CHANGES = Limit("changes to seasons", parse("60/minute"), shared=False)
REPORTS = Limit("reports", parse("20/day"))


class TooOften(Exception):
    """A rate limit is used up. `seconds` says how long to wait."""

    def __init__(self, of_what: str, seconds: int) -> None:
        super().__init__(f"Too many {of_what}. Try again in {wait_in_words(seconds)}.")
        self.seconds = seconds


def wait_in_words(seconds: int) -> str:
    """A wait, rounded up."""
    size, unit = (1, "second") if seconds < 120 else (60, "minute") if seconds < 7200 else (3600, "hour")
    return counted(math.ceil(seconds / size), unit)


class ServiceStorage(RedisStorage):
    """Counts through the service's own connections, whatever their topology."""

    def __init__(self, store: Redis) -> None:
        self._store = store
        super().__init__("redis://", key_prefix=keys.RATE_LIMIT("").removesuffix(":"))

    def get_connection(self, readonly: bool = False) -> Any:
        return self._store


class Limits:
    """Counts uses against the rate limits."""

    def __init__(self, store: Redis, enforced: bool) -> None:
        self._enforced = enforced
        shared = ServiceStorage(store)
        self._counters = {True: FixedWindowRateLimiter(shared), False: FixedWindowRateLimiter(MemoryStorage())}

    def spend(self, limit: Limit, *who: str) -> None:
        """Counts one use by `who`. Raises `TooOften` if that is over the limit."""
        if not self._enforced:
            return
        counter, key = self._counters[limit.shared], _key(limit, who)
        if not counter.hit(limit.rate, key):
            wait = counter.get_window_stats(limit.rate, key).reset_time - time.time()
            raise TooOften(limit.of_what, max(1, math.ceil(wait)))

    def forgive(self, limit: Limit, *who: str) -> None:
        """Sets the count for `who` back to nothing."""
        self._counters[limit.shared].clear(limit.rate, _key(limit, who))


def _key(limit: Limit, who: tuple[str, ...]) -> str:
    """The counter's key. It is hashed, to keep names and addresses out of the store."""
    return hashlib.sha256(repr((limit.of_what, who)).encode()).hexdigest()[:32]
