"""The easy and normal bots. `easy` points each ship at something; `normal` tries many placements in a mock combat."""

from collections.abc import Callable, Mapping, Sequence
from itertools import islice
from random import Random
from typing import TypeAlias

from games.kit import Action, Agenda, Seat
from games.space_mines.combat import forecast, multipliers
from games.space_mines.field import Field
from games.space_mines.pieces import BATTLESHIP, CRUISER, SCOUT, Ship
from games.space_mines.placements import aimed_at, asteroids, middle, promising
from games.space_mines.state import State
from games.space_mines.steps import Deploy, LineUp, Place

EASY_TRIES, NORMAL_TRIES = 40, 90
EASY_RANGE = (200, 450)
"""How far from its target the easy bot puts a ship's tip."""
LIKELY_MINERALS = {SCOUT: 0.7, CRUISER: 1.2, BATTLESHIP: 0.0}

Lateness: TypeAlias = Mapping[int, float]
"""How late in its line-up a bot wants each size of ship. Sizes less than `SHUFFLE` apart sometimes change places."""
SHUFFLE = 1.3
BIGGEST_FIRST: Lateness = {BATTLESHIP: 0.0, CRUISER: 0.7, SCOUT: 1.4}
BIGGEST_LAST: Lateness = {SCOUT: 0.0, CRUISER: 1.0, BATTLESHIP: 2.0}
CRUISERS_FIRST: Lateness = {CRUISER: 0.0, SCOUT: 1.2, BATTLESHIP: 2.2}

Priority: TypeAlias = Callable[[Sequence[int], Sequence[int], Seat], int]
"""Given each seat's minerals and losses in a mock combat, a number that a seat wants as high as can be."""


def easy(view: State, agenda: Agenda, seat: Seat, rng: Random) -> Action:
    """Points its miners at asteroids and its battleships at rivals, with a beginner's mistakes.

    It leads with its battleships, before there is anything to shoot. It picks on the biggest rival rather than on
    a miner. It leaves room in front of its ships, and never looks for shields or for who is aiming at the spot.
    """
    ask = agenda[0]
    if not isinstance(ask, Deploy):
        return line_up(view, BIGGEST_FIRST, rng)
    targets = asteroids(view)
    if view.next_size(seat) == BATTLESHIP and (rivals := [ship for ship in view.ships if ship.seat != seat]):
        biggest = max(ship.size for ship in rivals)
        targets = [middle(ship, view) for ship in rivals if ship.size == biggest]
    for _ in range(EASY_TRIES):
        if ship := aimed_at(rng.choice(targets), rng.randrange(360), seat, view, [rng.randint(*EASY_RANGE)]):
            return Place(ship.x, ship.y, ship.heading)
    return ask.default(view, seat)


def normal(view: State, agenda: Agenda, seat: Seat, rng: Random) -> Action:
    """Lines up its battleships late, when there is something to aim at, and takes the best of many placements."""
    ask = agenda[0]
    if isinstance(ask, Deploy):
        return ranked(view, ask, NORMAL_TRIES, rng)[0]
    return line_up(view, BIGGEST_LAST, rng)


def line_up(view: State, lateness: Lateness, rng: Random) -> LineUp:
    return LineUp(tuple(sorted(view.options.fleet_sizes, key=lambda size: lateness[size] + SHUFFLE * rng.random())))


def ranked(view: State, ask: Deploy, tries: int, rng: Random, priority: Priority | None = None) -> list[Place]:
    """Returns up to `tries` placements, first the one with the greatest lead after a mock combat.

    The lead counts the earlier legs. With a `priority`, it only breaks ties.
    """
    field, lead = Field.of(view), lead_judge(view, ask.seat)

    def merit(ship: Ship) -> tuple[int, float]:
        minerals, losses = forecast(field.with_ship(ship), view)
        return priority(minerals, losses, ask.seat) if priority else 0, lead(minerals, losses)

    placements = islice(promising(view, ask.seat, rng), 4 * tries + 20)
    ships = sorted(islice(filter(None, placements), tries), key=merit, reverse=True)
    return [Place(ship.x, ship.y, ship.heading) for ship in ships] or [ask.default(view, ask.seat)]


def lead_judge(view: State, placing: Seat) -> Callable[[Sequence[int], Sequence[int]], float]:
    """Returns a function for the seat's lead, given the minerals and losses of a mock combat with its next ship."""
    totals = view.totals
    minerals_to_come = [sum(LIKELY_MINERALS[size] for size in view.unplaced(seat)) for seat in view.seats]
    minerals_to_come[placing] -= LIKELY_MINERALS[view.next_size(placing)]

    def lead(minerals: Sequence[int], losses: Sequence[int]) -> float:
        # A little for each loss avoided, even where it does not change a multiplier yet.
        worth = [
            totals[seat] + (minerals[seat] + minerals_to_come[seat]) * multiplier - 0.4 * losses[seat]
            for seat, multiplier in enumerate(multipliers(losses))
        ]
        own = worth.pop(placing)
        return own - (max(worth) + sum(worth) / len(worth)) / 2

    return lead
