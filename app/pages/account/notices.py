"""A player's channels, and the pages that the links in an e-mail lead to."""

from flask import Blueprint, render_template, request, url_for
from werkzeug.wrappers import Response

from app.http.context import check_csrf, client_address, credential_id, known_holder, me, provided
from app.http.parsing import load
from app.http.schemas.accounts import NewChannelSchema
from app.pages.account.settings import ask_to_sign_in
from app.pages.forms import done, form_of
from app.presenters.channels import SWITCHES, described, unavailable
from referee.notices.channels import Channel, Channels
from referee.notices.notice import LISTED_KINDS
from referee.notices.notifications import Notifications
from referee.players.directory import Player, Players
from referee.players.subscriptions import Subscriptions
from referee.players.tokens import Tokens
from referee.support.keyring import Keyring
from referee.support.settings import Settings
from workers.delivery import push
from workers.delivery.sender import NoticeSender

routes = Blueprint("notices", __name__)
own = Blueprint("own", __name__, url_prefix="/settings/notices")
own.before_request(ask_to_sign_in)
routes.register_blueprint(own)

channels = provided(Channels)
keyring = provided(Keyring)
notifications = provided(Notifications)
players = provided(Players)
sender = provided(NoticeSender)
settings = provided(Settings)
subscriptions = provided(Subscriptions)
tokens = provided(Tokens)


@routes.app_template_global()
def could_be_notified(player: Player) -> bool:
    """Whether the player has no channel yet, though this server offers one."""
    offered = channels.why_not("push") is None or channels.why_not("email") is None
    return offered and not channels.of(player.id)


@own.get("")
def page() -> str:
    player = me()
    browsers = {token.id: token.label for token in tokens.of(player.id)}
    listed = [
        described(each)
        | {"browser": each.browser and browsers.get(each.browser.token)}
        | {"here": each.browser is not None and each.browser.token == credential_id()}
        for each in channels.of(player.id)
    ]
    return render_template(
        "account/notices.html",
        player=player,
        channels=listed,
        switches=SWITCHES,
        listed_kinds=LISTED_KINDS,
        on_the_site=notifications.kinds(player.id),
        unavailable=unavailable(),
        push_key=push.public_key(keyring),
        hosts=[each.host for each in settings.outgoing_hosts.origins],
    )


@own.post("/<any(email, push, hook):form>")
@form_of(page)
def add(form: str) -> Response:
    """Adds a channel. Each form posts to an address of its own, so that a refusal appears in the right one."""
    schema = NewChannelSchema()
    wish = load(schema, {name: value for name, value in request.form.items() if name in schema.fields})
    channel = subscriptions.add(client_address(), me(), credential_id(), wish)
    return _back("Notices are on." if channel.confirmed else "Open the link that is on its way to you.", channel)


@own.post("/<channel_id>/topics")
def choose_topics(channel_id: str) -> Response:
    wish: dict[str, object] = (
        {"topics": request.form.getlist("topic")} if "topic" in request.form else {"kinds": _ticked_kinds()}
    )
    return _back("Saved.", channels.choose(_own(channel_id), wish | {"digest": "digest" in request.form}))


@own.post("/listed")
def choose_listed() -> Response:
    notifications.choose_kinds(me().id, _ticked_kinds())
    return done("Saved.", url_for(".page", _anchor="site"))


@own.post("/<channel_id>/test")
@form_of(page)
def test(channel_id: str) -> Response:
    channel = _own(channel_id)
    sender.test(channel)
    return _back("The test is sent.", channel)


@own.post("/<channel_id>/removal")
def remove(channel_id: str) -> Response:
    channel = _own(channel_id)
    channels.remove(channel)
    return _back("Removed.", channel)


@routes.get("/confirm/<code>")
def confirm_page(code: str) -> str:
    mailbox = channels.linked("confirm", code)
    return render_template("account/confirm.html", mailbox=mailbox, account=players.one(mailbox.player))


@routes.post("/confirm/<code>")
def confirm(code: str) -> Response:
    check_csrf()
    is_own = subscriptions.confirm(code).player == known_holder()
    return done("Your address is confirmed.", url_for(".own.page", _anchor="email") if is_own else "/")


@routes.get("/unsubscribe/<code>")
def unsubscribe_page(code: str) -> str:
    return render_template("account/unsubscribe.html", mailbox=channels.linked("unsubscribe", code))


@routes.post("/unsubscribe/<code>")
def unsubscribe(code: str) -> str:
    """Stops all notices by e-mail.

    A mail program posts here too (RFC 8058), so it takes no CSRF token and does not redirect.
    """
    return render_template("account/unsubscribe.html", mailbox=channels.unsubscribe(code))


def _ticked_kinds() -> list[str]:
    return " ".join(request.form.getlist("kinds")).split()


def _own(channel_id: str) -> Channel:
    return channels.one(me().id, channel_id)


def _back(message: str, channel: Channel) -> Response:
    return done(message, url_for(".page", _anchor=channel.kind if channel.kind in ("email", "push") else "hook"))
