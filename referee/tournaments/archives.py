"""Writes a whole tournament as one archive."""

from collections.abc import Iterator
from dataclasses import dataclass

from msgspec import Struct, json

from events import archive, export
from events.log import Log
from projections.matches import Matches
from projections.tournaments.tournament import Tournament
from referee.errors import NotNow
from referee.imports import Imports
from referee.keyring import Keyring
from referee.players import Players
from referee.tournaments.register import Register

LOG_FILE, NAMES_FILE = "tournament.jsonl", "names.json"


class Names(Struct, frozen=True):
    """Unsigned, and needed by no check, so that it can be edited or left out."""

    entrants: dict[int, str] = {}
    players: dict[str, str] = {}


@dataclass(frozen=True)
class Archives:
    log: Log
    matches: Matches
    imports: Imports
    keyring: Keyring
    register: Register
    players: Players

    def pack(self, tournament: Tournament) -> bytes:
        if not is_ready(tournament):
            raise NotNow("An archive holds every secret, so it opens when the tournament's last match has ended.")
        return archive.pack(self._members(tournament))

    def _members(self, tournament: Tournament) -> Iterator[tuple[str, bytes]]:
        lines = self.log.lines(tournament.id, through=tournament.seq)
        yield LOG_FILE, b"".join(export.write(tournament.id, lines, self.keyring.signer))
        officials = {tournament.organiser, *tournament.arbiters, *(each.author for each in tournament.rulings.values())}
        names = Names(self.register.names(tournament), self.players.shown_names(officials))
        yield NAMES_FILE, json.format(json.encode(names))
        for match_id in (each for table in tournament.tables for each in table.matches):
            yield f"matches/{match_id}.jsonl", b"".join(self.imports.export(self.matches.latest(match_id)))


def is_ready(tournament: Tournament) -> bool:
    return tournament.status in ("finished", "closed") and tournament.is_settled and not tournament.pending_directives
