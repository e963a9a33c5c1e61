"""Checks one position: its views and samples, and what each seat is asked and offered."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Any

import msgspec
from msgspec import to_builtins

from games.kit.conformance.twins import differing_field
from games.kit.formats.codec import encode
from games.kit.game import Game, S
from games.kit.offline.playout import bot_move
from games.kit.rules import engine
from games.kit.rules.action import Action
from games.kit.rules.chance import Chance
from games.kit.rules.drafts import draft_outcome
from games.kit.rules.engine import Position
from games.kit.rules.fields import Field
from games.kit.rules.legality import check, misnamed_pick, random_action, why_refused
from games.kit.rules.orders import Stop
from games.kit.rules.parts import Ask, Seat, Table
from games.kit.rules.pick import Pick
from games.kit.rules.question import Fields, question
from games.kit.rules.refusal import Mistake, Refusal
from games.kit.rules.state import clone

LONGEST_DRAFT_TRIED = 4
TRIES_AT_RANDOM = 4


def check_views(game: Game[S], position: Position[S], bots: Sequence[str], rng: Random) -> None:
    """Checks that nothing which a viewer is shown or asked depends on a secret."""
    before = encode(position.state)
    ask = position.ask
    asked = ask.seats(position.state) if ask else ()
    for sight in [(), range(len(bots)), *((seat,) for seat in range(len(bots)))]:
        view = game.view(position.state, sight)
        sampled = Position(game.sample(view, rng), position.agenda)
        assert encode(position.state) == before, "looking at the state changed it. `view` and `sample` must copy it"
        try:
            game.check(sampled.state)
        except AssertionError as error:
            raise Mistake(f"`sample` has made a state that fails the game's own `check`. {error}") from error
        assert encode(again := game.view(sampled.state, sight)) == encode(view), (
            f"a sample does not match its view, in `{differing_field(again, view)}`. "
            "`sample` must work on a clone, and fill in only what `view` has blanked"
        )
        if ask is None:
            continue
        if len(sight) == 1:
            _check_optional(game, position, sampled.state, sight[0], rng)
        assert ask.seats(sampled.state) == asked, f"who is asked depends on a secret, in {type(ask).__name__}.seats"
        assert ask.waiting_for(sampled.state) == ask.waiting_for(position.state), (
            f"who has answered depends on a secret, in {type(ask).__name__}.answered. `view` must leave a trace of it"
        )
        if len(sight) == 1 and (seat := sight[0]) in asked:
            _check_prompt(game, ask, position.state, sampled.state, view, seat, rng)
            _check_orders(game, Position(view, position.agenda), seat)
            _check_draft(game, position, seat, rng)
            moves = [bot_move(game, each, seat, bots[seat], b"key", 0) for each in (position, sampled)]
            assert moves[0] == moves[1], "a bot's move depends on a secret"
    assert encode(position.state) == before, "looking at the state changed it"


def _check_prompt(game: Game[S], ask: Ask[S, Any], state: S, sampled: S, view: S, seat: Seat, rng: Random) -> None:
    name = type(ask).__name__
    for _ in range(TRIES_AT_RANDOM):
        seed = rng.random()
        outcomes = {_tried(ask, each, seat, seed) for each in (state, sampled)}
        assert len(outcomes) == 1, f"what {name}.choose offers or refuses depends on a secret: {sorted(outcomes)}"
    try:
        offer = question(ask, view, seat)
    except Refusal as refusal:
        raise Mistake(f"seat {seat} is asked {name}, but has no legal answer. {refusal}") from None
    assert offer == question(ask, state, seat), f"what {name}.choose offers or refuses depends on a secret"
    texts = {ask.text(each, seat) for each in (state, sampled)}
    assert len(texts) == 1, f"the prompt of {name} gives a secret away: {sorted(texts)}"
    assert ask.text(view, seat), f"{name} has no text"
    assert ask.lesson, f"{name} has no `lesson`: a sentence or two that explain the decision"
    default = ask.default(view, seat)
    if refused := why_refused(ask, view, seat, default):
        raise Mistake(f"{name}.default gives {default}, which is illegal. {refused}")
    assert default == ask.default(state, seat), f"{name}.default depends on a secret"
    actions = [default, *(random_action(ask, view, seat, rng) for _ in range(3))]
    for data in _listed_actions(offer["fields"], {}):
        assert "type" in data, f"{name}.choose must begin with `pick.kind(…)`"
        actions.append(game.read_action(to_builtins(data)))
    for action in actions:
        sent = game.read_action(msgspec.json.decode(encode(action)))
        check(ask, view, seat, sent)
        if refused := why_refused(ask, state, seat, sent):
            raise Mistake(f"what {name}.choose offers or refuses depends on a secret: {sent}. {refused}")
    for action in actions[:4]:
        assert ask.preview(view, seat, action) == ask.preview(state, seat, action), f"{name}.preview uses a secret"


class _Noted(Pick):
    """A pick that answers at random, and notes each answer."""

    def __init__(self, rng: Random) -> None:
        self._rng = rng
        self.values: dict[str, Any] = {}

    def take(self, field: Field, refusal: str) -> Any:
        self.values[field.name] = field.draw(self._rng)
        return self.values[field.name]


def _tried(ask: Ask[S, Any], state: S, seat: Seat, seed: float) -> str:
    """Picks at random, and returns the action or the refusal that comes of it. Checks the picks' names on the way."""
    pick = _Noted(Random(seed))
    try:
        action = ask.choose(state, seat, pick)
    except Refusal as refusal:
        return str(refusal)
    for name in pick.values.keys() - {"type", *action.__struct_fields__}:
        raise misnamed_pick(ask, name, action)
    if why_refused(ask, state, seat, action):
        for name in (each for each in action.__struct_fields__ if each in pick.values):
            assert pick.values[name] == getattr(action, name), (
                f"{type(ask).__name__}.choose picks {name}={pick.values[name]!r}, but returns {action}. "
                "A pick must have the name of the field that it fills"
            )
    return repr(action)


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
        _check_prompt(game, ask, position.state, sampled, view, seat, rng)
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
