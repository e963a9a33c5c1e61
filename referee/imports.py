"""Exports going out, and coming in from other servers to be reviewed."""

from collections.abc import Iterator
from contextlib import suppress

from msgspec import Struct, json

from events import export
from events.event import Head, decode, next_line
from events.keys import side_stream
from events.log import Conflict, Log
from events.signing import Signed
from games.kit import Refusal
from projections.match import Match
from projections.matches import Matches
from referee import aside
from referee.commands import new_id
from referee.errors import NotNow
from referee.keyring import Keyring
from referee.ledger import now
from referee.vetting import Draw, vetted

LARGEST_IMPORT = 16 * 1024 * 1024


class Provenance(Struct, frozen=True):
    seal: str
    """Its line, as it came."""
    unconfirmed: str | None
    """Why the rules could not be confirmed, if they could not."""

    @property
    def key(self) -> str:
        return json.decode(self.seal, type=Signed).key


class Imports:
    def __init__(self, log: Log, matches: Matches, keyring: Keyring) -> None:
        self._log = log
        self._matches = matches
        self._keyring = keyring

    def export(self, match: Match) -> Iterator[bytes]:
        """An import goes out as it came in: this server vouches for none of it."""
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
        line = self._log.last(side_stream(match.id, "import")) if match.origin.imported_from else None
        return json.decode(decode(line).payload, type=Provenance) if line else None

    def admit(self, data: bytes, draw: Draw | None = None) -> Match:
        """The same export always gets the same id, so importing it twice stores it once."""
        if len(data) > LARGEST_IMPORT:
            raise Refusal(f"An import may have up to {LARGEST_IMPORT // 1024**2} MB.")
        with aside.place():
            log = aside.confined(vetted, data, draw)
        unconfirmed = log.unconfirmed
        match_id = new_id(self._keyring.derive("import", log.seal).hex())
        record = next_line(Head(), now(), "imported", None, Provenance(log.seal.decode(), unconfirmed))
        for stream, lines in [(side_stream(match_id, "import"), [record]), (match_id, log.lines)]:
            with suppress(Conflict):
                self._log.append(stream, Head(), lines)
        return self._matches.latest(match_id)
