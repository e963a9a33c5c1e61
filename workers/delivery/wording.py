"""Words notices from public facts alone, such as names, deadlines and results. Never a board or a chat."""

import hashlib
from collections.abc import Mapping, Sequence
from datetime import datetime
from zoneinfo import ZoneInfo

from msgspec import Struct, json

from games.kit import joined
from projections.lists.inbox import inbox_items
from projections.match.state import Match
from projections.views.seat_view import verdict
from referee.club.season_queries import SeenSeason
from referee.notices.notice import DESCRIPTIONS, Notice
from referee.players.directory import Player

MOST_NAMES = 2
MOST_IN_BRIEF, LONGEST_IN_BRIEF = 4, 220


class NoticeText(Struct, frozen=True):
    """One notice, as a webhook receives it."""

    id: str
    kind: str
    title: str
    """The headline. It holds nothing that a player wrote, so it is safe in a mail header."""
    text: str
    url: str
    match: str | None = None
    deadline: datetime | None = None
    tournament: str | None = None


class Digest(Struct, frozen=True):
    """The notices that one delivery carries."""

    lines: Sequence[NoticeText]
    home: str
    """The address of the service's home page."""

    @property
    def title(self) -> str:
        more = len(self.lines) - 1
        return self.lines[0].title + (f", and {more} more" if more else "")

    @property
    def url(self) -> str:
        subjects = {line.match or line.tournament for line in self.lines}
        return self.lines[0].url if len(subjects) == 1 else self.home

    @property
    def in_brief(self) -> list[tuple[str, str]]:
        """The text and link of the first few notices, for the channels that limit a message's size."""
        more = len(self.lines) - MOST_IN_BRIEF
        rest = [(f"And {more} more.", self.home)] if more > 0 else []
        return [(_shortened(line.text), line.url) for line in self.lines[:MOST_IN_BRIEF]] + rest


def match_notice(notice: Notice, match: Match, reader: Player, names: Mapping[str, str], site: str) -> NoticeText:
    """Words a notice about a match. `names` are those of the other players whom it is about."""
    _, headline, preposition = DESCRIPTIONS[notice.kind]
    title = headline.format(match.game.name)
    own = (item.deadline for item in inbox_items(match) if item.player == reader.id)
    deadline = min(filter(None, own), default=None) if notice.kind in ("turn", "nudge") else notice.deadline
    others = sorted(names.values())
    if len(others) > MOST_NAMES:
        others = [*others[:MOST_NAMES], f"{len(others) - MOST_NAMES} more"]
    text = f"{title}, {preposition} {joined(others)}." if others else f"{title}."
    if notice.kind == "result" and match.result:
        won = not match.game.co_operative and match.result.winners == tuple(match.seats_of(reader.id))
        text += f" {'You win' if won else verdict(match.result, match.game, match.void)}. {match.result.reason}"
        if not (won or match.void or match.game.co_operative) and len(own_seats := match.seats_of(reader.id)) == 1:
            text += f" You were {match.game.seat_names[own_seats[0]]}."
    if notice.kind == "challenge" and match.origin.rated:
        text += " It is rated."
    if notice.kind == "nudge":
        text = f"{joined(others) or 'An official'} has nudged you: your table of {match.game.name} is waiting."
    if notice.kind == "replaced":
        text += " A bot is standing in, until you take your seat back."
    if notice.kind == "restore" and deadline:
        text, deadline = f"{title} of {local_time(deadline, reader)}. Later moves were lost, but no clock time.", None
    if deadline:
        text += f" You have until {local_time(deadline, reader)}."
    url = f"{site}/matches/{match.id}" + ("#talk" if notice.kind == "mention" else "")
    return NoticeText(notice_id(notice, reader), notice.kind, title, text, url, match.id, deadline)


def moderation_notice(notice: Notice, reader: Player, reason: str, site: str) -> NoticeText:
    title = DESCRIPTIONS[notice.kind].headline
    text = f"{title} to {reader.name}." if notice.kind == "renamed" else f"{title}."
    page = "moderation" if notice.kind in ("report", "appointed") else "notifications"
    text += f" The reason: {reason}" if reason else ""
    return NoticeText(notice_id(notice, reader), notice.kind, title, text, f"{site}/{page}")


def season_notice(notice: Notice, seen: SeenSeason, reader: Player, site: str) -> NoticeText:
    season, own = seen.season, next((row for row in seen.rows if row.player == reader.id), None)
    text = f"{season.name} has ended."
    if own:
        where = f" in division {own.division}" if season.divisions > 1 else ""
        move = {"up": ", and are promoted", "down": ", and are relegated", None: ""}[own.move]
        text += f" You are in place {own.rank}{where}{move}."
    title = DESCRIPTIONS[notice.kind].headline
    return NoticeText(notice_id(notice, reader), notice.kind, title, text, f"{site}/seasons/{season.id}")


def test_notice(test_id: str, site: str) -> NoticeText:
    return NoticeText(
        test_id, "test", "A test from Orelog", "This is a test. Your notices will arrive here.", f"{site}/"
    )


def notice_id(notice: Notice, reader: Player) -> str:
    return hashlib.sha256(json.encode((reader.id, notice))).hexdigest()[:24]


def local_time(time: datetime, reader: Player) -> str:
    """Formats a time in the reader's time zone."""
    local = time.astimezone(ZoneInfo(reader.time_zone))
    return f"{local:%a} {local.day} {local:%b, %H:%M %Z}"


def _shortened(text: str) -> str:
    return text if len(text) <= LONGEST_IN_BRIEF else text[: LONGEST_IN_BRIEF - 1] + "…"
