import re

import pytest
from playwright.sync_api import expect

from games.learning import hints
from games.models import HintRequest
from tests import make
from tests.browser.pages import DESKTOP, PHONE, assert_sound
from tests.services.environment import wait_until

pytestmark = pytest.mark.slow

GAMES = {"golf": (2, {"rounds": 3, "board": 4}), "jaliz": (3, {})}


def against_bots(game):
    user, (bots, options) = make.player(), GAMES[game]
    return make.play_until(make.running(game, [user], bots=bots, options=options), make.waiting), user


def heard(page):
    return "\n".join(page.locator("#announcer p").all_text_contents()).split("\n")


@pytest.mark.parametrize("game", GAMES)
def test_from_the_result_through_the_replay_to_a_rematch(visit, game):
    table, user = against_bots(game)
    url = make.play_out(table).get_absolute_url()
    for width, scheme, view in ((PHONE, "dark", "all"), (DESKTOP, "light", 1)):
        page = visit(user, url, width=width, color_scheme=scheme)
        page.get_by_text("Share, replay and more").click()
        page.get_by_text("The race in words").click()
        assert_sound(page)
        page.goto(f"{url}replay/?move=30&view={view}")
        assert_sound(page)

    page.goto(url)
    page.get_by_text("Share, replay and more").click()
    page.get_by_role("link", name="Replay the game").click()
    page.wait_for_url("**/replay/")
    place = page.locator("#replay-place")
    for key, move in (("ArrowRight", 2), ("n", 3), ("ArrowLeft", 2), ("End", table.last_move), ("Home", 1)):
        page.keyboard.press(key)
        expect(place).to_have_text(f"Move {move} of {table.last_move}")
        expect(page).to_have_url(re.compile(f"move={move}&"))
    page.keyboard.press("ArrowLeft")
    wait_until(lambda: heard(page)[-1] == "This is the first move.")
    assert heard(page).count(f"Move 3 of {table.last_move}.") == 1
    page.get_by_role("button", name="All cards shown").click()
    expect(page).to_have_url(re.compile("move=1&view=all"))
    page.get_by_role("button", name="Next move").click()
    expect(page).to_have_url(re.compile("move=2&view=all"))

    page.keyboard.press("?")
    with page.expect_navigation():
        page.get_by_role("button", name="Switch the keys off").click()
    page.keyboard.press("End")
    page.get_by_role("button", name="Next move").click()
    expect(page).to_have_url(re.compile("move=3&view=all"))

    page.goto(url)
    page.get_by_role("button", name="Play again").click()
    expect(page.locator("#goal")).to_contain_text("Round 1")
    assert page.url.endswith(make.fresh(table).rematch.get_absolute_url())


def test_a_profile_and_the_linked_log_are_sound(visit):
    table = make.play_out(make.running(options={"rounds": 1, "board": 4}))
    reader, other = make.users(table)
    page = visit(reader, f"{table.get_absolute_url()}log/")
    assert_sound(page)
    page.goto(table.get_absolute_url())
    with page.expect_navigation():
        page.locator("#result").get_by_role("link", name=other.username).click()
    expect(page.get_by_role("link", name="Block this player")).to_be_visible()
    assert_sound(page)


@pytest.mark.parametrize("game", GAMES)
def test_a_hint_is_announced_once_and_goes_with_the_next_move(visit, game):
    table, user = against_bots(game)
    page = visit(user, table.get_absolute_url())
    page.keyboard.press("h")
    expect(page.locator("#hint")).to_contain_text("is thinking")
    hints.find(table.pk)
    expect(page.locator("#hint")).not_to_contain_text("is thinking")
    words = page.locator("#hint p").text_content().strip()
    assert_sound(page)
    with page.expect_response(re.compile(f"^{page.url}")):
        page.evaluate("htmx.trigger('#refresh', 'refresh')")
    expect(page.locator("#hint p")).to_have_text(words)
    assert heard(page).count(words) == 1
    make.act(table, user, hints.read(table, HintRequest.objects.get()).action)
    expect(page.locator("#hint")).to_have_count(0)


def test_hints_and_replays_work_without_javascript(visit):
    table, user = against_bots("golf")
    page = visit(user, table.get_absolute_url(), java_script_enabled=False)
    page.get_by_role("button", name="Hint").click()
    expect(page.locator("#hint")).to_contain_text("is thinking")
    hints.find(table.pk)
    page.get_by_role("link", name="Look for the hint").click()
    expect(page.locator("#hint")).not_to_contain_text("is thinking")
    make.step(table)
    page.get_by_role("link", name="Replay", exact=True).click()
    page.get_by_role("button", name="Previous move").click()
    expect(page.locator("#replay-place")).to_have_text(f"Move {table.last_move - 1} of {table.last_move}")
