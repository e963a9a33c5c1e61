"""A request, with what the guards find out about it."""

from contextlib import ExitStack
from functools import cached_property

import flask


class Request(flask.Request):
    began = 0.0
    store_fault: Exception | None = None
    """A frozen store is waited for once in a request, and not again by its error page."""
    holder: str | None = None
    """Whose credential it carries, once that has been looked up."""
    looked_up: str | None = None
    """The credential that `holder` was found by."""
    needs_sign_in = False
    charged_to: str | None = None
    held: ExitStack | None = None
    """Its place among the requests that are served at once, until it ends."""

    @cached_property
    def is_embedded(self) -> bool:
        """Whether it is for a page that other sites may frame. Those are the same for everybody."""
        return self.blueprint == "embeds"

    @cached_property
    def is_background(self) -> bool:
        """Whether a page has marked it, by the header Orelog-Background, as one that nobody is waiting for."""
        return "HTTP_ORELOG_BACKGROUND" in self.environ

    @cached_property
    def bearer(self) -> str | None:
        """The bearer token, or None. An Authorization header of any other scheme belongs to a proxy in front."""
        scheme, _, token = self.environ.get("HTTP_AUTHORIZATION", "").partition(" ")
        return str(token).strip() if scheme.lower() == "bearer" else None

    def hold(self) -> ExitStack:
        """What is entered on this lasts until the request ends."""
        self.held = self.held or ExitStack()
        return self.held


def this_request() -> Request:
    """The request itself. Each attribute that is read through Flask's `request` costs three calls more."""
    found: Request = flask.request._get_current_object()  # type: ignore[attr-defined]
    return found
