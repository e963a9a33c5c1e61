"""Two matches, their players and their bots, among faults that a seed controls."""

import json
from contextlib import suppress
from datetime import timedelta

import redis

from events.event import decode
from events.files import export
from games.kit.formats.codec import encode
from games.kit.offline.playout import bot_move
from projections.lists.cards import Card
from projections.match.events import Clock, Moved, payload_of
from projections.match.fold import fold
from referee.audit.matches import audit, check_receipt
from referee.matches.seating import NewMatch
from referee.support.errors import Forbidden, NotNow
from tests.support.faults.world import World
from workers import jobs

PEOPLE = ("ana", "ben")
TABLES = [
    *[("tally", 2, {"moves": 14})] * 6,
    *[("space-mines", 2, {"fleet": [2, 1, 0]}), ("space-mines", 3, {"fleet": [1, 1, 0]})] * 4,
    *[("asteroid-belt", 2, {"rounds": 20})] * 2,
    *[("tf22-mine", 2, {})] * 1,
    *[("planet-xs", 2, {})] * 2,
    *[("mina", 4, {"turn40": "highest"})] * 1,
]
LONG_GAMES = ("asteroid-belt", "tf22-mine", "planet-xs", "mina")
BANK = 600
CLOCK = Clock(BANK, 30, BANK)
"""A match with none can go cold while it is idle."""
STEPS = 150


class Simulation(World):
    def __init__(self, settings, monkeypatch, seed):
        super().__init__(settings, monkeypatch, seed)
        self.screens = {}
        self.rivals = [self.move, self.move, self.deliver, self.resend, self.set_orders, self.answer]
        self.matches = [self._open(clock) for clock in (CLOCK, self.rng.choice([CLOCK, None, None]))]

    def run(self):
        """Returns the head of every log."""
        steps = {
            self.move: 30,
            self.deliver: 22,
            self.resend: 8,
            self.sweep: 8,
            self.wait: 6,
            self.undo: 4,
            self.answer: 6,
            self.repeat: 4,
            self.set_orders: 3,
            self.lose_job: 3,
            self.compare: 3,
            self.move_to_cold: 6,
            self.restart: 1,
            self.wipe: 0.5,
        }
        self.steps, self.weights, self.calm = list(steps), list(steps.values()), False
        try:
            for _ in range(STEPS):
                self.step()
            self.calm = True
            self._play_out()
            return self._check()
        finally:
            for each in self.processes:
                each.close()

    # What people do

    def move(self):
        """From a screen that may be out of date."""
        player, match = self._look()
        if not (asked := [each for each in match.asked if each.seat in match.seats_of(player) and not each.optional]):
            return
        prompt = self.rng.choice(asked)
        action = bot_move(match.game, match.position, prompt.seat, "random", self.rng.randbytes(8), 0)
        sent = (player, match.id, match.prompt_id(prompt), [json.loads(bytes(encode(action)))])
        self._command(player, match, lambda service, key: service.play.move(*sent, key), is_move=True)

    def undo(self):
        player, match = self._look()
        to = max(1, match.seq - self.rng.randint(1, 4))
        self._command(player, match, lambda service, key: service.table.undo(player, match.id, to, match.seq, key))

    def answer(self):
        player, match = self._look()
        if match.proposal:
            sent = (player, match.id, match.proposal.seq, self.rng.random() < 0.8)
            self._command(player, match, lambda service, key: service.table.answer(*sent, key))

    def set_orders(self):
        player, match = self._look()
        if match.game.presets and (own := match.seats_of(player)):
            sent = (player, match.id, own[0], self.rng.choice(match.game.presets).id)
            self._command(player, match, lambda service, key: service.orders.adopt(*sent, key))

    def repeat(self):
        """A late twin of a request that has had its answer."""
        if self.acknowledged:
            command = self.rng.choice(self.acknowledged)
            with suppress(redis.ConnectionError):
                again = command.send(self._any(), command.id)
                assert not command.is_move or again.receipt == command.answer.receipt, "a repeat got another receipt"

    # What the service does, and what befalls it

    def wait(self):
        """Mostly with the sweeper alive. Otherwise it is an outage."""
        self._pass(self.rng.choice([3, 3, 20, BANK // 2, BANK + 1]), served=self.rng.random() < 0.8)

    def compare(self):
        service, match_id = self._any(), self.rng.choice(self.matches)
        assert service.matches.latest(match_id) == fold(None, list(service.log.lines(match_id))), "replay differs"

    def _open(self, clock):
        game, size, options = self.rng.choice(TABLES)
        seats = ["me", self.rng.choice(["open", "open", "bot:random"]), *["bot:random"] * (size - 2)]
        wish, seating = NewMatch(game, seats, options, clock=clock), self._any().seating
        done = seating.open(PEOPLE[0], wish)
        if done.match.open_seats:
            done = seating.join(PEOPLE[1], done.match.id, done.match.origin.invite, "entropy")
        self.queue.enqueue(done.work)
        return done.match.id

    def _look(self):
        screen = self.rng.choice(PEOPLE), self.rng.choice(self.matches)
        if screen not in self.screens or self.rng.random() < 0.8:
            self.screens[screen] = self._any().matches.latest(screen[1])
        return screen[0], self.screens[screen]

    def _play_out(self):
        """Everybody falls silent, and only deadlines, the sweeper and stand-ins remain. Others are resigned."""
        while self.unanswered:
            self.resend()
        service = self._any()
        for match in map(service.matches.latest, self.matches):
            for seat, occupant in enumerate(match.seats):
                is_long = match.game.id in LONG_GAMES and self.rng.random() < 0.9
                if occupant.player and (is_long or not match.origin.clock):
                    with suppress(NotNow, Forbidden):
                        service.table.resign(occupant.player, match.id, seat, None)
        self.patch(jobs, "RUN_SECONDS", 3600)
        for _ in range(200):
            self._pass(BANK + 5, served=True)
            self.sweep()
            while self.queue.waiting:
                self.deliver()
            if all(service.matches.latest(each).result for each in self.matches):
                return
        raise AssertionError("a match did not end")

    def _check(self):
        service = self._any()
        self._pass(5, served=True)
        self.sweep()
        self.move_to_cold()
        assert service.log.hot_streams() == set()
        assert (service.pending.due(self.time + timedelta(days=1)), service.pending.changed()) == ({}, [])
        heads = []
        for match_id in self.matches:
            match = service.matches.latest(match_id)
            log = export.read(b"".join(service.exports.export(match)))
            assert audit(log).match == match == fold(None, log.lines), "the audit or the replay differs"
            assert all(each.matches.latest(match_id) == match for each in self.processes)
            assert service.listings.cards([match_id]) == [Card.of(match)]
            moves = [each for each in self.acknowledged if each.is_move and each.match == match_id]
            receipted = sorted((check_receipt(log, each.answer.receipt), each.player) for each in moves)
            by_hand = [(event.seq, event.actor) for event in map(decode, log.lines) if _by_hand(event)]
            assert by_hand == receipted, "the log's moves are not those that were acknowledged"
            self.seen.update(event.type for event in log.events)
            self.seen["time-outs"] += sum(b'"timed_out":true' in line for line in log.lines)
            self.seen["moves by order"] += sum(b'"by_orders"' in line for line in log.lines)
            heads.append(match.head)
        return heads


def _by_hand(event):
    return event.actor and isinstance(moved := payload_of(event), Moved) and not moved.by_orders
