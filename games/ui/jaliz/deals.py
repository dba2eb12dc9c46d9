"""Offers, asks and swaps in words: the same sentence on the table, in a preview and in the log."""

from django.utils.translation import gettext as _

from games.rules.jaliz.table import Offer, Swap, Terms
from games.ui.contract import Reader
from games.ui.jaliz.names import goods, told, told_of_two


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
        return _gift_offered(seller, terms.to, sides["cards"], reader)
    you = _("You ask %(other)s for %(price)s in return for %(cards)s.")
    to_you = _("%(name)s asks you for %(price)s in return for %(cards)s.")
    they = _("%(name)s asks %(other)s for %(price)s in return for %(cards)s.")
    return told_of_two(reader, seller, terms.to, you, to_you, they, **sides)


def _gift_offered(giver: int, taker: int, cards: str, reader: Reader) -> str:
    you = _("You want to give %(cards)s to %(other)s.")
    to_you = _("%(name)s wants to give you %(cards)s.")
    they = _("%(name)s wants to give %(cards)s to %(other)s.")
    return told_of_two(reader, giver, taker, you, to_you, they, cards=cards)


def gift_given(giver: int, taker: int, cards: str, reader: Reader) -> str:
    you = _("You give %(cards)s to %(other)s.")
    to_you = _("%(name)s gives you %(cards)s.")
    they = _("%(name)s gives %(cards)s to %(other)s.")
    return told_of_two(reader, giver, taker, you, to_you, they, cards=cards)


def _sides(swap: Swap, reader: Reader) -> tuple[str, str]:
    return goods(swap.give, swap.give_tokens, reader), goods(swap.want, swap.want_tokens, reader)


def swap_in_words(swap: Swap, reader: Reader) -> str:
    give, want = _sides(swap, reader)
    if not want:
        return _gift_offered(swap.seat, swap.to, give, reader)
    if give:
        you = _("You offer %(other)s %(give)s for %(want)s.")
        to_you = _("%(name)s offers you %(give)s for %(want)s.")
        they = _("%(name)s offers %(other)s %(give)s for %(want)s.")
    else:
        you = _("You ask %(other)s for %(want)s as a gift.")
        to_you = _("%(name)s asks you for %(want)s as a gift.")
        they = _("%(name)s asks %(other)s for %(want)s as a gift.")
    return told_of_two(reader, swap.seat, swap.to, you, to_you, they, give=give, want=want)


def swap_made(swap: Swap, reader: Reader) -> str:
    give, want = _sides(swap, reader)
    if not want:
        return gift_given(swap.seat, swap.to, give, reader)
    if not give:
        return gift_given(swap.to, swap.seat, want, reader)
    you = _("You give %(other)s %(give)s and get %(want)s.")
    to_you = _("%(name)s gives you %(give)s and gets %(want)s.")
    they = _("%(name)s gives %(other)s %(give)s and gets %(want)s.")
    return told_of_two(reader, swap.seat, swap.to, you, to_you, they, give=give, want=want)
