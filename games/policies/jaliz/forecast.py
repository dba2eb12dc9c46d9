"""The strong bot's judge: it counts the unseen cards, and works out what each field can still become."""

from functools import cache
from math import exp, factorial
from typing import Final

from msgspec.structs import replace

from games.policies.jaliz.farming import best_planting
from games.policies.jaliz.judge import Judge, keenness
from games.rules.jaliz import View
from games.rules.jaliz.crops import Cards, kinds
from games.rules.jaliz.fields import Field, Fields
from games.rules.jaliz.options import MARKET_CARDS
from games.rules.jaliz.table import Item, Phase
from games.rules.jaliz.turn import planting_range

RENT = 0.2
TRADED = 0.25
UNPLANTED = 0.15
LOOSE = 0.5
FADE = 0.7
DUMP_NOW = 0.8
DUMP_LATER = 0.5
RIVALRY = 1.0
TRACTOR_A_TURN = 0.15
FERTILIZER_A_TURN = 0.15
SEEDS_TURNS = 3
FIELD_TURNS = 2
STEPS: Final = 20
HORIZON: Final = 4


@cache
def outlook(field: Field, rate: int, turns: int) -> float:
    """What a field is worth if it is harvested at the best time, when `rate / STEPS` cards of its crop come a round.

    Each round that it is left to grow costs the rent, which is what another crop would have made of the field.
    """
    worth = field.worth
    if field.crop is None or not turns or worth.to_next is None:
        return worth.coins
    mean = rate / STEPS
    chances = [exp(-mean) * mean**cards / factorial(cards) for cards in range(3)]
    chances.append(1 - sum(chances))
    later = Field(field.crop, field.cards, field.fertilizer)
    grown = sum(p * outlook(later.sown(field.crop, cards), rate, turns - 1) for cards, p in enumerate(chances))
    return max(worth.coins, grown - RENT)


@cache
def _with_hand(field: Field, held: int, rate: int, turns: int) -> float:
    assert field.crop is not None
    return max(outlook(field.sown(field.crop, n), rate, turns) - UNPLANTED * n for n in range(held + 1))


class Forecast(Judge):
    margin = 0.03

    def __init__(self, view: View) -> None:
        super().__init__(view)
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
        rates = {}
        for crop in view.crops:
            share = from_deck * unseen[crop] / total
            if from_deck < 1:
                share += (1 - from_deck) * view.burnt.count(crop) / len(view.burnt)
            growers = sum(field.crop == crop for farm in view.farms if farm.seat != self.seat for field in farm.fields)
            own = MARKET_CARDS + numbers.draws(view.seats)
            rates[crop] = round(STEPS * share * (own + TRADED * MARKET_CARDS * (view.seats - 1) / (1 + growers)))
        return rates

    def _sets(self, hand: Cards) -> dict[str, tuple[int, float]]:
        if hand not in self._hands:
            sets = {}
            for crop in kinds(hand):
                held = hand.count(crop)
                sets[crop] = (
                    held,
                    LOOSE * _with_hand(Field(crop, 0), held, self.rates[crop], self.horizon) + 0.02 * held,
                )
            self._hands[hand] = dict(sorted(sets.items(), key=lambda item: -item[1][1]))
        return self._hands[hand]

    def worth(self, fields: Fields, hand: Cards) -> float:
        if self.view.phase is Phase.FINAL:
            return sum(field.worth.coins for field in fields)
        if not self.turns:
            return self._last_worth(fields, hand)
        sets = dict(self._sets(hand))
        total, cheapest = 0.0, 9.0
        for field in fields:
            if field.crop is None:
                loss = 0.0
            else:
                held, loose = sets.pop(field.crop, (0, 0.0))
                value = _with_hand(field, held, self.rates[field.crop], self.horizon)
                coins = _coins(field)
                value = max(value, coins + loose * FADE)
                total += value
                loss = value - coins - loose * FADE
            if loss < cheapest and not field.frozen:
                cheapest = loss
        weight = 1.0
        for _held, loose in list(sets.values())[: self.turns + 1]:
            total += weight * loose
            weight *= FADE
        return total - (DUMP_NOW if self.market_next else DUMP_LATER) * cheapest

    def _last_worth(self, fields: Fields, hand: Cards) -> float:
        """With no turn to come, the hand is worth what the final planting makes of it."""
        most = 3 if self.view.me.tractor else 2
        best = [0.0] * (most + 1)
        growing = {field.crop for field in fields}
        starts = [field for field in fields if field.crop in hand and not field.frozen]
        starts += [Field(crop, 0) for crop in kinds(hand) if crop not in growing and hand.count(crop) > 1]
        for field in starts:
            gains = [field.pays(field.cards + n) - field.pays(field.cards) for n in range(hand.count(field.crop) + 1)]
            best = [max(best[m - n] + gain for n, gain in enumerate(gains[: m + 1])) for m in range(most + 1)]
        hope = sum(outlook(f, self.rates[f.crop], 1) - _coins(f) for f in fields if f.crop)
        return sum(map(_coins, fields)) + 0.97 * best[most] + (0.7 if self.market_next else 0.4) * hope

    def rival_gain(self, seat: int, gets: Cards, pays: Cards = (), tokens: int = 0) -> float:
        gain = keenness(self.view.farms[seat], *gets)
        return RIVALRY * (max(0.0, gain) - 0.15 * len(pays) + tokens * self.token) / (self.view.seats - 1)

    def purchase(self) -> Item | None:
        view, turns = self.view, self.turns
        if self.may_buy(Item.THIRD_FIELD) and turns >= FIELD_TURNS:
            return Item.THIRD_FIELD
        if not view.me.third_field and turns >= FIELD_TURNS + 1:
            return None
        if view.phase is not Phase.MARKET:
            if self.may_buy(Item.SEEDS) and turns >= SEEDS_TURNS:
                return Item.SEEDS
            least, most = planting_range(view, self.seat)
            if self.may_buy(Item.TRACTOR) and most:
                third = best_planting(self, least, most + 1).value - best_planting(self, least, most).value
                if third + TRACTOR_A_TURN * turns > 1:
                    return Item.TRACTOR
        if self.may_buy(Item.FERTILIZER):
            now = self.worth(self.fields, self.hand)
            i = self.field_to_fertilize()
            fed = (*self.fields[:i], replace(self.fields[i], fertilizer=True), *self.fields[i + 1 :])
            if self.worth(fed, self.hand) - now + FERTILIZER_A_TURN * turns > 2:
                return Item.FERTILIZER
        return None


@cache
def _coins(field: Field) -> int:
    return field.worth.coins
