"""What somebody who has a match open in front of them is asked, and what else they may do there."""

from dataclasses import dataclass, replace
from datetime import datetime

from games.kit import Seat
from projections.views.seat_view import Prompt, Viewer
from referee.decide import access, hints, proposals, seats, undo
from referee.matches.queries.seen import SeenMatch


def _is_shared_device(seen: SeenMatch) -> bool:
    """Several seats at one screen are usually several people, who should each see only their own secrets."""
    is_running = seen.latest.result is None
    return is_running and len(seen.viewer.own) > 1 and seen.eyes is None and seen.match.origin.parent is None


@dataclass(frozen=True)
class AtTable:
    """A match as its page needs it.

    The `may_` properties say what is worth offering. Each command still checks for itself.
    """

    seen: SeenMatch
    prompts: list[Prompt]
    optional_prompts: list[Prompt]
    prompt: Prompt | None
    """The prompt that is in front of them."""
    time: datetime

    @classmethod
    def of(cls, seen: SeenMatch, seat: Seat | None, optional_seat: Seat | None, at: datetime) -> "AtTable":
        """Puts one prompt in front: `optional_seat`'s optional one, or `seat`'s, or the first that is unanswered."""
        prompts, optional = seen.prompts(), seen.prompts(optional=True)
        chosen = next((each for each in optional if each.seat == optional_seat), None)
        prompt = chosen or min(prompts, key=lambda each: (each.seat != seat, each.answered), default=None)
        if _is_shared_device(seen):
            seen = replace(seen, viewer=Viewer(seen.viewer.own, [prompt.seat] if prompt else []))
        return cls(seen, prompts, optional, prompt, at)

    @property
    def in_public(self) -> SeenMatch:
        """The match as everybody at this device may watch it together."""
        seen = self.seen
        return replace(seen, viewer=Viewer(seen.viewer.own, [])) if _is_shared_device(seen) else seen

    @property
    def seat_to_hand_to(self) -> Seat | None:
        """At a shared device, the seat in front if it has, or is about to have, a secret from the others."""
        if not (self.prompt and _is_shared_device(self.seen)):
            return None
        return self.prompt.seat if self.prompt.sealed or self.seen.view != self.in_public.view else None

    @property
    def is_spectator(self) -> bool:
        """Whether they have no part in the match, so that they see what any passer-by does."""
        match, player = self.seen.latest, self.seen.player
        return player not in match.players and not (self.is_host or self.may_rematch)

    @property
    def own(self) -> list[Seat]:
        return self.seen.latest.seats_of(self.seen.player)

    @property
    def acting_seat(self) -> Seat | None:
        """The seat whose prompt is in front, or else their first."""
        return self.prompt.seat if self.prompt else next(iter(self.own), None)

    @property
    def others(self) -> tuple[Seat, ...]:
        """The seats of the other people."""
        return access.others(self.seen.latest, self.seen.player) if self.seen.player else ()

    @property
    def is_playing(self) -> bool:
        return bool(self.own) and self.seen.latest.status == "playing"

    @property
    def is_host(self) -> bool:
        return self.seen.player is not None and self.seen.player == self.seen.latest.origin.host

    @property
    def is_challenged(self) -> bool:
        match, player = self.seen.latest, self.seen.player
        return any(player and match.seats[seat].invited == player for seat in match.open_seats)

    @property
    def free_seat(self) -> Seat | None:
        """The seat that they could take with no invitation."""
        match, player = self.seen.latest, self.seen.player
        return seats.free_seat(match, player) if access.needs_no_invite(match, player) else None

    @property
    def bots_to_fill_with(self) -> list[str]:
        """The bots that the host could give the open seats to."""
        match = self.seen.latest
        may_fill = self.is_host and match.status == "open" and not match.origin.rated
        return seats.bots_to_fill_with(match) if may_fill else []

    @property
    def replaceable_seats(self) -> list[Seat]:
        """The others' seats that have kept the table waiting for too long."""
        return [seat for seat in proposals.silent_seats(self.seen.latest, self.time) if seat not in self.own]

    @property
    def why_consent(self) -> str | None:
        """Why the proposal that is open now needs consent, whichever event is being looked at."""
        return undo.why_consent(self.seen.latest, self.seen.history)

    @property
    def may_have_coach(self) -> bool:
        match = self.seen.latest
        is_allowed = hints.allows_help(match) and hints.has_only_bots(match, self.seen.player)
        return bool(self.own and match.game.coach and is_allowed)

    @property
    def may_hint(self) -> bool:
        match = self.seen.match
        return bool(self.prompt and not self.prompt.optional and hints.allows_help(match) and match.game.coach)

    @property
    def may_branch(self) -> bool:
        return hints.allows_help(self.seen.latest)

    @property
    def may_undo(self) -> bool:
        return self.is_playing and self.seen.latest.origin.undo != "never"

    @property
    def may_rematch(self) -> bool:
        return access.may_rematch(self.seen.latest, self.seen.player)
