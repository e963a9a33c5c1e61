"""A player's channels for notices, as their owner sees them."""

from typing import Any, get_args

from app.http.context import provided
from referee.notices.channels import Channel, ChannelKind, Channels
from referee.notices.notice import DisputeKind, ModerationKind, NoticeKind

SWITCHES: dict[str, tuple[NoticeKind, ...]] = {
    "Your turn": ("turn", "consent"),
    "Time running out": ("reminder",),
    "Nudges": ("nudge",),
    "Challenges and invitations": ("challenge", "declined", "invited"),
    "Starts and check-ins": ("started", "event_started", "check_in", "start_missed"),
    "Pairings and dates": ("paired", "rescheduled"),
    "Results": ("result", "event_ended", "season_ended"),
    "Disputes and rulings": get_args(DisputeKind),
    "Announcements": ("announcement",),
    "Mentions": ("mention", "event_mention"),
    "A lost seat or lost moves": ("replaced", "left_out", "restore"),
    "Moderation": get_args(ModerationKind),
}
"""The kinds of notice, as the settings page groups them."""

channels = provided(Channels)


def described(channel: Channel) -> dict[str, Any]:
    status = channels.status(channel)
    return {
        name: getattr(channel, name) for name in ("id", "kind", "address", "topics", "kinds", "digest", "confirmed")
    } | {
        "secret": channels.signing_secret(channel) if channel.kind == "webhook" else None,
        "delivered": status.delivered,
        "trouble": status.trouble,
    }


def unavailable() -> dict[str, str]:
    """The kinds of channel that this server does not offer, each with the reason."""
    return {kind: reason for kind in get_args(ChannelKind) if (reason := channels.why_not(kind))}
