"""A relay in front of the server, which makes `watcher.js` the first script of every page.

WebKitGTK's driver can neither read the console nor run a script before a page's own, so an error during loading
would otherwise go unseen.
"""

import threading
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

WATCHER = Path(__file__).with_name("watcher.js").read_bytes()
NOT_PASSED_ON = {"accept-encoding", "connection", "content-length", "transfer-encoding"}


class Relay(BaseHTTPRequestHandler):
    def do_GET(self):
        with suppress(ConnectionError):  # a page that is left drops its live stream
            if self.path == "/watcher.js":
                self.begin(200, [("Content-Type", "text/javascript")])
                self.wfile.write(WATCHER)
            else:
                self.pass_on()

    do_POST = do_PUT = do_PATCH = do_DELETE = do_GET  # noqa: N815

    def pass_on(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        with closing(HTTPConnection("127.0.0.1", self.server.behind)) as connection:
            connection.request(self.command, self.path, body or None, dict(passed_on(self.headers.items())))
            with connection.getresponse() as answer:
                self.begin(answer.status, passed_on(answer.getheaders()))
                if answer.headers.get_content_type() == "text/html":
                    self.wfile.write(answer.read().replace(b"<head>", b'<head><script src="/watcher.js"></script>', 1))
                while chunk := answer.read1():
                    self.wfile.write(chunk)

    def begin(self, status, headers):
        self.send_response_only(status)
        for name, value in headers:
            self.send_header(name, value)
        self.end_headers()


class Listener(ThreadingHTTPServer):
    request_queue_size = 64  # a page asks for its modules all at once


def passed_on(headers):
    return [(name, value) for name, value in headers if name.lower() not in NOT_PASSED_ON]


@contextmanager
def relay(port):
    """Gives the address of a relay to this port."""
    with Listener(("127.0.0.1", 0), Relay) as listener:
        listener.behind = port
        threading.Thread(target=listener.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{listener.server_port}"
        finally:
            listener.shutdown()
