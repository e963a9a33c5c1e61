"""Why a delivery failed, in words for the channel's owner."""

from concurrent.futures import Future
from datetime import timedelta


class Undelivered(Exception):
    """A delivery failed. Unless it is one of the kinds below, it is worth trying again."""


class Rejected(Undelivered):
    """The other side will never take this message, though it may take others."""


class Gone(Rejected):
    """The other side says that the address will never work again."""


class TooSoon(Undelivered):
    """The other side has said when to come back."""

    def __init__(self, wait: timedelta) -> None:
        super().__init__("The receiver has asked for a pause.")
        self.wait = wait


class Unanswered(Undelivered):
    """The other side is taking its time. The attempt goes on in the background, and ends in `outcome`."""

    def __init__(self, outcome: Future[None]) -> None:
        super().__init__("The mail server is slow to answer. The mail may still arrive.")
        self.outcome = outcome
