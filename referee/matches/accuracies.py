"""How accurately each person has played, kept for longer than the analyses that found it."""

from dataclasses import dataclass
from typing import Any

from redis import Redis

from events import keys
from projections.analysis.analyses import Analysis
from projections.analysis.findings import Findings
from projections.match.state import Match
from referee.players.directory import Players


@dataclass(frozen=True)
class Accuracies:
    store: Redis
    players: Players

    def note(self, match: Match, analysis: Analysis) -> None:
        """Keeps the accuracy of each person who played one seat of a finished match, and never gave it up to a bot."""
        present = self.players.find(each.player for each in match.seats if each.player)
        for summary in Findings(match, analysis).seat_summaries:
            player = match.seats[summary.seat].player
            is_own_play = player in present and len(match.seats_of(player)) == 1
            if (
                is_own_play
                and summary.accuracy is not None
                and match.attendance[summary.seat].seated_at < match.started_at
            ):
                self.store.hset(keys.ACCURACIES(player), match.id, f"{100 * summary.accuracy:.2f}")

    def of(self, player: str) -> dict[str, float]:
        """In percent, by match."""
        stored: Any = self.store.hgetall(keys.ACCURACIES(player))
        return {match_id.decode(): float(each) for match_id, each in stored.items()}

    def erase(self, player: str) -> None:
        self.store.delete(keys.ACCURACIES(player))
