"""A bot's planting from the hand, harvesting and buying."""

from itertools import combinations

from games.policies.jaliz.evaluator import Evaluator, Planting
from games.rules.contract import Action, Prompt
from games.rules.jaliz.actions import Buy, Harvest, Plant
from games.rules.jaliz.anytime import why_not_harvest
from games.rules.jaliz.crops import without
from games.rules.jaliz.public import Item
from games.rules.jaliz.turn import planting_range


def best_planting(evaluator: Evaluator, least: int, most: int) -> Planting:
    hand = evaluator.hand
    sizes = range(min(least, len(hand)), min(most, len(hand)) + 1)
    sets = dict.fromkeys(cards for size in sizes for cards in combinations(hand, size))
    return max((evaluator.planting(cards, hand=without(hand, cards)) for cards in sets), key=lambda way: way.value)


def plant(evaluator: Evaluator, prompt: Prompt) -> Plant:
    return Plant(prompt.id, best_planting(evaluator, *planting_range(evaluator.view, evaluator.seat)).sowing.plan)


def chore(evaluator: Evaluator) -> Action | None:
    """A harvest of a field that can pay no more, or else a purchase, if either is due."""
    for index, field in enumerate(evaluator.fields):
        if field.contents and field.worth.to_next is None and not why_not_harvest(evaluator.view, field):
            return Harvest(index, field.contents)
    item = evaluator.purchase()
    if item is Item.FERTILIZER:
        return Buy(item, evaluator.field_to_fertilize())
    return Buy(item) if item else None
