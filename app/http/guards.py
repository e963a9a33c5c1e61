"""What protects every request: the cookie's flags, the limits that apply everywhere, and the headers."""

from contextlib import suppress
from datetime import timedelta
from typing import Any

from flask import Flask, Request, Response, g, request, session
from flask.sessions import SecureCookieSession, SecureCookieSessionInterface, SessionMixin
from flask_wtf.csrf import CSRFProtect
from itsdangerous import URLSafeTimedSerializer
from werkzeug.middleware.proxy_fix import ProxyFix

from app.http import budgeting, pacing
from app.http.context import client_address, holder, is_embedded, known_holder, provided
from app.http.shedding import is_background
from events.store import STORE_FAULTS
from referee.club.members import Members
from referee.support import limits
from referee.support.errors import Busy, Forbidden
from referee.support.keyring import Keyring
from referee.support.limits import Limits
from referee.support.settings import Settings
from referee.support.wall_clock import now

FRAMABLE_POLICY = "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; form-action 'self'"
CONTENT_POLICY = f"{FRAMABLE_POLICY}; frame-ancestors 'none'"
HEADERS = (
    ("Content-Security-Policy", CONTENT_POLICY),
    ("Cache-Control", "no-store"),
    ("X-Content-Type-Options", "nosniff"),
    ("Referrer-Policy", "same-origin"),
)
MOST_DRAINED, CHUNK = 32 * 2**20, 2**16
UNLIMITED = {"static", "games.file", "probes.health", "probes.measurements"}
OPEN_A_MATCH = {"matches.create", "matches.branch", "matches.again", "games.create", "seating.branch", "seating.again"}

keyring = provided(Keyring)
members = provided(Members)
rate_limits = provided(Limits)
server_settings = provided(Settings)


class StoredKeySessions(SecureCookieSessionInterface):
    """Cookie sessions whose key is in the store. It is fetched on first use, so the web process can start first."""

    def get_signing_serializer(self, app: Flask) -> URLSafeTimedSerializer | None:
        if app.secret_key is None:
            try:
                app.secret_key = keyring.session_key
            except (*STORE_FAULTS, Busy) as error:
                g.store_fault = error
                return None
        return super().get_signing_serializer(app)

    def open_session(self, app: Flask, request: Request) -> SecureCookieSession | None:
        """Reads the session cookie. Programs send none, and are spared the work."""
        if app.secret_key and "HTTP_COOKIE" not in request.environ:
            return self.session_class()
        return super().open_session(app, request)

    def save_session(self, app: Flask, session: SessionMixin, response: Any) -> None:
        if session or session.modified:
            super().save_session(app, session, response)
        elif session.accessed:
            response.headers.add("Vary", "Cookie")

    def get_cookie_secure(self, app: Flask) -> bool:
        return request.is_secure or server_settings.public_url.startswith("https:")


def register(app: Flask, settings: Settings) -> None:
    app.session_interface = StoredKeySessions()
    app.config.update(
        PERMANENT_SESSION_LIFETIME=timedelta(days=365),
        SESSION_COOKIE_NAME="orelog",
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_REFRESH_EACH_REQUEST=False,  # a slow answer to another tab would undo a sign-in
        WTF_CSRF_CHECK_DEFAULT=False,  # only cookies need it; see `context.caller`
        WTF_CSRF_TIME_LIMIT=None,  # a turn can take days
    )
    CSRFProtect(app)
    if settings.proxies:
        app.wsgi_app = ProxyFix(app.wsgi_app, x_for=settings.proxies, x_proto=1, x_host=1)  # type: ignore[method-assign]
    app.before_request(_look_up_caller)
    pacing.register(app, exempt=UNLIMITED)
    app.before_request(_spend_rate_limits)
    budgeting.register(app)
    app.before_request(_renew_cookie)
    app.after_request(_add_headers)
    app.after_request(_drain)


def _look_up_caller() -> None:
    if request.endpoint not in UNLIMITED:
        with suppress(*STORE_FAULTS, Forbidden):
            if (player := holder()) and not is_background():
                members.note_active(player)


def _spend_rate_limits() -> None:
    """Counts the request against the rate limits that apply everywhere."""
    if request.endpoint in UNLIMITED:
        return
    who = known_holder() or client_address()
    rate_limits.spend(limits.REQUESTS, who)
    if request.endpoint in OPEN_A_MATCH:
        rate_limits.spend(limits.NEW_MATCHES, who)


def _renew_cookie() -> None:
    """Renews the session cookie once a day, so that it lasts a year from the latest visit."""
    is_visit = request.endpoint not in UNLIMITED and not is_embedded()
    if is_visit and "token" in session and session.get("day") != now().toordinal():
        session["day"] = now().toordinal()


def _drain(response: Response) -> Response:
    """Reads the rest of a refused request's body. Hanging up on it would turn the refusal into a proxy's 502."""
    if response.status_code >= 400 and CHUNK < (left := request.content_length or 0) <= MOST_DRAINED:
        with suppress(OSError):
            while left > 0 and (chunk := request.environ["wsgi.input"].read(min(CHUNK, left))):
                left -= len(chunk)
    return response


def _add_headers(response: Response) -> Response:
    if is_embedded() and response.status_code < 400:
        response.headers["Content-Security-Policy"] = f"{FRAMABLE_POLICY}; frame-ancestors *"
    own = {name for name, _ in response.headers}
    response.headers.extend([header for header in HEADERS if header[0] not in own])
    if _is_open_to_other_origins(response):
        response.headers["Access-Control-Allow-Origin"] = "*"
    if request.is_secure:
        response.headers["Strict-Transport-Security"] = "max-age=31536000"
    return response


def _is_open_to_other_origins(response: Response) -> bool:
    """Whether it answers a GET of the API that needs nobody to be signed in.

    Given "*", a browser shows another site the answer only if it sent no cookie.
    """
    is_public = "needs_sign_in" not in g and response.status_code not in (401, 403)
    return request.method in ("GET", "HEAD") and request.path.startswith("/api/") and is_public
