"""One tournament, with everything that its entrants and arbiters can do, among faults that a seed controls."""

import json
from dataclasses import replace

from games.kit.formats.codec import encode
from games.kit.offline.playout import bot_move
from projections.errors import NotFound
from projections.tournaments import events as recorded
from projections.tournaments.outcomes import outcome_of
from projections.tournaments.standings import placings
from projections.tournaments.state import Tournament
from referee.decide.tournaments import rules
from referee.decide.tournaments.adjudication import NEEDS, hearers
from referee.decide.work import Work
from referee.players.directory import Player
from referee.tournaments.disputes import Dispute
from tests.support.faults.world import Command, World

FORMATS = ("swiss", "round_robin", "knockout", "tables", "duplicate")
BANK, DAY, STEPS = 3600, 86_400, 140
SMALL = {"game": "space-mines", "options": {"fleet": [1, 1, 0]}}


class TournamentSimulation(World):
    def __init__(self, settings, monkeypatch, seed):
        super().__init__(replace(settings, rate_limits=False), monkeypatch, seed)
        self.rivals = [self.move, self.deliver, self.deliver, self.resend, self.rule, self.undo_ruling]
        players = self._any().players
        self.people = [f"person{number}" for number in range(self.rng.randint(5, 9))]
        self.organiser, self.arbiter, self.substitute, *self.entrants = self.people
        for person in self.people:
            players.enrol(Player(person, person, guest=False), "no password")
        self.entrants.append(players.admit_guest("A guest").id)
        self.guest, self.erased = self.entrants[-1], set()
        self.absentees = set(self.rng.sample(self.entrants, self.rng.choice([0, 1, 1, 2])))
        self.id = self._found(FORMATS[seed % len(FORMATS)])

    def run(self):
        steps = {
            self.move: 30,
            self.play_a_table: 6,
            self.deliver: 20,
            self.settle: 6,
            self.resend: 6,
            self.repeat: 3,
            self.wait: 4,
            self.rule: 6,
            self.undo_ruling: 4,
            self.rule_and_undo: 2,
            self.dispute: 1.5,
            self.appeal: 2,
            self.resign: 1,
            self.pause: 0.5,
            self.withdraw: 0.7,
            self.rejoin: 2,
            self.request_bye: 1,
            self.vacation: 1,
            self.erase: 0.5,
            self.pair: 3,
            self.lose_job: 2,
            self.move_to_cold: 3,
            self.restart: 0.5,
            self.wipe: 0.3,
        }
        self.steps, self.weights, self.calm = list(steps), list(steps.values()), False
        for _ in range(STEPS):
            self.step()
        self.calm = True
        self._play_out()

    def close(self):
        for each in self.processes:
            each.close()

    @property
    def tournament(self):
        return self._any().tournaments.latest(self.id)

    # What entrants do

    def move(self, match=None):
        match = match or self._running_match()
        seats = [seat for seat in match.waiting_for if self._is_present(match.seats[seat].player)] if match else []
        if seats and match.status == "playing":
            prompt = next(each for each in match.asked if each.seat == seats[0])
            action = bot_move(match.game, match.position, prompt.seat, "random", self.rng.randbytes(8), 0)
            sent = (
                match.seats[prompt.seat].player,
                match.id,
                match.prompt_id(prompt),
                [json.loads(bytes(encode(action)))],
            )
            self._do(lambda service, key: service.play.move(*sent, key))

    def play_a_table(self):
        if match := self._running_match():
            for _ in range(8):
                self.move(self._any().matches.latest(match.id))
                self.deliver()

    def resign(self):
        if (match := self._running_match()) and self._is_present(player := self.rng.choice(match.seats).player):
            self._do(lambda service, key: service.table.resign(player, match.id, None, key))

    def pause(self):
        match = self._running_match()
        for player in [each.player for each in match.seats if self._is_present(each.player)] if match else ():
            if proposal := self._any().matches.latest(match.id).proposal:
                self._do(
                    lambda service, key, by=player, seq=proposal.seq: service.table.answer(by, match.id, seq, True, key)
                )
            else:
                self._do(lambda service, key, by=player: service.table.propose(by, match.id, "pause", None, key))

    def withdraw(self):
        self._as_entrant(recorded.Withdrew)

    def rejoin(self):
        if gone := [
            each for each in self.tournament.entrants.values() if each.withdrawn and each.player not in self.erased
        ]:
            entrant = self.rng.choice(gone)
            self.absentees.discard(entrant.player)
            self._do(
                lambda service, key: service.tournament_commands.rejoin(entrant.player, self.id, entrant.number, key)
            )

    def request_bye(self):
        self._as_entrant(lambda number: recorded.ByeRequested(number, len(self.tournament.rounds) + 1, True))

    def vacation(self):
        if self._is_present(player := self.rng.choice(self.entrants)):
            days = self.rng.choice([0, 1, 3])
            self._do(lambda service, key: service.table.go_on_vacation(player, days, key))

    def erase(self):
        self.erased.add(player := self.rng.choice([*self.people, self.guest]))
        self.seen["erasures"] += 1
        self._do(lambda service, _: service.accounts.erase(player))

    def dispute(self):
        if (tables := self.tournament.tables) and (
            players := self.tournament.players_at(table := self.rng.choice(tables)) - self.erased
        ):
            confidential = self.rng.random() < 0.2
            sent = (
                min(players),
                self.id,
                Dispute([table.id], "Hm.", stops_clocks=not confidential, confidential=confidential),
            )
            self._do(lambda service, key: service.disputes.dispute(*sent, key))

    def appeal(self):
        if (rulings := list(self.tournament.rulings)) and self._is_present(player := self.rng.choice(self.entrants)):
            appealed = recorded.Appealed(self.rng.choice(rulings[-3:]), "Not so.")
            self._do(lambda service, key: service.disputes.appeal(player, self.id, appealed, key))

    # What officials do

    def pair(self):
        number = len(self.tournament.rounds) + 1
        if (official := self._official() or self.organiser) not in self.erased:
            self._do(lambda service, key: service.tournament_commands.pair(official, self.id, number, key))

    def rule(self):
        if (arbiter := self._official()) and (ruled := self._ruling()):
            self._do(lambda service, key: service.disputes.rule(arbiter, self.id, ruled, None, key))

    def undo_ruling(self, number=None):
        tournament = self.tournament
        standing = [each for each in tournament.rulings.values() if each.stands and number in (None, each.id)]
        if not standing:
            return
        ruling = self.rng.choice(standing)
        if ruling.is_under_appeal and (judges := set(hearers(tournament, ruling)) - self.erased):
            decided = recorded.AppealDecided(ruling.id, bool(number) or self.rng.random() < 0.7, "On reflection.")
            self._do(lambda service, key: service.disputes.decide_appeal(min(judges), self.id, decided, key))
        elif ruling.author not in self.erased:
            withdrawn = recorded.RulingWithdrawn(ruling.id, "A slip.")
            self._do(lambda service, key: service.disputes.withdraw_ruling(ruling.author, self.id, withdrawn, key))

    def rule_and_undo(self):
        """With no fault and no delay, a ruling and its undoing must leave all as it was."""
        if self.depth:
            return
        self.calm = True
        self.settle()
        before, known = self.tournament, self._state()
        if not self._clock_is_about_to_run_out():
            self.rule()
        self.settle()
        if ruling := max(self.tournament.rulings.keys() - before.rulings.keys(), default=None):
            self.appeal()
            self.undo_ruling(ruling)
            self.settle()
            after = self.tournament
            # Later pairings are never taken back, and a duplicate deal that has been published stays so.
            moved_on = [each.was_complete for each in after.rounds[: len(before.rounds) + 1]] != [
                each.was_complete for each in before.rounds
            ]
            if (
                not after.rulings[ruling].stands
                and len(after.rounds) == len(before.rounds)
                and not (moved_on and after.terms.format == "duplicate")
            ):
                self.seen["rulings undone at once"] += 1
                changed = {name: (known[name], now) for name, now in self._state().items() if now != known[name]}
                assert not changed, f"undoing {after.rulings[ruling].terms.kind} left something changed: {changed}"
        self.calm = False

    # What the service does

    def repeat(self):
        """A late twin of a tournament's command that has had its answer."""
        commands = [each for each in self.acknowledged if isinstance(each.answer, Tournament)]
        if commands and not self.depth:
            command, seq, self.calm = self.rng.choice(commands), self.tournament.seq, True
            assert (command.send(self._any(), command.id).seq, self.tournament.seq) == (command.answer.seq, seq)
            self.calm = False

    def wait(self):
        self._pass(self.rng.choice([5, 5, BANK // 2, BANK + 5, BANK + 5, DAY]), served=self.rng.random() < 0.9)

    def settle(self):
        """Lets the sweeper and the workers do all that is due."""
        for _ in range(50):
            self._pass(3, served=True)
            self.sweep()
            if not self.queue.waiting:
                return
            for _ in range(200):
                self.deliver()
        assert not self.calm, "the work never ends"

    def _found(self, format_):
        rng, commands = self.rng, self._any().tournament_commands
        own = {
            "swiss": {"rounds": rng.randint(2, 3)},
            "round_robin": {
                "cycles": rng.choice([1, 2]) if len(self.entrants) < 5 else 1,
                "all_at_once": rng.random() < 0.3,
            },
            "knockout": {"knockout_ties": rng.choice(["replay", "seed"])},
            "tables": {"rounds": 2, "table_size": 3, "remainder": rng.choice(["byes", "bots"]), **SMALL},
            "duplicate": {"rounds": 2},
        }
        wish = {
            "name": "Open",
            "game": "tally",
            "options": {"moves": 8},
            "format": format_,
            "timeouts": rng.randint(1, 2),
        }
        wish |= {"clock": {"bank": BANK, "increment": 60, "cap": BANK, "vacation_days": 2}}
        wish |= {
            "rounds_start": rng.choice(["by_themselves", "on_word"]),
            "no_shows": rng.choice(["leave_out", "keep"]),
        }
        wish |= (SMALL if rng.random() < 0.2 else {}) | own[format_]
        founded = commands.found(self.organiser, wish).id
        if rng.random() < 0.8:
            commands.appoint(self.organiser, founded, self.arbiter, "arbiter")
        for player in self.entrants + [self.organiser] * (rng.random() < 0.2):
            commands.enter_once(player, founded)
        if rng.random() < 0.3:
            commands.act(self.organiser, founded, recorded.Entered(bot="random"))
        self._follow_up(commands.start(self.organiser, founded))
        return founded

    def _ruling(self):
        tournament, rng = self.tournament, self.rng
        if not tournament.tables:
            return None
        kind, table = (
            rng.choice([*NEEDS, "forfeit", "forfeit", "set_result", "replay"]),
            rng.choice(tournament.tables[-6:]),
        )
        seats = range(len(table.entrants))
        scores = [rng.randrange(3) for _ in seats]
        cases = [each.id for each in tournament.cases.values() if each.is_open]
        given = {
            "table": table.id,
            "entrant": rng.choice([each for each in table.entrants if each]),
            "case": rng.choice(cases) if cases else None,
            "seconds": 600,
            "to": rng.randint(2, 4),
            "player": self.substitute,
            "ranks": tuple(1 + sum(other > score for other in scores) for score in scores),
            "points": 50,
        }
        fields = {name: given[name] for name in NEEDS[kind]} | (
            {"scores": tuple(scores)} if kind == "set_result" else {}
        )
        if given["case"] and (kind == "dismiss" or rng.random() < 0.3):
            fields |= {"case": given["case"], "closes_case": True}
        return recorded.Ruled(kind, "As found.", **fields)

    def _state(self):
        """All that a ruling can change, but for what is drawn anew and for a pause that the players had agreed."""
        tournament, service = self.tournament, self._any()
        tables = {}
        current = [each for each in tournament.rounds if each.bracket == tournament.rounds[-1].bracket]
        for table in (table for each in current for table in each.tables):  # a knockout's earlier stages are past
            match = None if table.is_complete else service.matches.latest(table.matches[-1])
            in_play = match and (
                [(each.player, each.bot) for each in match.seats],
                match.result or set(match.holds),
                match.resigned,
            )
            position = match and match.game.id == "tally" and match.position
            tables[table.id] = outcome_of(tournament, table), in_play, position
        cases = [each.is_open for each in tournament.cases.values()]
        ratings = service.ratings.of(tournament.terms.game, self.people)
        return tables | {
            "status": tournament.status,
            "places": placings(tournament),
            "cases": cases,
            "ratings": ratings,
        }

    def _clock_is_about_to_run_out(self):
        matches = (
            self._any().matches.latest(each.matches[-1]) for each in self.tournament.tables if not each.is_complete
        )
        return any(
            each.time_left(seat, self.time).total_seconds() < 60 for each in matches for seat in each.waiting_for
        )

    def _running_match(self):
        playing = [table.matches[-1] for table in self.tournament.tables if not table.is_complete]
        try:
            return self._any().matches.latest(self.rng.choice(playing)) if playing else None
        except NotFound:
            return None

    def _is_present(self, player):
        return player is not None and player not in self.absentees | self.erased

    def _official(self):
        present = [each for each in self.tournament.arbiters if each not in self.erased]
        return self.rng.choice(present) if present else None

    def _as_entrant(self, make):
        if self._is_present(player := self.rng.choice(self.entrants)):
            payload = make(self.tournament.entrant_of(player).number)
            self._do(lambda service, key: service.tournament_commands.act(player, self.id, payload, key))

    def _do(self, send):
        self._send(Command(self.rng.randbytes(8).hex(), "", "", send))

    def _follow_up(self, answer):
        if isinstance(answer, Tournament):
            self.queue.enqueue(Work.of_tournament(answer.id, answer.seq))
        for done in answer if isinstance(answer, list) else [answer]:
            self.queue.enqueue(getattr(done, "work", None))

    def _play_out(self):
        """Nobody rules or appeals any more. Some play on, and whoever has stopped a clock starts it again."""
        while self.unanswered:
            self.resend()
        for _ in range(150):
            self.settle()
            if (tournament := self.tournament).status == "closed":
                return
            if rules.awaits_official(tournament, self.time) and not tournament.is_disputed:
                self.pair()
            for table in (each for each in tournament.tables if not each.is_complete):
                self._unblock(tournament, table)
            self.play_a_table()
            self._pass(BANK + 5 if self.rng.random() < 0.5 else 8 * DAY, served=True)
        raise AssertionError("the tournament did not end")

    def _unblock(self, tournament, table):
        match = self._any().matches.latest(table.matches[-1])
        for player in [each.player for each in match.seats if each.player][:1] if match.paused else ():
            self._do(lambda service, key, by=player: service.table.unpause(by, match.id, key))
        if 0 in match.holds and not tournament.is_unattended:
            if not tournament.organiser_left:
                self._do(
                    lambda service, key: service.tournament_commands.appoint(
                        self.organiser, self.id, self._newcomer(), "arbiter", key
                    )
                )
            for arbiter in self.tournament.arbiters:
                resume = recorded.Ruled("resume", "Play on.", table=table.id)
                self._do(
                    lambda service, key, by=arbiter, ruled=resume: service.disputes.rule(by, self.id, ruled, None, key)
                )

    def _newcomer(self):
        self._any().players.enrol(Player("newcomer", "newcomer", guest=False), "no password")
        return "newcomer"
