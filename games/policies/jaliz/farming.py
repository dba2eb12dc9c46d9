"""Planting from the hand, harvesting and buying."""

from itertools import combinations

from games.policies.jaliz.judge import Judge, Planting
from games.rules.contract import Action, Prompt
from games.rules.jaliz.actions import Buy, Harvest, Plant
from games.rules.jaliz.anytime import why_not_harvest
from games.rules.jaliz.crops import without
from games.rules.jaliz.public import Item
from games.rules.jaliz.turn import planting_range


def best_planting(judge: Judge, least: int, most: int) -> Planting:
    hand = judge.hand
    sizes = range(min(least, len(hand)), min(most, len(hand)) + 1)
    sets = dict.fromkeys(cards for size in sizes for cards in combinations(hand, size))
    return max((judge.planting(cards, hand=without(hand, cards)) for cards in sets), key=lambda way: way.value)


def plant(judge: Judge, prompt: Prompt) -> Plant:
    return Plant(prompt.id, best_planting(judge, *planting_range(judge.view, judge.seat)).sowing.plan)


def chore(judge: Judge) -> Action | None:
    """A harvest of a field that can pay no more, or a purchase."""
    for index, field in enumerate(judge.fields):
        if field.contents and field.worth.to_next is None and not why_not_harvest(judge.view, field):
            return Harvest(index, field.contents)
    item = judge.purchase()
    if item is Item.FERTILIZER:
        return Buy(item, judge.field_to_fertilize())
    return Buy(item) if item else None
