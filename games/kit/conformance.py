"""The checks that every game must pass, whatever its seats and options."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Any

import msgspec
from msgspec import inspect, to_builtins

from games.kit.formats.codec import encode
from games.kit.game import Game, S
from games.kit.offline.playout import Turn, bot_move, play_out
from games.kit.rules import engine
from games.kit.rules.action import Action
from games.kit.rules.chance import Chance, dice_key, secret_from_seed
from games.kit.rules.drafts import draft_outcome
from games.kit.rules.engine import Position
from games.kit.rules.legality import check, random_action
from games.kit.rules.orders import Stop
from games.kit.rules.parts import Ask, Seat, Table
from games.kit.rules.question import Fields, question
from games.kit.rules.refusal import Refusal
from games.kit.rules.state import clone
from games.kit.teaching.checks import check_lesson

__all__ = ["check_lesson", "check_match", "option_variants"]

MOST_TURNS = 25_000
LONGEST_DRAFT_TRIED = 4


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
) -> None:
    """Plays one match and raises `AssertionError` at the first broken promise.

    The costly checks of views and prompts run on one turn in `every`.
    """
    start = game.open(len(bots), options, components, bots)
    stored = _through_json(game, start)
    chance = Chance(dice_key(secret_from_seed(seed), ()))
    rng = Random(seed)
    for number, turn in enumerate(play_out(game, start, bots, seed)):
        assert number < MOST_TURNS, "play does not end"
        _check_resumes(game.out_of_turn(stored) if turn.optional else stored, turn, chance, first=number == 0)
        for fact in game.codec.facts.decode(encode(turn.facts)):
            fact.apply(stored.state)
        assert stored.state == turn.position.state, "the fold of the facts differs from the live state"
        stored = _through_json(game, turn.position)
        game.check(stored.state)
        _check_facts(turn, len(bots))
        if number % every == 0:
            _check_views(game, stored, bots, rng)
    result = stored.result
    assert result is not None
    assert len(result.scores) == len(result.ranks) == len(bots), "the result does not cover every seat"


def _through_json(game: Game[S], position: Position[S]) -> Position[S]:
    """Stores the position and reads it back, checking that it is unchanged and holds no float."""
    state = game.codec.state.decode(encode(position.state))
    agenda = game.codec.agenda.decode(encode(position.agenda))
    assert (state, agenda) == (position.state, tuple(position.agenda)), "the position changes when stored"
    msgspec.json.Decoder(float_hook=_no_floats).decode(encode([state, agenda]))
    return Position(state, agenda)


def _no_floats(text: str) -> None:
    raise AssertionError(f"the position holds a float: {text}")


def _check_resumes(stored: Position[S], turn: Turn[S], chance: Chance, first: bool) -> None:
    """Checks that the turn plays the same from the stored position as it did from the live one."""
    table = Table(clone(stored.state), chance)
    if first:
        agenda = engine.advance(table, stored.agenda)
    elif turn.seat is None or turn.action is None:
        agenda = engine.reveal(table, stored.agenda)
    else:
        agenda = engine.answer(table, stored.agenda, turn.seat, turn.action)
    assert (table.facts, agenda) == (turn.facts, turn.position.agenda), "a stored position plays differently"


def _check_facts(turn: Turn[S], seats: int) -> None:
    for fact in turn.facts:
        for sight in [(), *((seat,) for seat in range(seats))]:
            seen = fact.seen_by(sight)
            assert seen.seen_by(sight) == seen, f"{fact.wire_name()} changes when blanked twice"
            assert "None" not in seen.text(), f"{fact.wire_name()} has no sentence for its blanked form"


def _check_views(game: Game[S], position: Position[S], bots: Sequence[str], rng: Random) -> None:
    """Checks that nothing which a viewer is shown or asked depends on a secret."""
    before = encode(position.state)
    ask = position.ask
    asked = ask.seats(position.state) if ask else ()
    for sight in [(), range(len(bots)), *((seat,) for seat in range(len(bots)))]:
        view = game.view(position.state, sight)
        sampled = Position(game.sample(view, rng), position.agenda)
        game.check(sampled.state)
        assert encode(game.view(sampled.state, sight)) == encode(view), "a sample does not match its view"
        if ask is None:
            continue
        if len(sight) == 1:
            _check_optional(game, position, sampled.state, sight[0], rng)
        assert ask.seats(sampled.state) == asked, "who is asked depends on a secret"
        assert ask.waiting_for(sampled.state) == ask.waiting_for(position.state), "who answered is hidden"
        if len(sight) == 1 and (seat := sight[0]) in asked:
            _check_prompt(game, ask, position.state, view, seat, rng)
            _check_orders(game, Position(view, position.agenda), seat)
            _check_draft(game, position, seat, rng)
            moves = [bot_move(game, each, seat, bots[seat], b"key", 0) for each in (position, sampled)]
            assert moves[0] == moves[1], "a bot's move depends on a secret"
    assert encode(position.state) == before, "looking at the state changed it"


def _check_prompt(game: Game[S], ask: Ask[S, Any], state: S, view: S, seat: Seat, rng: Random) -> None:
    try:
        offer = question(ask, view, seat)
    except Refusal as refusal:
        raise AssertionError(f"seat {seat} is asked {ask.wire_name()}, but has no legal answer. {refusal}") from None
    assert offer == question(ask, state, seat), "what is on offer depends on a secret"
    assert ask.text(view, seat), "a prompt has no text"
    assert ask.lesson, f"{ask.wire_name()} has no lesson"
    actions = [ask.default(view, seat), *(random_action(ask, view, seat, rng) for _ in range(3))]
    actions += [game.read_action(to_builtins(data)) for data in _listed_actions(offer["fields"], {})]
    for action in actions:
        check(ask, state, seat, game.read_action(msgspec.json.decode(encode(action))))
    for action in actions[:4]:
        assert ask.preview(view, seat, action) == ask.preview(state, seat, action), "a preview uses a secret"


def _check_orders(game: Game[S], seen: Position[S], seat: Seat) -> None:
    suggested = list(game.suggestions(seen.state, seen.agenda, seat, ()))
    assert all(each.until in game.phases(seen.state, seen.agenda) for each in suggested), "a phase is not open"
    for order in [*(each.order for each in suggested), *(order for each in game.presets for order in each.orders)]:
        assert order.text(), "an order has no text"
        order.check(seen.state, seat)
        if not isinstance(reviewed := order.review(seen.state, seat), Stop):
            assert reviewed.review(seen.state, seat) == reviewed, "an order changes when reviewed twice"
        if seen.ask and (action := order.answer(seen.ask, seen.state, seat)):
            check(seen.ask, seen.state, seat, action)


def _check_draft(game: Game[S], position: Position[S], seat: Seat, rng: Random) -> None:
    seen = Position(game.view(position.state, [seat]), position.agenda)
    table, agenda = Table(clone(position.state), Chance(b"key")), position.agenda
    actions: list[Action] = []
    while ask := (outcome := draft_outcome(seen, seat, actions)).ask:
        assert game.view(table.state, [seat]) == outcome.position.state, "a draft is drawn wrongly"
        if closing := ask.closing(outcome.position.state, seat):
            check(ask, table.state, seat, closing)
        if len(actions) == LONGEST_DRAFT_TRIED:
            return
        actions.append(random_action(ask, outcome.position.state, seat, rng))
        agenda = engine.answer(table, agenda, seat, actions[-1])
    assert all(line.sentences for line in outcome.lines), "a drafted action has no preview"


def _check_optional(game: Game[S], position: Position[S], sampled: S, seat: Seat, rng: Random) -> None:
    if (ask := game.optional_ask) is None:
        return
    assert ask.seats(sampled) == ask.seats(position.state), "who may act out of turn depends on a secret"
    assert ask.addressed(sampled) == ask.addressed(position.state), "who is addressed depends on a secret"
    assert set(ask.addressed(sampled)) <= set(ask.seats(sampled)), "a seat is addressed, and may not reply"
    if seat in ask.seats(position.state):
        view = game.view(position.state, [seat])
        _check_prompt(game, ask, position.state, view, seat, rng)
        table = Table(clone(position.state), Chance(b"key"))
        engine.interject(table, position.agenda, ask, seat, random_action(ask, view, seat, rng))
        game.check(table.state)


def _listed_actions(fields: Fields, chosen: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """Yields every action that a question spells out in full."""
    if not fields:
        yield chosen
    elif fields[0]["kind"] == "one_of":
        field, *rest = fields
        for index, value in enumerate(field["values"]):
            after = field["then"][index] if "then" in field else rest
            yield from _listed_actions(after, chosen | {field["name"]: value})
