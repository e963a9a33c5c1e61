"""Takes a player who is being erased out of their matches, so that nobody waits for them."""

from contextlib import suppress

from events.cold.errors import ColdDamaged
from games.kit.catalogue import UnknownGame
from projections.errors import NotFound
from projections.lists.listings import Listings
from projections.match.loader import MatchLoader
from projections.match.state import Match
from referee.maintenance.projector import Projector
from referee.matches.table import TableCommands
from referee.support.errors import Forbidden, NotNow


class Departures:
    """Cancels, leaves or resigns a player's unfinished matches. The sweeper enqueues whatever work this leaves."""

    def __init__(self, table: TableCommands, matches: MatchLoader, listings: Listings, projector: Projector) -> None:
        self._table = table
        self._matches = matches
        self._listings = listings
        self._projector = projector

    def withdraw(self, player: str) -> None:
        self._projector.project_changes()
        for match_id in self._listings.current_matches_of(player, 0, 0):
            # It may have ended meanwhile. One that is halted will see to it when it is resumed.
            with suppress(NotFound, UnknownGame, ColdDamaged, NotNow, Forbidden):
                self._withdraw_from(self._matches.latest(match_id), player)

    def _withdraw_from(self, match: Match, player: str) -> None:
        if match.status == "open" and player == match.origin.host:
            self._table.cancel(player, match.id, None)
            return
        for seat, occupant in enumerate(match.seats):
            if match.status == "open" and player in (occupant.player, occupant.invited):
                self._table.leave(player, match.id, None)
            elif player == occupant.player:
                self._table.resign(player, match.id, seat, None)
            elif player == occupant.stands_in_for:
                self._table.leave_for_good(player, match.id, seat)
