"""Compares whole moves, each one action or a draft of several, on equal luck."""

from collections.abc import Callable, Sequence
from random import Random
from statistics import fmean
from typing import Any, TypeAlias

from msgspec.structs import replace

from games.kit.formats.codec import encode
from games.kit.game import Bot, Game
from games.kit.review.courses import WORLDS_TRIED, course, typical_world
from games.kit.review.judgement import Gap, Judgement
from games.kit.review.judging import MEASURING_KEY
from games.kit.review.reasons import Reason, contrast
from games.kit.review.trial import LEAST_WORLDS, LONGEST_RUN
from games.kit.review.variation import Variation
from games.kit.rules.action import Action
from games.kit.rules.drafts import draft_outcome
from games.kit.rules.engine import Position
from games.kit.rules.legality import check
from games.kit.rules.parts import DraftAsk, Seat
from games.kit.rules.refusal import Refusal
from games.kit.search.worlds import PlayOut, Worlds

Run: TypeAlias = Sequence[Action]
"""A whole move: one action, or those of a draft."""
Pause: TypeAlias = Callable[[], None]
MOST_WORLDS = 40


def check_run(seen: Position[Any], seat: Seat, run: Run) -> None:
    """Raises `Refusal` unless the seat could send these actions as one move."""
    if seen.ask is None or seat not in seen.ask.seats(seen.state):
        raise Refusal("That seat is not being asked anything.")
    if not run or (run[1:] and not isinstance(seen.ask, DraftAsk)):
        raise Refusal("actions: This decision takes one action." if run else "actions: Give at least one.")
    if not isinstance(seen.ask, DraftAsk):
        check(seen.ask, seen.state, seat, run[0])
    elif refusal := draft_outcome(seen, seat, run).refusal:
        raise Refusal(refusal)


def completed(seen: Position[Any], seat: Seat, run: Run, bot: Bot, rng: Random) -> list[Action]:
    """Returns the run with what the bot adds to make it a whole move. An empty run gives the bot's own move."""
    actions = list(run) or [bot(seen.state, seen.agenda, seat, rng)]
    while isinstance(seen.ask, DraftAsk) and len(actions) < 2 * LONGEST_RUN:
        drafted = draft_outcome(seen, seat, actions)
        if drafted.ask is None:
            break
        actions.append(bot(drafted.position.state, drafted.position.agenda, seat, rng))
    return actions


class Comparison:
    """One seat's possible moves in one position, played out in the same worlds."""

    def __init__(
        self, game: Game[Any], seen: Position[Any], seat: Seat, key: bytes = MEASURING_KEY, pause: Pause | None = None
    ) -> None:
        """`pause` is called after each play-out, so that a web process can serve others meanwhile."""
        assert game.coach is not None
        self._game, self._coach, self._seen, self._seat = game, game.coach, seen, seat
        self._key, self._worlds, self._pause = key, Worlds(game, seen, key), pause
        self._played: dict[bytes, list[PlayOut]] = {}

    @property
    def usual_worlds(self) -> int:
        """In how many worlds two moves can be compared in about half a second."""
        return max(LEAST_WORLDS, min(MOST_WORLDS, self._coach.iterations(self._seen.state) // 8))

    def chance(self, run: Run, worlds: int) -> float:
        return fmean(each.outlook.chances[self._seat] for each in self._play_outs(run, worlds))

    def gain(self, run: Run, rival: Run, worlds: int) -> Gap:
        """Returns what the rival move adds on both scales together."""
        pairs = zip(self._play_outs(rival, worlds), self._play_outs(run, worlds), strict=True)
        worth, seat = self._coach.worth, self._seat
        return Gap.of([worth(this.outlook, seat) - worth(that.outlook, seat) for this, that in pairs])

    def judgement(self, run: Run, rival: Run, worlds: int) -> Judgement:
        """Returns what the rival move adds on each scale, and why."""
        seat, coach = self._seat, self._coach
        better, played = self._play_outs(rival, worlds), self._play_outs(run, worlds)
        pairs = [(this.outlook, that.outlook) for this, that in zip(better, played, strict=True)]
        chance = Gap.of([this.chances[seat] - that.chances[seat] for this, that in pairs])
        lead = Gap.of([this.leads[seat] - that.leads[seat] for this, that in pairs])
        found = Judgement(
            encode(rival[0]),
            chance.with_doubt(coach.worth_error, 0),
            lead.with_doubt(coach.lead_error, 0),
            coach.lead_worth,
            then=encode(rival[1:]),
        )
        return replace(found, reason=contrast(coach, self._seen.state, seat, better, played))

    def variation(self, run: Run, world: int) -> Variation:
        """Returns the move with what followed it in one world."""
        return course(self._game, self._seen, self._key, world, self._play_outs(run, world + 1)[world])

    def telling_world(self, run: Run, rival: Run, reason: Reason) -> int:
        """Returns the world in which to watch two moves: the reason's own, unless the play-outs averaged their luck."""
        if not self._coach.deterministic:
            return reason.world
        pairs = list(zip(self._play_outs(run, WORLDS_TRIED), self._play_outs(rival, WORLDS_TRIED), strict=True))
        if any(this.outlook != first.outlook for pair in pairs for this, first in zip(pair, pairs[0], strict=True)):
            return reason.world
        return typical_world(self._game, self._seen, self._seat, self._key, pairs)

    def _play_outs(self, run: Run, worlds: int) -> list[PlayOut]:
        known = self._played.setdefault(bytes(encode(run)), [])
        while len(known) < worlds:
            known.append(self._worlds.play_on(len(known), (self._seat, run[0]), then=run[1:]))
            if self._pause:
                self._pause()
        return known[:worlds]
