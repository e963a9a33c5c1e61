from dataclasses import replace

import pytest

from referee.maintenance.durability import DURABLE, Server, servers

SOUND = Server(
    "primary", "7.0.15", used=1, limit=None, replicas=1, shows_memory=True, saves=True, settings=DURABLE, folder=None
)


@pytest.mark.parametrize(
    ("change", "risk"),
    [
        ({"version": "6.2.14"}, "is Redis 6.2.14, and Orelog needs 7.0"),
        ({"saves": False}, "cannot write its files"),
        ({"replicas": 0}, "has 0 of the 1 replicas"),
        ({"settings": DURABLE | {"appendfsync": "everysec"}}, "has appendfsync everysec, not always"),
    ],
)
def test_each_risk_is_named(change, risk):
    assert SOUND.risks(replicas=1) == []
    (found,) = replace(SOUND, **change).risks(replicas=1)
    assert risk in found


def test_a_store_that_hides_its_settings_is_unchecked(service):
    service.store.execute_command("ACL SETUSER default -config")
    try:
        (server,) = servers(service.store)
    finally:
        service.store.execute_command("ACL SETUSER default +config")
    assert server.risks(replicas=0) == ["The store does not show its settings, so its durability is unchecked."]
