"""Assembles the dependencies, once per process, for web and workers alike."""

from redis import Redis

from events.log import Log
from events.pending import Pending
from events.store import connect, topology
from events.wakeups import Wakeups
from projections.analyses import Analyses
from projections.listings import Listings
from projections.matches import Matches
from projections.orders import OrderBooks
from projections.outline import Outlines
from projections.ratings import Ratings
from projections.snapshots import Snapshots
from projections.tournaments.store import Tournaments
from referee.accounts import Accounts
from referee.admissions import Admissions
from referee.allowances import Allowances
from referee.backups.taking import Backups
from referee.commands import Commands
from referee.comments import Comments
from referee.departures import Departures
from referee.halts import Halts
from referee.imports import Imports
from referee.journal import Journal
from referee.keyring import Keyring
from referee.ledger import Ledger
from referee.limits import Limits
from referee.links import Links
from referee.notices.channels import Channels
from referee.notices.herald import Herald
from referee.notices.outbox import Outbox
from referee.operators import Operators
from referee.orders import Orders
from referee.play import Play
from referee.players import Players
from referee.rebuilding import Rebuilding
from referee.reviews import Reviews
from referee.seating import Seating
from referee.settings import BadSettings, Settings
from referee.table import Table
from referee.talk import Talk
from referee.tokens import Tokens
from referee.tournaments.archives import Archives
from referee.tournaments.case_files import CaseFiles
from referee.tournaments.court import Court
from referee.tournaments.evidence import Evidence
from referee.tournaments.ledger import TournamentLedger
from referee.tournaments.office import Office
from referee.tournaments.register import Register
from referee.tournaments.steward import Steward
from referee.upkeep import Upkeep
from referee.uptime import Uptime


def _connect(name: str, url: str, replicas: int = 0) -> Redis:
    try:
        return connect(url, replicas)
    except (ValueError, TypeError) as error:
        raise BadSettings(f"The {name}'s URL is not valid: {error}") from None


class Service:
    def __init__(self, settings: Settings) -> None:
        if settings.store_url is None:
            raise BadSettings("Set ORELOG_STORE_URL to a Redis server, or use `orelog serve` for a private one.")
        queue_url = settings.queue_url or settings.store_url
        if topology(queue_url) == "cluster":
            raise BadSettings("RQ does not run on a Cluster. Set ORELOG_QUEUE_URL to one server, or to Sentinel.")
        self.settings = settings
        self.store = _connect("store", settings.store_url, settings.replicas)
        self.queue_store = _connect("queue", queue_url)

        self.log = Log(self.store)
        self.pending = Pending(self.store)
        self.wakeups = Wakeups(self.store)
        self.matches = Matches(self.log, Snapshots(self.store))
        self.listings = Listings(self.store)
        self.analyses = Analyses(self.store)
        self.tournaments = Tournaments(self.store, self.log)
        self.ratings = Ratings(self.store)
        self.outlines = Outlines(self.log)

        self.keyring = Keyring(self.store)
        self.commands = Commands(self.store, self.keyring)
        self.limits = Limits(self.store, settings.rate_limits)
        self.players = Players(self.store)
        self.tokens = Tokens(self.store, self.keyring)
        self.operators = Operators(self.store, self.players, self.tokens)
        self.admissions = Admissions(self.store, settings.invite_only)
        links = Links(self.keyring)

        self.outbox = Outbox(self.store)
        self.channels = Channels(self.store, settings, self.outbox, self.keyring, links, self.limits)
        self.herald = Herald(self.channels, self.outbox, self.matches, self.listings, settings.notice_delay)
        self.talk = Talk(self.store, self.players, self.herald, self.limits)

        self.uptime = Uptime(self.store)
        books = OrderBooks(self.log)
        self.ledger = ledger = Ledger(self.log, self.matches, books, self.uptime)
        self.orders = Orders(ledger, self.log, self.matches, books)
        self.seating = Seating(ledger, self.matches, self.players, Allowances(self.listings, settings.rate_limits))
        self.table = Table(ledger, self.listings)
        self.journal = Journal(self.store)
        self.play = Play(ledger, self.matches, self.keyring, self.orders, self.journal, self.limits)
        self.halts = Halts(self.store, ledger)

        self.reviews = Reviews(ledger, self.log, self.matches, self.analyses, self.limits)
        self.comments = Comments(self.store, self.limits)
        self.imports = Imports(self.log, self.matches, self.keyring)

        events, case_files = TournamentLedger(self.log, self.tournaments), CaseFiles(self.store)
        self.register = Register(self.store, self.players, self.keyring)
        self.office = Office(events, self.tournaments, self.register, self.players, self.limits)
        self.court = Court(events, self.tournaments, self.matches, case_files, self.limits)
        self.upkeep = Upkeep(
            self.pending, self.matches, self.tournaments, self.listings, self.ratings, self.herald, self.court
        )
        self.rebuilding = Rebuilding(
            self.log,
            self.pending,
            self.matches,
            self.tournaments,
            self.listings,
            self.ratings,
            self.analyses,
            ledger,
            self.upkeep,
        )
        self.backups = Backups(self.store, self.log, self.tournaments)
        self.steward = Steward(
            events, self.tournaments, ledger, self.matches, self.listings, self.seating, self.keyring
        )
        self.evidence = Evidence(self.store, self.log, self.matches, self.listings, self.journal)
        self.archives = Archives(self.log, self.matches, self.imports, self.keyring, self.register, self.players)

        departures = Departures(self.table, self.matches, self.listings, self.upkeep)
        erasers = [
            departures.withdraw,
            self.office.withdraw_everywhere,
            self.talk.erase,
            self.comments.erase,
            case_files.erase,
            self.operators.dismiss,
        ]
        self.accounts = Accounts(self.players, self.tokens, links, self.channels, self.limits, self.admissions, erasers)

    def close(self) -> None:
        self.wakeups.close()
        for connection in (self.store, self.queue_store):
            connection.close()
