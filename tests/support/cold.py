"""A real S3 server on loopback, and ways to make logs go cold."""

import os
import shutil
import socket
import subprocess
import sys
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from datetime import timedelta
from pathlib import Path

import pytest

from events.cold.errors import ColdAway
from events.cold.objects import ColdStore
from tests.support.api import eventually
from workers.assembly import sweeper_of

AT_ONCE = timedelta()
PORTS = [f"{part}.port{kind}" for part in ("master", "volume", "filer", "s3") for kind in ("", ".grpc")]


def move_all(service, idle=True):
    """Lets every log go that can, however young."""
    settings = replace(service.settings, cold_after=AT_ONCE, **({"cold_idle": AT_ONCE} if idle else {}))
    sweeper_of(service).sweep()
    while replace(service.cold_mover, settings=settings).run(60):
        pass


def is_cold(service, subject):
    return bool(service.log.cold.pointer(subject["id"] if isinstance(subject, dict) else subject.id))


@contextmanager
def s3_server(folder):
    """Runs SeaweedFS, and yields its process. Until then, the environment tells obstore where it is."""
    weed = shutil.which("weed", path=f"{Path(sys.prefix, 's3', 'bin')}{os.pathsep}{os.environ['PATH']}")
    assert weed, "These tests need SeaweedFS. `make test` installs it."
    with ExitStack() as stack:
        listeners = [stack.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in PORTS]
        ports = {name: each.getsockname()[1] for name, each in zip(PORTS, listeners, strict=True)}
    command = [weed, "server", "-s3", f"-dir={folder}", "-ip=127.0.0.1", "-master.peers=none"]
    command += ["-master.telemetry=false", "-s3.port.iceberg=0", "-master.volumeSizeLimitMB=64", "-volume.max=100"]
    command += [f"-filer.localSocket={folder}/f", f"-s3.localSocket={folder}/s"]
    command += [f"-{name}={port}" for name, port in ports.items()]
    with pytest.MonkeyPatch.context() as patch, (folder / "log").open("w") as log:
        for name in [each for each in os.environ if each.startswith("AWS_")]:
            patch.delenv(name)
        patch.setenv("AWS_ACCESS_KEY_ID", "orelog")
        patch.setenv("AWS_SECRET_ACCESS_KEY", "for-tests")
        patch.setenv("AWS_ENDPOINT_URL", f"http://127.0.0.1:{ports['s3.port']}")
        with subprocess.Popen(command, cwd=folder, stdout=log, stderr=log) as process:
            try:
                eventually(_takes_objects, 60)
                yield process
            finally:
                process.kill()


def _takes_objects():
    """In its first 15 seconds the server takes one write, and then stalls the next."""
    with suppress(ColdAway):
        return all(ColdStore("s3://orelog").write(f"probe-{number}", bytes(5000)) for number in range(3))
