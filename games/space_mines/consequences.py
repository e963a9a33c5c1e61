"""What a combat would do a few ships later, for explaining a seat's decisions. Worths are in points."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from games.kit import Consequence, Fact, Seat
from games.space_mines.combat import fight, forecast, multipliers
from games.space_mines.facts import LegBegun, ShipBumped, ShipPlaced
from games.space_mines.field import Field
from games.space_mines.pieces import BATTLESHIP, COLOURS, SHIP_NAMES, Ship
from games.space_mines.state import State

MINERALS, SHIPS = ("mineral", "minerals"), ("ship", "ships")
A_LOSS, A_MINERAL = 1.5, 1.5
EXPOSED = "placing ships where they can be shot"
NO_KILLS = "passing up shots at rival ships"


def consequences(view: State, end: State, facts: Sequence[Fact[State]], seat: Seat) -> Iterator[Consequence]:
    name, placed = COLOURS[seat], _placed_in_this_leg(facts)
    state = replace(view, ships=(*view.ships, *placed))
    new = next((each for each in placed if each.seat == seat), None) if view.line_ups[seat] else None
    field = Field.of(state)
    minerals, losses = forecast(field, state)
    # A battleship cannot mine, so it earns minerals only by what it destroys.
    too_few = NO_KILLS if new and new.size == BATTLESHIP else "placing ships where they mine too little"
    for each in state.seats:
        share, habit = (1, too_few) if each == seat else (-1 / (len(state.seats) - 1), NO_KILLS)
        yield Consequence(
            f"{COLOURS[each]} mines {{}}", share * A_MINERAL * minerals[each], habit, minerals[each], MINERALS
        )
    yield from _kills(field, state, seat, new)
    if lower := len(state.seats) - multipliers(losses)[seat]:
        text = f"{name} ends up with more lost ships than a rival, and so a lower multiplier"
        yield Consequence(text, -lower * minerals[seat], EXPOSED)
    for rival in state.seats:
        if rival != seat and (lower := len(state.seats) - multipliers(losses)[rival]):
            text = f"{COLOURS[rival]} ends up with more lost ships than a rival, and so a lower multiplier"
            yield Consequence(text, lower * minerals[rival] / (len(state.seats) - 1), NO_KILLS)
    if any(isinstance(each, ShipBumped) and each.ship.seat == seat for each in facts):
        yield Consequence(f"{name} loses the ship by touching another piece", -A_LOSS, "touching other pieces")
    if not view.line_ups[seat] and (line_up := end.line_ups[seat]) and line_up[-1] != BATTLESHIP:
        text = f"{name} has no battleship left for last, when there is most to aim at"
        yield Consequence(text, -A_LOSS, "lining up battleships too early")


def _placed_in_this_leg(facts: Sequence[Fact[State]]) -> list[Ship]:
    last = next((index for index, fact in enumerate(facts) if isinstance(fact, LegBegun)), len(facts))
    return [fact.ship for fact in facts[:last] if isinstance(fact, ShipPlaced)]


def _kills(field: Field, state: State, seat: Seat, new: Ship | None) -> Iterator[Consequence]:
    name, shots = COLOURS[seat], (shot for volley in fight(field, state) for shot in volley.shots)
    killers = {each.contact.ship: state.ships[each.ship] for each in shots if each.outcome == "kill" and each.contact}
    for index, killer in killers.items():
        assert index is not None
        victim = state.ships[index]
        whose = f"{name}'s new {SHIP_NAMES[victim.size]}" if victim == new else victim.name
        if victim.seat == seat == killer.seat:
            text = f"{name}'s own {SHIP_NAMES[killer.size]} destroys {whose}"
            yield Consequence(text, -2 * A_LOSS, "aiming through friendly ships")
        elif victim == new:
            yield Consequence(f"{COLOURS[killer.seat]} destroys {whose}", -A_LOSS, EXPOSED)
        elif victim.seat == seat:
            yield Consequence(f"{name} loses {{}}", -A_LOSS, EXPOSED, 1, SHIPS)
        elif killer.seat == seat:
            yield Consequence(f"{name} destroys {{}}", A_LOSS, NO_KILLS, 1, SHIPS)
