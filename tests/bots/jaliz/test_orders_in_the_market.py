"""Standing orders in a market with `Options.haggling`, planting ahead, and the suggestion of orders."""

import pytest
from msgspec.structs import replace

from games.bots.jaliz import POLICIES
from games.bots.jaliz.advice import may_plant_ahead, suggested_orders, without_room
from games.bots.jaliz.orders import Note, Orders
from games.bots.orders import follow_change, follow_orders
from games.rules.jaliz import RULES, offers
from games.rules.jaliz import actions as do
from games.rules.jaliz.fields import Placement
from tests.rules.jaliz.build import cards, fields, playing, refused, terms

A, B, C = range(3)


class Table:
    """A is about to turn up `top`. Everybody has a new player's orders."""

    def __init__(self, top, grows=(), hand="2 pea bean"):
        self.game = playing(3, hands={A: "pea", B: hand}, fields={A: ["pea"], B: grows}, top=top + " 2 carrot")
        self.orders, self.notes = dict.fromkeys(range(3), Orders()), []

    def opens(self):
        return self.after(lambda game: game.plant("pea"))

    def after(self, move):
        heard = len(self.game.log)
        move(self.game)
        news = self.game.log[heard:]
        return self._take(follow_orders(RULES, POLICIES.standing_orders, self.game.state, news, self.orders))

    def changes(self, change, **how):
        self.orders[B] = change(self.orders[B])
        return self._take(follow_change(RULES, POLICIES.standing_orders, self.game.state, B, self.orders, **how))

    def wants(self, crop, pay=1, spare="pea"):
        self.changes(lambda orders: orders.wanting(crop, 1, pay))
        return self.changes(lambda orders: orders.sparing(spare, 9, self.game.hand(B)))

    def plants_ahead(self, words):
        return self.changes(lambda orders: orders.planting_ahead(self.game.view(B), self.game.plan(B, cards(words))))

    def _take(self, run):
        assert not run.errors
        self.game.state = run.state
        self.notes += [note for _seat, note in run.notes]
        return self

    @property
    def offers(self):
        return [(offer.cards, offer.payment) for offer in self.game.market.offers]

    @property
    def codes(self):
        return [note.code for note in self.notes]


def test_a_grower_who_never_opened_the_orders_is_asked():
    table = Table("tomato melon", ["5 tomato"]).opens().after(lambda game: game.call())
    assert table.offers == [(("tomato",), ())]
    assert B in table.game.asked


def test_taking_one_gift_by_default_is_no_answer_about_another_crop_that_is_grown():
    table = Table("tomato melon", ["5 tomato", "melon"]).opens().after(lambda game: game.call(terms("melon")))
    assert table.game.fields(B)[1].cards == 2
    assert B in table.game.asked


def test_an_order_for_a_card_that_is_on_the_market_makes_an_offer_at_once():
    table = Table("watermelon melon").opens().wants("watermelon")
    assert table.offers == [(("watermelon",), ("pea",))]


@pytest.mark.parametrize("paused", [False, True])
@pytest.mark.parametrize(
    "change",
    [
        lambda orders: orders.wanting("watermelon", 0),
        lambda orders: orders.shunning(A, True),
        lambda orders: orders.sparing("pea", 0, ()),
        lambda orders: orders.wanting("watermelon", 1, 0),
    ],
    ids=["cancelled", "shunned", "not spared", "gift only"],
)
def test_an_offer_is_withdrawn_when_its_order_no_longer_allows_it(change, paused):
    table = Table("watermelon melon").wants("watermelon").opens()
    assert (("watermelon",), ("pea",)) in table.offers
    assert all(not payment for _cards, payment in table.changes(change, paused=paused).offers)


def test_an_offer_that_would_harvest_is_withdrawn_with_the_leave_to_harvest():
    table = Table("watermelon melon", ["2 turnip", "carrot"]).wants("watermelon")
    table.changes(lambda orders: orders.clearing(table.game.fields(B), 1, True)).opens()
    assert table.offers
    assert table.changes(lambda orders: orders.clearing(table.game.fields(B), 1, False)).offers == []


def test_the_offer_to_take_a_gift_goes_when_its_field_is_harvested():
    table = Table("tomato melon", ["5 tomato"]).opens()
    assert table.after(lambda game: game.harvest(B, 0)).offers == []


def test_an_order_for_one_card_does_not_get_a_second_from_the_seller_s_fallback():
    table = Table("2 melon").wants("melon").opens()
    view = table.game.view(A)
    wait = offers.wait(
        view, [offers.drafted(view, ("melon",), ("pea",), to=B)], everybody=False, sale=table.game.sale(0)
    )
    assert table.after(lambda game: game.do(A, wait)).game.fields(B) == fields("melon", "")


def test_an_offer_made_in_person_outlives_a_change_of_orders():
    table = Table("watermelon melon").opens().after(lambda game: game.offer(B, "melon", pay="bean"))
    assert table.changes(lambda orders: orders.shunning(A, True)).offers == [(("melon",), ("bean",))]


def test_an_order_does_not_repeat_a_declined_offer_but_stands_by_a_countered_one():
    declined = Table("watermelon melon").wants("watermelon").opens().after(lambda game: game.do(A, do.DeclineOffer(1)))
    assert declined.after(lambda game: game.call()).offers == []
    countered = Table("watermelon melon").wants("watermelon").opens()
    countered.after(lambda game: game.do(A, do.MakeAsk(1, terms("watermelon", "2 pea", to=B), replaces=1)))
    assert countered.offers == [(("watermelon",), ("pea",))]


def test_an_order_does_not_repeat_an_offer_that_its_owner_withdrew_but_does_when_it_is_given_again():
    table = Table("watermelon melon").wants("watermelon").opens()
    assert table.changes(lambda orders: orders.wanting("watermelon", 0)).wants("watermelon").offers
    table.after(lambda game: game.do(B, do.WithdrawOffer(game.market.offers[0].id)))
    assert table.after(lambda game: game.call()).offers == []


def test_one_price_for_two_crops_is_told_once():
    table = Table("tomato pumpkin").wants("tomato").wants("pumpkin").opens()
    table.after(lambda game: game.call(terms("tomato pumpkin", "2 pea")))
    (bought,) = [note for note in table.notes if "paid" in note.details]
    assert (bought.code, bought.details["paid"]) == (Note.BOUGHT_BOTH, 2)


def test_an_order_with_no_room_is_warned_of_and_kept():
    table = Table("watermelon melon", ["2 turnip", "carrot"]).wants("watermelon")
    assert without_room(table.orders[B], table.game.view(B)) == ("watermelon",)
    assert (table.opens().offers, table.notes) == ([], [])
    table.changes(lambda orders: orders.clearing(table.game.fields(B), 1, True))
    assert table.offers == [(("watermelon",), ("pea",))]


def test_a_planting_ahead_opens_the_market_as_the_turn_comes():
    table = Table("2 melon").opens().plants_ahead("2 pea").after(lambda game: game.keep())
    assert (table.game.asked, table.game.fields(B)) == ({B: "market"}, fields("2 pea", ""))
    assert (table.codes, table.orders[B].ahead) == ([Note.PLANTED_AHEAD], None)


@pytest.mark.parametrize(("planted", "note"), [("pea", Note.PLANTED_AHEAD), ("bean", Note.AHEAD_FIELD_CHANGED)])
def test_a_field_that_has_grown_spoils_only_a_planting_ahead_that_would_harvest_it(planted, note):
    table = Table("2 pea", ["pea", "4 turnip"]).opens()
    harvest = None if planted == "pea" else table.game.fields(B)[0].contents
    table.changes(lambda orders: orders.planting_ahead(table.game.view(B), (Placement(planted, 0, harvest),)))
    table.after(lambda game: game.accept()).after(lambda game: game.keep() if game.market else None)
    assert Note.GIFT_TAKEN in table.codes and note in table.codes


def test_no_order_pays_with_a_card_that_is_planted_ahead():
    table = Table("watermelon melon").wants("watermelon", pay=2).opens()
    assert table.offers == [(("watermelon",), ("pea", "pea"))]
    assert table.plants_ahead("pea").offers == [(("watermelon",), ("pea",))]


@pytest.mark.parametrize(
    ("pay", "note"), [("bean", Note.AHEAD_CARD_GONE), ("pea", Note.AHEAD_FIELD_CHANGED)], ids=["card", "field"]
)
def test_a_planting_ahead_lapses_with_a_note(pay, note):
    table = Table("2 melon").opens().plants_ahead("bean")
    table.after(lambda game: game.offer(B, "2 melon", pay=pay).accept())
    assert (table.game.asked, table.codes) == ({B: "plant"}, [note])


def test_planting_ahead_is_only_for_a_turn_that_is_to_come():
    game = playing(3, active=B, run_outs=2)
    assert [may_plant_ahead(game.view(seat)) for seat in (A, B, C, None)] == [0, 0, 2, 0]
    with refused("not_in_hand"):
        Orders().planting_ahead(game.view(C), game.plan(C, cards("pea")))


def test_the_suggested_orders_want_what_grows_and_part_with_odd_cards():
    view = Table("2 melon", ["4 tomato", "melon"], hand="2 pea bean melon").game.view(B)
    suggested = suggested_orders(Orders(), view)
    assert ([want.crop for want in suggested.wants], suggested.spare) == (["tomato", "melon"], ("bean",))
    assert suggested_orders(suggested, view) is None
    assert suggested_orders(replace(suggested, spare=()), view) == suggested
    assert suggested_orders(Orders(spare=("melon",)), view) == suggested


def test_an_order_is_silent_about_a_card_over_which_its_owner_haggles():
    table = Table("carrot bean", ["2 carrot"], "pumpkin").opens()
    table.after(lambda game: game.offer(B, "carrot", pay="pumpkin"))
    counter = do.CallForOffers(1, (terms("carrot", "2 pumpkin", to=B),), replaces=table.game.state.last_id)
    table.after(lambda game: game.do(A, counter))
    assert (table.offers, B in table.game.asked) == ([(("carrot",), ("pumpkin",))], True)


def test_an_order_does_not_take_a_gift_whose_wish_was_withdrawn_by_hand():
    table = Table("carrot bean", ["2 carrot"]).opens().after(lambda game: game.do(B, do.WithdrawOffer(1)))
    table.after(lambda game: game.call(terms("carrot")))
    assert (table.game.fields(B), table.offers) == (fields("2 carrot", ""), [])
