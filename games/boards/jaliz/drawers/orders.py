"""The drawer of standing orders, which are set by tapping crops and cards. Each tap is saved at once."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from games.boards.jaliz import names, order_words
from games.boards.jaliz.buttons import Button, Toggle, barred, order
from games.boards.jaliz.cards import Card
from games.boards.jaliz.context import BoardContext, Preview, Stage
from games.boards.jaliz.names import fill
from games.bots.jaliz.advice import without_room
from games.bots.jaliz.orders import MOST_PAID, MOST_WANTED, Orders, Want
from games.rules.jaliz.crops import kinds
from games.rules.jaliz.planner import reaping
from games.rules.jaliz.view import View
from jaliz_site.wording import listed


class WantControls(NamedTuple):
    """One wanted crop, with the controls for how many and at what price."""

    crop: str
    cards: int
    words: str
    fewer: Button
    more: Button
    price: Button
    """Each tap raises it by a card, and after the highest comes "gift only"."""


def editor(context: BoardContext) -> Stage:
    orders: Orders = context.scene.orders
    view, reader = context.view, context.reader
    switches = (
        ("gifts", _("Take gifts that fit my fields"), orders.take_gifts),
        ("screens", _("Skip markets with nothing that I want or grow"), orders.screen_calls),
        ("passes", _("Skip every market that my orders cannot answer"), orders.pass_calls),
    )
    others = ((seat, seat in orders.shunned) for seat in range(view.seats) if seat != view.seat)
    values = {
        "crops": [_wish(view, crop) for crop in view.crops if not orders.want(crop)],
        "wants": [_want(want) for want in orders.wants],
        "no_room": _no_room(orders, view),
        "fields": _harvestable(orders, view),
        "spare": [_spare(orders, view, crop) for crop in kinds(view.hand)],
        "shunned": [
            Toggle(f"shun{seat}", reader.names[seat], order(shun=(seat, int(not on))), on, face=reader.face(seat))
            for seat, on in others
        ],
        "switches": [Toggle(key, label, order(**{key: int(not on)}), on) for key, label, on in switches],
        "outcome": " ".join(order_words.in_words(orders, view, reader)),
    }
    cleared = (reaping(view.fields[index], index) for index in orders.harvestable(view.fields))
    return Stage(_("Standing orders"), "drawers/orders", values, preview=Preview(at_stake=tuple(filter(None, cleared))))


def _wish(view: View, crop: str) -> Card:
    """The button that adds an order for a crop, for as many cards as would raise its field's pay."""
    short_of = next((field.worth.to_next for field in view.fields if field.crop == crop), None)
    press = order(want=(crop, short_of or 1, 1))
    return Card(crop, 0, f"wish-{crop}", press, style="grown" if short_of else "")


def _spare(orders: Orders, view: View, crop: str) -> Card:
    count, held = orders.spare.count(crop), view.hand.count(crop)
    return Card(crop, held, f"spare-{crop}", order(spare=(crop, count + 1 if count < held else 0)), count)


def _no_room(orders: Orders, view: View) -> str:
    crops = listed(names.CROP_NAMES[crop] for crop in without_room(orders, view))
    sentence = _("No field has room for: %(crops)s. That order waits until one has, or you choose a field to harvest.")
    return fill(sentence, crops=crops) if crops else ""


def _harvestable(orders: Orders, view: View) -> list[Toggle]:
    cleared, toggles = orders.harvestable(view.fields), []
    for index, field in enumerate(view.fields):
        if field.crop:
            sentence = _("Field %(field)s: %(cards)s, pays %(coins)s")
            label = fill(
                sentence,
                field=index + 1,
                cards=names.counted(field.crop, field.cards),
                coins=names.coins(field.worth.coins),
            )
            press = order(clear=(index, 0 if index in cleared else field.cards, field.crop))
            toggles.append(Toggle(f"leave{index}", label, press, index in cleared, field.crop))
    return toggles


def _want(want: Want) -> WantControls:
    crop, id = want.crop, f"wanted-{want.crop}"
    at_most = barred(_("That is as many as an order can want."))
    more = order(want=(crop, want.cards + 1, want.pay)) if want.cards < MOST_WANTED else at_most
    dearer = order(want=(crop, want.cards, (want.pay + 1) % (MOST_PAID + 1)))
    return WantControls(
        crop,
        want.cards,
        order_words.want_in_words(want),
        Button(
            f"{id}-fewer",
            "",
            order(want=(crop, want.cards - 1, want.pay)),
            spoken=_("Fewer"),
            about=id,
            picture="minus",
        ),
        Button(f"{id}-more", "", more, spoken=_("More"), about=id, picture="plus"),
        Button(f"{id}-price", order_words.price(want.pay), dearer, about=id),
    )
