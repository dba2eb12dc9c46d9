"""What a seat's standing orders offer, accept and pass on in one market."""

from collections.abc import Collection, Iterator, Sequence
from itertools import zip_longest

from games.bots.jaliz.orders import Orders
from games.rules.jaliz import View
from games.rules.jaliz.actions import MakeOffer, WithdrawOffer
from games.rules.jaliz.crops import Cards, holds, in_order, kinds, without
from games.rules.jaliz.fields import Clearance, Fields, Placement, Plan
from games.rules.jaliz.planner import plans
from games.rules.jaliz.public import Ask, Market, Offer


def suiting(fields: Fields, cards: Cards) -> Cards:
    """The cards that can be planted in these fields without a harvest, those of growing crops first."""
    growing = [field.crop for field in sorted(fields, key=lambda field: -field.cards) if not field.frozen]
    fitting = [crop for crop in kinds(crop for crop in growing if crop) if crop in cards]
    others = sorted((crop for crop in kinds(cards) if crop not in fitting), key=lambda crop: -cards.count(crop))
    return tuple(crop for crop in fitting + others[: growing.count(None)] for _ in range(cards.count(crop)))


def of_use(orders: Orders, fields: Fields, cards: Cards) -> list[str]:
    """Those of the cards whose crops the orders want or the fields grow."""
    crops = [want.crop for want in orders.wants] + [field.crop for field in fields if not field.frozen]
    return [card for card in cards if card in crops]


def _only_place(fields: Fields, crop: str) -> int | None:
    """The obvious field for a card, if any: its crop's only field, or else the first of identical candidates."""
    free = [field for field in fields if field.crop == crop] or [field for field in fields if field.crop is None]
    if free and free.count(free[0]) == len(free) and not free[0].frozen and not free[0].is_full:
        return fields.index(free[0])
    return None


class OrderBidder:
    """Reads one seat's orders against one market. It changes neither."""

    def __init__(self, orders: Orders, view: View, market: Market) -> None:
        self.orders, self.view, self.market = orders, view, market
        self.fields = view.fields
        self.growing = [None if field.frozen else field.crop for field in self.fields]
        self.payable = orders.payable(view.hand)
        self.shuns = market.seller in orders.shunned
        # A bot's orders are the bot itself, so only a person's give way.
        self.by_hand = {crop for seat, crop in market.by_hand if seat == view.seat and orders.take_asks}
        """The crops that the orders' owner is trading manually. The orders ignore them."""

    def withdrawals(self, *, replacing: bool = False) -> list[WithdrawOffer]:
        """Withdraw the offers that the orders no longer allow; with `replacing`, also those that they can improve."""
        placed = [offer for offer in self.market.offers if offer.id in self.orders.placed]
        # An offer that could not be made again, for want of offers left, is better left standing.
        wanted = {(each.cards, each.payment) for each in self._wanted()} if replacing and self._left() > 0 else None
        return [
            WithdrawOffer(offer.id, provisional=True)
            for offer in placed
            if not self._still_allows(offer) or (wanted is not None and (offer.cards, offer.payment) not in wanted)
        ]

    def new_offers(self, withdrawn: Collection[int] = ()) -> list[MakeOffer]:
        """The offers that the orders should make now, up to the limits, skipping open and declined ones."""
        seat, market = self.view.seat, self.market
        mine = [offer for offer in market.offers if offer.buyer == seat and offer.id not in withdrawn]
        made = {(offer.cards, offer.payment) for offer in (*mine, *market.declined) if offer.buyer == seat}
        # An order does not undercut or outbid what its owner has offered in person.
        by_hand = {crop for offer in mine if offer.id not in self.orders.placed for crop in offer.cards}
        room = min(self.view.options.numbers.open_offers - len(mine), self._left())
        new = [each for each in self._wanted() if (each.cards, each.payment) not in made]
        return [each for each in new if each.cards[0] not in by_hand][: max(0, room)]

    def acceptance(self) -> tuple[Ask, Plan] | None:
        """The cheapest of the seller's offers that the orders allow, and where its cards go."""
        for ask in sorted(self.market.asks, key=lambda ask: (len(ask.terms.price), -len(ask.terms.cards))):
            terms = ask.terms
            allowed = ask.open_to(self.view.me) and not terms.tokens and self._allows(terms.cards, terms.price)
            if allowed and (plan := self._plan(terms.cards)):
                return ask, plan
        return None

    def leaves_a_question(self, accepted: Ask) -> bool:
        """Whether, after this ask is accepted, the market still has a crop that the orders' owner wants or grows."""
        return bool(of_use(self.orders, self.fields, without(self.market.cards, accepted.terms.cards)))

    def passes(self, new: Sequence[MakeOffer]) -> bool:
        """Whether to pass. It depends only on the orders and public information, so it leaks nothing of the hand."""
        orders, market = self.orders, self.market
        if any(self.by_hand.intersection(ask.terms.cards) for ask in market.asks if ask.terms.to == self.view.seat):
            return False
        if orders.pass_calls or self.shuns:
            return True
        if not (orders.screen_calls and orders.wants) or any(ask.terms.to == self.view.seat for ask in market.asks):
            return False
        offers: list[Offer | MakeOffer] = [*(offer for offer in market.offers if offer.id in orders.placed), *new]
        paid_for = {crop for offer in offers if offer.payment for crop in offer.cards}
        return all(crop in paid_for for crop in of_use(orders, self.fields, market.cards))

    def _left(self) -> int:
        return self.view.options.numbers.offers_a_turn - self.market.authors.count(self.view.me.seat)

    def _wanted(self) -> list[MakeOffer]:
        """Each crop's best offer comes before any crop's second best."""
        ranks = zip_longest(
            *(self._offers_for(crop) for crop in kinds(of_use(self.orders, self.fields, self.market.cards)))
        )
        return [offer for rank in ranks for offer in rank if offer]

    def _offers_for(self, crop: str) -> Iterator[MakeOffer]:
        """Best first. The seller must plant a payment, so cards that fit their fields are offered if there are any."""
        market, want, provisional = self.market, self.orders.want(crop), self.orders.take_asks
        spare = tuple(card for card in self.payable if card != crop) if want else ()
        suited = suiting(self.view.farms[market.seller].fields, spare) if spare else ()
        for count in range(market.cards.count(crop), 0, -1):
            cards = (crop,) * count
            payment = in_order(suited[: want.pay * count]) if want and count <= want.cards else ()
            if self._allows(cards, payment) and (plan := self._plan(cards)):
                yield MakeOffer(market.id, cards, plan, payment, provisional=provisional)
        if want and not suited and spare and self._allows((crop,), spare[:1]) and (plan := self._plan((crop,))):
            yield MakeOffer(market.id, (crop,), plan, spare[:1], provisional=provisional)

    def _still_allows(self, offer: Offer) -> bool:
        return self._allows(offer.cards, offer.payment) and self._may_plant(offer.plan)

    def _allows(self, cards: Cards, payment: Cards) -> bool:
        if self.by_hand.intersection(cards):
            return False
        budget = 0
        for crop in kinds(cards):
            want, count = self.orders.want(crop), cards.count(crop)
            if want and count <= want.cards:
                budget += want.pay * count
            elif not (self.orders.take_gifts and crop in self.growing):
                return False
        return not self.shuns and len(payment) <= budget and holds(self.payable, payment)

    def _may_plant(self, plan: Plan) -> bool:
        """Whether the orders allow a plan: a harvest needs permission, and an unordered gift must join its own crop."""
        fields, orders = self.fields, self.orders
        return all(
            (not each.harvest or Clearance(each.field, each.harvest) in orders.may_harvest)
            and (orders.want(each.crop) or (fields[each.field].crop == each.crop and not each.harvest))
            for each in plan
        )

    def _plan(self, cards: Cards) -> Plan | None:
        fields, growing = self.fields, self.growing
        if len(cards) == 1 and (index := _only_place(fields, cards[0])) is not None and self.orders.want(cards[0]):
            return (Placement(cards[0], index),)
        if all(crop in growing for crop in cards) and not all(map(self.orders.want, cards)):
            longest = sorted(range(len(fields)), key=lambda index: -fields[index].cards)
            return tuple(Placement(crop, next(i for i in longest if growing[i] == crop)) for crop in cards)
        for may_harvest in dict.fromkeys([(), self.orders.harvestable(fields)]):
            for outcome in plans(fields, cards, may_harvest):
                if self._may_plant(outcome.plan):
                    return outcome.plan
        return None
