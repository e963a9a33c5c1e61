"""Webhooks and Web Push."""

import json
from contextlib import closing
from dataclasses import replace
from io import BytesIO
from urllib.parse import urljoin

import pytest
from itsdangerous import base64_decode
from PIL import Image
from py_vapid import Vapid
from selectolax.lexbor import LexborHTMLParser
from standardwebhooks.webhooks import Webhook, WebhookVerificationError

from app.http.factory import create_app
from app.operations.health import monitor_of
from referee.service import Service
from referee.support.hosts import AllowedHosts
from tests.support.api import Caller
from tests.support.people import guest, holding, send
from tests.support.receivers import Receiver, Subscription
from workers.delivery import outgoing

RUDE = "@everyone <!here> [a](b) *c*"


@pytest.fixture
def forbidden():
    """A host that the operator has not allowed."""
    with Receiver() as forbidden:
        yield forbidden
    assert forbidden.requests == []


def test_a_webhook_is_signed_with_its_own_secret(ana, by_hook, receiver, turn, later):
    match = turn()
    later(61)
    (request,) = receiver.take()
    secret = ana.get("/me/channels").ok()["items"][0]["secret"]
    other = ana.post("/me/channels", {"kind": "webhook", "address": f"{receiver.url}/other"}).ok()
    data = Webhook(secret).verify(request.body, request.headers)["data"]
    assert (request.path, data["player"], data["notices"][0]["match"]) == ("/in", ana.id, match["id"])
    with pytest.raises(WebhookVerificationError):
        Webhook(other["secret"]).verify(request.body, request.headers)


def test_a_name_is_only_text_in_discord_and_slack(client, ana, receiver, turn, later):
    for kind in ("discord", "slack"):
        ana.post("/me/channels", {"kind": kind, "address": f"{receiver.url}/{kind}"}).ok()
    url = f"https://orelog.example/matches/{turn(Caller(client).register(RUDE))['id']}"
    later(61)
    sent = {request.path: request.json for request in receiver.take()}
    assert sent["/discord"] == {
        "content": rf"Your turn in Tally, with \@everyone \<!here\> \[a\]\(b\) \*c\*. <{url}>",
        "allowed_mentions": {"parse": []},
    }
    assert sent["/slack"]["text"] == "Your turn in Tally"
    assert sent["/slack"]["blocks"][0]["elements"][0]["elements"] == [
        {"type": "text", "text": f"Your turn in Tally, with {RUDE}. "},
        {"type": "link", "url": url, "text": "Open"},
    ]


def test_a_guests_browser_gets_a_push_that_only_it_can_read(client, receiver, later):
    visitor, browser = guest(client), Subscription(f"{receiver.url}/push")
    visitor.post("/me/channels", browser.channel).ok()
    for _ in range(7):
        visitor.create("tally", ["me", "me"])
    later(61)
    (request,) = receiver.take()
    assert browser.read(request.body) == {
        "title": "Your turn in Tally, and 6 more",
        "body": "Your turn in Tally.\n" * 4 + "And 3 more.",
        "url": "https://orelog.example/",
    }
    signature = request.headers["Authorization"]
    assert Vapid.verify(signature)
    assert signature.endswith(f",k={visitor.get('/me/channels').ok()['push_key']}")
    claims = json.loads(base64_decode(signature.split(".")[1]))
    assert (claims["aud"], claims["sub"], request.headers["TTL"]) == (receiver.url, "https://orelog.example", "86400")
    assert "need an account" in visitor.post("/me/channels", {"kind": "slack", "address": receiver.url}).refused(403)


def test_pushes_end_with_the_subscription_or_on_signing_out(client, ana, receiver, turn, later):
    ana.post("/me/channels", Subscription(f"{receiver.url}/expired").channel).ok()
    borrowed = holding(client, ana.post("/me/tokens", {}))
    borrowed.post("/me/channels", Subscription(f"{receiver.url}/borrowed").channel).ok()
    turn()
    send(borrowed, "DELETE", "/me/tokens/current").ok()
    receiver.answers.append((410, {}))
    later(61)
    assert ([each.path for each in receiver.take()], ana.get("/me/channels").ok()["items"]) == (["/expired"], [])


@pytest.mark.parametrize("fault", [{"p256dh": "AAAA"}, {"auth": "AAAA"}, {"auth": "é"}])
def test_a_bad_subscription_is_refused(ana, receiver, fault):
    assert "base64url" in ana.post("/me/channels", Subscription(receiver.url).channel | fault).refused(422)


def test_only_allowed_hosts_are_called(settings, ana, ben, by_hook, receiver, forbidden):
    for channel in ({"kind": "discord", "address": forbidden.url}, Subscription(forbidden.url).channel):
        assert f"does not allow requests to {forbidden.url}" in ana.post("/me/channels", channel).refused(422)
    for status in (302, 307):
        receiver.answers.append((status, {"Location": forbidden.url}))
        assert "Redirects are not followed" in ana.post(f"{by_hook}/tests", {}).refused(409)
    ben.post(f"{by_hook}/tests", {}).refused(404)
    with closing(Service(replace(settings, outgoing_hosts=AllowedHosts()))) as stricter:
        ana.server = create_app(stricter).test_client()
        assert "does not allow" in ana.post(f"{by_hook}/tests", {}).refused(409)
    assert len(receiver.requests) == 2


def test_a_silent_receiver_is_given_up_on(ana, by_hook, receiver, monkeypatch):
    monkeypatch.setattr(outgoing, "TIMEOUT_SECONDS", 0.3)
    receiver.answers.append(None)
    assert "did not answer in time" in ana.post(f"{by_hook}/tests", {}).refused(409)


def test_every_channel_has_a_test_and_a_repeat_sends_nothing(ana, by_mail, mailbox, receiver):
    hooks = [{"kind": kind, "address": f"{receiver.url}/{kind}"} for kind in ("webhook", "discord", "slack")]
    for channel in [*hooks, Subscription(f"{receiver.url}/push").channel] * 2:
        ana.post("/me/channels", channel, key=channel["kind"]).ok()
    for channel in ana.get("/me/channels").ok()["items"] * 2:
        ana.post(f"/me/channels/{channel['id']}/tests", {}, key=channel["id"]).ok()
    assert sorted(each.path for each in receiver.take()) == ["/discord", "/push", "/slack", "/webhook"]
    assert [each["Subject"] for each in mailbox.take()] == ["A test from Orelog"]


@pytest.mark.parametrize(("kind", "is_gone"), [("discord", True), ("slack", True), ("webhook", False)])
def test_a_chat_rooms_404_is_final(kind, is_gone, ana, receiver, turn, later):
    ana.post("/me/channels", {"kind": kind, "address": receiver.url}).ok()
    receiver.answers.append((404, {}))
    turn()
    for _ in range(3):
        later(61)
    (channel,) = ana.get("/me/channels").ok()["items"]
    assert (len(receiver.take()), "switched off" in (channel["trouble"] or "")) == (2 - is_gone, is_gone)


@pytest.mark.parametrize(("header", "seconds"), [("600", 600), ("2.5", 2.5), ("Fri, 28 Mar 2031 12:06:01 GMT", 300)])
def test_a_429_is_tried_again_when_it_says(header, seconds, ana, receiver, turn, later):
    ana.post("/me/channels", {"kind": "discord", "address": receiver.url}).ok()
    receiver.answers.append((429, {"Retry-After": header}))
    turn()
    counts = []
    for pause in (61, seconds - 1, 2):
        later(pause)
        counts.append(len(receiver.take()))
    assert counts == [1, 0, 1]


def test_a_push_is_urgent_only_when_somebody_waits(ana, ben, receiver, later):
    ana.post("/me/channels", Subscription(receiver.url).channel).ok()
    match = ben.join(ana.create("tally", ["me", "open"]))
    later(61)
    ben.at_table(match, "resign").ok()
    later(61)
    assert [each.headers["Urgency"] for each in receiver.take()] == ["high", "normal"]


@pytest.mark.parametrize(
    ("changes", "subject"),
    [
        ({"contact": "ops@club.example"}, "mailto:ops@club.example"),
        ({"public_url": "https://club.example:8443"}, "https://club.example"),
        ({"public_url": "http://127.0.0.1:8000"}, "mailto:orelog@example.org"),
        ({"public_url": "https://pi.local", "mail": None}, None),
        ({"public_url": "http://localhost:8000", "mail": None}, None),
    ],
)
def test_pushes_are_signed_with_a_subject_at_a_public_domain_or_the_operator_is_warned(changes, subject, settings):
    hosts = AllowedHosts.parse("*.push.apple.com fcm.googleapis.com")
    changed = replace(settings, outgoing_hosts=hosts, **changes)
    with closing(Service(changed)) as service:
        warnings = " ".join(monitor_of(service).health().warnings())
    assert (changed.push_contact, "ORELOG_CONTACT" in warnings, "jmt17" in warnings) == (subject, not subject, True)


def test_a_phone_finds_the_icons_that_it_needs_to_install_the_site(client):
    links = {
        each.attributes["rel"]: each.attributes["href"] for each in LexborHTMLParser(client.get("/").text).css("link")
    }
    with client.get(links["manifest"]) as manifest:
        icons = {urljoin(links["manifest"], each["src"]): each["sizes"] for each in manifest.json["icons"]}
    for address, sizes in (icons | {links["apple-touch-icon"]: "180x180"}).items():
        with client.get(address) as answer:
            image = Image.open(BytesIO(answer.data))
        assert (image.format, "{}x{}".format(*image.size), image.has_transparency_data) == ("PNG", sizes, False)
    assert {"192x192", "512x512"} <= set(icons.values())
