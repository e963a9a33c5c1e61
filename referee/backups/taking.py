"""Takes a backup while play goes on, checks it, and keeps the latest few."""

import os
import re
import tempfile
from collections import defaultdict
from collections.abc import Container, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any

from msgspec import Struct, json
from redis import Redis

from events import keys
from events.chain import first_break
from events.cold.errors import ColdDamaged, ColdFault
from events.cold.objects import ColdStore
from events.files import backup
from events.files.backup import ColdLog, Key, Record, WholeLog
from events.files.export import Unreadable
from events.keys import main_of, side_stream
from events.log import Log
from events.store import STORE_FAULTS, cause_of
from projections.tournaments.loader import TournamentLoader
from projections.tournaments.state import is_tournament
from referee.backups.cold_copies import ColdCopier, object_of, shared_beside
from referee.backups.primary_keys import primary_keys
from referee.support.wall_clock import now

ABANDONED_SECONDS = 3600
NAME = re.compile(r"orelog-\d{8}T\d{6}\.\d{3}Z(\.damaged)?\.backup\.gz")
UNREAD = "it could not be read from the cold store"


@dataclass
class Contents:
    """What a backup holds, in counts."""

    taken: datetime
    matches: int = 0
    tournaments: int = 0
    events: int = 0
    players: int = 0
    cold: int = 0
    shared: int = 0
    """How many of the logs lie in the folder that the backups share, and not in the file."""
    damaged: dict[str, str] = field(default_factory=dict)
    """Logs whose chain is broken or whose cold copy is not sound, each with the fault."""


class BackupStatus(Struct, frozen=True):
    """How the latest backup went."""

    sound_at: datetime | None = None
    trouble: str | None = None
    awaited_since: datetime | None = None
    """When the wait for a first backup began. None once one has been tried."""


def inspect(path: Path, with_shared: bool = True) -> Contents:
    """Reads all of a backup, checks every log, and counts what it holds.

    A cold log's chain was followed when it was moved, so its digest is enough. Without `with_shared`, the copies
    beside the file are taken as sound.
    """
    contents, has_keys, shared = Contents(backup.header_of(path).taken), False, shared_beside(path)
    for record in backup.read(path):
        if isinstance(record, Key):
            contents.players += keys.family_of(record.name) is keys.PLAYER
            has_keys |= record.name == keys.PRIVATE_KEYS()
            continue
        contents.tournaments += is_tournament(record.stream)
        contents.matches += record.stream == main_of(record.stream) and not is_tournament(record.stream)
        if isinstance(record, WholeLog):
            contents.events += len(record.lines)
            fault = first_break(record.lines)
        else:
            contents.events += record.pointer.events
            contents.cold += 1
            contents.shared += record.shared
            fault = _fault_of(record, shared) if with_shared or not record.shared else None
        if fault:
            contents.damaged[record.stream] = fault
    if not has_keys:
        raise Unreadable("The backup holds no signing key, so it is not of a store that Orelog has served.")
    return contents


def _fault_of(record: ColdLog, shared: ColdStore) -> str | None:
    try:
        object_of(record, shared)
    except ColdDamaged as error:
        if not record.shared and error.how == "missing":
            return UNREAD
        return f"its copy {record.pointer.name} is {error.how}"
    return None


def _name_at(time: datetime) -> str:
    return f"orelog-{time:%Y%m%dT%H%M%S}.{time.microsecond // 1000:03}Z.backup.gz"


def backups_in(folder: Path) -> list[Path]:
    """The backups in a folder, oldest first. Files with other names are the operator's own, and are left out."""
    return sorted(each for each in folder.glob("*") if NAME.fullmatch(each.name))


@dataclass(frozen=True)
class Backups:
    """Takes backups, and records how the latest went."""

    store: Redis
    log: Log
    tournaments: TournamentLoader

    def add_to(self, folder: Path, keep: int) -> tuple[Path, Contents]:
        """Takes a backup into the folder, and deletes those before the latest `keep` sound ones.

        The folder's backups share one copy of each cold log, which is never deleted.
        If the new one holds a damaged log, its name says so and none is deleted: an older one may have that log intact.
        """
        path = folder / _name_at(now())
        contents = self.take(path, sharing=True)
        if contents.damaged:
            path = path.rename(path.with_name(path.name.replace(".backup", ".damaged.backup")))
        else:
            oldest_kept = [each for each in backups_in(folder) if ".damaged" not in each.name][-keep:][0]
            for outdated in (each for each in backups_in(folder) if each < oldest_kept):
                outdated.unlink()
        for partial in folder.glob(".orelog-*.partial"):  # left by a backup that was killed
            if now().timestamp() - partial.stat().st_mtime > ABANDONED_SECONDS:
                partial.unlink()
        return path, contents

    def take(self, path: Path, sharing: bool = False) -> Contents:
        """Writes a backup to `path`. The file appears only when it is on disk and has been read back."""
        try:
            contents = self._write(path, sharing)
        except (OSError, Unreadable, ColdFault, *STORE_FAULTS) as error:
            self.record_status(None, f"The latest backup failed: {cause_of(error)}")
            raise
        trouble = "The latest backup holds damaged logs, or lacks some. Run `orelog doctor`, and then back up again."
        self.record_status(contents.taken, trouble if contents.damaged else None)
        return contents

    def expect(self) -> None:
        """Starts the wait for a first backup, so that never taking any is noticed too."""
        self.store.set(keys.LATEST_BACKUP(), json.encode(BackupStatus(awaited_since=now())), nx=True)

    def latest(self) -> BackupStatus:
        stored: Any = self.store.get(keys.LATEST_BACKUP())
        return json.decode(stored, type=BackupStatus) if stored else BackupStatus()

    def record_status(self, taken: datetime | None, trouble: str | None) -> None:
        """Notes when the latest sound backup was taken, or what went wrong."""
        with suppress(*STORE_FAULTS):  # a store too full to take this note must still be backed up
            self.store.set(
                keys.LATEST_BACKUP(), json.encode(BackupStatus(self.latest().sound_at if trouble else taken, trouble))
            )

    def _write(self, path: Path, sharing: bool) -> Contents:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        handle, name = tempfile.mkstemp(".partial", f".{path.name}.", path.parent)  # only its owner can read it
        try:
            with os.fdopen(handle, "wb") as file:
                backup.write(file, now(), self._records(shared_beside(path) if sharing else None))
                file.flush()
                os.fsync(handle)
            contents = inspect(Path(name), with_shared=False)  # each was read back when it was copied
            Path(name).replace(path)
        finally:
            Path(name).unlink(missing_ok=True)
        folder = os.open(path.parent, os.O_RDONLY)
        os.fsync(folder)
        os.close(folder)
        return contents

    def _records(self, shared: ColdStore | None) -> Iterator[Record]:
        """Yields all that a backup holds. Logs come first, since whatever an event names was stored before it."""
        # But a journal's notes move into a log as their match goes cold, so they would be missed in both places.
        yield from primary_keys(self.store, keys.JOURNAL.glob)
        families: dict[str, set[str]] = defaultdict(set)
        for stream in self.log.hot_streams():
            main = main_of(stream)
            families[main] |= {stream, side_stream(main, "import")}  # the scan may have missed a new import record
        pointers = {each.stream: each for each in self.log.cold.all_pointers()}
        for main in pointers.keys() & families.keys():  # it came back, perhaps in the middle of the scan
            families[main].update(pointers.pop(main).streams)
        for tournament_id in [each for each in families if is_tournament(each)]:
            lengths = self._consistent_lengths(tournament_id, families, pointers)
            for stream in lengths:
                families.pop(stream, None)
            yield from self._logs(lengths)
        for family in families.values():
            yield from self._logs(self.log.lengths(sorted(family)))
        if shared and pointers:
            shared.set_up()
        yield from map(ColdCopier(self.log.cold.objects, shared).record_of, pointers.values())
        yield from (each for each in primary_keys(self.store) if not fnmatchcase(each.name, keys.JOURNAL.glob))

    def _consistent_lengths(
        self, tournament_id: str, families: dict[str, set[str]], cold: Container[str]
    ) -> dict[str, int]:
        """The lengths at which to copy a tournament's log and its matches' logs, so that they agree.

        The matches must hold every result that the tournament has taken, and no order that it has not given. Those
        that are `cold` have ended, and are left out.
        """
        while True:
            try:
                tournament = self.tournaments.latest(tournament_id)
            except (ValueError, LookupError):  # it is damaged, and is kept as it is
                return self.log.lengths([tournament_id])
            lengths = {tournament_id: tournament.seq}
            for match_id in (each for table in tournament.tables for each in table.matches if each not in cold):
                lengths |= self.log.lengths(sorted({match_id, *families.get(match_id, ())}))
            if len(self.tournaments.latest(tournament_id).directives) == len(tournament.directives):
                return lengths

    def _logs(self, lengths: dict[str, int]) -> Iterator[WholeLog]:
        return (
            WholeLog(each, list(self.log.lines(each, through=length))) for each, length in lengths.items() if length
        )
