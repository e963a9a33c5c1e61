"""Comments on a match's events."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from msgspec import Struct, json
from msgspec.structs import asdict
from redis import Redis

from events import keys
from games.kit import Refusal
from projections.errors import NotFound
from projections.match.loader import MatchLoader
from projections.match.state import Match
from referee.decide import access
from referee.players.blocks import Blocks
from referee.players.directory import Players
from referee.support import limits
from referee.support.errors import Forbidden, NotNow
from referee.support.ids import new_id
from referee.support.limits import Limits
from referee.support.texts import checked
from referee.support.wall_clock import now

LONGEST_COMMENT = 1000
MOST_EACH, MOST_OF_VISITORS = 200, 1000
"""The most comments on one match: by one person, and by all those who did not play in it."""


class Comment(Struct, frozen=True):
    """A comment on event `seq`, as it is stored."""

    id: str
    seq: int
    player: str
    text: str
    time: datetime
    is_shared: bool = False
    """Whether others may read it while the match runs."""


@dataclass(frozen=True)
class SeenComment:
    """A comment as one reader sees it."""

    id: str
    seq: int
    player: str
    text: str
    time: datetime
    is_shared: bool
    name: str
    """Its author's name."""
    abandoned: bool
    """A rewind has since undone its event."""
    deletable: bool
    """The reader may delete it."""


class Comments:
    """Reads, writes and deletes comments."""

    def __init__(
        self, store: Redis, matches: MatchLoader, players: Players, blocks: Blocks, rate_limits: Limits
    ) -> None:
        self._blocks = blocks
        self._store = store
        self._matches = matches
        self._players = players
        self._limits = rate_limits

    def read(self, player: str | None, match_id: str) -> list[SeenComment]:
        """The comments, by event. One could give away a secret, so until the match ends only its author sees it.

        A branch is for working together, and its comments are shared at once.
        """
        match = self._visible_match(player, match_id)
        found = [
            each for each in self._all(match.id) if match.secret_is_published or each.is_shared or each.player == player
        ]
        blocked = self._blocks.ids(player) if found else set()
        found = [each for each in found if each.player not in blocked]
        authors = self._players.shown_names(each.player for each in found)
        return [
            SeenComment(
                **asdict(each),
                name=authors[each.player],
                abandoned=match.is_abandoned(each.seq),
                deletable=_may_delete(player, match, each),
            )
            for each in found
        ]

    def write(self, player: str, match_id: str, seq: int, text: str, command: str | None = None) -> str:
        """Adds a comment on an event, and returns its id."""
        match = self._visible_match(player, match_id)
        if not 1 <= seq <= match.seq:
            raise Refusal(f"seq: This match has events 1 to {match.seq}.")
        if not (text := checked(text, LONGEST_COMMENT, "A comment").strip()):
            raise Refusal("A comment needs some text.")
        if player not in match.players and self._blocks.blockers(player, match.players):
            raise Forbidden("This match is not open to your comments.")
        authors = [each.player for each in self._all(match.id)]
        if authors.count(player) >= MOST_EACH:
            raise NotNow(f"You can have up to {MOST_EACH} comments on one match. Delete one first.")
        if player not in match.players and sum(each not in match.players for each in authors) >= MOST_OF_VISITORS:
            raise NotNow(f"This match has its {MOST_OF_VISITORS:,} comments from people who did not play in it.")
        self._limits.spend(limits.MESSAGES, player)
        comment = Comment(new_id(command), seq, player, text, now(), is_shared=shares_at_once(match))
        self._store.sadd(keys.COMMENTED_MATCHES(player), match.id)
        self._store.hset(keys.COMMENTS(match.id), mapping={comment.id: json.encode(comment)})
        return comment.id

    def delete(self, player: str, match_id: str, comment_id: str) -> None:
        comment = next((each for each in self.read(player, match_id) if each.id == comment_id), None)
        if comment is None:
            raise NotFound("There is no such comment.")
        if not comment.deletable:
            raise Forbidden("A comment can be deleted by its author, and a visitor's also by the match's players.")
        self.remove(match_id, comment_id)

    def remove(self, match_id: str, comment_id: str) -> None:
        """Deletes a comment for somebody whom the caller has already admitted, such as a moderator."""
        self._store.hdel(keys.COMMENTS(match_id), comment_id)

    def erase(self, player: str) -> None:
        match_ids: Any = self._store.smembers(keys.COMMENTED_MATCHES(player))
        for match_id in (each.decode() for each in match_ids):
            if own := [each.id for each in self._all(match_id) if each.player == player]:
                self._store.hdel(keys.COMMENTS(match_id), *own)
        self._store.delete(keys.COMMENTED_MATCHES(player))

    def _visible_match(self, player: str | None, match_id: str) -> Match:
        match = self._matches.latest(match_id)
        access.viewer(match, player)
        return match

    def _all(self, match_id: str) -> list[Comment]:
        stored: Any = self._store.hvals(keys.COMMENTS(match_id))
        return sorted((json.decode(each, type=Comment) for each in stored), key=lambda each: (each.seq, each.time))


def shares_at_once(match: Match) -> bool:
    return bool(match.origin.parent) and match.is_casual


def _may_delete(player: str | None, match: Match, comment: Comment) -> bool:
    return player == comment.player or (player in match.players and comment.player not in match.players)
