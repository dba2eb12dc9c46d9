import html
import re
import struct
import zlib

import pytest
from django.utils import translation

from accounts import personal
from games.models import Status, Table
from games.tables.results.verdict import Row
from games.tables.sharing import pictures, results
from tests import make
from tests.lobby.joining.steps import link_named
from tests.moderators import browser_of, plain, text_of
from tests.people import member

pytestmark = pytest.mark.slow


def preview(page):
    return {key: plain(html.unescape(text)) for key, text in re.findall(r'"og:(\w+)"\s+content="([^"]*)"', page.text)}


def size_of(png):
    assert png.startswith(b"\x89PNG")
    return struct.unpack(">II", png[16:24])


@pytest.fixture
def finished():
    people = [member("Sara"), member("امید", email="omid@example.com")]
    return make.play_out(make.running("golf", people, options={"board": 4, "rounds": 1}, title="pomegranate"))


@pytest.mark.parametrize("game", ["golf", "jaliz"])
def test_an_invitation_unfurls_in_its_hosts_language(client, game):
    table = make.open_table(game, member("Sara", language="fa"), size=4, title='"><b>Friday')
    shown = preview(client.get(f"/join/{table.link}/"))
    assert "Sara دعوتتان کرده" in shown["title"] and shown["description"].startswith('"><b>Friday · ')
    assert size_of(client.get(shown["image"]).content) == (1200, 630)


def test_a_private_tables_address_unfurls_as_the_site_does(client):
    table = make.running(title="pomegranate")
    shown = preview(client.get(table.get_absolute_url(), follow=True))
    assert shown == preview(client.get("/")) and {"title", "description", "image"} <= set(shown)


def test_a_results_link_shows_names_and_scores_and_leads_to_nothing_else(client, finished):
    Table.objects.update(watchers="link")
    address = link_named(browser_of(finished.host).get(finished.get_absolute_url()), "Share the result")
    page = client.get(address)
    for seat in make.seats(finished):
        assert f"{seat.place} {seat.name} {seat.score}" in text_of(page).replace("−", "-")
        assert seat.name in preview(page)["description"]
    assert "pomegranate" not in page.text and finished.code not in page.text
    assert size_of(client.get(preview(page)["image"]).content) == (1200, 630)
    personal.erase(finished.host)
    assert "Sara" not in client.get(address).text


def test_a_results_link_needs_its_secret_and_a_result(client, finished):
    token = results.token(finished)
    assert {client.get(f"/result/{guess}/").status_code for guess in (finished.pk, token[:-1], finished.code)} == {404}
    Table.objects.update(status=Status.RUNNING)
    assert {client.get(f"/result/{token}/{part}").status_code for part in ("", "picture.png")} == {404}


def drawn(name, language="en"):
    with translation.override(language):
        png = pictures.to_png(pictures.result("golf", [Row(0, 1, name, 7, "")]))
    return zlib.crc32(png)


@pytest.mark.parametrize("language", ["en", "fa"])
def test_arabic_script_is_drawn_joined_and_from_right_to_left(language, monkeypatch):
    """Each name must look like the same letters given as ready-joined glyphs, in the order in which they are read."""
    monkeypatch.setattr(pictures, "_DRAWABLE", re.compile(".+"))
    joined, apart = "\ufee3\ufeec\ufeaa", "\ufee1\ufee9\ufea9"
    assert drawn("مهد", language) == drawn(joined, language) != drawn(apart, language)
    # Its first letter sets a name's direction, so the digit ends up on its left.
    svg = pictures.result("golf", [Row(0, 1, "مهد 2", 7, "")])
    assert pictures.to_png(svg) == pictures.to_png(svg.replace("\u2068مهد 2", "\u20662 مهد"))


def test_a_name_that_the_font_lacks_is_left_out():
    assert drawn("李明") == drawn("Player 1") != drawn("Player 2")
