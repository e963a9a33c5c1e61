"""Standing orders. One borrows a module only within the price that it states, and none makes a proposal."""

from collections.abc import Iterator
from typing import Annotated, Any, Self

from msgspec import Meta

from games.kit import Action, Ask, Order, Phase, Preset, Refusal, Seat, Stop, Suggestion
from games.mina import appraisal
from games.mina.actions import Finish, Fund, Launch, Pass, Return, Stay
from games.mina.components import MODULE_KINDS, SAVE_EARTH, SHIP
from games.mina.investment import Investing, can_buy, most_rp_for
from games.mina.launching import Launching
from games.mina.loans import HIGHEST_FEE, HIGHEST_SHARE, completing, loans_for, price
from games.mina.missions import affordable
from games.mina.projects import open_projects, purse, urgent_rescues
from games.mina.resolution import Staying
from games.mina.state import GOAL, LAST_TURN, State
from games.mina.station import MODULE_COSTS, ORBIT_COST, PAD_COST, PAD_PRESTIGE, best_pad

Decision = Ask[State, Any]
Risk = Annotated[int, Meta(ge=0, le=15)]


class SaveUp(Order[State], frozen=True):
    """Skips investing until the seat has `rp`. With `again`, it goes back to saving after each investment."""

    rp: Annotated[int, Meta(ge=1, le=99)]
    again: bool = False

    def text(self) -> str:
        return f"Ask me to invest only when I have {self.rp} RP" if self.again else f"Save up until I have {self.rp} RP"

    def review(self, view: State, seat: Seat) -> Self | Stop:
        reached = view.agencies[seat].rp >= self.rp
        return Stop(f"You have saved {self.rp} RP.") if reached and not self.again else self

    def answer(self, ask: Decision, view: State, seat: Seat) -> Action | None:
        if not isinstance(ask, Investing) or ask.begun or _earth_in_danger(view):
            return None
        return Finish() if view.agencies[seat].rp < self.rp else None


class InvestSpare(Order[State], frozen=True):
    """Skips investing unless the seat has `rp` more than its best mission costs, or can buy equipment that it lacks."""

    rp: Annotated[int, Meta(ge=1, le=99)]

    @property
    def subject(self) -> str:
        return SaveUp.wire_name()

    def text(self) -> str:
        return f"Ask me to invest only when I have {self.rp} RP to spare after a mission, or can buy what I lack"

    def answer(self, ask: Decision, view: State, seat: Seat) -> Action | None:
        if not isinstance(ask, Investing) or ask.begun or _earth_in_danger(view):
            return None
        agency, flight = view.agencies[seat], appraisal.best_flight(view, seat)
        spare = agency.rp + agency.grant - (flight.rp if flight else 0)
        can_equip = 0 < _price_of_equipment(view, seat) <= agency.rp
        return None if spare >= self.rp or can_equip or _pad_would_win(view, seat) else Finish()


class KeepFunding(Order[State], frozen=True):
    """Puts all but `keep` RP into a project each turn.

    It waits, without answering, for an advance that is not yet open.
    """

    project: Annotated[str, Meta(max_length=60)]
    keep: Annotated[int, Meta(ge=0, le=99)] = 0

    rank = 1

    @property
    def subject(self) -> str:
        return f"fund {self.project}"

    def text(self) -> str:
        return f"Keep funding {self.project}" + (f", but hold back {self.keep} RP" if self.keep else "")

    def check(self, view: State, seat: Seat) -> None:
        if self.project not in [*view.components.advances, *(SAVE_EARTH + name for name in view.components.threats)]:
            raise Refusal(f"order.project: There is no advance or rescue called {self.project!r}.")

    def review(self, view: State, seat: Seat) -> Self | Stop:
        deflected = any(self.project == SAVE_EARTH + name for name in view.gone)
        return Stop(f"{self.project} is complete.") if deflected or self.project in view.completed else self

    def answer(self, ask: Decision, view: State, seat: Seat) -> Action | None:
        if not isinstance(ask, Investing):
            return None
        if not can_buy(view, seat):
            return Finish()
        project = next((each for each in open_projects(view) if each.name == self.project), None)
        if project is None or urgent_rescues(view)[:1] not in ([], [project]):
            return None
        spare = purse(view, seat, project) - min(self.keep, view.agencies[seat].rp)
        return Fund(project.name, min(spare, most_rp_for(view, seat, project))) if spare else Finish()


class SkipWhenEquipped(Order[State], frozen=True):
    def text(self) -> str:
        return "Skip investing when nothing is left to fund and I have a pad and every module in orbit"

    def answer(self, ask: Decision, view: State, seat: Seat) -> Action | None:
        if not isinstance(ask, Investing) or open_projects(view) or not view.agencies[seat].pad:
            return None
        agency = view.agencies[seat]
        if view.turn == LAST_TURN or agency.prestige + agency.rp // ORBIT_COST * PAD_PRESTIGE >= GOAL:
            return None  # launching spare modules could decide the match
        return Finish() if view.kinds_of(seat, "iss") | view.kinds_of(seat, "away") == set(MODULE_KINDS) else None


class LaunchWhen(Order[State], frozen=True):
    """Flies the seat's own modules on whichever mission promises most prestige, and then most RP."""

    risk: Risk

    rank = 1

    def text(self) -> str:
        return f"Launch the best mission whose risk is {_at_most(self.risk)}"

    def answer(self, ask: Decision, view: State, seat: Seat) -> Action | None:
        if not isinstance(ask, Launching) or not view.idle_kinds(seat) >= set(SHIP) or _earth_in_danger(view):
            return None
        choices = affordable(view, seat, view.agencies[seat].rp)
        safe = [each for each in choices if each.risk.total <= self.risk and not each.forestalled]
        if not safe or (_pad_would_win(view, seat) and not view.agencies[seat].pad):
            return None
        best = max(safe, key=lambda each: (each.success * each.reward.prestige, each.reward.rp - each.cost.total))
        return Launch(best.asteroid, best.kind, best_pad(view, seat))


class LaunchBest(Order[State], frozen=True):
    """Flies the mission that is worth most on average, after its price and its risk, or passes if none is worth it.

    It borrows what the ship lacks, if that is on offer for at most `fee` and `share` a module.
    """

    fee: Annotated[int, Meta(ge=0, le=HIGHEST_FEE)] = 0
    share: Annotated[int, Meta(ge=0, le=HIGHEST_SHARE)] = 0

    rank = 1

    @property
    def subject(self) -> str:
        return LaunchWhen.wire_name()

    def text(self) -> str:
        limit = f"up to {price(self.fee, self.share)} a module" if self.fee or self.share else "only what is free"
        return f"Launch the mission that pays best on average, borrowing for {limit}"

    def answer(self, ask: Decision, view: State, seat: Seat) -> Action | None:
        if not isinstance(ask, Launching) or _earth_in_danger(view):
            return None
        if _pad_would_win(view, seat) and not view.agencies[seat].pad:
            return None
        cheap = [each for each in loans_for(view, seat) if each.fee <= self.fee and each.share <= self.share]
        loans = completing(view, seat, cheap, share_worth=1)
        if loans is None:
            return None
        flight = appraisal.best_of(appraisal.flights(view, seat, view.agencies[seat].rp, loans))
        return flight.launch if flight else Pass()


class PassMissions(Order[State], frozen=True):
    def text(self) -> str:
        return "Pass on missions that no other order launches"

    def answer(self, ask: Decision, view: State, seat: Seat) -> Action | None:
        if not isinstance(ask, Launching) or _earth_in_danger(view) or _pad_would_win(view, seat):
            return None
        return Pass()


class StayGrounded(Order[State], frozen=True):
    rank = 2

    def text(self) -> str:
        return "Pass on all missions"

    def answer(self, ask: Decision, view: State, seat: Seat) -> Action | None:
        return Pass() if isinstance(ask, Launching) and not _earth_in_danger(view) else None


class StayWhen(Order[State], frozen=True):
    """Stays at an asteroid if the next risk is at most `risk`. With no `risk`, it always returns."""

    risk: Risk | None = None

    def text(self) -> str:
        if self.risk is None:
            return "Always return from an asteroid at once"
        return f"Stay on if the next risk is {_at_most(self.risk)}, and otherwise return"

    def answer(self, ask: Decision, view: State, seat: Seat) -> Action | None:
        if not isinstance(ask, Staying):
            return None
        return Stay() if self.risk is not None and ask.next_risk(view) <= self.risk else Return()


class StayIfItPays(Order[State], frozen=True):
    @property
    def subject(self) -> str:
        return StayWhen.wire_name()

    def text(self) -> str:
        return "Stay on at an asteroid if that pays better on average than a new mission"

    def answer(self, ask: Decision, view: State, seat: Seat) -> Action | None:
        if not isinstance(ask, Staying):
            return None
        return Stay() if appraisal.worth_staying(view, seat, ask) else Return()


CHORES = (SkipWhenEquipped(), StayIfItPays())
FLIGHTS = (LaunchBest(fee=2, share=2),)
SPARE = InvestSpare(5)
PRESETS = (
    Preset(
        "key_moments",
        "Key moments",
        "Asks about investments and launches. Keeps a mission out another turn if that pays.",
        CHORES,
    ),
    Preset(
        "budget_only",
        "Budget only",
        "One visit a turn. Launches the mission that pays best, borrowing for up to 2 RP and 2 prestige a module.",
        (*CHORES, *FLIGHTS),
    ),
    Preset(
        "now_and_then",
        "Now and then",
        "Launches and borrows for you. Asks whenever you have 5 RP to spare, "
        "or can buy what you lack: the more you spend, the less it asks.",
        (*CHORES, *FLIGHTS, SPARE),
    ),
    Preset("no_orders", "Ask me everything", "No standing orders.", ()),
)


def turns_to_come(view: State) -> list[Phase]:
    first = max(view.turn, 1)
    return [Phase(f"turn-{turn}", f"turn {turn}") for turn in range(first, LAST_TURN + 1)]


def suggest(view: State, seat: Seat) -> Iterator[Suggestion]:
    rp = view.agencies[seat].rp
    projects = [project.name for project in open_projects(view)]
    headings: dict[str, list[Order[State]]] = {
        "Save up": [*(SaveUp(goal) for goal in (4, 5, 6, 8, 11, 15) if goal > rp), SaveUp(6, again=True), SPARE],
        "Keep funding": [KeepFunding(name, keep) for name in projects for keep in (0, 2)],
        "Missions": [LaunchBest(), *FLIGHTS, *(LaunchWhen(risk) for risk in range(7)), PassMissions()],
        "Chores": [*CHORES, StayWhen(), *(StayWhen(risk) for risk in range(3))],
    }
    for heading, orders in headings.items():
        yield from (Suggestion(heading, order.text(), order) for order in orders)
    for phase in turns_to_come(view)[:3]:
        yield Suggestion("Missions", f"Pass on missions until the end of {phase.name}", StayGrounded(), phase)


def _price_of_equipment(view: State, seat: Seat) -> int:
    """Returns the price of the next thing that the seat lacks: a pad, or else a module for its ship. 0 for nothing."""
    if not view.agencies[seat].pad:
        return PAD_COST
    lacking = set(SHIP) - view.kinds_of(seat, "iss") - view.kinds_of(seat, "away")
    return min((MODULE_COSTS[kind] + ORBIT_COST for kind in lacking), default=0)


def _earth_in_danger(view: State) -> bool:
    """Whether a rescue is short of money. While one is, no order spends or saves behind a player's back."""
    return bool(urgent_rescues(view))


def _pad_would_win(view: State, seat: Seat) -> bool:
    """Whether the pad's prestige for a launch would end the match, for the seat or for a rival."""
    return view.agencies[best_pad(view, seat)].prestige + PAD_PRESTIGE >= GOAL


def _at_most(risk: int) -> str:
    return f"at most {risk}" if risk else "0"
