"""Reports and the record as moderators see them: the text and who wrote it, but not the match that it is from."""

from collections.abc import Sequence
from typing import Any

from app.http.context import provided
from referee.moderation.record import Entry
from referee.moderation.reports import Report
from referee.players.directory import Players

players = provided(Players)


def named_reports(reports: Sequence[Report]) -> list[dict[str, Any]]:
    names = players.shown_names(who for each in reports for who in (each.author, each.reporter))
    return [
        {name: getattr(each, name) for name in ("id", "time", "text", "reporter", "reason")}
        | {"kind": each.subject.kind, "player": each.author, "name": names[each.author]}
        | {"reporter_name": names[each.reporter]}
        for each in reports
    ]


def named_entries(entries: Sequence[Entry]) -> list[dict[str, Any]]:
    names = players.shown_names(who for each in entries for who in (each.player, each.moderator))
    return [
        {name: getattr(each, name) for name in ("id", "time", "kind", "reason", "text")}
        | {"player": each.player or None, "name": names[each.player]}
        | {"moderator_name": names[each.moderator] if each.moderator else "The operator"}
        for each in entries
    ]
