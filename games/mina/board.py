"""Prepares a scene for `board.html`."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

from games.kit import Action, Scene, Seat, counted, joined, why_refused
from games.mina import layout, legend, loans, missions, projects, station
from games.mina.actions import Build, BuildPad, Fund, Launch, Loan, Orbit
from games.mina.components import MODULE_KINDS, SAVE_EARTH, SHIP, ModuleKind
from games.mina.investment import most_rp_for
from games.mina.missions import MISSION_KINDS, Forecast
from games.mina.state import AGENCIES, ESA, GOAL, LAST_TURN, SEATS, Mission, Proposal, State
from games.mina.turns import income


class Board:
    names, seats, goal, last_turn, kinds, ship = AGENCIES, SEATS, GOAL, LAST_TURN, MODULE_KINDS, SHIP
    layout, legend, loans, missions, projects, station = layout, legend, loans, missions, projects, station
    income = staticmethod(income)

    def __init__(self, scene: Scene[State]) -> None:
        self.scene = scene
        self.view = scene.view
        self.ask: Any = scene.ask
        self.mode = scene.ask.wire_name() if scene.ask else "watch"

    @property
    def seat(self) -> Seat:
        assert self.scene.seat is not None
        return self.scene.seat

    def visitors(self, asteroid: str) -> list[Mission]:
        return [mission for mission in self.view.missions if mission.asteroid == asteroid]

    def rescue(self, threat: str) -> projects.Project:
        return projects.project_of(self.view, SAVE_EARTH + threat)

    @property
    def warning(self) -> str:
        return "" if self.scene.result else projects.impact_warning(self.view)

    @property
    def payment(self) -> projects.Funded | None:
        """The funding that is being played back, if one is."""
        recent = self.scene.recent if self.scene.in_motion else ()
        return next((fact for fact in recent if isinstance(fact, projects.Funded)), None)

    @property
    def stranded(self) -> list[Mission]:
        """The missions whose asteroid has just been captured by another."""
        return [mission for mission in self.view.missions if mission.asteroid not in self.view.window]

    # Investing.

    def refusal(self, action: Action) -> str | None:
        return why_refused(self.ask, self.view, self.seat, action)

    def funding(self, project: str, rp: int = 1) -> Fund | None:
        """Returns the action that funds the project, or None if the seat cannot do so now."""
        return Fund(project, rp) if self.mode == "investing" and not self.refusal(Fund(project, rp)) else None

    def about_advance(self, name: str) -> str:
        """Explains an advance, and first why the seat cannot pay into it, if it is open to others."""
        is_open = self.mode == "investing" and any(each.name == name for each in projects.open_projects(self.view))
        refusal = self.refusal(Fund(name)) if is_open else None
        about = legend.advance(self.view, name)
        return f"You can pay no more into it now. {refusal} {about}" if refusal else about

    def about_asteroid(self, name: str) -> str:
        """Explains an asteroid, and first what a flight there costs a seat that is deciding how much to save."""
        about = legend.asteroid(self.view, name)
        if self.mode != "investing":
            return about
        cost = missions.cost_of(self.view, self.seat, name, "prospecting").total
        return f"Prospecting costs {cost} RP this turn. {about}"

    def sums_for(self, project: projects.Project, few: bool = False) -> list[int]:
        """Returns the sums to offer for a project, to save tapping once for each RP."""
        most = most_rp_for(self.view, self.seat, project)
        return sorted({1, most} if few else {1, min(3, most), most}) if most else []

    @property
    def last_funded(self) -> projects.Project | None:
        """The advance that the draft's last action funds, if it can take more."""
        last = [action.project for action in self.scene.drafted[-1:] if isinstance(action, Fund)]
        return next((each for each in projects.open_projects(self.view) if each.name in last and not each.threat), None)

    def basket(self) -> str:
        """Sums up the draft in a line, for a dock that has no room for its list."""
        if not self.scene.drafted:
            return ""
        agency, last = self.view.agencies[self.seat], self.scene.drafted[-1]
        earlier = len(self.scene.drafted) - 1
        bought = counted(earlier + 1, "item") if earlier else legend.purchase(last)
        return f"In your basket: {bought}. {agency.rp + agency.grant} RP left."

    def shop(self) -> Iterator[tuple[str, Build | Orbit | BuildPad, int]]:
        """Yields the next purchase towards each kind of module, and a pad, each with its price."""
        for kind in MODULE_KINDS:
            if kind in self.view.kinds_of(self.seat, "hand"):
                yield kind, Orbit(kind, self.best_pad), station.ORBIT_COST
            else:
                yield kind, Build(kind), station.MODULE_COSTS[kind]
        if not self.view.agencies[self.seat].pad:
            yield "pad", BuildPad(), station.PAD_COST

    def module_action(self, number: int) -> Build | Orbit | None:
        """Returns what tapping a module does: build it, send it to the ISS, or nothing."""
        if self.mode != "investing":
            return None
        module = self.view.modules[number]
        action: Build | Orbit
        if station.reserve(self.view, module.kind)[:1] == [number]:
            action = Build(module.kind)
        elif (module.owner, module.place) == (self.seat, "hand"):
            action = Orbit(module.kind, self.best_pad)
        else:
            return None
        return None if self.refusal(action) else action

    @property
    def best_pad(self) -> Seat:
        return station.best_pad(self.view, self.seat)

    @property
    def technologies(self) -> list[str]:
        """The boxes where the seat could take free tokens."""
        return [each.name for each in projects.open_projects(self.view) if each.technology and self.seat == ESA]

    # Borrowing.

    @cached_property
    def lacking(self) -> list[ModuleKind]:
        """The kinds of module that the seat could not fly now. While it leads a mission, it needs none."""
        has = SHIP if self.view.mission_of(self.seat) else self.view.idle_kinds(self.seat)
        return [kind for kind in SHIP if kind not in has]

    @cached_property
    def damaged(self) -> dict[ModuleKind, int]:
        """The kinds that the seat lacks because of damage, each with the turns until one is repaired."""
        turns = sorted((self.view.repairs_left(number), number) for number in self.view.modules_of(self.seat, "iss"))
        kinds = {self.view.modules[number].kind: left for left, number in reversed(turns)}
        return {kind: kinds[kind] for kind in self.lacking if kind in kinds}

    @cached_property
    def wanted(self) -> dict[ModuleKind, list[int]]:
        """The modules that the seat could ask for, of each kind that it lacks: one from each owner."""
        found: dict[ModuleKind, dict[Seat | None, int]] = {kind: {} for kind in self.lacking}
        for number in loans.rivals_modules(self.view, self.seat):
            module = self.view.modules[number]
            found.get(module.kind, {})[module.owner] = number
        return {kind: list(by_owner.values()) for kind, by_owner in found.items() if by_owner}

    @property
    def grounding(self) -> str:
        """Says which damaged modules keep the seat from flying its own ship, or "" if none do."""
        out = joined(f"{kind} is out for {counted(turns, 'turn')}" for kind, turns in self.damaged.items())
        can_build = not any(station.shortage(self.view, self.seat, kind) for kind in self.damaged)
        return out and f"Your {out}. {'Build a spare, or ask' if can_build else 'Ask'} for a loan"

    def last_proposal(self, modules: list[int]) -> Proposal | None:
        own = [each for each in self.view.proposals if each.leader == self.seat and each.module in modules]
        return own[-1] if own else None

    # Launching.

    @cached_property
    def least_loans(self) -> tuple[Loan, ...]:
        return loans.cheapest_loans(self.view, self.seat) or ()

    def forecasts(self, asteroid: str) -> Iterator[tuple[Forecast, str | None]]:
        """Yields the forecast of both kinds of mission to the asteroid, each with any reason that it is refused."""
        for kind in MISSION_KINDS:
            refusal = self.refusal(Launch(asteroid, kind, self.best_pad, self.least_loans))
            yield missions.forecast(self.view, self.seat, asteroid, kind), refusal

    def in_reach(self, asteroid: str) -> bool:
        cost = missions.cost_of(self.view, self.seat, asteroid, "prospecting").total
        has_ship = loans.cheapest_loans(self.view, self.seat) is not None
        return has_ship and cost + loans.fees(self.least_loans) <= self.view.agencies[self.seat].rp

    def loans_of(self, kind: ModuleKind) -> list[Loan]:
        return [loan for loan in loans.loans_for(self.view, self.seat) if self.view.modules[loan.module].kind == kind]

    def script_data(self) -> dict[str, Any]:
        data: dict[str, Any] = {"mode": self.mode, "kinds": [module.kind for module in self.view.modules]}
        if self.mode in ("investing", "launching"):
            data |= {"pad": self.best_pad, "borrow": self.least_loans, "technologies": self.technologies}
        if self.mode == "launching":
            data["unanswered"] = loans.cheapest_loans(self.view, self.seat) is None
        if self.mode == "investing":
            modules = (self.scene.before_draft or self.view).modules
            data["offered"] = [number for number, module in enumerate(modules) if module.terms]
            data |= {"warning": self.warning, "basket": self.basket()}
        return data
