"""A store as hosts run it: behind TLS with a certificate of their own, and keeping parts of INFO to itself."""

import socket
import socketserver
import ssl
import threading
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from select import select

import pytest
import trustme

from app.http.factory import provide
from app.operations.health import monitor_of
from referee.service import Service
from tests.support.api import Caller, finish
from tests.support.server import orelog
from workers import worker
from workers.assembly import sweeper_of
from workers.lanes import KINDS

FIELDS = (b"maxmemory:", b"used_memory:", b"redis_version:", b"aof_last_write_status:", b"connected_slaves:")


@contextmanager
def front(store_url, changes=(), tls=None):
    """Passes connections on to the store, with some bytes changed for as many others. Yields its port."""

    class Handler(socketserver.BaseRequestHandler):
        def handle(self):
            with suppress(OSError), socket.socket(socket.AF_UNIX) as store, secured(self.request) as client:
                store.connect(store_url.removeprefix("unix://"))
                while data := (source := select([client, store], [], [])[0][0]).recv(2**20):
                    for old, new in changes:
                        data = data.replace(old, new)
                    (store if source is client else client).sendall(data)

    def secured(connection):
        return tls.wrap_socket(connection, server_side=True) if tls else connection

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Handler) as server:
        server.daemon_threads = True
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server.server_address[1]
        server.shutdown()


@pytest.mark.parametrize(
    "changes",
    [[(each, b"x" * (len(each) - 1) + b":") for each in FIELDS], [(b"\r\nINFO\r\n", b"\r\nNOPE\r\n")]],
    ids=["partial", "refused"],
)
def test_a_store_that_says_little_of_itself_serves_all_the_same(changes, settings, service, application, client):
    with front(settings.store_url, changes) as port:
        url = f"redis://127.0.0.1:{port}"
        with closing(Service(replace(settings, store_url=url), batched=False)) as hosted:
            provide(application, hosted)
            ana = Caller(client).register()
            match = ana.create("tally", ["me", "bot:random"], options={"moves": 4})
            finish(match, [ana], lambda: worker.work(hosted, KINDS, until_idle=True))
            sweeper_of(hosted).sweep()
            assert any("does not show its memory" in each for each in monitor_of(hosted).health().warnings())
            assert client.get("/readyz").status_code == 200
        assert "Traceback" not in orelog("doctor", ORELOG_STORE_URL=url, ORELOG_DATA=str(settings.data)).stderr


def test_each_documented_way_of_trusting_a_certificate(settings, service, tmp_path):
    authority, context = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("store.example").configure_cert(context)
    authority.cert_pem.write_to_path(file := tmp_path / "ca.pem")
    with front(settings.store_url, tls=context) as port:
        for query, options, said in [
            ("", "", "ORELOG_STORE_TLS says which"),
            ("", f"ssl_ca_certs={file}", "mismatch"),
            ("", "verify=no", "must be options such as"),
            ("", f"ssl_ca_certs={file}&ssl_check_hostname=false", "No account has the name"),
            ("", "ssl_cert_reqs=none", "No account has the name"),
            ("?ssl_cert_reqs=none", "", "No account has the name"),
        ]:
            ran = orelog("reset-password", "X", REDIS_URL=f"rediss://127.0.0.1:{port}{query}", ORELOG_STORE_TLS=options)
            assert said in ran.stderr
