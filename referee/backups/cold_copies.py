"""A backup's copies of the logs that are in cold storage: in its file, or shared with the backups beside it."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from events.cold.errors import ColdAway, ColdDamaged, ColdFault
from events.cold.objects import ColdStore, digest_of
from events.cold.packing import Pointer
from events.files.backup import ColdLog
from events.files.export import Unreadable
from referee.support.wall_clock import now

SHARED_FOLDER = "cold"
DAYS_TO_CHECK_ALL = 30
"""Each day's backups read a different part of the shared copies again, and replace any that has decayed."""


def shared_beside(backup: Path) -> ColdStore:
    return ColdStore(str(backup.absolute().parent / SHARED_FOLDER))


@dataclass(frozen=True)
class ColdCopier:
    """Copies cold logs for one backup. `shared` is None if the file is to hold them itself."""

    source: ColdStore
    shared: ColdStore | None

    def record_of(self, pointer: Pointer) -> ColdLog:
        """The log's record. If its object cannot be read, that has only the pointer, and the backup goes on."""
        if self.shared and self._has_sound_copy(self.shared, pointer):
            return ColdLog(pointer.stream, pointer.text, shared=True)
        try:
            data = self.source.read(pointer.name, pointer.digest)
        except ColdFault:
            return ColdLog(pointer.stream, pointer.text)
        if self.shared is None:
            return ColdLog(pointer.stream, pointer.text, data=data)
        self.shared.write(pointer.name, data)
        return ColdLog(pointer.stream, pointer.text, shared=True)

    def _has_sound_copy(self, shared: ColdStore, pointer: Pointer) -> bool:
        if (int(pointer.digest, 16) - now().toordinal()) % DAYS_TO_CHECK_ALL:
            return shared.has(pointer.name)
        with suppress(ColdDamaged):
            return bool(shared.read(pointer.name, pointer.digest))
        return False


def object_of(record: ColdLog, shared: ColdStore) -> bytes:
    """A record's object. Raises `ColdDamaged` if the backup has no sound copy of it."""
    pointer = record.pointer
    if not record.shared:
        if record.data is None or digest_of(record.data) != pointer.digest:
            raise ColdDamaged(pointer.name, "the backup", "missing" if record.data is None else "damaged")
        return record.data
    try:
        return shared.read(pointer.name, pointer.digest)
    except ColdAway:
        raise Unreadable(
            f"This backup keeps its older matches in the folder `{SHARED_FOLDER}` beside it, and {shared.place} is not "
            "that folder. Copy the whole folder of backups, or make a single file with `orelog backup -o FILE`."
        ) from None
