"""The checks that every game must pass, whatever its seats and options."""

from collections import Counter
from collections.abc import Iterator, Sequence
from random import Random
from typing import Any

import msgspec
from msgspec import inspect

from games.kit.conformance.facts import check_facts
from games.kit.conformance.looks import check_views
from games.kit.conformance.secrecy import Secrecy
from games.kit.conformance.twins import World, differing_field
from games.kit.definition import check_definition, check_seats
from games.kit.formats.codec import encode
from games.kit.game import Game, S
from games.kit.offline.playout import Turn, play_out
from games.kit.rules.chance import dice_key, secret_from_seed
from games.kit.rules.engine import Position
from games.kit.rules.refusal import Mistake, Refusal
from games.kit.rules.state import clone
from games.kit.scene import Draw
from games.kit.teaching.checks import check_lesson

__all__ = ["check_lesson", "check_match", "option_variants"]

MOST_TURNS = 25_000
NEW_FOR = 2
"""How many times a kind of fact or ask is checked in full before `every` applies to it."""


def option_variants(game: Game[Any]) -> Iterator[dict[str, Any]]:
    """The default options, then each other value of each choice and switch, and both ends of each range.

    Each suits any number of seats. So it leaves out the game's fair options, whose values depend on that number.
    """
    yield {}
    info = inspect.type_info(game.options_type)
    assert isinstance(info, inspect.StructType)
    for field in (each for each in info.fields if each.name not in game.fair_option_names):
        kind = field.type.type if isinstance(field.type, inspect.Metadata) else field.type
        values: Sequence[Any] = ()
        match kind:
            case inspect.BoolType():
                values = (False, True)
            case inspect.LiteralType():
                values = kind.values
            case inspect.IntType():
                values = (kind.ge, kind.le)
        yield from ({field.name: value} for value in values if value not in (None, field.default))


def check_match(
    game: Game[S],
    bots: Sequence[str],
    options: dict[str, Any],
    seed: str,
    every: int = 1,
    components: str | None = None,
    draw: Draw | None = None,
) -> None:
    """Plays one match and raises `AssertionError` at the first broken promise.

    The costly checks of views, prompts and secrecy run on one turn in `every`, and on any that brings something new.
    With `draw`, they cover the board too.
    """
    check_definition(game)
    check_seats(game)
    start = game.open(len(bots), options, components, bots)
    stored, rng = _through_json(game, start), Random(seed)
    secrecy, key = Secrecy(game, len(bots), rng, draw), dice_key(secret_from_seed(seed), ())
    counters: dict[str, int] = {}
    met: Counter[type] = Counter()
    for number, turn in enumerate(_turns(game, start, bots, seed)):
        assert number < MOST_TURNS, f"play does not end: {MOST_TURNS:,} turns have passed, and no `End` has come"
        before = game.out_of_turn(stored) if turn.optional else stored
        world = World(before, turn.seat, turn.action, key, counters, is_start=number == 0)
        outcome = world.play(watch_sharing=True)
        stored, counters = _through_json(game, turn.position), outcome.chance.counters
        _check_fold(game, before.state, turn)
        assert (outcome.facts, outcome.agenda) == (turn.facts, turn.position.agenda), (
            "a stored position plays differently. Keep all that matters in the state, and draw only from `table.chance`"
        )
        game.check(stored.state)
        check_facts(turn.facts, len(bots))
        met.update(kinds := {*map(type, turn.facts), type(stored.agenda[0])})
        is_new = min(met[kind] for kind in kinds) <= NEW_FOR
        if is_new or number % every == 0:
            secrecy.check(world, outcome, thoroughly=is_new)
            check_views(game, stored, bots, rng)
    result = stored.result
    assert result is not None
    assert len(result.scores) == len(result.ranks) == len(bots), "the result does not cover every seat"


def _turns(game: Game[S], start: Position[S], bots: Sequence[str], seed: str) -> Iterator[Turn[S]]:
    players = [*map(game.bot, bots)]
    try:
        yield from play_out(game, start, players, seed)
    except Refusal as refusal:
        raise Mistake(
            "a bot's move is refused. Either the bot is at fault, or `resolve` refuses what `choose` allowed, or "
            f"what `choose` offers or refuses depends on a secret: {refusal}"
        ) from None


def _check_fold(game: Game[S], before: S, turn: Turn[S]) -> None:
    folded, live = clone(before), turn.position.state
    for fact in game.codec.facts.decode(encode(turn.facts)):
        fact.apply(folded)
    if field := differing_field(folded, live):
        raise Mistake(
            f"the fold of the facts differs from the live state, in `{field}`. "
            "Change the state only in a fact's `apply`, by way of `table.record`."
        )


def _through_json(game: Game[S], position: Position[S]) -> Position[S]:
    """Stores the position and reads it back, checking that it is unchanged and holds no float."""
    msgspec.json.Decoder(float_hook=_no_floats).decode(encode([position.state, position.agenda]))
    try:
        state = game.codec.state.decode(encode(position.state))
        agenda = game.codec.agenda.decode(encode(position.agenda))
    except msgspec.ValidationError as error:
        raise Mistake(f"the position holds a value that its annotations do not allow. {error}") from None
    assert (state, agenda) == (position.state, tuple(position.agenda)), (
        "the position changes when stored. Is there a tuple where the annotation says list, or the other way round?"
    )
    return Position(state, agenda)


def _no_floats(text: str) -> None:
    raise Mistake(f"the position holds a float: {text}. Use whole numbers, and `//` to divide.")
