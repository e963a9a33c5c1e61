"""How the service is doing just now. Reading it scans nothing."""

import shutil
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any

from redis import Redis

from events import keys
from events.cold.errors import ColdAway, ColdFault
from events.cold.logs import ColdLogs
from events.pending import Pending
from events.store import STORE_FAULTS, check_writable
from games.kit import counted
from games.kit.catalogue import left_out
from projections.lists.listings import Listings
from projections.views.narration import span_in_words
from referee.backups.taking import Backups, BackupStatus
from referee.cold.mover import ColdMover
from referee.maintenance import durability
from referee.maintenance.durability import Server
from referee.matches.uptime import SHORTEST_OUTAGE, Uptime
from referee.service import Service
from referee.support import store_state
from referee.support.errors import Busy
from referee.support.settings import Settings
from referee.support.wall_clock import now
from referee.usage.budgets import MEGABYTE
from referee.usage.capacity import FULL_FROM, RESERVE_FROM
from workers.queues import Load, Queues, queues_of

NEARLY_FULL = 0.8
LEAST_FREE_DISK = 512 * MEGABYTE
LONG_WAIT_SECONDS = 60


@dataclass(frozen=True)
class Disk:
    """The room, in bytes, on the disk of the store, the cold store or the backups."""

    of: str
    free: int
    size: int


@dataclass(frozen=True)
class Health:
    """One reading of the store, the disks, the queues and the backups."""

    servers: list[Server]
    disks: list[Disk]
    queues: list[Load] | None
    """Each queue's load, or None if their server does not answer."""
    last_sweep: datetime | None
    unprojected: int
    due: int
    halted: int
    backup: BackupStatus
    cold_logs: int
    cold_trouble: str | None
    cold_read_fault: str | None
    settings: Settings

    @property
    def is_swept(self) -> bool:
        return self.last_sweep is not None and now() - self.last_sweep < SHORTEST_OUTAGE

    def data_warnings(self) -> Iterator[str]:
        """The warnings that hold whether or not the service is running."""
        for server in self.servers:
            yield from server.risks(self.settings.replicas)
            if server.limit and server.used > NEARLY_FULL * server.limit:
                yield _memory_warning(server.name, server.used / server.limit, bool(self.settings.cold_url))
        needed = max(LEAST_FREE_DISK, 2 * max(each.used for each in self.servers))  # rewriting its files takes a copy
        for disk in (each for each in self.disks if each.free < needed):
            yield f"The disk of the {disk.of} has only {disk.free // MEGABYTE:,} MB free. Make room."
        for name, cause in left_out().items():
            yield f"The game {name} is left out, since it cannot be loaded. {cause}"
        yield from _push_warnings(self.settings)
        if self.halted:
            yield f"{counted(self.halted, 'match is', 'matches are')} halted."
        if self.backup.trouble:
            yield self.backup.trouble

    def process_warnings(self) -> Iterator[str]:
        """The warnings that mean something only while the service should be running."""
        if any(each.limit and each.used > FULL_FROM * each.limit for each in self.servers):
            return  # no process can report to a full store
        if not self.is_swept:
            yield "No sweeper is at work, so lists, deadlines and notices stand still."
        if self.queues is None:
            yield "The queues' server does not answer, so bots and reveals stand still."
        for load in self.queues or ():
            if not load.workers:
                yield f"No worker serves the queue {load.kind}."
            elif load.longest_urgent_wait > LONG_WAIT_SECONDS and load.kind != "reviews":
                waited = span_in_words(load.longest_urgent_wait)
                yield f"A job has waited {waited} in the queue {load.kind}. Add a worker."
        hours, since = self.settings.backup_hours, self.backup.sound_at or self.backup.awaited_since
        if hours and since and now() - since > timedelta(hours=2 * hours):
            yield f"There has been no sound backup for {span_in_words(now() - since)}."

    def cold_warnings(self) -> Iterator[str]:
        """What has lately gone wrong with cold storage. `orelog doctor` looks for itself."""
        if self.cold_trouble:
            yield f"No log can be moved to cold storage. {self.cold_trouble}"
        if self.cold_read_fault:
            yield f"Somebody could not open an old match or tournament. {self.cold_read_fault} Run `orelog doctor`."

    def warnings(self) -> list[str]:
        return [*self.data_warnings(), *self.process_warnings(), *self.cold_warnings()]


@dataclass(frozen=True)
class Monitor:
    """Looks at the store, the queues and the background processes."""

    settings: Settings
    store: Redis
    queues: Queues
    uptime: Uptime
    pending: Pending
    listings: Listings
    backups: Backups
    cold: ColdLogs
    cold_mover: ColdMover

    def ping(self) -> None:
        """Raises unless the store answers."""
        self.store.ping()

    def check_ready(self) -> None:
        """Raises unless a move would be taken. A queue that is away only delays bots and reveals."""
        store_state.check_usable(self.store)
        check_writable(self.store)
        wanted = self.settings.replicas
        if wanted and any(each.replicas in range(wanted) for each in durability.servers(self.store)):
            raise Busy("The store lacks the replicas that must confirm each move.")

    def note_cold_fault(self, error: ColdFault) -> None:
        """Has a request's fault shown among the warnings: briefly for an outage, which may end by itself."""
        shown_for = timedelta(minutes=10) if isinstance(error, ColdAway) else timedelta(days=7)
        with suppress(*STORE_FAULTS):
            self.store.set(keys.COLD_READ_FAULT(), str(error), ex=shown_for)

    def forget_cold_faults(self) -> None:
        self.store.delete(keys.COLD_READ_FAULT())
        self.store.delete(keys.COLD_TROUBLE())

    def health(self) -> Health:
        read_fault: Any = self.store.get(keys.COLD_READ_FAULT())
        servers = durability.servers(self.store)
        folders = [("store", each.folder) for each in servers]
        folders += [("cold store", self.cold.objects.folder), ("backups", self.settings.backups)]
        try:
            queues = self.queues.loads()
        except STORE_FAULTS:
            queues = None
        return Health(
            servers,
            [_disk(name, folder) for name, folder in folders if folder and folder.is_dir()],
            queues,
            self.uptime.last_beat(),
            *self.pending.backlog(now()),
            len(self.listings.halted()),
            self.backups.latest(),
            self.cold.count(),
            self.cold_mover.trouble(),
            read_fault.decode() if read_fault else None,
            self.settings,
        )


def monitor_of(service: Service) -> Monitor:
    queues = queues_of(service)
    return Monitor(
        service.settings,
        service.store,
        queues,
        service.uptime,
        service.pending,
        service.listings,
        service.backups,
        service.log.cold,
        service.cold_mover,
    )


def _push_warnings(settings: Settings) -> Iterator[str]:
    hosts = [each.host for each in settings.outgoing_hosts.origins]
    if "fcm.googleapis.com" in hosts and not {"jmt17.google.com", "*.google.com"} & set(hosts):
        yield "Some versions of Chrome cannot get push notices. Add jmt17.google.com to ORELOG_OUTGOING_HOSTS."
    if any(each.endswith("push.apple.com") for each in hosts) and not settings.push_contact:
        yield "Apple will refuse push notices. Set ORELOG_CONTACT to your e-mail address."


def _memory_warning(name: str, share: float, has_cold_store: bool) -> str:
    remedy = "Give it more memory: ORELOG_STORE_MEGABYTES, or `maxmemory` for your own Redis."
    remedy += "" if has_cold_store else " Or set ORELOG_COLD_URL, so that finished matches leave it."
    if share > FULL_FROM:
        return f"{name} is full. No move is recorded, nobody can sign in, and the workers wait. {remedy}"
    when = "Now" if share > RESERVE_FROM else f"From {RESERVE_FROM:.0%}"
    return f"{name} is {share:.0%} full. {when} new matches are refused, and when it is full every move is. {remedy}"


def _disk(name: str, folder: Path) -> Disk:
    usage = shutil.disk_usage(folder)
    return Disk(name, usage.free, usage.total)
