"""The coach, who looks at a move before it is sent."""

from collections.abc import Sequence
from dataclasses import dataclass

from games.kit.teaching.warnings import fault_of
from projections.analysis import commentary
from projections.locks import Pauses
from projections.match.loader import MatchLoader
from projections.views import seat_view
from referee.decide import hints
from referee.decide.prompts import check_on_view, open_prompt
from referee.matches.writer import Batch, Done, MatchWriter
from referee.support import limits
from referee.support.limits import Limits


@dataclass(frozen=True)
class Coaching:
    writer: MatchWriter
    matches: MatchLoader
    rate_limits: Limits

    def check(
        self, player: str, match_id: str, prompt: str, actions: Sequence[object], command: str | None
    ) -> tuple[str, Done] | None:
        """Says what is about to go wrong, and records that as a hint. Returns None for a move that will do."""
        match = self.matches.latest(match_id)
        asked = open_prompt(match, player, prompt)
        if asked.optional:
            return None
        hints.warned(match, player, asked.seat)
        check_on_view(match, asked, run := [match.game.read_action(each) for each in actions])
        self.rate_limits.spend(limits.CHECKS, player)
        if (fault := fault_of(match.game, seat_view.seen_by(match, asked.seat), asked.seat, run, Pauses())) is None:
            return None

        def decide(batch: Batch) -> None:
            batch.add(player, hints.warned(batch.match, player, open_prompt(batch.match, player, prompt).seat))

        return commentary.warning_of(match.game, fault), self.writer.change(match_id, decide, command)
