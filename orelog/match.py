"""A match to play on, copy and sample, with no server and no log."""

import secrets
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import islice
from random import Random
from typing import Any

from msgspec import to_builtins

from games.kit import Action, Agenda, Ask, Bot, Chance, Fact, Game, Position, Refusal, Result, Seat, Table, clone
from games.kit.catalogue import find, installed
from games.kit.rules import engine
from games.kit.rules.chance import dice_key, secret_from_seed
from games.kit.rules.legality import random_action
from games.kit.rules.question import next_field

MOST_LISTED = 50_000


class TooManyActions(ValueError):
    """A decision has more actions than can be listed."""


class Match:
    """One world: a game's whole state, with its secrets and its dice.

    It always waits for a seat or is over, since reveals are run at once. A `seat` of None means `to_move`.
    """

    def __init__(self, game: Game[Any], position: Position[Any], key: bytes, counters: Mapping[str, int]) -> None:
        """Takes the position over. Use `new_match`, `open_export` or `sample_world` in place of this."""
        self.game = game
        self._key = key
        self._table = Table(position.state, Chance(key, counters))
        self._settle(engine.advance(self._table, position.agenda))

    def __repr__(self) -> str:
        status = f"won by {list(self.result.winners)}" if self.result else f"seat {self.to_move} to move"
        return f"<Match of {self.game.name}: {status}>"

    @property
    def state(self) -> Any:
        """All that there is to know. A test may change it, to set a position up."""
        return self._table.state

    @property
    def agenda(self) -> Agenda:
        """What remains to be done. Its first item is the decision that is open."""
        return self._position.agenda

    @property
    def result(self) -> Result | None:
        return self._position.result

    @property
    def waiting_for(self) -> list[Seat]:
        """The seats that must move. There are several when they answer in secret."""
        ask = self._position.ask
        return list(self._addressed or ask.waiting_for(self.state)) if ask else []

    @property
    def to_move(self) -> Seat | None:
        return next(iter(self.waiting_for), None)

    def view(self, seat: Seat | None) -> Any:
        """A copy of the state with all blanked that the seat may not know. None gives a spectator's."""
        return clone(self.game.view(self.state, () if seat is None else (seat,)))

    def legal_actions(self, seat: Seat | None = None) -> list[Action]:
        """Every legal action. Raises `TooManyActions` where there may be more than 50,000."""
        ask, seat = self._asked(seat)
        found = list(islice(_every_action(ask, self.state, seat, (), 1), MOST_LISTED + 1))
        if len(found) > MOST_LISTED:
            raise _too_many(ask)
        return found

    def random_action(self, rng: Random | None = None, seat: Seat | None = None) -> Action:
        """A legal action, drawn field by field."""
        ask, seat = self._asked(seat)
        action: Action = random_action(ask, self.state, seat, rng or Random())
        return action

    def bot_action(self, bot: str | Bot, rng: Random | None = None, seat: Seat | None = None) -> Action:
        """What a bot would play: one of the game's own, by its name, or a function."""
        _, seat = self._asked(seat)
        choose = self.game.bot(bot) if isinstance(bot, str) else bot
        return as_action(self.game, choose(self.view(seat), self.agenda, seat, rng or Random()))

    def play(self, action: Action | Mapping[str, Any], seat: Seat | None = None) -> list[Fact[Any]]:
        """Plays an action, and returns the facts that came of it. Raises `Refusal`, and changes nothing, if illegal."""
        _, seat = self._asked(seat)
        self._table.facts = []
        self._settle(engine.answer(self._table, self.agenda, seat, as_action(self.game, action)))
        return self._table.facts

    def play_out(self, bots: str | Bot | Sequence[str | Bot] = "random", rng: Random | None = None) -> Result:
        """Plays to the end, with one bot for all seats or one for each."""
        rng = rng or Random()
        while (seat := self.to_move) is not None:
            if isinstance(bots, str) or callable(bots):
                self.play(self.bot_action(bots, rng))
            elif seat < len(bots):
                self.play(self.bot_action(bots[seat], rng))
            else:
                raise ValueError(f"There is no bot for seat {seat}. Give one for each seat, or a single name.")
        assert self.result is not None
        return self.result

    def copy(self) -> "Match":
        """The same world, with the same dice to come."""
        return Match(self.game, Position(clone(self.state), self._own_agenda), self._key, self._table.chance.counters)

    def sample(self, seat: Seat | None, rng: Random | None = None) -> "Match":
        """A world that looks the same to the seat, with the secrets drawn anew and fresh dice."""
        return _sampled(self.game, self.view(seat), self._own_agenda, rng or Random())

    def _settle(self, agenda: Agenda) -> None:
        while Position(self.state, agenda).awaits_reveal:
            agenda = engine.reveal(self._table, agenda)
        self._own_agenda, position = agenda, Position(self.state, agenda)
        self._addressed = self.game.addressed(position)
        self._position = self.game.out_of_turn(position) if self._addressed else position

    def _asked(self, seat: Seat | None) -> tuple[Ask[Any, Any], Seat]:
        if (ask := self._position.ask) is None:
            raise Refusal("The match is over.")
        if seat is not None and seat not in ask.seats(self.state):
            raise Refusal(f"Seat {seat} is not being asked anything. The match waits for {self.waiting_for}.")
        return ask, self.waiting_for[0] if seat is None else seat


def new_match(
    game: str,
    seats: int | None = None,
    options: Mapping[str, Any] | None = None,
    components: str | None = None,
    seed: str | int | None = None,
) -> Match:
    """Starts a match: by default for two seats, if the game allows that. `components` is TOML as text."""
    found = find(game)
    seats = usual_seats(found) if seats is None else seats
    secret = secrets.token_hex(32) if seed is None else secret_from_seed(str(seed))
    return Match(found, found.open(seats, to_builtins(options or {}), components), dice_key(secret, ()), {})


def usual_seats(game: Game[Any]) -> int:
    return 2 if 2 in game.seat_counts else game.seat_counts[0]


def sample_world(view: Any, agenda: Agenda, rng: Random | None = None) -> Match:
    """A world that could lie behind what a bot has been given, with fresh dice."""
    game = next((each for each in installed().values() if isinstance(view, each.state_type)), None)
    if game is None:
        raise TypeError(f"This takes the view of an installed game, not a {type(view).__name__}.")
    own_agenda = agenda[1:] if agenda[0] == game.optional_ask else agenda
    return _sampled(game, view, own_agenda, rng or Random())


def as_action(game: Game[Any], action: object) -> Action:
    """Returns an action as it is, or reads one from its JSON form."""
    if isinstance(action, Action):
        return action
    if not isinstance(action, Mapping):
        raise Refusal(f'An action is one of the game\'s own, or a dict with its "type". This is {action!r:.80}.')
    return game.read_action(to_builtins(action))


def _sampled(game: Game[Any], view: Any, agenda: Agenda, rng: Random) -> Match:
    return Match(game, Position(clone(game.sample(view, rng)), agenda), rng.randbytes(32), {})


def _every_action(ask: Ask[Any, Any], state: Any, seat: Seat, answers: tuple[Any, ...], ways: int) -> Iterator[Action]:
    """`ways` is the product of the sizes of the fields so far, which tells of a vast decision before it is tried."""
    with suppress(Refusal):
        following = next_field(ask, state, seat, answers)
        if isinstance(following, Action):
            yield following
            return
        values = list(islice(following.every(), MOST_LISTED + 1))
        if ways * len(values) > MOST_LISTED:
            raise _too_many(ask)
        for value in values:
            yield from _every_action(ask, state, seat, (*answers, value), ways * len(values))


def _too_many(ask: Ask[Any, Any]) -> TooManyActions:
    return TooManyActions(f"{ask.wire_name()} has too many actions to list. Draw some with `random_action`.")
