"""Writes a match that was played with no server as an export, for a server to import and review."""

import secrets
from collections.abc import Iterable, Sequence
from typing import Any

from events.event import Head, next_line
from events.files import export
from events.signing import Signer
from games.kit import Game, Position
from games.kit.formats.codec import encode
from games.kit.offline.playout import Turn
from games.kit.rules.chance import commitment_to, secret_from_seed
from projections.match.events import Occupant, Opened, Payload
from projections.match.fold import fold
from projections.match.state import Match
from referee.decide import moves
from referee.support.ids import new_id
from referee.support.wall_clock import now


def export_of(
    game: Game[Any], start: Position[Any], bots: Sequence[str], seed: str, turns: Iterable[Turn[Any]]
) -> bytes:
    """Plays the turns' moves again as a server would. A bot that no server has is a player, with its name for an id."""
    secret = secret_from_seed(seed)
    opened = Opened(
        match=new_id(None),
        game=game.id,
        revision=game.revision,
        secret=secret,
        commitment=commitment_to(secret),
        invite=new_id(None, 20),
        seats=tuple(Occupant(bot=each) if each in game.bots else Occupant(player=each) for each in bots),
        visibility="unlisted",
        state=encode(start.state),
        agenda=encode(start.agenda),
        practice=True,
    )
    lines = [next_line(Head(), now(), opened.type, None, opened)]
    match = fold(None, lines)
    for turn in turns:
        actor, payload = None if turn.seat is None else match.seats[turn.seat].player, _event_of(match, turn)
        lines.append(next_line(match.head, now(), payload.type, actor, payload))
        match = fold(match, lines[-1:])
    return b"".join(export.write(match.id, lines, Signer(secrets.token_bytes(32))))


def _event_of(match: Match, turn: Turn[Any]) -> Payload:
    if turn.seat is not None and turn.action is not None:
        return moves.move(match, turn.seat, turn.action, turn.optional)
    return moves.reveal(match) if match.started else moves.start(match)
