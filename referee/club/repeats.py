"""Runs a tournament again: the same terms, with its entrants invited."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from typing import Any

import msgspec

from projections.seasons.season import Season
from projections.tournaments.events import Entered
from projections.tournaments.state import Entrant, Tournament
from referee.club.season_queries import SeasonQueries
from referee.club.seasons import Seasons
from referee.decide.tournaments.authority import check_official
from referee.players.blocks import Blocks
from referee.players.directory import Players
from referee.support import limits
from referee.support.ids import new_id
from referee.support.limits import Limits
from referee.tournaments.commands import TournamentCommands
from referee.tournaments.contacts import Contact, Contacts
from referee.tournaments.queries.seen import SeenTournament
from referee.tournaments.queries.tournaments import TournamentQueries
from referee.tournaments.writer import Batch, TournamentWriter

NO_DATES: dict[str, Any] = {
    "starts_at": None,
    "entry_closes_at": None,
    "check_in_minutes": 0,
    "round_dates": (),
    "overdue": "play_on",
}


@dataclass(frozen=True)
class Repeats:
    commands: TournamentCommands
    writer: TournamentWriter
    queries: TournamentQueries
    contacts: Contacts
    seasons: Seasons
    season_queries: SeasonQueries
    players: Players
    blocks: Blocks
    limits: Limits

    def run_again(
        self,
        official: str,
        tournament_id: str,
        name: str | None = None,
        starts_at: datetime | None = None,
        command: str | None = None,
    ) -> Tournament:
        """Founds the new tournament, with the official as its organiser, in the season that `season_for` names.

        Its dates keep their distances from `starts_at`. Without that, it has none.
        """
        seen = self.source(official, tournament_id)
        wish = msgspec.to_builtins(seen.terms) | _dates(seen.tournament, starts_at) | {"name": name or seen.terms.name}
        if official != seen.tournament.organiser:  # a copy would outlast its author's erasure
            wish["description"] = ""
        new = self.commands.found(official, wish, command)
        season = self.season_for(official, tournament_id)
        places = list(self._places(official, seen, season))

        def invite(batch: Batch) -> None:
            if batch.tournament.entrants:  # a repeat
                return
            for entered, _ in places:
                if entered.bot:
                    self.limits.spend(limits.BOT_ENTRANTS, official)
                batch.act(official, entered)
            self.contacts.keep(new.id, {each.card: person for each, person in places if each.card and person})

        new = self.writer.command(new.id, invite, None)
        if season:
            self.seasons.add_event(official, season.id, new.id)
        return new

    def source(self, official: str | None, tournament_id: str) -> SeenTournament:
        """The tournament to run again, if the caller may: its roster is for its officials."""
        seen = self.queries.see(official, tournament_id)
        check_official(seen.tournament, official)
        return seen

    def season_for(self, official: str | None, tournament_id: str) -> Season | None:
        """The season that a repeat would join: the tournament's or a later one, if it is open and the official's."""
        season = self.seasons.of_event(tournament_id)
        while season and season.following:
            season = self.seasons.one(season.following)
        return season if season and season.organiser == official and not season.ended else None

    def _places(
        self, official: str, seen: SeenTournament, season: Season | None
    ) -> Iterator[tuple[Entered, Contact | None]]:
        """Yields an entry for everybody but those who were put out, have gone, or have blocked the official."""
        tournament, people = seen.tournament, self.contacts.people(seen.tournament)
        ids = {number: each.player or each.invitee for number, each in tournament.entrants.items()}
        present = self.players.find(filter(None, ids.values())).keys()
        welcome = present - self.blocks.blockers(official, present)
        rows = self.season_queries.see_loaded(season).rows if season and season.divisions > 1 else []
        divisions: dict[str | None, int] = {row.player: row.division for row in rows}
        for number, each in tournament.entrants.items():
            is_reachable = ids[number] in welcome if ids[number] else each.bot or number in people
            if is_reachable and not each.removed and number not in tournament.disqualified:
                division = divisions.get(ids[number]) or _division(tournament, each)
                division = (
                    min(division, tournament.terms.divisions) if division and tournament.terms.divisions > 1 else None
                )
                card = new_id(None) if number in people else None
                yield Entered(None, each.bot, each.rating, division, card, ids[number]), people.get(number)


def _division(tournament: Tournament, entrant: Entrant) -> int | None:
    return tournament.division_of(entrant.number) if entrant.number in tournament.field else entrant.division


def _dates(tournament: Tournament, starts_at: datetime | None) -> dict[str, Any]:
    terms = tournament.terms
    began = terms.starts_at or (tournament.rounds[0].time if tournament.rounds else None)
    if starts_at is None or began is None:
        waits = {"rounds_start": "by_themselves"} if terms.rounds_start == "on_date" else {}
        return NO_DATES | waits | {"starts_at": starts_at}
    later = starts_at - began.replace(second=0, microsecond=0)
    closing = terms.entry_closes_at and terms.entry_closes_at + later
    return {
        "starts_at": starts_at,
        "entry_closes_at": closing,
        "round_dates": [each + later for each in terms.round_dates],
    }
