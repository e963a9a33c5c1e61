"""Exports going out, and coming in from other servers to be reviewed."""

from collections.abc import Iterator
from contextlib import suppress

from msgspec import Struct, json

from events.event import Head, decode, next_line
from events.files import export
from events.keys import side_stream
from events.log import Conflict, Log
from events.signing import Signed
from games.kit import Refusal
from games.kit.scene import Draw
from projections.match.loader import MatchLoader
from projections.match.state import Match
from referee.audit.vetting import vetted
from referee.decide import access
from referee.support import limits, sandbox
from referee.support.errors import NotNow
from referee.support.ids import new_id
from referee.support.keyring import Keyring
from referee.support.limits import Limits
from referee.support.wall_clock import now
from referee.usage.capacity import Capacity

LARGEST_IMPORT = 16 * 1024 * 1024


class Provenance(Struct, frozen=True):
    """What is kept about an import beside its log."""

    seal: str
    """The export's seal line, as it came."""
    unconfirmed: str | None
    """Why the rules could not be confirmed, if they could not."""

    @property
    def key(self) -> str:
        return json.decode(self.seal, type=Signed).key


def import_stream(match_id: str) -> str:
    return side_stream(match_id, "import")


class Exports:
    """Exports finished matches, and imports those of other servers."""

    def __init__(
        self, log: Log, matches: MatchLoader, keyring: Keyring, rate_limits: Limits, capacity: Capacity
    ) -> None:
        self._capacity = capacity
        self._log = log
        self._matches = matches
        self._keyring = keyring
        self._limits = rate_limits

    def download(self, player: str | None, match_id: str) -> tuple[Match, Iterator[bytes]]:
        """The match and its export, for a caller who may see it."""
        match = self._matches.even_without_rules(match_id)
        access.viewer(match, player)
        return match, self.export(match)

    def upload(self, player: str, data: bytes, draw: Draw) -> Match:
        """Imports a player's file, within their rate limit."""
        self._capacity.check_room(player, "imports")
        self._limits.spend(limits.IMPORTS, player)
        return self.import_file(data, draw)

    def export(self, match: Match) -> Iterator[bytes]:
        """The lines of a match's export.

        An import goes out with its original seal: this server vouches for none of it.
        """
        if not match.secret_is_published:
            raise NotNow(
                "An export holds every secret, so it opens when the match has ended, and any others of its deal."
            )
        lines = self._log.lines(match.id, through=match.seq)
        if provenance := self.provenance(match):
            return (line + b"\n" for line in [*lines, provenance.seal.encode()])
        if match.origin.imported_from:
            raise NotNow("This import has lost its seal. Import its file again.")
        return export.write(match.id, lines, self._keyring.signer)

    def provenance(self, match: Match) -> Provenance | None:
        """The record of an import's seal, or None if the match is no import."""
        line = self._log.last(import_stream(match.id)) if match.origin.imported_from else None
        return json.decode(decode(line).payload, type=Provenance) if line else None

    def import_file(self, data: bytes, draw: Draw | None = None) -> Match:
        """Vets an export in the sandbox, and stores it. It always gets the same id, so a second import adds nothing."""
        if len(data) > LARGEST_IMPORT:
            raise Refusal(f"An import may have up to {LARGEST_IMPORT // 1024**2} MB.")
        with sandbox.process_slot():
            log = sandbox.in_process(vetted, data, draw)
        unconfirmed = log.unconfirmed
        match_id = new_id(self._keyring.derive("import", log.seal).hex())
        record = next_line(Head(), now(), "imported", None, Provenance(log.seal.decode(), unconfirmed))
        if self._log.cold.pointer(match_id):  # an append would only bring it back
            return self._matches.latest(match_id)
        for stream, lines in [(import_stream(match_id), [record]), (match_id, log.lines)]:
            with suppress(Conflict):
                self._log.append(stream, Head(), lines)
        return self._matches.latest(match_id)
