import pytest
from playwright.sync_api import expect

from tests import make
from tests.browser.pages import DESKTOP, assert_sound


@pytest.mark.slow
def test_a_player_makes_a_bot_account_and_tries_its_token_on_the_documentation_page(visit):
    page = visit(make.player("Mina"), "/accounts/api/bots/new/", language="fa")
    assert_sound(page)
    page.locator("[name=name]").fill("Robin")
    page.locator("[name=password]").fill(make.PASSWORD)
    page.locator("main .primary").click()
    token = page.locator("#new-token").inner_text()
    assert_sound(page)
    page.reload()
    expect(page.locator("#new-token")).to_have_count(0)

    page, asked = visit(None, "/rules/", width=DESKTOP), []
    page.on("request", lambda request: asked.append(request.url))
    page.goto("/api/v1/")
    page.get_by_role("button", name="Authorize").click()
    page.locator(".modal-ux input").fill(token)
    page.locator(".modal-ux .authorize").click()
    page.locator(".modal-ux .btn-done").click()
    page.get_by_text("Who Am I").click()
    page.get_by_role("button", name="Try it out").click()
    page.get_by_role("button", name="Execute").click()
    expect(page.locator(".live-responses-table")).to_contain_text("Robin")
    assert all(url.startswith((page.url.partition("/api/")[0], "data:")) for url in asked)
