"""Links and words for tournaments."""

from typing import Any

from flask import url_for

from app.http.context import provided
from referee.notices.outbox import DeliveryStatus
from referee.support.settings import Settings
from referee.tournaments.queries.seen import OpenInvitation, SeenTournament

settings = provided(Settings)


def invitations(seen: SeenTournament) -> list[dict[str, Any]]:
    """The invitations that have not been taken up, each with its link."""
    return [invitation(seen, each) for each in seen.invitations()]


def invitation(seen: SeenTournament, found: OpenInvitation) -> dict[str, Any]:
    path = url_for("tournament.invitation", tournament_id=seen.tournament.id, code=found.code)
    person = {"entrant": found.entrant, "name": found.name, "email": found.email}
    return person | {"invitation": found.code, "link": settings.public_url + path}


def mail_status(status: DeliveryStatus | None) -> str:
    """How an invitation's mail has fared: "unsent", "waiting", "sent" or "failed"."""
    if status is None:
        return "unsent"
    return "sent" if status.delivered else "failed" if status.trouble else "waiting"
