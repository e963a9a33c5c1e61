"""TF22 Mine.

Rules: `opening` and `turns` run a match; `choices` and `tunnels` say what is legal, and `effects`, `fights`,
`deliveries` and `symbols` what follows. Their data is in `state`, `components`, `cards`, `places` and `actions`, and
`hidden` keeps the secrets.

Bots: `beginner`, `bots`, `recipes`, `coach` and `advice`, built on `planner`, `routes`, `prospects`, `obstruction` and
`tactics`. `orders` holds the standing orders, and `measures` and `uses` the statistics.

Board: `board`, with `layout`, `trails`, `reach` and `previews`. `motions` animates it.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from random import Random
from types import MappingProxyType

from games.kit import Agenda, Fact, Game, Order, Position, Scene, Seat, Sight, Suggestion
from games.tf22_mine import beginner, bots, hidden, orders
from games.tf22_mine.board import Board
from games.tf22_mine.cards import REMEMBERED_CARDS, WAYS, Card, turned
from games.tf22_mine.coach import TF22MineCoach
from games.tf22_mine.components import Components, check_components
from games.tf22_mine.measures import measure
from games.tf22_mine.motions import motions
from games.tf22_mine.opening import Deal
from games.tf22_mine.places import CELLS
from games.tf22_mine.recipes import RECIPES
from games.tf22_mine.state import ORE, SEAT_NAMES, Options, Player, State
from games.tf22_mine.symbols import SymbolPlayed
from games.tf22_mine.turns import NextTurn
from games.tf22_mine.uses import count_uses


class TF22Mine(Game[State]):
    id = "tf22-mine"
    name = "TF22 Mine"
    tagline = "Turn the tunnels your way, and race the Ranium to the freighters."
    goal = (
        "Collect Ranium in the mine and carry it to one of the freighters that circle it. "
        "Each turn you spend four ore to move, to turn cards so that tunnels open or close, or to rob a rival. "
        "The first to deliver three units wins, or five in a game of two."
    )
    minutes = 25
    visits = 12
    seat_counts = range(2, 5)
    seat_names = SEAT_NAMES

    state_type = State
    options_type = Options
    components_type = Components
    own_bots = MappingProxyType({"easy": beginner.easy, "normal": bots.normal})
    recipes = RECIPES
    coach = TF22MineCoach()
    motions = motions
    reveals = (hidden.SignsShown, SymbolPlayed)
    presets = orders.PRESETS

    @property
    def suggested_seats(self) -> Sequence[str]:
        return ["me", "bot:easy", "bot:easy"]

    def set_up(self, seats: int, options: Options, components: Components) -> Position[State]:
        check_components(components)
        state = State(options, components, [Player() for _ in range(seats)], list(components.freighters))
        return Position(state, (Deal(), NextTurn()))

    def view(self, state: State, sight: Sight) -> State:
        return hidden.view(state, sight)

    def sample(self, view: State, rng: Random) -> State:
        return hidden.sample(view, rng)

    def seats_in(self, state: State) -> int:
        return len(state.seats)

    def check(self, state: State) -> None:
        carried = [crew.ranium for crew in state.crews.values()]
        assert min(state.aboard, *carried) >= 0
        assert len(state.ranium) + state.aboard + sum(carried) == max(3, len(state.players))
        assert len(set(state.freighters)) == len(state.components.freighters)
        assert 0 <= state.ore <= ORE
        assert all(len(set(player.symbols)) == len(player.symbols) > 0 for player in state.players)
        assert Counter(map(_tunnels, state.mine.values())) == Counter(map(_tunnels, state.components.cards))
        assert hidden.count_symbols(state.mine.values()) == hidden.count_symbols(state.components.cards)

    def words(self, state: State) -> Sequence[str]:
        return CELLS

    def round(self, state: State) -> int:
        return state.round

    def suggestions(
        self, view: State, agenda: Agenda, seat: Seat, standing: Sequence[Order[State]]
    ) -> Iterable[Suggestion]:
        return orders.suggest(view)

    def board(self, scene: Scene[State]) -> Board:
        return Board(scene)

    def statistics(self, state: State, facts: Sequence[Fact[State]]) -> Mapping[str, float]:
        return measure(state, facts)

    def uses(self, state: State, facts: Sequence[Fact[State]]) -> Mapping[str, int]:
        return count_uses(state, facts)


@lru_cache(REMEMBERED_CARDS)
def _tunnels(card: Card) -> tuple[str, ...]:
    """Returns a key for the card's tunnels that is the same however the card lies."""
    poses = [turned(card, way) for way in WAYS]
    poses.append(turned(poses[0], "rotate"))
    return min((each.upper.colour, each.upper.exits, each.lower.colour, each.lower.exits) for each in poses)
