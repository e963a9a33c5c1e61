"""What moderators can do. All of it goes on the record."""

from dataclasses import dataclass

from games.kit import Refusal
from projections.errors import NotFound
from referee.moderation.record import ActionKind, Entry, ModerationRecord
from referee.moderation.reports import Report, Reports
from referee.moderation.subjects import Subjects
from referee.notices.notice import Notice, NoticeKind
from referee.notices.scheduler import NoticeScheduler
from referee.players.directory import Player, Players
from referee.players.operators import LONGEST_REASON, Operators
from referee.support.errors import Forbidden, NotNow
from referee.support.texts import checked

TOLD: dict[ActionKind, NoticeKind] = {"remove": "removed", "rename": "renamed", "reinstate": "reinstated"}


@dataclass(frozen=True)
class Action:
    """What a moderator asks for, about a report or else about a player."""

    kind: ActionKind
    reason: str = ""
    report: int | None = None
    player: str = ""
    """An account's name, or any player's id."""
    name: str = ""
    """The new one, for a renaming."""


@dataclass(frozen=True)
class Moderation:
    reports: Reports
    record: ModerationRecord
    subjects: Subjects
    operators: Operators
    players: Players
    notice_scheduler: NoticeScheduler

    def queue(self, moderator: str) -> list[Report]:
        """The open reports, without those about the moderator, unless they are an operator: somebody must see them."""
        sees_all = self.operators.includes(self.operators.check_moderator(moderator))
        return [each for each in self.reports.all() if sees_all or each.author != moderator]

    def entries(self, moderator: str, start: int, count: int) -> list[Entry]:
        self.operators.check_moderator(moderator)
        return self.record.page(start, count)

    def entry(self, moderator: str, number: int) -> Entry:
        self.operators.check_moderator(moderator)
        return self.record.one(number)

    def act(self, moderator: str, action: Action) -> Entry:
        """Carries out an action, records it, and closes its report. Suspending over a text also removes it."""
        self.operators.check_moderator(moderator)
        report = None if action.report is None else self.reports.one(action.report)
        player = self._player(report.author if report else action.player)
        self._check(moderator, action, player, report)
        reason, text = " ".join(action.reason.split()), report.text if report else ""
        if action.kind == "rename":
            self.players.rename(player, action.name)
            text = player.name
        elif action.kind == "suspend":
            self.operators.suspend(moderator, player.id, reason)
        elif action.kind == "reinstate":
            self.operators.reinstate(moderator, player.id)
        if report and action.kind in ("remove", "suspend"):
            self.subjects.remove(report.subject, and_all_by=player.id if action.kind == "suspend" else None)

        entry = self.record.add(moderator, action.kind, player.id, reason, text)
        if report:
            self.notice_scheduler.tell(self.reports.close(report.subject), Notice("reviewed", since=entry.id))
        if kind := TOLD.get(action.kind):
            self.notice_scheduler.tell([player.id], Notice(kind, since=entry.id))
        return entry

    def appoint(self, operator: str | None, who: str, is_moderator: bool = True) -> Player:
        """Makes an account a moderator, or an ordinary player again. The command line has no `operator`."""
        if operator is not None:
            self.operators.check(operator)
        player = self._player(who)
        if player.guest:
            raise NotNow("A moderator needs an account.")
        if (player in self.operators.moderators()) == is_moderator:
            raise NotNow(f"{player.name} is {'a moderator already' if is_moderator else 'no moderator'}.")
        self.operators.set_moderator(player.id, is_moderator)
        entry = self.record.add(operator or "", "appoint" if is_moderator else "stand_down", player.id)
        if is_moderator:
            self.notice_scheduler.tell([player.id], Notice("appointed", since=entry.id))
        return player

    def _player(self, who: str) -> Player:
        if (player := self.players.one(who.strip()) or self.players.named(who)) is None:
            raise NotFound(f"No account has the name {who!r}, and no player that id.")
        return player

    def _check(self, moderator: str, action: Action, player: Player, report: Report | None) -> None:
        if self.operators.may_moderate(player.id) and not self.operators.includes(moderator):
            raise Forbidden("Only an operator can decide about a moderator.")
        if not checked(action.reason, LONGEST_REASON, "A reason").strip() and action.kind not in (
            "dismiss",
            "reinstate",
        ):
            raise Refusal("reason: That needs a reason, which the player is shown.")
        if action.kind in ("dismiss", "remove") and report is None:
            raise Refusal("report: Say which report that is about.")
        if action.kind == "remove" and report and report.subject.kind == "name":
            raise Refusal("kind: A name cannot be removed. Rename them instead.")
        if action.kind == "rename" and not action.name.strip():
            raise Refusal("name: Say what they are to be called.")
