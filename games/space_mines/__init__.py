"""Space Mines, by Robert Seater.

Rules: `steps` runs a match and `facts` records it; `layout` sets up the field and `combat` fights on it. Their data is
in `state` and `pieces`, and their geometry in `field`, `geometry` and `headings`.

Bots: `bots` and `recipes` choose among the `placements`; `coach` and `advice` serve the search. `measures` counts what
they did.

Board: `board` draws the part of the field that `framing` chooses, and `motions` animates it.
"""

from collections.abc import Mapping, Sequence
from random import Random
from types import MappingProxyType
from typing import Any

from msgspec.structs import replace

from games.kit import Fact, Game, Position, Refusal, Scene, Sight, clone
from games.space_mines import bots, measures
from games.space_mines.board import Board
from games.space_mines.coach import SpaceMinesCoach
from games.space_mines.facts import LineUpsShown, ShipPlaced
from games.space_mines.layout import check_layout
from games.space_mines.motions import motions
from games.space_mines.pieces import COLOURS, SIZES, Components
from games.space_mines.recipes import RECIPES
from games.space_mines.state import Options, State
from games.space_mines.steps import LayField

# About a tenth above the standard pyramids. Any larger, and a full field might leave no room to place (SM-R9).
LARGEST = {"small": (39, 146), "medium": (55, 201), "large": (70, 256)}


class SpaceMines(Game[State]):
    id = "space-mines"
    name = "Space Mines"
    tagline = "Place a fleet among the asteroids, then watch every ship fire."
    goal = (
        "Take turns placing ships, which all fire straight ahead once the last is down. "
        "Cruisers and scouts earn minerals by hitting asteroids, but bigger ships fire first and may destroy them. "
        "The fewer ships you lose, the more your minerals are multiplied, and the highest score wins."
    )
    minutes = 5
    visits = 7
    seat_counts = range(2, 7)
    seat_names = COLOURS
    revision = 2

    state_type = State
    options_type = Options
    components_type = Components
    own_bots = MappingProxyType({"easy": bots.easy, "normal": bots.normal})
    recipes = RECIPES
    coach = SpaceMinesCoach()
    motions = motions
    reveals = (LineUpsShown, ShipPlaced)

    def set_up(self, seats: int, options: Options, components: Components) -> Position[State]:
        if not options.fleet_sizes:
            raise Refusal("options.fleet: A fleet needs at least one ship.")
        if options.legs not in (1, seats):
            raise Refusal(f"options.legs: With {seats} seats it must be 1, or {seats} so that each seat starts once.")
        if options.first is not None and options.first >= seats:
            raise Refusal(f"options.first: With {seats} seats it must be from 0 to {seats - 1}.")
        for size, (name, (half_width, length)) in zip(SIZES, LARGEST.items(), strict=True):
            if components.pyramid(size).half_width > half_width or components.pyramid(size).length > length:
                raise Refusal(
                    f"components.{name}: Its half_width may be at most {half_width} and its length {length}, "
                    "or the ships might not all fit on the field."
                )
        if options.layout is not None:
            check_layout(options.layout, seats, options, components)
        return Position(State(options, components, [None] * seats, [0] * seats, [0] * seats), (LayField(),))

    def fair_options(self, seats: int) -> Mapping[str, Any]:
        return {"legs": seats}

    def relative_length(self, options: Options) -> int:
        return options.legs

    def upcast_state(self, revision: int, state: dict[str, Any]) -> dict[str, Any]:
        if revision == 1:
            return state | {"options": state["options"] | {"legs": 1}, "leg": 1, "leg_scores": []}
        return state

    def view(self, state: State, sight: Sight) -> State:
        line_ups: list[list[int | None] | None] = [
            sizes if sizes is None or seat in sight or state.line_ups_shown else [None] * len(sizes)
            for seat, sizes in enumerate(state.line_ups)
        ]
        return replace(state, line_ups=line_ups)

    def sample(self, view: State, rng: Random) -> State:
        state = clone(view)
        for seat, sizes in enumerate(view.line_ups):
            if sizes and None in sizes:
                state.line_ups[seat] = [*rng.sample(view.unplaced(seat), len(sizes))]
        return state

    def seats_in(self, state: State) -> int:
        return len(state.seats)

    def check(self, state: State) -> None:
        for seat, sizes in enumerate(state.line_ups):
            assert sizes is None or sorted(size or 0 for size in sizes) == state.unplaced(seat)
        assert 1 <= state.leg <= state.options.legs
        is_scored = state.has_legs and bool(state.volleys)
        assert [len(scores) for scores in state.leg_scores] == [len(state.seats)] * (state.leg - 1 + is_scored)

    def round(self, state: State) -> int:
        """Each seat places one ship in a round. The count runs on from leg to leg."""
        rounds = sum(state.options.fleet)
        return (state.leg - 1) * rounds + min(state.placed // len(state.seats) + 1, rounds)

    def board(self, scene: Scene[State]) -> Board:
        return Board(scene)

    def statistics(self, state: State, facts: Sequence[Fact[State]]) -> Mapping[str, float]:
        return measures.statistics(facts)

    def uses(self, state: State, facts: Sequence[Fact[State]]) -> Mapping[str, int]:
        return measures.uses(facts)
