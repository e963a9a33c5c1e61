"""`Game`, the base class that ties a game's parts together, and the bots that every game can use."""

import inspect
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from random import Random
from typing import Any, ClassVar, Generic, TypeAlias, TypeVar

from msgspec import Struct

from games.kit.formats.codec import Codec
from games.kit.formats.schemas import describe, load, load_one_of
from games.kit.formats.toml import read_toml
from games.kit.motion.motions import Motions
from games.kit.plain import PLAIN_FOLDER, PlainBoard
from games.kit.rules.action import Action
from games.kit.rules.engine import Position
from games.kit.rules.legality import random_action
from games.kit.rules.orders import WHOLE_MATCH, Order, Phase, Preset, Suggestion, ordered_action
from games.kit.rules.parts import Agenda, Ask, Fact, Seat, Sight
from games.kit.rules.refusal import Mistake, Refusal
from games.kit.scene import Scene
from games.kit.search.coach import Coach
from games.kit.search.hard import HardBot

S = TypeVar("S", bound=Struct)
Bot: TypeAlias = Callable[[Any, Agenda, Seat, Random], Action]
"""A function that chooses an action, given its seat's view, the agenda, its seat and a private random stream."""
Bots: TypeAlias = Sequence[str | None]
"""For each seat, the name of its bot if it has one."""
HARD = "hard"
RECIPE, PRESET = "recipe:", "preset:"
COLOURS = ("Red", "Blue", "Green", "Yellow", "Purple", "White")
"""The colours that the pages have for seats."""
MOST_SEATS = len(COLOURS)


class Nothing(Struct, frozen=True):
    """The options or components of a game that has none."""


def random_bot(view: Any, agenda: Agenda, seat: Seat, rng: Random) -> Action:
    ask = agenda[0]
    assert isinstance(ask, Ask)
    action: Action = random_action(ask, view, seat, rng)
    return action


def default_bot(view: Any, agenda: Agenda, seat: Seat, rng: Random) -> Action:
    """Plays the ask's default action."""
    ask = agenda[0]
    assert isinstance(ask, Ask)
    action: Action = ask.default(view, seat)
    return action


def with_orders(orders: Sequence[Order[Any]], bot: Bot) -> Bot:
    """Returns a bot that follows standing orders, and plays as `bot` does where they give no answer."""

    def play(view: Any, agenda: Agenda, seat: Seat, rng: Random) -> Action:
        ask = agenda[0]
        assert isinstance(ask, Ask)
        return ordered_action(orders, ask, view, seat) or bot(view, agenda, seat, rng)

    return play


class Game(Generic[S]):
    """The base class of a game.

    Subclass it in a package, which may also hold `rules.md`, `board.html` and `components.toml`.

    The state keeps its `options` and `components` in fields of those names, so that a stored position is
    complete in itself.
    """

    id: ClassVar[str]
    name: ClassVar[str]
    tagline: ClassVar[str] = ""
    goal: ClassVar[str] = ""
    """The aim of the game, in three sentences for a newcomer."""
    minutes: ClassVar[int]
    """How long a match takes when played at one sitting."""
    visits: ClassVar[int] = 20
    """About how often each player is needed in a match, with any standing orders."""
    seat_counts: ClassVar[range]
    seat_names: ClassVar[Sequence[str]] = COLOURS
    co_operative: ClassVar[bool] = False
    """Whether all seats win or lose together."""
    revision: ClassVar[int] = 1
    """The version of the rules.

    Raise it whenever a rule would decide anything differently, or anything is stored in another shape.
    """

    state_type: type[S]
    options_type: ClassVar[type[Struct]] = Nothing
    components_type: ClassVar[type[Struct]] = Nothing
    own_bots: ClassVar[Mapping[str, Bot]] = {}
    recipes: ClassVar[Mapping[str, Bot]] = {}
    """Simple ways to play that go all in on one thing. Only `orelog simulate` seats them, to see that none wins."""
    coach: ClassVar[Coach[Any] | None] = None
    automaton: ClassVar[str | None] = None
    """The name of a bot that the rulebook itself defines. It plays defaults, and the rules know its seats."""
    optional_ask: ClassVar[Ask[Any, Any] | None] = None
    """An ask that its seats may answer at any time, out of turn. Nobody waits for it.

    A bot answers it only when its seat is `addressed`, and then finds it at the head of the agenda.
    """
    presets: ClassVar[Sequence[Preset]] = ()
    """Sets of standing orders, the recommended one first."""
    motions: ClassVar[Motions[Any] | None] = None
    """The cues of its facts. Without them, each event is one moment with a caption."""
    reveals: ClassVar[Collection[type[Fact[Any]]] | None] = None
    """The kinds of fact that may show everybody what was hidden. Conformance holds all others to secrecy.

    With None, it infers them, and lets more leaks through.
    """

    def set_up(self, seats: int, options: Any, components: Any) -> Position[S]:
        """The position before anything is drawn. Raises `Refusal` for a set-up that cannot be played."""
        raise NotImplementedError

    def view(self, state: S, sight: Sight) -> S:
        """The state with everything blanked that these seats may not know. Must not change `state`."""
        raise NotImplementedError

    def sample(self, view: S, rng: Random) -> S:
        """A full state that could lie behind the view. Must not change `view`."""
        raise NotImplementedError

    def check(self, state: S) -> None:
        """Asserts that no piece has appeared or vanished. The conformance suite calls it after each event."""
        raise NotImplementedError

    def seats_in(self, state: S) -> int:
        """Returns the number of seats in the match. Only a game with a coach needs it."""
        raise NotImplementedError

    def fair_options(self, seats: int) -> Mapping[str, Any]:
        """The options, as JSON values, that make a contest between so many seats fair where the defaults do not.

        The pages choose them for rated and tournament play. Name the same options for every number of seats.
        """
        return {}

    def relative_length(self, options: Any) -> int:
        """How many times as long as `minutes` and `visits` say a match with these options is."""
        return 1

    def upcast(self, revision: int, part: dict[str, Any]) -> dict[str, Any]:
        """Converts an action, fact, step, ask or order stored by `revision` to the shape that the next one reads."""
        return part

    def upcast_state(self, revision: int, state: dict[str, Any]) -> dict[str, Any]:
        """Converts a state stored by `revision` to the shape that the next one reads."""
        return state

    def board(self, scene: Scene[S]) -> object:
        """What `board.html` receives as `board`."""
        return scene if self.board_folder == self.folder else PlainBoard(scene, self.seat_names, self._by_seat)

    def statistics(self, state: S, facts: Sequence[Fact[S]]) -> Mapping[str, float]:
        """Measures of one finished match, for `orelog simulate`."""
        return {}

    def uses(self, state: S, facts: Sequence[Fact[S]]) -> Mapping[str, int]:
        """How often each card, or each variety of an action, was used in one finished match, for `orelog simulate`.

        Give 0 for those that were not. The kit counts the kinds of action by itself.
        """
        return {}

    def words(self, state: S) -> Iterable[str]:
        """The texts that its picks can offer in a match that begins so, other than the literals of its actions.

        PettingZoo gives each a number of its own, in this order. A text that is not listed goes by its place in a pick.
        """
        return ()

    def round(self, state: S) -> int | None:
        """Returns the current round, or None in a game without rounds.

        A review jumps by it, and `orelog simulate` counts prompts by it.
        """
        return None

    def automate(self, state: S, seats: Sequence[Seat]) -> None:
        """Notes, in the state just set up, which seats the automaton plays."""
        raise NotImplementedError

    def automated(self, state: S) -> Sequence[Seat]:
        """Returns the seats that the automaton plays."""
        return ()

    def phases(self, view: S, agenda: Agenda) -> Sequence[Phase]:
        """The phases, current or coming, that a standing order can last until the end of."""
        return [WHOLE_MATCH]

    def suggestions(self, view: S, agenda: Agenda, seat: Seat, standing: Sequence[Order[S]]) -> Iterable[Suggestion]:
        """Returns the standing orders that a page offers one by one, given those already `standing`."""
        return ()

    def addressed(self, position: Position[S]) -> Sequence[Seat]:
        """Returns the seats that have a question to reply to out of turn."""
        return self.optional_ask.addressed(position.state) if self.optional_ask and not position.result else ()

    def out_of_turn(self, position: Position[S]) -> Position[S]:
        """Returns the position with the optional ask at the head of its agenda."""
        assert self.optional_ask is not None
        return Position(position.state, (self.optional_ask, *position.agenda))

    @property
    def bots(self) -> Mapping[str, Bot]:
        hard = {HARD: HardBot(self)} if self.coach else {}
        automaton = {self.automaton: default_bot} if self.automaton else {}
        return {"random": random_bot, **self.own_bots, **hard, **automaton}

    @property
    def gentle_bot(self) -> str:
        """The name of the bot for a newcomer to play against."""
        return next(each for each in ("easy", "normal", "random") if each in self.bots)

    @property
    def stand_in(self) -> str:
        """The name of the bot that plays for somebody who is out of time, or has gone."""
        return "normal" if "normal" in self.bots else self.gentle_bot

    @property
    def suggested_seats(self) -> Sequence[str]:
        """The seats of the match that a newcomer gets by pressing Play."""
        return ["me", *[f"bot:{self.gentle_bot}"] * max(1, self.seat_counts[0] - 1)]

    @cached_property
    def folder(self) -> Path:
        return Path(inspect.getfile(type(self))).parent

    @cached_property
    def board_folder(self) -> Path:
        """Where `board.html` and `static` are: in the game's folder, or else in that of the plain table."""
        return self.folder if (self.folder / "board.html").exists() else PLAIN_FOLDER

    @cached_property
    def _by_seat(self) -> list[str]:
        """The fields of the state that are as long as there are seats, at every size of table."""
        states = {seats: self.open(seats, {}).state for seats in self.seat_counts}

        def has_one_each(value: object, seats: int) -> bool:
            return isinstance(value, list | tuple) and len(value) == seats

        names = self.state_type.__struct_fields__
        return [name for name in names if all(has_one_each(getattr(each, name), n) for n, each in states.items())]

    @cached_property
    def codec(self) -> Codec:
        module = inspect.getmodule(type(self))
        assert module is not None
        if not module.__package__:
            raise ValueError(f"{module.__name__}.py is a single file, and a game must be a package: a folder")
        return Codec(module.__package__, self.state_type)

    @cached_property
    def standard_components(self) -> Struct:
        file = self.folder / "components.toml"
        if self.components_type is Nothing and file.exists() and read_toml(file.read_text("utf-8")):
            raise Mistake(f"{type(self).__name__} has a components.toml, but no `components_type` to read it into.")
        return self._read_components(file.read_text("utf-8") if file.exists() else "")

    @cached_property
    def standard_sets(self) -> Sequence[Struct]:
        """Today's standard components, and the sets in the folder `earlier`, which were standard once."""
        earlier = (self._read_components(file.read_text("utf-8")) for file in self.folder.glob("earlier/*.toml"))
        return [self.standard_components, *earlier]

    @cached_property
    def option_schemas(self) -> dict[str, dict[str, Any]]:
        """Each option's JSON Schema, with its title and default."""
        return describe(self.options_type)

    @property
    def fair_option_names(self) -> Collection[str]:
        return self.fair_options(self.seat_counts[0]).keys()

    def open(self, seats: int, options: object, components: str | None = None, bots: Bots = ()) -> Position[S]:
        """Validates the seats, options and components that came from outside, and returns the starting position."""
        if seats not in self.seat_counts:
            low, high = self.seat_counts[0], self.seat_counts[-1]
            allowed = low if low == high else f"{low} to {high}"
            raise Refusal(f"{self.name} takes {allowed} seats, not {seats}.")
        chosen = self.standard_components if components is None else self._read_components(components)
        return self.seat(seats, load(self.options_type, options, "options"), chosen, bots)

    def seat(self, seats: int, options: Any, components: Any, bots: Bots) -> Position[S]:
        """Returns the starting position for options and components that are already validated."""
        position = self.set_up(seats, options, components)
        if automated := self.automaton_seats(bots):
            self.automate(position.state, automated)
        return position

    def automaton_seats(self, bots: Bots) -> list[Seat]:
        return [seat for seat, bot in enumerate(bots) if bot and bot == self.automaton]

    def bot(self, name: str) -> Bot:
        if name not in self.bots:
            raise Refusal(f"{self.name} has no bot called {name!r}. It has: {', '.join(self.bots)}.")
        return self.bots[name]

    def bot_or_recipe(self, name: str) -> Bot:
        """Returns what `orelog simulate` can seat: a bot, a recipe, or the stand-in under a preset's orders."""
        known = {
            **self.bots,
            **{RECIPE + each: bot for each, bot in self.recipes.items()},
            **{PRESET + each.id: with_orders(each.orders, self.bot(self.stand_in)) for each in self.presets},
        }
        if name not in known:
            raise Refusal(f"{self.name} has no bot called {name!r}. It has: {', '.join(known)}.")
        return known[name]

    def read_action(self, data: object) -> Action:
        return load_one_of(self.codec.action_kinds, data, "action")

    def read_order(self, data: object) -> Order[S]:
        return load_one_of(self.codec.order_kinds, data, "order")

    def _read_components(self, text: str) -> Struct:
        return load(self.components_type, read_toml(text), "components")
