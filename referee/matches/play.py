"""Moves and reveals. People, standing orders and bots take the same path."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count

from msgspec.structs import replace

from events.event import decode, hash_of
from events.signing import Signed, Statement
from games.kit import Action, Bot, DraftAsk, Refusal, Seat
from games.kit.game import HARD, default_bot
from games.kit.offline.playout import bot_move
from games.kit.review.judging import reason_for
from projections.match.events import Advised, Moved, payload_of
from projections.match.loader import MatchLoader
from projections.match.state import Match
from projections.views import seat_view
from projections.views.seat_view import Prompt
from referee.decide import consequences, hints, moves, seats
from referee.decide.prompts import check_on_view, open_prompt
from referee.decide.undo import could_undo_at_once
from referee.decide.work import awaits_reveal, bots_to_move, bots_to_reply, move_by_order, out_of_time
from referee.matches.journal import Journal
from referee.matches.orders import Orders
from referee.matches.writer import Batch, Done, MatchWriter
from referee.support import limits
from referee.support.errors import Busy, Forbidden, NotNow
from referee.support.keyring import Keyring
from referee.support.limits import Limits


@dataclass(frozen=True)
class Accepted(Done):
    """The outcome of a move, with its signed receipt."""

    receipt: Signed
    prompts: list[Prompt]
    """What the mover is asked next."""


@dataclass(frozen=True)
class Preview:
    """Whether a move would be legal, and what it would cost or risk."""

    legal: bool
    refusal: str | None = None
    sentences: Sequence[str] = ()
    undoable: bool = False


class Play:
    """Makes moves and answers hints: for a player's request, or for a worker's job."""

    def __init__(
        self,
        writer: MatchWriter,
        matches: MatchLoader,
        keyring: Keyring,
        orders: Orders,
        journal: Journal,
        rate_limits: Limits,
    ) -> None:
        self._writer = writer
        self._matches = matches
        self._keyring = keyring
        self._orders = orders
        self._journal = journal
        self._limits = rate_limits

    def move(
        self, player: str, match_id: str, prompt: str, actions: Sequence[object], command: str | None = None
    ) -> Accepted:
        """Answers a prompt with one or more actions, all or none.

        Each action is an event. The receipt is for the last, whose hash covers the others.
        """

        def decide(batch: Batch) -> None:
            asked = open_prompt(batch.match, player, prompt)
            wished = [batch.match.game.read_action(each) for each in actions]
            if len(wished) > 1:
                check_on_view(batch.match, asked, wished)
            for index, action in enumerate(wished):
                moved = moves.move(batch.match, asked.seat, action, asked.optional)
                batch.add(player, replace(moved, follows=index > 0))

        signer = self._keyring.signer
        try:
            done = self._writer.change(match_id, decide, command, optimistic=True)
        except (Refusal, NotNow, Forbidden, Busy) as refusal:
            self._journal.note(match_id, player, "refused", f"A move was refused. {refusal}")
            raise
        match = done.match
        statement = self._statement_of_last_move(match)
        return Accepted(match, done.work, signer.sign(statement), seat_view.prompts(match, match.seats_of(player)))

    def _statement_of_last_move(self, match: Match) -> Statement:
        """What a receipt says. A forfeit that was waiting for the move may have followed it."""
        for after in range(match.seq - 1, 0, -1):
            line = next(iter(self._matches.lines(match, after)))
            if isinstance(moved := payload_of(decode(line)), Moved):
                return Statement("receipt", match.id, after + 1, hash_of(line), moved.seat, moved.action)
        raise AssertionError("no move has been made")

    def preview(self, player: str, match_id: str, prompt: str, actions: Sequence[object]) -> Preview:
        """Checks a move and says what it would cost or risk. Appends nothing."""
        match = self._matches.latest(match_id)
        try:
            asked = open_prompt(match, player, prompt)
        except NotNow as closed:
            return Preview(legal=False, refusal=str(closed))
        wished = [match.game.read_action(each) for each in actions]
        try:
            sentences = check_on_view(match, asked, wished)
        except Refusal as refusal:
            return Preview(legal=False, refusal=str(refusal))
        is_one_move = len(wished) == 1 and not asked.optional
        undoable = is_one_move and could_undo_at_once(match, player, asked.seat, wished[0])
        return Preview(legal=True, sentences=sentences, undoable=undoable)

    def move_bot(self, match_id: str) -> Done:
        """Plays one decision, if a bot has one to make."""

        def decide(batch: Batch) -> None:
            match = batch.match
            if seats := bots_to_reply(match):
                reply = _bot_action(match, seats[0], optional=True)
                batch.add(None, moves.move(match, seats[0], reply, optional=True))
            elif seats := bots_to_move(match, hard=False):
                batch.add(None, moves.move(match, seats[0], _bot_action(match, seats[0])))

        return self._writer.change(match_id, decide)

    def ask_hint(self, player: str, match_id: str, prompt: str, command: str | None = None) -> Done:
        """Asks for a hint, which a worker answers. Asking again in the same position changes nothing."""

        def decide(batch: Batch) -> None:
            match, asked = batch.match, open_prompt(batch.match, player, prompt)
            hinted, earlier = hints.hinted(match, player, asked.seat), match.open_hints.get(asked.seat)
            if asked.optional:
                raise Refusal("prompt: There are no hints for what may be done out of turn.")
            if earlier is None or (earlier.action and earlier.seq < match.changed_at):
                batch.add(player, hinted)

        self._limits.spend(limits.HINTS, player)
        return self._writer.change(match_id, decide, command)

    def search(self, match_id: str) -> Done:
        """Answers one request for a hint, or else plays one decision of a hard bot."""

        def decide(batch: Batch) -> None:
            match = batch.match
            if seats := match.awaiting_hints:
                batch.add(None, _hint(match, seats[0]))
            elif seats := bots_to_move(match, hard=True):
                batch.add(None, moves.move(match, seats[0], _bot_action(match, seats[0])))

        return self._writer.change(match_id, decide)

    def proceed(self, match_id: str) -> Done:
        """Resolves the reveal, moves once by standing order or for a seat that is out of time, or expires the table."""

        def decide(batch: Batch) -> None:
            match, books = batch.match, batch.waiting_books()
            if awaits_reveal(match):
                batch.add(None, moves.reveal(match))
            elif any(book.unrecorded for book in books.values()):
                return  # they changed just now; the work stays due
            elif ordered := move_by_order(match, books):
                seat, action = ordered
                moved = replace(moves.move(match, seat, action), by_orders=books[seat].head.seq)
                batch.add(match.seats[seat].player, moved)
            elif late := out_of_time(match, batch.time):
                _time_out(batch, late[0])
            elif expired := seats.expiry(match, batch.time):
                batch.add(None, expired)

        self._orders.record_reviews(match_id)
        return self._writer.change(match_id, decide)


def _hint(match: Match, seat: Seat) -> Advised:
    action = _bot_action(match, seat, HARD)
    return hints.advised(match, seat, action, reason_for(match.game, seat_view.seen_by(match, seat), seat, action))


def _time_out(batch: Batch, seat: Seat) -> None:
    """Moves for a seat that is out of time: all that it could have sent in one visit, unless a stand-in takes over."""
    drafted = _is_drafting(batch.match, seat)
    for index in count():
        moved = moves.move(batch.match, seat, _bot_action(batch.match, seat))
        batch.add(None, replace(moved, timed_out=True, follows=index > 0))
        if not (drafted and _is_drafting(batch.match, seat)) or consequences.required_next(batch.match, batch.history):
            return


def _is_drafting(match: Match, seat: Seat) -> bool:
    """Whether the seat is being asked something that takes a run of actions."""
    return isinstance(match.position.ask, DraftAsk) and seat in match.waiting_for


def _bot_action(match: Match, seat: Seat, named: str | None = None, optional: bool = False) -> Action:
    bot: str | Bot = named or match.seats[seat].bot or (match.game.stand_in if match.is_casual else default_bot)
    position = match.game.out_of_turn(match.position) if optional else match.position
    return bot_move(match.game, position, seat, bot, match.dice_key, match.moves[seat])
