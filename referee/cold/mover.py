"""Moves the logs that have been quiet for long enough to cold storage."""

import logging
import time
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from redis import Redis
from redis.exceptions import OutOfMemoryError

from events import keys
from events.cold.errors import ColdAway
from events.keys import main_of
from events.log import Conflict, Log
from events.store import STORE_FAULTS
from games.kit.catalogue import UnknownGame
from projections.analysis.analyses import Analyses
from projections.lists.listings import Listings
from projections.lists.quiet_logs import Quiet, QuietLogs
from projections.match.loader import MatchLoader
from projections.match.orders import orders_stream
from projections.match.state import Match
from projections.tournaments.loader import TournamentLoader
from projections.tournaments.state import Tournament, is_tournament
from referee.maintenance.projector import quiet_of
from referee.matches.exports import import_stream
from referee.matches.journal import Journal, journal_stream
from referee.notices.scheduler import NoticeScheduler
from referee.support.settings import Settings
from referee.support.wall_clock import now
from referee.usage.capacity import Capacity

BATCH = 100
IDLE_WHEN_SHORT = timedelta(days=1)
"""How long an unfinished match must have been idle to go when memory is short."""
SEEK_EVERY = timedelta(days=1)
TROUBLE_SHOWN_SECONDS, TROUBLE_PAUSE_SECONDS = 600, 20

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class ColdMover:
    """Every step can be repeated or cut short, and several movers may run at once."""

    settings: Settings
    store: Redis
    log: Log
    quiet_logs: QuietLogs
    matches: MatchLoader
    tournaments: TournamentLoader
    listings: Listings
    analyses: Analyses
    journal: Journal
    notices: NoticeScheduler
    capacity: Capacity

    def has_work(self) -> bool:
        """Whether a worker should call `run`. After trouble with the cold store, that waits for a while."""
        shown_for: Any = self.store.ttl(keys.COLD_TROUBLE())
        if not self.settings.cold_url or shown_for > TROUBLE_SHOWN_SECONDS - TROUBLE_PAUSE_SECONDS:
            return False
        return not self.store.exists(keys.QUIET_LOGS_SOUGHT()) or bool(self._due(self._limits()))

    def run(self, seconds: float) -> bool:
        """Moves logs for about that long. Returns whether it should be called again at once."""
        if not self.store.exists(keys.QUIET_LOGS_SOUGHT()):
            self._seek_unlisted()
        until, limits, left = time.monotonic() + seconds, self._limits(), 0
        if not (due := self._due(limits)):
            return False
        try:
            self.log.cold.prepare()
            for stream in due:
                left += self._attend_to(stream, limits)
                if time.monotonic() > until:
                    break
        except ColdAway as error:
            logger.warning("Logs are waiting for the cold store. %s", error)
            self.store.set(keys.COLD_TROUBLE(), str(error), ex=TROUBLE_SHOWN_SECONDS)
            return False
        self.store.delete(keys.COLD_TROUBLE())
        return left > 0

    def trouble(self) -> str | None:
        """What kept logs from being moved, if anything has lately."""
        stored: Any = self.store.get(keys.COLD_TROUBLE())
        return stored.decode() if stored else None

    def make_room(self) -> None:
        """Moves finished logs out of a store that is too full to queue a job, or to list what could go."""
        if not self.settings.cold_url:
            return
        self.log.cold.prepare()
        limits: dict[Quiet, datetime] = {"finished": now(), "idle": now() - IDLE_WHEN_SHORT}
        for stream in self._hot_main_streams():
            if not self.capacity.is_nearly_full():
                return
            with suppress(OutOfMemoryError):
                self._attend_to(stream, limits)

    def move(self, subject: Match | Tournament) -> bool:
        """Moves one log now. Returns False if it has changed or has work waiting, and so has stayed."""
        streams = [subject.id]
        if isinstance(subject, Match):
            self.journal.seal(subject)
            streams += [orders_stream(subject.id, seat) for seat in range(len(subject.seats))]
            streams += [import_stream(subject.id), journal_stream(subject.id)]
        logs = {
            name: list(self.log.lines(name)) if length else [] for name, length in self.log.lengths(streams).items()
        }
        if len(logs[subject.id]) != subject.seq:
            return False
        if not self.log.cold.move_out(subject.id, logs, ended=quiet_of(subject) == "finished"):
            return False
        self._trim(subject)
        return True

    def _limits(self) -> dict[Quiet, datetime]:
        """For each kind of log, the time since which it must have been quiet."""
        finished, idle = self.settings.cold_after, self.settings.cold_idle
        if self.capacity.is_short():
            finished, idle = timedelta(), min(idle, IDLE_WHEN_SHORT)
        return {"finished": now() - finished, "idle": now() - idle}

    def _due(self, limits: dict[Quiet, datetime]) -> list[str]:
        return [stream for quiet, limit in limits.items() for stream in self.quiet_logs.oldest(quiet, limit, BATCH)]

    def _seek_unlisted(self) -> None:
        """Has every log in Redis looked at. That finds those of release 1.0, which kept no list of the quiet ones."""
        self.quiet_logs.add_unsorted(self._hot_main_streams())
        self.store.set(keys.QUIET_LOGS_SOUGHT(), "", ex=SEEK_EVERY)

    def _hot_main_streams(self) -> list[str]:
        return [each for each in self.log.hot_streams() if each == main_of(each)]

    def _attend_to(self, stream: str, limits: dict[Quiet, datetime]) -> bool:
        """Moves a log if it is due, or else files it where it belongs. Returns False if it is due but must wait."""
        try:
            subject = self.tournaments.latest(stream) if is_tournament(stream) else self.matches.latest(stream)
            quiet = quiet_of(subject)
            if self.log.cold.pointer(stream):
                self._trim(subject)
            elif quiet is None or subject.time > limits[quiet]:
                self.quiet_logs.file(stream, quiet, subject.time)
            elif self._is_awaited(subject) or not self.move(subject):
                self.quiet_logs.file(stream, quiet, now())
                return False
        except (*STORE_FAULTS, ColdAway):
            raise
        except Conflict:  # another mover is at it
            return False
        except Exception as error:
            if not isinstance(error, UnknownGame):
                logger.warning("A log cannot be moved to cold storage.", exc_info=error, extra={"match": stream})
            self.quiet_logs.remove(stream)  # until it is sought again
        return True

    def _is_awaited(self, subject: Match | Tournament) -> bool:
        """Whether its tournament has yet to take its result, which must not depend on the cold store."""
        fixture = subject.origin.fixture if isinstance(subject, Match) else None
        if fixture is None or self.log.cold.pointer(fixture.tournament):
            return False
        tournament = self.tournaments.latest(fixture.tournament)
        table = tournament.table(fixture.table)
        return not (table.is_complete or quiet_of(tournament)) and table.matches[-1] == subject.id

    def _trim(self, subject: Match | Tournament) -> None:
        """Drops or shrinks what else Redis holds of a cold log. It stays listed until all of that is done."""
        if quiet_of(subject) == "finished":  # an idle match's open turn would be announced again when it came back
            self.notices.wind_down(subject.id, subject.time)
        if isinstance(subject, Match) and subject.secret_is_published:
            self.analyses.move_out(subject)
            if not subject.origin.imported_from:
                self.listings.project(subject)  # release 1.0 did not compress its cards
        self.quiet_logs.remove(subject.id)
