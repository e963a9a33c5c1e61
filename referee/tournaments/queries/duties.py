"""What waits for a player in a tournament, other than their moves."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from projections.tournaments.state import Tournament
from referee.decide.tournaments import rules
from referee.decide.tournaments.authority import is_official
from referee.decide.tournaments.entry import may_come_back
from referee.support.wall_clock import now
from referee.tournaments.case_files import CaseFile, CaseFiles


@dataclass(frozen=True)
class Duty:
    """One thing that waits for a player."""

    tournament: Tournament
    kind: Literal["rule", "reply", "hear_appeal", "pair", "appoint", "return", "check_in", "take_place", "start"]
    number: int
    """The number of the case, the ruling, the round or the entrant."""


def duties(files: CaseFiles, tournament: Tournament, player: str) -> Iterator[Duty]:
    """Yields the cases to rule on or reply in, the appeals to hear, and any arbiter, round or return that is wanted."""
    open_files = [files.of(tournament, case) for case in tournament.cases.values() if case.is_open]
    if player == tournament.organiser:
        unheard = [file.case.id for file in open_files if files.lacks_arbiter(tournament, file)]
        unheard += [ruling.id for ruling in tournament.appeals if not files.hearers(tournament, ruling)]
        yield from (Duty(tournament, "appoint", number) for number in unheard[:1])
    if (entrant := tournament.entrant_of(player)) and may_come_back(tournament, entrant):
        yield Duty(tournament, "return", entrant.number)
    yield from _before_the_start(tournament, player)
    for file in open_files:
        role = file.role_of(tournament, player)
        if role == "arbiter":
            yield Duty(tournament, "rule", file.case.id)
        elif role == "accused" and _owes_reply(file, player):
            yield Duty(tournament, "reply", file.case.id)
    for ruling in tournament.appeals:
        if player in files.hearers(tournament, ruling):
            yield Duty(tournament, "hear_appeal", ruling.id)
    if is_official(tournament, player) and rules.awaits_official(tournament, now()):
        yield Duty(tournament, "pair", len(tournament.rounds) + 1)


def _before_the_start(tournament: Tournament, player: str) -> Iterator[Duty]:
    if tournament.status != "open":
        return
    entrant = tournament.entrant_of(player)
    if entrant and not entrant.withdrawn and entrant.number not in tournament.ready:
        yield Duty(tournament, "check_in", entrant.number)
    if not entrant and (kept := tournament.place_kept_for(player)):
        yield Duty(tournament, "take_place", kept.number)
    if player == tournament.organiser and tournament.start_missed_at:
        yield Duty(tournament, "start", 1)


def _owes_reply(file: CaseFile, player: str) -> bool:
    """Whether they have said nothing since the complaint, or since an arbiter last put something to them."""
    exchange = [each for each in file.statements if each.summons or each.player == player]
    return not exchange or exchange[-1].player != player
