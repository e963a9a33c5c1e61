"""Loads and lists tournaments for a caller."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import partial

from events.cold.errors import ColdFault
from projections.errors import NotFound
from projections.match.state import Match
from projections.tournaments.loader import TournamentLoader
from projections.tournaments.state import Table, Tournament
from projections.views.seat_view import Entry
from referee.decide.tournaments.authority import check_organiser, is_official
from referee.matches.queries.matches import MatchQueries
from referee.support.paging import Page, Pager, Place
from referee.tournaments.queries.at_table import SeenAtTable
from referee.tournaments.queries.duties import Duty, duties
from referee.tournaments.queries.seen import SeenTournament, Sources

MOST_CURRENT = 12
"""How many of a player's tournaments are looked at for unfinished ones. Each may have to be folded."""


@dataclass(frozen=True)
class TournamentQueries:
    """Shows tournaments to a caller."""

    tournaments: TournamentLoader
    matches: MatchQueries
    sources: Sources
    pager: Pager

    def see(self, player: str | None, tournament_id: str, recent_names: bool = False) -> SeenTournament:
        return SeenTournament(self.sources, self.tournaments.latest(tournament_id), player, recent_names)

    def see_public(self, tournament_id: str) -> SeenTournament:
        """A tournament that is shown to everyone, as anybody sees it."""
        seen = self.see(None, tournament_id, recent_names=True)
        if not seen.tournament.terms.listed:
            raise NotFound("Only a tournament that is shown to everyone can be embedded.")
        return seen

    def head_of(self, tournament_id: str) -> str:
        """The hash of the tournament's latest event."""
        return self.tournaments.latest(tournament_id).head.hash or ""

    def see_loaded(self, player: str | None, tournament: Tournament) -> SeenTournament:
        """Like `see`, for a tournament that a command has just returned."""
        return SeenTournament(self.sources, tournament, player)

    def organised_by(self, player: str | None, tournament_id: str) -> Tournament:
        """The tournament, if the player is its organiser."""
        tournament = self.tournaments.latest(tournament_id)
        check_organiser(tournament, player)
        return tournament

    def see_each(self, tournament_ids: Iterable[str]) -> list[SeenTournament]:
        """The tournaments as anybody sees them, without any whose game has been uninstalled."""
        return [self.see_loaded(None, each) for each in self.tournaments.readable(tournament_ids)]

    def listed(
        self, place: Place, limit: int, player: str | None = None, statuses: Collection[str] = ()
    ) -> Page[Tournament]:
        """The public tournaments or, given a player, those that they have a part in. Latest event first."""

        def load(ids: Sequence[str]) -> dict[str, Tournament]:
            loaded = self.tournaments.readable(ids, skipping=(ColdFault,))
            found = (each for each in loaded if player or each.terms.listed)
            return {each.id: each for each in found if not statuses or each.status in statuses}

        read_ids = partial(self.tournaments.listed_ids, player=player)
        return self.pager.page(f"tournaments:{player}:{statuses}", read_ids, load, place, limit)

    def current(self, player: str) -> list[Tournament]:
        """The unfinished tournaments that the player runs or plays in."""
        return [
            each
            for each in self.tournaments.perhaps_running(player, MOST_CURRENT)
            if each.status not in ("closed", "cancelled")
            and (is_official(each, player) or each.entrant_of(player) or each.place_kept_for(player))
        ]

    def duties(self, player: str, tournaments: list[Tournament]) -> list[Duty]:
        """What waits for the player in these tournaments."""
        return [duty for each in tournaments for duty in duties(self.sources.files, each, player)]

    def at_table(self, player: str | None, match: Match) -> SeenAtTable | None:
        """What a match's tournament has to tell those who play at its table. None for anybody else."""
        if not (fixture := match.origin.fixture) or player not in match.players:
            return None
        seen = self.see(player, fixture.tournament)
        return SeenAtTable(seen, seen.tournament.table(fixture.table), match.id)

    def disputed_event(self, seen: SeenTournament, table: Table, at: int | None) -> Entry | None:
        """The event that the caller wants to dispute, as they saw it. None unless they play at that table."""
        if at is None or not table.matches or seen.player not in seen.tournament.players_at(table):
            return None
        return self.matches.see(seen.player, table.matches[-1], at=at).entry
