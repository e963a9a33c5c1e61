"""The cold store: a folder or an S3 bucket of objects, each known by its name and the digest of its bytes."""

import hashlib
import os
import time
from collections.abc import Callable
from datetime import timedelta
from functools import cached_property
from pathlib import Path
from threading import Condition
from typing import TypeVar

from cachetools import LRUCache, cached
from obstore.store import LocalStore, S3Store

from events.cold.calls import Calls
from events.cold.errors import ColdAway, ColdDamaged

T = TypeVar("T")

MARKER = "README.txt"
"""The object that tells a cold store from an empty place, such as a disk that is not mounted."""
MARKER_TEXT = b"Orelog keeps match logs here that exist nowhere else. Delete nothing, not even this file.\n"
CHECK_FOLDER = "Check ORELOG_COLD_URL, and that its disk is mounted."
CHECK_BUCKET = "Check that its server is up, ORELOG_COLD_URL, and the AWS_* variables for its address and keys."
CACHED_BYTES = 16 * 2**20
READ_SECONDS, WRITE_SECONDS = 4.0, 60.0
RETRY_SECONDS = 5
"""After a failure, calls fail at once for this long, so that requests do not queue up behind a store that hangs."""


def digest_of(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:24]


class ColdStore:
    """Reads and writes objects at `place`: a folder's path, `s3://BUCKET/PREFIX`, or None if there is no such store."""

    def __init__(self, place: str | None) -> None:
        self.place = place
        self.folder = Path(place) if place and not place.startswith("s3://") else None
        self._calls = Calls()
        self._failure, self._failed_at = "", float("-inf")
        self.read_cached = cached(LRUCache(CACHED_BYTES, len), condition=Condition())(self.read)
        """Like `read`, but this process keeps the latest objects."""

    def read(self, name: str, digest: str) -> bytes:
        """The object's bytes. Raises `ColdDamaged` unless their digest begins with `digest`."""
        data = self._get(name, READ_SECONDS)
        if data is None:
            self.check()
            raise ColdDamaged(name, self.place, "missing")
        if not digest_of(data).startswith(digest):
            raise ColdDamaged(name, self.place, "damaged")
        return data

    def write(self, name: str, data: bytes) -> bytes:
        """Stores an object durably, and returns its bytes as they were then read back."""

        def put() -> None:
            self._client.put(name, data, use_multipart=False)
            if self.folder:
                _sync(self.folder, name)

        self._call(put, WRITE_SECONDS)
        if (stored := self._get(name, WRITE_SECONDS)) != data:
            raise ColdAway(f"The cold store {self.place} did not give {name} back as it was written.")
        return stored

    def has(self, name: str) -> bool:
        return self._call(lambda: self._client.head(name)) is not None

    def check(self) -> None:
        """Raises `ColdAway` unless the place answers, and has been used as a cold store."""
        if not self.has(MARKER):
            raise ColdAway(
                f"{self.place} has no {MARKER}, and so is not taken for the cold store. "
                f"{CHECK_FOLDER if self.folder else CHECK_BUCKET}"
            )

    def set_up(self) -> None:
        """Makes the place a cold store, if it is not one yet."""
        if folder := self.folder:
            self._call(lambda: folder.mkdir(mode=0o700, exist_ok=True))
        if not self.has(MARKER):
            self.write(MARKER, MARKER_TEXT)

    @cached_property
    def _client(self) -> LocalStore | S3Store:
        if self.folder and not self.folder.is_dir():
            raise NotADirectoryError("There is no such folder")
        if self.folder:
            return LocalStore(self.folder)
        return S3Store.from_url(
            self.place or "",
            # Plain HTTP is used only if AWS_ENDPOINT_URL says so.
            client_options={
                "connect_timeout": timedelta(seconds=READ_SECONDS),
                "timeout": timedelta(seconds=WRITE_SECONDS),
                "allow_http": True,
            },
            retry_config={"max_retries": 2, "retry_timeout": timedelta(seconds=READ_SECONDS)},
        )

    def _get(self, name: str, seconds: float) -> bytes | None:
        return self._call(lambda: bytes(self._client.get(name).bytes()), seconds, reading=name)

    def _call(self, call: Callable[[], T], seconds: float | None = None, reading: str = "") -> T | None:
        """Makes a call of the store, or returns None if its object does not exist. Raises `ColdFault` if it fails."""
        if self.place is None:
            raise ColdAway("Logs have been moved to a cold store, but ORELOG_COLD_URL does not name it.")
        if time.monotonic() < self._failed_at + RETRY_SECONDS:
            raise ColdAway(self._failure)
        outcome = self._calls.make(call, seconds or READ_SECONDS)
        if not isinstance(outcome, Exception):
            return outcome
        if reading and not isinstance(outcome, TimeoutError):
            self.check()  # if the store answers, one object's fault must not close it to all the others
            raise ColdDamaged(reading, self.place, "unreadable")
        cause = str(outcome).partition("\n")[0].rstrip(".: ")
        advice = CHECK_FOLDER if self.folder else CHECK_BUCKET
        self._failure, self._failed_at = (
            f"The cold store {self.place} cannot be used: {cause}. {advice}",
            time.monotonic(),
        )
        raise ColdAway(self._failure)


def _sync(folder: Path, name: str) -> None:
    """Has a file reach the disk, with the folders that lead to it. obstore leaves that to the operating system."""
    for path in (folder / name, *(folder / each for each in Path(name).parents), folder.parent):
        handle = os.open(path, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)
