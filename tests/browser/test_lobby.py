import re

import pytest
from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from games.boards import boards
from games.lobby import invitations, waiting_room
from games.models import Table
from tests.browser import pages
from tests.browser.pages import DESKTOP, assert_sound
from tests.make import PASSWORD, open_table, player, running, seats

pytestmark = pytest.mark.slow


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


@pytest.mark.parametrize(("width", "scheme"), [(320, "light"), (DESKTOP // 2, "light"), (DESKTOP, "dark")])
def test_every_page_around_the_tables_is_sound(visit, width, scheme):
    me = player("W" * 24)
    hosted, other = open_table(host=me, size=6, title="M" * 60), open_table(public=True)
    waiting_room.join(hosted.pk, player("داریوش"), link=hosted.link)
    invitations.invite(hosted.pk, me, player())
    invitations.invite(other.pk, other.host, me)
    running(people=[me, player()], pace_hours=24), running(public=True)
    for_all = ["/", "/rules/", "/tables/open/", "/nowhere/", other.get_absolute_url(), f"/join/{other.link}/"]
    for_players = ["/holiday/", hosted.get_absolute_url(), *(f"/new/{game}/" for game in boards())]
    for user, paths in ((None, [*for_all, *(f"/rules/{game}/" for game in boards())]), (me, for_all + for_players)):
        page = visit(user, width=width, color_scheme=scheme)
        for path in paths:
            page.goto(path)
            assert_sound(page)
        page.locator(".menu summary").click()
        assert_sound(page)


def test_a_host_brings_in_a_newcomer_by_link_and_both_land_at_the_game(visit):
    host = visit(player(), "/new/golf/", permissions=["clipboard-read", "clipboard-write"])
    estimate = host.locator("#estimate").inner_text()
    host.locator("#more > summary").click()
    host.get_by_label("Rounds").fill("۱")
    host.get_by_label("3", exact=True).check()
    expect(host.locator("#estimate")).not_to_have_text(estimate)
    button(host, "Open the table").click()
    button(host, "Copy").click()
    expect(button(host, "Copied")).to_be_visible()
    host.get_by_label("plays here").fill("half typ")

    friend = visit(None, host.evaluate("navigator.clipboard.readText()"))
    friend.get_by_role("link", name="Sign up to join").click()
    friend.locator("[name=username]").fill("Newcomer")
    friend.locator("[name=email]").fill("new@example.com")
    friend.locator("[name=password1]").fill(PASSWORD)
    friend.keyboard.press("Enter")

    expect(host.locator(".seats")).to_contain_text("Newcomer")
    expect(host.get_by_label("plays here")).to_have_value("half typ")
    expect(host.get_by_label("plays here")).to_be_focused()
    button(host, "Seat a bot").click()
    expect(host.locator("#room-status")).to_be_focused()
    button(host, "Start the game").click()
    for page in (host, friend):
        expect(page.locator("#room")).to_have_count(0)
        expect(page).to_have_url(re.compile(Table.objects.get().code))


def test_a_table_opens_and_starts_without_scripts(visit):
    page = visit(player(), "/new/golf/", java_script_enabled=False)
    for name in ("Update the estimate", "Open the table", "Seat a bot", "Start the game"):
        button(page, name).click()
    expect(page.locator("#room")).to_have_count(0)
    assert Table.objects.get().started_at


@pytest.fixture
def room(visit):
    """A host's waiting room with a choice half made."""
    table = open_table()
    page = visit(table.host, table.get_absolute_url())
    page.get_by_label("A bot’s level").select_option("strong")
    return page


def assert_the_choice_still_goes_through(room):
    button(room, "Seat a bot").click()
    expect(room.locator(".seats")).to_contain_text("Strong")
    expect(room.locator("#trouble")).to_be_empty()
    assert len(seats(Table.objects.get())) == 2


def test_a_lost_connection_is_said_and_loses_no_choice(room):
    room.context.set_offline(True)
    button(room, "Seat a bot").click()
    expect(room.locator("[aria-live=assertive]")).to_contain_text("cannot be reached")
    assert_sound(room)
    said = room.locator("#trouble p").element_handle()
    button(room, "Seat a bot").click()
    room.wait_for_function("(said) => !said.isConnected", arg=said)
    expect(room.locator("#trouble p"), "each failure is announced anew").to_contain_text("cannot be reached")
    room.context.set_offline(False)
    assert_the_choice_still_goes_through(room)


def test_a_server_error_is_said_and_loses_no_choice(room, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(waiting_room, "seat_bot", lambda *args: 1 / 0)
        button(room, "Seat a bot").click()
        expect(room.locator("[aria-live=assertive]")).to_contain_text("on our side")
    assert_the_choice_still_goes_through(room)


def test_an_expired_sign_in_is_said_and_loses_no_choice(room):
    Session.objects.all().delete()
    button(room, "Seat a bot").click()
    with room.context.expect_page() as opened:
        room.locator("[aria-live=assertive]").get_by_role("link").click()
    tab = opened.value
    tab.locator("[name=login]").fill(Table.objects.get().host.username)
    tab.locator("[name=password]").fill(PASSWORD)
    tab.keyboard.press("Enter")
    expect(tab.get_by_role("heading", name="My games")).to_be_visible()
    tab.close()
    assert_the_choice_still_goes_through(room)


def test_a_request_in_flight_shows_and_a_second_click_adds_nothing(room):
    held = []
    room.route("**/seat-bot/", lambda route: held.append(route))
    button(room, "Seat a bot").dblclick()
    expect(room.locator("html")).to_have_class("busy")
    held[0].continue_()
    expect(room.locator("html")).not_to_have_class("busy")
    assert (len(held), len(seats(Table.objects.get()))) == (1, 2)


def fetched(page):
    return page.evaluate("document.fonts.ready.then(() => performance.getEntries().map((entry) => entry.name).join())")


def test_the_language_switch_mirrors_the_page_and_only_then_fetches_its_font(visit):
    page = visit()
    assert "vazirmatn-latin" in fetched(page)
    assert "vazirmatn-arabic" not in fetched(page)
    page.get_by_role("contentinfo").get_by_role("button", name="فارسی").click()
    expect(page.locator("html")).to_have_attribute("dir", "rtl")
    page.wait_for_load_state()
    assert "vazirmatn-arabic" in fetched(page)
    pages.assert_nothing_sideways(page)


def test_an_installed_site_has_a_page_for_being_offline(visit):
    page = visit(service_workers="allow")
    page.evaluate("navigator.serviceWorker.ready.then(() => true)")
    page.reload()
    page.context.set_offline(True)
    page.goto("/rules/")
    expect(page.get_by_role("heading")).to_have_text("No connection")
    assert_sound(page)


@pytest.mark.parametrize(
    ("check", "fault"),
    [
        (pages.assert_accessible, "<input>"),
        (pages.assert_nothing_sideways, "<pre>" + "wide " * 99 + "</pre>"),
        (pages.assert_large_targets, "<button>x</button>"),
    ],
)
def test_the_page_checks_notice_a_fault(visit, check, fault):
    page = visit()
    check(page)
    page.locator("main").evaluate("(main, html) => main.insertAdjacentHTML('beforeend', html)", fault)
    with pytest.raises(AssertionError):
        check(page)


def test_the_check_for_english_passes_names_and_nothing_else(visit):
    page = visit()
    page.set_content("<title>جالیز</title><p>نوبت \u2068Sam\u2069 است</p>")
    pages.assert_no_english(page)
    page.set_content("<title>جالیز</title><button aria-label='Plant'>بکار</button>")
    with pytest.raises(AssertionError, match="Plant"):
        pages.assert_no_english(page)


def test_a_breach_of_the_content_security_policy_is_recorded(chromium, live_server, transactional_db):
    errors = []
    with chromium.new_context() as context:
        pages.record_errors(context, errors)
        page = context.new_page()
        page.goto(live_server.url)
        with context.expect_console_message():
            page.evaluate("document.body.setAttribute('style', 'color: red')")
    assert "Content Security Policy" in errors[0]
