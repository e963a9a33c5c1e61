"""Webhooks: signed for a program, or worded for a chat room, where a player's name must stay text."""

import hashlib
import html
import re

from msgspec import json
from standardwebhooks.webhooks import Webhook

from referee.support.wall_clock import now
from workers.delivery.outgoing import Request
from workers.delivery.wording import Digest

JSON = {"Content-Type": "application/json"}
CHAT_GONE = (401, 404, 410)
"""A webhook has been deleted, or its token replaced. Discord bans an address that goes on calling one."""
DISCORD_MARKUP = re.compile(r"[\\*_~`|<>\[\]()#@:]")


def signed(secret: str, player: str, digest: Digest) -> Request:
    """The request for a program, signed as Standard Webhooks specifies. A retry of the same notices has the same id."""
    time = now()
    body = json.encode({"type": "notices", "timestamp": time, "data": {"player": player, "notices": digest.lines}})
    message_id = "msg_" + hashlib.sha256(" ".join(line.id for line in digest.lines).encode()).hexdigest()[:24]
    signature = {
        "webhook-id": message_id,
        "webhook-timestamp": str(int(time.timestamp())),
        "webhook-signature": Webhook(secret).sign(message_id, time, body.decode()),
    }
    return Request(body, JSON | signature)


def discord(digest: Digest) -> Request:
    """The request for a Discord webhook, with markup escaped and mentions off."""
    lines = [DISCORD_MARKUP.sub(r"\\\g<0>", text) + f" <{url}>" for text, url in digest.in_brief]
    return Request(json.encode({"content": "\n".join(lines), "allowed_mentions": {"parse": []}}), JSON, CHAT_GONE)


def slack(digest: Digest) -> Request:
    """The request for a Slack webhook. It uses a rich text block, in whose text elements Slack reads no markup."""
    sections = [
        {
            "type": "rich_text_section",
            "elements": [{"type": "text", "text": f"{text} "}, {"type": "link", "url": url, "text": "Open"}],
        }
        for text, url in digest.in_brief
    ]
    message = {"text": html.escape(digest.title, quote=False), "blocks": [{"type": "rich_text", "elements": sections}]}
    return Request(json.encode(message), JSON, CHAT_GONE)
