"""Goes through every log, for `orelog doctor`."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import timedelta

from events.chain import first_break
from events.cold.errors import ColdAway, ColdDamaged
from events.files.export import Unsound
from events.keys import main_of
from events.log import Log
from events.pending import Pending
from events.store import STORE_FAULTS
from projections.lists.listings import Listings
from projections.match.loader import MatchLoader
from projections.match.state import Match
from projections.tournaments.loader import TournamentLoader
from projections.tournaments.state import is_tournament
from projections.views.narration import span_in_words
from referee.audit.matches import audit_stored
from referee.decide.tournaments.rules import next_deadline
from referee.matches.writer import MatchWriter
from referee.support.wall_clock import now
from referee.tournaments.runner import TournamentRunner

STUCK = timedelta(minutes=5)
REBUILD = "Run `orelog rebuild`."


@dataclass(frozen=True)
class LogChecks:
    """Finds logs that are damaged, stuck or missing from the lists."""

    log: Log
    pending: Pending
    listings: Listings
    matches: MatchLoader
    writer: MatchWriter
    tournaments: TournamentLoader
    runner: TournamentRunner

    def faults_of(self, stream: str, served: bool, audited: bool) -> list[str]:
        """Describes what is wrong with one log.

        `served` says that the workers should be keeping up. With `audited`, a match's rules are checked too.
        """
        try:
            lines = list(self.log.lines(stream))
        except ColdDamaged as error:
            mend = "Put it back with `orelog restore --cold-only BACKUP`."
            return [f"The log {stream} cannot be read. {error} {mend}"] if stream == main_of(stream) else []
        if fault := first_break(lines):
            return [f"The log {stream} is damaged: {fault}."]
        if stream != main_of(stream):
            return []
        try:
            if is_tournament(stream):
                return list(self._of_tournament(stream, served))
            match = self.matches.latest(stream)
            if audited:
                audit_stored(match.origin.imported_from or stream, lines)
            return list(self._of_match(match, served))
        except Unsound as error:
            return [f"Match {stream} is unsound. {error}"]
        except (*STORE_FAULTS, ColdAway):
            raise
        except Exception as error:
            return [f"The log {stream} cannot be replayed: {error}"]

    def _of_tournament(self, tournament_id: str, served: bool) -> Iterator[str]:
        tournament, earlier = self.tournaments.latest(tournament_id), now() - STUCK
        if tournament.time > earlier:
            return
        work = self.runner.work_due(tournament, earlier)
        playing = [table.matches[-1] for table in tournament.tables if not table.is_complete]
        if (work or next_deadline(tournament)) and not self.pending.is_marked_due(tournament_id):
            yield f"Tournament {tournament_id} has work that no worker will be given. {REBUILD}"
        elif served and work and all(card.time < earlier for card in self.listings.cards(playing)):
            yield f"Tournament {tournament_id} is stuck. Look for its failed jobs in the log."

    def _of_match(self, match: Match, served: bool) -> Iterator[str]:
        if match.origin.imported_from:
            return
        work, deadline = self.writer.work_due(match), match.next_deadline
        unmarked = (work or deadline) and not self.pending.is_marked_due(match.id)
        soon_listed = self.pending.is_marked_changed(match.id) and not (served and now() - match.time > STUCK)
        unlisted = not soon_listed and not any(card.seq == match.seq for card in self.listings.cards([match.id]))
        if self.log.length(match.id) > match.seq:  # it has moved on, so it is not stuck
            return
        waited = now() - (deadline if deadline and deadline <= now() else match.time)
        if unmarked:
            yield f"Match {match.id} has work that no worker will be given. {REBUILD}"
        elif served and work and work.urgent and waited > STUCK:
            yield f"Match {match.id} has waited {span_in_words(waited)} for the queue {work.kind}."
        if unlisted:
            yield f"Match {match.id} is missing from the lists, or out of date there. {REBUILD}"
