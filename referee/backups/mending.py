"""Puts lost or damaged cold objects back from a backup, and touches nothing else."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from events.cold.errors import ColdDamaged
from events.cold.logs import BrokenChain, ColdLogs
from events.cold.packing import Pointer
from events.files import backup
from events.files.backup import ColdLog, WholeLog
from events.keys import main_of
from referee.backups.cold_copies import object_of, shared_beside


class Mended(NamedTuple):
    logs: int
    lacking: list[str]
    """The logs of which the backup has no copy that is sound and recent enough."""


def mend(cold: ColdLogs, path: Path) -> Mended:
    """Reads every cold object, and replaces each bad one that the backup can. Play may go on meanwhile."""
    cold.objects.set_up()
    bad = {each.stream: each for each in cold.all_pointers() if not _is_sound(cold, each) and cold.pointer(each.stream)}
    lacking, shared = set(bad), shared_beside(path)
    # A log that went cold after the backup was taken is in it line by line.
    whole: dict[str, dict[str, Sequence[bytes]]] = defaultdict(dict)
    for record in backup.read(path):
        if isinstance(record, WholeLog) and main_of(record.stream) in bad:
            whole[main_of(record.stream)][record.stream] = record.lines
        elif isinstance(record, ColdLog) and bad.get(record.stream) == record.pointer:
            with suppress(ColdDamaged):
                cold.objects.write(record.pointer.name, object_of(record, shared))
                lacking.remove(record.stream)
    for stream, logs in whole.items():
        if len(logs.get(stream, ())) == bad[stream].events:
            with suppress(BrokenChain):
                cold.restore(cold.write_copy(stream, dict(sorted(logs.items())), bad[stream].ended), None)
                lacking.remove(stream)
    return Mended(len(bad) - len(lacking), sorted(lacking))


def _is_sound(cold: ColdLogs, pointer: Pointer) -> bool:
    with suppress(ColdDamaged):
        return bool(cold.objects.read(pointer.name, pointer.digest))
    return False
