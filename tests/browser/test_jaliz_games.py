"""Whole games of Jaliz in Chromium."""

import re
from datetime import timedelta

import pytest
import time_machine
from playwright.sync_api import expect

from accounts.models import Letter
from games.models import Table
from games.notices import delivery
from games.tables.locked_table import MAIL_WAIT
from tests import make
from tests.browser.jaliz_player import caught_up, decide, press
from tests.browser.listener import Listener, opened
from tests.browser.pages import plain
from tests.notices.turns import read
from tests.people import PASSWORD, mailed_link
from tests.services.environment import wait_until

WARES = ("#buy-third_field", "#buy-tractor", "#fertilize0", "#buy-seeds")


def sign_up(page, name, smtp):
    address = f"{name.lower()}@example.com"
    page.get_by_label("Name").fill(name)
    page.get_by_label("Email address").fill(address)
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_role("button", name="Sign up").click()
    wait_until(lambda: Letter.objects.filter(address=address).exists())
    mail_tab = page.context.new_page()
    mail_tab.goto(mailed_link(smtp, address))
    with mail_tab.expect_navigation():
        mail_tab.get_by_role("button", name="Yes, that is me").click()
    mail_tab.close()


def three_friends_sit_down(visit, smtp):
    pages = {"Mina": (host := visit(None, "/accounts/signup/?next=/new/jaliz/", reduced_motion="reduce"))}
    sign_up(host, "Mina", smtp)
    host.get_by_label("3", exact=True).check()
    host.get_by_role("button", name="Open the table").click()
    link = host.locator("input[readonly]").input_value()
    Table.objects.update(seed="ab" * 32)
    for name in ("Omid", "Sara"):
        pages[name] = page = visit(None, link, reduced_motion="reduce")
        page.get_by_role("link", name="Sign up to join").click()
        sign_up(page, name, smtp)
        expect(host.locator(".seats")).to_contain_text(name)
    host.get_by_role("button", name="Start the game").click()
    for page in pages.values():
        expect(page.locator("#stage")).to_be_visible()
    table = Table.objects.get()
    return table, [pages[seat.name] for seat in make.seats(table)]


def look(page, table):
    """As if the page had just asked for news, which saves the test the wait."""
    page.evaluate("htmx.trigger('#refresh', 'refresh')")
    caught_up(page, table)
    return page


def give(table, pages, seller, answer):
    friend = (seller + 1) % 3
    press(pages[seller], "#sell", f"#to{friend}", "#send")
    market = make.fresh(table).read_state().market
    if market and market.asks:  # Their orders may have taken it already.
        press(look(pages[friend], table), answer)


def trade(table, pages, seller):
    press(look(pages[(seller + 1) % 3], table), "#market0", "#hand button", "#offer")
    press(look(pages[seller], table), "button.terms", "#deal")


def shop(page, wares):
    press(page, "#open-shop")
    if page.locator(f"{wares[0]}:not([aria-disabled])").count():
        press(page, wares.pop(0))
    else:
        press(page, "#drawer-close")


@pytest.mark.slow
def test_three_people_sign_up_and_play_to_the_end_called_by_mail(visit, smtp):
    table, pages = three_friends_sit_down(visit, smtp)
    deals = [trade, lambda *args: give(*args, "#accept"), lambda *args: give(*args, "#pass")]
    wares, called = list(WARES), set()
    while not make.fresh(table).is_over:
        seat = make.waiting(table)[-1]
        page, state = look(pages[seat.number], table), table.read_state()
        if page.locator("#plant").count():
            if seat.user not in called:
                called.add(seat.user)
                with time_machine.travel(MAIL_WAIT + timedelta(minutes=1)):
                    delivery.send_due(seat.user_id)
            if wares and state.farms[seat.number].coins >= 3:
                shop(page, wares)
            sown = getattr(make.sensible_action(table, seat), "plan", ())
            for placement in sown:
                press(page, f"[id^=hand-{placement.crop}]:is([aria-pressed=false], [data-more])")
        if deals and page.locator("#wait").count():
            deals.pop()(table, pages, seat.number)
        else:
            decide(page)
        expect(page.locator("#refusal")).to_have_count(0)

    for page in pages:
        expect(page.locator("#result")).to_contain_text(re.compile(r"wins?[.!]|The win is shared"))
    pages[0].goto(f"{table.get_absolute_url()}log/")
    log = ""
    while True:
        log += plain(pages[0].locator("main").inner_text())
        if not (older := pages[0].get_by_role("link", name="Earlier moves")).count():
            break
        older.first.click()
    for told in ("trades? .* for", "gives? 1", "declines? ", "third field", "tractor", "fertilize", "seeds"):
        assert re.search(told, log), told
    for user in make.users(table):
        mails = [read(message) for message in smtp.to(user.email)]
        assert any(mail.startswith("[Your turn]") and table.get_absolute_url() in mail for mail in mails)


class Farmer(Listener):
    def tab_to(self, pattern, key="Tab"):
        passed = []
        for _ in range(30):
            if self.focus[0] == "button" and re.search(pattern, self.focus[1]):
                return
            passed.append(self.focus)
            self.press(key)
        raise AssertionError(f"Tab never reached {pattern!r}: {passed}")


@pytest.mark.slow
def test_a_whole_game_is_played_by_keyboard_and_ear_alone(visit, worker):
    me = make.player()
    table = make.running("jaliz", [me], bots=2)
    wait_until(lambda: make.waiting(table), "my turn")
    ear, done = Farmer(opened(visit(me, table.get_absolute_url(), reduced_motion="reduce"))), set()
    question = (
        r"^(Plant \d.* from your hand|You may plant|Your market|.* is waiting for|You have nothing|The game is over)"
    )
    asked = ear.press("r", question)[1]
    ear.press("d")
    while asked != "The game is over":
        assert ear.focus[0] == "heading", "the focus is on the decision"
        if asked.startswith("Plant"):
            hand = ear.ask("c", "^Your hand")
            fields = ear.ask("f", "^Field 1")
            crops = re.findall(r"\d+ (\w{3})", hand)
            ear.press("Shift+C")
            ear.tab_to(next((crop for crop in crops if f" {crop}" in fields), crops[0]))
            ear.press("Enter", r"Plant 1 \w+.* in field \d")
        elif asked == "Your market":
            ear.press("m", r"^1 \w+")
        ear.press("a")
        ear.tab_to(r"^(Plant|Finish without|Go to market|Keep|Pass|Done|No, thanks)", "Shift+Tab")
        done.add(ear.focus[1].split()[0])
        asked = ear.press("Enter", question)[1]
    assert {"Plant", "Keep"} <= done
    ear.until("with a score of")
    assert ear.focus[0] == "heading"
