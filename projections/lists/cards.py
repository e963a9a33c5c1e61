"""A match's card: all that a list shows of it, so that a long list folds no match."""

import zlib
from datetime import datetime

from msgspec import Struct, json
from msgspec.structs import replace

from games.kit import Result, Seat
from games.kit.catalogue import find
from projections.lists.inbox import InboxItem, inbox_items
from projections.match.events import Clock, Occupant, Visibility
from projections.match.state import Match, Status

NO_DEADLINE = 10**11
"""Added to the sort key of an inbox item with no deadline, so that it comes after all that have one."""

HEADERLESS = -zlib.MAX_WBITS
USUAL_WORDS = (
    b'{"bot":"normal"},{"bot":"easy"},{"bot":"hard"},"stands_in_for":"zone":"Europe/America/'
    b'{"bank":"increment":"cap":"nights":true,"vacation_days":"private"unlisted"resigned"'
    b'{"id":"","game":"","status":"finished","seq":,"time":"20Z","seats":[{"player":""},{"player":"'
    b'"}],"waiting_for":[],"result":{"scores":[],"ranks":[1,2,3,4],"winners":[0],"reason":""},"void":false,'
    b'"clock":null,"visibility":"public","is_branch":false,"players":[""],"calls":[],"vacations":{},'
    b'"tournament":null,"table":null,"last_players":[null,"],"visits":'
)
"""The dictionary that cards are compressed with. Stored cards cannot be read with any other."""


class Card(Struct, frozen=True):
    id: str
    game: str
    status: Status
    seq: int
    time: datetime
    seats: tuple[Occupant, ...]
    waiting_for: tuple[Seat, ...]
    result: Result | None
    void: bool
    clock: Clock | None
    visibility: Visibility
    is_branch: bool
    players: frozenset[str]
    calls: tuple[InboxItem, ...]
    """The match's inbox items, for all its players."""
    vacations: dict[str, datetime]
    """When each player's vacation ends, by player id."""
    tournament: str | None = None
    table: str | None = None
    last_players: tuple[str | None, ...] = ()
    """The last person to hold each seat, even if a bot has taken it over."""
    visits: int = 0

    @classmethod
    def of(cls, match: Match) -> "Card":
        origin = match.origin
        return cls(
            id=match.id,
            game=origin.game,
            status=match.status,
            seq=match.seq,
            time=match.time,
            seats=tuple(match.seats),
            waiting_for=tuple(match.waiting_for),
            result=match.result,
            void=match.void,
            clock=origin.clock,
            visibility=match.visibility,
            is_branch=origin.parent is not None and origin.fixture is None,
            tournament=origin.fixture.tournament if origin.fixture else None,
            table=origin.fixture.table if origin.fixture else None,
            last_players=tuple(each.last_player for each in match.attendance),
            visits=match.visits,
            players=frozenset(match.players),
            calls=tuple(inbox_items(match)),
            vacations={
                each.player: seat_clock.away_until
                for each, seat_clock in zip(match.seats, match.seat_clocks, strict=False)
                if each.player and seat_clock.away_until and not match.result
            },
        )

    def outcome_for(self, player: str) -> str:
        """How the match went for a player: "won", "lost", "void" or "unfinished"."""
        if self.result is None:
            return "unfinished"
        own = [seat for seat, each in enumerate(self.seats) if player in (each.player, each.stands_in_for)]
        if set(own) & set(self.result.winners):
            return "won"
        return "void" if self.void else "lost"

    def has_outcome(self, player: str, outcome: str) -> bool:
        """Whether `outcome_for` gives this. It also knows "drawn", for a win that was shared with a rival."""
        if outcome != "drawn":
            return self.outcome_for(player) == outcome
        is_shared = self.result is not None and len(self.result.winners) > 1 and not find(self.game).co_operative
        return is_shared and self.outcome_for(player) == "won"

    def is_listed_for(self, viewer: str | None) -> bool:
        """Whether the viewer finds it among somebody's matches."""
        return self.visibility == "public" or viewer in self.players

    def seats_player(self, player: str) -> bool:
        return any(each.player == player for each in self.seats)

    def away_until(self, player: str | None, at: datetime) -> datetime | None:
        until = self.vacations.get(player or "")
        return until if until and until > at else None

    def inbox_item_of(self, player: str | None) -> InboxItem | None:
        """The player's most urgent inbox item in this match, or None if they have none."""
        return min((item for item in self.calls if item.player == player), key=self.urgency, default=None)

    def urgency(self, item: InboxItem) -> float:
        """The key that an inbox is sorted by: soonest deadline first, and then the longest wait."""
        return item.deadline.timestamp() if item.deadline else NO_DEADLINE + self.time.timestamp()


def stored(card: Card) -> bytes:
    """A card as the store keeps it. A finished match's stays for ever, and so is compressed to about a third."""
    if card.result is None:
        return json.encode(card)
    packer = zlib.compressobj(9, wbits=HEADERLESS, zdict=USUAL_WORDS)
    return b"z" + packer.compress(json.encode(replace(card, id=""))) + packer.flush()  # its key has the id


def read_card(match_id: str, data: bytes) -> Card:
    if data.startswith(b"{"):
        return _decode(data)
    return replace(_decode(zlib.decompressobj(HEADERLESS, USUAL_WORDS).decompress(data[1:])), id=match_id)


_decode = json.Decoder(Card).decode
