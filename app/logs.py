"""The operator's log: a JSON object a line, or text for a terminal. Neither holds a secret."""

import logging
import re
import traceback
from datetime import UTC, datetime
from typing import Any

from msgspec import json

from events.store import STORE_FAULTS, cause_of
from referee.settings import Settings

FIELDS = ("method", "route", "status", "milliseconds", "match", "seq", "job", "player", "operator", "child", "file")
SECRETS = re.compile(
    r"""orelog_[0-9a-f]+ | whsec_\S+ | \b[0-9a-f]{64}\b       # tokens, keys and matches' secrets
    | (?<=://)[^/\s@]+(?=@) | [\w.+-]+@[\w-]+\.[\w.-]+        # credentials in URLs, and mail addresses
    | (?<=request\ )/\S*                                      # the path in gunicorn's complaints""",
    re.VERBOSE,
)


def configure(settings: Settings, process: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(Formatter(process, as_json=settings.log_format == "json"))
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
    logging.captureWarnings(capture=True)
    for package in ("app", "events", "projections", "referee", "workers"):
        logging.getLogger(package).setLevel(settings.log_level.upper())
    logging.getLogger("gunicorn.error").handlers = [handler]


class Formatter(logging.Formatter):
    def __init__(self, process: str, as_json: bool) -> None:
        super().__init__()
        self._process = process
        self._as_json = as_json

    def format(self, record: logging.LogRecord) -> str:
        entry: dict[str, Any] = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "process": self._process,
            "message": SECRETS.sub("[hidden]", record.getMessage()),
        }
        details = {name: getattr(record, name) for name in FIELDS if getattr(record, name, None) is not None}
        if record.exc_info and (error := record.exc_info[1]):
            details |= _described(error)
        if self._as_json:
            return json.encode(entry | details, enc_hook=str).decode()
        frames = "".join(f"\n    {frame}" for frame in details.pop("stack", ()))
        return " ".join([*entry.values(), *(f"{name}={value!r}" for name, value in details.items())]) + frames


def _described(error: BaseException) -> dict[str, Any]:
    """An error's own words may quote a hidden card or a request, so only the store's and the system's are kept."""
    words = f": {SECRETS.sub('[hidden]', cause_of(error))}" if isinstance(error, (*STORE_FAULTS, OSError)) else ""
    frames = traceback.extract_tb(error.__traceback__)
    return {
        "error": type(error).__name__ + words,
        "stack": [f"{frame.filename}:{frame.lineno} {frame.name}" for frame in frames],
    }
