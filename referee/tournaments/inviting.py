"""Invites people to a tournament, one at a time or from a roster."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from games.kit import Refusal
from games.kit.words import isolated
from projections.tournaments.events import Entered, Reinvited
from projections.tournaments.loader import TournamentLoader
from projections.tournaments.state import Tournament
from referee.decide.tournaments.authority import check_official
from referee.players import names
from referee.players.operators import Operators
from referee.support import limits, sandbox
from referee.support.errors import NotNow
from referee.support.ids import new_id
from referee.support.limits import Limits
from referee.tournaments.contacts import Contact, Contacts
from referee.tournaments.rosters import Listed, Problem, Roster, read_upload
from referee.tournaments.writer import Batch, TournamentWriter

SHARED_ADDRESS = "{} has the address of {}, and is entered as another person."


class RosterReport(NamedTuple):
    """How a roster was read."""

    header: Sequence[str]
    columns: Mapping[str, int]
    entrants: Sequence[Listed]
    problems: Sequence[Problem]
    encoding: str | None
    tournament: Tournament
    """The tournament as it stands afterwards."""


@dataclass(frozen=True)
class Inviting:
    """The officials' commands that keep places for people."""

    writer: TournamentWriter
    tournaments: TournamentLoader
    contacts: Contacts
    operators: Operators
    limits: Limits

    def invite(self, official: str, tournament_id: str, listed: Listed, command: str | None = None) -> Tournament:
        """Keeps a place for one person."""

        def decide(batch: Batch) -> None:
            if clashes := self._clashes(batch.tournament, [listed]):
                raise Refusal(clashes[0].text)
            self._invite(batch, official, [listed])

        return self.writer.command(tournament_id, decide, command)

    def reinvite(self, official: str, tournament_id: str, entrant: int, command: str | None = None) -> Tournament:
        """Replaces an entrant's personal link, for one who has lost it or whose link has gone astray."""

        def decide(batch: Batch) -> None:
            batch.act(official, Reinvited(entrant))
            tournament = batch.tournament
            if tournament.entrants[entrant].is_claimed and not self.contacts.needs_link(tournament, entrant):
                raise NotNow("That entrant signs in with a password or a return link of their own, and needs no link.")

        return self.writer.command(tournament_id, decide, command)

    def admits_newcomer(self, tournament_id: str, code: str) -> bool:
        """Whether an invitation also admits to an invite-only server: it is still open, and to an operator's event."""
        tournament = self.tournaments.latest(tournament_id)
        entrant = tournament.entrant(self.contacts.invited(tournament, code))
        is_late = tournament.status != "open" and (tournament.status != "running" or tournament.terms.has_fixed_field)
        return not (entrant.is_claimed or entrant.withdrawn or is_late) and self.operators.includes(
            tournament.organiser
        )

    def bring_roster(
        self,
        official: str,
        tournament_id: str,
        data: bytes,
        chosen_columns: Mapping[str, int],
        preview: bool,
        command: str | None = None,
        encoding: str | None = None,
    ) -> RosterReport:
        """Reads a roster in the sandbox and, unless it is a `preview`, invites everybody in it."""
        tournament = self.tournaments.latest(tournament_id)
        check_official(tournament, official)
        self.limits.spend(limits.ROSTERS, official)
        with sandbox.process_slot():
            header, columns, roster, encoding = sandbox.in_process(read_upload, data, chosen_columns, preview, encoding)
        found = self._clashes(tournament, roster.entrants)
        clashing = {each.row for each in found}
        found += self._shared_addresses(tournament, [each for each in roster.entrants if each.row not in clashing])
        problems = sorted([*roster.problems, *found], key=lambda each: each.row)
        if not preview:
            tournament = self._invite_roster(official, tournament_id, roster, command)
        return RosterReport(header, columns, roster.entrants, problems, encoding, tournament)

    def _invite_roster(self, official: str, tournament_id: str, roster: Roster, command: str | None) -> Tournament:
        """Invites all or none. Those who are entered already are skipped, so a longer roster can be brought again."""

        def decide(batch: Batch) -> None:
            clashes = self._clashes(batch.tournament, roster.entrants)
            problems = [*roster.problems, *clashes]
            if blocking := sorted((each for each in problems if each.blocks), key=lambda each: each.row):
                more = f" And {len(blocking) - 1} more." if len(blocking) > 1 else ""
                raise Refusal(f"Row {blocking[0].row}: {blocking[0].text}{more} Nobody was entered.")
            entered = {each.row for each in clashes}
            self._invite(batch, official, [each for each in roster.entrants if each.row not in entered])

        return self.writer.command(tournament_id, decide, command)

    def _clashes(self, tournament: Tournament, entrants: Sequence[Listed]) -> list[Problem]:
        """What is wrong with these rows in this tournament."""
        people, terms = self.contacts.people(tournament), tournament.terms
        present = [number for number, each in tournament.entrants.items() if each.is_claimed or not each.withdrawn]
        known_as = self.contacts.names(tournament)
        by_name = {names.spelling(known_as[number]): number for number in present}
        by_email = defaultdict(list)
        for number in (each for each in present if each in people):
            by_email[(people[number].email or "").casefold()].append(number)
        found = []
        for each in entrants:
            name = isolated(each.name)
            at_address = by_email[each.email.casefold()] if each.email else []
            namesake = by_name.get(names.spelling(each.name))
            if same := next(
                (number for number in at_address if names.is_respelling(known_as[number], each.name)), None
            ):
                found.append(Problem(each.row, f"{name} is entered already, as {isolated(known_as[same])}.", False))
            elif (
                namesake and each.email and namesake in people and people[namesake].email and namesake not in at_address
            ):
                found.append(
                    Problem(each.row, f"Another {name} is entered, with another address. Tell them apart.", True)
                )
            elif namesake:
                found.append(Problem(each.row, f"{name} is entered already.", False))
            elif each.division and terms.divisions > 1 and each.division > terms.divisions:
                found.append(
                    Problem(each.row, f"There are {terms.divisions} divisions, and no division {each.division}.", True)
                )
        return found

    def _shared_addresses(self, tournament: Tournament, entrants: Sequence[Listed]) -> list[Problem]:
        """Notes each row with the address of an entrant, such as a relative."""
        people = self.contacts.people(tournament)
        present = (each for number, each in people.items() if not tournament.entrants[number].withdrawn)
        by_email = {each.email.casefold(): each.name for each in present if each.email}
        return [
            Problem(each.row, SHARED_ADDRESS.format(isolated(each.name), isolated(other)), False)
            for each in entrants
            if (other := by_email.get((each.email or "").casefold()))
        ]

    def _invite(self, batch: Batch, official: str, entrants: Sequence[Listed]) -> None:
        cards = {new_id(None): each for each in entrants}
        for card, each in cards.items():
            batch.act(official, Entered(rating=each.rating, division=each.division, card=card))
        self.contacts.keep(
            batch.tournament.id, {card: Contact(names.tidy(each.name), each.email) for card, each in cards.items()}
        )
