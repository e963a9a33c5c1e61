"""Who may have a match analysed, and the work of analysing it a slice at a time."""

import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import timedelta
from typing import NamedTuple

from msgspec.structs import replace

from events.event import decode
from events.log import Log
from games.kit import Refusal, Seat
from games.kit.catalogue import UnknownGame
from projections.analysis.analyses import Analyses, Analysis, Pass, Progress, Subject, version_of
from projections.analysis.swings import Analyst, Swing
from projections.lists.quiet_logs import QuietLogs
from projections.match.events import Moved, Played, payload_of
from projections.match.fold import fold
from projections.match.loader import MatchLoader
from projections.match.state import Match
from projections.match.upcasting import payload_in
from referee.decide import access, hints
from referee.decide.access import Eyes
from referee.matches.accuracies import Accuracies
from referee.matches.halts import MOST_FAILURES
from referee.matches.queries.matches import MatchQueries
from referee.matches.queries.seen import SeenMatch
from referee.matches.writer import Batch, MatchWriter
from referee.support import limits
from referee.support.errors import Busy, Forbidden, NotNow
from referee.support.limits import Limits, TooOften
from referee.support.wall_clock import now
from referee.usage.capacity import Capacity

SLICE_SECONDS = 1.0
DEEPEST = 2
JUST_ENDED = timedelta(hours=1)
"""A match whose log has been still for longer is not analysed unasked, so that a rebuild starts no flood."""


class SeenAnalysis(NamedTuple):
    """An analysis, if there is one yet, with what it is of."""

    seen: SeenMatch
    """The match, through the eyes that it is analysed from."""
    subject: Subject
    analysis: Analysis | None


class Reviews:
    """Requests, reads and computes analyses."""

    def __init__(
        self,
        writer: MatchWriter,
        log: Log,
        matches: MatchLoader,
        queries: MatchQueries,
        analyses: Analyses,
        rate_limits: Limits,
        capacity: Capacity,
        accuracies: Accuracies,
        quiet_logs: QuietLogs,
    ) -> None:
        self._quiet_logs = quiet_logs
        self._accuracies = accuracies
        self._capacity = capacity
        self._writer = writer
        self._log = log
        self._matches = matches
        self._queries = queries
        self._analyses = analyses
        self._limits = rate_limits

    def see(self, player: str | None, match_id: str, seat: Seat | None) -> SeenAnalysis:
        """What there is so far of the analysis that the caller may read."""
        match = self._matches.latest(match_id)
        subject = _subject(player, match, seat)
        eyes: Eyes = "all" if subject.seat is None else subject.seat
        seen = self._queries.see_as(access.eyes_of(match, eyes), player, match, eyes, None)
        return SeenAnalysis(seen, subject, self.find(match, subject))

    def of(self, seen: SeenMatch) -> tuple[Analysis | None, str | None]:
        """The analysis that goes with this view of a match, if there is one; and why there can be none, if so."""
        seat = next((each for each in seen.viewer.own if each == seen.eyes), None)
        try:
            return self.find(seen.latest, _subject(seen.player, seen.latest, seat)), None
        except (Forbidden, NotNow) as refusal:
            return None, str(refusal)

    def published(self, match: Match) -> Analysis | None:
        """The complete analysis of a match whose secret is published, which any spectator may see."""
        analysis = self._analyses.find(match, None) if match.secret_is_published and match.game.coach else None
        return analysis if analysis and analysis.status == "done" else None

    def find(self, match: Match, subject: Subject) -> Analysis | None:
        return self._analyses.find(match, subject.seat)

    def request(self, player: str, match_id: str, seat: Seat | None, depth: int) -> Subject:
        """Asks for an analysis, and returns its subject for the job. Asking for what has been done changes nothing."""
        match = self._matches.latest(match_id)
        subject = _subject(player, match, seat)
        if not match.started:
            raise Refusal("Nothing has been played in this match.")
        earlier = self.find(match, subject)
        sound = earlier is not None and earlier.status != "failed"
        wanted = Pass(max(depth, earlier.wanted.depth if earlier else 1), match.changed_at, version_of(match))
        if earlier and sound and earlier.wanted == wanted:
            return subject
        self._capacity.check_room(player, "new analyses")
        self._limits.spend(limits.ANALYSES, player)
        if (own := subject.seat) is not None:

            def decide(batch: Batch) -> None:
                batch.add(player, hints.analysed(batch.match, player, own))

            self._writer.change(match_id, decide)
        self._analyses.request(subject, wanted, player, now(), afresh=not sound)
        return subject

    def start_unasked(self, match: Match) -> None:
        """Has a match analysed that a person played in, if it has just ended and their budget allows."""
        if not (match.secret_is_published and match.started and match.game.coach) or now() - match.time > JUST_ENDED:
            return
        player = next((each.player for each in match.seats if each.player), None)
        if player and match.result and self._analyses.find(match, None) is None:
            with suppress(TooOften, Busy):  # they can still ask
                self._analyses.hurry(self.request(player, match.id, None, 1))

    def owner_of(self, subject: Subject) -> str | None:
        return self._analyses.owner_of(subject)

    def advance(self, subject: Subject) -> bool:
        """Analyses for about a second. Returns whether there is more to do."""
        self._analyses.touch(subject, now())
        try:
            match = self._matches.latest(subject.match)
        except UnknownGame:  # it stays unfinished, until its game is installed again
            return False
        analysis = self.find(match, subject)
        if analysis and analysis.status in ("waiting", "working"):
            try:
                if self._analyses.count_attempt(subject) > MOST_FAILURES:
                    raise RuntimeError(f"This analysis has ended its worker's process {MOST_FAILURES} times.")
                self._analyse(match, subject, analysis)
            except Exception:
                self._analyses.save_progress(subject, Progress(analysis.wanted, 0, 0, failed=True), [])
                raise
            return True
        if analysis and analysis.status == "done" and subject.seat is None:
            self._accuracies.note(match, analysis)
            self._quiet_logs.file(match.id, "finished", match.time)  # if the log is cold, its analysis follows it
        self._analyses.mark_finished(subject)
        again = self.find(match, subject)  # somebody may have asked for more just now
        return again is not None and again.status == "waiting"

    def _analyse(self, match: Match, subject: Subject, analysis: Analysis) -> None:
        wanted, until = analysis.wanted, time.monotonic() + SLICE_SECONDS
        progress = analysis.progress or self._survey(match, subject, wanted)
        analyst = Analyst(subject.seat, wanted.depth, progress.shares, progress.events)
        done = {seq for seq, swing in analysis.swings.items() if swing.depth >= wanted.depth}
        seqs = self._played(match, wanted)
        swings: list[Swing] = []
        for before, played, after in self._steps(match, [seq for seq in seqs if seq not in done]):
            swings.append(analyst.swing(before, played, after, seqs[after.seq]))
            if time.monotonic() > until:
                break
        finished = len(done.intersection(seqs)) + len(swings)
        self._analyses.save_progress(subject, replace(progress, events=len(seqs), done=finished), swings)

    def _survey(self, match: Match, subject: Subject, wanted: Pass) -> Progress:
        """Counts the events that the analysis will cover, and the shares that their decisions take."""
        analyst, seqs = Analyst(subject.seat, wanted.depth), self._played(match, wanted)
        shares = sum(analyst.shares_in(before, played) for before, played, _ in self._steps(match, seqs))
        return Progress(wanted, len(seqs), shares)

    def _played(self, match: Match, wanted: Pass) -> dict[int, Seat | None]:
        """The main line's events of play, each with the seat that had moved last in turn, if the last was a move."""
        found: dict[int, Seat | None] = {}
        last_mover = None
        for event in map(decode, self._log.lines(match.id, through=wanted.through)):
            if isinstance(played := payload_of(event), Played) and not match.is_abandoned(event.seq):
                found[event.seq] = last_mover
                if not isinstance(played, Moved):
                    last_mover = None
                elif not played.optional:
                    last_mover = played.seat
        return found

    def _steps(self, match: Match, seqs: Iterable[int]) -> Iterator[tuple[Match, Played, Match]]:
        """Yields each of these events, between the match before it and the match after it."""
        after = None
        for seq in seqs:
            before = after if after and after.seq == seq - 1 else self._matches.at(match, seq - 1)
            (line,) = self._log.read(match.id, seq - 1, 1)
            played, after = payload_in(match.game, decode(line)), fold(before, [line])
            assert isinstance(played, Played)
            yield before, played, after


def _subject(player: str | None, match: Match, seat: Seat | None) -> Subject:
    """What the player may have analysed: all of a finished match, or what one of their seats knows of a running one."""
    own = access.viewer(match, player).own
    hints.check_allowed(match, "analysis")
    if match.secret_is_published:
        return Subject(match.id, None)
    if not own or seat not in (None, *own):
        raise Forbidden("Until the match ends, it can be analysed only from your own seat.")
    return Subject(match.id, own[0] if seat is None else seat)
