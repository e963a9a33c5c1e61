"""Measures bot matches and sums up their statistics, for `orelog simulate`."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass
from functools import partial
from itertools import compress
from statistics import fmean, median, quantiles
from typing import Any

from games.kit.game import Game
from games.kit.offline.intervals import Estimate, mean_of, share_of
from games.kit.offline.playout import Turn
from games.kit.rules.engine import Position
from games.kit.rules.orders import ordered_action
from games.kit.rules.parts import Fact, Seat


@dataclass(frozen=True)
class Trial:
    """The winners and the statistics of one bot match."""

    bots: Sequence[str]
    winners: Sequence[Seat]
    scores: Sequence[int]
    statistics: Mapping[str, float]
    uses: Mapping[str, int]
    """How often each kind of action, and each card, was used."""


def trial_of(game: Game[Any], bots: Sequence[str], turns: Iterable[Turn[Any]]) -> Trial:
    facts: list[Fact[Any]] = []
    prompts = _PromptCount(game)
    actions = {kind.wire_name(): 0 for kind in game.codec.action_kinds}
    for turn in turns:
        facts += turn.facts
        if turn.action is not None:
            actions[turn.action.wire_name()] += 1
        if not game.addressed(turn.position):  # or else the reply comes first
            prompts.note(turn.position)
    result = turn.position.result
    assert result is not None
    measures = game.statistics(turn.position.state, facts)
    uses = {f"action.{name}": count for name, count in actions.items()} | dict(game.uses(turn.position.state, facts))
    scores = {"score.highest": max(result.scores), "score.lowest": min(result.scores)}
    statistics = {"moves": sum(actions.values()), **scores, **measures, **prompts.measures()}
    return Trial(bots, result.winners, result.scores, statistics, uses)


class _PromptCount:
    """Counts how often a person in each bot's place would be needed, under each preset of standing orders.

    A visit is a run of one seat's decisions, with no other seat's between them, that orders do not answer whole.
    """

    def __init__(self, game: Game[Any]) -> None:
        self._game = game
        self._presets = {preset.id: preset.orders for preset in game.presets}
        self._prompts: dict[str, Counter[tuple[int, Seat]]] = {name: Counter() for name in self._presets}
        self._runs: list[tuple[Seat, set[str]]] = []

    def note(self, position: Position[Any]) -> None:
        game, ask, round_number = self._game, position.ask, self._game.round(position.state)
        if ask is None or not self._presets:
            return
        seat = ask.waiting_for(position.state)[0]  # the seat that moves next
        if seat in game.automated(position.state):
            return
        view = game.view(position.state, [seat])
        unanswered = {name for name, orders in self._presets.items() if not ordered_action(orders, ask, view, seat)}
        if not self._runs or self._runs[-1][0] != seat:
            self._runs.append((seat, set()))
        self._runs[-1][1].update(unanswered)
        if round_number is not None:
            for name, counts in self._prompts.items():
                counts[round_number, seat] += name in unanswered

    def measures(self) -> dict[str, float]:
        players = len({seat for seat, _ in self._runs})
        prompts = {f"prompts_per_round.{name}": median(each.values()) for name, each in self._prompts.items() if each}
        return prompts | {
            f"visits_per_player.{name}": sum(name in needed for _, needed in self._runs) / players
            for name in self._presets
            if players
        }


def summarise(trials: Sequence[Trial], seats: int, co_operative: bool = False) -> dict[str, Any]:
    """Sums up the wins and statistics of the trials.

    `wins` counts a shared win for each winner; `win_shares` splits it between them. `by_seat` and `by_bot`
    are shares with their intervals, in which a co-operative team's win counts whole.
    """
    names = dict.fromkeys(name for trial in trials for name in trial.statistics)
    used = dict.fromkeys(name for trial in trials for name in trial.uses)
    bots = sorted({bot for trial in trials for bot in trial.bots})

    share = partial(_share, co_operative=co_operative)

    def share_a_seat(bot: str) -> dict[str, float]:
        """What one seat of this bot wins. A match is one sample, however many of its seats the bot has."""
        theirs = [[share(t, seat) for seat, each in enumerate(t.bots) if each == bot] for t in trials]
        if co_operative:
            return _rounded(share_of([*map(max, theirs)]))
        return _rounded(share_of([*map(sum, theirs)]), divisor=len(theirs[0]))

    return {
        "games": len(trials),
        "wins": [sum(seat in trial.winners for trial in trials) for seat in range(seats)],
        "win_shares": [
            round(sum(1 / len(t.winners) for t in trials if seat in t.winners) / len(trials), 3)
            for seat in range(seats)
        ],
        "by_seat": [_rounded(share_of([share(t, seat) for t in trials])) for seat in range(seats)],
        "by_bot": {bot: share_a_seat(bot) for bot in bots},
        "shared": sum(len(trial.winners) > 1 for trial in trials),
        "statistics": {
            name: _spread([float(t.statistics[name]) for t in trials if name in t.statistics]) for name in names
        },
        "uses": {name: _use([t.uses.get(name, 0) for t in trials]) for name in used},
    }


def compare(first: Sequence[Trial], second: Sequence[Trial], seats: int, co_operative: bool) -> dict[str, Any]:
    """How much more each measure is in the second run than in the first, which had the same seeds.

    The interval is that of the differences deal by deal, which leaves out the luck that both runs share.
    """

    def measures(trial: Trial) -> dict[str, dict[Any, float]]:
        shares = [_share(trial, seat, co_operative) for seat in range(seats)]
        by_bot = {bot: fmean(compress(shares, (each == bot for each in trial.bots))) for bot in sorted({*trial.bots})}
        uses = {name: float(count) for name, count in trial.uses.items()}
        return {"by_seat": dict(enumerate(shares)), "by_bot": by_bot, "statistics": {**trial.statistics}, "uses": uses}

    differences: dict[str, dict[Any, list[float]]] = {}
    for one, other in zip(map(measures, first), map(measures, second), strict=True):
        for group, values in one.items():
            for name in (each for each in values if each in other[group]):
                differences.setdefault(group, {}).setdefault(name, []).append(other[group][name] - values[name])
    found: dict[str, Any] = {
        group: {name: _rounded(mean_of(each)) for name, each in named.items()} for group, named in differences.items()
    }
    return found | {"by_seat": list(found["by_seat"].values())}


def _share(trial: Trial, seat: Seat, co_operative: bool) -> float:
    return (seat in trial.winners) / (1 if co_operative else len(trial.winners) or 1)


def _rounded(estimate: Estimate, divisor: int = 1) -> dict[str, float]:
    return {name: round(value / divisor, 3) for name, value in asdict(estimate).items()}


def _use(counts: Sequence[int]) -> dict[str, float]:
    return {"per_game": round(fmean(counts), 3), "share_of_games": round(fmean(map(bool, counts)), 3)}


def _spread(values: Sequence[float]) -> dict[str, float]:
    p99 = quantiles(values, n=100, method="inclusive")[98] if len(values) > 1 else values[0]
    mean = mean_of(values)
    spread = {
        "mean": mean.value,
        "mean_low": mean.low,
        "mean_high": mean.high,
        "median": median(values),
        "min": min(values),
        "p99": p99,
        "max": max(values),
    }
    return {name: round(value, 3) for name, value in spread.items()}
