"""A mail server, a web server and a push subscription for notices to arrive at. All stay on loopback."""

import asyncio
import email
import email.policy
import json
import os
import re
import socket
import threading
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import http_ece
from aiosmtpd.controller import Controller
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from itsdangerous import base64_encode

SENDER = "Orelog <orelog@example.org>"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class Mailbox:
    """`answers` are given to the next mails in place of taking them, and `refusals` to the next recipients.

    While `open` is clear, a mail hangs.
    """

    def __init__(self, **options):
        self.mails, self.answers, self.raw, self.refusals = [], [], [], []
        self.open, self.knocked = threading.Event(), threading.Event()
        self.open.set()
        self.port = free_port()
        self.environment = {"ORELOG_SMTP_URL": f"smtp://127.0.0.1:{self.port}", "ORELOG_MAIL_FROM": SENDER}
        self._server = Controller(self, hostname="127.0.0.1", port=self.port, server_hostname="localhost", **options)

    async def handle_RCPT(self, _server, _session, envelope, address, _options):  # noqa: N802
        if self.refusals:
            return self.refusals.pop(0)
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, _server, _session, envelope):  # noqa: N802
        self.knocked.set()
        await asyncio.to_thread(self.open.wait, 30)
        if self.answers:
            return self.answers.pop(0)
        self.raw.append(envelope.content)
        self.mails.append(email.message_from_bytes(envelope.content, policy=email.policy.default))
        assert envelope.rcpt_tos == [self.mails[-1]["To"]]
        return "250 OK"

    def take(self):
        taken, self.mails = self.mails, []
        return taken

    def __enter__(self):
        self._server.start()
        return self

    def __exit__(self, *_):
        self.open.set()
        self._server.stop()


def link_in(mail, kind):
    return re.search(rf"http\S+/{kind}/\S+", mail.get_content())[0]


def code_in(mail, kind):
    return link_in(mail, kind).rpartition("/")[2]


@dataclass
class Received:
    path: str
    headers: dict
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)


class Receiver:
    """`answers` are the next requests' statuses and headers; None stays silent."""

    def __init__(self):
        self.requests, self.answers = [], []
        self._closing = threading.Event()
        receiver = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
                receiver.requests.append(Received(self.path, dict(self.headers), body))
                answer = receiver.answers.pop(0) if receiver.answers else (204, {})
                if answer is None:
                    receiver._closing.wait(30)
                    return
                self.send_response(answer[0])
                for header in answer[1].items():
                    self.send_header(*header)
                self.end_headers()

            do_GET = do_POST  # noqa: N815

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self._server.server_port}"

    def take(self):
        taken, self.requests = self.requests, []
        return taken

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._closing.set()
        self._server.shutdown()
        self._server.server_close()


class Subscription:
    """A browser's push subscription. It decrypts with http-ece, which the service does not use."""

    def __init__(self, endpoint):
        self._key, self._auth = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
        self._point = self._key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        keys = {"p256dh": base64_encode(self._point).decode(), "auth": base64_encode(self._auth).decode()}
        self.channel = {"kind": "push", "address": endpoint, **keys}

    def read(self, body):
        return json.loads(http_ece.decrypt(body, private_key=self._key, auth_secret=self._auth))
