"""Becoming the owner, the owner's page, the nightly backup, and what the owner is told."""

import os
from datetime import UTC, datetime, timedelta
from io import StringIO

import pytest
from django.core.management import call_command
from django.test import Client
from django.utils import timezone

from accounts.mail import outbox
from accounts.models import User
from games.models import Delivery, Heartbeat, Notice
from games.notices.channels import push
from games.tables.clocks import outages
from jaliz_site import disk, environment
from jaliz_site.ops import live_settings, tasks
from jaliz_site.ops.backups import nightly, writing
from jaliz_site.ops.owner import setup_link
from tests import make
from tests.moderators import browser_of, heard
from tests.people import PASSWORD, sign_up, signed_in_as

FORM = {"username": "Maryam", "password1": PASSWORD, "site_name": "Tea & 'Cards' $HOME", "signup": "invitation"}
DAY = timedelta(days=1)


@pytest.fixture(autouse=True)
def _own_data_folder(db, settings, tmp_path, monkeypatch):
    """Whatever a test changes in the live settings is undone with `settings`."""
    monkeypatch.setenv("JALIZ_DATA_DIR", str(tmp_path))
    settings.DATA_DIR, settings.EMAIL_FILE_PATH = tmp_path, tmp_path / "mail"
    for name, value in (("_last_read", dict(live_settings._last_read)), ("_next_look", 0), ("_has_players", False)):
        monkeypatch.setattr(live_settings, name, value)
    yield
    environment.read_file.cache_clear()


@pytest.fixture
def owner():
    return make.player("Maryam", is_superuser=True, is_staff=True, time_zone="Asia/Tehran")


def test_the_link_makes_one_owner_and_the_site_takes_its_name_at_once(client, settings):
    (settings.DATA_DIR / "settings.env").write_text("# Mine\nJALIZ_SIGNUP=open\nJALIZ_CONTACT=me@example.org\n")
    link = setup_link.make()
    assert "at least 8" in client.post(link, FORM | {"password1": "short"}).text.lower() and not User.objects.exists()
    assert "Tea &amp; &#x27;Cards&#x27; $HOME" in client.post(link, FORM, follow=True).text
    assert signed_in_as(client).is_superuser and settings.SIGNUP == "invitation"
    assert environment.read_file()["JALIZ_CONTACT"] == "me@example.org"
    assert Client().post(link, FORM | {"username": "Omid"}).status_code == 404 and User.objects.count() == 1


def test_a_guessed_replaced_or_expired_link_makes_no_owner(client, time_machine):
    replaced, expired = setup_link.make(), setup_link.make()
    assert [client.post(link, FORM).status_code for link in ("/setup/a-guess/", replaced)] == [404, 404]
    time_machine.move_to(timezone.now() + setup_link.LASTS)
    assert "Restart the site" in client.post(expired, FORM).text and not User.objects.exists()


def test_an_empty_public_site_takes_no_sign_up_until_it_has_an_owner(client, settings):
    settings.DOMAIN = "games.example"
    sign_up(client)
    assert not User.objects.exists()
    Client().post(setup_link.make(), FORM | {"signup": "open"})
    sign_up(client)
    assert User.objects.count() == 2


def test_what_the_environment_sets_is_not_asked(client, monkeypatch):
    monkeypatch.setenv("JALIZ_SIGNUP", "open")
    assert list(client.get(setup_link.make()).context["form"].fields) == ["username", "password1", "site_name"]


def test_the_owners_page_says_what_is_off_and_sends_a_test_mail(owner, request):
    browser = browser_of(owner)
    assert 'href="/owner/"' in browser.get("/").text
    page = browser.get("/owner/").text
    assert all(words in page for words in (environment.version(), "no backup yet", "EMAIL_URL", "JALIZ_BALE_TOKEN"))
    smtp = request.getfixturevalue("smtp")
    sent = {"part": "mail", "address": "me@example.org"}
    assert "A test mail has gone" in browser.post("/owner/test/", sent, follow=True).text and smtp.to("me@example.org")
    smtp.refuse_recipient("me@example.org", "550 SMTP AUTH is required")
    assert "password in EMAIL_URL" in browser.post("/owner/test/", sent, follow=True).text
    assert browser_of(make.player()).post("/owner/test/", sent).status_code == 404


def test_a_fault_on_the_owners_page_is_in_their_language(owner, smtp):
    owner.language = "fa"
    owner.save()
    smtp.refuse_recipient("me@example.org", "550 No such user")
    page = browser_of(owner).post("/owner/test/", {"part": "mail", "address": "me@example.org"}, follow=True).text
    assert "قبول نمی‌کند" in page and "No such user" in page and "Check that address" not in page


def test_the_test_of_push_leads_to_linking_a_browser_and_then_writes_to_it(owner):
    browser = browser_of(owner)
    push.make_keys()
    assert browser.post("/owner/test/", {"part": "push"}).url == "/notices/channels/"
    owner.channels.create(service="push", address="https://push.example/a")
    browser.post("/owner/test/", {"part": "push"})
    assert Delivery.objects.get().is_asked_for


@pytest.mark.django_db(transaction=True)
def test_each_night_has_one_backup_and_only_old_nightly_ones_are_pruned(owner, time_machine, monkeypatch):
    monkeypatch.setattr(nightly, "KEPT", 2)
    time_machine.move_to(datetime(2040, 1, 1, 23, 0, tzinfo=UTC), tick=False)
    nightly.folder().mkdir()
    others = {"before-0.3.0-20200101.jsonl.gz", "jaliz-20200101-000000.jsonl.gz"}
    for name in others:
        (nightly.folder() / name).touch()

    def after(time):
        time_machine.shift(time)
        tasks.back_up()
        return {file.name for file in nightly.folder().glob("*.gz")} ^ others

    assert after(timedelta()) == {"nightly-20400101.jsonl.gz"}
    assert after(timedelta(minutes=30)) == {"nightly-20400101.jsonl.gz", "nightly-20400102.jsonl.gz"}, "3:00 in Tehran"
    kept = after(DAY)
    assert kept == {"nightly-20400102.jsonl.gz", "nightly-20400103.jsonl.gz"}

    lines = writing._lines
    monkeypatch.setattr(writing, "_lines", lambda: list(lines())[:-1])
    assert after(DAY) == after(timedelta(hours=1)) == kept
    assert heard(owner).count("backup failed") == 1
    time_machine.shift(timedelta(hours=1))
    assert "Needs you" in browser_of(owner).get("/owner/").text.partition("Disk")[0]


@pytest.mark.django_db(transaction=True)
def test_a_restore_brings_back_the_name_and_who_may_join(owner, settings, tmp_path):
    browser_of(owner).post("/owner/", {"site_name": "Ours", "signup": "closed"})
    call_command("backup", tmp_path / "site.gz", stdout=StringIO())
    browser_of(owner).post("/owner/", {"site_name": "", "signup": "open"})
    call_command("restore", tmp_path / "site.gz", "--replace", stdout=StringIO())
    assert (settings.SITE_NAME, settings.SIGNUP) == ("Ours", "closed")


def test_the_owner_is_told_of_a_part_that_stays_bad_and_of_a_low_disk(owner, smtp, time_machine, monkeypatch):
    def told_after(minutes, *, swept):
        time_machine.move_to(timezone.now() + timedelta(minutes=minutes))
        if swept:
            outages.beat(Heartbeat.SWEEP)
        tasks.watch_health()
        return [notice.details["trouble"] for notice in Notice.objects.order_by("pk")]

    make.player()
    monkeypatch.setattr(disk, "free_bytes", lambda: 10**10)
    assert told_after(0, swept=False) == told_after(9, swept=True) == told_after(9, swept=False) == []
    assert told_after(11, swept=False) == told_after(60, swept=False) == ["health"]
    monkeypatch.setattr(disk, "free_bytes", lambda: 10**8)
    assert told_after(1, swept=True) == ["health", "disk"]
    outbox.send_due()
    assert [mail["Subject"] for mail in smtp.to(owner.email)] == ["Your site needs you"] * 2


def test_kept_mail_is_pruned_by_age_and_by_number(settings, monkeypatch):
    monkeypatch.setattr(tasks, "MOST_MAILS_KEPT", 3)
    settings.EMAIL_FILE_PATH.mkdir()
    for name in "abcd":
        (settings.EMAIL_FILE_PATH / f"{name}.eml").touch()
    os.utime(settings.EMAIL_FILE_PATH / "c.eml", (0, 0))
    tasks.prune_mail()
    assert sorted(file.stem for file in settings.EMAIL_FILE_PATH.iterdir()) == ["b", "d"]
