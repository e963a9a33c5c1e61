"""A match as a line in a list."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from app.seats import NamedSeat, seats_on
from games.kit import Game
from games.kit.catalogue import find
from projections.inbox import Call
from projections.listings import Card


@dataclass(frozen=True)
class Shown:
    card: Card
    game: Game[Any]
    seats: list[NamedSeat]
    viewer: str | None
    call: Call | None

    @property
    def winner(self) -> str | None:
        """The sole winner's name, if it tells them from the others. A card does not show who had which colour."""
        result, names = self.card.result, [seat.name for seat in self.seats]
        if result is None or self.card.void or self.game.co_operative or len(result.winners) != 1:
            return None
        name = names[result.winners[0]]
        return name if names.count(name) == 1 else None


def shown(cards: Sequence[Card], viewer: str | None) -> list[Shown]:
    named = zip(cards, seats_on(cards), strict=True)
    return [Shown(card, find(card.game), seats, viewer, card.call_on(viewer)) for card, seats in named]
