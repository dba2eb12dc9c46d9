"""Standing orders in words: what they will do, what they did, and what is suggested."""

from typing import Final

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.boards.contract import Reader
from games.boards.jaliz import names
from games.boards.jaliz.names import fill
from games.bots.contract import OrderNote
from games.bots.jaliz.orders import Note, Orders, Want
from games.bots.orders import BROKEN
from games.rules.jaliz.view import View
from jaliz_site.wording import listed

_NOTES: Final = {
    Note.OFFERED: gettext_lazy("Your standing order for %(crop)s has made an offer."),
    Note.BOUGHT: gettext_lazy("Your standing order has bought %(cards)s for %(paid)s."),
    Note.BOUGHT_BOTH: gettext_lazy("Your standing orders have bought %(cards)s, paying %(paid)s for both."),
    Note.GIFT_TAKEN: gettext_lazy("Your standing order has taken %(cards)s as a gift."),
    Note.FILLED: gettext_lazy("Your standing order for %(crop)s has stopped, because all that you wanted has come."),
    Note.HARVESTED: gettext_lazy("Your standing order for %(crop)s has stopped, because its field was harvested."),
    Note.NO_ROOM: gettext_lazy("Your standing order for %(crop)s is paused until a field has room for it."),
    Note.NOTHING_TO_PAY: gettext_lazy(
        "The cards that you would part with are gone, so your orders now take only gifts."
    ),
    Note.PLANTED_AHEAD: gettext_lazy("Your turn came, and the cards that you chose ahead were planted."),
    Note.AHEAD_CARD_GONE: gettext_lazy("Your planting ahead has lapsed, because one of its cards has left your hand."),
    Note.AHEAD_FIELD_CHANGED: gettext_lazy("Your planting ahead has lapsed, because field %(field)s has changed."),
    BROKEN.code: gettext_lazy("Your standing orders ran into a fault and have all stopped. Please set them again."),
}


def note_in_words(note: OrderNote) -> str:
    """What an order did, or why it stopped."""
    details, crop = note.details, str(note.details.get("crop", ""))
    if not crop:
        return fill(str(_NOTES[note.code]), field=int(details.get("field", 0)) + 1)
    bought = (crop, str(details["other"])) if "other" in details else (crop,) * int(details.get("cards", 1))
    paid = int(details.get("paid", 0))
    sentence = str(_NOTES[Note.GIFT_TAKEN if note.code == Note.BOUGHT and not paid else note.code])
    return fill(sentence, crop=names.CROP_NAMES[crop], cards=names.cards(bought), paid=names.card_count(paid))


def want_in_words(want: Want) -> str:
    cards = names.counted(want.crop, want.cards)
    if want.pay:
        sentence = _("Buy up to %(cards)s, paying at most %(price)s for each.")
        return fill(sentence, cards=cards, price=names.card_count(want.pay))
    return fill(_("Take up to %(cards)s, but only as a gift."), cards=cards)


def price(cards: int) -> str:
    """The most that an order pays for one card, in a few words."""
    return fill(_("Up to %(cards)s each"), cards=names.card_count(cards)) if cards else _("Gift only")


def in_words(orders: Orders, view: View, reader: Reader) -> list[str]:
    """All that the orders will do."""
    sentences = [want_in_words(want) for want in orders.wants]
    if any(want.pay for want in orders.wants):
        if payable := orders.payable(view.hand):
            sentences.append(fill(_("Pay only from %(cards)s."), cards=names.cards(payable)))
        else:
            sentences.append(_("You have marked no card to part with, so these can only ask for gifts."))
    if orders.wants:
        if cleared := orders.harvestable(view.fields):
            fields = listed((fill("%(field)s", field=index + 1) for index in cleared), "or")
            sentences.append(fill(_("Harvest field %(fields)s if there is no other room."), fields=fields))
        else:
            sentences.append(_("Never harvest to make room."))
    if orders.take_gifts:
        sentences.append(_("Accept any gift of a crop that you are growing."))
    if orders.shunned:
        sentences.append(fill(_("Do not deal with %(names)s."), names=names.people(orders.shunned, reader)))
    if orders.pass_calls:
        sentences.append(_("Pass on everything else, without asking you."))
    elif orders.screen_calls and orders.wants:
        sentences.append(
            _(
                "Pass for you when a market has nothing that you want or grow, "
                "or these orders have offered a payment for it, unless an offer is to you by name."
            )
        )
    elif sentences:
        sentences.append(_("You are still asked whenever a seller waits for offers."))
    return sentences or [_("You have no standing orders.")]
