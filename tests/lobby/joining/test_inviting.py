import re

import pytest

from accounts.mail import outbox
from accounts.models import Letter
from games.lobby import tasks
from tests import make
from tests.moderators import browser_of, plain, text_of
from tests.people import html_of, member
from tests.people import text_of as mail_text


def invite(table, typed):
    return browser_of(table.host).post(f"/t/{table.code}/room/invite/", {"name": typed}, follow=True)


def test_a_mailed_invitation_has_the_link_and_no_text_of_the_hosts(smtp, client):
    table = make.open_table(host=member("pills.example", email="h@example.com"), title="Buy cheap pills")
    assert "You have invited friend@example.com" in text_of(invite(table, " Friend@Example.com\u200f"))
    outbox.send_due()
    (mail,) = smtp.to("friend@example.com")
    assert plain(mail["Subject"]) == "pills example invites you to a game of Golf"
    assert f"/join/{table.link}/" in mail_text(mail) and "cheap" not in mail_text(mail) + html_of(mail)

    stop = re.search(r"\S+/stop-invitations/\S+", mail_text(mail))[0]
    for opt_out, sent in ((client.get, 1), (client.post, 1)):
        opt_out(stop)
        assert "You have invited" in invite(table, "friend@example.com").text
        assert Letter.objects.count() == sent


def test_the_host_cannot_tell_an_address_with_an_account_or_a_block_from_any_other(settings):
    settings.MAIL_IS_LOCAL = False
    table = make.open_table()
    member("Omid").blocks.create(user=table.host), member("Lale", language="fa")
    said = set()
    for who in ("omid", "lale", "nobody"):
        said.add(text_of(invite(table, f"{who}@example.com")).replace(who, ""))
        table.invitation_notes.all().delete()
    assert len(said) == 1
    subjects = dict(Letter.objects.values_list("address", "subject"))
    assert set(subjects) == {"lale@example.com", "nobody@example.com"} and "دعوت" in subjects["lale@example.com"]


@pytest.mark.parametrize("typed", ["a@", "a@b", "a@example.com, b@"])
def test_what_is_not_an_address_is_refused_and_nobody_is_invited(typed):
    assert "not a whole email address" in invite(make.open_table(), typed).text and not Letter.objects.exists()


@pytest.mark.parametrize(
    ("pasted", "names", "addresses"),
    [
        ("A Name <a@example.org>", [], ["a@example.org"]),
        ('"Omid, Jo" <a@example.org>; Omid, Al <b@example.org>', [], ["a@example.org", "b@example.org"]),
        ("a@example.org b@example.org.", [], ["a@example.org", "b@example.org"]),
        ("mailto:o'neil@example.org", [], ["o'neil@example.org"]),
        ("@Omid، a@example.org, ", ["Omid"], ["a@example.org"]),
    ],
)
def test_the_box_takes_what_people_paste(pasted, names, addresses):
    table, _omid = make.open_table(size=6), member("Omid")
    invite(table, pasted)
    assert [each.user.name for each in table.invitations.all()] == names
    assert sorted(Letter.objects.values_list("address", flat=True)) == addresses


def test_the_host_sees_who_is_invited_and_who_said_no_and_a_guest_sees_changed_rules_before_joining():
    table, omid = make.open_table(size=6, options={"rounds": 2}), member("Omid")
    invite(table, "Omid, a@example.org")
    page = browser_of(omid).get(table.get_absolute_url()).text
    assert page.index("2 rounds") < page.index("Join the table") and "a@example.org" not in page
    browser_of(omid).post(f"/t/{table.code}/room/decline/")
    said = text_of(browser_of(table.host).get(table.get_absolute_url()))
    assert "a@example.org Invited by mail" in said and "Omid Said no" in said
    make.waiting_room.cancel(table.pk, table.host)
    tasks.forget_invited_addresses()
    assert not table.invitation_notes.exists()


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
    assert (
        offered(browser_of(host).post(f"/t/{table.code}/room/invite/", {"player": recent.pk}, follow=True)) == ["Old"]
        and recent.invitations.exists()
    )
