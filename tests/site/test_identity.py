"""The operator's name, contact address and privacy page."""

import pytest

from accounts.mail import outbox, wording
from jaliz_site import environment
from tests.people import html_of, member

pytestmark = pytest.mark.django_db


def test_with_nothing_set_there_is_no_link_and_no_page(client):
    assert "mailto:" not in client.get("/").text and "/privacy/" not in client.get("/").text
    assert client.get("/privacy/").status_code == 404


def test_the_name_and_contact_are_on_pages_in_mail_and_on_the_icon(client, settings, smtp):
    settings.SITE_NAME, settings.CONTACT_ADDRESS = "Tea & <Cards>", "hello@example.org"
    page = client.get("/rules/").text
    assert "Tea &amp; &lt;Cards&gt;</title>" in page and "<span>Tea &amp; &lt;Cards&gt;</span>" in page
    assert 'href="mailto:hello@example.org"' in page
    assert client.get("/manifest.webmanifest").json()["name"] == "Tea & <Cards>"
    outbox.post(member(), "mina@example.com", wording.trial())
    outbox.send_due()
    [sent] = smtp.messages
    assert (sent["Subject"], sent["Reply-To"]) == ("A test mail from Tea & <Cards>", "hello@example.org")
    assert "Tea &amp; &lt;Cards&gt;" in html_of(sent) and "Jaliz" not in html_of(sent)


def test_the_privacy_page_is_the_operators_text_in_the_readers_language_if_there_is_one(client, settings, tmp_path):
    settings.PRIVACY_FILE = tmp_path / "privacy.txt"
    settings.PRIVACY_FILE.write_text("# What we keep\nYour <b>name</b>.\n\nNothing else.")
    (tmp_path / "privacy.fa.txt").write_text("فقط نام شما")
    assert 'href="/privacy/"' in client.get("/").text
    page = client.get("/privacy/", headers={"Accept-Language": "ar"}).text
    assert ">What we keep</h2>" in page and ">Your &lt;b&gt;name&lt;/b&gt;.</p>" in page
    assert "فقط نام شما" in client.get("/privacy/", headers={"Accept-Language": "fa"}).text


@pytest.mark.parametrize("encoding", ["cp1256", "utf-16", "utf-16-le"])
def test_a_translated_privacy_file_that_is_not_utf8_is_named_at_the_start(tmp_path, monkeypatch, encoding):
    (tmp_path / "privacy.txt").write_text("We keep your name.")
    (tmp_path / "privacy.fa.txt").write_text("نام شما", encoding)
    monkeypatch.setenv("JALIZ_PRIVACY_FILE", str(tmp_path / "privacy.txt"))
    with pytest.raises(environment.BadSetting, match=r"privacy\.fa\.txt: it is not UTF-8"):
        environment.text_file("JALIZ_PRIVACY_FILE", ["en", "fa"])
