"""Standing orders for Planet XS (XS-R20). None is offered or withheld on account of a hand (XS-R21)."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Any, Literal

from msgspec import Meta

from games.kit import Action, Agenda, Ask, Order, Preset, Refusal, Seat, Suggestion
from games.planet_xs.actions import Attack, Pass
from games.planet_xs.attacks import attacks
from games.planet_xs.cards import RULES, Moment
from games.planet_xs.combat import ChooseCasualties, PickCombat
from games.planet_xs.components import Card
from games.planet_xs.depositing import Depositing
from games.planet_xs.hands import CARD_NAMES
from games.planet_xs.looting import ChooseLoot
from games.planet_xs.places import place_name
from games.planet_xs.rounds import phases_to_come
from games.planet_xs.state import State, name_of
from games.planet_xs.tactics import WHEN, losing_pairs, obvious_play, with_blast_door
from games.planet_xs.windows import Window

Decision = Ask[State, Any]
WINDOWS = {"deploy": "after the reveal", "action": "before combat", "raid": "when I am raided", "roll": "after a roll"}


class FightOrder(Order[State], frozen=True):
    """Picks fights by a ranking of places (mines and bases' names) and of opponents.

    What is not ranked follows clockwise from the seat's base.
    """

    places: Annotated[tuple[str, ...], Meta(max_length=14)] = ()
    opponents: Annotated[tuple[Seat, ...], Meta(max_length=5)] = ()

    def text(self) -> str:
        where = "".join(f"at {place_name(place)}, then " for place in self.places)
        whom = f", against {', then '.join(map(name_of, self.opponents))} first" if self.opponents else ""
        return f"Pick my fights {where}clockwise from my base{whom}"

    def check(self, view: State, seat: Seat) -> None:
        rivals = view.clockwise_from(seat)[1:]
        places = [*view.mines, *map(name_of, rivals)]
        if not set(self.places) <= set(places):
            raise Refusal(f"order.places: Each must be one of: {', '.join(places)}.")
        if not set(self.opponents) <= set(rivals):
            raise Refusal("order.opponents: Each must be a rival's seat.")

    def answer(self, ask: Decision, view: State, seat: Seat) -> Action | None:
        if not isinstance(ask, PickCombat):
            return None
        choices = attacks(view, seat)
        site = min(map(_site, choices), key=lambda each: _rank(each, self.places))
        return min((each for each in choices if _site(each) == site), key=lambda e: _rank(e.opponent, self.opponents))


class LosePoorest(Order[State], frozen=True):
    def text(self) -> str:
        return "Lose the raiders at the poorest facings first"

    def answer(self, ask: Decision, view: State, seat: Seat) -> Action | None:
        return ask.default(view, seat) if isinstance(ask, ChooseCasualties) else None


class TakeBestLoot(Order[State], frozen=True):
    def text(self) -> str:
        return "Take the most valuable loot"

    def answer(self, ask: Decision, view: State, seat: Seat) -> Action | None:
        return ask.default(view, seat) if isinstance(ask, ChooseLoot) else None


class StoreByColour(Order[State], frozen=True):
    blast_door: bool = False

    rank = 1

    def text(self) -> str:
        return "Store my cubes by colour" + (f", with any Blast Door {WHEN['blast_door']}" if self.blast_door else "")

    def answer(self, ask: Decision, view: State, seat: Seat) -> Action | None:
        if not isinstance(ask, Depositing):
            return None
        deposit = ask.default(view, seat)
        return with_blast_door(deposit, view, seat) if self.blast_door else deposit


class PassCards(Order[State], frozen=True):
    """Passes at one kind of card window, or with no `window` at all of them.

    Bound to a phase, the latter is "pass until".
    """

    window: Literal["deploy", "action", "raid", "roll"] | None = None

    @property
    def subject(self) -> str:
        return f"pass {self.window}"

    def text(self) -> str:
        return f"Pass on cards {WINDOWS[self.window]}" if self.window else "Pass on cards"

    def answer(self, ask: Decision, view: State, seat: Seat) -> Action | None:
        if isinstance(ask, Depositing) and not self.window and not view.crews[seat].carried:
            return ask.default(view, seat)
        return Pass() if isinstance(ask, Window) and self.window in (None, ask.moment) else None


class AskIfLosing(Order[State], frozen=True):
    @property
    def subject(self) -> str:
        return PassCards("roll").subject

    def text(self) -> str:
        return "After a roll, ask only if I would lose a pair"

    def answer(self, ask: Decision, view: State, seat: Seat) -> Action | None:
        return Pass() if isinstance(ask, Window) and ask.moment == "roll" and not losing_pairs(view, seat) else None


class PlayWhen(Order[State], frozen=True):
    card: Card

    rank = 1

    @property
    def subject(self) -> str:
        return f"play {self.card}"

    def text(self) -> str:
        return f"Play {CARD_NAMES[self.card]} {WHEN[self.card]}"

    def check(self, view: State, seat: Seat) -> None:
        if self.card == "blast_door":
            raise Refusal("A Blast Door is part of a deposit: give the order store_by_colour with blast_door.")

    def answer(self, ask: Decision, view: State, seat: Seat) -> Action | None:
        return obvious_play(self.card, ask, view, seat) if isinstance(ask, Window) else None


def _plays(*moments: Moment) -> tuple[PlayWhen, ...]:
    return tuple(PlayWhen(card) for card in WHEN if RULES[card].moments[-1] in moments)


CHORES = (FightOrder(), LosePoorest(), TakeBestLoot(), StoreByColour(blast_door=True))
PLAYS = _plays("deploy", "action", "raid", "roll")
PASSES = tuple(PassCards(window) for window in ("deploy", "action", "raid", "roll"))
PRESETS = (
    Preset(
        "key_moments",
        "Key moments",
        "Asks about cards once the plans are out, and at other times plays them for you. "
        "Also picks your fights and loot, and stores your cubes.",
        (*CHORES, PassCards("deploy"), PassCards("raid"), PassCards("roll"), *_plays("deploy", "raid", "roll")),
    ),
    Preset(
        "close_calls",
        "Close calls",
        "Asks about cards only when you would lose a pair, and otherwise plays them. "
        "Also picks your fights and loot, and stores your cubes.",
        (
            *CHORES,
            PassCards("deploy"),
            PassCards("action"),
            PassCards("raid"),
            AskIfLosing(),
            *_plays("deploy", "action", "raid"),
        ),
    ),
    Preset(
        "plan_only",
        "Plan only",
        "One visit a round. Plays cards, fights, loots and stores for you.",
        (*CHORES, *PASSES, *PLAYS),
    ),
    Preset("no_orders", "Ask me everything", "No standing orders.", ()),
)


def suggest(view: State, agenda: Agenda, seat: Seat, standing: Sequence[Order[State]]) -> Iterator[Suggestion]:
    phases = list(phases_to_come(view, agenda))
    for phase in phases:
        yield Suggestion("Pass until", f"Pass on cards until the end of {phase.name}", PassCards(), phase)
    for heading, orders in (
        ("Card windows", (*PASSES, AskIfLosing())),
        ("Play a card when", PLAYS),
        ("Chores", (*CHORES, StoreByColour())),
    ):
        yield from (Suggestion(heading, order.text(), order) for order in orders)

    ranked = next((order for order in standing if isinstance(order, FightOrder)), FightOrder())
    rivals = view.clockwise_from(seat)[1:]
    for place in [*view.mines, *map(name_of, rivals)]:
        if place not in ranked.places:
            label = f"{'Then fight' if ranked.places else 'First fight'} at {place_name(place)}"
            yield Suggestion("Rank my fights", label, FightOrder((*ranked.places, place), ranked.opponents))
    for rival in rivals:
        if rival not in ranked.opponents:
            label = f"{'Then attack' if ranked.opponents else 'First attack'} {name_of(rival)}"
            yield Suggestion("Rank my opponents", label, FightOrder(ranked.places, (*ranked.opponents, rival)))


def _site(attack: Attack) -> str:
    """Returns where a fight is: the mine, or the base whatever the facing."""
    return attack.place.partition("-")[0]


def _rank(item: object, ranking: Sequence[object]) -> int:
    return ranking.index(item) if item in ranking else len(ranking)
