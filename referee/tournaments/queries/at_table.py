"""What a tournament has to tell those who play at one of its tables."""

from dataclasses import dataclass
from datetime import datetime

from projections.tournaments.outcomes import outcome_of
from projections.tournaments.state import Ruling, Table
from referee.tournaments.queries.seen import SeenTournament


@dataclass(frozen=True)
class SeenAtTable:
    seen: SeenTournament
    table: Table
    match: str
    """The match that they have open, which may not be the one that counts."""

    @property
    def rulings(self) -> list[Ruling]:
        """The rulings on the table, and the disqualifications of those who sit there. The latest news comes last."""
        found = [each for each in self.seen.tournament.rulings.values() if self.table.is_under(each.terms)]
        return sorted(found, key=lambda each: each.changed_on or each.time)

    @property
    def date(self) -> datetime | None:
        """By when the table's round should be over."""
        return self.seen.round_dates.get(self.table.round)

    @property
    def slowest_loses(self) -> bool:
        return self.seen.tournament.terms.overdue == "slowest_loses"

    @property
    def match_that_counts(self) -> str | None:
        """The table's match, if it is another than this one."""
        return next((each for each in self.table.matches[-1:] if each != self.match), None)

    @property
    def corrected_result(self) -> str | None:
        """The table's result in words, if a ruling has changed it."""
        outcome = outcome_of(self.seen.tournament, self.table)
        return self.seen.narrator.result(self.table) if outcome and outcome.corrected else None
