"""Words the notices of a tournament."""

from datetime import datetime

from games.kit import joined
from games.kit.words import isolated
from projections.tournaments.narration import why_left_out
from referee.notices.notice import DESCRIPTIONS, Notice
from referee.players.directory import Player
from referee.support.wall_clock import now
from referee.tournaments.queries.seen import SeenTournament
from workers.delivery.wording import NoticeText, local_time, notice_id

PAGES = {
    "case": "/cases/{}",
    **dict.fromkeys(["ruling", "appeal", "decision", "withdrawal"], "/rulings#ruling-{}"),
    "start_missed": "/manage",
    "rescheduled": "/rounds",
    "announcement": "/talk",
    "event_mention": "/talk#chat",
}
"""Where each kind leads, if not to the tournament's first page."""


def tournament_notice(notice: Notice, seen: SeenTournament, reader: Player, site: str, words: str = "") -> NoticeText:
    """`words` are an announcement's text, or the name of whoever mentioned the reader."""
    tournament, title = seen.tournament, DESCRIPTIONS[notice.kind].headline
    news = _of_entry(notice, seen) or _of_play(notice, seen, reader) or _of_talk(notice, words) or f"{title}."
    text = f"{isolated(' '.join(tournament.terms.name.split()))}: {news}"
    deadline, asked = _deadline(notice, seen)
    if deadline and deadline > now():
        text += f" {asked} {local_time(deadline, reader)}."
    url = f"{site}/tournaments/{tournament.id}" + PAGES.get(notice.kind, "").format(notice.since)
    return NoticeText(notice_id(notice, reader), notice.kind, title, text, url, None, deadline, tournament.id)


def _of_entry(notice: Notice, seen: SeenTournament) -> str | None:
    tournament = seen.tournament
    match notice.kind:
        case "invited":
            return (
                f"{isolated(seen.narrator.players[tournament.organiser])} has kept you a place, "
                f"to play {tournament.game.name}."
            )
        case "check_in":
            return "The check-in is open. Without it, you are left out."
        case "start_missed":
            return "Too few were ready at the set time. Start it yourself, or set another."
        case "left_out" if seen.own:
            return f"{why_left_out(seen.own)}, and are left out{' until you come back' if seen.may_come_back else ''}."
    return None


def _of_play(notice: Notice, seen: SeenTournament, reader: Player) -> str | None:
    match notice.kind:
        case "event_started":
            return "It has started."
        case "paired" if seen.own:
            return f"In round {notice.since}, {_pairing(seen, notice.since, seen.own.number)}."
        case "rescheduled" if notice.deadline:
            return f"Round {notice.since} should now be over by {local_time(notice.deadline, reader)}."
        case "event_ended":
            own = next((row for row in seen.standings if seen.own and row.entrant == seen.own.number), None)
            field = sum(own is not None and row.division == own.division for row in seen.standings)
            return "It has ended." + (f" You are in place {own.rank} of {field}." if own and own.rank else "")
        case "ruling":
            return f"An arbiter rules: {seen.narrator.ruling(seen.tournament.rulings[notice.since].terms)}"
    return None


def _of_talk(notice: Notice, words: str) -> str | None:
    return {"announcement": words, "event_mention": f"{words} has mentioned you in the chat."}.get(notice.kind)


def _pairing(seen: SeenTournament, number: int, entrant: int) -> str:
    table = next((each for each in seen.tournament.rounds[number - 1].tables if entrant in each.entrants), None)
    if table is None:
        return "you have a bye"
    if table.absent:
        return "your opponent has withdrawn"
    others = joined(seen.narrator.mention(each) for each in table.entrants if each and each != entrant)
    return f"you play at table {table.id}" + (f", with {others}" if others else "")


def _deadline(notice: Notice, seen: SeenTournament) -> tuple[datetime | None, str]:
    """By when the reader must act, if at all, with the words that lead up to it."""
    tournament = seen.tournament
    match notice.kind:
        case "ruling":
            return tournament.appeals_end(tournament.rulings[notice.since].time), "You can appeal until"
        case "paired":
            return seen.round_dates.get(notice.since), "The round should be over by"
        case "invited" | "check_in":
            return tournament.terms.starts_at, "It starts on"
    return None, ""
