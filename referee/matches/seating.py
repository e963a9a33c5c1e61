"""Opening a match, joining one, and branching from one."""

import secrets
from collections.abc import Collection, Mapping, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from itertools import count
from random import Random
from typing import Any, Literal

from msgspec.structs import replace

from events.log import Conflict
from games.kit import Action, Game, Position, Refusal, Seat
from games.kit.catalogue import find
from games.kit.formats.codec import encode
from games.kit.rules.chance import commitment_to, secret_from_seed
from projections.errors import NotFound
from projections.match.clocks import offsets_of
from projections.match.events import Clock, Occupant, Opened, Parent, UndoPolicy, Visibility, Zone
from projections.match.loader import MatchLoader
from projections.match.state import Match
from projections.views import seat_view
from referee.decide import access, hints, moves
from referee.decide.seats import cancel, fill, take
from referee.matches.challenges import Challenges
from referee.matches.quotas import Quotas
from referee.matches.writer import Batch, Done, MatchWriter
from referee.players.directory import Players
from referee.support.errors import Forbidden, NotNow
from referee.support.ids import new_id
from referee.support.wall_clock import now


@dataclass(frozen=True)
class NewMatch:
    """What a host asks for in a new match."""

    game: str
    seats: Sequence[str]
    """Each is "me", "open", "bot:NAME", "player:NAME" or "player:ID"."""
    options: Mapping[str, Any] = field(default_factory=dict)
    components: str | None = None
    seed: str | None = None
    entropy: str | None = None
    visibility: Visibility = "unlisted"
    clock: Clock | None = None
    undo: UndoPolicy = "consent"
    rated: bool = False


@dataclass(frozen=True)
class NewBranch:
    """What a player asks for in a branch, which starts after event `at`."""

    at: int
    dice: Literal["fresh", "same"] = "fresh"
    seats: Sequence[str] | None = None
    move: Mapping[str, Any] | None = None
    """A `seat` of the player's, and the `action` with which it opens the branch."""


class Seating:
    """Opens matches, rematches and branches, and seats players in them."""

    def __init__(
        self, writer: MatchWriter, matches: MatchLoader, players: Players, quotas: Quotas, challenges: Challenges
    ) -> None:
        self._challenges = challenges
        self._quotas = quotas
        self._players = players
        self._writer = writer
        self._matches = matches

    def open(self, player: str, wish: NewMatch, command: str | None = None) -> Done:
        """Opens a match with the player as its host."""
        game = find(wish.game)
        seats = [self._challenged(each, player) or _occupant(each, player, game) for each in wish.seats]
        practice = wish.seed is not None
        if wish.rated:
            _check_ratable(game, seats, wish)
        return self.begin(
            player,
            game,
            game.open(len(seats), wish.options, wish.components, [each.bot for each in seats]),
            seats,
            command,
            secret=secrets.token_hex(32) if wish.seed is None else secret_from_seed(wish.seed),
            visibility=wish.visibility,
            clock=wish.clock,
            undo=wish.undo,
            rated=wish.rated,
            practice=practice,
            entropy=() if practice or wish.entropy is None else (wish.entropy,),
        )

    def again(self, player: str, match_id: str, entropy: str | None = None, command: str | None = None) -> Done:
        """Offers a rematch on the same terms with the seats rotated, or accepts one that another player has offered.

        Somebody who declined can still change their mind, and the host can ask again. An erased player's seat is open.
        """
        match = self._matches.latest(match_id)
        access.viewer(match, player)
        if not access.may_rematch(match, player):
            raise Forbidden("You have no seat in this match.")
        rematch_id, existing = self.rematch_of(match)
        if existing and any(each.invited == player for each in existing.seats):
            return self.join(player, rematch_id, None, entropy, command)
        if existing and player in existing.declined and existing.open_seats and not existing.seats_of(player):
            return self.join(player, rematch_id, existing.origin.invite, entropy, command)
        if existing and existing.is_declined and player == existing.origin.host:
            with suppress(NotNow):  # it has started or ended just now
                self._writer.change(rematch_id, lambda batch: batch.add(player, cancel(batch.match, player)))
            return self.again(player, match_id, entropy, command)
        if existing:
            access.viewer(existing, player)
            return Done(existing, None)
        people = [each.last_player for each in match.attendance]
        present = self._players.find(filter(None, people))
        first, *rest = (_invited_again(*each, player, present) for each in zip(match.seats, people, strict=True))
        seats = [*rest, first]
        position = match.game.seat(len(seats), match.state.options, match.state.components, [s.bot for s in seats])
        terms = {name: getattr(match.origin, name) for name in ("visibility", "clock", "undo", "rated")}
        if match.origin.fixture:
            terms["rated"] = False
        terms["entropy"] = () if entropy is None else (entropy,)
        try:
            return self.begin(player, match.game, position, seats, command, secrets.token_hex(32), rematch_id, **terms)
        except Conflict:  # another player asked at the same moment
            return self.again(player, match_id, entropy, command)

    def rematch_of(self, match: Match) -> tuple[str, Match | None]:
        """The id of the rematch that is not yet over, and that match if it has been opened."""
        for number in count():
            rematch_id = new_id(f"rematch:{match.origin.invite}:{number}")
            try:
                if not (found := self._matches.latest(rematch_id)).result:
                    return rematch_id, found
            except NotFound:
                break
        return rematch_id, None

    def next_rematch_id(self, match_id: str) -> str:
        return self.rematch_of(self._matches.latest(match_id))[0]

    def join(
        self, player: str, match_id: str, invite: str | None, entropy: str | None = None, command: str | None = None
    ) -> Done:
        """Takes an open seat, or one that a bot is standing in for."""

        def decide(batch: Batch) -> None:
            match = batch.match
            if not (access.is_invited(match, invite) if invite else access.needs_no_invite(match, player)):
                access.viewer(match, player)
                raise Forbidden("That invitation is not for this match." if invite else "This needs an invitation.")
            self._challenges.check_welcome(player, match)
            zone = self._zone_of(player) if match.origin.clock and match.origin.clock.nights else None
            batch.add(player, take(match, batch.history, player, entropy, zone, self._is_guest(player)))

        done = self._writer.change(match_id, decide, command)
        self._challenges.note_accepted(player, done.match)
        return done

    def fill(self, host: str, match_id: str, bot: str, command: str | None = None) -> Done:
        """Gives every open seat to a bot, which starts the match."""

        def decide(batch: Batch) -> None:
            batch.add(host, fill(batch.match, host, bot))
            self._quotas.count_in_bots(host, match_id, batch.match.seats, undo)

        with ExitStack() as undo:
            done = self._writer.change(match_id, decide, command)
            undo.pop_all()
        return done

    def join_once(self, player: str, match_id: str, invite: str | None, entropy: str | None) -> Done:
        """Like `join`, but does nothing for a player who is seated already, so a double click takes one seat."""
        match = self._matches.latest(match_id)
        kept = any(player in (each.invited, each.stands_in_for) for each in match.seats)
        return self.join(player, match_id, invite, entropy) if kept or not match.seats_of(player) else Done(match, None)

    def branch(self, player: str, match_id: str, wish: NewBranch, command: str | None = None) -> Done:
        """Opens a match that plays on from one of this match's events.

        Until the secret is published, whatever the player cannot see is drawn anew.
        """
        latest = self._matches.latest(match_id)
        viewer = access.viewer(latest, player)
        if not 1 <= wish.at <= latest.seq:
            raise Refusal(f"at: This match has events 1 to {latest.seq}.")
        hints.check_allowed(latest, "branch")
        seats = self._branch_seats(latest, wish.seats, player)
        exact = latest.secret_is_published
        if wish.dice == "same" and not exact:
            raise NotNow("The dice are secret until the match ends, so for now a branch needs fresh ones.")

        # Sampled from a player's view, it holds that player's own secrets from a match that is still running.
        holds_secrets = bool(viewer.own) and not exact
        if holds_secrets and any(each.is_open for each in seats):
            raise NotNow("This branch holds your own secrets, so nobody can be invited to it until the match ends.")

        past = self._matches.at(latest, wish.at)
        state = past.state if exact else past.game.sample(seat_view.view(past, viewer), Random())
        first_move = None
        if wish.move:
            first_move = wish.move["seat"], past.game.read_action(wish.move["action"])
            _check_first_move(past, seats, player, wish.move["seat"])
        dice: dict[str, Any] = {"secret": secrets.token_hex(32)}
        if wish.dice == "same":
            entropy = (past if past.started else latest).entropy
            dice = {"secret": past.origin.secret, "entropy": entropy, "counters": past.counters}
            dice["moves"] = tuple(past.moves)
        return self.begin(
            player,
            past.game,
            Position(state, past.agenda),
            seats,
            command,
            first_move=first_move,
            visibility="private" if holds_secrets or latest.visibility == "private" else "unlisted",
            practice=wish.dice == "same",
            parent=Parent(past.id, past.seq, past.head.hash or "", exact, wish.dice),
            **dice,
        )

    def begin(
        self,
        host: str | None,
        game: Game[Any],
        position: Position[Any],
        seats: Sequence[Occupant],
        command: str | None,
        secret: str,
        match_id: str | None = None,
        first_move: tuple[Seat, Action] | None = None,
        **terms: Any,
    ) -> Done:
        """Opens a match from a ready position. `terms` are further fields of its opening event."""
        if terms.get("clock") and terms["clock"].nights:
            seats = [replace(each, zone=self._zone_of(each.player)) if each.player else each for each in seats]
        if terms.get("rated"):
            terms["guests"] = tuple(seat for seat, each in enumerate(seats) if self._is_guest(each.player))
        opened = Opened(
            match=match_id or new_id(command),
            game=game.id,
            revision=game.revision,
            secret=secret,
            commitment=commitment_to(secret),
            invite=new_id(None, 20),
            seats=tuple(seats),
            state=encode(position.state),
            agenda=encode(position.agenda),
            **terms,
        )

        def decide(batch: Batch) -> None:
            if host:
                self._challenges.admit(host, {each.invited for each in seats if each.invited})
                self._quotas.count_in(host, opened, undo)
            batch.add(host, opened)
            if first_move:
                batch.add(None, moves.start(batch.match))
                batch.add(host, moves.move(batch.match, *first_move))

        with ExitStack() as undo:
            done = self._writer.begin(opened.match, decide, command)
            undo.pop_all()
        return done

    def _branch_seats(self, parent: Match, wishes: Sequence[str] | None, player: str) -> list[Occupant]:
        """The occupants of a branch's seats. An automaton has rules of its own, so it must keep exactly its seats."""
        game, automated = parent.game, list(parent.game.automated(parent.state))
        if wishes is None:
            wishes = [f"bot:{game.automaton}" if seat in automated else "me" for seat in range(len(parent.seats))]
        if len(wishes) != len(parent.seats):
            raise Refusal(f"seats: A branch of this match needs {len(parent.seats)} seats, not {len(wishes)}.")
        seats = [self._challenged(each, player) or _occupant(each, player, game) for each in wishes]
        if game.automaton_seats([each.bot for each in seats]) != automated:
            raise Refusal(
                f"seats: bot:{game.automaton} has rules of its own, so a branch must keep it in the same seats."
            )
        return seats

    def _challenged(self, wish: str, host: str) -> Occupant | None:
        """The occupant for a seat given as "player:NAME", or None for any other kind of seat."""
        if not wish.startswith("player:"):
            return None
        player = self._challenges.player_called(wish.removeprefix("player:"))
        return Occupant(player=host) if player == host else Occupant(invited=player)

    def _zone_of(self, player: str) -> Zone:
        found = self._players.one(player)
        return offsets_of(found.time_zone if found else "UTC", now())

    def _is_guest(self, player: str | None) -> bool:
        found = self._players.one(player)
        return bool(found and found.guest)


def _check_first_move(past: Match, seats: Sequence[Occupant], player: str, seat: Seat) -> None:
    if seat not in past.waiting_for:
        raise Refusal("move: That seat is not being asked anything at this event.")
    if seats[seat].player != player:
        raise Refusal(f"seats: Take {past.game.seat_names[seat]} yourself, to open the branch with that move.")
    if any(each.is_open for each in seats):
        raise Refusal("seats: A branch that opens with a move starts at once, so it can have no open seat.")


def _invited_again(occupant: Occupant, player: str | None, host: str, present: Collection[str]) -> Occupant:
    if player is None:
        return Occupant(bot=occupant.bot)
    if player not in present and player != host:
        return Occupant()
    return Occupant(player=host) if player == host else Occupant(invited=player)


def _occupant(wish: str, player: str, game: Game[Any]) -> Occupant:
    if wish.startswith("bot:"):
        name = wish.removeprefix("bot:")
        if name not in game.bots:
            have = ", ".join(game.bots)
            raise Refusal(f'{game.name} has no bot called {name!r}. It has: {have}. An account is "player:NAME".')
        return Occupant(bot=name)
    if wish not in ("me", "open"):
        raise Refusal(f'seats: A seat is "me", "open", "player:NAME" or a bot such as "bot:normal", not {wish!r}.')
    return Occupant(player=player if wish == "me" else None)


def _check_ratable(game: Game[Any], seats: Sequence[Occupant], wish: NewMatch) -> None:
    people = [each.player or each.invited for each in seats if not each.is_open or each.invited]
    if game.co_operative or len(seats) < 2:
        raise Refusal("rated: A solo or co-operative match has no opponent to be rated against.")
    if None in people or len(set(people)) < len(people):
        raise Refusal("rated: Each seat of a rated match needs a different person, and no bot.")
    if wish.seed is not None or wish.components is not None:
        raise Refusal("rated: A match with a seed, or with your own components, cannot be rated.")
