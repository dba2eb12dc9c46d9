import re

import pytest

from accounts.mail import outbox
from accounts.models import Letter
from tests import make
from tests.moderators import browser_of, plain, text_of
from tests.people import html_of, member
from tests.people import text_of as mail_text


def invite(table, typed):
    return browser_of(table.host).post(f"/t/{table.code}/room/invite/", {"name": typed}, follow=True)


def test_a_mailed_invitation_has_the_link_and_no_text_of_the_hosts(smtp, client):
    table = make.open_table(host=member("pills.example", email="h@example.com"), title="Buy cheap pills")
    assert "on its way to friend@example.com" in text_of(invite(table, " Friend@Example.com\u200f"))
    outbox.send_due()
    (mail,) = smtp.to("friend@example.com")
    assert plain(mail["Subject"]) == "pills example invites you to a game of Golf"
    assert f"/join/{table.link}/" in mail_text(mail) and "cheap" not in mail_text(mail) + html_of(mail)

    stop = re.search(r"\S+/stop-invitations/\S+", mail_text(mail))[0]
    for opt_out, sent in ((client.get, 1), (client.post, 1)):
        opt_out(stop)
        assert "on its way" in invite(table, "friend@example.com").text
        assert Letter.objects.count() == sent


def test_the_host_cannot_tell_an_address_with_an_account_or_a_block_from_any_other(settings):
    settings.MAIL_IS_LOCAL = False
    table = make.open_table()
    member("Omid").blocks.create(user=table.host), member("Lale", language="fa")
    said = {text_of(invite(table, f"{who}@example.com")).replace(who, "") for who in ("omid", "lale", "nobody")}
    assert len(said) == 1
    subjects = dict(Letter.objects.values_list("address", "subject"))
    assert set(subjects) == {"lale@example.com", "nobody@example.com"} and "دعوت" in subjects["lale@example.com"]


@pytest.mark.parametrize("typed", ["a@", "a@b", "a@example.com, b@example.com", "a@example.com\nBcc: b@example.com"])
def test_what_is_not_one_address_is_refused(typed):
    assert "not a whole email address" in invite(make.open_table(), typed).text and not Letter.objects.exists()


def test_a_host_needs_a_confirmed_address():
    table = make.open_table(host=member(verified=False))
    assert "Confirm your own" in invite(table, "a@example.com").text and not Letter.objects.exists()


@pytest.mark.slow
def test_invitations_are_limited_for_each_address_and_each_host():
    table = make.open_table()
    assert [invite(table, "a@example.com").status_code for _ in range(4)] == [200, 200, 200, 429]
    assert [invite(table, f"{n}@example.com").status_code for n in range(18)] == [200] * 17 + [429]
    assert Letter.objects.count() == 20


def test_the_host_is_offered_the_people_they_have_played_with():
    host, old, recent, blocker = (member(name) for name in ("Sara", "Old", "Recent", "Blocker"))
    make.running(people=[host, old, blocker]), make.running(people=[host, recent], bots=1), make.running()
    blocker.blocks.create(user=host)
    table = make.open_table(host=host, size=4)

    def offered(page):
        return [name for _pk, name in page.context["played_with"]]

    assert offered(browser_of(host).get(table.get_absolute_url())) == ["Recent", "Old"]
    assert offered(invite(table, "Recent")) == ["Old"] and recent.invitations.exists()
