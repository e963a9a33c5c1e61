"""Keeps analyses in the store. Each is derived from its match's log alone, so a lost one can be made again."""

import zlib
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cache
from typing import Any, NamedTuple

from msgspec import Struct, json
from redis import Redis

from events import keys
from events.cold.objects import ColdStore
from games.kit import Coach, Seat
from projections.analysis.cold_analyses import ColdAnalyses, Fields
from projections.analysis.swings import Swing
from projections.match.state import Match

VERSION = 3
"""Raise it when an analysis would come out differently."""
KEPT_FOR = timedelta(days=30)
"""How long an analysis stays in Redis. One that has gone to the cold store stays there until a rebuild."""


class Subject(NamedTuple):
    """What is analysed: a match, and from whose view."""

    match: str
    seat: Seat | None
    """The seat whose view a running match is analysed from. None for the view of all seats."""


class Pass(Struct, frozen=True):
    """One run of analysis: how deep it looks, up to which event, and with which version of the analysis."""

    depth: int
    through: int
    version: str


class Progress(Struct, frozen=True):
    """How far a pass has got: `done` of its `events` have been analysed."""

    of: Pass
    events: int
    shares: int
    """Into how many shares its decisions divide the budget."""
    done: int = 0
    failed: bool = False


@dataclass(frozen=True)
class Analysis:
    """The pass that was last asked for, its progress, and the swings found so far, by seq."""

    wanted: Pass
    progress: Progress | None
    """None until a worker has begun this pass."""
    swings: dict[int, Swing]

    @property
    def status(self) -> str:
        if self.progress is None:
            return "waiting"
        if self.progress.failed:
            return "failed"
        return "done" if self.progress.done == self.progress.events else "working"


def version_of(match: Match) -> str:
    """The version that an analysis of this match must have. It changes with the rules and the coach's evaluation."""
    assert match.game.coach is not None
    return f"{VERSION}.{match.game.revision}.{_checksum(match.game.coach)}"


@cache
def _checksum(coach: Coach[Any]) -> int:
    return zlib.crc32(b"".join(each.read_bytes() for each in (coach.weights_file, coach.network_file) if each.exists()))


class Analyses:
    def __init__(self, store: Redis, objects: ColdStore) -> None:
        self._store = store
        self._cold = ColdAnalyses(store, objects)

    def find(self, match: Match, seat: Seat | None) -> Analysis | None:
        """The stored analysis, or None if none has been asked for or it is of another version."""
        stored = self._in_store(Subject(match.id, seat))
        return _read(stored or (self._cold.read(match.id) if seat is None else {}), match)

    def request(self, subject: Subject, wanted: Pass, player: str, at: datetime, afresh: bool) -> None:
        """Records that the player wants a pass, and lists it as unfinished. `afresh` discards earlier work."""
        if afresh:
            self._store.delete(_key(subject))
        is_cold = not (afresh or self._in_store(subject)) and subject.seat is None
        earlier = self._cold.read(subject.match) if is_cold else {}
        self._write(subject, earlier | {b"wanted": json.encode(wanted), b"owner": player.encode()})
        self._store.zadd(keys.UNFINISHED_ANALYSES(), {json.encode(subject): at.timestamp()})

    def move_out(self, match: Match) -> None:
        """Moves a finished match's analysis to the cold store if it is done, and drops those of single seats."""
        subject = Subject(match.id, None)
        stored = self._in_store(subject)
        if (analysis := _read(stored, match)) and analysis.status == "done":
            self._cold.move_out(match.id, _key(subject), {name: stored[name] for name in stored.keys() - {b"owner"}})
        self._store.delete(*(_key(Subject(match.id, seat)) for seat in range(len(match.seats))))

    def save_progress(self, subject: Subject, progress: Progress, swings: list[Swing]) -> None:
        """Stores a pass's progress, and the swings that it has just found."""
        found = {str(each.seq): json.encode(each) for each in swings}
        self._write(subject, {"progress": json.encode(progress), "attempts": b"0", **found})

    def count_attempt(self, subject: Subject) -> int:
        """Notes that a job starts on the analysis, and returns how many have since it last made progress."""
        attempts: Any = self._store.hincrby(_key(subject), "attempts")
        return int(attempts)

    def owner_of(self, subject: Subject) -> str | None:
        """Who last asked for the analysis."""
        player: Any = self._store.hget(_key(subject), "owner")
        return player.decode() if player else None

    def unfinished(self, idle_since: datetime) -> list[Subject]:
        """Up to 200 unfinished analyses that have not been touched since that time."""
        found: Any = self._store.zrangebyscore(keys.UNFINISHED_ANALYSES(), 0, idle_since.timestamp(), 0, 200)
        return [json.decode(each, type=Subject) for each in found]

    def hurry(self, subject: Subject) -> None:
        """Has the sweeper enqueue the analysis at once, for a caller that cannot."""
        self._store.zadd(keys.UNFINISHED_ANALYSES(), {json.encode(subject): 0})

    def touch(self, subject: Subject, at: datetime) -> None:
        """Lists the analysis as unfinished, and as last attended to at that time."""
        self._store.zadd(keys.UNFINISHED_ANALYSES(), {json.encode(subject): at.timestamp()})

    def mark_finished(self, subject: Subject) -> None:
        """Takes the analysis off the list of unfinished ones."""
        self._store.zrem(keys.UNFINISHED_ANALYSES(), json.encode(subject))

    def forget(self, match: Match) -> None:
        self._store.delete(*(_key(Subject(match.id, seat)) for seat in [None, *range(len(match.seats))]))
        self._cold.forget(match.id)

    def _in_store(self, subject: Subject) -> Fields:
        stored: Any = self._store.hgetall(_key(subject))
        return dict(stored) if b"wanted" in stored else {}

    def _write(self, subject: Subject, fields: dict[Any, bytes]) -> None:
        with self._store.pipeline(transaction=True) as batch:
            batch.hset(_key(subject), mapping=fields)
            batch.expire(_key(subject), KEPT_FOR)
            batch.execute()


def _read(stored: Fields, match: Match) -> Analysis | None:
    wanted = json.decode(stored.get(b"wanted", b"null"), type=Pass | None)
    if wanted is None or wanted.version != version_of(match):
        return None
    progress = json.decode(stored.get(b"progress", b"null"), type=Progress | None)
    swings = {int(seq): _decode_swing(swing) for seq, swing in stored.items() if seq.isdigit()}
    return Analysis(wanted, progress if progress and progress.of == wanted else None, swings)


def _key(subject: Subject) -> str:
    return keys.ANALYSIS(subject.match, "all" if subject.seat is None else subject.seat)


_decode_swing = json.Decoder(Swing).decode
