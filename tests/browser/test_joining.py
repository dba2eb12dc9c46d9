import re

import pytest
from playwright.sync_api import expect

from accounts import opt_outs, sign_in_links
from accounts.models import User
from games.lobby import waiting_room
from games.tables.sharing import results
from tests import make, moderators
from tests.browser.pages import assert_sound, plain
from tests.lobby.joining.steps import code_now

pytestmark = pytest.mark.slow

RECORD_SHARES = "navigator.share = async (shared) => { window.shared = shared; }"


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def test_a_friend_joins_with_a_name_and_carries_on_on_another_device(visit):
    table = make.open_table(host=make.player("Sara"), size=4)
    host = visit(table.host, "/")
    host.add_init_script(RECORD_SHARES)
    host.goto(table.get_absolute_url())
    host.get_by_text("QR code").click()
    old_code = host.locator(".qr").get_attribute("src")
    host.get_by_text("About this table").click()
    button(host, "Replace the invitation link").click()
    expect(host.locator(".qr")).not_to_have_attribute("src", old_code)
    button(host, "Share").click()
    shared = host.evaluate("window.shared")
    assert shared["text"] == "Play Golf with me"

    friend = visit(None, shared["url"], timezone_id="Asia/Tehran")
    friend.get_by_label("Your name").fill("sara")
    friend.keyboard.press("Enter")
    expect(friend.get_by_role("alert").filter(has_text="already has this name")).to_be_visible()
    friend.get_by_label("Your name").fill("امید")
    waiting_room.seat_bot(table.pk, table.host, make.Level.EASY)
    expect(friend.locator(".seats")).to_contain_text("bot")
    expect(friend.get_by_label("Your name")).to_be_focused()
    friend.keyboard.press("Enter")
    friend.get_by_role("link", name="Go to the table").click()
    expect(host.locator(".seats")).to_contain_text("Newcomer")
    button(host, "Start the game").click()
    expect(friend.locator("#board")).to_be_visible()
    assert User.objects.get(username="امید").time_zone == "Asia/Tehran"

    friend.goto("/accounts/settings/more/")
    friend.get_by_role("link", name="Sign in another device").click()
    button(friend, "Make a sign-in link").click()
    laptop = visit(None, friend.get_by_label("Sign-in link").input_value(), width=1280, java_script_enabled=False)
    laptop.get_by_role("button", name="Sign in as").click()
    assert "With Sara" in plain(laptop.locator("main").inner_text()).replace("Hoopoe bot and ", "")


def test_a_friend_with_no_account_follows_a_private_game(visit):
    table = make.running(watchers="link")
    page = visit(None, table.get_absolute_url())
    lines = page.locator("#log > li").count()
    make.step(table)
    expect(page.locator("#log > li")).not_to_have_count(lines)


def test_a_name_is_enough_without_scripts(visit):
    table = make.open_table()
    page = visit(None, f"/join/{table.link}/", java_script_enabled=False)
    page.get_by_label("Your name").fill("Ava")
    button(page, "Join the table").click()
    page.get_by_role("link", name="Go to the table").click()
    expect(page.locator(".seats")).to_contain_text("Ava")


def test_every_page_of_joining_is_sound(visit):
    host, friend = make.player("Sara"), make.player("علی‌رضا")
    options = {"board": 4, "rounds": 1}
    finished = make.play_out(make.running("golf", [host, friend], bots=1, options=options, watchers="link"))
    table = make.open_table("jaliz", host, size=4, watchers="link")
    looks = {"language": "ar", "color_scheme": "dark", "width": 360, "height": 640}

    def check(page, *paths):
        for path in paths:
            page.goto(path)
            page.evaluate("document.querySelectorAll('main details').forEach((each) => (each.open = true))")
            assert_sound(page, allowed=["SHA-256"])

    recovery = sign_in_links.make(friend, "recovery", by=moderators.superuser())
    visitor = visit(None, f"/join/{table.link}/", **looks)
    check(visitor, f"/result/{results.token(finished)}/", opt_outs.link("a@example.com"))
    check(visitor, f"/accounts/link/{recovery}/", f"/join/{table.link}/")
    visitor.locator("[name=name]").fill("مینا")
    visitor.keyboard.press("Enter")
    visitor.wait_for_url(re.compile("welcome"))
    check(visitor, visitor.url, "/accounts/settings/", "/accounts/password/set/", "/accounts/other-device/")
    visitor.locator("main form button").click()
    expect(visitor.locator(".qr")).to_be_visible()
    assert_sound(visitor)

    page = visit(host, "/", **looks)
    check(page, table.get_absolute_url(), f"/t/{finished.code}/options/", "/accounts/logout/everywhere/")
    check(page, "/accounts/two-step/")
    page.locator("[name=password]").fill(make.PASSWORD)
    page.locator("[name=code]").fill(code_now(page.locator(".secret").inner_text().replace(" ", "")))
    page.keyboard.press("Enter")
    expect(page.locator(".recovery-codes li")).to_have_count(10)
    assert_sound(page)
