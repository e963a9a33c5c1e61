import ssl
import threading

import pytest
import trustme
from aiosmtpd.smtp import AuthResult

from referee.support.settings import MailServer
from tests.support.api import Caller
from tests.support.people import PASSWORD, guest, send, sign_in
from tests.support.receivers import SENDER, Mailbox, code_in, link_in
from tests.support.tournaments import Hosted
from workers.delivery import mail
from workers.delivery import mail as sending_mail
from workers.delivery.errors import Undelivered

ADDRESS = {"kind": "email", "address": "ana@example.org", "password": PASSWORD}


def test_an_unconfirmed_address_gets_only_the_request_to_confirm_it(ana, stranger, mailbox, turn, later):
    channel = ana.post("/me/channels", ADDRESS).ok()
    match = turn()
    assert stranger.post("/password-resets", {"name": "Ana"}).status == 202
    assert "Confirm the address" in ana.post(f"/me/channels/{channel['id']}/tests", {}).refused(409)
    later(61)
    later(61)
    (letter,) = mailbox.take()
    assert (letter["To"], letter["From"], letter["Subject"]) == (
        "ana@example.org",
        SENDER,
        "Confirm your address for Orelog",
    )
    send(stranger, "PUT", "/confirmation", {"code": code_in(letter, "confirm")}).ok()
    later(61)
    assert link_in(mailbox.take()[0], "matches") == f"https://orelog.example/matches/{match['id']}"


def test_a_link_confirms_only_the_address_that_it_went_to_and_not_for_ever(ana, mailbox, later):
    codes = []
    for address in ("ana@example.org", "other@example.org"):
        ana.post("/me/channels", ADDRESS | {"address": address}).ok()
        later(0)
        codes.append(code_in(mailbox.take()[0], "confirm"))
    send(ana, "PUT", "/confirmation", {"code": codes[0]}).refused(403)
    send(ana, "PUT", "/password", {"code": codes[1], "password": PASSWORD}).refused(403)
    later(3 * 86400 + 1)
    send(ana, "PUT", "/confirmation", {"code": codes[1]}).refused(403)


def test_an_address_needs_an_account_its_password_and_patience(client, ana):
    assert "you are a guest" in guest(client).post("/me/channels", ADDRESS).refused(403)
    assert "password" in ana.post("/me/channels", ADDRESS | {"password": "wrong"}).refused(403)
    for address in ("ana", "ana@example.org\r\nBcc: b@example.org", "a@example.org, b@example.org"):
        assert "not an e-mail address" in ana.post("/me/channels", ADDRESS | {"address": address}).refused(422)
    assert [ana.post("/me/channels", ADDRESS).status for _ in range(6)] == [201] * 5 + [429]


def test_a_name_is_only_text_in_a_mail(client, by_mail, mailbox, turn, later):
    turn(Caller(client).register("<b>Zoë</b> =?utf-8?q?=0ABcc:x?="))
    later(61)
    (notice,) = mailbox.take()
    assert (notice["Subject"], notice.get_content_type()) == ("Your turn in Tally", "text/plain")
    assert "with <b>Zoë</b> =?utf-8?q?=0ABcc:x?=." in notice.get_content()
    assert mailbox.raw[-1].isascii()


def test_mails_keep_five_minutes_apart(by_mail, mailbox, turn, later):
    counts = []
    for seconds in (61, 61, 61, 180):
        turn()
        later(seconds)
        counts.append([each.get_content().count("Your turn") for each in mailbox.take()])
    assert counts == [[1], [], [], [3]]


def test_one_click_unsubscribes_and_looking_does_not(client, ana, by_mail, mailbox, turn, later):
    ana.post(f"{by_mail}/tests", {}).ok()
    (test,) = mailbox.take()
    link = link_in(test, "unsubscribe")
    assert (
        f"List-Unsubscribe: <{link}>\r\nList-Unsubscribe-Post: List-Unsubscribe=One-Click".encode() in mailbox.raw[-1]
    )
    assert client.get(link).status_code == 200
    assert len(ana.get("/me/channels").ok()["items"][0]["topics"]) == 4
    assert "unsubscribed" in client.post(link, data={"List-Unsubscribe": "One-Click"}).text
    turn()
    later(61)
    assert mailbox.take() == []


def test_a_reset_link_works_once_and_for_an_hour(client, ana, stranger, by_mail, mailbox, turn, later):
    def reset_code():
        assert stranger.post("/password-resets", {"name": "ana"}).status == 202
        later(0)
        return code_in(mailbox.take()[-1], "reset")

    expired = reset_code()
    turn()
    later(3601)
    send(stranger, "PUT", "/password", {"code": expired, "password": "a new password"}).refused(403)
    code = reset_code()
    send(stranger, "PUT", "/password", {"code": code, "password": "a new password"}).ok()
    send(stranger, "PUT", "/password", {"code": code, "password": "another password"}).refused(403)
    ana.get("/me").refused(401)
    assert sign_in(client, "Ana", "a new password").ok()["id"] == ana.id


@pytest.mark.filterwarnings("ignore:Session.login_data is deprecated")
@pytest.mark.parametrize("scheme", ["smtp+starttls", "smtps"])
def test_a_password_goes_only_to_a_mail_server_with_a_trusted_certificate(scheme, tmp_path, monkeypatch):
    authority, context, logins = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH), []
    authority.issue_cert("127.0.0.1").configure_cert(context)
    tls = {"ssl_context": context, "auth_require_tls": False} if scheme == "smtps" else {"tls_context": context}
    with Mailbox(authenticator=lambda *told: logins.append(told[-1]) or AuthResult(success=True), **tls) as mailbox:
        server = MailServer(scheme, "127.0.0.1", mailbox.port, SENDER, "orelog", "hush")
        with pytest.raises(Undelivered):
            mail.send(server, "ana@example.org", mail.confirmation("link"))
        assert logins == []
        authority.cert_pem.write_to_path(tmp_path / "authority.pem")
        monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "authority.pem"))
        mail.send(server, "ana@example.org", mail.confirmation("link"))
        assert (logins, len(mailbox.mails)) == ([(b"orelog", b"hush")], 1)


def test_a_confirmed_address_works_until_a_new_one_is_confirmed(ana, stranger, by_mail, mailbox, later):
    def addresses():
        return [(each["address"], each["confirmed"]) for each in ana.get("/me/channels").ok()["items"]]

    for address in ("ana@exmaple.org", "new@example.org"):
        later(1)
        ana.post("/me/channels", ADDRESS | {"address": address}).ok()
    assert addresses() == [("ana@example.org", True), ("new@example.org", False)]
    stranger.post("/password-resets", {"name": "Ana"}).ok()
    later(0)
    letters = {each["To"]: each for each in mailbox.take()}
    assert code_in(letters["ana@example.org"], "reset")
    send(ana, "PUT", "/confirmation", {"code": code_in(letters["new@example.org"], "confirm")}).ok()
    assert addresses() == [("new@example.org", True)]


def test_a_player_is_told_that_a_bot_stands_in_and_that_they_are_left_out(ana, ben, by_mail, mailbox, later, work):
    clock = {"bank": 60, "increment": 0, "cap": 60}
    match = ben.join(ana.create("tally", ["me", "open"], clock=clock | {"bank": 61, "cap": 61}, options={"moves": 200}))
    rivals = ["random"] * 3  # an even field, so that the lots cannot give her the bye
    Hosted(ben, [ana], rivals, work=work, clock=clock, timeouts=1, rounds_start="on_word")
    for _ in range(8):
        later(65)
        work()
        if ben.prompt(match):
            ben.move(match).ok()
    told = " ".join(each.get_content() for each in mailbox.take())
    assert ("You have been replaced in Tally" in told, "left out until you come back" in told) == (True, True)


@pytest.mark.parametrize(
    ("stage", "reply", "is_sent_again", "stays_on"),
    [
        ("refusals", "550 5.1.1 User unknown", False, False),
        ("refusals", "550 5.7.1 Relaying denied", False, True),
        ("refusals", "450 4.2.0 Greylisted", True, True),
        ("answers", "550 Message rejected", False, True),
        ("answers", "451 Try later", True, True),
    ],
)
def test_a_permanent_refusal_is_not_tried_again(
    stage, reply, is_sent_again, stays_on, ana, by_mail, mailbox, turn, later
):
    getattr(mailbox, stage).append(reply)
    turn()
    for _ in range(3):
        later(400)
    assert len(mailbox.take()) == is_sent_again
    turn()
    later(400)
    assert len(mailbox.take()) == stays_on


@pytest.mark.parametrize("late_answer", [[], ["451 Try later"]])
def test_a_server_that_is_slow_after_the_mail_gets_it_once(
    late_answer, service, by_mail, mailbox, turn, later, monkeypatch
):
    monkeypatch.setattr(sending_mail, "TIMEOUT_SECONDS", 0.2)
    mailbox.open.clear()
    mailbox.answers += late_answer
    turn()
    for _ in range(4):
        later(120)
    (sending,) = (each for each in threading.enumerate() if each.name == "mail")
    mailbox.open.set()
    sending.join(30)
    monkeypatch.undo()
    for _ in range(3):
        later(400)
    assert len(mailbox.take()) == 1
