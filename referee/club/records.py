"""A player's results, ratings and accuracy by game, and how they have fared against the viewer."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from statistics import fmean
from typing import NamedTuple

from games.kit import Result, Seat
from games.kit.catalogue import find, installed
from projections.errors import NotFound
from projections.lists.cards import Card
from projections.lists.listings import Listings
from projections.ratings.ratings import Rating, Ratings, Step
from projections.tournaments.loader import TournamentLoader
from projections.tournaments.outcomes import outcome_of
from referee.matches.accuracies import Accuracies
from referee.players.directory import Player, Players

MOST_MATCHES = 500


@dataclass
class Tally:
    won: int = 0
    drawn: int = 0
    lost: int = 0

    @property
    def played(self) -> int:
        return self.won + self.drawn + self.lost


class GameRecord(NamedTuple):
    game: str
    results: Tally
    accuracy: float | None
    """In percent: the mean over the matches that were analysed."""
    analysed: int
    rating: Rating | None
    history: list[Step]


@dataclass
class Record:
    player: Player
    games: list[GameRecord] = field(default_factory=list)
    against_viewer: Tally | None = None
    """The viewer's own wins, draws and losses against the player. None if they have not met."""


@dataclass(frozen=True)
class Records:
    """Counts a player's latest matches that the viewer can find. A tournament's count as rulings have left them."""

    listings: Listings
    tournaments: TournamentLoader
    ratings: Ratings
    accuracies: Accuracies
    players: Players

    def of(self, viewer: str | None, player_id: str) -> Record:
        if (player := self.players.one(player_id)) is None:
            raise NotFound("There is no such player.")
        accuracies = self.accuracies.of(player.id)
        results: dict[str, Counter[str]] = defaultdict(Counter)
        accuracy: dict[str, list[float]] = defaultdict(list)
        meetings: Counter[str] = Counter()
        for card, result, seat in self._played(viewer, player.id):
            co_operative = find(card.game).co_operative
            results[card.game][_outcome(result, seat, co_operative)] += 1
            if card.id in accuracies:
                accuracy[card.game].append(accuracies[card.id])
            if viewer != player.id and not co_operative and (own := _sole_seat(card, viewer)) is not None:
                meetings[_between(result.ranks[own], result.ranks[seat])] += 1

        record = Record(player, against_viewer=Tally(**meetings) if meetings else None)
        for game in installed():
            rating, figures = self.ratings.of(game, [player.id]).get(player.id), accuracy[game]
            if rating or results[game]:
                history = self.ratings.histories(game, [player.id])[player.id]
                mean = fmean(figures) if figures else None
                record.games.append(GameRecord(game, Tally(**results[game]), mean, len(figures), rating, history))
        return record

    def _played(self, viewer: str | None, player: str) -> Iterator[tuple[Card, Result, Seat]]:
        """Yields each match that counts, with its result and the player's seat. A branch or a void match does not."""
        cards = self.listings.cards(self.listings.matches_of(player, 0, MOST_MATCHES))
        for card in (each for each in cards if each.is_listed_for(viewer) and not each.is_branch):
            if (seat := _sole_seat(card, player)) is not None and (result := self._result(card)):
                yield card, result, seat

    def _result(self, card: Card) -> Result | None:
        if not (card.tournament and card.result):
            return None if card.void else card.result
        tournament = self.tournaments.latest(card.tournament)
        table = tournament.table(card.table)
        outcome = outcome_of(tournament, table) if table.matches[-1] == card.id else None
        return outcome.result if outcome and outcome.kind != "void" else None


def _sole_seat(card: Card, player: str | None) -> Seat | None:
    """The player's seat. None if they had none, or played against themselves."""
    held = card.last_players or [each.player or each.stands_in_for for each in card.seats]
    own = [seat for seat, each in enumerate(held) if player and each == player]
    return own[0] if len(own) == 1 else None


def _outcome(result: Result, seat: Seat, co_operative: bool) -> str:
    if seat not in result.winners:
        return "lost"
    return "won" if co_operative or len(result.winners) == 1 else "drawn"


def _between(own_rank: int, their_rank: int) -> str:
    return "won" if own_rank < their_rank else "drawn" if own_rank == their_rank else "lost"
