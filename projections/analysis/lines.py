"""Lines: moves that are tried out from an event of a match. A line is plain data, and needs no log."""

from collections.abc import Sequence
from functools import lru_cache
from statistics import fmean
from typing import Annotated, Any

from msgspec import Meta, Struct, json, to_builtins
from msgspec.structs import replace

from events.event import decode
from games.kit import Chance, Game, Outlook, Position, Refusal, Seat, Table, clone
from games.kit.review.comparison import Comparison
from games.kit.review.judgement import Judgement
from games.kit.review.judging import MEASURING_KEY, measuring_worlds
from games.kit.review.variation import MOST_MOVES, Variation
from games.kit.search.stages import Move, final_outlook
from games.kit.search.worlds import SampledChance, Worlds, sampled_world
from projections.locks import Pauses
from projections.match.events import Moved
from projections.match.history import History
from projections.match.state import Match
from projections.match.upcasting import payload_in
from projections.views import seat_view

MOST_MARKS, FARTHEST = 60, 1e6
Coordinate = Annotated[float, Meta(ge=-FARTHEST, le=FARTHEST)]
Count = Annotated[int, Meta(ge=0, lt=2**31)]


class LineMove(Struct, frozen=True):
    seat: Count
    action: dict[str, Any]


class Sample(Struct, frozen=True):
    """One of the worlds that could lie behind a seat's view."""

    seat: Count
    world: Count


class Arrow(Struct, frozen=True):
    """A mark on the board at one ply, in the units of its picture. One that ends where it starts is a ring."""

    ply: Count
    start: tuple[Coordinate, Coordinate]
    end: tuple[Coordinate, Coordinate]


class Line(Struct, frozen=True, omit_defaults=True):
    at: Count
    """The event after which it starts."""
    moves: Annotated[tuple[LineMove, ...], Meta(max_length=MOST_MOVES)] = ()
    sample: Sample | None = None
    """Without one, it has the match's own secrets and dice, if they are published."""
    marks: Annotated[tuple[Arrow, ...], Meta(max_length=MOST_MARKS)] = ()

    def marked(self, ply: int, marks: Sequence[Arrow]) -> "Line":
        """Returns the line with these marks in place of those at a ply."""
        every = (*(each for each in self.marks if each.ply != ply), *(replace(each, ply=ply) for each in marks))
        if len(every) > MOST_MARKS:
            raise Refusal(f"A line can have up to {MOST_MARKS} arrows and rings. Remove one first.")
        return replace(self, marks=every)


def as_data(moves: Sequence[Move]) -> tuple[LineMove, ...]:
    return tuple(LineMove(seat, to_builtins(action)) for seat, action in moves)


def exact_variation(match: Match) -> Variation:
    """Starts a variation with the match's own secrets and dice."""
    table = Table(clone(match.state), Chance(match.dice_key, match.counters))
    return Variation(match.game, table, match.agenda, is_sampled=False)


def sampled_variation(match: Match, sight: Sequence[Seat], world: int) -> Variation:
    """Starts a variation in which whatever these seats cannot see is drawn anew."""
    state, luck = sampled_world(match.game, match.game.view(match.state, sight), MEASURING_KEY, world)
    return Variation(match.game, Table(clone(state), SampledChance(luck, None)), match.agenda, is_sampled=True)


def move_at(history: History, seq: int) -> Move:
    """Returns the move that was made at an event."""
    moved = moved_at(history, seq)
    return moved.seat, history.at(seq).game.codec.action.decode(moved.action)


def moved_at(history: History, seq: int) -> Moved:
    (line,) = history.lines(seq - 1, seq)
    moved = payload_in(history.at(seq).game, decode(line))
    assert isinstance(moved, Moved)
    return moved


def likely_line(history: History, seq: int, judgement: Judgement, better: bool) -> Line:
    """Returns a judged move, or the better one, with what followed it in the play-out that shows the reason best."""
    before, (seat, action) = history.at(seq - 1), move_at(history, seq)
    rival = before.game.codec.action.decode(judgement.better)
    seen = seat_view.seen_by(before, seat)
    world = Comparison(before.game, seen, seat).telling_world([action], [rival], judgement.reason)
    played = measuring_worlds(before.game, seen).play_on(world, (seat, rival if better else action))
    return Line(before.seq, as_data(played.moves[:MOST_MOVES]), Sample(seat, world))


def outlook_of(game: Game[Any], position: Position[Any]) -> Outlook:
    """Estimates how each seat will finish, from all that the seats know together. It takes about 0.1 seconds."""
    if position.result:
        return final_outlook(game, position.state, position.result)
    seen = game.view(position.state, range(game.seats_in(position.state)))
    return _outlook(game, json.encode(seen), json.encode(position.agenda))


@lru_cache(128)
def _outlook(game: Game[Any], state: bytes, agenda: bytes) -> Outlook:
    assert game.coach is not None
    seen = Position(game.codec.state.decode(state), game.codec.agenda.decode(agenda))
    worlds, pause, found = Worlds(game, seen, b"line"), Pauses(), []
    for world in range(max(4, game.coach.iterations(seen.state) // 20)):
        found.append(worlds.play_on(world).outlook)
        pause()
    return Outlook(*([fmean(each) for each in zip(*scale, strict=True)] for scale in zip(*found, strict=True)))
