"""The state, facts, steps and ask of Assay."""

from collections.abc import Sequence
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from games.kit import (
    Action,
    Agenda,
    End,
    Fact,
    Nothing,
    Pick,
    PublicFact,
    Result,
    Reveal,
    SealedAsk,
    Seat,
    Sight,
    Step,
    Table,
    joined,
)

NAMES = ("Red", "Blue", "Green", "Yellow")
ROUNDS, RICHEST = 5, 6


class Bid(Action, frozen=True):
    card: int
    price: int


class State(Struct):
    options: Nothing
    components: Nothing
    hands: list[list[int | None]]
    """In a view, a card that is hidden is None."""
    bids: list[Bid | None]
    sealed: list[bool]
    """Who has bid. That is public, though the bid is not."""
    scores: list[int]
    shown: list[Bid]
    """The bids of the round before."""
    buyer: Seat | None = None
    round: int = 1


class Dealt(Fact[State], frozen=True):
    seat: Seat
    cards: tuple[int | None, ...]

    def apply(self, state: State) -> None:
        state.hands[self.seat] = list(self.cards)

    def seen_by(self, sight: Sight) -> Self:
        return self if self.seat in sight else replace(self, cards=(None,) * len(self.cards))

    def text(self) -> str:
        cards = f"{len(self.cards)} cards" if None in self.cards else joined(map(str, self.cards))
        return f"{NAMES[self.seat]} draws {cards}."


class Sealed(Fact[State], frozen=True):
    seat: Seat
    bid: Bid | None

    def apply(self, state: State) -> None:
        state.bids[self.seat], state.sealed[self.seat] = self.bid, True

    def seen_by(self, sight: Sight) -> Self:
        return self if self.seat in sight else replace(self, bid=None)

    def text(self) -> str:
        what = f"the {self.bid.card}, at a price of {self.bid.price}" if self.bid else "a card and a price"
        return f"{NAMES[self.seat]} seals {what}."


class Sold(PublicFact[State], frozen=True):
    bids: tuple[Bid, ...]
    buyer: Seat | None
    profit: int

    def apply(self, state: State) -> None:
        for seat, bid in enumerate(self.bids):
            state.hands[seat].remove(bid.card)
            state.bids[seat], state.sealed[seat] = None, False
        if self.buyer is not None:
            state.scores[self.buyer] += self.profit
        state.shown, state.buyer = list(self.bids), self.buyer
        state.round += 1

    def text(self) -> str:
        worth = f"The lot is worth {sum(bid.card for bid in self.bids)}."
        if self.buyer is None:
            return f"{worth} The best bids are level, so nobody buys it."
        outcome = f"gains {self.profit}" if self.profit >= 0 else f"loses {-self.profit}"
        return f"{worth} {NAMES[self.buyer]} pays {self.bids[self.buyer].price} and {outcome}."


class Deal(Step[State], frozen=True):
    def run(self, table: Table[State]) -> Agenda:
        for seat in range(len(table.state.hands)):
            cards = sorted(table.chance.between("cards", 1, RICHEST) for _ in range(ROUNDS))
            table.record(Dealt(seat, tuple(cards)))
        return [Bidding(), Sale()]


class Bidding(SealedAsk[State, Bid], frozen=True):
    lesson = "Put one of your cards into the lot, and name a price. The highest price buys all the cards."

    def seats(self, state: State) -> Sequence[Seat]:
        return range(len(state.hands))

    def text(self, state: State, seat: Seat) -> str:
        return "Put in a card, and name a price"

    def choose(self, state: State, seat: Seat, pick: Pick) -> Bid:
        pick.kind(Bid)
        card = pick.one_of("card", sorted({each for each in state.hands[seat] if each}))
        return Bid(card, pick.number("price", 0, RICHEST * len(state.hands)))

    def default(self, state: State, seat: Seat) -> Bid:
        return Bid(min(each for each in state.hands[seat] if each), 0)

    def preview(self, state: State, seat: Seat, action: Bid) -> Sequence[str]:
        rivals = len(state.hands) - 1
        return [f"The lot will be worth {action.card + rivals} to {action.card + rivals * RICHEST}."]

    def answered(self, state: State, seat: Seat) -> bool:
        return state.sealed[seat]

    def seal(self, seat: Seat, action: Bid) -> Sealed:
        return Sealed(seat, action)


class Sale(Reveal[State], frozen=True):
    def run(self, table: Table[State]) -> Agenda:
        bids = tuple(bid for bid in table.state.bids if bid)
        best = max(bids, key=lambda bid: (bid.price, bid.card))
        buyer = bids.index(best) if bids.count(best) == 1 else None
        table.record(Sold(bids, buyer, 0 if buyer is None else sum(bid.card for bid in bids) - best.price))
        if table.state.round <= ROUNDS:
            return [Bidding(), Sale()]
        return [End(Result.highest(table.state.scores, "The last lot has been sold."))]
