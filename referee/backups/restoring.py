"""Fills an empty store from a backup, and records the restore in every unfinished match and tournament."""

import hmac
import secrets
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cache
from pathlib import Path

from redis import Redis

from events import keys
from events.cold.errors import ColdDamaged
from events.cold.objects import ColdStore
from events.cold.packing import unpack
from events.event import Head
from events.files import backup
from events.files.backup import ColdLog, Key
from events.log import PAGE, Log
from events.store import STORE_FAULTS
from projections.match.events import Restored
from projections.match.loader import MatchLoader
from projections.tournaments import events as tournament_events
from projections.tournaments.loader import TournamentLoader
from projections.tournaments.state import is_tournament
from referee.backups.cold_copies import object_of, shared_beside
from referee.backups.primary_keys import AT_ONCE, put_back
from referee.backups.taking import Backups
from referee.cold.mover import ColdMover
from referee.maintenance.projector import Projector
from referee.maintenance.rebuilder import Rebuilder, Spread
from referee.matches.uptime import Uptime
from referee.matches.writer import Batch, MatchWriter
from referee.players import erasure_list
from referee.players.accounts import Accounts
from referee.players.directory import Players
from referee.players.tokens import Tokens
from referee.support.errors import NotNow
from referee.support.wall_clock import now
from referee.tournaments.runner import TournamentRunner
from referee.tournaments.writer import TournamentWriter


@dataclass(frozen=True)
class Outcome:
    """How a restore went. `failures` has the error for each log that could not be read."""

    running: int
    """How many unfinished matches have recorded the restore."""
    failures: dict[str, Exception]
    erased: int | None
    """How many players were erased again, or None if no list of erasures was found."""


@dataclass(frozen=True)
class Restorer:
    """Restores a backup, and rebuilds all that is derived from it."""

    store: Redis
    log: Log
    players: Players
    tokens: Tokens
    uptime: Uptime
    matches: MatchLoader
    writer: MatchWriter
    tournaments: TournamentLoader
    tournament_writer: TournamentWriter
    runner: TournamentRunner
    rebuilder: Rebuilder
    projector: Projector
    cold_mover: ColdMover
    accounts: Accounts
    backups: Backups
    folder: Path
    """Where backups are kept, with the list of erasures."""

    def restore(self, path: Path, spread: Spread | None = None) -> Outcome:
        """Fills the store from the backup at `path`.

        The backup must have been inspected. A restore that was cut short can simply be run again. `spread` is for
        the rebuild.
        """
        self._claim()
        self._load(path)
        self.players.reindex()
        taken, key, running, failures = backup.header_of(path).taken, secrets.token_bytes(32), 0, {}
        self.uptime.skip(taken, now())
        # Tournaments first, since each may still have matches to open with the old dice.
        ended = {each.stream for each in self.log.cold.all_pointers() if each.ended}
        for of_tournament in (True, False):
            for stream in (each for each in self.log.streams() - ended if is_tournament(each) == of_tournament):
                try:
                    if of_tournament:
                        self._record_in_tournament(stream, taken)
                    else:
                        running += self._record_in_match(stream, taken, key)
                except STORE_FAULTS:
                    raise
                except Exception as error:
                    failures[stream] = error
        failures |= {stream: error for stream, error in self.rebuilder.run(spread) if error}
        erased = self._erase_again([self.folder, path.parent])
        self.backups.record_status(taken, None)
        self.tokens.reindex()  # last, so that nobody can move before their match has been told
        self.store.delete(keys.RESTORING())
        return Outcome(running, failures, erased)

    def _erase_again(self, folders: list[Path]) -> int | None:
        """Erases those who deleted their accounts after the backup was taken, going by these folders' lists."""
        lists = [found for folder in folders if (found := erasure_list.read(folder)) is not None]
        listed = set().union(*lists)
        erasure_list.add(self.folder, (listed | self.players.all_erased()) - (erasure_list.read(self.folder) or set()))
        returned = self.players.find(listed)
        for player in listed:
            if player in returned:
                self.accounts.erase(player)
            else:
                self.players.erase(player)
        return len(returned) if lists else None

    def _claim(self) -> None:
        """Marks the store as being restored, and clears what an earlier attempt left. Refuses one with other data."""
        store = self.store
        if not store.exists(keys.RESTORING()) and next(store.scan_iter(keys.EVERY_KEY, count=1000), None):
            raise NotNow(
                "The store already holds Orelog's data. Restore into an empty one, with every process stopped. "
                "For a data folder, --replace sets its store aside."
            )
        store.set(keys.RESTORING(), "")
        for name in store.scan_iter(keys.EVERY_KEY, count=1000):
            if name.decode() != keys.RESTORING():
                store.delete(name)

    def _load(self, path: Path) -> None:
        batch: list[Key] = []
        shared = shared_beside(path)
        set_up = cache(self.log.cold.objects.set_up)
        for record in backup.read(path):
            if isinstance(record, Key):
                batch.append(record)
            elif isinstance(record, ColdLog):
                self._load_cold(record, shared, set_up)
            else:
                self._load_log(record.stream, record.lines)
            if len(batch) == AT_ONCE:
                put_back(self.store, batch)
                batch.clear()
        put_back(self.store, batch)

    def _load_log(self, stream: str, lines: Sequence[bytes]) -> None:
        for start in range(0, len(lines), PAGE):
            head = Head.at(start, lines[start - 1]) if start else Head()
            self.log.append(stream, head, lines[start : start + PAGE])

    def _load_cold(self, record: ColdLog, shared: ColdStore, set_up: Callable[[], None]) -> None:
        """Puts a cold log into the cold store or, if there is none, into Redis."""
        try:
            data = object_of(record, shared)
        except ColdDamaged:  # the inspection has reported it
            data = None
        if self.log.cold.objects.place:
            set_up()
        elif data is not None:
            for stream, lines in unpack(data).items():
                self._load_log(stream, lines)
            return
        self.log.cold.restore(record.pointer, data)

    def _record_in_tournament(self, tournament_id: str, taken: datetime) -> None:
        if self.tournaments.latest(tournament_id).status in ("closed", "cancelled"):
            return
        self.tournament_writer.change(tournament_id, lambda batch: batch.add(None, tournament_events.Restored(taken)))
        while any(work.stream == tournament_id for work in self.runner.advance(tournament_id)):
            pass

    def _record_in_match(self, match_id: str, taken: datetime, key: bytes) -> bool:
        """Records the restore in a match, with new entropy for its dice. Returns False if the match is over.

        Tables that share a deal get the same entropy, and one deal's entropy reveals nothing of another's.
        """
        match = self.matches.latest(match_id)
        entropy = hmac.digest(key, match.origin.secret.encode(), "sha256").hex()

        def decide(batch: Batch) -> None:
            batch.add(None, Restored(taken, entropy))

        if match.result:
            return False
        was_cold, restored = self.log.cold.pointer(match_id), self.writer.change(match_id, decide).match
        if was_cold:  # at once, since all the idle matches together may not fit into memory
            self.projector.project(match_id, self.projector.ratings.record)
            self.cold_mover.move(restored)
        return True
