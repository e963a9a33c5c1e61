"""What can go wrong with cold storage. Neither kind ever means that there is no such log."""

from typing import Literal


class ColdFault(Exception):
    """Something in cold storage cannot be read or written."""


class ColdAway(ColdFault):
    """The cold store cannot be reached, or is the wrong place. The message is for the operator."""


class ColdDamaged(ColdFault):
    """The cold store answers, but one of its objects is not to be had."""

    def __init__(self, name: str, place: str | None, how: Literal["missing", "damaged", "unreadable"]) -> None:
        super().__init__(f"In {place}, the object {name} is {how}.")
        self.how = how
