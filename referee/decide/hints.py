"""Decides on hints, and on other help in a running match."""

from typing import Literal

from games.kit import Action, Seat
from games.kit.formats.codec import encode
from games.kit.rules.legality import check
from projections.match.events import Advised, Analysed, Hinted, Warned
from projections.match.state import Match
from referee.decide import access
from referee.support.errors import Forbidden, NotNow


def allows_help(match: Match) -> bool:
    """Whether hints, branches and analysis are allowed: in a casual match, or once the secret is published."""
    return match.is_casual or match.secret_is_published


def check_allowed(match: Match, help_wanted: Literal["branch", "hint", "analysis"]) -> None:
    if not allows_help(match):
        raise Forbidden(f"A rated or tournament match allows no {help_wanted} until its secret is published.")
    if help_wanted != "branch" and match.game.coach is None:
        raise NotNow(f"{match.game.name} has no hard bot, and so no {help_wanted}.")


def hinted(match: Match, player: str, seat: Seat) -> Hinted:
    """The event for a seat's request for a hint."""
    _check_own(match, player, seat)
    check_allowed(match, "hint")
    prompt = next((match.prompt_id(each) for each in match.asked if each.seat == seat and not each.optional), None)
    if prompt is None:
        raise NotNow("That seat is not being asked anything.")
    return Hinted(seat, prompt)


def has_only_bots(match: Match, player: str | None) -> bool:
    """Whether every seat that is not the player's is a bot's."""
    return all(each.player == player if each.player else each.bot for each in match.seats)


def warned(match: Match, player: str, seat: Seat) -> Warned:
    """The event for a warning by the coach. It is allowed where a hint is, against bots alone."""
    prompt = hinted(match, player, seat).prompt
    if not has_only_bots(match, player):
        raise Forbidden("The coach helps only against bots. Here you can ask for a hint, which the table sees.")
    return Warned(seat, prompt)


def advised(match: Match, seat: Seat, action: Action, reason: str) -> Advised:
    """The event for the bot's answer to a request for a hint."""
    if seat not in match.awaiting_hints or match.position.ask is None:
        raise NotNow("That seat is not waiting for a hint.")
    check(match.position.ask, match.state, seat, action)
    return Advised(match.game.revision, seat, encode(action), reason)


def analysed(match: Match, player: str, seat: Seat) -> Analysed:
    """The event that tells the table that a seat has asked for an analysis."""
    _check_own(match, player, seat)
    check_allowed(match, "analysis")
    return Analysed(seat)


def _check_own(match: Match, player: str, seat: Seat) -> None:
    if seat not in access.playing(match, player):
        raise Forbidden("That is somebody else's seat.")
