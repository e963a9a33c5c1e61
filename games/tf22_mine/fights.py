"""Action G: a fight for one unit of Ranium (TF-21 to TF-24, TF-R15)."""

from collections.abc import Sequence
from typing import NamedTuple, Self

from msgspec.structs import replace

from games.kit import Agenda, Fact, Pick, PublicFact, Reveal, SealedAsk, Seat, Sight, Step, Table, counted, joined
from games.tf22_mine import symbols
from games.tf22_mine.actions import PlaySymbol
from games.tf22_mine.cards import Colour, Symbol
from games.tf22_mine.places import Cell
from games.tf22_mine.state import Bout, State, crew_name, name_of

Crews = tuple[Colour, Colour]
"""The attacker, then the defender."""


class Odds(NamedTuple):
    """In how many pairings of the two players' cards a crew wins, ties and loses."""

    wins: int
    ties: int
    losses: int

    def to_win(self) -> str:
        return f"win {self.wins / sum(self):.0%}"

    def in_words(self) -> str:
        win, tie, lose = (f"{each / sum(self):.0%}" for each in self)
        return f"win {win}, tie {tie}, lose {lose}"


def odds(state: State, crew: Colour, rival: Colour, symbol: Symbol | None = None) -> Odds:
    """Returns the crew's odds against a rival: with any of its player's cards, or with the one given."""
    own = [symbol] if symbol else state.players[state.owner(crew)].symbols
    burden = state.crews[crew].ranium - state.crews[rival].ranium
    leads = [mine - theirs - burden for mine in own for theirs in state.players[state.owner(rival)].symbols]
    return Odds(sum(lead > 0 for lead in leads), leads.count(0), sum(lead < 0 for lead in leads))


class SymbolSealed(Fact[State], frozen=True):
    seat: Seat
    symbol: Symbol | None

    routine = True

    def apply(self, state: State) -> None:
        state.players[self.seat].has_sealed = True
        state.players[self.seat].sealed = self.symbol

    def seen_by(self, sight: Sight) -> Self:
        return self if self.seat in sight else replace(self, symbol=None)

    def text(self) -> str:
        return f"{name_of(self.seat)} seals {symbols.symbol_name(self.symbol) if self.symbol else 'a card'}."


class Fought(PublicFact[State], frozen=True):
    bout: Bout

    def apply(self, state: State) -> None:
        state.bout = self.bout

    def text(self) -> str:
        bout = self.bout
        plays = (
            f"{name_of(seat)} plays a {symbol}"
            + (f", less {symbol - strength} for carrying Ranium" if strength != symbol else "")
            for seat, symbol, strength in zip(bout.seats, bout.symbols, bout.strengths, strict=True)
        )
        outcome = "It is a tie" if bout.winner is None else f"{name_of(bout.winner)} wins the fight"
        return f"{'; '.join(plays)}. {outcome}."


class RaniumStolen(PublicFact[State], frozen=True):
    seat: Seat
    crew: Colour
    victim: Colour
    base: Cell

    def apply(self, state: State) -> None:
        state.crews[self.victim].ranium -= 1
        state.crews[self.crew].ranium += 1
        state.crews[self.crew].cell = self.base

    def text(self) -> str:
        return f"{crew_name(self.seat, self.crew)} takes one Ranium home to {self.base}."


class Fight(Step[State], frozen=True):
    crews: Crews

    def run(self, table: Table[State]) -> Agenda:
        if table.state.options.symbols == "strategy":
            return [ChooseSymbol(self.crews), ShowSymbols(self.crews)]
        _settle(table, self.crews, [symbols.draw(table, table.state.owner(crew)) for crew in self.crews])
        return []


class ChooseSymbol(SealedAsk[State, PlaySymbol], frozen=True):
    crews: Crews

    lesson = (
        "Both sides choose a card in secret. Your strength is its value less the Ranium that your crew carries, "
        "and the higher strength wins. You get your cards back only when all five are played."
    )

    def sides(self, state: State, seat: Seat) -> Crews:
        """The seat's crew, then its rival."""
        attacker, defender = self.crews
        return (attacker, defender) if state.owner(attacker) == seat else (defender, attacker)

    def seats(self, state: State) -> Sequence[Seat]:
        return [seat for seat in map(state.owner, self.crews) if len(state.players[seat].symbols) > 1]

    def answered(self, state: State, seat: Seat) -> bool:
        return state.players[seat].has_sealed

    def text(self, state: State, seat: Seat) -> str:
        own, rival = self.sides(state, seat)
        name = name_of(state.owner(rival))
        return f"Choose a card to attack {name}" if own == self.crews[0] else f"{name} attacks: choose a card"

    def choose(self, state: State, seat: Seat, pick: Pick) -> PlaySymbol:
        pick.kind(PlaySymbol)
        held = state.players[seat].symbols
        return PlaySymbol(pick.one_of("symbol", held, f"Your unplayed cards are {joined(map(str, held))}."))

    def default(self, state: State, seat: Seat) -> PlaySymbol:
        return PlaySymbol(min(state.players[seat].symbols))

    def preview(self, state: State, seat: Seat, action: PlaySymbol) -> Sequence[str]:
        own, rival = self.sides(state, seat)
        wins, ties, losses = chances = odds(state, own, rival, action.symbol)
        against = f"{name_of(state.owner(rival))}'s {counted(sum(chances), 'card')}"
        return [
            f"Strength {action.symbol - state.crews[own].ranium}.",
            f"Of {against}, it beats {wins}, ties with {ties} and loses to {losses}.",
        ]

    def seal(self, seat: Seat, action: PlaySymbol) -> SymbolSealed:
        return SymbolSealed(seat, action.symbol)


class ShowSymbols(Reveal[State], frozen=True):
    crews: Crews

    def run(self, table: Table[State]) -> Agenda:
        players = {seat: table.state.players[seat] for seat in map(table.state.owner, self.crews)}
        played = [symbols.play(table, seat, each.sealed or each.symbols[0]) for seat, each in players.items()]
        _settle(table, self.crews, played)
        return []


def _settle(table: Table[State], crews: Crews, played: Sequence[Symbol]) -> None:
    """Records the outcome of a fight with these cards, and the theft if the attacker wins."""
    state = table.state
    attacker, defender = (state.crews[crew] for crew in crews)
    seats = state.owner(crews[0]), state.owner(crews[1])
    attack, defence = played[0] - attacker.ranium, played[1] - defender.ranium
    winner = None if attack == defence else seats[0 if attack > defence else 1]
    table.record(Fought(Bout(seats, crews, attacker.cell, (played[0], played[1]), (attack, defence), winner)))
    if attack > defence:
        table.record(RaniumStolen(seats[0], *crews, attacker.base))
