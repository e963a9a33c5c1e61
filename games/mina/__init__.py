"""M.I.N.A.: Mining in Near Asteroids.

Rules: `turns` orders a turn, which goes through `window`, `investment`, `launching` and `resolution`. They draw on
`projects`, `station`, `lending`, `loans`, `missions`, `outcomes` and `endings`. Their data is in `state`,
`components` and `actions`.

Bots: `beginner`, `bots`, `recipes`, `coach` and `advice`, built on `appraisal`, `bargaining` and `rescuing`. `orders`
holds the standing orders, and `measures` the statistics.

Board: `board`, with `layout`, `legend` and `motions`.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from random import Random
from types import MappingProxyType

from games.kit import (
    WHOLE_MATCH,
    Agenda,
    Fact,
    Game,
    Order,
    Phase,
    Position,
    Refusal,
    Scene,
    Seat,
    Sight,
    Suggestion,
    clone,
)
from games.mina import beginner, bots, orders
from games.mina.board import Board
from games.mina.coach import MinaCoach
from games.mina.components import MODULE_KINDS, Components, check_components
from games.mina.lending import Lending
from games.mina.measures import count_uses, measure
from games.mina.motions import motions
from games.mina.projects import project_of
from games.mina.recipes import RECIPES
from games.mina.state import AGENCIES, RUSSIA, SEATS, Agency, Levels, Module, Options, State
from games.mina.station import MODULES_OF_A_KIND
from games.mina.turns import BeginTurn


class Mina(Game[State]):
    id = "mina"
    name = "M.I.N.A."
    tagline = "Four space agencies share their science and race to mine the asteroids."
    goal = (
        "Be the first agency to reach 100 prestige, within 40 turns. "
        "Spend resource points (RP) to put modules into orbit, "
        "then fly them to passing asteroids to prospect or capture them. "
        "Research makes missions cheaper and safer for everyone, and earns prestige for those who paid."
    )
    minutes = 45
    visits = 25
    seat_counts = range(4, 5)
    seat_names = AGENCIES
    revision = 2

    state_type = State
    options_type = Options
    components_type = Components
    own_bots = MappingProxyType({"easy": beginner.easy, "normal": bots.normal})
    recipes = RECIPES
    coach = MinaCoach()
    optional_ask = Lending()
    motions = motions
    reveals = ()
    presets = orders.PRESETS

    def set_up(self, seats: int, options: Options, components: Components) -> Position[State]:
        check_components(components)
        if options.apocalypse > len(components.threats):
            raise Refusal(f"options.apocalypse: These components have only {len(components.threats)} such cards.")
        state = State(
            options,
            components,
            agencies=[Agency(pad=seat == RUSSIA) for seat in SEATS],
            levels=Levels(components.extraction, components.load),
            modules=[Module(kind) for kind in MODULE_KINDS for _ in range(MODULES_OF_A_KIND)],
            deck=list(components.asteroids),
            threats_in_deck=options.apocalypse,
        )
        return Position(state, (BeginTurn(),))

    def view(self, state: State, sight: Sight) -> State:
        return state

    def sample(self, view: State, rng: Random) -> State:
        return clone(view)

    def seats_in(self, state: State) -> int:
        return len(SEATS)

    def check(self, state: State) -> None:
        seen = Counter([*state.deck, *state.window, *state.expired, *state.gone])
        threats = Counter(name for name in state.components.threats if name in seen)
        assert seen - threats == Counter(list(state.components.asteroids))
        assert len(threats) + state.threats_in_deck == state.options.apocalypse
        assert Counter(module.kind for module in state.modules) == dict.fromkeys(MODULE_KINDS, MODULES_OF_A_KIND)
        assert all((module.owner is None) == (module.place == "reserve") for module in state.modules)
        flying = sorted(number for mission in state.missions for number in mission.modules)
        assert flying == [number for number, module in enumerate(state.modules) if module.place == "away"]
        assert len({mission.leader for mission in state.missions}) == len(state.missions)
        assert all(min(agency.prestige, agency.rp, agency.grant) >= 0 for agency in state.agencies)
        assert all(project_of(state, name).free >= 0 for name in state.funding)

    def words(self, state: State) -> Sequence[str]:
        return [*state.components.advances, *state.components.asteroids, *state.components.threats]

    def round(self, state: State) -> int:
        return state.turn

    def phases(self, view: State, agenda: Agenda) -> Sequence[Phase]:
        return [*orders.turns_to_come(view), WHOLE_MATCH]

    def suggestions(
        self, view: State, agenda: Agenda, seat: Seat, standing: Sequence[Order[State]]
    ) -> Iterable[Suggestion]:
        return orders.suggest(view, seat)

    def board(self, scene: Scene[State]) -> Board:
        return Board(scene)

    def statistics(self, state: State, facts: Sequence[Fact[State]]) -> Mapping[str, float]:
        return measure(state, facts)

    def uses(self, state: State, facts: Sequence[Fact[State]]) -> Mapping[str, int]:
        return count_uses(state, facts)
