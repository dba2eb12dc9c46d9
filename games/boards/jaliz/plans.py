"""Planting plans on the page: which plan is shown, and what it would do, as chips and as sentences."""

from collections.abc import Iterable, Iterator
from itertools import combinations

from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from msgspec.structs import replace

from games.boards.jaliz import names
from games.boards.jaliz.buttons import Button, Chip
from games.boards.jaliz.context import BoardContext, Preview
from games.boards.jaliz.names import fill
from games.boards.pieces import per_language
from games.rules.jaliz import planner
from games.rules.jaliz.actions import Sell
from games.rules.jaliz.crops import Cards
from games.rules.jaliz.fields import Field, Fields, Placement, Plan, cards_of, field_at, placed, plan_holds
from games.rules.jaliz.outlook import largest
from games.rules.jaliz.planner import Reaping, preview, reaping
from jaliz_site.integers import whole_number
from jaliz_site.wording import listed


def choose(context: BoardContext, cards: Cards) -> Preview:
    """The ways to plant these cards, and the one that the draft has. A hint's way comes first, and then the best."""
    fields, hinted = context.view.fields, context.hinted
    ways = [outcome.plan for outcome in planner.plans(fields, cards)]
    # The planner uses only the first of two like fields, but a player may point at either.
    for one, other in combinations(range(len(fields)), 2):
        if fields[one] == fields[other]:
            swap = {one: other, other: one}
            ways += [tuple(replace(each, field=swap.get(each.field, each.field)) for each in way) for way in ways]
    plan: Plan = hinted.sale.plan if isinstance(hinted, Sell) else getattr(hinted, "plan", ())
    if sorted(cards_of(plan)) == sorted(cards) and plan_holds(fields, plan):
        ways.insert(0, plan)
    found = tuple(dict.fromkeys(ways))
    return Preview(found[way(context, found)], ways=found)


def way(context: BoardContext, ways: tuple[Plan, ...]) -> int:
    """The place among `ways` of the one that the draft has."""
    return next(iter(context.draft.numbers("way", range(len(ways)))), 0)


def way_into(context: BoardContext, shown: Preview, field: int) -> int:
    """The index of the next plan that plants something different in this field, or else of the current plan."""
    now, ways = way(context, shown.ways), shown.ways
    here = [sorted(each.crop for each in plan if each.field == field) for plan in ways]
    later = (*range(now + 1, len(ways)), *range(now))
    return next((place for place in later if here[place] and here[place] != here[now]), now)


def read_plan(fields: Fields, steps: list[str]) -> Plan:
    """The plan that these steps mean. A step is `crop.field`, with `.h` to harvest even a field that takes the card."""
    now, plan = list(fields), []
    for step in steps:
        crop, where, harvest, *_rest = [*step.split("."), "", ""]
        index = whole_number(where)
        field = field_at(now, index)
        assert index is not None
        plan.append(Placement(crop, index, field.contents if harvest or not field.takes(crop) else None))
        now[index] = placed(now, plan[-1])
    return tuple(plan)


def write_plan(plan: Plan) -> list[str]:
    """The steps that `read_plan` reads."""
    return [
        f"{each.crop}.{each.field}{'.h' if each.harvest and each.harvest.crop == each.crop else ''}" for each in plan
    ]


def waste(harvest: Reaping) -> str:
    """A warning of what a harvest throws away, or nothing."""
    missing, better = harvest.worth.to_next, harvest.worth.next_coins
    if not harvest.wasteful or missing is None or better is None:
        return ""
    sentence = ngettext(
        "With %(count)s more card it would pay %(coins)s.", "With %(count)s more cards it would pay %(coins)s.", missing
    )
    return fill(sentence, count=missing, coins=names.coins(better))


def harvest_in_words(harvest: Reaping) -> str:
    if harvest.coins:
        sentence = _("Harvest %(cards)s from field %(field)s for %(coins)s.")
    else:
        sentence = _("Harvest %(cards)s from field %(field)s for nothing.")
    cards = names.counted(harvest.crop, harvest.cards)
    return fill(sentence, cards=cards, field=harvest.field + 1, coins=names.coins(harvest.coins))


def _steps(fields: Fields, plan: Plan) -> Iterator[str]:
    now, count = list(fields), 0
    for placement, following in zip(plan, (*plan[1:], None), strict=False):
        crop, index = placement.crop, placement.field
        if placement.harvest and (harvest := reaping(now[index], index)):
            yield f"{harvest_in_words(harvest)} {waste(harvest)}".strip()
        now[index], count = placed(now, placement), count + 1
        if following != Placement(crop, index):
            yield _planting(now[index], index, crop, count)
            count = 0


def _planting(field: Field, index: int, crop: str, count: int) -> str:
    if field.worth.coins > field.pays(field.cards - count):
        sentence = _("Plant %(cards)s in field %(field)s, raising it to %(coins)s.")
    elif field.cards > count:
        sentence = _("Plant %(cards)s in field %(field)s, making %(total)s.")
    else:
        sentence = _("Plant %(cards)s in field %(field)s.")
    cards, total = names.counted(crop, count), names.counted(crop, field.cards)
    return fill(sentence, cards=cards, field=index + 1, total=total, coins=names.coins(field.worth.coins))


@per_language
def plan_in_words(fields: Fields, plan: Plan) -> tuple[str, ...]:
    """What a plan does, a sentence for each harvest and planting."""
    return tuple(_steps(fields, plan))


def preview_in_words(fields: Fields, shown: Preview) -> list[str]:
    """All that the reader's fields show of a choice, for a screen reader."""
    drawn = preview(fields, shown.plan).harvests
    others = [each for each in largest(shown.at_stake) if each not in drawn]
    return [*plan_in_words(fields, shown.plan), *([_may_harvest(others)] if others else [])]


def _may_harvest(harvests: Iterable[Reaping]) -> str:
    cards = listed(names.counted(each.crop, each.cards) for each in harvests)
    return fill(_("May harvest %(cards)s."), cards=cards)


def harvesting(button: Button, harvests: Iterable[Reaping]) -> Button:
    """The button, showing each field that it can harvest and the coins for it."""
    if not (harvests := tuple(harvests)):
        return button
    chips = [Chip(-each.cards, each.crop) for each in harvests]
    if coins := sum(each.coins for each in harvests):
        chips.append(Chip(coins, "coin"))
    return button._replace(chips=tuple(chips), spoken=" ".join(map(harvest_in_words, harvests)))


def effect_chips(fields: Fields, plan: Plan) -> tuple[Chip, ...]:
    """The crops that a plan harvests before they are ripe, or else the coins that it adds to the farm's worth."""
    outcome = preview(fields, plan)
    lost = [Chip(-each.cards, each.crop, burns=True) for each in outcome.harvests if each.worth.to_next]
    gain = outcome.coins + sum(
        new.worth.coins - old.worth.coins for old, new in zip(fields, outcome.fields, strict=True)
    )
    return (*lost, Chip(gain, "coin")) if gain > 0 else tuple(lost)
