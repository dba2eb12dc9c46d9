"""Offers, asks and swaps in words: the same sentence on the table, in a preview and in the log."""

from django.utils.translation import gettext as _

from games.boards.contract import Reader
from games.boards.jaliz.names import goods, told, told_of_two
from games.rules.jaliz.table import Offer, Swap, Terms


def offer_in_words(offer: Offer, reader: Reader) -> str:
    cards = goods(offer.cards, offer.seller_tokens, reader)
    if offer.gift:
        you, they = _("You would take %(cards)s as a gift."), _("%(name)s would take %(cards)s as a gift.")
        return told(reader, offer.buyer, you, they, cards=cards)
    you, they = _("You offer %(payment)s for %(cards)s."), _("%(name)s offers %(payment)s for %(cards)s.")
    return told(reader, offer.buyer, you, they, cards=cards, payment=goods(offer.payment, offer.tokens, reader))


def ask_in_words(seller: int, terms: Terms, reader: Reader) -> str:
    sides = {
        "cards": goods(terms.cards, terms.seller_tokens, reader),
        "price": goods(terms.price, terms.tokens, reader),
    }
    if terms.to is None:
        if terms.gift:
            you = _("You will give %(cards)s to whoever accepts first.")
            they = _("%(name)s will give %(cards)s to whoever accepts first.")
        else:
            you = _("You ask anybody for %(price)s in return for %(cards)s.")
            they = _("%(name)s asks anybody for %(price)s in return for %(cards)s.")
        return told(reader, seller, you, they, **sides)
    if terms.gift:
        you = _("You want to give %(cards)s to %(other)s.")
        to_you = _("%(name)s wants to give you %(cards)s.")
        they = _("%(name)s wants to give %(cards)s to %(other)s.")
    else:
        you = _("You ask %(other)s for %(price)s in return for %(cards)s.")
        to_you = _("%(name)s asks you for %(price)s in return for %(cards)s.")
        they = _("%(name)s asks %(other)s for %(price)s in return for %(cards)s.")
    return told_of_two(reader, seller, terms.to, you, to_you, they, **sides)


def swap_sides(swap: Swap, reader: Reader) -> dict[str, str]:
    return {"give": goods(swap.give, swap.give_tokens, reader), "want": goods(swap.want, swap.want_tokens, reader)}


def swap_in_words(swap: Swap, reader: Reader) -> str:
    you = _("You offer %(other)s %(give)s for %(want)s.")
    to_you = _("%(name)s offers you %(give)s for %(want)s.")
    they = _("%(name)s offers %(other)s %(give)s for %(want)s.")
    return told_of_two(reader, swap.seat, swap.to, you, to_you, they, **swap_sides(swap, reader))
