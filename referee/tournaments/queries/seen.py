"""A tournament as one caller may see it."""

from dataclasses import dataclass
from datetime import datetime
from functools import cached_property, lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from events.event import Event, decode
from events.log import Log
from projections.lists.listings import Listings
from projections.locks import KeyedLocks, Pauses
from projections.tournaments import dates
from projections.tournaments.narration import Narrator
from projections.tournaments.overturning import is_left_behind
from projections.tournaments.progress import Progress, progress
from projections.tournaments.standings import Standing, standings
from projections.tournaments.state import Case, Entrant, Ruling, Table, Tournament
from projections.tournaments.terms import Terms
from referee.decide.tournaments import adjudication, authority, lapses, rules, schedule
from referee.decide.tournaments.entry import may_come_back, takes_sign_ups, why_not_fit
from referee.players import names
from referee.players.directory import Players
from referee.support.errors import NotNow
from referee.support.wall_clock import now
from referee.tournaments.case_files import CaseFile, CaseFiles, Role, Statement
from referee.tournaments.contacts import Contact, Contacts
from referee.tournaments.queries.meetings import Meeting, shared_history
from referee.tournaments.texts import Texts

CACHED_STANDINGS = 48
RECENT_SECONDS = 5

_computing = KeyedLocks()


@dataclass(frozen=True)
class Sources:
    """What a `SeenTournament` reads from, as each of its parts is asked for."""

    log: Log
    listings: Listings
    players: Players
    contacts: Contacts
    files: CaseFiles
    texts: Texts


class OpenInvitation(NamedTuple):
    """An entrant's personal invitation."""

    entrant: int
    name: str
    email: str | None
    code: str


class SeenCase(NamedTuple):
    """A case as one caller may read it."""

    file: CaseFile
    role: Role
    statements: list[Statement]
    """The statements that the caller may read."""
    speakers: dict[str, str]
    """Their authors' names, by id."""


class SeenTournament:
    """A tournament, with what the caller may read and do in it. Each part is loaded only when it is asked for."""

    def __init__(
        self, sources: Sources, tournament: Tournament, player: str | None, recent_names: bool = False
    ) -> None:
        """With `recent_names`, an entrant's change of name may show `RECENT_SECONDS` late, which spares the store."""
        self._sources, self._recent_names = sources, recent_names
        self.tournament, self.player = tournament, player
        self.own = tournament.entrant_of(player)
        self.is_organiser = player == tournament.organiser
        self.is_official = authority.is_official(tournament, player)

    @cached_property
    def narrator(self) -> Narrator:
        """Puts the tournament into sentences, with its entrants' and officials' names."""
        tournament = self.tournament
        players = self._sources.players.shown_names(
            {tournament.organiser, tournament.chief, *tournament.arbiters, *tournament.judges}
        )
        if self._recent_names:
            entrants = _names(self._sources.contacts, _ByHead(tournament), now().timestamp() // RECENT_SECONDS)
        else:
            entrants = self._sources.contacts.names(tournament)
        return Narrator(tournament, entrants, players, self._sources.texts.of(tournament.id))

    @property
    def terms(self) -> Terms:
        """The terms, with their description in words."""
        return replace(self.tournament.terms, description=self.narrator.description, description_hash=None)

    @property
    def standings(self) -> list[Standing]:
        with _computing.of(key := _ByHead(self.tournament)):
            return _standings(key)

    @cached_property
    def cases(self) -> list[tuple[CaseFile, Role]]:
        """The cases that the caller has a part in, each with that part."""
        return self._sources.files.seen_by(self.tournament, self.player)

    def events(self, after: int = 0, through: int | None = None) -> list[tuple[Event, str]]:
        """A stretch of the log, each event with its sentence."""
        tournament = self.tournament
        events = [
            *map(decode, self._sources.log.lines(tournament.id, after, min(through or tournament.seq, tournament.seq)))
        ]
        players = self._sources.players.shown_names(
            {*self.narrator.players, *(each.actor for each in events if each.actor)}
        )
        narrator = Narrator(tournament, self.narrator.entrants, players, self.narrator.texts)
        return [(each, narrator.event(each)) for each in events]

    def may_judge(self, table: Table) -> bool:
        return authority.may_judge(self.tournament, self.player, [table])

    def result_status(self, table: Table) -> str:
        """Returns "playing", "disputed", "provisional" or "final"."""
        tournament = self.tournament
        if not table.is_complete:
            return "playing"
        disputed = any(case.is_open and table.id in case.opened.tables for case in tournament.cases.values())
        if disputed or any(each.terms.table == table.id for each in tournament.appeals):
            return "disputed"
        times = [each.changed_on or each.time for each in tournament.rulings.values() if each.terms.table == table.id]
        latest = max([table.reported_on or tournament.rounds[table.round - 1].time, *times])
        return "final" if tournament.status == "closed" or tournament.appeals_end(latest) <= now() else "provisional"

    def dashboard(self) -> list[Progress]:
        """How the tables in play are getting on, for an official. One who shares a deal learns nothing of it."""
        tournament = self.tournament
        authority.check_official(tournament, self.player)
        disputed = {table.id for file, _ in self.cases if file.case.is_open for table in file.tables}
        disputed |= {table for case in tournament.cases.values() if case.is_open for table in case.opened.tables}
        visible = [
            table.matches[-1]
            for table in tournament.tables
            if not table.is_complete and not (tournament.is_veiled(table) and self.own)
        ]
        return progress(tournament, {card.id: card for card in self._sources.listings.cards(visible)}, disputed, now())

    @property
    def awaits_official(self) -> bool:
        return rules.awaits_official(self.tournament, now())

    @property
    def may_pair(self) -> bool:
        """Whether the caller could start the next round now, which the service is not about to do."""
        return self.is_official and rules.may_pair(self.tournament) and not rules.required_next(self.tournament, now())

    @property
    def takes_sign_ups(self) -> bool:
        return takes_sign_ups(self.tournament, now())

    @property
    def why_not_fit(self) -> str | None:
        return why_not_fit(self.tournament)

    @property
    def round_dates(self) -> dict[int, datetime]:
        """By when each round that has a date should be over."""
        found = {number: dates.date_of(self.tournament, number) for number in dates.planned_dates(self.tournament)}
        return {number: date for number, date in found.items() if date}

    @property
    def entry_closes_at(self) -> datetime | None:
        return dates.entry_closes_at(self.tournament)

    @property
    def check_in_opens_at(self) -> datetime | None:
        return schedule.check_in_opens_at(self.tournament)

    def invitations(self) -> list[OpenInvitation]:
        """The invitations that have not been taken up, for an official."""
        authority.check_official(self.tournament, self.player)
        untaken = (each.number for each in self.tournament.entrants.values() if not (each.is_claimed or each.withdrawn))
        return [self.invitation(number) for number in untaken if number in self._contacts]

    def invitation(self, entrant: int) -> OpenInvitation:
        """An entrant's invitation, for an official."""
        authority.check_official(self.tournament, self.player)
        email = self._contacts[entrant].email if entrant in self._contacts else None
        return OpenInvitation(
            entrant, self.narrator.name(entrant), email, self._sources.contacts.invitation(self.tournament, entrant)
        )

    @cached_property
    def _contacts(self) -> dict[int, Contact]:
        return self._sources.contacts.people(self.tournament)

    def may_reinvite(self, entrant: Entrant) -> bool:
        if entrant.is_claimed:
            return (
                self.is_official and not self.own and self._sources.contacts.needs_link(self.tournament, entrant.number)
            )
        return self.is_official and not entrant.withdrawn and self.tournament.status in ("open", "running")

    def may_see_link(self, entrant: Entrant) -> bool:
        """Once a place is taken, its link is shown only to the official who has replaced it."""
        return self.may_reinvite(entrant) and (not entrant.is_claimed or entrant.link_from == self.player)

    def link_signs_in(self, entrant: int) -> bool:
        return self._sources.contacts.guest_behind_link(self.tournament, entrant) is not None

    def check_name_is_free(self, name: str) -> None:
        """Raises if a newcomer is about to enter under a name from the roster: that is probably its owner, mislaid."""
        for number, person in self._contacts.items() if not self.own else ():
            entrant = self.tournament.entrants[number]
            is_own = self.player is not None and entrant.invitee == self.player
            if names.spelling(person.name) == names.spelling(name) and not (entrant.withdrawn or is_own):
                raise NotNow(
                    f"{person.name} has a place already. If that is you, open your own link, from your invitation."
                )

    def invited_entrant(self, code: str) -> Entrant:
        """The entrant whom an invitation is for."""
        return self.tournament.entrant(self._sources.contacts.invited(self.tournament, code))

    def case(self, number: int) -> SeenCase:
        return self.read_case(*self._sources.files.one(self.tournament, self.player, number))

    def read_case(self, file: CaseFile, role: Role) -> SeenCase:
        """One of `cases`, with the statements that the caller may read."""
        statements = file.heard_by(self.player or "", role)
        return SeenCase(file, role, statements, self._sources.players.shown_names(each.player for each in statements))

    def meetings(self, case: SeenCase) -> list[Meeting]:
        """Where the case's people have met before. Only its arbiters are told."""
        return shared_history(self._sources.listings, self.tournament, case.file) if case.role == "arbiter" else []

    def cases_to_judge(self, table: Table) -> list[CaseFile]:
        """The open cases about a table that the caller may rule on."""
        return [file for file, role in self.cases if role == "arbiter" and file.case.is_open and table in file.tables]

    def may_appeal(self, ruling: Ruling) -> bool:
        raised = any(file.case.id == ruling.terms.case and role == "raiser" for file, role in self.cases)
        is_open = not (ruling.appeal or ruling.withdrawal) and now() < self.tournament.appeals_end(ruling.time)
        return is_open and (raised or adjudication.is_party(self.tournament, self.player, ruling))

    def may_decide_appeal(self, ruling: Ruling) -> bool:
        return ruling.is_under_appeal and self.player in self._sources.files.hearers(self.tournament, ruling)

    def may_withdraw(self, ruling: Ruling) -> bool:
        tournament = self.tournament
        if tournament.status == "closed" or not adjudication.may_withdraw(tournament, self.player, ruling, now()):
            return False
        file = self._sources.files.confidential_file(tournament, ruling.id)
        return file is None or file.role_of(tournament, self.player) == "arbiter"

    def lacks_arbiter(self, file: CaseFile) -> bool:
        return self._sources.files.lacks_arbiter(self.tournament, file)

    def lapses_at(self, matter: Case | Ruling) -> datetime:
        """When an open case or appeal lapses, if nobody decides it."""
        if isinstance(matter, Case):
            return lapses.case_lapses_at(self.tournament, matter)
        return lapses.appeal_lapses_at(self.tournament, matter)

    @property
    def may_come_back(self) -> bool:
        """Whether the caller was left out for not turning up, and can still play a round."""
        return self.own is not None and may_come_back(self.tournament, self.own)

    def is_left_behind(self, table: Table) -> bool:
        return is_left_behind(self.tournament, table)

    def may_watch(self, table: Table) -> bool:
        """Whether the caller may open the table's match. While its deal is veiled, only its own players may."""
        tournament = self.tournament
        return bool(table.matches) and (self.player in tournament.players_at(table) or not tournament.is_veiled(table))


class _ByHead:
    """Lets a tournament be a cache's key."""

    def __init__(self, tournament: Tournament) -> None:
        self.tournament = tournament

    def __hash__(self) -> int:
        return hash(self.tournament.head)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _ByHead) and other.tournament.head == self.tournament.head


@lru_cache(CACHED_STANDINGS)
def _standings(key: _ByHead) -> list[Standing]:
    return standings(key.tournament, Pauses())


@lru_cache(CACHED_STANDINGS)
def _names(contacts: Contacts, key: _ByHead, period: float) -> dict[int, str]:
    """The entrants' names. `period` only ages the cache."""
    return contacts.names(key.tournament)
