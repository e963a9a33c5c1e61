"""Where your notices go."""

from typing import Any

from flask import Response

from app.api.blueprint import PREFIX, Blueprint, reply
from app.api.idempotency import once
from app.http.context import client_address, credential_id, me, provided, signed_in
from app.http.schemas.accounts import ChannelSchema, ChannelsSchema, CodeSchema, NewChannelSchema, TopicsSchema
from app.http.schemas.common import EmptySchema
from app.presenters.channels import described, unavailable
from referee.notices.channels import Channels
from referee.players.subscriptions import Subscriptions
from referee.support.keyring import Keyring
from workers.delivery import push
from workers.delivery.sender import NoticeSender

ERRORS = (401, 403, 404)
ONE = "/me/channels/<channel_id>"

routes = Blueprint("channels", __name__, url_prefix=PREFIX, description="Notices")

channels = provided(Channels)
keyring = provided(Keyring)
sender = provided(NoticeSender)
subscriptions = provided(Subscriptions)


@routes.endpoint_for("GET", "/me/channels", ChannelsSchema, errors=(401,))
def own() -> Response:
    """List your channels, and what this server offers"""
    items = [described(each) for each in channels.of(signed_in())]
    offer = {"push_key": push.public_key(keyring), "unavailable": unavailable()}
    return reply({"items": items, "next": None} | offer)


@routes.endpoint_for("POST", "/me/channels", ChannelSchema, body=NewChannelSchema, status=201, errors=(*ERRORS, 409))
def add(body: dict[str, Any]) -> Response:
    """Add a channel, in place of one with the same address. An e-mail address replaces your other once confirmed"""
    player = me()
    _, channel_id = once(player.id, lambda _: subscriptions.add(client_address(), player, credential_id(), body).id)
    return reply(described(channels.one(player.id, channel_id)), 201)


@routes.endpoint_for("PATCH", ONE, ChannelSchema, body=TopicsSchema, errors=ERRORS)
def choose_topics(body: dict[str, Any], channel_id: str) -> Response:
    """Choose what a channel hears of, or have it get a daily digest"""
    channel = channels.one(signed_in(), channel_id)
    return reply(described(channels.choose(channel, body)))


@routes.endpoint_for("DELETE", ONE, EmptySchema, errors=ERRORS)
def remove(channel_id: str) -> Response:
    """Remove a channel"""
    channels.remove(channels.one(signed_in(), channel_id))
    return reply({})


@routes.endpoint_for("POST", f"{ONE}/tests", EmptySchema, body=EmptySchema, errors=(*ERRORS, 409))
def test(_: dict[str, Any], channel_id: str) -> Response:
    """Send a test notice now. A 409 says why it did not arrive"""
    channel = channels.one(signed_in(), channel_id)
    once(channel.player, lambda _: sender.test(channel))
    return reply({})


@routes.endpoint_for("PUT", "/confirmation", EmptySchema, body=CodeSchema, errors=(403,))
def confirm(body: dict[str, Any]) -> Response:
    """Confirm an e-mail address, with the code of the link that was sent to it"""
    subscriptions.confirm(body["code"])
    return reply({})


@routes.endpoint_for("PUT", "/unsubscription", EmptySchema, body=CodeSchema, errors=(403,))
def unsubscribe(body: dict[str, Any]) -> Response:
    """Stop all notices by e-mail, with the code of the link at the foot of one"""
    channels.unsubscribe(body["code"])
    return reply({})
