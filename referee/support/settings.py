"""The `ORELOG_*` variables."""

import os
import re
from dataclasses import dataclass, field
from datetime import timedelta
from email.utils import parseaddr
from pathlib import Path
from typing import Self
from urllib.parse import SplitResult, unquote, urlsplit

from platformdirs import user_data_path

from events.store import topology
from referee.support.hosts import AllowedHosts

AT_PUBLIC_DOMAIN = re.compile(r"[@/][\w.-]+\.(?!(?:local|localhost|localdomain|lan|internal)$)[a-z][\w-]+$", re.I)
SMTP_PORTS = {"smtp": 25, "smtp+starttls": 587, "smtps": 465}


class BadSettings(Exception):
    """A setting is missing, or cannot be understood."""


@dataclass(frozen=True)
class MailServer:
    """The SMTP server that e-mail goes through."""

    scheme: str
    host: str
    port: int
    sender: str
    user: str = ""
    password: str = field(default="", repr=False)


@dataclass(frozen=True)
class Settings:
    """How the operator has set the service up."""

    data: Path
    store_url: str | None = None
    """The store's URL. None means the private store in `data`."""
    queue_url: str | None = None
    """The URL of the queues' server. None means that the queues share the store."""
    replicas: int = 0
    """How many replicas must confirm a write before it is acknowledged."""
    store_megabytes: int = 0
    """The private store's limit. 0 is a third of the machine's memory."""
    cold_url: str | None = None
    """The cold store: a folder's path, or `s3://…`. With None, every log stays in Redis."""
    cold_after: timedelta = timedelta(days=7)
    """How long a finished log stays in Redis."""
    cold_idle: timedelta = timedelta(days=30)
    """How long an unfinished match with no deadline stays there after its last event."""
    public_url: str = "http://127.0.0.1:8000"
    """The service's address, for links in notices. Those must never come from a request's Host header."""
    proxies: int = 0
    rate_limits: bool = True
    daily_megabytes: int = 50
    """What one account, or one address's guests, may add to the store in a day."""
    daily_minutes: int = 120
    """The processor time that workers may spend for them in a day."""
    analyses_start: bool = True
    """Whether a person's match is analysed as soon as it ends."""
    mail: MailServer | None = None
    outgoing_hosts: AllowedHosts = field(default_factory=AllowedHosts)
    contact: str | None = None
    """An e-mail address at which push services can reach the operator."""
    notice_delay: timedelta = timedelta(minutes=1)
    invite_only: bool = False
    backup_folder: Path | None = None
    """Where backups go. None means `backups` in `data`."""
    backup_hours: int = 24
    """The hours between backups. 0 means that `orelog serve` takes none."""
    backups_kept: int = 7
    metrics_token: str = field(default="", repr=False)
    log_format: str = "auto"
    log_level: str = "info"

    @property
    def backups(self) -> Path:
        return self.backup_folder or self.data / "backups"

    @property
    def push_contact(self) -> str | None:
        """The subject that Web Push is signed with. Apple refuses one that is not at a public domain."""
        host, sender = urlsplit(self.public_url).hostname or "", parseaddr(self.mail.sender)[1] if self.mail else ""
        subjects = [self.contact and f"mailto:{self.contact}", f"https://{host}", sender and f"mailto:{sender}"]
        return next((each for each in subjects if each and AT_PUBLIC_DOMAIN.search(each)), None)

    @classmethod
    def from_environment(cls, data: Path | None = None) -> Self:
        env = os.environ
        store_url = _with_tls_options(env.get("ORELOG_STORE_URL") or env.get("REDIS_URL"))
        backup_folder = env.get("ORELOG_BACKUP_DIR")
        data = (data or Path(env.get("ORELOG_DATA") or user_data_path("orelog"))).expanduser().absolute()
        return cls(
            data=data,
            store_url=store_url,
            queue_url=_with_tls_options(env.get("ORELOG_QUEUE_URL")),
            replicas=_number("ORELOG_REPLICAS", 1 if topology(store_url or "") else 0),
            store_megabytes=_number("ORELOG_STORE_MEGABYTES", cls.store_megabytes),
            cold_url=_cold_url() or (None if store_url else str(data / "cold")),
            cold_after=_seconds("ORELOG_COLD_AFTER", cls.cold_after),
            cold_idle=_seconds("ORELOG_COLD_IDLE", cls.cold_idle),
            public_url=_public_url() or cls.public_url,
            proxies=_number("ORELOG_PROXIES", cls.proxies),
            rate_limits=_choice("ORELOG_RATE_LIMITS", "on", "off") == "on",
            daily_megabytes=_number("ORELOG_DAILY_MEGABYTES", cls.daily_megabytes, least=1),
            daily_minutes=_number("ORELOG_DAILY_MINUTES", cls.daily_minutes, least=1),
            analyses_start=_choice("ORELOG_ANALYSE", "at-end", "on-request") == "at-end",
            mail=_mail_server(),
            outgoing_hosts=_outgoing_hosts(),
            contact=_contact(),
            notice_delay=timedelta(seconds=_number("ORELOG_NOTICE_DELAY", cls.notice_delay.seconds)),
            invite_only=_choice("ORELOG_SIGN_UP", "open", "invitation") == "invitation",
            backup_folder=Path(backup_folder).expanduser().absolute() if backup_folder else None,
            backup_hours=_number("ORELOG_BACKUP_HOURS", cls.backup_hours),
            backups_kept=_number("ORELOG_BACKUPS_KEPT", cls.backups_kept, least=1),
            metrics_token=env.get("ORELOG_METRICS_TOKEN", ""),
            log_format=_choice("ORELOG_LOG_FORMAT", "auto", "json", "text"),
            log_level=_choice("ORELOG_LOG_LEVEL", "info", "debug", "warning"),
        )


def _with_tls_options(url: str | None) -> str | None:
    """Adds ORELOG_STORE_TLS to a `rediss` URL, which a host may set by itself and not let the operator change."""
    options = os.environ.get("ORELOG_STORE_TLS", "").lstrip("?")
    if options and not re.fullmatch(r"ssl_\w+=[^&]+(&ssl_\w+=[^&]+)*", options):
        raise BadSettings("ORELOG_STORE_TLS must be options such as ssl_ca_certs=FILE, with & between them.")
    if not (url and options and url.startswith("rediss")) or url.endswith(options):
        return url or None
    return f"{url}{'&' if '?' in url else '?'}{options}"


def _contact() -> str | None:
    address = os.environ.get("ORELOG_CONTACT", "").strip().removeprefix("mailto:")
    if address and not ("@" in address and " " not in address and AT_PUBLIC_DOMAIN.search(address)):
        raise BadSettings(f"ORELOG_CONTACT must be an e-mail address at a public domain, not {address!r}.")
    return address or None


def _number(name: str, default: int, least: int = 0, digits: int = 5) -> int:
    text = os.environ.get(name) or str(default)
    if not (text.isascii() and text.isdigit() and len(text) <= digits and int(text) >= least):
        raise BadSettings(f"{name} must be a whole number from {least} to {'9' * digits}, not {text!r}.")
    return int(text)


def _seconds(name: str, default: timedelta) -> timedelta:
    return timedelta(seconds=_number(name, int(default.total_seconds()), digits=9))


def _choice(name: str, default: str, *others: str) -> str:
    text = os.environ.get(name) or default
    if text not in (default, *others):
        raise BadSettings(f"{name} must be {' or '.join((default, *others))}, not {text!r}.")
    return text


def _url(name: str, *schemes: str) -> SplitResult | None:
    """Reads a URL from a variable, or returns None if it is unset. An error never quotes it: it may hold a password."""
    if not os.environ.get(name):
        return None
    complaint = BadSettings(f"{name} must be {' or '.join(f'{each}://HOST[:PORT]' for each in schemes)}.")
    try:
        url = urlsplit(os.environ[name])
        if url.scheme not in schemes or not url.hostname or url.port == 0 or url.path.strip("/") or url.query:
            raise complaint
    except ValueError:
        raise complaint from None
    return url


def _public_url() -> str | None:
    url = _url("ORELOG_PUBLIC_URL", "https", "http")
    return f"{url.scheme}://{url.netloc}" if url else None


def _cold_url() -> str | None:
    """A bucket's URL, or a folder's whole path. An error never quotes it: it may hold a password."""
    text = os.environ.get("ORELOG_COLD_URL")
    if not text or re.fullmatch(r"s3://[\w.-]+(/[^?#]*)?", text):
        return text or None
    if re.match(r"\w{2,}:/", text) and not text.startswith("file:///"):
        raise BadSettings(
            "ORELOG_COLD_URL must be a folder or s3://BUCKET[/PREFIX]. "
            "A bucket's keys and server go in AWS_ACCESS_KEY_ID, AWS_SECRET_ACCESS_KEY and AWS_ENDPOINT_URL."
        )
    path = unquote(text.removeprefix("file://")) if "://" in text else text
    return str(Path(path).expanduser().absolute())


def _mail_server() -> MailServer | None:
    url = _url("ORELOG_SMTP_URL", *SMTP_PORTS)
    if url is None:
        return None
    sender = os.environ.get("ORELOG_MAIL_FROM", "")
    if "@" not in parseaddr(sender)[1]:
        raise BadSettings("With ORELOG_SMTP_URL, set ORELOG_MAIL_FROM to the address that mail comes from.")
    if url.username and url.scheme == "smtp":
        raise BadSettings("ORELOG_SMTP_URL would send its password in the clear. Use smtp+starttls:// or smtps://.")
    port = url.port or SMTP_PORTS[url.scheme]
    return MailServer(
        url.scheme, url.hostname or "", port, sender, unquote(url.username or ""), unquote(url.password or "")
    )


def _outgoing_hosts() -> AllowedHosts:
    try:
        return AllowedHosts.parse(os.environ.get("ORELOG_OUTGOING_HOSTS", ""))
    except ValueError as error:
        raise BadSettings(f"ORELOG_OUTGOING_HOSTS is not valid: {error}.") from None
