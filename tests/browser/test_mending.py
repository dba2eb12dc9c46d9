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
    expect(page.get_by_text("The game has gone back.")).to_be_visible()
    page.goto(f"{table.get_absolute_url()}mend/")
    assert_sound(page)
