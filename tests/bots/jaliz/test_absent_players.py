"""Whatever the others do, what is done for an absent player was said in their preview or their orders' sentences."""

from collections import Counter
from random import Random

import pytest
from msgspec.structs import replace

from games.bots.jaliz import POLICIES
from games.bots.jaliz.advice import may_plant_ahead
from games.bots.jaliz.orders import Orders
from games.bots.orders import follow_change, follow_orders
from games.rules.contract import TABLE, Refusal
from games.rules.jaliz import RULES, Options, offers
from games.rules.jaliz import actions as do
from games.rules.jaliz import happenings as h
from games.rules.jaliz.planner import default_plan, preview
from games.rules.jaliz.public import Sale
from games.rules.jaliz.sale import cards_to_plant
from tests.rules.jaliz.subject import SUBJECT, any_plan, some

STANDING = POLICIES.standing_orders


def burnt(harvests):
    return sum(each.cards - each.coins for each in harvests)


def crops(plan):
    return Counter(placement.crop for placement in plan)


class WatchedGame:
    """Random players with random orders. It remembers what each was shown, and checks all that is done for them."""

    def __init__(self, seed):
        self.rng, seats = Random(seed), 3 + seed % 3
        self.state = RULES.start(RULES.newest(Options(advanced=seed % 4 == 0)), seats, self.rng.randbytes(32)).state
        self.orders = dict.fromkeys(range(seats), Orders())
        self.previews, self.by_order, self.otherwise, self.seen = {}, set(), None, set()
        self.checked = Counter()

    def view(self, seat):
        return RULES.view(self.state, seat)

    def play(self):
        rng = self.rng
        while prompts := RULES.waiting_for(self.state):
            seat = rng.choice(prompts).actor if rng.random() < 0.6 else rng.randrange(self.state.seats)
            if seat == TABLE:
                self.act(TABLE, RULES.table_action(self.state, prompts[0]))
            elif rng.random() < 0.4:
                self.orders[seat] = self.any_change(self.orders[seat], self.view(seat))
                self.follow(follow_change, seat)
            elif self.state.market and seat == self.state.active and rng.random() < 0.8:
                self.wait(self.view(seat))
            else:
                action = SUBJECT.legal_action(RULES.choices(self.view(seat)), rng)
                if action and not isinstance(action, do.CallForOffers):
                    self.act(seat, action)
        return self.checked

    def any_change(self, orders, view):
        rng = self.rng
        crop = rng.choice([*(view.market.cards if view.market else ()), *view.hand[:1], rng.choice(view.crops)])
        ahead = any_plan(RULES.choices(view), some(view.hand, rng, 0, may_plant_ahead(view)), rng)
        return rng.choice(
            [
                *[orders.wanting(crop, rng.randrange(3), rng.randrange(3))] * 3,
                *[orders.sparing(rng.choice(view.hand or (crop,)), rng.randrange(3), view.hand)] * 3,
                orders.clearing(view.fields, rng.randrange(2), rng.random() < 0.7),
                orders.shunning(rng.randrange(view.seats), rng.random() < 0.3),
                replace(orders, take_gifts=rng.random() < 0.8, pass_calls=rng.random() < 0.2),
                orders.planting_ahead(view, ahead),
            ]
        )

    def wait(self, view):
        rng, market = self.rng, view.market
        to = rng.choice([None, view.left, view.right])
        drafts = [offers.drafted(view, (card,), some(view.crops, rng, 0, 2), to=to) for card in some(market.cards, rng)]
        taken = some(market.offers, rng, 0, 1)
        otherwise = Sale(tuple(each.id for each in taken), default_plan(view.fields, cards_to_plant(taken, market)))
        action = offers.wait(view, drafts, everybody=rng.random() < 0.6, sale=otherwise)
        try:
            RULES.apply(self.state, view.seat, action)
        except Refusal:
            return
        self.otherwise, self.seen = (
            (otherwise, preview(view.fields, otherwise.plan)),
            {offer.id for offer in market.offers},
        )
        self.previews |= {id: offers.effect(view, draft) for id, draft in enumerate(drafts, view.last_id + 1)}
        self.act(view.seat, action)

    def act(self, seat, action):
        self.follow(follow_orders, self.apply(seat, action))

    def follow(self, follower, occasion):
        said = dict(self.orders)
        run = follower(RULES, STANDING, self.state, occasion, self.orders)
        assert not run.errors
        for seat, action, _happenings in run.moves:
            self.check_order(said[seat], self.view(seat), action)
            self.apply(seat, action, said)
            if isinstance(action, do.MakeOffer):
                self.by_order.add(self.state.last_id)

    def apply(self, seat, action, said=None):
        before = self.state
        self.state, happenings = RULES.apply(before, seat, action)
        for each in happenings:
            if isinstance(each, h.OfferMade | h.AskMade):
                made = each.offer if isinstance(each, h.OfferMade) else each.ask
                view = self.view(seat)
                for offer in offers.open_offers(view):
                    if offer.id == made.id:
                        self.previews.setdefault(offer.id, offers.effect(view, offer))
        closed = next((i for i, each in enumerate(happenings) if isinstance(each, h.WindowClosed)), len(happenings))
        for part in (happenings[:closed], happenings[closed:]):
            for deal in (each for each in part if isinstance(each, h.Traded)):
                self.check_deal(before, deal, part, said or self.orders)
        if closed < len(happenings):
            self.check_ending(before.active, happenings[closed:])
        return happenings

    def check_deal(self, before, deal, happenings, said):
        """The side that made the offer is away: it pays, gets and harvests as its preview said."""
        away, shown = (deal.buyer if deal.offer else deal.seller), self.previews[deal.offer or deal.ask]
        sides = (deal.cards, deal.payment) if deal.offer else (deal.payment, deal.cards)
        harvests = [each for each in happenings if isinstance(each, h.Harvested) and each.seat == away]
        assert (shown.gets, shown.gives) == sides
        assert burnt(harvests) <= burnt(shown.outcome.harvests)
        self.checked["offer" if deal.offer else "ask"] += 1
        if deal.offer in self.by_order:
            cleared = [(each.field, each.crop, each.cards) for each in harvests]
            self.check_purchase(said[away], RULES.view(before, away), deal.cards, deal.payment, cleared)

    def check_ending(self, seller, happenings):
        """All that follows the end of a wait in the same move is the seller's "If nothing better comes"."""
        own = [each for each in happenings if getattr(each, "seat", None) == seller]
        kept = Counter()
        for each in own:
            if isinstance(each, h.Planted):
                kept[each.crop] += each.cards
        taken = [each.offer for each in happenings if isinstance(each, h.Traded)]
        if not (kept or taken):
            return
        (sale, shown), harvests = self.otherwise, [each for each in own if isinstance(each, h.Harvested)]
        assert taken in ([], list(sale.offers))
        assert kept <= crops(shown.plan)
        assert {each.field for each in harvests} <= {each.field for each in shown.harvests}
        assert burnt(harvests) <= burnt(shown.harvests)
        assert {each.offer.id for each in happenings if isinstance(each, h.OfferLapsed)} <= self.seen
        self.checked["taken" if taken else "kept" if kept == crops(shown.plan) else "kept afresh"] += 1

    def check_order(self, orders, view, action):
        self.checked[action.kind] += 1
        match action:
            case do.AcceptAsk():
                terms = next(ask.terms for ask in view.market.asks if ask.id == action.ask)
                cleared = [(each.field, each.harvest.crop, each.harvest.cards) for each in action.plan if each.harvest]
                assert not terms.tokens
                self.check_purchase(orders, view, terms.cards, terms.price, cleared)
            case do.Plant():
                assert action.plan == orders.ahead.plan
                for each in action.plan:
                    now, seen = view.fields[each.field], orders.ahead.fields[each.field]
                    # A field that is only added to may have grown meanwhile.
                    assert now.crop == seen.crop and (now.cards == seen.cards or not each.harvest)
            case do.Pass() if not (orders.pass_calls or view.active in orders.shunned):
                mine = [offer for offer in view.market.offers if offer.buyer == view.seat and offer.payment]
                grown = {field.crop for field in view.fields if not field.frozen} & {*view.market.cards}
                assert orders.wants and all(ask.terms.to != view.seat for ask in view.market.asks)
                assert grown <= {crop for offer in mine for crop in offer.cards}
            case _:
                assert isinstance(action, do.MakeOffer | do.WithdrawOffer | do.Pass)

    def check_purchase(self, orders, view, cards, payment, cleared):
        budget, growing = 0, {field.crop for field in view.fields}
        for crop, count in Counter(cards).items():
            want = orders.want(crop)
            if want and count <= want.cards:
                budget += want.pay * count
            else:
                assert orders.take_gifts and crop in growing
        assert len(payment) <= budget and Counter(payment) <= Counter(orders.spare)
        assert view.active not in orders.shunned
        assert not Counter(payment) - (Counter(view.hand) - crops(orders.ahead.plan if orders.ahead else ()))
        assert {*cleared} <= {(each.field, each.contents.crop, each.contents.cards) for each in orders.may_harvest}
        self.checked["bought by order"] += 1


def test_what_is_done_for_an_absent_player_is_what_they_were_shown():
    assert WatchedGame(1).play()["offer"]


@pytest.mark.slow
def test_the_same_holds_over_many_games_that_meet_every_case():
    checked = sum((WatchedGame(seed).play() for seed in range(2, 18)), Counter())
    cases = ("offer", "ask", "taken", "kept", "kept afresh", "bought by order", "accept_ask", "plant", "pass")
    assert all(checked[case] >= 5 for case in cases), checked
