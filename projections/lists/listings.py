"""Lists that span matches. Each match also has a card, so that a long list is shown without folding any."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import Any, Literal, cast

from redis import Redis

from events import keys
from games.kit.catalogue import installed
from games.kit.game import HARD
from projections.lists.cards import Card, read_card, stored
from projections.match.events import Occupant
from projections.match.state import Match

Admission = Literal["added", "listed", "full"]
"""What came of adding to a list that has a cap. "listed" means that it was there before."""
PAGE = 100
ADD_WITHIN_CAP = """#!lua
if redis.call('ZSCORE', KEYS[1], ARGV[1]) then return 'listed' end
if redis.call('ZCARD', KEYS[1]) >= tonumber(ARGV[2]) then return 'full' end
redis.call('ZADD', KEYS[1], ARGV[3], ARGV[1])
return 'added'
"""


def scores_in_lists(match: Match, card: Card) -> dict[str, float | None]:
    """The match's sort score in each list that it could be in, by the list's name. None where it does not belong."""
    public, clocked = match.visibility == "public", bool(match.seat_clocks) and card.status == "playing"
    belongs = {
        "public": public and match.started,
        "lobby": public and any(not match.seats[seat].invited for seat in match.open_seats),
        "halted": card.status == "halted",
        "clocked": clocked,
    }
    bot_heavy = not card.result and is_bot_heavy(match.seats)
    places: dict[str, float | None] = {}
    for player in card.players.union(match.ever_seated):
        belongs[f"matches:{player}"] = player in card.players
        belongs[f"current:{player}"] = player in card.players and not card.result
        belongs[f"clocked:{player}"] = clocked and bool(match.seats_of(player))
        places[f"turns:{player}"] = card.urgency(item) if (item := card.inbox_item_of(player)) else None
    if host := match.origin.host:
        belongs |= {f"hosted:{host}": not card.result, f"taxing:{host}": bot_heavy}
    if (parent := match.origin.parent) and not match.origin.fixture:
        places |= {f"branches:{parent.match}:{player}": parent.seq for player in card.players}
    return places | {name: match.time.timestamp() if listed else None for name, listed in belongs.items()}


def is_bot_heavy(seats: Sequence[Occupant]) -> bool:
    """Whether a match with these seats has a hard bot, which searches, or only bots, which wait for nobody."""
    return all(each.bot for each in seats) or any(each.bot == HARD for each in seats)


class Listings:
    """Writes and reads the lists. Projecting a match overwrites all that is listed of it, so a repeat is harmless."""

    def __init__(self, store: Redis) -> None:
        self._store = store
        self._add_within = store.register_script(ADD_WITHIN_CAP)

    def project(self, match: Match) -> None:
        card = Card.of(match)
        with self._store.pipeline(transaction=False) as batch:
            batch.set(keys.CARD(match.id), stored(card))
            for name, score in scores_in_lists(match, card).items():
                if score is None:
                    batch.zrem(keys.LIST(name), match.id)
                else:
                    batch.zadd(keys.LIST(name), {match.id: score})
            batch.execute()

    def cards(self, ids: Sequence[str]) -> list[Card]:
        """The cards of these matches, without any that is missing or whose game has been uninstalled."""
        with self._store.pipeline(transaction=False) as batch:
            for match_id in ids:
                batch.get(keys.CARD(match_id))
            found = [read_card(match_id, data) for match_id, data in zip(ids, batch.execute(), strict=True) if data]
        return [card for card in found if card.game in installed()]

    def matches_of(self, player: str, start: int, count: int) -> list[str]:
        """A page of the ids of a player's matches, the most recently active first."""
        return self._page(f"matches:{player}", start, count, newest_first=True)

    def current_matches_of(self, player: str, start: int, count: int) -> list[str]:
        return self._page(f"current:{player}", start, count, newest_first=True)

    def clocked_matches_of(self, player: str) -> list[str]:
        return self._page(f"clocked:{player}", 0, 0, newest_first=False)

    def turns_of(self, player: str, start: int, count: int) -> list[str]:
        """A page of the ids of the matches that wait for a player: soonest deadline first, then the longest wait."""
        return self._page(f"turns:{player}", start, count, newest_first=False)

    def branches_of(self, match_id: str, players: Sequence[str], most_each: int) -> dict[str, int]:
        """The ids of the match's branches that these players have a part in, each with the seq it starts after."""
        with self._store.pipeline(transaction=False) as batch:
            for player in players:
                batch.zrange(keys.LIST(f"branches:{match_id}:{player}"), 0, most_each - 1, withscores=True)
            return {branch.decode(): int(seq) for found in batch.execute() for branch, seq in found}

    def add_hosted(self, player: str, match_id: str, bot_heavy: bool, most: int, time: datetime) -> Admission:
        """Lists a match among those that the player hosts, or the bot-heavy ones, unless there are `most` already."""
        outcome = self._add_within(keys=[_hosted_key(player, bot_heavy)], args=[match_id, most, time.timestamp()])
        return cast(Admission, outcome.decode())

    def remove_hosted(self, player: str, match_id: str, bot_heavy: bool) -> None:
        self._store.zrem(_hosted_key(player, bot_heavy), match_id)

    def public(self, start: int, count: int) -> list[str]:
        return self._page("public", start, count, newest_first=True)

    def by_time(self, player: str | None, since: float, until: float) -> Iterator[list[str]]:
        """Yields pages of the ids of a player's matches, or the public ones, whose latest event is in that span.

        The oldest come first. Each page goes on from a time, so that no id is missed when others move.
        """
        key, given = keys.LIST(f"matches:{player}" if player else "public"), set[bytes]()
        while True:
            found: Any = self._store.zrangebyscore(key, since, f"({until}", 0, len(given) + PAGE, withscores=True)
            if not (new := [each for each, time in found if time > since or each not in given]):
                return
            yield [each.decode() for each in new]
            since = found[-1][1]
            given = {each for each, time in found if time == since}

    def lobby(self, start: int, count: int) -> list[str]:
        return self._page("lobby", start, count, newest_first=True)

    def halted(self) -> list[str]:
        return self._page("halted", 0, 0, newest_first=False)

    def clocked(self) -> list[str]:
        """The ids of all matches in play that have a clock."""
        return self._page("clocked", 0, 0, newest_first=False)

    def entries(self) -> Iterator[tuple[str, str]]:
        """Yields a list's name and an id for every match or tournament in every list. Scans the whole store."""
        for key in self._store.scan_iter(keys.LIST("[^{]*"), count=1000, _type="zset"):
            for stream, _ in self._store.zscan_iter(key):
                yield keys.LIST.part_of(key.decode()), stream.decode()

    def remove(self, name: str, stream: str) -> None:
        self._store.zrem(keys.LIST(name), stream)

    def _page(self, name: str, start: int, count: int, newest_first: bool) -> list[str]:
        """`count` ids of a list, from `start`. With both at 0, it is the whole list."""
        ids: Any = self._store.zrange(keys.LIST(name), start, start + count - 1, desc=newest_first)
        return [each.decode() for each in ids]


def _hosted_key(player: str, bot_heavy: bool) -> str:
    return keys.LIST(f"taxing:{player}" if bot_heavy else f"hosted:{player}")
