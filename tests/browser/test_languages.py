"""Both games and the pages around them in Persian and Arabic: no English, nothing sideways, no axe-core violation."""

import pytest
from playwright.sync_api import expect

from games.lobby import invitations
from tests import make
from tests.browser.jaliz_player import caught_up, moments, press
from tests.browser.pages import assert_no_english, assert_nothing_sideways, assert_sound

pytestmark = pytest.mark.slow
in_each_language = pytest.mark.parametrize("language", ["fa", "ar"])


def check(page, phase, seen):
    """Everything the first time that a phase is met, and the quick checks after that."""
    if phase in seen:
        assert_no_english(page)
        assert_nothing_sideways(page)
    else:
        assert_sound(page)
    seen.add(phase)


def check_the_end(page, table):
    expect(page.locator("#result")).to_be_visible()
    assert page.locator("html").get_attribute("dir") == "rtl"
    assert_sound(page)
    for path in ("log/", "options/", "replay/?move=12"):
        page.goto(table.get_absolute_url() + path)
        assert_sound(page, allowed=["SHA-256"])


def test_a_whole_advanced_game_of_jaliz(visit):
    """In Persian. test_jaliz.py draws each of its phases in Arabic."""
    me, seen = make.player("Latin Name"), set()
    table = make.running("jaliz", [me], bots=3, options={"advanced": True}, pace_hours=24)
    page = visit(me, table.get_absolute_url(), language="fa", reduced_motion="reduce")
    for phase in moments(page, table, make.users(table).index(me)):
        check(page, phase, seen)
    assert {"plant", "market", "final"} < seen
    check_the_end(page, table)


@in_each_language
def test_a_whole_game_of_golf(visit, language):
    me, seen = make.player("Latin Name"), set()
    table = make.running("golf", [me], bots=2, options={"rounds": 2}, pace_hours=24)
    page = visit(me, table.get_absolute_url(), language=language, reduced_motion="reduce")
    while not make.play_until(table, lambda table: table.is_over or make.waiting(table)).is_over:
        page.evaluate("htmx.trigger('#refresh', 'refresh')")
        caught_up(page, table)
        if page.locator(".golf-ending[open]").count():
            check(page, "ending", seen)
            page.locator("#golf-go-on").click()
        for control in ("#draw", "#discard", "button[name=turn_up]"):
            check(page, (control, page.locator(".golf-ending").count()), seen)
            press(page, control)
    caught_up(page, table)
    check_the_end(page, table)


@in_each_language
def test_the_pages_around_the_tables(visit, language):
    me = make.player("Latin Name")
    hosted = make.open_table(host=me, size=4, pace_hours=24)
    invitations.invite(hosted.pk, me, make.player())
    for_all = ["/", "/rules/", "/rules/jaliz/", "/rules/golf/", "/tables/open/", "/nowhere/", f"/join/{hosted.link}/"]
    for_visitors = ["/accounts/login/", "/accounts/signup/", "/accounts/password/reset/"]
    for_players = ["/", "/new/jaliz/", "/new/golf/", "/holiday/", "/notices/", "/reports/", "/blocks/"]
    for_players += [hosted.get_absolute_url(), f"/players/{me.pk}/", f"/report/table/{hosted.code}/"]
    for_players += [f"/accounts/{path}/" for path in ("settings", "email", "password/change", "delete")]
    for user, paths in ((None, for_all + for_visitors), (me, for_players)):
        page = visit(user, language=language)
        for path in paths:
            page.goto(path)
            assert_sound(page, allowed=["SHA-256"])


@in_each_language
def test_the_language_is_switched_on_any_page_and_kept_on_the_account(visit, language):
    me = make.player()
    page = visit(me, "/rules/golf/")
    page.locator(f"footer button[value={language}]").click()
    expect(page.locator("html")).to_have_attribute("lang", language)
    me.refresh_from_db()
    assert (page.url.endswith("/rules/golf/"), me.language) == (True, language)
