"""The secret planning of where crew go, and the reveal of the plans."""

from collections.abc import Sequence

from games.kit import Agenda, Pick, PublicFact, Reveal, Seat, Table, counted, joined
from games.planet_xs.actions import Plan
from games.planet_xs.ai_deck import draw_plans
from games.planet_xs.bases import worth
from games.planet_xs.places import (
    ALIENS_THERE,
    DEFEND,
    FACINGS,
    cubes_in_words,
    facing_at,
    facings_of,
    is_shut,
    limits,
    open_places,
    place_name,
    plan_in_words,
)
from games.planet_xs.sealing import AnswersOpened, BehindScreens
from games.planet_xs.state import Report, State, name_of


class PlansRevealed(PublicFact[State], frozen=True):
    round: int

    def apply(self, state: State) -> None:
        state.report = Report(self.round, [{} for _ in state.seats])

    def text(self) -> str:
        return "The screens are lifted."


class CrewDeployed(PublicFact[State], frozen=True):
    seat: Seat
    crew: dict[str, int]

    def apply(self, state: State) -> None:
        assert state.report is not None
        state.crews[self.seat].posts = dict(self.crew)
        state.report.plans[self.seat] = dict(self.crew)

    def text(self) -> str:
        return f"{name_of(self.seat)} deploys {plan_in_words(self.crew)}."


class Planning(BehindScreens[Plan], frozen=True):
    about = "plan"
    lesson = (
        "Each miner brings home one cube, but where crew outnumber cubes they fight. You can also raid a rival's "
        "facing, defend the middle of your own base, or visit the aliens' camp for action cards."
    )

    def seats(self, state: State) -> Sequence[Seat]:
        return state.players

    def text(self, state: State, seat: Seat) -> str:
        return f"Plan round {state.round}"

    def choose(self, state: State, seat: Seat, pick: Pick) -> Plan:
        pick.kind(Plan)
        room = open_places(state, seat)
        refused = {place: ALIENS_THERE for place in limits(state, seat) if place not in room}
        refused |= dict.fromkeys(facings_of(seat), "You cannot raid your own base. Defend it from its middle.")
        return Plan(pick.allocation("crew", room, state.fit(seat), refused))

    def default(self, state: State, seat: Seat) -> Plan:
        return Plan({})

    def preview(self, state: State, seat: Seat, action: Plan) -> Sequence[str]:
        crew = {place: number for place, number in action.crew.items() if number}
        mined = [z.colour for z in state.components.zones for _ in range(min(crew.get(z.mine, 0), state.mines[z.mine]))]
        sentences = [f"Unopposed, you would mine {cubes_in_words(mined)}, worth {worth(mined)}."] if mined else []
        if raided := [place_name(place) for place in crew if place in FACINGS]:
            sentences.append(f"You raid {joined(raided)}.")
        if guards := crew.get(DEFEND):
            sentences.append(f"{counted(guards, 'crew defends', 'crew defend')}.")
        for place in crew:
            if place in FACINGS and (is_shut(state, place) or not facing_at(state, place).cubes):
                sentences.append(f"There is nothing to take at {place_name(place)}.")
        if idle := state.fit(seat) - sum(crew.values()):
            sentences.append(f"{counted(idle, 'crew stays', 'crew stay')} idle.")
        return sentences or ["You would mine nothing."]


class RevealPlans(Reveal[State], frozen=True):
    def run(self, table: Table[State]) -> Agenda:
        state = table.state
        plans = {seat: crew.answer.crew for seat, crew in enumerate(state.crews) if isinstance(crew.answer, Plan)}
        table.record(AnswersOpened())
        table.record(PlansRevealed(state.round))
        for seat, plan in (plans | draw_plans(table)).items():
            crew = {place: plan[place] for place in limits(state, seat) if plan.get(place)}
            table.record(CrewDeployed(seat, crew))
        return []
