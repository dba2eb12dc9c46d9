"""Standing orders, set by tapping crops and cards. Each tap is saved at once."""

from collections.abc import Iterator
from typing import Final

from django.http import QueryDict
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from msgspec.structs import replace

from games.play.codes import RefusalCode
from games.policies.contract import OrderNote
from games.policies.jaliz.orders import MOST_PAID, MOST_WANTED, Note, Orders, Want
from games.policies.orders import BROKEN
from games.rules.contract import Refusal
from games.rules.jaliz.crops import kinds
from games.rules.jaliz.refusals import Code
from games.rules.jaliz.view import View
from games.ui.contract import Reader
from games.ui.jaliz import names
from games.ui.jaliz.draft import Draft, whole_number
from games.ui.jaliz.drawing import Drawing
from games.ui.jaliz.names import fill
from games.ui.jaliz.parts import barred, button, chip, deal, note, order, picture, row, toggle
from jaliz_site.wording import listed, number

_NOTES: Final = {
    Note.OFFERED: gettext_lazy("Your standing order for %(crop)s has made an offer."),
    Note.BOUGHT: gettext_lazy("Your standing order has bought %(cards)s for %(paid)s."),
    Note.GIFT_TAKEN: gettext_lazy("Your standing order has taken %(cards)s as a gift."),
    Note.FILLED: gettext_lazy("Your standing order for %(crop)s has stopped, because all that you wanted has come."),
    Note.HARVESTED: gettext_lazy("Your standing order for %(crop)s has stopped, because its field was harvested."),
    Note.NO_ROOM: gettext_lazy("Your standing order for %(crop)s has stopped, because no field has room for it."),
    Note.NOTHING_TO_PAY: gettext_lazy(
        "The cards that you would part with are gone, so your orders now take only gifts."
    ),
    BROKEN.code: gettext_lazy("Your standing orders ran into a fault and have all stopped. Please set them again."),
}


def note_in_words(told: OrderNote) -> str:
    crop = str(told.details.get("crop", ""))
    if not crop:
        return str(_NOTES[told.code])
    cards, paid = int(told.details.get("cards", 1)), int(told.details.get("paid", 0))
    sentence = str(_NOTES[Note.GIFT_TAKEN if told.code == Note.BOUGHT and not paid else told.code])
    return fill(sentence, crop=names.CROP_NAMES[crop], cards=names.counted(crop, cards), paid=names.card_count(paid))


def read_orders(form: QueryDict, orders: Orders, view: View) -> Orders:
    """A tap says what it sets, not what it changes, so that sending it twice does no more than once."""
    key, _colon, values = form.get("order", "")[:60].partition(":")
    words = Draft(f"order:{values}").words("order")
    match key, [word if word in view.crops else whole_number(word) for word in words]:
        case "want", [str(crop), int(cards), int(pay)]:
            return orders.wanting(crop, cards, pay)
        case "spare", [str(crop), int(cards)]:
            return orders.sparing(crop, cards, view.hand)
        case "shun", [int(seat), int(on)] if seat < view.seats and seat != view.seat:
            return orders.shunning(seat, bool(on))
        case "clear", [int(index), int(cards), str(crop)] if index < len(view.fields):
            field = view.fields[index]
            if cards and (field.crop, field.cards) != (crop, cards):
                raise Refusal(Code.FIELD_CHANGED, field=index)
            return orders.clearing(view.fields, index, bool(cards))
        case "gifts", [int(on)]:
            return replace(orders, take_gifts=bool(on))
        case "screens", [int(on)]:
            return replace(orders, screen_calls=bool(on))
        case "passes", [int(on)]:
            return replace(orders, pass_calls=bool(on))
    raise Refusal(RefusalCode.BAD_FORM)


def editor(context: Drawing) -> Iterator[SafeString]:
    orders, view = context.scene.orders, context.view
    yield note(_("These bid for you whenever a market opens. Nobody sees them until they do."))
    wanted = []
    for crop in view.crops:
        want = orders.want(crop)
        short_of = next((field.worth.to_next for field in view.fields if field.crop == crop), None)
        press = order(want=(crop, 0, 0) if want else (crop, short_of or 1, 1))
        wanted.append(chip(crop, number(want.cards) if want else "", id=f"wish-{crop}", press=press))
    yield row(*wanted, label=_("Crops that I want"), id="wish")
    yield from map(_want, orders.wants)
    spare = []
    for crop in kinds(view.hand):
        count, held = orders.spare.count(crop), view.hand.count(crop)
        label = fill(_("%(cards)s, %(count)s chosen"), cards=names.counted(crop, held), count=count)
        press = order(spare=(crop, count + 1 if count < held else 0))
        spare.append(chip(crop, number(count) if count else "", label=label, id=f"spare-{crop}", press=press))
    yield row(*spare, label=_("Cards that I would part with"), id="spare")
    cleared, fields = orders.harvestable(view.fields), []
    for index, field in enumerate(view.fields):
        if field.crop:
            press = order(clear=(index, 0 if index in cleared else field.cards, field.crop))
            fields.append(toggle(f"leave{index}", names.field_name(index), press, index in cleared, field.crop))
    yield row(*fields, label=_("Fields that may be harvested to make room"), id="leave")
    others = ((seat, seat in orders.shunned) for seat in range(view.seats) if seat != view.seat)
    shunned = (
        toggle(f"shun{seat}", context.reader.names[seat], order(shun=(seat, int(not on))), on) for seat, on in others
    )
    yield row(*shunned, label=_("Players whom I will not deal with"), id="shun")
    switches = (
        ("gifts", _("Take gifts that fit my fields"), orders.take_gifts),
        ("screens", _("Pass on calls for crops that I neither want nor grow"), orders.screen_calls),
        ("passes", _("Pass on every call that my orders cannot answer"), orders.pass_calls),
    )
    yield row(*(toggle(key, label, order(**{key: int(not on)}), on) for key, label, on in switches))
    yield note(" ".join(in_words(orders, view, context.reader)), "outcome")


def _want(want: Want) -> SafeString:
    crop, id = want.crop, f"wanted-{want.crop}"
    at_most = barred(_("That is as many as an order can want."))
    more = order(want=(crop, want.cards + 1, want.pay)) if want.cards < MOST_WANTED else at_most
    prices = (
        toggle(
            f"{id}-{pay}",
            names.card_count(pay) if pay else _("Gift only"),
            order(want=(crop, want.cards, pay)),
            pay == want.pay,
        )
        for pay in range(MOST_PAID + 1)
    )
    amounts = row(
        button(f"{id}-fewer", _("Fewer"), order(want=(crop, want.cards - 1, want.pay)), about=id),
        button(f"{id}-more", _("More"), more, about=id),
    )
    return deal(
        id,
        picture(crop),
        _want_in_words(want),
        amounts,
        row(*prices, label=_("The most to pay for one"), id=f"{id}-pay"),
    )


def _want_in_words(want: Want) -> str:
    cards = names.counted(want.crop, want.cards)
    if want.pay:
        return fill(
            _("Buy up to %(cards)s, paying at most %(price)s for each."), cards=cards, price=names.card_count(want.pay)
        )
    return fill(_("Take up to %(cards)s, but only as a gift."), cards=cards)


def reminder(orders: Orders) -> str:
    cards = listed(names.counted(want.crop, want.cards) for want in orders.wants)
    return fill(_("Your standing orders are looking for %(cards)s."), cards=cards)


def in_words(orders: Orders, view: View, reader: Reader) -> list[str]:
    """All that the orders will do."""
    sentences = [_want_in_words(want) for want in orders.wants]
    if any(want.pay for want in orders.wants):
        if orders.spare:
            sentences.append(fill(_("Pay only from %(cards)s."), cards=names.cards(orders.spare)))
        else:
            sentences.append(_("You have marked no card to part with, so these can only ask for gifts."))
    if orders.wants:
        if cleared := orders.harvestable(view.fields):
            fields = listed((number(index + 1) for index in cleared), "or")
            sentences.append(fill(_("Harvest field %(fields)s if there is no other room."), fields=fields))
        else:
            sentences.append(_("Never harvest to make room."))
    if orders.take_gifts:
        sentences.append(_("Accept any gift of a crop that you are growing."))
    if sentences and orders.shunned:
        sentences.append(fill(_("Do not deal with %(names)s."), names=names.people(orders.shunned, reader)))
    if orders.pass_calls:
        sentences.append(_("Pass on any other call for offers, without asking you."))
    elif orders.screen_calls and orders.wants:
        sentences.append(_("Pass on calls for crops that you neither want nor grow, unless you are asked by name."))
        sentences.append(_("Once these orders have offered a payment for a card, that is your answer to a call."))
    return sentences or [_("You have no standing orders.")]
