"""The reports that wait for a moderator."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from msgspec import Struct, json
from redis import Redis

from events import keys
from games.kit import Refusal
from projections.errors import NotFound
from referee.moderation.subjects import Subject, Subjects
from referee.notices.notice import Notice
from referee.notices.scheduler import NoticeScheduler
from referee.players.operators import LONGEST_REASON, Operators
from referee.support import limits
from referee.support.errors import NotNow
from referee.support.limits import Limits
from referee.support.texts import checked
from referee.support.wall_clock import now

MOST_OPEN = 1000


class Report(Struct, frozen=True):
    id: int
    time: datetime
    reporter: str
    reason: str
    subject: Subject
    author: str
    text: str
    """A copy, so that deleting the text does not hide it."""


@dataclass(frozen=True)
class Reports:
    store: Redis
    subjects: Subjects
    operators: Operators
    notice_scheduler: NoticeScheduler
    limits: Limits

    def file(self, reporter: str, subject: Subject, reason: str) -> int:
        """Puts a text in the moderators' queue, tells them, and returns the report's id. A repeat adds nothing."""
        author, text = self.subjects.read(reporter, subject)
        if author == reporter:
            raise Refusal("That is your own.")
        reason, waiting = " ".join(checked(reason, LONGEST_REASON, "reason: It").split()), self.all()
        if earlier := [each for each in waiting if (each.reporter, each.subject) == (reporter, subject)]:
            return earlier[0].id
        if len(waiting) >= MOST_OPEN:
            raise NotNow("The moderators' queue is full. You can block them meanwhile.")
        self.limits.spend(limits.REPORTS, reporter)
        number: Any = self.store.incr(keys.MODERATION_COUNTER())
        report = Report(number, now(), reporter, reason, subject, author, text)
        self.store.hset(keys.REPORTS(), str(number), json.encode(report).decode())
        moderators = {each.id for each in (*self.operators.moderators(), *self.operators.all())}
        self.notice_scheduler.tell(moderators - {author, reporter}, Notice("report", since=number))
        return report.id

    def all(self) -> list[Report]:
        """The oldest first."""
        stored: Any = self.store.hvals(keys.REPORTS())
        return sorted((json.decode(each, type=Report) for each in stored), key=lambda each: each.id)

    def one(self, number: int) -> Report:
        stored: Any = self.store.hget(keys.REPORTS(), str(number))
        if stored is None:
            raise NotFound("There is no such report. Another moderator may have dealt with it.")
        return json.decode(stored, type=Report)

    def is_open(self, number: int) -> bool:
        return bool(self.store.hexists(keys.REPORTS(), str(number)))

    def close(self, subject: Subject) -> set[str]:
        """Takes every report of this text out of the queue, and returns who made them."""
        closed = [each for each in self.all() if each.subject == subject]
        for each in closed:
            self.store.hdel(keys.REPORTS(), str(each.id))
        return {each.reporter for each in closed}

    def erase(self, player: str) -> None:
        for each in (each for each in self.all() if player in (each.reporter, each.author)):
            self.store.hdel(keys.REPORTS(), str(each.id))
