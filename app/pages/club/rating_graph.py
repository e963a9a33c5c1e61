"""Lays out the graph of a rating, one step for each match, in a box of 100 by 100 that the page stretches."""

from collections.abc import Sequence
from dataclasses import dataclass

from projections.ratings.ratings import KEPT_STEPS, Rating, Step


@dataclass(frozen=True)
class RatingGraph:
    history: Sequence[Step]

    @property
    def ratings(self) -> list[int]:
        """They begin with a newcomer's, unless the earliest are no longer kept."""
        first = [Rating().shown] if len(self.history) < KEPT_STEPS else []
        return [*first, *(rating for _, rating in self.history)]

    @property
    def points(self) -> str:
        ratings = self.ratings
        low, span = min(ratings), max(1, max(ratings) - min(ratings))
        across = 100 / (len(ratings) - 1)
        return " ".join(f"{at * across:.1f},{100 - 100 * (each - low) / span:.1f}" for at, each in enumerate(ratings))
