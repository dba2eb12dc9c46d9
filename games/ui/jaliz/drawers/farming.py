"""Harvesting and buying, which are open in anybody's turn."""

from collections.abc import Iterator

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.rules.jaliz import options
from games.rules.jaliz.actions import Buy, Harvest
from games.rules.jaliz.choices import HarvestChoice, PurchaseChoice
from games.rules.jaliz.table import Item
from games.ui.jaliz import names
from games.ui.jaliz.drawing import Drawing
from games.ui.jaliz.names import fill
from games.ui.jaliz.parts import NOTHING, barred, button, deal, move, note, picture, row
from games.ui.jaliz.plans import harvest_in_words, waste
from games.ui.jaliz.refusals import why


def harvests(context: Drawing) -> Iterator[SafeString]:
    return map(_harvest, context.choices.harvests)


def one_field(context: Drawing, choice: HarvestChoice) -> tuple[str, list[SafeString]]:
    fertilizer = [each for each in context.choices.purchases if choice.field in each.fields]
    return names.field_name(choice.field), [
        _harvest(choice),
        *(_ware(context, each, (choice.field,)) for each in fertilizer),
    ]


def _harvest(choice: HarvestChoice) -> SafeString:
    id, label = f"reap{choice.field}", fill(_("Harvest field %(field)s"), field=choice.field + 1)
    art = picture(choice.contents.crop if choice.contents else "field")
    if choice.why_not:
        reason = why(choice.why_not, field=choice.field)
        return deal(id, art, reason, row(button(f"harvest{choice.field}", label, barred(reason), about=id)))
    assert choice.contents and choice.reaping
    warning, press = waste(choice.reaping), move(Harvest(choice.field, choice.contents))
    harvest = button(f"harvest{choice.field}", label, press, "danger" if warning else "primary", about=id)
    return deal(id, art, harvest_in_words(choice.reaping), note(warning, "loss") if warning else NOTHING, row(harvest))


def shop(context: Drawing) -> Iterator[SafeString]:
    yield note(fill(_("You have %(coins)s."), coins=names.coins(context.view.me.coins)), "summary")
    for choice in context.choices.purchases:
        yield _ware(context, choice, choice.fields)


def _ware(context: Drawing, choice: PurchaseChoice, fields: tuple[int, ...]) -> SafeString:
    id, price = f"ware-{choice.item}", names.coins(choice.price)
    art = picture("field" if choice.item is Item.THIRD_FIELD else choice.item.value)
    words = _sales_talk(context, choice.item)
    buy = fill(_("Buy for %(coins)s"), coins=price)
    if choice.why_not:
        reason = why(choice.why_not, price=choice.price, coins=context.view.me.coins)
        return deal(id, art, words, note(reason), row(button(f"buy-{choice.item}", buy, barred(reason), about=id)))
    if choice.item is not Item.FERTILIZER:
        return deal(id, art, words, row(button(f"buy-{choice.item}", buy, move(Buy(choice.item)), "primary", about=id)))
    sentence = _("Fertilize field %(field)s for %(coins)s")
    buttons = (
        button(
            f"fertilize{index}", fill(sentence, field=index + 1, coins=price), move(Buy(choice.item, index)), "primary"
        )
        for index in fields
    )
    return deal(id, art, words, row(*buttons))


def _sales_talk(context: Drawing, item: Item) -> str:
    match item:
        case Item.THIRD_FIELD:
            sentence = _("A third field: room for one more crop. It adds %(points)s to your final score.")
            return fill(sentence, points=context.view.options.numbers.third_field_points)
        case Item.TRACTOR:
            sentence = _("A tractor: plant up to %(cards)s in a turn. It adds %(points)s to your final score.")
            return fill(
                sentence, cards=names.card_count(options.PLANT_CARDS_WITH_TRACTOR), points=options.TRACTOR_POINTS
            )
        case Item.FERTILIZER:
            sentence = _("Fertilizer: from now on, a field of two or more counts one card longer. Bags left: %(left)s.")
            return fill(sentence, left=context.view.fertilizers)
        case Item.SEEDS:
            return fill(_("Seeds: draw %(cards)s, once in the game."), cards=names.card_count(options.SEEDS_CARDS))
