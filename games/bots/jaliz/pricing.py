"""The strong bot's asking prices, by Monte Carlo: it samples the unseen cards, and sees who would pay what."""

from collections.abc import Iterator, Sequence
from itertools import combinations_with_replacement
from random import Random
from typing import Final, NamedTuple

from games.bots.jaliz import selling
from games.bots.jaliz.evaluator import Evaluator, card_in_hand, keenness
from games.bots.jaliz.forecast import Forecast
from games.rules.jaliz.actions import CallForOffers
from games.rules.jaliz.crops import Cards, in_order, kinds, without
from games.rules.jaliz.fields import Clearance, after, first_fit
from games.rules.jaliz.public import Farm, Market, Terms

DEALS: Final = 40
"""The number of sampled deals of the unseen cards. This bounds the work."""
RARE: Final = 2
"""An ask that is accepted in fewer sampled deals than this is ignored."""

TAKEN_AS_GIFT: Final = 0.7
"""The chance that a call brings a taker for a card that somebody can use."""

Appeal = tuple[int, float]
"""A sort key, greater first: how early in turn order an ask's first taker sits, and how much they like it."""


class Candidate(NamedTuple):
    """An ask that the bot might make, with its gain and its likely takers."""

    terms: Terms
    gain: float
    appeals: dict[int, Appeal]
    """By the number of each deal in which somebody would accept."""


def call(evaluator: Forecast, market: Market, sale: selling.Sale, rng: Random) -> CallForOffers | None:
    """A call for offers with the asks of highest expected gain, if that beats the best current sale by enough."""
    pricer = _Pricer(evaluator, market, sale, rng)
    lots = dict.fromkeys([*((crop,) for crop in market.cards), *([market.cards] * (len(kinds(market.cards)) == 1))])
    candidates = [candidate for lot in lots for candidate in pricer.candidates(lot)]
    chosen: list[Candidate] = []
    numbers = evaluator.view.options.numbers
    while candidates and len(chosen) < min(numbers.open_asks, numbers.offers_a_turn):
        best = max(candidates, key=lambda candidate: _expected([*chosen, candidate]))
        if _expected([*chosen, best]) <= _expected(chosen):
            break
        chosen.append(best)
        candidates.remove(best)
    # No gift is named, since a buyer who may have a card for nothing will not pay. The call alone brings takers.
    relief = sum(pricer.relief(crop) for crop in kinds(market.cards))
    if _expected(chosen) + TAKEN_AS_GIFT * relief < selling.WORTH_A_WAIT:
        return None
    return CallForOffers(market.id, tuple(candidate.terms for candidate in chosen))


def _expected(candidates: Sequence[Candidate]) -> float:
    """The gain to expect from the asks. Of those for one crop, the first taker picks the one that they like best."""
    taken: dict[tuple[str, int], tuple[Appeal, float]] = {}
    for candidate in candidates:
        for deal, appeal in candidate.appeals.items():
            key = (candidate.terms.cards[0], deal)
            if key not in taken or appeal > taken[key][0]:
                taken[key] = (appeal, candidate.gain)
    return sum(gain for _appeal, gain in taken.values()) / DEALS


class _Pricer:
    def __init__(self, evaluator: Forecast, market: Market, sale: selling.Sale, rng: Random) -> None:
        self.evaluator, self.market, self.sale = evaluator, market, sale
        self.offers, view = selling.shortlist(evaluator, market), evaluator.view
        self.buyers = [view.farms[(evaluator.seat + step) % view.seats] for step in range(1, view.seats)]
        unseen = list(view.unseen().elements())
        self.hands = {
            farm.seat: [rng.sample(unseen, min(farm.hand_size, len(unseen))) for _ in range(DEALS)]
            for farm in self.buyers
        }
        cheapest = evaluator.cheapest_field()
        contents = evaluator.fields[cheapest].contents
        self.leaves = (Clearance(cheapest, contents),) if contents and not evaluator.fields[cheapest].frozen else ()

    def relief(self, crop: str) -> float:
        """What giving the card away would gain, if anybody can use it and nobody has yet asked for it."""
        if any(offer.gift and crop in offer.cards for offer in self.market.offers):
            return 0.0
        takers = [farm for farm in self.buyers if keenness(farm, crop) > Evaluator.margin]
        return max(0.0, self._gain(Terms((crop,)), takers[0]) or 0.0) if takers else 0.0

    def candidates(self, lot: Cards) -> Iterator[Candidate]:
        keen = [(farm, worth) for farm in self.buyers if (worth := keenness(farm, *lot) - Evaluator.margin) > 0]
        for terms in self._asks(lot, keen):
            appeals: dict[int, Appeal] = {}
            for place, (farm, worth) in reversed(list(enumerate(keen))):
                cost = sum(card_in_hand([field.crop for field in farm.fields], card) for card in terms.price)
                liking = worth - cost - len(terms.tokens) * self.evaluator.token
                if liking > 0 and terms.to in (None, farm.seat):
                    appeals |= dict.fromkeys(self._holding(farm, terms.price), (-place, liking))
            if len(appeals) >= RARE and (gain := self._gain(terms, keen[0][0])) and gain > 0:
                harvests = any(
                    step.harvest for step in first_fit(self.evaluator.fields, terms.price, self.leaves) or ()
                )
                yield Candidate(
                    Terms(lot, terms.price, terms.to, terms.tokens, (), self.leaves * harvests), gain, appeals
                )

    def _asks(self, lot: Cards, keen: list[tuple[Farm, float]]) -> Iterator[Terms]:
        if not keen:
            return
        growing = [field.crop for field in self.evaluator.fields if field.crop]
        useful = [crop for crop in kinds((*growing, *without(self.market.cards, lot))) if crop not in lot]
        yield from (Terms(lot, (crop,)) for crop in kinds((*useful, *self.evaluator.hand)) if crop not in lot)
        yield from (Terms(lot, in_order(pair)) for pair in combinations_with_replacement(useful, 2))
        yield from (Terms(lot, (), farm.seat, farm.tokens[:1]) for farm, _worth in keen if farm.tokens)

    def _holding(self, farm: Farm, price: Cards) -> list[int]:
        needs = [(crop, price.count(crop)) for crop in kinds(price)]
        hands = enumerate(self.hands[farm.seat])
        return [deal for deal, hand in hands if all(hand.count(crop) >= count for crop, count in needs)]

    def _gain(self, terms: Terms, buyer: Farm) -> float | None:
        """The gain from the terms over the best sale without them. None if there is no room for the price."""
        evaluator, market = self.evaluator, self.market
        plan = first_fit(evaluator.fields, terms.price, self.leaves)
        if plan is None:
            return None
        fields, coins = evaluator.fields, 0
        for step in plan:
            coins += fields[step.field].worth.coins if step.harvest else 0
            fields = after(fields, (step,))
        rest = selling.best_from(evaluator, market.id, fields, without(market.cards, terms.cards), self.offers)
        tokens = len(terms.tokens)
        rival = evaluator.rival_gain(buyer.seat, terms.cards, terms.price, -tokens)
        return coins + tokens * evaluator.token + rest.value - rival - evaluator.margin - self.sale.value
