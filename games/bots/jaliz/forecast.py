"""The strong bot's evaluator: it counts the unseen cards, and forecasts what each field can still pay."""

from functools import cache, lru_cache
from itertools import count
from math import exp, factorial
from typing import Final

from msgspec.structs import replace

from games.bots.jaliz import weights
from games.bots.jaliz.evaluator import Evaluator, keenness
from games.bots.jaliz.farming import best_planting
from games.rules.jaliz import View
from games.rules.jaliz.crops import Cards, kinds
from games.rules.jaliz.fields import Field, Fields
from games.rules.jaliz.options import FERTILIZER_PRICE, MARKET_CARDS, TRACTOR_POINTS, TRACTOR_PRICE
from games.rules.jaliz.public import Item, Phase
from games.rules.jaliz.turn import planting_range

STEPS: Final = 20
"""Growth rates are quantized to this many steps per card, so that forecasts can be cached."""
HORIZON: Final = 4
"""The most rounds looked ahead."""


@lru_cache(maxsize=2**15)
def outlook(field: Field, rate: int, turns: int) -> float:
    """A field's expected value if harvested at the best time, when its crop arrives at `rate / STEPS` cards a round.

    Each round of growing costs `RENT`, the opportunity cost of not planting another crop.
    """
    worth = field.worth
    if field.crop is None or not turns or worth.to_next is None:
        return worth.coins
    later = (Field(field.crop, field.cards + cards, field.fertilizer) for cards in count())
    grown = sum(p * outlook(each, rate, turns - 1) for p, each in zip(_chances(rate), later, strict=False))
    return max(worth.coins, grown - weights.RENT)


@cache
def _chances(rate: int) -> tuple[float, ...]:
    """The chances that a round brings no card of a crop, one, two, and more."""
    mean = rate / STEPS
    few = [exp(-mean) * mean**cards / factorial(cards) for cards in range(3)]
    return (*few, 1 - sum(few))


@lru_cache(maxsize=2**15)
def _with_hand(field: Field, held: int, rate: int, turns: int) -> float:
    assert field.crop is not None
    return max(outlook(field.sown(field.crop, n), rate, turns) - weights.UNPLANTED * n for n in range(held + 1))


class Forecast(Evaluator):
    margin = weights.MARGIN
    haggles_with_bots = True

    def __init__(self, view: View) -> None:
        super().__init__(view)
        self.tries_every_way = True
        until_mine = (self.seat - view.active) % view.seats
        if not until_mine and view.phase in (Phase.PLANT, Phase.MARKET):
            until_mine = view.seats
        self.turns = max(0, -((until_mine - view.ending.turns_left) // view.seats))
        """Its own turns still to begin."""
        self.market_next = view.phase is Phase.PLANT and view.active == self.seat
        self.horizon = min(self.turns, HORIZON)
        self.rates = self._rates()
        self._hands: dict[Cards, dict[str, tuple[int, float]]] = {}

    def _rates(self) -> dict[str, int]:
        view, unseen = self.view, self.view.unseen()
        numbers = view.options.numbers
        total = unseen.total() or 1
        # The burnt pile comes back once the deck has run out.
        soon = 2 * view.seats * (MARKET_CARDS + numbers.draws(view.seats))
        from_deck = min(1.0, view.deck_size / soon) if view.ending.decks_left > 1 and view.burnt else 1.0
        own = MARKET_CARDS + numbers.draws(view.seats)
        others = weights.TRADED * MARKET_CARDS * (view.seats - 1)
        rates = {}
        for crop in view.crops:
            share = from_deck * unseen[crop] / total
            if from_deck < 1:
                share += (1 - from_deck) * view.burnt.count(crop) / len(view.burnt)
            growers = sum(field.crop == crop for farm in view.farms if farm.seat != self.seat for field in farm.fields)
            rates[crop] = round(STEPS * share * (own + others / (1 + growers)))
        return rates

    def _sets(self, hand: Cards) -> dict[str, tuple[int, float]]:
        """For each crop in the hand, its count and the estimated value of a new field of it. Best first; cached."""
        if hand not in self._hands:
            sets = {}
            for crop in kinds(hand):
                held = hand.count(crop)
                sets[crop] = held, weights.LOOSE * _with_hand(Field(crop, 0), held, self.rates[crop], self.horizon)
            self._hands[hand] = dict(sorted(sets.items(), key=lambda item: -item[1][1]))
        return self._hands[hand]

    def worth(self, fields: Fields, hand: Cards) -> float:
        if self.view.phase is Phase.FINAL:
            return sum(field.worth.coins for field in fields)
        if not self.turns:
            return self._last_worth(fields, hand)
        sets = dict(self._sets(hand))
        total, losses = weights.CURRENCY * len(hand), []
        for field in fields:
            resown = value = 0.0
            if field.crop:
                held, loose = sets.pop(field.crop, (0, 0.0))
                resown = _coins(field) + loose * weights.NEXT_CROP
                value = max(resown, _with_hand(field, held, self.rates[field.crop], self.horizon))
            total += value
            if not field.frozen:
                losses.append(value - resown)
        share = 1.0
        for _held, loose in list(sets.values())[: self.turns + 1]:
            total += share * loose
            share *= weights.FADE
        dump = weights.DUMP_NOW if self.market_next else weights.DUMP_LATER
        return total - dump * min(losses, default=0.0)

    def harvest_loss(self, index: int) -> float:
        """What harvesting a field now would throw away."""
        field = self.fields[index]
        return self.now - self.worth_with(index, field.cleared()) - field.worth.coins

    def cheapest_field(self) -> int:
        return min(range(len(self.fields)), key=self.harvest_loss)

    def _last_worth(self, fields: Fields, hand: Cards) -> float:
        """The value of the fields and the hand after the last turn, when only the final planting can use the hand."""
        numbers = self.view.options.numbers
        most = numbers.final_cards_with_tractor if self.view.me.tractor else numbers.final_cards
        best = [0.0] * (most + 1)
        growing = {field.crop for field in fields}
        starts = [field for field in fields if field.crop in hand and not field.frozen]
        starts += [Field(crop, 0) for crop in kinds(hand) if crop not in growing and hand.count(crop) > 1]
        for field in starts:
            gains = [field.pays(field.cards + n) - field.pays(field.cards) for n in range(hand.count(field.crop) + 1)]
            best = [max(best[m - n] + gain for n, gain in enumerate(gains[: m + 1])) for m in range(most + 1)]
        hope = sum(outlook(f, self.rates[f.crop], 1) - _coins(f) for f in fields if f.crop)
        # A coin in a field counts a little more than one that is still in the hand.
        return sum(map(_coins, fields)) + 0.97 * best[most] + (0.7 if self.market_next else weights.LAST_HOPE) * hope

    def rival_gain(self, seat: int, gets: Cards, pays: Cards = (), tokens: int = 0) -> float:
        gain = max(0.0, keenness(self.view.farms[seat], *gets)) - weights.RIVAL_PAYS * len(pays)
        return (gain + tokens * self.token) / (self.view.seats - 1)

    def purchase(self) -> Item | None:
        view, turns = self.view, self.turns
        if self.may_buy(Item.THIRD_FIELD) and turns >= weights.FIELD_TURNS:
            return Item.THIRD_FIELD
        if not view.me.third_field and turns >= weights.FIELD_TURNS + 1:
            return None
        if view.phase is not Phase.MARKET:
            if self.may_buy(Item.SEEDS) and turns >= weights.SEEDS_TURNS:
                return Item.SEEDS
            least, most = planting_range(view, self.seat)
            if self.may_buy(Item.TRACTOR) and most:
                third = best_planting(self, least, most + 1).value - best_planting(self, least, most).value
                if third + weights.TRACTOR_A_TURN * turns > TRACTOR_PRICE - TRACTOR_POINTS:
                    return Item.TRACTOR
        if self.may_buy(Item.FERTILIZER):
            now = self.worth(self.fields, self.hand)
            i = self.field_to_fertilize()
            fed = (*self.fields[:i], replace(self.fields[i], fertilizer=True), *self.fields[i + 1 :])
            if self.worth(fed, self.hand) - now + weights.FERTILIZER_A_TURN * turns > FERTILIZER_PRICE:
                return Item.FERTILIZER
        return None


@cache
def _coins(field: Field) -> int:
    return field.worth.coins
