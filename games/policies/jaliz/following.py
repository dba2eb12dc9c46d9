"""Carries out a seat's standing orders: offers as a market opens, answers to a call, and the counting down."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import zip_longest

from msgspec.structs import replace

from games.policies.contract import Followed, OrderNote
from games.policies.jaliz.orders import Note, Orders, Want
from games.rules.contract import Action, Happening
from games.rules.jaliz import View
from games.rules.jaliz.actions import AcceptAsk, MakeOffer, Pass, WithdrawOffer
from games.rules.jaliz.crops import Cards, holds, in_order, kinds
from games.rules.jaliz.fields import Fields, Placement, Plan
from games.rules.jaliz.happenings import Harvested, MarketOpened, OffersCalled, Traded
from games.rules.jaliz.planner import best_plan
from games.rules.jaliz.table import Market, Question, Terms


def woken(happenings: Sequence[Happening], seats: int) -> list[int]:
    """Clockwise from the seller, so that no seat is always the first to an ask."""
    found: list[int] = []
    for happening in happenings:
        match happening:
            case MarketOpened(seat=seller) | OffersCalled(seat=seller):
                found += ((seller + step) % seats for step in range(1, seats + 1))
            case Traded(buyer=seat) | Harvested(seat=seat, final=False):
                found.append(seat)
    return list(dict.fromkeys(found))


def follow(orders: Orders, view: View, happenings: Sequence[Happening]) -> Followed:
    errand = _Errand(orders, view)
    bought = [each for each in happenings if isinstance(each, Traded) and each.buyer == view.seat]
    for deal in bought:
        errand.count_down(deal)
    errand.tidy({each.crop for each in happenings if isinstance(each, Harvested) and each.seat == view.seat})
    market = view.market
    if market and market.seller != view.seat:
        if bought:
            errand.withdraw_excess(market)
        if market.window:
            if bought or any(isinstance(each, OffersCalled) for each in happenings):
                errand.answer_call(market)
        elif bought or any(isinstance(each, MarketOpened) for each in happenings):
            errand.bid(market)
    return Followed(errand.orders, tuple(errand.actions), tuple(errand.notes))


def suiting(fields: Fields, cards: Cards) -> Cards:
    """Those of the cards that these fields take without a harvest: crops that grow there first."""
    growing = [field.crop for field in sorted(fields, key=lambda field: -field.cards) if not field.frozen]
    fitting = [crop for crop in kinds(crop for crop in growing if crop) if crop in cards]
    others = sorted((crop for crop in kinds(cards) if crop not in fitting), key=lambda crop: -cards.count(crop))
    return tuple(crop for crop in fitting + others[: growing.count(None)] for _ in range(cards.count(crop)))


class _Errand:
    """One waking of one seat's orders."""

    def __init__(self, orders: Orders, view: View) -> None:
        self.orders, self.view = orders, view
        self.actions: list[Action] = []
        self.notes: list[OrderNote] = []

    def count_down(self, deal: Traded) -> None:
        """A deal made in person counts too, but needs no note."""
        by_order = deal.offer in self.orders.placed
        for crop in kinds(deal.cards):
            self._received(crop, deal.cards.count(crop), len(deal.payment), deal.seller, tell=by_order)
        self._keep_spare(Counter(self.orders.spare) - Counter(deal.payment))

    def _received(self, crop: str, cards: int, paid: int, seller: int, *, tell: bool) -> None:
        want = self.orders.want(crop)
        if tell:
            self._tell_deal(crop, cards, paid, seller)
        if want:
            self._change(want, replace(want, cards=want.cards - cards, fired=True) if want.cards > cards else None)
            if want.cards <= cards:
                self._note(Note.FILLED, crop=crop)

    def _tell_deal(self, crop: str, cards: int, paid: int, seller: int) -> None:
        if want := self.orders.want(crop):
            self._note(Note.BOUGHT, crop=crop, cards=cards, paid=paid, seller=seller, left=max(0, want.cards - cards))
        else:
            self._note(Note.GIFT_TAKEN, crop=crop, cards=cards, seller=seller)

    def tidy(self, harvested: set[str]) -> None:
        """Drop whatever no longer makes sense."""
        view, fields = self.view, self.view.fields
        harvestable = self.orders.harvestable(fields)
        for want in self.orders.wants:
            if any(field.crop == want.crop for field in fields):
                continue
            if want.crop in harvested:
                self._stop(want, Note.HARVESTED)
            elif not harvestable and all(field.crop for field in fields):
                self._stop(want, Note.NO_ROOM)
        self._keep_spare(Counter(self.orders.spare) & Counter(view.hand))
        offers = view.market.offers if view.market else ()
        self.orders = replace(
            self.orders,
            may_harvest=tuple(leave for leave in self.orders.may_harvest if leave.field in harvestable),
            placed=tuple(offer.id for offer in offers if offer.id in self.orders.placed),
        )

    def _keep_spare(self, left: Counter[str]) -> None:
        if self.orders.spare and not left and any(want.pay for want in self.orders.wants):
            self._note(Note.NOTHING_TO_PAY)
        self.orders = replace(self.orders, spare=in_order(left.elements()))

    def withdraw_excess(self, market: Market) -> None:
        """After a deal, an offer that was an alternative to it may want or pay more than is left."""
        for offer in market.offers:
            if offer.id in self.orders.placed and not self._allows(offer.cards, offer.payment):
                self.actions.append(WithdrawOffer(offer.id))
                self.orders = replace(self.orders, placed=tuple(id for id in self.orders.placed if id != offer.id))

    def bid(self, market: Market) -> None:
        if market.seller in self.orders.shunned:
            return
        mine = [
            (offer.cards, offer.payment)
            for offer in market.offers
            if offer.buyer == self.view.seat and WithdrawOffer(offer.id) not in self.actions
        ]
        last_id = self.view.last_id
        # Each crop's best offer comes before any crop's second best.
        for rank in zip_longest(*(self._offers(market, crop) for crop in kinds(market.cards))):
            for offer in filter(None, rank):
                terms = (offer.cards, offer.payment)
                if terms in mine or len(mine) >= self.view.options.numbers.open_offers:
                    continue
                mine.append(terms)
                last_id += 1
                self.actions.append(offer)
                self.orders = replace(self.orders, placed=(*self.orders.placed, last_id))
                if (want := self.orders.want(offer.cards[0])) and not want.fired:
                    self._change(want, replace(want, fired=True))
                    self._note(Note.OFFERED, crop=want.crop, seller=market.seller)

    def _offers(self, market: Market, crop: str) -> Iterator[MakeOffer]:
        """Best first. The seller must plant a payment, so only cards that fit their fields are worth offering."""
        want = self.orders.want(crop)
        spare = tuple(card for card in self.orders.spare if card != crop)
        suited = suiting(self.view.farms[market.seller].fields, spare)
        for count in range(market.cards.count(crop), 0, -1):
            cards = (crop,) * count
            payment = in_order(suited[: want.pay * count]) if want and count <= want.cards else ()
            if self._allows(cards, payment) and (plan := self._plan(cards)):
                yield MakeOffer(market.id, cards, plan, payment)
        if want and want.pay and spare and not suited and (plan := self._plan((crop,))):
            yield MakeOffer(market.id, (crop,), plan, spare[:1])

    def answer_call(self, market: Market) -> None:
        view, prompt = self.view, self.view.prompt
        if prompt is None or prompt.kind != Question.OFFERS:
            return
        if self.orders.take_asks and market.seller not in self.orders.shunned:
            for ask in sorted(market.asks, key=lambda ask: (len(ask.terms.price), -len(ask.terms.cards))):
                if ask.open_to(view.me) and self._meets(ask.terms) and (plan := self._plan(ask.terms.cards)):
                    # The deal wakes these orders again, to count it and to answer what is left of the call.
                    self.actions.append(AcceptAsk(ask.id, plan))
                    for crop in kinds(ask.terms.cards):
                        self._tell_deal(crop, ask.terms.cards.count(crop), len(ask.terms.price), market.seller)
                    return
        if self.orders.pass_calls or market.seller in self.orders.shunned or self._screens_out(market):
            self.actions.append(Pass(prompt.id))

    def _screens_out(self, market: Market) -> bool:
        """By the orders and what all can see: a pass that hung on the hand would tell the table what is in it."""
        orders = self.orders
        if not (orders.screen_calls and orders.wants) or any(ask.terms.to == self.view.seat for ask in market.asks):
            return False
        of_use = {crop for crop in market.cards if orders.want(crop) or self._growing(crop) is not None}
        paying = (offer for offer in market.offers if offer.id in orders.placed and offer.payment)
        return of_use <= {crop for offer in paying for crop in offer.cards}

    def _meets(self, terms: Terms) -> bool:
        return not terms.tokens and self._allows(terms.cards, terms.price)

    def _allows(self, cards: Cards, payment: Cards) -> bool:
        budget = 0
        for crop in kinds(cards):
            want, count = self.orders.want(crop), cards.count(crop)
            if want and count <= want.cards:
                budget += want.pay * count
            elif not (self.orders.take_gifts and self._growing(crop) is not None):
                return False
        return len(payment) <= budget and holds(self.orders.spare, payment)

    def _growing(self, crop: str) -> int | None:
        """The longest field that grows the crop and can be planted."""
        fields = self.view.fields
        fitting = [index for index, field in enumerate(fields) if field.crop == crop and not field.frozen]
        return max(fitting, key=lambda index: fields[index].cards, default=None)

    def _plan(self, cards: Cards) -> Plan | None:
        """A gift that nobody ordered takes no empty field, and harvests none."""
        if all(self.orders.want(crop) for crop in cards):
            outcome = best_plan(self.view.fields, cards, self.orders.harvestable(self.view.fields))
            return outcome.plan if outcome else None
        places = [self._growing(crop) for crop in cards]
        if None in places:
            outcome = best_plan(self.view.fields, cards, ())
            return outcome.plan if outcome else None
        return tuple(Placement(crop, index) for crop, index in zip(cards, places, strict=True) if index is not None)

    def _change(self, old: Want, new: Want | None) -> None:
        wants = (new if want.crop == old.crop else want for want in self.orders.wants)
        self.orders = replace(self.orders, wants=tuple(filter(None, wants)))

    def _stop(self, want: Want, why: Note) -> None:
        self._change(want, None)
        self._note(why, crop=want.crop)

    def _note(self, code: Note, **details: int | str) -> None:
        self.notes.append(OrderNote(code, details))
