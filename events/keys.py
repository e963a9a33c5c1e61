"""Every key that Orelog keeps in the store, and what kind of data it holds. No other module spells one out.

To store something new, add its family here. Backups go by its kind, and tests hold `orelog rebuild` to the derived
families and erasure to the personal ones. A key's name is stored format, so it never changes.
"""

import zlib
from dataclasses import dataclass
from enum import Enum, auto
from fnmatch import fnmatchcase
from functools import lru_cache

NAMESPACE = "orelog:"
EVERY_KEY = f"{NAMESPACE}*"
PARTITIONS = 64
WAKE_CHANNEL = f"{NAMESPACE}wake"
REVOCATION = "/revocation"
"""Published on the wake channel in place of a stream's name, when a token has stopped working."""


class Kind(Enum):
    EVENTS = auto()
    """A log, or the pointer to one in cold storage. A backup holds its lines byte for byte."""
    PRIMARY = auto()
    """Any other data that exists nowhere else. A backup holds it, and a rebuild never touches it."""
    INDEX = auto()
    """A look-up table of primary data. A backup leaves it out, and a restore makes it again."""
    DERIVED = auto()
    """It follows from the logs. A backup leaves it out, and a rebuild makes it again."""
    TEMPORARY = auto()
    """It expires, or only says how the service is doing. Nothing brings it back."""


@dataclass(frozen=True)
class Family:
    """The keys whose names fit one pattern."""

    pattern: str
    """Each `*` stands for one part of the name. Braces are a Cluster's tag: keys that share one lie together."""
    kind: Kind
    personal: bool = False
    """It holds something about a player that erasing them must remove."""

    @property
    def glob(self) -> str:
        """Matches every key of the family, as SCAN takes it."""
        return NAMESPACE + self.pattern


class Key(Family):
    """A family of keys that belong to the whole service."""

    def __call__(self, *parts: object) -> str:
        return NAMESPACE + self.pattern.replace("*", "%s") % parts

    def part_of(self, name: str) -> str:
        """What stands in this key's name for the pattern's one and final `*`."""
        return name.removeprefix(self(""))


class PartitionKey(Family):
    """A family with one key for each partition."""

    @property
    def glob(self) -> str:
        return _in_partition("*", self.pattern)

    def __call__(self, stream: str) -> str:
        return _prefix_of(stream) + self.pattern

    def of_partition(self, partition: int) -> str:
        return _in_partition(partition, self.pattern)


class StreamKey(Family):
    """A family of keys that belong to a stream. They lie in its partition, so one script can change them together."""

    @property
    def glob(self) -> str:
        return _in_partition("*", f"{self.pattern}:*")

    def __call__(self, stream: str, *parts: object) -> str:
        return f"{_prefix_of(stream)}{self.pattern.replace('*', '%s') % parts}:{stream}"

    def stream_of(self, name: str) -> str:
        """The stream that a key belongs to, for a pattern with no `*`."""
        return name.partition(f":{self.pattern}:")[2]


# Logs, and what each append keeps up
LOG = StreamKey("log", Kind.EVENTS)
COLD = PartitionKey("cold", Kind.EVENTS)
CHANGED = PartitionKey("changed", Kind.DERIVED)
DUE = PartitionKey("due", Kind.DERIVED)
APPENDED_BY_COMMAND = StreamKey("once:*", Kind.TEMPORARY)
REPLICATION_MARKER = Key("confirming:{*}", Kind.TEMPORARY)

# Projections
SNAPSHOTS = StreamKey("snapshots", Kind.DERIVED)
ANALYSIS = StreamKey("analysis:*", Kind.TEMPORARY)
COLD_ANALYSES = PartitionKey("cold-analyses", Kind.TEMPORARY)
UNFINISHED_ANALYSES = Key("analyses:unfinished", Kind.TEMPORARY)
CARD = Key("list:card:*", Kind.DERIVED)
RATINGS = Key("list:{ratings:*}:*", Kind.DERIVED)
LIST = Key("list:*", Kind.DERIVED)
QUIET_LOGS = Key("{quiet}:*", Kind.DERIVED)
ENTRANTS = Key("entrants", Kind.DERIVED)

# Players
PLAYER = Key("{players}:player:*", Kind.PRIMARY, personal=True)
PLAYER_NAMES = Key("{players}:names", Kind.INDEX, personal=True)
ERASED_PLAYERS = Key("{players}:erased", Kind.PRIMARY)
TOKENS_OF_PLAYER = Key("tokens:*", Kind.PRIMARY, personal=True)
TOKEN_HOLDER = Key("token:*", Kind.INDEX, personal=True)
OPERATORS = Key("operators", Kind.PRIMARY, personal=True)
BOOKMARKS = Key("bookmarks:*", Kind.TEMPORARY, personal=True)
ACTIVITY = Key("activity:*", Kind.TEMPORARY, personal=True)
PROGRESS = Key("progress:*", Kind.PRIMARY, personal=True)
RETRIES = Key("retries:*", Kind.PRIMARY, personal=True)
BLOCKS = Key("blocks:*", Kind.PRIMARY, personal=True)
DECLINES = Key("declines:*:*", Kind.TEMPORARY)
LAST_ACTIVE = Key("active", Kind.PRIMARY, personal=True)
ACCURACIES = Key("accuracies:*", Kind.PRIMARY, personal=True)
SUSPENSIONS = Key("suspensions", Kind.PRIMARY)
INVITATIONS = Key("{admissions}:all", Kind.PRIMARY)
INVITATION_USERS = Key("{admissions}:admitted:*", Kind.PRIMARY)

# Talk
CHAT = StreamKey("chat", Kind.PRIMARY, personal=True)
CHAT_COUNTERS = StreamKey("talk", Kind.PRIMARY, personal=True)
SAID_BY_COMMAND = StreamKey("said:*", Kind.TEMPORARY)
CHATS_OF_PLAYER = Key("talked:*", Kind.PRIMARY, personal=True)
NOTES = Key("notes:*", Kind.PRIMARY, personal=True)
COMMENTS = StreamKey("comments", Kind.PRIMARY, personal=True)
COMMENTED_MATCHES = Key("commented:*", Kind.PRIMARY, personal=True)
STUDY = StreamKey("study:*", Kind.PRIMARY, personal=True)
STUDIES_OF_PLAYER = Key("studied:*", Kind.PRIMARY, personal=True)

# Notices
CHANNELS = Key("{notices}:channels:*", Kind.PRIMARY, personal=True)
WAITING_NOTICES = Key("{notices}:waiting:*", Kind.PRIMARY, personal=True)
DELIVERY_STATUS = Key("{notices}:record:*", Kind.PRIMARY, personal=True)
DUE_CHANNELS = Key("{notices}:due", Kind.PRIMARY, personal=True)
ANNOUNCED_NOTICES = Key("{notices}:announced:*", Kind.PRIMARY)
NOTIFICATIONS = Key("notifications:{*}:all", Kind.PRIMARY, personal=True)
UNREAD_NOTIFICATIONS = Key("notifications:{*}:unread", Kind.PRIMARY, personal=True)
UNWANTED_NOTIFICATIONS = Key("notifications:{*}:unwanted", Kind.PRIMARY, personal=True)
NUDGE = StreamKey("nudge:*", Kind.TEMPORARY)

# Tournaments
CONTACTS = StreamKey("register", Kind.PRIMARY, personal=True)
CASE_FILE = StreamKey("case:*", Kind.PRIMARY, personal=True)
CASE_FILES_OF_PLAYER = Key("testified:*", Kind.PRIMARY, personal=True)
TEXTS = StreamKey("texts", Kind.PRIMARY, personal=True)
TEXTS_OF_PLAYER = Key("texts-of:*", Kind.PRIMARY, personal=True)
JOURNAL = StreamKey("journal:*:*", Kind.PRIMARY)
ESTIMATE = StreamKey("estimate", Kind.TEMPORARY)
PAIRING = StreamKey("pairing:*", Kind.TEMPORARY)

# Seasons
SEASON = Key("{seasons}:season:*", Kind.PRIMARY, personal=True)
SEASONS = Key("{seasons}:all", Kind.PRIMARY)
SEASONS_OF_ORGANISER = Key("{seasons}:run-by:*", Kind.PRIMARY, personal=True)
SEASON_OF_EVENT = Key("{seasons}:of-event", Kind.PRIMARY)

# Moderation
MODERATORS = Key("moderators", Kind.PRIMARY, personal=True)
REPORTS = Key("moderation:reports", Kind.PRIMARY, personal=True)
MODERATION_RECORD = Key("moderation:record", Kind.PRIMARY, personal=True)
MODERATION_COUNTER = Key("moderation:counter", Kind.PRIMARY)

# Requests and jobs
IDEMPOTENCY_KEY = Key("command:*", Kind.TEMPORARY)
COMMAND_LOCK = Key("outcome:*:lock", Kind.TEMPORARY)
COMMAND_OUTCOME = Key("outcome:*", Kind.TEMPORARY)
COMMAND_REFUSAL = Key("refusal:*", Kind.TEMPORARY)
LIST_SNAPSHOTS = Key("paging:*", Kind.TEMPORARY)
RATE_LIMIT = Key("limit:*", Kind.TEMPORARY)
USAGE = Key("usage:*:*", Kind.TEMPORARY)
JOB_ATTEMPTS = StreamKey("attempts:*", Kind.TEMPORARY)
JOB_FAILURES = StreamKey("failures:*", Kind.TEMPORARY)

# The service itself
PRIVATE_KEYS = Key("keys:private", Kind.PRIMARY)
PUBLIC_KEYS = Key("keys:public", Kind.PRIMARY)
FORMAT = Key("format", Kind.PRIMARY)
HEARTBEAT = Key("heartbeat", Kind.PRIMARY)
OUTAGES = Key("outages", Kind.PRIMARY)
RESTORING = Key("restoring", Kind.TEMPORARY)
LATEST_BACKUP = Key("operations:backup", Kind.TEMPORARY)
LATEST_COLD_MOVE = Key("operations:cold-move", Kind.TEMPORARY)
COLD_READ_FAULT = Key("operations:cold-read-fault", Kind.TEMPORARY)
COLD_TROUBLE = Key("operations:cold-trouble", Kind.TEMPORARY)
QUIET_LOGS_SOUGHT = Key("operations:quiet-logs-sought", Kind.TEMPORARY)
SWEEPERS = Key("operations:sweepers", Kind.TEMPORARY)

FAMILIES = tuple(each for each in list(globals().values()) if isinstance(each, Family))


def family_of(name: str) -> Family | None:
    """The first family above that a key's name fits, or None if it fits none."""
    return next((family for family in FAMILIES if fnmatchcase(name, family.glob)), None)


def side_stream(main: str, name: str) -> str:
    """The name of a private stream that belongs to a main one, and lies in its partition."""
    return f"{main}/{name}"


def main_of(stream: str) -> str:
    """The main stream that a side stream belongs to. A main stream is its own."""
    return stream.partition("/")[0]


def partition_of(stream: str) -> int:
    return zlib.crc32(main_of(stream).encode()) % PARTITIONS


@lru_cache(4096)
def _prefix_of(stream: str) -> str:
    return _in_partition(partition_of(stream), "")


def _in_partition(partition: int | str, name: str) -> str:
    return f"{NAMESPACE}{{p{partition}}}:{name}"
