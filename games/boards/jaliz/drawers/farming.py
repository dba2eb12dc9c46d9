"""The drawers for harvesting and buying, which are open in anybody's turn."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from games.boards.jaliz import log, names
from games.boards.jaliz.buttons import Button, Note, barred, move, tap
from games.boards.jaliz.cards import Card
from games.boards.jaliz.context import BoardContext
from games.boards.jaliz.names import fill
from games.boards.jaliz.plans import harvest_in_words, waste
from games.boards.jaliz.refusals import why
from games.rules.jaliz import happenings as h
from games.rules.jaliz import options
from games.rules.jaliz.actions import Buy, Harvest
from games.rules.jaliz.choices import HarvestChoice, PurchaseChoice
from games.rules.jaliz.public import Item
from games.rules.jaliz.refusals import Code


class Entry(NamedTuple):
    """A line of a drawer, for `parts/entry.html`: a field to harvest, or something to buy."""

    id: str
    picture: str
    words: str
    buttons: tuple[Button, ...] = ()
    note: Note | None = None
    owned: bool = False


def harvests(context: BoardContext) -> dict[str, object]:
    return {"entries": [_harvest(context, choice) for choice in context.choices.harvests]}


def one_field(context: BoardContext, choice: HarvestChoice) -> dict[str, object]:
    """What can be done with the field that the reader has tapped."""
    fertilizer = [
        _ware(context, each, (choice.field,)) for each in context.choices.purchases if choice.field in each.fields
    ]
    card = Card(choice.contents.crop) if choice.contents else None
    return {"entries": [_harvest(context, choice), *fertilizer], "card": card, "status": _just_done(context)}


def shop(context: BoardContext) -> dict[str, object]:
    purse = fill(_("You have %(coins)s."), coins=names.coins(context.view.me.coins))
    return {
        "entries": [_ware(context, choice, choice.fields) for choice in context.choices.purchases],
        "status": f"{_just_done(context)} {purse}",
    }


def _just_done(context: BoardContext) -> str:
    """What the reader's last purchase did."""
    own = [
        each
        for each in context.scene.news
        if isinstance(each, h.Bought | h.Drew) and each.seat == context.view.seat
        if not isinstance(each, h.Drew) or each.why is h.Draw.SEEDS
    ]
    return " ".join(sentence for each in own for sentence in log.say(each, context.reader))


def _harvest(context: BoardContext, choice: HarvestChoice) -> Entry:
    id, button_id = f"reap{choice.field}", f"harvest{choice.field}"
    label = fill(_("Harvest field %(field)s"), field=choice.field + 1)
    picture = choice.contents.crop if choice.contents else "field"
    if choice.why_not:
        return Entry(id, picture, why(choice.why_not, field=choice.field))
    assert choice.contents and choice.reaping
    warning, press = waste(choice.reaping), move(Harvest(choice.field, choice.contents))
    words, note = harvest_in_words(choice.reaping), Note(warning, "loss") if warning else None
    if choice.reaping.coins:
        return Entry(
            id, picture, words, (Button(button_id, label, press, "danger" if warning else "primary", about=id),), note
        )
    if context.draft.word("sure") != button_id:
        return Entry(id, picture, words, (Button(button_id, label, tap(sure=button_id), "danger", about=id),), note)
    question = fill(_("Harvest %(cards)s for nothing?"), cards=names.counted(picture, choice.contents.cards))
    # "Go back" keeps the id and the place of the button that was pressed, so that a double tap confirms nothing.
    answers = (
        Button("confirm", _("Yes, harvest for nothing"), press, "danger", about=id),
        Button(button_id, _("Go back"), tap(sure=None), "primary", about=id),
    )
    return Entry(id, picture, question, answers, note)


def _ware(context: BoardContext, choice: PurchaseChoice, fields: tuple[int, ...]) -> Entry:
    item, id, price = choice.item, f"ware-{choice.item}", names.coins(choice.price)
    picture = "field" if item is Item.THIRD_FIELD else item.value
    words, buy = _description(context, item), fill(_("Buy for %(coins)s"), coins=price)
    if choice.why_not is Code.ALREADY_BOUGHT:
        return Entry(id, picture, words, owned=True)
    if choice.why_not:
        reason = why(choice.why_not, price=choice.price, coins=context.view.me.coins)
        note = None if choice.why_not is Code.TOO_FEW_COINS else Note(reason)
        return Entry(id, picture, words, (Button(f"buy-{item}", buy, barred(reason), about=id),), note)
    if item is not Item.FERTILIZER:
        return Entry(
            id, picture, words, (Button(f"buy-{item}", buy, move(Buy(item), keep_draft=True), "primary", about=id),)
        )
    sentence = _("Fertilize field %(field)s for %(coins)s")
    buttons = tuple(
        Button(
            f"fertilize{index}",
            fill(sentence, field=index + 1, coins=price),
            move(Buy(item, index), keep_draft=True),
            "primary",
        )
        for index in fields
    )
    return Entry(id, picture, words, buttons)


def _description(context: BoardContext, item: Item) -> str:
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
