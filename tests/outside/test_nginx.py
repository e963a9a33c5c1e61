"""The sample configuration in a real nginx, with nothing behind it, so that every request fails."""

import shutil
import socket
import subprocess
from contextlib import suppress
from pathlib import Path

import pytest
import requests
import trustme

from tests.support.api import eventually
from tests.support.receivers import free_port

SAMPLE = (Path(__file__).parents[2] / "examples/deploy/nginx.conf").read_text()
BODIES = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


def is_listening(port):
    with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
        return True
    return False


@pytest.mark.parametrize("is_guarded", [True, False])
def test_no_log_holds_a_private_link(is_guarded, tmp_path):
    authority, plain, secure = trustme.CA(), free_port(), free_port()
    authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(pem := tmp_path / "server.pem")
    authority.cert_pem.write_to_path(trusted := tmp_path / "ca.pem")
    site = SAMPLE if is_guarded else SAMPLE.replace("error_log /dev/null emerg;", "")
    for old, new in [
        ("listen 80", f"listen 127.0.0.1:{plain}"),
        ("listen 443", f"listen 127.0.0.1:{secure}"),
        ("127.0.0.1:8000", f"127.0.0.1:{free_port()}"),
        *((f"/etc/letsencrypt/live/orelog.example/{each}.pem", str(pem)) for each in ("fullchain", "privkey")),
    ]:
        site = site.replace(old, new)
    folders = "".join(f"{each}_temp_path {tmp_path}/{each};" for each in BODIES)
    main = f"daemon off; master_process off; pid {tmp_path}/pid; error_log {tmp_path}/error.log info; events {{}}"
    (tmp_path / "conf").write_text(f"{main} http {{ {folders} access_log {tmp_path}/access.log;\n{site} }}")
    with subprocess.Popen([shutil.which("nginx") or "/usr/sbin/nginx", "-c", tmp_path / "conf"]) as nginx:
        try:
            eventually(lambda: is_listening(secure))
            link, how = f"https://127.0.0.1:{secure}/return/SECRET", {"verify": trusted, "timeout": 9}
            statuses = [
                requests.get(link, **how),
                requests.post(f"https://127.0.0.1:{secure}/", b"x" * 99_000, headers={"Referer": link}, **how),
                requests.get(f"http://127.0.0.1:{plain}/reset/SECRET", allow_redirects=False, timeout=9),
            ]
        finally:
            nginx.terminate()
    assert [each.status_code for each in statuses] == [502, 502, 301]
    assert any("SECRET" in each.read_text() for each in tmp_path.glob("*.log")) != is_guarded
