"""What each of the eleven actions does at once."""

from typing import Literal, Self

from msgspec.structs import replace

from games.kit import Fact, PublicFact, Seat, Sight, joined
from games.tf22_mine.actions import Attack, Collect, Cross, Deliver, Jump, OreAction, Shift, Trap, TurnCard, Walk
from games.tf22_mine.cards import Card, Colour, Side, Way, covered, turned
from games.tf22_mine.places import Cell, Station, station_name
from games.tf22_mine.state import State, crew_name, name_of

Gait = Literal["walk", "cross", "jump"]
GAITS: dict[type, Gait] = {Walk: "walk", Cross: "cross", Jump: "jump"}


class CardTurned(Fact[State], frozen=True):
    seat: Seat
    cell: Cell
    way: Way
    card: Card
    unseen: Side | None

    def apply(self, state: State) -> None:
        state.mine[self.cell] = self.card
        if self.unseen:
            state.unseen[self.cell] = self.unseen

    def seen_by(self, sight: Sight) -> Self:
        return replace(self, card=covered(self.card, self.unseen))

    def text(self) -> str:
        if self.way == "rotate":
            return f"{name_of(self.seat)} rotates {self.cell}."
        side = "long" if self.way == "flip_long" else "short"
        return f"{name_of(self.seat)} flips {self.cell} over the {side} side, to {self.card.upper.colour}."


class CrewMoved(PublicFact[State], frozen=True):
    seat: Seat
    crew: Colour
    gait: Gait
    start: Cell
    to: Cell

    def apply(self, state: State) -> None:
        state.crews[self.crew].cell = self.to

    def text(self) -> str:
        verb = {"walk": "walks", "cross": "crosses", "jump": "takes a secret tunnel"}[self.gait]
        return f"{crew_name(self.seat, self.crew)} {verb} from {self.start} to {self.to}."


class RaniumCollected(PublicFact[State], frozen=True):
    seat: Seat
    crew: Colour
    cell: Cell

    def apply(self, state: State) -> None:
        state.ranium.remove(self.cell)
        state.crews[self.crew].ranium += 1

    def text(self) -> str:
        return f"{crew_name(self.seat, self.crew)} collects Ranium on {self.cell}."


class Attacked(PublicFact[State], frozen=True):
    seat: Seat
    crew: Colour
    defender: Seat
    target: Colour
    cell: Cell

    def apply(self, state: State) -> None:
        pass

    def text(self) -> str:
        return f"{crew_name(self.seat, self.crew)} attacks {crew_name(self.defender, self.target)} on {self.cell}."


class FreighterShifted(PublicFact[State], frozen=True):
    seat: Seat
    station: Station
    to: Station

    def apply(self, state: State) -> None:
        state.freighters[state.freighters.index(self.station)] = self.to

    def text(self) -> str:
        return f"{name_of(self.seat)} shifts a freighter from {station_name(self.station)} to {station_name(self.to)}."


class Delivered(PublicFact[State], frozen=True):
    seat: Seat
    crew: Colour
    start: Cell
    station: Station
    units: int
    base: Cell

    def apply(self, state: State) -> None:
        crew, player = state.crews[self.crew], state.players[self.seat]
        crew.ranium -= self.units
        crew.cell = self.base
        player.markers += self.units
        player.delivered += self.units
        state.aboard += self.units

    def text(self) -> str:
        crew = crew_name(self.seat, self.crew)
        return f"{crew} delivers {self.units} Ranium {station_name(self.station)}, and returns to {self.base}."


class TrapSprung(PublicFact[State], frozen=True):
    seat: Seat
    start: Cell
    to: Cell
    dropped: dict[Colour, int]
    """Each trapped crew, with the Ranium that it leaves behind."""

    def apply(self, state: State) -> None:
        for colour, units in self.dropped.items():
            state.crews[colour].cell = self.to
            state.crews[colour].ranium -= units
            state.ranium += [self.start] * units

    def text(self) -> str:
        crews = f"the {joined(self.dropped)} {'crews' if len(self.dropped) > 1 else 'crew'}"
        left = f" {units} Ranium stays behind." if (units := sum(self.dropped.values())) else ""
        return f"{name_of(self.seat)}'s trap sends {crews} from {self.start} to {self.to}.{left}"


def effect(state: State, seat: Seat, action: OreAction) -> Fact[State]:
    """Returns the fact that a legal action leads to at once."""
    if isinstance(action, TurnCard):
        unseen = state.unseen.get(action.cell)
        if unseen and action.way != "rotate":
            unseen = "upper" if unseen == "lower" else "lower"
        return CardTurned(seat, action.cell, action.way, turned(state.mine[action.cell], action.way), unseen)
    if isinstance(action, Shift):
        return FreighterShifted(seat, action.station, action.to)
    crew = state.crews[action.crew]
    match action:
        case Collect():
            return RaniumCollected(seat, action.crew, crew.cell)
        case Attack():
            return Attacked(seat, action.crew, state.owner(action.target), action.target, crew.cell)
        case Deliver():
            return Delivered(seat, action.crew, crew.cell, action.station, action.units, crew.base)
        case Trap():
            drops = state.options.trap == "drop"
            dropped = {rival: state.crews[rival].ranium if drops else 0 for rival in state.rivals_beside(action.crew)}
            return TrapSprung(seat, crew.cell, action.to, dropped)
        case _:
            return CrewMoved(seat, action.crew, GAITS[type(action)], crew.cell, action.to)
