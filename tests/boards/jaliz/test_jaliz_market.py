"""The market through its pages: three people who press buttons by name, as a browser without JavaScript would."""

import re
from urllib.parse import urlencode

import pytest
from django.test import Client

from games.management import due_work
from games.rules.jaliz import Options
from tests import make
from tests.boards.jaliz.scenes import Page
from tests.browser.pages import plain
from tests.rules.jaliz.build import fields, playing, terms, turned

pytestmark = [pytest.mark.django_db, pytest.mark.one_database]

HAGGLING = Options(haggling=True)


class Person:
    """One seat's browser."""

    def __init__(self, table, seat):
        self.client, self.home = Client(), table.get_absolute_url()
        self.user, self.address = make.users(table)[seat], self.home
        self.client.force_login(self.user)

    def _load(self):
        self.html = plain(self.client.get(self.address).text)
        return Page(re.search(r'(?s)<form\s+id="jaliz".*<form\s+id="orders".*?</form>', self.html)[0])

    @property
    def text(self):
        return self._load().text

    @property
    def labels(self):
        return [button.label for button in self._load().buttons]

    @property
    def whole_page(self):
        return Page(plain(self.client.get(self.home).text)).text

    def press(self, *names):
        """Press the first button whose name begins so: in the open drawer if it has one, else anywhere on the board."""
        for name in names:
            page = self._load()
            drawer = Page(self.html.partition('id="drawer"')[2].partition("</section>")[0]).buttons
            found = [button.attributes for button in (*drawer, *page.buttons) if re.match(name, button.label)]
            assert found, f"no {name!r} among {[button.label for button in page.buttons]}"
            button = found[0]
            assert "aria-disabled" not in button, button["data-say"]
            if button["name"] == "tap":
                self.address = f"{self.home}?{urlencode({'d': page.draft, 'tap': button['value']})}"
                continue
            action, inputs = page.forms[button["form"]]
            response = self.client.post(action, {**inputs, button["name"]: button["value"]})
            assert response.status_code == 303, Page(plain(response.text)).text
            self.address = response.url
        return self


def sit(game):
    table = make.seated(game.state)
    return table, *(Person(table, seat) for seat in range(3))


def three(**position):
    return playing(3, **{"options": HAGGLING} | position)


def state_of(table):
    return make.fresh(table).read_state()


def test_after_a_gift_the_card_that_is_left_goes_in_the_empty_field():
    table, a, b, _c = sit(three(fields={0: ["2 bean"]}, market="pea eggplant"))
    a.press("1 pea", b.user.username, "Send and wait…", "Send and wait")
    assert "offers you 1 pea as a gift" in b.text
    assert {"Accept", "Decline"} <= set(b.labels) and "Counter" not in b.labels
    b.press("Accept")
    assert (state_of(table).active, state_of(table).farms[0].fields) == (1, fields("2 bean", "eggplant"))


def test_when_one_gift_is_taken_and_one_declined_the_rest_is_planted_and_the_turn_ends():
    table, a, b, c = sit(three(fields={0: ["pea", "2 eggplant"]}, market="melon bean"))
    a.press("1 melon", b.user.username, "Send this offer", "1 bean", c.user.username, "Send and wait…", "Send and wait")
    b.press("Accept")
    c.press("Decline")
    assert (state_of(table).active, state_of(table).farms[0].fields) == (1, fields("pea", "bean"))
    assert "have changed" not in a.whole_page


def test_the_price_of_an_accepted_offer_does_not_keep_the_turn_from_ending():
    table, a, b, _c = sit(three(hands={1: "bean"}, market="melon pea"))
    a.press("1 melon", b.user.username, "Bean", "Send and wait…", "Send and wait")
    b.press("Accept")
    assert (state_of(table).active, set(state_of(table).farms[0].fields)) == (1, set(fields("bean", "pea")))


def standing_offer():
    return three(hands={1: "bean"}, fields={0: ["2 bean", "carrot"]}, market="melon carrot").offer(1, "melon", "bean")


def test_a_standing_offer_is_in_sight_before_waiting_and_comes_back_to_the_seller():
    table, a, _b, c = sit(standing_offer())
    assert "offers 1 bean for 1 melon" in a.press("Wait for offers").text
    a.press("Start waiting")
    c.press("Pass")
    assert list(make.prompts(table)) == [0] and "Accept" in a.labels
    assert state_of(table).farms[0].fields == fields("2 bean", "carrot")


def test_the_seller_can_leave_word_to_take_a_standing_offer_if_nothing_better_comes():
    table, a, _b, c = sit(standing_offer())
    a.press("Wait for offers", "Accept: ", "Start waiting")
    c.press("Pass")
    assert (state_of(table).active, state_of(table).farms[0].fields) == (1, fields("3 bean", "2 carrot"))


def test_the_seller_chooses_the_field_for_what_is_kept_if_nothing_better_comes():
    table, a, b, c = sit(three(market="melon melon"))
    a.press("Wait for offers", "Change fields", "Field 2$", "Back", "Start waiting")
    b.press("Pass")
    c.press("Pass")
    assert state_of(table).farms[0].fields == fields("melon", "melon")


def test_a_grower_who_has_never_opened_the_orders_is_asked():
    table, a, b, _c = sit(three(hands={0: "pea"}, fields={1: ["5 tomato"]}, top="tomato melon"))
    a.press("1 pea", "Plant 1 pea", "Wait for offers", "Start waiting")
    assert 1 in make.prompts(table)
    assert "Make an offer, or pass." in b.text


def test_an_order_for_a_card_that_is_on_the_market_makes_an_offer():
    table, a, _b, c = sit(three(hands={2: "pea"}, market="watermelon melon"))
    a.press("Wait for offers", "Start waiting")
    c.press("Orders", "Watermelon", "1 pea$")
    assert [(offer.buyer, offer.cards, offer.payment) for offer in state_of(table).market.offers] == [
        (2, ("watermelon",), ("pea",))
    ]


@pytest.mark.parametrize("change", ["cancel", "shun"])
def test_an_offer_is_withdrawn_with_the_order_that_made_it(change):
    table, a, b, _c = sit(three(hands={0: "bean", 1: "pea"}, top="melon tomato"))
    b.press("Orders", "Melon", "1 pea$")
    assert "Accept" in a.press("1 bean", "Plant 1 bean").labels
    b.press("1 melon$" if change == "cancel" else a.user.username)
    assert state_of(table).market.offers == () and "Accept" not in a.labels


def test_an_order_that_buys_two_crops_says_what_it_paid_for_both():
    table, a, b, _c = sit(three(hands={0: "bean", 1: "2 pea"}, top="tomato pumpkin"))
    b.press("Orders", "Tomato", "Pumpkin", "2 peas$", "2 peas, 1 chosen", "Close")
    a.press("1 bean", "Plant 1 bean", "Make an offer", "1 pumpkin", "Pea", "1 pea", "Send and wait…", "Send and wait")
    assert state_of(table).hands[1] == ()
    page = b.whole_page
    assert "paying 2 cards for both" in page and "for 2 cards" not in page


def test_an_order_without_room_warns_offers_a_field_to_harvest_and_is_kept():
    game = three(hands={0: "bean", 1: "pea"}, fields={1: ["2 carrot", "3 turnip"]}, top="melon tomato")
    table, a, b, _c = sit(game)
    assert "No field has room for: Melon." in b.press("Orders", "Melon", "1 pea$").text
    a.press("1 bean", "Plant 1 bean")
    assert state_of(table).market.offers == () and "Buy up to 1 melon" in b.text
    assert "No field has room" not in b.press("Field 2: 3 turnips, pays 1 coin").text
    [offer] = state_of(table).market.offers
    assert offer.plan[0].field == 1


def test_the_bots_still_answer_when_the_seller_stops_waiting():
    table = make.running("jaliz", 2, bots=1)
    seats = make.seats(table)
    [bot], (seller, _other) = [seat.number for seat in seats if not seat.user], [seat for seat in seats if seat.user]
    make.put(table, three(active=seller.number, fields={bot: ["2 melon"]}, market="melon tomato").state)
    a = Person(table, seller.number)
    a.press("1 melon", "Send and wait…", "Send and wait", "Stop waiting")
    due_work.process_all_due()
    assert state_of(table).farms[bot].fields[0].cards == 3


def test_the_leftover_card_can_be_given_away_after_waiting():
    table, a, b, c = sit(three(fields={0: ["2 bean", "2 carrot"]}, market="melon pea"))
    a.press("Wait for offers", "Come back to me", "Start waiting")
    b.press("1 melon", "Send this offer")
    c.press("Pass")
    a.press("Accept", "Make an offer", c.user.username, "Send and wait…", "Send and wait")
    c.press("Accept")
    assert (state_of(table).active, state_of(table).farms[0].fields) == (1, fields("2 bean", "2 carrot"))


def test_offers_are_grouped_by_card_best_first_and_say_what_they_would_do():
    game = three(hands={1: "pea turnip", 2: "bean"}, fields={0: ["3 bean", "2 carrot"]}, market="melon tomato")
    _table, a, _b, _c = sit(game.offer(1, "melon", "pea").offer(1, "tomato", "turnip").offer(2, "melon", "bean"))
    text = a.text
    offered = re.findall(r"offers 1 (\w+) for 1 (\w+)", text)
    assert offered == [("bean", "melon"), ("pea", "melon"), ("turnip", "tomato")]
    assert "Into field 1: +1 coin" in text and re.search(r"Harvests \d \w+ for nothing", text)


def test_paying_with_a_token_says_that_it_can_cost_a_point():
    _table, _a, b, _c = sit(three(market="melon pea"))
    assert "Paying with a token can cost you 1 point." in b.press("1 melon", "Add your credit token").text


def test_a_planting_ahead_is_private_and_opens_the_market_when_the_turn_comes():
    table, a, b, c = sit(three(hands={1: "melon pea"}, market="bean bean"))
    before = c.text
    assert "you will plant 1 melon" in b.press("Plant ahead", "1 melon", "Plant 1 melon when").text
    assert c.text == before
    a.press("Keep both")
    assert (state_of(table).market.seller, state_of(table).farms[1].fields[0].crop) == (1, "melon")


def test_a_planting_ahead_can_be_cancelled():
    table, a, b, _c = sit(three(hands={1: "melon pea"}, market="bean bean"))
    b.press("Plant ahead", "1 melon", "Plant 1 melon when", "Cancel")
    a.press("Keep both")
    assert state_of(table).market is None and "Your turn to plant" in b.text


def test_the_orders_suggested_after_a_turn_are_set_with_one_tap():
    table, a, b, _c = sit(three(hands={0: "pea", 1: "bean"}, market="melon melon", top="melon melon melon tomato"))
    assert "buy up to 2 melons for at most 1 card each, paying from 1 pea" in a.press("Keep both").text
    assert "Yes, do that" not in a.press("Yes, do that").labels
    b.press("1 bean", "Plant 1 bean")
    assert [(offer.buyer, offer.payment) for offer in state_of(table).market.offers] == [(0, ("pea",))]


def test_a_stored_game_in_the_middle_of_a_call_for_offers_plays_on():
    game = playing(3, old_rules=True, hands={1: "bean"}, market="melon pea").call(
        terms("melon", "bean"), terms("pea", to=2)
    )
    table, a, b, c = sit(game)
    assert "Counter" not in b.labels
    b.press("Accept")
    c.press("Decline")
    a.press("Keep 1 pea")
    assert state_of(table).active == 1


def test_a_stored_game_can_still_name_a_price_and_wait():
    table, a, b, _c = sit(playing(3, hands={1: "bean"}, fields={0: ["bean", "pea"]}, market="melon pea"))
    a.press("1 melon", b.user.username, "Bean", "Send and wait…", "Send and wait")
    b.press("Accept")
    assert (state_of(table).active, state_of(table).farms[0].fields) == (1, fields("2 bean", "2 pea"))


@pytest.mark.parametrize("taps", [("1 pea", "Plant 1 pea"), ("Field 1", "Harvest field 1")])
def test_a_harvest_for_nothing_asks_first(taps):
    table, a, _b, _c = sit(three(hands={0: "pea"}, fields={0: ["bean", "5 carrot"]}))
    assert "Harvest 1 bean for nothing?" in a.press(*taps).text
    assert "for nothing?" not in a.press("Go back").text
    assert state_of(table).farms[0].fields[0].crop == "bean"
    a.press(taps[-1], "Yes, harvest for nothing")
    assert state_of(table).burnt == ("bean",)


def test_recycling_day_shows_how_many_of_each_crop_are_burnt_while_they_are_ranked():
    _table, a, _b, _c = sit(turned("recycling_day", 3, burnt="4 pea 6 bean"))
    assert "Pea 4 2 Bean 6 1" in a.press("6 beans", "4 peas").text


def test_the_gardener_s_sealed_choice_names_the_crop():
    _table, a, _b, _c = sit(turned("gardener", 3))
    assert "Your sealed choice is to plant 1 carrot in field 2." in a.press("Plant 1 carrot in field 2").text


def test_the_seed_sale_s_tip_does_not_say_that_everybody_chooses():
    table, a, _b, _c = sit(turned("seed_sale", 3, hands={0: "pea"}))
    table.seats.update(coached=True)
    assert "Only you are asked." in a.text and "Everybody chooses" not in a.text
