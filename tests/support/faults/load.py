"""Players who keep playing over HTTP whatever happens, and hold the service to what it acknowledged."""

import itertools
import json
import secrets
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import requests
from msgspec import convert

from events.files import export
from events.signing import Signed
from referee.audit.matches import audit, check_receipt
from tests.support.api import Caller, eventually

TABLES = [
    {"game": "tally", "seats": ["me", "me"], "options": {"moves": 60}},
    {"game": "tally", "seats": ["me", "bot:random"], "options": {"moves": 30}},
    {"game": "space-mines", "seats": ["me", "bot:random"], "options": {"fleet": [1, 1, 0]}},
]
"""They need the web process alone; the bots' worker too; and also the referee's, for reveals."""
PATIENCE_SECONDS, REST_SECONDS = 90, 3


class Player(Caller):
    """Sends a request again, with its key, until there is an answer."""

    def __init__(self, url, table, fails_over):
        super().__init__(url)
        self.fails_over = fails_over
        self.table, self.receipts, self.statuses, self.stalls = table, {}, Counter(), []

    def send(self, method, path, data=None, headers=None):
        headers = (headers or {}) | ({"Idempotency-Key": secrets.token_hex(16)} if method == "POST" else {})
        deadline = time.monotonic() + PATIENCE_SECONDS
        while time.monotonic() < deadline:
            try:
                answer = super().send(method, path, data, headers)
                self.statuses[answer.status] += 1
                if answer.status != 503:
                    return answer
            except requests.RequestException:
                self.statuses["cut off"] += 1
            time.sleep(0.1)
        raise AssertionError(f"{method} {path} never had an answer")

    def play(self, stop, pause, rests):
        """Finishes the match that it is in. If it `rests`, it leaves each match idle once, after that many moves."""
        moved = time.monotonic()
        while not stop.is_set():
            match = self.create(**self.table)
            receipts = self.receipts[match["id"]] = []
            while match["status"] != "finished":
                assert match["status"] == "playing" and time.monotonic() - moved < PATIENCE_SECONDS, match
                if prompt := next((each for each in match["prompts"] if not each["answered"]), None):
                    answer = self.move(match, prompt=prompt)
                    if not (self.fails_over and answer.status == 409):  # a bot's move was seen, and then lost
                        receipts.append(answer.ok()["receipt"])
                        self.stalls.append((moved, moved := time.monotonic()))
                is_resting = rests and len(receipts) == rests and not stop.is_set()
                time.sleep(REST_SECONDS if is_resting else pause)
                match = self.see(match)

    def check(self):
        """Every log verifies, and holds this player's acknowledged moves and no others."""
        for match_id, receipts in self.receipts.items():
            log = export.read(self.export({"id": match_id}))
            assert audit(log).unconfirmed is None
            own = [each.seq for each in log.events if (each.type, each.actor) == ("moved", self.id)]
            assert own == [check_receipt(log, convert(each, Signed)) for each in receipts]
        eventually(lambda: self._listed() == dict.fromkeys(self.receipts, "finished"))

    def _listed(self):
        listed, path = {}, "/me/matches?limit=200"
        while path:
            page = self.get(path).ok()
            listed |= {each["id"]: each["status"] for each in page["items"]}
            path = page["next"] and page["next"].partition("/api/v1")[2]
        return listed


class Load:
    """Plays while the block runs, and checks everything after it."""

    def __init__(self, urls, players=6, pause=0.05, fails_over=False, rests=False):
        self._rests = [1 + 2 * number if rests else 0 for number in range(players)]
        tables = zip(range(players), itertools.cycle(urls), itertools.cycle(TABLES), strict=False)
        self.players = [Player(url, table, fails_over) for _, url, table in tables]
        self._stop, self._pool, self._pause = threading.Event(), ThreadPoolExecutor(players), pause

    def __enter__(self):
        for player in self.players:
            guest = player.post("/guests", {}).ok()
            player.token, player.id = guest["token"], guest["id"]
        self._playing = [
            self._pool.submit(each.play, self._stop, self._pause, rests)
            for each, rests in zip(self.players, self._rests, strict=True)
        ]
        self.wait_until_all_move()
        return self

    def __exit__(self, failure, *_):
        self._stop.set()
        self._pool.shutdown()
        for each in [] if failure else self._playing:
            each.result()
        for player in [] if failure else self.players:
            player.check()

    def wait_until_all_move(self):
        """Twice, as the first may answer a prompt from before."""
        before = [len(each.stalls) for each in self.players]

        def all_moved():
            for each in self._playing:
                assert not each.done(), each.result()
            return all(len(each.stalls) > moves + 1 for each, moves in zip(self.players, before, strict=True))

        eventually(all_moved, PATIENCE_SECONDS)

    def longest_stall(self, excused=(0, 0)):
        """In seconds between one player's moves, not counting the span that is excused."""
        start, end = excused
        return max(b - a - max(0, min(b, end) - max(a, start)) for each in self.players for a, b in each.stalls)

    def summary(self):
        statuses = sum((each.statuses for each in self.players), Counter())
        matches = [receipts for each in self.players for receipts in each.receipts.values()]
        answers = json.dumps({str(status): count for status, count in statuses.items()})
        return f"{len(matches)} matches, {sum(map(len, matches))} acknowledged moves, all intact; answers {answers}"
