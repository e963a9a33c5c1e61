"""Makes the fixtures of a new format version: `python -m tests.frozen.freeze`. It never overwrites any."""

import gzip
import hashlib
import json
import tempfile
from contextlib import closing
from pathlib import Path

from msgspec import to_builtins

from app.cli.private_store import private_store
from app.http.factory import create_app
from events import keys
from events.event import FORMAT_VERSION, decode
from games.kit.catalogue import installed
from games.kit.offline.playout import bot_move
from projections.match import events as match_events
from projections.tournaments import events as tournament_events
from referee.service import Service
from referee.support.hosts import AllowedHosts
from referee.support.settings import Settings
from tests.frozen import club, surface
from tests.support.api import Caller
from tests.support.people import PASSWORD, guest, send
from tests.support.tournaments import Hosted
from workers import worker
from workers.assembly import sweeper_of
from workers.queues import KINDS

FOLDER = Path(__file__).with_name(f"v{FORMAT_VERSION}")
CLOCK = {"bank": 259_200, "increment": 86_400, "cap": 432_000, "nights": True, "vacation_days": 14}
OPTIONS = {"tf22-mine": {"symbols": "strategy"}, "tally": {"moves": 70}, "space-mines": {"monoliths": True, "legs": 3}}
IN_THE_THICK = {
    "space-mines": lambda match: any(each.answered for each in match.asked),
    "asteroid-belt": lambda match: match.seq > 60,
    "tf22-mine": lambda match: _asks(match) == "ChooseSymbol",
    "planet-xs": lambda match: _asks(match) == "ChooseCasualties",
    "mina": lambda match: any(each.kind for each in match.state.missions) and match.seq > 100,
    "assay": lambda match: any(each.answered for each in match.asked),
    "tally": lambda match: match.seq > 30,
}
"""A fight, or in a game with none, a sealed answer or a mission under way."""


def _asks(match):
    return type(match.position.ask).__name__


class Freezer:
    def __init__(self, service):
        self.service, self.client = service, create_app(service).test_client()
        self.ana, self.ben, self.cy = (Caller(self.client).register(name) for name in ("Ana", "Ben", "Cy"))
        send(self.ben, "PATCH", "/me", {"time_zone": "Asia/Kolkata"}).ok()
        self.exports, self.running = {}, []

    def work(self):
        for _ in range(2):
            worker.work(self.service, KINDS, until_idle=True)
            sweeper_of(self.service).sweep()

    def open(self, game):
        seats = ["me", "open", *[f"bot:{game.stand_in}"] * (min(max(3, game.seat_counts[0]), game.seat_counts[-1]) - 2)]
        match = self.ana.create(game.id, seats, options=OPTIONS.get(game.id, {}), clock=CLOCK, entropy="Ana's")
        return self.ben.at_table(match, "join", invite=match["invite"], entropy="Ben's").ok()

    def play(self, match, until=lambda _: False):
        """People play as the bot would. Returns whether it stopped before the end."""
        while not (now := self.service.matches.latest(match["id"])).result:
            if work := self.service.writer.work_due(now):
                {"bots": self.service.play.move_bot, "search": self.service.play.search}.get(
                    work.kind, self.service.play.proceed
                )(now.id)
            elif until(now):
                return True
            else:
                asked = next(each for each in now.asked if each.seat == now.waiting_for[0] and not each.optional)
                action = bot_move(
                    now.game, now.position, asked.seat, now.game.stand_in, now.dice_key, now.moves[asked.seat]
                )
                self.service.play.move(
                    now.seats[asked.seat].player, now.id, now.prompt_id(asked), [to_builtins(action)]
                )
        return False

    def in_the_thick(self, game):
        for _ in range(5):
            if self.play(match := self.open(game), IN_THE_THICK[game.id]):
                return match
        raise AssertionError(f"no match of {game.id} got there")

    def keep(self, name, match, *seqs):
        last = self.ana.see(match)
        self.exports[name] = {
            "result": last["result"],
            "views": self.views(match, {*seqs, last["seq"] // 2, last["seq"]}),
        }
        write(f"{name}.jsonl.gz", self.ana.export(match))

    def views(self, match, seqs):
        """What each seat and a spectator saw, and the whole state."""
        latest = self.service.matches.latest(match["id"])
        sights = {"none": [], "all": None} | {str(seat): [seat] for seat in range(len(latest.seats))}
        states = {seq: self.service.matches.at(latest, seq).state for seq in sorted(seqs)}
        return {
            seq: {name: state if sight is None else latest.game.view(state, sight) for name, sight in sights.items()}
            for seq, state in states.items()
        }

    def freeze_game(self, game):
        finished = self.open(game)
        if game.presets:
            self.ana.at_table(finished, "seats/0/orders", preset=game.presets[0].id).ok()
        self.play(finished)
        self.keep(f"{game.id}-finished", finished)

        fought = self.in_the_thick(game)
        thick = self.ana.see(fought)["seq"]
        self.ana.at_table(fought, "proposals", motion="abandon").ok()
        self.ben.answer(fought).ok()
        self.keep(f"{game.id}-mid-fight", fought, thick)

        branch = self.ana.branch(fought, thick, dice="same").ok()
        self.play(branch)
        self.keep(f"{game.id}-branched", branch, 1)

        rewound = self.open(game)
        self.play(rewound, lambda now: now.seq > 2)
        target = self.ana.see(rewound)["seq"]
        self.play(rewound, lambda now: now.seq > target + 8)
        self.ana.undo(rewound, target).ok()
        rewind = self.ben.answer(rewound).ok()["seq"]
        self.ben.at_table(rewound, "time", seat=0, seconds=60).ok()
        if game.coach:
            self.play(rewound, lambda now: 0 in now.waiting_for)
            self.ana.at_table(rewound, "hints", prompt=self.ana.prompt(rewound)["id"]).ok()
        self.play(rewound, lambda now: now.seq > rewind + 8)
        self.ben.resign_all(rewound)
        self.play(rewound)
        self.keep(f"{game.id}-rewound", rewound, rewind - 2, rewind)
        self.running.append(self.in_the_thick(game))

    def freeze_tournaments(self):
        event = Hosted(
            self.cy,
            [self.ana, self.ben],
            ["easy", "normal"],
            self.work,
            game="space-mines",
            rounds=2,
            options={"fleet": [1, 1, 0]},
        )
        case = event.do("cases", self.ana, tables=["1.1"], text="The board froze.")["id"]
        ruling = event.rule("deduct", case=case, closes_case=True, entrant=2, points=0.5)
        event.do(f"rulings/{ruling}/appeal", self.ben, reason="It was not my doing.")
        event.do(f"rulings/{ruling}/decision", overturned=True, reason="Agreed.")
        event.rule("dismiss", case=case, closes_case=True)
        while event.see()["status"] == "running":
            for table in (each for played in event.see()["rounds"] for each in played["tables"]):
                self.play({"id": table["matches"][-1]})
            self.work()
        write("tournament.zip", event.archive())
        running = Hosted(self.cy, [self.ana, self.ben], work=self.work, rounds=1)
        running.do("cases", self.ben, tables=["1.1"], text="A confidential matter.", confidential=True)
        return {"finished": event.id, "standings": event.standings(), "running": running.id}

    def freeze_backup(self, tournaments, asked):
        ana, ben, first = self.ana, self.ben, self.running[0]
        visitor, pest = guest(self.client, name="Gus"), Caller(self.client).register("Pest")
        self.service.operators.appoint(self.cy.id)
        self.cy.post("/operator/suspensions", {"player": "Pest", "reason": "Spam."}).ok()
        self.cy.post("/operator/invitations", {"label": "A club", "uses": 5}).ok()
        ana.post("/me/channels", {"kind": "webhook", "address": "http://127.0.0.1:9/hook"}).ok()
        ben.at_table(first, "messages", text="@Ana good luck").ok()
        send(ana, "PUT", f"/matches/{first['id']}/notes", {"text": "Watch the corner."}).ok()
        ana.at_table(first, "comments", seq=3, text="A bold start.").ok()
        ben.at_table(first, "proposals", motion="pause").ok()
        imported = ana.send("POST", "/imports", gzip.decompress((FOLDER / "tally-finished.jsonl.gz").read_bytes())).ok()
        ordered = ana.create("planet-xs", ["me", "me"])
        ana.at_table(ordered, "seats/0/orders", preset="key_moments").ok()
        rated = ben.at_table(ana.create("tally", ["me", "player:Ben"], options={"moves": 2}, rated=True), "join").ok()
        self.play(rated)
        self.service.projector.project_changes()
        paths = [f"/matches/{first['id']}/{each}" for each in ("messages", "notes", "comments")]
        paths += [
            f"/matches/{ordered['id']}/seats/0/orders",
            f"/matches/{imported['id']}",
            "/keys",
            "/me",
            "/me/tokens",
        ]
        paths += ["/me/channels", "/games/tally/ratings", f"/tournaments/{tournaments['finished']}/standings"]
        asked += [(ana, path) for path in paths] + [(visitor, "/me"), (self.cy, "/operator/suspensions")]
        asked += [(self.cy, "/operator/invitations"), (self.cy, f"/tournaments/{tournaments['running']}/cases")]
        answers = [[each.token, path, each.get(path).ok()] for each, path in asked]
        self.service.log.cold.prepare()
        assert self.service.cold_mover.move(self.service.matches.latest(rated["id"]))
        self.service.backups.take(FOLDER / "backup.gz")
        return {
            "password": PASSWORD,
            "tokens": {"Ana": ana.token, "Ben": ben.token, "Pest": pest.token},
            "answers": answers,
            "running": {
                match["id"]: {name: each.see(match)["view"] for name, each in (("Ana", ana), ("Ben", ben))}
                for match in self.running
            },
        }


def absent(service):
    """The families of lasting keys, and the types of event, of which the store has no example."""
    families = {keys.family_of(name.decode()) for name in service.store.scan_iter(keys.EVERY_KEY)}
    yield from (each.pattern for each in keys.FAMILIES if each.kind is keys.Kind.PRIMARY and each not in families)
    types = {decode(line).type for each in service.log.all_streams() for line in service.log.lines(each)}
    for module in (match_events, tournament_events):
        yield from sorted({getattr(each, "type", None) for each in module.Payload.__subclasses__()} - types - {None})


def write(name, data):
    (FOLDER / name).write_bytes(gzip.compress(data, mtime=0) if name.endswith(".gz") else data)


def main():
    FOLDER.mkdir()
    with tempfile.TemporaryDirectory() as data, private_store(Path(data)) as store:
        settings = Settings(
            Path(data), store.url, cold_url=f"{data}/cold", outgoing_hosts=AllowedHosts.parse("http://127.0.0.1:9")
        )
        with closing(Service(settings)) as service:
            freezer = Freezer(service)
            dated = club.dated_event(freezer)
            write("dated-tournament.zip", dated.archive())
            tournaments = freezer.freeze_tournaments()
            for game in installed().values():
                freezer.freeze_game(game)
            expected = {
                "exports": freezer.exports,
                "tournaments": tournaments,
                "backup": freezer.freeze_backup(tournaments, club.freeze_club(freezer, dated)),
            }
            print("Not in the fixtures:", *absent(service))
            write("expected.json.gz", json.dumps(to_builtins(expected)).encode())
            document = freezer.client.get("/api/v1/openapi.json").json
            write("openapi.json", json.dumps(document, indent=1).encode() + b"\n")
            offers = surface.offers(freezer.client.application) - set(surface.api_offers(document))
            write("offers.txt", "".join(f"{each}\n" for each in sorted(offers)).encode())
    sums = [f"{hashlib.sha256(each.read_bytes()).hexdigest()}  {each.name}\n" for each in sorted(FOLDER.iterdir())]
    write("SHA256SUMS", "".join(sums).encode())


if __name__ == "__main__":
    main()
