"""Does what a tournament's log calls for: opens matches, carries rulings to them, takes results, and pairs."""

import secrets
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from random import Random

from events.log import Conflict
from games.kit import Position, Refusal
from projections.errors import NotFound
from projections.lists.listings import Listings
from projections.match.events import Parent
from projections.match.loader import MatchLoader
from projections.match.state import Match
from projections.tournaments.events import CarriedOut, Payload, RoundOverdue, Started
from projections.tournaments.loader import TournamentLoader
from projections.tournaments.state import Directive, Table, TableMatch, Tournament
from referee.decide import directives
from referee.decide.tournaments import fixtures, rules, schedule
from referee.decide.tournaments.entry import start_event
from referee.decide.work import Work
from referee.matches.seating import Seating
from referee.matches.uptime import Uptime
from referee.matches.writer import Batch as MatchBatch
from referee.matches.writer import Done, MatchWriter
from referee.support.errors import NotNow
from referee.support.keyring import Keyring
from referee.tournaments.writer import Batch, TournamentWriter

OPENED_AT_ONCE = 50


@dataclass(frozen=True)
class TournamentRunner:
    """Moves tournaments on. Each step can be done twice without harm, and what is left to do follows from the logs."""

    writer: TournamentWriter
    tournaments: TournamentLoader
    match_writer: MatchWriter
    matches: MatchLoader
    listings: Listings
    seating: Seating
    keyring: Keyring
    uptime: Uptime

    def work_due(self, tournament: Tournament, at: datetime) -> Work | None:
        awaited = [table for table in tournament.tables if not table.is_complete]
        cards = {card.id: card for card in self.listings.cards([table.matches[-1] for table in awaited])}
        ended = {match for match, card in cards.items() if card.result}
        due = len(cards) < len(awaited) or self._reportable(tournament, ended) or tournament.pending_directives
        if due or self._required_next(tournament, at):
            return Work.of_tournament(tournament.id, tournament.seq)
        return None

    def advance(self, tournament_id: str) -> list[Work]:
        """Does what is due in the tournament, and returns the work that this leaves in it and in its matches."""
        tournament = self.tournaments.latest(tournament_id)
        unopened = self._unopened(tournament)
        done = [self._open(tournament, *each) for each in unopened[:OPENED_AT_ONCE]]
        again: Work | None = Work.of_tournament(tournament.id, tournament.seq)
        if len(unopened) <= OPENED_AT_ONCE:
            carried = {each.order.directive: self._carry_out(each) for each in tournament.pending_directives}
            done += carried.values()
            after = self.writer.change(tournament_id, lambda batch: self._record(batch, carried))
            again = Work.of_tournament(after.id, after.seq) if after.seq > tournament.seq else None
        return [work for work in [*(each.work for each in done), again] if work]

    def _unopened(self, tournament: Tournament) -> list[tuple[Table, TableMatch]]:
        """The matches to open. One that was replaced before it was opened still gets its orders, and is archived."""
        wanted = {each.match for each in tournament.pending_directives}
        wanted |= {table.matches[-1] for table in tournament.tables if not table.is_complete}
        wanted -= {card.id for card in self.listings.cards(list(wanted))}
        found = ((table, each) for table in tournament.tables for each in table.history if each.id in wanted)
        return [(table, each) for table, each in found if not self._find(each.id)]

    def _record(self, batch: Batch, carried: dict[int, Done]) -> None:
        """Records the orders that were carried out, the results that are in, and whatever must follow from them."""
        for index, done in carried.items():
            if batch.tournament.directives[index].effective is None:
                batch.add(None, CarriedOut(index, index in done.match.directives))
        directed = {each.match for each in batch.tournament.pending_directives}
        awaited = map(self._find, self._perhaps_ended(batch.tournament))
        ended = {match.id: match for match in awaited if match and match.result and match.id not in directed}
        for table in self._reportable(batch.tournament, set(ended)):
            match = ended[table.matches[-1]]
            batch.add(None, rules.report_of(table, self.matches.at(match, match.ended_at or match.seq)))
        while kind := self._required_next(batch.tournament, batch.time):
            if kind is Started:
                batch.add(None, start_event(batch.tournament, secrets.token_hex(16)))
            else:
                batch.add(None, rules.worked_out(batch.tournament, kind))

    def _required_next(self, tournament: Tournament, at: datetime) -> type[Payload] | None:
        """What the rules call for. A round's date is enforced later by as long as the service was down in it."""
        kind = rules.required_next(tournament, at)
        if kind is not RoundOverdue or not (overdue := schedule.next_overdue(tournament)):
            return kind
        outages = self.uptime.outages(tournament.rounds[overdue.event.round - 1].time, at)
        return kind if overdue.time + sum((end - start for start, end in outages), timedelta()) <= at else None

    def _perhaps_ended(self, tournament: Tournament) -> list[str]:
        """The awaited matches, without those whose cards are up to date and show no result. It loads none."""
        awaited = [table.matches[-1] for table in tournament.tables if not table.is_complete]
        playing = {card.id: card.seq for card in self.listings.cards(awaited) if not card.result}
        return [match for match, length in self.matches.each_length(awaited).items() if playing.get(match) != length]

    def _reportable(self, tournament: Tournament, ended: set[str]) -> list[Table]:
        """The tables whose results can be reported now.

        A result would tell something of a shared deal, so the tables of one are reported together.
        """
        awaited = [table for table in tournament.tables if not table.is_complete]
        playing = {table.round for table in awaited if table.matches[-1] not in ended and tournament.is_veiled(table)}
        return [table for table in awaited if table.matches[-1] in ended and table.round not in playing]

    def _find(self, match_id: str) -> Match | None:
        with suppress(NotFound):
            return self.matches.latest(match_id)
        return None

    def _open(self, tournament: Tournament, table: Table, wanted: TableMatch) -> Done:
        terms, secret = fixtures.match_terms(tournament, table), secrets.token_hex(32)
        seats = fixtures.occupants(tournament, table)
        if wanted.parent:
            parent = self.matches.latest(wanted.parent)
            past = fixtures.replay_start(tournament, wanted, parent, self.matches.history(parent))
            terms["fixture"] = fixtures.carried_over(terms["fixture"], wanted, past)
            # The parent's secrets are published when it ends, so they are drawn anew.
            position = Position(past.game.sample(past.game.view(past.state, ()), Random()), past.agenda)
            terms["parent"] = Parent(past.id, past.seq, past.head.hash or "", False, "fresh")
        else:
            position = fixtures.first_position(tournament, table)
            if tournament.terms.format == "duplicate":
                paired = tournament.rounds[table.round - 1].time  # a round paired again after a restore is dealt anew
                secret = self.keyring.derive("deal", f"{tournament.id}:{table.round}:{paired}".encode()).hex()
        with suppress(Conflict):  # a twin job has opened it
            return self.seating.begin(None, tournament.game, position, seats, None, secret, wanted.id, **terms)
        return Done(self.matches.latest(wanted.id), None)

    def _carry_out(self, directive: Directive) -> Done:
        """Passes a ruling's order to its match, unless the match can no longer take it."""

        def decide(batch: MatchBatch) -> None:
            with suppress(Refusal, NotNow):  # it has been carried out, or the match has moved beyond it
                batch.add(directive.author, directives.admitted(batch.match, batch.history, directive.order))

        return self.match_writer.change(directive.match, decide)
