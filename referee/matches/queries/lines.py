"""A line of play as one caller may see it, and try it further."""

from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import blake2b
from typing import Any, Self

from msgspec import json
from msgspec.structs import replace

from games.kit import DraftAsk, Game, Outlook, Position, Refusal, Scene, Seat
from games.kit.review.judgement import Judgement
from games.kit.review.variation import Variation
from games.kit.rules.drafts import draft_outcome
from games.kit.rules.legality import check
from games.kit.teaching.warnings import fault_of
from projections.analysis.lines import Line, LineMove, as_data, exact_variation, outlook_of, sampled_variation
from projections.locks import Pauses
from projections.match.events import Asked
from projections.views import moments, seat_view
from projections.views.seat_view import Prompt, Viewer
from referee.decide import hints
from referee.matches.queries.seen import SeenMatch
from referee.support.errors import NotNow


@dataclass(frozen=True)
class SeenLine:
    """A line, played as far as it is legal.

    Until a match's secret is published, its lines have only what the caller knows and the rest drawn anew. So all of
    a line may be shown, from any seat.
    """

    seen: SeenMatch
    """The match, at the event that the line starts from."""
    line: Line
    variation: Variation
    problem: str | None = None
    """Why the line stops short, if it does."""

    @classmethod
    def of(cls, seen: SeenMatch, line: Line) -> Self:
        """Raises unless the caller may try moves in this match."""
        hints.check_allowed(seen.latest, "branch")
        if not 1 <= line.at <= seen.latest.seq:
            raise Refusal(f"at: This match has events 1 to {seen.latest.seq}.")
        seen = seen.at(line.at)
        if not seen.match.started:
            raise NotNow("Play has not begun at that event. Step forward first.")
        if line.sample:
            seen.as_known_to(line.sample.seat)
            variation = sampled_variation(seen.match, [line.sample.seat], line.sample.world)
        elif seen.latest.secret_is_published:
            variation = exact_variation(seen.match)
        else:
            variation = sampled_variation(seen.match, seen.viewer.own, 0)
        problem = None
        for number, move in enumerate(line.moves, start=1):
            try:
                variation.play(move.seat, variation.game.read_action(move.action))
            except Refusal as refusal:
                problem = f"Move {number} cannot be played. {refusal}"
                break
        return cls(seen, replace(line, moves=as_data(variation.moves)), variation, problem)

    @property
    def game(self) -> Game[Any]:
        return self.variation.game

    @property
    def last(self) -> int:
        """The number of its last ply."""
        return len(self.variation.plies) - 1

    @property
    def viewer(self) -> Viewer:
        """A line that is sampled from a seat's view is shown from there, and any other hides nothing."""
        return Viewer(self.seen.viewer.own, [self.line.sample.seat] if self.line.sample else None)

    @property
    def stops(self) -> list[int]:
        """The plies that stepping stops at."""
        marked = {0, self.last, *(each.ply for each in self.line.marks)}
        plies = enumerate(self.variation.plies)
        return [number for number, ply in plies if number in marked or any(not each.routine for each in ply.facts)]

    def continued(self, ply: int, moves: Sequence[LineMove], stand_ins: bool = False) -> Self:
        """Returns the line up to a ply, and then these moves or the stand-ins'. Raises `Refusal` if one is illegal."""
        kept = sum(bool(each.move) for each in self.variation.plies[: ply + 1])
        marks = tuple(each for each in self.line.marks if each.ply <= ply)
        start = self.of(self.seen, replace(self.line, moves=self.line.moves[:kept], marks=marks))
        for move in moves:
            start.variation.play(move.seat, self.game.read_action(move.action))
        if stand_ins:
            start.variation.play_stand_ins()
        start.variation.play_the_obvious()
        return type(self)(self.seen, replace(start.line, moves=as_data(start.variation.moves)), start.variation)

    def position(self, ply: int, sight: Sequence[Seat] | None) -> Position[Any]:
        position = self.variation.plies[ply].position
        return position if sight is None else Position(self.game.view(position.state, sight), position.agenda)

    def scene(self, ply: int, answering: Seat | None = None) -> Scene[Any]:
        """The scene at a ply, from the view of any seat that is `answering` its prompt."""
        viewer = self.viewer if answering is None else Viewer([answering], [answering])
        position = self.position(ply, viewer.sight)
        facts = self.variation.plies[ply].facts
        recent = facts if viewer.sight is None else [each.seen_by(viewer.sight) for each in facts]
        return Scene(position.state, position.agenda, viewer.own, answering, recent)

    def sentences(self, ply: int) -> list[str]:
        return list(filter(None, (fact.text() for fact in self.scene(ply).recent)))

    def caption(self, ply: int) -> str:
        """A ply in one line."""
        if not ply:
            return f"The position after event {self.line.at}."
        return moments.caption_of(self.replay(ply - 1, ply).moments) or " ".join(self.sentences(ply))

    def prompt(self, ply: int) -> Prompt | None:
        """The prompt of the first seat that is waited for at a ply."""
        position = self.variation.plies[ply].position
        if position.ask is None:
            return None
        seat = position.ask.waiting_for(position.state)[0]
        path = json.encode([self.line.at, self.line.sample, [each.move for each in self.variation.plies[: ply + 1]]])
        name = blake2b(path, digest_size=8).hexdigest()
        return seat_view.prompt_named(name, Asked(seat, ply), position.ask, self.position(ply, [seat]).state)

    def preview(self, ply: int, action: object) -> Sequence[str]:
        """Says what an answer to a ply's prompt would cost or risk. Raises `Refusal` if it is illegal."""
        if not 0 <= ply <= self.last or (prompt := self.prompt(ply)) is None:
            raise Refusal("ply: Nobody is asked anything there.")
        seen, wished = self.position(ply, [prompt.seat]), self.game.read_action(action)
        assert seen.ask is not None
        check(seen.ask, seen.state, prompt.seat, wished)
        return seen.ask.preview(seen.state, prompt.seat, wished)

    def outlook(self, ply: int) -> Outlook | None:
        """How each seat should finish. None while the match runs, where it would be help that the table never sees."""
        if self.game.coach is None or not self.seen.latest.secret_is_published:
            return None
        return outlook_of(self.game, self.variation.plies[ply].position)

    def fault(self, ply: int) -> Judgement | None:
        """What is wrong with the line's first move, if it is a mistake and its seat has made no other by this ply."""
        moves = [each.move for each in self.variation.plies[: ply + 1] if each.move]
        if not moves or self.game.coach is None or not self.seen.latest.secret_is_published:
            return None
        seat = moves[0][0]
        seen = self.position(next(number for number, each in enumerate(self.variation.plies) if each.move) - 1, [seat])
        own = [action for mover, action in moves if mover == seat]
        is_one_move = not own[1:] or (isinstance(seen.ask, DraftAsk) and not draft_outcome(seen, seat, own).refusal)
        return fault_of(self.game, seen, seat, own, Pauses()) if is_one_move else None

    def replay(self, after: int, through: int) -> moments.Replay:
        """The moments from just after one ply through another."""
        return moments.of_plies(self.game, self.variation.plies[after : through + 1], self.viewer)
