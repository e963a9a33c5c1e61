"""One attempt at a delivery, whose outcome may come after its job has ended."""

from collections.abc import Callable
from datetime import timedelta

from msgspec.structs import replace

from referee.notices.outbox import Outbox, Recipient
from referee.support.wall_clock import now
from workers.delivery.errors import Unanswered, Undelivered
from workers.delivery.mail import LONGEST_WAIT


def attempt(
    outbox: Outbox, recipient: Recipient, send: Callable[[], None], settle: Callable[[Undelivered | None], None]
) -> None:
    """Sends, and calls `settle` with what went wrong, or None. Until then, nothing else goes to the recipient."""

    def settle_late(error: BaseException | None) -> None:
        if error is None or isinstance(error, Undelivered):
            settle(error)
            outbox.reschedule(recipient)

    try:
        send()
    except Unanswered as slow:
        # If this process dies meanwhile, the notices are still in the outbox, and go out after this.
        not_before = now() + LONGEST_WAIT + timedelta(minutes=1)
        outbox.set_status(recipient, replace(outbox.status(recipient), not_before=not_before))
        slow.outcome.add_done_callback(lambda outcome: settle_late(outcome.exception()))
    except Undelivered as trouble:
        settle(trouble)
    else:
        settle(None)
