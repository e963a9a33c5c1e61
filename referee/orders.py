"""Giving and revoking standing orders."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from events.event import next_line
from events.log import Conflict, Log, Repeat
from games.kit import WHOLE_MATCH, Order, Refusal, Seat, Stop
from games.kit.codec import encode
from projections.match import Match
from projections.matches import Matches, NotFound
from projections.orders import (
    Entry,
    OrderBook,
    OrderBooks,
    OrdersChanged,
    Standing,
    match_seq_of,
    open_phases,
    read_book,
)
from referee import access, allowances
from referee.errors import Busy, Forbidden, NotNow
from referee.ledger import RETRIES, Done, Ledger, now

Revision = Callable[[Match, OrderBook], Sequence[Entry]]


@dataclass(frozen=True)
class Revised(Done):
    book: OrderBook


class Orders:
    def __init__(self, ledger: Ledger, log: Log, matches: Matches, books: OrderBooks) -> None:
        self._ledger = ledger
        self._log = log
        self._matches = matches
        self._books = books

    def book(self, player: str | None, match: Match, seat: Seat) -> OrderBook:
        if seat not in access.viewer(match, player).own:
            raise Forbidden("Standing orders are private to the seat's own player.")
        if not match.game.codec.order_kinds:
            raise NotFound(f"{match.game.name} has no standing orders.")
        return self._books.of(match, seat)

    def give(self, player: str, match_id: str, seat: Seat, order: object, until: str, command: str | None) -> Revised:
        """Adds an order, in place of any other on its subject. One for a phase only sets a lasting one aside."""

        def revise(match: Match, book: OrderBook) -> list[Entry]:
            wished, phases = match.game.read_order(order), open_phases(match)
            view = match.game.view(match.state, [seat])
            wished.check(view, seat)
            reviewed = wished.review(view, seat)
            if isinstance(reviewed, Stop):
                raise Refusal(reviewed.reason)
            if until not in phases:
                raise NotNow(f"The phase {until!r} has ended, or never was. Those open are: {', '.join(phases)}.")
            others = [
                entry
                for entry in book.kept
                if entry.order.subject != wished.subject or entry.until == WHOLE_MATCH != phases[until]
            ]
            return [*others, Entry(_order_id(book, 0), reviewed, phases[until], None)]

        return self._revise(player, match_id, seat, "order_given", revise, command)

    def adopt(self, player: str, match_id: str, seat: Seat, preset: str, command: str | None) -> Revised:
        """Replaces all the seat's orders with a preset's."""

        def revise(match: Match, book: OrderBook) -> list[Entry]:
            presets: dict[str, Sequence[Order[Any]]] = {each.id: each.orders for each in match.game.presets}
            if preset not in presets:
                raise Refusal(f"preset: Must be one of: {', '.join(presets)}.")
            return [Entry(_order_id(book, n), order, WHOLE_MATCH, None) for n, order in enumerate(presets[preset])]

        return self._revise(player, match_id, seat, "preset_adopted", revise, command)

    def confirm(self, player: str, match_id: str, seat: Seat, command: str | None) -> Revised:
        """Puts the orders that a rewind suspended back in force, where their phase is open."""

        def revise(match: Match, book: OrderBook) -> list[Entry]:
            return [replace(entry, lapsed=None) for entry in book.kept if entry.until.id in open_phases(match)]

        return self._revise(player, match_id, seat, "orders_confirmed", revise, command)

    def revoke(self, player: str, match_id: str, seat: Seat, order_id: str) -> Revised:
        def revise(match: Match, book: OrderBook) -> list[Entry]:
            if all(entry.id != order_id for entry in book.entries):
                raise NotFound("This seat has no such order. It may have been replaced or revoked already.")
            return [entry for entry in book.kept if entry.id != order_id]

        return self._revise(player, match_id, seat, "order_revoked", revise, None)

    def record_reviews(self, match_id: str) -> None:
        """Writes down what remains of the orders of those who are asked, before any of them makes a move."""
        match = self._matches.latest(match_id)
        for book in self._ledger.waiting_books(match).values():
            if book.unrecorded:
                with suppress(Conflict):
                    self._append(match, book, "orders_reviewed", None, book.entries, None)

    def _revise(
        self, player: str, match_id: str, seat: Seat, kind: str, revise: Revision, command: str | None
    ) -> Revised:
        for _ in range(RETRIES):
            match = self._matches.latest(match_id)
            book = self.book(player, match, seat)
            if seq := self._log.carried_out(book.stream, command):
                return self._as_it_was(match, seat, book.stream, seq)
            if match.status == "finished":
                raise NotNow("The match is over.")
            if book.head.seq >= allowances.MOST_ORDER_CHANGES and kind != "order_revoked":
                raise NotNow(f"This seat's orders have changed {book.head.seq:,} times. They can now only be revoked.")
            try:
                line = self._append(match, book, kind, player, revise(match, book), command)
            except Conflict:
                continue
            except Repeat as repeat:
                return self._as_it_was(match, seat, book.stream, repeat.seq)
            return Revised(match, self._ledger.work_due(match), read_book(match, seat, book.stream, line))
        raise Busy("The match is changing too quickly. Nothing was recorded; try again.")

    def _append(
        self, match: Match, book: OrderBook, kind: str, actor: str | None, entries: Sequence[Entry], command: str | None
    ) -> bytes:
        """Only while the match stands still, or an order could outlive a phase that had just ended."""
        standing = tuple(Standing(each.id, encode(each.order), each.until, each.lapsed) for each in entries)
        line = next_line(book.head, now(), kind, actor, OrdersChanged(match.game.revision, match.seq, standing))
        self._log.append(book.stream, book.head, [line], now(), command, {match.id: match.head})
        return line

    def _as_it_was(self, match: Match, seat: Seat, stream: str, seq: int) -> Revised:
        (line,) = self._log.read(stream, seq - 1, 1)
        return Revised(match, None, read_book(self._matches.at(match, match_seq_of(line)), seat, stream, line))


def _order_id(book: OrderBook, index: int) -> str:
    return f"o{book.head.seq + 1}-{index}"
