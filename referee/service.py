"""Assembles the referee's parts, once for each process."""

from redis import Redis

from events.cold.objects import ColdStore
from events.log import Log
from events.pending import Pending
from events.store import connect, topology
from events.wakeups import Wakeups
from projections.analysis.analyses import Analyses
from projections.lists.activity import Activity
from projections.lists.listings import Listings
from projections.lists.quiet_logs import QuietLogs
from projections.match.loader import MatchLoader, OrderBooks
from projections.match.snapshots import Snapshots
from projections.ratings.ratings import Ratings
from projections.tournaments.loader import TournamentLoader
from projections.views.timeline import Timelines
from referee.audit.verdicts import Verdicts
from referee.backups.restoring import Restorer
from referee.backups.taking import Backups
from referee.club.bot_accounts import BotAccounts
from referee.club.members import Members
from referee.club.nudges import Nudges
from referee.club.own_stream import OwnStreams
from referee.club.records import Records
from referee.club.repeats import Repeats
from referee.club.season_queries import SeasonQueries
from referee.club.seasons import Seasons
from referee.cold.mover import ColdMover
from referee.learning.coach import Coaching
from referee.learning.progress import ProgressStore
from referee.learning.puzzles import Puzzles
from referee.learning.retries import Retries
from referee.maintenance.demo import Demo
from referee.maintenance.demo_club import DemoClub
from referee.maintenance.departures import Departures
from referee.maintenance.log_checks import LogChecks
from referee.maintenance.projector import Projector
from referee.maintenance.rebuilder import Rebuilder
from referee.matches.absences import Absences
from referee.matches.accuracies import Accuracies
from referee.matches.bookmarks import Bookmarks
from referee.matches.bulk_exports import BulkExports
from referee.matches.challenges import Challenges
from referee.matches.exports import Exports
from referee.matches.halts import Halts
from referee.matches.journal import Journal
from referee.matches.orders import Orders
from referee.matches.play import Play
from referee.matches.queries.audit_trails import AuditTrails
from referee.matches.queries.branch_trees import BranchTrees
from referee.matches.queries.lists import MatchLists
from referee.matches.queries.matches import MatchQueries
from referee.matches.quotas import Quotas
from referee.matches.reviews import Reviews
from referee.matches.seating import Seating
from referee.matches.studies import Studies
from referee.matches.table import TableCommands
from referee.matches.uptime import Uptime
from referee.matches.writer import MatchWriter
from referee.moderation.commands import Moderation
from referee.moderation.record import ModerationRecord
from referee.moderation.reports import Reports
from referee.moderation.subjects import Subjects
from referee.notices.channels import Channels
from referee.notices.notifications import Notifications
from referee.notices.outbox import Outbox
from referee.notices.scheduler import NoticeScheduler
from referee.players.accounts import Accounts
from referee.players.blocks import Blocks
from referee.players.directory import Players
from referee.players.invitations import Invitations
from referee.players.leaderboards import Leaderboards
from referee.players.operators import Operators
from referee.players.subscriptions import Subscriptions
from referee.players.tokens import Tokens
from referee.support.idempotency import Idempotency
from referee.support.keyring import Keyring
from referee.support.limits import Limits
from referee.support.links import Links
from referee.support.paging import Pager
from referee.support.settings import BadSettings, Settings
from referee.talk.chat import Chat
from referee.talk.comments import Comments
from referee.talk.messages import Messages
from referee.talk.notes import Notes
from referee.tournaments.archives import Archives
from referee.tournaments.case_files import CaseFiles
from referee.tournaments.commands import TournamentCommands
from referee.tournaments.contacts import Contacts
from referee.tournaments.desks import Desks
from referee.tournaments.disputes import Disputes
from referee.tournaments.evidence import Evidence
from referee.tournaments.invitation_mail import InvitationMail
from referee.tournaments.inviting import Inviting
from referee.tournaments.notices import TournamentNotices
from referee.tournaments.pairings import Pairings
from referee.tournaments.queries.seen import Sources
from referee.tournaments.queries.tournaments import TournamentQueries
from referee.tournaments.runner import TournamentRunner
from referee.tournaments.talk import TournamentTalk
from referee.tournaments.texts import Texts
from referee.tournaments.writer import TournamentWriter
from referee.usage.budgets import Budgets
from referee.usage.capacity import Capacity
from referee.usage.payers import Payers


def _connect(name: str, url: str, replicas: int = 0, counted: bool = False, batched: bool = False) -> Redis:
    try:
        return connect(url, replicas, counted, batched)
    except (ValueError, TypeError) as error:
        raise BadSettings(f"The {name}'s URL is not valid: {error}") from None


class Service:
    """Every part, each built from only the parts that it uses.

    Only a process's entry point holds this: the web factory, `workers.assembly` and the command line.
    """

    def __init__(self, settings: Settings, batched: bool = True) -> None:
        """A worker's must not be `batched`: its time limits can break off a command at any point."""
        if settings.store_url is None:
            raise BadSettings("Set ORELOG_STORE_URL to a Redis server, or use `orelog serve` for a private one.")
        queue_url = settings.queue_url or settings.store_url
        if topology(queue_url) == "cluster":
            raise BadSettings("RQ does not run on a Cluster. Set ORELOG_QUEUE_URL to one server, or to Sentinel.")
        self.settings = settings
        self.store = _connect("store", settings.store_url, settings.replicas, counted=True, batched=batched)
        self.queue_store = _connect("queue", queue_url)
        self._assemble_projections()
        self._assemble_support()
        self._assemble_players()
        self._assemble_notices()
        self._assemble_usage()
        self._assemble_matches()
        self._assemble_learning()
        self._assemble_talk()
        self._assemble_tournaments()
        self._assemble_club()
        self._assemble_moderation()
        self._assemble_maintenance()
        self._assemble_accounts()
        self._assemble_backups()

    def _assemble_projections(self) -> None:
        self.cold_store = ColdStore(self.settings.cold_url)
        self.log = Log(self.store, self.cold_store)
        self.pending = Pending(self.store)
        self.wakeups = Wakeups(self.store)
        self.matches = MatchLoader(self.log, Snapshots(self.store, self.log))
        self.tournaments = TournamentLoader(self.store, self.log)
        self.listings = Listings(self.store)
        self.activity = Activity(self.store)
        self.analyses = Analyses(self.store, self.cold_store)
        self.quiet_logs = QuietLogs(self.store)
        self.ratings = Ratings(self.store)

    def _assemble_support(self) -> None:
        self.keyring = Keyring(self.store)
        self.pager = Pager(self.store)
        self.texts = Texts(self.store)
        self.links = Links(self.keyring)
        self.idempotency = Idempotency(self.store, self.keyring)
        self.limits = Limits(self.store, self.settings.rate_limits)

    def _assemble_players(self) -> None:
        self.players = Players(self.store)
        self.blocks = Blocks(self.store, self.players)
        self.tokens = Tokens(self.store, self.keyring)
        self.operators = Operators(self.store, self.players, self.tokens)
        self.invitations = Invitations(self.store, self.settings.invite_only)
        self.leaderboards = Leaderboards(self.ratings, self.players, self.pager)

    def _assemble_notices(self) -> None:
        self.outbox = Outbox(self.store)
        self.channels = Channels(self.store, self.settings, self.outbox, self.keyring, self.links, self.limits)
        self.notifications = Notifications(self.store, self.players.is_erased)
        self.notice_scheduler = NoticeScheduler(
            self.channels, self.outbox, self.notifications, self.matches, self.listings, self.settings.notice_delay
        )

    def _assemble_usage(self) -> None:
        self.payers = Payers(self.players, self.tournaments)
        self.budgets = Budgets(self.store, self.payers, self.limits, self.settings)
        self.capacity = Capacity(self.store, self.budgets)

    def _assemble_matches(self) -> None:
        self.match_queries = MatchQueries(self.matches, Timelines(self.log))
        self.match_lists = MatchLists(self.listings, self.players, self.blocks, self.pager)
        self.bookmarks = Bookmarks(self.store, self.matches)
        self.branch_trees = BranchTrees(self.listings)
        self.verdicts = Verdicts(self.log)
        self.audit_trails = AuditTrails(self.match_queries, self.players, self.verdicts, self.texts.of)

        books, quotas = OrderBooks(self.log), Quotas(self.listings, self.capacity, self.settings.rate_limits)
        self.uptime = Uptime(self.store)
        self.journal = Journal(self.store, self.log, self.matches)
        self.writer = MatchWriter(self.log, self.matches, books, self.uptime, Absences(self.players))
        challenges = Challenges(self.store, self.players, self.blocks, self.limits)
        self.seating = Seating(self.writer, self.matches, self.players, quotas, challenges)
        self.orders = Orders(self.writer, self.log, self.matches, books)
        self.play = Play(self.writer, self.matches, self.keyring, self.orders, self.journal, self.limits)
        self.table = TableCommands(self.writer, self.matches, self.listings, self.players, challenges)
        self.halts = Halts(self.store, self.writer, self.matches, self.listings)
        self.accuracies = Accuracies(self.store, self.players)
        self.reviews = Reviews(
            self.writer,
            self.log,
            self.matches,
            self.match_queries,
            self.analyses,
            self.limits,
            self.capacity,
            self.accuracies,
            self.quiet_logs,
        )
        self.exports = Exports(self.log, self.matches, self.keyring, self.limits, self.capacity)
        self.bulk_exports = BulkExports(self.log, self.listings, self.players, self.keyring, self.limits)

    def _assemble_learning(self) -> None:
        self.progress = ProgressStore(self.store)
        self.retries = Retries(self.store, self.match_queries, self.reviews)
        self.puzzles = Puzzles(self.match_queries, self.retries, self.limits)
        self.coaching = Coaching(self.writer, self.matches, self.limits)

    def _assemble_talk(self) -> None:
        self.messages = Messages(self.store, self.blocks)
        self.chat = Chat(self.messages, self.matches, self.players, self.notice_scheduler, self.limits)
        self.notes = Notes(self.store, self.matches)
        self.comments = Comments(self.store, self.matches, self.players, self.blocks, self.limits)
        self.studies = Studies(self.store, self.match_queries, self.players, self.blocks, self.limits, self.capacity)

    def _assemble_tournaments(self) -> None:
        loader, matches, limits = self.tournaments, self.matches, self.limits
        self.tournament_writer = writer = TournamentWriter(self.log, loader, self.wakeups)
        self.case_files = CaseFiles(self.store, self.players)
        self.contacts = contacts = Contacts(self.store, self.players, self.keyring)
        sources = Sources(self.log, self.listings, self.players, contacts, self.case_files, self.texts)
        self.tournament_queries = TournamentQueries(loader, self.match_queries, sources, self.pager)
        self.pairings = Pairings(self.store, loader)
        self.tournament_commands = TournamentCommands(
            writer, loader, self.pairings, contacts, self.texts, self.players, self.blocks, limits, self.capacity
        )
        self.inviting = Inviting(writer, loader, contacts, self.operators, limits)
        self.invitation_mail = InvitationMail(loader, contacts, self.channels, self.outbox, limits)
        self.tournament_talk = TournamentTalk(
            self.messages, loader, contacts, self.players, self.notice_scheduler, limits
        )
        self.runner = TournamentRunner(
            writer, loader, self.writer, matches, self.listings, self.seating, self.keyring, self.uptime
        )
        self.archives = Archives(
            self.log, matches, self.exports, self.keyring, contacts, self.texts, self.players, loader, limits
        )

        self.tournament_notices = TournamentNotices(self.case_files, self.notice_scheduler)
        self.disputes = Disputes(
            writer, loader, matches, self.case_files, self.texts, self.tournament_notices, self.players, limits
        )
        self.evidence = Evidence(self.store, self.log, matches, self.journal, self.texts)
        self.desks = Desks(writer, loader, matches, self.match_queries, self.verdicts, self.evidence, self.chat, limits)

    def _assemble_club(self) -> None:
        store, tournaments, players, queries = self.store, self.tournaments, self.players, self.tournament_queries
        self.nudges = Nudges(store, self.matches, tournaments, self.blocks, self.notice_scheduler)
        self.members = Members(store, players, tournaments)
        self.bot_accounts = BotAccounts(players, tournaments)
        self.own_streams = OwnStreams(self.activity, self.listings, self.matches, tournaments)
        self.records = Records(self.listings, tournaments, self.ratings, self.accuracies, players)
        self.seasons = Seasons(store, tournaments, players, self.notice_scheduler, self.limits)
        self.season_queries = SeasonQueries(self.seasons, queries, players, self.pager)
        self.repeats = Repeats(
            self.tournament_commands,
            self.tournament_writer,
            queries,
            self.contacts,
            self.seasons,
            self.season_queries,
            players,
            self.blocks,
            self.limits,
        )

    def _assemble_moderation(self) -> None:
        self.subjects = Subjects(
            self.players,
            self.match_queries,
            self.tournament_queries,
            self.tournament_talk,
            self.messages,
            self.comments,
            self.studies,
            self.texts,
            self.seasons,
        )
        self.reports = Reports(self.store, self.subjects, self.operators, self.notice_scheduler, self.limits)
        self.moderation_record = ModerationRecord(self.store)
        self.moderation = Moderation(
            self.reports, self.moderation_record, self.subjects, self.operators, self.players, self.notice_scheduler
        )

    def _assemble_maintenance(self) -> None:
        log, pending, matches, tournaments = self.log, self.pending, self.matches, self.tournaments
        self.projector = Projector(
            pending,
            matches,
            tournaments,
            self.listings,
            self.activity,
            self.ratings,
            self.quiet_logs,
            self.notice_scheduler,
            self.tournament_notices,
            self.reviews if self.settings.analyses_start else None,
        )
        self.rebuilder = Rebuilder(
            log, pending, matches, tournaments, self.listings, self.ratings, self.analyses, self.writer, self.projector
        )
        self.cold_mover = ColdMover(
            self.settings,
            self.store,
            log,
            self.quiet_logs,
            matches,
            tournaments,
            self.listings,
            self.analyses,
            self.journal,
            self.notice_scheduler,
            self.capacity,
        )
        self.log_checks = LogChecks(log, pending, self.listings, matches, self.writer, tournaments, self.runner)
        self.demo = Demo(self.seating, self.play, self.writer, matches)
        self.demo_club = DemoClub(
            self.demo,
            self.players,
            self.members,
            tournaments,
            self.tournament_commands,
            self.runner,
            self.disputes,
            self.tournament_talk,
            self.nudges,
            self.reports,
            self.seasons,
            self.repeats,
        )

    def _assemble_accounts(self) -> None:
        """Builds the account commands. They come late, since deleting an account reaches into every other area."""
        departures = Departures(self.table, self.matches, self.listings, self.projector)
        erasers = [
            departures.withdraw,
            self.tournament_commands.withdraw_everywhere,
            self.blocks.erase,
            self.activity.erase,
            self.bookmarks.erase,
            self.progress.erase,
            self.retries.erase,
            self.notes.erase,
            self.messages.erase,
            self.comments.erase,
            self.studies.erase,
            self.case_files.erase,
            self.texts.erase,
            self.operators.erase,
            self.notifications.erase,
            self.accuracies.erase,
            self.members.erase,
            self.seasons.erase,
            self.reports.erase,
            self.moderation_record.erase,
        ]
        self.accounts = Accounts(
            self.players,
            self.tokens,
            self.links,
            self.keyring,
            self.channels,
            self.limits,
            self.invitations,
            erasers,
            self.settings.backups,
        )
        self.subscriptions = Subscriptions(self.channels, self.accounts, self.notice_scheduler)

    def _assemble_backups(self) -> None:
        self.backups = Backups(self.store, self.log, self.tournaments)
        self.restorer = Restorer(
            self.store,
            self.log,
            self.players,
            self.tokens,
            self.uptime,
            self.matches,
            self.writer,
            self.tournaments,
            self.tournament_writer,
            self.runner,
            self.rebuilder,
            self.projector,
            self.cold_mover,
            self.accounts,
            self.backups,
            self.settings.backups,
        )

    def close(self) -> None:
        self.wakeups.close()
        for connection in (self.store, self.queue_store):
            connection.close()
