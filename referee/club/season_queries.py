"""Seasons with their tables, and the past winners."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import NamedTuple

from projections.seasons.season import Season
from projections.seasons.table import COUNTED, Row, finishes, table
from referee.club.seasons import Seasons
from referee.players.directory import Players
from referee.support.paging import Page, Pager, Place
from referee.tournaments.queries.seen import SeenTournament
from referee.tournaments.queries.tournaments import TournamentQueries


class Winner(NamedTuple):
    name: str
    player: str | None
    division: int


class Title(NamedTuple):
    """A season or a tournament that is over, with who won it."""

    id: str
    name: str
    game: str | None
    """None for a season."""
    ended: datetime
    winners: list[Winner]
    is_final: bool


@dataclass(frozen=True)
class SeenSeason:
    season: Season
    events: list[SeenTournament]
    """In order, without any that was cancelled."""
    players: Players

    @cached_property
    def rows(self) -> list[Row]:
        entrants = (each for event in self.events for each in event.tournament.entrants.values())
        replaced = self.players.find(
            {each.invitee for each in entrants if each.invitee and each.invitee != each.player}
        )
        accounts = {each.id for each in replaced.values() if not each.guest}
        found = {each.tournament.id: finishes(each.tournament, each.standings, accounts) for each in self.events}
        return table(self.season, found)

    @cached_property
    def names(self) -> dict[str, str]:
        """Each member's name as their latest event has it, by their row's player."""
        found = self.players.shown_names(row.player for row in self.rows)
        for event in self.events:
            entered = (row for row in self.rows if event.tournament.id in row.entries)
            found |= {row.player: event.narrator.name(row.entries[event.tournament.id]) for row in entered}
        return found

    @property
    def is_final(self) -> bool:
        """Whether it has ended, and no result in it can still be corrected."""
        return bool(self.season.ended) and all(each.tournament.status == "closed" for each in self.events)

    @property
    def winners(self) -> list[Winner]:
        first = (row for row in self.rows if row.rank == 1 and row.scores) if self.season.ended else ()
        return [Winner(self.names[row.player], row.player, row.division) for row in first]


@dataclass(frozen=True)
class SeasonQueries:
    """All of it is public."""

    seasons: Seasons
    tournament_queries: TournamentQueries
    players: Players
    pager: Pager

    def see(self, season_id: str) -> SeenSeason:
        return self.see_loaded(self.seasons.one(season_id))

    def see_loaded(self, season: Season) -> SeenSeason:
        events = self.tournament_queries.see_each(season.events)
        return SeenSeason(season, [each for each in events if each.tournament.status != "cancelled"], self.players)

    def listed(self, place: Place, limit: int, ended_only: bool = False) -> Page[Season]:
        """The seasons, the newest first."""

        def load(ids: Sequence[str]) -> dict[str, Season]:
            return {each.id: each for each in map(self.seasons.one, ids) if each.ended or not ended_only}

        return self.pager.page(f"seasons:{ended_only}", self.seasons.listed_ids, load, place, limit)

    def season_titles(self, place: Place, limit: int) -> Page[Title]:
        page = self.listed(place, limit, ended_only=True)
        return Page([_of_season(self.see_loaded(each)) for each in page.items], page.next)

    def event_titles(self, place: Place, limit: int) -> Page[Title]:
        """The public tournaments that are over, the latest first."""
        page = self.tournament_queries.listed(place, limit, statuses=COUNTED)
        return Page([_of_event(self.tournament_queries.see_loaded(None, each)) for each in page.items], page.next)


def _of_season(seen: SeenSeason) -> Title:
    season = seen.season
    return Title(season.id, season.name, None, season.ended or season.founded, seen.winners, seen.is_final)


def _of_event(seen: SeenTournament) -> Title:
    tournament, first = seen.tournament, (row for row in seen.standings if row.rank == 1)
    winners = [
        Winner(seen.narrator.name(row.entrant), tournament.entrants[row.entrant].player, row.division) for row in first
    ]
    ended, terms = tournament.last_change or tournament.time, tournament.terms
    return Title(tournament.id, terms.name, terms.game, ended, winners, tournament.status == "closed")
