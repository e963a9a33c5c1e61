"""Why a command was turned down. The rules' own refusals are `games.kit.Refusal`."""

from collections.abc import Sequence

from projections.views.seat_view import Prompt


class Forbidden(Exception):
    """The caller may not do this."""


class Suspended(Forbidden):
    """The caller is locked out."""


class NotNow(Exception):
    """The command does not fit the state that things are in now."""


class Stale(NotNow):
    """The prompt has closed. Carries the caller's current ones, which are those after event `seq`."""

    def __init__(self, message: str, prompts: Sequence[Prompt], seq: int) -> None:
        super().__init__(message)
        self.prompts, self.seq = prompts, seq


class Busy(Exception):
    """The service cannot take the command just now. Nothing was appended, and it can be sent again."""
