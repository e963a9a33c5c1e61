"""The backups that `orelog serve` takes by itself."""

import logging
import os
import time
from collections.abc import Sequence
from contextlib import closing
from functools import partial

from app import logs
from app.cli.child import Child
from app.cli.serving.processes import NICENESS
from events.cold.errors import ColdFault
from events.files.export import Unreadable
from events.store import STORE_FAULTS
from referee.backups.taking import backups_in
from referee.service import Service
from referee.support.settings import Settings

LOOK_SECONDS, RETRY_SECONDS = 60, 15 * 60

logger = logging.getLogger(__name__)


class BackupSchedule:
    """Starts a backup whenever one is due.

    It goes by the age of the latest file, so that restarts neither skip a backup nor push out the old ones.
    """

    def __init__(self, settings: Settings, closes: Sequence[int] = ()) -> None:
        self._settings = settings
        self._closes = closes
        self._child: Child | None = None
        self._next_look = 0.0

    @property
    def is_busy(self) -> bool:
        return self._child is not None and self._child.exit_code is None

    def tick(self) -> None:
        if not self.is_busy:
            self._child = None
        if not self._settings.backup_hours or time.monotonic() < self._next_look:
            return
        self._next_look = time.monotonic() + LOOK_SECONDS
        if self._is_due() and not self.is_busy:
            self._next_look = time.monotonic() + RETRY_SECONDS
            self._child = Child("backup", partial(_take, self._settings), self._closes)

    def stop(self) -> None:
        if self._child:
            self._child.wait_or_kill(0)

    def _is_due(self) -> bool:
        """Whether the latest backup is old enough for another.

        With none yet, it counts from when the folder was made.
        """
        folder = self._settings.backups
        try:
            if not folder.is_dir():
                folder.mkdir(mode=0o700, parents=True)
            latest = [folder, *backups_in(folder)][-1].stat().st_mtime
        except OSError:
            return True  # the attempt says why it fails
        return time.time() - latest >= 3600 * self._settings.backup_hours


def _take(settings: Settings) -> None:
    logs.configure("backup", settings.log_format, settings.log_level)
    os.nice(NICENESS)
    try:
        with closing(Service(settings)) as service:
            path, contents = service.backups.add_to(settings.backups, settings.backups_kept)
    except (OSError, Unreadable, ColdFault, *STORE_FAULTS):
        logger.exception("The backup failed.")
        return
    if contents.damaged:
        logger.error("The backup holds damaged logs. Run `orelog doctor`.", extra={"file": str(path)})
    else:
        logger.info("A backup was taken and verified.", extra={"file": str(path)})
