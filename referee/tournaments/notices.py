"""What a tournament, as it stands, has to tell its entrants and officials."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import timedelta

from projections.tournaments.state import Tournament
from referee.decide.tournaments.adjudication import is_party
from referee.decide.tournaments.entry import may_come_back
from referee.notices.notice import Notice, NoticeKind, Occasion
from referee.notices.scheduler import NoticeScheduler
from referee.support.wall_clock import now
from referee.tournaments.case_files import CaseFiles

TOLD_FOR = timedelta(days=2)
"""For how long a ruling is worth telling of, if there is less time than that to appeal."""


@dataclass(frozen=True)
class TournamentNotices:
    """Works out the notices that a tournament's log calls for."""

    files: CaseFiles
    notice_scheduler: NoticeScheduler

    def announce(self, tournament: Tournament) -> None:
        """Schedules the notices that are new, and withdraws those that no longer hold."""
        self.notice_scheduler.keep_up(tournament.id, self.of(tournament), tournament.time)

    def of(self, tournament: Tournament) -> Iterator[Occasion]:
        """Each notice that holds now."""
        yield from _of_play(tournament) if tournament.start else _before_the_start(tournament)
        if tournament.cases or tournament.rulings:
            yield from self._of_disputes(tournament)

    def _of_disputes(self, tournament: Tournament) -> Iterator[Occasion]:
        """A confidential case reaches the accused once it is put to them."""
        files = {case.id: self.files.of(tournament, case) for case in tournament.cases.values()}
        people = set(tournament.arbiters).union(*map(tournament.players_at, tournament.tables))
        for number, file in files.items():
            for player in people - {file.heading.raiser}:
                if file.case.is_open and file.role_of(tournament, player):
                    yield Occasion(player, Notice("case", tournament.id, number))

        for ruling in tournament.rulings.values():
            if ruling.is_under_appeal:
                told, notice = self.files.hearers(tournament, ruling), Notice("appeal", tournament.id, ruling.id)
            elif ruling.changed_on or now() < max(tournament.appeals_end(ruling.time), ruling.time + TOLD_FOR):
                raiser = files[ruling.terms.case].heading.raiser if ruling.terms.case else None
                others = people - {ruling.withdrawn_by or ruling.author}
                told = [each for each in others if each == raiser or is_party(tournament, each, ruling)]
                kind: NoticeKind = "withdrawal" if ruling.withdrawal else "decision" if ruling.decision else "ruling"
                notice = Notice(kind, tournament.id, ruling.id)
            else:
                continue
            yield from (Occasion(player, notice) for player in told)


def _before_the_start(tournament: Tournament) -> Iterator[Occasion]:
    if tournament.status != "open":
        return
    if tournament.start_missed_at:
        yield Occasion(tournament.organiser, Notice("start_missed", tournament.id, tournament.start_missed_at))
    for entrant in (each for each in tournament.entrants.values() if not each.withdrawn):
        if entrant.invitee and not entrant.is_claimed and entrant.invitee != tournament.organiser:
            yield Occasion(entrant.invitee, Notice("invited", tournament.id))
        if entrant.player and tournament.check_in_at and not entrant.checked_in:
            yield Occasion(entrant.player, Notice("check_in", tournament.id, tournament.check_in_at))


def _of_play(tournament: Tournament) -> Iterator[Occasion]:
    if not tournament.rounds:
        return
    players = {number: player for number in tournament.active if (player := tournament.entrants[number].player)}
    for entrant in tournament.entrants.values():
        missed_the_start = entrant.missed_check_in and tournament.status == "running"
        if entrant.player and (missed_the_start or may_come_back(tournament, entrant)):
            yield Occasion(entrant.player, Notice("left_out", tournament.id, entrant.left_out_at))
    if tournament.status != "running":
        ended = tournament.last_change or tournament.time
        yield from (Occasion(each, Notice("event_ended", tournament.id), happened=ended) for each in players.values())
        return

    first, latest = tournament.rounds[0], tournament.rounds[-1]
    if latest is first or tournament.terms.all_at_once:
        field = (players[number] for number in tournament.field if number in players)
        yield from (Occasion(each, Notice("event_started", tournament.id), happened=first.time) for each in field)
    if not tournament.terms.all_at_once:
        playing = {number for table in latest.tables for number in table.entrants if not table.report}
        paired = (player for number, player in players.items() if number in playing or number in latest.rests)
        yield from (
            Occasion(each, Notice("paired", tournament.id, latest.number), happened=latest.time) for each in paired
        )
    for number, moved in tournament.moved_dates.items():
        notice = Notice("rescheduled", tournament.id, number, moved.date)
        yield from (Occasion(each, notice, happened=moved.time) for each in players.values())
