"""The exports of many finished public matches, one after another."""

import logging
import math
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from itertools import islice

from events.cold.errors import ColdDamaged
from events.files import export
from events.log import Log
from games.kit import Refusal
from games.kit.catalogue import find
from projections.errors import NotFound
from projections.lists.cards import Card
from projections.lists.listings import Listings
from referee.players.directory import Players
from referee.support import limits
from referee.support.keyring import Keyring
from referee.support.limits import Limits

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Selection:
    """Which matches are wanted. The times are those of their ends."""

    game: str | None = None
    player: str | None = None
    """An id, or an account's name."""
    since: datetime | None = None
    until: datetime | None = None
    after: str | None = None
    """The last match that the caller has."""
    limit: int | None = None


@dataclass(frozen=True)
class BulkExports:
    """It goes by the matches' cards and folds none, so that old matches push no running one out of the cache."""

    log: Log
    listings: Listings
    players: Players
    keyring: Keyring
    limits: Limits

    def download(self, who: str, wanted: Selection) -> Iterator[bytes]:
        """Checks the request at once, and returns the exports in the order that their matches ended."""
        if wanted.game:
            find(wanted.game)
        player = wanted.player and (self.players.one(wanted.player) or self.players.named(wanted.player))
        if wanted.player and not player:
            raise NotFound("player: Nobody here has that id or name.")
        start = (wanted.since.timestamp() if wanted.since else 0.0, "")
        if wanted.after:
            if not (last := [*filter(_is_public_record, self.listings.cards([wanted.after]))]):
                raise Refusal("after: That is not the id of a finished public match.")
            start = max(start, _place(last[0]))
        self.limits.spend(limits.BULK_EXPORTS, who)
        until = wanted.until.timestamp() if wanted.until else math.inf
        pages = self.listings.by_time(player.id if player else None, start[0], until)
        cards = (card for ids in pages for card in self.listings.cards(ids) if _is_public_record(card))
        chosen = (card for card in cards if _place(card) > start and card.game == (wanted.game or card.game))
        return map(self._export, islice(chosen, wanted.limit))

    def _export(self, card: Card) -> bytes:
        try:
            return b"".join(export.write(card.id, self.log.lines(card.id, through=card.seq), self.keyring.signer))
        except ColdDamaged as error:
            logger.warning("A match is left out of a bulk export. %s", error, extra={"match": card.id})
            return export.left_out(card.id, f"Its stored copy is {error.how}.")


def _is_public_record(card: Card) -> bool:
    """A table whose deal is still being played elsewhere counts as private."""
    return card.visibility == "public" and card.result is not None and not card.void


def _place(card: Card) -> tuple[float, str]:
    return card.time.timestamp(), card.id
