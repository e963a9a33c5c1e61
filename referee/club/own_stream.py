"""Follows all of one player's matches for a live stream: what waits for them, and how each match ends."""

import math
from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from datetime import timedelta
from itertools import chain
from typing import Any, Literal, NamedTuple

from cachetools import LRUCache

from projections.lists.activity import KEPT, Activity
from projections.lists.cards import Card
from projections.lists.listings import Listings
from projections.match.loader import MatchLoader
from projections.match.state import Match
from projections.tournaments.loader import TournamentLoader
from projections.tournaments.state import is_tournament
from projections.views import seat_view
from referee.support.wall_clock import now

MOST_TOURNAMENTS = 50
SLACK_SECONDS = 60
"""A match is listed a little after its latest event."""
RENEWED_EVERY = timedelta(days=1)


class Item(NamedTuple):
    """One thing for the player to know."""

    kind: Literal["challenge", "declined", "turn", "consent", "result", "check_in"]
    key: Hashable
    """Tells it from the other items of its match, and stays the same while it holds."""
    match: Match | None
    details: dict[str, Any]


@dataclass(frozen=True)
class OwnStreams:
    activity: Activity
    listings: Listings
    matches: MatchLoader
    tournaments: TournamentLoader

    def open(self, player: str, after: int | None) -> "OwnFeed":
        """Follows the player's matches from a change's number on or, with None, from all that waits for them now."""
        complete = self.activity.follow(player, now())
        if after is not None and after in complete:
            return OwnFeed(self, player, after)
        missed = [] if after is None else self.listings.by_time(player, after / 1000 - SLACK_SECONDS, math.inf)
        waiting = [
            *(each.id for each in self.tournaments.perhaps_running(player, MOST_TOURNAMENTS) if each.check_in_at),
            *self.listings.turns_of(player, 0, KEPT // 2),
        ]
        if streams := list(dict.fromkeys([*chain.from_iterable(missed), *waiting]))[1 - KEPT :]:
            self.activity.note([player], streams, now())
        return OwnFeed(self, player, complete[-1])

    def items(self, player: str, stream: str) -> list[Item]:
        """What holds now for the player in a match or a tournament."""
        if is_tournament(stream):
            return [*self._check_ins(player, stream)]
        cards = [card for card in self.listings.cards([stream]) if player in card.players]
        if cards and cards[0].result:
            return [_result(cards[0], player)]
        return [item for match in self.matches.readable(card.id for card in cards) for item in _waiting(match, player)]

    def _check_ins(self, player: str, tournament_id: str) -> Iterator[Item]:
        for tournament in self.tournaments.readable([tournament_id]):
            if (entrant := tournament.entrant_of(player)) and entrant.number in tournament.awaited_at_check_in:
                details = {"tournament": tournament.id, "game": tournament.terms.game, "entrant": entrant.number}
                yield Item("check_in", "check_in", None, details)


class OwnFeed:
    """Remembers what one client has been told, and yields the rest."""

    def __init__(self, streams: OwnStreams, player: str, after: int) -> None:
        self._streams = streams
        self._player = player
        self._told: LRUCache[str, set[Hashable]] = LRUCache(KEPT)
        self._renewed = now()
        self.after = after
        """The number of the last change that the client has."""

    def updates(self) -> Iterator[tuple[int, list[Item]]]:
        """Yields each change's number, with its items that are new to the client."""
        if now() - self._renewed > RENEWED_EVERY:
            self._renewed = now()
            self._streams.activity.follow(self._player, now())
        for stream, number in self._streams.activity.after(self._player, self.after):
            items, told = self._streams.items(self._player, stream), self._told.get(stream, set())
            self._told[stream], self.after = {each.key for each in items}, number
            yield number, [each for each in items if each.key not in told]


def _result(card: Card, player: str) -> Item:
    seats = [seat for seat, each in enumerate(card.last_players) if each == player]
    outcome = "drawn" if card.has_outcome(player, "drawn") else card.outcome_for(player)
    details = {"match": card.id, "game": card.game, "seats": seats, "outcome": outcome, "result": card.result}
    return Item("result", "result", None, details)


def _waiting(match: Match, player: str) -> Iterator[Item]:
    about = {"match": match.id, "game": match.origin.game, "rated": match.is_rated}
    if any(match.seats[seat].invited == player for seat in match.open_seats):
        yield Item("challenge", "challenge", match, about | {"options": match.state.options})
    if match.is_declined and player == match.origin.host:
        yield Item("declined", ("declined", len(match.declined)), None, about | {"by": match.declined[-1]})
    if match.status != "playing":
        return
    own, addressed = match.seats_of(player), match.game.addressed(match.position)
    for asked in match.asked:
        if asked.seat in own and (asked.seat in addressed if asked.optional else not asked.answered):
            seen = seat_view.seen_by(match, asked.seat)
            prompt = seat_view.prompt(match, asked, match.ask_of(asked), seen.state)
            agenda = match.game.out_of_turn(seen).agenda if asked.optional else seen.agenda
            turn = {"seq": match.seq, "seat": asked.seat, "deadline": match.deadline(asked.seat), "prompt": prompt}
            yield Item("turn", prompt.id, None, about | turn | {"view": seen.state, "agenda": agenda})
    if (proposal := match.proposal) and set(own) & set(proposal.awaits):
        yield Item("consent", proposal.seq, None, about | {"proposal": proposal.seq, "motion": proposal.terms.motion})
