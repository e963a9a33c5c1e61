"""Confidence intervals for what bot matches measure."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import NormalDist, fmean, stdev

Z = NormalDist().inv_cdf(0.975)


@dataclass(frozen=True)
class Estimate:
    """A measured value, with its 95% confidence interval."""

    value: float
    low: float
    high: float


def share_of(wins: Sequence[float]) -> Estimate:
    """Estimates the share of wins, with Wilson's interval. That errs on the wide side where wins are shared."""
    share, spread = fmean(wins), Z**2 / len(wins)
    half = math.sqrt(spread * share * (1 - share) + spread**2 / 4) / (1 + spread)
    centre = (share + spread / 2) / (1 + spread)
    return Estimate(share, centre - half, centre + half)


def mean_of(values: Sequence[float]) -> Estimate:
    """Estimates the mean. A single value shows no spread, and so gets none."""
    half = Z * stdev(values) / math.sqrt(len(values)) if len(values) > 1 else 0
    return Estimate(fmean(values), fmean(values) - half, fmean(values) + half)
