"""Disputes, rulings and appeals."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from games.kit import Refusal
from projections.match.loader import MatchLoader
from projections.match.state import Match
from projections.tournaments.events import AppealDecided, Appealed, CaseOpened, Reasoned, Ruled, RulingWithdrawn
from projections.tournaments.loader import TournamentLoader
from projections.tournaments.state import Table, Tournament
from referee.decide import directives
from referee.decide.tournaments.adjudication import (
    NOT_A_HEARER,
    ON_RUNNING_MATCHES,
    check_reason,
    permit_dispute,
    tables_under,
)
from referee.decide.tournaments.authority import check_status, may_judge
from referee.decide.tournaments.fixtures import holds_sealed_answer
from referee.players.directory import Players
from referee.support import limits
from referee.support.errors import Forbidden, NotNow
from referee.support.ids import new_id
from referee.support.limits import Limits
from referee.support.texts import checked
from referee.support.wall_clock import now
from referee.tournaments.case_files import CaseFiles, Heading, Role, Statement
from referee.tournaments.notices import TournamentNotices
from referee.tournaments.texts import Texts, salted
from referee.tournaments.writer import Batch, TournamentWriter

LONGEST_STATEMENT, MOST_STATEMENTS = 4000, 50
MOST_OPEN_CASES = 3
"""The most open cases that one entrant may have raised."""


@dataclass(frozen=True)
class Dispute:
    """What somebody sends to open a case."""

    tables: Sequence[str]
    text: str
    at: int | None = None
    accused: Sequence[int] = ()
    stops_clocks: bool = False
    confidential: bool = False


@dataclass(frozen=True)
class Disputes:
    """The commands that open a case, add to it, rule on it, appeal, and take a ruling back."""

    writer: TournamentWriter
    tournaments: TournamentLoader
    matches: MatchLoader
    files: CaseFiles
    texts: Texts
    notices: TournamentNotices
    players: Players
    limits: Limits

    def dispute(self, player: str, tournament_id: str, wish: Dispute, command: str | None = None) -> Tournament:
        """Opens a case. Its id is the `seq` of the tournament that is returned."""

        def decide(batch: Batch) -> None:
            tournament, file = batch.tournament, new_id(command)
            tables = [*map(tournament.table, wish.tables)]
            permit_dispute(tournament, player, tables, wish.stops_clocks, batch.time)
            heading = self._heading(tournament, player, tables, wish)
            impartial = may_judge(tournament, player, tables) and not tournament.entrant_of(player)
            role: Role = "arbiter" if impartial else "raiser"
            complaint = Statement(player, role, _statement(wish.text), batch.time)
            if wish.confidential:
                batch.act(None, CaseOpened(file, stops_clocks=wish.stops_clocks, confidential=True))
            else:
                batch.act(player, CaseOpened(file, heading.tables, wish.at, wish.stops_clocks))
            self.files.open(tournament.id, file, heading, complaint)

        self.limits.spend(limits.MESSAGES, player)
        return self.writer.command(tournament_id, decide, command)

    def state(
        self, player: str, tournament_id: str, number: int, text: str, summons: bool, command: str | None = None
    ) -> None:
        """Adds a statement to case `number`. With `summons`, an arbiter puts it to the accused."""
        tournament = self.tournaments.latest(tournament_id)
        file, role = self.files.one(tournament, player, number)
        check_status(tournament, "running", "finished")
        if summons and role != "arbiter":
            raise Forbidden("Only an arbiter can ask the accused to reply.")
        if sum(each.player == player for each in file.statements) >= MOST_STATEMENTS:
            raise NotNow(f"One person can make up to {MOST_STATEMENTS} statements in a case.")
        self.limits.spend(limits.MESSAGES, player)
        statement = Statement(player, role, _statement(text), now(), summons)
        self.files.add(tournament.id, file.case.opened.file, new_id(command), statement)
        if summons:  # it is not in the log, so no projector would see it
            self.notices.announce(self.tournaments.latest(tournament_id))

    def rule(
        self, arbiter: str, tournament_id: str, ruled: Ruled, substitute: str | None = None, command: str | None = None
    ) -> Tournament:
        """Records a ruling. `substitute` is the name of the account that is to take over a seat, if one is."""
        if substitute:
            ruled = replace(ruled, player=self.players.account_id(substitute))

        def decide(batch: Batch) -> None:
            directed = len(batch.tournament.directives)
            keep_reason = self._act(batch, arbiter, ruled)
            if ruled.case and self.files.one(batch.tournament, arbiter, ruled.case)[1] != "arbiter":
                raise Forbidden("Nobody judges a case that they have a part in.")
            if ruled.kind in ON_RUNNING_MATCHES:  # refuse what the match cannot take, or it would be logged in vain
                directive = batch.tournament.directives[directed]
                match = self.matches.latest(directive.match)
                directives.admitted(match, self.matches.history(match), directive.order)
            if ruled.kind == "replay":
                self._check_replay(
                    self.matches.latest(batch.tournament.table(ruled.table).history[-1].parent or ""), ruled.to or 0
                )
            keep_reason(arbiter)

        return self.writer.command(tournament_id, decide, command)

    def appeal(self, player: str, tournament_id: str, appealed: Appealed, command: str | None = None) -> Tournament:
        """Appeals against a ruling. Whoever raised a confidential case appeals without being named."""

        def decide(batch: Batch) -> None:
            file = self.files.confidential_file(batch.tournament, appealed.ruling)
            self._act(batch, None if file and file.heading.raiser == player else player, appealed)(player)

        return self.writer.command(tournament_id, decide, command)

    def decide_appeal(
        self, arbiter: str, tournament_id: str, decided: AppealDecided, command: str | None = None
    ) -> Tournament:
        """Upholds or overturns a ruling that is under appeal."""

        def decide(batch: Batch) -> None:
            keep_reason = self._act(batch, arbiter, decided)
            if arbiter not in self.files.hearers(batch.tournament, batch.tournament.rulings[decided.ruling]):
                raise Forbidden(NOT_A_HEARER)
            keep_reason(arbiter)

        return self.writer.command(tournament_id, decide, command)

    def withdraw_ruling(
        self, arbiter: str, tournament_id: str, withdrawn: RulingWithdrawn, command: str | None = None
    ) -> Tournament:
        """Takes a ruling back, with the same effect as overturning it."""

        def decide(batch: Batch) -> None:
            keep_reason = self._act(batch, arbiter, withdrawn)
            file = self.files.confidential_file(batch.tournament, withdrawn.ruling)
            if file and file.role_of(batch.tournament, arbiter) != "arbiter":
                raise Forbidden("Nobody judges a case that they have a part in.")
            keep_reason(arbiter)

        return self.writer.command(tournament_id, decide, command)

    def _act(self, batch: Batch, actor: str | None, payload: Reasoned) -> Callable[[str], None]:
        """Adds an event with its reason's hash. Returns the function that stores the reason, given its author."""
        reason = salted(payload.reason)
        batch.act(actor, replace(payload, reason="", reason_hash=reason.hash))
        check_reason(reason.text)
        tournament = batch.tournament
        ruled = payload if isinstance(payload, Ruled) else tournament.rulings[payload.ruling].terms
        return lambda author: self.texts.keep(tournament.id, reason, {author, *_concerned(tournament, ruled)})

    def _heading(self, tournament: Tournament, player: str, tables: list[Table], wish: Dispute) -> Heading:
        own = [file for file, role in self.files.seen_by(tournament, player) if role == "raiser" and file.case.is_open]
        if len(own) >= MOST_OPEN_CASES:
            raise NotNow(f"You have {MOST_OPEN_CASES} cases open. Add to one of those.")
        if not set(wish.accused) <= {number for table in tables for number in table.entrants}:
            raise Refusal("accused: Name only entrants who sat at those tables.")
        match_id = tables[0].matches[-1] if tables[0].matches else None
        if wish.at is not None:
            match = self.matches.latest(match_id or "")
            is_hidden = match.is_veiled and player not in {*match.players, *tournament.arbiters}
            if not 1 <= wish.at <= match.seq or is_hidden:
                raise Refusal("at: That match has no such event, as far as you can see.")
        return Heading(player, tuple(table.id for table in tables), wish.at, match_id, tuple(wish.accused))

    def _check_replay(self, match: Match, to: int) -> None:
        past = self.matches.at(match, to)
        if past.result or past.resigned:
            raise Refusal(f"to: After event {to} the match was over, or a seat had been given up.")
        if holds_sealed_answer(past):
            raise Refusal(
                f"to: After event {to} an answer was sealed, and a replay would make one up. Go further back."
            )


def _concerned(tournament: Tournament, ruled: Ruled) -> set[str]:
    """The players whom a ruling is about: the entrant that it names, or else all at its tables."""
    if ruled.entrant:
        return {each for each in (tournament.entrants[ruled.entrant].player, ruled.player) if each}
    return {each for table in tables_under(tournament, ruled) for each in tournament.players_at(table)}


def _statement(text: str) -> str:
    if not (text := checked(text, LONGEST_STATEMENT, "A statement").strip()):
        raise Refusal("text: Say what the matter is.")
    return text
