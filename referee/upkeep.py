"""Keeps derived data in step with the logs, and rebuilds it from them."""

import logging
from collections.abc import Iterator

from redis import RedisError

from events.log import Log
from events.pending import Pending
from projections.analyses import Analyses
from projections.listings import Listings
from projections.matches import Matches
from referee.ledger import Ledger
from referee.notices.herald import Herald

logger = logging.getLogger(__name__)


class Upkeep:
    def __init__(
        self,
        log: Log,
        pending: Pending,
        matches: Matches,
        listings: Listings,
        ledger: Ledger,
        herald: Herald,
        analyses: Analyses,
    ) -> None:
        self._analyses = analyses
        self._herald = herald
        self._ledger = ledger
        self._log = log
        self._pending = pending
        self._matches = matches
        self._listings = listings
        self._reported: set[str] = set()

    def project_changes(self) -> None:
        """A match that cannot be folded stays marked, and is tried again; the others go on."""
        for match_id in self._pending.changed():
            try:
                self._project(match_id)
            except RedisError:
                raise
            except Exception:
                if match_id not in self._reported:
                    self._reported.add(match_id)
                    logger.exception("Match %s cannot be projected", match_id)

    def rebuild(self) -> Iterator[tuple[str, Exception | None]]:
        """Folds every match from its first event. Yields each id, with the error if it could not be folded."""
        self._listings.clear()
        for match_id in set(self._log.streams()):
            self._matches.forget(match_id)
            try:
                match = self._matches.latest(match_id)
            except RedisError:
                raise
            except Exception as error:
                yield match_id, error
                continue
            self._analyses.forget(match)
            if due := match.time if self._ledger.work_due(match) else match.next_deadline:
                self._pending.mark_due(match_id, due)
            self._project(match_id)
            yield match_id, None

    def _project(self, match_id: str) -> None:
        match = self._matches.latest(match_id)
        if not match.origin.imported_from:
            self._listings.project(match)
            self._herald.project(match)
        self._pending.acknowledge(match_id, match.seq)
