"""What a tournament match's log cannot hold, but an arbiter needs: moves that were refused, and notices."""

from datetime import datetime
from typing import Any, Literal

from msgspec import Struct, json
from redis import Redis

from events import keys
from events.event import Head, decode, next_line
from events.log import Log
from projections.match.loader import MatchLoader
from projections.match.state import Match
from referee.support.wall_clock import now

KEPT_EACH = 500
LONGEST_NOTE = 300
NoteKind = Literal["refused", "notice_sent", "notice_failed"]
KINDS: tuple[NoteKind, ...] = ("refused", "notice_sent", "notice_failed")


class Note(Struct, frozen=True):
    """A refused move, or a notice that was sent or failed."""

    time: datetime
    kind: NoteKind
    text: str


class Journal:
    """Keeps each player's latest notes on a match.

    Each kind has its own list, so a flood cannot push out the others.
    """

    def __init__(self, store: Redis, log: Log, matches: MatchLoader) -> None:
        self._store = store
        self._log = log
        self._matches = matches

    def note(self, match_id: str, player: str, kind: NoteKind, text: str) -> None:
        """Keeps the note if the match is a tournament's, and the player has a part in it."""
        match = self._matches.latest(match_id)
        if match.origin.fixture and player in match.players:
            with self._store.pipeline(transaction=True) as batch:
                batch.rpush(keys.JOURNAL(match.id, kind, player), json.encode(Note(now(), kind, text[:LONGEST_NOTE])))
                batch.ltrim(keys.JOURNAL(match.id, kind, player), -KEPT_EACH, -1)
                batch.execute()

    def of(self, match: Match, player: str) -> list[Note]:
        notes = self._sealed(match, player)
        known = set(notes)  # sealing may have been cut short
        return notes + [each for kind in KINDS for each in self._listed(match, kind, player) if each not in known]

    def seal(self, match: Match) -> None:
        """Moves a finished match's notes into a side stream, so that they go to cold storage with its log."""
        players = {*match.players, *match.ever_seated, *match.played} if match.origin.fixture else ()
        listed = {(player, kind): self._listed(match, kind, player) for player in players for kind in KINDS}
        if not any(listed.values()):
            return
        stream = journal_stream(match.id)
        known = {player: set(self._sealed(match, player)) for player in players}
        new = {each: [n for kind in KINDS for n in listed[each, kind] if n not in known[each]] for each in players}
        last = self._log.last(stream)
        head = Head.at(decode(last).seq, last) if last else Head()
        self._log.append(stream, head, [next_line(head, now(), "sealed", None, new)])
        with self._store.pipeline(transaction=False) as batch:
            for (player, kind), notes in listed.items():
                for note in notes:
                    batch.lrem(keys.JOURNAL(match.id, kind, player), 1, json.encode(note).decode())
            batch.execute()

    def _sealed(self, match: Match, player: str) -> list[Note]:
        events = map(decode, self._log.lines(journal_stream(match.id)))
        return [note for each in events for note in _decode_sealed(each.payload).get(player, ())]

    def _listed(self, match: Match, kind: NoteKind, player: str) -> list[Note]:
        stored: Any = self._store.lrange(keys.JOURNAL(match.id, kind, player), 0, -1)
        return [json.decode(each, type=Note) for each in stored]


def journal_stream(match_id: str) -> str:
    return keys.side_stream(match_id, "journal")


_decode_sealed = json.Decoder(dict[str, list[Note]]).decode
