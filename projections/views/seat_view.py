"""The one exit for game data: what somebody may see of a match, its history and their prompts."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from itertools import pairwise
from typing import Any

from msgspec import Struct

from events.event import decode
from games.kit import (
    Action,
    Advice,
    Ask,
    DraftAsk,
    Fact,
    Game,
    Position,
    Refusal,
    Result,
    Scene,
    SealedAsk,
    Seat,
    joined,
)
from games.kit.rules.drafts import draft_outcome
from games.kit.rules.legality import check
from games.kit.rules.question import question
from projections.match.events import Asked, Moved, Played, Rewound
from projections.match.state import Match
from projections.match.upcasting import payload_in
from projections.views import narration


@dataclass(frozen=True)
class Viewer:
    """Somebody who looks at a match. `own` are the seats they play; `sight`, those whose secrets they see.

    A `sight` of None sees everything.
    """

    own: Sequence[Seat] = ()
    sight: Sequence[Seat] | None = ()


class Prompt(Struct, frozen=True):
    id: str
    seat: Seat
    kind: str
    text: str
    lesson: str
    question: dict[str, Any]
    default: Action
    sealed: bool
    drafted: bool
    optional: bool
    answered: bool


class SeenHint(Struct, frozen=True):
    prompt: str
    seat: Seat
    action: Action | None
    """The move that is advised. None while the bot is thinking."""
    advice: Advice | None
    reason: str


class Entry(Struct, frozen=True):
    """An event as somebody may see it."""

    seq: int
    type: str
    time: datetime
    seat: Seat | None
    sentences: list[str]
    facts: list[Fact[Any]]
    by_order: bool
    """Whether the viewer's own standing order made this move. To others it is a move like any other."""
    by_hand: bool
    """Whether the viewer made this move in person."""
    follows: bool
    timed_out: bool
    abandoned: bool

    @property
    def routine(self) -> bool:
        """Whether the event has facts, all of them routine, and was no time-out."""
        return bool(self.facts) and all(fact.routine for fact in self.facts) and not self.timed_out

    @property
    def text(self) -> str:
        return " ".join(self.sentences)


def view(match: Match, viewer: Viewer) -> Any:
    return match.state if viewer.sight is None else match.game.view(match.state, viewer.sight)


def prompts(match: Match, own: Sequence[Seat], optional: bool = False) -> list[Prompt]:
    asked = [each for each in match.asked if each.seat in own and each.optional == optional]
    if not asked or match.status != "playing":
        return []
    return [prompt(match, each, match.ask_of(each), match.game.view(match.state, [each.seat])) for each in asked]


def prompt(match: Match, asked: Asked, ask: Ask[Any, Any], seen: Any) -> Prompt:
    return prompt_named(match.prompt_id(asked), asked, ask, seen)


def prompt_named(name: str, asked: Asked, ask: Ask[Any, Any], seen: Any) -> Prompt:
    return Prompt(
        id=name,
        seat=asked.seat,
        kind=ask.wire_name(),
        text=ask.text(seen, asked.seat),
        lesson=ask.lesson,
        question=question(ask, seen, asked.seat),
        default=ask.default(seen, asked.seat),
        sealed=isinstance(ask, SealedAsk),
        drafted=isinstance(ask, DraftAsk),
        optional=asked.optional,
        answered=asked.answered,
    )


def seen_by(match: Match, seat: Seat) -> Position[Any]:
    return Position(match.game.view(match.state, [seat]), match.agenda)


def hints(match: Match, own: Sequence[Seat]) -> list[SeenHint]:
    """The open hints of these seats, without any that a teammate's move has since made illegal."""
    found = []
    for seat, hint in match.open_hints.items():
        action = match.game.codec.action.decode(hint.action) if hint.action else None
        with suppress(Refusal):
            if seat in own:
                found.append(
                    SeenHint(hint.prompt, seat, action, advice(match, seat, action) if action else None, hint.reason)
                )
    return found


def advice(match: Match, seat: Seat, action: Action, *rest_of_draft: Action, briefly: bool = False) -> Advice:
    """The coach's explanation of an action, from the seat's own view. Raises `Refusal` if it is illegal."""
    return advice_in(match.game, seen_by(match, seat), seat, [action, *rest_of_draft], briefly)


def advice_in(game: Game[Any], seen: Position[Any], seat: Seat, run: Sequence[Action], briefly: bool) -> Advice:
    """The same for a position that is in no match."""
    coach, action = game.coach, run[0]
    assert coach is not None and seen.ask is not None
    check(seen.ask, seen.state, seat, action)
    found = [coach.advise(seen.state, seen.ask, seat, action)]
    for done, following in pairwise(run):
        seen = draft_outcome(seen, seat, [done]).position
        assert seen.ask is not None
        found.append(coach.advise(seen.state, seen.ask, seat, following))
    found = [each for each in found if not (briefly and each.is_minor)] or found
    return Advice(" ".join(each.text for each in found), [mark for each in found for mark in each.marks])


def entries(match: Match, lines: Iterable[bytes], viewer: Viewer) -> list[Entry]:
    return [_entry(match, line, viewer) for line in lines]


def scene(match: Match, viewer: Viewer, seat: Seat | None = None, recent: Iterable[Entry] = ()) -> Scene[Any]:
    facts = [fact for entry in recent for fact in entry.facts]
    return Scene(view(match, viewer), match.agenda, viewer.own, seat, facts)


def verdict(result: Result, game: Game[Any], void: bool) -> str:
    """Says who won, such as "The team wins"."""
    if void:
        return "No result"
    if game.co_operative:
        return "The team wins" if result.winners else "The team loses"
    winners = joined(game.seat_names[seat] for seat in result.winners)
    if len(result.winners) > 1:
        return f"{winners} share the win"
    return f"{winners} wins" if winners else "Nobody wins"


def _entry(match: Match, line: bytes, viewer: Viewer) -> Entry:
    game, event = match.game, decode(line)
    payload = payload_in(game, event)
    facts = []
    if isinstance(payload, Played):
        recorded = game.codec.facts.decode(payload.facts)
        facts = [fact if viewer.sight is None else fact.seen_by(viewer.sight) for fact in recorded]
    sentences = [*narration.sentences(match, payload), *filter(None, [fact.text() for fact in facts])]
    if event.seq == match.ended_at and match.result:
        sentences += [f"{verdict(match.result, game, match.void)}.", match.result.reason]
    seat = getattr(payload, "seat", None)
    if not sentences and event.type == "started":
        sentences = ["Play begins."]
    own = seat is not None and seat in viewer.own and event.actor == match.seats[seat].player
    by_order = isinstance(payload, Moved) and bool(payload.by_orders) and own
    by_hand = isinstance(payload, Moved) and own and not by_order
    how = (payload.follows, payload.timed_out) if isinstance(payload, Moved) else (False, False)
    abandoned = isinstance(payload, Played | Rewound) and match.is_abandoned(event.seq)
    return Entry(event.seq, event.type, event.time, seat, sentences, facts, by_order, by_hand, *how, abandoned)
