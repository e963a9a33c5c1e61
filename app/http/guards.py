"""What protects every request: the cookie's flags, the limits that apply everywhere, and the headers."""

import time
from contextlib import suppress
from datetime import timedelta
from typing import Any

import flask
from flask import Flask, Response, request, session
from flask.sessions import SecureCookieSession, SecureCookieSessionInterface, SessionMixin
from flask_wtf.csrf import CSRFProtect
from itsdangerous import URLSafeTimedSerializer
from werkzeug.datastructures import Headers
from werkzeug.middleware.proxy_fix import ProxyFix

from app.http import budgeting, pacing, shedding
from app.http.context import client_address, holder_of, provided
from app.http.requests import Request, this_request
from app.operations import metrics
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
                this_request().store_fault = error
                return None
        return super().get_signing_serializer(app)

    def open_session(self, app: Flask, request: flask.Request) -> SecureCookieSession | None:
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
    app.request_class = Request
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
    app.extensions["allowance"] = shedding.Allowance()
    pacing.register(app)
    app.before_request(_admit)
    app.after_request(_finish)
    app.teardown_request(_release)


def _admit() -> Response | None:
    """Runs the guards in their order. Each raises or returns a refusal."""
    asked = this_request()
    asked.began = time.perf_counter()
    if asked.is_background and (refusal := shedding.admit(asked)):
        return refusal
    if (endpoint := asked.endpoint) in UNLIMITED:
        return None
    with suppress(*STORE_FAULTS, Forbidden):
        if (player := holder_of(asked)) and not asked.is_background:
            members.note_active(player)
    if server_settings.rate_limits:
        _limit(asked, asked.holder or client_address(), opens_a_match=endpoint in OPEN_A_MATCH)
    if asked.holder:
        budgeting.admit(asked, asked.holder)
    if "HTTP_COOKIE" in asked.environ and not asked.is_embedded:
        _renew_cookie()
    return None


def _limit(asked: Request, who: str, opens_a_match: bool) -> None:
    """Has the caller wait for their turn, and counts the request against the rate limits that apply everywhere."""
    if not asked.is_background:
        pacing.wait_for_turn(asked, who)
    rate_limits.spend(limits.REQUESTS, who)
    if opens_a_match:
        rate_limits.spend(limits.NEW_MATCHES, who)


def _renew_cookie() -> None:
    """Renews the session cookie once a day, so that it lasts a year from the latest visit."""
    if "token" in session and session.get("day") != now().toordinal():
        session["day"] = now().toordinal()


def _finish(response: Response) -> Response:
    asked, status = this_request(), response.status_code
    if status >= 400:
        _drain(asked)
    _add_headers(asked, response.headers, status)
    metrics.observe(asked, status, time.perf_counter() - asked.began)
    return response


def _release(_: BaseException | None) -> None:
    asked = this_request()
    try:
        budgeting.charge(asked)
    finally:
        if asked.held:
            asked.held.close()


def _drain(asked: Request) -> None:
    """Reads the rest of a refused request's body. Hanging up on it would turn the refusal into a proxy's 502."""
    if CHUNK < (left := asked.content_length or 0) <= MOST_DRAINED:
        with suppress(OSError):
            while left > 0 and (chunk := asked.environ["wsgi.input"].read(min(CHUNK, left))):
                left -= len(chunk)


def _add_headers(asked: Request, headers: Headers, status: int) -> None:
    if asked.is_embedded and status < 400:
        headers["Content-Security-Policy"] = f"{FRAMABLE_POLICY}; frame-ancestors *"
    own = dict(iter(headers))
    for name, value in HEADERS:
        if name not in own:
            headers.add(name, value)
    if _is_open_to_other_origins(asked, status):
        headers["Access-Control-Allow-Origin"] = "*"
    if asked.is_secure:
        headers["Strict-Transport-Security"] = "max-age=31536000"


def _is_open_to_other_origins(asked: Request, status: int) -> bool:
    """Whether it answers a GET of the API that needs nobody to be signed in.

    Given "*", a browser shows another site the answer only if it sent no cookie.
    """
    is_public = not asked.needs_sign_in and status not in (401, 403)
    return asked.method in ("GET", "HEAD") and asked.path.startswith("/api/") and is_public
