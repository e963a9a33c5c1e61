"""The one decision of the game: a settler's operation."""

from collections.abc import Sequence

from games.asteroid_belt import moves
from games.asteroid_belt.actions import (
    BuildGates,
    BuildRobot,
    Concede,
    DeployGate,
    Drill,
    Fill,
    Mine,
    Operation,
    Travel,
    Wait,
)
from games.asteroid_belt.components import RESOURCES, Resource
from games.asteroid_belt.forecast import effect, in_words, warnings
from games.asteroid_belt.hazards import check_hazards
from games.asteroid_belt.safety import opening_may_kill, safe_move
from games.asteroid_belt.state import GATES_COST, HOLD, ROBOT_COST, Settler, State
from games.asteroid_belt.station import UNITS, ending, why_hopeless
from games.kit import Action, Agenda, Ask, Pick, Refusal, Seat, Table, joined


class Operate(Ask[State, Operation | Concede], frozen=True):
    lesson = (
        "Each settler makes one move a round: tap a ringed asteroid to travel, or press a button. "
        "Drill the layers down to 0, then mine the core. That leaves a green house, which shelters you from storms. "
        "Never open a core that is hot (☀) or about to be: uranium explodes. "
        "Plan makes several moves for you."
    )

    def seats(self, state: State) -> Sequence[Seat]:
        return sorted({settler.seat for settler in state.due})

    def text(self, state: State, seat: Seat) -> str:
        names = joined(settler.name for settler in _due(state, seat))
        return f"Round {state.round}: a move for {names}"

    def choose(self, state: State, seat: Seat, pick: Pick) -> Operation | Concede:
        kind = pick.kind(Travel, Drill, Mine, Fill, BuildRobot, BuildGates, DeployGate, Wait, Concede)
        if kind is Concede:
            if not why_hopeless(state):
                raise Refusal("The team can still win.")
            return Concede()
        due = _due(state, seat)
        choices = joined(f"{each.name} ({each.number})" for each in due)
        number = pick.one_of("settler", [each.number for each in due], f"You can move only {choices} now.")
        return _chosen(kind, state, state.settlers[number], pick)

    def default(self, state: State, seat: Seat) -> Operation:
        settler = _due(state, seat)[0]
        return safe_move(state, settler, Wait(settler.number))

    def preview(self, state: State, seat: Seat, action: Operation | Concede) -> Sequence[str]:
        if isinstance(action, Concede):
            return ["Your settlers stop moving. The match ends when every player with a living settler has conceded."]
        return [*warnings(state, action), effect(state, action)]

    def resolve(self, table: Table[State], seat: Seat, action: Operation | Concede) -> Agenda:
        state = table.state
        if isinstance(action, Concede):
            table.record(moves.Conceded(seat))
        else:
            move = _carried_out(state, action)
            table.record(move)
            if (units := UNITS - state.lacking.total()) > state.most_units:
                table.record(moves.Progressed(units))
            if isinstance(action, Drill | Fill):
                check_hazards(table, move.at)
        return [ending(state) or self]


def _due(state: State, seat: Seat) -> list[Settler]:
    return [settler for settler in state.due if settler.seat == seat]


def _chosen(kind: type[Action], state: State, settler: Settler, pick: Pick) -> Operation:
    number, name = settler.number, settler.place
    if refusal := why_not(kind, state, settler):
        raise Refusal(refusal)
    if kind is Travel:
        rule = f"From {name}, one move leads only to a neighbour, or through a working gate."
        return Travel(number, pick.one_of("to", state.routes.moves(name), rule))
    if kind is Drill:
        risky = opening_may_kill(state, name)
        rule = f"Drilling {name} may now be fatal. Look again, and send `reckless` to do it anyway."
        return Drill(number, pick.one_of("reckless", [True] if risky else [False, True], rule))
    if kind is Fill:
        held = [resource for resource in RESOURCES if settler.hold.get(resource)]
        return Fill(number, pick.one_of("resource", held, f"{settler.name} carries none of that."))
    assert issubclass(kind, Mine | BuildRobot | BuildGates | DeployGate | Wait)
    return kind(number)


def why_not(kind: type[Action], state: State, settler: Settler) -> str | None:
    """Returns why the settler may not make this kind of operation, or None if it may."""
    name, who = settler.place, settler.name
    asteroid, carries_gates = state.asteroids[name], state.carried_pair(settler) is not None
    closed = (asteroid.mantle > 0, f"{name} must be drilled through first.")
    rules: dict[type[Action], list[tuple[bool, str]]] = {
        Drill: [(asteroid.mantle == 0, f"{name} is already drilled through.")],
        Mine: [
            closed,
            (not asteroid.exposed, f"The core of {name} is empty."),
            (not settler.has_room, f"{who}'s hold is full: it takes {HOLD} units."),
        ],
        Fill: [
            closed,
            (bool(asteroid.exposed), f"The core of {name} is full."),
            (not settler.hold, f"{who}'s hold is empty."),
        ],
        BuildRobot: [_unaffordable("A robot", ROBOT_COST, settler)],
        BuildGates: [
            (carries_gates, f"{who} can carry only two gates, and must deploy the last pair first."),
            _unaffordable("A pair of gates", GATES_COST, settler),
        ],
        DeployGate: [(not carries_gates, f"{who} carries no gate.")],
    }
    return next((words for broken, words in rules.get(kind, ()) if broken), None)


def _unaffordable(what: str, cost: dict[Resource, int], settler: Settler) -> tuple[bool, str]:
    return not settler.can_pay(cost), f"{what} costs {in_words(cost)}, all from {settler.name}'s own hold."


def _carried_out(state: State, action: Operation) -> moves.Move:
    """Returns the fact that a legal operation leads to."""
    number, settler = action.settler, state.settlers[action.settler]
    at = settler.place
    asteroid, pair = state.asteroids[at], state.carried_pair(settler)
    match action:
        case Travel(to=to):
            return moves.Travelled(number, to, at, by_gate=to not in state.routes.neighbours(at))
        case Drill():
            return moves.Drilled(number, at, asteroid.mantle - 1, asteroid.core if asteroid.mantle == 1 else None)
        case Mine() if asteroid.exposed:
            return moves.Mined(number, at, asteroid.exposed)
        case Fill(resource=resource):
            return moves.Filled(number, at, resource)
        case BuildRobot():
            return moves.RobotBuilt(number, at, state.robots_built + 1, ROBOT_COST)
        case BuildGates():
            return moves.GatesBuilt(number, at, state.gates_built + 1, GATES_COST)
        case DeployGate() if pair:
            return moves.GateDeployed(number, at, pair, next(iter(state.gates[pair].ends), None))
    return moves.Waited(number, at)
