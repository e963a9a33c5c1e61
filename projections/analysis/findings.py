"""What an analysis adds up to: the graph, each seat's record, and the turning points."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from statistics import fmean

from games.kit import Seat
from games.kit.review.judgement import SLIGHT, Grade, Judgement, accuracy, worth_showing
from projections.analysis.analyses import Analysis
from projections.match.state import Match

TURNING_POINTS = 3
LEAST_TURNING_WEIGHT = 0.03
"""The least weight that a turning point can have."""
BEST_WITH_A_GRADE = 0.99
"""Gains that were measured elsewhere can cancel a small loss, but a graded move rules out a perfect score."""
PLAIN_GOOD = 0.25
"""In choosing a best move, the weight of beating a random move, beside that of beating the next best."""


@dataclass(frozen=True)
class Point:
    """One event on the graph of winning chances.

    For each seat, `by_decision` and `by_chance` add up to the change in `chances`.
    """

    seq: int
    seat: Seat | None
    chances: Sequence[float]
    leads: Sequence[float]
    by_decision: Sequence[float]
    by_chance: Sequence[float]
    judgement: Judgement | None
    is_set_up: bool = False
    shows_better: bool = False
    """Whether the other move of its judgement is put forward as a better one."""

    @property
    def grade(self) -> Grade | None:
        return self.judgement.grade if self.judgement else None

    @property
    def weight(self) -> float:
        """How much the event mattered, for choosing the turning points.

        A change by decision that no judgement confirms may be an error of the evaluation, so it counts for half.
        """
        loss = self.judgement.loss if self.judgement and self.grade else 0
        share = 0.25 if self.judgement and self.judgement.too_close else 0.5  # a close call has noisy estimates
        return max(loss, *map(abs, self.by_chance), *(abs(each) * share for each in self.by_decision))


@dataclass(frozen=True)
class Habit:
    """The graded decisions of one seat that have the same failing behind them."""

    name: str
    points: Sequence[Point]

    @property
    def judgements(self) -> list[Judgement]:
        return [each.judgement for each in self.points if each.judgement]

    @property
    def cost(self) -> float:
        return sum(each.cost for each in self.judgements)


@dataclass(frozen=True)
class SeatSummary:
    seat: Seat
    judged: Sequence[tuple[Point, Judgement]]
    luck: float

    @property
    def decisions(self) -> int:
        return len(self.judged)

    @property
    def accuracy(self) -> float | None:
        found = accuracy(judgement for _, judgement in self.judged)
        return min(found, BEST_WITH_A_GRADE) if found and self.grades else found

    @property
    def grades(self) -> list[Grade]:
        return [each.grade for _, each in self.judged if each.grade]

    @property
    def mistakes(self) -> list[Point]:
        """The decisions for which a better move is shown, the costliest first."""
        return [self.judged[at][0] for at in worth_showing([each for _, each in self.judged])]

    @property
    def best_move(self) -> Point | None:
        """Of the moves that nothing was found to beat, the one that most stood out."""
        merits = {
            index: PLAIN_GOOD * each.over_random - each.gain
            for index, (_, each) in enumerate(self.judged)
            if each.gain <= 0
            and not each.grade
            and each.over_random >= SLIGHT
            and (each.reason.gain or each.reason.harm)
        }
        return self.judged[max(merits, key=merits.__getitem__)][0] if merits else None

    @property
    def habit(self) -> Habit | None:
        """The failing that cost most."""
        by_name: dict[str, list[Point]] = {}
        for point, each in self.judged:
            if each.grade and each.reason.habit:
                by_name.setdefault(each.reason.habit, []).append(point)
        return max((Habit(*each) for each in by_name.items()), key=lambda each: each.cost, default=None)


class Findings:
    def __init__(self, match: Match, analysis: Analysis) -> None:
        self.points = list(_points(match, analysis))
        shown = {each.seq for seat in range(len(match.seats)) for each in self._summary(seat).mistakes}
        self.points = [replace(each, shows_better=each.seq in shown) for each in self.points]
        self._by_seq = {point.seq: point for point in self.points}
        self.seat_summaries = [self._summary(seat) for seat in range(len(match.seats))]

    def at(self, seq: int) -> Point | None:
        return self._by_seq.get(seq)

    @property
    def too_close(self) -> float:
        """The share of the judged decisions that were too close to call."""
        judgements = [point.judgement for point in self.points if point.judgement]
        return fmean(each.too_close for each in judgements) if judgements else 0

    @property
    def turning_points(self) -> list[Point]:
        """The few points that mattered most, in the order that they happened."""
        weighty = sorted(
            (each for each in self.points if each.weight >= LEAST_TURNING_WEIGHT), key=lambda each: -each.weight
        )
        return sorted(weighty[:TURNING_POINTS], key=lambda each: each.seq)

    def _summary(self, seat: Seat) -> SeatSummary:
        judged = [(point, point.judgement) for point in self.points if point.judgement and point.seat == seat]
        return SeatSummary(seat, judged, sum(point.by_chance[seat] for point in self.points))


def _points(match: Match, analysis: Analysis) -> Iterator[Point]:
    swings = [swing for seq, swing in sorted(analysis.swings.items()) if not match.is_abandoned(seq)]
    last_answers = {swing.prompt: swing.seq for swing in swings}  # a sealed answer that was replaced is not judged
    before: Sequence[float] = ()
    leads: Sequence[float] = (0,) * len(match.seats)
    for swing in swings:
        after, leads = swing.after or before, swing.leads or leads
        before = before or swing.expected or after
        expected = {"decision": after, "chance": before, "both": swing.expected}[swing.cause]
        judgement = swing.judgement if last_answers[swing.prompt] == swing.seq else None
        by_decision, by_chance = _differences(expected, before), _differences(after, expected)
        yield Point(swing.seq, swing.seat, after, leads, by_decision, by_chance, judgement, swing is swings[0])
        before = after


def _differences(these: Sequence[float], those: Sequence[float]) -> list[float]:
    return [this - that for this, that in zip(these, those, strict=True)]
