"""What there is to tell players: the kinds of notice, their topics, and those that a match calls for."""

from collections.abc import Iterator
from datetime import datetime
from typing import Literal, NamedTuple, get_args

from msgspec import Struct

from projections.lists.inbox import inbox_items
from projections.match.state import Match
from referee.decide.seats import EXPIRED

MatchKind = Literal[
    "turn",
    "consent",
    "challenge",
    "declined",
    "started",
    "restore",
    "reminder",
    "nudge",
    "result",
    "replaced",
    "mention",
]
DisputeKind = Literal["case", "ruling", "appeal", "decision", "withdrawal"]
EventKind = Literal[
    "invited", "check_in", "start_missed", "event_started", "paired", "rescheduled", "left_out", "event_ended"
]
TalkKind = Literal["announcement", "event_mention"]
ModerationKind = Literal["report", "reviewed", "removed", "renamed", "reinstated", "appointed"]
NoticeKind = Literal[
    MatchKind, DisputeKind, EventKind, TalkKind, ModerationKind, "season_ended", "confirm", "reset", "invitation"
]
Topic = Literal["turns", "reminders", "results", "mentions"]

TOPICS: tuple[Topic, ...] = get_args(Topic)
REQUESTED_MAIL: tuple[NoticeKind, ...] = ("confirm", "reset", "invitation")
"""The mails that somebody has asked for. They have no topic, and `workers.delivery.mail` words them."""


class Description(NamedTuple):
    topic: Topic
    """What a channel must have chosen in order to get it."""
    headline: str
    """`{}` stands for the game's name."""
    preposition: str = "with"
    """What joins the headline to the other players' names."""


DESCRIPTIONS: dict[NoticeKind, Description] = {
    "turn": Description("turns", "Your turn in {}"),
    "consent": Description("turns", "Your consent is wanted in {}"),
    "challenge": Description("turns", "A challenge to {}", "from"),
    "restore": Description("turns", "{} was restored from a backup"),
    "reminder": Description("reminders", "Time is running out in {}"),
    "result": Description("results", "{} has ended"),
    "replaced": Description("turns", "You have been replaced in {}"),
    "mention": Description("mentions", "You were mentioned in {}", "by"),
    "case": Description("results", "A dispute wants your attention"),
    "ruling": Description("results", "A ruling concerns you"),
    "appeal": Description("results", "An appeal waits for your decision"),
    "decision": Description("results", "An appeal has been decided"),
    "withdrawal": Description("results", "A ruling has been withdrawn"),
    "left_out": Description("turns", "You are left out of a tournament"),
    "declined": Description("turns", "Your challenge to {} was declined", "by"),
    "started": Description("turns", "{} has started"),
    "nudge": Description("reminders", "A nudge: your table of {} is waiting for you"),
    "invited": Description("turns", "You are invited to a tournament"),
    "check_in": Description("turns", "Check in for your tournament"),
    "start_missed": Description("turns", "Your tournament could not start"),
    "event_started": Description("turns", "Your tournament has started"),
    "paired": Description("turns", "Your next round is paired"),
    "rescheduled": Description("turns", "A round has a new date"),
    "event_ended": Description("results", "Your tournament has ended"),
    "season_ended": Description("results", "Your season has ended"),
    "announcement": Description("results", "An announcement in your tournament"),
    "event_mention": Description("mentions", "You were mentioned in a tournament's chat"),
    "report": Description("mentions", "A report waits for a moderator"),
    "reviewed": Description("mentions", "A moderator has dealt with your report"),
    "reinstated": Description("mentions", "Your suspension has been lifted"),
    "appointed": Description("mentions", "You are now a moderator"),
    "removed": Description("mentions", "A moderator has removed something that you wrote"),
    "renamed": Description("mentions", "A moderator has changed your name"),
}
KINDS = tuple(DESCRIPTIONS)
LISTED_KINDS = tuple(kind for kind in KINDS if kind not in ("turn", "consent", "reminder"))
"""The kinds that the site lists. The others are in the inbox for as long as they matter."""


class Notice(Struct, frozen=True, array_like=True):
    """Something to tell a player. It holds ids only: it is worded when it is sent, and only if it is still true."""

    kind: NoticeKind
    match: str = ""
    """The id of the match, the tournament or the season."""
    since: int = 0
    """The event that gave rise to it, or the number of the message, round or report.

    For a nudge, the seat that it came from, counted from 1, or 0 for somebody with no seat.
    """
    deadline: datetime | None = None
    """A reminder's deadline: if that moves, it is another reminder. Or a backup's time, a nudge's, or a new date."""

    @property
    def is_about_a_match(self) -> bool:
        return self.kind in get_args(MatchKind)

    @property
    def is_requested_mail(self) -> bool:
        """Whether it is a mail that the player asked for. Such a mail goes at once, and by itself."""
        return self.kind in REQUESTED_MAIL


class Occasion(NamedTuple):
    """A notice that is called for, with whom to tell and when."""

    player: str
    notice: Notice
    due: datetime | None = None
    """When to send it. Without this, it goes after the usual delay."""
    happened: datetime | None = None
    """For news that needs no answer, its time. A channel that is added later is not told of it."""
    is_known: bool = False
    """The player can hardly have missed it, so the site lists it as read."""


def occasions(match: Match) -> Iterator[Occasion]:
    """All that the match, as it stands, has to tell its players.

    A notice is scheduled once, when it first appears here, and is dropped unsent if it disappears.
    """
    if match.status == "finished":
        was_alone = len(match.players) == 1 and not match.origin.fixture
        is_known = was_alone and not (match.ended and match.ended.reason == EXPIRED)
        for player in filter(None, (each.player or each.stands_in_for for each in match.seats)):
            yield Occasion(player, Notice("result", match.id), happened=match.time, is_known=is_known)
        return
    yield from _of_the_start(match)
    if match.is_declined and match.origin.host:
        yield Occasion(match.origin.host, Notice("declined", match.id, len(match.declined)), happened=match.time)
    for item in inbox_items(match):
        yield Occasion(item.player, Notice(item.kind, match.id, item.since))
        if item.reminder:
            yield Occasion(item.player, Notice("reminder", match.id, item.since, item.deadline), due=item.reminder)
    for seat, occupant in enumerate(match.seats):
        if occupant.stands_in_for:
            since = match.attendance[seat]
            yield Occasion(
                occupant.stands_in_for, Notice("replaced", match.id, since.seated_at), happened=since.seated_on
            )
    if restore := match.restore:
        for player in match.players:
            yield Occasion(player, Notice("restore", match.id, restore.seq, restore.backup), happened=restore.time)


def _of_the_start(match: Match) -> Iterator[Occasion]:
    """Tells those who sat waiting for the others, until they have moved. Whoever filled the last seat knows."""
    filling = [each for each in match.attendance if each.seated_at == match.started_at - 1]
    starters = {each.last_player or match.origin.host for each in filling}
    for seat, (occupant, since) in enumerate(zip(match.seats, match.attendance, strict=True)):
        has_waited = filling and since.seated_at < filling[0].seated_at
        if has_waited and occupant.player and occupant.player not in starters and not match.own_moves[seat]:
            yield Occasion(occupant.player, Notice("started", match.id), happened=filling[0].seated_on)
