"""The lists of matches that a caller may read."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial
from typing import NamedTuple

from projections.errors import NotFound
from projections.lists.cards import Card
from projections.lists.listings import Listings
from referee.players.blocks import Blocks
from referee.players.directory import Players
from referee.support.paging import Page, Pager, Place
from referee.support.wall_clock import now

MOST_CURRENT, MOST_RECENT = 200, 6
SLACK = timedelta(minutes=1)
"""A vacation reaches a player's matches one after another, so it ends a little apart in each."""


class Vacation(NamedTuple):
    until: datetime
    uncovered: list[Card]
    """The matches whose clocks will run before it ends, since they allow fewer days or none."""


@dataclass(frozen=True)
class Filter:
    """What a list is narrowed to. An empty field lets everything through."""

    game: str = ""
    opponent: str = ""
    """Another player's id, or part of their name."""
    outcome: str = ""


EVERYTHING = Filter()


@dataclass(frozen=True)
class MatchLists:
    """Reads the lists of matches, a page at a time."""

    listings: Listings
    players: Players
    blocks: Blocks
    pager: Pager

    def public(self, place: Place, limit: int, wanted: Filter = EVERYTHING) -> Page[Card]:
        """The public matches that have started, latest event first."""
        return self.pager.page("public", self.listings.public, self._filtered(wanted, None), place, limit)

    def lobby(self, player: str | None, place: Place, limit: int, wanted: Filter = EVERYTHING) -> Page[Card]:
        """The public matches with a seat that anybody may take, unless a block stands between them and the player."""

        def load(ids: Sequence[str]) -> dict[str, Card]:
            cards = self._filtered(wanted, None, lambda card: card.status == "open")(ids)
            if not (player and cards):
                return cards
            people = {each for card in cards.values() for each in card.players}
            avoided = self.blocks.ids(player) | self.blocks.blockers(player, people)
            return {match: card for match, card in cards.items() if not avoided & card.players}

        return self.pager.page("lobby", self.listings.lobby, load, place, limit)

    def own(self, player: str, place: Place, limit: int, wanted: Filter = EVERYTHING) -> Page[Card]:
        """The matches that the player has a part in, latest event first."""
        load = self._filtered(wanted, player, lambda card: player in card.players)
        return self.pager.page("matches", partial(self.listings.matches_of, player), load, place, limit)

    def turns(self, player: str, place: Place, limit: int) -> Page[Card]:
        """The matches that wait for the player, most urgent first."""
        load = self._cards(lambda card: card.inbox_item_of(player) is not None)
        return self.pager.page("turns", partial(self.listings.turns_of, player), load, place, limit)

    def count_turns(self, player: str) -> int:
        return len(self._waiting(player))

    def next_turn(self, player: str | None, other_than: str | None) -> str | None:
        """The id of the most urgent other match that waits for the player, or None if there is none."""
        waiting = self._waiting(player) if player else []
        return next((card.id for card in waiting if card.id != other_than), None)

    def overview(self, player: str) -> list[Card]:
        """The matches that wait for the player, then their other unfinished ones, then their latest."""
        waiting = self.listings.turns_of(player, 0, MOST_CURRENT)
        current = self.listings.current_matches_of(player, 0, MOST_CURRENT)
        recent = self.listings.matches_of(player, 0, MOST_RECENT)
        return self.listings.cards(list(dict.fromkeys([*waiting, *current, *recent])))

    def vacation(self, player: str, cards: Sequence[Card]) -> Vacation | None:
        """The player's vacation, with those of these matches that it does not cover. None unless they are away."""
        at = now()
        ends = [self.players.away_until(player), *(card.away_until(player, at) for card in cards)]
        if (until := max(filter(None, ends), default=at)) <= at:
            return None
        clocked = (card for card in cards if card.clock and card.status == "playing" and card.seats_player(player))
        return Vacation(until, [card for card in clocked if (card.away_until(player, at) or at) < until - SLACK])

    def search(self, viewer: str | None, player: str, place: Place, limit: int, wanted: Filter) -> Page[Card]:
        """Searches a player's matches. The viewer finds those that are public, and those that they had a part in."""
        if not self.players.one(player):
            raise NotFound("There is no such player.")
        load = self._filtered(wanted, player, lambda card: card.is_listed_for(viewer))
        return self.pager.page(f"history:{player}", partial(self.listings.matches_of, player), load, place, limit)

    def _filtered(
        self, wanted: Filter, player: str | None, belongs: Callable[[Card], bool] = bool
    ) -> Callable[[Sequence[str]], dict[str, Card]]:
        """Loads the cards that pass the filter. Its opponent and its outcome are the `player`'s."""

        def is_wanted(card: Card) -> bool:
            has_outcome = not (wanted.outcome and player) or card.has_outcome(player, wanted.outcome)
            return belongs(card) and wanted.game in ("", card.game) and has_outcome

        def load(ids: Sequence[str]) -> dict[str, Card]:
            cards = self._cards(is_wanted)(ids)
            if not (sought := wanted.opponent.strip().casefold()):
                return cards
            others = self.players.find({each for card in cards.values() for each in card.players if each != player})
            opponents = {each.id for each in others.values() if sought == each.id or sought in each.name.casefold()}
            return {match: card for match, card in cards.items() if opponents & card.players}

        return load

    def _waiting(self, player: str) -> list[Card]:
        """The matches that wait for the player, as their inbox has them: without those of an uninstalled game."""
        return self.listings.cards(self.listings.turns_of(player, 0, MOST_CURRENT))

    def _cards(self, belongs: Callable[[Card], bool] = bool) -> Callable[[Sequence[str]], dict[str, Card]]:
        return lambda ids: {card.id: card for card in self.listings.cards(ids) if belongs(card)}
