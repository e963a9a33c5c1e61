from datetime import timedelta
from functools import partial

import pytest
from click.testing import CliRunner
from freezegun import freeze_time

from app.cli import main
from events.files import export
from referee.audit.matches import audit
from tests.support.api import Caller
from tests.support.tournaments import Hosted
from workers.assembly import sweeper_of


@pytest.fixture
def cy(client):
    return Caller(client).register("Cy")


@pytest.fixture
def later(service, work):
    """Stops time at noon on a Friday. Calling it moves time on, and lets the sweeper and the workers catch up."""
    with freeze_time("2031-03-28 12:00", ignore=["_pytest"]) as frozen:

        def later(workers=True, **span):
            frozen.tick(timedelta(**span))
            if workers:
                sweeper_of(service).sweep()
                work()

        yield later


@pytest.fixture
def audited():
    """Ends the match by resignations if need be, and has its export verified."""

    def audited(match, *callers):
        for caller in callers:
            caller.resign_all(match)
        findings = audit(export.read(callers[0].export(match)))
        assert findings.unconfirmed is None
        return findings.match

    return audited


@pytest.fixture
def olga(client):
    return Caller(client).register("Olga")


@pytest.fixture
def host(olga, service, work):
    """Founds and starts one of Olga's tournaments."""

    def catch_up():
        for _ in range(2):
            work()
            sweeper_of(service).sweep()

    return partial(Hosted, olga, work=catch_up)


@pytest.fixture
def verify(tmp_path):
    def verify(archive, *arguments):
        (tmp_path / "event.zip").write_bytes(archive)
        arguments = ["verify", str(tmp_path / "event.zip"), *map(str, arguments)]
        result = CliRunner().invoke(main, arguments, catch_exceptions=False)
        return result.exit_code, result.output

    return verify
