"""The market, orders and coming back, played through the site's pages as a browser without JavaScript would."""

import re
from datetime import timedelta
from urllib.parse import urlencode

import pytest
from django.test import Client
from django.utils import timezone
from django.utils.module_loading import import_string

from games.management import due_work
from games.models import Seat
from games.rules.jaliz.actions import CallForOffers, Choose
from games.rules.jaliz.public import Pick
from games.tables.locked_table import read_orders
from jaliz_site import queues
from tests import make
from tests.boards.jaliz.scenes import Page, Player
from tests.browser.pages import plain
from tests.rules.jaliz.build import fields, playing, terms, turned

pytestmark = [pytest.mark.django_db, pytest.mark.one_database]


class Person:
    """One seat's browser."""

    def __init__(self, table, seat):
        self.client, self.home = Client(), table.get_absolute_url()
        self.user, self.address = make.users(table)[seat], self.home
        self.client.force_login(self.user)

    @property
    def page(self):
        html = plain(self.client.get(self.address).text)
        return Page(re.search(r'(?s)<div\s+id="jaliz".*<form\s+id="orders".*?</form>', html)[0])

    def press(self, *ids):
        for id in ids:
            page = self.page
            button = page.button(id).attributes
            assert "aria-disabled" not in button, button["data-say"]
            if button["name"] == "tap":
                self.address = f"{self.home}?{urlencode({'d': page.draft, 'tap': button['value']})}"
                continue
            action, inputs = page.forms[button["form"]]
            response = self.client.post(action, {**inputs, button["name"]: button["value"]})
            assert response.status_code == 303, Page(plain(response.text)).text
            self.address = response.url
        return self


def sit(game=None, **position):
    table = make.seated((game or playing(3, **position)).state)
    return table, *(Person(table, seat) for seat in range(3))


def state_of(table):
    return make.fresh(table).read_state()


def test_a_plan_of_an_offer_and_a_gift_is_drawn_on_the_fields_and_done_by_one_button():
    game = playing(3, market="carrot melon", fields={0: ["3 bean", "2 pumpkin"]}, hands={1: "pumpkin"})
    table, a, _b, _c = sit(game.offer(1, "carrot", "pumpkin").offer(2, "melon"))
    assert a.page.struck and a.page.button("deal").losses
    page = a.press("offer1", "offer2").page
    assert (page.struck, page.button("deal").losses, page.button("field1").ghosts) == (set(), [], ["pumpkin"])
    a.press("deal")
    assert (state_of(table).farms[0].fields, state_of(table).active) == (fields("3 bean", "3 pumpkin"), 1)


def test_the_same_plan_is_carried_out_if_nothing_better_comes():
    table, a, _b, c = sit(playing(3, market="carrot melon").offer(1, "carrot", "turnip"))
    assert "If nothing better comes:" in a.press("offer1", "wait").page.text
    c.press("pass")
    assert sorted(field.crop for field in state_of(table).farms[0].fields) == ["melon", "turnip"]


def test_an_offer_that_the_seller_has_not_seen_brings_the_turn_back():
    table, a, b, c = sit(market="carrot melon")
    a.press("wait")
    b.press("market0", "hand-turnip", "offer")
    c.press("pass")
    assert list(make.prompts(table)) == [0] and "offers 1 turnip for 1 carrot" in a.page.text


def test_the_field_that_a_price_burns_is_struck_out_before_the_offer_is_sent():
    table, a, b, _c = sit(market="carrot turnip", fields={0: ["3 bean", "2 turnip"]}, hands={1: "pumpkin"})
    page = a.press("sell", "to1", "want-pumpkin").page
    assert 0 in page.struck and "bean" in page.button("send").losses
    assert 0 in a.press("send").page.struck
    b.press("accept")
    assert state_of(table).farms[0].fields == fields("pumpkin", "3 turnip")


def test_a_suggested_order_shows_each_crop_s_own_price_and_stores_that():
    table, a, _b, _c = sit(active=1, fields={0: ["2 melon", "pea"]})
    a.press("open-orders", "wish-melon", "wanted-melon-price", "drawer-close")
    shown = re.findall(r"Buy up to \d+ (\w+?)s?, paying at most (\d) card", a.page.text)
    a.press("take-suggestion")
    stored = read_orders(make.fresh(table), make.seats(table)[0]).wants
    assert shown == [(want.crop, str(want.pay)) for want in stored] == [("pea", "1"), ("melon", "2")]


def test_suggested_orders_can_be_turned_down():
    _table, a, _b, _c = sit(active=1, fields={0: ["2 melon"]})
    assert "take-suggestion" not in a.press("refuse-suggestion").page.ids


def test_a_counter_reaches_the_buyer_with_no_word_from_their_orders_and_their_offer_in_sight():
    table, a, b, _c = sit(top="carrot bean", hands={0: "pea", 1: "2 pumpkin"}, fields={1: ["2 carrot"]})
    a.press("hand-pea", "plant")
    b.press("market0", "hand-pumpkin", "offer")
    a.press("haggle2", "want-pumpkin", "send")
    page = b.page
    assert "as a gift" not in page.text and "You offer 1 pumpkin for 1 carrot." in page.text
    assert page.button("pass").label == "No, thanks" and "accept" in page.ids
    a.press("withdraw3")
    assert "You offer 1 pumpkin for 1 carrot." in b.page.text
    a.press("offer2", "deal")
    assert state_of(table).hands[1] == ("pumpkin",)


def test_a_card_that_would_be_harvested_if_nobody_buys_is_drawn_struck_out():
    game = playing(3, market="carrot melon", fields={0: ["2 pea", "pumpkin frozen"]})
    page = Player(game, 0).press("#sell").page
    assert page.struck == {0} and page.struck_ghosts == set(page.button("send").losses) - {"pea"} != set()


def test_an_onlooker_sees_the_seller_s_counter_under_both_faces():
    table, a, b, c = sit(market="carrot bean", hands={1: "2 pumpkin"})
    b.press("market0", "hand-pumpkin", "offer")
    a.press(f"haggle{state_of(table).last_id}", "want-pumpkin", "send")
    buyer = make.seats(table)[1].name
    rows = re.findall(r'(?s)<span class="who".*?<span class="goods', plain(c.client.get(c.home).text))
    assert sorted((buyer in row, row.count('class="face')) for row in rows) == [(False, 2), (True, 1)]


def test_my_own_field_answers_an_event_that_asks_for_one():
    player = Player(turned("drought", fields={0: ["2 pea", "3 bean"]}), 0).press("#field1")
    assert player.page.button("choose").losses == ["bean"]


def test_waiting_on_recycling_day_is_not_called_a_pass():
    game = turned("recycling_day", burnt="2 pea tomato bean pumpkin")
    player = next(each for each in (Player(game, seat) for seat in game.prompts) if "Wait and see" in each.text)
    assert "You will choose when your turn comes." in player.press("Wait and see").text


def test_a_wish_that_is_withdrawn_by_hand_is_not_taken_by_the_order():
    table, a, b, _c = sit(top="carrot bean", hands={0: "pea"}, fields={1: ["2 carrot"]})
    a.press("hand-pea", "plant")
    b.press("withdraw1")
    a.press("sell", "send")
    assert state_of(table).farms[1].fields == fields("2 carrot", "")


def test_other_cards_of_the_hand_turn_accept_into_a_counter_offer():
    table, _a, b, _c = sit(playing(3, market="melon pea").call(terms("melon", "carrot", to=1)))
    assert "accept" not in b.press("hand-carrot", "hand-turnip").page.ids
    b.press("offer")
    assert [(offer.payment, offer.counter) for offer in state_of(table).market.offers] == [(("turnip",), True)]


def test_a_bot_s_no_leaves_the_turn_with_the_seller():
    table, a, _b, _c = sit(market="melon pea", fields={0: ["3 bean", "2 turnip"]})
    Seat.objects.filter(table=table, number=1).update(user=None, level="normal", control="bot")
    a.press("sell", "to1", *["want-bean"] * 3, "send")
    due_work.process_all_due()
    assert (state_of(table).market.asks, state_of(table).farms[0].fields) == ((), fields("3 bean", "2 turnip"))


def test_people_s_offers_stand_above_bots():
    table, a, _b, _c = sit(playing(3, market="melon pea").offer(1, "melon", "carrot").offer(2, "melon", "turnip"))
    Seat.objects.filter(table=table, number=1).update(user=None, level="normal", control="bot")
    assert [id for id in a.page.ids if re.fullmatch(r"offer\d", id)] == ["offer2", "offer1"]


def test_the_seller_chooses_which_field_a_kept_card_burns():
    table, a, _b, _c = sit(market="2 melon", fields={0: ["3 bean", "2 turnip"]})
    (spared,) = {0, 1} - a.page.struck
    assert a.press(f"field{spared}", "plant-here").page.struck == {spared}
    a.press("deal")
    assert state_of(table).farms[0].fields[spared].crop == "melon"


def test_an_order_bids_at_once_and_its_offer_goes_with_it():
    table, _a, b, _c = sit(market="melon pea")
    b.press("open-orders", "wish-melon", "spare-carrot")
    assert [offer.payment for offer in state_of(table).market.offers] == [("carrot",)]
    b.press("wanted-melon-fewer")
    assert state_of(table).market.offers == ()


def test_a_planting_ahead_is_private_can_be_cancelled_and_opens_the_market():
    table, a, b, _c = sit(market="melon pea")
    before = a.page.text
    b.press("plant-ahead", "hand-turnip", "save-ahead", "plant-ahead", "plant-ahead", "hand-carrot", "save-ahead")
    assert a.page.text == before
    a.press("deal")
    assert (state_of(table).market.seller, state_of(table).farms[1].fields) == (1, fields("carrot", ""))


def test_what_touched_me_stays_through_reloads_until_i_act():
    game = turned("crow", 3, fields={seat: ["3 bean", "2 melon"] for seat in range(3)})
    table, a, _b, _c = sit(game)
    for seat in range(3):
        make.act(table, make.users(table)[seat], Choose(game.prompt_id(seat), Pick(0)))
    assert all("crow eats 1 bean from your field 1" in a.page.text for _visit in range(2))
    assert "away" not in a.press("hand-carrot", "plant").page.ids


def test_a_planting_that_lapsed_is_shown_on_coming_back():
    _table, a, b, _c = sit(market="melon pea")
    b.press("plant-ahead", "hand-carrot", "save-ahead", "market0", "hand-carrot", "offer")
    a.press("offer1", "deal")
    assert "Not planted" in b.page.text and "You bought" in b.page.text


def test_the_log_has_one_pictured_line_for_a_deal():
    _table, a, b, c = sit(market="melon pea")
    b.press("market0", "hand-carrot", "offer")
    a.press("offer1", "deal")
    log = c.client.get(c.home).text.partition('id="log"')[2]
    (line,) = (
        each for each in re.findall(r"(?s)<li data-n=.*?</li>", log) if "carrot" in each and "hidden>" not in each
    )
    assert "#carrot" in line and plain(line).count("1 carrot") == 1


def test_a_stored_game_in_the_middle_of_a_call_for_offers_plays_on():
    game = playing(3, old_rules=True, hands={1: "bean"}, market="melon pea")
    table, a, b, c = sit(game.do(0, CallForOffers(1, (terms("melon", "bean"), terms("pea", to=2)))))
    b.press("accept")
    c.press("pass")
    a.press("deal")
    assert state_of(table).active == 1


def a_bot_sells(present):
    table, _a, b, c = sit(top="melon pea")
    Seat.objects.filter(table=table).update(present_at=timezone.now() if present else None)
    Seat.objects.filter(table=table, number=0).update(user=None, level="easy", control="bot")
    make.put(table, state_of(table))
    due_work.process_all_due()
    return table, b, c


def test_a_selling_bot_waits_for_those_who_have_the_table_open_until_they_pass():
    table, b, c = a_bot_sells(present=True)
    assert re.search(r"Seconds until the market closes: (2\d|30)", b.page.text)
    b.press("pass")
    due_work.process_all_due()
    assert state_of(table).market.seller == 0 and "bot-pause" not in b.page.ids
    c.press("pass")
    due_work.process_all_due()
    assert state_of(table).active == 1


def test_a_selling_bot_waits_half_a_minute_at_most_and_not_for_the_absent(time_machine):
    assert state_of(a_bot_sells(present=False)[0]).active == 1
    table, _b, _c = a_bot_sells(present=True)
    time_machine.move_to(timezone.now() + timedelta(seconds=30))
    due_work.process_all_due()
    assert state_of(table).active == 1


def test_a_selling_bot_moves_when_its_time_is_up_with_no_sweep(wait, time_machine, django_capture_on_commit_callbacks):
    with queues.buffered() as messages, django_capture_on_commit_callbacks(execute=True):
        table, _b, _c = a_bot_sells(present=True)
    timer = [message for message in messages if message.args == (table.pk,)][-1]
    assert (timer.queue, timer.countdown) == (queues.IO, 30)
    time_machine.shift(timer.countdown)
    with queues.buffered() as messages, django_capture_on_commit_callbacks(execute=True):
        import_string(timer.task)(*timer.args)
    (move,) = messages
    import_string(move.task)(*move.args)
    assert state_of(table).active == 1
