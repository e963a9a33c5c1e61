"""What Assay's facts look like on the board."""

from collections.abc import Iterator

from assay.rules import Dealt, Sealed, Sold, State
from games.kit import Cue, Motions, cues

motions = Motions[State]()


@motions.of(Dealt, joins=[Dealt])
def _dealt(fact: Dealt, before: State, after: State) -> Iterator[Cue]:
    yield cues.Appear(f"hand={fact.seat}")


@motions.of(Sealed)
def _sealed(fact: Sealed, before: State, after: State) -> Iterator[Cue]:
    yield cues.Move(f"bid={fact.seat}", start=f"hand={fact.seat}")


@motions.of(Sold, major=True)
def _sold(fact: Sold, before: State, after: State) -> Iterator[Cue]:
    for seat in range(len(fact.bids)):
        yield cues.Flip(f"bid={seat}", delay=250 * seat)
    if fact.buyer is not None:
        tone: cues.Tone = "gain" if fact.profit >= 0 else "bad"
        yield cues.Fly(f"{fact.profit:+}", f"bid={fact.buyer}", cues.standing(fact.buyer), tone)
