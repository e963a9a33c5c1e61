"""How much one match may hold, and how much one account may have going at once."""

from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass

from projections.lists.listings import Listings, is_bot_heavy
from projections.match.events import Ended, Moved, Occupant, Opened, Payload, Proposed, Resigned, Rewound, Ruled
from projections.match.state import Match
from referee.support.errors import NotNow
from referee.support.wall_clock import now
from referee.usage.capacity import Capacity

MOST_EVENTS = 50_000
EVENTS_TO_FINISH = 10_000
MOST_REWINDS = 500
MOST_ORDER_CHANGES = 10_000
MOST_HOSTED, MOST_BOT_HEAVY = 2000, 50


def check_room(match: Match, payload: Payload) -> None:
    """Raises if the match has no room for this event from a person.

    A full match can still be played out, so filling one is no way to escape a loss.
    """
    undoes = isinstance(payload, Rewound) or (isinstance(payload, Proposed) and payload.motion == "undo")
    if undoes and len(match.rewinds) >= MOST_REWINDS:
        raise NotNow(f"This match has had its {MOST_REWINDS} undos. Branch it to try something else.")
    if match.seq < MOST_EVENTS or isinstance(payload, Resigned | Ruled | Ended):
        return
    awaited = isinstance(payload, Moved) and not payload.optional and payload.seat in match.waiting_for
    if not awaited:
        raise NotNow(
            f"This match has its {MOST_EVENTS:,} events. It takes only moves that it waits for, and resignations."
        )
    if match.seq >= MOST_EVENTS + EVENTS_TO_FINISH:
        raise NotNow("This match is full. It can only be resigned, or branched to play on.")


@dataclass(frozen=True)
class Quotas:
    """Limits the unfinished matches that one player hosts, and refuses new ones that there is no room for."""

    listings: Listings
    capacity: Capacity
    enforced: bool

    def count_in(self, host: str, opened: Opened, undo: ExitStack) -> None:
        """Counts a match against its host's caps before it is opened, so that no burst gets past them.

        `undo` is given what takes it off again. If the process is killed first, it counts until `orelog rebuild`.
        """
        self.capacity.check_room(host, "new matches")
        if not self.enforced:
            return
        if not self._add(host, opened.match, False, MOST_HOSTED, undo):
            raise NotNow(f"You have opened {MOST_HOSTED:,} matches that have not ended. Finish or cancel one first.")
        self.count_in_bots(host, opened.match, opened.seats, undo)

    def count_in_bots(self, host: str, match_id: str, seats: Sequence[Occupant], undo: ExitStack) -> None:
        """Like `count_in`, for the cap on matches with a hard bot or with bots alone."""
        if self.enforced and is_bot_heavy(seats) and not self._add(host, match_id, True, MOST_BOT_HEAVY, undo):
            raise NotNow(
                f"You have {MOST_BOT_HEAVY} matches going with a hard bot, or with bots alone. Let one end first."
            )

    def _add(self, host: str, match_id: str, bot_heavy: bool, most: int, undo: ExitStack) -> bool:
        admission = self.listings.add_hosted(host, match_id, bot_heavy, most, now())
        if admission == "added":
            undo.callback(self.listings.remove_hosted, host, match_id, bot_heavy)
        return admission != "full"
