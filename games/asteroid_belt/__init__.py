"""Asteroid Belt, the co-operative game.

Rules: `rounds` orders a round, `operations` asks for a move and `moves` records it; `formation`, `hazards`, `robots`,
`footholds` and `station` do the rest. Their data is in `state`, `components`, `chart` and `actions`.

Bots: `bots`, `coach` and `advice`, with `errands` for who goes where, `building` for what to build and `safety` for
what is dangerous. `plans` holds the standing order. `recipes` and `measures` serve `orelog simulate`.

Board: `board`, with `forecast` for previews and warnings, and `motions` for what each fact looks like.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from random import Random
from types import MappingProxyType
from typing import Any

from msgspec import convert, to_builtins
from msgspec.structs import replace

from games.asteroid_belt import bots, measures, plans
from games.asteroid_belt.board import Board
from games.asteroid_belt.coach import AsteroidBeltCoach
from games.asteroid_belt.components import RESOURCES, SETTLER_NAMES, Components, check_components, with_cores_redealt
from games.asteroid_belt.formation import FormBelt, custom_chart, with_cores_hidden
from games.asteroid_belt.motions import motions
from games.asteroid_belt.moves import Drilled
from games.asteroid_belt.recipes import RECIPES
from games.asteroid_belt.rounds import BeginRound
from games.asteroid_belt.state import HOLD, Options, Settler, State
from games.kit import Agenda, Fact, Game, Order, Position, Refusal, Scene, Seat, Sight, Suggestion, clone


class AsteroidBelt(Game[State]):
    id = "asteroid-belt"
    name = "Asteroid Belt"
    tagline = "Drill, mine and dodge sun storms together, until the station stands."
    goal = (
        "You are one team: drill through asteroids and mine three each of iron, ice, carbon and uranium. "
        "Bring all twelve units to one asteroid and everybody wins, but some lie far out, under deep rock. "
        "Open uranium explodes near the sun, and ever wilder storms kill anyone who is not inside a hollow asteroid."
    )
    minutes = 15
    visits = 14
    seat_counts = range(1, 7)
    seat_names = SETTLER_NAMES
    co_operative = True
    revision = 2

    state_type = State
    options_type = Options
    components_type = Components
    own_bots = MappingProxyType({"easy": bots.easy, "normal": bots.normal})
    recipes = RECIPES
    coach = AsteroidBeltCoach()
    motions = motions
    reveals = (Drilled,)

    @property
    def suggested_seats(self) -> Sequence[str]:
        return ["me", "bot:normal", "bot:normal"]

    def set_up(self, seats: int, options: Options, components: Components) -> Position[State]:
        settlers = options.settlers or max(2, seats)
        if settlers < seats:
            raise Refusal(f"options.settlers: {seats} players need at least {seats} settlers.")
        check_components(components, settlers, options.level)
        if options.race and not (options.rounds or components.level(options.level).race):
            raise Refusal("options.race: These components set no deadline for a race. Give `rounds` instead.")
        if components.asteroids:
            custom_chart(components.asteroids)
        state = State(options, components, [Settler(number, number % seats) for number in range(settlers)])
        return Position(state, (FormBelt(), BeginRound()))

    def view(self, state: State, sight: Sight) -> State:
        """Hides the closed cores, if the options say so. Every seat sees the same."""
        seen = replace(state)
        if state.options.cores == "hidden":
            seen.asteroids = with_cores_hidden(state.asteroids)
            seen.components = with_cores_redealt(state.components, sorted)
        return seen

    def sample(self, view: State, rng: Random) -> State:
        state = clone(view)
        if view.options.cores == "hidden":
            cores = list(view.unsurveyed.elements())
            rng.shuffle(cores)
            for asteroid in state.asteroids.values():
                asteroid.core = asteroid.core or cores.pop()
            state.components = with_cores_redealt(view.components, lambda cores: rng.sample(cores, len(cores)))
        return state

    def upcast_state(self, revision: int, state: dict[str, Any]) -> dict[str, Any]:
        """Writes out the fields that have been added, so that an audit finds a stored position equal to today's."""
        filled: dict[str, Any] = to_builtins(convert(state, State))
        return filled

    def seats_in(self, state: State) -> int:
        return len({settler.seat for settler in state.settlers})

    def check(self, state: State) -> None:
        assert Counter(each.core for each in state.asteroids.values() if each.mantle) == +Counter(state.unopened)
        assert len(state.asteroids) + len(state.debris) == len(state.chart.sites)
        assert all(each.at in state.asteroids and sum(each.hold.values()) <= HOLD for each in state.living)
        assert {*state.robots.values(), *(end for pair in state.gates.values() for end in pair.ends)} <= {
            *state.asteroids
        }
        belt, team = state.components.asteroids, len(state.settlers)
        formed = Counter(each.core for each in belt) if belt else Counter(state.components.recipe_for(team).cores)
        cores = Counter(each.core for each in state.asteroids.values())
        assert all(state.held[resource] + cores[resource] <= formed[resource] for resource in RESOURCES)

    def words(self, state: State) -> Sequence[str]:
        return [each.name for each in state.components.asteroids] or state.components.names

    def round(self, state: State) -> int:
        return state.round

    def suggestions(
        self, view: State, agenda: Agenda, seat: Seat, standing: Sequence[Order[State]]
    ) -> Iterable[Suggestion]:
        return plans.suggest(view, seat)

    def board(self, scene: Scene[State]) -> Board:
        return Board(scene)

    def statistics(self, state: State, facts: Sequence[Fact[State]]) -> Mapping[str, float]:
        return measures.statistics(state, facts)

    def uses(self, state: State, facts: Sequence[Fact[State]]) -> Mapping[str, int]:
        return measures.uses(facts)
