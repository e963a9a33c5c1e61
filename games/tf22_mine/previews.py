"""Describes a drafted action in words."""

from games.kit import Seat, counted, joined
from games.tf22_mine.actions import Attack, Collect, Cross, Deliver, Jump, OreAction, Shift, Trap, TurnCard, Walk
from games.tf22_mine.cards import Way
from games.tf22_mine.fights import odds
from games.tf22_mine.places import station_name
from games.tf22_mine.state import State, name_of

TURNINGS: dict[Way, str] = {
    "rotate": "Rotate {}",
    "flip_long": "Flip {} ↕",
    "flip_short": "Flip {} ↔",
}
MOVES = {Walk: "walks", Cross: "crosses", Jump: "takes the secret tunnel"}


def describe_action(state: State, action: OreAction) -> str:
    if isinstance(action, TurnCard):
        return TURNINGS[action.way].format(action.cell)
    if isinstance(action, Shift):
        return f"Shift a freighter to {station_name(action.to)}"
    crew = action.crew.capitalize()
    match action:
        case Collect():
            return f"{crew} collects Ranium on {state.crews[action.crew].cell}"
        case Attack():
            return f"{crew} attacks {name_of(state.owner(action.target))}'s {action.target} crew"
        case Deliver():
            return f"{crew} delivers {action.units} Ranium {station_name(action.station)}"
        case Trap():
            return f"{crew} traps {joined(state.rivals_beside(action.crew))}, sending them to {action.to}"
        case _:
            return f"{crew} {MOVES[type(action)]} to {action.to}"


def outlook(state: State, seat: Seat, action: OreAction) -> list[str]:
    """Describes what would follow a fight or a delivery. Other actions get no sentence."""
    if isinstance(action, Attack):
        basis = "Odds with random cards" if state.options.symbols == "strategy" else "Odds"
        chances = odds(state, action.crew, action.target).in_words()
        return [f"{basis}: {chances}.", f"If you win, you go home to {state.crews[action.crew].base} with 1 Ranium."]
    if isinstance(action, Deliver):
        markers = state.players[seat].markers + action.units
        if markers >= state.markers_to_win:
            return ["This wins the game."]
        home = state.crews[action.crew].base
        return [f"You will have {counted(markers, 'marker')} of {state.markers_to_win}, and go home to {home}."]
    return []
