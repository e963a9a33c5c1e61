"""What differs on macOS, on Windows and under a low limit of open files, each imitated in a real process."""

import gzip
import resource
import socket
import subprocess
import sys
from contextlib import ExitStack, closing
from pathlib import Path

import pytest
import requests

from tests.support.api import Caller
from tests.support.server import BIN, Server, environment, orelog

FROZEN = Path(__file__).parent / "frozen" / "v1"
LIKE_MACOS = """
import resource
usual = resource.setrlimit
def setrlimit(kind, limits):
    if kind == resource.RLIMIT_AS:
        raise ValueError("current limit exceeds maximum limit")
    usual(kind, limits)
resource.setrlimit = setrlimit
"""
# Libraries choose by `sys.platform` what they load from Windows itself, so that stays. Only what Windows lacks goes.
LIKE_WINDOWS = """
import builtins, os, select, signal
import gevent.monkey, redis, rq, subprocess, multiprocessing.pool
del select.poll, os.nice, signal.SIGHUP, signal.SIGXCPU, signal.SIGPROF
usual = builtins.__import__
def refusing(name, importer=None, *rest, **named):
    ours = (importer or {}).get("__name__", "").split(".")[0] in ("app", "events", "referee", "workers", "orelog")
    if ours and name in ("fcntl", "resource", "pwd", "grp", "termios"):
        raise ModuleNotFoundError(name)
    return usual(name, importer, *rest, **named)
builtins.__import__ = refusing
"""


IN_THE_SANDBOX = """
import greedy
from referee.support import sandbox
from referee.tournaments.rosters import read_upload
print(sandbox.in_process(read_upload, b"Name\\nAna", {}, False).roster.entrants[0].name)
sandbox.in_process(greedy.take)
"""


def test_the_sandbox_works_and_still_bounds_memory_where_the_kernel_will_not(tmp_path):
    """Not from this process, since Linux would count its size towards the child's."""
    (tmp_path / "sitecustomize.py").write_text(LIKE_MACOS)
    (tmp_path / "greedy.py").write_text("import time\ndef take():\n    held = b'x' * 400 * 2**20\n    time.sleep(20)")
    env = environment(PYTHONPATH=str(tmp_path))
    ran = subprocess.run([sys.executable, "-c", IN_THE_SANDBOX], env=env, capture_output=True, text=True)
    assert (ran.stdout, "the limit of 256 MB" in ran.stderr) == ("Ana\n", True), ran.stderr


def test_the_offline_commands_need_nothing_that_windows_lacks(tmp_path):
    (tmp_path / "sitecustomize.py").write_text(LIKE_WINDOWS)
    export, archive = tmp_path / "match.jsonl", next(FROZEN.glob("*.zip"))
    export.write_bytes(gzip.decompress((FROZEN / "tf22-mine-finished.jsonl.gz").read_bytes()))
    for command in (
        ["verify", export, "--report", tmp_path / "report.html"],
        ["verify", archive],
        ["replay", export],
        ["decisions", export, "-o", tmp_path / "table.csv"],
    ):
        ran = orelog(*command, PYTHONPATH=str(tmp_path), PYTHONIOENCODING="cp437")
        assert (ran.returncode in (0, 3), "Traceback" in ran.stderr) == (True, False), ran.stderr


def streams_served(server, count):
    """Opens so many streams, and returns each one's status, and that of a page while they are open."""
    match = Caller(server.url).register().create("tally", ["me", "me"])
    request = f"GET /api/v1/matches/{match['id']}/stream HTTP/1.1\r\nHost: x\r\n\r\n".encode()
    with ExitStack() as stack:
        statuses = []
        for _ in range(count):
            connection = stack.enter_context(closing(socket.create_connection(("127.0.0.1", server.port), 20)))
            connection.sendall(request)
            statuses.append(int(connection.recv(12)[9:]))
        return statuses, requests.get(server.url, timeout=20).status_code


@pytest.mark.parametrize(("limit", "count", "served"), [("-Sn 1024", 1100, 1100), ("-n 400", 230, 160)])
def test_the_limit_on_open_files_is_raised_or_streams_are_refused_below_it(limit, count, served, tmp_path):
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, 2048), hard))
    (program := tmp_path / "limited").write_text(f'#!/bin/sh\nulimit {limit}\nexec {BIN / "orelog"} "$@"\n')
    program.chmod(0o755)
    with Server(tmp_path / "data", program=program, ORELOG_RATE_LIMITS="off") as server:
        assert streams_served(server, count) == ([200] * served + [503] * (count - served), 200)
    assert any("open files" in each["message"] for each in server.log()) == (served < count)
