"""Lists the ways to plant a few cards. Unlike the planner it ranks none, since a bot weighs hundreds a move."""

from functools import cache, lru_cache
from typing import Final

from games.rules.contract import Record
from games.rules.jaliz.crops import Cards, kinds
from games.rules.jaliz.fields import Field, Fields, Placement, Plan
from games.rules.jaliz.planner import plans

MOST_KINDS: Final = 3
"""Every order of planting is tried for this many crops. More, as in a huge payment, go to the planner."""


class Sowing(Record, frozen=True):
    """A plan, with the fields that it leaves and the coins that it harvests."""

    plan: Plan
    fields: Fields
    coins: int

    @property
    def harvests(self) -> bool:
        return any(placement.harvest for placement in self.plan)


@lru_cache(maxsize=4096)
def sowings(fields: Fields, cards: Cards) -> tuple[Sowing, ...]:
    """The ways to plant the cards, one for each different result."""
    crops = kinds(cards)
    if not crops:
        return (Sowing((), fields, 0),)
    if len(crops) > MOST_KINDS:
        return tuple(Sowing(outcome.plan, outcome.fields, outcome.coins) for outcome in plans(fields, cards))
    found: dict[tuple[Fields, int], Sowing] = {}
    for crop in crops:
        rest = tuple(card for card in cards if card != crop)
        for index in _places(fields, crop):
            plan, field, coins = sow(fields[index], index, crop, len(cards) - len(rest))
            for then in sowings((*fields[:index], field, *fields[index + 1 :]), rest):
                if (key := (then.fields, coins + then.coins)) not in found:
                    found[key] = Sowing(plan + then.plan, *key)
    return tuple(found.values())


def _places(fields: Fields, crop: str) -> list[int]:
    """The fields to try for a crop: its own if it has one, and only the first of two that are alike."""
    free = [index for index, field in enumerate(fields) if not field.frozen and fields.index(field) == index]
    return [index for index in free if fields[index].crop == crop] or free


@cache
def sow(field: Field, index: int, crop: str, cards: int) -> tuple[Plan, Field, int]:
    """Plant cards in one field, harvesting it whenever it holds another crop or can pay no more."""
    plan, coins = [], 0
    for _ in range(cards):
        harvest = field.contents if field.crop != crop or field.worth.to_next is None else None
        if harvest:
            coins, field = coins + field.worth.coins, field.cleared()
        plan.append(Placement(crop, index, harvest))
        field = field.sown(crop)
    return tuple(plan), field, coins
