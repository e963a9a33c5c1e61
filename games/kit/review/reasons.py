"""Says why one move is better than another, from what their play-outs differed in."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean, stdev
from typing import Any

from msgspec import Struct

from games.kit.rules.parts import Seat
from games.kit.search.advice import Consequence
from games.kit.search.coach import Coach
from games.kit.search.worlds import PlayOut
from games.kit.words import counted

LEAST_CERTAINTY = 1.5
"""The standard errors by which a difference must stand out. The moves are already known to differ."""
LEAST_SHARE = 0.3
"""How much a difference must be worth, beside the largest, to be named."""
EVENT = 2
"""How much sooner something that plainly happens is named than an amount that differs."""
LEAST_TENTHS = 2
"""The least difference in how often something happens, in games out of ten, that is put in words."""
LEAST_LEAD = 0.05
"""A smaller lead would be written as 0."""
USUALLY = 5
"""What happens this often after either move is compared by its amount."""


class Reason(Struct, frozen=True, omit_defaults=True):
    """What sets two moves apart. A clause is empty if no such difference stood out."""

    harm: str = ""
    """What follows the worse move, such as "Bravo raids Alpha's base for about 6 points in 7 of 10 simulations"."""
    gain: str = ""
    """What follows the better move."""
    habit: str = ""
    """The failing behind the largest difference."""
    world: int = 0
    """A world whose two play-outs show it."""


@dataclass(frozen=True)
class _Difference:
    """One kind of consequence, with its total in each world after either move. None where it did not occur."""

    better: Sequence[Consequence | None]
    worse: Sequence[Consequence | None]

    @property
    def example(self) -> Consequence:
        return max(filter(None, [*self.better, *self.worse]), key=lambda each: abs(each.worth))

    @property
    def gains(self) -> list[float]:
        pairs = zip(self.better, self.worse, strict=True)
        return [(this.worth if this else 0) - (that.worth if that else 0) for this, that in pairs]

    @property
    def gain(self) -> float:
        return fmean(self.gains)

    @property
    def is_harm(self) -> bool:
        return self.example.worth < 0

    @property
    def stands_out(self) -> bool:
        error = stdev(self.gains) / len(self.gains) ** 0.5 if len(self.gains) > 1 else 0
        return self.gain > max(1e-6, LEAST_CERTAINTY * error) and bool(self.clause)

    @property
    def clause(self) -> str:
        """Words the side that has more of it, or gives "" if the figures would come out the same."""
        told, other = (self.worse, self.better) if self.is_harm else (self.better, self.worse)
        text, unit = self.example.text, self.example.unit
        often, otherwise = (round(10 * fmean(each is not None for each in side)) for side in (told, other))
        amounts = [each.amount for each in told if each]
        by_frequency = ""
        if often - otherwise >= LEAST_TENTHS:
            instead = f" (otherwise {otherwise})" if otherwise else ""
            frequency = "" if (often, otherwise) == (10, 0) else f" in {often} of 10 simulations{instead}"
            by_frequency = text.replace("{}", _about(amounts, unit)) + frequency
        if "{}" not in text or not amounts or (by_frequency and otherwise < USUALLY):
            return by_frequency
        amounts, other_amounts = ([each.amount if each else 0 for each in side] for side in (told, other))
        decimals = abs(fmean(amounts) - fmean(other_amounts)) < 1.5
        this, that = (_figure(fmean(side), decimals) for side in (amounts, other_amounts))
        if this == that:
            return by_frequency
        return text.replace("{}", _about(amounts, unit, decimals)) + f" instead of {'none' if that == '0' else that}"


def contrast(coach: Coach[Any], view: Any, seat: Seat, better: Sequence[PlayOut], worse: Sequence[PlayOut]) -> Reason:
    """Compares the play-outs of two moves, world by world."""
    sides = [[_totals(coach, view, seat, each) for each in side] for side in (better, worse)]
    texts = dict.fromkeys(text for side in sides for totals in side for text in totals)
    found = [_Difference(*([totals.get(text) for totals in side] for side in sides)) for text in texts]
    found = sorted((each for each in found if each.stands_out), key=lambda each: -each.gain)
    weighty = [each for each in found if each.gain >= LEAST_SHARE * found[0].gain]
    weighty.sort(key=lambda each: -each.gain * (1 if "{}" in each.example.text else EVENT))
    harm, gain = (next((each for each in weighty if each.is_harm == wanted), None) for wanted in (True, False))
    leads = [
        coach.worth(this.outlook, seat) - coach.worth(that.outlook, seat)
        for this, that in zip(better, worse, strict=True)
    ]

    def typicality(world: int) -> tuple[int, float]:
        return sum(each.gains[world] > 0 for each in (harm, gain) if each), -abs(leads[world] - fmean(leads))

    return Reason(
        harm.clause if harm else "",
        gain.clause if gain else "",
        weighty[0].example.habit if found else "",
        max(range(len(leads)), key=typicality),
    )


def praise(reason: Reason) -> str:
    """Words what a move has over other moves, or gives "" if nothing stood out."""
    return looking_ahead(("this move", reason.gain), ("other moves", reason.harm))


def looking_ahead(*outcomes: tuple[str, str]) -> str:
    """Words what follows each move, as a forecast. An outcome is a move's name and a clause, which may be empty."""
    sentences = " ".join(f"After {move}, {clause}." for move, clause in outcomes if clause)
    return sentences and f"Looking ahead: a{sentences[1:]}"


def _totals(coach: Coach[Any], view: Any, seat: Seat, played: PlayOut) -> dict[str, Consequence]:
    """Adds up the consequences that have the same text."""
    totals: dict[str, Consequence] = {}
    for each in coach.consequences(view, played.state, played.facts, seat):
        if earlier := totals.get(each.text):
            each = Consequence(
                each.text, earlier.worth + each.worth, each.habit, earlier.amount + each.amount, each.unit
            )
        totals[each.text] = each
    return totals


def amount_in_words(amount: float, unit: tuple[str, str], decimals: bool = False) -> str:
    """Writes an amount with its unit: to a tenth if it is small, and otherwise whole."""
    figure = _figure(amount, decimals)
    return f"{figure} {unit[1]}" if "." in figure else counted(int(figure), *unit)


def _about(amounts: Sequence[float], unit: tuple[str, str], decimals: bool = False) -> str:
    is_exact = len(set(amounts)) == 1 and amounts[0] == round(amounts[0])
    return ("" if is_exact else "about ") + amount_in_words(fmean(amounts), unit, decimals)


def _figure(amount: float, decimals: bool) -> str:
    return f"{round(amount, 1 if decimals or amount < 1.5 else 0) + 0:g}"
