"""A bot's planting from the hand, harvesting and buying."""

from itertools import chain, combinations
from operator import attrgetter

from games.bots.jaliz.evaluator import Evaluator, Planting
from games.rules.contract import Action, Prompt
from games.rules.jaliz.actions import Buy, Harvest, Plant
from games.rules.jaliz.anytime import why_not_harvest
from games.rules.jaliz.crops import Cards, without
from games.rules.jaliz.public import Item
from games.rules.jaliz.turn import planting_range


def best_planting(evaluator: Evaluator, least: int, most: int) -> Planting:
    hand = evaluator.hand
    ways = [evaluator.planting(cards, hand=without(hand, cards)) for cards in _sets(evaluator, least, most)]
    return max(ways, key=attrgetter("value"))


def _sets(evaluator: Evaluator, least: int, most: int) -> list[Cards]:
    """The candidate sets of hand cards to plant. The heuristic allows only one new crop to force a harvest."""
    hand, fields = evaluator.hand, evaluator.fields
    growing = {field.crop for field in fields}
    if evaluator.final and not least:
        # A lone card of a new crop pays nothing.
        hand = tuple([card for card in hand if card in growing or hand.count(card) > 1])
    sizes = range(min(least, len(hand)), min(most, len(hand)) + 1)
    sets = list(dict.fromkeys(chain.from_iterable(combinations(hand, size) for size in sizes)))
    if evaluator.tries_every_way:
        return sets
    room = max(1, sum(field.crop is None for field in fields))
    return [cards for cards in sets if len({*cards} - growing) <= room]


def plant(evaluator: Evaluator, prompt: Prompt) -> Plant:
    return Plant(prompt.id, best_planting(evaluator, *planting_range(evaluator.view, evaluator.seat)).sowing.plan)


def chore(evaluator: Evaluator) -> Action | None:
    """A harvest of a field that can pay no more, or else a purchase, if either is due."""
    for index, field in enumerate(evaluator.fields):
        if field.is_full and field.contents and not why_not_harvest(evaluator.view, field):
            return Harvest(index, field.contents)
    item = evaluator.purchase()
    if item is Item.FERTILIZER:
        return Buy(item, evaluator.field_to_fertilize())
    return Buy(item) if item else None
