"""Builds the senders. It is apart from `workers.assembly`, so that other workers need not load their libraries."""

from referee.service import Service
from workers.delivery.composer import NoticeComposer
from workers.delivery.invitations import InvitationSender
from workers.delivery.sender import NoticeSender


def composer_of(service: Service) -> NoticeComposer:
    return NoticeComposer(
        service.settings.public_url,
        service.matches,
        service.tournament_queries,
        service.tournament_notices,
        service.contacts,
        service.season_queries,
        service.messages,
        service.moderation_record,
        service.reports,
        service.players,
        service.accounts,
        service.channels,
    )


def sender_of(service: Service) -> NoticeSender:
    return NoticeSender(
        service.settings,
        composer_of(service),
        InvitationSender(service.settings, service.outbox, service.tournaments, service.contacts, service.players),
        service.outbox,
        service.channels,
        service.players,
        service.keyring,
        service.journal,
        service.limits,
    )
