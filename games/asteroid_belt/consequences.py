"""What befalls the team in a few rounds, for explaining its decisions. Worths are in rounds of work."""

from collections.abc import Container, Iterator, Sequence
from statistics import fmean

from games.asteroid_belt import building, errands, safety
from games.asteroid_belt.components import SETTLER_NAMES, Resource
from games.asteroid_belt.footholds import needed_lodes
from games.asteroid_belt.hazards import Died, Exploded, StormStruck, Sublimated
from games.asteroid_belt.moves import Drilled, GatesBuilt, Mined, RobotBuilt
from games.asteroid_belt.state import State
from games.asteroid_belt.station import UNITS, built_on
from games.kit import Consequence, Fact, Seat

DEATH, UNIT = 30, 3
MOVES, ROUNDS = ("move", "moves"), ("round", "rounds")
IDLING = "spending moves that bring the station no nearer"
LAYERS = ("layer", "layers")
LATE = "setting out late for the lodes"
CARELESS = "being caught away from shelter"


def consequences(view: State, end: State, facts: Sequence[Fact[State]], seat: Seat) -> Iterator[Consequence]:
    yield from _events(facts, len(view.living), view.lacking)
    if built_on(end):
        rounds = end.round - view.round + 1
        yield Consequence("the station is built within {}", 2 * UNIT + 6 - rounds, IDLING, rounds, ROUNDS)
    held, team = UNITS - end.lacking.total(), len(view.living)
    text = "the team gets up to {}"
    yield Consequence(text, 2 * UNIT * held / team, IDLING, held, ("unit for the station", "units for the station"))
    shelters = sum(each.is_shelter for each in end.asteroids.values())
    yield Consequence("the team has {}", shelters / 2, "digging too few shelters", shelters, ("shelter", "shelters"))
    if built_on(end) or len(end.living) < team:
        return  # the rest would count the dead as work that is saved
    yield from _work_left(end)
    for settler in end.living:
        refuge = safety.nearest_shelter(end, settler)
        if end.storm and (refuge is None or end.round + refuge.moves - 1 > end.storm):
            yield Consequence(f"{settler.name} is too far from shelter when a storm is announced", -DEATH / 2, CARELESS)


def _events(facts: Sequence[Fact[State]], team: int, lacking: Container[Resource]) -> Iterator[Consequence]:
    killer, habit = "", CARELESS
    for fact in facts:
        match fact:
            case StormStruck():
                killer, habit = "a storm", CARELESS
            case Exploded(at=at):
                killer, habit = f"the blast on {at}", "meeting the sun on open uranium"
                yield Consequence(f"the uranium on {at} explodes", -UNIT, habit)
            case Died(settlers=settlers):
                yield from (Consequence(f"{killer} kills {SETTLER_NAMES[each]}", -DEATH, habit) for each in settlers)
            case Sublimated(at=at):
                yield Consequence(f"the ice on {at} boils away", -UNIT / 2, "leaving ice open to the sun")
            case Mined(settler=settler, resource=resource) if resource in lacking:
                text = f"{SETTLER_NAMES[settler]} mines {resource} that the station needs"
                yield Consequence(text, UNIT / team, "leaving needed ore unmined")
            case Drilled():
                yield Consequence("the team drills {}", 1 / team, IDLING, 1, LAYERS)
            case RobotBuilt():
                yield Consequence("the team gains a robot, which drills for it", UNIT, "building too late")
            case GatesBuilt():
                yield Consequence("the team gains a pair of gates", UNIT, "building too late")


def _work_left(end: State) -> Iterator[Consequence]:
    team = len(end.living)
    if not end.lacking:
        meeting = end.routes.distances(errands.meeting_place(end))
        moves = max(meeting[each.place] for each in end.living)
        yield Consequence("the settlers meet in another {}", -moves, "gathering slowly", moves, MOVES)
        return
    goals = errands.assign_asteroids(end).items()
    ways = [(goal, end.routes.distances(end.settlers[number].place)[goal]) for number, goal in goals]
    if left := [each for way in ways if (each := errands.moves_to_mine(end, *way))]:
        yield Consequence("getting at more ore takes {}", -fmean(left), IDLING, fmean(left), MOVES)
    for lode in needed_lodes(end)[:1]:
        if moves := sum(end.routes.distances(lode)[each.place] for each in end.living):
            text = f"the way to the lode on {lode} takes the team {{}}"
            yield Consequence(text, -moves / team / 2, LATE, moves, MOVES)
        layers = building.trail_layers(end)
        yield Consequence("the trail to the lodes still needs {}", -layers / team, LATE, layers, LAYERS)
    if far := sum(refuge.moves for each in end.living if (refuge := safety.nearest_shelter(end, each))):
        yield Consequence("getting everybody to shelter takes {}", -far / team / 2, CARELESS, far, MOVES)
    if spare := building.surplus(end).total():
        unit = ("spare unit", "spare units")
        yield Consequence("the team has {} to build with", spare / 2, "leaving spare ore", spare, unit)
