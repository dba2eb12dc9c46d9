from msgspec.structs import replace

from games.bots.jaliz import POLICIES
from games.bots.jaliz.orders import STOPPED, Note, Orders
from games.bots.orders import follow_orders
from games.rules.jaliz import RULES
from tests.rules.jaliz.build import field, playing, terms

BUYER = 1


class Market:
    """Seat 0 opens a market of a melon and a bean, and grows peas. Seat 1 has these orders."""

    def __init__(self, orders, *, hand="2 pea onion", grows=("2 melon",), top="melon bean"):
        self.game = playing(hands={0: "pea", BUYER: hand}, fields={0: ["pea"], BUYER: grows}, top=top)
        self.all, self.notes = dict.fromkeys(range(5), STOPPED) | {BUYER: orders}, []
        self.after(lambda game: game.plant("pea"))

    def after(self, move):
        heard = len(self.game.log)
        move(self.game)
        run = follow_orders(RULES, POLICIES.standing_orders, self.game.state, self.game.log[heard:], self.all)
        assert not run.errors
        self.game.state = run.state
        self.notes += [note.code for _seat, note in run.notes]
        return self

    @property
    def offers(self):
        return [(offer.cards, offer.payment) for offer in self.game.market.offers]

    @property
    def is_asked(self):
        return BUYER in self.game.asked


def wanting(crop="melon", cards=1, pay=1, spare="pea", count=1):
    return Orders().wanting(crop, cards, pay).sparing(spare, count, (spare,) * count)


def test_a_new_player_takes_gifts_of_a_growing_crop_and_nothing_else():
    assert Market(Orders()).offers == [(("melon",), ())]
    assert Market(Orders(), grows=()).offers == []
    assert Market(STOPPED).offers == []


def test_an_order_bids_as_the_market_opens_and_stops_when_it_is_filled():
    market = Market(wanting())
    assert market.offers == [(("melon",), ("pea",))]
    market.after(lambda game: game.accept())
    assert market.game.fields(BUYER)[0] == field("3 melon")
    assert market.notes == [Note.OFFERED, Note.BOUGHT, Note.FILLED]
    assert (market.all[BUYER].wants, market.all[BUYER].spare) == ((), ())


def test_an_order_pays_no_more_than_its_limit_and_only_with_the_cards_named():
    assert Market(wanting(pay=1, count=2)).offers == [(("melon",), ("pea",))]
    assert Market(wanting(pay=3, count=2)).offers == [(("melon",), ("pea", "pea"))]
    assert Market(wanting(pay=3, spare="onion")).offers == [(("melon",), ("onion",))]


def test_an_order_for_one_card_does_not_buy_two():
    market = Market(replace(wanting(count=2), take_gifts=False), top="2 melon").after(lambda game: game.accept())
    assert market.offers == []


def test_an_order_harvests_only_a_field_that_its_owner_allowed():
    full = ("3 onion", "2 turnip")
    market = Market(wanting(), grows=full)
    assert (market.offers, market.notes) == ([], [Note.NO_ROOM])
    market = Market(wanting().clearing(tuple(map(field, full)), 1, True), grows=full).after(lambda game: game.accept())
    assert market.game.fields(BUYER) == (field("3 onion"), field("melon"))


def test_leave_to_harvest_ends_when_the_field_has_changed():
    orders = wanting().clearing((field("3 onion"), field("turnip")), 1, True)
    assert Market(orders, grows=("3 onion", "2 turnip")).offers == []


def test_an_order_stops_when_its_field_is_harvested():
    market = Market(wanting(), top="2 bean").after(lambda game: game.harvest(BUYER, 0))
    assert (market.notes, market.all[BUYER].wants) == ([Note.HARVESTED], ())


def test_a_shunned_seller_gets_no_offer_and_a_pass():
    market = Market(wanting().shunning(0, True)).after(lambda game: game.call(terms("melon")))
    assert (market.offers, market.is_asked) == ([], False)


def test_an_ask_within_the_order_is_accepted_at_once():
    market = Market(wanting()).after(lambda game: game.call(terms("melon", "pea")))
    assert (market.game.market.cards, market.game.hand(BUYER)) == (("bean",), ("pea", "onion"))


def test_a_paying_offer_answers_a_call_unless_its_owner_is_asked_by_name_or_wants_to_be():
    def is_asked(orders, **to):
        return Market(orders).after(lambda game: game.call(terms("melon", "2 pea", **to))).is_asked

    assert not is_asked(wanting())
    assert is_asked(wanting(), to=BUYER)
    assert is_asked(replace(wanting(), screen_calls=False))
    assert is_asked(wanting(pay=0))
    assert not is_asked(replace(wanting(pay=0), pass_calls=True))


def test_whether_a_call_is_passed_tells_nothing_of_the_hand():
    for hand in ("2 onion", "2 turnip"):
        market = Market(Orders().wanting("melon", 1), hand=hand).after(lambda game: game.call(terms("melon", "onion")))
        assert market.is_asked


def test_a_call_for_crops_of_no_use_is_passed_only_for_a_player_who_has_said_what_they_want():
    assert not Market(wanting(), top="2 bean").after(lambda game: game.call()).is_asked
    assert Market(Orders(), top="2 bean").after(lambda game: game.call()).is_asked
