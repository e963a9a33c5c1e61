"""The places that a player can tap on the board, with the actions that each stands for."""

from typing import NamedTuple

from games.kit import Seat
from games.tf22_mine import tunnels
from games.tf22_mine.actions import Jump, OreAction, Shift, Trap, cost, price
from games.tf22_mine.cards import Colour
from games.tf22_mine.places import Station, clockwise
from games.tf22_mine.routes import Traveller, delivery, docks, explore
from games.tf22_mine.state import State

Reach = dict[str, list[OreAction]]
"""The actions that lead to each place, keyed by cell or by a station's `place_of`."""


class Piece(NamedTuple):
    """A crew, trap or freighter that a player can select on the board."""

    id: str
    place: str
    hint: str
    reach: Reach


def place_of(station: Station) -> str:
    return f"station-{station}"


def pieces(state: State, seat: Seat, ore: int) -> list[Piece]:
    found = []
    for crew in state.players[seat].crews:
        cell, reach = state.crews[crew].cell, crew_reach(state, crew, ore)
        found.append(Piece(f"crew-{crew}", cell, _hint(reach), reach))
        if ore >= price(Trap) and state.rivals_beside(crew) and (cells := tunnels.same_colour(state, cell)):
            traps: Reach = {to: [Trap(crew, to)] for to in cells}
            found.append(Piece(f"trap-{crew}", "", "Tap the card to send them to.", traps))
    for station in state.freighters:
        hint = "Tap a lit station to shift it there."
        found.append(Piece(f"freighter-{station}", place_of(station), hint, freighter_reach(state, station, ore)))
    return found


def _hint(reach: Reach) -> str:
    if not reach:
        return "No way leads from here. Turn a card first."
    jumps = any(isinstance(action, Jump) for actions in reach.values() for action in actions)
    hint = "Tap a lit place to go there for its price. Keep 1 ore to collect Ranium."
    return f"{hint} Dotted places are by secret tunnel." if jumps else hint


def crew_reach(state: State, crew: Colour, ore: int) -> Reach:
    """The cheapest way to each card and freighter, with the cards and freighters as they are."""
    found: Reach = {}
    traveller, units = Traveller.of(state, crew), state.deliverable(crew)
    for spot in explore(traveller, ore, turning=False):
        ways = {spot.cell: spot.actions(crew)} if spot.cost else {}
        for dock in docks(spot):
            if units and dock in state.freighters:
                ways[place_of(dock)] = [*delivery(traveller, spot, dock, dock, units).actions]
        for place, actions in ways.items():
            if cost(actions) < (cost(found[place]) if place in found else ore + 1):
                found[place] = actions
    return found


def freighter_reach(state: State, station: Station, ore: int) -> Reach:
    found: Reach = {}
    for direction in (-1, 1):
        at, actions = station, list[OreAction]()
        while len(actions) < ore and (to := clockwise(at, direction)) not in state.freighters:
            at, actions = to, [*actions, Shift(at, to)]
            found[place_of(to)] = actions
    return found
