"""Brings what a game stored under an earlier revision of its rules into today's shape. The log never changes."""

from collections.abc import Iterable, Iterator
from typing import Any, Literal

from msgspec import Raw, ValidationError, json
from msgspec.structs import replace

from events.event import FORMAT_VERSION, Event, decode
from games.kit import Game
from games.kit.formats.codec import encode
from projections.match.events import (
    Advised,
    FullPosition,
    Moved,
    Opened,
    Payload,
    Played,
    Reseated,
    Rewound,
    payload_of,
)

GAME_DATA = ("state", "agenda", "facts", "action")


class MoveEvent(Event, frozen=True, gc=False):
    """A move's event with its payload, decoded in one pass. Nearly every event is one."""

    type: Literal["moved"]
    payload: Moved  # type: ignore[assignment]


_decode_move = json.Decoder(MoveEvent).decode


def read_lines(game: Game[Any], lines: Iterable[bytes]) -> Iterator[tuple[Event, Payload]]:
    """Yields each line's event and its `payload_in` the game. Use that payload, and not the event's own."""
    current = FORMAT_VERSION, game.revision
    for line in lines:
        try:
            move = _decode_move(line)
        except ValidationError:
            pass
        else:
            if (move.v, move.payload.revision) == current:
                yield move, move.payload
                continue
        yield (event := decode(line)), payload_in(game, event)


def payload_in(game: Game[Any], event: Event) -> Payload:
    """An event's payload, with the game's data upcast. Use this, and not `payload_of`, to read a game's data."""
    payload = payload_of(event)
    if isinstance(payload, Played):
        return payload if payload.revision == game.revision else _upcast_fields(game, payload)
    if isinstance(payload, Rewound | Reseated) and payload.position:
        return replace(payload, position=_upcast_fields(game, payload.position))
    return _upcast_fields(game, payload) if isinstance(payload, Opened | Advised) else payload


def upcast(game: Game[Any], revision: int, stored: Raw, is_state: bool = False) -> Raw:
    """Converts a stored state, part or list of parts from that revision of the game's rules to the current one."""
    if revision >= game.revision:
        return stored
    data, step = json.decode(stored), game.upcast_state if is_state else game.upcast
    for earlier in range(max(1, revision), game.revision):
        data = [step(earlier, each) for each in data] if isinstance(data, list) else step(earlier, data)
    return encode(data)


def _upcast_fields(game: Game[Any], holder: Opened | Played | Advised | FullPosition) -> Any:
    names = [name for name in GAME_DATA if name in holder.__struct_fields__]
    current = {name: upcast(game, holder.revision, getattr(holder, name), name == "state") for name in names}
    if isinstance(holder, FullPosition) and holder.revision < game.revision:  # an audit compares it field by field
        current["state"] = encode(game.codec.state.decode(current["state"]))
    return replace(holder, revision=game.revision, **current)
