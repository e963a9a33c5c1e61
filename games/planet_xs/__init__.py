"""Battle for Resources on Planet XS.

Rules: `rounds` orders a round, which goes through `distribution`, `planning`, `windows`, `combat`, `looting` and
`depositing`. They draw on `cards`, `hands`, `attacks`, `bases`, `places` and `sealing`. Their data is in `state`,
`components` and `actions`, and `hidden` keeps the secrets.

Bots: `bots`, `recipes`, `coach` and `advice`. They plan with `prospects`, which draws on `odds` and `habits`, and play
cards with `tactics` and `manoeuvres`. `ai_deck` is the rulebook's own AI, and `orders` holds the standing orders.

Board: `board`, with `motions` for what moves on it and `verdicts` for what the dice do.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from random import Random
from types import MappingProxyType

from games.kit import WHOLE_MATCH, Agenda, Fact, Game, Order, Phase, Position, Refusal, Scene, Seat, Sight, Suggestion
from games.kit.game import Bots
from games.planet_xs import bots, hidden, orders
from games.planet_xs.bases import OVERFLOW, ROWS, SIDES
from games.planet_xs.board import Board
from games.planet_xs.coach import PlanetXSCoach
from games.planet_xs.combat import DiceRolled
from games.planet_xs.components import CREW_NAMES, VALUES, Components, check_components
from games.planet_xs.depositing import Deposited
from games.planet_xs.distribution import ResourceCardPlayed
from games.planet_xs.hands import CARD_NAMES, CardPlayed
from games.planet_xs.looting import Looted
from games.planet_xs.motions import motions
from games.planet_xs.places import CAMP, DEFEND, FACINGS, IDLE
from games.planet_xs.planning import CrewDeployed
from games.planet_xs.recipes import RECIPES
from games.planet_xs.rounds import LAST_ROUND, BeginRound, full_bases, phases_to_come
from games.planet_xs.state import Crew, Options, State


class PlanetXS(Game[State]):
    id = "planet-xs"
    name = "Battle for Resources on Planet XS"
    tagline = "Plan in secret, then fight over the mines and raid your rivals."
    goal = (
        "Each round, secretly send your crew to mine cubes, raid rival bases or defend your own. "
        "Where too many want the same cubes they fight with dice, and the wounded sit out. "
        "When a base is full or the cubes run out, the most valuable base wins."
    )
    minutes = 30
    visits = 28
    revision = 2
    seat_counts = range(1, 7)
    seat_names = CREW_NAMES

    state_type = State
    options_type = Options
    components_type = Components
    own_bots = MappingProxyType({"easy": bots.easy, "normal": bots.normal})
    recipes = MappingProxyType(RECIPES)
    coach = PlanetXSCoach()
    motions = motions
    reveals = (CrewDeployed, CardPlayed, Deposited, ResourceCardPlayed)
    automaton = "deck"
    presets = orders.PRESETS

    @property
    def suggested_seats(self) -> Sequence[str]:
        return ["me", "bot:easy", "bot:easy"]

    def open(self, seats: int, options: object, components: str | None = None, bots: Bots = ()) -> Position[State]:
        position = super().open(seats, options, components, bots)
        if bots and position.state.options.solo_level != "standard" and not position.state.automated:
            raise Refusal(
                "options.solo_level: A solo level is for playing the rulebook's AI. "
                "Give it two seats, or choose Standard."
            )
        return position

    def set_up(self, seats: int, options: Options, components: Components) -> Position[State]:
        check_components(components, options.solo_level)
        state = State(
            options,
            components,
            crews=[Crew() for _ in range(seats)],
            supply={colour: components.cubes.get(colour, 0) for colour in VALUES},
            mines={zone.mine: 0 for zone in components.zones},
            aliens=components.zone_of_site(CAMP),
        )
        return Position(state, (BeginRound(),))

    def automate(self, state: State, seats: Sequence[Seat]) -> None:
        if len(seats) == len(state.crews):
            raise Refusal(
                "seats: The AI deck needs somebody to play against. Give one seat to a person or another bot."
            )
        state.automated = tuple(seats)

    def automated(self, state: State) -> Sequence[Seat]:
        return state.automated

    def view(self, state: State, sight: Sight) -> State:
        return hidden.view(state, sight)

    def sample(self, view: State, rng: Random) -> State:
        return hidden.sample(view, rng)

    def seats_in(self, state: State) -> int:
        return len(state.seats)

    def check(self, state: State) -> None:
        cubes = Counter(state.supply) + Counter(state.taken_by_aliens)
        for zone in state.components.zones:
            assert state.mines[zone.mine] >= 0
            cubes[zone.colour] += state.mines[zone.mine]
        for seat, crew in enumerate(state.crews):
            cubes.update([*crew.carried, *crew.overflow, *(cube for each in crew.base.values() for cube in each.cubes)])
            assert min(state.idle(seat), crew.droids, *crew.wounded.values(), *crew.posts.values()) >= 0
            assert all(len(facing.inner) <= 2 and len(facing.outer) <= 3 for facing in crew.base.values())
        assert cubes == Counter(state.components.cubes)
        in_hands = [card for crew in state.crews for card in crew.hand]
        assert Counter([*state.action_deck, *state.action_discards, *in_hands]) == Counter(state.action_cards)

    def words(self, state: State) -> Sequence[str]:
        slots = (f"{side}-{row}" for side in SIDES for row in ROWS)
        return [*state.mines, *FACINGS, *CREW_NAMES, CAMP, DEFEND, IDLE, *slots, OVERFLOW]

    def round(self, state: State) -> int:
        return state.round

    def phases(self, view: State, agenda: Agenda) -> Sequence[Phase]:
        return [*phases_to_come(view, agenda), WHOLE_MATCH]

    def suggestions(
        self, view: State, agenda: Agenda, seat: Seat, standing: Sequence[Order[State]]
    ) -> Iterable[Suggestion]:
        return orders.suggest(view, agenda, seat, standing)

    def board(self, scene: Scene[State]) -> Board:
        return Board(scene)

    def statistics(self, state: State, facts: Sequence[Fact[State]]) -> Mapping[str, float]:
        return {
            "rounds": state.round,
            "ended_by_full_base": bool(full_bases(state)),
            "ended_by_backstop": state.round == LAST_ROUND and not full_bases(state),
            "rolls": sum(isinstance(fact, DiceRolled) for fact in facts),
            "cubes_looted": sum(len(fact.cubes) for fact in facts if isinstance(fact, Looted)),
            "cards_played": sum(isinstance(fact, CardPlayed) for fact in facts),
        }

    def uses(self, state: State, facts: Sequence[Fact[State]]) -> Mapping[str, int]:
        """Counts each action card played, and the crew that players sent to each kind of place."""
        played = Counter(fact.card for fact in facts if isinstance(fact, CardPlayed))
        sent = Counter[str]()
        for fact in facts:
            if isinstance(fact, CrewDeployed) and fact.seat in state.players:
                for place, crew in fact.crew.items():
                    sent["mine" if place in state.mines else "raid" if place in FACINGS else place] += crew
        cards = {f"card.{card}": played[card] for card in CARD_NAMES}
        return cards | {f"crew.{job}": sent[job] for job in ("mine", "raid", DEFEND, CAMP)}
