import pytest
from playwright.sync_api import expect

from games.tables.mending import turns, voting
from tests import make
from tests.browser.pages import assert_sound

pytestmark = pytest.mark.slow


def test_a_request_that_arrives_at_an_open_table_is_answered_with_one_tap(visit):
    table = make.running()
    asker, friend = make.users(table)
    make.step(table)
    page = visit(friend, table.get_absolute_url())
    [turn] = turns.last_round(make.fresh(table))
    voting.ask_to_go_back(table.pk, asker, turn.move, sum(turn.cards_seen))
    page.get_by_role("button", name="I agree").click()
    expect(page.locator("#status").get_by_text("Everybody has agreed to go back.")).to_be_visible()
    page.goto(f"{table.get_absolute_url()}mend/")
    assert_sound(page)


def test_whoever_asked_sees_the_refusal_and_no_word_of_waiting(visit):
    table = make.running()
    asker, friend = make.users(table)
    make.step(table)
    page = visit(asker, f"{table.get_absolute_url()}mend/")
    page.locator("details:has([value=go_back]) > summary").click()
    page.locator("form:has([value=go_back]) button").first.click()
    expect(page.get_by_text("to agree.")).to_have_count(1)
    voting.refuse(table.pk, friend, table.requests.get().pk)
    expect(page.locator("#status")).to_contain_text("says no to the request")
    expect(page.get_by_text("to agree.")).to_have_count(0)
