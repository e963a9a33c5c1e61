"""Space Mines' coach for the search. It judges a position by a mock combat, and by the ships still to come."""

from collections.abc import Iterator
from random import Random

from games.kit import Action, Agenda, Coach, Features, Seat
from games.space_mines import bots
from games.space_mines.advice import advice
from games.space_mines.combat import forecast, multipliers
from games.space_mines.consequences import consequences
from games.space_mines.field import Field
from games.space_mines.pieces import SHIP_NAMES
from games.space_mines.state import State
from games.space_mines.steps import Deploy, Place

WIDE_TRIES, QUICK_TRIES = 2000, 45
PLAYED_OUT = 2
LINE_UPS, ALIKE = 12, 10


class SpaceMinesCoach(Coach[State]):
    advise = staticmethod(advice)
    consequences = staticmethod(consequences)
    lookahead = 2

    def iterations(self, view: State) -> int:
        return 3200 // (len(view.seats) + 2)

    def suggest(self, view: State, agenda: Agenda, seat: Seat, rng: Random) -> Iterator[Action]:
        if isinstance(ask := agenda[0], Deploy):
            yield from _placements(view, ask, WIDE_TRIES, rng, ALIKE)
        else:
            yield bots.line_up(view, bots.CRUISERS_FIRST, rng)
            yield from (self.play(view, agenda, seat, rng) for _ in range(LINE_UPS))

    def play(self, view: State, agenda: Agenda, seat: Seat, rng: Random) -> Action:
        if isinstance(ask := agenda[0], Deploy):
            return _placements(view, ask, QUICK_TRIES, rng)[0]
        return bots.line_up(view, rng.choice([bots.CRUISERS_FIRST, bots.BIGGEST_LAST]), rng)

    def stage(self, state: State) -> tuple[int, int]:
        """Does not change for a leg's last ships, which decide too much to be estimated."""
        return state.leg, min(state.placed, len(state.seats) * sum(state.options.fleet) - PLAYED_OUT)

    def features(self, state: State, seat: Seat) -> Features:
        """A match in legs has features of its own, since there the margin of a leg counts and not who wins it."""
        seats = len(state.seats)
        rounds_left = (seats * sum(state.options.fleet) - state.placed) / seats
        standing, certainty = _standing_in_this_leg(state, seat), 1 / (1 + rounds_left)
        shared = {
            "rounds_left": rounds_left,
            "certainty": certainty,
            "seats": seats,
            "legs_left": state.options.legs - state.leg,
        }
        if not state.has_legs:
            of_two = seats == 2
            scales = {"": 1, "_late": certainty, "_of_two": of_two, "_late_of_two": certainty * of_two}
            return _scaled(standing, scales) | shared
        # One measure for this leg and the later ones together, since in a whole match each seat has each place once.
        lateness = [_lateness(state, seat, ahead) for ahead in range(state.options.legs - state.leg + 1)]
        overall = {"total": state.totals[seat] / seats, "lateness": sum(lateness), "places_last": 1 in lateness}
        # A lead is worth less the more play is left, and the spread of that play grows as its square root.
        safety = (len(lateness) - 1 + (1 + rounds_left) / (1 + sum(state.options.fleet))) ** -0.5
        this_leg = {name: value for name, value in standing.items() if not name.startswith("ends_with")}
        late = _scaled(this_leg, {"_late_in_legs": safety * certainty})
        return _scaled(this_leg | overall, {"_in_legs": safety}) | late | shared | {"total": state.totals[seat]}


def _placements(view: State, ask: Deploy, tries: int, rng: Random, alike: int = 1) -> list[Place]:
    from games.space_mines.scanning import best_placements  # numpy would slow the start of every command

    return best_placements(view, ask.seat, tries, rng, alike) or [ask.default(view, ask.seat)]


def _standing_in_this_leg(state: State, seat: Seat) -> dict[str, float]:
    field, seats = Field.of(state), len(state.seats)
    minerals, losses = forecast(field, state)
    guns = [line for (ship, _), line in zip(field.ships, field.lines, strict=True) if ship.seat == seat and line]
    multiplier = multipliers(losses)[seat] / seats
    own, lateness = state.line_ups[seat] or [], _lateness(state, seat)
    return {
        "minerals": minerals[seat],
        "losses": losses[seat],
        "multiplier": multiplier,
        "points": minerals[seat] * multiplier,
        "score": minerals[seat] * multiplier * seats,
        "guns_at_ships": sum(line[0].ship is not None for line in guns),
        "lateness": lateness,
        "places_last": lateness == 1,
        "ships_left": len(own),
        "next_size": (own or [0])[0] or 0,
        **{f"{name}s_left": state.unplaced(seat).count(size) for size, name in SHIP_NAMES.items()},
        **{f"ends_with_{name}": own[-1:] == [size] for size, name in SHIP_NAMES.items()},
    }


def _lateness(state: State, seat: Seat, legs_ahead: int = 0) -> float:
    """How late the seat places in a leg: 0 if first, and 1 if last."""
    seats = len(state.seats)
    return (seat - (state.first or 0) - legs_ahead) % seats / (seats - 1)


def _scaled(measures: Features, scales: Features) -> dict[str, float]:
    return {name + suffix: value * scale for name, value in measures.items() for suffix, scale in scales.items()}
