"""E-mail, as plain text."""

import logging
import smtplib
import ssl
from collections.abc import Sequence
from email.message import EmailMessage
from email.policy import SMTP
from email.utils import format_datetime, make_msgid, parseaddr

from referee.support.settings import MailServer
from referee.support.wall_clock import now
from workers.delivery.errors import Undelivered
from workers.delivery.wording import Digest

TIMEOUT_SECONDS = 10
LONGEST_HEADER = 998
"""The longest line that mail allows. At the usual 78, an unsubscribe link is folded so that no client follows it."""

logger = logging.getLogger(__name__)


def notices(
    digest: Digest, unsubscribe: str, is_daily: bool = False, personal_links: Sequence[str] = ()
) -> EmailMessage:
    """The mail that carries a digest of notices."""
    lines = "".join(f"{line.text}\n{line.url}\n\n" for line in digest.lines)
    if personal_links:
        lines += "On another device or browser, first open your own link. Keep it to yourself.\n"
        lines += "".join(f"{each}\n" for each in personal_links) + "\n"
    footer = f"-- \nChoose what you hear of: {digest.home}settings/notices\nUnsubscribe: {unsubscribe}\n"
    mail = _mail(f"Your daily digest: {digest.title}" if is_daily else digest.title, lines + footer)
    mail["List-Unsubscribe"] = f"<{unsubscribe}>"
    mail["List-Unsubscribe-Post"] = "List-Unsubscribe=One-Click"
    return mail


def confirmation(link: str) -> EmailMessage:
    """The mail that asks its reader to confirm their address.

    It names nobody: the address may be a stranger's, and a name is text that anybody can choose.
    """
    return _mail(
        "Confirm your address for Orelog",
        f"To get notices of your matches at this address, open this link within three days:\n\n{link}\n\n"
        "If you did not ask for them, do nothing, and none will come.\n",
    )


def reset(name: str, link: str) -> EmailMessage:
    """The mail with a link to reset a password."""
    return _mail(
        "Reset your Orelog password",
        f"To choose a new password for {name}, open this link within an hour:\n\n{link}\n\n"
        "If you did not ask for this, do nothing, and your password stays as it is.\n",
    )


def invitation(game: str, offer: str, link: str) -> EmailMessage:
    """The mail with somebody's personal link to a tournament."""
    return _mail(
        f"An invitation to a tournament of {game}",
        f"{offer}\n\nTo see the terms and take your place, open this link:\n\n{link}\n\n"
        "Keep it, and keep it to yourself: it can also sign you in on another device.\n"
        "If you do not want to play, do nothing.\n",
    )


def send(server: MailServer, recipient: str, mail: EmailMessage) -> None:
    mail["From"], mail["To"] = server.sender, recipient
    mail["Message-ID"] = make_msgid(domain=parseaddr(server.sender)[1].rpartition("@")[2])
    try:
        with _connect(server) as smtp:
            if server.scheme == "smtp+starttls":
                smtp.starttls(context=ssl.create_default_context())
            if server.user:
                smtp.login(server.user, server.password)
            smtp.send_message(mail, to_addrs=[recipient])
    except smtplib.SMTPRecipientsRefused:
        raise Undelivered("The mail server refused the address.") from None
    except OSError as error:
        logger.warning("The mail server %s:%s failed: %r", server.host, server.port, error)
        raise Undelivered("The mail server did not take the message.") from None


def _connect(server: MailServer) -> smtplib.SMTP:
    if server.scheme == "smtps":
        return smtplib.SMTP_SSL(server.host, server.port, timeout=TIMEOUT_SECONDS, context=ssl.create_default_context())
    return smtplib.SMTP(server.host, server.port, timeout=TIMEOUT_SECONDS)


def _mail(subject: str, text: str) -> EmailMessage:
    mail = EmailMessage(SMTP)
    mail.set_content(text, cte="7bit" if text.isascii() else "quoted-printable")
    mail.policy = SMTP.clone(max_line_length=LONGEST_HEADER)
    mail["Subject"], mail["Date"], mail["Auto-Submitted"] = subject, format_datetime(now()), "auto-generated"
    return mail
