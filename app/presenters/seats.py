"""Puts names to a match's seats, for the API and the pages."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from app.http.context import provided
from games.kit import Game, Seat
from games.kit.catalogue import find
from projections.lists.cards import Card
from projections.match.events import Occupant
from projections.match.state import IMPORTED_PLAYER_ID, Match
from referee.players.directory import Players

players = provided(Players)


class NamedSeat(Struct, frozen=True):
    """A seat with its occupant's name. `label` is what the game calls the seat."""

    seat: Seat
    label: str
    player: str | None
    bot: str | None
    name: str | None
    kept_for: str | None
    """The name of the player who is challenged to the seat, or whom a bot stands in for."""


def bot_name(game: Game[Any], bot: str) -> str:
    return "The rulebook's AI" if bot == game.automaton else f"{bot.capitalize()} bot"


def seats_of(match: Match) -> list[NamedSeat]:
    """The match's seats, with names."""
    return _named(match.game, match.seats, players.shown_names(match.players))


def seats_in_review(match: Match) -> list[NamedSeat]:
    """The same, but a seat that a bot has taken over is named for the person who played it."""
    sat = [
        Occupant(went.last_player) if went.last_player else now
        for now, went in zip(match.seats, match.attendance, strict=True)
    ]
    return _named(match.game, sat, players.shown_names(each.player for each in sat if each.player))


def seats_at_table(match: Match) -> list[NamedSeat]:
    """The match's seats. One that was given up keeps its player's name, although a bot plays on."""
    seats = seats_of(match)
    if not match.resigned:
        return seats
    pairs = zip(seats, seats_in_review(match), strict=True)
    return [replace(now, name=was.name) if now.seat in match.resigned else now for now, was in pairs]


def own_in_review(match: Match, player: str | None) -> list[Seat]:
    """The seats that the player was the last person to hold."""
    return [seat for seat, each in enumerate(match.attendance) if player and each.last_player == player]


def seats_on(cards: Sequence[Card]) -> list[list[NamedSeat]]:
    """Each card's seats, with names."""
    names = players.shown_names({player for card in cards for player in card.players})
    return [_named(find(card.game), card.seats, names) for card in cards]


def _named(game: Game[Any], occupants: Sequence[Occupant], names: dict[str, str]) -> list[NamedSeat]:
    return [
        NamedSeat(
            seat,
            game.seat_names[seat],
            None if each.player == IMPORTED_PLAYER_ID else each.player,
            each.bot,
            bot_name(game, each.bot) if each.bot else names.get(each.player or ""),
            names.get(each.invited or each.stands_in_for or ""),
        )
        for seat, each in enumerate(occupants)
    ]
