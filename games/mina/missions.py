"""The arithmetic of a mission. The rules, the mission screen and the bots all read it from here."""

from collections.abc import Sequence
from functools import lru_cache
from math import comb
from typing import NamedTuple

from msgspec import msgpack

from games.kit import Seat
from games.mina.state import CONSORTIUM, Mission, MissionKind, State, divided_up

CAPTURE_COST = CAPTURE_RISK = 3
FIRST_BONUS: dict[MissionKind, int] = {"prospecting": 5, "capture": 10}
MISSION_KINDS = tuple(FIRST_BONUS)
PROCESSING_RP = 1
REMEMBERED_FORECASTS = 64


class Sum(NamedTuple):
    """A total that keeps its named terms, for the board to show. It is never below `floor`."""

    terms: dict[str, int]
    floor: int

    @property
    def total(self) -> int:
        return max(self.floor, sum(self.terms.values()))


class Reward(NamedTuple):
    """What each leader of a group gets, before any lender's share and any processing."""

    prestige: int
    rp: int
    bonus: int
    """The bonus for being first, already counted in `prestige`."""


def cost_of(state: State, seat: Seat, asteroid: str, kind: MissionKind) -> Sum:
    terms = {
        "▲ risk": state.components.asteroids[asteroid].risk,
        "capture": CAPTURE_COST if kind == "capture" else 0,
        "opportunity": -state.window[asteroid],
        "advances": -state.levels.cost,
        "Consortium": -1 if seat == CONSORTIUM else 0,
    }
    return Sum(terms, floor=1)


def risk_of(state: State, group: Sequence[Mission], later: int = 0) -> Sum:
    """How many risk cards the group draws, now or some turns `later`."""
    terms = {
        "▲ risk": state.components.asteroids[group[0].asteroid].risk,
        "capture": CAPTURE_RISK if group[0].kind == "capture" else 0,
        "extra turns": max(mission.extra_turns for mission in group) + later,
        "advances": -state.levels.risk,
        "joint mission": -1 if len(group) > 1 else 0,
    }
    return Sum(terms, floor=0)


def failure_chance(state: State, risk: int) -> float:
    return _chance_of_drawing(len(state.components.risk_cards), state.components.failures, risk)


def damage_chance(state: State, risk: int) -> float:
    """Returns the chance that a mission succeeds, but damages a module."""
    deck = state.components
    return _chance_of_drawing(len(deck.risk_cards), deck.failures_and_damage, risk) - failure_chance(state, risk)


def describe_risk(state: State, risk: int) -> str:
    damage = damage_chance(state, risk)
    return f"The chance of failure is {failure_chance(state, risk):.0%}" + (
        f", and of damage {damage:.0%}." if damage else "."
    )


@lru_cache(1024)
def _chance_of_drawing(cards: int, bad: int, risk: int) -> float:
    """Returns the chance of drawing any of the bad cards."""
    drawn = min(risk, cards)
    return 1 - comb(cards - bad, drawn) / comb(cards, drawn)


def loaded(state: State, mission: Mission) -> int:
    """Returns the mission's cargo after one more extraction."""
    return min(state.levels.load, mission.cargo + state.levels.extraction)


def reward_of(state: State, group: Sequence[Mission], cargo: int, outrun: bool = False) -> Reward:
    card, kind = state.components.asteroids[group[0].asteroid], group[0].kind
    bonus = 0 if outrun or kind in state.firsts else FIRST_BONUS[kind]
    if kind == "capture":
        prestige, rp = card.risk, card.resources
    else:
        prestige, rp = divided_up(card.risk, 2), min(cargo, card.resources)
    return Reward(divided_up(prestige + bonus, len(group)), divided_up(rp, len(group)), bonus)


def processing(state: State, seat: Seat) -> int:
    """Returns the extra RP that the seat's processing module adds to a success."""
    return PROCESSING_RP if "processing" in state.kinds_of(seat, "iss") else 0


class Forecast(NamedTuple):
    """A mission that has not been launched, as it would go if nobody else launched after it."""

    asteroid: str
    kind: MissionKind
    cost: Sum
    risk: Sum
    failure: float
    reward: Reward
    partners: tuple[Seat, ...]
    forestalled: float
    """The chance that a capture takes the asteroid away before it can be prospected."""
    outrun: bool
    """Whether a mission that is resolved earlier may win the bonus for being first. If so, `reward` omits it."""

    @property
    def success(self) -> float:
        return (1 - self.failure) * (1 - self.forestalled)


def forecast(state: State, seat: Seat, asteroid: str, kind: MissionKind) -> Forecast:
    partners = state.group(asteroid, kind)
    group = [*partners, Mission(seat, asteroid, kind)]
    risk = risk_of(state, group)
    captors = state.group(asteroid, "capture") if kind == "prospecting" else []
    turn = min(mission.leader for mission in group)
    outrun = kind not in state.firsts and any(each.kind == kind and each.leader < turn for each in state.missions)
    return Forecast(
        asteroid,
        kind,
        cost_of(state, seat, asteroid, kind),
        risk,
        failure_chance(state, risk.total),
        reward_of(state, group, sum(loaded(state, mission) for mission in group), outrun),
        tuple(mission.leader for mission in partners),
        1 - failure_chance(state, risk_of(state, captors).total) if captors else 0,
        outrun,
    )


def affordable(state: State, seat: Seat, rp: int) -> list[Forecast]:
    """Returns the forecast of every mission that costs at most `rp`."""
    if rp < 1:
        return []
    # A bot asks again before each purchase, and a search a thousand times, while none of this has changed.
    known, key = (
        state.components.remembered,
        msgpack.encode([seat, state.window, state.levels, state.missions, state.firsts]),
    )
    if (forecasts := known.get(key)) is None:
        if len(known) >= REMEMBERED_FORECASTS:
            known.clear()
        every = (forecast(state, seat, asteroid, kind) for asteroid in state.targets for kind in MISSION_KINDS)
        forecasts = known[key] = [(each.cost.total, each) for each in every]
    return [each for cost, each in forecasts if cost <= rp]
