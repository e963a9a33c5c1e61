"""What can be reported: how to find each kind of text as its reader sees it, and how to remove it."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from msgspec import Struct

from projections.errors import NotFound
from projections.tournaments.state import is_tournament
from referee.club.seasons import Seasons
from referee.matches.queries.matches import MatchQueries
from referee.matches.studies import Studies
from referee.players.directory import Players
from referee.talk.comments import Comments
from referee.talk.messages import Messages
from referee.talk.participants import check_participant
from referee.tournaments.queries.tournaments import TournamentQueries
from referee.tournaments.talk import TournamentTalk, announcements_room
from referee.tournaments.texts import Texts

SubjectKind = Literal["name", "message", "announcement", "comment", "study", "description", "season"]


class Subject(Struct, frozen=True):
    """Where a text is."""

    kind: SubjectKind
    place: str
    """The id of the player, match, tournament or season."""
    item: str = ""
    """The id of a message, an announcement or a comment. In a study it is STUDY/ENTRY."""


class Written(NamedTuple):
    author: str
    text: str


@dataclass(frozen=True)
class Subjects:
    players: Players
    match_queries: MatchQueries
    tournament_queries: TournamentQueries
    tournament_talk: TournamentTalk
    messages: Messages
    comments: Comments
    studies: Studies
    texts: Texts
    seasons: Seasons

    def read(self, reader: str, subject: Subject) -> Written:
        """The text and its author. It raises unless the reader can see it where it stands."""
        found = self._spoken(reader, subject) if subject.item else self._named(subject)
        if found is None or not (found.author and found.text):
            raise NotFound("There is no such text. It may have been removed already.")
        return found

    def remove(self, subject: Subject, and_all_by: str | None = None) -> None:
        """Removes any text but a player's name and, from a chat, all else that `and_all_by` has said there."""
        match subject.kind:
            case "message" if and_all_by:
                self.messages.remove_all_by(and_all_by, subject.place)
            case "message" | "announcement":
                self.messages.remove(_room(subject), int(subject.item))
            case "comment":
                self.comments.remove(subject.place, subject.item)
            case "study":
                self.studies.remove_text(subject.place, *subject.item.partition("/")[::2])
            case "description":
                terms = self.tournament_queries.see(None, subject.place).tournament.terms
                self.texts.remove(subject.place, terms.description_hash or "")
            case "season":
                self.seasons.remove_name(subject.place)

    def _named(self, subject: Subject) -> Written | None:
        match subject.kind:
            case "name" if player := self.players.one(subject.place):
                return Written(player.id, player.name)
            case "description":
                seen = self.tournament_queries.see(None, subject.place)
                return Written(seen.tournament.organiser, seen.narrator.description)
            case "season":
                season = self.seasons.one(subject.place)
                return Written(season.organiser, season.name)
        return None

    def _spoken(self, reader: str, subject: Subject) -> Written | None:
        found: dict[str, Written] = {}
        if subject.kind in ("message", "announcement"):
            self._admit_to_room(reader, subject)
            found = {str(each.id): Written(each.player, each.text) for each in self.messages.after(_room(subject))}
        elif subject.kind == "comment":
            found = {each.id: Written(each.player, each.text) for each in self.comments.read(reader, subject.place)}
        elif subject.kind == "study":
            study = self.studies.read(reader, subject.place, subject.item.partition("/")[0])
            found = {f"{study.id}/{each.id}": Written(each.player, each.text) for each in study.remarks}
            found |= {f"{study.id}/{each.id}": Written(each.player, each.name) for each in study.lines}
        return found.get(subject.item)

    def _admit_to_room(self, reader: str, subject: Subject) -> None:
        if subject.kind == "announcement":
            self.tournament_queries.see(reader, subject.place)
        elif is_tournament(subject.place):
            self.tournament_talk.admitted(reader, subject.place)
        else:
            check_participant(reader, self.match_queries.see(reader, subject.place).latest)


def _room(subject: Subject) -> str:
    return announcements_room(subject.place) if subject.kind == "announcement" else subject.place
