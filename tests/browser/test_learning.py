import pytest
from playwright.sync_api import expect

from games.catalog import GAMES
from games.management import due_work
from tests.browser.listener import Listener
from tests.browser.one_screen import SMALL_PHONE, faults
from tests.browser.pages import assert_accessible, assert_no_english, assert_sound
from tests.learning.test_review import played_badly

pytestmark = pytest.mark.slow
PARTS = {"golf": ("own", "question"), "jaliz": ("own", "hand", "question")}


def tap_what_is_marked(page):
    page.keyboard.press("Shift")  # Any key ends the playback.
    with page.expect_response(lambda response: "/t/" in response.url):
        page.locator("#board button.hinted:visible").first.tap()
    expect(page.locator(".htmx-request")).to_have_count(0)
    page.wait_for_timeout(350)  # Sooner would be taken for a double tap.


@pytest.mark.parametrize(("game", "language"), [("jaliz", "fa"), ("golf", "ar")])
def test_a_visitor_learns_a_game_on_a_small_phone_by_tapping_what_is_marked(visit, worker, settings, game, language):
    settings.SIGNUP = "closed"
    page, titles = visit(None, f"/rules/{game}/", language=language, **SMALL_PHONE), []
    expect(page.locator("#how-to-play")).to_be_in_viewport(ratio=1)
    assert_sound(page)
    page.locator(f"#learn-{game}").tap()
    page.wait_for_url("**/t/**")
    assert_accessible(page)
    assert_no_english(page)
    while page.locator("#leave-guide").count():
        expect(page.locator("#board button.hinted:visible, #result").first).to_be_visible()
        if page.locator("#result").count():
            break
        if (title := page.locator("#guide").inner_text()) not in titles:
            titles.append(title)
            page.keyboard.press("Shift")
            assert set(faults(page, [], PARTS[game])) <= {"the page has scrolled"}, title
            expect(page.locator("#guide")).to_be_in_viewport(ratio=1)
        tap_what_is_marked(page)
    assert len(titles) == {"jaliz": 9, "golf": 15}[game]


def test_the_guide_speaks_each_step_and_repeats_it_after_a_wrong_key(visit, worker):
    page = visit(None, "/")
    page.locator("#learn-golf").press("Enter")
    page.wait_for_url("**/t/**")
    expect(page.get_by_role("log")).to_contain_text("The goal. The lowest score wins")
    player = Listener(page)
    player.press("Shift+D", "Not yet: nothing has changed")
    player.until("Start by drawing a card")
    player.press("Space", "Put it in row 1, column 1")
    assert player.focus == ("button", "Row 1, column 1: face down")
    player.press("Enter", "A king counts 0, so take it")


def test_a_review_shows_its_progress_then_its_findings_and_leads_to_a_new_game(visit, monkeypatch):
    monkeypatch.setattr(GAMES["golf"].policies.reviewer, "steps", 2500)
    table, seat = played_badly()
    page = visit(seat.user, table.get_absolute_url(), language="fa")
    page.locator("#result-more summary").first.click()
    page.locator("#review").click()
    expect(page.get_by_role("progressbar")).to_be_visible()
    due_work.process_all_due()
    expect(page.locator("#why")).to_be_visible()
    assert_sound(page)
    page.locator("#play-on").click()
    expect(page.locator("#golf-turn.asked")).to_be_visible()
    assert table.code not in page.url
