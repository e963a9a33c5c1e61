"""Prepares a scene for `board.html`: the map and its controls."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import cycle, product
from random import Random
from typing import Any

from games.asteroid_belt import safety
from games.asteroid_belt.actions import BuildGates, BuildRobot, DeployGate, Drill, Fill, Mine, Operation, Travel, Wait
from games.asteroid_belt.chart import Site
from games.asteroid_belt.components import RESOURCES, UNITS_PER_RESOURCE, Core, Season
from games.asteroid_belt.forecast import dangers, season_in_words, storm_odds_in_words
from games.asteroid_belt.moves import Drilled, Move, Travelled
from games.asteroid_belt.operations import why_not
from games.asteroid_belt.plans import MOST_ERRANDS, VERBS, Plan
from games.asteroid_belt.robots import RobotDrilled
from games.asteroid_belt.state import HOLD, Asteroid, Settler, State
from games.asteroid_belt.station import built_on, why_hopeless
from games.kit import Scene, counted, joined

SYMBOLS: dict[Core, str] = {"iron": "Fe", "ice": "Ice", "carbon": "C", "uranium": "U", "hollow": ""}
VOLATILES = ("ice", "uranium")
"""The resources that do not survive lying open in a hot asteroid."""
MARGIN = 92
WIDEST_SHOWN_WHOLE = 1500
"""The widest belt that is shown whole. A wider one opens on a window around the viewer's settler."""
WINDOW = 1000
SUN_CLEARANCE = 130
"""The room that the sun needs. It is drawn only if no asteroid lies nearer to the middle than this."""
WRECK_MARGIN = 62
WRECK_SPACING = 104


@dataclass(frozen=True)
class Offer:
    """A button for one operation."""

    label: str
    action: Operation
    refusal: str | None
    dangerous: bool

    @property
    def is_common(self) -> bool:
        """Whether the button is in the first row. The others are behind More."""
        return isinstance(self.action, Drill | Mine | Wait)


class Board:
    symbols, resources, station, hold = SYMBOLS, RESOURCES, UNITS_PER_RESOURCE, HOLD

    def __init__(self, scene: Scene[State]) -> None:
        self.scene = scene
        self.view = view = scene.view
        self.sites = {site.name: site for site in view.chart.sites}
        self.own = [settler for settler in view.living if settler.seat in scene.own]
        self.due = [settler for settler in view.due if settler.seat == scene.seat]
        self.hopeless = None if scene.result else why_hopeless(view)
        self.storm = None if scene.result else view.storm
        self.dead = [settler for settler in view.settlers if settler.at is None and view.asteroids]
        # Between the moment of a blast and that of their deaths, its victims stand on debris, where no rule applies.
        self.mid_blast = any(settler.at in view.debris for settler in view.living)
        self.station_site = None if self.mid_blast else self.sites.get(built_on(view) or "")
        self.has_sun = all(math.hypot(site.x, site.y) > SUN_CLEARANCE for site in self.sites.values())
        self.worked = {fact.at for fact in scene.recent if isinstance(fact, Move) and not isinstance(fact, Travelled)}
        self.cracked = {fact.at for fact in scene.recent if isinstance(fact, Drilled | RobotDrilled)}

    @cached_property
    def bounds(self) -> tuple[int, int, int, int]:
        xs, ys = ([getattr(site, axis) for site in self.sites.values()] or [-400, 400] for axis in "xy")
        return min(xs) - MARGIN, min(ys) - MARGIN, max(xs) - min(xs) + 2 * MARGIN, max(ys) - min(ys) + 2 * MARGIN

    @property
    def is_too_wide(self) -> bool:
        return max(self.bounds[2:]) > WIDEST_SHOWN_WHOLE

    @property
    def frame(self) -> tuple[int, int, int, int]:
        """The part of the map that is shown at first, as x, y, width and height."""
        if not (self.is_too_wide and self.view.living):
            return self.bounds
        site = self.sites[(self.due or self.own or self.view.living)[0].place]
        return site.x - WINDOW // 2, site.y - WINDOW // 2, WINDOW, WINDOW

    def links(self, crowded: bool) -> str:
        """Returns the SVG path of the links of `crowded` asteroids, or of all the other links.

        A crowded asteroid has very many links, which are drawn fainter.
        """
        return "".join(
            self.line([site.name, other])
            for site in self.sites.values()
            for other in site.links
            if site.name < other and crowded == (max(len(site.links), len(self.sites[other].links)) > 12)
        )

    def line(self, names: list[str]) -> str:
        """Returns the SVG path through these asteroids."""
        return "M" + "L".join(f"{self.sites[name].x} {self.sites[name].y}" for name in names)

    def trails(self) -> Iterator[tuple[int, str]]:
        for fact in self.scene.recent[-40:]:
            if isinstance(fact, Travelled):
                yield fact.settler, self.line([fact.start, fact.at])

    def planned_ways(self) -> Iterator[tuple[int, str]]:
        for plan in self.scene.orders:
            if isinstance(plan, Plan) and (at := self.view.settlers[plan.settler].at):
                way = [at]
                for errand in (each for each in plan.errands if each.at in self.view.asteroids):
                    way += self.view.routes.way(way[-1], errand.at)[1:]
                yield plan.settler, self.line(way)

    def ways_to_shelter(self) -> Iterator[tuple[Settler, str, str]]:
        """During a storm warning, yields each of the viewer's settlers with its shelter in words and the path there."""
        view = self.view
        if not self.storm or self.mid_blast:
            return
        for settler in self.own or view.living:
            shelter = safety.nearest_shelter(view, settler)
            if shelter is None:
                yield settler, "has no shelter to go to, and must dig one", ""
            elif not shelter.moves:
                yield settler, f"is safe on {shelter.at}", ""
            else:
                left = self.storm - view.round + (0 if settler.moved else 1)
                words = f"is {counted(shelter.moves, 'move')} from shelter on {shelter.at}, with {left} left"
                yield settler, words, self.line(view.routes.way(settler.place, shelter.at))

    def rocks(self) -> Iterator[tuple[Site, Asteroid, str]]:
        """Yields each remaining asteroid with its site and its outline."""
        for index, site in enumerate(self.sites.values()):
            if site.name in self.view.asteroids:
                yield site, self.view.asteroids[site.name], _outline(index % 12)

    def minds_heat(self, asteroid: Asteroid) -> bool:
        """Whether the core is, or may be, one that the sun destroys. Only such an asteroid shows its heat."""
        return asteroid.core is None or asteroid.core in VOLATILES

    def sunbeams(self) -> str:
        """Returns the SVG path of a wedge of light from the sun to each asteroid that is shown as hot."""
        wedges = []
        for site, asteroid, _ in self.rocks():
            if self.minds_heat(asteroid) and asteroid.at_perihelion(self.view.round):
                dx, dy = (round(44 * each / math.hypot(site.x, site.y)) for each in (-site.y, site.x))
                wedges.append(f"M0 0L{site.x + dx} {site.y + dy}L{site.x - dx} {site.y - dy}z")
        return "".join(wedges)

    def wrecks(self) -> Iterator[tuple[int, int, Settler]]:
        """Yields each dead settler with a place in the map's upper left corner, clear of asteroids if it can be.

        The state does not keep where a settler died, so its wreck drifts out of the belt.
        """
        if not self.dead:
            return
        left, top, width, height = self.bounds
        across, down = (range(WRECK_MARGIN, side - WRECK_MARGIN, WRECK_SPACING)[:6] for side in (width, height))
        places = [(left + x, top + y) for x, y in sorted(product(across, down), key=sum)]
        clear = [at for at in places if all(math.dist(at, (site.x, site.y)) > MARGIN for site in self.sites.values())]
        for settler, (x, y) in zip(self.dead, cycle(clear or places)):
            yield x, y, settler

    def visitors(self, name: str) -> list[tuple[int, int, Settler | int]]:
        """Returns the settlers and robots on an asteroid, each with its offset around the upper left."""
        here: list[Settler | int] = [
            *self.view.settlers_on(name),
            *(n for n, at in self.view.robots.items() if at == name),
        ]
        step = min(52, 230 // max(1, len(here)))
        angles = (math.radians(-35 - (len(here) - 1) * step / 3 + index * step) for index in range(len(here)))
        return [(round(58 * math.sin(a)), round(-58 * math.cos(a)), each) for a, each in zip(angles, here, strict=True)]

    def outlook(self) -> tuple[str, str] | None:
        """Returns when the next storm may come, as a label and as a sentence, or None if no forecast is needed."""
        view = self.view
        if self.scene.result or view.storm or not (rounds := safety.storm_rounds(view)):
            return None
        season = f"{view.season.name if view.season else 'Calm'}: {season_in_words(view, view.season)}."
        if rounds.start == view.round:
            odds = storm_odds_in_words(view, view.round + 1)
            return f"Storm {odds}", f"{season} The chance of one this round is {odds}."
        span = str(rounds.start) if len(rounds) == 1 else f"{rounds.start}\N{EN DASH}{rounds[-1]}"
        return f"Storm {span}", f"{season} The next comes in round {span}."

    def seasons(self) -> Iterator[tuple[str, str, bool]]:
        """Yields each of the sun's seasons: its name, its storms in words, and whether it is the present one."""
        view = self.view
        yield "Calm", season_in_words(view, None), view.season is None
        for season in view.level.seasons:
            start = f"after the first storm from round {view.for_team(season.since)} on"
            yield season.name, f"{start}, {season_in_words(view, season)}", season == view.season

    def coming_season(self) -> Season | None:
        """Returns the season that the next storm may bring in, or None."""
        view, latest = self.view, safety.storm_rounds(self.view).stop - 1
        due = (each for each in reversed(view.level.seasons) if view.last_storm < view.for_team(each.since) <= latest)
        return next(due, None)

    def storm_is_near(self) -> bool:
        """Whether the next storm could be announced by next round."""
        return safety.storm_rounds(self.view).start - self.view.round <= self.view.warning + 1

    def season_in_words(self, season: Season) -> str:
        return season_in_words(self.view, season)

    def gates_at(self, name: str) -> list[int]:
        return [number for number, pair in self.view.gates.items() if name in pair.ends]

    def gates_carried(self, settler: Settler) -> int:
        pair = self.view.carried_pair(settler)
        return 2 - len(self.view.gates[pair].ends) if pair else 0

    def explain(self, name: str) -> str:
        """Says what an asteroid is and what the sun can do to it, briefly enough for two lines on a phone."""
        asteroid, now = self.view.asteroids[name], self.view.round
        if asteroid.mantle:
            core = {None: "", "hollow": " over a hollow"}.get(asteroid.core, f" over {asteroid.core}")
            inside = counted(asteroid.mantle, "layer") + core
        else:
            inside = "a shelter from storms" if asteroid.is_shelter else f"open {asteroid.core}"
        if wait := asteroid.rounds_to_perihelion(now):
            heat = f"Hot in {counted(wait, 'round')}"
        else:
            heat = "Hot this round and next" if asteroid.at_perihelion(now + 1) else "Hot this round"
        if asteroid.core == "ice":
            heat += ": open ice boils away"
        elif asteroid.core == "uranium":
            heat += ": open uranium explodes and kills"
        elif asteroid.core is None:
            heat += ": if open then, it may explode and kill"
        gates = "".join(f" It has {self._gate_in_words(number, name)}." for number in self.gates_at(name))
        return f"{name}: {inside}. {heat if self.minds_heat(asteroid) else 'Heat does it no harm'}.{gates}"

    def describe(self, name: str) -> str:
        """Explains an asteroid and says who is on it, for somebody who cannot see the map."""
        here = [each.name if isinstance(each, Settler) else f"robot {each}" for *_, each in self.visitors(name)]
        return f"{self.explain(name)} Here: {joined(here)}." if here else self.explain(name)

    def offers(self, settler: Settler) -> Iterator[Offer]:
        number, view = settler.number, self.view
        held = [resource for resource in RESOURCES if settler.hold.get(resource)]
        buttons: list[tuple[str, Operation]] = [
            ("Drill", Drill(number, safety.opening_may_kill(view, settler.place))),
            ("Mine", Mine(number)),
            ("Wait", Wait(number)),
            ("Robot", BuildRobot(number)),
            ("Deploy gate", DeployGate(number)) if view.carried_pair(settler) else ("Gates", BuildGates(number)),
        ]
        if why_not(Fill, view, settler):
            buttons.append(("Fill", Fill(number, RESOURCES[0])))
        else:
            buttons += [(f"Fill {resource}", Fill(number, resource)) for resource in held]
        for label, action in buttons:
            refusal = why_not(type(action), view, settler)
            yield Offer(label, action, refusal, not refusal and bool(dangers(view, action)))

    def script_data(self) -> dict[str, Any]:
        return {
            "widest": max(self.bounds[2:]) * 1.2,
            "bounds": self.bounds,
            "storm": self.storm,
            "verbs": VERBS,
            "most_errands": MOST_ERRANDS,
            "settlers": [self._for_script(settler) for settler in self.own if not self.scene.result],
        }

    def _for_script(self, settler: Settler) -> dict[str, Any]:
        moves = self.view.routes.moves(settler.place) if settler in self.due else []
        return {
            "number": settler.number,
            "seat": settler.seat,
            "at": settler.at,
            "due": settler in self.due,
            "moves": {to: bool(dangers(self.view, Travel(settler.number, to))) for to in moves},
        }

    def _gate_in_words(self, number: int, name: str) -> str:
        ends = self.view.gates[number].ends
        if len(ends) < 2:
            return "a gate whose twin is still carried"
        return f"a gate to {ends[1] if ends[0] == name else ends[0]}"


@lru_cache
def _outline(shape: int) -> str:
    rng, corners = Random(shape), 11
    polar = ((rng.uniform(41, 48), (corner + rng.uniform(-0.2, 0.2)) * math.tau / corners) for corner in range(corners))
    return " ".join(f"{r * math.cos(angle):.0f},{r * math.sin(angle):.0f}" for r, angle in polar)
