"""E-mail, as plain text."""

import logging
import re
import smtplib
import ssl
from collections.abc import Sequence
from concurrent.futures import Future
from contextlib import closing, suppress
from datetime import timedelta
from email.message import EmailMessage
from email.policy import SMTP
from email.utils import format_datetime, make_msgid, parseaddr
from threading import Thread

from referee.support.settings import MailServer
from referee.support.wall_clock import now
from workers.delivery.errors import Gone, Rejected, Unanswered, Undelivered
from workers.delivery.wording import Digest

TIMEOUT_SECONDS = 10
LONGEST_WAIT = timedelta(minutes=10)
"""How long RFC 5321 gives a server to answer the end of a mail."""
NO_SUCH_MAILBOX = (550, 551, 553)
ABOUT_US = re.compile(rb"5\.7\.|relay|authenticat|sender", re.IGNORECASE)
"""Servers also answer 550 when the operator's set-up is at fault."""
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
    """Raises `Unanswered` if the server is slow. To hang up and try again would often deliver the mail twice."""
    mail["From"], mail["To"] = server.sender, recipient
    mail["Message-ID"] = make_msgid(domain=parseaddr(server.sender)[1].rpartition("@")[2])
    outcome: Future[None] = Future()

    def attempt() -> None:
        try:
            _hand_over(server, recipient, mail)
        except Exception as error:
            outcome.set_exception(error)
        else:
            outcome.set_result(None)

    (thread := Thread(target=attempt, name="mail", daemon=True)).start()
    thread.join(TIMEOUT_SECONDS)
    if not outcome.done():
        raise Unanswered(outcome)
    outcome.result()


def _hand_over(server: MailServer, recipient: str, mail: EmailMessage) -> None:
    try:
        with closing(_connect(server)) as smtp:
            if server.scheme == "smtp+starttls":
                smtp.starttls(context=ssl.create_default_context())
            if server.user:
                smtp.login(server.user, server.password)
            assert smtp.sock is not None
            smtp.sock.settimeout(LONGEST_WAIT.total_seconds())
            smtp.send_message(mail, to_addrs=[recipient])
            with suppress(OSError):  # the mail has been taken, whatever happens now
                smtp.sock.settimeout(1)
                smtp.quit()
    except OSError as error:
        raise _trouble(server, error) from None


def _trouble(server: MailServer, error: OSError) -> Undelivered:
    """What a fault means. Of the permanent replies, only one about the mailbox itself ends a channel."""
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        ((code, words),) = error.recipients.values()
        if code in NO_SUCH_MAILBOX and not ABOUT_US.search(words):
            return Gone(f"The mail server answered {code}: it knows no such address.")
        logger.warning("The mail server %s:%s refused a recipient with %s.", server.host, server.port, code)
        return (Rejected if code >= 500 else Undelivered)(f"The mail server refused the address, with {code}.")
    logger.warning("The mail server %s:%s failed: %r", server.host, server.port, error)
    if isinstance(error, smtplib.SMTPDataError) and error.smtp_code >= 500:
        return Rejected(f"The mail server refused the message, with {error.smtp_code}.")
    return Undelivered("The mail server did not take the message.")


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
