"""Assay: a small Orelog game with hidden hands and sealed bids."""

from random import Random
from typing import ClassVar

from msgspec.structs import replace

from assay.motions import motions
from assay.rules import NAMES, RICHEST, ROUNDS, Bid, Deal, Sold, State
from games.kit import Agenda, Bot, Game, Nothing, Position, Seat, Sight, clone


def normal(view: State, agenda: Agenda, seat: Seat, rng: Random) -> Bid:
    """Offers a little less than the lot is likely to be worth."""
    card = rng.choice([each for each in view.hands[seat] if each])
    return Bid(card, card + 3 * (len(view.hands) - 1) - rng.randint(0, 2))


class Assay(Game[State]):
    id = "assay"
    name = "Assay"
    tagline = "Hidden hands and sealed bids. The second example for game authors."
    goal = (
        "Everybody hides a card in a lot of ore, and names a price for it. "
        "The highest price buys it, and scores its worth less that price. "
        "The highest score after five lots wins."
    )
    minutes = 12
    visits = ROUNDS
    seat_counts = range(2, 5)
    seat_names = NAMES

    state_type = State
    own_bots: ClassVar[dict[str, Bot]] = {"normal": normal}
    motions = motions
    reveals = (Sold,)

    def set_up(self, seats: int, options: Nothing, components: Nothing) -> Position[State]:
        hands: list[list[int | None]] = [[] for _ in range(seats)]
        return Position(State(options, components, hands, [None] * seats, [False] * seats, [0] * seats, []), (Deal(),))

    def view(self, state: State, sight: Sight) -> State:
        return replace(
            state,
            hands=[hand if seat in sight else [None] * len(hand) for seat, hand in enumerate(state.hands)],
            bids=[bid if seat in sight else None for seat, bid in enumerate(state.bids)],
        )

    def sample(self, view: State, rng: Random) -> State:
        state = clone(view)
        for seat, hand in enumerate(view.hands):
            cards = sorted(card or rng.randint(1, RICHEST) for card in hand)
            state.hands[seat] = [*cards]
            if view.sealed[seat] and not view.bids[seat]:
                state.bids[seat] = Bid(rng.choice(cards), rng.randint(0, RICHEST * len(view.hands)))
        return state

    def check(self, state: State) -> None:
        assert all(len(hand) == ROUNDS + 1 - state.round for hand in state.hands)

    def round(self, state: State) -> int:
        return min(state.round, ROUNDS)
