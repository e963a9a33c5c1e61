"""Prometheus metrics: this machine's requests, and the whole service's health."""

import logging
import os
from collections.abc import Iterator
from functools import cache

from flask import Request, request
from prometheus_client import CollectorRegistry, Gauge, Histogram, generate_latest
from prometheus_client.core import GaugeMetricFamily, Metric
from prometheus_client.multiprocess import MultiProcessCollector
from prometheus_client.registry import Collector

from app.operations.health import Monitor
from events.store import STORE_FAULTS

OWN = CollectorRegistry()
REQUESTS = Histogram(
    "orelog_request_seconds",
    "Time to answer a request.",
    ["endpoint", "status"],
    buckets=(0.005, 0.025, 0.1, 0.5, 2.5),
    registry=OWN,
)
STREAMS = Gauge("orelog_open_streams", "Live streams that are open.", registry=OWN, multiprocess_mode="livesum")

logger = logging.getLogger(__name__)


def exposition(monitor: Monitor) -> bytes:
    """All the metrics, in Prometheus's text format."""
    registry = CollectorRegistry()
    registry.register(HealthCollector(monitor))
    if "PROMETHEUS_MULTIPROC_DIR" not in os.environ:
        return generate_latest(registry) + generate_latest(OWN)
    MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    return generate_latest(registry)


class HealthCollector(Collector):
    """Turns a reading of the service's health into gauges."""

    def __init__(self, monitor: Monitor) -> None:
        self._monitor = monitor

    def collect(self) -> Iterator[Metric]:
        try:
            health = self._monitor.health()
        except STORE_FAULTS:
            health = None
        yield _gauge("store_up", "Whether the store answers.", health is not None)
        if health is None:
            return
        sweep, backup, loads = health.last_sweep, health.backup.sound_at, health.queues or []
        yield _gauge("warnings", "Warnings on the operator's page.", len(health.warnings()))
        yield _gauge("halted_matches", "Matches that wait for the operator.", health.halted)
        yield _gauge("unprojected_streams", "Logs whose changes are not yet in the lists.", health.unprojected)
        yield _gauge("cold_logs", "Logs that have a copy in cold storage.", health.cold_logs)
        yield _gauge("due_streams", "Logs that wait for a worker.", health.due)
        yield _gauge("last_sweep_timestamp_seconds", "A sweeper's latest beat.", sweep.timestamp() if sweep else 0)
        yield _gauge("last_backup_timestamp_seconds", "The latest sound backup.", backup.timestamp() if backup else 0)
        yield _gauges("store_used_bytes", "Memory in use.", "server", {s.address: s.used for s in health.servers})
        yield _gauges("store_limit_bytes", "0 for none.", "server", {s.address: s.limit or 0 for s in health.servers})
        yield _gauges("disk_free_bytes", "Room on the disk.", "of", {each.of: each.free for each in health.disks})
        yield _gauges("queue_jobs", "Jobs that wait.", "queue", {each.kind: each.waiting for each in loads})
        yield _gauges("queue_wait_seconds", "The longest wait.", "queue", {q.kind: q.longest_wait for q in loads})
        yield _gauges("queue_workers", "Workers that are alive.", "queue", {q.kind: q.workers for q in loads})


def _gauge(name: str, meaning: str, value: float) -> Metric:
    return GaugeMetricFamily(f"orelog_{name}", meaning, value)


def _gauges(name: str, meaning: str, label: str, values: dict[str, int]) -> Metric:
    family = GaugeMetricFamily(f"orelog_{name}", meaning, labels=[label])
    for which, value in values.items():
        family.add_metric([which], value)
    return family


def observe(asked: Request, status: int, seconds: float) -> None:
    """Records how long the request took: by route and never by path, which may be a private link."""
    _histogram_of(asked.endpoint or "none", status).observe(seconds)
    if logger.isEnabledFor(logging.DEBUG):
        outcome = {"status": status, "milliseconds": round(1000 * seconds, 1)}
        logger.debug("A request was answered.", extra=about_request() | outcome)


_histogram_of = cache(REQUESTS.labels)


def about_request() -> dict[str, object]:
    rule, match = request.url_rule, (request.view_args or {}).get("match_id", "")[:32]
    return {"method": request.method, "route": rule and rule.rule, "match": match or None}
