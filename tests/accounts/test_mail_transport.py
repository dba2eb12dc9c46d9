"""What goes over the wire to a real SMTP server: encryption, logins, encodings and slow answers."""

import re
import threading
from datetime import timedelta
from email.header import decode_header, make_header

import pytest
from django.db import connections
from django.utils import timezone

from accounts.mail import outbox, transport, wording
from accounts.models import Letter
from tests.people import member, text_of
from tests.services.certificates import Certificate
from tests.services.environment import wait_until
from tests.services.smtp import SmtpServer

LOGIN = ("jaliz@example.org", "p$ss w/rd")
PERSIAN = "نوبت شماست، و جالیز منتظر است. " * 6


def send(address="mina@example.com", subject="Hello", words="Hello"):
    transport.send(address, subject, words, f"<p>{words}</p>", {})


@pytest.fixture(params=["STARTTLS", "TLS"])
def relay(request, smtp, settings, tmp_path, monkeypatch):
    certificate, starts = Certificate(tmp_path), request.param == "STARTTLS"
    context = certificate.server_context()
    options = {"tls_context": context, "require_starttls": True}
    with SmtpServer(LOGIN, **(options if starts else {"ssl_context": context, "auth_require_tls": False})) as server:
        settings.EMAIL_PORT, settings.EMAIL_USE_TLS, settings.EMAIL_USE_SSL = server.port, starts, not starts
        settings.EMAIL_HOST_USER, settings.EMAIL_HOST_PASSWORD = LOGIN
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate.file))
        yield server


@pytest.mark.filterwarnings("ignore:Session.login_data")
def test_mail_goes_encrypted_and_only_with_the_right_login_and_a_trusted_certificate(relay, settings, monkeypatch):
    send()
    settings.EMAIL_HOST_PASSWORD = "wrong"
    with pytest.raises(transport.TryLater, match=r"^535"):
        send()
    settings.EMAIL_HOST_USER = ""
    with pytest.raises(transport.TryLater, match=r"^550 SMTP AUTH"):
        send()
    monkeypatch.delenv("SSL_CERT_FILE")
    with pytest.raises(transport.TryLater, match="CERTIFICATE_VERIFY_FAILED"):
        send()
    assert len(relay.messages) == 1


@pytest.mark.parametrize(
    ("typed", "sent_to"),
    [("a@straße.de", "a@xn--strae-oqa.de"), ("a@نامه\u200cای.com", "a@xn--mgba3gch31f060k.com")],
)
def test_an_international_domain_is_the_one_that_was_typed(smtp, typed, sent_to):
    send(typed)
    assert smtp.messages[0].recipients == [sent_to]


def test_a_domain_that_cannot_be_written_is_the_addresss_fault(smtp):
    with pytest.raises(transport.AddressRefused):
        send("a@\u200c.com")


@pytest.mark.parametrize("subject", [PERSIAN.strip(), "Golf =?utf-8?q?with_you?="])
def test_a_mail_is_seven_bit_with_short_encoded_words_and_reads_as_it_was_written(smtp, settings, subject):
    name = "باشگاه بازی پنجشنبه‌های کوچهٔ باغ انار"
    settings.DEFAULT_FROM_EMAIL = f"{name} <play@straße.example>"
    send(subject=subject, words=PERSIAN * 5 + "\n.\nEnd")
    [sent] = smtp.messages
    assert sent.raw.isascii()
    assert all(len(line) <= 76 for line in sent.raw.splitlines() if re.search(rb"=\?utf-8\?", line))
    assert (sent["Subject"], text_of(sent).splitlines()) == (subject, [PERSIAN * 5, ".", "End"])
    assert str(make_header(decode_header(dict(sent.raw_items())["From"]))) == f"{name} <play@xn--strae-oqa.example>"


def test_a_slow_answer_to_the_final_dot_is_waited_for(smtp, settings):
    settings.EMAIL_TIMEOUT, smtp.delay = 0.5, 1
    outbox.post(member(), "mina@example.com", wording.trial())
    outbox.send_due()
    assert len(smtp.messages) == 1 and not Letter.objects.exists()


@pytest.mark.django_db(transaction=True)
def test_the_lease_is_renewed_for_as_long_as_that_answer_takes(smtp, monkeypatch):
    monkeypatch.setattr(outbox.WORK, "lease", timedelta(seconds=0.3))
    smtp.delay = 1.5
    outbox.post(member(), "mina@example.com", wording.trial())
    sender = threading.Thread(target=lambda: (outbox.send_due(), connections.close_all()))
    sender.start()
    smtp.wait_for()
    first_lease_over = timezone.now() + outbox.WORK.lease
    wait_until(Letter.objects.filter(due_at__gt=first_lease_over).exists, "a renewal", seconds=5)
    sender.join()
    assert len(smtp.messages) == 1


@pytest.mark.parametrize(
    ("site", "name"), [("https://games.example.org", "games.example.org"), ("http://localhost:8000", "[127.0.0.1]")]
)
def test_the_relay_is_greeted_with_the_site_s_own_name(smtp, settings, site, name):
    settings.SITE_URL = site
    transport.send("mina@example.com", "Hello", "Hello", "<p>Hello</p>", {})
    assert smtp.greeted_by == name
