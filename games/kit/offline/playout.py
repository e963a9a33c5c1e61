"""Plays a match between bots, with no server."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Generic

from games.kit.game import Bot, Game, S
from games.kit.rules import engine
from games.kit.rules.action import Action
from games.kit.rules.chance import Chance, dice_key, private_stream, secret_from_seed
from games.kit.rules.engine import Position
from games.kit.rules.parts import Fact, Seat, Table
from games.kit.rules.state import clone


@dataclass(frozen=True)
class Turn(Generic[S]):
    """The play of one event: a move, the start or a reveal. Only a move has a seat and an action."""

    seat: Seat | None
    action: Action | None
    facts: Sequence[Fact[S]]
    position: Position[S]
    optional: bool = False
    """Whether the move answered the game's optional ask."""


def bot_move(game: Game[S], position: Position[S], seat: Seat, bot: str | Bot, key: bytes, nth: int) -> Action:
    """Returns a bot's `nth` move for a seat. It depends on that seat's view, and on nothing done in secret."""
    view = game.view(position.state, {seat})
    play = game.bot(bot) if isinstance(bot, str) else bot
    return play(view, position.agenda, seat, private_stream(key, f"bot:{seat}:{nth}"))


def play_out(game: Game[S], start: Position[S], bots: Sequence[str | Bot], seed: str) -> Iterator[Turn[S]]:
    """Yields each turn until the end. The turns share one changing state: clone it to keep it."""
    key = dice_key(secret_from_seed(seed), ())
    table = Table(clone(start.state), Chance(key))
    moves: Counter[Seat] = Counter()
    position = Position(table.state, engine.advance(table, start.agenda))
    yield Turn(None, None, table.facts, position)
    while position.result is None:
        table.facts = []
        seat = action = None
        if addressed := game.addressed(position):
            position = game.out_of_turn(position)
        if ask := position.ask:
            seat = (addressed or ask.waiting_for(table.state))[0]
            action = bot_move(game, position, seat, bots[seat], key, moves[seat])
            moves[seat] += 1
            agenda = engine.answer(table, position.agenda, seat, action)
        else:
            agenda = engine.reveal(table, position.agenda)
        position = Position(table.state, agenda)
        yield Turn(seat, action, table.facts, position, bool(addressed))
