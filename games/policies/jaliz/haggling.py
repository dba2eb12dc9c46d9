"""The prices that the strong bot names: it deals the unseen cards many ways, and sees who would pay what."""

from collections.abc import Iterator, Sequence
from itertools import combinations_with_replacement
from random import Random
from typing import Final, NamedTuple

from games.policies.jaliz import selling
from games.policies.jaliz.forecast import Forecast
from games.policies.jaliz.judge import Judge, card_in_hand, keenness
from games.rules.jaliz.actions import CallForOffers
from games.rules.jaliz.crops import Cards, in_order, kinds, without
from games.rules.jaliz.fields import Clearance, after, first_fit
from games.rules.jaliz.public import Farm, Market, Terms

DEALS: Final = 40
"""How many ways the unseen cards are dealt. This bounds the work."""
RARE: Final = 2
"""An ask that is met in fewer deals than this is not worth weighing."""

TAKEN_AS_GIFT: Final = 0.7
"""The chance that a call brings a taker for a card that somebody can use."""

Appeal = tuple[int, float]
"""How early in the order of play an ask's first taker sits, and how much they like it. Greater comes first."""


class Haggle(NamedTuple):
    terms: Terms
    gain: float
    appeals: dict[int, Appeal]
    """By the number of each deal in which somebody would accept."""


def call(judge: Forecast, market: Market, sale: selling.Sale, rng: Random) -> CallForOffers | None:
    """The asks that together promise most, if that beats the best that is on the table by enough."""
    haggler = _Haggler(judge, market, sale, rng)
    lots = dict.fromkeys([*((crop,) for crop in market.cards), *([market.cards] * (len(kinds(market.cards)) == 1))])
    haggles = [haggle for lot in lots for haggle in haggler.haggles(lot)]
    chosen: list[Haggle] = []
    numbers = judge.view.options.numbers
    while haggles and len(chosen) < min(numbers.open_asks, numbers.offers_a_turn):
        best = max(haggles, key=lambda haggle: _expected([*chosen, haggle]))
        if _expected([*chosen, best]) <= _expected(chosen):
            break
        chosen.append(best)
        haggles.remove(best)
    # No gift is named, since a buyer who may have a card for nothing will not pay. The call alone brings takers.
    relief = sum(haggler.relief(crop) for crop in kinds(market.cards))
    if _expected(chosen) + TAKEN_AS_GIFT * relief < selling.WORTH_A_WAIT:
        return None
    return CallForOffers(market.id, tuple(haggle.terms for haggle in chosen))


def _expected(haggles: Sequence[Haggle]) -> float:
    """Of the asks for one crop, the first taker picks the one that they like best."""
    taken: dict[tuple[str, int], tuple[Appeal, float]] = {}
    for haggle in haggles:
        for deal, appeal in haggle.appeals.items():
            key = (haggle.terms.cards[0], deal)
            if key not in taken or appeal > taken[key][0]:
                taken[key] = (appeal, haggle.gain)
    return sum(gain for _appeal, gain in taken.values()) / DEALS


class _Haggler:
    def __init__(self, judge: Forecast, market: Market, sale: selling.Sale, rng: Random) -> None:
        self.judge, self.market, self.sale = judge, market, sale
        self.offers, view = selling.shortlist(judge, market), judge.view
        self.buyers = [view.farms[(judge.seat + step) % view.seats] for step in range(1, view.seats)]
        unseen = list(view.unseen().elements())
        self.hands = {
            farm.seat: [rng.sample(unseen, min(farm.hand_size, len(unseen))) for _ in range(DEALS)]
            for farm in self.buyers
        }
        cheapest = judge.cheapest_field()
        contents = judge.fields[cheapest].contents
        self.leaves = (Clearance(cheapest, contents),) if contents and not judge.fields[cheapest].frozen else ()

    def relief(self, crop: str) -> float:
        """What giving the card away would gain, if anybody can use it and nobody has yet asked for it."""
        if any(offer.gift and crop in offer.cards for offer in self.market.offers):
            return 0.0
        takers = [farm for farm in self.buyers if keenness(farm, crop) > Judge.margin]
        return max(0.0, self._gain(Terms((crop,)), takers[0]) or 0.0) if takers else 0.0

    def haggles(self, lot: Cards) -> Iterator[Haggle]:
        keen = [(farm, worth) for farm in self.buyers if (worth := keenness(farm, *lot) - Judge.margin) > 0]
        for terms in self._asks(lot, keen):
            appeals: dict[int, Appeal] = {}
            for place, (farm, worth) in reversed(list(enumerate(keen))):
                cost = sum(card_in_hand([field.crop for field in farm.fields], card) for card in terms.price)
                liking = worth - cost - len(terms.tokens) * self.judge.token
                if liking > 0 and terms.to in (None, farm.seat):
                    appeals |= dict.fromkeys(self._holding(farm, terms.price), (-place, liking))
            if len(appeals) >= RARE and (gain := self._gain(terms, keen[0][0])) and gain > 0:
                harvests = any(step.harvest for step in first_fit(self.judge.fields, terms.price, self.leaves) or ())
                yield Haggle(Terms(lot, terms.price, terms.to, terms.tokens, (), self.leaves * harvests), gain, appeals)

    def _asks(self, lot: Cards, keen: list[tuple[Farm, float]]) -> Iterator[Terms]:
        if not keen:
            return
        growing = [field.crop for field in self.judge.fields if field.crop]
        useful = [crop for crop in kinds((*growing, *without(self.market.cards, lot))) if crop not in lot]
        yield from (Terms(lot, (crop,)) for crop in kinds((*useful, *self.judge.hand)) if crop not in lot)
        yield from (Terms(lot, in_order(pair)) for pair in combinations_with_replacement(useful, 2))
        yield from (Terms(lot, (), farm.seat, farm.tokens[:1]) for farm, _worth in keen if farm.tokens)

    def _holding(self, farm: Farm, price: Cards) -> list[int]:
        needs = [(crop, price.count(crop)) for crop in kinds(price)]
        hands = enumerate(self.hands[farm.seat])
        return [deal for deal, hand in hands if all(hand.count(crop) >= count for crop, count in needs)]

    def _gain(self, terms: Terms, buyer: Farm) -> float | None:
        """Over the best sale without it. None if there is no room for the price."""
        judge, market = self.judge, self.market
        plan = first_fit(judge.fields, terms.price, self.leaves)
        if plan is None:
            return None
        fields, coins = judge.fields, 0
        for step in plan:
            coins += fields[step.field].worth.coins if step.harvest else 0
            fields = after(fields, (step,))
        rest = selling.best_from(judge, market.id, fields, without(market.cards, terms.cards), self.offers)
        tokens = len(terms.tokens)
        rival = judge.rival_gain(buyer.seat, terms.cards, terms.price, -tokens)
        return coins + tokens * judge.token + rest.value - rival - judge.margin - self.sale.value
