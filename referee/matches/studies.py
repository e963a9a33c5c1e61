"""Studies: named lines of a finished match, with marks and comments, shared with whoever has the link."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from msgspec import Struct, json
from msgspec.structs import replace
from redis import Redis

from events import keys
from games.kit import Refusal
from projections.analysis.lines import Arrow, Line, LineMove
from projections.errors import NotFound
from projections.match.state import Match
from referee.matches.queries.lines import SeenLine
from referee.matches.queries.matches import MatchQueries
from referee.players.blocks import Blocks
from referee.players.directory import Players
from referee.support import limits
from referee.support.errors import Forbidden, NotNow
from referee.support.ids import new_id
from referee.support.limits import Limits
from referee.support.texts import checked
from referee.support.wall_clock import now
from referee.usage.capacity import Capacity

LONGEST_NAME, LONGEST_REMARK = 80, 1000
MOST_STUDIES, MOST_LINES, MOST_REMARKS = 5, 40, 500
"""The most studies that one person starts on a match, and the most lines and comments in one."""
UNNAMED, MODERATED = "A former player's line", "A line"


class KeptLine(Struct, frozen=True, tag=True):
    id: str
    player: str
    name: str
    time: datetime
    revision: int
    """The game's revision when its moves were stored."""
    line: Line


class Remark(Struct, frozen=True, tag=True):
    """A comment on one ply of a kept line."""

    id: str
    player: str
    line: str
    ply: int
    text: str
    time: datetime


class Owner(Struct, frozen=True, tag=True):
    player: str
    id: str = "owner"


Entry = KeptLine | Remark | Owner


@dataclass(frozen=True)
class Study:
    id: str
    match: str
    owner: str
    lines: Sequence[KeptLine]
    remarks: Sequence[Remark]
    names: dict[str, str]
    """Its authors' names, by id."""

    @property
    def version(self) -> int:
        """A number that changes whenever the study does."""
        return zlib.crc32(json.encode([self.lines, self.remarks]))

    def line(self, line_id: str) -> KeptLine:
        if found := next((each for each in self.lines if each.id == line_id), None):
            return found
        raise NotFound("This study has no such line. It may have been deleted.")

    def may_delete(self, player: str | None, entry: KeptLine | Remark) -> bool:
        return bool(player) and player in (self.owner, entry.player)


@dataclass(frozen=True)
class Studies:
    """Whoever has a study's id and may see its match can read it, add to it and mark its lines."""

    store: Redis
    queries: MatchQueries
    players: Players
    blocks: Blocks
    limits: Limits
    capacity: Capacity

    def read(self, player: str | None, match_id: str, study_id: str) -> Study:
        match = self.queries.see(player, match_id).latest
        entries = self._entries(match.id, study_id)
        if not entries:
            raise NotFound("There is no such study. Check that the whole link was copied.")
        blocked = self.blocks.ids(player)
        entries = [each for each in entries if isinstance(each, Owner) or each.player not in blocked]
        lines = sorted(
            (_upcast(match, each) for each in entries if isinstance(each, KeptLine)), key=lambda each: each.time
        )
        kept = {each.id for each in lines}
        remarks = sorted(
            (each for each in entries if isinstance(each, Remark) and each.line in kept), key=lambda each: each.time
        )
        owner = next(each.player for each in entries if isinstance(each, Owner))
        names = self.players.shown_names(each.player for each in entries if each.player)
        return Study(study_id, match.id, owner, lines, remarks, names)

    def of_player(self, player: str | None, match_id: str) -> list[Study]:
        """The studies of a match that the player has started or added to."""
        found = sorted(study for match, study in self._joined(player) if match == match_id) if player else []
        return [self.read(player, match_id, each) for each in found]

    def start(self, player: str, match_id: str, command: str | None = None) -> str:
        """Starts an empty study, and returns its id."""
        match = self.queries.see(player, match_id).latest
        if not match.secret_is_published:
            raise NotNow("A line could give away a secret, so a study has to wait until the match has ended.")
        if sum(each.owner == player for each in self.of_player(player, match_id)) >= MOST_STUDIES:
            raise NotNow(f"You can start up to {MOST_STUDIES} studies of one match.")
        self.capacity.check_room(player, "new studies")
        study_id = new_id(command, 16)
        self._write(player, match.id, study_id, Owner(player))
        return study_id

    def keep(self, player: str, match_id: str, study_id: str, name: str, line: Line, command: str | None = None) -> str:
        """Adds a line under a name, and returns its id."""
        study, name = self.read(player, match_id, study_id), _text(name, LONGEST_NAME, "A line's name")
        if len(study.lines) >= MOST_LINES:
            raise NotNow(f"A study can have up to {MOST_LINES} lines. Delete one first.")
        played = SeenLine.of(self.queries.see(player, match_id), line)
        if played.problem:
            raise Refusal(f"moves: {played.problem}")
        kept = KeptLine(new_id(command), player, name, now(), played.game.revision, played.line)
        self._write(player, study.match, study_id, kept)
        return kept.id

    def mark(self, player: str, match_id: str, study_id: str, line_id: str, ply: int, marks: Sequence[Arrow]) -> None:
        """Replaces the marks at one ply of a kept line."""
        study = self.read(player, match_id, study_id)
        kept = study.line(line_id)
        marked = replace(kept, line=kept.line.marked(ply, marks))
        self.store.hset(keys.STUDY(study.match, study_id), kept.id, json.encode(marked).decode())

    def remark(
        self, player: str, match_id: str, study_id: str, line_id: str, ply: int, text: str, command: str | None = None
    ) -> str:
        """Adds a comment on a ply of a kept line, and returns its id."""
        study, text = self.read(player, match_id, study_id), _text(text, LONGEST_REMARK, "A comment")
        last = SeenLine.of(self.queries.see(player, match_id), study.line(line_id).line).last
        if not 0 <= ply <= last:
            raise Refusal(f"ply: This line has plies 0 to {last}.")
        if len(study.remarks) >= MOST_REMARKS:
            raise NotNow(f"A study can have up to {MOST_REMARKS} comments. Delete one first.")
        remark = Remark(new_id(command), player, line_id, ply, text, now())
        self._write(player, study.match, study_id, remark)
        return remark.id

    def delete(self, player: str, match_id: str, study_id: str, entry_id: str) -> None:
        """Deletes a comment, or a line with its comments."""
        study = self.read(player, match_id, study_id)
        entries: list[KeptLine | Remark] = [*study.lines, *study.remarks]
        if (entry := next((each for each in entries if each.id == entry_id), None)) is None:
            raise NotFound("This study has no such line or comment.")
        if not study.may_delete(player, entry):
            raise Forbidden("Only its author, or whoever started the study, can delete that.")
        remarks = [each.id for each in study.remarks if each.line == entry_id]
        self.store.hdel(keys.STUDY(study.match, study_id), entry_id, *remarks)

    def remove_text(self, match_id: str, study_id: str, entry_id: str) -> None:
        """Deletes a comment, or a line's name, for somebody whom the caller has admitted, such as a moderator."""
        key = keys.STUDY(match_id, study_id)
        for each in (each for each in self._entries(match_id, study_id) if each.id == entry_id):
            if isinstance(each, KeptLine):
                self.store.hset(key, each.id, json.encode(replace(each, name=MODERATED)).decode())
            elif isinstance(each, Remark):
                self.store.hdel(key, each.id)

    def erase(self, player: str) -> None:
        """Deletes the player's comments. Their lines stay for those who commented on them, with no name or author."""
        for match_id, study_id in self._joined(player):
            key = keys.STUDY(match_id, study_id)
            for each in self._entries(match_id, study_id):
                if each.player == player and isinstance(each, Remark):
                    self.store.hdel(key, each.id)
                elif each.player == player:
                    blank = replace(each, player="", name=UNNAMED) if isinstance(each, KeptLine) else Owner("")
                    self.store.hset(key, each.id, json.encode(blank).decode())
        self.store.delete(keys.STUDIES_OF_PLAYER(player))

    def _entries(self, match_id: str, study_id: str) -> list[Entry]:
        stored: Any = self.store.hvals(keys.STUDY(match_id, study_id))
        return [_decode_entry(each) for each in stored]

    def _joined(self, player: str) -> list[tuple[str, str]]:
        members: Any = self.store.smembers(keys.STUDIES_OF_PLAYER(player))
        return [each.decode().partition("/")[::2] for each in members]

    def _write(self, player: str, match_id: str, study_id: str, entry: Entry) -> None:
        owners = [each.player for each in self._entries(match_id, study_id) if isinstance(each, Owner)]
        if self.blocks.blockers(player, owners):
            raise Forbidden("This study is not open to you.")
        self.limits.spend(limits.MESSAGES, player)
        self.store.sadd(keys.STUDIES_OF_PLAYER(player), f"{match_id}/{study_id}")
        self.store.hset(keys.STUDY(match_id, study_id), entry.id, json.encode(entry).decode())


def _text(text: str, longest: int, what: str) -> str:
    if not (text := checked(text, longest, what).strip()):
        raise Refusal(f"{what} needs some text.")
    return text


def _upcast(match: Match, kept: KeptLine) -> KeptLine:
    """Brings a line's actions to the shape that the game reads today."""
    moves = kept.line.moves
    for revision in range(kept.revision, match.game.revision):
        moves = tuple(LineMove(each.seat, match.game.upcast(revision, each.action)) for each in moves)
    return replace(kept, revision=max(kept.revision, match.game.revision), line=replace(kept.line, moves=moves))


_decode_entry = json.Decoder(Entry).decode
