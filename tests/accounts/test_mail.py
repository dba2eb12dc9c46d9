import re
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from accounts import addresses
from accounts.mail import outbox, sender, wording
from accounts.models import Letter, User
from tests.people import PASSWORD, html_of, mailed_link, member, sign_in, sign_up, signed_in_as


def stored():
    return User.objects.get(username="Mina")


def change_address(client, email="new@example.com", password=PASSWORD):
    return client.post("/accounts/email/", {"email": email, "password": password})


def ask_for_reset(client, email="mina@example.com"):
    return client.post("/accounts/password/reset/", {"email": email})


def test_the_confirmation_link_confirms_on_a_post_and_not_on_a_get(client, smtp, settings):
    settings.SITE_URL = "https://cards.example"
    sign_up(client)
    link = mailed_link(smtp)
    assert link.startswith("https://cards.example/")
    Client().get(link)
    assert not stored().gets_mail
    client.post(link)
    assert stored().gets_mail
    assert "no longer works" in client.post(link).text


def test_opening_somebody_elses_links_signs_nobody_out(client, smtp):
    sign_up(Client())
    confirm = mailed_link(smtp)
    ask_for_reset(Client(), member("Lale").email)
    client.force_login(omid := member("Omid"))
    client.get(confirm), client.get(mailed_link(smtp, "lale@example.com"), follow=True)
    assert signed_in_as(client) == omid


def test_a_reset_link_works_once_signs_in_and_ends_other_sessions(client, smtp):
    member(verified=False)
    sign_in(thief := Client())
    ask_for_reset(client, " MINA@example.com")
    link = mailed_link(smtp)
    client.post(client.get(link).url, {"password1": "turnips at dusk"})
    assert signed_in_as(client).check_password("turnips at dusk")
    assert stored().address_verified
    assert not signed_in_as(thief)
    assert "no longer works" in Client().get(link, follow=True).text


def test_a_reset_for_an_unknown_address_looks_the_same_and_sends_nothing(client):
    assert ask_for_reset(client).url == "/accounts/password/reset/done/"
    assert not Letter.objects.exists()


def test_changing_the_password_needs_the_old_one_and_tells_the_owner(client, smtp):
    client.force_login(member())
    client.post("/accounts/password/change/", {"oldpassword": "wrong", "password1": "turnips at dusk"})
    client.post("/accounts/password/change/", {"oldpassword": PASSWORD, "password1": "12345678"})
    assert stored().check_password(PASSWORD)
    client.post("/accounts/password/change/", {"oldpassword": PASSWORD, "password1": "turnips at dusk"})
    assert signed_in_as(client).check_password("turnips at dusk")
    assert mailed_link(smtp).endswith("/password/reset/")


def test_the_old_address_stays_until_the_new_one_is_confirmed_and_is_then_told(client, smtp):
    client.force_login(member())
    change_address(client)
    assert (stored().email, stored().gets_mail) == ("mina@example.com", True)
    client.post(mailed_link(smtp, "new@example.com"))
    assert (stored().email, stored().gets_mail) == ("new@example.com", True)
    outbox.send_due()
    assert "new email address" in smtp.to("mina@example.com")[0]["Subject"]


def test_a_mistyped_address_is_replaced_at_once_and_its_link_dies(client, smtp):
    sign_up(client)
    old_link = mailed_link(smtp)
    change_address(client)
    Client().post(old_link)
    assert (stored().email, addresses.pending(stored()).email) == ("", "new@example.com")


@pytest.mark.parametrize("typed", [{"password": "wrong"}, {"email": "mina@example.com"}])
def test_a_refused_change_of_address_sends_nothing(client, typed):
    client.force_login(member())
    assert change_address(client, **typed).context["form"].errors
    assert not Letter.objects.exists()


def test_an_address_that_is_only_asked_for_gets_no_reset_and_stays_free(client, smtp):
    client.force_login(member())
    change_address(client)
    ask_for_reset(Client(), "new@example.com")
    assert Letter.objects.count() == 1
    sign_up(omid := Client(), "Omid", "new@example.com")
    omid.post(mailed_link(smtp, "new@example.com"))
    assert signed_in_as(omid).gets_mail


@pytest.mark.parametrize("by", ["signing up", "adding it"])
def test_an_address_that_has_an_account_looks_like_any_other_and_its_owner_is_told(smtp, by):
    member()
    seen = []
    for name, address in [("Omid", "mina@example.com"), ("Lale", "nina@example.com")]:
        browser = Client()
        if by == "signing up":
            answer = sign_up(browser, name, address)
        else:
            browser.force_login(member(name))
            answer = change_address(browser, address)
        page = re.sub(r'value="[^"]*"|/players/\d+|[a-z]+@|Omid|Lale', "", browser.get("/accounts/email/").text)
        page = page.partition("<main")[2]
        seen.append((answer.status_code, answer.url, page))
    assert seen[0] == seen[1]
    assert mailed_link(smtp).endswith("/accounts/login/")
    assert "/confirm-email/" in mailed_link(smtp, "nina@example.com")


def test_a_new_address_signs_in_and_resets_only_once_it_is_confirmed(client, smtp):
    sign_up(Client())
    link = mailed_link(smtp)
    sign_up(Client(), "Omid")
    outbox.send_due()
    sign_in(client, "mina@example.com"), ask_for_reset(client)
    assert not signed_in_as(client) and not Letter.objects.exists()
    Client().post(link)
    sign_in(client, "mina@example.com")
    assert signed_in_as(client) == stored()


@pytest.mark.parametrize(
    ("site", "is_printed"),
    [("http://localhost:8000", True), ("http://192.168.1.5", True), ("https://cards.example", False)],
)
def test_only_a_local_site_prints_a_link_or_asks_for_an_address(client, settings, capsys, site, is_printed):
    settings.SITE_URL, settings.EMAIL_BACKEND = site, "jaliz_site.ops.local_mail.LocalMailBackend"
    ask_for_reset(client, member().email)
    outbox.send_due()
    assert ("/password/reset/key/" in capsys.readouterr().out) == is_printed
    assert ('name="email"' in client.get("/accounts/signup/").text) == is_printed
    assert sign_up(client, "Omid", "").status_code == 302


def test_an_admin_made_on_the_command_line_can_confirm_their_address(client, smtp):
    client.force_login(User.objects.create_superuser("Mina", "Mina@example.com", PASSWORD))
    client.post("/accounts/email/send-link/")
    client.post(mailed_link(smtp))
    assert stored().gets_mail


def test_mail_is_in_its_recipients_language_whoever_asked_for_it(client, smtp):
    member(language="fa")
    ask_for_reset(client)
    outbox.send_due()
    assert '<html lang="fa" dir="rtl">' in html_of(smtp.messages[0])


def test_with_smtp_down_sign_up_works_and_the_mail_comes_later(client, smtp, time_machine):
    smtp.stop()
    assert sign_up(client).status_code == 302
    outbox.send_due()
    smtp.start()
    outbox.send_due()
    assert not smtp.messages
    time_machine.move_to(timezone.now() + timedelta(seconds=61))
    outbox.send_due()
    assert len(smtp.messages) == 1 and not Letter.objects.exists()


def test_a_test_mail_that_gets_through_lifts_a_refusal(client, smtp):
    client.force_login(member())
    smtp.refuse_recipient("mina@example.com")
    client.post("/accounts/email/test/")
    outbox.send_due()
    assert stored().address_refused and "refused our mail" in client.get("/accounts/email/").text
    smtp.refuse_recipient("mina@example.com", None)
    client.post("/accounts/email/test/")
    outbox.send_due()
    assert stored().gets_mail


@pytest.mark.parametrize(
    ("reply", "for_good"),
    [
        ("550 No such user", True),
        ("550 5.1.1 <sender@example.com>: Recipient address rejected: User unknown in relay recipient table", True),
        ("553 5.1.3 Bad recipient address syntax", True),
        ("550 5.2.1 This account is disabled", True),
        ("550 5.4.1 Recipient address rejected: Access denied. AS(201806281)", True),
        ("550 Unrouteable address", True),
        ("550 SMTP AUTH is required for message submission on port 587", False),
        ("550 Outgoing mail from example.org has been suspended", False),
        ("550 Administrative prohibition", False),
        ("550 5.0.0 Rejected", False),
        ("550 5.4.1 Relay access denied", False),
        ("450 4.2.0 Greylisted", False),
        ("552 5.2.2 Mailbox full", False),
        ("530 5.7.0 Authentication required", False),
        ("554 5.7.1 Relay access denied", False),
        ("550 Relay not permitted", False),
        ("550 5.1.0 <jaliz@example.com>: Sender address rejected", False),
        ("553 5.1.8 Domain does not exist", False),
    ],
)
def test_only_a_refusal_of_the_address_itself_is_for_good(smtp, reply, for_good):
    smtp.refuse_recipient("mina@example.com", reply)
    outbox.post(member(), "mina@example.com", wording.trial())
    outbox.send_due()
    assert (stored().address_refused, Letter.objects.exists()) == (for_good, not for_good)


def test_waits_double_up_to_an_hour():
    assert [sender.back_off(n).seconds // 60 for n in (1, 2, 3, 7, 5000)] == [1, 2, 4, 60, 60]
