"""The Combat phase: players take turns to pick a fight or a raid, until none is left."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from games.kit import Agenda, Ask, Pick, PublicFact, Seat, Step, Table, counted, joined
from games.planet_xs.actions import Attack, Lose, Wound
from games.planet_xs.attacks import attacks, expected_losses, lone_raiders, strengths
from games.planet_xs.bases import worth
from games.planet_xs.components import CREW_NAMES
from games.planet_xs.hands import draw_cards
from games.planet_xs.looting import BreakIn
from games.planet_xs.places import DEFEND, facing_at, place_name
from games.planet_xs.state import Fight, State, name_of
from games.planet_xs.windows import OpenWindow


class CombatPicked(PublicFact[State], frozen=True):
    seat: Seat
    place: str
    opponent: Seat

    def apply(self, state: State) -> None:
        pass

    def text(self) -> str:
        if self.place in CREW_NAMES:
            return f"{name_of(self.seat)} raids {place_name(self.place)}."
        return f"{name_of(self.seat)} fights {name_of(self.opponent)} at {place_name(self.place)}."


class DiceRolled(PublicFact[State], frozen=True):
    fight: Fight

    def apply(self, state: State) -> None:
        assert state.report is not None
        state.report.fights.append(self.fight)

    def text(self) -> str:
        rolls = zip(self.fight.seats, self.fight.dice, strict=True)
        return "; ".join(f"{name_of(seat)} rolls {', '.join(map(str, dice))}" for seat, dice in rolls) + "."


class RollSettled(PublicFact[State], frozen=True):
    fight: Fight

    def apply(self, state: State) -> None:
        state.update_fight(self.fight)

    def text(self) -> str:
        return ""


class CrewFell(PublicFact[State], frozen=True):
    """A seat's crew are wounded, or its droids lost. `places` holds the post that each wounded one leaves."""

    seat: Seat
    places: tuple[str, ...]
    wounds: tuple[Wound, ...]
    droids: int = 0

    def apply(self, state: State) -> None:
        crew = state.crews[self.seat]
        crew.droids -= self.droids
        for place, wound in zip(self.places, self.wounds, strict=True):
            crew.post(place, -1)
            crew.wounded[wound] += 1

    def text(self) -> str:
        wounds = joined(counted(number, f"{wound} wound") for wound, number in Counter(self.wounds).items())
        harm = [f"takes {wounds}"] if wounds else []
        if self.droids:
            harm.append(f"loses {counted(self.droids, 'droid')}")
        return f"{name_of(self.seat)} {joined(harm)}."


class NextPick(Step[State], frozen=True):
    """Finds who picks the next fight: clockwise from `after`, or starting with the first player."""

    after: Seat | None = None

    def run(self, table: Table[State]) -> Agenda:
        state = table.state
        for seat in state.clockwise_from(state.first if self.after is None else self.after + 1):
            if choices := attacks(state, seat):
                return [PickCombat(seat)] if len(choices) > 1 else _begin(table, seat, choices[0])
        return []


class PickCombat(Ask[State, Attack], frozen=True):
    seat: Seat

    lesson = (
        "Each side rolls a die per crew, and the dice are paired, highest with highest. The lower die of a pair is "
        "wounded; a tie wounds both. Every fight must happen: you choose only the order, and the opponent."
    )

    def seats(self, state: State) -> Sequence[Seat]:
        return [self.seat]

    def text(self, state: State, seat: Seat) -> str:
        return "Pick your next fight"

    def choose(self, state: State, seat: Seat, pick: Pick) -> Attack:
        pick.kind(Attack)
        choices = attacks(state, seat)
        places = dict.fromkeys(each.place for each in choices)
        place = pick.one_of("place", places, f"You have no fight there. You can pick {', '.join(places)}.")
        opponents = (each.opponent for each in choices if each.place == place)
        return Attack(place, pick.one_of("opponent", opponents, "That seat is not your opponent there."))

    def default(self, state: State, seat: Seat) -> Attack:
        return attacks(state, seat)[0]

    def resolve(self, table: Table[State], seat: Seat, action: Attack) -> Agenda:
        return _begin(table, seat, action)

    def preview(self, state: State, seat: Seat, action: Attack) -> Sequence[str]:
        own, other = strengths(state, seat, action)
        if not other:
            return [f"{name_of(action.opponent)} has no defender: {counted(own, 'raider')} will loot."]
        lost, wounded = expected_losses(own, other)
        return [
            f"At {place_name(action.place)}: your {counted(own, 'die', 'dice')} against {other}.",
            f"On average you lose {lost:.1f} crew and they lose {wounded:.1f}.",
        ]


class Roll(Step[State], frozen=True):
    seat: Seat
    place: str
    opponent: Seat

    def run(self, table: Table[State]) -> Agenda:
        sizes = strengths(table.state, self.seat, Attack(self.place, self.opponent))
        if not all(sizes):
            return []
        own, other = ([table.chance.between("combat_die", 1, 6) for _ in range(size)] for size in sizes)
        seats = (self.seat, self.opponent)
        table.record(DiceRolled(Fight(self.place, seats, (tuple(sorted(own)[::-1]), tuple(sorted(other)[::-1])))))
        return [OpenWindow("roll", seats), Settle()]


class Settle(Step[State], frozen=True):
    def run(self, table: Table[State]) -> Agenda:
        state, fight = table.state, table.state.fight
        attacker, defender = fight.seats
        is_raid = fight.place in CREW_NAMES
        attacking, defending = wounds_of(state, 0), wounds_of(state, 1)
        droids = droids_lost(state)
        defending = defending[droids:]
        table.record(RollSettled(replace(fight, wounds=(attacking, defending))))
        if defending or droids:
            table.record(CrewFell(defender, (DEFEND if is_raid else fight.place,) * len(defending), defending, droids))
        places = lone_raiders(state, attacker, defender) if is_raid else [fight.place] * len(attacking)
        if 0 < len(attacking) < len(places):
            return [ChooseCasualties(), DrawForWounds()]
        if attacking:
            table.record(CrewFell(attacker, tuple(places), attacking))
        return [DrawForWounds()]


class ChooseCasualties(Ask[State, Lose], frozen=True):
    lesson = "Your raiders fought as one group, so you say which of them fell. Only survivors loot their facings."

    def seats(self, state: State) -> Sequence[Seat]:
        return state.fight.seats[:1]

    def text(self, state: State, seat: Seat) -> str:
        return f"Choose {counted(len(wounds_of(state, 0)), 'raider')} to lose"

    def choose(self, state: State, seat: Seat, pick: Pick) -> Lose:
        pick.kind(Lose)
        fallen = len(wounds_of(state, 0))
        return Lose(pick.some_of("places", lone_raiders(state, *state.fight.seats), fallen, fallen))

    def default(self, state: State, seat: Seat) -> Lose:
        places = sorted(lone_raiders(state, *state.fight.seats), key=lambda each: worth(facing_at(state, each).cubes))
        return Lose(tuple(places[: len(wounds_of(state, 0))]))

    def resolve(self, table: Table[State], seat: Seat, action: Lose) -> Agenda:
        table.record(CrewFell(seat, action.places, wounds_of(table.state, 0)))
        return []

    def preview(self, state: State, seat: Seat, action: Lose) -> Sequence[str]:
        left = (each for each in lone_raiders(state, *state.fight.seats) if each not in action.places)
        kept = (f"{place_name(each)} (which holds {worth(facing_at(state, each).cubes)} points)" for each in left)
        return [f"You go on raiding {joined(kept)}."]


class DrawForWounds(Step[State], frozen=True):
    def run(self, table: Table[State]) -> Agenda:
        fight = table.state.fight
        for seat, wounds in zip(fight.seats, fight.wounds or (), strict=True):
            draw_cards(table, seat, wounds.count("major"), "for a major wound")
        return []


def _begin(table: Table[State], seat: Seat, attack: Attack) -> Agenda:
    table.record(CombatPicked(seat, attack.place, attack.opponent))
    roll = Roll(seat, attack.place, attack.opponent)
    if attack.place in CREW_NAMES:
        return [OpenWindow("raid", (attack.opponent,)), roll, BreakIn(seat, attack.opponent), NextPick(seat)]
    return [roll, NextPick(seat)]


def droids_lost(state: State) -> int:
    """Returns how many droids the latest roll destroys. They take the defender's first wounds in a raid."""
    droids = state.crews[state.fight.seats[1]].droids if state.fight.place in CREW_NAMES else 0
    return min(droids, len(wounds_of(state, 1)))


def wounds_of(state: State, side: int) -> tuple[Wound, ...]:
    """One side's wounds from the latest roll, pair by pair. The AI is never worse than moderately hurt."""
    worst: Wound = "moderate" if state.fight.seats[side] in state.automated else "major"
    wounds = filter(None, (pair.wound(side) for pair in state.fight.pairs))
    return tuple(worst if wound == "major" else wound for wound in wounds)
