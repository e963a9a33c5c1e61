"""More than one machine: Sentinel and Cluster, with real servers on loopback."""

import os
import signal
import time
from contextlib import closing

import pytest

from app.http.factory import create_app
from events import keys, replication
from events.keys import PARTITIONS
from referee.service import Service
from referee.support import store_state
from referee.support.settings import BadSettings, Settings
from tests.support.api import Caller, eventually, finish
from tests.support.cold import is_cold, move_all
from tests.support.faults.load import Load
from tests.support.faults.replicated import Servers
from tests.support.people import PASSWORD, send
from tests.support.server import Server, orelog
from tests.support.tournaments import Hosted
from workers import worker
from workers.assembly import sweeper_of
from workers.partitions import PartitionShare
from workers.queues import KINDS


@pytest.fixture
def servers(tmp_path):
    with Servers(tmp_path) as servers:
        yield servers


def test_a_move_and_its_repeat_are_acknowledged_only_once_a_replica_has_it(servers, tmp_path, monkeypatch):
    monkeypatch.setattr(replication, "WAIT_MILLISECONDS", 300)
    primary, replica = servers.replicated(1)
    settings = Settings(tmp_path, f"redis://{primary.address}?health_check_interval=1", replicas=1)
    with closing(Service(settings)) as service, closing(Service(settings)) as other:
        ana = Caller(create_app(service).test_client()).register()
        match = ana.create("tally", ["me", "me"])
        move = (ana.id, match["id"], match["prompts"][0]["id"], [match["prompts"][0]["default"]], "key")
        other.keyring.public_keys()
        os.kill(replica.process.pid, signal.SIGSTOP)
        for each in (service, other):  # the repeat comes by a connection that has written nothing
            with pytest.raises(replication.Unconfirmed):
                each.play.move(*move)
        store_state.claim(other.queue_store)
        with pytest.raises(replication.Unconfirmed):
            sweeper_of(service).report()
        assert service.uptime.last_beat() is None  # so this will be an outage, and cost nobody time
        assert "second copy" in ana.post("/me/tokens", {}).refused(503)
        assert ana.see(match)["seq"] == match["seq"] + 1
        os.kill(replica.process.pid, signal.SIGCONT)
        assert service.play.move(*move).match.seq == ana.see(match)["seq"] == match["seq"] + 1
        replica.kill()
        eventually(lambda: ana.server.get("/readyz").status_code == 503)


@pytest.mark.parametrize(
    ("topology", "blow"),
    [
        ("sentinel", signal.SIGKILL),
        ("cluster", signal.SIGKILL),
        ("sentinel", signal.SIGSTOP),
        ("cluster", signal.SIGSTOP),
    ],
)
def test_a_failover_under_load_loses_nothing(servers, tmp_path, topology, blow):
    """Two whole services share the store. The replicas lag at the fatal moment, so only waiting for them is safe."""
    url, nodes = getattr(servers, topology)()
    heirs = nodes[1:] if topology == "sentinel" else nodes[3:4]
    where = {"ORELOG_STORE_URL": url, "ORELOG_RATE_LIMITS": "off"}
    where |= {"ORELOG_QUEUE_URL": f"redis://{servers.node().address}"} if topology == "cluster" else {}
    with Server(tmp_path / "a", **where) as one, Server(tmp_path / "b", **where) as two:
        with Load([one.url, two.url], fails_over=True) as load:
            for heir in heirs:  # they stay alive, but cannot reach the primary again
                heir.client.config_set("masterauth", "wrong")
            nodes[0].client.client_kill_filter(_type="replica")
            time.sleep(0.7)
            os.kill(nodes[0].process.pid, blow)
            for heir in heirs:
                heir.client.config_set("masterauth", "")
            eventually(lambda: any(each.is_primary for each in heirs), 60)
            if topology == "sentinel":
                load.wait_until_all_move()
            if blow == signal.SIGSTOP:
                os.kill(nodes[0].process.pid, signal.SIGCONT)
            elif topology == "cluster":  # its shard has no replica until it is back
                nodes[0].kill()
                nodes[0].start()
            load.wait_until_all_move()
        print(f"\n{load.summary()}; longest stall {load.longest_stall():.1f} s")
        doctor = orelog("doctor", **where)
        assert (doctor.returncode, doctor.stderr) == (0, ""), doctor.stdout
    assert one.faults() + two.faults() == []


def test_every_kind_of_data_works_on_a_cluster_and_is_restored_into_one(servers, service, settings, tmp_path):
    url, nodes = servers.cluster()
    handlers = {number: signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)}
    with closing(
        Service(Settings(tmp_path, url, settings.store_url, replicas=1, cold_url=str(tmp_path / "cold")))
    ) as clustered:

        def work():
            for _ in range(2):
                worker.work(clustered, KINDS, until_idle=True)
                sweeper_of(clustered).sweep()

        client = create_app(clustered).test_client()
        ana, ben, cy = (Caller(client).register(name) for name in ("Ana", "Ben", "Cy"))
        rated = ana.create("tally", ["me", "player:Ben"], options={"moves": 70}, rated=True)
        ben.at_table(rated, "join", key="once").ok()
        ben.at_table(rated, "messages", text="@Ana good luck").ok()
        finish(rated, [ana, ben])
        cy.at_table(rated, "comments", seq=3, text="Hm.").ok()
        ana.at_table(ana.create("planet-xs", ["me", "me"]), "seats/0/orders", preset="key_moments").ok()
        idle = ana.create("tally", ["me", "me"])
        event = Hosted(ana, [ben, cy], work=work, rated=True)
        event.do("cases", ben, tables=["1.1"], text="Hm.")
        send(cy, "DELETE", "/me", {"password": PASSWORD}).ok()
        work()
        move_all(clustered)
        assert is_cold(clustered, rated) and is_cold(clustered, idle)
        ana.move(idle).ok()
        work()
        before = ana.get("/me/matches").ok(), clustered.ratings.leader_ids("tally", 0, 9), event.standings()
        assert (client.get("/readyz").status_code, len(before[1])) == (200, 2)
        assert all(each.client.dbsize() for each in nodes)
        used = {
            name.removeprefix("cmdstat_").upper() for each in nodes[:3] for name in each.client.info("commandstats")
        }
        assert used & {name.upper() for name in nodes[0].client.acl_cat("write")} - replication.WRITES == set()

        clustered.backups.take(tmp_path / "backup")
        clustered.store.flushall()
        assert clustered.restorer.restore(tmp_path / "backup").failures == {}
        assert (clustered.ratings.leader_ids("tally", 0, 9), event.standings()) == before[1:]
        assert len(ana.get("/me/matches").ok()["items"]) == len(before[0]["items"])
        assert [
            fault for each in clustered.log.all_streams() for fault in clustered.log_checks.faults_of(each, False, True)
        ] == []
    for number, handler in handlers.items():
        signal.signal(number, handler)


def test_sweepers_divide_the_partitions_and_take_over_from_a_dead_one(service):
    shares = [PartitionShare(service.store) for _ in range(3)]
    for each in shares:
        each.renew()
    assert sorted(partition for each in shares for partition in each.renew()) == list(range(PARTITIONS))
    service.store.zadd(keys.SWEEPERS(), dict.fromkeys(service.store.zrange(keys.SWEEPERS(), 0, -1), 0))
    assert shares[0].renew() == range(PARTITIONS)


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("redis+cluster://127.0.0.1:1", "ORELOG_QUEUE_URL"),
        ("redis+sentinel://:hunter2@127.0.0.1:1", "the name that the sentinels know"),
        ("redis+sentinel://:hunter2@/orelog", "must name its hosts"),
        ("http://:hunter2@127.0.0.1:1", "URL is not valid"),
    ],
)
def test_a_bad_url_is_refused_with_the_cause_and_without_its_password(tmp_path, url, cause):
    with pytest.raises(BadSettings, match=cause) as refusal:
        Service(Settings(tmp_path, url))
    assert "hunter2" not in str(refusal.value)
