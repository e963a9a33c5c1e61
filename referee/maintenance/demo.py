"""Fills a server with matches to look at. The bots really play, through the same commands that workers use."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from msgspec import json

from games.kit.catalogue import installed
from games.kit.formats.codec import encode
from games.kit.offline.playout import bot_move
from projections.match.loader import MatchLoader
from projections.match.state import Match
from referee.decide.work import Work
from referee.matches.play import Play
from referee.matches.seating import NewMatch, Seating
from referee.matches.writer import MatchWriter


@dataclass(frozen=True)
class Demo:
    """Plays the matches of `orelog demo`."""

    seating: Seating
    play: Play
    writer: MatchWriter
    matches: MatchLoader

    def play_matches(self, host: str) -> Iterator[Match]:
        """Plays a public match of each game that can be analysed. A weaker bot has the first seat, to make mistakes."""
        for game in (each for each in installed().values() if each.coach):
            seats = [f"bot:{game.gentle_bot}", *[f"bot:{game.stand_in}"] * (len(game.suggested_seats) - 1)]
            done = self.seating.open(host, NewMatch(game.id, seats, visibility="public"))
            self._do_work(done.work)
            yield self.matches.latest(done.match.id)

    def play_for(self, match_id: str, bots: Mapping[str, str]) -> None:
        """Plays a match of people to its end. `bots` names the bot that chooses each player's moves."""
        while not (match := self.matches.latest(match_id)).result:
            asked = next((each for each in match.asked if each.seat in match.waiting_for and not each.optional), None)
            if asked and (player := match.seats[asked.seat].player):
                action = bot_move(match.game, match.position, asked.seat, bots[player], match.dice_key, match.seq)
                self.play.move(player, match.id, match.prompt_id(asked), [json.decode(encode(action))])
            else:
                self._do_work(self.writer.work_due(match))

    def _do_work(self, work: Work | None) -> None:
        commands = {"referee": self.play.proceed, "bots": self.play.move_bot}
        while work and work.kind in commands:
            work = commands[work.kind](work.stream).work
