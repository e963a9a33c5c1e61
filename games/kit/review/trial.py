"""Measures a move against its rival and against random play, world by world."""

from collections.abc import Callable, Sequence
from itertools import takewhile
from random import Random
from statistics import fmean
from typing import Any, TypeAlias

from msgspec.structs import replace

from games.kit.formats.codec import encode
from games.kit.review.judgement import GRADES, SLIGHT, Gap, Judgement
from games.kit.review.reasons import Reason, contrast
from games.kit.rules.action import Action
from games.kit.rules.drafts import draft_outcome
from games.kit.rules.engine import Position
from games.kit.rules.parts import Ask, DraftAsk, Seat
from games.kit.search.coach import Coach
from games.kit.search.worlds import PlayOut, Worlds

LEAST_WORLDS = 10
"""The fewest worlds in which a move is blamed. Fewer give no usable sampling error, and no "7 of 10"."""
RANDOM_MOVES, LONGEST_RUN = 3, 12

Mover: TypeAlias = Callable[[Any, Ask[Any, Any], Seat, Random], Action]


class Trial:
    """The play-outs of the move played, of its rival and of a baseline, in the same worlds.

    The baseline is the coach's aimless play, which is random unless it says otherwise. A draft is one move in several
    actions: its first is set against a whole aimless draft, and each later one against the coach's own choice, so
    that together they measure the draft.
    """

    def __init__(
        self,
        coach: Coach[Any],
        seen: Position[Any],
        seat: Seat,
        worlds: Worlds,
        action: Action,
        rival: Action,
        coaches_choice: Action,
        continues: bool = False,
        was_preferred: bool = False,
        at_random: Mover | None = None,
    ) -> None:
        self._coach, self._seen, self._seat, self._worlds = coach, seen, seat, worlds
        self._action, self._rival, self._coaches_choice = action, rival, coaches_choice
        self._is_drafted = isinstance(seen.ask, DraftAsk)
        self._continues, self._was_preferred = continues and self._is_drafted, was_preferred
        self._at_random = at_random or coach.aimless
        rng = Random(bytes(encode([seen.agenda, action])))
        self._baselines = (
            [[coaches_choice]] if self._continues else [self._random_run(rng) for _ in range(RANDOM_MOVES)]
        )
        # An action does not give up the rival move if that can still follow it.
        self._may_catch_up = (
            self._is_drafted and action != rival and not draft_outcome(seen, seat, [action, rival]).refusal
        )
        self._played: list[PlayOut] = []
        self._caught_up: list[PlayOut] = []
        self._better: list[PlayOut] = []
        self._baseline: list[PlayOut] = []

    @property
    def worlds(self) -> int:
        return len(self._played)

    def add_world(self, with_baseline: bool = False) -> None:
        world, runs = self.worlds, [(self._played, [self._action]), (self._better, [self._rival])]
        if self._may_catch_up:
            runs.append((self._caught_up, [self._action, self._rival]))
        if with_baseline:
            runs.append((self._baseline, self._baselines[world % len(self._baselines)]))
        for index, (play_outs, run) in enumerate(runs):
            known = next((found[-1] for found, earlier in runs[:index] if earlier == run), None)
            play_outs.append(known or self._worlds.play_on(world, (self._seat, run[0]), then=run[1:]))

    def judgement(self) -> Judgement:
        seat, coach = self._seat, self._coach
        pairs = [(this.outlook, that.outlook) for this, that in zip(self._better, self._at_its_best(), strict=True)]
        chance = Gap.of([this.chances[seat] - that.chances[seat] for this, that in pairs])
        lead = Gap.of([this.leads[seat] - that.leads[seat] for this, that in pairs])
        flattery = 0 if self._rival == self._coaches_choice else coach.lead_error
        return Judgement(
            encode(self._rival),
            chance.with_doubt(coach.worth_error, flattery * coach.lead_worth),
            lead.with_doubt(coach.lead_error, flattery),
            round(coach.lead_worth, 6),
            round(self._worth(self._played[: len(self._baseline)]) - self._worth(self._baseline), 5),
            self._continues,
            self._was_preferred,
        )

    def needs_more(self) -> bool:
        """Whether the move may deserve blame, and has not been shown to.

        Stopping at the first loss beyond the margin would blame too often, so that takes twice the margin.
        """
        so_far = self.judgement()
        if self.worlds < LEAST_WORLDS and so_far.is_doubtful:
            return True
        least = SLIGHT if so_far.is_doubtful else GRADES["inaccuracy"] / 2
        gaps = [so_far.chance, Gap(so_far.lead_worth * so_far.lead.value, so_far.lead_worth * so_far.lead.error)]
        if all(each.value < least for each in gaps) and not so_far.grade:
            return False
        return self.worlds < LEAST_WORLDS or not any(each.value > max(least, 2 * each.error) for each in gaps)

    def explained(self) -> Judgement:
        found = self.judgement()
        if found.grade or found.is_doubtful:
            reason = contrast(self._coach, self._seen.state, self._seat, self._better, self._played)
            return replace(found, reason=reason, then=encode(self._rest_of_run(self._better[reason.world])))
        if found.gain <= 0 < found.over_random and not self._continues:
            return replace(found, reason=self.over_baseline())
        return found

    def over_baseline(self) -> Reason:
        return contrast(self._coach, self._seen.state, self._seat, self._played[: len(self._baseline)], self._baseline)

    def gains_over_baseline(self) -> tuple[float, float]:
        """Returns what the move played adds to the seat's chance, and to its lead."""
        pairs = [(this.outlook, that.outlook) for this, that in zip(self._played, self._baseline, strict=False)]
        chance = fmean(this.chances[self._seat] - that.chances[self._seat] for this, that in pairs)
        return chance, fmean(this.leads[self._seat] - that.leads[self._seat] for this, that in pairs)

    def _at_its_best(self) -> Sequence[PlayOut]:
        return max(filter(None, [self._played, self._caught_up]), key=self._worth)

    def _worth(self, play_outs: Sequence[PlayOut]) -> float:
        return fmean(self._coach.worth(each.outlook, self._seat) for each in play_outs)

    def _random_run(self, rng: Random) -> list[Action]:
        assert self._seen.ask is not None
        run = [self._at_random(self._seen.state, self._seen.ask, self._seat, rng)]
        position = self._seen
        while self._is_drafted and len(run) < LONGEST_RUN:
            drafted = draft_outcome(position, self._seat, run[-1:])
            if drafted.ask is None:
                break
            position = drafted.position
            run.append(self._at_random(position.state, drafted.ask, self._seat, rng))
        return run

    def _rest_of_run(self, played: PlayOut) -> list[Action]:
        """Returns the actions with which the coach completed the rival move's draft."""
        if not self._is_drafted:
            return []
        own = [action for _, action in takewhile(lambda move: move[0] == self._seat, played.moves)]
        return own[1 : len(draft_outcome(self._seen, self._seat, own).lines)]
