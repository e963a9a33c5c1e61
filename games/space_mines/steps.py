"""The course of a match: lay the field, line up, deploy, fight, score. Each further leg starts at the line-ups."""

from collections import Counter
from collections.abc import Sequence

from games.kit import (
    Action,
    Agenda,
    Ask,
    End,
    Pick,
    Refusal,
    Result,
    Reveal,
    SealedAsk,
    Seat,
    Step,
    Table,
    counted,
    joined,
)
from games.space_mines.combat import Fired, fight, forecast, loss, multipliers, scores
from games.space_mines.facts import (
    FieldLaid,
    LegBegun,
    LegScored,
    LineUpSealed,
    LineUpsKeptSecret,
    LineUpsShown,
    ShipBumped,
    ShipPlaced,
    VolleyFired,
    by_seat,
)
from games.space_mines.field import Field, touched_by
from games.space_mines.geometry import FIELD, distance_to_border, inside_field, point_at, triangle
from games.space_mines.layout import scatter
from games.space_mines.pieces import COLOURS, SHIP_NAMES, Ship
from games.space_mines.state import Shot, State

OUTSIDE = "The whole ship must lie inside the field."


class LineUp(Action, frozen=True):
    sizes: tuple[int, ...]


class Place(Action, frozen=True):
    x: int
    y: int
    heading: int

    def ship(self, state: State, seat: Seat) -> Ship:
        return Ship(seat, state.next_size(seat), self.x, self.y, self.heading)


class LayField(Step[State], frozen=True):
    def run(self, table: Table[State]) -> Agenda:
        seats, options = table.state.seats, table.state.options
        uprights = options.layout or scatter(len(seats), options, table.chance)
        first = table.chance.choice("first_player", seats) if options.first is None else options.first
        table.record(FieldLaid(uprights, first))
        return _leg(first)


class NextLeg(Reveal[State], frozen=True):
    """Clears the field for the next seat to start.

    As a `Reveal` it is an event of its own, so a review can stop at the field as the combat left it.
    """

    def run(self, table: Table[State]) -> Agenda:
        state = table.state
        assert state.first is not None
        first = (state.first + 1) % len(state.seats)
        table.record(LegBegun(state.leg + 1, first))
        return _leg(first)


class OrderFleet(SealedAsk[State, LineUp], frozen=True):
    lesson = (
        "Your ships enter the field in this order, from the left. Early ships get the best spots beside the "
        "asteroids; late ships can aim at what is already there. Everyone decides at once, in secret."
    )

    def seats(self, state: State) -> Sequence[Seat]:
        return state.seats

    def answered(self, state: State, seat: Seat) -> bool:
        return state.line_ups[seat] is not None

    def text(self, state: State, seat: Seat) -> str:
        return f"Order your fleet for leg {state.leg}" if state.leg > 1 else "Put your fleet in order"

    def choose(self, state: State, seat: Seat, pick: Pick) -> LineUp:
        pick.kind(LineUp)
        fleet = state.options.fleet_sizes
        ships = joined(
            f"{counted(fleet.count(size), name)} (size {size})" for size, name in SHIP_NAMES.items() if size in fleet
        )
        refusal = f"A line-up holds your whole fleet and nothing else: {ships}."
        return LineUp(pick.some_of("sizes", fleet, len(fleet), len(fleet), refusal))

    def default(self, state: State, seat: Seat) -> LineUp:
        return LineUp(tuple(state.options.fleet_sizes))

    def seal(self, seat: Seat, action: LineUp) -> LineUpSealed:
        return LineUpSealed(seat, action.sizes)


class RevealLineUps(Reveal[State], frozen=True):
    def run(self, table: Table[State]) -> Agenda:
        if table.state.options.lineups == "secret":
            table.record(LineUpsKeptSecret())
        else:
            table.record(LineUpsShown(tuple(tuple(sizes or ()) for sizes in table.state.line_ups)))
        return []


class Deploy(Ask[State, Place], frozen=True):
    seat: Seat

    lesson = (
        "A ship shoots straight ahead from its tip, once everyone has placed. Point cruisers and scouts at "
        "asteroids to mine, and battleships at rival ships. The flat base is a shield; any other hit destroys."
    )

    def seats(self, state: State) -> Sequence[Seat]:
        return [self.seat]

    def text(self, state: State, seat: Seat) -> str:
        return f"Place your {SHIP_NAMES[state.next_size(seat)]}"

    def choose(self, state: State, seat: Seat, pick: Pick) -> Place:
        pick.kind(Place)
        place = Place(
            pick.number("x", 0, FIELD, OUTSIDE),
            pick.number("y", 0, FIELD, OUTSIDE),
            pick.number("heading", 0, 359, "A heading is a whole number of degrees, from 0 to 359."),
        )
        ship = place.ship(state, seat)
        if not inside_field(triangle(ship, state.components)):
            raise Refusal(OUTSIDE)
        if state.options.bump == "reject" and (piece := touched_by(ship, state)):
            raise Refusal(f"A ship may not touch another piece, and there it would touch {piece.name}.")
        return place

    def default(self, state: State, seat: Seat) -> Place:
        """Places the ship as far right as there is room, pointing off the field."""
        pyramid = state.components.pyramid(state.next_size(seat))
        places = (
            Place(x, y, 0)
            for stride in (2 * pyramid.half_width + 1, 1)
            for x in range(FIELD, pyramid.length - 1, -stride)
            for y in range(pyramid.half_width, FIELD - pyramid.half_width + 1, stride)
        )
        return next(place for place in places if not touched_by(place.ship(state, seat), state))

    def resolve(self, table: Table[State], seat: Seat, action: Place) -> Agenda:
        state = table.state
        ship = action.ship(state, seat)
        table.record(ShipBumped(ship, loss(ship, state.options)) if touched_by(ship, state) else ShipPlaced(ship))
        following = (seat + 1) % len(state.seats)
        return [Deploy(following)] if state.line_ups[following] else []

    def preview(self, state: State, seat: Seat, action: Place) -> Sequence[str]:
        ship = action.ship(state, seat)
        if piece := touched_by(ship, state):
            return [f"Warning: this touches {piece.name}, so you would lose the ship."]
        field = Field.of(state).with_ship(ship)
        standing = by_seat(_added(state.totals, scores(*forecast(field, state))))
        in_all = ", in all" if state.leg_scores else ""
        return [_describe_newest_ship(field, state), f"If combat began now{in_all}: {standing}."]


class Combat(Reveal[State], frozen=True):
    def run(self, table: Table[State]) -> Agenda:
        state = table.state
        for number, (fired, mined, lost) in enumerate(fight(Field.of(state), state), start=1):
            shots = tuple(_shot(each, state) for each in fired)
            killed = {shot.target for shot in shots if shot.outcome == "kill"}
            destroyed = tuple(ship for index, ship in enumerate(state.ships) if index in killed)
            table.record(VolleyFired(number, shots, destroyed, tuple(mined), tuple(lost)))
        if not state.has_legs:
            return [End(_result_of_one_leg(state))]
        points = tuple(scores(state.minerals, state.losses))
        table.record(LegScored(state.leg, points, _added(state.totals, points)))
        return [NextLeg() if state.leg < state.options.legs else End(_result_of_all_legs(state))]


def _leg(first: Seat) -> Agenda:
    return [OrderFleet(), RevealLineUps(), Deploy(first), Combat()]


def _added(totals: Sequence[int], points: Sequence[int]) -> tuple[int, ...]:
    return tuple(total + more for total, more in zip(totals, points, strict=True))


def _result_of_one_leg(state: State) -> Result:
    sums = (
        f"{COLOURS[seat]} {state.minerals[seat]}×{multiplier}"
        for seat, multiplier in enumerate(multipliers(state.losses))
    )
    reason = f"Minerals times the bonus for fewest losses: {', '.join(sums)}."
    return Result.highest(scores(state.minerals, state.losses), reason)


def _result_of_all_legs(state: State) -> Result:
    sums = (f"{COLOURS[seat]} {'+'.join(str(leg[seat]) for leg in state.leg_scores)}" for seat in state.seats)
    return Result.highest(state.totals, f"The {state.options.legs} legs added up: {', '.join(sums)}.")


def _shot(fired: Fired, state: State) -> Shot:
    ship, contact = state.ships[fired.ship], fired.contact
    x, y = point_at(ship, contact.distance if contact else distance_to_border(ship))
    return Shot(fired.ship, fired.outcome, contact.ship if contact else None, x, y)


def _describe_newest_ship(field: Field, state: State) -> str:
    """Describes what the newest ship would do, and suffer, in a combat on this field."""
    newest = len(field.ships) - 1
    victims, mined, end, idle, warning = Counter[str](), 0, "", "achieves nothing", ""
    for result in fight(field, state):
        for ship, outcome, contact in result.shots:
            if outcome == "mine" and ship == newest:
                mined += 1
            if outcome == "kill" and contact and ship == newest:
                victims[contact.piece.name] += 1
                if contact.ship is not None and field.ships[contact.ship][0].seat == field.ships[newest][0].seat:
                    warning = "Warning: friendly fire. "
            elif outcome == "shield" and ship == newest:
                idle = "achieves nothing: it hits a shield"
            elif outcome == "kill" and contact and contact.ship == newest:
                end = f" {field.ships[ship][0].name} destroys it."
    destroyed = joined(name if number == 1 else f"{number} of {name}s" for name, number in victims.items())
    deeds = [f"destroys {destroyed}"] if victims else []
    if mined:
        deeds.append(f"mines {mined}")
    return f"{warning}This ship {joined(deeds) or idle}.{end}"
