"""Turns an account into one that a program plays."""

from dataclasses import dataclass

from projections.tournaments.loader import TournamentLoader
from referee.players.directory import Player, Players
from referee.support.errors import NotNow

MOST_TOURNAMENTS = 200


@dataclass(frozen=True)
class BotAccounts:
    players: Players
    tournaments: TournamentLoader

    def declare(self, player: Player, bot: bool = True) -> None:
        """Marks the account as a bot, for good. It is refused while others count on meeting a person."""
        if player.bot and not bot:
            raise NotNow("A bot account stays one.")
        if player.bot or not bot:
            return
        if player.guest:
            raise NotNow("Only an account can be a bot. Make one first.")
        for tournament in self.tournaments.perhaps_running(player.id, MOST_TOURNAMENTS):
            entrant = tournament.entrant_of(player.id)
            is_playing = entrant and not entrant.withdrawn and tournament.status in ("open", "running")
            if is_playing and not tournament.terms.bot_accounts:
                raise NotNow(f"You are entered in {tournament.terms.name}, which allows no bot accounts.")
        self.players.mark_as_bot(player.id)
