"""The only place from which this service makes an HTTP request."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import timedelta
from email.utils import parsedate_to_datetime

import urllib3
from urllib3.exceptions import HTTPError, ReadTimeoutError

from games.kit import Refusal
from referee.support.hosts import AllowedHosts
from referee.support.wall_clock import now
from workers.delivery.errors import Gone, TooSoon, Undelivered

TIMEOUT_SECONDS = 10
LONGEST_PAUSE_SECONDS = 86_400


@dataclass(frozen=True)
class Request:
    body: bytes
    headers: Mapping[str, str]
    gone: tuple[int, ...] = (410,)
    """The statuses by which the receiver says that the address has ended."""


def post(hosts: AllowedHosts, address: str, request: Request) -> None:
    """Posts a request to an allowed host, and raises `Undelivered` unless it succeeds.

    It follows no redirect, which could lead anywhere, and reads no body, which could be endless.
    """
    try:
        hosts.check(address)  # again, as the operator may have changed their mind
        with urllib3.PoolManager(timeout=urllib3.Timeout(total=TIMEOUT_SECONDS), retries=False) as pool:
            headers = {"User-Agent": "Orelog", **request.headers}
            answer = pool.request(
                "POST", address, body=request.body, headers=headers, redirect=False, preload_content=False
            )
            answer.close()
    except Refusal as refusal:
        raise Undelivered(str(refusal)) from None
    except ReadTimeoutError:
        raise Undelivered("The receiver did not answer in time.") from None
    except HTTPError:
        raise Undelivered("The receiver could not be reached.") from None
    if answer.status in request.gone:
        raise Gone(f"The receiver answered {answer.status}: this address has ended.")
    if answer.status == 429 and (wait := _asked_to_wait(answer.headers.get("Retry-After", ""))):
        raise TooSoon(wait)
    if not 200 <= answer.status < 300:
        remark = " Redirects are not followed." if 300 <= answer.status < 400 else ""
        raise Undelivered(f"The receiver answered {answer.status}.{remark}")


def _asked_to_wait(header: str) -> timedelta | None:
    """Reads Retry-After: a date, or seconds, which Discord may give with a fraction."""
    try:
        seconds = float(header) if header[:1].isdigit() else (parsedate_to_datetime(header) - now()).total_seconds()
    except (ValueError, TypeError):
        return None
    return timedelta(seconds=min(max(seconds, 1), LONGEST_PAUSE_SECONDS))
