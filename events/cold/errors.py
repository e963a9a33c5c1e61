"""What can go wrong with cold storage. Neither kind ever means that there is no such log."""


class ColdFault(Exception):
    """Something in cold storage cannot be read or written."""


class ColdAway(ColdFault):
    """The cold store cannot be reached, or is the wrong place. The message is for the operator."""


class ColdDamaged(ColdFault):
    """The cold store answers, but one object is missing from it or has changed."""

    def __init__(self, name: str, place: str | None, is_missing: bool) -> None:
        super().__init__(f"The object {name} is {'missing from' if is_missing else 'damaged in'} {place}.")
        self.is_missing = is_missing
