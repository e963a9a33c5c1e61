"""The club of `orelog demo`: twelve guests, played by bots, with a season of two events behind them."""

from dataclasses import dataclass
from typing import Any

from games.kit import Game
from games.kit.catalogue import installed
from projections.seasons.season import Season
from projections.tournaments.events import Ruled
from projections.tournaments.loader import TournamentLoader
from projections.tournaments.state import Table, Tournament
from referee.club.members import Members
from referee.club.nudges import Nudges
from referee.club.repeats import Repeats
from referee.club.seasons import Seasons
from referee.maintenance.demo import Demo
from referee.moderation.reports import Reports
from referee.moderation.subjects import Subject
from referee.players.directory import Players
from referee.tournaments.commands import TournamentCommands
from referee.tournaments.disputes import Disputes
from referee.tournaments.runner import TournamentRunner
from referee.tournaments.talk import TournamentTalk

SECRETARY = "Demo secretary"
ASTEROIDS = ("Ceres", "Vesta", "Pallas", "Hygiea", "Juno", "Psyche", "Eros", "Ida", "Bennu", "Ryugu", "Iris", "Hebe")
TERMS = {"format": "swiss", "rounds": 2, "appeal_hours": 0, "rated": False, "sign_up": "open"}


@dataclass(frozen=True)
class DemoClub:
    demo: Demo
    players: Players
    members: Members
    tournaments: TournamentLoader
    commands: TournamentCommands
    runner: TournamentRunner
    disputes: Disputes
    talk: TournamentTalk
    nudges: Nudges
    reports: Reports
    seasons: Seasons
    repeats: Repeats

    def play_season(self) -> Season:
        """Plays the season, of the first installed game that two can contest, and returns it once it has ended."""
        game = next(each for each in installed().values() if 2 in each.seat_counts and not each.co_operative)
        secretary = self.players.admit_guest(SECRETARY).id
        bots = self._admit_members(game)
        season = self.seasons.found(secretary, {"name": "Demo season", "divisions": 2})
        for index, member in enumerate(bots):
            self.seasons.place(secretary, season.id, member, 1 + index % 2)

        wish = TERMS | {"name": "Demo opener", "description": "Bots make every move.", "game": game.id}
        opener = self.commands.found(secretary, wish)
        self.seasons.add_event(secretary, season.id, opener.id)
        self._start(opener, bots)
        self._talk(opener, *list(bots)[:2])
        self._chase_and_forfeit(opener.id)
        self._play_out(opener.id, bots)

        final = self.repeats.run_again(secretary, opener.id, "Demo final")
        self._start(final, bots)
        self.talk.announce(secretary, final.id, "This is the last event. Two go up from division 2, and two come down.")
        self._play_out(final.id, bots)
        return self.seasons.end(secretary, season.id)

    def _admit_members(self, game: Game[Any]) -> dict[str, str]:
        """Makes the members, and returns the bot that plays for each."""
        levels = [game.stand_in, game.gentle_bot, game.gentle_bot]
        bots = {self.players.admit_guest(f"{name} (demo)").id: levels[at % 3] for at, name in enumerate(ASTEROIDS)}
        for member in bots:
            self.members.note_active(member)
        return bots

    def _start(self, event: Tournament, members: dict[str, str]) -> None:
        for member in members:
            self.commands.enter(member, event.id)
        self.commands.start(event.organiser, event.id)

    def _talk(self, event: Tournament, member: str, pest: str) -> None:
        self.talk.announce(event.organiser, event.id, "Welcome. There are two rounds, and questions go in the chat.")
        self.talk.say(member, event.id, "Good luck, all.")
        advert = self.talk.say(pest, event.id, "CHEAP ORE, ask me how!")
        self.reports.file(member, Subject("message", event.id, str(advert.id)), "An advert. This report is the demo's.")

    def _chase_and_forfeit(self, event_id: str) -> None:
        """Nudges two tables. At the second, somebody still does not turn up."""
        event, tables = self._tables_in_play(event_id)
        for table in tables[:2]:
            self.nudges.nudge(event.organiser, table.matches[-1])
        ruled = Ruled("forfeit", "No move, even after a nudge.", table=tables[1].id, entrant=tables[1].entrants[0])
        self.disputes.rule(event.organiser, event.id, ruled)

    def _play_out(self, event_id: str, bots: dict[str, str]) -> None:
        while tables := self._tables_in_play(event_id)[1]:
            for table in tables:
                self.demo.play_for(table.matches[-1], bots)

    def _tables_in_play(self, event_id: str) -> tuple[Tournament, list[Table]]:
        """Does all that the runner has to do, and returns the event with the tables that are then in play."""
        event, seq = self.tournaments.latest(event_id), 0
        while event.seq != seq:  # a running service's runner may be at work on it too
            seq = event.seq
            self.runner.advance(event_id)
            event = self.tournaments.latest(event_id)
        return event, [each for each in event.tables if not each.is_complete]
