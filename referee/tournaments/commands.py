"""Founding a tournament, entering it and running it."""

import secrets
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Literal

from msgspec.structs import replace

from projections.tournaments import events as recorded
from projections.tournaments.events import Entered, Payload
from projections.tournaments.loader import TournamentLoader
from projections.tournaments.state import PREFIX, Tournament
from projections.tournaments.terms import Terms
from referee.decide.tournaments import rules
from referee.decide.tournaments.authority import check_organiser, is_official
from referee.decide.tournaments.entry import start_event
from referee.decide.tournaments.schedule import check_in_future
from referee.decide.tournaments.terms import check_terms, terms_from
from referee.players.blocks import Blocks
from referee.players.directory import Players
from referee.support import limits
from referee.support.errors import Forbidden, NotNow
from referee.support.ids import new_id
from referee.support.limits import Limits
from referee.support.wall_clock import now
from referee.tournaments.contacts import Contacts
from referee.tournaments.pairings import AskWorker, Pairings
from referee.tournaments.texts import Texts, salted
from referee.tournaments.writer import Batch, TournamentWriter
from referee.usage.capacity import Capacity


@dataclass(frozen=True)
class TournamentCommands:
    """The commands of organisers, officials and entrants.

    Each returns the tournament after it. Its caller then enqueues the runner, for whatever follows.
    """

    writer: TournamentWriter
    tournaments: TournamentLoader
    pairings: Pairings
    contacts: Contacts
    texts: Texts
    players: Players
    blocks: Blocks
    limits: Limits
    capacity: Capacity

    def found(self, organiser: str, wish: dict[str, Any], command: str | None = None) -> Tournament:
        """Founds a tournament with the terms in `wish`."""
        check_terms(terms := terms_from(wish))
        check_in_future(terms, now())
        self.capacity.check_room(organiser, "new tournaments")
        self.limits.spend(limits.TOURNAMENTS, organiser)
        tournament_id = PREFIX + new_id(command)
        return self.writer.begin(
            organiser, recorded.Founded(tournament_id, self._described(organiser, tournament_id, terms))
        )

    def act(self, actor: str, tournament_id: str, payload: Payload, command: str | None = None) -> Tournament:
        """Records an event that needs no preparation, if the rules let the actor do so."""
        if isinstance(payload, Entered) and payload.bot:
            self.limits.spend(limits.BOT_ENTRANTS, actor)
        return self.writer.command(tournament_id, lambda batch: batch.act(actor, payload), command)

    def change_terms(self, organiser: str, tournament_id: str, wish: dict[str, Any]) -> Tournament:
        check_organiser(tournament := self.tournaments.latest(tournament_id), organiser)
        check_terms(terms := terms_from(wish))
        if tournament.status == "open":  # or the refusal is that they are locked
            check_in_future(terms, now())
            entered = self.players.find(filter(None, (tournament.entrants[each].player for each in tournament.active)))
            if not terms.bot_accounts and (bots := [each.name for each in entered.values() if each.bot]):
                raise NotNow(f"bot_accounts: {bots[0]} is a bot account, and has entered. Remove it first.")
        return self.act(
            organiser, tournament_id, recorded.TermsChanged(self._described(organiser, tournament_id, terms))
        )

    def appoint(
        self,
        organiser: str,
        tournament_id: str,
        name: str,
        role: Literal["chief", "arbiter", "none"],
        command: str | None = None,
    ) -> Tournament:
        """Gives somebody a role as arbiter, or takes it away. `name` is an account's name, or an arbiter's id."""
        is_arbiter = name in self.tournaments.latest(tournament_id).arbiters
        player = name if is_arbiter else self.players.account_id(name)
        if role != "none" and self.blocks.blockers(organiser, [player]):
            raise Forbidden("They do not take appointments from you.")
        return self.act(organiser, tournament_id, recorded.Appointed(player, role), command)

    def enter_once(self, player: str, tournament_id: str) -> Tournament:
        """Enters the player unless they are entered already, so that a double click does no harm."""
        tournament = self.tournaments.latest(tournament_id)
        return tournament if tournament.entrant_of(player) else self.enter(player, tournament_id)

    def enter(self, player: str, tournament_id: str, command: str | None = None) -> Tournament:
        """Enters the player, in the place that is kept for them if there is one."""

        def decide(batch: Batch) -> None:
            kept = batch.tournament.place_kept_for(player)
            batch.act(player, recorded.Claimed(kept.number) if kept else Entered(player))
            self._check_allowed(batch.tournament, player)

        return self.writer.command(tournament_id, decide, command)

    def claim(self, player: str, tournament_id: str, invitation: str, command: str | None = None) -> Tournament:
        """Gives the player the place that an invitation keeps."""
        entrant = self.contacts.invited(tournament := self.tournaments.latest(tournament_id), invitation)
        self._check_allowed(tournament, player)
        return self.act(player, tournament_id, recorded.Claimed(entrant), command)

    def use_link(self, tournament_id: str, invitation: str) -> str:
        """Records that a used personal link signs another device in, and returns the guest to sign it in as."""
        tournament = self.tournaments.latest(tournament_id)
        entrant = self.contacts.invited(tournament, invitation)
        if (guest := self.contacts.guest_behind_link(tournament, entrant)) is None:
            raise NotNow("This link no longer signs anybody in. Use your password, or your own return link.")
        self.limits.spend(limits.MESSAGES, guest)
        self.act(guest, tournament_id, recorded.LinkUsed(entrant))
        return guest

    def rejoin(self, actor: str, tournament_id: str, entrant: int, command: str | None = None) -> Tournament:
        """Lets an entrant who has withdrawn come back, unless they have deleted their account."""

        def decide(batch: Batch) -> None:
            batch.act(actor, recorded.Rejoined(entrant))
            if (player := batch.tournament.entrants[entrant].player) and not self.players.one(player):
                raise NotNow("That entrant has deleted their account.")
            self._check_allowed(batch.tournament, player)

        return self.writer.command(tournament_id, decide, command)

    def start(self, organiser: str, tournament_id: str, command: str | None = None) -> Tournament:
        """Starts the tournament, and fixes its options and components."""

        def decide(batch: Batch) -> None:
            batch.act(organiser, start_event(batch.tournament, secrets.token_hex(16)))

        return self.writer.command(tournament_id, decide, command)

    def pair(
        self,
        official: str,
        tournament_id: str,
        number: int,
        command: str | None = None,
        ask_worker: AskWorker | None = None,
    ) -> Tournament:
        """Pairs round `number`, which must be the next, so that a second press cannot pair a further one."""

        def decide(batch: Batch) -> None:
            rules.check_may_pair(batch.tournament, official)
            if number != len(batch.tournament.rounds) + 1:
                raise NotNow(f"The next round is round {len(batch.tournament.rounds) + 1}, not {number}.")
            batch.add(official, self.pairings.next_round(batch.tournament, ask_worker))

        return self.writer.command(tournament_id, decide, command)

    def withdraw_everywhere(self, player: str) -> None:
        """Withdraws a player who is being erased from their tournaments, as entrant and as official."""
        for tournament in self.tournaments.listed(0, 0, player):
            for invited in (each for each in tournament.entrants.values() if each.invitee == player):
                self.contacts.erase(tournament, invited.number)
            if entrant := tournament.entrant_of(player):
                self.contacts.erase(tournament, entrant.number)
                with suppress(NotNow):
                    self.act(player, tournament.id, recorded.Withdrew(entrant.number))
            if is_official(tournament, player):
                with suppress(NotNow):
                    self.act(player, tournament.id, recorded.OfficialLeft())

    def _check_allowed(self, tournament: Tournament, player: str | None) -> None:
        if not tournament.terms.bot_accounts and (found := self.players.one(player)) and found.bot:
            raise Forbidden("This tournament allows no bot accounts.")

    def _described(self, organiser: str, tournament_id: str, terms: Terms) -> Terms:
        """Stores the description beside the log, and returns the terms with its hash in its place."""
        if not terms.description:
            return terms
        self.texts.keep(tournament_id, text := salted(terms.description), [organiser])
        return replace(terms, description="", description_hash=text.hash)
