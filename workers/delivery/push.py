"""Web Push: encrypted for one browser (RFC 8291), and signed as coming from this server (RFC 8292)."""

from datetime import timedelta

from cryptography.hazmat.primitives.asymmetric import ec
from itsdangerous import base64_encode
from msgspec import json
from py_vapid import Vapid

from referee.notices.channels import Browser
from referee.support.hosts import Origin
from referee.support.keyring import Keyring
from referee.support.wall_clock import now
from workers.delivery.outgoing import Request
from workers.delivery.push_encryption import encrypt, public_point
from workers.delivery.wording import Digest

KEPT_FOR = timedelta(days=1)
"""How long the push service holds a notice for a phone that is off."""
PRESSING = ("turn", "consent", "challenge", "reminder", "nudge", "check_in", "test")
"""A dozing phone may hold back all but urgent notices, and for these a clock may be running."""
SIGNED_FOR = timedelta(hours=12)


def public_key(keyring: Keyring) -> str:
    """The server's public key, which a browser subscribes with."""
    return base64_encode(public_point(_private_key(keyring))).decode()


def request(keyring: Keyring, endpoint: str, browser: Browser, digest: Digest, contact: str | None) -> Request:
    """The encrypted and signed request that pushes a digest to one browser."""
    shown = {"title": digest.title, "body": "\n".join(text for text, _ in digest.in_brief), "url": digest.url}
    body = encrypt(json.encode(shown), browser.p256dh, browser.auth)
    claims = {
        "aud": str(Origin.of(endpoint)),
        "sub": contact or f"https://{Origin.of(digest.home).host}",
        "exp": int((now() + SIGNED_FOR).timestamp()),
    }
    headers = Vapid(_private_key(keyring), {"no-strict": True}).sign(claims) | {
        "Content-Encoding": "aes128gcm",
        "Content-Type": "application/octet-stream",
        "Urgency": "high" if any(line.kind in PRESSING for line in digest.lines) else "normal",
        "TTL": str(int(KEPT_FOR.total_seconds())),
    }
    return Request(body, headers, gone=(404, 410))


def _private_key(keyring: Keyring) -> ec.EllipticCurvePrivateKey:
    return ec.derive_private_key(int.from_bytes(keyring.push_key), ec.SECP256R1())
