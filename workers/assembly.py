"""Hands each background process the parts of the service that it uses."""

from referee.service import Service
from workers.jobs import JobParts
from workers.partitions import PartitionShare
from workers.queues import Queues, queues_of
from workers.sweeper import Sweeper


def job_parts_of(service: Service, queues: Queues) -> JobParts:
    return JobParts(
        queues,
        service.matches,
        service.play,
        service.halts,
        service.reviews,
        service.evidence,
        service.runner,
        service.pairings,
        service.capacity,
        service.cold_mover,
    )


def sweeper_of(service: Service, queues: Queues | None = None) -> Sweeper:
    return Sweeper(
        store=service.store,
        share=PartitionShare(service.store),
        queues=queues or queues_of(service),
        pending=service.pending,
        projector=service.projector,
        matches=service.matches,
        writer=service.writer,
        tournaments=service.tournaments,
        runner=service.runner,
        listings=service.listings,
        analyses=service.analyses,
        outbox=service.outbox,
        uptime=service.uptime,
        backups=service.backups,
        capacity=service.capacity,
        cold_mover=service.cold_mover,
    )
