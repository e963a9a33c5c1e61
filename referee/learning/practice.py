"""A position that one seat practises on, with no match behind it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

from games.kit import Fact, Game, Position, Refusal, Scene, Seat
from games.kit.review.comparison import check_run
from games.kit.review.variation import Variation
from projections.match.events import Asked
from projections.views import moments, seat_view
from projections.views.seat_view import Prompt, Viewer
from referee.matches.play import Preview


@dataclass(frozen=True)
class Practice:
    game: Game[Any]
    seat: Seat
    position: Position[Any]
    """Only the seat's view of it is ever shown."""
    prompt_id: str | None = None
    """None if the seat is only to look."""
    recent: Sequence[Fact[Any]] = ()
    variation: Variation | None = None
    """The play that has just led here."""

    @classmethod
    def after(cls, variation: Variation, seat: Seat) -> Self:
        return cls(variation.game, seat, variation.position, None, variation.plies[-1].facts, variation)

    @property
    def seen(self) -> Position[Any]:
        return Position(self.game.view(self.position.state, [self.seat]), self.position.agenda)

    @property
    def prompt(self) -> Prompt | None:
        seen = self.seen
        if self.prompt_id is None or seen.ask is None:
            return None
        asked = Asked(self.seat, 0, optional=seen.ask == self.game.optional_ask)
        return seat_view.prompt_named(self.prompt_id, asked, seen.ask, seen.state)

    @property
    def scene(self) -> Scene[Any]:
        seen, recent = self.seen, [each.seen_by([self.seat]) for each in self.recent]
        return Scene(seen.state, seen.agenda, [self.seat], self.seat if self.prompt_id else None, recent)

    @property
    def sentences(self) -> list[str]:
        """What happened on the way here."""
        plies = self.variation.plies if self.variation else ()
        return [text for ply in plies for fact in ply.facts if (text := fact.seen_by([self.seat]).text())]

    def replay(self) -> moments.Replay | None:
        viewer = Viewer([self.seat], [self.seat])
        return moments.of_plies(self.game, self.variation.plies, viewer) if self.variation else None

    def preview(self, action: object) -> Preview:
        seen = self.seen
        try:
            check_run(seen, self.seat, [wished := self.game.read_action(action)])
        except Refusal as refusal:
            return Preview(legal=False, refusal=str(refusal))
        assert seen.ask is not None
        return Preview(legal=True, sentences=seen.ask.preview(seen.state, self.seat, wished))
